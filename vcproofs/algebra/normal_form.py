"""Terms to normal forms. A law is applied only where its side conditions are known, as `poly` requires."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from math import floor, lcm, prod

from vcproofs.algebra import counting, powers, sums
from vcproofs.algebra.comparisons import as_union
from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.poly import Held, Poly, is_whole, rank, ratio
from vcproofs.algebra.signs import Signs
from vcproofs.logic.budget import TooLarge, unmetered
from vcproofs.logic.definedness import infinite_when
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import COMPARISONS, MIRRORED, NEGATED, NUMERIC, PROBABILITY
from vcproofs.logic.substitution import nameless
from vcproofs.logic.terms import (
    FALSE,
    ZERO,
    App,
    Bind,
    E,
    Num,
    Rational,
    Term,
    Var,
    app,
    magnitude,
    operator_of,
    with_children,
)
from vcproofs.logic.values import is_exact, term_of

_MAX_RESIDUES = 600


def of(k: Signs, term: Term) -> Poly:
    match term:
        case Num(value):
            return Poly.of(value)
        case Held():
            return term.poly
        case Var():
            low, high, _, _ = k.of_atom(term)
            return Poly.of(Fraction(low)) if low == high else Poly.atom(term)
        case Bind("sum" | "prod", _, _, _):
            return sums.normal_form(k, term)
        case App("+", args):
            return Poly.total(map(k.normal, args))
        case App("neg", (inner,)):
            return -k.normal(inner)
        case App("*", args):
            return prod(map(k.normal, args), start=Poly.of(1))
        case App("/", (top, bottom)):
            return powers.quotient(k, k.normal(top), k.normal(bottom))
        case App("^", (base, exponent)):
            if base == E:
                return powers.exponential(k, k.normal(exponent))
            return powers.power(k, k.normal(base), k.normal(exponent))
        case App("if", (test, then, otherwise)):
            chosen = k.truth(test)
            return _opaque(k, term) if chosen is None else k.normal(then if chosen else otherwise)
        case App(op, args) if op in _FUNCTIONS:
            return _FUNCTIONS[op](k, *map(k.normal, args))
        case App("Pr", (event,)):
            return _chance(k.at_any_outcome, event)
        case App("sin" | "cos", _) if not term.free and (exact := _exact(term)):
            return k.normal(exact)
    return _opaque(k, term)


def _exact(term: Term) -> Term | None:
    try:
        with unmetered():
            value = evaluate(term)
    except (Undefined, Unevaluable, TooLarge):
        return None
    return term_of(value) if is_exact(value) else None


def _chance(k: Signs, event: Term) -> Poly:
    """An event and its opposite share one atom, and so do comparisons that differ by moving terms."""
    op = operator_of(event)
    if op == "not":
        return -_chance(k, event.children[0]) + 1
    if op in ("and", "forall"):
        return -_chance(k, as_union(event)) + 1
    if op in COMPARISONS and event.children[0].sort in NUMERIC:
        difference = k.normal(event.children[0]) - k.normal(event.children[1])
        if difference.terms and all(infinite_when(side) == FALSE for side in event.children):
            scale, rest = primitive(difference)
            op = str(op) if scale > 0 else MIRRORED[str(op)]
            atom = Poly.atom(nameless(app("Pr", app(NEGATED[op] if op in ("<", "<=", "!=") else op, rest.term, ZERO))))
            return -atom + 1 if op in ("<", "<=", "!=") else atom
    return _opaque(k, app("Pr", event))


def _opaque(k: Signs, term: Term) -> Poly:
    return Poly.atom(nameless(with_canonical_arguments(k, term)))


def with_canonical_arguments(k: Signs, term: Term) -> Term:
    """The term with each number in it replaced by its normal form's term. Binders are left as they are."""
    if not isinstance(term, App) or operator_of(term) == "if":
        return term
    k = k.at_any_outcome if term.op in PROBABILITY else k
    args = [
        k.normal(arg).term
        if arg.sort in NUMERIC and not (isinstance(arg, Var) and arg.takes)
        else with_canonical_arguments(k, arg)
        for arg in term.args
    ]
    if term.op in COMPARISONS and term.op in (">", ">="):
        return app(MIRRORED[term.op], *reversed(args))
    return with_children(term, args)


