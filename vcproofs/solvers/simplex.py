"""Exact feasibility of homogeneous linear inequalities, with a certificate either way."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from flint import fmpq

from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import spend


@dataclass(frozen=True)
class Solution:
    vector: tuple[Exact, ...]


@dataclass(frozen=True)
class Contradiction:
    """Non-negative weights, not all zero on the strict rows, under which the rows add up to zero."""

    weights: tuple[Exact, ...]


def solve_inequalities(rows: Sequence[Sequence[Exact]], strict: Sequence[bool], size: int) -> Solution | Contradiction:
    """A vector of this size whose product with each row is at least 0, and above 0 where the row is strict.

    The first phase of the simplex method looks for the contradiction, so the tableau has a row for each unknown and
    not for each inequality. If there is none, the dual prices are a solution.
    """
    if not all(type(entry) in (int, Fraction) for row in rows for entry in row):
        is_solved, entries = _pivoted(rows, strict, size, Fraction(1))
    else:
        # FLINT's rationals are many times quicker than Python's, but do not mix with algebraic numbers.
        quick = [[fmpq(*cast(Fraction, entry).as_integer_ratio()) for entry in row] for row in rows]
        is_solved, entries = _pivoted(quick, strict, size, fmpq(1))
        entries = [each if type(each) is int else Fraction(int(each.p), int(each.q)) for each in entries]
    return Solution(tuple(entries)) if is_solved else Contradiction(tuple(entries))


def _pivoted(rows: Sequence[Sequence[Any]], strict: Sequence[bool], size: int, one: Any) -> tuple[bool, list[Any]]:
    """Whether there is a solution, and its entries or else the contradiction's."""
    count, height = len(rows), size + 1
    lines = [[row[axis] for row in rows] for axis in range(size)] + [list(map(int, strict))]
    costs = [-sum(column) for column in zip(*lines, strict=True)] + [-1] + [0] * height
    # After the weights come the right-hand side and the artificial variables, in the order of the ratio test.
    tableau = [
        [*line, int(place == size), *(int(place == other) for other in range(height))]
        for place, line in enumerate(lines)
    ]
    basis: list[int | None] = [None] * height
    while costs[count] != 0:
        entering = min(range(count), key=costs.__getitem__, default=None)
        if entering is None or not costs[entering] < 0:
            return True, [cost - 1 for cost in costs[count + 1 : -1]]
        spend(1 + height * len(costs) // 4)
        leaving = _leaving(tableau, entering, count, one)
        scale = one / tableau[leaving][entering]
        pivot = [entry and entry * scale for entry in tableau[leaving]]
        tableau = [pivot if place == leaving else _cleared(line, pivot, entering) for place, line in enumerate(tableau)]
        costs = _cleared(costs, pivot, entering)
        basis[leaving] = entering
    weights = {column: line[count] for column, line in zip(basis, tableau, strict=True)}
    return False, [weights.get(column, 0) for column in range(count)]


def _leaving(tableau: list[list[Any]], entering: int, count: int, one: Any) -> int:
    """The lexicographic ratio test. Nearly every pivot here is degenerate, and this rule cannot cycle."""
    places = [place for place, line in enumerate(tableau) if line[entering] > 0]
    column = count
    while len(places) > 1:
        ratios = [tableau[place][column] * (one / tableau[place][entering]) for place in places]
        least = min(ratios)
        places = [place for place, ratio in zip(places, ratios, strict=True) if ratio == least]
        column += 1
    return places[0]


def _cleared(line: list[Any], pivot: list[Any], column: int) -> list[Any]:
    factor = line[column]
    if factor == 0:
        return line
    return [entry - factor * other if other else entry for entry, other in zip(line, pivot, strict=True)]
