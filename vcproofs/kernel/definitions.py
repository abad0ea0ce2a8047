"""What each derived notion stands for. Each is given once, in terms of earlier ones, so nothing new follows from it."""

from collections.abc import Sequence
from itertools import combinations, product

from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.sets import definition_about_sets
from vcproofs.logic.definedness import conditions, infinite_parts, least_size
from vcproofs.logic.named_classes import FIXED, SIGN_VALUES, SIZED, class_formula
from vcproofs.logic.sorts import NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import fresh, instance, opened
from vcproofs.logic.terms import (
    FALSE,
    ONE,
    ZERO,
    App,
    Bind,
    Labels,
    Num,
    Term,
    Var,
    add,
    all_of,
    any_of,
    app,
    between,
    literal,
    operator_of,
    subterms,
    subtract,
)

MAX_SHATTERED = 12
_MAX_SIZE = 100


def definition(term: Term) -> Term:
    """The statement that defines this term."""
    match term:
        case App("min" | "max" as op, args):
            bounds = (app("<=" if op == "min" else ">=", term, arg) for arg in args)
            return App("and", (*bounds, App("or", tuple(app("=", term, arg) for arg in args))))
        case App("coordinate", (App("tuple", entries), Num(int(place)))) if 1 <= place <= len(entries):
            return app("=", term, _finite(entries)[place - 1])
    if (meaning := _meaning(term)) is not None:
        return app("<=>", term, meaning)
    if (found := definition_about_sets(term)) is None:
        raise Refusal("no-definition", "this term has no definition")
    return found


def _meaning(statement: Term) -> Term | None:
    match statement:
        case Bind("exists", variables, body, limits):
            return app("not", Bind("forall", variables, app("not", body), limits))
        case Bind("forall", _, _, (low, high)):
            (index,), body = opened(statement, ())
            return Bind("forall", (index,), app("=>", between(low, index, high), body))
        case App("~=", (value, numeral, unit)):
            return app("<=", app("*", Num(2), app("abs", subtract(value, numeral))), unit)
        case App("is_integer", (value,)):
            return app("=", app("floor", *_finite([value])), value)
        case App("in", (member, App("set", options))) if all(each.sort in NUMERIC for each in (member, *options)):
            if infinite_parts(member):
                _finite(options)
            return any_of(app("=", member, option) for option in options)
        case App("=", (App("tuple", left), App("tuple", right))):
            pairs = zip(_finite(left), _finite(right), strict=False)
            return all_of(app("=", a, b) for a, b in pairs) if len(left) == len(right) else FALSE
        case App("inside" | "crosses" as op, points):
            split = 1 if op == "inside" else 2
            return _hulls_meet(statement, _in_one_space(points)[:split], _in_one_space(points)[split:])
        case App("collinear", points):
            steps = [(subtract(b, a), subtract(c, a)) for a, b, c in zip(*_in_one_space(points), strict=True)]
            return all_of(app("=", app("*", u[0], v[1]), app("*", u[1], v[0])) for u, v in combinations(steps, 2))
        case App("gives", (family, App("set", points), Labels(signs), *values)):
            return _gives(formula_of(family), points, signs, values)
        case App("realizes", (family, App("set", points), Labels(signs))):
            parameters = opened(formula_of(family), statement.free)[0]
            return Bind("exists", parameters, _gives(formula_of(family), points, signs, parameters))
        case App("shatters", (family, App("set", points))) if len(points) <= MAX_SHATTERED and _is_particular(family):
            # The order in which the points are listed makes no difference, so one order is fixed.
            listed, labelings = App("set", in_fixed_order(points)), product("-+", repeat=len(points))
            return all_of(app("realizes", family, listed, Labels("".join(signs))) for signs in labelings)
        case App(">=", (App("vcdim", (family,)), Num(int(size)))) if 1 <= size <= MAX_SHATTERED:
            return _some_set_is_shattered(family, size)
    return None


def _is_particular(family: Term) -> bool:
    return family.sort is Sort.CLASS and not isinstance(family, Var)


