"""Every fast path gives the labelings that plain Z3 does, on sets full of ties."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.hypotheses.asking import as_set, labelings_by_z3, value, written
from vcproofs.hypotheses.realising import Impossible, Realized, labels_by, realize
from vcproofs.notation.reading import read

LINEAR = [
    (2, "{ (x,y) : a x + b y + c >= 0 } for a, b, c"),
    (3, "{ (x,y,z) : a x + b y + c z + d > 0 } for a, b, c, d"),
    (4, "{ (x,y,z,t) : a x + b y + c z + d t + f >= 0 } for a, b, c, d, f"),
    (2, "{ (x,y) : a x + b y >= 0 } for a, b"),
    (3, "{ (x,y,z) : a x + b y + c z > 0 } for a, b, c"),
    (2, "{ (x,y) : y >= a x^2 + b x + c } for a, b, c"),
    (2, "{ (x,y) : y > a x } for a"),
    (2, "{ (x,y) : a x^2 + b y <= 1 } for a, b"),
    (2, "{ (x,y) : a x + b y + c >= 0 } for a, b, c where a >= 0 and b >= 0"),
    (2, "{ (x,y) : y >= a x^2 + b } for a, b where a != 0"),
    (1, "{ x : a + b x + c x^2 + d x^3 >= 0 } for a, b, c, d"),
    (2, "{ (x,y) : a <= x <= b and c < y < d } for a, b, c, d"),
    (2, "{ (x,y) : a <= x <= b and c <= y <= d } for a, b, c, d where a < b and c <= d"),
    (1, "{ x : a <= x <= b or x > c } for a, b, c"),
    (1, "{ x : abs(x - c) <= r } for c, r where r > 0"),
    (1, "{ x : -a <= x <= a } for a"),
    (2, "{ (x,y) : max(abs(x - a), abs(y - b)) < 1 } for a, b"),
    (2, "{ (x,y) : (a x + b >= y and x >= c) or x = 1 } for a, b, c"),
    (1, "{ x : sign(x - a) >= 0 <=> x < b } for a, b"),
    (1, "{ x : floor(x - a) = 1 } for a"),
    (1, "{ x : if(s > 0, x - a, a - x) > 0 } for a, s"),
    (1, "{ x : a <= x < b } for integer a, b where 0 <= a <= 2"),
]
NONLINEAR = [
    (2, "{ (x,y) : (x-a)^2 + (y-b)^2 <= r^2 } for a, b, r"),
    (2, "{ (x,y) : (x-a)^2 + y^2 < r^2 } for a, r where r > 0"),
    (2, "{ (x,y) : r^2 <= x^2 + y^2 <= s^2 } for r, s"),
    (1, "{ x : s*(x - a) > 0 } for a, s"),
    (1, "{ x : s*(x - a) >= 0 } for a, s where s in {-1, 1}"),
    (1, "{ x : (x - a)*(x - b) <= 0 } for a, b"),
    (1, "{ x : (x-a)^2 <= 1 or (x-b)^2 <= 1/4 } for a, b"),
]


def tied_points(random, dimension, count):
    """Collinear, cocircular, repeated and nearly degenerate points are all common on so small a grid."""
    nudge = [0] * 7 + [Fraction(1, 10**12)]
    return [tuple(random.randint(-1, 2) + random.choice(nudge) for _ in range(dimension)) for _ in range(count)]


def spread_points(random, dimension, count):
    return [tuple(Fraction(random.randint(-40, 40), 7) for _ in range(dimension)) for _ in range(count)]


@pytest.mark.parametrize("draw", [tied_points, spread_points])
@pytest.mark.parametrize(("dimension", "formula"), LINEAR + NONLINEAR)
@pytest.mark.slow
def test_labelings_counts_and_witnesses(dimension, formula, draw):
    random, linear = Random(formula), (dimension, formula) in LINEAR
    for _ in range(2 if linear and draw is tied_points else 1):
        points = draw(random, dimension, 6 if linear else 3 + dimension // 2)
        wanted = labelings_by_z3(formula, points, linear)
        assert set(value(f"dichotomies(({formula}), {written(points)})").items) == wanted
        assert value(f"count(({formula}), {written(points)})") == len(wanted)
        lacking = sorted(set(map("".join, product("+-", repeat=len(points)))) - wanted)
        family, listed = read(formula), as_set(written(points))
        for labels in random.sample(sorted(wanted), min(2, len(wanted))):
            verdict = realize(family, listed, labels)
            assert isinstance(verdict, Realized)
            assert labels_by(family, dict(verdict.parameters), listed) == labels
        for labels in random.sample(lacking, min(2, len(lacking))):
            assert isinstance(realize(family, listed, labels), Impossible)


@pytest.mark.parametrize(
    "condition", ["a <= x <= b", "a < x < b and y < c", "x = a or y < b < x", "a <= x <= a + 1", "a <= x < b and y < 1"]
)
def test_points_in_one_order_are_labelled_alike_only_where_the_formula_merely_compares(condition):
    formula = f"{{ (x,y) : {condition} }} for a, b, c"
    for points in (
        [(-7, 1), (Fraction(1, 3), 40), (1, 1)],
        [(0, Fraction(1, 2)), (Fraction(1, 4), 1), (Fraction(1, 2),) * 2],
    ):
        wanted, family, listed = labelings_by_z3(formula, points), read(formula), as_set(written(points))
        for labels in map("".join, product("+-", repeat=3)):
            assert isinstance(realize(family, listed, labels), Realized if labels in wanted else Impossible)


@pytest.mark.parametrize("seed", range(4))
def test_conjunctions(seed):
    points = Random(seed).sample(list(product((0, 1), repeat=3)), 5)
    formula = "{ (x,y,z) : a <= x <= b and c <= y <= d and f <= z <= g } for a, b, c, d, f, g"
    assert set(value(f"dichotomies(conjunctions(3), {written(points)})").items) == labelings_by_z3(formula, points)


@pytest.mark.parametrize("seed", range(4))
def test_parities(seed):
    points = Random(seed).sample(list(product((0, 1), repeat=4)), 5)
    wanted = {
        "".join("-+"[sum(a * b for a, b in zip(chosen, point, strict=True)) % 2] for point in points)
        for chosen in product((0, 1), repeat=4)
    }
    assert set(value(f"dichotomies(parities(4), {written(points)})").items) == wanted
    for labels in map("".join, product("+-", repeat=5)):
        assert value(f"realizes(parities(4), {written(points)}, {labels})") == (labels in wanted)


@pytest.mark.parametrize("formula", ["sin(w x) > 0", "sin(w x) <= 0", "cos(w x) >= 0", "cos(w x) < 0"])
def test_waves_against_every_step_of_a_period(formula):
    family, points = f"{{ x : {formula} }} for w", "{-2, 0, 1, 3}"
    wanted = {labels_by(read(family), {"w": read(f"{step} pi/24")}, as_set(points)) for step in range(48)}
    assert set(value(f"dichotomies(({family}), {points})").items) == wanted


@pytest.mark.parametrize("seed", range(3))
def test_triangles_lie_between_hulls_of_three_points_and_three_halfplanes(seed):
    points = Random(seed).sample(list(product(range(4), repeat=2)), 6)
    sides = " and ".join(f"a{k} x + b{k} y + c{k} >= 0" for k in "123")
    family = f"{{ (x,y) : {sides} }} for {', '.join(name + k for name in 'abc' for k in '123')}"
    triangles, halfplanes, convex = (
        set(value(f"dichotomies(({each}), {written(points)})").items) for each in ("triangles", family, "convex")
    )
    assert (
        {each for each in convex if each.count("+") <= 3 or each.count("-") <= 1} <= triangles <= halfplanes <= convex
    )


@pytest.mark.parametrize("points", ["(0,0), (1,sqrt(2)), (sqrt(2),2), (2,0)", "(0,0), (sqrt(2),1), (1,3), (1,sqrt(2))"])
def test_algebraic_points(points):
    formula = LINEAR[0][1]
    wanted = labelings_by_z3(formula, value(f"{{{points}}}").items, linear=False)
    assert set(value(f"dichotomies(halfplanes, {{{points}}})").items) == wanted


def test_a_labeling_that_the_solver_cannot_rule_out_is_shared_out_among_the_parts():
    family = "{ (x,y) : (x-a)^2 + (y-b)^2 <= r^2 and c x + d y >= f } for a, b, r, c, d, f"
    assert value(f"realizes(({family}), {{(0,0), (1000,1), (2000,0), (pi,-1), (1,-3)}}, +-+-+)") is False
