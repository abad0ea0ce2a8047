"""Stretches of values of a quantity that points of the domain take, with room for any number of points."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from vcproofs.hypotheses.geometry.stand_ins import bounds_on
from vcproofs.hypotheses.points import Domain, coordinate_of
from vcproofs.hypotheses.shapes.encoding import is_impossible
from vcproofs.hypotheses.shapes.statements import both, negation
from vcproofs.logic.definedness import defined
from vcproofs.logic.meaning import Undefined
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, TRUE, App, Rational, Term, Var, app, between, literal, number, subterms

_CONTINUOUS = frozenset(("+", "*", "/", "neg", "sqrt", "exp", "ln", "log", "abs", "min", "max", "sin", "cos"))
_SEGMENTS: tuple[tuple[Rational, Rational], ...] = (
    (2, 3),
    (Fraction(1, 4), Fraction(1, 2)),
    (1000, 1001),
    (-3, -2),
    (Fraction(1, 1000), Fraction(1, 500)),
)
_FAR = 1000
_LEVELS = 16
_STEP = Var("#step")


@dataclass(frozen=True)
class Window:
    """The values above `low` and below `high`. With an open end, only whole values are sure to be taken."""

    low: Rational | None
    high: Rational | None

    def holds(self, value: Term) -> Term:
        above = [app("<", number(self.low), value)] if self.low is not None else []
        return both(*above, *([app("<", value, number(self.high))] if self.high is not None else []))

    def level(self, level: int) -> Rational:
        """One of some increasing values in the window."""
        if self.low is not None and self.high is not None:
            return self.low + Fraction(self.high - self.low) * (level + 1) / _LEVELS
        return (_FAR if self.high is None else -_FAR - _LEVELS) + level + 1


def windows(quantity: Term, domain: Domain, guard: Term, whole_thresholds: bool) -> Iterator[Window]:
    """The points may be anywhere in the domain that `guard` holds."""
    wanted = both(domain.condition, defined(guard), guard, defined(quantity))
    if whole_thresholds or any(each.sort is Sort.INTEGER for each in domain.coordinates):
        ray = [_STEP if each == quantity else ONE for each in domain.coordinates]
        for window in (Window(_FAR, None), Window(None, -_FAR)) if isinstance(quantity, Var) else ():
            if _always(window.holds(_STEP), domain.at(wanted, ray)):
                yield window
    elif all(map(_is_continuous, subterms(quantity))):
        for start, end in _SEGMENTS:
            yield from _along_segments(quantity, domain, wanted, start, end)


def _along_segments(quantity: Term, domain: Domain, wanted: Term, start: Rational, end: Rational) -> Iterator[Window]:
    """A continuous quantity takes every value between those at the ends of a segment."""
    for moving in domain.coordinates:
        path = [_STEP if each == moving else number(start) for each in domain.coordinates]
        with suppress(Undefined):
            ends = (coordinate_of(domain.at(quantity, path), {_STEP: each}) for each in (start, end))
            (_, low), (high, _) = sorted(map(bounds_on, ends))
            on_it = between(number(start), _STEP, number(end))
            if high - low > (abs(low) + 1) / 2**60 and _always(on_it, domain.at(wanted, path)):
                yield Window((3 * low + high) / 4, (low + 3 * high) / 4)
                return


def _always(assumption: Term, statement: Term) -> bool:
    return statement == TRUE or is_impossible(assumption, negation(statement))


def _is_continuous(term: Term) -> bool:
    if not isinstance(term, App) or not term.free:
        return isinstance(term, Var) or not term.free
    if term.op == "^":
        return not term.args[1].free or (literal(term.args[0]) or 0) > 0
    return term.op in _CONTINUOUS