def is_integer(k: Signs, poly: Poly) -> bool:
    """Whether it takes only integer values, as N(N+1)/2 and 2^N do."""
    if poly.is_integer:
        return True
    if not all(
        is_whole(tuple((a, e) for a, e in monomial if not is_integer_power(k, a, e))) for monomial in poly.terms
    ):
        return False
    modulus = lcm(*(coefficient.denominator for coefficient in poly.terms.values()))
    if modulus ** len(poly.atoms) > _MAX_RESIDUES or any(e > 100 for monomial in poly.terms for _, e in monomial):
        return False
    for residues in product(range(modulus), repeat=len(poly.atoms)):
        at = dict(zip(poly.atoms, residues, strict=True))
        value = sum(each * prod(at[atom] ** int(e) for atom, e in monomial) for monomial, each in poly.terms.items())
        if value.denominator != 1:
            return False
    return True


def is_integer_power(k: Signs, atom: Term, exponent: Rational) -> bool:
    if operator_of(atom) != "^" or exponent.denominator != 1 or exponent < 0:
        return False
    base, raised = map(k.normal, atom.children)
    return base.is_integer and raised.is_integer and k.at_least(raised)


def _floor(k: Signs, poly: Poly) -> Poly:
    if is_integer(k, poly):
        return poly
    wholes = Poly.total(
        Poly({monomial: floor(coefficient)})
        for monomial, coefficient in poly.terms.items()
        if is_whole(monomial) and floor(coefficient)
    )
    rest = poly - wholes
    low, high, _, high_open = k.of(rest)
    if not isinstance(low, float) and (high < floor(low) + 1 or (high == floor(low) + 1 and high_open)):
        return wholes + floor(low)
    return wholes + Poly.atom(app("floor", rest.term))


def _absolute(k: Signs, poly: Poly) -> Poly:
    signs = k.signs(poly)
    if -1 not in signs or 1 not in signs:
        return -poly if -1 in signs else poly
    coefficient, factors = k.factored(poly)

    def size(atom: Term, exponent: Rational) -> Term:
        may_be_negative = exponent.denominator == 1 and exponent % 2 and -1 in k.atom_signs(atom)
        return app("abs", atom) if may_be_negative else atom

    return Poly.product(((size(atom, each), each) for atom, each in factors.items()), magnitude(coefficient))


def _sign(k: Signs, poly: Poly) -> Poly:
    signs = k.signs(poly)
    if len(signs) == 1:
        return Poly.of(min(signs))
    content, rest = primitive(poly)
    return Poly.atom(app("sign", rest.term)) * ratio(content, magnitude(content))


def _extreme(op: str, k: Signs, *polys: Poly) -> Poly:
    kept: list[Poly] = []
    direction = 1 if op == "max" else -1
    for poly in polys:
        if len(kept) > 12 or not any(k.at_least((other - poly) * direction) for other in kept):
            kept = [other for other in kept if len(kept) > 12 or not k.at_least((poly - other) * direction)] + [poly]
    return kept[0] if len(kept) == 1 else Poly.atom(App(op, tuple(sorted((each.term for each in kept), key=rank))))


def _logarithm_to_base(k: Signs, argument: Poly, base: Poly) -> Poly:
    return powers.quotient(k, powers.logarithm(k, argument), powers.logarithm(k, base))


_FUNCTIONS: dict[str, Callable[..., Poly]] = {
    "sqrt": lambda k, radicand: powers.power(k, radicand, Poly.of(Fraction(1, 2))),
    "exp": powers.exponential,
    "ln": powers.logarithm,
    "log": _logarithm_to_base,
    "abs": _absolute,
    "sign": _sign,
    "floor": _floor,
    "ceil": lambda k, poly: -_floor(k, -poly),
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
    "C": counting.binomial,
    "!": counting.factorial,
}
