"""Form responses, however they were saved."""

import csv
import io
from datetime import datetime

import pytest
from openpyxl import Workbook

from tests.course.classroom import HOMEWORK, as_csv
from vcproofs import InputError, load
from vcproofs.course.downloads.columns import exercise_finder
from vcproofs.course.downloads.times import read_deadline, read_times

GOOGLE = [
    ["Timestamp", "Username", "Total score", "square: expand, please", "square: expand, please [Score]", "half"],
    ["2025/10/02 11:49:31 AM GMT+8", "Zoé@example.edu", "0 / 4", "x² + 2x\n+ 1", "-- / 3", "0,5"],
    ["2025/10/02 6:31:58 PM GMT+8", "s2@example.edu", "0 / 4", "x^2 + 1", "-- / 3", "1/2"],
]
MARKS = {"s2@example.edu": "0 1 1", "zoé@example.edu": "3 1 4"}


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "quoted": as_csv(GOOGLE, quoting=csv.QUOTE_ALL),
    "semicolons": "sep=;\n" + as_csv(GOOGLE, delimiter=";"),
    "windows-1252": as_csv(GOOGLE).encode("cp1252"),
    "utf-16 with tabs": as_csv(GOOGLE, delimiter="\t").encode("utf-16"),
    "byte-order mark": as_csv(GOOGLE).encode("utf-8-sig"),
    "old Mac line ends": as_csv(GOOGLE).replace("\r\n", "\r"),
    "title and empty rows": as_csv([["Homework 2, responses"], [], GOOGLE[0], [""] * 6, GOOGLE[1], [], GOOGLE[2]]),
    "empty first column": as_csv([["", *row, ""] for row in GOOGLE]),
    "header again": as_csv([*GOOGLE[:2], GOOGLE[0], GOOGLE[2]]),
    "columns reversed": as_csv([row[::-1] for row in GOOGLE]),
    "French": as_csv([["Horodateur", "Nom d'utilisateur", *GOOGLE[0][2:]], *GOOGLE[1:]]),
    "workbook": workbook([["Notes"]], [["Homework 2"], [], *GOOGLE]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(room, way):
    summary = room.grade(room.file("responses.csv", SAVED[way]), due="2025-10-02 12:00")
    assert room.grades() == MARKS
    assert (summary["source"], summary["late"], summary["notices"]) == ("table", ["s2@example.edu"], [])


def test_a_row_of_totals_is_no_student(room):
    room.grade(room.file("a.csv", as_csv([*GOOGLE, ["Total", "", "", "", "", "1"]])), due="2025-10-02")
    assert room.grades() == MARKS
    assert "line 5" in room.notices("stray-row")[0]


def test_googles_zipped_table(room):
    room.grade(room.zip({"Homework 2.csv": SAVED["quoted"]}, "Homework 2.csv.zip"))
    assert room.grades() == MARKS


def test_microsofts_workbook(room):
    prompt, noon, night = "Expand (x+1)^2.", datetime(2025, 10, 2, 12), datetime(2025, 10, 3, 1)
    rows = [
        ["ID", "Start time", "Completion time", "Email", "Name", prompt, f"Points - {prompt}", "2. half: a number"],
        [1, noon, noon, "s1@example.edu", "Sample One", "(x+1)^2", 0, 0.5],
        [2, noon, night, "anonymous", None, "x^2", 0, datetime(2025, 1, 2)],
    ]
    summary = room.grade(room.file("forms.xlsx", workbook(rows)), due="2025-10-02")
    assert room.grades() == {"line-3": "0 ? ?", "s1@example.edu": "3 1 4"}
    assert summary["late"] == ["line-3"]
    assert "line 3: names no student" in room.notices("anonymous-row")[0]


@pytest.mark.parametrize("cell", ["2-Jan", "1/2/2025", "01.02.2025", "#NAME?", "#ERROR!", "1.23457E+15", "1月2日"])
def test_a_cell_that_a_spreadsheet_spoilt_goes_to_review(room, cell):
    room.grade(room.file("a.csv", as_csv([["student", "square", "half"], ["a", "x", cell], ["b", "x", "5E-01"]])))
    assert room.reason("a", "half") == "undecided unclear-cell"
    assert room.reason("b", "half") == "correct"


def test_an_absent_column_or_a_shifted_row_is_never_a_zero(room):
    room.grade(room.file("a.csv", "student,half\na,'+1/2\nb,0,5\n"))
    assert room.grades() == {"a": "? 1 ?", "b": "? ? ?"}
    assert "no column for square" in room.notices("no-column")[0]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("student,Q1,Q2\na,1,2", "no column's title names an exercise.*student, Q1, Q2"),
        ("square,half\nx,1", "line 1: no column says who answered"),
        ("student,half,half: again\na,1,2", "columns 2 and 3 are both for `half`"),
        ('student,half\na,"1/2\nb,1/3\n', "line 2: a quotation mark"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx or .csv"),
        (b"PK\x03\x04", "is damaged"),
        ("student,half\n", "has no submissions"),
    ],
)
def test_a_bad_table_is_refused(room, content, why):
    with pytest.raises(InputError, match=why):
        room.grade(room.file("a.csv", content))


