"""The prover for routine steps. It splits a goal up, then tries the cheap ways to derive each part before the dear."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from vcproofs.algebra import knowledge as guide
from vcproofs.algebra.chances import first_events
from vcproofs.algebra.sampling import fails_on_a_sample
from vcproofs.algebra.splitting import splits
from vcproofs.derive import infinity, termwise
from vcproofs.derive.chaining import differing_place
from vcproofs.derive.eliminating import named_value, pinned_variable, with_equations_used
from vcproofs.derive.instances import instances
from vcproofs.derive.knowledge import Knowledge, rank_of
from vcproofs.derive.plain import computed
from vcproofs.derive.problems import Effort, Problem, bearing_on, knowing
from vcproofs.derive.rules import (
    TRUTH,
    across,
    alternatives,
    by_cases,
    by_contradiction,
    cut,
    denied_by,
    either_way,
    equivalence,
    for_all,
    law,
    negation,
    plainly,
    range_of,
    unless_refused,
    without_negations,
    without_witness,
    witness,
)
from vcproofs.derive.tableau import Reach, Tableau
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.kernel.refutations import Clash
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import attempt, remembered, spend
from vcproofs.logic.definedness import conditions
from vcproofs.logic.sorts import CONNECTIVES, NUMERIC
from vcproofs.logic.substitution import opened, substitute
from vcproofs.logic.terms import (
    FALSE,
    INFINITY,
    TRUE,
    App,
    Bind,
    Term,
    all_of,
    any_of,
    app,
    conjuncts,
    operator_of,
    subterms,
    variables_of,
)

_WORK = {
    Effort.PLAIN: 4_000,
    Effort.LINEAR: 12_000,
    Effort.TERMWISE: 40_000,
    Effort.NONLINEAR: 30_000,
    Effort.CASES: 80_000,
}
_SEARCH_WORK = 8_000
_GOAL_COST = 40
_MAX_ALIGNMENTS = 5


def derive(problem: Problem) -> Theorem | None:
    """With each effort up to the problem's own. None only means that no derivation was found."""
    efforts = (each for each in Effort if each <= problem.effort)
    return next(filter(None, (derive_at(problem._replace(effort=each)) for each in efforts)), None)


def derive_at(problem: Problem) -> Theorem | None:
    """With just the problem's effort."""
    return attempt(_WORK[problem.effort], lambda: _under(problem._replace(hypotheses=()), problem.hypotheses))


def _under(problem: Problem, assumed: Sequence[Term], goal: Term | None = None) -> Theorem | None:
    """With more hypotheses, which are taken apart."""
    goal = goal or problem.goal
    parts = [part for each in assumed for part in conjuncts(each)]
    found = _derive(problem._replace(goal=goal, hypotheses=bearing_on(goal, (*problem.hypotheses, *parts))))
    for whole in (each for each in assumed if found and operator_of(each) == "and"):
        used = (
            part for part in conjuncts(whole) if found and part in found.hypotheses and part not in problem.hypotheses
        )
        found = found and cut(found, *(plainly(part, kernel.assume(whole)) for part in used))
    return found


def _using(problem: Problem, theorems: Sequence[Theorem]) -> Theorem | None:
    found = _under(problem, [each.claim for each in theorems])
    return found and cut(found, *theorems)


def _supposing(problem: Problem, condition: Term, goal: Term) -> Theorem | None:
    """The goal under one more hypothesis, and what that needs to be defined, if it is not plain."""
    defined = _side_conditions(problem, condition)
    found = _under(problem, [condition, *(each.claim for each in defined)], goal)
    return found and cut(found, *defined)


def _side_conditions(problem: Problem, term: Term) -> list[Theorem]:
    """Those of the term's conditions that are not plain, as far as they can be derived."""
    found: list[Theorem] = []
    for each in conditions(term):
        known = (*problem.hypotheses, *(theorem.claim for theorem in found))
        if each.statement not in known and not knowing(known).truth(each.statement):
            simpler = problem._replace(goal=each.statement, hypotheses=known, effort=min(problem.effort, Effort.LINEAR))
            if theorem := derive(simpler):
                found.append(cut(theorem, *found))
    return found


