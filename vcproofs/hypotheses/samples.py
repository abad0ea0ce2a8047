"""Small tidy sets of distinct points to try things on, the same in every run."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, count, islice
from random import Random

from vcproofs.hypotheses.geometry.arrangements import count_cells
from vcproofs.hypotheses.geometry.stand_ins import exact_vectors
from vcproofs.hypotheses.points import Domain, Point, Points
from vcproofs.logic.budget import spend
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Rational

_TRIES = 30


def sample_sets(domain: Domain, size: int, number: int) -> Iterator[Points]:
    """At most this many sets in general position, on grids that start small and near the origin."""
    sets = (_on_a_grid(domain, size, Random(seed), seed) for seed in range(_TRIES * number))
    return islice((each for each in sets if each and (domain.members or in_general_position(each))), number)


def degenerate_sets(domain: Domain, size: int) -> Iterator[Points]:
    """Endless tries at sets with ties: on tiny grids, and in lines and planes. A failed try is an empty set."""
    for seed in count():
        random = Random(seed)
        span = 1 + seed % domain.dimension
        steps = [[random.randint(-1, 2) for _ in domain.coordinates] for _ in range(span)]
        if span == domain.dimension:
            steps = [[int(row == column) for column in range(span)] for row in range(span)]
        width = _least_width(size, span) + random.randint(0, 2)
        low = -(width // 2) if seed % 3 == 2 else 0
        amounts = ([random.randrange(low, low + width) for _ in steps] for _ in range(_TRIES * size))
        yield _first_distinct(domain, size, (_combination(each, steps) for each in amounts))


def in_general_position(points: Points) -> bool:
    """No more of the points lie in a hyperplane than must."""
    spend(len(points))
    vectors = exact_vectors([(*point, 1) for point in points])
    order = min(len(vectors), len(vectors[0]))
    return all(count_cells(chosen) == 1 << order for chosen in combinations(vectors, order))


def _on_a_grid(domain: Domain, size: int, random: Random, seed: int) -> Points:
    if domain.members:
        return tuple(sorted(random.sample(domain.members, size))) if size <= len(domain.members) else ()
    width = size + seed // 4 if domain.dimension == 1 else _least_width(size, 2) + 1 + seed // 8
    low = -(width // 2) if seed % 4 == 3 else 0
    fine = seed % 10 == 9 and all(each.sort is Sort.REAL for each in domain.coordinates)
    unit: Rational = Fraction(1, width) if fine else 1
    tries = (tuple(unit * random.randrange(low, low + width) for _ in domain.coordinates) for _ in range(_TRIES * size))
    return _first_distinct(domain, size, tries)


def _least_width(size: int, dimension: int) -> int:
    return next(width for width in count(1) if width**dimension >= size)


def _combination(amounts: list[int], steps: list[list[int]]) -> Point:
    return tuple(sum(a * b for a, b in zip(amounts, column, strict=True)) for column in zip(*steps, strict=True))


def _first_distinct(domain: Domain, size: int, tries: Iterator[Point]) -> Points:
    found: set[Point] = set()
    for point in tries:
        spend(1)
        try:
            if domain.contains(point):
                found.add(point)
        except Unevaluable:
            continue
        if len(found) == size:
            return tuple(sorted(found))
    return ()
