"""The theorems that have no proof are false without their hypotheses.

In each model the conclusion fails, and so does just one hypothesis. A quantifier over the reals is tried on a few of
them, and the models are simple enough to show that it holds of the rest.
"""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tests.kernel.model import INFINITY, Model, subsets
from vcproofs.lemmas.statements import stated
from vcproofs.logic.enumerating import as_bounded
from vcproofs.logic.terms import App, Bind, conjuncts, operator_of

HALF = Fraction(1, 2)
GRID = list(product(range(3), repeat=2))
HALFPLANES = frozenset(
    frozenset(p for p in GRID if a * p[0] + b * p[1] > c)
    for a, b, c in product(range(-2, 3), range(-2, 3), range(-9, 9))
)


def learns_from_nothing(family, n, eps, delta):
    """With no examples, a learner does no better than a coin at a point where two hypotheses differ."""
    assert n == 0
    assert eps >= 1 or delta >= 1 or max(eps, delta) < Fraction(1, 3)
    return len(family) == 1 or eps >= 1 or delta >= 1


class World(Model):
    """Its outcomes are equally likely. A random variable is a tuple, with a value for each of them."""

    def __init__(self, outcomes=1, reals=(-1, 0, HALF, 1, 2)):
        operators = {
            "space": lambda n: frozenset(product(reals, repeat=n)),
            "halfplanes": lambda: HALFPLANES,
            "agnostic_learns": learns_from_nothing,
        }
        super().__init__(reals=reals, operators=operators)
        self.outcomes = outcomes

    def value(self, term, values):
        match term:
            case App("independent", (draws,)):
                rows = [row for _, row in self._outcomes(draws, values)]
                return all(self._factors(row, rows) for row in rows)
            case App("expectation", (number,)) if not self.value(App("bounded", (number,)), values):
                return -1  # no axiom says what it is
            case Bind("forall" | "exists") if bounded := as_bounded(term):
                variable, within, body = bounded
                truths = (self.value(body, {**values, variable: each}) for each in self.value(within, values))
                return all(truths) if term.op == "forall" else any(truths)
        return super().value(term, values)

    def _outcomes(self, term, values):
        chance = Fraction(1, self.outcomes)
        return [(chance, self.value(term, {**values, "outcome": at})) for at in range(self.outcomes)]

    def _factors(self, row, rows):
        alone = (Fraction(sum(other[place] == each for other in rows), len(rows)) for place, each in enumerate(row))
        return Fraction(rows.count(row), len(rows)) == prod(alone)


def constant(value):
    return lambda *_: value


def failing_hypotheses(name, number, values, world):
    statement = stated(name)[number - 1]
    hypotheses, conclusion = list(statement.conditions), statement.conclusion
    if operator_of(conclusion) == "=>":
        hypotheses, conclusion = [*hypotheses, conclusion.children[0]], conclusion.children[1]
    point = {each: values[each.name] for each in statement.variables if each.name in values}
    assert not world.value(conclusion, point)
    return [part for each in hypotheses for part in conjuncts(each) if not world.value(part, point)]


def cases(name, common, number=1, world=None, **changes):
    """Each keyword says what is wrong, and has the values that differ from the common ones."""
    return [
        pytest.param(name, number, common | values, world or World(), id=f"{name}-{fault}")
        for fault, values in changes.items()
    ]


# A network of one weight. One that is not built as the theorem says can use the weight to pick any subset of 1..4.
FOUR_POINTS = frozenset((x,) for x in range(1, 5))
PICKED = {(w,): each for w, each in enumerate(subsets(FOUR_POINTS), 1)}
EVERY_SUBSET = frozenset(PICKED.values())


def network(tail, **nodes):
    """The weight leads from `tail` to node 2. `node_1` and the like replace what a node should have."""

    def out(w, x, u):
        if own := nodes.get("outside" if u < 0 else f"node_{u}"):
            return own(w, x)
        return 1 if u == 0 else x[0] if u == 1 else int(w[0] * out(w, x, tail) >= 0)

    return {"out": out, "tail": constant(tail)}


def picks(w, x):
    return 1 if x in PICKED.get(w, ()) else -1


# The examples are one toss of a coin, however many there are. The one hypothesis errs on heads.
COIN = (constant(0), constant(1))
ERRS_ON_HEADS = {"H": frozenset([frozenset()]), "x": constant(0), "y": lambda z: z, "R": constant(HALF), "Z": COIN}
ALWAYS_TAILS = {"Z": (constant(0), constant(0))}
TWO_OUTCOMES = World(outcomes=2)


def is_heads(_, z):
    return int(z == 1)


def correlations(s):
    return Fraction(sum(s), len(s))


