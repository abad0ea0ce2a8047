"""Limits by SymPy's Gruntz algorithm. The caller cross-checks the result."""

from fractions import Fraction
from typing import Any

from vcproofs.logic.terms import INFINITY, App, E, Num, Term, Var, add, app, multiply, number


class _NotRepresentable(Exception):
    pass


def limit_at_infinity(term: Term) -> Term | None:
    """For a term in one variable. None if there is no limit that is a number or plus infinity."""
    import sympy  # Slow to import, and most answers never need it.
    from sympy.series.gruntz import gruntz

    symbol = sympy.Symbol("n", positive=True)
    try:
        limit = gruntz(_to_sympy(term, symbol), symbol, sympy.oo)
        return INFINITY if limit == sympy.oo else _from_sympy(limit)
    except (_NotRepresentable, NotImplementedError, ValueError, TypeError, sympy.PoleError):
        return None


def _to_sympy(term: Term, index: Any) -> Any:
    import sympy

    if isinstance(term, Num):
        return sympy.Rational(term.value.numerator, term.value.denominator)
    if isinstance(term, Var):
        return index
    builders = {
        "+": sympy.Add,
        "*": sympy.Mul,
        "^": sympy.Pow,
        "ln": sympy.log,
        "exp": sympy.exp,
        "neg": lambda x: -x,
        "/": lambda x, y: x / y,
        "!": lambda x: sympy.gamma(x + 1),
        "e": lambda: sympy.E,
        "pi": lambda: sympy.pi,
    }
    if not isinstance(term, App) or term.op not in builders:
        raise _NotRepresentable
    return builders[term.op](*(_to_sympy(arg, index) for arg in term.args))


def _from_sympy(value: Any) -> Term:
    import sympy

    if value.is_Rational:
        return number(Fraction(int(value.p), int(value.q)))
    atoms = {sympy.E: E, sympy.pi: App("pi")}
    if value in atoms:
        return atoms[value]
    args = [_from_sympy(arg) for arg in value.args]
    if value.is_Add or value.is_Mul:
        return add(*args) if value.is_Add else multiply(*args)
    op = {sympy.Pow: "^", sympy.log: "ln", sympy.exp: "exp"}.get(value.func)
    if op is None:
        raise _NotRepresentable
    return app(op, *args)
