"""Statements in one variable, decided on whole intervals by ranges and derivatives. Monotonicity is never assumed."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor, isqrt

from vcproofs.algebra.boundaries import roots_of
from vcproofs.algebra.bounds import Bounds
from vcproofs.algebra.comparisons import negated, spelled_out
from vcproofs.algebra.knowledge import Knowledge, is_finite_comparison, knowing
from vcproofs.algebra.poly import Bracket, Poly
from vcproofs.algebra.powers import logarithm
from vcproofs.algebra.ranges import Range
from vcproofs.algebra.routine import Hypotheses
from vcproofs.algebra.sampling import truth_at
from vcproofs.caching import memoised
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import spend
from vcproofs.logic.definedness import defined
from vcproofs.logic.meaning import Meaning, Unevaluable
from vcproofs.logic.sorts import SIGNS, Sort
from vcproofs.logic.terms import ONE, App, Num, Term, Var, all_of, app, implies, operator_of
from vcproofs.translation import deferred

LEAST_LIMIT = 10**15
_INTERVAL_COST = 40
_MAX_DERIVATIVES = 4
_MAX_HALVINGS = 90
_POINT_WORK = 60_000


class _Line:
    """The truth of statements on intervals of one variable, within what `k` says of it."""

    def __init__(self, k: Knowledge, variable: Var) -> None:
        self.k = k
        self.variable = variable
        self._on: dict[Range, Bounds] = {}

    def truth(self, statement: Term, interval: Range) -> bool | None:
        """As `Knowledge.truth`, on the whole interval."""
        match spelled_out(statement):
            case _ if operator_of(statement) == "is_integer" and self.k.truth(statement):
                return True
            case App("not", (inner,)):
                value = self.truth(inner, interval)
                return None if value is None else not value
            case App("and", args):
                values = []
                for arg in args:
                    values.append(self.truth(arg, interval))
                    if values[-1] is False:
                        return False
                return None if None in values else True
            case App("or" | "=>", _) as either:
                return self.truth(app("not", negated(either)), interval)
            case App("<=>", (left, right)):
                values = [self.truth(left, interval), self.truth(right, interval)]
                return None if None in values else values[0] == values[1]
            case App() as comparison if is_finite_comparison(comparison):
                bounds = self._bounds(interval)
                is_endless = isinstance(interval.low, float) or isinstance(interval.high, float)
                for derivatives in (0, _MAX_DERIVATIVES if is_endless or self.variable.sort is Sort.REAL else 1):
                    for poly, op in self.k.rephrased(comparison):
                        signs = self.signs(poly, interval, derivatives) if derivatives else bounds.of(poly).signs
                        if signs <= SIGNS[op] or signs.isdisjoint(SIGNS[op]):
                            return signs <= SIGNS[op]
                return None
        return self.k.truth(statement)

    def _bounds(self, interval: Range) -> Bounds:
        if interval not in self._on:
            self._on[interval] = Bounds({self.variable: interval}, self.k.normal)
        return self._on[interval]

    def signs(self, poly: Poly, interval: Range, derivatives: int) -> frozenset[int]:
        spend(20 * len(poly.terms))
        bounds = self._bounds(interval)
        signs = bounds.of(poly).signs
        if len(signs) <= 1 or not derivatives:
            return signs
        if (roots := roots_of(poly, self.variable)) is not None and all(_is_outside(each, interval) for each in roots):
            # Between its roots a polynomial keeps one sign, however nearly its large terms cancel.
            inside = next((end for end in (interval.low, interval.high) if not isinstance(end, float)), 0)
            return self._bounds(Range(inside, inside)).of(poly).signs
        if not _is_smooth(self.k, poly, self.variable, self._bounds(Range(interval.low, interval.high))):
            return signs
        slope = _derivative(self.k, poly, self.variable)
        forms = self.k.same_sign(slope, slope * 0)[:2]
        slopes = self.signs(forms[-1], interval, derivatives - 1) & bounds.of(slope).signs
        if {-1, 1} <= slopes:
            return signs
        # The function is monotone here, so it lies between its values at the ends.
        least, greatest = (interval.low, interval.high) if -1 not in slopes else (interval.high, interval.low)
        for end, direction in ((least, 1), (greatest, -1)):
            at_end = {-1, 0, 1} if isinstance(end, float) else self._bounds(Range(end, end)).of(poly).signs
            if -direction not in at_end:
                is_open = interval.low_open if end == interval.low else interval.high_open
                signs -= {-direction, 0} if 0 not in at_end or (is_open and 0 not in slopes) else {-direction}
        return signs


def _is_outside(value: Exact, interval: Range) -> bool:
    """Whether it is neither in the interval nor one of its ends."""
    low, high = interval.low, interval.high
    return (not isinstance(low, float) and value < low) or (not isinstance(high, float) and value > high)


def _is_smooth(k: Knowledge, poly: Poly, variable: Var, bounds: Bounds) -> bool:
    """Whether the form is differentiable at every real point of the interval, ends included."""
    for atom, exponent in (factor for monomial in poly.terms for factor in monomial if variable in factor[0].free):
        op = operator_of(atom)
        inner = [atom.poly] if isinstance(atom, Bracket) else [k.normal(arg) for arg in atom.children]
        if op not in (None, "+", "ln", "exp", "^") or not all(_is_smooth(k, each, variable, bounds) for each in inner):
            return False
        if op in ("ln", "^") and bounds.of(inner[0]).signs != {1}:
            return False
        signs = bounds.of_atom(atom).signs
        if (exponent < 0 and 0 in signs) or (exponent.denominator > 1 and signs != {1}):
            return False
    return True


@memoised(512)
def _derivative(k: Knowledge, poly: Poly, variable: Var) -> Poly:
    return Poly.total(
        Poly.product((*monomial, (atom, -1)), coefficient * exponent) * _of_atom(k, atom, variable)
        for monomial, coefficient in poly.terms.items()
        for atom, exponent in monomial
        if variable in atom.free
    )


def _of_atom(k: Knowledge, atom: Term, variable: Var) -> Poly:
    if isinstance(atom, Bracket):
        return _derivative(k, atom.poly, variable)
    match atom:
        case App("ln", (inner,)):
            return _of_atom(k, inner, variable) * Poly.product([(inner, -1)])
        case App("exp", (inner,)):
            return Poly.atom(atom) * _derivative(k, k.normal(inner), variable)
        case App("^", (base, exponent)):
            return Poly.atom(atom) * _derivative(k, k.normal(exponent) * logarithm(k, k.normal(base)), variable)
    return Poly.of(1)


def _halves(interval: Range, whole: bool) -> list[Range]:
    low, high, low_open, high_open = interval
    if isinstance(low, float):
        cut = 0 if isinstance(high, float) or high > 0 else 2 * high - 1
    elif isinstance(high, float):
        cut = 0 if low < 0 else 4 * low + 1
    elif low < 0 < high:
        cut = 0
    else:
        cut = isqrt(int(low * high)) if low >= 1 and high > 16 * low else Fraction(low + high, 2)
    if whole:
        return [Range(low, floor(cut)), Range(floor(cut) + 1, high)]
    return [Range(low, cut, low_open, True), Range(cut, cut), Range(cut, high, True, high_open)]


def _unsettled(line: _Line, statement: Term, domain: Range, meaning: Meaning) -> Iterator[tuple[Range, bool | None]]:
    """From left to right, the points and slivers of the domain at which the statement is not shown true."""
    whole = line.variable.sort is Sort.INTEGER
    pending = [(domain, 0)]
    while pending:
        interval, depth = pending.pop()
        spend(_INTERVAL_COST)
        low = interval.low
        if low == interval.high and not isinstance(low, float):
            found = truth_at(statement, {line.variable: low}, meaning, _POINT_WORK)
            if found is not True:
                yield interval, None if found is None else False
        elif (truth := line.truth(statement, interval)) is False and whole and not isinstance(low, float):
            pending += [(Range(low + 1, interval.high), depth), (Range(low, low), depth)]
        elif truth is not True:
            if depth > _MAX_HALVINGS:
                yield interval, None
            else:
                pending += [(half, depth + 1) for half in reversed(_halves(interval, whole))]


def first_failure(statement: Term, variable: Var, hypotheses: Hypotheses, meaning: Meaning) -> Range | bool:
    """True if the statement is defined and true wherever the hypotheses hold; else a refuting point, or False."""
    k = knowing(hypotheses)
    wanted = implies(all_of([*map(defined, hypotheses), *hypotheses]), all_of([defined(statement), statement]))
    for interval, found in _unsettled(_Line(k, variable), wanted, k.of_atom(variable), meaning):
        return interval if found is False else False
    return True


def least(condition: Term, variable: Var, meaning: Meaning, start: int = 1) -> int | None:
    """The least integer from `start` on at which the condition is defined and true; None if none to `LEAST_LIMIT`."""
    line = _Line(knowing((app(">=", variable, Num(start) if start > 1 else ONE),)), variable)
    fails = app("not", all_of([defined(condition), condition]))
    for interval, found in _unsettled(line, fails, Range(start, LEAST_LIMIT), meaning):
        if found is None:
            raise Unevaluable(
                deferred("the condition could not be decided at {name} = {low}", name=variable.name, low=interval.low)
            )
        return int(interval.low)
    return None
