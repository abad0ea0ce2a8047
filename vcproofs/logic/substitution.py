"""Capture-free substitution."""

from collections.abc import Callable, Collection, Mapping
from typing import cast

from vcproofs.logic.terms import App, Bind, Term, Var, with_children


def fresh(variable: Var, taken: Collection[Var]) -> Var:
    """The variable, primed until no variable in `taken` has its name."""
    names = {other.name for other in taken}
    name = variable.name
    while name in names:
        name += "'"
    return variable.renamed(name)


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace free variables all at once. A function's name may be replaced by a `lambda`, which is then applied."""
    return _substitute(term, values, frozenset(values))


def _substitute(term: Term, values: Mapping[Var, Term], names: frozenset[Var]) -> Term:
    """`names` are the keys of `values`. Two sets are compared without hashing their members again."""
    if term.free.isdisjoint(names):
        return term
    if isinstance(term, App):
        children = [
            values.get(child, child) if type(child) is Var else _substitute(child, values, names) for child in term.args
        ]
        if term.op == "apply" and isinstance(function := children[0], Bind):
            return instance(function, *children[1:])
        return with_children(term, children)
    return _substitute_under(term, values) if isinstance(term, Bind) else values[cast(Var, term)]


def _substitute_under(binder: Bind, values: Mapping[Var, Term]) -> Bind:
    inner = {name: value for name, value in values.items() if name in binder.body.free and name not in binder.variables}
    arriving = frozenset().union(*(value.free for value in inner.values()))
    arriving_names = {variable.name for variable in arriving}
    variables = list(binder.variables)
    for place, variable in enumerate(variables):
        if variable.name in arriving_names:
            variables[place] = inner[variable] = fresh(variable, arriving | binder.body.free | set(variables))
    limits = tuple(substitute(limit, values) for limit in binder.limits)
    return Bind(binder.op, tuple(variables), substitute(binder.body, inner), limits, binder.span)


def instance(binder: Bind, *values: Term) -> Term:
    """The binder's body at these values of its variables."""
    return substitute(binder.body, dict(zip(binder.variables, values, strict=True)))


def opened(binder: Bind, taken: Collection[Var]) -> tuple[tuple[Var, ...], Term]:
    """New variables, named apart from `taken` and from what is free in the binder, and the body in terms of them."""
    variables: list[Var] = []
    for variable in binder.variables:
        variables.append(fresh(variable, {*taken, *binder.free, *variables}))
    return tuple(variables), instance(binder, *variables)


def rewrite(term: Term, rule: Callable[[Term], Term]) -> Term:
    """Apply `rule` to every subterm, innermost first. The rule must not bring in new free variables."""
    return rule(with_children(term, [rewrite(child, rule) for child in term.children]))


def nameless(term: Term, depth: int = 0) -> Term:
    """The term with its bound variables named by depth, so that terms which differ only in those names are equal."""
    if not term.children:
        return term
    if not isinstance(term, Bind):
        return with_children(term, [nameless(child, depth) for child in term.children])
    variables: list[Var] = []
    for place, variable in enumerate(term.variables):
        variables.append(fresh(variable.renamed(f"#{depth + place}"), {*term.free, *variables}))
    body = nameless(instance(term, *variables), depth + len(variables))
    return Bind(term.op, tuple(variables), body, tuple(nameless(limit, depth) for limit in term.limits))


def are_alike(one: Term, other: Term) -> bool:
    """Whether the terms differ at most in the names of their bound variables."""
    return one == other or nameless(one) == nameless(other)