def in_fixed_order(points: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(sorted(points, key=repr))


def _finite(numbers: Sequence[Term]) -> Sequence[Term]:
    if any(map(infinite_parts, numbers)):
        raise Refusal("no-definition", "a number here may be infinite")
    return numbers


def coordinates_of(point: Term) -> Sequence[Term]:
    """A point that is only a name is a point of the plane."""
    if isinstance(point, Var) and point.sort is Sort.POINT:
        return [app("coordinate", point, Num(axis)) for axis in (1, 2)]
    if isinstance(point, App) and point.op == "tuple":
        return _finite(point.args)
    if point.sort in NUMERIC:
        return _finite([point])
    raise Refusal("no-definition", "the point's coordinates are not written out")


def _in_one_space(points: Sequence[Term]) -> list[Sequence[Term]]:
    found = list(map(coordinates_of, points))
    if len(set(map(len, found))) != 1:
        raise Refusal("no-definition", "the points have different numbers of coordinates")
    return found


def _hulls_meet(statement: Term, left: Sequence[Sequence[Term]], right: Sequence[Sequence[Term]]) -> Term:
    """Some convex combination of the one group is a convex combination of the other."""
    weights = tuple(fresh(Var(f"#weight{place}"), statement.free) for place in range(len(left) + len(right)))
    groups = ((weights[: len(left)], left), (weights[len(left) :], right))

    def mean(own: Sequence[Var], points: Sequence[Sequence[Term]], axis: int) -> Term:
        return add(*(app("*", weight, point[axis]) for weight, point in zip(own, points, strict=True)))

    convex = [*(app(">=", each, ZERO) for each in weights), *(app("=", add(*own), ONE) for own, _ in groups)]
    meet = [app("=", *(mean(own, points, axis) for own, points in groups)) for axis in range(len(left[0]))]
    return Bind("exists", weights, all_of([*convex, *meet]))


def formula_of(family: Term) -> Bind:
    """The class as a formula that has a value at every point of a whole line, plane or space."""
    match family:
        case App(name, ()) if name in FIXED:
            return FIXED[name]
        case App(name, (Num(int(size)),)) if name in SIZED and (literal(least_size(name)) or 0) <= size <= _MAX_SIZE:
            return SIZED[name](size)
        case App("signed", (inner,)):
            parameters, body = opened(formula_of(inner), ())
            region, constraint = body.children
            sign = fresh(Var("#sign"), body.free)
            if isinstance(region, Bind):
                point, condition = opened(region, [sign])
                signed = app("<=>", app("=", sign, ONE), condition)
                return class_formula(
                    point, signed, [*parameters, sign], all_of([constraint, app("in", sign, SIGN_VALUES)])
                )
        case Bind("family", parameters, App("where", (Bind("region", point, condition), constraint))):
            is_numeric = all(each.sort in NUMERIC and not (each.takes or each.random) for each in (*parameters, *point))
            is_everywhere = all(each.sort is Sort.REAL for each in point)
            is_defined = not (conditions(condition, existence=True) or conditions(constraint, existence=True))
            # A random point that was put inside a probability would speak of other outcomes.
            has_a_chance = any(operator_of(each) in PROBABILITY for each in subterms(family))
            if is_numeric and is_everywhere and is_defined and not has_a_chance:
                return family
    raise Refusal("no-definition", "the class has no formula that is defined everywhere")


def _gives(formula: Bind, points: Sequence[Term], signs: str, values: Sequence[Term]) -> Term:
    """The hypothesis with these parameters is in the class, and labels the points so."""
    if len(values) != len(formula.variables) or len(signs) != len(points) or not set(signs) <= {"+", "-"}:
        raise Refusal("no-definition", "the parameters or the labels do not fit")
    if any(value.sort not in NUMERIC for value in values):
        raise Refusal("no-definition", "a parameter is a number")
    pairs = zip(formula.variables, _finite(values), strict=True)
    whole = [app("is_integer", value) for name, value in pairs if name.sort is Sort.INTEGER and value.sort is Sort.REAL]
    region, constraint = instance(formula, *values).children
    labels = []
    for point, sign in zip(points, signs, strict=True):
        if not isinstance(region, Bind) or len(coordinates_of(point)) != len(region.variables):
            raise Refusal("no-definition", "a point is not in the class's domain")
        holds = instance(region, *coordinates_of(point))
        labels.append(holds if sign == "+" else app("not", holds))
    return all_of([*whole, constraint, *labels])


def _some_set_is_shattered(family: Term, size: int) -> Term:
    """Two equal points cannot get different labels, so the points of a shattered list are distinct."""
    region = formula_of(family).body.children[0]
    axes = range(len(region.variables)) if isinstance(region, Bind) else ()
    rows = [tuple(fresh(Var(f"#x{place}.{axis}"), family.free) for axis in axes) for place in range(size)]
    points = App("set", tuple(App("tuple", row) if len(row) > 1 else row[0] for row in rows))
    return Bind("exists", tuple(each for row in rows for each in row), app("shatters", family, points))
