"""Quantifier elimination for linear arithmetic, by Z3."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count
from typing import Any

from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.terms import App, Term, Var, app, number
from vcproofs.solvers.smt import RLIMIT_PER_UNIT
from vcproofs.solvers.smtlib import OutsideFragment, Script

_WORK = 20_000
_MAX_SYMBOLS = 1_500
_SAME = {"+", "*", "and", "or", "not", "=>", "<", "<=", ">", ">=", "true", "false"}


@remembered
def without_quantifiers(statement: Term) -> Term | None:
    """An equivalent statement with no quantifier, or None if Z3 finds no short one that we can write."""
    import z3  # Slow to import, and most answers never need it.

    spend(_WORK // 4)
    try:
        # On a quantified integer, elimination may never stop, whatever its budget.
        script = Script([statement], integers=False)
        if not _ends_within_budget(script.text):
            return None
        context = z3.Context()
        goal = z3.Goal(ctx=context)
        goal.add(z3.parse_smt2_string(script.text, ctx=context))
        result = z3.Then("qe2", "simplify", ctx=context)(goal).as_expr()
        return _term(result, {name: variable for variable, name in script.names.items()}, count())
    except (OutsideFragment, z3.Z3Exception):
        return None


def _ends_within_budget(text: str) -> bool:
    """A tactic obeys a limit of work only inside a solver, which hides its result. So it runs there first."""
    import z3

    context = z3.Context()
    solver = z3.Then("qe2", "fail", ctx=context).solver()
    solver.set(rlimit=_WORK * RLIMIT_PER_UNIT, ctrl_c=False)
    solver.from_string(text)
    solver.check()
    return bool(solver.statistics().get_key_value("rlimit count") < _WORK * RLIMIT_PER_UNIT)


def _term(expression: Any, variables: Mapping[str, Var], visited: Iterator[int]) -> Term:
    import z3

    if next(visited) > _MAX_SYMBOLS:
        raise OutsideFragment("a very long formula")
    if z3.is_rational_value(expression) or z3.is_int_value(expression):
        return number(Fraction(expression.as_string()))
    if not z3.is_app(expression):
        raise OutsideFragment("a quantifier")
    name = expression.decl().name()
    args = tuple(_term(child, variables, visited) for child in expression.children())
    if name in variables:
        return variables[name]
    if name in _SAME:
        return App(name, args)
    if name == "=":
        return App("<=>" if z3.is_bool(expression.arg(0)) else "=", args)
    if name == "to_real":
        return args[0]
    if name == "-":
        return app("neg", *args) if len(args) == 1 else app("+", args[0], app("neg", App("+", args[1:])))
    raise OutsideFragment(name)
