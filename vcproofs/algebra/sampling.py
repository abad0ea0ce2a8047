"""Points of the declared domain: small values first, then boundaries and large ones. They refute, and never prove."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, pairwise, product
from math import ceil, floor
from random import Random

from flint import ctx

from vcproofs.algebra.poly import tidy
from vcproofs.logic.arithmetic import midpoint
from vcproofs.logic.budget import attempt, remembered, spend
from vcproofs.logic.evaluation import clearly_fails, evaluate, holds
from vcproofs.logic.meaning import NO_MEANING, Meaning, Undefined, Unevaluable
from vcproofs.logic.sorts import ABOUT_CLASSES, CLASSES, NUMERIC, Sort
from vcproofs.logic.substitution import instance, substitute
from vcproofs.logic.terms import (
    Bind,
    Num,
    Rational,
    Term,
    Var,
    compares_numbers,
    conjuncts,
    number,
    operator_of,
    subterms,
    variables_of,
)
from vcproofs.logic.values import Infinite, Value, term_of

Point = dict[Var, Value]

_SMALL_INTEGERS = (1, 2, 0, 3, -1, 4, 5, 7, -2, 6, 10, 8, -3, 12, 9, 16, 25)
_LARGE_INTEGERS = (20, 33, 64, 100, 257, 1000, 1001, 10**4, 10**5 + 1, 10**6, 10**9, 10**12, 10**30, -10, -1000)
_SMALL_REALS = tuple(
    map(Fraction, ["1", "1/2", "0", "2", "-1", "1/4", "3/4", "3", "1/10", "-1/2", "3/2", "1/3", "5", "-2"])
)
_EXTREME_REALS = tuple(
    map(
        Fraction,
        [
            "1/20",
            "1/100",
            "9/10",
            "99/100",
            "1e-3",
            "1e-6",
            "1e-12",
            "1e-40",
            "10",
            "100",
            "1e6",
            "1e30",
            "-10",
            "-1e-6",
            "-1e6",
        ],
    )
)
_CLOSENESS = (10, 100, 10**4, 10**9, 10**20, 10**45)
_EVALUATION_WORK = 3_000
_RUNG_WORK = 300
_HALVINGS = 10
_TIDY_REACH = 10
TIDY_DRAWS = 40
_FIRST_DRAWS = 2
_QUICK_DRAWS = 20
_LARGEST_SIZE = 110


def is_plain_number(variable: Var) -> bool:
    return variable.sort in NUMERIC and not variable.takes and not variable.random


def truth_at(statement: Term, point: Point, meaning: Meaning, work: int = _EVALUATION_WORK) -> bool | Undefined | None:
    """True, False, why it is undefined, or None if it cannot be evaluated at modest cost."""

    def compute() -> bool | Undefined | None:
        spend(12)
        try:
            return holds(statement, point, meaning)
        except Undefined as error:
            return error
        except Unevaluable:
            return None

    return attempt(work, compute)


class Truths:
    """`truth_at`, remembered for one search. Most statements have few variables, whose values recur in it."""

    def __init__(self, meaning: Meaning, work: int = _EVALUATION_WORK) -> None:
        self.meaning = meaning
        self.work = work
        self.known: dict[tuple[object, ...], list[bool | Undefined | None]] = {}

    def at(self, statement: Term, point: Point) -> bool | Undefined | None:
        key = (statement, *map(point.get, statement.free))
        # Terms and fractions are slow to hash, so the key is looked up only once.
        if not (slot := self.known.setdefault(key, [])):
            slot.append(truth_at(statement, point, self.meaning, self.work))
        return slot[0]


def is_costly(statement: Term) -> bool:
    return any(
        isinstance(term, Bind) and not term.limits and term.op != "family" and term.op != "region"
        for term in subterms(statement)
    )


class Sampler:
    """Draws points at which the hypotheses hold, one variable at a time. It leaves out the `is_costly` ones.

    Values near the boundaries of the comparisons in `aims` are tried as well. `choices` has the closed terms that a
    class or another variable that is no number may be.
    """

    def __init__(
        self,
        variables: Sequence[Var],
        hypotheses: Sequence[Term],
        aims: Sequence[Term] = (),
        choices: Mapping[Var, Sequence[Term]] | None = None,
        meaning: Meaning = NO_MEANING,
    ) -> None:
        self.variables = list(variables)
        parts = [part for each in hypotheses for part in conjuncts(each)]
        self.checks = [check for part in parts for check in _spot_checks(part) if not is_costly(check)]
        self.checks_of = {each: [check for check in self.checks if each in check.free] for each in variables}
        self.pinned = {side for check in self.checks if operator_of(check) == "=" for side in check.children}
        self.choices = choices or {}
        self.meaning = meaning
        self.random = Random(0)
        terms = [term for each in (*hypotheses, *aims) for term in subterms(each)]
        # A large limit of a sum, or a large size for a growth function, would take the whole budget to evaluate.
        self.kept_small = frozenset().union(*(size.free for term in terms for size in _sizes(term)))
        self.draws = 0
        self.seen: set[object] = set()
        self.truths = Truths(meaning)
        self.constants = list(dict.fromkeys(term.value for term in terms if isinstance(term, Num) and term.value))[:24]
        comparisons = [term for term in terms if compares_numbers(term)]
        self.boundaries = [
            (a, b) for each in comparisons for a, b in (each.children, each.children[::-1]) if isinstance(a, Var)
        ]

    def points(self, count: int) -> Iterator[Point]:
        """Go on until `count` draws have been made in all. The first `TIDY_DRAWS` have only small, round values."""
        while self.draws < count:
            self.draws += 1
            point = self._draw(reach=2 + self.draws * (_TIDY_REACH - 2) // TIDY_DRAWS)
            if point is not None and (key := frozenset(point.items())) not in self.seen:
                self.seen.add(key)
                yield point

    def _draw(self, reach: int) -> Point | None:
        order = self.random.sample(self.variables, len(self.variables))
        point: Point = {}
        for variable in sorted(order, key=lambda each: (each.sort not in (Sort.CLASS, Sort.SET), each in self.pinned)):
            drawn = {*point, variable}
            checks = [check for check in self.checks_of[variable] if check.free <= drawn]
            for value in self._values(variable, point, reach):
                if variable in self.kept_small and isinstance(value, int) and abs(value) > _LARGEST_SIZE:
                    continue
                trial = {**point, variable: value}
                if all(self.truths.at(check, trial) is True for check in checks):
                    point = trial
                    break
            else:
                return None
        return point if all(self.truths.at(each, {}) is True for each in self.checks if not each.free) else None

    def _values(self, variable: Var, point: Point, reach: int) -> Iterator[Value]:
        if not is_plain_number(variable):
            options = self.choices.get(variable, ())[: 2 * reach]
            yield from self.random.sample(options, len(options))
            return
        small = simple_values(variable)
        pools: list[Sequence[Value]] = [small[:reach], small]
        if reach > _TIDY_REACH and self.random.random() < 0.5:
            extremes = _LARGE_INTEGERS if variable.sort is Sort.INTEGER else _EXTREME_REALS
            near = [each for value in self.constants for each in self._near_constant(variable, value)]
            pools.insert(0, extremes if not near or self.random.random() < 0.5 else near)
        first = variable in self.pinned or (reach > 2 and self.random.random() < 0.4)
        for pool in pools[: 0 if first else len(pools)]:
            yield from self.random.sample(pool, min(len(pool), 5))
        edges = [other for each, other in self.boundaries if each == variable and other.free <= point.keys()]
        for edge in edges[:8] if variable in self.pinned else self.random.sample(edges, min(len(edges), 3)):
            beside = attempt(_EVALUATION_WORK, lambda: self._beside(variable, edge, point, reach <= _TIDY_REACH)) or []  # noqa: B023
            yield from self.random.sample(beside, len(beside))
        yield from small

    def _near_constant(self, variable: Var, value: Rational) -> list[Rational]:
        if variable.sort is Sort.INTEGER:
            size = ceil(max(value, 1 / Fraction(value)))
            return [size - 1, size, size + 1, 2 * size]
        return [value, -value, Fraction(value, 2), 1 / Fraction(value)]

    def _beside(self, variable: Var, edge: Term, point: Point, rounded: bool) -> list[Value]:
        """The edge's value and some close to it on each side."""
        try:
            with ctx.workprec(256):
                value = evaluate(edge, point, self.meaning, exact=False)
                if isinstance(value, Infinite):
                    return []
                centre = midpoint(value)
        except (Undefined, Unevaluable):
            return []
        if variable.sort is Sort.INTEGER:
            return [floor(centre) - 1, floor(centre), floor(centre) + 1, 2 * ceil(centre)]
        scale = (10 if rounded else self.random.choice(_CLOSENESS)) * (
            ceil(1 / abs(centre)) if 0 < abs(centre) * 10 < 1 else 1
        )
        near: list[Value] = [Fraction(ceil(centre * scale) - 1, scale), Fraction(floor(centre * scale) + 1, scale)]
        if isinstance(value, int | Fraction):
            return [value, *near]
        exact = substitute(edge, {each: term_of(point[each]) for each in edge.free})
        return near if rounded and variable not in self.pinned else [exact, *near]


