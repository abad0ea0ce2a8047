import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from matplotlib.path import Path

from tests.guides import guide, run_examples
from vcproofs.cli import main
from vcproofs.drawing import svg, tasks
from vcproofs.drawing.pictures import Refusal, svg_of
from vcproofs.drawing.requests import Reader
from vcproofs.drawing.style import MARKS
from vcproofs.results.parts import Picture

SQUARE = "(0,0), (1,0), (1,1), (0,1)"


def scene(family, points, labels):
    return Reader("").stage(family, points).scene(labels, {})


def for_a_page(*shown):
    return ElementTree.fromstring(svg.run(Picture(*shown)))


def pairs(text):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+)[, ](-?[\d.]+)", text)]


def test_labels_differ_in_shape_as_well_as_in_colour():
    assert len({mark.shape for mark in MARKS.values()}) == len({mark.colour for mark in MARKS.values()}) == len(MARKS)


@pytest.mark.parametrize(
    ("family", "points", "labels", "culprits", "hulls_meet"),
    [
        ("halfplanes", f"{SQUARE}, (5,7)", "+-+-+", (0, 1, 3, 4), True),
        ("rectangles", "(0,0), (2,1), (3,3), (9,0)", "+-+-", (0, 1, 2), False),
        ("thresholds", "1, 2, 3", "-+-", (1, 2), False),
    ],
)
def test_an_obstruction_is_the_fewest_points_that_conflict(family, points, labels, culprits, hulls_meet):
    found = scene(family, points, labels)
    assert (found.verdict, found.culprits, found.hulls_meet) == ("impossible", culprits, hulls_meet)


def test_a_hypothesis_keeps_clear_of_the_points():
    stage = Reader("").stage("intervals", "1, 2, 3")
    assert (
        stage.family.labels_by(stage.scene("-+-", {}).parameters, Reader("").stage("intervals", "1.9, 2.1").points)
        == "++"
    )


@pytest.mark.parametrize(
    ("family", "points", "labels"),
    [
        ("discs", SQUARE, "+--*"),
        ("signed(triangles)", SQUARE, "-+--"),
        ("convex", SQUARE, "----"),
        ("sine", "1/2, 1/4", "-+"),
        ("parities(2)", SQUARE, "-+-+"),
        ("finite(+-, --)", "1, 2", "++"),
        ("halfplanes", "{(pi, e)}", None),
        ("{ x : ln(x) > a } for a", "1/100, 1, 1", "-++"),
    ],
)
def test_every_kind_of_class_is_drawn(family, points, labels):
    assert b"<svg" in tasks.run("labeling", "svg", "", (family, points, labels, {}))
    assert "x₁" in "".join(for_a_page(family, points, labels, {}).itertext())


@pytest.mark.parametrize(
    ("family", "points", "labels"),
    [
        ("intervals", "1, 2, 3", "-+-"),
        ("halfplanes", SQUARE, "++--"),
        ("{ (x, y) : (x - a)^2 + y^2 >= 1/4 } for a", SQUARE, "-+++"),
    ],
)
def test_a_page_shades_the_places_of_the_positive_points_and_no_others(family, points, labels):
    drawn = for_a_page(family, points, labels, {})
    outlines = [Path(pairs(each)) for each in drawn.find("{*}svg/{*}path").get("d").split("M")[1:]]
    marks = [each for each in drawn.findall("{*}path") if each.get("transform", "").endswith("scale(1)")]
    assert len(marks) == len(labels)
    for mark in marks:
        (place,) = pairs(mark.get("transform"))
        assert sum(each.contains_point(place) for each in outlines) % 2 == (mark.get("fill") == MARKS["+"].colour)


@pytest.mark.parametrize(
    ("points", "ticks"),
    [
        ("1, 2", ["0.5", "1", "1.5", "2", "2.5"]),
        ("-10^9, 10^9", ["−2e9", "−1e9", "0", "1e9", "2e9"]),
        ("123456789, 123456790", ["123456789", "123456790"]),
        ("10^30, 10^30 + 1", None),
    ],
)
def test_a_page_numbers_the_line_at_any_scale(points, ticks):
    *numbers, _ = (each.text for each in for_a_page("intervals", points, None, {}).findall("{*}text"))
    assert [each for each in numbers if each != "x₁"] == ticks if ticks else len(set(numbers)) == len(numbers) > 1


