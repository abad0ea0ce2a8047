"""Runs are repeatable, resume after a kill, and never destroy what the instructor wrote."""

import io
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import groupby
from threading import Barrier, get_ident

import pytest

from tests.course.classroom import HOMEWORK, PROSE, RIGHT, ROOT, WRONG
from vcproofs import InputError
from vcproofs.course import store
from vcproofs.course.folder import opened_folder
from vcproofs.course.progress import Meter
from vcproofs.results.results import Result
from vcproofs.runner.pool import Pool, WorkerFailure

CACHES = ("store.sqlite", ".last-run")
CLASS = {f"sample-{n}.md": f"# square\n(x+1)^2 + {n % 3} * {n}\n# half\n{n}/{2 * n}\n# why\nSo." for n in range(1, 7)}
# The command, but it kills itself when the function is called for the given time.
KILLED = """
import itertools, os, pkgutil, signal, sys
from vcproofs.cli import main
owner, name, last = pkgutil.resolve_name(sys.argv[1]), sys.argv[2], int(sys.argv[3])
calls, real = itertools.count(1), getattr(owner, name)
setattr(owner, name, lambda *a, **k: os.kill(os.getpid(), signal.SIGKILL) if next(calls) == last else real(*a, **k))
main(sys.argv[4:])
"""


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(CACHES))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_identical_answers_are_checked_once_and_never_again(room):
    sheets = {"a.md": RIGHT, "b.md": RIGHT.replace("1\n", "1  \n"), "c.md": WRONG}
    assert [room.grade(sheets)["checked"] for _ in range(2)] == [3, 0]


def test_only_an_edited_exercise_is_checked_again(room):
    room.grade({"a.md": RIGHT, "c.md": WRONG})
    room.set_homework(HOMEWORK.replace("What is one half?", "Halve 1."))
    assert room.grade({})["checked"] == 0
    room.set_homework(HOMEWORK.replace("x^2 + 2x + 1", "x^2 + 1"))
    assert room.grade({})["checked"] == 2
    assert room.grades() == {"a": "0 1 1", "c": "3 1 4"}


def test_another_checker_checks_everything_again(room, monkeypatch):
    room.grade({"a.md": RIGHT})
    monkeypatch.setattr(store, "checker_digest", lambda: "newer")
    assert room.grade({})["checked"] == 2


def test_the_folder_is_the_same_for_any_jobs_and_order(room):
    room.set_homework(HOMEWORK + PROSE)
    room.grade(CLASS)
    expected = outputs(room.out)
    room.out = room.folder / "other"
    with Pool(1) as room.pool:
        room.grade(room.zip({name: CLASS[name] for name in ("sample-6.md", "sample-5.md")}))
        (room.out / "overrides.toml").unlink()
        room.grade(room.zip(dict(reversed(CLASS.items()))))
    assert outputs(room.out) == expected


def test_a_worker_keeps_to_one_exercise_until_none_is_left_to_start(room, monkeypatch):
    turns, asked = Barrier(2, timeout=60), {}

    def run(task, id, *_):
        asked.setdefault(get_ident(), []).append(id)
        if len(asked[get_ident()]) <= 2:
            turns.wait()
        return Result(id=id, verdict="incorrect", score=0, max_score=1)

    monkeypatch.setattr(room.pool, "jobs", 2)
    monkeypatch.setattr(room.pool, "run", run)
    room.grade(room.sheets({f"{n}.md": f"# square\n{n}\n# half\n{n}" for n in range(6)}))
    assert sorted(ids[:2] for ids in asked.values()) == [["half"] * 2, ["square"] * 2]
    assert all(len(list(groupby(ids))) <= 2 for ids in asked.values())


