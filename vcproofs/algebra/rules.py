"""Statements that hold for all values, and the terms at which their instances are sought."""

from collections.abc import Iterable
from typing import NamedTuple

from vcproofs.algebra.comparisons import as_union
from vcproofs.logic.sorts import ABOUT_CLASSES, COMPARISONS, PROBABILITY, Sort
from vcproofs.logic.substitution import instance, substitute
from vcproofs.logic.terms import Bind, E, Term, Var, all_of, app, between, implies, literal, operator_of, subterms

KEY_OPERATORS = frozenset(("apply", "C", "!", "exp", "ln", "^", "sum", "prod", "abs", *ABOUT_CLASSES, *PROBABILITY))


class Rule(NamedTuple):
    """`body` holds, wherever it is defined, for all `variables`. `triggers` are further patterns to look for."""

    variables: tuple[Var, ...]
    body: Term
    triggers: tuple[Term, ...] = ()


def rule_of(statement: Term, triggers: tuple[Term, ...] = ()) -> Rule | None:
    """The statement with its leading quantifiers opened, under names that nothing else has."""
    variables: list[Var] = []
    guards: list[Term] = []
    while True:
        if isinstance(statement, Bind) and statement.op == "forall":
            new = [each.renamed(f"{each.name}?{len(variables)}") for each in statement.variables]
            triggers = tuple(substitute(each, dict(zip(statement.variables, new, strict=True))) for each in triggers)
            guards += [between(statement.limits[0], new[0], statement.limits[1])] if statement.limits else []
            variables += new
            statement = instance(statement, *new)
        elif operator_of(statement) == "=>" and operator_of(statement.children[1]) in ("forall", "=>"):
            guards.append(statement.children[0])
            statement = statement.children[1]
        else:
            return Rule(tuple(variables), implies(all_of(guards), statement), triggers) if variables else None


def key_terms(terms: Iterable[Term]) -> list[Term]:
    """The subterms outside binders that a pattern may match, each exponential as `exp` and each logarithm as `ln`."""
    found: dict[Term, None] = {}
    pending = list(terms)
    for term in pending:
        match operator_of(term), term.children:
            case "^", (base, exponent) if base == E:
                term = app("exp", exponent)
            case "log", (argument, _):
                term = app("ln", argument)
            case "Pr", (event,) if operator_of(event) in ("and", "forall"):
                term = app("Pr", as_union(event))
        op = operator_of(term)
        if (op in KEY_OPERATORS and not (op == "^" and literal(term.children[1]) is not None)) or op in COMPARISONS:
            found[term] = None
        pending += term.limits if isinstance(term, Bind) else term.children
        if isinstance(term, Bind) and op == "sum" and operator_of(term.body) == "+":
            parts = [each for each in term.body.children if operator_of(each) == "*" or operator_of(each) == "C"]
            found |= dict.fromkeys(Bind("sum", term.variables, each, term.limits) for each in parts[:2])
    return list(found)


def is_planar(problem: Term) -> bool:
    """A rule about points is about points of the plane, and nothing in the problem may put them elsewhere."""
    return not any(
        each.sort in (Sort.CLASS, Sort.SET)
        or operator_of(each) == "vector"
        or (operator_of(each) == "tuple" and len(each.children) != 2)
        or (operator_of(each) == "coordinate" and literal(each.children[1]) not in (1, 2))
        or (operator_of(each) == "size" and each.children[0].sort is Sort.POINT)
        for each in subterms(problem)
    )
