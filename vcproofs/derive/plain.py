"""Statements that signs and normal forms settle, with no search."""

from collections.abc import Mapping
from contextlib import suppress

from flint import fmpq

from vcproofs.derive.context import Context
from vcproofs.derive.factoring import factored
from vcproofs.derive.facts import UNIT, Fact, Piece, identity, stated
from vcproofs.derive.rules import (
    TRUTH,
    Lazy,
    Proof,
    across,
    by_contradiction,
    filled,
    for_all,
    law,
    negation,
    parts_of,
    plainly,
    range_of,
    ready,
    without_negations,
)
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.polynomials import Poly, form
from vcproofs.kernel.refutations import Clash, Factor, Literal, compared, literal_of
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import attempt
from vcproofs.logic.definedness import infinite_parts
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, Sort
from vcproofs.logic.substitution import opened
from vcproofs.logic.terms import FALSE, INFINITY, TRUE, ZERO, App, Bind, Term, app, operator_of

_COMPUTING_WORK = 20_000

Known = Mapping[Literal, Theorem]


def plain_proof(k: Context, statement: Term, known: Known) -> Proof | None:
    if statement == TRUE:
        return ready(TRUTH)
    if (given := known.get(literal_of(statement))) is not None:
        return Lazy(lambda: plainly(statement, given))
    bare, truth = without_negations(statement)
    op, parts = operator_of(bare), bare.children
    if op in COMPARISONS and parts[0].sort in NUMERIC:
        if INFINITY in parts:
            return _finiteness(k, statement, bare, known)
        return _comparison(k, statement, known) if k.meets(compared(statement)[0].needs) else None
    if op in ("and", "or", "=>"):
        return _connected(k, statement, op, truth, parts)
    if isinstance(bare, Bind) and op == "forall" and truth and bare is statement:
        variables, body = opened(bare, k.mentioned)
        inner = k.assuming(kernel.assume(range_of(bare, variables))) if bare.limits else k
        proof = inner.truth(body)
        return proof and Lazy(lambda: for_all(bare, variables, proof()))
    if op == "is_integer" and truth and parts[0].free:
        return _whole(k, statement, parts[0])
    return computed(statement) if (not statement.free and op != "false") or statement == app("not", FALSE) else None


def computed(statement: Term) -> Proof | None:
    with suppress(Refusal):
        theorem = attempt(_COMPUTING_WORK, lambda: kernel.compute(statement))
        return theorem and ready(theorem)
    return None


def _connected(k: Context, statement: Term, op: str, truth: bool, parts: tuple[Term, ...]) -> Proof | None:
    wanted = [negation(parts[0]), parts[1]] if op == "=>" else list(parts)
    wanted = wanted if truth else list(map(negation, wanted))
    if truth == (op == "and"):
        proofs = []
        for each in wanted:
            if (proof := k.truth(each)) is None:
                return None
            proofs.append(proof)
        return Lazy(lambda: plainly(statement, *(each() for each in proofs)))
    if proof := next(filter(None, map(k.truth, wanted[::-1] if op == "=>" else wanted)), None):
        return Lazy(lambda: plainly(statement, proof()))
    if op == "=>" and (under := k.assuming(kernel.assume(parts[0])).truth(parts[1])):
        return Lazy(lambda: plainly(statement, kernel.discharge(parts[0], under())))
    return None


def _comparison(k: Context, statement: Term, known: Known) -> Proof | None:
    (poly, _), op = compared(statement)
    if op == "!=":
        return _nonzero(k, statement, poly, known)
    if op == "=":
        return _zero(k, statement, poly)
    fact = k.sign(poly)
    if fact is None and op == ">=":
        fact = vanishing(k, poly)
    return Lazy(lambda: k.conclude(statement, fact)) if fact and (fact.is_strict or op == ">=") else None


def vanishing(k: Context, poly: Poly) -> Fact | None:
    """That the form is zero by field arithmetic, perhaps once it is in normal form."""
    if poly.is_zero:
        return identity(poly)
    new, why = k.normal(poly)
    return why.restated(poly) if why is not None and new.is_zero else None


