"""Points with exact coordinates, and the domain that a class takes them from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, cast

from flint import arb

from vcproofs.logic.algebraic import Exact
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.meaning import NO_MEANING, Meaning, Undefined
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import instance, substitute
from vcproofs.logic.terms import TRUE, App, Bind, Num, Term, Var, all_of, app, implies, number
from vcproofs.logic.values import Infinite, Items, Value, term_of
from vcproofs.notation.printing import plain
from vcproofs.translation import deferred

# A transcendental number has no exact value, so its closed term stands for it.
Coordinate: TypeAlias = Exact | Term
Point: TypeAlias = tuple[Coordinate, ...]
Points: TypeAlias = tuple[Point, ...]


@dataclass(frozen=True)
class Domain:
    """The points that meet `condition`. Where there are few of them, `members` lists them."""

    coordinates: tuple[Var, ...]
    condition: Term = TRUE
    description: str = field(default="", compare=False)
    members: Points | None = field(default=None, compare=False)

    @property
    def dimension(self) -> int:
        return len(self.coordinates)

    @property
    def membership(self) -> Term:
        """The condition together with what the sorts of the coordinates say."""
        return all_of([*whole_numbers(self.coordinates), self.condition])

    def contains(self, point: Point) -> bool:
        return is_met(self.membership, dict(zip(self.coordinates, point, strict=True)))

    def at(self, statement: Term, point: Sequence[Term]) -> Term:
        return substitute(statement, dict(zip(self.coordinates, point, strict=True)))

    def same_points(self, one: Term, other: Term) -> Term:
        """The statement that two conditions hold at the same points."""
        return Bind("forall", self.coordinates, implies(self.condition, app("<=>", one, other)))

    def unknown_point(self, name: str) -> tuple[Var, ...]:
        return tuple(each.renamed(f"{name}.{place}") for place, each in enumerate(self.coordinates, 1))


def axes(dimension: int, sort: Sort = Sort.REAL) -> tuple[Var, ...]:
    """The coordinates in which every class is written. No text can name them."""
    return tuple(Var(f"#{place}", sort) for place in range(1, dimension + 1))


def whole_numbers(variables: Sequence[Var]) -> list[Term]:
    return [app("is_integer", variable) for variable in variables if variable.sort is Sort.INTEGER]


def is_true(statement: Term, values: Mapping[Var, Coordinate], meaning: Meaning = NO_MEANING) -> bool:
    symbolic = {variable: value for variable, value in values.items() if isinstance(value, Term)}
    return holds(substitute(statement, symbolic) if symbolic else statement, values, meaning)


def is_met(statement: Term, values: Mapping[Var, Coordinate], meaning: Meaning = NO_MEANING) -> bool:
    """Whether the statement is both defined and true."""
    try:
        return statement == TRUE or is_true(statement, values, meaning)
    except Undefined:
        return False


def coordinate_of(term: Term, values: Mapping[Var, Coordinate], meaning: Meaning = NO_MEANING) -> Coordinate:
    """The exact value of a numeric term, or else the term with the values written into it."""
    if isinstance(term, Num):
        return term.value
    symbolic = {variable: value for variable, value in values.items() if isinstance(value, Term)}
    value = evaluate(substitute(term, symbolic) if symbolic else term, values, meaning)
    if isinstance(value, Infinite):
        raise Undefined("infinite", term)
    if isinstance(value, arb):
        return substitute(term, {variable: term_of(values[variable]) for variable in term.free})
    return cast(Exact, value)


def members_of(collection: Term, meaning: Meaning) -> Sequence[Term]:
    """The closed terms for the items of a set, or for the coordinates of a point."""
    if isinstance(collection, App) and collection.op in ("set", "tuple"):
        return collection.args
    value = evaluate(collection, meaning=meaning)
    items = value.items if isinstance(value, Items) else cast(tuple[Value, ...], value)
    if isinstance(collection, Bind) and collection.limits:
        first = cast(int, evaluate(app("floor", collection.limits[0]), meaning=meaning))
        return [instance(collection, number(first + place)) for place in range(len(items))]
    return [term_of(item) for item in items]


def point_of(term: Term, meaning: Meaning) -> Point:
    if term.sort not in (*NUMERIC, Sort.POINT):
        raise Undefined("mismatch", term, deferred("{point} is not a point.", point=plain(term)))
    coordinates = members_of(term, meaning) if term.sort is Sort.POINT else (term,)
    return tuple(coordinate_of(each, {}, meaning) for each in coordinates)


def points_of(collection: Term, domain: Domain, meaning: Meaning) -> Points:
    """The points of a closed set, each checked to be in the domain."""
    points = []
    restricted = domain.membership != TRUE
    for term in members_of(collection, meaning):
        point = point_of(term, meaning)
        if len(point) != domain.dimension:
            if domain.dimension == 1:
                message = deferred(
                    "The points of this class are single numbers, so {point} is not one.", point=plain(term)
                )
            else:
                message = deferred(
                    "The points of this class have {dimension} coordinates, so {point} is not one.",
                    dimension=domain.dimension,
                    point=plain(term),
                )
            raise Undefined("mismatch", term, message)
        if restricted and not domain.contains(point):
            message = deferred(
                "The point {point} is outside the domain of this class: {description}.",
                point=plain(term),
                description=domain.description,
            )
            raise Undefined("mismatch", term, message)
        points.append(point)
    return tuple(points)


def terms_of(point: Point) -> tuple[Term, ...]:
    return tuple(map(term_of, point))


def point_term(point: Point) -> Term:
    """A point as it is written: on the line, a bare number."""
    return term_of(point[0]) if len(point) == 1 else App("tuple", terms_of(point))


def set_term(points: Sequence[Point]) -> Term:
    return App("set", tuple(map(point_term, points)))
