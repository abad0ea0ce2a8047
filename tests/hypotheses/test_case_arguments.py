from itertools import combinations, permutations, product
from random import Random

import pytest
from flint import fmpz_mat

from vcproofs.hypotheses.arguments import check_cover, check_labels
from vcproofs.hypotheses.cases.orientation import Orientation
from vcproofs.hypotheses.geometry.predicates import hulls_meet
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.realising import dimension_of_points, labels_by
from vcproofs.logic.budget import ANSWER_BUDGET, allowance
from vcproofs.logic.context import Context
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.meaning import Undefined
from vcproofs.logic.outcomes import Proved, Refuted
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Var
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope

INSIDE, CROSSES = "inside(p4, p1, p2, p3)", "crosses(p1, p3, p2, p4)"
OWN_DISCS = "{ (x,y) : (x-a)^2 + (y-b)^2 <= r^2 } for a, b, r"
PARABOLAS = "{ (x,y) : y >= a x^2 + b x + c } for a, b, c"
WEDGES = "{ (x,y) : a x + b y >= c and d x + f y >= g } for a, b, c, d, f, g"
HEXAGON = " and ".join(
    f"crosses(p{i + 1}, p{(i + 2) % 6 + 1}, p{(i + 1) % 6 + 1}, p{(i + 3) % 6 + 1})" for i in range(6)
)


def boxed(count, axes, op="<="):
    others = {axis: ", ".join(f"p{place}.{axis}" for place in range(1, count)) for axis in axes}
    return " and ".join(f"min({each}) {op} p{count}.{axis} {op} max({each})" for axis, each in others.items())


def turn(a, b, c):
    return f"((p{b}.x - p{a}.x)*(p{c}.y - p{a}.y) - (p{b}.y - p{a}.y)*(p{c}.x - p{a}.x))"


def setting(family, count, *conditions):
    term = read(family)
    sort = Sort.POINT if dimension_of_points(term) > 1 else Sort.REAL
    points = tuple(Var(f"p{place + 1}", sort) for place in range(count))
    return term, points, [read(each, Scope(Context(names=points)), Sort.TRUTH) for each in conditions]


def cover(family, count, taken, *cases):
    term, points, (taken, *cases) = setting(family, count, taken, *cases)
    with allowance(ANSWER_BUDGET):
        return check_cover(term, points, taken, cases), points, taken, cases


def labelled(family, labelings, condition):
    term, points, (condition,) = setting(family, len(labelings.split()[0]), condition)
    with allowance(ANSWER_BUDGET):
        return check_labels(term, points, condition, labelings.split()), term, points, condition


def is_met(condition, points, values):
    try:
        return holds(condition, dict(zip(points, values, strict=True)), ClassMeaning())
    except Undefined:
        return False


@pytest.mark.parametrize(
    "proof",
    [
        ("intervals", 3, "p1 > p2 > p3", "true"),
        ("halfplanes", 4, "true", INSIDE, CROSSES),
        (
            "halfplanes",
            4,
            "true",
            INSIDE,
            f"{turn(1, 3, 2)}*{turn(1, 3, 4)} < 0 and {turn(2, 4, 1)}*{turn(2, 4, 3)} < 0",
        ),
        ("halfplanes", 4, "p1.x <= p4.x <= p2.x", INSIDE, CROSSES, "crosses(p1, p2, p3, p4)"),
        ("halfplanes", 5, "true", "collinear(p1, p2, p3)", CROSSES),
        ("halfplanes", 6, "true", "inside(p6, p1, p2, p3, p4, p5)", HEXAGON),
        ("rectangles", 5, "true", boxed(5, "xy")),
        ("boxes(3)", 7, "true", boxed(7, "xyz")),
        ("discs", 3, "p1.x^2 + p1.y^2 <= p2.x^2 + p2.y^2 <= p3.x^2 + p3.y^2", "true"),
        ("{ x : ln(x) >= a } for a", 2, "0 < p1 < p2", "true"),
        ("{ integer x : x >= a } for a", 2, "p1 + 1 <= p2", "true"),
    ],
)
def test_cases_that_cover(proof):
    assert isinstance(cover(*proof)[0], Proved)


@pytest.mark.parametrize(
    "proof",
    [
        ("intervals", 3, "0 < p1 < p2 < p3", "true"),
        ("thresholds", 2, "p1 + 1/1000 <= p2", "true"),
        ("halfplanes", 4, "true", CROSSES),
        ("halfplanes", 4, "true", INSIDE),
        ("halfplanes", 4, "not collinear(p1, p2, p3)", INSIDE, CROSSES),
        ("halfplanes", 2, "(p2.y - p1.y)/(p2.x - p1.x) >= 0 or p1.x != p2.x", "true"),
        ("halfspaces(3)", 5, "true", "inside(p5, p1, p2, p3, p4)", CROSSES),
        ("rectangles", 5, "true", boxed(5, "xy", "<")),
        ("rectangles", 4, "true", boxed(4, "xy")),
        ("discs", 2, "p1.x^2 + p1.y^2 < p2.x^2 + p2.y^2", "true"),
    ],
)
def test_a_gap_is_a_set_that_no_renaming_fits(proof):
    outcome, points, taken, cases = cover(*proof)
    assert isinstance(outcome, Refuted)
    values = [evaluate(outcome.values[each]) for each in points]
    assert len(set(values)) == len(values)
    for order in permutations(values):
        assert not (is_met(taken, points, order) and any(is_met(case, points, order) for case in cases))


