"""For derived rules: steps that are known to be easy, so that a failure is our own fault."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from vcproofs.derive.problems import Hypotheses
from vcproofs.derive.rules import at, cut, parts_of, plainly, supposing, there_is, without_witness
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.substitution import instance, opened
from vcproofs.logic.terms import Bind, Term, Var, conjuncts, variables_of
from vcproofs.sets.prover import prove
from vcproofs.sets.tasks import Task


def shown(goal: Term, *theorems: Theorem, given: Hypotheses = (), hints: Hypotheses = ()) -> Theorem:
    parts = [part for each in theorems for part in parts_of(each)]
    hypotheses = tuple(dict.fromkeys((*given, *(each.claim for each in parts))))
    if (found := prove(Task(goal, hypotheses, hints=hints))) is None:
        raise Unevaluable("the steps were checked, but could not be put together")
    return cut(found, *parts)


def detached(implication: Theorem, *theorems: Theorem, given: Hypotheses = ()) -> Theorem:
    """Its conclusion."""
    return kernel.modus_ponens(implication, shown(implication.claim.children[0], *theorems, given=given))


def instantiated(general: Theorem, values: Sequence[Term], given: Hypotheses = ()) -> Theorem:
    return _settled(at(general, values), general.hypotheses, given)


def witnessed_by(goal: Term, values: Sequence[Term], *theorems: Theorem, given: Hypotheses = ()) -> Theorem:
    """An `exists`. The theorems show its body at these values."""
    body = shown(instance(cast(Bind, goal), *values), *theorems, given=given)
    return _settled(there_is(cast(Bind, goal), values, body), body.hypotheses, given)


def _settled(theorem: Theorem, allowed: frozenset[Term], given: Hypotheses) -> Theorem:
    """Without the assumptions that its values are of the right sorts."""
    open_ = sorted(theorem.hypotheses - allowed - set(given), key=repr)
    return cut(theorem, *(shown(each, given=given) for each in open_))


def with_a_witness(
    existential: Theorem, taken: Iterable[Term], use: Callable[[tuple[Var, ...], Theorem], Theorem]
) -> Theorem:
    """`use` gets new names, and the assumption that they are witnesses."""
    names = variables_of(*taken, *existential.hypotheses)
    variables, body = opened(cast(Bind, existential.claim), names)
    return without_witness(existential, variables, use(variables, kernel.assume(body)))


def as_a_rule(variables: Sequence[Var], conditions: Term, theorem: Theorem) -> Theorem:
    return kernel.generalize(tuple(variables), supposing(conditions, theorem))


def by_rule(rule: Theorem, values: Sequence[Term], *theorems: Theorem, given: Hypotheses = ()) -> Theorem:
    return detached(instantiated(rule, values, given), *theorems, given=given)


def assumed(statement: Term) -> list[Theorem]:
    return list(map(kernel.assume, conjuncts(statement)))


def part_of(theorem: Theorem, place: int) -> Theorem:
    return plainly(conjuncts(theorem.claim)[place], theorem)
