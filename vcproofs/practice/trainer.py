"""What both trainers do: choose exercises, mark answers, keep progress, and hold back what would give answers away."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, cast

from vcproofs.marking.errors import InputError
from vcproofs.marking.exercises import Exercise, ExerciseSet, Variant, filled, key_for
from vcproofs.marking.keys import bank_solutions
from vcproofs.marking.loading import WHOLE_BANK, exercise_files, fault, load, read_exercises
from vcproofs.marking.results import Result
from vcproofs.marking.schema import suggestion
from vcproofs.practice.board.data import Board, Kept
from vcproofs.practice.briefs import Brief
from vcproofs.practice.progress import Entry, Progress, default_path, source_of
from vcproofs.runner.checks import mark
from vcproofs.runner.pool import Pool, WorkerFailure

# These only say that a proof stops short of its claim, which is no news while it is being written.
UNFINISHED = frozenset(
    ("does-not-add-up", "block-does-not-add-up", "one-direction", "part-missing", "no-base", "no-step", "no-label")
)


class Reward(NamedTuple):
    explanation: str
    solution: str


@dataclass(frozen=True)
class Attempt:
    """An exercise as the learner may see it now, on the variant that was dealt."""

    id: str
    status: str
    variant: Variant
    prompt: str
    draft: str
    hints: list[str]
    hints_left: int
    reward: Reward | None


def _status(exercise: Exercise, entry: Entry) -> str:
    """`answered` is as far as an exercise goes when no verdict can be shown."""
    if entry.finished:
        return "answered" if exercise.kind == "prose" or exercise.feedback == "none" else "solved"
    return "started" if entry.attempts or entry.hints or entry.draft.strip() else "new"


def _so_far(result: Result) -> Result:
    """A line whose only fault is that the proof stops short is not marked as failing."""
    unfinished = {each.line for each in result.feedback if each.code in UNFINISHED}
    unfinished -= {each.line for each in result.feedback if each.code not in UNFINISHED}
    lines = (replace(each, status="unchecked") if each.line in unfinished else each for each in result.lines)
    return replace(result, lines=tuple(lines))


def finishes(exercise: Exercise, shown: Result) -> bool:
    return shown.verdict in ("correct", "received") or (exercise.kind == "prose" and shown.verdict == "undecided")


class Trainer:
    """Safe for any number of threads. Methods that do mathematics take the pool to do it in."""

    def __init__(self, exercises: ExerciseSet, progress: Progress) -> None:
        self.exercises = exercises
        self.progress = progress

    @classmethod
    def open(cls, source: str, store: Path | None) -> "Trainer":
        # Reading all the mathematics reports an author's fault at once. The bank's is read by its tests.
        is_bank = all(source_of(str(file)) == WHOLE_BANK for file in exercise_files(source))
        return cls(read_exercises(source) if is_bank else load(source), Progress(store or default_path()))

    def exercise(self, id: str) -> Exercise:
        if id not in self.exercises:
            raise InputError(f"There is no exercise `{id[:80]}`.{suggestion(id[:80], list(self.exercises))[:200]}")
        return self.exercises[id]

    def statuses(self) -> dict[str, str]:
        return {id: _status(self.exercises[id], entry) for id, entry in self._entries().items()}

    def resumed(self) -> str | None:
        """The exercise that was open last, or if that is done the next one that is not."""
        entries = self._entries()
        last = max(entries, key=lambda id: entries[id].visited)
        return self.after(last) if entries[last].finished else last

    def after(self, id: str) -> str | None:
        """The next other exercise that is not done, going round to the start."""
        entries, ids = self._entries(), list(self.exercises)
        place = ids.index(id)
        return next((each for each in ids[place + 1 :] + ids[:place] if not entries[each].finished), None)

    def attempt(self, id: str) -> Attempt:
        exercise = self.exercise(id)
        entry = self.progress.entry(exercise)
        hints = [filled(hint, entry.variant) for hint in exercise.hints[: entry.hints]]
        earned = entry.variant in entry.finished and exercise.feedback != "none"
        return Attempt(
            id,
            _status(exercise, entry),
            entry.variant,
            filled(exercise.prompt, entry.variant),
            entry.draft,
            hints,
            len(exercise.hints) - len(hints),
            self._reward(exercise, entry.variant) if earned else None,
        )

    def visit(self, id: str) -> None:
        with self.progress.changing(self.exercise(id)) as entry:
            entry.visit()

    def save_draft(self, id: str, draft: str) -> None:
        with self.progress.changing(self.exercise(id)) as entry:
            entry.draft = draft

    def take_hint(self, id: str) -> None:
        exercise = self.exercise(id)
        with self.progress.changing(exercise) as entry:
            entry.hints = min(entry.hints + 1, len(exercise.hints))

    def deal_again(self, id: str) -> None:
        """Change to another variant, if possible one that is not done yet."""
        exercise = self.exercise(id)
        with self.progress.changing(exercise) as entry:
            if others := [each for each in exercise.variants() if each != entry.variant]:
                entry.variant = random.choice([each for each in others if each not in entry.finished] or others)
                entry.draft = ""

    def brief(self, id: str, pool: Pool) -> Brief:
        exercise = self.exercise(id)
        try:
            return cast(
                Brief, pool.run("vcproofs.practice.briefing:brief", self._spec(exercise), bool(exercise.prompt))
            )
        except WorkerFailure as error:
            raise fault(exercise, "", f"could not be read, because {error}.") from error

    def look(self, id: str, answer: str, pool: Pool) -> Result:
        """What to show while typing: how the answer is read, and for a proof its marks so far. Nothing is recorded."""
        exercise = self.exercise(id)
        is_marked = exercise.kind == "proof" and exercise.feedback == "full"
        variant = self.progress.entry(exercise).variant
        result = _so_far(mark(exercise, variant, answer, pool, only_read=not is_marked))
        if exercise.kind != "proof" or result.verdict != "invalid":
            return result
        # The line being typed is often unreadable, and should not wipe the marks of those above it.
        above = "\n".join(answer.split("\n")[: result.feedback[0].line - 1])
        earlier = _so_far(mark(exercise, variant, above, pool, only_read=not is_marked))
        faults = (each for each in earlier.feedback if each.code not in UNFINISHED and earlier.verdict != "invalid")
        return replace(result, lines=earlier.lines, feedback=(*faults, *result.feedback))

    def submit(self, id: str, answer: str, pool: Pool) -> Result:
        exercise = self.exercise(id)
        with self.progress.changing(exercise) as entry:
            entry.draft, variant = answer, entry.variant
        result = mark(exercise, variant, answer, pool)
        shown = result.for_student(exercise.feedback)
        with self.progress.changing(exercise) as entry:
            entry.attempts += shown.verdict != "blank"
            if finishes(exercise, shown) and variant not in entry.finished:
                entry.finished.append(variant)
        return replace(shown, certificates=())

    def board(self, id: str, answer: str, kept: Kept, pool: Pool) -> Board | None:
        """The answer's points. What the class can do with them is feedback, so it depends on the exercise's level."""
        exercise = self.exercise(id)
        task = "vcproofs.practice.board.answers:board_of"
        try:
            return cast(Board | None, pool.run(task, self._spec(exercise), answer, kept, exercise.feedback == "full"))
        except WorkerFailure as error:
            return Board(None, note=f"The points cannot be shown, because {error}.")

    def _entries(self) -> dict[str, Entry]:
        return self.progress.entries(list(self.exercises.values()))

    def _spec(self, exercise: Exercise) -> str:
        return exercise.spec(self.progress.entry(exercise).variant)

    def _reward(self, exercise: Exercise, variant: Variant) -> Reward:
        """The bank has worked solutions. Elsewhere the author's first right sample answer stands in."""
        worked = [self._solutions.get(exercise.id, "")] if source_of(exercise.file) == WHOLE_BANK else []
        solutions = (key_for(text, variant).strip("\n") for text in (*worked, *exercise.tests.get("correct", ())))
        return Reward(filled(exercise.explanation, variant), next(filter(str.strip, solutions), ""))

    @cached_property
    def _solutions(self) -> Mapping[str, str]:
        return bank_solutions(self.exercises).answers
