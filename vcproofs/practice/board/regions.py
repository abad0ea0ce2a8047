"""The region of a hypothesis, as a tree that the page can shade at any scale. It decides nothing."""

from collections.abc import Mapping

from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.geometry.predicates import GEOMETRY_MEANING
from vcproofs.hypotheses.shapes.floats import to_float
from vcproofs.hypotheses.shapes.statements import both, negations_inside, spelled_out
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import COMPARISONS, NUMERIC
from vcproofs.logic.terms import App, Term, Var, literal, operator_of
from vcproofs.practice.board.data import Tree

# static/board/region.js knows just these.
_OPERATORS = frozenset(
    (*COMPARISONS, "and", "or", "not", "true", "false", "if", "+", "*", "/", "^", "neg")
) | frozenset(("sqrt", "exp", "ln", "log", "abs", "sin", "cos", "floor", "ceil", "sign", "min", "max"))


def region_of(family: HypothesisClass, parameters: Mapping[str, Term]) -> Tree | None:
    """None where the formula is beyond the page. Raises `BadWitness`."""
    axes = dict(zip(family.domain.coordinates, "xy", strict=False))
    try:
        statement = both(family.spelling.region(parameters, GEOMETRY_MEANING), family.domain.condition)
        return _tree(negations_inside(spelled_out(statement)), axes)
    except (Undefined, Unevaluable):
        return None


def _tree(term: Term, axes: Mapping[Var, str]) -> Tree:
    if isinstance(term, Var):
        return axes[term]
    if term.sort in NUMERIC and not term.free:
        return to_float(term if (value := literal(term)) is None else value)
    if operator_of(term) == "inside":
        point, *corners = term.children
        if point.children == tuple(axes) and not any(each.free for each in corners):
            return ["inside", *([_tree(at, axes) for at in each.children] for each in corners)]
    if not isinstance(term, App) or term.op not in _OPERATORS:
        raise Unevaluable("the page cannot shade this")
    return [term.op, *(_tree(each, axes) for each in term.args)]