@pytest.mark.parametrize(
    "case",
    [
        ("intervals(2)", "+-+-+", "p1 < p2 < p3 < p4 < p5"),
        ("halfplanes", "+++-", INSIDE),
        ("halfplanes", "-+-+", CROSSES),
        ("halfplanes", "+-+*", "inside(p2, p1, p3)"),
        ("halfplanes", "+++-", f"{turn(1, 2, 4)} > 0 and {turn(2, 3, 4)} > 0 and {turn(3, 1, 4)} > 0"),
        ("halfspaces(3)", "++++-", "inside(p5, p1, p2, p3, p4)"),
        (OWN_DISCS, "+++-", INSIDE),
        (OWN_DISCS, "+-+- -+-+", CROSSES),
        ("{ (x,y) : x^2/a^2 + y^2/b^2 <= 1 } for a, b", "+++-", INSIDE),
        ("{ (x,y) : a x + b y >= 0 } for a, b", "---", "inside((0, 0), p1, p2, p3)"),
        ("{ (x,y) : x^2 + y^2 <= r^2 } for r", "-+", "sqrt(p1.x^2 + p1.y^2) <= sqrt(p2.x^2 + p2.y^2)"),
        ("polynomials(4)", "+-+-+-", "p1 < p2 < p3 < p4 < p5 < p6"),
        (PARABOLAS, "+-+- -+-+", "p1.x < p2.x < p3.x < p4.x"),
        ("rectangles", "++++-", boxed(5, "xy")),
        ("rectangles", "+++-", INSIDE),
        (WEDGES, "+-+-+-", HEXAGON),
        ("triangles", "+++-", INSIDE),
        ("parities(2)", "+++ --+", "true"),
        ("finite(---, +--, -+-, --+)", "++", "true"),
    ],
)
def test_impossible_labels(case):
    assert isinstance(labelled(*case)[0], Proved)


@pytest.mark.parametrize(
    "case",
    [
        ("intervals", "-+-", "p1 < p2 < p3"),
        ("intervals", "+-+", "true"),
        ("halfplanes", "++--", CROSSES),
        ("halfplanes", "++*-", INSIDE),
        ("halfplanes", "+-+", "collinear(p1, p2, p3)"),
        (OWN_DISCS, "+-+-", CROSSES),
        (OWN_DISCS, "---+", INSIDE),
        ("signed(discs)", "+++-", INSIDE),
        ("{ (x,y) : x^2 + y^2 <= r^2 } for r", "-+", "p1.x <= p2.x"),
        ("polynomials(3)", "+-+-", "p1 < p2 < p3 < p4"),
        (PARABOLAS, "+-+-", "p1.x < p2.x < p3.x < p4.x"),
        ("rectangles", "+-+**", "p1.x <= p2.x <= p3.x"),
        ("rectangles", "+-+- -+-+", CROSSES),
        (WEDGES, "+-+-", CROSSES),
        ("convex", "+-+- -+-+", CROSSES),
        ("{ x : t <= x <= t+1 or x >= t+2 } for t", "-+-+", "p1 < p2 < p3 < p4"),
        ("parities(2)", "--+", "true"),
    ],
)
def test_a_possible_label_comes_with_points_and_a_hypothesis(case):
    outcome, family, points, condition = labelled(*case)
    assert isinstance(outcome, Refuted)
    terms = tuple(outcome.values[each] for each in points)
    assert is_met(condition, points, [evaluate(term) for term in terms])
    assert [each.about for each in outcome.support.certificates] == case[1].split()
    for certificate in outcome.support.certificates:
        given = labels_by(family, dict(certificate.values), App("set", terms))
        assert all(wanted in (label, "*") for wanted, label in zip(certificate.about, given, strict=True))


def test_ill_formed_cases():
    with pytest.raises(Undefined, match="no coordinate 3"):
        cover("halfplanes", 2, "p1.z < p2.z", "true")
    family, points, (condition,) = setting("intervals", 3, "true")
    with pytest.raises(Undefined, match="2 signs, for 3 points"):
        check_labels(family, points, condition, ["+-"])


@pytest.mark.parametrize(
    ("dimension", "size", "seed"), [(d, n, s) for d, n in ((1, 4), (2, 5), (3, 5)) for s in range(5)]
)
def test_the_signs_of_real_determinants_obey_the_axioms_and_tell_which_hulls_meet(dimension, size, seed):
    points = Random(seed).sample(list(product(range(5 if dimension == 1 else 3), repeat=dimension)), size)
    orientation, model = Orientation(size, dimension + 1), {}
    for basis, sign in orientation.bases.items():
        determinant = fmpz_mat([[1, *points[place]] for place in basis]).det()
        model |= {sign.positive: determinant > 0, sign.negative: determinant < 0}
    assert all(holds(axiom, model) for axiom in orientation.axioms())
    for split in (1, 2):
        for left in combinations(range(size), split):
            for right in combinations(sorted(set(range(size)) - set(left)), 4 - split):
                meet = hulls_meet(tuple(points[i] for i in left), tuple(points[i] for i in right))
                assert holds(orientation.meets(frozenset(left), frozenset(right)), model) == meet
