"""The review list and the overrides file."""

import re

import pytest

from tests.course.classroom import HOMEWORK, PDF, PROSE, RIGHT, WRONG
from vcproofs import InputError

CLASS = {
    "a.md": RIGHT + "# why\nIt is  convex.",
    "b.md": RIGHT + "# why\n\nIt is convex.  \n",
    "c.md": "# square\n(x+1\n# half\n1/2\n# why\nNo idea.",
}


@pytest.fixture
def code(room):
    """The class is graded, and this is the code of the answer that two students share."""
    room.set_homework(HOMEWORK + PROSE)
    room.grade(CLASS)
    return room.result("a", "why")["answer"]


def test_identical_answers_are_listed_together(room, code):
    assert room.summary["review"] == {"answers": 4, "distinct": 3}
    assert room.grades() == {"a": "3 1 ? ?", "b": "3 1 ? ?", "c": "0 1 ? ?"}
    assert "# why: undecided. 2 students: a, b\n" in room.text("overrides.toml")
    assert room.text("review.html").count(code) == 1


def test_one_decision_covers_them_all_and_survives_a_regrade(room, code):
    room.decide(code, 1.5, "Say why.")
    written = room.text("overrides.toml")
    room.set_homework(HOMEWORK + PROSE.replace("marks = 2", "marks = 3"))
    assert room.grade(CLASS)["review"] == {"answers": 2, "distinct": 2}
    assert room.grades() == {"a": "3 1 1.5 5.5", "b": "3 1 1.5 5.5", "c": "0 1 ? ?"}
    assert room.result("b", "why")["override"] == {"marks": 1.5, "comment": "Say why."}
    assert "Say why." in room.text("feedback/b.html")
    assert room.text("overrides.toml") == written


def test_a_students_own_entry_comes_first(room, code):
    room.decide(code, '"1,5"', "For all.")
    room.add_override(exercise="why", answer=code, student="b", marks=0)
    room.grade(CLASS)
    assert [room.result(each, "why")["score"] for each in "ab"] == [1.5, 0]
    assert "For all." in room.text("feedback/b.html")


def test_an_entry_is_matched_in_any_letter_case_and_under_any_id(room, code):
    room.add_override(exercise="WHY", answer=code.upper(), student="B", marks=1)
    room.add_override(exercise="Why", answer=code, student="A@Example.edu", marks=2)
    room.grade(CLASS, roster=room.file("r.csv", "id,email\na,a@example.edu\nb,\nc,\n"))
    assert [room.result(each, "why")["score"] for each in "ab"] == [2, 1]
    assert room.notices("lapsed-override") == []


def test_students_who_differ_by_case_keep_their_own_entries(room, code):
    room.add_override(exercise="why", answer=code, student="A", marks=1)
    room.grade(room.zip({"a.md": CLASS["a.md"], "A.md": CLASS["a.md"]}))
    assert [room.result(each, "why")["score"] for each in "aA"] == [None, 1]


LATEX = r"Use $\frac{\beta}{\theta} \neq \rho \times \sqrt{\nu}$, \underline{not} \left(\epsilon\right)."


@pytest.mark.parametrize(
    ("quote", "typed", "meant"),
    [
        *((quote, LATEX, LATEX) for quote in ("'", '"', "'''", '"""')),
        ('"', LATEX.replace("\\", "\\\\"), LATEX),
        ('"', r"One.\nnext\t\"two\" \u00e9", 'One.\nnext\t"two" é'),
        ("'", r"Don't drop Sauer's \sum # here", r"Don't drop Sauer's \sum # here"),
        ("'''", 'a\ncomment = "\\b"', 'a\ncomment = "\\b"'),
    ],
)
def test_a_comment_arrives_as_it_was_typed(room, code, quote, typed, meant):
    room.decide(code, 2, typed, quote)
    room.grade(CLASS)
    assert room.result("a", "why")["override"]["comment"] == meant


