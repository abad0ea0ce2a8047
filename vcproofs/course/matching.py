"""Whose row of the roster each submission is, and whose id each sheet bears."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from vcproofs.course.downloads.submissions import Download, Submission
from vcproofs.course.downloads.tables import simplified
from vcproofs.course.notices import Notice, some_of
from vcproofs.course.roster import Enrolled, Roster

_FOR_GROUPS = {
    "canvas": "Canvas gives a group's work under one member's number, and passes that member's mark on to the rest.",
    "moodle": "Enter a team's mark in Moodle yourself.",
}


def _id_key(id: str) -> str:
    """A spreadsheet drops a number's leading zeros."""
    key = unicodedata.normalize("NFKC", id).casefold()
    return f"id {key.lstrip('0') if key.isdigit() else key}"


def _name_key(name: str) -> str:
    return f"name {' '.join(sorted(simplified(name).split()))}"


def _keys(student: Enrolled, kind: str) -> Iterator[str]:
    yield from (_id_key(spelling) for id in student.ids for spelling in (id, id.partition("@")[0]))
    if words := simplified(student.name).split():
        # Canvas runs a name together, with the surname first.
        yield from map(_name_key, (student.name, "".join(words), "".join((words[-1], *words[:-1]))))
    yield from [f"{kind} {student.number}"] * bool(student.number)


def _probes(submission: Submission, source: str, roster: Roster) -> list[str]:
    """What to look a submission up by, the surest first. A platform's number means nothing anywhere else."""
    if source in ("canvas", "moodle"):
        return [f"{source} {submission.student}"] if roster.kind == source else [_name_key(submission.name)]
    ids = (submission.student, *submission.aliases)
    numbers = [f"canvas {submission.student}"] * (roster.kind == "canvas" and source == "folder")
    logins = [_id_key(id.partition("@")[0]) for id in ids]
    return [*map(_id_key, ids), *logins, *numbers, _name_key(submission.name or submission.student)]


def _is_same_person(submission: Submission, student: Enrolled) -> bool:
    """Moodle puts a team's number where it puts a student's, so the names have to agree too."""
    written = simplified(submission.name).replace(" ", "")
    is_blind = f"{written}{student.number}" in (simplified(cell).replace(" ", "") for cell in student.row.cells)
    return is_blind or bool(student.name and written.endswith(simplified(student.name).replace(" ", "")))


class Index:
    """A roster's rows, by everything that a submission may call them."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._rows: defaultdict[str, set[Enrolled]] = defaultdict(set)
        for student in roster.students:
            for key in _keys(student, roster.kind):
                self._rows[key].add(student)

    def rows_of(self, submission: Submission, source: str) -> set[Enrolled]:
        return next((self._rows[key] for key in _probes(submission, source, self.roster) if key in self._rows), set())

    def has(self, student: str) -> bool:
        return bool(self.rows_of(Submission(student, ""), "folder"))

    def has_canvas_user(self, number: str) -> bool:
        return f"canvas {number}" in self._rows

    def calls_canvas_user(self, number: str, name: str) -> bool:
        named = self._rows.get(_name_key(simplified(name).replace(" ", "")), set())
        return bool(named & self._rows.get(f"canvas {number}", named if self.roster.kind != "canvas" else set()))


def link(index: Index, download: Download) -> None:
    """Give each submission the name and ids of its row, and note in the roster whose each row is."""
    roster = index.roster
    strangers: set[str] = set()
    groups: list[str] = []
    for place, submission in enumerate(download.submissions):
        rows = index.rows_of(submission, download.kind)
        if download.kind == roster.kind == "moodle":
            rows = {each for each in rows if _is_same_person(submission, each)}
        is_own_name = (
            index.calls_canvas_user(submission.student, submission.name) if download.kind == "canvas" else rows
        )
        if download.kind in _FOR_GROUPS and submission.name and not is_own_name:
            groups.append(f"{submission.name} ({submission.student})")
        if len(rows) != 1:
            strangers.add(submission.student)
            continue
        (student,) = rows
        owners = roster.owners.setdefault(student, [])
        owners += [submission.student] * (submission.student not in owners)
        download.submissions[place] = replace(
            submission,
            name=student.name or submission.name,
            aliases=(*submission.aliases, *student.ids),
            late=submission.late or student.late,
            is_draft=submission.is_draft or student.is_draft,
        )
    if strangers:
        message = f"Graded, but not matched to exactly one row of {roster.path.name}: {some_of(sorted(strangers), 50)}."
        download.notices.append(Notice("not-on-roster", message))
    if groups and len(roster.owners) < len(roster.students):
        message = (
            f"These bear no student's name, and may be the work of groups: {some_of(groups, 50)}. Those who are listed"
            f" as having handed in nothing may be in them. {_FOR_GROUPS[download.kind]}"
        )
        download.notices.append(Notice("group-work", message))
    for student, owners in roster.owners.items():
        if len(owners) > 1:
            message = (
                f"{student.label} is matched by several ids, and gets no mark in the gradebook: {some_of(owners)}."
            )
            download.notices.append(Notice("several-ids", message))


def borrowed_ids(
    submissions: Sequence[Submission], made_out_to: Mapping[str, Sequence[str]], index: Index | None
) -> Iterator[Notice]:
    """Sheets whose `# student` is somebody else: a mix-up of files, or a copy."""
    own = {each.student: _spellings(each.student, each.name, *each.aliases, *each.partners) for each in submissions}
    anybodys = set().union(*own.values())
    bearers: defaultdict[str, list[str]] = defaultdict(list)
    for student, ids in made_out_to.items():
        for id in ids:
            bearers[_id_key(id)].append(student)
    for each in submissions:
        for id in made_out_to[each.student]:
            others = [
                other
                for other in bearers[_id_key(id)][:20]
                if other != each.student and _id_key(other) not in own[each.student]
            ]
            rows = index.rows_of(Submission(id, ""), "folder") if index else set()
            is_on_row = index and any(each.student in index.roster.owners.get(row, ()) for row in rows)
            # A student whom the roster does not match may well be the one on that row.
            is_anothers = _id_key(id) in anybodys or (rows and each.aliases)
            if _id_key(id) not in own[each.student] and not is_on_row and (is_anothers or others):
                why = "who is another student" if is_anothers else f"as is that of {some_of(others)}"
                yield Notice("borrowed-id", f"{each.student}: the sheet is made out to `{id[:60]}`, {why}.")


def _spellings(*ids: str) -> set[str]:
    return {_id_key(spelling) for id in ids if id for spelling in (id, id.partition("@")[0])}
