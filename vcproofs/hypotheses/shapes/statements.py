"""Rewriting statements into comparisons of numbers joined by `and` and `or`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from vcproofs.hypotheses.points import members_of
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import NO_MEANING, Undefined, Unevaluable
from vcproofs.logic.sorts import COMPARISONS, CONNECTIVES, NEGATED, NUMERIC, Sort
from vcproofs.logic.substitution import rewrite, substitute
from vcproofs.logic.terms import (
    FALSE,
    TRUE,
    App,
    Bind,
    Term,
    Var,
    add,
    app,
    literal,
    multiply,
    operator_of,
    with_children,
)
from vcproofs.notation.printing import plain
from vcproofs.translation import deferred

_DUAL = {"and": "or", "or": "and"}


def joined(op: str, parts: Iterable[Term]) -> Term:
    """The `and` or `or` of the parts, flattened, without repeats, and cut short where a part decides it."""
    unit, decider = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
    kept = dict.fromkeys(each for part in parts for each in operands(op, part) if each != unit)
    if decider in kept:
        return decider
    return App(op, tuple(kept)) if len(kept) > 1 else next(iter(kept), unit)


def both(*parts: Term) -> Term:
    return joined("and", parts)


def either(*parts: Term) -> Term:
    return joined("or", parts)


def negation(statement: Term) -> Term:
    if statement in (TRUE, FALSE):
        return FALSE if statement == TRUE else TRUE
    return statement.children[0] if operator_of(statement) == "not" else app("not", statement)


def quantified(op: str, variables: tuple[Var, ...], body: Term) -> Term:
    return Bind(op, variables, body) if variables else body


def only_compares(statement: Term) -> bool:
    """Whether it says nothing but how some real variables are ordered."""
    if operator_of(statement) in COMPARISONS:
        return all(isinstance(side, Var) and side.sort is Sort.REAL for side in statement.children)
    return statement == TRUE or (operator_of(statement) in CONNECTIVES and all(map(only_compares, statement.children)))


def labelled(statement: Term, label: str) -> Term:
    return statement if label == "+" else negation(statement)


def operands(op: str, term: Term) -> tuple[Term, ...]:
    return term.children if operator_of(term) == op else (term,)


def leaves(statement: Term) -> Iterator[Term]:
    """The parts of a statement that are not made with `and` and `or`."""
    if operator_of(statement) in _DUAL:
        for part in statement.children:
            yield from leaves(part)
    elif statement not in (TRUE, FALSE):
        yield statement


def map_leaves(statement: Term, change: Callable[[Term], Term]) -> Term:
    if isinstance(statement, App) and statement.op in _DUAL:
        return joined(statement.op, [map_leaves(part, change) for part in statement.args])
    return statement if statement in (TRUE, FALSE) else change(statement)


def negations_inside(statement: Term, positive: bool = True) -> Term:
    """The statement made with `and` and `or` alone, apart from `not` on a leaf that is no comparison."""
    match statement:
        case App("and" | "or" as op, args):
            return joined(op if positive else _DUAL[op], [negations_inside(arg, positive) for arg in args])
        case App("not", (inner,)):
            return negations_inside(inner, not positive)
        case App("=>", (condition, conclusion)):
            return negations_inside(app("or", negation(condition), conclusion), positive)
        case App("<=>", (left, right)):
            return negations_inside(app("and", app("=>", left, right), app("=>", right, left)), positive)
        case App(op, args) if op in COMPARISONS and not positive:
            return App(NEGATED[op], args)
    return statement if positive else negation(statement)


def spelled_out(statement: Term) -> Term:
    """With ranges unrolled, points taken apart into coordinates, and closed parts replaced by their truth."""
    return rewrite(_unrolled(statement), _simpler)


def _unrolled(term: Term) -> Term:
    if not isinstance(term, Bind) or not term.limits or any(limit.free for limit in term.limits):
        return with_children(term, [_unrolled(child) for child in term.children])
    (index,) = term.variables
    values = members_of(Bind("each", (index,), index, term.limits), NO_MEANING)
    parts = [_unrolled(substitute(term.body, {index: value})) for value in values]
    if term.op in ("sum", "prod"):
        return add(*parts) if term.op == "sum" else multiply(*parts)
    if term.op in ("forall", "exists"):
        return joined("and" if term.op == "forall" else "or", parts)
    return App("set" if term.op == "each" else "tuple", tuple(parts))


def _simpler(term: Term) -> Term:
    match term:
        case App("coordinate", (App("tuple", coordinates), place)) if isinstance(axis := literal(place), int):
            if not 1 <= axis <= len(coordinates):
                raise Undefined(
                    "mismatch",
                    term,
                    deferred(
                        "There is no coordinate {place} among {count}.", place=plain(place), count=len(coordinates)
                    ),
                )
            return coordinates[axis - 1]
        case App("=" | "!=" as op, (App("tuple", left), App("tuple", right))):
            same = joined("and", [_simpler(app("=", *pair)) for pair in zip(left, right, strict=False)])
            return labelled(same if len(left) == len(right) else FALSE, "+" if op == "=" else "-")
        case App("in", (member, App("set", options))) if member.sort in (*NUMERIC, Sort.POINT):
            return joined("or", [_simpler(app("=", member, option)) for option in options])
        case App("and" | "or" as op, args):
            return joined(op, args)
        case App("not", (inner,)):
            return negation(inner)
        case App("if", (test, then, otherwise)) if test in (TRUE, FALSE):
            return then if test == TRUE else otherwise
        case App("is_integer", (inner,)) if inner.sort is Sort.INTEGER:
            return TRUE
    if term.sort is Sort.TRUTH and not term.free:
        with suppress(Undefined, Unevaluable):
            return TRUE if holds(term) else FALSE
    return term