def closing_in(condition: Term, variable: Var, start: Point, meaning: Meaning) -> Iterator[Point]:
    """Points ever nearer to a value of the variable at which the condition's truth changes."""
    whole = variable.sort is Sort.INTEGER

    def at(value: Rational) -> Point:
        return {**start, variable: value}

    ladder = [Fraction(4) ** power for power in range(0 if whole else -4, 7 if whole else 4)]
    rungs = [(value, truth_at(condition, at(tidy(value)), meaning, _RUNG_WORK)) for value in ladder]
    for (low, below), (high, above) in pairwise(rungs):
        if {below, above} == {True, False}:
            for _ in range(_HALVINGS):
                middle = Fraction(floor((low + high) / 2)) if whole else (low + high) / 2
                yield from (at(tidy(low)), at(tidy(high)))
                if middle == low:
                    return
                low, high = (middle, high) if truth_at(condition, at(tidy(middle)), meaning) is below else (low, middle)
            return


def _sizes(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Bind):
        return term.limits
    return term.children if operator_of(term) in ABOUT_CLASSES or operator_of(term) in CLASSES else ()


def _spot_checks(hypothesis: Term) -> list[Term]:
    """A few instances of a universal hypothesis, which rule out most points that break it at little cost."""
    if not (isinstance(hypothesis, Bind) and hypothesis.op == "forall" and not hypothesis.limits):
        return [hypothesis]
    places = product(map(number, (0, 1, -1, 2)), repeat=len(hypothesis.variables))
    return [instance(hypothesis, *values) for values in islice(places, 16)]


