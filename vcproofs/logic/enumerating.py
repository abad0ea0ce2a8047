"""A sum over a finite set is a sum over the places of its members. These go there and back."""

from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import fresh, substitute
from vcproofs.logic.terms import (
    ONE,
    Bind,
    Span,
    Term,
    Var,
    all_of,
    app,
    conjuncts,
    implies,
    operator_of,
    subterms,
    with_children,
)


def nth(variable: Var, within: Term, place: Term) -> Bind:
    return Bind("nth", (variable,), variable, (within, place))


def over_a_set(op: str, variable: Var, within: Term, body: Term, span: Span | None = None) -> Bind:
    if operator_of(within) == "range" and variable.sort is Sort.INTEGER:
        return Bind(op, (variable,), body, within.children, span)
    place = fresh(Var(f"#{variable.name}", Sort.INTEGER), body.free | within.free)
    return Bind(
        op, (place,), substitute(body, {variable: nth(variable, within, place)}), (ONE, app("size", within)), span
    )


def as_over_a_set(binder: Bind) -> tuple[Var, Term, Term] | None:
    """The variable, the set and the body."""
    (place,), (low, high) = binder.variables, binder.limits
    if low != ONE or operator_of(high) != "size":
        return None
    wanted = (high.children[0], place)
    members = [
        each for each in subterms(binder.body) if isinstance(each, Bind) and each.op == "nth" and each.limits == wanted
    ]
    if not members:
        return None
    bound = (
        variable
        for each in subterms(binder.body)
        if isinstance(each, Bind) and each.op != "nth"
        for variable in each.variables
    )
    variable = fresh(members[0].variables[0], {*binder.free, *bound})

    def named(term: Term) -> Term:
        return variable if term in members else with_children(term, [named(each) for each in term.children])

    body = named(binder.body)
    return None if place in body.free else (variable, high.children[0], body)


def as_bounded(quantified: Bind) -> tuple[Var, Term, Term] | None:
    """The variable, the set and the rest of `forall v: v in X => ...` or `exists v: v subset X and ...`."""
    (variable, *others), body, is_universal = quantified.variables, quantified.body, quantified.op == "forall"
    if others or quantified.limits or (is_universal and operator_of(body) != "=>"):
        return None
    guard, *rest = conjuncts(body.children[0] if is_universal else body) or [body]
    if (
        operator_of(guard) not in ("in", "subset")
        or guard.children[0] != variable
        or variable in guard.children[1].free
    ):
        return None
    within = guard.children[1] if operator_of(guard) == "in" else app("subsets", guard.children[1])
    return variable, within, implies(all_of(rest), body.children[1]) if is_universal else all_of(rest)
