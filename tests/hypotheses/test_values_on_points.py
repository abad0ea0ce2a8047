import pytest

from tests.hypotheses.asking import shown, support, value
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.logic.budget import allowance
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Evidence
from vcproofs.notation.printing import plain
from vcproofs.notation.reading import read

SQUARE = "{(0,0), (1,0), (1,1), (0,1)}"


def corners(dimension):
    return f"{{vector(mod(floor(i / 2^j), 2), j, 0, {dimension - 1}) for i in 0..{2**dimension - 1}}}"


def polygon(sides):
    return f"{{(cos(2 pi i/{sides}), sin(2 pi i/{sides})) for i in 1..{sides}}}"


@pytest.mark.parametrize(("dimension", "published"), [(2, 14), (3, 104), (4, 1882), (5, 94572)])
def test_threshold_functions_of_the_cube(dimension, published):
    assert value(f"count(halfspaces({dimension}), {corners(dimension)})") == published


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("count(halfplanes, {(i, i^2) for i in 1..60})", "3542"),
        ("count(halfplanes, {(i, 2i) for i in 1..60})", "120"),
        (f"count(halfplanes, {polygon(11)})", "112"),
        (f"count(discs, {polygon(6)})", "32"),
        (f"count(rectangles, {SQUARE})", "10"),
        ("count(intervals(2), {i for i in 1..12})", "794"),
        ("count(thresholds, {1, 1, 2})", "3"),
        ("count(thresholds, {})", "1"),
        ("count(finite({}), {1})", "0"),
        ("count(halfplanes, {(0,0), (1,pi), (e,2), (ln(2),-1)})", "14"),
        ("dichotomies(thresholds, {2, 1, 2})", "{---, +-+, +++}"),
        ("dichotomies(union(thresholds, ({ x : x <= a } for a)), {1, 2})", "{--, -+, +-, ++}"),
        ("dichotomies(intersection(finite(+-, --), finite(--, ++)), {1, 2})", "{--}"),
        ("shattered(intervals, {1, 2, 3})", "{{}, {1}, {2}, {3}, {1, 2}, {1, 3}, {2, 3}}"),
        ("without(intervals, {1, 2, 3}, 3)", "{--, -+, +-, ++}"),
        ("doubled(intervals, {1, 2, 3}, 3)", "{--, -+, ++}"),
        ("vcdim(finite(doubled(intervals, {1, 2, 3, 4}, 2)))", "1"),
        ("rademacher(thresholds, {1, 2})", "3/4"),
        (f"rademacher(halfplanes, {SQUARE})", "15/16"),
        ("rademacher(finite(+-+), {1, 2, 3})", "0"),
        ("rademacher(intervals, {1, 2})", "1"),
    ],
)
def test_values(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("true", "near_miss"),
    [
        ("shatters(halfplanes, {(0,0), (1,1), (2, 2 + 10^-30)})", "shatters(halfplanes, {(0,0), (1,1), (2,2)})"),
        ("shatters(halfplanes, {(0,0), (pi,e), (2pi,e)})", "shatters(halfplanes, {(0,0), (pi,pi), (2pi,2pi)})"),
        ("shatters(intervals, {1, 2})", "shatters(intervals, {1, 2/2})"),
        ("shatters(sine, {2^(-i) for i in 1..5})", "shatters(sine, {1, 2, 3, 4})"),
        ("shatters(sine, {pi/2, pi/4})", "shatters(sine, {0, pi/4})"),
        ("shatters(convex, {(i, i^2) for i in 1..20})", "shatters(convex, {(i, abs(i)) for i in -2..2})"),
        (f"realizes(triangles, {polygon(6)}, +-+-+-)", f"realizes(triangles, {polygon(8)}, +-+-+-+-)"),
        (
            "realizes(triangles, {(-9,0), (-9,1), (9,-3), (9,4), (0,2.6), (0,-1.6), (9.1,1/2)}, ++++---)",
            "realizes(triangles, {(-9,0), (-9,1), (9,-3), (9,4), (0,2.6), (0,-1.6), (-9.1,1/2)}, ++++---)",
        ),
        (
            "realizes(discs, {(-1,0), (0,2), (1,0), (0,-2)}, +-+-)",
            "realizes(discs, {(-1,0), (0,1), (1,0), (0,-1)}, +-+-)",
        ),
        ("inside((1,1), (0,0), (2,0), (0,2))", "inside((1,1.0001), (0,0), (2,0), (0,2))"),
        ("inside((1,1,1), (0,0,0), (3,0,0), (0,3,0), (0,0,3))", "inside((1,1,1), (0,0,0), (3,0,0), (0,3,0))"),
        ("crosses((0,0), (2,0), (1,0), (3,0))", "crosses((0,0), (1,0), (2,0), (3,0))"),
        ("crosses((0,0,0), (2,2,0), (0,2,0), (2,0,0))", "crosses((0,0,0), (2,2,1), (0,2,0), (2,0,0))"),
        ("collinear((0,0), (1,sqrt(2)), (sqrt(2),2))", "collinear((0,0), (1,sqrt(2)), (1.4142,2))"),
        ("subclass(intervals, intervals(2))", "subclass(intervals(2), intervals)"),
        ("subclass(thresholds, halfspaces(1))", "subclass(thresholds, intervals)"),
        ("subclass(discs, convex)", "subclass(signed(rectangles), convex)"),
        ("subclass(({ (x,y) : x^2 + y^2 <= r^2 } for r), discs)", "subclass(discs, halfplanes)"),
        ("subclass(finite(+-), finite(--, +-))", "subclass(parities(2), conjunctions(2))"),
    ],
)
def test_truths_beside_their_near_misses(true, near_miss):
    assert value(true) is True
    assert value(near_miss) is False


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("count(halfplanes, {1, 2})", "have 2 coordinates"),
        ("count(thresholds, {(1, 2)})", "are single numbers"),
        ("count(thresholds, {+-, -+})", "is not a point"),
        ("realizes(thresholds, {1, 2}, +-+)", "3 signs, for 2 points"),
        ("count(parities(2), {(0, 2)})", "coordinates are 0 or 1"),
        ("count(finite(+-), {3})", "from 1 to 2"),
        ("count(({ integer x : x >= a } for a), {1/2})", "x is an integer"),
        ("count(({ x : ln(x) >= a } for a), {0})", "x > 0"),
        ("vcdim(finite(+-, +))", "all of one length"),
        ("vcdim(union(thresholds, halfplanes))", "not label the same points"),
        ("vcdim({ x : x > a } for a where a^2 < 0)", "no hypotheses"),
        ("vcdim(intersection(intervals, thresholds))", "no hypotheses"),
        ("vcdim(boxes(0))", "at least 1"),
        ("without(intervals, {1, 2}, 3)", "not one of the points"),
        ("rademacher(intervals, {})", "needs a hypothesis and a point"),
        ("inside((0,0), (0,0,0), (1,1,1))", "same number of coordinates"),
    ],
)
def test_ill_formed_use(text, reason):
    with pytest.raises(Undefined, match=reason):
        value(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("count(({ x : 1/(x - a) > 0 } for a), {1})", "undefined at some points"),
        ("count(thresholds, {ln(4), 2 ln(2)})", "neither realised nor ruled out"),
        ("count(boxes(500), {})", "up to size 100"),
    ],
)
def test_what_cannot_be_told_is_not_guessed(text, reason):
    with pytest.raises(Unevaluable, match=reason):
        value(text)


