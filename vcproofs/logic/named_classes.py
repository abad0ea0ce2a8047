"""The formula that each named class stands for."""

from collections.abc import Callable, Sequence
from typing import cast

from vcproofs.logic.set_sorts import set_of
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import fresh, instance, substitute
from vcproofs.logic.terms import ONE, TRUE, ZERO, App, Bind, Num, Term, Var, add, all_of, any_of, app, between, subtract

_X, _Y, _A, _B, _R, _S, _T, _W = map(Var, "xyabrstw")
_TWO = Num(2)
SIGN_VALUES = App("set", (ONE, app("neg", ONE)))


def class_formula(point: Sequence[Var], condition: Term, parameters: Sequence[Var], constraint: Term = TRUE) -> Bind:
    """`{ point : condition } for parameters where constraint`."""
    return Bind("family", tuple(parameters), app("where", Bind("region", tuple(point), condition), constraint))


def _numbered(stem: str, last: int, first: int = 1) -> list[Var]:
    return [Var(f"{stem}{place}") for place in range(first, last + 1)]


def _ends(count: int) -> list[tuple[Var, Var]]:
    return list(zip(_numbered("a", count), _numbered("b", count), strict=True))


def _intervals(count: int) -> Bind:
    ends = _ends(count) if count > 1 else [(_A, _B)]
    return class_formula([_X], any_of(between(a, _X, b) for a, b in ends), [end for pair in ends for end in pair])


def _halfspaces(dimension: int) -> Bind:
    point, weights = _numbered("x", dimension), _numbered("w", dimension)
    score = add(*(app("*", w, x) for w, x in zip(weights, point, strict=True)), _B)
    return class_formula(point, app(">=", score, ZERO), [*weights, _B])


def _boxes(dimension: int) -> Bind:
    point, ends = _numbered("x", dimension), _ends(dimension)
    within = all_of(between(a, x, b) for x, (a, b) in zip(point, ends, strict=True))
    return class_formula(point, within, [end for pair in ends for end in pair])


def _balls(dimension: int) -> Bind:
    point, centre = _numbered("x", dimension), _numbered("c", dimension)
    distance = add(*(app("^", subtract(x, c), _TWO) for x, c in zip(point, centre, strict=True)))
    return class_formula(point, app("<=", distance, app("^", _R, _TWO)), [*centre, _R], app(">=", _R, ZERO))


def _polynomials(degree: int) -> Bind:
    constant, *others = _numbered("c", degree, first=0)
    value = add(constant, *(app("*", c, app("^", _X, Num(power))) for power, c in enumerate(others, 1)))
    return class_formula([_X], app(">=", value, ZERO), [constant, *others])


def _stumps(dimension: int) -> Bind:
    point, axis = _numbered("x", dimension), Var("i", Sort.INTEGER)
    sides = (app(">", app("*", _S, subtract(x, _T)), ZERO) for x in point)
    condition = any_of(app("and", app("=", axis, Num(place)), side) for place, side in enumerate(sides, 1))
    axes = App("set", tuple(map(Num, range(1, dimension + 1))))
    return class_formula(
        point, condition, [axis, _T, _S], app("and", app("in", axis, axes), app("in", _S, SIGN_VALUES))
    )


_SQUARE = app("and", between(_A, _X, add(_A, _S)), between(_B, _Y, add(_B, _S)))
FIXED = {
    "thresholds": class_formula([_X], app(">=", _X, _A), [_A]),
    "halfplanes": _halfspaces(2),
    "rectangles": _boxes(2),
    "squares": class_formula([_X, _Y], _SQUARE, [_A, _B, _S]),
    "discs": _balls(2),
    "sine": class_formula([_X], app(">", app("sin", app("*", _W, _X)), ZERO), [_W]),
}
SIZED: dict[str, Callable[[int], Bind]] = {
    "intervals": _intervals,
    "halfspaces": _halfspaces,
    "boxes": _boxes,
    "balls": _balls,
    "polynomials": _polynomials,
    "stumps": _stumps,
}


def formula_for(name: str, *size: int) -> Bind:
    return SIZED[name](*size) if size else FIXED[name]


_J = Var("#j", Sort.INTEGER)
_POINT = Var("#x", Sort.VECTOR)


def _over(op: str, body: Term, last: Term, first: Term = ONE) -> Bind:
    return Bind(op, (_J,), body, (first, last))


def _hypotheses(point: Var, domain: Term, condition: Term, parameters: Sequence[Var], constraint: Term = TRUE) -> Bind:
    return Bind("family", tuple(parameters), app("where", Bind("filter", (point,), condition, (domain,)), constraint))


def _of_any_size(name: str, size: Term) -> Bind | None:
    """Its parameters are sequences. The size is put in last, so that no name of its own is captured."""
    n = Var("#size", Sort.INTEGER)
    sequences = a, b, c, w = [Var(each, Sort.REAL, (Sort.INTEGER,)) for each in "abcw"]
    aj, bj, cj, wj = (app("apply", each, _J) for each in sequences)
    xj, space, line = app("coordinate", _POINT, _J), app("space", n), App("reals")
    distance = _over("sum", app("^", subtract(xj, cj), _TWO), n)
    formula = {
        "halfspaces": (_POINT, space, app(">=", add(_over("sum", app("*", wj, xj), n), _B), ZERO), [w, _B]),
        "boxes": (_POINT, space, _over("forall", between(aj, xj, bj), n), [a, b]),
        "balls": (_POINT, space, app("<=", distance, app("^", _R, _TWO)), [c, _R]),
        "intervals": (_X, line, _over("exists", between(aj, _X, bj), n), [a, b]),
        "polynomials": (_X, line, app(">=", _over("sum", app("*", cj, app("^", _X, _J)), n, ZERO), ZERO), [c]),
    }.get(name)
    return formula and cast(Bind, substitute(_hypotheses(*formula), {n: size}))


def _over_a_domain(formula: Bind) -> Bind:
    region, constraint = cast(Bind, formula.body.children[0]), formula.body.children[1]
    if region.op == "filter":
        return formula
    if len(region.variables) == 1:
        (point,), domain = region.variables, App("integers" if region.variables[0].sort is Sort.INTEGER else "reals")
        return _hypotheses(point, domain, region.body, formula.variables, constraint)
    point, axes = fresh(_POINT, formula.body.free), range(1, len(region.variables) + 1)
    condition = instance(region, *(app("coordinate", point, Num(axis)) for axis in axes))
    return _hypotheses(point, app("space", Num(len(axes))), condition, formula.variables, constraint)


def as_sets(family: Term) -> Bind | None:
    """The class as `{ x in domain : condition } for parameters where constraint`. For `convex`, only its polygons."""
    match family:
        case App("convex"):
            vertices, plane = Var("vertices", set_of(Sort.VECTOR, is_finite=True)), app("space", _TWO)
            within = app("in", _POINT, app("hull", vertices))
            return _hypotheses(_POINT, plane, within, [vertices], app("subset", vertices, plane))
        case App("intervals", (Num(1),)):
            return _over_a_domain(_intervals(1))
        case App(name, ()) if name in FIXED:
            return _over_a_domain(FIXED[name])
        case App(name, (size,)) if size.sort is Sort.INTEGER:
            return _of_any_size(name, size)
        case Bind("family", _, App("where", (Bind(op, coordinates), _))):
            is_whole_space = all(each.sort is Sort.REAL for each in coordinates)
            if op == "filter" or is_whole_space or [each.sort for each in coordinates] == [Sort.INTEGER]:
                return _over_a_domain(family)
    return None
