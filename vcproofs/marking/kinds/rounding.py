"""Numerals against `digits` and `decimals`, in exact arithmetic."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from vcproofs.decide.meaning import FullMeaning
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.terms import ZERO, Num, Rational, Term, app, number
from vcproofs.marking.results import TOO_COARSE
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

    def keeps_a_digit(self, value: Term, unit: Fraction) -> bool:
        """Whether rounding the value to this unit is rounding to some number of significant digits."""
        place = place_of(value)
        return self.digits is None or (place is not None and unit <= Fraction(10) ** place)

    def too_coarse(self) -> ReadError:
        wanted = f"{self.decimals} decimal places" if self.digits is None else f"{self.digits} significant digits"
        return ReadError(TOO_COARSE, f"This is rounded too far. Give at least {wanted}.")
