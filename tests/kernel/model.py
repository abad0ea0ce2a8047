"""A second evaluator. It reads the tree of a term, and shares no other code with vcproofs."""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, product

from mpmath import MPContext

from vcproofs.logic.terms import App, Bind, Labels, Num, Var

mp = MPContext()
mp.dps = 60
INFINITY = mp.inf
# The last outcome can happen, though it has no chance.
CHANCES = (Fraction(1, 3), Fraction(2, 3), Fraction(0))
# A sequence has settled by the first of these, unless it grows without bound or swings.
_FAR = (12, 13, 24, 25)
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


@dataclass(frozen=True)
class Pair:
    first: object
    second: object


@dataclass(frozen=True)
class Many:
    """A member of a set that stands for infinitely many, which no other name in the model picks out."""

    name: str


def _need(condition):
    if not condition:
        raise NoValue


def _is_exact(x):
    return isinstance(x, int | Fraction)


def _inexact(x):
    return mp.mpf(x.numerator) / x.denominator if _is_exact(x) else x


def _snapped(x):
    """Rounding errors must not decide a sign or a floor."""
    return x if _is_exact(x) or not mp.isfinite(x) or abs(x - mp.nint(x)) > _NEGLIGIBLE else int(mp.nint(x))


def _mixed(operation):
    return lambda a, b: _snapped(operation(*((a, b) if _is_exact(a) and _is_exact(b) else map(_inexact, (a, b)))))


_plus, _times = _mixed(operator.add), _mixed(operator.mul)


def _whole(x, least=-math.inf):
    _need(_is_exact(x) and x.denominator == 1 and x >= least)
    return int(x)


def order(a, b):
    """-1, 0 or 1."""
    if _is_exact(a) and _is_exact(b):
        return (a > b) - (a < b)
    a, b = _inexact(a), _inexact(b)
    return 0 if abs(a - b) <= _NEGLIGIBLE * max(abs(a), abs(b)) < INFINITY else (a > b) - (a < b)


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


def subsets(whole):
    return frozenset(frozenset(each) for size in range(len(whole) + 1) for each in combinations(whole, size))


def as_set(value):
    """A list is the set of its items."""
    return frozenset(map(as_set, value)) if isinstance(value, list) else value


def size_of(subject):
    if not isinstance(subject := as_set(subject), frozenset):
        return subject.size
    return INFINITY if any(isinstance(each, Many) for each in subject) else len(subject)


@cache
def _cut_down(family, points):
    return frozenset(each & points for each in family)


def _shatters(family, points):
    return all(any(each & points == part for each in family) for part in subsets(points))


def _finite_class(on_sets, attribute):
    """A class is a set of sets, or else an object that knows its own counts."""

    def measure(family, *more):
        if isinstance(family := as_set(family), frozenset):
            return on_sets(family, subsets(frozenset().union(*family)), *map(as_set, more))
        return attribute(family, *more)

    return measure


def _dimension(family, samples):
    _need(family)
    return max(len(each) for each in samples if _shatters(family, each))


def _growth(family, samples, n):
    _whole(n, 0)
    return max(len(_cut_down(family, each)) for each in samples if len(each) <= n)


def _entry(vector, place):
    _need(_whole(place, 1) <= len(vector))
    return vector[int(place) - 1]


def in_hull(point, corners):
    """On a line or in the plane."""
    if not isinstance(point, tuple) or any(len(each) != len(point) for each in corners):
        return False
    return inside(*((*each, 0, 0)[:2] for each in (point, *corners)))


def _listed(members):
    """Numbers rise. Any order will do for the rest."""
    return sorted(members, key=None if all(map(_is_exact, members)) else repr)


def has_sort(value, sort):
    match sort.kind:
        case "set" | "finite":
            is_too_large = sort.kind == "finite" and isinstance(value, frozenset) and size_of(value) == INFINITY
            return isinstance(value, frozenset) and not is_too_large and all(has_sort(x, sort.parts[0]) for x in value)
        case "pair":
            return isinstance(value, Pair) and all(map(has_sort, (value.first, value.second), sort.parts))
        case "real" | "integer":
            return _is_exact(value) and (sort == "real" or value.denominator == 1)
    return sort == "element" or (sort == "vector" and isinstance(value, tuple))


_SETS = {
    "union": operator.or_,
    "intersection": operator.and_,
    "difference": operator.sub,
    "times": lambda one, other: frozenset(Pair(*each) for each in product(one, other)),
    "subsets": subsets,
    "union_of": lambda family: frozenset().union(*family),
    "range": lambda low, high: frozenset(range(_whole(low), _whole(high) + 1)),
    "signs": lambda n: frozenset(product((-1, 1), repeat=_whole(n, 0))),
    "pair": Pair,
    "first": lambda pair: pair.first,
    "second": lambda pair: pair.second,
    "length": len,
    "trace": _cut_down,
    "shatters_set": _shatters,
    "shattered": lambda family, points: frozenset(each for each in subsets(points) if _shatters(family, each)),
}
_ARITHMETIC = {
    "+": lambda *terms: reduce(_plus, terms),
    "*": lambda *factors: reduce(_times, factors),
    "neg": operator.neg,
    "/": lambda a, b: _times(a, _power(b, -1)),
    "^": _power,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "e": lambda: +mp.e,
    "pi": lambda: +mp.pi,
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
    "set": lambda *members: list(members),
    "tuple": lambda *entries: entries,
    "coordinate": _entry,
    "apply": lambda function, *arguments: function(*map(as_set, arguments)),
    "inside": inside,
    "crosses": _crosses,
    "collinear": _collinear,
    "size": size_of,
    "shatters": lambda family, points: len(points) == size_of(points) and _shatters(as_set(family), as_set(points)),
    "vcdim": _finite_class(_dimension, lambda family: family.dimension),
    "breakpoint": _finite_class(lambda *both: _dimension(*both) + 1, lambda family: family.breakpoint),
    "growth": _finite_class(_growth, lambda family, n: family.growth(_whole(n, 0))),
    "count": _finite_class(lambda family, _, at: len(_cut_down(family, at)), lambda family, at: family.count(at)),
}


