"""What `grade` leaves in `desk/`: all that the folder's files are written from, apart from the overrides.

So the desk needs neither the exercise file, nor the download, nor a second check of any answer.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from vcproofs.course.folder import Folder
from vcproofs.course.likeness import likeness
from vcproofs.course.notices import Notice
from vcproofs.course.papers import Answer, Attachment, Paper
from vcproofs.course.store import key_of, result_from, stored
from vcproofs.exercises.exercises import Exercise, ExerciseSet, as_number
from vcproofs.results.places import Place, Source
from vcproofs.results.results import Result
from vcproofs.text.errors import InputError
from vcproofs.translation import Deferred, deferred

FORMAT = 1
HOME = "desk"
NAME = f"{HOME}/papers.sqlite"
FILES = f"{HOME}/files"
_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {FORMAT};
CREATE TABLE about (about TEXT);
CREATE TABLE papers (student TEXT UNIQUE, paper TEXT);
CREATE TABLE answers (student, exercise, codes, likeness, verdict, score, answer BLOB, PRIMARY KEY (student, exercise));
CREATE TABLE pictures (key TEXT PRIMARY KEY, svg BLOB);
"""

Checked = tuple[Paper, Sequence[Result]]


@dataclass(frozen=True)
class Filling:
    """How to fill in the roster that is kept under `path`. `owners` has the submissions of each row, by its line."""

    path: str
    column: int
    owners: Mapping[str, list[str]]


@dataclass(frozen=True)
class About:
    """The class as a whole. With no `has_questions`, only the exercises' ids and marks are known."""

    exercises: ExerciseSet
    source: str
    aliases: Mapping[str, Sequence[str]]  # each student's other ids
    late_penalty: float = 0
    missing: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    filling: Filling | None = None
    upload_names: Mapping[str, str] = field(default_factory=dict)
    has_questions: bool = True


class Entry(NamedTuple):
    """As much of one student's answer as it takes to put it in a group."""

    student: str
    codes: tuple[str, ...]
    likeness: str
    verdict: str
    score: float | None


def _kept(message: object) -> object:
    """A message that is worded later keeps its fields."""
    if isinstance(message, Deferred):
        return {"template": message.template, "fields": {name: _kept(each) for name, each in message.fields.items()}}
    return message if isinstance(message, int | float) else str(message)


def _revived(kept: Any) -> Any:
    if not isinstance(kept, dict):
        return kept
    return deferred(kept["template"], **{name: _revived(each) for name, each in kept["fields"].items()})


def _picture_key(result: Result) -> str:
    return key_of(result.id, result.picture and asdict(result.picture))


def exercises_json(exercises: ExerciseSet) -> list[Any]:
    return [exercises.title, [{**vars(each), "file": ""} for each in exercises.values()]]


def exercises_from(kept: Sequence[Any]) -> ExerciseSet:
    title, exercises = kept
    return ExerciseSet(title, {each["id"]: Exercise(**each) for each in exercises})


def paper_json(paper: Paper) -> str:
    """Without its answers."""
    messages = {name: list(map(_kept, getattr(paper, name))) for name in ("unread", "warnings")}
    return json.dumps({**vars(paper), **messages, "answers": []})


def paper_from(kept: str, answers: Iterable[Answer]) -> Paper:
    fields = json.loads(kept)
    fields |= {name: tuple(each) for name, each in fields.items() if isinstance(each, list)}
    fields |= {name: tuple(map(_revived, fields[name])) for name in ("unread", "warnings")}
    fields["attachments"] = tuple(Attachment(*each) for each in fields["attachments"])
    return Paper(**{**fields, "answers": tuple(answers)})


def packed_answer(answer: Answer, result: Result) -> bytes:
    # The places are the answer's, and are put back as it is read.
    whole = [{**vars(answer), "settled": None, "reservation": None}, stored(result)]
    # Most answers are short, and zlib's usual tables take longer to clear than to use.
    packer = zlib.compressobj(level=1, wbits=13, memLevel=5)
    return packer.compress(json.dumps(whole).encode()) + packer.flush()


