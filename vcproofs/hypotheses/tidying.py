"""Making exact values pleasant to read without losing the property that they were found for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import TypeVar, cast

from vcproofs.hypotheses.points import Coordinate, Points
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.arithmetic import midpoint
from vcproofs.logic.budget import attempt
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.terms import Term

_Name = TypeVar("_Name")

_WORK = 10_000
_DENOMINATORS = (1, 2, 4, 10, 100, 1000)


def tidied(
    values: Mapping[_Name, Coordinate], still_good: Callable[[Mapping[_Name, Coordinate]], bool]
) -> dict[_Name, Coordinate]:
    """The values with as many as possible rounded, one at a time."""
    best = dict(values)

    def round_each() -> None:
        for variable, value in values.items():
            for simpler in () if isinstance(value, Term) else _roundings(value):
                if still_good({**best, variable: simpler}):
                    best[variable] = simpler
                    break

    with suppress(Unevaluable):
        attempt(_WORK, round_each)
    return best


def _roundings(value: Exact) -> Iterator[Fraction]:
    centre = midpoint(value)
    seen = set()
    for denominator in _DENOMINATORS:
        if centre.denominator <= denominator and centre == value:
            return
        ends = (Fraction(rounding(centre * denominator), denominator) for rounding in (round, floor, ceil))
        for end in ends:
            if end not in seen:
                seen.add(end)
                yield end


def tidied_points(points: Points, still_good: Callable[[Points], bool]) -> Points:
    """Distinct points with ranks for coordinates if that will do, and otherwise rounded."""

    def gathered(values: Mapping[tuple[int, int], Coordinate]) -> Points:
        return tuple(tuple(values[row, axis] for axis in range(len(point))) for row, point in enumerate(points))

    def is_good(candidate: Points) -> bool:
        return len(set(candidate)) == len(points) and still_good(candidate)

    columns = cast(list[tuple[Exact, ...]], list(zip(*points, strict=True)))
    ranks = tuple(zip(*([sorted(set(column)).index(value) for value in column] for column in columns), strict=True))
    with suppress(Unevaluable):
        if attempt(_WORK, lambda: is_good(ranks)):
            return ranks
    values = {(row, axis): value for row, point in enumerate(points) for axis, value in enumerate(point)}
    return gathered(tidied(values, lambda each: is_good(gathered(each))))
