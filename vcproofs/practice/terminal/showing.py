"""An exercise and what goes with it, as lines for a terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from string import ascii_lowercase
from textwrap import indent

from click import style

from vcproofs.marking.exercises import Exercise
from vcproofs.marking.prompts import GLUE, as_glued_text
from vcproofs.marking.results import AtCaret
from vcproofs.marking.terminal import coloured, paragraph, printable
from vcproofs.practice.board.data import Board, Setup
from vcproofs.practice.briefs import NO_PROMPT, Brief, Row
from vcproofs.practice.deals import Deal
from vcproofs.practice.solutions import lines_of
from vcproofs.practice.standing import DONE
from vcproofs.practice.trainer import OVERTURNED, Attempt, Reward

_MAX_LISTED_CELLS = 16
_SOFT_BREAK = re.compile(r"(?<=[^\n|])\n(?![\n|]|[-*] |\d+\. | {4}|```)")
_STATUS_MARKS = {"new": "[ ]", "started": "[.]", "solved": "[x]", "answered": "[x]"}


def prose(markdown: str) -> str:
    """The author's line breaks within a paragraph give way to the terminal's width."""
    pieces = markdown.strip().split("```")
    return "\n".join(
        printable(piece.partition("\n")[2].rstrip()) if place % 2 else _filled(piece)
        for place, piece in enumerate(pieces)
    )


def _filled(text: str) -> str:
    hanging = paragraph(as_glued_text(_SOFT_BREAK.sub(" ", text.strip("\n"))), "")
    return hanging.replace("\n  ", "\n").replace(GLUE, " ")


def _row(row: Row) -> str:
    return "; ".join(part.text for part in row.parts) + (f", where {row.condition.text}" if row.condition else "")


def question_lines(deal: Deal, attempt: Attempt, brief: Brief) -> Iterator[str]:
    exercise, count = deal.exercise, len(deal.exercise.variants())
    about = [exercise.topic, exercise.kind, *[f"variant {deal.number} of {count}"] * (count > 1), attempt.status]
    yield ""
    yield from [style(printable(exercise.title), bold=True)] * (exercise.title != exercise.id)
    yield style(exercise.id, bold=exercise.title == exercise.id) + printable(f"  ({'; '.join(about)})")
    yield ""
    if attempt.prompt or not (brief.task or brief.options):
        yield prose(attempt.prompt or NO_PROMPT) + "\n"
    for row in brief.task:
        yield paragraph(f"{row.label}: {_row(row)}")
    for letter, option in zip(ascii_lowercase, brief.options, strict=False):
        yield paragraph(f"({letter}) {' '.join(option.text.split())}")
    if brief.lemmas:
        yield paragraph(f"You may cite: {', '.join(each.label for each in brief.lemmas)} (see :lemmas)")
    yield from [""] if brief.task or brief.options or brief.lemmas else []
    yield style(_filled(brief.advice), dim=True)
    yield from (hint_line(number, hint) for number, hint in enumerate(attempt.hints, 1))
    yield from [paragraph(OVERTURNED, "")] * attempt.is_overturned
    for other, status in attempt.others:
        yield f"Variant {other.number} is {status}. `:variant {other.number}` goes back to it."


def hint_line(number: int, hint: str) -> str:
    return prose(f"Hint {number}: {hint}")


def lemma_lines(brief: Brief) -> Iterator[str]:
    # Those at hand come last, next to the prompt.
    lemmas = (*brief.other_lemmas, *brief.lemmas)
    for lemma in lemmas:
        yield f"{style(lemma.label, bold=True)}  {lemma.title}"
        yield paragraph(_row(lemma))
    yield from () if lemmas else ["This exercise has no lemmas to cite."]


def scope_lines(found: AtCaret) -> Iterator[str]:
    if found.left_out:
        yield f"Left out, as unreadable: line {', '.join(map(str, found.left_out))}."
    if (scope := found.scope) is None:
        yield "There is no scope to show here."
        return
    sections = {
        "Names": [f"{each.text}  ({each.label})" for each in scope.names],
        "Assumed": [each.text for each in scope.assumptions],
        "To cite": [f"{each.label}: {each.text}" for each in scope.named],
        "To show": [each.text for each in scope.goals],
    }
    for heading, lines in sections.items():
        yield from [style(heading, bold=True), *map(paragraph, lines)] if lines else []


def proof_form_lines(brief: Brief) -> Iterator[str]:
    for form, meaning in brief.proof_forms:
        yield f"\n{indent(form, '    ')}\n{paragraph(meaning, '  ')}"


def board_lines(board: Board, setup: Setup) -> Iterator[str]:
    """Every labeling if there are few, and otherwise the first that fail."""
    failing = [cell for cell in board.cells if cell.state != "realised"]
    for cell in board.cells if len(board.cells) <= _MAX_LISTED_CELLS else failing[:_MAX_LISTED_CELLS]:
        if cell.state in ("unknown", "open"):
            mark = " ?"
        elif setup.aims_to_shatter:
            mark = coloured("ok") if cell.state == "realised" else coloured("faulty", "no")
        else:
            mark = "possible  " if cell.state == "realised" else "impossible"
        yield f"    {mark}  {cell.labeling}  {printable(cell.caption)}"


def reward_lines(reward: Reward) -> Iterator[str]:
    if reward.explanation:
        yield "\n" + prose(reward.explanation)
    yield from ["\nA worked solution:"] if reward.solution else []
    for line in lines_of(reward.solution):
        if line.is_working:
            yield paragraph(as_glued_text(line.text), "  ").replace("\n    ", "\n  ").replace(GLUE, " ")
        else:
            yield f"    {printable(line.text)}"


def topic_lines(exercises: Iterable[Exercise], statuses: Mapping[str, str], open_topic: str) -> Iterator[str]:
    """Every topic, and the exercises of one."""
    for topic, group in groupby(exercises, lambda each: each.topic):
        members = list(group)
        done = sum(statuses[each.id] in DONE for each in members)
        yield style(printable(topic), bold=True) + f"  {done} of {len(members)} done"
        yield from exercise_lines(members, statuses) if topic == open_topic else ()


def exercise_lines(exercises: list[Exercise], statuses: Mapping[str, str]) -> Iterator[str]:
    width = max((len(each.id) for each in exercises), default=0)
    for each in exercises:
        title = printable(each.title) * (each.title != each.id)
        yield f"  {_STATUS_MARKS[statuses[each.id]]} {each.id:<{width}}  {title}".rstrip()
    yield from () if exercises else ["No exercise has all of those words."]
