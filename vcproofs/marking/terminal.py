"""Results as text for a terminal. Colour only repeats what the words say."""

import re
import shutil
import textwrap
from collections.abc import Iterator

from click import style

from vcproofs.marking.results import Feedback, Grounds, Marked, Result, Table

_COLOURS = {
    **dict.fromkeys(("correct", "proved", "ok", "holds"), "green"),
    **dict.fromkeys(("incorrect", "refuted", "faulty", "undefined", "fails"), "red"),
    **dict.fromkeys(("partial", "invalid", "trusted"), "yellow"),
    **dict.fromkeys(("undecided", "unchecked"), "cyan"),
}
_LINE_MARKS = {"ok": "ok", "faulty": "no", "unchecked": " ?", "assumed": "  ", "defined": "  ", "passed": "  "}
_NOT_CHECKED = {"assumed": "  [assumed]", "passed": "  [passed over]"}
_INDENT = "    "


def printable(text: str) -> str:
    """A student's text must not drive the terminal, or hold what XML forbids."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "?", text)


def coloured(word: str, text: str | None = None) -> str:
    return style(text or word, fg=_COLOURS.get(word), bold=True)


def paragraph(text: str, indent: str = _INDENT) -> str:
    width = min(shutil.get_terminal_size((100, 24)).columns, 110)
    return "\n".join(
        textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False)
        for line in printable(text).split("\n")
    )


def feedback_lines(feedback: Feedback, numbered: bool = False, indent: str = _INDENT) -> Iterator[str]:
    yield paragraph(f"line {feedback.line}: {feedback.message}" if numbered else feedback.message, indent)
    if feedback.caret:
        yield textwrap.indent(printable(feedback.caret), indent + "  ")
    if feedback.table:
        yield from (f"{indent}  {printable(line)}" for line in table_lines(feedback.table))


def table_lines(table: Table) -> Iterator[str]:
    """A column for each point, and a row for each hypothesis. A family's name stands by its first row."""
    rows = [("point", table.points)]
    rows += [(each.name * (not at), tuple(row)) for each in table.families for at, row in enumerate(each.rows)]
    margin = max(len(name) for name, _ in rows)
    for name, cells in rows:
        columns = (cell.center(len(point)) for cell, point in zip(cells, table.points, strict=True))
        yield f"{name:>{margin}} | {'  '.join(columns)}".rstrip()


def grounds_lines(grounds: Grounds, certificates: bool = False) -> Iterator[str]:
    basis = ", ".join(grounds.lemmas) or {"tested": "instances only", "key": "the key"}.get(str(grounds.evidence))
    if basis:
        yield paragraph(f"rests on: {basis}")
    for each in grounds.certificates if certificates else ():
        values = ", ".join(f"{name} = {value}" for name, value in each["values"].items())
        yield paragraph(f"{each['kind']}{' for ' * bool(each['about'])}{each['about']}: {values}")


def result_lines(result: Result) -> Iterator[str]:
    score = "?" if result.score is None else result.score
    variant = ", ".join(f"{name} = {value}" for name, value in result.variant.items())
    yield (
        f"{coloured(result.verdict, result.verdict.ljust(9))} {result.id}  "
        f"{score}/{result.max_score}{f'  ({variant})' * bool(variant)}"
    )
    feedback = list(result.feedback)
    for line in result.lines:
        text = printable(line.read_as) + _NOT_CHECKED.get(line.status, "")
        yield f"{_INDENT}{coloured(line.status, _LINE_MARKS[line.status])} {line.line:>2}  {text}"
        for each in [each for each in feedback if each.line == line.line]:
            feedback.remove(each)
            yield from feedback_lines(each, indent=_INDENT + " " * 7)
    if result.read_as and not result.lines:
        yield paragraph("read as: " + result.read_as[:2000].replace("\n", "\n" + " " * 9))
    for each in feedback:
        yield from feedback_lines(each, numbered=each.line > 1)
    yield from grounds_lines(result)


def sheet_lines(marked: Marked) -> Iterator[str]:
    for warning in marked.warnings:
        yield paragraph(f"warning: {warning}", "")
    blanks = [result.id for result in marked.results if result.verdict == "blank"]
    for result in marked.results:
        if result.verdict != "blank":
            yield from result_lines(result)
    if blanks:
        yield paragraph(f"blank     {', '.join(blanks)}", "")
    waiting = f", and {marked.pending} not marked yet" if marked.pending else ""
    yield style(f"Score: {marked.score} of {marked.max_score}{waiting}", bold=True)
