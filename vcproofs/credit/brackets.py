"""Field arithmetic is free, apart from opening the claim's own brackets: for some claims there is no other work."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.shapes import linear_form
from vcproofs.caching import memoised
from vcproofs.logic.sorts import COMPARISONS, CONNECTIVES, NUMERIC
from vcproofs.logic.terms import App, Term, compares_numbers, literal, operator_of, subterms

Brackets = Counter[Poly]
_MAX_TIMES = 3


def opened(statement: Term, lines: Iterable[Term], claim: Term, k: Knowledge) -> Iterator[tuple[Poly, int]]:
    """The claim's brackets that the statement opens or closes, given the lines that it follows from: a square twice."""
    above, own = list(lines), _unmatched(statement)
    if above:
        # A line with a bracket on both sides has not got rid of it, so a statement that has must have opened it.
        copied = _on_both_sides(statement)
        carried = set[Poly]().union(*(_sums_in(line) - (_on_both_sides(line) - copied) for line in above))
        own = _without(own, carried) | _without(_most(map(_unmatched, above)), _sums_in(statement))
    theirs = _unmatched(claim)
    for bracket, times in (_as_spelt_in(theirs, own, k) & theirs).items():
        yield from ((bracket, each) for each in range(min(times, _MAX_TIMES)))


def _as_spelt_in(theirs: Brackets, own: Brackets, k: Knowledge) -> Brackets:
    """Writing abs(N) + 3 for N + 3 does not make it another bracket."""
    spellings = {_sum(k.normal(each.term).term): each for each in theirs if each not in own}
    respelt = (
        Brackets({spellings.get(_sum(k.normal(each.term).term), each): times})
        for each, times in own.items()
        if spellings and each not in theirs
    )
    return own | _most(respelt)


def _most(counts: Iterable[Brackets]) -> Brackets:
    return reduce(or_, counts, Brackets())


def _sums_in(term: Term) -> set[Poly]:
    return {_sum(each) for each in subterms(term) if operator_of(each) == "+"}


def _on_both_sides(statement: Term) -> set[Poly]:
    return set.intersection(*map(_sums_in, statement.children)) if compares_numbers(statement) else set()


def _without(brackets: Brackets, kept: set[Poly]) -> Brackets:
    return Brackets({each: times for each, times in brackets.items() if each not in kept})


@memoised(4096)
def _unmatched(statement: Term) -> Brackets:
    """The sums that stand as factors in the terms which the sides do not share. For an arrow, those at one end only."""
    op, parts = operator_of(statement), statement.children
    if op in ("=>", "<=>"):
        return _most(_without(_unmatched(end), _sums_in(other)) for end, other in (parts, parts[::-1]))
    if op in CONNECTIVES or op == "forall":
        return _most(map(_unmatched, parts[:1] if op == "forall" else parts))
    if op not in COMPARISONS or parts[0].sort not in NUMERIC:
        return Brackets()
    forms = list(map(linear_form, parts))
    unshared = (forms[0] - forms[1]).atoms
    sides = [[atom for atom in each.atoms if atom in unshared] for each in forms]
    left, right = (_most(map(_factors, each)) for each in sides)
    copied = [
        b for own, other in ((left, sides[1]), (right, sides[0])) for b in own if _is_an_argument_of_each(b, other)
    ]
    return Brackets({each: max(1, abs(left[each] - right[each])) for each in left | right if each not in copied})


def _is_an_argument_of_each(bracket: Poly, atoms: list[Term]) -> bool:
    """Then the factor is only copied out, as in C(n + 1, 2) = n (n + 1)/2."""
    arguments = ([] if operator_of(atom) in ("*", "^") else atom.children for atom in atoms)
    return bool(atoms) and all(any(operator_of(a) == "+" and _sum(a) == bracket for a in each) for each in arguments)


def _factors(term: Term, is_factor: bool = False) -> Brackets:
    op, parts = operator_of(term), term.children if isinstance(term, App) else ()
    if op == "^" and isinstance(power := literal(parts[1]), int):
        return Brackets({each: times * abs(power) for each, times in _factors(parts[0], True).items()})
    if op == "/" or (op == "*" and sum(bool(each.free) for each in parts) > 1):
        return sum((_factors(each, True) for each in parts), Brackets())
    own = Brackets([_sum(term)] if op == "+" and term.free and is_factor else [])
    return own | _most(map(_factors, parts))


def _sum(term: Term) -> Poly:
    form = linear_form(term)
    return primitive(form)[1] if form.terms else form
