"""A formula that only compares its variables treats points as it treats their ranks.

An increasing map of the line onto itself takes the one to the other, and keeps every comparison.
"""

from fractions import Fraction
from math import floor
from typing import cast

from vcproofs.caching import memoised
from vcproofs.hypotheses.points import Points
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.statements import only_compares
from vcproofs.logic.terms import Rational


class Ranks:
    """`points` has the ranks of the coordinates, among those of all axes."""

    def __init__(self, points: Points) -> None:
        self._values = sorted({cast(Rational, each) for point in points for each in point})
        rank_of = {value: rank for rank, value in enumerate(self._values)}
        self.points: Points = tuple(tuple(rank_of[cast(Rational, each)] for each in point) for point in points)

    def value_at(self, rank: Rational) -> Rational:
        """Linear between the ranks, and of slope 1 beyond them."""
        values, last = self._values, len(self._values) - 1
        if not 0 < rank < last:
            return values[0] + rank if rank <= 0 else values[last] + rank - last
        below = floor(rank)
        return values[below] + (rank - below) * (values[below + 1] - values[below])


def ranks_for(formula: Formula, points: Points) -> Ranks | None:
    is_rational = all(isinstance(each, int | Fraction) for point in points for each in point)
    return Ranks(points) if points and is_rational and _is_ordinal(formula) else None


@memoised(256)
def _is_ordinal(formula: Formula) -> bool:
    return only_compares(formula.condition) and only_compares(formula.constraint)