@pytest.mark.parametrize(
    ("family", "points", "w", "is_hatched"),
    [
        ("sine", "1/2, 1/4", "11 pi", False),
        ("sine", "1, 1000", "3", True),
        # Even steps would each be one whole period, and see no wave at all.
        ("sine", "0, 3999/2.2", "2 pi", True),
        ("{ (x, y) : sin(w y) > 0 } for w", SQUARE, "9", False),
        ("{ (x, y) : sin(w y) > 0 } for w", SQUARE, "900", True),
    ],
)
def test_a_wave_that_is_too_fast_to_draw_is_hatched(family, points, w, is_hatched):
    legend = tasks.labeling(Reader(""), family, points, None, {"w": w}).legends[0]
    assert ("too fine to draw" in [text.get_text() for text in legend.texts]) == is_hatched
    assert ("too fine to draw" in for_a_page(family, points, None, {"w": w}).itertext()) == is_hatched


def test_the_grid_says_how_many_labelings_can_be_had():
    assert tasks.grid(Reader(""), "intervals", "1, 2, 3").get_suptitle() == "7 of the 8 labelings are possible"


def test_growth_is_drawn_against_sauer_and_two_to_the_n():
    lines = tasks.growth(Reader("let H = halfplanes"), "H", 5).axes[0].lines
    assert [line.get_ydata()[-1] for line in lines] == [32, 26, 22]


def test_a_bound_has_a_gap_where_it_is_undefined():
    (line,) = tasks.bound(Reader("let c = 6"), ["c/(N - 2)"], 1, 4).axes[0].lines
    assert list(map(str, line.get_ydata())) == ["-6.0", "nan", "6.0", "3.0"]


@pytest.mark.parametrize(
    ("kind", "arguments", "reason"),
    [
        ("labeling", ("halfspaces(3)", "{(0,0,0)}", "+", {}), "on the line or in the plane"),
        ("labeling", ("halfplanes", "1, 2, 3", "+-+", {}), "have 2 coordinates"),
        ("labeling", ("intervals", "1, 2", "+-+", {}), "3 signs, for 2 points"),
        ("labeling", ("intervals", "1, 2", "+-", {"a": "0", "b": "5"}), "gives the labeling ++"),
        ("labeling", ("intervals", "1, 2", None, {"a": "0"}), "No value is given for `b`"),
        ("grid", ("intervals", "1, 2, 3, 4, 5, 6, 7"), "at most 6 points"),
        ("growth", ("boxes(d)", 5), "`d` has no value"),
        ("bound", (["delta/N"], 1, 9), "N, delta"),
        ("bound", (["ln(-N)"], 1, 9), "no finite value"),
    ],
)
def test_a_bad_request_is_told_why(kind, arguments, reason):
    refusal = tasks.run(kind, "svg", "", arguments)
    assert isinstance(refusal, Refusal)
    assert refusal.is_bad_input
    assert reason in refusal.message


def test_a_page_gets_the_same_element_each_time_or_nothing():
    picture = Picture("halfplanes", f"{{{SQUARE}}}", "++--", {"w1": "0", "w2": "-2", "b": "1"})
    drawn = svg_of(picture)
    assert drawn.startswith("<svg")
    assert drawn == svg_of(picture)
    assert svg_of(Picture("halfspaces(3)", "{(0, 0, 0)}", None, {})) is None


def test_the_guides_commands_write_the_formats_that_their_names_ask_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(guide("drawing.md"))
    starts = {(each.suffix, each.read_bytes()[:4]) for each in tmp_path.iterdir()}
    assert starts == {(".svg", b"<?xm"), (".png", b"\x89PNG"), (".pdf", b"%PDF")}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["growth", "intervals", "--out", "picture.gif"], "must end in"),
        (["growth", "intervals", "--out", "n" * 300 + ".svg"], "cannot be written"),
        (["bound", "1/N", "--from", "9", "--to", "9", "--out", "picture.svg"], "less than"),
        (["labeling", "intervals", "1, 2", "--with", "3", "--out", "picture.svg"], "a name and a value"),
    ],
)
def test_bad_usage(tmp_path, arguments, reason):
    result = CliRunner().invoke(main, ["draw", *arguments[:-1], str(tmp_path / arguments[-1])])
    assert result.exit_code == 2
    assert reason in result.output
    assert not list(tmp_path.iterdir())