class Model:
    """A quantifier with no range runs over `integers` or `reals`. An event is a tuple, with a truth for each outcome.

    So is a random variable, with a number for each. It stands for an unbounded one if it is infinite somewhere.
    A set is a `frozenset`. `universe` gives the values of a variable of any other sort, or of a function.
    With `junk`, that is the value of every function outside its domain. `operators` adds to those known here.
    """

    def __init__(self, junk=None, integers=range(-4, 9), reals=(), operators=(), universe=None):
        self.junk, self.integers, self.reals, self.universe = junk, integers, reals, universe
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
                return sum(p for p, holds in self._outcomes(event, values) if holds)
            case App("bounded", (number,)):
                return all(abs(_inexact(each)) < INFINITY for _, each in self._outcomes(number, values))
            case App("expectation", (number,)):
                _need(self.value(App("bounded", (number,)), values))
                return reduce(_plus, (_times(*each) for each in self._outcomes(number, values)))
            case App("in", (item, collection)):
                return self._has(collection, as_set(self.value(item, values)), values)
            case App("subset" | "subclass", (part, whole)):
                return all(self._has(whole, each, values) for each in as_set(self.value(part, values)))
        return self._applied(term.op, [self.value(each, values) for each in term.args])

    def _outcomes(self, term, values):
        return [(p, self.value(term, {**values, "outcome": at})) for at, p in enumerate(CHANCES) if p]

    def _has(self, collection, item, values):
        match collection:
            case App("reals" | "integers" as op):
                return _is_exact(item) and (op == "reals" or item.denominator == 1)
            case App("space", (size,)):
                return isinstance(item, tuple) and len(item) == self.value(size, values)
            case App("subsets", (whole,)):
                return isinstance(item, frozenset) and all(self._has(whole, each, values) for each in item)
            case App("hull", (corners,)):
                return in_hull(item, self.value(corners, values))
            case Bind("filter", (variable,), body, (whole,)):
                is_a_candidate = has_sort(item, variable.sort) and self._has(whole, item, values)
                return is_a_candidate and self.value(body, {**values, variable: item})
        return item in as_set(self.value(collection, values))

    def _applied(self, op, arguments):
        if op in _ORDERS and all(isinstance(each, int | Fraction | mp.mpf) for each in arguments):
            return _ORDERS[op](order(*arguments), 0)
        if op in _ORDERS:
            return _ORDERS[op](*map(as_set, arguments))
        if op in _SETS:
            return _SETS[op](*map(as_set, arguments))
        if op not in _ARITHMETIC:
            return self.operators[op](*arguments)
        try:
            return _snapped(_ARITHMETIC[op](*arguments))
        except NoValue:
            if self.junk is None:
                raise
            return self.junk

    def _values_of(self, variable):
        if variable.takes or variable.sort not in ("integer", "real"):
            return self.universe(variable)
        return self.integers if variable.sort == "integer" else self.reals

    def _over_a_set(self, term, values):
        (variable,), members = term.variables, as_set(self.value(term.limits[0], values))
        if term.op == "nth":
            return _entry(_listed(members), self.value(term.limits[1], values))
        bodies = {x: self.value(term.body, {**values, variable: x}) for x in members if has_sort(x, variable.sort)}
        if term.op == "greatest":
            _need(bodies)
            return max(bodies.values(), key=_inexact)
        return frozenset(map(as_set, bodies.values()) if term.op == "image" else filter(bodies.get, bodies))

    def _limit(self, term, values):
        """None if there is none. The tests use only sequences that soon show what they do."""
        far = [self.value(term.body, {**values, term.variables[0]: each}) for each in _FAR]
        return far[0] if len(set(far)) == 1 else INFINITY if far == sorted(set(far)) else None

    def _binder(self, term, values):
        if term.op in ("filter", "image", "greatest", "nth"):
            return self._over_a_set(term, values)
        if term.op == "some":
            (variable,), options = term.variables, self._values_of(term.variables[0])
            return next((x for x in options if self.value(term.body, {**values, variable: x})), next(iter(options)))
        if term.op == "converges":
            return self._limit(term, values) is not None
        if term.op == "limit":
            _need((limit := self._limit(term, values)) is not None)
            return limit
        if term.limits:
            low, high = (self.value(each, values) for each in term.limits)
            ranges = [range(math.ceil(low), math.floor(high) + 1)]
        elif term.op == "least":
            ranges = [range(1, self.integers.stop)]
        else:
            ranges = list(map(self._values_of, term.variables))
        points = ({**values, **dict(zip(term.variables, each, strict=True))} for each in product(*ranges))
        bodies = (self.value(term.body, each) for each in points)
        if term.op == "least":
            found = next((place for place, holds in enumerate(bodies, 1) if holds), None)
            _need(found)
            return found
        if term.op in ("sum", "prod"):
            return reduce(_plus, bodies, 0) if term.op == "sum" else reduce(_times, bodies, 1)
        return {"forall": all, "exists": any, "each": list, "vector": tuple}[term.op](bodies)
