"""The instructor's decisions. The file is theirs: we only ever add blank entries at its end."""

import json
import re
import textwrap
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vcproofs.course.comments import with_comments_as_typed
from vcproofs.course.downloads.submissions import Submission
from vcproofs.course.notices import Notice, some_of
from vcproofs.course.papers import CODE_LENGTH, Answer
from vcproofs.marking.counting import counted
from vcproofs.marking.errors import InputError
from vcproofs.marking.exercises import Exercise, as_number
from vcproofs.marking.files import Decoded, decode
from vcproofs.marking.results import Result
from vcproofs.marking.schema import violations
from vcproofs.marking.terminal import printable

FORMAT = 1
NAME = "overrides.toml"
_MAX_BYTES = 200_000_000
_SHOWN_CHARACTERS = 4000
_TEXT = {"type": "string"}
_ENTRY = {
    "type": "object",
    "properties": {"exercise": _TEXT, "answer": _TEXT, "student": _TEXT, "marks": {}, "comment": _TEXT},
    "required": ["exercise", "answer"],
    "additionalProperties": False,
}
_SCHEMA = {
    "type": "object",
    "properties": {
        "format": {"type": "integer", "enum": [FORMAT]},
        "extensions": {"type": "array", "items": _TEXT},
        "override": {"type": "array", "items": _ENTRY},
    },
    "required": ["format"],
    "additionalProperties": False,
}
_PREAMBLE = f"""\
# Your decisions. Fill in `marks` and, if you like, a `comment` for the student. Then run the same command again.
# A comment may have maths in it: comment = 'It is $\\frac{{1}}{{2}}$.'
# An entry covers everyone who gave that answer, unless you add a line such as: student = "sample-01"
# You can override any other answer too. Its code is on the student's page and in results.jsonl.
# vcproofs adds entries at the end of this file, and changes nothing that is in it.
format = {FORMAT}

# The students whose work never counts as late.
extensions = []
"""
_CURLED = str.maketrans("“”„‘’\xa0", '"""\'\' ')


@dataclass(frozen=True, slots=True)
class Override:
    exercise: str
    code: str
    student: str | None
    marks: float | None
    comment: str


@dataclass
class Overrides:
    """`listed` has every code in the file, and `decisions` only the entries that are filled in."""

    extensions: frozenset[str] = frozenset()
    listed: set[str] = field(default_factory=set)
    decisions: dict[tuple[str, str, str | None], Override] = field(default_factory=dict)
    _used: set[Override] = field(default_factory=set)

    def match_up(self, exercises: Iterable[str], submissions: Iterable[Submission]) -> None:
        """Have an entry apply in any letter case, and under any id of its student. One that is exact comes first."""
        ids = {id.casefold(): id for id in exercises}
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for each in submissions:
            for id in (each.student, *each.aliases):
                owners[id.casefold()].add(each.student)
        for (exercise, code, student), override in list(self.decisions.items()):
            meant = owners[student.casefold()] if student else set()
            subject = (ids.get(exercise.casefold(), exercise), code, meant.copy().pop() if len(meant) == 1 else student)
            self.decisions.setdefault(subject, override)

    def find(self, student: str, exercise: str, code: str) -> Override | None:
        """The student's own entry, with what it leaves blank taken from the entry for everyone."""
        keys = ((exercise, code, student), (exercise, code, None))
        found = [self.decisions[key] for key in keys if key in self.decisions]
        self._used.update(found)
        marks = next((each.marks for each in found if each.marks is not None), None)
        comment = next((each.comment for each in found if each.comment), "")
        return Override(exercise, code, found[0].student, marks, comment) if found else None

    def unused(self, exercises: Mapping[str, Exercise]) -> Iterator[Notice]:
        ids = {id.casefold() for id in exercises}
        for each in dict.fromkeys(self.decisions.values()):
            if each not in self._used:
                who = f"`{each.student}` does not give" if each.student else "nobody gives"
                why = f"{who} that answer now" if each.exercise.casefold() in ids else "there is no such exercise"
                yield Notice("lapsed-override", f"Override {each.code} of `{each.exercise}` has lapsed: {why}.")


