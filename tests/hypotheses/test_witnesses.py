import pytest

from tests.hypotheses.asking import as_set
from vcproofs.hypotheses.realising import (
    Impossible,
    Realized,
    dimension_of_points,
    labels_by,
    missing_labeling,
    parameter_names,
    realize,
)
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.notation.reading import read

LINE, PLANE, CUBE = "1, 2, 3", "(0,0), (2,0), (0,2), (1,1)", "(0,0,0), (1,0,1), (1,1,0)"


def labels(family, witness, points):
    pairs = (each.split("=") for each in witness.split(";") if each)
    return labels_by(read(family), {name.strip(): read(term) for name, term in pairs}, as_set(points))


@pytest.mark.parametrize(
    ("family", "witness", "points", "expected"),
    [
        ("intervals", "a = 2; b = 3", LINE, "-++"),
        ("intervals", "a1 = 3; b1 = 2", LINE, "---"),
        ("intervals(3)", "a1 = 1; b1 = 1; a3 = 3; b3 = pi", LINE, "+-+"),
        ("intervals(2)", "a = 1; b = 2", LINE, "++-"),
        ("halfplanes", "w = (1, 1); b = -2", PLANE, "-+++"),
        ("discs", "c = (0, 0); r = sqrt(2)", PLANE, "+--+"),
        ("polynomials(2)", "c = (3, -4, 1)", LINE, "+-+"),
        ("stumps(2)", "i = 2; t = 1; s = -1", PLANE, "++--"),
        ("sine", "w = pi(1 + 2)", "1/2, 1/4, 1/3", "-+-"),
        ("signed(intervals)", "a = 2; b = 2; s = -1", LINE, "+-+"),
        ("signed(intervals)", "a = 2; b = 2", LINE, "-+-"),
        ("signed(squares)", "a = 0; b = 0; s = 1; s2 = -1", PLANE, "-++-"),
        ("union(thresholds, intervals)", "a = 2", LINE, "-++"),
        ("union(thresholds, ({ x : x <= a } for a))", "part = 2; a = 2", LINE, "++-"),
        ("triangles", "vertices = {(0,0), (2,0), (0,2)}", PLANE, "++++"),
        ("triangles", "v1 = (0,0); v2 = (2,0); v3 = (0,1)", PLANE, "++--"),
        ("convex", "vertices = {}", PLANE, "----"),
        ("parities(3)", "indices = {1, 3}", CUBE, "--+"),
        ("conjunctions(3)", "literals = {1, -2}", CUBE, "-+-"),
        ("conjunctions(3)", "literals = {1, -1}", CUBE, "---"),
        ("finite(+--, -++)", "row = 2", LINE, "-++"),
    ],
)
def test_spellings(family, witness, points, expected):
    assert labels(family, witness, points) == expected


@pytest.mark.parametrize(
    ("family", "witness", "points", "reason"),
    [
        ("intervals", "a = 2", LINE, "No value is given for `b`"),
        ("intervals(2)", "a1 = 1; b1 = 2; a2 = 3", LINE, "No value is given for `b2`"),
        ("intervals(2)", "a3 = 1; b3 = 2", LINE, "`a3` is not a parameter"),
        ("thresholds", "a = (1, 2)", LINE, "must be a number"),
        ("halfplanes", "w = (1, 2, 3); b = 0", PLANE, "has 3 entries"),
        ("halfplanes", "w = (1, 2); w1 = 3; b = 0", PLANE, "given twice"),
        ("discs", "c = (0, 0); r = -1", PLANE, "break the condition r >= 0"),
        ("stumps(2)", "i = 3; t = 0; s = 1", PLANE, "break the condition"),
        ("{ x : x >= k } for integer k", "k = 1/2", LINE, "must be an integer"),
        ("{ x : x/a >= 1 } for a", "a = 0", LINE, "break the condition a != 0"),
        ("signed(intervals)", "a = 1; b = 2; s = 0", LINE, "takes 1 or -1"),
        ("union(thresholds, ({ x : x <= a } for a))", "a = 2", LINE, "fit both classes"),
        ("intersection(intervals(2), signed(intervals))", "a = (1, 3); b = (1, 3)", LINE, "not in the second"),
        ("triangles", "vertices = {(0,0), (2,0), (0,2), (2,2)}", PLANE, "three vertices, not 4"),
        ("convex", "vertices = {1, 2}", PLANE, "a point of the plane"),
        ("parities(3)", "indices = {4}", CUBE, "from 1 to 3"),
        ("finite(+--, -++)", "row = 3", LINE, "from 1 to 2"),
    ],
)
def test_bad_witnesses(family, witness, points, reason):
    with pytest.raises(Undefined, match=reason):
        labels(family, witness, points)


@pytest.mark.parametrize(
    ("family", "points", "labeling"),
    [
        ("signed(discs)", PLANE, "+++-"),
        ("union(thresholds, intervals(2))", LINE, "+-+"),
        ("stumps(2)", PLANE, "+-+*"),
        ("triangles", "(0,0), (2,0), (0,2), (2,2), (3,3)", "++++-"),
        ("signed(convex)", PLANE, "+---"),
        ("conjunctions(3)", CUBE, "---"),
        ("sine", "1, sqrt(2), sqrt(3)", "+-+"),
        ("{ (x,y) : x cos(t) + y sin(t) >= b } for t, b", PLANE, "-+-+"),
        ("{ (x,y) : (x-c)^2/a^2 + (y-d)^2/b^2 <= 1 } for a, b, c, d", PLANE, "+--+"),
    ],
)
def test_our_own_witnesses_are_written_as_a_students_are(family, points, labeling):
    verdict = realize(read(family), as_set(points), labeling)
    assert isinstance(verdict, Realized)
    given = labels_by(read(family), dict(verdict.parameters), as_set(points))
    assert all(wanted in (label, "*") for wanted, label in zip(labeling, given, strict=True))


def test_a_long_list_fails_on_its_first_few_points():
    family, points = read("halfplanes"), as_set("{(i, i^2) for i in 1..300}")
    labeling, _ = missing_labeling(family, points)
    assert isinstance(realize(family, points, labeling), Impossible)


def test_names_and_dimensions():
    assert parameter_names(read("boxes(2)")) == ("a1", "b1", "a2", "b2")
    assert parameter_names(read("signed(balls(3))")) == ("c1", "c2", "c3", "r", "s")
    assert dimension_of_points(read("stumps(4)")) == 4
    with pytest.raises(Unevaluable, match="no parameters"):
        parameter_names(read("{ x : x > 0 }"))