@remembered
def _derive(problem: Problem) -> Theorem | None:
    spend(_GOAL_COST)
    goal = problem.goal
    if goal == TRUE or goal in problem.hypotheses:
        return TRUTH if goal == TRUE else kernel.assume(goal)
    match goal:
        case App("and", parts):
            return _each(problem, parts)
        case App("=>", (condition, conclusion)):
            found = _supposing(problem, condition, conclusion)
            return found and kernel.discharge(condition, found)
        case App("<=>", sides):
            forwards = _derive(problem.toward(App("=>", sides)))
            backwards = forwards and _derive(problem.toward(App("=>", sides[::-1])))
            return forwards and backwards and equivalence(forwards, backwards)
        case Bind("forall"):
            variables, body = opened(goal, variables_of(*problem.hypotheses))
            found = _supposing(problem, range_of(goal, variables), body)
            return found and for_all(goal, variables, found)
    if _has_quantifier(goal):
        found = _under(problem._replace(hypotheses=bearing_on(goal, problem.hypotheses)), [negation(goal)], FALSE)
        return found and by_contradiction(goal, found)
    if hypothesis := next(filter(_is_to_be_opened, problem.hypotheses), None):
        return _opening(problem, hypothesis)
    if pinned := pinned_variable(problem.hypotheses):
        return _substituting(problem, *pinned)
    if found := _by_congruence(problem):
        return found
    if problem.effort is Effort.NONLINEAR and (named := named_value(problem.hypotheses, goal)):
        return _substituting(problem._replace(effort=Effort.LINEAR), *named) or _Atomic(problem).derivation()
    if defined := _side_conditions(problem, goal):
        return _using(problem, defined)
    return _Atomic(problem).derivation()


def _by_congruence(problem: Problem) -> Theorem | None:
    """An equation whose sides differ in one place. The rest then need not even be shown to be defined."""
    goal = problem.goal
    if operator_of(goal) != "=" or goal.children[0].sort not in NUMERIC or depends_on_outcome(goal):
        return None
    if (place := differing_place(*goal.children)) is None:
        return None
    template, hole, old, new = place
    inner = app("=", old, new)
    if problem.effort > Effort.LINEAR:
        return None
    is_dear = problem.effort is Effort.LINEAR and not knowing(problem.hypotheses).truth(inner)
    if is_dear and fails_on_a_sample(inner, problem.hypotheses):
        return None
    found = _derive(problem.toward(inner))
    return found and kernel.replace(template, (hole,), found)


def _each(problem: Problem, parts: Sequence[Term]) -> Theorem | None:
    """The left of an `and` is assumed only where the right may need it to be defined."""
    found: list[Theorem] = []
    k = knowing(problem.hypotheses)
    for part in parts:
        if problem.effort is Effort.PLAIN and (proof := k.truth(part)):
            found.append(proof())
            continue
        guards = [each for each in found if not k.truth(each.claim)] if conditions(part) else []
        theorem = _using(problem.toward(part), guards)
        if theorem is None:
            return None
        found.append(theorem)
    return plainly(problem.goal, *found)


def _has_quantifier(statement: Term) -> bool:
    op = operator_of(statement)
    return op in ("forall", "exists") or (op in CONNECTIVES and any(map(_has_quantifier, statement.children)))


def _is_to_be_opened(hypothesis: Term) -> bool:
    """Whether it says that something exists, or hides a quantifier in a way that `instances` does not see through."""
    while operator_of(hypothesis) == "=>":
        hypothesis = hypothesis.children[1]
        if operator_of(hypothesis) not in ("=>", "forall"):
            return _has_quantifier(hypothesis)
    return operator_of(hypothesis) != "forall" and _has_quantifier(hypothesis)


