"""Events in the notation of sets: unions, intersections and complements."""

import re

from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Bind, Term
from vcproofs.notation import extremes, primaries
from vcproofs.notation.building import as_sort
from vcproofs.notation.descent import Descent

_QUANTIFIERS = {"bigcup": "exists", "bigcap": "forall", "bigvee": "exists", "bigwedge": "forall"}
_BARS = ("bar", "overline")
_COMPLEMENT = re.compile(r"\^(?:[cC]\b|\{[cC]\})")


def prefixed(p: Descent) -> Term | None:
    """At a command: `\\bigcup_{i=1}^M A(i)` and `\\bar{A}`, where the exercise has events."""
    start = p.token.start
    if p.token.text not in (*_BARS, *_QUANTIFIERS) or not any(each.random for each in p.scope.names.values()):
        return None
    if p.token.text in _BARS:
        p.advance()
        return p.make("not", [primaries.tex_argument(p)], start)
    if not extremes.OVER_A_RANGE.match(p.text, p.token.end):
        return None
    op = _QUANTIFIERS[p.advance().text]
    variable, limits = extremes.scripted_range(p)
    with p.scope.binding(variable), p.nested():
        return Bind(op, (variable,), as_sort(p.postfix(), Sort.TRUTH), limits, p.span(start))


def complemented(p: Descent, term: Term, start: int) -> Term:
    if term.sort is not Sort.TRUTH or not (mark := _COMPLEMENT.match(p.text, p.position)):
        return term
    p.move(mark.end())
    return p.make("not", [term], start)
