"""Answer sheets: a heading for each exercise, then the answer. Nothing that a student wrote is dropped unreported."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import dropwhile
from pathlib import Path

from vcproofs.marking.answer_parts import answer_lines
from vcproofs.marking.exercises import Exercise
from vcproofs.marking.files import Decoded, read_text
from vcproofs.marking.headings import LONGEST_TITLE, STUDENT, simplified
from vcproofs.marking.outlines import Line, is_text, markdown_lines
from vcproofs.marking.outlines import is_comment as is_comment
from vcproofs.marking.sections import Section, sections_of

_NOTHING_PLACED = "The sheet has text, but no answer stands under a heading that names its exercise"


@dataclass
class Sheet:
    answers: dict[str, str] = field(default_factory=dict)
    first_lines: dict[str, int] = field(default_factory=dict)  # where in the file each answer starts
    doubts: dict[str, str] = field(default_factory=dict)  # why it is unclear what an exercise's answer is
    warnings: list[str] = field(default_factory=list)
    student: str | None = None
    unplaced: set[str] = field(default_factory=set)  # the doubted exercises whose answer may be in `loose_text`
    loose_text: str = ""  # what belongs to no exercise
    written: dict[str, str] = field(default_factory=dict)  # each answer with its labels and any copy of the question


def read_sheet(path: Path, exercises: Mapping[str, Exercise]) -> Sheet:
    """Raises `InputError` if the file is not text."""
    return sheet_of(read_text(path), exercises)


def sheet_of(decoded: Decoded, exercises: Mapping[str, Exercise]) -> Sheet:
    sheet = sheet_in(list(markdown_lines(decoded.text)), exercises)
    if decoded.guessed:
        warning = f"The sheet is not UTF-8, and was read as {decoded.guessed}. Check how each answer was read."
        sheet.warnings.insert(0, warning)
    return sheet


def sheet_in(lines: Sequence[Line], exercises: Mapping[str, Exercise]) -> Sheet:
    """The answers in a document of any format, once a reader has given its lines and headings."""
    sheet, sections = Sheet(), sections_of(lines, exercises)
    _drop_rules(sections, exercises)
    for section in sections:
        id, text = section.named.id, _text(section.written)
        if id == STUDENT and section.heading:
            _add_student(sheet, text, section.heading.number)
        elif id and section.heading:
            _add_answer(sheet, exercises[id], section, section.heading)
        elif text and not section.heading:
            sheet.warnings.append(_stray(_kept(section.written)[0].number, text))
    is_answered = any(sheet.answers.values())
    loose = [place for place, each in enumerate(sections) if not each.named.id]
    unexplained = [place for place in loose if not _report_heading(sheet, place, sections, exercises)]
    sheet.loose_text = _text(
        line for place in loose for line in (sections[place].heading, *sections[place].written) if line
    )
    if not is_answered and (
        any(sections[place].has_text for place in loose) or (sheet.loose_text and not sheet.answers)
    ):
        doubt = f"{_NOTHING_PLACED}, such as `# {next(iter(exercises), 'id')}`."
        sheet.warnings = [f"{doubt} It was not marked."]
        _hold(sheet, exercises, doubt)
    elif heading := _unknown_exercise(sections, unexplained, exercises):
        doubt = f"The answer may be under `{_title(heading)[:60]}`, at line {heading.number}, which names no exercise."
        _hold(sheet, [id for id in exercises if id not in sheet.answers], doubt)
    return sheet


def _kept(lines: Iterable[Line]) -> list[Line]:
    return list(dropwhile(lambda line: not is_text(line.text), lines))


def _text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in _kept(lines)).rstrip()


def _title(heading: Line) -> str:
    return (heading.title if heading.level else heading.text.strip())[:LONGEST_TITLE]


def _hold(sheet: Sheet, ids: Iterable[str], doubt: str) -> None:
    for id in ids:
        sheet.doubts.setdefault(id, doubt)
        sheet.unplaced.add(id)


def _drop_rules(sections: list[Section], exercises: Mapping[str, Exercise]) -> None:
    """Where a rule parts every answer from the next, none of them is the labeling ---."""
    ends = [each.parts[-1] for each in sections if each.named.id in exercises]
    is_used = any(re.search(r"\w", each.parts[-1].text_before_rule() or "") for each in sections)
    if is_used and len(ends) > 1 and all(each.text_before_rule() is not None for each in ends[:-1]):
        for each in ends:
            if each is not ends[-1] or each.text_before_rule():
                each.drop_rule()


def _stray(line: int, text: str) -> str:
    shown = " ".join(text.split())
    return f"Line {line}: this text belongs to no exercise, and was not marked: {shown[:80]}{'...' * (len(shown) > 80)}"


def _add_student(sheet: Sheet, text: str, heading_line: int) -> None:
    name, *rest = [line.strip() for line in text.split("\n") if not is_comment(line)]
    if sheet.student:
        sheet.warnings.append(f"Line {heading_line}: the heading `{STUDENT}` is repeated, and the first one counts.")
    sheet.student = sheet.student or name or None
    sheet.warnings += [_stray(heading_line, " ".join(rest))] if any(rest) else []


def _add_answer(sheet: Sheet, exercise: Exercise, section: Section, heading: Line) -> None:
    id, named = exercise.id, section.named
    # After a bare id, the rest of the line is the first step of a proof.
    lines = answer_lines(section.parts, exercise, bool(named.rest) and (named.is_numbered or exercise.kind != "proof"))
    text = "\n".join(line.text for line in lines).rstrip()
    first_line = lines[0].number if lines else heading.number + 1
    if id in sheet.answers:
        sheet.warnings.append(f"Line {heading.number}: the heading `{id}` is repeated.")
        if text and sheet.answers[id] and (id in sheet.doubts or text.split() != sheet.answers[id].split()):
            sheet.doubts[id] = (
                f"There are two answers, at lines {sheet.first_lines[id]} and {first_line} of the sheet. Keep one."
            )
            sheet.answers[id] += f"\n\n{text}"
            sheet.written[id] += f"\n\n{_text(section.written)}"
    if not sheet.answers.get(id):
        sheet.answers[id], sheet.first_lines[id], sheet.written[id] = text, first_line, _text(section.written)


def _report_heading(sheet: Sheet, place: int, sections: list[Section], exercises: Mapping[str, Exercise]) -> bool:
    """An exercise that has no answer, and that this text may have been meant for, goes to a person. Is there one?"""
    section, above = sections[place], sections[place - 1].named.id
    if not (heading := section.heading):
        return False
    title, text = _title(heading), _text(section.written)
    unanswered = {id.casefold(): id for id in exercises if not sheet.answers.get(id)}
    # A number that is nearly another is no slip of the pen.
    is_word = text and not section.named.is_numbered
    close = get_close_matches(simplified(title), unanswered, 1, 0.75) if is_word else []
    close += [word for word in simplified(title).split()[:3] if word in unanswered and len(word) > 2]
    message = f"Line {heading.number}: the heading `{title[:60]}` names no exercise."
    meant = unanswered[close[0]] if close else above if text and above in unanswered.values() else None
    message += f" Did you mean `{meant}`?" if close else ""
    if meant:
        _hold(sheet, [meant], message if close else f"{message} If the text under it is this answer, remove it.")
        sheet.answers[meant], sheet.first_lines[meant] = text or title, heading.number + bool(text)
    heads_others = any(each.level > heading.level > 0 for each in sections[place + 1 : place + 2])
    if text or meant or not heads_others:
        sheet.warnings.append(message + (" The text under it was not marked." if text else ""))
    return bool(meant) and not section.named.is_numbered


def _unknown_exercise(sections: list[Section], places: list[int], exercises: Mapping[str, Exercise]) -> Line | None:
    """The first of these headings that has text, and stands as the exercises' own headings do."""
    levels = {each.level for each in sections if each.named.id in exercises}
    title = next((each for each in sections if each.heading and each.named.id != STUDENT), None)
    for place in places:
        section = sections[place]
        below = [each for each in sections[place + 1 : place + 2] if not each.named.id and each.level > section.level]
        is_like = section.named.is_numbered or (section.level in levels and section is not title)
        if is_like and any(each.has_text for each in (section, *below)):
            return section.heading
    return None
