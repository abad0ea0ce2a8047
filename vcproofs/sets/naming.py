"""One spelling for terms that differ only in the names of their bound variables."""

from vcproofs.caching import memoised
from vcproofs.kernel.polynomials import height
from vcproofs.logic.substitution import instance
from vcproofs.logic.terms import Bind, Term, with_children


@memoised(65536)
def canonical(term: Term) -> Term:
    """A bound variable is named by its binder's height, so a part is spelt the same wherever it stands."""
    if not height(term):
        return term
    if not isinstance(term, Bind):
        return with_children(term, [canonical(each) for each in term.children])
    level = height(term.body)
    # A quantifier that the prover has opened leaves such a name free, and a binder must not capture it.
    stem = f"#b{level}."
    while any(each.name.startswith(stem) for each in term.free):
        stem += "'"
    variables = tuple(each.renamed(f"{stem}{place}") for place, each in enumerate(term.variables))
    body = term.body if variables == term.variables else instance(term, *variables)
    return Bind(term.op, variables, canonical(body), tuple(map(canonical, term.limits)))
