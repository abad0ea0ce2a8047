"""`\\sup`, `\\max`, `\\inf` and `\\min` over a range of whole numbers, where they are compared with something.

Such a comparison is read as the quantified statement that it abbreviates.
"""

import re
from collections.abc import Iterator

from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import opened
from vcproofs.logic.terms import (
    ONE,
    App,
    Bind,
    Term,
    Var,
    add,
    all_of,
    app,
    literal,
    operator_of,
    subtract,
    with_children,
)
from vcproofs.notation.building import as_sort
from vcproofs.notation.descent import Descent
from vcproofs.notation.names import new_name

_Path = tuple[int, ...]
_BETWEEN = re.compile(r"[^<=}]*<=?[^<=}]*<")
OVER_A_RANGE = re.compile(r"_ ?(?:\{[^<=}]*<=?[^<=}]*<|\{ *\w+ *(?:=|in [^{}]*\.\.))")
_MAX_EXTREMES = 4


def scripted(p: Descent, op: str, start: int) -> Term | None:
    """With the cursor after `max` or `min`. The result stands for the extreme until `compared` removes it."""
    if p.scope.reads_sets or not OVER_A_RANGE.match(p.text, p.token.start):
        return None
    variable, limits = scripted_range(p)
    with p.scope.binding(variable), p.nested():
        body = as_sort(p.product(), Sort.REAL)
    signed = body if op == "max" else app("neg", body)
    greatest = Bind("greatest", (variable,), signed, (App("range", limits),), p.span(start))
    return greatest if op == "max" else App("neg", (greatest,), p.span(start))


def scripted_range(p: Descent) -> tuple[Var, tuple[Term, Term]]:
    """With the cursor at the `_`."""
    p.advance()
    high: Term | None = None
    with p.inside():
        if _BETWEEN.match(p.text, p.position):
            low = p.expression()
            low = low if p.advance().text == "<=" else add(low, ONE)
            name = new_name(p)
            high = p.expression() if p.advance().text == "<=" else subtract(p.expression(), ONE)
        else:
            name = new_name(p)
            p.advance()
            low = p.expression()
            high = p.expression() if p.accept("..") else None
    if high is None:
        p.expect("^")
        high = p.script()
    return Var(name, Sort.INTEGER), (as_sort(low, Sort.REAL), as_sort(high, Sort.REAL))


def compared(link: Term) -> Term:
    """A comparison with no extreme in it, or the link as it is where a side does not rise or fall with its extreme."""
    op = operator_of(link)
    found = [each for place, side in enumerate(link.children) for each in _extremes(side, (place,), place == 0)]
    if not 0 < len(found) <= _MAX_EXTREMES or op not in ("<", "<=", ">", ">=", "="):
        return link
    if op == "=":
        return all_of(compared(App(each, link.children, link.span)) for each in ("<=", ">="))
    # What must be small is small for every index. What must be large is large for some, which may depend on those.
    path, is_on_the_left = min(found, key=lambda each: each[1] != (op in ("<", "<=")))
    extreme = _at(link, path)
    if not isinstance(extreme, Bind):
        return link
    variables, body = opened(extreme, link.free)
    quantifier = "forall" if is_on_the_left == (op in ("<", "<=")) else "exists"
    return Bind(quantifier, variables, compared(_with(link, path, body)), extreme.limits[0].children, link.span)


def _extremes(term: Term, path: _Path, rises: bool) -> Iterator[tuple[_Path, bool]]:
    """Where each is, and whether the left side less the right rises with it."""
    op = operator_of(term)
    if op == "greatest" and operator_of(term.children[-1]) == "range":
        yield path, rises
    children = term.children if op in ("+", "neg", "*", "/") else ()
    of_any_sign = {place for place, child in enumerate(children) if (literal(child) or 0) <= 0}
    for place, child in enumerate(children):
        is_scaled = of_any_sign <= {place} and (op == "*" or place == 0)
        if op in ("+", "neg") or is_scaled:
            yield from _extremes(child, (*path, place), rises != (op == "neg"))


def _at(term: Term, path: _Path) -> Term:
    return _at(term.children[path[0]], path[1:]) if path else term


def _with(term: Term, path: _Path, value: Term) -> Term:
    if not path:
        return value
    children = enumerate(term.children)
    return with_children(term, [_with(each, path[1:], value) if at == path[0] else each for at, each in children])
