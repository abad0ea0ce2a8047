"""Using hypotheses up: naming what one says exists, and putting in what one gives a formula for."""

from collections import Counter
from itertools import permutations

from vcproofs.algebra.rules import rule_of
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.logic.definedness import conditions, infinite_when
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import opened
from vcproofs.logic.terms import (
    FALSE,
    Bind,
    Term,
    Var,
    between,
    conjuncts,
    operator_of,
    variables_of,
)


def witnessed(hypotheses: tuple[Term, ...], goal: Term) -> list[tuple[Term, ...]]:
    """The hypotheses with a name for what one of them says exists, in each case if that is among alternatives."""
    for place, hypothesis in enumerate(hypotheses):
        others = hypotheses[:place] + hypotheses[place + 1 :]
        if isinstance(hypothesis, Bind) and hypothesis.op == "exists":
            names, body = opened(hypothesis, variables_of(goal, *hypotheses))
            limits = hypothesis.limits
            return [(*others, *([between(limits[0], names[0], limits[1])] if limits else []), body)]
        if operator_of(hypothesis) == "or" and any(operator_of(each) == "exists" for each in hypothesis.children):
            return [(*others, each) for each in hypothesis.children]
    return []


def solved_variable(hypotheses: tuple[Term, ...]) -> dict[Var, Term]:
    """An equation that may be of just one outcome cannot be put into a probability."""
    for hypothesis in (each for each in hypotheses if not depends_on_outcome(each)):
        for variable, value in permutations(hypothesis.children) if operator_of(hypothesis) == "=" else ():
            if isinstance(variable, Var) and variable.sort in NUMERIC and variable not in value.free:
                fits = variable.sort is Sort.REAL or value.sort is Sort.INTEGER
                if fits and infinite_when(value) == FALSE and not any(each.takes for each in value.free):
                    return {variable: value}
    return {}


def solved_function(hypotheses: tuple[Term, ...]) -> dict[Var, Term]:
    """An unknown function that a hypothesis gives a formula for, at all its arguments."""
    for rule in filter(None, map(rule_of, hypotheses)):
        for equation in (each for each in conjuncts(rule.body) if operator_of(each) == "="):
            for use, value in permutations(equation.children):
                function, *arguments = use.children if operator_of(use) == "apply" else (None,)
                if (
                    isinstance(function, Var)
                    and function.sort is Sort.REAL
                    and Counter(arguments) == Counter(rule.variables)
                    and function.takes == tuple(each.sort for each in arguments)
                    and not (function.random or conditions(value) or infinite_when(value) != FALSE)
                    and not any(each.takes or each.random for each in value.free)
                ):
                    return {function: Bind("lambda", tuple(sorted(rule.variables, key=arguments.index)), value)}
    return {}
