"""How many distinct hypotheses a class has."""

from collections.abc import Sequence
from fractions import Fraction

from vcproofs.hypotheses.capacity.dimension import cited_floor, law_of
from vcproofs.hypotheses.capacity.library import is_large, size_fact
from vcproofs.hypotheses.classes.pieces import without_certificates
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.classes.resolving import resolve
from vcproofs.hypotheses.points import Point, terms_of
from vcproofs.hypotheses.shapes.encoding import satisfy
from vcproofs.hypotheses.shapes.formula import Formula, integer_range
from vcproofs.hypotheses.shapes.statements import both, either, negation
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import SOLVER, Support
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ZERO, Term, Var, add, app, multiply, number
from vcproofs.logic.values import Infinite, Value, term_of
from vcproofs.solvers.smt import Engine, Satisfiable, Unsatisfiable, solve

_WORK = 300_000
_EACH_WORK = 5_000
_NUDGE = Fraction(1, 1000)


@remembered
def size_of(term: Term) -> tuple[Value, Support]:
    if is_large(term) and (fact := size_fact(term)):
        return evaluate(fact.value), fact.support
    family = resolve(term)
    if (members := family.domain.members) is not None or not family.pieces:
        return family.count(members or ())
    # Convex sets, triangles and waves can each be moved a little.
    if (floor := cited_floor(family)).low:
        return Infinite.INFINITY, floor.support
    if (law := law_of(family)) and len(law.coefficients) > 1:
        return Infinite.INFINITY, law.support
    formulas = family.formulas or []
    if any(map(_has_a_moving_boundary, formulas)):
        return Infinite.INFINITY, SOLVER
    points = attempt(_WORK, lambda: _telling_points(family, formulas)) if formulas else None
    if points is None:
        raise Unevaluable("we cannot tell how many distinct hypotheses the class has")
    count, support = family.count(points)
    return count, without_certificates([support, SOLVER])


def _has_a_moving_boundary(formula: Formula) -> bool:
    """Whether moving one parameter, a little or in whole steps for ever, never gives the same hypothesis twice."""
    movable = [each for each in formula.parameters if integer_range(each, formula) is None]
    domain = formula.domain
    points = [domain.unknown_point("#in"), domain.unknown_point("#out")]
    start = satisfy([formula.gives(points, "+-")], _EACH_WORK) if movable else None
    if not isinstance(start, Satisfiable):
        return False
    base = {each: term_of(start.model.get(each, 0)) for each in formula.parameters}
    return any(
        _always_differs(formula, base, parameter, direction, sort)
        for parameter in movable
        for sort in dict.fromkeys((parameter.sort, Sort.INTEGER))
        for direction in (1, -1)
    )


def _always_differs(formula: Formula, base: dict[Var, Term], parameter: Var, direction: int, sort: Sort) -> bool:
    steps = Var("#shorter", sort), Var("#longer", sort)
    near, far = (
        formula.fixing(base | {parameter: add(base[parameter], multiply(number(direction), step))}) for step in steps
    )
    in_range = [app("<", ZERO, steps[0]), app("<", *steps)]
    if sort is Sort.REAL:
        in_range.append(app("<", steps[1], number(_NUDGE)))
    failure = either(negation(near.constraint), formula.domain.same_points(near.condition, far.condition))
    return isinstance(solve([*in_range, failure], Engine.QUANTIFIED, _EACH_WORK), Unsatisfiable)


def _telling_points(family: HypothesisClass, formulas: Sequence[Formula]) -> tuple[Point, ...] | None:
    """Points on which any two distinct hypotheses differ."""
    domain = family.domain
    points: list[Point] = []
    new = domain.unknown_point("#new")
    while True:
        flags = [Var(f"#label{place}", Sort.TRUTH) for place in range(len(points))]
        sides = []
        for label in "+-":
            copies = [formula.copy(label) for formula in formulas]
            sides.append(either(*(both(copy.gives([new], label), _agrees(copy, points, flags)) for copy in copies)))
        answer = satisfy([domain.at(domain.condition, new), *sides])
        if not isinstance(answer, Satisfiable):
            return tuple(points) if isinstance(answer, Unsatisfiable) else None
        point = tuple(answer.model.get(each, 0) for each in new)
        if point in points or not domain.contains(point):
            return None
        points.append(point)


def _agrees(formula: Formula, points: Sequence[Point], flags: Sequence[Var]) -> Term:
    tests = (formula.domain.at(formula.shape, terms_of(point)) for point in points)
    return both(*(app("<=>", flag, test) for flag, test in zip(flags, tests, strict=True)))