def _zero(k: Context, statement: Term, poly: Poly) -> Proof | None:
    if fact := vanishing(k, poly):
        return Lazy(lambda: k.conclude(statement, fact))
    if len(poly.terms) > 3 or operator_of(statement) != "=":
        return None
    halves = [App(op, statement.children) for op in ("<=", ">=")]
    if k.sign(poly) and k.sign(-poly):
        return Lazy(lambda: plainly(statement, *map(k.shown, halves)))
    return None


def _nonzero(k: Context, statement: Term, poly: Poly, known: Known) -> Proof | None:
    for direction in (fmpq(1), fmpq(-1)):
        if fact := k.positive(poly.scaled(direction)):
            return Lazy(lambda: k.conclude(statement, fact, direction))  # noqa: B023
    if not poly.terms:
        return None
    zero = negation(statement)
    for other in known.values():
        if (
            poly.term.free <= other.claim.free
            and _is_inequation(other.claim)
            and k.meets(compared(other.claim)[0].needs)
        ):
            quotient = _polynomial_quotient(compared(other.claim)[0].poly, poly)
            if quotient is not None:
                pieces = [Piece(fmpq(1), (Factor(zero),), (kernel.assume(zero),), quotient)]
                return Lazy(lambda: by_contradiction(statement, k.by_leaf(FALSE, pieces, other.claim, other)))  # noqa: B023
    coefficient, powers = factored(poly)
    if list(powers.values()) == [1] and not poly.atoms[0].base and len(poly.terms) == len(next(iter(powers)).terms):
        return _nonzero_in_normal_form(k, statement, poly)
    conditions = [(app("!=", base.term, ZERO), exponent) for base, exponent in powers.items()]
    if not all(exponent.denominator == 1 and k.truth(each) for each, exponent in conditions):
        return None

    def by_squares() -> Theorem:
        squares = Piece(
            coefficient**2,
            tuple(Factor(each, 2 * n) for each, n in conditions),
            tuple(k.shown(each) for each, _ in conditions),
        )
        return k.by_leaf(statement, [squares, Piece(fmpq(-1), (Factor(app("not", statement)),), weight=poly)])

    return Lazy(by_squares)


def _nonzero_in_normal_form(k: Context, statement: Term, poly: Poly) -> Proof | None:
    new, why = k.normal(poly)
    other = app("!=", new.term, ZERO)
    if why is None or not k.truth(other):
        return None

    def make() -> Theorem:
        zero = kernel.assume(negation(statement))
        pieces = [Piece(fmpq(1), (Factor(zero.claim),), (zero,)), *why.scaled(fmpq(-1)).pieces()]
        return by_contradiction(statement, k.by_leaf(FALSE, pieces, other, k.shown(other)))

    return Lazy(make)


def _is_inequation(statement: Term) -> bool:
    bare = statement.children[0] if operator_of(statement) == "not" else statement
    return operator_of(bare) in ("=", "!=") and bare.children[0].sort in NUMERIC and compared(statement)[1] == "!="


def _polynomial_quotient(top: Poly, bottom: Poly) -> Poly | None:
    if not top.terms:
        return None
    above, below = factored(top), factored(bottom)
    quotient = UNIT.scaled(above.coefficient / below.coefficient)
    for base in (*above.powers, *(each for each in below.powers if each not in above.powers)):
        exponent = above.powers.get(base, 0) - below.powers.get(base, 0)
        if exponent < 0 or exponent.denominator > 1:
            return None
        quotient *= base.power(exponent)
    return quotient


