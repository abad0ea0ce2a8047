"""Canvas's file names: `doejane_LATE_101_9001_hw.md` has a name, the user's number and the attachment's."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vcproofs.course.downloads.files import File
from vcproofs.course.downloads.submissions import ClassList, Download, Owner, gathered
from vcproofs.course.notices import Notice

_REST = r"_(?:(?P<attachment>\d+)_(?P<own>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{{5}}){_REST}")
# A name keeps the combining marks of scripts such as Thai, which `\w` does not match.
_NAME = r"[\w\x80-\U0010ffff]*?"
_PERSON = re.compile(rf"(?P<name>{_NAME})(?P<late>_LATE|_late)?_(?P<id>\d+){_REST}")
# Canvas takes the underscores off a number within a name, but not off one at its end, as in the group `Team_1`.
_NUMBERED_GROUP = re.compile(rf"(?P<name>{_NAME}_(?P<group>\d+))(?P<late>)_(?P<id>\d+){_REST}")
_YEAR = r"(?:19|20)\d\d"
_NO_SERIAL_NUMBERS = re.compile(
    rf"(?:\d+_)?0|{_YEAR}_\d{{1,4}}_|\d+_{_YEAR}_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_(?:{_YEAR}(?!\d)|\d\d\.)"
    rf"|{_YEAR}[01]\d[0-3]\d_\d{{1,6}}_"
)
_MOST_GROUPS = 99


class Reading(NamedTuple):
    """`own_name` is what the student called the file. `is_dated` if the numbers look like a date and not Canvas's."""

    owner: Owner
    own_name: str
    is_dated: bool


def readings(file: File, roster: ClassList | None) -> list[Reading]:
    """The ways to read the file's name that the roster leaves open, the likeliest first."""
    found = [_reading(match) for match in _matches(file.path.rpartition("/")[2])]
    if roster:
        found = [each for each in found if roster.has_canvas_user(each.owner.student)] or found
        found = [each for each in found if roster.calls_canvas_user(each.owner.student, each.owner.name)] or found
    return found


def _matches(name: str) -> Iterator[re.Match[str]]:
    first = _ANONYMOUS.fullmatch(name) or _PERSON.fullmatch(name)
    # Canvas starts with a name in lower case, so `HW_2_3_notes.txt` and `2025_10_02_notes.txt` are not its own.
    if not first or first["name"] != first["name"].lower() or first["name"].isdigit():
        return
    group = _NUMBERED_GROUP.fullmatch(name)
    if not group or group.span("group") != first.span("id") or first["late"]:
        yield first
        return
    # A course has few groups, and a site has more files than users.
    numbers = [int(each[:18]) for each in group.group("group", "id", "attachment") if each]
    yield from (group, first) if numbers[0] <= _MOST_GROUPS and numbers == sorted(numbers) else (first, group)


def _reading(match: re.Match[str]) -> Reading:
    is_dated = bool(_NO_SERIAL_NUMBERS.match(match.string, match.start("id")))
    return Reading(Owner(match["id"], match["name"], bool(match["late"])), match["own"] or "", is_dated)


def from_canvas(files: Sequence[File], roster: ClassList | None) -> Download:
    found = [readings(file, roster) for file in files]
    download = gathered("canvas", files, [each[0].owner if each else None for each in found])
    for file, (taken, other) in ((file, each) for file, each in zip(files, found, strict=True) if len(each) > 1):
        advice = (
            ""
            if roster and roster.has_canvas_user(taken.owner.student)
            else " Canvas's gradebook as the --roster tells."
        )
        message = f"{file.path}: is graded as user {taken.owner.student}'s, but could be {other.owner.student}'s."
        download.notices.append(Notice("unclear-owner", message + advice))
    return download
