"""The claim that a step is weighed against, and the price of each hypothesis under it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from vcproofs.algebra import routine
from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.rules import rule_of
from vcproofs.algebra.sampling import fails_on_a_sample
from vcproofs.algebra.shapes import shape
from vcproofs.credit.brackets import opened
from vcproofs.credit.costs import WEIGHTS, Cost, Weights, cheapest, cost_of, dearest, most_of, weights_by_kind
from vcproofs.credit.moves import NO_MOVES, Move, Moves, Supplied, supplied
from vcproofs.credit.ways import is_a_bound, ways
from vcproofs.derive.knowledge import rank_of
from vcproofs.derive.problems import Effort, General, Hypotheses, Problem
from vcproofs.derive.prover import derive, derive_at
from vcproofs.kernel.polynomials import Poly, form
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import remembered
from vcproofs.logic.terms import Term, conjuncts, operator_of, subterms

ONE_MOVE = 1.0


class Price(NamedTuple):
    """Of the cheapest derivations of a claim that we find: without its side conditions, and with them."""

    main: Cost
    in_all: Cost
    needed: Weights

    @property
    def is_one_move(self) -> bool:
        return self.main.instances <= ONE_MOVE


BEYOND_ONE_STEP = Price(Cost(inf, inf), Cost(inf, inf), {})
_ORACLE = Cost(WEIGHTS["oracle"], WEIGHTS["oracle"])
BY_AN_ORACLE = Price(_ORACLE, _ORACLE, {})


@dataclass(frozen=True)
class Claim:
    goal: Term
    givens: Hypotheses  # with the named facts, and the hypothesis of an induction
    lemmas: tuple[General, ...] = ()
    in_small_steps: bool = False
    effort: routine.Effort = routine.Effort.NONLINEAR  # with which its price is sought

    def supplied(self, derivation: Theorem, written: frozenset[Term]) -> Supplied:
        """What the writer has written is free, unless it only restates a given."""

        def charging(hypothesis: Term, instance: Term) -> Moves:
            if hypothesis not in written and hypothesis not in self.givens:
                return NO_MOVES
            given = (
                Move("given", repr(each), instance) if rule_of(each) else Move("given", "", each)
                for each in self.restated_by(hypothesis)
                if not self._only_sets_the_scene(each)
            )
            return frozenset(given) or (
                NO_MOVES if hypothesis in self.givens else frozenset([Move("written", "", hypothesis)])
            )

        def dearness(direction: Moves) -> float:
            """What follows from the claim is no work towards it."""
            return -1 if Move("written", "", self.goal) in direction else cost_of(direction).families

        lines = derivation.hypotheses & written
        main, sides = supplied(derivation, charging, dearness)
        shown = set(_products_in(derivation.claim, *lines))
        main = frozenset(each for each in main if each.kind != "dropping" or _up_to_scale(each.instance) not in shown)
        brackets = opened(derivation.claim, lines, self.goal, knowing(tuple(filter(is_a_bound, self.givens))))
        return Supplied(main | {Move("bracket", str(times), each.term) for each, times in brackets}, sides)

    def _only_sets_the_scene(self, given: Term) -> bool:
        """An equivalence works on its own sides, and simple givens only say where the variables lie."""
        return operator_of(self.goal) == "<=>" and rank_of(given) < 2

    def restated_by(self, statement: Term) -> Hypotheses:
        return (statement,) if statement in self.givens else _restated_by(statement, self.givens)


def _products_in(*statements: Term) -> Iterator[Poly]:
    """Those that are written with a sum as a factor, which shows the reader their sign."""
    for each in (each for statement in statements for each in subterms(statement)):
        if operator_of(each) in ("*", "^") and "+" in map(operator_of, each.children):
            yield _up_to_scale(each)


def _up_to_scale(term: Term) -> Poly:
    poly = form(term).poly
    return primitive(poly)[1] if poly.terms else poly


@remembered
def _restated_by(statement: Term, givens: Hypotheses) -> Hypotheses:
    """The givens that follow back from it. It is no nearer to the claim than they are."""
    if same := tuple(each for each in givens if shape(each) == shape(statement)):
        return same[:1]
    bounds = tuple(filter(is_a_bound, givens))
    is_dressed_bound = len(statement.free) == 1 and rank_of(statement) == 2 and not fails_on_a_sample(statement, bounds)
    candidates = (each for each in givens if (is_dressed_bound or each not in bounds) and each.free <= statement.free)
    return tuple(
        given
        for given in candidates
        if _follows_back(given, statement, (*(each for each in bounds if each != given), statement))
    )


def _follows_back(given: Term, statement: Term, known: Hypotheses) -> bool:
    if not routine.prove(given, known, up_to=routine.Effort.LINEAR):
        return False
    found = derive(Problem(given, known, effort=Effort.LINEAR))
    return found is not None and not found.hypotheses.isdisjoint((statement, *conjuncts(statement)))


@remembered
def price_of(claim: Claim) -> Price:
    """A conjunction costs its dearest part."""
    if len(conjuncts(claim.goal)) > 1:
        parts = [price_of(replace(claim, goal=each)) for each in conjuncts(claim.goal)]
        main, in_all, needed = zip(*parts, strict=True)
        return Price(dearest(main), dearest(in_all), most_of(needed))
    # General statements may swamp a search that does not need them.
    particular = tuple(each for each in claim.givens if not rule_of(each))
    problems = list(dict.fromkeys([Problem(claim.goal, particular), Problem(claim.goal, claim.givens, claim.lemmas)]))
    within_reach = [each for each in problems if _is_one_step(each, claim.effort)]
    derivations = (each for problem in within_reach for each in ways(problem, claim.restated_by))
    found = [claim.supplied(each, frozenset()) for each in derivations]
    if not found:
        return BY_AN_ORACLE if within_reach else BEYOND_ONE_STEP
    main, in_all = cheapest([cost_of(each.main) for each in found]), cheapest([cost_of(each.in_all) for each in found])
    return Price(main, in_all, most_of([weights_by_kind(each.main) for each in found]))


@remembered
def _is_one_step(problem: Problem, effort: routine.Effort) -> bool:
    """A step has to be plain, or get past the routine prover, which is much the quicker to give up."""
    rules = tuple(each.rule for each in problem.lemmas)
    plain = problem._replace(effort=Effort.PLAIN), problem._replace(lemmas=(), effort=Effort.LINEAR, expands=False)
    return any(map(derive_at, plain)) or routine.prove(problem.goal, problem.hypotheses, rules, effort)
