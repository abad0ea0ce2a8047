"""The HTML pages. Each is one file with no script, and student text in it is always escaped."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from vcproofs.caching import memoised, once
from vcproofs.course.comments import typeset
from vcproofs.course.graded import Graded, Mark
from vcproofs.course.notices import some_of
from vcproofs.exercises.blank_questions import posed
from vcproofs.exercises.exercises import Exercise, ExerciseSet, Variant, as_number, filled
from vcproofs.exercises.prompts import as_html
from vcproofs.results.parts import Feedback, InScope
from vcproofs.results.places import Place
from vcproofs.results.results import Result
from vcproofs.sheets.outlines import is_comment
from vcproofs.text.columns import printable
from vcproofs.text.counting import counted
from vcproofs.text.templating import templates_of
from vcproofs.translation import _, closed_up, language_in_force, speaking

_SHOWN_CHARACTERS = 20_000
_SHOWN_LINES = 400
_NOTATION = re.compile(r"`[^`]+`|(?<= )[+-][+*-]+(?=[ .,:。，：]|$)")
_markdown = memoised(512)(as_html)


class Line(NamedTuple):
    """One line as the student wrote it, with how it was read and what the checker says of it."""

    number: str
    file: str  # where that is not the file of the line above
    text: str
    status: str
    reading: Markup | None
    feedback: list[Feedback]
    scope: InScope | None


@dataclass(frozen=True)
class Shown:
    """One answer, with no more in it than its reader may see."""

    exercise: Exercise
    code: str
    result: Result
    lines: list[Line]
    start: str  # the place of its first line, where a bare number would not say what it counts
    is_cut: bool
    remarks: list[Feedback]  # those that belong to no line
    is_by_hand: bool
    comment: str
    picture: str | None
    explanation: Markup | None

    @property
    def last_read(self) -> Line:
        return next((line for line in reversed(self.lines) if line.text and line.status != "passed"), self.lines[-1])

    @property
    def first_with_feedback(self) -> Line | None:
        return next((line for line in self.lines if line.feedback), None)


def _lines(text: str, result: Result, places: Sequence[Place]) -> list[Line]:
    read = {line.line: line for line in result.lines}
    written = text[:_SHOWN_CHARACTERS].expandtabs(4).split("\n")[:_SHOWN_LINES] if text else []
    lines = []
    for number, each in enumerate(written, 1):
        said = [feedback for feedback in result.feedback if feedback.line == number]
        line = read.get(number)
        is_blamed = bool(said) and result.verdict in ("incorrect", "invalid")
        status = line.status if line else "faulty" if is_blamed else "passed" if is_comment(each) else ""
        reading = Markup(line.mathml) if line and line.mathml else None
        place, above = (places[at - 1] if 0 < at <= len(places) else Place(at) for at in (number, number - 1))
        file = place.source.file if number > 1 and place.source.file != above.source.file else ""
        lines.append(Line(place.short, file, each, status, reading, said, line.scope if line else None))
    return lines


def with_code(message: str) -> Markup:
    """The checker's sentences quote notation in backticks, and a labeling is hard to read in any other type."""
    return Markup(
        _NOTATION.sub(
            lambda match: f"<code>{match[0].strip('`')}</code>", str(escape(printable(closed_up(_(message)))))
        )
    )


FILTERS: dict[str, Callable[..., Any]] = {"printable": printable, "with_code": with_code, "href": quote}
FILTERS |= {"counted": counted, "some_of": some_of, "typeset": typeset}


class Pages:
    def __init__(self, title: str, exercises: ExerciseSet, drawn: Callable[[Result], str | None]) -> None:
        self._title, self.exercises, self._drawn = title, exercises, drawn
        self._templates = templates_of("vcproofs.course")
        self._templates.filters |= FILTERS
        self._posed = once(
            lambda id, variant, language: Markup(posed(exercises[id], dict(variant), language).html(with_advice=False))
        )

    def question(self, exercise: Exercise, variant: Variant | None = None) -> Markup:
        """With no variant, an ellipsis stands for each value that varies."""
        values = variant or dict.fromkeys(exercise.variant_for(None), "…")
        return self._posed(exercise.id, tuple(values.items()), language_in_force())

    def _shown(self, mark: Mark, level: str = "full", is_own: bool = False) -> Shown:
        """On the student's own page, the lines are numbered as in their file."""
        exercise, answer = self.exercises[mark.answer.exercise], mark.answer
        result = mark.result.for_student(level)
        if level == "none" and mark.is_by_hand:
            result = Result(id=result.id, verdict="received", score=None, max_score=result.max_score)
        lines = _lines(answer.text, result, answer.places if is_own else ())
        svg = self._drawn(result)
        explains = level == "full" and result.verdict == "correct" and exercise.explanation
        return Shown(
            exercise,
            answer.code,
            result,
            lines,
            _(str(answer.places[0])) if is_own and lines and answer.places and any(answer.places[0].source) else "",
            len(answer.text) > _SHOWN_CHARACTERS or len(lines) == _SHOWN_LINES,
            [feedback for feedback in result.feedback if not 1 <= feedback.line <= len(lines)],
            mark.is_by_hand and level != "none",
            mark.override.comment if mark.override and level != "none" else "",
            f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" if svg else None,
            Markup(_markdown(filled(exercise.explanation, answer.variant))) if explains else None,
        )

    def answer(self, mark: Mark) -> str:
        """With all that the checker says of it, for staff."""
        return "".join(self.render("answer", mark=mark))

    def feedback(self, graded: Graded) -> list[str]:
        """The only page that is in the students' language."""
        with speaking(self.exercises.language):
            return list(self._feedback(graded))

    def _feedback(self, graded: Graded) -> Iterator[str]:
        shown = [self._shown(mark, self.exercises[mark.answer.exercise].feedback, is_own=True) for mark in graded.marks]
        results = [each.result for each in shown]
        score = as_number(sum(result.score or 0 for result in results))
        return self.render(
            "feedback",
            paper=graded.paper,
            answers=[(each, mark.answer.variant) for each, mark in zip(shown, graded.marks, strict=True)],
            score=as_number(score - graded.penalty_on(score)),
            penalty=graded.penalty_on(score),
            out_of=as_number(sum(result.max_score for result in results if result.score is not None)),
            pending=as_number(sum(r.max_score for r in results if r.score is None and r.verdict != "received")),
            withheld=as_number(sum(result.max_score for result in results if result.verdict == "received")),
        )

    def render(self, page: str, **content: Any) -> Iterator[str]:
        """In pieces, so that a long page is never whole in memory."""
        template = self._templates.get_template(f"{page}.html")
        return template.generate(title=self._title, shown=self._shown, question=self.question, **content)
