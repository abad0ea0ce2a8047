"""Ways to a proof beyond routine. Each gives what its proof rests on, or None."""

from collections.abc import Callable, Iterator
from functools import partial

from vcproofs.algebra.abstraction import guarded
from vcproofs.algebra.induction import hypothesis_at
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.routine import Effort, Hypotheses, prove, prove_with, with_definedness
from vcproofs.algebra.rules import Rule
from vcproofs.algebra.sampling import is_plain_number
from vcproofs.lemmas.catalogue import library
from vcproofs.lemmas.rules import instances_of, relevant, rules_of
from vcproofs.logic.outcomes import SOLVER, Support, by_lemma
from vcproofs.logic.sorts import ABOUT_CLASSES, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    ONE,
    Rational,
    Term,
    add,
    all_of,
    app,
    literal,
    number,
    operator_of,
    subterms,
    variables_of,
)
from vcproofs.solvers.smt import Engine, Unsatisfiable, solve


def rules_of_all(names: list[str]) -> tuple[Rule, ...]:
    return tuple(rule for name in names for rule in rules_of(name))


def by_one_lemma(goal: Term, hypotheses: Hypotheses) -> Support | None:
    """For a statement about sums or classes, a lemma is likelier to help than harder arithmetic is."""
    if not any(operator_of(each) in ("sum", "C", "Pr", *ABOUT_CLASSES) for each in subterms(goal)):
        return None
    tries = (_by_lemmas(goal, hypotheses, [name], Effort.LINEAR) for name in relevant(library(), goal, hypotheses))
    return next(filter(None, tries), None)


def strategies(goal: Term, hypotheses: Hypotheses) -> Iterator[Callable[[], Support | None]]:
    """The cheapest and likeliest first."""
    names = relevant(library(), goal, hypotheses)
    alone = [[name] for name in names]
    for effort in (Effort.LINEAR, Effort.TERMWISE, Effort.NONLINEAR):
        yield from (partial(_by_lemmas, goal, hypotheses, chosen, effort) for chosen in alone)
    yield partial(_by_quantifier_elimination, goal, hypotheses)
    yield partial(_by_lemmas, goal, hypotheses, [], Effort.CASES)
    yield partial(_by_induction, goal, hypotheses, names)
    yield partial(_by_the_fewest, goal, hypotheses, names)
    yield from (partial(_by_lemmas, goal, hypotheses, chosen, Effort.CASES) for chosen in alone)
    yield partial(_by_two_rounds, goal, hypotheses, names)


def beyond_one_step(goal: Term, hypotheses: Hypotheses) -> Iterator[Callable[[], Support | None]]:
    """Those that a step of a proof has not had already."""
    yield partial(_by_induction, goal, hypotheses, ["pascal"] if "C" in map(operator_of, subterms(goal)) else [])
    yield partial(_by_quantifier_elimination, goal, hypotheses)


def _by_lemmas(goal: Term, hypotheses: Hypotheses, names: list[str], effort: Effort) -> Support | None:
    if not prove_with(goal, hypotheses, rules_of_all(names), effort):
        return None
    return by_lemma(*names) if names else SOLVER


def _by_the_fewest(goal: Term, hypotheses: Hypotheses, names: list[str]) -> Support | None:
    if len(names) < 2 or not _by_lemmas(goal, hypotheses, names, Effort.LINEAR):
        return None
    for name in list(names):
        rest = [each for each in names if each != name]
        names = rest if _by_lemmas(goal, hypotheses, rest, Effort.LINEAR) else names
    return by_lemma(*names)


def _by_two_rounds(goal: Term, hypotheses: Hypotheses, names: list[str]) -> Support | None:
    """One lemma at the goal's terms, and another at the terms which that brings in."""
    k = knowing(with_definedness(hypotheses))
    for first in names:
        facts = tuple(guarded(k, each) for each in instances_of(first, goal, hypotheses)[:3])
        for second in relevant(library(), all_of(facts), ()):
            if prove_with(goal, (*hypotheses, *facts), rules_of(second), Effort.LINEAR):
                return by_lemma(first, second)
    return None


def _by_quantifier_elimination(goal: Term, hypotheses: Hypotheses) -> Support | None:
    formulas = [*hypotheses, app("not", goal)]
    # On integer polynomials of high degree, Z3's own tactics overrun their budget by minutes.
    if any(each.sort is Sort.INTEGER for each in variables_of(*formulas)) and max(map(_degree, formulas)) > 2:
        return None
    return SOLVER if isinstance(solve(formulas, Engine.QUANTIFIED), Unsatisfiable) else None


def _degree(term: Term) -> Rational:
    degrees = list(map(_degree, term.children))
    if operator_of(term) == "^":
        return degrees[0] * (literal(term.children[1]) or 1)
    return sum(degrees) if operator_of(term) == "*" else max(degrees, default=len(term.free))


def _by_induction(goal: Term, hypotheses: Hypotheses, names: list[str]) -> Support | None:
    k = knowing(with_definedness(hypotheses))
    for variable in (each for each in variables_of(goal) if each.sort is Sort.INTEGER and is_plain_number(each)):
        low = k.of_atom(variable).low
        if isinstance(low, float):
            continue
        following = {variable: add(variable, ONE)}
        assumed = (
            *(substitute(each, following) for each in hypotheses),
            app(">=", variable, number(low)),
            hypothesis_at(variable, variable, goal, hypotheses),
        )
        if prove(goal, (*hypotheses, app("=", variable, number(low))), up_to=Effort.NONLINEAR):
            for chosen in ([], *([name] for name in names if name == "pascal")):
                if prove(substitute(goal, following), assumed, rules_of_all(chosen), Effort.NONLINEAR):
                    return by_lemma(*chosen) if chosen else SOLVER
    return None
