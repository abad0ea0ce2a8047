"""One inequality with free weights: linear programming for a labeling, and an arrangement for all of them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import cast

from vcproofs.hypotheses.geometry.arrangements import cells, count_cells, faces
from vcproofs.hypotheses.geometry.stand_ins import exact_vectors, is_exact, is_rational
from vcproofs.hypotheses.labelings import Masks, everyone
from vcproofs.hypotheses.points import Coordinate, Domain, Points, coordinate_of, is_true, point_term, terms_of
from vcproofs.hypotheses.shapes.linear_forms import LinearForm
from vcproofs.hypotheses.shapes.polynomials import constant, factor
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import attempt, spend
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Certificate
from vcproofs.logic.terms import ZERO, Rational, Term, Var, add, all_of, app, literal
from vcproofs.logic.values import term_of
from vcproofs.notation.printing import plain
from vcproofs.solvers.simplex import Contradiction, Solution, solve_inequalities

_SCALES = (1, 2, 3, 4, 5, 6, 8, 10, 20, 100, 1000, 10**6)
_CERTIFICATE_WORK = 30_000


class Separation:
    """Each point is the vector of its features. An offset is one more feature, whose weight must be positive."""

    def __init__(self, form: LinearForm, domain: Domain, points: Points) -> None:
        self.form, self.domain, self.points = form, domain, points
        self.true_vectors = self._feature_vectors()
        if form.offset:
            self.true_vectors.append((*[0] * form.rank, 1))
        self.vectors = exact_vectors(self.true_vectors)

    def _feature_vectors(self) -> list[tuple[Coordinate, ...]]:
        spend(1 + len(self.points) * len(self.form.terms) // 4)
        columns = [self._column(term) for term in self.form.terms]
        return [tuple(column[place] for column in columns) for place in range(len(self.points))]

    def _column(self, term: Term) -> list[Coordinate]:
        coordinates = self.domain.coordinates
        if isinstance(term, Var):
            axis = coordinates.index(term)
            return [point[axis] for point in self.points]
        if (value := literal(term)) is not None:
            return [value] * len(self.points)
        try:
            return [coordinate_of(term, dict(zip(coordinates, point, strict=True))) for point in self.points]
        except Undefined as error:
            raise Unevaluable("a feature is undefined at one of the points") from error

    def count(self) -> int:
        if not self.form.has_bias:
            return len(self.dichotomies())
        return count_cells(self.vectors) // (2 if self.form.offset else 1)

    def dichotomies(self) -> Masks:
        """A bias can move a hypothesis off every point, so then only the open cells matter."""
        size = len(self.points)
        strict = self.form.relation == ">"
        sides = [row if strict or place == size else [-x for x in row] for place, row in enumerate(self.vectors)]
        masks = cells(sides) if self.form.has_bias else faces(sides)
        if self.form.offset:
            masks = {mask & everyone(size) for mask in masks if mask >> size}
        return frozenset(masks if strict else (mask ^ everyone(size) for mask in masks))

    def solve(self, labels: str) -> Solution | Contradiction:
        """A solution keeps clear of every point if that is possible."""
        rows = _signed(self.vectors, labels)
        roomy = solve_inequalities(rows, [True] * len(rows), len(self.form.terms))
        if isinstance(roomy, Solution) or self.form.has_bias:
            return roomy
        return solve_inequalities(rows, self._strictness(labels), len(self.form.terms))

    def _strictness(self, labels: str) -> list[bool]:
        on_points = [(label == "+") == (self.form.relation == ">") for label in labels]
        return on_points + [True] * bool(self.form.offset)

    def weights(self, solution: Solution, labels: str) -> Iterator[Sequence[Exact]]:
        """Weights that give the labels, the roundest first."""
        rank, vector = self.form.rank, solution.vector
        unit = vector[rank] if self.form.offset else max(map(abs, vector), default=0)
        share = Fraction(1) / (unit or 1)
        exact = [share * entry for entry in vector]
        rows = _signed(self.vectors, labels)
        for scale in _SCALES if is_rational(rows) else ():
            spend(1 + len(rows) * rank // 8)
            rounded = [round(cast(Fraction, entry) * scale) for entry in exact]
            if all(sum(map(mul, row, rounded)) > 0 for row in rows):
                yield [Fraction(entry, scale if self.form.offset else gcd(*rounded) or 1) for entry in rounded[:rank]]
                break
        yield exact[:rank]

    def certificate(self, contradiction: Contradiction, labels: str) -> Certificate | None:
        """Farkas weights on the points, confirmed by the evaluator; Radon's, if the features are the coordinates."""
        if not is_exact(self.true_vectors):
            return None
        return attempt(_CERTIFICATE_WORK, lambda: self._certificate(contradiction, labels))

    def _certificate(self, found: Contradiction, labels: str) -> Certificate | None:
        rows = _signed(cast(Sequence[Sequence[Exact]], self.true_vectors), labels)
        places = [place for place, weight in enumerate(found.weights) if weight != 0]
        strict = self._strictness(labels)
        exact = solve_inequalities([rows[i] for i in places], [strict[i] for i in places], len(self.form.terms))
        if not isinstance(exact, Contradiction):
            return None
        weights = {
            i: weight for i, weight in zip(places, exact.weights, strict=True) if i < len(labels) and weight != 0
        }
        affine = {constant(1), *map(factor, self.domain.coordinates)}
        is_radon = not self.form.offset and set(self.form.features) == affine
        scale = Fraction(2) / sum(weights.values()) if is_radon else _whole_scale(list(weights.values()))
        weights = {place: weight * scale for place, weight in weights.items()}
        if not is_true(self._refutation(weights, labels), {}):
            raise Unevaluable("the weights that should refute the labeling do not")
        named = tuple((plain(point_term(self.points[i])), term_of(weight)) for i, weight in weights.items())
        return Certificate("radon" if is_radon else "farkas", labels, named)

    def _refutation(self, weights: dict[int, Exact], labels: str) -> Term:
        """With their labels' signs, the weights cancel each feature, and leave the offset on the wrong side."""
        signed = {place: term_of(weight if labels[place] == "+" else -weight) for place, weight in weights.items()}
        sums = [
            add(*(app("*", weight, self.domain.at(term, terms_of(self.points[i]))) for i, weight in signed.items()))
            for term in self.form.terms
        ]
        strict = self._strictness(labels)
        left_over = sums[-1] if self.form.offset else ZERO
        return all_of(
            [
                *(app(">", term_of(weight), ZERO) for weight in weights.values()),
                *(app("=", each, ZERO) for each in sums[: self.form.rank]),
                app("<=" if any(strict[place] for place in weights) else "<", left_over, ZERO),
            ]
        )


def _signed(vectors: Sequence[Sequence[Exact]], labels: str) -> list[Sequence[Exact]]:
    return [row if label == "+" else [-x for x in row] for row, label in zip(vectors, labels + "+", strict=False)]


def _whole_scale(weights: list[Exact]) -> Exact:
    if not is_rational([weights]):
        return 1
    rationals = cast(list[Rational], weights)
    return Fraction(lcm(*(each.denominator for each in rationals)), gcd(*(each.numerator for each in rationals)))