def _whole(k: Context, statement: Term, value: Term) -> Proof | None:
    """A number that is an integer by its normal form."""
    found = form(value)
    if infinite_parts(value) or not k.meets(found.needs):
        return None
    new, why = k.normal(found.poly)
    if new.term.sort is not Sort.INTEGER:
        return None

    def make() -> Theorem:
        floor, n = app("floor", new.term), new.term
        below, above = (stated(each.claim, ready(each)) for each in parts_of(law("floor_bounds", x=n)))
        at_least = k.rounding(above, above.poly - UNIT)
        own = plainly(
            app("=", floor, n), k.conclude(app("<=", floor, n), below), k.conclude(app(">=", floor, n), at_least)
        )
        whole = across(kernel.define(app("is_integer", n)), own, app("is_integer", n))
        hole = app("is_integer", value)
        return plainly(
            statement, across(filled(lambda x: app("is_integer", x), k.equation(value, n, why)), whole, hole)
        )

    return Lazy(make)


def _finiteness(k: Context, statement: Term, bare: Term, known: Known) -> Proof | None:
    """That a number is less than infinity, in any spelling, or is at most infinity."""
    value = bare.children[0] if bare.children[1] == INFINITY else bare.children[1]
    below, at_most = app("<", value, INFINITY), app("<=", value, INFINITY)
    if literal_of(statement) == literal_of(at_most):
        return Lazy(lambda: plainly(statement, law("at_most_infinity", u=value)))
    is_unequal = literal_of(statement) == literal_of(app("!=", value, INFINITY))
    if value == INFINITY or not (is_unequal or literal_of(statement) == literal_of(below)):
        return None
    if is_unequal:
        finite = k.truth(below)
        return finite and Lazy(
            lambda: by_contradiction(statement, _equal_to_infinity(value, finite(), negation(statement)))
        )
    if infinite_parts(value) != [value]:
        if all(k.truth(app("<", each, INFINITY)) for each in infinite_parts(value)):
            return Lazy(lambda: plainly(statement, k.applied("real_is_finite", x=value)))
        return None
    if unequal := known.get(literal_of(app("!=", value, INFINITY))):
        equal, most = app("=", value, INFINITY), law("at_most_infinity", u=value)
        return Lazy(lambda: kernel.arith(statement, Clash(equal), unequal, most))
    for theorem in known.values():
        if (
            (bound := _upper_bound(value, theorem.claim)) is not None
            and bound != INFINITY
            and k.truth(app("<", bound, INFINITY))
        ):
            return Lazy(lambda: plainly(statement, _below(k, value, bound, theorem)))  # noqa: B023
    return None


def _upper_bound(value: Term, claim: Term) -> Term | None:
    op, sides = operator_of(claim), claim.children
    if op in ("=", "<", "<=") and sides[0] == value:
        return sides[1]
    return sides[0] if op in ("=", ">", ">=") and sides[1] == value else None


def at_most(left: Term, right: Term, theorem: Theorem) -> Theorem:
    """left <= right, from any comparison of the two that says as much. They may be infinite."""
    goal, either = app("<=", left, right), law("total", u=left, v=right)
    if operator_of(theorem.claim) != "=":
        return (
            kernel.arith(goal, Clash(either.claim), either, theorem)
            if literal_of(theorem.claim) != literal_of(goal)
            else plainly(goal, theorem)
        )
    same = law("total", u=left, v=left)
    return across(filled(lambda x: app("<=", left, x), theorem), plainly(app("<=", left, left), _either(same)), goal)


def _either(twice: Theorem) -> Theorem:
    return kernel.arith(twice.claim.children[0], Clash(twice.claim), twice)


def _below(k: Context, value: Term, bound: Term, theorem: Theorem) -> Theorem:
    through = law("transitive", u=INFINITY, v=value, w=bound)
    premises = (through, at_most(value, bound, theorem), k.shown(app("<", bound, INFINITY)))
    return kernel.arith(app("<", value, INFINITY), Clash(through.claim), *premises)


def _equal_to_infinity(value: Term, finite: Theorem, equal: Term) -> Theorem:
    equation = plainly(app("=", value, INFINITY), kernel.assume(equal))
    return kernel.arith(FALSE, Clash(finite.claim), finite, at_most(INFINITY, value, equation))
