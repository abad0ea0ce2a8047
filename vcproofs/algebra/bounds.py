"""The range of a normal form, from the ranges of its atoms. It holds at the points where the form is defined."""

from collections.abc import Callable, Mapping
from math import floor, inf

from flint import arb

from vcproofs.algebra.poly import MINUS_ONE, Bracket, Monomial, Poly
from vcproofs.algebra.ranges import EVERYTHING, NOT_NEGATIVE, Range, enclosure
from vcproofs.logic.algebraic import to_ball
from vcproofs.logic.arithmetic import Number, binomial, factorial_of
from vcproofs.logic.budget import unmetered
from vcproofs.logic.definedness import has_a_hypothesis
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Bind, Num, Term

_FIXED = {
    **dict.fromkeys(("sign", "sin", "cos"), Range(-1, 1)),
    **dict.fromkeys(("Pr", "rademacher"), Range(0, 1)),
    **dict.fromkeys(("vcdim", "breakpoint", "size", "growth", "count"), NOT_NEGATIVE),
    "e": enclosure(arb.const_e),
    "pi": enclosure(arb.pi),
}


class Bounds:
    """`known` has what is assumed of some atoms. A subclass may know more of an argument than its range shows."""

    def __init__(self, known: Mapping[Term, Range], normal: Callable[[Term], Poly]) -> None:
        self.known = known
        self.normal = normal
        self._of_monomial: dict[Monomial, Range] = {}
        self._of_poly: dict[Poly, Range] = {}

    def of(self, poly: Poly) -> Range:
        total = self._of_poly.get(poly)
        if total is None:
            total = Range(0, 0)
            for monomial, coefficient in poly.terms.items():
                total = total.plus(self.of_monomial(monomial).scaled(coefficient))
            self._of_poly[poly] = total
        return total

    def of_monomial(self, monomial: Monomial) -> Range:
        found = self._of_monomial.get(monomial)
        if found is None:
            if len(monomial) == 1 and monomial[0][1] == 1:
                atom = monomial[0][0]
                found = self.known.get(atom, EVERYTHING).meet(self._by_definition(atom))
                found = found.whole() if atom.sort is Sort.INTEGER else found
            else:
                found = Range(1, 1)
                for atom, exponent in monomial:
                    found = found.times(self.of_atom(atom).power(exponent))
            self._of_monomial[monomial] = found
        return found

    def of_atom(self, atom: Term) -> Range:
        return self.of_monomial(((atom, 1),))

    def of_argument(self, poly: Poly) -> Range:
        return self.of(poly)

    def of_binder(self, atom: Bind) -> Range:
        return EVERYTHING

    def _of_term(self, term: Term) -> Range:
        return self.of_argument(self.normal(term))

    def _by_definition(self, atom: Term) -> Range:
        match atom:
            case Num(value):
                return Range(value, value)
            case Bracket():
                return self.of_argument(atom.poly)
            case Bind():
                return self.of_binder(atom)
            case App("size" | "growth" | "count", (subject, *_)) if has_a_hypothesis(subject):
                return Range(1, inf)
            case App("sin" | "cos" as name, (angle,)):
                return self._of_wave(name, self._of_term(angle))
            case App(op, _) if op in _FIXED:
                return _FIXED[op]
            case App("ln" | "exp" | "abs" | "floor" | "!" | "^" | "C" | "min" | "max" as op, args):
                return self._of_function(op, args, [self._of_term(arg) for arg in args])
            case App("if", (_, then, otherwise)):
                return self._of_term(then).hull(self._of_term(otherwise))
        return EVERYTHING

    def _of_wave(self, name: str, angle: Range) -> Range:
        low, high = angle.low, angle.high
        if isinstance(low, float) or isinstance(high, float):
            return _FIXED[name]
        return enclosure(lambda: getattr(to_ball(low).union(to_ball(high)), name)()).meet(_FIXED[name])

    def _of_function(self, op: str, args: tuple[Term, ...], ranges: list[Range]) -> Range:
        first = ranges[0]
        if op in ("ln", "exp", "abs"):
            return {"ln": Range.log, "exp": Range.exp, "abs": Range.size}[op](first)
        if op == "floor":
            return Range(
                first.low if isinstance(first.low, float) else floor(first.low), first.high, False, first.high_open
            )
        if op in ("min", "max"):
            extreme = min if op == "min" else max
            ends = extreme(each.low for each in ranges), extreme(each.high for each in ranges)
            strict = [each.low > ends[0] or each.low_open for each in ranges if each.low >= ends[0]]
            return Range(*ends, low_open=all(strict) if op == "min" else any(strict))
        if op == "!":
            return _increasing(factorial_of, first, 1)
        if op == "C":
            return self._of_binomial(args[0], args[1], first, ranges[1])
        if first.signs == {1}:
            return first.log().times(ranges[1]).exp()
        return Range(-1, 1) if args[0] == MINUS_ONE else NOT_NEGATIVE if first.low >= 0 else EVERYTHING

    def _of_binomial(self, n: Term, k: Term, top: Range, bottom: Range) -> Range:
        if bottom.low == bottom.high:
            return _increasing(lambda size: binomial(size, int(bottom.low)), top, 0)
        in_range = bottom.low >= 0 and self.of_argument(self.normal(n) - self.normal(k)).low >= 0
        return Range(int(in_range), inf)


def _increasing(function: Callable[[int], Number], argument: Range, least: int) -> Range:
    """The range of a function that increases on the natural numbers, and is never below `least`."""
    argument = argument.meet(NOT_NEGATIVE).whole()
    with unmetered():
        low = max(least, enclosure(lambda: function(int(argument.low))).low)
        high = inf if argument.high == inf else enclosure(lambda: function(int(argument.high))).high
    return Range(low, max(low, high))