def test_a_failed_worker_costs_one_answer_and_only_in_that_run(room, monkeypatch):
    def run(task, *args, real=room.pool.run):
        if "x^2 + 1" in args:
            raise WorkerFailure("it took too long")
        return real(task, *args)

    with monkeypatch.context() as patch:
        patch.setattr(room.pool, "run", run)
        room.grade({"a.md": RIGHT, "c.md": WRONG})
    assert room.grades() == {"a": "3 1 4", "c": "? 1 ?"}
    assert room.reason("c", "square") == "undecided worker-failed"
    assert room.grade({})["checked"] == 1
    assert room.grades()["c"] == "0 1 1"


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_a_killed_run_resumes_with_nothing_lost_or_half_written(room):
    room.set_homework(HOMEWORK + PROSE)
    checks = room.grade(CLASS)["checked"]
    expected = outputs(room.out)
    room.out = room.folder / "killed"
    arguments = ["grade", room.homework, room.folder / "class", "--out", room.out, "-j", "1"]
    for moment in (
        ("vcproofs.course.store:Store", "keep_result", "6"),
        ("pathlib:Path", "replace", "3"),
        ("vcproofs.course.store:Store", "drop_digests", "7"),
        ("os", "fsync", "1"),
    ):
        assert subprocess.run([sys.executable, "-c", KILLED, *moment, *arguments]).returncode == -signal.SIGKILL
        assert {name: data for name, data in outputs(room.out).items() if name[0] != "."}.items() < expected.items()
        if moment[1] == "keep_result":
            shutil.copytree(room.out, room.folder / "early")
    assert room.grade({})["checked"] == 0
    assert outputs(room.out) == expected
    room.out = room.folder / "early"
    assert room.grade({})["checked"] == checks - 5


def test_an_edited_output_is_set_aside(room):
    room.file("out/grades.csv", "my own marks")
    room.grade({"a.md": RIGHT})
    room.file("out/grades.csv", "student,total\na,3.5\n")
    room.grade({})
    assert [room.text(f"edited/grades-{n}.csv") for n in (1, 2)] == ["my own marks", "student,total\na,3.5\n"]
    assert "edited/grades-2.csv" in room.notices("file-set-aside")[0]
    assert room.grade({})["notices"] == []


def test_a_page_goes_with_its_student_unless_it_was_edited(room):
    room.grade(room.zip({"a.md": RIGHT, "b.md": RIGHT, "c.md": RIGHT}))
    room.file("out/feedback/c.html", "annotated")
    room.file("out/feedback/notes.txt", "mine")
    room.grade(room.zip({"a.md": RIGHT}))
    assert sorted(os.listdir(room.out / "feedback")) == ["a.html", "c.html", "notes.txt"]


def test_two_runs_cannot_share_a_folder(room):
    with opened_folder(room.out), pytest.raises(InputError, match="another `vcproofs grade`"):
        room.grade({"a.md": RIGHT})


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("out", "a file", "cannot be written"),
        ("out/store.sqlite", "not a database" * 99, "is damaged. Delete it"),
        ("out/summary.json", '{"folder_format": 2}', "needs a newer vcproofs"),
        ("out/overrides.toml", "format = 3", "needs a newer vcproofs"),
        ("out/overrides.toml", "format = 1\nmarks = ", "is not valid TOML"),
    ],
    ids=range(5),
)
def test_a_folder_that_cannot_be_used_is_left_as_it_is(room, name, content, why):
    path = room.file(name, content)
    with pytest.raises(InputError, match=why):
        room.grade({"a.md": RIGHT})
    assert path.read_text() == content


def test_a_newer_store_is_refused(room):
    room.grade({"a.md": RIGHT})
    with closing(sqlite3.connect(room.out / "store.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="has format 2"):
        room.grade({})


def test_a_folder_of_format_1_opens_whole(room):
    shutil.unpack_archive(ROOT / "tests/course/format-1.zip", room.folder)
    stored = room.text("grades.csv")
    assert json.loads(room.text("summary.json"))["folder_format"] == 1
    assert room.grade({})["review"]["answers"] == 0
    assert room.text("grades.csv") == stored
    assert room.result("sample-1", "why")["override"] == {"marks": 1.5, "comment": "Say why it is convex."}
    assert not room.notices("file-set-aside")
    room.grade({"sample-2.md": RIGHT})
    assert room.notices("lapsed-override")[0].startswith("sample-2: ")


def test_progress_is_shown_only_in_a_long_run():
    log, clock = io.StringIO(), iter([0, 0, 5, 30, 35])
    meter = Meter(log, lambda: next(clock))
    for done in (1, 100, 1000, 1100):
        meter("Checking answers", done, 4000)
    assert log.getvalue() == "Checking answers: 1,000 of 4,000, about 1:30 left\n"