def _opening(problem: Problem, hypothesis: Term) -> Theorem | None:
    rest = problem._replace(hypotheses=tuple(each for each in problem.hypotheses if each != hypothesis))
    given, goal, (bare, truth) = kernel.assume(hypothesis), problem.goal, without_negations(hypothesis)
    if isinstance(bare, Bind) and bare.op == "exists" and not truth:
        definition = kernel.define(bare)
        return _using(rest, [across(definition, given, definition.claim.children[1].children[0])])
    if isinstance(bare, Bind):
        taken = variables_of(goal, *problem.hypotheses)
        if bare.op == "exists":
            variables, assumed = witness(bare, taken)
            found = _under(rest, [assumed])
            return found and without_witness(plainly(bare, given), variables, found)
        if truth:
            return _using(rest, [plainly(bare, given)])
        variables, body = opened(bare, taken)
        found = _under(rest, [range_of(bare, variables), negation(body)])
        if found is None:
            return None
        general = for_all(bare, variables, by_contradiction(body, denied_by(found)))
        return by_contradiction(goal, kernel.arith(FALSE, Clash(bare), general, given))
    if (options := alternatives(bare, truth)) is None:
        parts = [bare.children[0], negation(bare.children[1])] if operator_of(bare) == "=>" else bare.children
        return _using(rest, [plainly(negation(each) if operator_of(bare) == "or" else each, given) for each in parts])
    cases = []
    for option in options:
        if (found := _under(rest, [option])) is None or option not in found.hypotheses:
            return found
        cases.append((option, found))
    return by_cases(goal, hypothesis, given, cases)


def _substituting(problem: Problem, equation: Term, variable: Term, value: Term) -> Theorem | None:
    (hole,) = variables_of(variable)
    others = {substitute(each, {hole: value}): each for each in problem.hypotheses if each != equation}
    others |= {each: each for each in problem.hypotheses if hole not in each.free}
    equations = {substitute(each, {hole: value}): each for each in problem.equations}
    goal = substitute(problem.goal, {hole: value})
    found = _derive(problem._replace(goal=goal, hypotheses=tuple(others), equations=tuple(equations)))
    if found is None:
        return None

    def moved(statement: Term, premise: Theorem, wanted: Term) -> Theorem:
        return across(kernel.replace(statement, (hole,), kernel.assume(equation)), premise, wanted)

    used = [(new, old) for new, old in (equations | others).items() if new != old and new in found.hypotheses]
    found = cut(found, *(moved(old, kernel.assume(old), new) for new, old in used))
    return moved(problem.goal, found, problem.goal) if hole in problem.goal.free else found


