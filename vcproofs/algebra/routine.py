"""The prover for routine steps. It splits a goal up, then tries the cheap ways to show each part before the dear."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice

from vcproofs.algebra import termwise
from vcproofs.algebra.abstraction import Abstraction, guarded
from vcproofs.algebra.chances import comparisons_of_chances
from vcproofs.algebra.comparisons import negated, spelled_out
from vcproofs.algebra.descent import narrowed
from vcproofs.algebra.eliminating import solved_function, solved_variable, witnessed
from vcproofs.algebra.factoring import is_identically_zero
from vcproofs.algebra.knowledge import Knowledge, is_finite_comparison, knowing
from vcproofs.algebra.laws import by_factorials
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.ranking import instances, interleaved
from vcproofs.algebra.rephrasing import cleared
from vcproofs.algebra.rules import Rule, key_terms, rule_of
from vcproofs.algebra.sampling import fails_on_a_sample
from vcproofs.algebra.splitting import splits
from vcproofs.caching import memoised
from vcproofs.logic.budget import attempt, remembered, spend
from vcproofs.logic.definedness import Condition, conditions, may_not_exist
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.substitution import opened, substitute
from vcproofs.logic.terms import (
    App,
    Bind,
    Term,
    add,
    all_of,
    any_of,
    app,
    between,
    conjuncts,
    implies,
    operator_of,
    variables_of,
)
from vcproofs.solvers.linear import has_no_model
from vcproofs.solvers.smt import Unsatisfiable, solve

Hypotheses = tuple[Term, ...]


class Effort(IntEnum):
    LINEAR = 0
    TERMWISE = 1  # also compares sums term by term, and probabilities by their events
    NONLINEAR = 2
    CASES = 3


_WORK = {Effort.LINEAR: 15_000, Effort.TERMWISE: 40_000, Effort.NONLINEAR: 60_000, Effort.CASES: 110_000}
_SOLVER_WORK = 8_000
_GOAL_COST = 40
_MAX_ALIGNMENTS = 5


def prove(goal: Term, hypotheses: Hypotheses, rules: tuple[Rule, ...] = (), up_to: Effort = Effort.CASES) -> bool:
    """Whether the goal is shown to hold wherever it is defined and the hypotheses hold. False only means not shown."""
    return any(prove_with(goal, hypotheses, rules, effort) for effort in Effort if effort <= up_to)


def prove_with(goal: Term, hypotheses: Hypotheses, rules: tuple[Rule, ...], effort: Effort) -> bool:
    return bool(attempt(_WORK[effort], lambda: _prove(goal, bearing_on(goal, hypotheses), rules, effort)))


def is_plain(goal: Term, hypotheses: Hypotheses) -> bool:
    """Whether normal forms and signs show the goal, with no solver. Most right answers are shown that way."""
    while operator_of(goal) == "=>":
        hypotheses, goal = (*hypotheses, goal.children[0]), goal.children[1]
    return bool(attempt(_WORK[Effort.LINEAR], lambda: _is_plain(goal, knowing(bearing_on(goal, hypotheses)))))


def bearing_on(goal: Term, hypotheses: Hypotheses) -> Hypotheses:
    """The hypotheses that are linked to the goal through their variables, with what they need to be defined."""
    parts = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
    return with_definedness(linked_to(goal, parts))


def linked_to(goal: Term, statements: Sequence[Term]) -> Hypotheses:
    linked = goal.free
    while (wider := linked.union(*(each.free for each in statements if each.free & linked))) != linked:
        linked = wider
    return tuple(each for each in statements if each.free <= linked or not linked)


def unproved_condition(term: Term, hypotheses: Hypotheses, rules: tuple[Rule, ...] = ()) -> Condition | None:
    """The first condition for the term to be defined that is not shown, if any."""
    if doubtful := may_not_exist(term, hypotheses):
        return Condition(app("=", doubtful, doubtful), "mismatch", doubtful)
    for condition in conditions(term):
        if not attempt(_GOAL_COST, lambda: knowing(bearing_on(term, hypotheses)).truth(condition.statement)):  # noqa: B023
            if not prove(condition.statement, hypotheses, rules):
                return condition
            hypotheses += (condition.statement,)
    return None


@memoised(1024)
def with_definedness(hypotheses: Hypotheses) -> Hypotheses:
    """What holds is defined, so a given `ln(x) > 1` also gives `x > 0`."""
    parts = tuple(dict.fromkeys(part for hypothesis in hypotheses for part in conjuncts(hypothesis)))
    needed = [each.statement for part in parts for each in conditions(part) if operator_of(each.statement) != "forall"]
    k = knowing(parts)
    return parts + tuple(each for each in dict.fromkeys(needed) if not k.truth(each))


@remembered
def _prove(goal: Term, hypotheses: Hypotheses, rules: tuple[Rule, ...], effort: Effort) -> bool:
    spend(_GOAL_COST)
    match spelled_out(goal):
        case App("and", args):
            return all(
                _prove(implies(_guards(args, place), arg), hypotheses, rules, effort) for place, arg in enumerate(args)
            )
        case App("=>", (condition, conclusion)):
            return _prove(conclusion, with_definedness((*hypotheses, condition)), rules, effort)
        case App("<=>", (left, right)):
            return all(_prove(app("=>", *sides), hypotheses, rules, effort) for sides in ((left, right), (right, left)))
        case App("not", (inner,)) if negated(inner) != goal:
            return _prove(negated(inner), hypotheses, rules, effort)
        case Bind("forall", _, _, limits) as general:
            variables, body = opened(general, variables_of(*hypotheses))
            in_range = [between(limits[0], variables[0], limits[1])] if limits else []
            return _prove(body, with_definedness((*hypotheses, *in_range)), rules, effort)
        case App("or", args) if general_parts := [arg for arg in args if operator_of(arg) == "exists"]:
            rest = any_of(arg for arg in args if arg not in general_parts)
            return _prove(rest, (*hypotheses, *map(negated, general_parts)), rules, effort)
    if cases := witnessed(hypotheses, goal):
        return all(_prove(goal, with_definedness(case), rules, effort) for case in cases)
    if values := solved_variable(hypotheses) or solved_function(hypotheses):
        hypotheses = with_definedness(tuple(substitute(each, values) for each in hypotheses))
        rules = tuple(rule._replace(body=substitute(rule.body, values)) for rule in rules)
        return _prove(substitute(goal, values), hypotheses, rules, effort)
    return _Problem(goal, hypotheses, rules, effort).is_shown()


def _guards(args: tuple[Term, ...], place: int) -> Term:
    """The left of an `and` is assumed only where the right may need it to be defined."""
    return App("and", args[:place]) if place and conditions(args[place]) else App("true")


def _in_order(inequality: Term) -> tuple[Term, ...]:
    return inequality.children if operator_of(inequality) in ("<", "<=") else inequality.children[::-1]


def applicable_instances(k: Knowledge, rules: Sequence[Rule], goal: Term, hypotheses: Hypotheses) -> list[Term]:
    """Instances of the rules and of quantified hypotheses, each true and defined everywhere."""
    ground = [each for each in hypotheses if not rule_of(each)]
    general = list(filter(None, map(rule_of, hypotheses)))
    given = interleaved(instances(k, rule, goal, ground) for rule in general)
    # A lemma may need an instance of a quantified hypothesis, as Hoeffding's needs the mean that it speaks of.
    cited = interleaved(instances(k, rule, goal, [*ground, *given[:6]]) for rule in rules)
    return list(dict.fromkeys(guarded(k, each) for each in (*cited, *given)))


def _is_plain(goal: Term, k: Knowledge) -> bool:
    if not goal.free:
        try:
            if holds(goal):
                return True
        except (Undefined, Unevaluable):
            pass
    if k.truth(goal):
        return True
    if not (isinstance(goal, App) and is_finite_comparison(goal) and goal.op in ("=", "<=", ">=")):
        return False
    difference = k.rephrased(goal)[0].poly
    if is_identically_zero(difference):
        return True
    # A common factor that may be zero cannot turn a weak inequality round.
    smaller = cleared(k, difference, allowed=({1}, {-1}, {0, 1}, {0, -1}))
    return goal.op != "=" and smaller != difference and any(map(k.at_least, k.same_sign(smaller, smaller * 0)))


class _Problem:
    """A goal that cannot be split further."""

    def __init__(self, goal: Term, hypotheses: Hypotheses, rules: tuple[Rule, ...], effort: Effort) -> None:
        self.goal = goal
        self.hypotheses = hypotheses
        self.rules = rules
        self.effort = effort
        self.k = knowing(hypotheses)
        self.tried: dict[Term, bool] = {}

    def is_shown(self) -> bool:
        if self.effort is Effort.CASES:
            # A linear proof may only have lacked the budget.
            if attempt(_WORK[Effort.TERMWISE], lambda: _prove(self.goal, self.hypotheses, self.rules, Effort.LINEAR)):
                return True
            ways = list(splits(self.k, self.goal))
            # What does not follow in all the widest cases at once follows by none of the splits.
            if len(ways) > 1 and not self._follows(implies(all_of(cases[0] for cases in ways), self.goal)):
                return False
            return any(all(self._follows(implies(case, self.goal)) for case in cases) for cases in ways)
        if _is_plain(self.goal, self.k):
            return True
        k, goal = self.k, self.goal
        smaller = (
            narrowed(k, goal) if isinstance(goal, App) and is_finite_comparison(goal) and goal.op != "!=" else None
        )
        # With a lemma at hand, the part in which the sides differ is most likely what it speaks of.
        if smaller and (self.rules or self.effort > Effort.LINEAR) and self._follows_narrowed(smaller):
            return True
        rules = (*self.rules, *filter(None, [rule_of(negated(goal))]))
        facts = applicable_instances(k, rules, goal, self.hypotheses)
        if self.effort is not Effort.TERMWISE and self._is_shown_from(facts):
            return True
        if self.effort is Effort.LINEAR:
            return False
        if (unfolded := by_factorials(k, goal)) != goal and _is_plain(unfolded, k):
            return True
        if operator_of(goal) == "!=" and termwise.has_sum(goal):
            return any(self._follows(App(op, goal.children)) for op in (">", "<"))
        if any(map(self._holds_term_by_term, (goal, *self._remainders(facts)))):
            return True
        derived = [
            fact
            for condition, fact in comparisons_of_chances(k, goal, [*self.hypotheses, *facts])
            if _prove(condition, self.hypotheses, (), Effort.LINEAR)
        ]
        derived += filter(self._holds_term_by_term, termwise.between_inner_sums(k, goal))
        return bool(derived) and self._is_refuted_by_solver([*facts, *derived])

    def _follows_narrowed(self, smaller: Term) -> bool:
        return not fails_on_a_sample(smaller, self.hypotheses) and self._follows(smaller)

    def _is_shown_from(self, facts: list[Term]) -> bool:
        if any(_is_plain(self.goal, self.k.assuming(fact)) for fact in facts[:3]):
            return True
        # The instances that bring in no new term make a much smaller problem, and are usually enough.
        known = set(map(self._key, key_terms([self.goal, *self.hypotheses])))
        closest = [fact for fact in facts if known.issuperset(map(self._key, key_terms([fact])))]
        return any(map(self._is_refuted_by_solver, [closest, facts] if 0 < len(closest) < len(facts) else [facts]))

    def _key(self, term: Term) -> Poly | None:
        return self.k.normal(term) if term.sort in NUMERIC else None

    def _holds_term_by_term(self, goal: Term) -> bool:
        if not (isinstance(goal, App) and is_finite_comparison(goal) and termwise.has_sum(goal)):
            return False
        ways = termwise.obligations(self.k, goal)
        promising = (way for way in ways if not any(fails_on_a_sample(part, self.hypotheses) for part in way))
        return any(all(map(self._follows, way)) for way in islice(promising, _MAX_ALIGNMENTS))

    def _remainders(self, facts: list[Term]) -> Iterator[Term]:
        """What is left of an inequality once a fact that bounds one of its terms by a sum is taken from it."""
        if operator_of(self.goal) not in ("<", "<=", ">", ">=") or not is_finite_comparison(self.goal):
            return
        small, large = _in_order(self.goal)
        wanted = set((self.k.normal(large) - self.k.normal(small)).atoms)
        for fact in facts[:3]:
            while operator_of(fact) == "=>" and self.k.truth(fact.children[0]):
                fact = fact.children[1]
            if operator_of(fact) in ("<=", ">=") and is_finite_comparison(fact) and termwise.has_sum(fact):
                lower, upper = _in_order(fact)
                if all(
                    wanted.issuperset(self.k.normal(side).atoms) != termwise.has_sum(side) for side in (lower, upper)
                ):
                    yield app(
                        "<" if operator_of(self.goal) in ("<", ">") else "<=", add(small, upper), add(large, lower)
                    )

    def _follows(self, statement: Term) -> bool:
        if statement not in self.tried:
            efforts = [effort for effort in Effort if effort <= min(self.effort, Effort.NONLINEAR)]
            self.tried[statement] = any(_prove(statement, self.hypotheses, self.rules, effort) for effort in efforts)
        return self.tried[statement]

    def _is_refuted_by_solver(self, facts: list[Term]) -> bool:
        statements = [*self.hypotheses, *facts, negated(self.goal)]
        if self.effort < Effort.NONLINEAR:
            return has_no_model(Abstraction(self.k, statements, rich=True).linear(), _SOLVER_WORK)
        attempts = Abstraction(self.k, statements, rich=False).with_products()
        return any(isinstance(solve(formulas, engine, _SOLVER_WORK), Unsatisfiable) for formulas, engine in attempts)
