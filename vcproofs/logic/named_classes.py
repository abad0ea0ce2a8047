"""The formula that each named class stands for."""

from collections.abc import Callable, Sequence

from vcproofs.logic.sorts import Sort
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
