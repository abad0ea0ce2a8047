"""Normal forms of sums and products over a range.

A sum is split by linearity into sums of one product each, and each of those has its index shifted to a standard
place. Sums that differ only in their limits then have the same summand, and `laws` relates them.
"""

import math

from vcproofs.algebra.poly import Bracket, Poly, is_natural, rank
from vcproofs.algebra.ranges import EVERYTHING, NOT_NEGATIVE, POSITIVE, Range
from vcproofs.algebra.signs import Signs
from vcproofs.logic.substitution import fresh, instance, nameless, substitute
from vcproofs.logic.terms import ZERO, App, Bind, Term, Var, app, operator_of, subterms

_MAX_WRITTEN_OUT = 64


def within(k: Signs, binder: Bind) -> tuple[Signs, Var, Term]:
    """What is known inside the binder's range, a new name for its index, and its body in terms of that."""
    index = fresh(binder.variables[0].renamed("#i"), k.mentioned | binder.free)
    low, high = binder.limits
    return k.apart_from_sums.assuming(app("<=", low, index), app("<=", index, high)), index, instance(binder, index)


def normal_form(k: Signs, binder: Bind, shifted: bool = False) -> Poly:
    low, high = map(k.normal, binder.limits)
    count = high - low + 1
    if k.at_least(-count):
        return Poly.of(int(binder.op == "prod"))
    if isinstance(count.constant, int) and count.constant <= _MAX_WRITTEN_OUT:
        terms = [k.normal(instance(binder, (low + step).term)) for step in range(count.constant)]
        return Poly.total(terms) if binder.op == "sum" else math.prod(terms, start=Poly.of(1))
    inner, index, body = within(k, binder)
    summand = inner.normal(body)
    if binder.op == "prod" and index not in summand.free and k.is_positive(summand):
        return k.normal(app("^", summand.term, app("max", ZERO, count.term)))
    if binder.op == "prod":
        return Poly.atom(nameless(Bind("prod", (index,), summand.term, (low.term, high.term))))
    has_terms = k.is_positive(count)
    total = Poly.of(0)
    for monomial, coefficient in summand.ordered:
        # A factor of an empty sum need not be defined, so there it comes out only if it harms nothing.
        outside = {
            atom: exponent
            for atom, exponent in monomial
            if index not in atom.free and (has_terms or is_natural(exponent) or k.atom_signs(atom) == {1})
        }
        inside = Poly({tuple(each for each in monomial if each[0] not in outside): 1})
        total += Poly.product(outside.items(), coefficient) * _of_product(k, inner, inside, index, low, high, shifted)
    return total


def _of_product(k: Signs, inner: Signs, summand: Poly, index: Var, low: Poly, high: Poly, shifted: bool) -> Poly:
    if summand.constant is not None:
        return k.normal(app("max", ZERO, (high - low + 1).term))
    anchor = None if shifted else _anchor(inner, summand, index)
    if anchor is not None and anchor != Poly.atom(index):
        # The anchor is the new index: j = i + rest, or j = rest - i, which also turns the range round.
        slope = anchor.terms[((index, 1),)]
        rest = anchor - Poly.atom(index) * slope
        limits = (low + rest, high + rest) if slope > 0 else (rest - high, rest - low)
        body = substitute(summand.term, {index: ((Poly.atom(index) - rest) * slope).term})
        return normal_form(k, Bind("sum", (index,), body, tuple(each.term for each in limits)), shifted=True)
    clipped = _clipped(k, summand, index, low, high)
    binder = Bind("sum", (index,), summand.term, tuple(each.term for each in clipped))
    return Poly.atom(nameless(binder)) if clipped == (low, high) else normal_form(k, binder, shifted=True)


def _anchor(inner: Signs, summand: Poly, index: Var) -> Poly | None:
    """The first argument in the summand that is the index plus or minus something whole."""
    unit = ((index, 1),)
    candidates = []
    for atom in summand.atoms:
        for term in subterms(atom) if operator_of(atom) not in ("sum", "prod") else ():
            if not (isinstance(term, App) and index in term.free and term.free <= atom.free):
                continue
            if term.op in ("C", "apply", "!", "^", "ln") or isinstance(term, Bracket):
                args = [term] if isinstance(term, Bracket) else term.args[term.op in ("C", "apply", "^") :]
                for poly in map(inner.normal, args):
                    rest = Poly({monomial: each for monomial, each in poly.terms.items() if monomial != unit})
                    if poly.terms.get(unit) in (1, -1) and rest.is_integer and index not in rest.free:
                        candidates.append((term.op != "C", term.op, -poly.terms[unit], rank(term.args[0]), poly))
    return min(candidates, key=lambda each: each[:4])[4] if candidates else None


def _clipped(k: Signs, summand: Poly, index: Var, low: Poly, high: Poly) -> tuple[Poly, Poly]:
    """The limits without the terms that are zero because they have a factor C(n, i) with i outside 0..n."""
    for atom, exponent in next(iter(summand.terms)):
        match atom:
            case App("C", (top, bottom)) if bottom == index and index not in top.free and exponent > 0:
                low = Poly.of(0) if k.at_least(-low) else low
                high = k.normal(top) if k.at_least(high, k.normal(top)) else high
    return low, high


def range_of_sum(k: Signs, atom: Bind) -> Range:
    inner, _, body = within(k, atom)
    signs = inner.signs(inner.normal(body))
    if -1 in signs:
        return EVERYTHING
    low, high = map(k.normal, atom.limits)
    if not k.at_least(high, low):
        return NOT_NEGATIVE
    first = k.of(k.normal(instance(atom, low.term)))
    return Range(first.low, math.inf, first.low_open).meet(POSITIVE if signs == {1} else NOT_NEGATIVE)
