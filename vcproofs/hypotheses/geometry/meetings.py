"""Every geometric predicate says that the convex hulls of two groups of points meet."""

from collections.abc import Sequence
from typing import NamedTuple

from vcproofs.hypotheses.shapes.statements import both, either
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import GEOMETRY
from vcproofs.logic.substitution import rewrite
from vcproofs.logic.terms import ONE, ZERO, App, Term, Var, add, app, operator_of


class Meeting(NamedTuple):
    left: tuple[Term, ...]
    right: tuple[Term, ...]


def as_meetings(statement: Term) -> Term:
    """With `collinear` as: one of the three points is between the other two."""

    def between_the_others(term: Term) -> Term:
        if not (isinstance(term, App) and term.op == "collinear"):
            return term
        a, b, c = term.args
        return either(app("inside", a, b, c), app("inside", b, a, c), app("inside", c, a, b))

    return rewrite(statement, between_the_others)


def meeting_of(term: Term) -> Meeting | None:
    split = {"inside": 1, "crosses": 2}.get(operator_of(term) or "")
    return Meeting(term.children[:split], term.children[split:]) if split else None


def check_one_space(predicate: Term, points: Sequence[Sequence[object]]) -> None:
    if len({len(point) for point in points}) > 1:
        raise Undefined("mismatch", predicate, "These points do not all have the same number of coordinates.")


def meeting_formula(leaf: Term, tag: str) -> Term:
    """A leaf without its geometric predicate, in new unknowns: convex weights, or for `not` a separating plane."""
    denied = operator_of(leaf) == "not"
    predicate = leaf.children[0] if denied else leaf
    meeting = meeting_of(predicate) if operator_of(predicate) in GEOMETRY else None
    if meeting is None:
        return leaf
    if any(operator_of(point) != "tuple" for point in predicate.children):
        raise Unevaluable("the coordinates of these points are not written out")
    left, right = ([point.children for point in side] for side in meeting)
    check_one_space(predicate, left + right)
    if denied:
        normal = [Var(f"#normal{tag}.{axis}") for axis in range(len(left[0]))]
        return both(*(app("<", _dot(normal, low), _dot(normal, high)) for low in left for high in right))
    (on_left, left_mean), (on_right, right_mean) = _mean(left, f"{tag}l"), _mean(right, f"{tag}r")
    return both(on_left, on_right, *(app("=", *pair) for pair in zip(left_mean, right_mean, strict=True)))


def _mean(points: list[tuple[Term, ...]], tag: str) -> tuple[Term, Sequence[Term]]:
    if len(points) == 1:
        return both(), points[0]
    weights = [Var(f"#weight{tag}.{place}") for place in range(len(points))]
    convex = both(*(app(">=", weight, ZERO) for weight in weights), app("=", add(*weights), ONE))
    return convex, [_dot(weights, column) for column in zip(*points, strict=True)]


def _dot(left: Sequence[Term], right: Sequence[Term]) -> Term:
    return add(*(app("*", *pair) for pair in zip(left, right, strict=True)))
