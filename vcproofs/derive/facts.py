"""The sign of a form, with the sum of products that shows it. Facts combine without making any theorem."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flint import fmpq

from vcproofs.derive.rules import Lazy, Proof
from vcproofs.kernel.polynomials import Coefficient, Poly
from vcproofs.kernel.refutations import Factor, compared
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.terms import Term

UNIT = Poly.of(1)
NOTHING = Poly.of(0)
_ONE = fmpq(1)


class Piece(NamedTuple):
    """A summand of the kernel's, with the theorems from which its factors come."""

    coefficient: Coefficient
    factors: tuple[Factor, ...] = ()
    premises: tuple[Theorem, ...] = ()
    weight: Poly | None = None


class Fact:
    """`poly op 0`, where op is `>`, `>=` or `=`. The pieces add up to the form."""

    __slots__ = ("op", "pieces", "poly")

    def __init__(self, poly: Poly, op: str, pieces: Callable[[], list[Piece]]) -> None:
        self.poly = poly
        self.op = op
        self.pieces = Lazy(pieces)

    def __repr__(self) -> str:
        return f"{self.poly} {self.op} 0"

    @property
    def is_strict(self) -> bool:
        return self.op == ">"

    def scaled(self, factor: Coefficient) -> "Fact":
        """By a positive number, unless it is an equation."""
        if factor == 1:
            return self
        return Fact(
            self.poly.scaled(factor),
            self.op,
            lambda: [Piece(each.coefficient * factor, *each[1:]) for each in self.pieces()],
        )

    def weighted(self, weight: Poly) -> "Fact":
        """An equation times any form."""
        if weight.constant is not None:
            return self.scaled(weight.constant)

        def pieces() -> list[Piece]:
            return [each._replace(weight=each.weight * weight if each.weight else weight) for each in self.pieces()]

        return Fact(self.poly * weight, "=", pieces)

    def restated(self, poly: Poly) -> "Fact":
        """With a form that differs only by denominators multiplied through."""
        return Fact(poly, self.op, self.pieces)


def constant(value: Coefficient) -> Fact:
    """That a rational is positive, or is zero."""
    return Fact(UNIT.scaled(value), ">" if value else "=", lambda: [Piece(value)] if value else [])


def square(poly: Poly) -> Fact:
    return Fact(poly * poly, ">=", lambda: [Piece(_ONE, weight=poly)])


def identity(poly: Poly) -> Fact:
    """A form that is zero once its denominators are multiplied through."""
    return Fact(poly, "=", list)


def total(facts: Iterable[Fact], poly: Poly | None = None) -> Fact:
    parts = list(facts)
    ops = {part.op for part in parts}
    op = ">" if ">" in ops else ">=" if ">=" in ops else "="
    poly = Poly.total(part.poly for part in parts) if poly is None else poly
    return Fact(poly, op, lambda: [piece for part in parts for piece in part.pieces()])


def stated(comparison: Term, origin: Proof) -> Fact:
    """A comparison other than `!=` that the origin, taken apart, asserts."""
    found, op = compared(comparison)
    return Fact(found.poly, op, lambda: [Piece(_ONE, (Factor(comparison),), (origin(),))])


def promised(poly: Poly, op: str, make: Callable[[], Theorem]) -> Fact:
    """The theorem, when it is made, compares two terms whose difference has this form."""

    def pieces() -> list[Piece]:
        theorem = make()
        return [Piece(_ONE, (Factor(theorem.claim),), (theorem,))]

    return Fact(poly, op, pieces)
