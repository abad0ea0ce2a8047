"""What the page can ask for. Each call is a method, whose parameters are the fields of the request.

A field of a reply that is called `html` or `mathml`, or ends in `_html`, is markup made here. All else is text.
"""

from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from itertools import groupby
from typing import Any

from vcproofs.marking.errors import InputError
from vcproofs.marking.loading import WHOLE_BANK
from vcproofs.marking.prompts import as_html
from vcproofs.marking.results import Result
from vcproofs.practice.board.data import Kept
from vcproofs.practice.briefs import NO_PROMPT, PROOF_FORMS
from vcproofs.practice.progress import source_of
from vcproofs.practice.trainer import UNFINISHED, Trainer
from vcproofs.runner.checks import compute, decide
from vcproofs.runner.pool import Pool, WorkerFailure

Reply = dict[str, Any]


class Calls:
    """A call with a parameter `pool` does mathematics, and is given a worker of its own."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer = trainer

    def overview(self) -> Reply:
        exercises, statuses = self._trainer.exercises, self._trainer.statuses()
        topics = [
            {"title": title, "exercises": [{"id": e.id, "kind": e.kind, "status": statuses[e.id]} for e in group]}
            for (_, title), group in groupby(exercises.values(), lambda each: (each.file, each.topic))
        ]
        title = "The exercise bank" if exercises.title == WHOLE_BANK else exercises.title
        return {"title": title, "topics": topics, "resume": self._trainer.resumed()}

    def open(self, id: str, pool: Pool) -> Reply:
        exercise = self._trainer.exercise(id)
        self._trainer.visit(id)
        place = repr((self._trainer.progress.path.resolve(), source_of(exercise.file), id))
        brief = self._trainer.brief(id, pool)
        return {
            "id": id,
            "kind": exercise.kind,
            "topic": exercise.topic,
            "level": exercise.feedback,
            "varies": len(exercise.variants()) > 1,
            "draft_key": sha256(place.encode()).hexdigest(),
            "brief": asdict(brief),
            "prompt_html": as_html(
                self._trainer.attempt(id).prompt or ("" if brief.task or brief.options else NO_PROMPT)
            ),
            "proof_forms": PROOF_FORMS,
            "attempt": self._attempt(id),
        }

    def draft(self, id: str, answer: str) -> Reply:
        self._trainer.save_draft(id, answer)
        return {}

    def hint(self, id: str) -> Reply:
        self._trainer.take_hint(id)
        return self._attempt(id)

    def vary(self, id: str) -> Reply:
        self._trainer.deal_again(id)
        return {}

    def look(self, id: str, answer: str, pool: Pool) -> Reply:
        return self._result(self._trainer.look(id, answer, pool), pool)

    def check(self, id: str, answer: str, pool: Pool) -> Reply:
        return {"result": self._result(self._trainer.submit(id, answer, pool), pool), "attempt": self._attempt(id)}

    def board(self, id: str, answer: str, kept: Kept, pool: Pool) -> Reply:
        board = self._trainer.board(id, answer, kept, pool)
        if board is None:
            raise InputError("This exercise has no board.")
        return asdict(board)

    def claim(self, text: str, given: str, pool: Pool) -> Reply:
        """A verdict if the text is a statement, and otherwise a value."""
        decision = decide(text, given, pool)
        return asdict(compute(text, given, pool) if decision.verdict == "invalid" else decision)

    def survey(self, text: str, pool: Pool) -> Reply:
        return _played(pool, "survey", text)

    def growth(self, text: str, pool: Pool) -> Reply:
        return _played(pool, "growth", text)

    def play(self, text: str, points: str, kept: Kept, pool: Pool) -> Reply:
        return _played(pool, "board_of", text, points, kept)

    def _attempt(self, id: str) -> Reply:
        attempt = self._trainer.attempt(id)
        reward = attempt.reward
        return {
            "status": attempt.status,
            "variant": attempt.variant,
            "draft": attempt.draft,
            "hints_html": list(map(as_html, attempt.hints)),
            "hints_left": attempt.hints_left,
            "reward": reward and {"explanation_html": as_html(reward.explanation), "solution": reward.solution},
            "next": self._trainer.after(id),
        }

    def _result(self, result: Result, pool: Pool) -> Reply:
        reply: Reply = {**asdict(result), "picture": None, "certificates": ()}
        # With a key, the reasons are the author's Markdown.
        is_prose = "key" in self._trainer.exercise(result.id).keys and result.verdict != "invalid"
        for each in reply["feedback"]:
            each["html"] = as_html(each["message"]) if is_prose else None
            each["unfinished"] = each["code"] in UNFINISHED
        if result.picture:
            with suppress(WorkerFailure):
                reply["picture"] = asdict(pool.run("vcproofs.practice.board.answers:picture", result.picture))
        return reply


def _played(pool: Pool, function: str, *args: object) -> Reply:
    try:
        return asdict(pool.run(f"vcproofs.practice.playground:{function}", *args))
    except WorkerFailure as error:
        raise InputError(f"The checker gave up, because {error}.") from error