@pytest.mark.parametrize(
    ("text", "kind", "weights"),
    [
        (f"realizes(halfplanes, {SQUARE}, +-+-)", "radon", ["1/2"] * 4),
        ("realizes(halfplanes, {(0,0), (3,0), (0,3), (1,1)}, +++-)", "radon", ["1/3", "1/3", "1/3", "1"]),
        ("realizes(polynomials(2), {1, 2, 3, 4}, +-+-)", "farkas", ["1", "3", "3", "1"]),
        (f"realizes(discs, {SQUARE}, +-+-)", "farkas", ["1"] * 4),
    ],
)
def test_a_linear_impossibility_has_weights(text, kind, weights):
    found = support(text)
    (certificate,) = found.certificates
    assert found.evidence is Evidence.COMPUTED
    assert (certificate.kind, [plain(weight) for _, weight in certificate.values]) == (kind, weights)


def test_a_small_shattered_set_has_a_witness_for_each_labeling():
    assert [each.about for each in support("shatters(intervals, {1, 2})").certificates] == ["--", "-+", "+-", "++"]


def test_asking_again_costs_nothing():
    meaning, term = ClassMeaning(), read("vcdim(signed(intervals))")
    evaluate(term, meaning=meaning)
    with allowance(0):
        assert evaluate(term, meaning=meaning) == 3
