"""Lemmas as rules that the prover can instantiate."""

from collections.abc import Iterable
from math import inf

from vcproofs.algebra.knowledge import is_finite_comparison, knowing
from vcproofs.algebra.ranking import instances
from vcproofs.algebra.routine import Hypotheses, applicable_instances, with_definedness
from vcproofs.algebra.rules import Rule, key_terms, rule_of
from vcproofs.algebra.shapes import restates, shape
from vcproofs.caching import once
from vcproofs.lemmas.statements import stated
from vcproofs.logic.budget import remembered
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ZERO, Bind, Term, all_of, app, conclusion_of, conjuncts, operator_of, subterms


@once
def rules_of(name: str) -> tuple[Rule, ...]:
    return tuple(filter(None, (rule_of(each.general, each.triggers) for each in stated(name))))


@remembered
def instances_of(name: str, goal: Term, hypotheses: Hypotheses) -> list[Term]:
    k = knowing(with_definedness(hypotheses))
    given = (*hypotheses, *applicable_instances(k, (), goal, hypotheses)[:6])
    return [each for rule in rules_of(name) for each in instances(k, rule, goal, given)]


def relevant(names: Iterable[str], goal: Term, hypotheses: Hypotheses) -> list[str]:
    """The lemmas that speak of some term of the problem, those that share the most with the goal first."""
    whole = with_summands(goal)
    fits = {name: fit(instances_of(name, whole, hypotheses), whole) for name in names}
    return sorted((name for name in fits if fits[name] > -inf), key=lambda name: -fits[name])


def with_summands(goal: Term) -> Term:
    """The goal with its summands and quantified parts beside it, since a step may use a lemma inside those."""
    binders = [each for each in subterms(goal) if isinstance(each, Bind)]
    summands = [app("=", each.body, each.body) for each in binders if each.op == "sum"]
    return all_of([goal, *summands, *(each.body for each in binders if each.op == "forall")])


def fit(found: Iterable[Term], goal: Term) -> float:
    """How well the best of these instances suits the goal: the terms that they share, less those that it adds."""
    wanted = _shapes(goal)
    return max((3 * len(wanted & _shapes(each)) - len(_shapes(each)) for each in found), default=-inf)


def _shapes(statement: Term) -> set[Term]:
    return {shape(each) for each in key_terms([statement]) if each.sort is not Sort.TRUTH}


def states(name: str, claim: Term, hypotheses: Hypotheses) -> bool:
    """Whether an instance of the lemma is the claim, so that citing it would beg the question."""
    k = knowing(with_definedness(hypotheses))

    def normalised(statement: Term) -> Term:
        if not is_finite_comparison(statement):
            return statement
        difference = k.normal(statement.children[0]) - k.normal(statement.children[1])
        return app(str(operator_of(statement)), difference.term, ZERO)

    found = [part for each in instances_of(name, claim, hypotheses) for part in conjuncts(conclusion_of(each))]
    pairs = ((part, wanted) for part in found for wanted in conjuncts(conclusion_of(claim)))
    return any(restates(a, b) or restates(normalised(a), normalised(b)) for a, b in pairs)
