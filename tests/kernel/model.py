"""A second evaluator. It reads the tree of a term, and shares no other code with vcproofs."""

import math
import operator
from fractions import Fraction
from functools import reduce
from itertools import combinations, product

from mpmath import MPContext

from vcproofs.logic.terms import App, Bind, Labels, Num, Var

mp = MPContext()
mp.dps = 60
INFINITY = mp.inf
# The last outcome can happen, though it has no chance.
CHANCES = (Fraction(1, 3), Fraction(2, 3), Fraction(0))
_NEGLIGIBLE = mp.mpf(10) ** -40
_ORDERS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class NoValue(Exception):
    """A function was applied outside its domain."""


def _need(condition):
    if not condition:
        raise NoValue


def _is_exact(x):
    return isinstance(x, int | Fraction)


def _inexact(x):
    return mp.mpf(x.numerator) / x.denominator if _is_exact(x) else x


def _snapped(x):
    """Rounding errors must not decide a sign or a floor."""
    return x if _is_exact(x) or x == INFINITY or abs(x - mp.nint(x)) > _NEGLIGIBLE else int(mp.nint(x))


def _mixed(operation):
    return lambda a, b: _snapped(operation(*((a, b) if _is_exact(a) and _is_exact(b) else map(_inexact, (a, b)))))


_plus, _times = _mixed(operator.add), _mixed(operator.mul)


def _whole(x, least=-math.inf):
    _need(_is_exact(x) and x.denominator == 1 and x >= least)
    return int(x)


def order(a, b):
    """-1, 0 or 1."""
    if INFINITY in (_inexact(a), _inexact(b)):
        return (_inexact(a) == INFINITY) - (_inexact(b) == INFINITY)
    if _is_exact(a) and _is_exact(b):
        return (a > b) - (a < b)
    a, b = _inexact(a), _inexact(b)
    return 0 if abs(a - b) <= _NEGLIGIBLE * max(abs(a), abs(b)) else (a > b) - (a < b)


def _power(base, exponent):
    _need(base != 0 or exponent >= 0)
    if _is_exact(exponent) and exponent.denominator == 1:
        return (Fraction(base) if _is_exact(base) else base) ** int(exponent)
    _need(base >= 0)
    return _inexact(base) ** _inexact(exponent)


def _ln(x):
    _need(x > 0)
    return _snapped(mp.log(_inexact(x)))


def _floor(x):
    return math.floor(x) if _is_exact(x) else int(mp.floor(x))


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _on_segment(p, a, b):
    return _turn(a, b, p) == 0 and min(a, b) <= p <= max(a, b)


def inside(p, *corners):
    def in_triangle(a, b, c):
        turns = (_turn(a, b, p), _turn(b, c, p), _turn(c, a, p))
        return min(turns) > 0 or max(turns) < 0

    on_an_edge = any(_on_segment(p, a, b) for a, b in product(corners, repeat=2))
    return on_an_edge or any(in_triangle(*each) for each in combinations(corners, 3))


def _crosses(a, b, c, d):
    touch = _on_segment(a, c, d) or _on_segment(b, c, d) or _on_segment(c, a, b) or _on_segment(d, a, b)
    return touch or (_turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0)


def _collinear(a, b, c):
    """Equality in the inequality of Cauchy and Schwarz."""
    u, v = ([q - p for p, q in zip(a, other, strict=True)] for other in (b, c))
    return sum(map(operator.mul, u, v)) ** 2 == sum(map(operator.mul, u, u)) * sum(map(operator.mul, v, v))


