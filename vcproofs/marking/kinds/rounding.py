"""Numerals against `digits` and `decimals`, in exact arithmetic."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from vcproofs.decide.meaning import FullMeaning
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.sorts import COMPARISONS, MIRRORED
from vcproofs.logic.terms import (
    FALSE,
    ZERO,
    Num,
    Rational,
    Term,
    Var,
    app,
    between,
    literal,
    magnitude,
    number,
    operator_of,
    with_children,
)
from vcproofs.marking.results import TOO_COARSE
from vcproofs.marking.showing import value_at
from vcproofs.notation.errors import ReadError
from vcproofs.notation.numerals import Numeral


def place_of(value: Term) -> int | None:
    """The power of ten of a closed number's first significant digit. Zero has none."""
    meaning = FullMeaning()
    if holds(app("=", value, ZERO), meaning=meaning):
        return None
    place = evaluate(app("floor", app("log", app("abs", value), Num(10))), meaning=meaning)
    return place if isinstance(place, int) else None


def rounds_to(value: Term, numeral: Rational, unit: Rational) -> Term:
    """The statement that the value is within half a unit of the numeral."""
    return app("~=", value, number(numeral), number(unit))


def is_rounding(exact: Term, numeral: Numeral | None, announced: bool) -> bool:
    """Whether the numeral may follow the value in a chain. After a plain `=`, it has to show decimals."""
    if numeral is None or exact.free or not numeral.value or not (announced or numeral.unit < 1):
        return False
    unit = numeral.unit * 10**numeral.trailing_zeros if announced else numeral.unit
    return value_at(rounds_to(exact, numeral.value, unit), {}) is True


def coarser_units(numeral: Numeral, unit: Fraction) -> list[Fraction]:
    """The units above `unit` to which the numeral may have been rounded."""
    units = (numeral.unit * 10**zeros for zeros in range(min(numeral.trailing_zeros, 30) + 1))
    return [each for each in units if each > unit] if numeral.value else []


class Precision(NamedTuple):
    digits: int | None
    decimals: int | None

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> "Precision | None":
        return cls(keys.get("digits"), keys.get("decimals")) if "digits" in keys or "decimals" in keys else None

    def unit(self, value: Term) -> Fraction:
        """The unit of the last digit that has to be right. No numeral but 0 has a significant digit of zero right."""
        if self.digits is None:
            return Fraction(1, 10 ** (self.decimals or 0))
        place = place_of(value)
        return Fraction(0) if place is None else Fraction(10) ** (place - self.digits + 1)

    def window(self, value: Rational) -> tuple[Rational, Rational]:
        """The least and the greatest number that round to this one."""
        unit = self.unit(number(value))
        # Just below a power of ten, the digits are ten times finer than the numeral's.
        inner = self.unit(number(magnitude(value) - unit / 2))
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

    def keeps_a_digit(self, value: Term, unit: Fraction) -> bool:
        """Whether rounding the value to this unit is rounding to some number of significant digits."""
        place = place_of(value)
        return self.digits is None or (place is not None and unit <= Fraction(10) ** place)

    def too_coarse(self) -> ReadError:
        wanted = f"{self.decimals} decimal places" if self.digits is None else f"{self.digits} significant digits"
        return ReadError(TOO_COARSE, f"This is rounded too far. Give at least {wanted}.")