def read_overrides(path: Path, exercises: Mapping[str, Exercise]) -> Overrides:
    text = _decoded(path).text
    if not text.strip():
        return Overrides()
    table = _parsed(text, path)
    if isinstance(table.get("format"), int) and table["format"] > FORMAT:
        raise InputError(f"{path}: has format {table['format']}, which needs a newer vcproofs.")
    for key, cause in violations(table, _SCHEMA):
        within = re.fullmatch(r"override\[(\d+)\]\.(.+)", key)
        place = f"{_place(path, text, int(within[1]))}: key `{within[2]}`" if within else f"{path}: key `{key}`"
        advice = " It is the code on the student's page, in quotes." * key.endswith(".answer")
        raise InputError(f"{place}: {cause}{advice}")
    overrides = Overrides(frozenset(each.strip() for each in table.get("extensions", ())))
    for number, entry in enumerate(table.get("override", ()), 1):
        try:
            override = _override(entry, exercises)
            overrides.listed.update([] if override.student else [override.code])
            if override.marks is not None or override.comment:
                subject = (override.exercise, override.code, override.student)
                if overrides.decisions.setdefault(subject, override) != override:
                    raise ValueError("an earlier entry decides the same answer differently. Keep one of them.")
        except ValueError as error:
            raise InputError(f"{_place(path, text, number)}: {error}") from error
    return overrides


def _decoded(path: Path) -> Decoded:
    return decode(path.read_bytes() if path.exists() else b"", str(path), _MAX_BYTES)


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(with_comments_as_typed(text))
    except tomllib.TOMLDecodeError as error:
        # Some editors curl the quotes as they are typed.
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(with_comments_as_typed(text.translate(_CURLED)))
        raise InputError(f"{path}: is not valid TOML: {error}.") from error


def _place(path: Path, text: str, number: int) -> str:
    lines = [line for line, each in enumerate(text.split("\n"), 1) if re.match(r"\s*\[\[\s*override", each)]
    return f"{path}, line {lines[number - 1]}" if number <= len(lines) else f"{path}, override {number}"


def _override(entry: Mapping[str, Any], exercises: Mapping[str, Exercise]) -> Override:
    id, code = entry["exercise"].strip(), entry["answer"].strip().lower()
    if not re.fullmatch(rf"[0-9a-f]{{{CODE_LENGTH}}}", code):
        raise ValueError(f"`answer` must be the code of {CODE_LENGTH} characters that is on the student's page.")
    written = str(entry.get("marks", "")).strip()
    if written and not re.fullmatch(r"\d{1,9}(?:[.,]\d*)?|[.,]\d+", written):
        raise ValueError(f"`marks` must be a number that is not negative, and is `{written}`.")
    marks = as_number(written.replace(",", ".")) if written else None
    exercise = exercises.get(id) or next(
        (exercises[each] for each in exercises if each.casefold() == id.casefold()), None
    )
    if marks is not None and exercise and marks > exercise.marks:
        raise ValueError(f"`marks` is {marks}, but `{id}` is out of {exercise.marks}.")
    return Override(id, code, entry.get("student", "").strip() or None, marks, entry.get("comment", "").strip())


def blank_entry(answer: Answer, result: Result, students: list[str]) -> str:
    """An entry that waits for its marks, with all that is needed to give them in comments above it."""
    variant = "".join(f", {name} = {value}" for name, value in answer.variant.items())
    notes = [f"{answer.exercise}{variant}: {result.verdict}. {counted(len(students), 'student')}: {some_of(students)}"]
    notes += [line for feedback in result.feedback[:3] for line in textwrap.wrap(feedback.message, 110)]
    shown = answer.text[:_SHOWN_CHARACTERS] + " ..." * (len(answer.text) > _SHOWN_CHARACTERS)
    for line in shown.expandtabs(4).splitlines():
        notes += [f"  | {part}" for part in textwrap.wrap(line, 106) or [""]]
    comments = "".join(f"# {printable(line).rstrip()}\n" for note in notes for line in note.split("\n"))
    return (
        f"\n{comments}[[override]]\nexercise = {json.dumps(answer.exercise, ensure_ascii=False)}\n"
        f'answer = "{answer.code}"\nmarks = ""  # out of {result.max_score}\n'
        "comment = ''\n"
    )


def addition_to(path: Path, entries: Iterable[str]) -> bytes:
    """The bytes that add these entries, in the encoding and with the line ends that the file has."""
    decoded = _decoded(path)
    text = ("" if decoded.text.strip() else _PREAMBLE) + "".join(entries)
    newline = "\n" if decoded.saving.newline == "\n" else "\r\n"
    return text.replace("\n", newline).encode(decoded.saving.encoding, "backslashreplace")
