"""Linear facts about the values that one comparison of a hypothesis takes at the points.

A dependency among the features of the points is also one among those values, whatever the parameters are. What the
offset adds to it is unknown, but is the same for every hypothesis.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

from vcproofs.hypotheses.cases.abstraction import Abstraction
from vcproofs.hypotheses.cases.orientation import NOUGHT, Sign, adds_up, sign_of
from vcproofs.hypotheses.geometry.meetings import Meeting
from vcproofs.hypotheses.shapes.convexity import is_concave
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.linear_forms import LinearForm, linear_form
from vcproofs.hypotheses.shapes.normal_form import comparison
from vcproofs.hypotheses.shapes.polynomials import Polynomial, constant, expand, total
from vcproofs.hypotheses.shapes.statements import both, leaves, negation
from vcproofs.logic.terms import TRUE, ZERO, App, Term, Var, app, implies, multiply, number, subtract


def facts_about(formula: Formula, abstraction: Abstraction) -> Iterator[Term]:
    for leaf in dict.fromkeys(leaves(formula.shape)):
        if (found := comparison(leaf)) is not None:
            yield from Values(found[0], formula, abstraction).facts(linear_form(leaf, formula.parameters))


class Values:
    def __init__(self, function: Polynomial, formula: Formula, abstraction: Abstraction) -> None:
        self.function, self.formula, self.abstraction = function, formula, abstraction
        self.points = abstraction.unknown.points

    def at(self, point: Sequence[Term], function: Polynomial | None = None) -> Term:
        value = self.function if function is None else function
        if tuple(point) in self.points and value.is_plain:
            value = value.renamed(dict(zip(self.formula.domain.coordinates, point, strict=True)))
        else:
            value = expand(self.formula.domain.at(value.term, point))
        return self.abstraction.number(value)

    def facts(self, form: LinearForm | None) -> Iterator[Term]:
        if form and all(feature.is_affine for feature in form.features):
            curved = total(part for part in form.offset.parts() if not part.is_affine)
            if self.formula.domain.condition == TRUE or not curved:
                yield from self.across_meetings(curved)
            yield from self.across_dependencies(curved)
            if not curved:
                yield from self.along_an_axis(form)
                return
        yield from self.by_convexity()
        if form:
            yield from self.along_an_axis(form)

    def share_of(self, offset: Polynomial, dependency: object) -> Term:
        """The unknown amount by which the offset breaks a dependency."""
        if offset.is_constant:
            return ZERO
        scale, monic, _ = offset.monic()
        return multiply(number(scale), self.abstraction.name((monic, dependency)))

    def meetings(self) -> Iterator[tuple[Var, Meeting, list[Term], list[Term]]]:
        for name, meeting in list(self.abstraction.meetings.items()):
            if len(meeting.left[0].children) == self.formula.domain.dimension:
                left, right = ([self.at(point.children) for point in side] for side in meeting)
                yield name, meeting, left, right

    def across_meetings(self, curved: Polynomial) -> Iterator[Term]:
        """Where two hulls meet, a mean of the values on one side equals a mean of those on the other."""
        for name, meeting, left, right in self.meetings():
            gap = self.share_of(curved, meeting)
            least = subtract(App("min", tuple(left)), App("max", tuple(right)))
            most = subtract(App("max", tuple(left)), App("min", tuple(right)))
            yield implies(name, both(app("<=", least, gap), app("<=", gap, most)))

    def by_convexity(self) -> Iterator[Term]:
        """A concave function is least at a vertex of a hull, and a convex one greatest."""
        inside = [(name, left[0], right) for name, _, left, right in self.meetings() if len(left) == 1]
        for sign, op, extreme in ((1, ">=", "min"), (-1, "<=", "max")) if inside else ():
            if is_concave(self.function * sign, self.formula):
                for name, value, corners in inside:
                    yield implies(both(name, self.allowed()), app(op, value, App(extreme, tuple(corners))))

    def allowed(self) -> Term:
        return self.abstraction.statement(self.formula.constraint)

    def across_dependencies(self, curved: Polynomial) -> Iterator[Term]:
        orientation = self.abstraction.orientation
        signs = [sign_of(self.at(point)) for point in self.points]
        for dependency in orientation.dependencies if orientation else ():
            total = sign_of(self.share_of(curved, tuple(dependency))) if curved else NOUGHT
            yield adds_up([weight.times(signs[point]) for point, weight in dependency.items()], total)

    def along_an_axis(self, form: LinearForm) -> Iterator[Term]:
        """With features of degree at most k in one coordinate, the divided differences of k + 2 points cancel them."""
        bases = {base for feature in form.features for base in feature.factors}
        axis = next(iter(bases), None)
        if len(bases) != 1 or not isinstance(axis, Var):
            return
        powers = [power for feature in form.features for power in feature.powers_of(axis)]
        if min(powers) < 0:
            return
        degree, place = max(powers), self.formula.domain.coordinates.index(axis)
        positions = [point[place] for point in self.points]
        varying = [self.at(point, self.function - form.offset) for point in self.points]
        for i, j in combinations(range(len(positions)), 2):
            yield implies(app("=", positions[i], positions[j]), app("=", varying[i], varying[j]))
        signs = [sign_of(self.at(point)) for point in self.points]
        for group in combinations(range(len(positions)), degree + 2):
            apart = both(*(app("!=", positions[i], positions[j]) for i, j in combinations(group, 2)))
            summands = [_alternating(positions, group, point).times(signs[point]) for point in group]
            yield implies(apart, adds_up(summands, sign_of(self.divided_difference(form.offset, axis, group))))

    def divided_difference(self, offset: Polynomial, axis: Var, group: tuple[int, ...]) -> Term:
        powers, top = offset.powers_of(axis), len(group) - 1
        if all(0 <= power <= top and rest.is_constant for power, rest in powers.items()):
            return powers.get(top, constant(0)).term
        return self.share_of(offset, (axis, group))


def _alternating(positions: Sequence[Term], group: tuple[int, ...], point: int) -> Sign:
    """The weight of a point in a divided difference is positive when an even number of the others lie beyond it."""
    behind = (app("<", positions[other], positions[point]) for other in group if other != point)
    even = reduce(lambda parity, each: app("<=>", parity, each), behind, TRUE)
    return Sign(even, negation(even))
