"""The tables of the progress store, and the steps up from its older versions. A step that is released never changes."""

import json
import sqlite3
from collections.abc import Callable

_PROGRESS_2 = """CREATE TABLE progress (
    source TEXT NOT NULL,
    exercise TEXT NOT NULL,
    variant TEXT NOT NULL,
    hints INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    visited REAL NOT NULL,
    PRIMARY KEY (source, exercise)
)"""
_WORK_2 = """CREATE TABLE work (
    source TEXT NOT NULL,
    exercise TEXT NOT NULL,
    variant TEXT NOT NULL,
    draft TEXT NOT NULL,
    answer TEXT NOT NULL,
    outcome TEXT NOT NULL,
    question TEXT NOT NULL,
    PRIMARY KEY (source, exercise, variant)
)"""
TABLES = (_PROGRESS_2, _WORK_2)


def _from_1(database: sqlite3.Connection) -> None:
    """Version 1 had one draft for an exercise, and listed the variants that were done, but not by what answer.

    Done meant right in the bank. Elsewhere it may have meant only received, so the draft has to show which.
    """
    rows = database.execute(
        "SELECT source, exercise, variant, draft, hints, attempts, finished, visited FROM progress"
    ).fetchall()
    for statement in ("DROP TABLE progress", _PROGRESS_2, _WORK_2):
        database.execute(statement)
    for source, id, variant, draft, hints, attempts, finished, visited in rows:
        dealt, *done = (json.dumps(dict(each), sort_keys=True) for each in (json.loads(variant), *json.loads(finished)))
        database.execute(
            "INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?)", (source, id, dealt, hints, attempts, visited)
        )
        for each in dict.fromkeys((dealt, *done)):
            text = draft if each == dealt else ""
            judged = ("", "") if each not in done else ("", "right") if source == "bank" else (text, "finished")
            database.execute("INSERT INTO work VALUES (?, ?, ?, ?, ?, ?, '')", (source, id, each, text, *judged))


# By the version that each starts from.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_1}
