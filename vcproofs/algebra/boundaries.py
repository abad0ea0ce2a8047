"""Values at which something turns: a term is zero, or two sides are equal. They are guesses for the evaluator."""

from collections.abc import Iterator, Sequence
from math import floor

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.poly import Poly, is_natural
from vcproofs.logic.algebraic import Exact, real_roots
from vcproofs.logic.arithmetic import midpoint
from vcproofs.logic.budget import remembered
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, Sort
from vcproofs.logic.terms import (
    ONE,
    ZERO,
    App,
    E,
    Num,
    Term,
    Var,
    add,
    app,
    multiply,
    number,
    operator_of,
    subterms,
    subtract,
)
from vcproofs.logic.values import term_of

_MAX_EQUATIONS = 16
_MAX_DEGREE = 12


def turning_values(statement: Term, hypotheses: Sequence[Term]) -> Iterator[tuple[Var, Term]]:
    """A variable, and a value for it in terms of the others."""
    terms = [term for each in (statement, *hypotheses) for term in subterms(each)]
    equations: list[tuple[Term, Term]]
    equations = [(term, ZERO) for term in terms if operator_of(term) == "+" and len(term.free) == 1]
    equations += [
        (term.children[0], term.children[1])
        for term in terms
        if operator_of(term) in COMPARISONS - {"="} and term.children[0].sort in NUMERIC
    ]
    equations += [(term, ZERO) for term in terms if operator_of(term) == "+"]
    known = statement.free.union(*(each.free for each in hypotheses))
    for left, right in [each for each in dict.fromkeys(equations) if add(*each).free <= known][:_MAX_EQUATIONS]:
        for variable in sorted(left.free | right.free, key=repr):
            value = _isolated(variable, left, right)
            yield from ((variable, each) for each in ([value] if value else _roots(variable, subtract(left, right))))


def _roots(variable: Var, term: Term) -> list[Term]:
    """Those of a polynomial in this one variable; for an integer, the values on both sides of each."""
    if term.free != {variable}:
        return []
    roots = roots_of(knowing(()).normal(term), variable) or []
    if variable.sort is Sort.INTEGER:
        return [number(floor(midpoint(root)) + step) for root in roots for step in (0, 1)]
    return list(map(term_of, roots))


@remembered
def roots_of(poly: Poly, variable: Var) -> list[Exact] | None:
    """All the real roots, if the form is a polynomial of modest degree in this variable alone, and not a constant."""
    coefficients = {}
    for monomial, coefficient in poly.terms.items():
        if any(atom != variable or not is_natural(power) or power > _MAX_DEGREE for atom, power in monomial):
            return None
        coefficients[int(monomial[0][1]) if monomial else 0] = coefficient
    degree = max(coefficients, default=0)
    return real_roots([coefficients.get(each, 0) for each in range(degree + 1)]) if degree else None


def _isolated(variable: Var, left: Term, right: Term) -> Term | None:
    """The solution for a variable that occurs once."""
    if sum(each == variable for side in (left, right) for each in subterms(side)) != 1:
        return None
    term, value = (left, right) if variable in left.free else (right, left)
    while term != variable:
        inner = next((child for child in term.children if variable in child.free), None)
        undone = inner and _undone(term, inner, value)
        if not (inner and undone):
            return None
        term, value = inner, undone
    return value


def _undone(term: Term, inner: Term, value: Term) -> Term | None:
    """What `inner` is, if the term around it has this value."""
    others = [child for child in term.children if child is not inner]
    match term:
        case App("+", _):
            return subtract(value, add(*others))
        case App("*", _):
            return app("/", value, multiply(*others))
        case App("neg", _):
            return app("neg", value)
        case App("/", (top, bottom)):
            return multiply(value, bottom) if inner is top else app("/", top, value)
        case App("ln", _):
            return app("exp", value)
        case App("log", (argument, base)) if inner is argument:
            return app("^", base, value)
        case App("exp", _):
            return app("ln", value)
        case App("sqrt", _):
            return app("^", value, Num(2))
        case App("^", (base, exponent)) if inner is base:
            return app("sqrt", value) if exponent == Num(2) else app("^", value, app("/", ONE, exponent))
        case App("^", (base, _)):
            return app("ln", value) if base == E else app("log", value, base)
    return None
