"""The cases at which a normal form changes: a base of zero, the ends of a binomial's row, a counter's least value."""

from collections.abc import Iterator

from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.rules import key_terms
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.logic.definedness import conditions
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ZERO, Term, Var, add, app, number, operator_of, subterms

_MAX_SPLITS = 4


def splits(k: Knowledge, goal: Term) -> Iterator[list[Term]]:
    """Each list of cases covers everything. The widest case is first, since it is the likeliest to fail."""
    keys = [each for each in key_terms([goal]) if operator_of(each) in ("^", "C", "!", "sum", "prod", "ln", "abs")]
    seen: list[Term] = []
    for term in (each for key in keys for each in subterms(key) if each.free <= goal.free):
        # A probability binds the outcome, as a sum binds its index. No one case need hold at all outcomes.
        if term in seen or len(seen) >= _MAX_SPLITS or depends_on_outcome(term):
            continue
        if operator_of(term) == "^" and term.children[1].free and not conditions(base := term.children[0]):
            if len(k.signs(k.normal(base))) > 1:
                seen.append(term)
                yield [app(op, base, ZERO) for op in (">", "<", "=")]
        elif operator_of(term) == "C" and not conditions(add(*term.children)):
            seen.append(term)
            top, bottom = term.children
            inside = app("and", app("<", ZERO, bottom), app("<", bottom, top))
            below, above = [app(op, bottom, ZERO) for op in ("<", "=")], [app(op, bottom, top) for op in ("=", ">")]
            yield [inside, *below, *above]
        elif operator_of(term) == "abs" and not conditions(term):
            seen.append(term)
            yield [app(op, term.children[0], ZERO) for op in (">", "<", "=")]
        elif isinstance(term, Var) and term.sort is Sort.INTEGER and not term.takes:
            low = k.of_atom(term).low
            if not isinstance(low, float):
                seen.append(term)
                yield [app(op, term, number(low)) for op in (">", "=")]
