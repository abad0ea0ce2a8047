"""Rational vectors that stand in for irrational ones.

Which labelings a linear class gives depends only on the signs of the determinants of its vectors. So rational
approximations do as well as the vectors themselves, once balls have shown that every such sign is the same.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import cast

from flint import arb, arb_mat, ctx

from vcproofs.hypotheses.points import Coordinate
from vcproofs.logic.algebraic import Exact, to_ball
from vcproofs.logic.arithmetic import Number, midpoint
from vcproofs.logic.budget import spend
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.terms import Rational, Term

Vectors = Sequence[Sequence[Coordinate]]

_RATIONAL = (int, Fraction)
_PRECISION = 256
_MAX_DETERMINANTS = 100_000


def is_rational(vectors: Vectors) -> bool:
    return all(type(entry) in _RATIONAL for vector in vectors for entry in vector)


def is_exact(vectors: Vectors) -> bool:
    return not any(isinstance(entry, Term) for vector in vectors for entry in vector)


def exact_vectors(vectors: Vectors) -> Sequence[Sequence[Exact]]:
    """Vectors with the same signs of determinants that exact arithmetic can work on, rational if possible."""
    if not is_rational(vectors) and (stand_ins := _stand_ins(vectors)) is not None:
        return stand_ins
    if not is_exact(vectors):
        raise Unevaluable("these points are too nearly in special position for their coordinates to be compared")
    return cast(Sequence[Sequence[Exact]], vectors)


def approximation(value: Coordinate) -> Fraction:
    with ctx.workprec(_PRECISION):
        return midpoint(_ball(value) if isinstance(value, Term) else value)


def bounds_on(value: Coordinate) -> tuple[Fraction, Fraction]:
    """Rationals that the value is sure to lie between."""
    if isinstance(value, int | Fraction):
        return Fraction(value), Fraction(value)
    with ctx.workprec(_PRECISION):
        ball = _ball(value)
        return midpoint(ball.lower()), midpoint(ball.upper())


def _ball(value: Coordinate) -> arb:
    return to_ball(cast(Number, evaluate(value, exact=False)) if isinstance(value, Term) else value)


def _stand_ins(vectors: Vectors) -> list[tuple[Rational, ...]] | None:
    distinct = list(dict.fromkeys(map(tuple, vectors)))
    width = len(distinct[0])
    order = min(len(distinct), width)
    if comb(len(distinct), order) > _MAX_DETERMINANTS:
        return None
    spend(comb(len(distinct), order) * order)
    with ctx.workprec(_PRECISION):
        # Each ball is widened to take in its stand-in, so a determinant that excludes zero has one sign on both.
        exact = {vector: tuple(map(_nearby, vector)) for vector in distinct}
        balls = {v: [_ball(a).union(to_ball(b)) for a, b in zip(v, exact[v], strict=True)] for v in distinct}
        for chosen in combinations(distinct, order):
            if not is_rational(chosen):
                matrix = arb_mat([balls[vector] for vector in chosen])
                determinant = (matrix if order == width else matrix * matrix.transpose()).det()
                if not (determinant > 0 or determinant < 0):
                    return None
    return [exact[tuple(vector)] for vector in vectors]


def _nearby(value: Coordinate) -> Rational:
    if isinstance(value, int | Fraction):
        return value
    with ctx.workprec(96):
        return midpoint(_ball(value))