# One function, whose complexity is 0.
ONE_FUNCTION = {"n": 1, "delta": Fraction(2, 5), "t": 1, "Z": COIN, "f": is_heads, "R": constant(HALF)}
ONE_FUNCTION |= {"U": (constant(0), correlations), "Rhat": (0, 0), "Rad": 0}
# Some function has no loss on the sample, whatever that is.
FITS_ANYTHING = {"f": lambda k, z: int(k != z), "R": lambda k: HALF if k in (0, 1) else 1}
FITS_ANYTHING |= {"delta": Fraction(9, 10), "t": Fraction(1, 4)}
IGNORES_THE_SAMPLE = {"n": 1, "delta": Fraction(2, 5), "B": 1, "beta": 0, "Z": COIN}
IGNORES_THE_SAMPLE |= {"L": is_heads, "risk": constant(HALF)}

CASES = [
    *cases("countable_union", {"m": 1, "c": 0}, large_sums={"A": (constant(True),)}),
    *cases(
        "cover",
        {},
        number=3,
        in_space={"V": frozenset([(0, 0, 0)])},
        no_points={"V": frozenset()},
        in_a_line={"V": frozenset([(0, 0), (1, 1), (2, 2)])},
    ),
    *cases(
        "network",
        {"W": 1, "d": 1, "K": 2, "n": 4, "head": constant(2), "H": EVERY_SUBSET},
        world=World(reals=range(-1, 17)),
        output_outside={"K": -1, **network(1, outside=picks)},
        weight_from_outside=network(-1, outside=picks),
        other_input=network(1, node_1=picks),
        other_gate=network(1, node_2=picks),
        other_class=network(1),
        no_points={"n": 0, **network(0), "H": subsets(())},
    ),
    *cases(
        "margin",
        {"m": 2, "n": 1, "r": 0, "rho": 1, "x": constant(0)},
        world=World(reals=range(-2, 3)),
        negative_margin={"rho": -1},
        outside_the_ball={"x": lambda i, _: (-1) ** i},
        not_shattered={},
    ),
    *cases(
        "agnostic_lower_bound",
        {"H": subsets({1, 2}), "d": 2, "n": 0, "eps": Fraction(1, 100), "delta": Fraction(1, 100)},
        smaller_dimension={"H": subsets(())},
        any_risk={"eps": 1},
        no_confidence={"delta": 1},
        does_not_learn={},
    ),
    *cases(
        "vc_inequality",
        ERRS_ON_HEADS,
        world=TWO_OUTCOMES,
        negative_gap={"n": 1, "eps": -10},
        dependent={"n": 50, "eps": Fraction(49, 100)},
        other_risk={"n": 50, "eps": Fraction(49, 100), **ALWAYS_TAILS},
    ),
    *cases(
        "realisable_bound",
        ERRS_ON_HEADS | {"n": 20, "eps": Fraction(2, 5)},
        world=TWO_OUTCOMES,
        dependent={},
        other_risk=ALWAYS_TAILS,
    ),
    *cases(
        "rademacher_bound",
        ONE_FUNCTION,
        world=TWO_OUTCOMES,
        dependent={"n": 2, "t": Fraction(49, 100)},
        large_loss={
            "f": lambda k, z: 10 * is_heads(k, z),
            "R": constant(5),
            "U": (constant(0), lambda s: 10 * correlations(s)),
        },
        other_risk={"R": constant(10)},
        unbounded_complexity={"U": (constant(INFINITY),) * 2, "Rhat": (INFINITY, INFINITY), "Rad": -1},
        other_mean={"Rad": -1},
        better_correlation={**FITS_ANYTHING, "U": (constant(0), constant(0))},
        other_average={**FITS_ANYTHING, "U": (constant(1), constant(1))},
        small_gap={"t": 0},
    ),
    *cases("rademacher_bound", ONE_FUNCTION, number=2, world=TWO_OUTCOMES, small_gap_on_the_sample={"t": 0}),
    *cases(
        "stability_bound",
        IGNORES_THE_SAMPLE,
        world=TWO_OUTCOMES,
        dependent={"n": 2},
        unlike_examples={"n": 2, "Z": (lambda i: int(i == 1),) * 2, "risk": constant(1)},
        large_loss={"B": 0},
        other_risk={"risk": constant(10)},
        unstable={
            "L": lambda sample, z: int(z not in sample),
            "risk": lambda sample: HALF if sample[0] in (0, 1) else 1,
            "delta": Fraction(9, 10),
        },
    ),
]


@pytest.mark.parametrize(("name", "number", "values", "world"), CASES)
def test_a_theorem_is_false_where_one_hypothesis_is(name, number, values, world):
    assert len(failing_hypotheses(name, number, values, world)) == 1
