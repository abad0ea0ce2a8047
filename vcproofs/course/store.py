"""The result store: what a run has learnt, kept so that the next run need not learn it again.

Each entry is committed as it is made, so a kill loses only the checks that were under way or had just ended.
"""

import hashlib
import json
import pickle
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import vcproofs
from vcproofs.caching import once
from vcproofs.results.parts import Feedback, Picture, ProofLine
from vcproofs.results.results import Result, has_failed, versions
from vcproofs.text.errors import InputError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"VCPF")
_FRONT_ENDS = ("cli", "course", "host", "practice", "web")
_SCHEMA = f"""
BEGIN;
CREATE TABLE results (key TEXT PRIMARY KEY, checker TEXT NOT NULL, result TEXT NOT NULL);
CREATE TABLE pictures (key TEXT PRIMARY KEY, checker TEXT NOT NULL, svg TEXT NOT NULL);
CREATE TABLE written (name TEXT, digest TEXT, PRIMARY KEY (name, digest)) WITHOUT ROWID;
CREATE TABLE overridden (student TEXT, exercise TEXT, code TEXT NOT NULL, PRIMARY KEY (student, exercise));
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# A store of this format may be older than these tables, and a release that does not know them passes over them.
_LATER_TABLES = """
CREATE TABLE IF NOT EXISTS derivations (key TEXT PRIMARY KEY, checker TEXT NOT NULL, derivation BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS pages (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
"""
# Stands for the checker in an entry that must not outlive this run.
_THIS_RUN_ONLY = ""


@once
def checker_digest() -> str:
    """Changes with the solvers' versions and with the checker's own source, even between releases."""
    package = Path(vcproofs.__file__).parent
    digest = hashlib.sha256(json.dumps(versions()).encode())
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".toml", ".peg", ".po") and path.relative_to(package).parts[0] not in (
            *_FRONT_ENDS,
            "bank",
        ):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def key_of(*content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def stored(result: Result) -> str:
    """All of it as JSON, but its derivation and the places of its lines, which are one student's."""
    return _encoded({**vars(result), "derivation": None})


def _without_place(part: object) -> dict[str, Any]:
    return {**vars(part), "place": None} if isinstance(part, Feedback | ProofLine) else vars(part)


_encoded = json.JSONEncoder(default=_without_place, check_circular=False).encode


def result_from(fields: dict[str, Any]) -> Result:
    fields["feedback"] = tuple(map(Feedback.from_json, fields["feedback"]))
    fields["lines"] = tuple(map(ProofLine.from_json, fields["lines"]))
    fields["picture"] = fields["picture"] and Picture(**fields["picture"])
    fields |= {name: tuple(value) for name, value in fields.items() if type(value) is list}
    return Result(**fields)


@contextmanager
def opened_store(path: Path) -> Iterator["Store"]:
    """Holds a lock until it is left, which the system frees if the process dies."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            marks = [database.execute(f"PRAGMA {each}").fetchone()[0] for each in ("application_id", "user_version")]
            is_new = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
            if not is_new and marks[0] != _APPLICATION_ID:
                raise InputError(f"{path}: is not a result store of vcproofs. Move it away, or choose another --out.")
            if marks[1] > FORMAT:
                raise InputError(f"{path}: has format {marks[1]}, which needs a newer vcproofs.")
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA temp_store = FILE")
            # No temporary table outlives a failure, so none needs a journal.
            database.execute("PRAGMA temp.journal_mode = OFF")
            database.executescript(_SCHEMA if is_new else "")
            yield Store(database)
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "")
        if cause.startswith("SQLITE_BUSY"):
            raise InputError(f"{path.parent}: another `vcproofs grade` is using this folder, or a desk.") from error
        if cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise InputError(f"{path}: is damaged. Delete it, and every answer will be checked again.") from error
        if cause.startswith("SQLITE_FULL"):
            advice = "Make room there or in the folder for temporary files, and the same command goes on."
            raise InputError(f"{path}: cannot be written: the disk is full. {advice}") from error
        if cause.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise InputError(f"{path}: cannot be written: {error}.") from error
        raise


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        database.executescript(_LATER_TABLES)
        for table in ("results", "pictures", "derivations"):
            database.execute(f"DELETE FROM {table} WHERE checker != ?", (checker_digest(),))

    def _one(self, query: str, *values: object) -> Any:
        return (self.database.execute(query, values).fetchone() or [None])[0]

    def has_result(self, key: str) -> bool:
        return bool(self._one("SELECT 1 FROM results WHERE key = ?", key))

    def result(self, key: str) -> Result:
        return result_from(json.loads(self._one("SELECT result FROM results WHERE key = ?", key)))

    def keep_result(self, key: str, result: Result) -> None:
        lasts = not has_failed(result)
        if result.derivation:
            # It is kept apart, so that a run which does not want it never reads it.
            self._keep("derivations", key, zlib.compress(json.dumps(result.derivation).encode()), lasts)
        self._keep("results", key, stored(result), lasts)

    def has_derivation(self, key: str) -> bool:
        return bool(self._one("SELECT 1 FROM derivations WHERE key = ?", key))

    def derivation(self, key: str) -> Any:
        return json.loads(zlib.decompress(self._one("SELECT derivation FROM derivations WHERE key = ?", key)))

    def picture(self, key: str) -> str | None:
        """The drawing, empty if it failed in this run, or None if it has not been tried."""
        found: str | None = self._one("SELECT svg FROM pictures WHERE key = ?", key)
        return found

    def keep_picture(self, key: str, svg: str | None) -> None:
        self._keep("pictures", key, svg or "", lasts=svg is not None)

    def _keep(self, table: str, key: str, value: str | bytes, lasts: bool) -> None:
        checker = checker_digest() if lasts else _THIS_RUN_ONLY
        self.database.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", (key, checker, value))

    def has_failures(self) -> bool:
        """Whether the next run has something to try again."""
        query = "SELECT 1 FROM {} WHERE checker = ?"
        return any(self._one(query.format(table), _THIS_RUN_ONLY) for table in ("results", "pictures"))

    def written_digests(self) -> dict[str, str]:
        """After a whole run, each file has one."""
        return dict(self.database.execute("SELECT name, digest FROM written"))

    def digests(self, name: str) -> set[str]:
        """What we wrote under this name. There are two if a run was killed while replacing the file."""
        return {digest for (digest,) in self.database.execute("SELECT digest FROM written WHERE name = ?", (name,))}

    def written_names(self) -> list[str]:
        return [name for (name,) in self.database.execute("SELECT DISTINCT name FROM written")]

    def add_digest(self, name: str, digest: str) -> None:
        self.database.execute("INSERT OR IGNORE INTO written VALUES (?, ?)", (name, digest))

    def drop_digests(self, name: str, but: str = "") -> None:
        self.database.execute("DELETE FROM written WHERE name = ? AND digest != ?", (name, but))

    def page_stamp(self, name: str) -> str | None:
        """Of what the page was last written from."""
        found: str | None = self._one("SELECT stamp FROM pages WHERE name = ?", name)
        return found

    def stamp_page(self, name: str, stamp: str) -> None:
        self.database.execute("INSERT OR REPLACE INTO pages VALUES (?, ?)", (name, stamp))

    def last_overridden(self, student: str) -> dict[str, str]:
        """For each exercise, the code of this student's answer when an override last applied to it."""
        return dict(self.database.execute("SELECT exercise, code FROM overridden WHERE student = ?", (student,)))

    def note_overridden(self, student: str, exercise: str, code: str) -> None:
        self.database.execute("INSERT OR REPLACE INTO overridden VALUES (?, ?, ?)", (student, exercise, code))


class Spool:
    """Python values by key, on disk for the length of a run, so that memory does not grow with the class."""

    def __init__(self, store: Store, name: str) -> None:
        self._database, self._name = store.database, name
        self._database.execute(f"CREATE TEMP TABLE {name} (key TEXT UNIQUE, value BLOB, batch TEXT)")
        self._database.execute(f"CREATE INDEX {name}_batches ON {name} (batch)")

    def __len__(self) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM {self._name}").fetchone()[0])

    def add(self, key: str, value: object, batch: str = "") -> None:
        """The first value under a key stays."""
        row = key, pickle.dumps(value), batch
        self._database.execute(f"INSERT OR IGNORE INTO {self._name} VALUES (?, ?, ?)", row)

    def batches(self) -> list[str]:
        query = f"SELECT batch FROM {self._name} GROUP BY batch ORDER BY min(rowid)"
        return [batch for (batch,) in self._database.execute(query)]

    def get(self, key: str) -> Any:
        row = self._database.execute(f"SELECT value FROM {self._name} WHERE key = ?", (key,)).fetchone()
        return pickle.loads(row[0])

    def items(self, batch: str = "") -> Iterator[tuple[str, Any]]:
        """In the order of adding. No cursor stays open, since that would hold up the store's checkpoints."""
        query = f"SELECT rowid, key, value FROM {self._name} WHERE batch = ? AND rowid > ? ORDER BY rowid LIMIT 1"
        place = 0
        while rows := self._database.execute(query, (batch, place)).fetchall():
            place, key, value = rows[0]
            yield key, pickle.loads(value)
