"""A class, taken as a set of sets by the kernel, is the class that the engine computes with."""

from functools import cache
from itertools import product
from random import Random

import pytest

from tests.kernel.model import Model, subsets
from tests.kernel.small_sets import HALF, NAMES, read, with_other
from tests.kernel.test_definitions import CLASSES, written
from tests.kernel.writing import term
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.kernel.theorems import define
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.named_classes import FIXED, SIZED, as_sets
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import App, Labels, Var, app

ANSWER, H = Var("answer"), NAMES["H"]


@cache
def definition(asked):
    return with_other(define(asked).claim, asked, ANSWER)


class ByDefinitions(Model):
    """A statement or a number about a class is the one value that the kernel's definition allows."""

    def value(self, term, values):
        if not (isinstance(term, App) and term.op in ("shatters", "shatters_set", "count", "growth", "vcdim")):
            return super().value(term, values)
        options = (False, True) if term.sort == "statement" else range(10)
        (answer,) = (each for each in options if self.value(definition(term), {**values, ANSWER: each}))
        return answer


@pytest.mark.parametrize("seed", range(16))
def test_the_definitions_agree_with_the_engine_on_a_table(seed):
    """The kernel's points are anything at all, so the universe has one that the table lacks."""
    dice, size = Random(seed), 2 + (seed > 3)
    labelings = list(product("+-", repeat=size))
    rows = dice.sample(labelings, dice.randint(1, len(labelings)))
    table = app("finite", app("set", *(Labels("".join(row)) for row in rows)))
    hypotheses = frozenset(frozenset(at for at, sign in enumerate(row, 1) if sign == "+") for row in rows)
    model, engine = ByDefinitions(universe=lambda _: subsets(range(size + 1))), ClassMeaning()
    lists = [dice.choices(range(1, size + 1), k=length) for length in (1, 2, 2, 3)]
    asked = ["vcdim(H)", *(f"growth(H, {n})" for n in (0, 1, 2, size + 1))]
    asked += [f"{op}(H, set({str(each)[1:-1]}))" for op, each in product(("count", "shatters"), lists)]
    for each in map(read, asked):
        assert model.value(each, {H: hypotheses}) == evaluate(substitute(each, {H: table}), meaning=engine), each


GRID = [-2, -1, -HALF, 0, HALF, 1, 3 * HALF, 2, 3]
LINE, PLANE = [(0,), (1,), (-1,), (2,)], [(0, 0), (1, 0), (0, 1), (1, 1)]
# Points of which some labelings cannot be had.
POINTS = {
    "thresholds": LINE,
    "intervals(1)": LINE,
    "intervals(2)": [*LINE, (-2,)],
    "polynomials(0)": LINE,
    "polynomials(2)": LINE,
    "sine": LINE[:3],
    "halfplanes": PLANE,
    "halfspaces(1)": LINE,
    "halfspaces(3)": [(0, 0, 0), (1, 1, 1), (-1, -1, -1), (0, 0, 1)],
    "rectangles": PLANE,
    "boxes(1)": LINE,
    "boxes(2)": PLANE,
    "squares": PLANE,
    "discs": PLANE,
    "balls(3)": [(0, 0, 0), (1, 1, 1), (-1, -1, -1)],
    "convex": [(0, 0), (1, 1), (-1, -1), (1, 0)],
    "{ x : x >= k } for integer k where k >= 0": LINE,
    "{ (x, y) : x >= z and y <= z } for z": PLANE,
}


def labeling(formula, values, points):
    """None if the parameters break the constraint."""
    (hypothesis, constraint), model, item = formula.body.children, Model(), Var("item")
    points = points if hypothesis.variables[0].sort == "vector" else [each[0] for each in points]
    if not model.value(constraint, values):
        return None
    return "".join("+" if model.value(app("in", item, hypothesis), {**values, item: x}) else "-" for x in points)


def parameter(variable, dice, points):
    if variable.takes:
        return dice.choices(GRID, k=4).__getitem__
    if variable.sort.kind == "finite":
        return frozenset(each for each in points if dice.random() < HALF)
    return dice.choice(GRID if variable.sort == "real" else range(-1, 4))


def test_every_class_that_is_a_set_of_sets_is_tried():
    assert {each.split("(")[0] for each in POINTS} >= {*FIXED, *SIZED, "convex"} - {"stumps"}
    assert as_sets(term("stumps(2)")) is None


@pytest.mark.parametrize("name", POINTS)
def test_the_hypotheses_of_a_class_give_just_the_labelings_that_the_engine_finds(name):
    formula, points, dice, found = as_sets(term(name)), POINTS[name], Random(0), set()
    expected = {*evaluate(app("dichotomies", term(name), written(points)), meaning=ClassMeaning()).items}
    assert len(expected) < 2 ** len(points)
    for tried in range(5000):
        found.add(labeling(formula, {each: parameter(each, dice, points) for each in formula.variables}, points))
        if tried > 100 and found >= expected:
            break
    assert found - {None} == expected


def numbered(variables, values, first):
    """The parameters, from the order in which a class of one size lists them."""
    sequences = [each for each in variables if each.takes]
    shared = len(values) - (len(variables) - len(sequences))
    rows = [dict(enumerate(values[at : shared : len(sequences)], first)).get for at in range(len(sequences))]
    return dict(zip(variables, [*rows, *values[shared:]], strict=True))


@pytest.mark.parametrize("name", [each for each in CLASSES if each in POINTS])
def test_a_hypothesis_has_the_boundary_that_its_class_describes(name):
    (dimension, count, label), formula, dice = CLASSES[name], as_sets(term(name)), Random(0)
    for _ in range(150):
        point, values = (dice.choices([-1, 0, 1, 2], k=size) for size in (dimension, count))
        if (expected := label(point, *values)) is not None:
            parameters = numbered(formula.variables, values, first=0 if "polynomials" in name else 1)
            assert labeling(formula, parameters, [tuple(point)]) == "-+"[expected], (point, values)
