"""What it means for a numeral to be right to some `digits` or `decimals`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from vcproofs.logic.sorts import COMPARISONS, MIRRORED
from vcproofs.logic.terms import (
    FALSE,
    Rational,
    Term,
    Var,
    all_of,
    any_of,
    app,
    between,
    literal,
    magnitude,
    number,
    operator_of,
    with_children,
)

_TEN = Fraction(10)


def first_place(value: Rational) -> int | None:
    """The power of ten of the first significant digit. Zero has none."""
    if not value:
        return None
    size = Fraction(magnitude(value))
    place = (size.numerator.bit_length() - size.denominator.bit_length()) * 30103 // 100000 + 1
    while _TEN**place > size:
        place -= 1
    return place


def rounds_to(value: Term, numeral: Rational, unit: Rational) -> Term:
    """The statement that the value is within half a unit of the numeral."""
    return app("~=", value, number(numeral), number(unit))


class Precision(NamedTuple):
    digits: int | None
    decimals: int | None

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> "Precision | None":
        return cls(keys.get("digits"), keys.get("decimals")) if "digits" in keys or "decimals" in keys else None

    def unit(self, place: int | None) -> Fraction:
        """Of the last digit that has to be right, in a value whose first is at this place. Zero has to be exact."""
        if self.digits is None:
            return Fraction(1, 10 ** (self.decimals or 0))
        return Fraction(0) if place is None else _TEN ** (place - self.digits + 1)

    def agrees(self, value: Term, numeral: Rational) -> Term:
        """That the numeral is right. The digits are the value's, which may start at a neighbouring place."""
        place = first_place(numeral)
        if self.digits is None or place is None:
            return rounds_to(value, numeral, self.unit(None))
        return any_of(
            all_of([app(">=", app("abs", value), number(_TEN**each)), rounds_to(value, numeral, self.unit(each))])
            for each in (place - 1, place, place + 1)
        )

    def window(self, value: Rational) -> tuple[Rational, Rational]:
        """The least and the greatest number that round to this one."""
        unit = self.unit(first_place(value))
        # Just below a power of ten, the digits are ten times finer than the numeral's.
        inner = self.unit(first_place(magnitude(value) - unit / 2))
        below, above = (inner, unit) if value > 0 else (unit, inner)
        return value - below / 2, value + above / 2

    def moved(self, bounds: Term, outwards: bool) -> Term:
        """The weakest or the strongest statement that these bounds on one unknown may be a rounding of."""
        op, sides = operator_of(bounds), bounds.children
        if op in ("and", "or"):
            return with_children(bounds, [self.moved(each, outwards) for each in sides])
        if op in COMPARISONS and isinstance(sides[1], Var):
            op, sides = MIRRORED[op], sides[::-1]
        if (
            op not in ("<", "<=", "=", ">=", ">")
            or operator_of(sides[1]) == "/"
            or (value := literal(sides[1])) is None
        ):
            return bounds
        low, high = map(number, self.window(value))
        if low == high:
            return bounds
        if op == "=":
            return between(low, sides[0], high) if outwards else FALSE
        if op in ("<", "<="):
            return app("<=", sides[0], high) if outwards else app("<", sides[0], low)
        return app(">=", sides[0], low) if outwards else app(">", sides[0], high)
