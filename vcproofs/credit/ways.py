"""Other derivations of a step that is known to hold. The first that a search finds is seldom the cheapest."""

from collections.abc import Callable, Iterator
from itertools import chain

from vcproofs.derive.knowledge import rank_of
from vcproofs.derive.problems import Effort, Hypotheses, Problem
from vcproofs.derive.prover import derive, derive_at
from vcproofs.derive.rules import cut
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import attempt
from vcproofs.logic.terms import Term, operator_of
from vcproofs.statements.earning import steps_of

_MAX_LAWS = 40
_MAX_LEFT_OUT = 6
_PRUNING_WORK = 2_500


def is_a_bound(given: Term) -> bool:
    """Whether it only says where one variable lies."""
    return rank_of(given) == 0


def ways(problem: Problem, charged: Callable[[Term], Hypotheses], known: Theorem | None = None) -> Iterator[Theorem]:
    """Those that are likely to cost least come early. `charged` gives the givens that a hypothesis counts as."""
    problem = problem._replace(effort=Effort.NONLINEAR)
    free = [each for each in problem.hypotheses if not charged(each)]
    own = problem._replace(hypotheses=tuple(h for h in problem.hypotheses if h in free or is_a_bound(h)), lemmas=())
    tries = [
        *([own._replace(expands=False, effort=Effort.LINEAR)] if free else []),
        problem._replace(expands=False, effort=Effort.LINEAR),
        *([own] if free else []),
        problem,
    ]
    found: list[Theorem] = []
    for derivation in filter(None, chain([known], map(derive, dict.fromkeys(tries)))):
        if derivation not in found:
            found.append(derivation)
            yield from filter(None, [derivation, _pruned(derivation, problem)])
    for each in found[:2]:
        used = {given for hypothesis in each.hypotheses & {*problem.hypotheses} for given in charged(hypothesis)}
        for given in sorted(used, key=repr)[:_MAX_LEFT_OUT]:
            rest = tuple(hypothesis for hypothesis in problem.hypotheses if given not in charged(hypothesis))
            yield from filter(None, [derive_at(problem._replace(hypotheses=rest, effort=Effort.LINEAR, expands=False))])


def _pruned(derivation: Theorem, problem: Problem) -> Theorem | None:
    """Normal forms rewrite both sides, and much of that cancels. Linear arithmetic picks out the laws that do not."""
    laws = {
        each.claim: each
        for each in steps_of(derivation)
        if _is_a_law(each) and each.hypotheses <= {*problem.hypotheses}
    }
    if not 1 < len(laws) <= _MAX_LAWS:
        return None
    linear = Problem(problem.goal, problem.hypotheses, effort=Effort.LINEAR, expands=False, equations=tuple(laws))
    found = attempt(_PRUNING_WORK, lambda: derive_at(linear))
    return found and cut(found, *laws.values())


def _is_a_law(step: Theorem) -> bool:
    source = step
    while source.rule == "modus_ponens":
        source = source.premises[0]
    return source.rule == "axiom" and operator_of(step.claim) == "="
