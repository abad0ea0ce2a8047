"""Whose each file is. No student is lost or merged with another unreported, and doubt stops the run."""

import pytest

from tests.course.classroom import PDF, RIGHT, WRONG, as_csv
from vcproofs import InputError

SQUARE, HALF = "# square\n(x+1)^2", "# half\n1/2"


def gradebook(room, *students):
    rows = [[name, number, f"s{number}", "A", ""] for number, name in students]
    return room.file("canvas.csv", as_csv([["Student", "ID", "SIS Login ID", "Section", "Homework 2 (7)"], *rows]))


def entered(room):
    return {row[1]: row[-1] for row in room.table("gradebook.csv")[1:]}


def sheets(*names):
    return dict.fromkeys(names, RIGHT)


class TestCanvas:
    def test_names_with_combining_marks(self, room):
        roster = room.file("r.csv", "Name,Homework 2\nराम शर्मा,\nरमा शर्मा,\nสมชาย ใจดี,\n")
        files = {"शर्माराम_103_9003_hw.md": RIGHT, "शर्मारमा_104_9004_hw.md": WRONG, "ใจดีสมชาย_105_9005_hw.md": RIGHT}
        assert room.grade(files, roster=roster)["notices"] == []
        assert [row[1] for row in room.table("gradebook.csv")[1:]] == ["4", "1", "4"]

    def test_those_with_nothing_may_be_in_a_group(self, room):
        roster = gradebook(room, (101, "One, Sample"), (102, "Two, Sample"), (103, "Three, Sample"))
        room.grade(sheets("red_101_9001_hw.md", "threesample_103_9003_hw.md"), roster=roster)
        (notice,) = room.notices("group-work")
        assert "groups: red (101). " in notice and "passes that member's mark on" in notice

    @pytest.mark.parametrize(
        ("name", "users", "owner", "is_sure"),
        [
            ("team_1_101_9001_hw.md", [(101, "One, Sample")], "101", True),
            ("team_1_101_9001_hw.md", [(1, "Zero, Sample"), (101, "One, Sample")], "101", False),
            ("team_1_101_9001_hw.md", [(1, "Team"), (101, "One, Sample")], "1", True),
            ("team_2025_101_9001_hw.md", [(101, "One, Sample")], "101", True),
            ("team_1_LATE_101_9001_hw.md", [(1, "Zero, Sample"), (101, "One, Sample")], "101", True),
            ("onesample_101_9001_2_hw.md", [(101, "One, Sample"), (9001, "Two, Sample")], "101", True),
        ],
    )
    def test_the_roster_chooses_between_readings(self, room, name, users, owner, is_sure):
        room.grade(sheets(name), roster=gradebook(room, *users))
        assert (entered(room), not room.notices("unclear-owner")) == ({owner: "4"}, is_sure)

    def test_without_a_roster_the_other_reading_is_named(self, room):
        room.grade(sheets("a_1_101_9001_hw.md", "b_1_102_9002_hw.md", "onesample_103_9003_20231234_hw.md"))
        assert list(room.grades()) == ["101", "102", "103"]
        assert "user 101's, but could be 1's" in room.notices("unclear-owner")[0]

    @pytest.mark.parametrize(("second", "content"), [("b.md", HALF), ("b.pdf", PDF)])
    def test_one_student_with_two_files(self, room, second, content):
        summary = room.grade({"onesample_101_9001_a.md": SQUARE, f"onesample_101_9002_{second}": content})
        assert (summary["source"], list(room.grades())) == ("canvas", ["101"])

    def test_the_roster_or_the_option_settles_a_doubt(self, room):
        files = sheets("onesample_101_9001_a.md", "onesample_101_9002_b.md")
        with pytest.raises(InputError, match="Give --layout canvas or --layout folder"):
            room.grade(files)
        assert not room.out.exists()
        assert room.grade(files, roster=gradebook(room, (101, "One, Sample")))["students"] == 1
        assert [room.grade(files, layout=each)["students"] for each in ("canvas", "folder")] == [1, 2]


@pytest.mark.parametrize(
    "names",
    [
        ["alice_2025_10_02.md"],
        ["alice_2025_10_02.md", "bob_2025_10_03.md", "carol_2026_01_03.md"],
        ["alice_12_10_2025.md", "bob_13_10_25.md", "carol_20251002_2359_hw.md", "dan_10_02_hw.md"],
        ["hw_2_1001_alice.md", "hw_2_1002_bob.md"],
        ["alice_2_1001_hw.md", "bob_2_1002_hw.md"],
        ["alice.md", "bob.md", "carol.md", "dan_12_34_hw.md"],
    ],
)
def test_a_folder_whose_names_only_look_like_canvass(room, names):
    summary = room.grade(sheets(*names))
    assert (summary["source"], summary["students"]) == ("folder", len(names))


