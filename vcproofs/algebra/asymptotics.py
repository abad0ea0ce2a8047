"""Limits at infinity by leading terms. Nothing is taken to be generic: an unknown sign raises `OpenSign`."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.poly import Bracket, Monomial, Poly
from vcproofs.algebra.powers import exponential, logarithm, power, quotient
from vcproofs.logic.budget import spend
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.terms import App, Num, Term, Var, app, operator_of
from vcproofs.translation import deferred

_MAX_DEPTH = 16
_CANCELS = deferred("the leading terms of the sequence may cancel")
_NOTHING, _UNIT = Poly.of(0), Poly.of(1)


class Unbounded(Enum):
    ABOVE = 1
    BELOW = -1


class OpenSign(Exception):
    """The limit may depend on the sign of this constant."""

    def __init__(self, constant: Poly) -> None:
        super().__init__()
        self.constant = constant


class _Leading(NamedTuple):
    """A sequence that is (coefficient + o(1)) exp(exponent). The coefficient does not depend on the index."""

    coefficient: Poly
    exponent: Poly


class _Piece(NamedTuple):
    whole: Poly
    leading: _Leading


class Asymptotics:
    """`chosen` has the signs of the constants on which cases have been split."""

    def __init__(self, k: Knowledge, index: Var, chosen: dict[Poly, int]) -> None:
        self.k = k
        self.index = index
        self.chosen = chosen
        self.depth = 0

    def limit(self, sequence: Poly) -> Poly | Unbounded:
        fixed = Poly({monomial: each for monomial, each in sequence.terms.items() if not self._moving(monomial)})
        groups = self._groups(sequence - fixed)
        if all(self._height(moving) is not None for moving in groups):
            # Each of N, ln N, ln ln N, ... outgrows the next.
            signs = (self._sign(groups[moving]) for moving in sorted(groups, key=lambda each: self._height(each) or 0))
            return next((Unbounded(sign) for sign in signs if sign), fixed)
        found = self._leading(sequence - fixed, sign_matters=False)
        if found is None or (scale := self.limit(found.exponent)) is Unbounded.BELOW:
            return fixed
        if isinstance(scale, Poly):
            return fixed + found.coefficient * exponential(self.k, scale)
        return Unbounded(self._sign(found.coefficient))

    def _moving(self, monomial: Monomial) -> Monomial:
        return tuple(factor for factor in monomial if self.index in factor[0].free)

    def _groups(self, sequence: Poly) -> dict[Monomial, Poly]:
        """The coefficient of each product that depends on the index."""
        return sequence.grouped(lambda atom: self.index in atom.free)

    def _height(self, moving: Monomial) -> int | None:
        """How many logarithms of the index it is, if it is nothing else."""
        if len(moving) != 1 or moving[0][1] != 1:
            return None
        atom, height = moving[0][0], 0
        while operator_of(atom) == "ln":
            atom, height = atom.children[0], height + 1
        return height if atom == self.index else None

    def _sign(self, constant: Poly) -> int:
        signs = self.k.signs(constant)
        if len(signs) == 1:
            return min(signs)
        content, rest = primitive(constant)
        if rest not in self.chosen:
            raise OpenSign(rest)
        return self.chosen[rest] if content > 0 else -self.chosen[rest]

    def _leading(self, sequence: Poly, sign_matters: bool = True) -> _Leading | None:
        """None for a sequence of zeros. The coefficient is not zero, if its sign matters or the scale is unbounded."""
        spend(50)
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Unevaluable(_CANCELS)
        pieces = []
        for moving, fixed in self._groups(self._with_logarithms_split(sequence)).items():
            if product := self._of_product(moving):
                leading = _Leading(fixed * product.coefficient, product.exponent)
                pieces.append(_Piece(Poly({moving: 1}) * fixed, leading))
        found = self._of_sum(pieces, sign_matters)
        self.depth -= 1
        return found

    def _of_sum(self, pieces: list[_Piece], sign_matters: bool) -> _Leading | None:
        if not pieces:
            return None
        tied, total = self._dominant(pieces)
        is_bounded = not sign_matters and self.limit(total.exponent) is not Unbounded.ABOVE
        if is_bounded or self._sign(total.coefficient):
            return total
        others = [piece for piece in pieces if piece not in tied]
        live = [piece for piece in tied if self._sign(piece.leading.coefficient)]
        if len(live) < len(tied):
            return self._of_sum(others + live, sign_matters)
        if len(live) != 2:
            raise Unevaluable(_CANCELS)
        return self._of_sum(others + self._difference(*live), sign_matters)

    def _dominant(self, pieces: list[_Piece]) -> tuple[list[_Piece], _Leading]:
        """The pieces on the greatest scale, and their sum."""
        tied, total = pieces[:1], pieces[0].leading
        for piece in pieces[1:]:
            gap = self.limit(piece.leading.exponent - total.exponent)
            if gap is Unbounded.ABOVE:
                tied, total = [piece], piece.leading
            elif isinstance(gap, Poly):
                share = piece.leading.coefficient * exponential(self.k, gap)
                tied, total = [*tied, piece], _Leading(total.coefficient + share, total.exponent)
        return tied, total

    def _difference(self, first: _Piece, second: _Piece) -> list[_Piece]:
        """Where a/b tends to 1, a - b is asymptotic to b ln(a/b)."""
        try:
            rate = self._leading(logarithm(self.k, quotient(self.k, first.whole, -second.whole)))
        except Unevaluable as error:
            raise Unevaluable(_CANCELS) from error
        if rate is None:
            return []
        leading = _Leading(-second.leading.coefficient * rate.coefficient, second.leading.exponent + rate.exponent)
        return [_Piece(first.whole + second.whole, leading)]

    def _with_logarithms_split(self, sequence: Poly) -> Poly:
        """ln(t + r) is ln(t) + ln(1 + r/t) for the dominant term t, so that ln(N + 1) - ln(N) cancels exactly."""
        total = _NOTHING
        for monomial, coefficient in sequence.ordered:
            product = Poly.of(coefficient)
            for atom, exponent in monomial:
                split = self._split_logarithm(atom) if exponent == 1 else None
                product *= Poly({((atom, exponent),): 1}) if split is None else split
            total += product
        return total

    def _split_logarithm(self, atom: Term) -> Poly | None:
        inner = atom.children[0] if operator_of(atom) == "ln" and self.index in atom.free else None
        if not isinstance(inner, Bracket):
            return None
        pieces = [
            _Piece(Poly({moving: 1}) * fixed, product)
            for moving, fixed in self._groups(inner.poly).items()
            if self._sign(fixed) and (product := self._of_product(moving))
        ]
        tied = self._dominant(pieces)[0] if pieces else []
        if len(tied) != 1 or tied[0].whole == _UNIT or not self.k.is_positive(tied[0].whole):
            return None
        ratio = Poly.total(quotient(self.k, piece.whole, tied[0].whole) for piece in pieces if piece != tied[0]) + 1
        return logarithm(self.k, tied[0].whole) + (Poly.atom(app("ln", Bracket(ratio))) if ratio != _UNIT else 0)

    def _of_product(self, moving: Monomial) -> _Leading | None:
        coefficient, exponent = _UNIT, _NOTHING
        for atom, times in moving:
            found = self._of_atom(atom)
            if found is None:
                return None
            coefficient *= power(self.k, found.coefficient, Poly.of(times))
            exponent += found.exponent * times
        return _Leading(coefficient, exponent)

    def _of_atom(self, atom: Term) -> _Leading | None:
        k = self.k
        if self._height(((atom, 1),)) is not None:
            return _Leading(_UNIT, Poly.atom(app("ln", atom)))
        match atom:
            case Bracket():
                return self._leading(atom.poly)
            case App("exp", (inner,)):
                return _Leading(_UNIT, k.normal(inner))
            case App("^", (base, exponent)) if k.is_positive(k.normal(base)):
                return _Leading(_UNIT, k.normal(exponent) * logarithm(k, k.normal(base)))
            case App("ln", (inner,)):
                return self._of_logarithm(inner.poly if isinstance(inner, Bracket) else k.normal(inner))
            case App("floor", (inner,)) if isinstance(self.limit(k.normal(inner)), Unbounded):
                return self._leading(k.normal(inner))
            case App("!", (inner,)) if self.limit(n := k.normal(inner)) is Unbounded.ABOVE:
                # Stirling's formula.
                root = k.normal(app("sqrt", app("*", Num(2), App("pi"))))
                return _Leading(root, (n + Fraction(1, 2)) * logarithm(k, n) - n)
        raise Unevaluable("limits are found only for powers, roots, exponentials, logarithms and factorials")

    def _of_logarithm(self, argument: Poly) -> _Leading | None:
        found = self._leading(argument)
        if found is None:
            raise Unevaluable("the sequence is not defined")
        scale = self.limit(found.exponent)
        if isinstance(scale, Unbounded):
            return self._leading(found.exponent)
        value = found.coefficient * exponential(self.k, scale)
        if self._sign(value - 1):
            return _Leading(logarithm(self.k, value), _NOTHING)
        return self._leading(argument - 1)
