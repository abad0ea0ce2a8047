"""Arithmetic on finite numbers: exact while that is cheap, and on Arb balls otherwise.

Callers check each operation's domain first, since Arb answers a domain error with a NaN and not an exception.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from math import comb, factorial
from typing import Any, TypeAlias

from flint import arb, fmpz

from vcproofs.logic.algebraic import Algebraic, Exact, nth_root, to_ball
from vcproofs.logic.budget import TooLarge, spend
from vcproofs.logic.terms import Rational

Number: TypeAlias = Exact | arb

MAX_EXACT_BITS = 400_000
_RATIONAL = (int, Fraction)


def bits(value: Rational) -> int:
    if type(value) is int:
        return value.bit_length() or 1
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def sign_of(value: Number) -> int | None:
    """-1, 0 or 1; None for a ball that does not tell."""
    if type(value) is Fraction:
        value = value.numerator
    if value > 0:
        return 1
    if value < 0:
        return -1
    # A ball's comparisons are false when undecided, so two of them failing does not make it zero.
    return 0 if not isinstance(value, arb) or value.is_zero() else None


def midpoint(value: Number) -> Fraction:
    """A rational close to the number. It guides searches and printing, and decides nothing."""
    if isinstance(value, _RATIONAL):
        return Fraction(value)
    ball = to_ball(value)
    if not ball.is_finite():
        raise TooLarge("a number with no finite enclosure")
    mantissa, exponent = ball.mid().man_exp()
    if abs(exponent) > MAX_EXACT_BITS:
        raise TooLarge("a number too large or too small to write out")
    return int(mantissa) * Fraction(2) ** int(exponent)


def _binary(operation: Callable[[Any, Any], Any], left: Number, right: Number) -> Number:
    if type(left) is arb or type(right) is arb:
        return operation(to_ball(left), to_ball(right))
    if isinstance(left, _RATIONAL) and isinstance(right, _RATIONAL):
        size = bits(left) + bits(right)
        if size > 4096:
            spend((size >> 12) ** 2)
        if size <= 2 * MAX_EXACT_BITS:
            return operation(left, right)
    else:
        try:
            return operation(left, right)
        except TooLarge:
            pass
    return operation(to_ball(left), to_ball(right))


def _quotient(top: Any, bottom: Any) -> Any:
    """Python's own quotient of two integers is a float."""
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


plus, minus, times, divided = (partial(_binary, each) for each in (operator.add, operator.sub, operator.mul, _quotient))


def integer_power(base: Number, exponent: int) -> Number:
    if exponent == 0:
        return 1
    if isinstance(base, _RATIONAL):
        if base in (0, 1, -1):
            return base if exponent % 2 else abs(base)
        if (size := bits(base) * abs(exponent)) <= MAX_EXACT_BITS:
            spend(size >> 10)
            return (base if exponent > 0 else Fraction(base)) ** exponent
    elif isinstance(base, Algebraic):
        try:
            return base**exponent
        except TooLarge:
            pass
    return to_ball(base) ** fmpz(exponent)


def positive_power(base: Number, exponent: Number, exact: bool) -> Number:
    """A power of a positive base. With `exact`, an irrational root is an algebraic number and not a ball."""
    if isinstance(base, _RATIONAL) and base == 1:
        return 1
    if isinstance(exponent, _RATIONAL) and not isinstance(base, arb) and exponent.denominator <= 64:
        root = _exact_root(base, exponent.denominator, exact)
        if root is not None:
            return integer_power(root, exponent.numerator)
    return (to_ball(base).log() * to_ball(exponent)).exp()


def _exact_root(base: Exact, degree: int, exact: bool) -> Exact | None:
    if isinstance(base, _RATIONAL):
        root = Fraction(int(fmpz(base.numerator).root(degree)), int(fmpz(base.denominator).root(degree)))
        if root**degree == base:
            return root
        if bits(base) > 4096:
            return None
    try:
        return nth_root(base, degree) if exact else None
    except TooLarge:
        return None


def logarithm(value: Number, base: Number | None = None) -> Number:
    if isinstance(value, _RATIONAL) and value == 1:
        return 0
    if base is None:
        return to_ball(value).log()
    ball = to_ball(value).log() / to_ball(base).log()
    if isinstance(value, _RATIONAL) and isinstance(base, _RATIONAL):
        whole = ball.unique_fmpz()
        if whole is not None and bits(base) * abs(whole) <= MAX_EXACT_BITS and Fraction(base) ** int(whole) == value:
            return int(whole)
    return ball


def factorial_of(n: int) -> Number:
    if (size := n * n.bit_length()) <= MAX_EXACT_BITS:
        spend(size >> 10)
        return factorial(n)
    return arb(n + 1).gamma()


def binomial(n: int, k: int) -> Number:
    if not 0 <= k <= n:
        return 0
    k = min(k, n - k)
    if (size := min(n, k * n.bit_length())) <= MAX_EXACT_BITS // 8:
        spend((size >> 7) + (size >> 10) ** 2)
        return comb(n, k)
    return (arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()).exp()


def _extreme(name: str, *values: Number) -> Number:
    if any(isinstance(value, arb) for value in values):
        return reduce(getattr(arb, name), map(to_ball, values))
    return min(values) if name == "min" else max(values)


def _smooth(name: str, at_zero: int) -> Callable[[Number], Number]:
    return lambda x: at_zero if not isinstance(x, arb | Algebraic) and x == 0 else getattr(to_ball(x), name)()


# The operators that have a value at all finite numbers.
TOTAL: dict[str, Callable[..., Number]] = {
    "+": lambda *terms: reduce(plus, terms),
    "*": lambda *factors: reduce(times, factors),
    "neg": lambda x: -x,
    "abs": abs,
    "min": lambda *values: _extreme("min", *values),
    "max": lambda *values: _extreme("max", *values),
    "exp": _smooth("exp", 1),
    "sin": _smooth("sin", 0),
    "cos": _smooth("cos", 1),
    "e": arb.const_e,
    "pi": arb.pi,
}