class _Atomic:
    """A goal with no quantifier, among hypotheses whose quantifiers are all `forall`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.goal = problem.goal
        self.k = knowing(problem.hypotheses)

    def derivation(self) -> Theorem | None:
        k, problem, effort = self.k, self.problem, self.problem.effort
        if effort is Effort.CASES:
            return next(filter(None, map(self._by_cases, self._splits())), None)
        if problem.expands and (proof := k.truth(self.goal) or (not self.goal.free and computed(self.goal))):
            return proof()
        if effort is Effort.PLAIN:
            return None
        focus = all_of(problem.hypotheses[-2:]) if self.goal == FALSE else self.goal
        facts = instances(k, problem, focus)
        if effort is Effort.TERMWISE:
            return self._by_events(facts) or self._term_by_term(facts)
        if found := self._from(k, facts):
            return found
        if effort is Effort.NONLINEAR and problem.expands:
            ground = [*map(kernel.assume, problem.hypotheses), *facts]
            if (solved := with_equations_used(k, self.goal, ground)) is not k:
                proof = solved.truth(self.goal)
                return proof() if proof else self._from(solved, facts)
        return self._finite_or_not(facts)

    def _from(self, k: Knowledge, facts: list[Theorem]) -> Theorem | None:
        """The best instance alone makes a much smaller problem, and is usually enough."""
        tries = [facts[:1], facts] if len(facts) > 1 else [facts]
        return next(filter(None, (self._by_tableau(k, each) for each in tries)), None)

    def _by_tableau(self, k: Knowledge, facts: list[Theorem]) -> Theorem | None:
        problem = self.problem
        denial = [] if self.goal == FALSE else [kernel.assume(negation(self.goal))]
        given = [k.detached(kernel.assume(each)) for each in problem.hypotheses if operator_of(each) != "forall"]
        theorems = [*denial, *facts, *map(kernel.assume, reversed(problem.equations)), *reversed(given)]
        theorems += infinity.settled(k, infinity.comparisons_with_infinity([each.claim for each in theorems]))
        reach = Reach.LAWS if problem.effort is Effort.LINEAR else Reach.PRODUCTS
        proof = attempt(_SEARCH_WORK, lambda: Tableau(k, reach, problem.expands).assume(theorems).refutation())
        # The tableau takes each atom for a finite number. A split on that may still give a derivation.
        return unless_refused(lambda: by_contradiction(self.goal, proof()), "unguarded") if proof else None

    def _finite_or_not(self, facts: list[Theorem]) -> Theorem | None:
        statements = [self.goal, *self.problem.hypotheses, *(each.claim for each in facts)]
        value = infinity.unsettled(self.k, infinity.comparisons_with_infinity(statements))
        return self._either_way(app("<", value, INFINITY), self.problem) if value else None

    def _either_way(self, test: Term, problem: Problem) -> Theorem | None:
        if_not = derive(problem.toward(self.goal, negation(test)))
        if_so = if_not and derive(problem.toward(self.goal, test))
        return if_not and if_so and either_way(self.goal, test, if_so, if_not)

    def _term_by_term(self, facts: list[Theorem]) -> Theorem | None:
        k, problem = self.k, self.problem
        if not termwise.has_sum(self.goal):
            return None
        ways = termwise.alignments(k, self.goal, [*problem.hypotheses, *(each.claim for each in facts[:3])])
        inner = problem._replace(effort=Effort.NONLINEAR)
        for way in islice(filter(self._is_promising, ways), _MAX_ALIGNMENTS):
            within = range_of(way.within.binder("sum", way.smaller), [way.within.counter])
            if (each := derive(inner.toward(way.at_each_index, within))) is None:
                continue
            # The laws of sums are for limits that are plainly integers, and a size may be infinite.
            if compared := unless_refused(
                partial(way.within.by_terms, k, way.law, each, way.smaller, way.larger), "type"
            ):
                for effort in (Effort.LINEAR, Effort.NONLINEAR):
                    if found := _using(problem._replace(effort=effort), [compared]):
                        return found
        return None

    def _is_promising(self, way: termwise.Alignment) -> bool:
        spend(_GOAL_COST)
        within = range_of(way.within.binder("sum", way.smaller), [way.within.counter])
        return not fails_on_a_sample(app("=>", within, way.at_each_index), self.problem.hypotheses)

    def _by_events(self, facts: list[Theorem]) -> Theorem | None:
        """Probabilities are in the order of their events."""
        own = _chances([self.goal])
        mentioned = _chances([self.goal, *self.problem.hypotheses, *(each.claim for each in facts)])
        every = first_events(mentioned, [app("Pr", each) for each in own])
        pairs = [(a, b) for a, b in combinations(every, 2) if a in own]
        orders = [way for a, b in pairs for way in ((a, b), (b, a), (a, app("not", b)), (app("not", b), a))]
        found = [law("chance_of_opposite", A=b) for _, b in pairs]
        for a, b in orders:
            if sure := self._surely(app("=>", a, b)):
                found.append(kernel.modus_ponens(law("chance_monotone", A=a, B=b), sure))
        for event in own if len(own) == 1 else ():
            found += [law("chance_of_opposite", A=event), *filter(None, map(self._surely, (event, app("not", event))))]
        return _using(self.problem._replace(effort=Effort.LINEAR), found) if found else None

    def _surely(self, event: Term) -> Theorem | None:
        fixed = tuple(each for each in self.problem.hypotheses if not depends_on_outcome(each))
        found = derive_at(Problem(event, fixed, effort=Effort.LINEAR))
        return found and kernel.surely(found)

    def _splits(self) -> Iterator[list[Term]]:
        tests = (each.children[0] for each in subterms(self.goal) if operator_of(each) == "if")
        yield from ([test, negation(test)] for test in list(dict.fromkeys(tests))[:2] if test.free <= self.goal.free)
        yield from splits(
            guide.knowing(tuple(each for each in self.problem.hypotheses if rank_of(each) < 2)), self.goal
        )

    def _by_cases(self, cases: list[Term]) -> Theorem | None:
        simpler, found = self.problem._replace(effort=Effort.NONLINEAR), []
        for case in cases:
            if (theorem := derive(simpler.toward(self.goal, case))) is None:
                return None
            found.append((case, theorem))
        covered = derive(simpler.toward(any_of(cases)))
        return covered and by_cases(self.goal, covered.claim, covered, found)


def _chances(statements: Sequence[Term]) -> list[Term]:
    """The events of the probabilities outside binders."""
    pending, found = list(statements), dict[Term, None]()
    for each in pending:
        if operator_of(each) == "Pr":
            found[each.children[0]] = None
        elif isinstance(each, App):
            pending += each.args
    return list(found)