@pytest.mark.parametrize(
    ("names", "layout"),
    [
        (["alice.md", "bob_101_9001_hw.md"], "canvas"),
        (["alice_10_12_hw.md", "bob_10_13_hw.md", "carol_11_12_hw.md"], "canvas"),
        (["alice.md", "Bob_21_assignsubmission_file_hw.md"], "moodle"),
        (["responses.csv", "README.md"], "table"),
    ],
)
def test_a_layout_in_doubt_stops_the_run_and_names_the_option(room, names, layout):
    with pytest.raises(InputError, match=f"Give --layout {layout} or --layout folder"):
        room.grade(sheets(*names))
    assert room.grade({}, layout="folder")["students"] == len(names)


@pytest.mark.parametrize(
    ("layout", "why"),
    [
        ("canvas", "different names, but would both be Canvas's number 2025"),
        ("moodle", "has no submissions in it for --layout moodle"),
        ("gradescope", "has no submission_metadata.yml"),
        ("table", "needs one table"),
    ],
)
def test_a_layout_that_does_not_fit_is_refused(room, layout, why):
    with pytest.raises(InputError, match=why):
        room.grade(sheets("alice_2025_10_02.md", "bob_2025_10_03.md"), layout=layout)


def test_a_table_can_be_named_as_one(room):
    table = "student,square,half\na,x,1/2\n"
    assert room.grade(room.file("responses.txt", table), layout="table")["source"] == "table"
    room.grade({"responses.csv": table, "README.md": "Hello."}, layout="table")
    assert (room.grades(), len(room.notices("unclaimed-file"))) == ({"a": "0 1 1"}, 1)


class TestSections:
    NAMES = ("secA/ann.md", "secA/bob.md", "secB/cat.md")

    def test_with_nothing_to_go_by_the_run_stops(self, room):
        with pytest.raises(InputError, match=r"secA/ann.md, secA/bob.md.*--layout folder.*--roster"):
            room.grade(sheets(*self.NAMES))
        room.grade({}, layout="folder")
        assert "secA/ann.md, secA/bob.md" in room.notices("several-sheets")[0]

    def test_the_roster_tells_a_section_from_a_student(self, room):
        files = sheets(*self.NAMES, "secB/dan/1.md", "secB/guest.md", "eve/ann.md")
        room.grade(files, roster=room.file("r.csv", "ann\nbob\ncat\ndan\neve\n"))
        assert list(room.grades()) == ["ann", "bob", "cat", "dan", "eve", "guest"]
        assert room.notices("sections")[0].endswith(": secA, secB.")

    def test_so_do_sheets_that_bear_their_own_names(self, room):
        room.grade({name: f"# student\n{name[5:8].title()}\n{RIGHT}" for name in self.NAMES})
        assert list(room.grades()) == ["ann", "bob", "cat"]

    def test_one_sheet_under_anothers_name_does_not(self, room):
        room.grade({"ann/bob.md": f"# student\nbob\n{RIGHT}", "ann/notes.txt": "", "bob/hw.md": RIGHT})
        assert list(room.grades()) == ["ann", "bob"]

    def test_one_students_two_sheets_get_a_notice(self, room):
        room.grade(sheets("ann/hw.md", "ann/old.md", "bob/hw.md"))
        assert (list(room.grades()), len(room.notices("several-sheets"))) == (["ann", "bob"], 1)


class TestWhomASheetIsMadeOutTo:
    def grade(self, room, ids, **options):
        room.grade({name: f"# student\n{id}\n{RIGHT}" for name, id in ids.items()}, **options)
        return [each.partition(":")[0] for each in room.notices("borrowed-id")]

    @pytest.mark.parametrize(
        ("ids", "named"),
        [
            ({"ann.md": "bob", "bob.md": "ANN", "cat.md": "cat"}, ["ann", "bob"]),
            ({"ann.md": "s1", "bob.md": "s1", "cat.md": "s3"}, ["ann", "bob"]),
            ({"ann/1.md": "ann", "ann/2.md": "bob", "bob/1.md": "bob"}, ["ann"]),
            ({"ann@example.edu.md": "Ann", "bob.md": "s2"}, []),
        ],
    )
    def test_anothers_id_gets_a_notice(self, room, ids, named):
        assert self.grade(room, ids) == named

    def test_the_roster_knows_the_logins(self, room):
        roster = gradebook(room, (11, "One"), (12, "Two"), (13, "Three"), (14, "Four"), (15, "Five"))
        ids = {"one_11_5_a.md": "s12", "two_12_6_a.md": "s11", "three_13_7_a.md": "s13", "four_14_8_a.md": "s15"}
        assert self.grade(room, ids, roster=roster) == ["11", "12", "14"]
