"""Transitivity and congruence, which hold of any numbers: infinite ones, and those that no form can be given."""

from vcproofs.derive.plain import at_most
from vcproofs.derive.rules import law, plainly
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.refutations import Clash
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.sorts import MIRRORED, NUMERIC, PROBABILITY
from vcproofs.logic.terms import App, Term, Var, app, operator_of, with_children


def joined(first: Theorem, second: Theorem) -> Theorem:
    """From a R b and b S c, which do not go opposite ways, the relation between a and c."""
    ops = {str(operator_of(each.claim)) for each in (first, second)}
    op = next(each for each in ("<", ">", "<=", ">=", "=") if each in ops)
    (a, b), c = first.claim.children, second.claim.children[1]
    goal = app(op, a, c)
    if op == "=":
        return plainly(goal, _upwards("<=", a, b, c, first, second), _upwards("<=", c, b, a, second, first))
    return plainly(
        goal, _upwards(op, a, b, c, first, second) if "<" in op else _upwards(MIRRORED[op], c, b, a, second, first)
    )


def _upwards(op: str, a: Term, b: Term, c: Term, lower: Theorem, upper: Theorem) -> Theorem:
    if op == "<=":
        return kernel.modus_ponens(law("transitive", u=a, v=b, w=c), at_most(a, b, lower), at_most(b, c, upper))
    # If c <= a, the strict link would hold the other way round too.
    if operator_of(lower.claim) in ("<", ">"):
        back, weak, strict = law("transitive", u=b, v=c, w=a), at_most(b, c, upper), lower
    else:
        back, weak, strict = law("transitive", u=c, v=a, w=b), at_most(a, b, lower), upper
    return kernel.arith(app("<", a, c), Clash(back.claim), back, weak, strict)


def differing_place(left: Term, right: Term) -> tuple[Term, Var, Term, Term] | None:
    """A template with one hole that gives both terms, and the two numbers that fill it. It is as large as can be."""
    if not (isinstance(left, App) and isinstance(right, App)) or left.op in PROBABILITY:
        return None
    if (left.op, len(left.args)) != (right.op, len(right.args)):
        return None
    places = [place for place, pair in enumerate(zip(left.args, right.args, strict=True)) if pair[0] != pair[1]]
    if len(places) != 1:
        return None
    a, b = left.args[places[0]], right.args[places[0]]
    hole = Var("#hole")
    is_number = all(each.sort in NUMERIC and not getattr(each, "takes", ()) for each in (a, b))
    inner = differing_place(a, b) or ((hole, hole, a, b) if is_number else None)
    return inner and (with_children(left, [*left.args[: places[0]], inner[0], *left.args[places[0] + 1 :]]), *inner[1:])
