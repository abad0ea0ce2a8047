"""The values of closed terms, and the way back from a value to a term."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, fmpz

from vcproofs.logic.algebraic import Algebraic
from vcproofs.logic.arithmetic import Number
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.terms import FALSE, INFINITY, TRUE, App, Labels, Num, Term, add, app, multiply, number


class Infinite(Enum):
    """Plus infinity: the dimension of some classes, and the limit of some sequences."""

    INFINITY = "infinity"


@dataclass(frozen=True)
class Items:
    """A set, in the order in which it was written and with any repeats, since a labeling follows that order."""

    items: tuple["Value", ...]


@dataclass(frozen=True)
class Pair:
    first: "Value"
    second: "Value"


# A point is a tuple, a labeling is a string of signs, and a class is its own closed term or a finite set of sets.
Value: TypeAlias = bool | Number | Infinite | tuple[Number, ...] | Items | frozenset["Value"] | Pair | str | Term


def in_order(members: frozenset[Value]) -> list[Value]:
    """Numbers rise, and smaller sets come first."""

    def key(value: Value) -> tuple[Any, ...]:
        if isinstance(value, frozenset):
            return 2, len(value), sorted(map(key, value))
        if isinstance(value, tuple | Pair):
            return 1, [key(each) for each in (value if isinstance(value, tuple) else (value.first, value.second))]
        return (3, repr(value)) if isinstance(value, str | Term) else (0, value)

    return sorted(members, key=key)


def term_of(value: Value) -> Term:
    """A closed term with exactly this value. A ball has none."""
    match value:
        case bool():
            return TRUE if value else FALSE
        case int() | Fraction():
            return number(value)
        case Algebraic():
            return _algebraic_term(value)
        case Infinite():
            return INFINITY
        case tuple():
            return App("tuple", tuple(map(term_of, value)))
        case Items(items):
            return App("set", tuple(map(term_of, items)))
        case frozenset():
            return App("set", tuple(map(term_of, in_order(value))))
        case Pair(first, second):
            return app("pair", term_of(first), term_of(second))
        case str():
            return Labels(value)
        case Term():
            return value
    raise TooLarge("a number that is known only approximately")


def is_exact(value: Value) -> bool:
    if isinstance(value, Items):
        return all(map(is_exact, value.items))
    return all(map(is_exact, value)) if isinstance(value, tuple) else not isinstance(value, arb)


def _algebraic_term(value: Algebraic) -> Term:
    if len(value.coefficients) > 3:
        return app("algebraic", Num(value.rank + 1), *map(number, value.coefficients))
    c, b, a = value.coefficients
    outside, radicand = 1, b * b - 4 * a * c
    for factor, power in fmpz(radicand).factor_smooth(12):
        outside *= int(factor) ** (power // 2)
    scale = Fraction(outside, 2 * a)
    root = multiply(Num(scale.numerator), app("sqrt", Num(radicand // outside**2)))
    if scale.denominator > 1:
        root = app("/", root, Num(scale.denominator))
    return add(number(Fraction(-b, 2 * a)), root if value.rank else app("neg", root))
