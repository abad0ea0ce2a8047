"""A student's files together as one sheet."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

from vcproofs.course.downloads.files import File, files_of, lone_file
from vcproofs.course.downloads.reading import DOCUMENT_SUFFIXES, Read, markdown_sheet, read_files
from vcproofs.course.downloads.typed_text import NOT_TEXT
from vcproofs.course.notices import some_of
from vcproofs.exercises.exercises import Exercise
from vcproofs.results.parts import Feedback
from vcproofs.sheets.sheets import UNREAD_FILE, Sheet
from vcproofs.text.errors import InputError
from vcproofs.text.files import SAVE_AS_TEXT, read_text
from vcproofs.translation import N_, Deferred, deferred

_INNER_SPACE = re.compile(r"(?<=\S)[ \t]+")
SEVERAL_ANSWERS = "several-answers"


@dataclass
class Contents:
    sheet: Sheet = field(default_factory=Sheet)
    unread: list[str] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)  # of the files that a person would have to open
    own_stamps: dict[str, list[str]] = field(default_factory=dict)  # of those to open for one exercise only
    sheet_stamps: list[str] = field(default_factory=list)
    made_out_to: list[str] = field(default_factory=list)


def sheet_at(path: Path, exercises: Mapping[str, Exercise]) -> Sheet:
    """Of one file, or of a folder or zip of one student's files. Raises `InputError` if none of them can be read."""
    if not path.is_dir() and path.suffix.lower() not in (*DOCUMENT_SUFFIXES, ".zip"):
        return markdown_sheet(read_text(path), str(path), exercises)
    with ExitStack() as stack:
        files = (
            [each for each in files_of(path, (), stack) if not each.is_clutter] if path.is_dir() else [lone_file(path)]
        )
    contents = contents_of(files, exercises)
    if not contents.sheet_stamps:
        raise InputError("\n".join(contents.unread[:5]) or f"{path}: has no answer sheet in it.")
    sheet = contents.sheet
    sheet.warnings[:0] = contents.unread
    if contents.unread:
        sheet.held |= {id: may_be_unread(contents.unread) for id in exercises if not sheet.answers[id]}
    return sheet


def may_be_unread(unread: Sequence[str]) -> Feedback:
    why = reduce(lambda first, second: deferred("{first} {second}", first=first, second=second), unread[:3])
    return Feedback(UNREAD_FILE, 1, deferred("The answer may be in a file that a person has to read. {why}", why=why))


def contents_of(files: Sequence[File], exercises: Mapping[str, Exercise]) -> Contents:
    contents, reads = Contents(), list(read_files(files, exercises))
    stamps = {file.path: file.stamp() for file in {each.file.path: each.file for each in reads}.values()}
    contents.unread = [_shortened(each.fault) for each in reads if each.fault]
    contents.stamps = [stamps[path] for path in dict.fromkeys(each.file.path for each in reads if each.fault)]
    sheets = [(each, each.sheet) for each in reads if each.sheet]
    merged = contents.sheet
    contents.sheet_stamps = list(dict.fromkeys(stamps[each.file.path] for each, _ in sheets))
    contents.made_out_to = list(dict.fromkeys(sheet.student for _, sheet in sheets if sheet.student))
    merged.student = next(iter(contents.made_out_to), None)
    merged.loose_text = "\n\n".join(sheet.loose_text for _, sheet in sheets if sheet.unplaced)
    for read, sheet in sheets:
        is_named = len(sheets) > 1 and any(read.name not in each for each in sheet.warnings)
        merged.warnings += [
            deferred("{file}: {warning}", file=read.name, warning=each) if is_named else each for each in sheet.warnings
        ]
        if len(sheets) > 1 or read.name != read.file.path:
            name = posixpath.basename(read.name)
            sheet.places = {id: [place.in_file(name) for place in places] for id, places in sheet.places.items()}
    for id in exercises:
        _merge_answer(id, sheets, stamps, contents)
    return contents


def _shortened(fault: str) -> str:
    return str(fault.fields["fault"]) if isinstance(fault, Deferred) and fault.template == SAVE_AS_TEXT else fault


def _merge_answer(id: str, sheets: list[tuple[Read, Sheet]], stamps: Mapping[str, str], contents: Contents) -> None:
    merged = contents.sheet
    answering = [(read, sheet) for read, sheet in sheets if sheet.answers.get(id)]
    texts = {squeezed(sheet.answers[id]): sheet for _, sheet in answering}
    merged.answers[id] = "\n\n".join(sheet.answers[id] for sheet in texts.values())
    merged.written[id] = "\n\n".join(sheet.written.get(id, "") for sheet in texts.values())
    for sheet in texts.values():
        places = sheet.places[id][: sheet.answers[id].count("\n") + 1]
        merged.places[id] = [*merged.places[id], places[0], *places] if id in merged.places else places
    for read, sheet in answering or sheets:
        stamp = stamps[read.file.path]
        if id in sheet.doubts:
            merged.doubts[id] = sheet.doubts[id]
            merged.unplaced |= sheet.unplaced & {id}
            # With no answer to tell them apart by, two such sheets must not count as the same.
            own = contents.own_stamps.setdefault(id, []) if sheet.answers else contents.stamps
            own += [] if answering or stamp in own else [stamp]
        if id in sheet.held:
            merged.held[id] = sheet.held[id]
            # A decision about a figure must not outlast the figure.
            contents.own_stamps.setdefault(id, []).append(stamp)
        if id in sheet.reserved:
            merged.reserved[id] = sheet.reserved[id]
    if len(texts) > 1:
        message = deferred(
            "These files give different answers: {files}.", files=some_of(each.name for each, _ in answering)
        )
        merged.held[id] = Feedback(SEVERAL_ANSWERS, 1, message)
    elif NOT_TEXT in merged.answers[id]:
        merged.held[id] = Feedback(UNREAD_FILE, 1, N_("Part of this answer is a picture or is struck out."))


def squeezed(text: str) -> str:
    """Without the spacing that never bears on a verdict. Indentation does."""
    lines = (_INNER_SPACE.sub(" ", line).rstrip() for line in text.split("\n"))
    return "\n".join(filter(None, lines))