def write_dossier(folder: Folder, about: About, papers: Iterable[tuple[Checked, Sequence[str | None]]]) -> None:
    """Each paper comes with its results, and with the drawing of each."""
    fields = {**vars(about), "exercises": exercises_json(about.exercises)}
    fields["filling"] = about.filling and vars(about.filling)
    with folder.drafting(NAME) as draft, closing(sqlite3.connect(draft)) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO about VALUES (?)", [json.dumps(fields, default=str)])
        for (paper, results), drawings in papers:
            _add_paper(database, about, paper, results)
            drawn = [(_picture_key(each), svg) for each, svg in zip(results, drawings, strict=True) if svg]
            rows = ((key, zlib.compress(svg.encode())) for key, svg in drawn)
            database.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", rows)
        database.commit()


def _add_paper(database: sqlite3.Connection, about: About, paper: Paper, results: Sequence[Result]) -> None:
    database.execute("INSERT INTO papers VALUES (?, ?)", [paper.student, paper_json(paper)])
    for answer, result in zip(paper.answers, results, strict=True):
        alike = likeness(about.exercises[answer.exercise], answer, result)
        row = [paper.student, answer.exercise, " ".join(answer.codes), alike, result.verdict, result.score]
        database.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", [*row, packed_answer(answer, result)])


@contextmanager
def _faults_named(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: is damaged or missing. Run `vcproofs grade` again, which writes it anew.") from error


class Dossier:
    """It is only ever replaced whole, so it is read with no lock, even while `grade` runs."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        with _faults_named(self.path):
            self._database = sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
        if (found := self._rows("PRAGMA user_version")[0][0]) > FORMAT:
            raise InputError(f"{self.path}: has format {found}, which needs a newer vcproofs.")

    def __enter__(self) -> "Dossier":
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        with _faults_named(self.path):
            return self._database.execute(query, values).fetchall()

    def about(self) -> About:
        fields = json.loads(self._rows("SELECT about FROM about")[0][0])
        fields["exercises"] = exercises_from(fields["exercises"])
        fields["notices"] = [Notice(*each) for each in fields["notices"]]
        return About(**{**fields, "filling": fields["filling"] and Filling(**fields["filling"])})

    def entries(self) -> Iterator[tuple[str, Entry]]:
        """Each with its exercise's id."""
        query = "SELECT exercise, student, codes, likeness, verdict, score FROM answers ORDER BY rowid"
        for id, student, codes, alike, verdict, score in self._rows(query):
            yield id, Entry(student, tuple(codes.split()), alike, verdict, None if score is None else as_number(score))

    def names(self) -> dict[str, str]:
        return dict(self._rows("SELECT student, json_extract(paper, '$.name') FROM papers ORDER BY rowid"))

    def paper(self, student: str, exercise: str | None = None) -> Checked:
        """With all its answers, or only that to one exercise."""
        found = self._rows("SELECT paper FROM papers WHERE student = ?", student)
        query = "SELECT answer FROM answers WHERE student = ? AND exercise = coalesce(?, exercise) ORDER BY rowid"
        pairs = [unpacked_answer(row[0]) for row in self._rows(query, student, exercise)]
        if not pairs:
            raise InputError("That answer is no longer in the folder, which has been graded again.")
        return paper_from(found[0][0], (answer for answer, _ in pairs)), [result for _, result in pairs]

    def picture(self, result: Result) -> str | None:
        found = self._rows("SELECT svg FROM pictures WHERE key = ?", _picture_key(result)) if result.picture else []
        return zlib.decompress(found[0][0]).decode() if found else None


def unpacked_answer(packed: bytes) -> tuple[Answer, Result]:
    fields, result = json.loads(zlib.decompress(packed))
    places = tuple(Place(number, Source(*source)) for number, source in fields["places"])
    answer = Answer(**{**fields, "places": places, "other_codes": tuple(fields["other_codes"])})
    return answer, result_from(json.loads(result)).located(places)