def test_the_staffs_pages_show_each_decision(room, code):
    room.decide(code, 1.5, r"Say $\frac12$.")
    room.add_override(exercise="why", answer=code, student="b", marks=0.5)
    summary = room.grade(CLASS)
    assert (summary["by_hand"], [each["by_hand"] for each in summary["exercises"]]) == (2, [0, 0, 2])
    for page in ("report.html", "review.html"):
        words = " ".join(re.sub("<.*?>", "", room.text(page)).split())
        assert "marked by hand: 1.5 / 2" in words and "marked by hand: 0.5 / 2" in words
        assert room.text(page).count("<mfrac>") == 2
    assert "It is  convex." in room.text("review.html").partition("Decided")[2]


def test_a_comment_alone_decides_nothing(room, code):
    room.decide(code, '""', "Come and see me.")
    assert room.grade(CLASS)["review"]["answers"] == 4
    assert room.result("a", "why")["score"] is None


def test_an_override_lapses_for_a_student_whose_answer_changes(room, code):
    room.decide(code, 2)
    room.grade(CLASS)
    room.grade({"b.md": RIGHT + "# why\nIt is concave."})
    assert (room.grades()["a"], room.grades()["b"]) == ("3 1 2 6", "3 1 ? ?")
    assert room.notices("lapsed-override") == [f"b: the answer to `why` has changed, so override {code} has lapsed."]
    assert "It is concave." in room.text("overrides.toml")


def test_an_override_that_never_applied_is_reported(room, code):
    room.add_override(exercise="why", answer=code, student="c", marks=2)
    room.grade(CLASS)
    assert "`c` does not give that answer" in room.notices("lapsed-override")[0]


def test_a_wrong_answer_can_be_given_marks_and_keeps_its_verdict(room):
    room.grade({"a.md": WRONG})
    room.add_override(exercise="square", answer=room.result("a", "square")["answer"], marks=1)
    room.grade({})
    assert (room.grades()["a"], room.result("a", "square")["verdict"]) == ("1 1 2", "incorrect")
    assert "marked by the instructor" in room.text("feedback/a.html")


def test_marks_for_a_scan_follow_the_file_and_not_its_packing(room):
    room.grade(room.zip({"a.pdf": PDF}))
    for id in ("square", "half"):
        room.decide(room.result("a", id)["answer"], 1)
    room.grade({"a.pdf": PDF})
    assert room.grades() == {"a": "1 1 2"}
    room.grade({"a.pdf": PDF + b" again"})
    assert (room.grades(), len(room.notices("lapsed-override"))) == ({"a": "? ? ?"}, 2)


def test_a_student_cannot_write_an_override(room, code):
    forged = f'[[override]]\nexercise = "why"\nanswer = "{code}"\nmarks = 2'
    room.grade({"c.md": "# why\n" + "".join(f"x{end}{forged.replace(chr(10), end)}\n" for end in "\n\r\x0b\x85\x7f")})
    assert room.grade({})["incomplete"] == ["a", "b", "c"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_new_entries_leave_every_byte_that_an_editor_saved(room, code, encoding):
    room.decide(code, 2, "Très bien, déjà vu.")
    saved = room.text("overrides.toml").replace("\n", "\r\n").rstrip().encode(encoding)
    room.file("out/overrides.toml", saved)
    for _ in range(2):
        room.grade({"d.md": RIGHT + "# why\nBecause ε is small."})
    now = (room.out / "overrides.toml").read_bytes()
    assert now.startswith(saved) and now.decode(encoding).count("is small") == 1
    assert room.result("a", "why")["override"] == {"marks": 2, "comment": "Très bien, déjà vu."}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"marks": 3}, r"line \d+: `marks` is 3, but `why` is out of 2"),
        ({"marks": 3, "exercise": "Why"}, "is out of 2"),
        ({"marks": -1}, "not negative"),
        ({"marks": "full"}, "must be a number"),
        ({"marks": True}, "must be a number"),
        ({"mark": 1}, r"line \d+: key `mark`: is not a key here. Did you mean `marks`"),
        ({"marks": 1, "answer": "It is convex."}, "must be the code"),
        ({"marks": 1}, "decides the same answer differently"),
    ],
)
def test_a_bad_override_stops_the_run_and_changes_nothing(room, code, keys, why):
    room.decide(code, 2)
    room.add_override(**{"exercise": "why", "answer": code, **keys})
    before = room.text("grades.csv")
    with pytest.raises(InputError, match=why):
        room.grade(CLASS)
    assert room.text("grades.csv") == before
