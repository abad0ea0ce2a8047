"""A triangle that holds some points of the plane and avoids others, or the exact answer that there is none.

Each side may as well touch the hull of the points inside, so a side is a direction, and it shuts out the points
that lie further that way. A triangle is three directions, each less than a half turn from the next.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias, cast

from vcproofs.hypotheses.geometry.stand_ins import approximation, is_exact, is_rational
from vcproofs.hypotheses.points import Coordinate, Point, Points
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import spend
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.terms import Rational

_Pair: TypeAlias = tuple[Exact, Exact]

_ROUNDING_ERROR = Fraction(1, 2**100)


def separating_triangles(inside: Points, outside: Points) -> Iterator[Points | None]:
    """Candidates for the caller to recheck, or None once it is certain that there is no such triangle.

    No point of `outside` may be in the hull of `inside`.
    """
    if not inside:
        left = int(max((approximation(x) for x, _ in outside), default=0)) + 1
        yield (left, 0), (left + 1, 0), (left, 1)
        return
    if not is_rational(inside + outside) and (guess := _search(_roughly(inside), _roughly(outside), _ROUNDING_ERROR)):
        yield guess
    if is_exact(inside + outside):
        yield _search(cast(Sequence[_Pair], inside), cast(Sequence[_Pair], outside), 0)


def _roughly(points: Sequence[Point]) -> list[_Pair]:
    """Irrational coordinates are put on one fine grid, so that equal ones stay equal."""

    def rough(value: Coordinate) -> Rational:
        return value if isinstance(value, int | Fraction) else Fraction(round(approximation(value) * 2**160), 2**160)

    return [(rough(x), rough(y)) for x, y in points]


def _search(inside: Sequence[_Pair], outside: Sequence[_Pair], tolerance: Rational) -> Points | None:
    tangents = [[_Ray.of(*ray) for ray in _tangents(point, inside)] for point in outside]
    directions = _directions([ray for rays in tangents for ray in rays], tolerance)
    total, half = len(directions), len(directions) // 2
    spend(total * len(outside) // 2 + total * half // 20)
    shut = [
        sum(all(ray.opposes(direction) for ray in rays) << bit for bit, rays in enumerate(tangents))
        for direction in directions
    ]
    everything = (1 << len(outside)) - 1
    # The directions that shut out one point form an arc, so from each start it is best to turn as far as possible.
    following = [_furthest(start, shut) for start in range(total)]
    for first in range(total):
        second = following[first]
        third = following[second]
        if (first - third) % total < half and shut[first] | shut[second] | shut[third] == everything:
            return _vertices([directions[each] for each in (first, second, third)], _roughly(inside), _roughly(outside))
    return None


def _furthest(start: int, shut: list[int]) -> int:
    """The last direction within a half turn such that no arc lies wholly between it and the start."""
    total, pending = len(shut), 0
    for step in range(1, total // 2):
        here = shut[(start + step) % total]
        if pending & ~here:
            return (start + step - 1) % total
        pending |= here & ~shut[start]
    return (start + total // 2 - 1) % total


class _Ray(NamedTuple):
    """A vector's product with (1, s) has the sign of `sign * (s - slope)`, or of `sign` if the vector is level."""

    slope: Exact | None
    sign: int

    @staticmethod
    def of(x: Exact, y: Exact) -> "_Ray":
        return _Ray(-x * (Fraction(1) / y), 1 if y > 0 else -1) if y != 0 else _Ray(None, 1 if x > 0 else -1)

    def opposes(self, direction: _Pair) -> bool:
        side, rise = direction
        return (side * self.sign < 0) == (self.slope is None or self.slope < side * rise)


def _directions(tangents: Sequence[_Ray], tolerance: Rational) -> list[_Pair]:
    """Rational directions in counterclockwise order, closed under reversal, three in each stretch that matters.

    What a direction shuts out changes only where it is square to a tangent from a point outside to the hull.
    """
    slopes = sorted({0, *(ray.slope for ray in tangents if ray.slope is not None)})
    ends = [slopes[0] - 4, *slopes, slopes[-1] + 4]
    stretches = [(low, high) for low, high in pairwise(ends) if not tolerance or high - low > tolerance]
    rightwards: list[_Pair] = [(1, slope) for stretch in stretches for slope in _three_between(*stretch)]
    return rightwards + [(-x, -y) for x, y in rightwards]


def _tangents(point: _Pair, hull: Sequence[_Pair]) -> Iterator[_Pair]:
    spend(len(hull))
    rays = [(x - point[0], y - point[1]) for x, y in hull]
    for side in (1, -1):
        best = rays[0]
        for ray in rays[1:]:
            if side * _cross(best, ray) > 0:
                best = ray
        yield best


def _three_between(low: Exact, high: Exact) -> list[Fraction]:
    start, end, scale = approximation(low), approximation(high), 1
    if not start < end:
        raise Unevaluable("two directions are too close to tell apart")
    while (end - start) * scale < 8:
        scale *= 2
    slopes = [Fraction(round((start + (end - start) * step / 4) * scale), scale) for step in (1, 2, 3)]
    if not (low < slopes[0] and slopes[-1] < high):
        raise Unevaluable("two directions are too close to tell apart")
    return slopes


def _vertices(sides: list[_Pair], inside: Sequence[_Pair], outside: Sequence[_Pair]) -> Points:
    """Each side is put halfway between the hull and the nearest point that it shuts out."""
    levels = []
    for side in sides:
        reach = max(_dot(side, point) for point in inside)
        beyond = min((level for point in outside if (level := _dot(side, point)) > reach), default=reach + 2)
        levels.append(_three_between(reach, beyond)[1])
    vertices = []
    for first, second in ((0, 1), (1, 2), (2, 0)):
        (a, b), (c, d), p, q = sides[first], sides[second], levels[first], levels[second]
        scale = Fraction(1) / _cross((a, b), (c, d))
        vertices.append(((p * d - b * q) * scale, (a * q - p * c) * scale))
    return tuple(vertices)


def _dot(left: _Pair, right: _Pair) -> Exact:
    return left[0] * right[0] + left[1] * right[1]


def _cross(left: _Pair, right: _Pair) -> Exact:
    return left[0] * right[1] - left[1] * right[0]