def simple_values(variable: Var) -> Sequence[Rational]:
    return _SMALL_INTEGERS if variable.sort is Sort.INTEGER else _SMALL_REALS


def quick_points(variables: tuple[Var, ...], hypotheses: tuple[Term, ...]) -> Iterator[Point]:
    """A few points, which depend on the givens alone, so that a whole class's answers can share them.

    Most callers stop at the first or second, so the others are drawn only when they are asked for.
    """
    yield from (first := _drawn(variables, hypotheses, _FIRST_DRAWS))
    yield from _drawn(variables, hypotheses, _QUICK_DRAWS)[len(first) :]


@remembered
def _drawn(variables: tuple[Var, ...], hypotheses: tuple[Term, ...], draws: int) -> list[Point]:
    return list(Sampler(variables, hypotheses).points(draws))


def fails_at_first_sight(statement: Term, hypotheses: tuple[Term, ...], count: int = _FIRST_DRAWS) -> bool:
    """The cheapest sign that it is false or undefined somewhere."""
    variables = tuple(variables_of(statement, *hypotheses))
    points = islice(quick_points(variables, hypotheses), count) if all(map(is_plain_number, variables)) else ()
    return any(fails_at(statement, point) for point in points)


def fails_at(statement: Term, point: Point) -> bool:
    """Whether it is clearly false or undefined there."""
    spend(12)
    try:
        return bool(attempt(_EVALUATION_WORK, lambda: clearly_fails(statement, point)))
    except Undefined:
        return True


def fails_on_a_sample(statement: Term, hypotheses: tuple[Term, ...]) -> bool:
    """A cheap sign that a proof is not worth seeking."""
    while operator_of(statement) == "=>":
        hypotheses, statement = (*hypotheses, statement.children[0]), statement.children[1]
    usable = tuple(each for each in hypotheses if all(map(is_plain_number, each.free)) and not is_costly(each))
    if not all(map(is_plain_number, statement.free)):
        return False
    # A hypothesis that was left out may be what makes the statement true.
    if any(
        each.free & statement.free and not is_costly(each)
        for each in hypotheses
        if each not in usable and operator_of(each) == "="
    ):
        return False
    points = quick_points(tuple(variables_of(statement, *usable)), usable)
    return any(truth_at(statement, point, NO_MEANING) is False for point in points)
