"""The exact truth of `inside`, `crosses` and `collinear` at given points."""

from collections.abc import Sequence
from itertools import combinations

from vcproofs.hypotheses.geometry.meetings import check_one_space
from vcproofs.hypotheses.geometry.stand_ins import exact_vectors, is_rational
from vcproofs.hypotheses.points import Point, Points, is_true, point_of, terms_of
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.meaning import Meaning
from vcproofs.logic.sorts import GEOMETRY
from vcproofs.logic.terms import App, Term, all_of, app, subtract
from vcproofs.logic.values import Value
from vcproofs.solvers.simplex import Contradiction, solve_inequalities

_MAX_DIFFERENCES = 500


class GeometryMeaning(Meaning):
    def value(self, term: Term) -> Value:
        if not (isinstance(term, App) and term.op in GEOMETRY):
            return super().value(term)
        points = tuple(point_of(arg, self) for arg in term.args)
        check_one_space(term, points)
        if term.op == "collinear":
            return is_true(_collinearity(points), {}, self)
        split = 1 if term.op == "inside" else 2
        return hulls_meet(points[:split], points[split:])


GEOMETRY_MEANING = GeometryMeaning()


@remembered
def hulls_meet(left: Points, right: Points) -> bool:
    """Whether no plane has one group strictly on one side and the other group on the other."""
    if not left or not right or not set(left).isdisjoint(right):
        return bool(left and right)
    vectors = exact_vectors([(*point, 1) for point in left + right])
    if len(vectors[0]) == 3 and len(left) * len(right) <= _MAX_DIFFERENCES and is_rational(vectors):
        return _surround_the_origin(
            [(p[0] - q[0], p[1] - q[1]) for p in vectors[: len(left)] for q in vectors[len(left) :]]
        )
    rows = [vector if place < len(left) else [-entry for entry in vector] for place, vector in enumerate(vectors)]
    return isinstance(solve_inequalities(rows, [True] * len(rows), len(rows[0])), Contradiction)


def _surround_the_origin(rays: Sequence[tuple[Exact, Exact]]) -> bool:
    """Whether no open halfplane holds them all. If one does, they are within a half turn of the most clockwise."""
    spend(2 + len(rays) // 2)
    a, b = rays[0]
    for x, y in rays:
        if a * y < b * x:
            a, b = x, y
    return not all((a * y - b * x, a * x + b * y) > (0, 0) for x, y in rays)


def _collinearity(points: Sequence[Point]) -> Term:
    a, b, c = map(terms_of, points)
    steps = [(subtract(y, x), subtract(z, x)) for x, y, z in zip(a, b, c, strict=True)]
    return all_of(app("=", app("*", u[0], v[1]), app("*", u[1], v[0])) for u, v in combinations(steps, 2))