_ARITHMETIC = {
    "+": lambda *terms: reduce(_plus, terms),
    "*": lambda *factors: reduce(_times, factors),
    "neg": operator.neg,
    "/": lambda a, b: _times(a, _power(b, -1)),
    "^": _power,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "e": lambda: +mp.e,
    "exp": lambda x: mp.exp(_inexact(x)),
    "ln": _ln,
    "log": lambda x, base: _times(_ln(x), _power(_ln(base), -1)),
    "sin": lambda x: mp.sin(_inexact(x)),
    "cos": lambda x: mp.cos(_inexact(x)),
    "abs": abs,
    "sign": lambda x: order(x, 0),
    "floor": _floor,
    "ceil": lambda x: math.ceil(x) if _is_exact(x) else int(mp.ceil(x)),
    "min": lambda *values: min(values, key=_inexact),
    "max": lambda *values: max(values, key=_inexact),
    "!": lambda n: math.factorial(_whole(n, 0)),
    "C": lambda n, k: math.comb(_whole(n, 0), k) if _whole(k) >= 0 else 0 * _whole(n, 0),
    "infinity": lambda: INFINITY,
}
_OTHER = {
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "<=>": operator.eq,
    "~=": lambda value, numeral, unit: numeral - Fraction(unit) / 2 <= value <= numeral + Fraction(unit) / 2,
    "is_integer": lambda x: _is_exact(x) and x.denominator == 1,
    "in": lambda member, options: member in options,
    "set": lambda *members: list(members),
    "tuple": lambda *entries: entries,
    "coordinate": lambda point, place: point[place - 1],
    "apply": lambda function, *arguments: function(*arguments),
    "inside": inside,
    "crosses": _crosses,
    "collinear": _collinear,
    "size": lambda subject: len(set(subject)) if isinstance(subject, list) else subject.size,
    "vcdim": lambda family: family.dimension,
    "breakpoint": lambda family: family.breakpoint,
    "growth": lambda family, n: family.growth(_whole(n, 0)),
    "count": lambda family, points: family.count(points),
}


class Model:
    """A quantifier with no range runs over `integers` or `reals`. An event is a tuple, with a truth for each outcome.

    With `junk`, that is the value of every function outside its domain. `operators` adds to those known here.
    """

    def __init__(self, junk=None, integers=range(-4, 9), reals=(), operators=()):
        self.junk, self.integers, self.reals = junk, integers, reals
        self.operators = _OTHER | dict(operators)

    def value(self, term, values):
        match term:
            case Num(value) | Labels(value):
                return value
            case Var():
                return values[term][values["outcome"]] if term.random else values[term]
            case Bind():
                return self._binder(term, values)
            case App("and", parts):
                return all(self.value(each, values) for each in parts)
            case App("or", parts):
                return any(self.value(each, values) for each in parts)
            case App("=>", (condition, conclusion)):
                return not self.value(condition, values) or self.value(conclusion, values)
            case App("if", (test, then, otherwise)):
                return self.value(then if self.value(test, values) else otherwise, values)
            case App("Pr", (event,)):
                return sum(p for at, p in enumerate(CHANCES) if self.value(event, {**values, "outcome": at}))
        return self._applied(term.op, [self.value(each, values) for each in term.args])

    def _applied(self, op, arguments):
        if op in _ORDERS:
            return _ORDERS[op](*arguments) if isinstance(arguments[0], tuple) else _ORDERS[op](order(*arguments), 0)
        if op not in _ARITHMETIC:
            return self.operators[op](*arguments)
        try:
            return _snapped(_ARITHMETIC[op](*arguments))
        except NoValue:
            if self.junk is None:
                raise
            return self.junk

    def _binder(self, term, values):
        if term.limits:
            low, high = (self.value(each, values) for each in term.limits)
            ranges = [range(math.ceil(low), math.floor(high) + 1)]
        elif term.op == "least":
            ranges = [range(1, self.integers.stop)]
        else:
            ranges = [self.integers if each.sort == "integer" else self.reals for each in term.variables]
        points = ({**values, **dict(zip(term.variables, each, strict=True))} for each in product(*ranges))
        bodies = (self.value(term.body, each) for each in points)
        if term.op == "least":
            found = next((place for place, holds in enumerate(bodies, 1) if holds), None)
            _need(found)
            return found
        if term.op in ("sum", "prod"):
            return reduce(_plus, bodies, 0) if term.op == "sum" else reduce(_times, bodies, 1)
        return {"forall": all, "exists": any}[term.op](bodies)
