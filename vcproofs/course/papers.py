"""From a submission to one answer for each exercise. Where that takes a guess, the answer is held for a person."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from vcproofs.course.downloads.files import File
from vcproofs.course.downloads.reading import MAX_SHEETS, read_file
from vcproofs.course.downloads.submissions import Submission
from vcproofs.course.downloads.typed_text import NOT_TEXT
from vcproofs.course.notices import some_of
from vcproofs.marking.errors import InputError
from vcproofs.marking.exercises import Exercise, Variant
from vcproofs.marking.results import Feedback, Result
from vcproofs.marking.sheets import Sheet
from vcproofs.runner.checks import doubted, unmarked

CODE_LENGTH = 12
_SHOWN_CHARACTERS = 20_000


@dataclass(frozen=True)
class Answer:
    """`code` names it in the overrides file. `settled` is its result, if it is not to be checked.

    It has one of the `other_codes` where the question is not told from the answer, or the answer is not found at all.
    A decision that was made in that way still holds. `loose_text` is what an answer that is not found may be in.
    """

    exercise: str
    variant: Variant
    text: str
    code: str
    settled: Result | None
    other_codes: tuple[str, ...] = ()
    loose_text: str = ""


@dataclass(frozen=True)
class Paper:
    """`unread` says of each file that could not be read why not."""

    student: str
    name: str
    late: bool
    sources: tuple[str, ...]
    unread: tuple[str, ...]
    warnings: tuple[str, ...]
    answers: tuple[Answer, ...]
    made_out_to: tuple[str, ...]  # the ids under `# student`


@dataclass
class _Contents:
    sheet: Sheet = field(default_factory=Sheet)
    held: dict[str, Feedback] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)  # of the files that a person would have to open
    own_stamps: dict[str, list[str]] = field(default_factory=dict)  # of those to open for one exercise only
    sheet_stamps: list[str] = field(default_factory=list)
    made_out_to: list[str] = field(default_factory=list)


def paper_of(submission: Submission, exercises: Mapping[str, Exercise]) -> Paper:
    contents = _Contents()
    if submission.row:
        row = submission.row()
        contents.sheet = Sheet(row.answers, student=row.student)
        contents.held = {id: Feedback("unclear-cell", 1, doubt) for id, doubt in row.doubts.items()}
    else:
        _read_files(submission.files, exercises, contents)
    return Paper(
        submission.student,
        submission.name,
        submission.late,
        tuple(file.path for file in submission.files) or (submission.place,),
        tuple(contents.unread),
        tuple(contents.sheet.warnings),
        tuple(_answer(exercise, submission, contents) for exercise in exercises.values()),
        tuple(contents.made_out_to),
    )


def concluded(paper: Paper, result: Result) -> Result:
    """An answer that is absent or unreadable may be in a file that we could not read, so it is not a zero yet."""
    if not paper.unread or result.verdict not in ("blank", "invalid"):
        return result
    message = f"The answer may be in a file that a person has to read. {' '.join(paper.unread[:3])}"
    feedback = (Feedback("unread-file", 1, message),)
    return Result(
        id=result.id,
        verdict="undecided",
        score=None,
        max_score=result.max_score,
        variant=result.variant,
        feedback=feedback,
    )


def _read_files(files: tuple[File, ...], exercises: Mapping[str, Exercise], contents: _Contents) -> None:
    sheets: list[tuple[File, Sheet]] = []
    for file in files:
        try:
            if len(sheets) == MAX_SHEETS:
                raise InputError(f"{file.path}: is past the limit of {MAX_SHEETS} sheets for one student.")
            sheet, is_all_text = read_file(file, exercises)
            sheets.append((file, sheet))
            if not is_all_text:
                raise InputError(f"{file.path}: has a picture or struck-out text in it.")
        except InputError as error:
            contents.unread.append(str(error).removesuffix(" Save it as plain text."))
            contents.stamps.append(file.stamp())
    merged, stamps = contents.sheet, {file.path: file.stamp() for file, _ in sheets}
    contents.sheet_stamps = list(dict.fromkeys(stamps.values()))
    contents.made_out_to = list(dict.fromkeys(sheet.student for _, sheet in sheets if sheet.student))
    merged.student = next(iter(contents.made_out_to), None)
    merged.loose_text = "\n\n".join(sheet.loose_text for _, sheet in sheets if sheet.unplaced)
    for file, sheet in sheets:
        is_named = len(sheets) > 1 and any(file.path not in each for each in sheet.warnings)
        merged.warnings += [f"{file.path}: {each}" if is_named else each for each in sheet.warnings]
    for id in exercises:
        answering = [(file, sheet) for file, sheet in sheets if sheet.answers.get(id)]
        texts = {_squeezed(sheet.answers[id]): sheet for _, sheet in answering}
        merged.answers[id] = "\n\n".join(sheet.answers[id] for sheet in texts.values())
        merged.written[id] = "\n\n".join(sheet.written.get(id, "") for sheet in texts.values())
        for file, sheet in answering or sheets:
            if id in sheet.doubts:
                merged.doubts[id] = sheet.doubts[id]
                merged.unplaced |= sheet.unplaced & {id}
                # With no answer to tell them apart by, two such sheets must not count as the same.
                own = contents.own_stamps.setdefault(id, []) if sheet.answers else contents.stamps
                own += [] if answering or stamps[file.path] in own else [stamps[file.path]]
        if len(texts) > 1:
            message = f"These files give different answers: {some_of(file.path for file, _ in answering)}."
            contents.held[id] = Feedback("several-answers", 1, message)
        elif NOT_TEXT in merged.answers[id]:
            contents.held[id] = Feedback("unread-file", 1, "Part of this answer is a picture or is struck out.")


def _answer(exercise: Exercise, submission: Submission, contents: _Contents) -> Answer:
    id, sheet = exercise.id, contents.sheet
    text = "\n".join(line.rstrip() for line in sheet.answers.get(id, "").split("\n")).rstrip()
    variant, unclear_variant = _variant(exercise, submission, sheet.student)
    held = contents.held.get(id) or (unclear_variant if text else None)
    if held:
        settled: Result | None = unmarked(exercise, variant, "undecided", (held,))
    else:
        settled = doubted(exercise, variant, sheet) or (None if text else unmarked(exercise, variant, "blank"))

    def code(text: str, stamps: list[str], is_own: bool = bool(held and held.code != "several-answers")) -> str:
        """Overrides are filed under this code for years, so what goes into it must never change."""
        identity = [id, sorted(variant.items()), _squeezed(text), sorted(stamps), *[submission.student] * is_own]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:CODE_LENGTH]

    other_codes = [code(sheet.written[id], contents.stamps)] if sheet.written.get(id) else []
    if contents.sheet_stamps:
        other_codes.append(code("", list({*contents.stamps, *contents.sheet_stamps}), is_own=False))
    loose_text = sheet.loose_text[:_SHOWN_CHARACTERS] if id in sheet.unplaced and not text else ""
    own_code = code(text, [*contents.stamps, *contents.own_stamps.get(id, ())])
    return Answer(id, variant, text, own_code, settled, tuple(other_codes), loose_text)


def _squeezed(text: str) -> str:
    """Without the spacing that never bears on a verdict. Indentation does."""
    lines = (re.sub(r"(?<=\S)[ \t]+", " ", line).rstrip() for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def _variant(exercise: Exercise, submission: Submission, named: str | None) -> tuple[Variant, Feedback | None]:
    """The variant to mark on, and why it is in doubt if it is."""
    known = [each.casefold() for each in (submission.student, *submission.aliases, *submission.partners)]
    if named and named.casefold() in (*known, *(each.partition("@")[0] for each in known)):
        return exercise.variant_for(named), None
    variant = exercise.variant_for(submission.dealt_to or named)
    if not variant or (submission.dealt_to and (not named or exercise.variant_for(named) == variant)):
        return variant, None
    message = (
        f"The sheet is made out to `{named[:60]}`, which is not known as an id of `{submission.student}`"
        if named
        else "The sheet has no `# student` heading"
    )
    return variant, Feedback("unclear-variant", 1, f"{message}, so it is not clear which variant was dealt.")