class TestRepeats:
    def table(self, room, first="10/2/2025 23:59:40"):
        rows = [["Timestamp", "Email Address", "square", "half"], [first, "a@example.edu", "(x+1)^2", "1/2"]]
        rows += [["10/3/2025 0:00:01", "A@example.edu", "x", "1/2"], ["10/1/2025 9:00:00", "a@example.edu", "x", "1"]]
        return room.file("a.csv", as_csv(rows))

    def test_the_last_counts(self, room):
        room.grade(self.table(room))
        assert room.grades() == {"a@example.edu": "0 1 1"}
        assert "the last counts: a.csv, line 3" in room.notices("repeated-submission")[0]

    def test_the_last_in_time_comes_before_a_late_one(self, room):
        assert room.grade(self.table(room), due="2025-10-02 23:59")["late"] == []
        assert room.grades() == {"a@example.edu": "3 1 4"}
        assert "read as month/day" in room.notices("date-order")[0]

    def test_a_time_that_cannot_be_read_is_not_guessed(self, room):
        with pytest.raises(InputError, match="line 2: --due needs the time of each response, and cannot read `Friday`"):
            room.grade(self.table(room, "Friday"), due="2025-10-02")


@pytest.mark.parametrize(
    ("title", "id"),
    [
        ("Half", "half"),
        ("half. What is it?", "half"),
        ("Q2) half - a number", "half"),
        ("A number (half)", "half"),
        ("[half] A number", "half"),
        ("What is one half?", "half"),
        ("Half of the class is here", None),
        ("half-time: when?", None),
    ],
)
def test_titles(room, title, id):
    room.set_homework(HOMEWORK)
    assert exercise_finder(load(room.homework))(title) == id


@pytest.mark.parametrize(
    "text",
    [
        "2025/10/22 6:31:58 PM EST",
        "2025/10/22 6:31:58 p. m. GMT-3",
        "2025/10/22 下午6:31:58 GMT+8",
        "10/22/25 18:31:58",
        "22.10.2025 18:31:58",
        "22 Oct 2025 18:31:58",
        "2025-10-22T18:31:58",
        "45952.7721990741",
    ],
)
def test_times(text):
    assert read_times({2: text}, None) == ({2: datetime(2025, 10, 22, 18, 31, 58)}, None)


def test_an_ambiguous_date_is_read_as_near_the_deadline():
    assert read_times({2: "2/10/2025 9:00"}, datetime(2025, 10, 1)) == ({2: datetime(2025, 10, 2, 9)}, "day/month")


@pytest.mark.parametrize("text", ["2/10/2025", "2025-13-01", "tomorrow"])
def test_a_deadline_has_one_spelling(text):
    with pytest.raises(InputError, match="is not a time such as"):
        read_deadline(text)


class TestMoodleQuiz:
    ENGLISH = ("Last name", "First name", "Email address", "Started on", "Completed", "Grade/2")
    NOON = "2 October 2025  12:00 PM"

    def table(self, room, words=("Question", "Response"), kept=(0, 1), titles=ENGLISH, more=()):
        """The second student has the questions in another order."""
        square, half = ("square: Expand it.", "(x+1)^2", "x^2+2x+1"), ("What is one half?", "1/2", "0.5")
        students = [
            ("One", self.NOON, square, half),
            ("Two", self.NOON, (half[0], "-", half[2]), (square[0], "x", square[2])),
        ]
        rows = [[*titles, *(f"{word} {number}" for number in (1, 2) for word in words)]]
        for name, time, *slots in (*students, *more):
            cells = [slot[each] for slot in slots for each in kept]
            rows.append([name, "Sample", f"{name}@example.edu", self.NOON, time, "-", *cells])
        return room.file("quiz.csv", as_csv(rows))

    @pytest.mark.parametrize(
        ("words", "kept", "titles"),
        [
            (("Question", "Response"), (0, 1), ENGLISH),
            (("Question", "Response", "Right answer"), (0, 1, 2), ENGLISH),
            (
                ("Question", "Réponse"),
                (0, 1),
                ("Nom", "Prénom", "Adresse de courriel", "Commencé", "Terminé", "Note/2"),
            ),
            (
                ("Frage", "Antwort", "Richtige Antwort"),
                (0, 1, 2),
                ("Nachname", "Vorname", "Post", "Begonnen", "Beendet", "Bewertung/1"),
            ),
        ],
    )
    def test_each_response_goes_with_its_question(self, room, words, kept, titles):
        summary = room.grade(self.table(room, words, kept, titles), due="2025-10-02")
        assert room.grades() == {"one@example.edu": "3 1 4", "two@example.edu": "0 0 0"}
        assert (room.reason("two@example.edu", "half"), summary["notices"]) == ("blank", [])

    @pytest.mark.parametrize(
        ("words", "kept", "why"),
        [
            (("Response",), (1,), "Moodle quiz's responses, but not the questions"),
            (("Question", "Response"), (2, 1), "no question's text names an exercise"),
            (("Question",), (0,), "but not the responses"),
            (("Question", "Right answer"), (0, 2), "but not the responses"),
            (("Frage", "Richtige Antwort"), (0, 2), "but not the responses"),
        ],
    )
    def test_an_export_that_lacks_something_is_refused_by_name(self, room, words, kept, why):
        with pytest.raises(InputError, match=why):
            room.grade(self.table(room, words, kept))

    def test_an_unfinished_attempt_is_a_draft_and_no_attempt_is_nothing(self, room):
        slots = [("square", "x"), ("half", "1/2")]
        more = [("One", "-", *slots), ("Three", "-", *slots), ("Four", "-", "--", "--")]
        room.grade(self.table(room, more=more), due="2025-10-02")
        assert room.grades() == {"one@example.edu": "3 1 4", "three@example.edu": "0 1 1", "two@example.edu": "0 0 0"}
        assert room.notices("drafts")[0].endswith(": Three Sample (three@example.edu).")
        assert room.grade(self.table(room, more=more), skip_drafts=True)["students"] == 2


def test_a_students_row_is_not_taken_for_the_header(room):
    room.grade(room.file("a.csv", "student,half,note\na,square,half\nb,1/2,\n"))
    assert list(room.grades()) == ["a", "b"]
