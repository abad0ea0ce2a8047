"""A step earns if it is clearly cheaper than the claim."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from vcproofs.algebra import knowledge as guide
from vcproofs.algebra import routine
from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.shapes import restates, shape
from vcproofs.credit.aligning import alignments
from vcproofs.credit.claims import BEYOND_ONE_STEP, ONE_MOVE, Claim, Price, price_of
from vcproofs.credit.costs import WEIGHTS, Cost, cheapest, cost_of, dearest
from vcproofs.credit.moves import Moves, Supplied
from vcproofs.credit.smallest_steps import only_applies_a_function, only_applies_a_lemma
from vcproofs.credit.ways import is_a_bound, ways
from vcproofs.credit.wrapping import wraps
from vcproofs.derive.knowledge import rank_of
from vcproofs.derive.problems import Problem, bearing_on, knowing
from vcproofs.derive.rules import negation
from vcproofs.kernel.refutations import compared
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import unmetered
from vcproofs.logic.sorts import CONNECTIVES, NUMERIC, Sort
from vcproofs.logic.terms import (
    FALSE,
    Term,
    Var,
    add,
    all_of,
    compares_numbers,
    conjuncts,
    operator_of,
    subterms,
    subtract,
    with_children,
)

_FIELD = (None, "+", "*", "neg", "/")
_AGAINST_LUCK = 0.7
_FROM_THE_DENIAL = 0.9  # An honest proof by contradiction starts from nothing else.
# Where small steps are asked for, a step is weighed against no more than this. So it may make one large move.
_TWO_LARGE_MOVES = Price(Cost(7.0, 7.0), BEYOND_ONE_STEP.in_all, dict.fromkeys(WEIGHTS, inf))


class Step(NamedTuple):
    """`written` are the hypotheses that the writer supplied: lines above, and the conditions of blocks."""

    problem: Problem
    derivation: Theorem
    written: frozenset[Term]
    effort: routine.Effort = routine.Effort.LINEAR  # with which it was followed

    @property
    def all_written(self) -> frozenset[Term]:
        """With what the statement itself supposes."""
        return self.written.union(_suppositions(self.problem.goal))


class Weighed(NamedTuple):
    derivation: Theorem  # one that is cheap enough, or else the cheapest
    skipped: Moves | None  # what the checker had to supply, if that is too much


def _suppositions(statement: Term) -> Iterator[Term]:
    op, parts = operator_of(statement), statement.children
    supposed = {"=>": parts[:1], "<=>": parts}.get(str(op), ())
    yield from (*supposed, *(each for whole in supposed for each in conjuncts(whole)))
    if op in (*CONNECTIVES, "forall"):
        yield from (each for part in parts for each in _suppositions(part))


def weigh(step: Step, claims: Sequence[Claim]) -> Weighed:
    weighed = Weighed(step.derivation, None)
    # A claim is not beyond one step just because it was sought with less effort than the step was.
    harder = (replace(each, effort=step.effort) for each in claims if each.effort < step.effort)
    for claim in (*claims, *harder):
        if (weighed := _against(step._replace(derivation=weighed.derivation), claim)).skipped is not None:
            break
    return weighed


def _against(step: Step, claim: Claim) -> Weighed:
    # What follows from the claim is no work towards it.
    from_it = (each for each in step.written if operator_of(each) == "=>" and each.children[0] == claim.goal)
    step = step._replace(written=step.written.difference(from_it))
    if _is_all_the_work(step, step.derivation, claim):
        ways_back = _ways_back(step, claim)
        onwards = step.problem._replace(hypotheses=tuple(h for h in step.problem.hypotheses if h not in ways_back))
        others = ways(onwards, claim.restated_by)
        drawing = next((each for each in others if not _is_all_the_work(step, each, claim)), None)
        if drawing is None:
            return Weighed(step.derivation, claim.supplied(step.derivation, step.all_written).main)
        step = step._replace(derivation=drawing)
    price = BEYOND_ONE_STEP if _leaves_a_variable_out(step, claim) else _price_beside(step, claim)
    if claim.in_small_steps and price.main.families > _TWO_LARGE_MOVES.main.families:
        price = _TWO_LARGE_MOVES
    if price.main == BEYOND_ONE_STEP.main:
        return _against_a_far_claim(step, claim)
    written = step.all_written
    first = claim.supplied(step.derivation, written)
    if _earns(step, first, claim, price) or _is_cheap_in_parts(step, claim, price):
        return Weighed(step.derivation, None)
    if _is_among_the_smallest(step, first, claim):
        return Weighed(step.derivation, None)
    least = first.main
    for derivation in ways(step.problem, claim.restated_by, step.derivation):
        found = claim.supplied(derivation, written)
        if _earns(step, found, claim, price) and not _is_all_the_work(step, derivation, claim):
            return Weighed(derivation, None)
        least = min(least, found.main, key=cost_of)
    return Weighed(step.derivation, least)


def _is_among_the_smallest(step: Step, found: Supplied, claim: Claim) -> bool:
    statement = step.problem.goal
    if _has(statement, claim.goal) or is_the_claim(statement, claim.goal):
        return False
    lines = (each for each in step.problem.hypotheses if each in step.written or each in step.derivation.hypotheses)
    return only_applies_a_function(statement, lines, claim) or only_applies_a_lemma(step.problem, found.main, claim)


def _is_all_the_work(step: Step, derivation: Theorem, claim: Claim) -> bool:
    """Whether it gets from no line of the writer's to the claim inside a function, or from its denial to absurdity.

    Such a step is cheaper than the claim only by the luck of the search.
    """
    statement, goal = step.problem.goal, claim.goal
    used = derivation.hypotheses & step.written
    denials = {each for each in used if _is_about(each, claim)}
    is_unaided = denials and all(map(claim.restated_by, used - denials))
    if denials and (_is_absurd(statement, claim) or (is_unaided and _is_vacuous(derivation))):
        return bool(is_unaided and cost_of(claim.supplied(derivation, step.written).main).instances)
    ways_back = _ways_back(step, claim)
    if used & ways_back:
        return all(map(claim.restated_by, used - ways_back))
    return wraps(statement, goal) and all(map(claim.restated_by, used))


def _ways_back(step: Step, claim: Claim) -> frozenset[Term]:
    """The equations above that turn each side of the step into a side of the claim. To use them is to derive that."""
    statement, theirs = step.problem.goal, set(map(shape, claim.goal.children))
    if not (compares_numbers(statement) and compares_numbers(claim.goal)):
        return frozenset()
    own = set(map(shape, statement.children))
    equations = {each: set(map(shape, each.children)) for each in step.written if operator_of(each) == "="}
    back = {each: sides for each, sides in equations.items() if sides & (own - theirs) and sides & (theirs - own)}
    return frozenset(back) if theirs <= own.union(*back.values()) else frozenset()


def _against_a_far_claim(step: Step, claim: Claim) -> Weighed:
    if not _is_the_claim_unaided(step, step.derivation, claim):
        return Weighed(step.derivation, None)
    for each in ways(step.problem, claim.restated_by):
        if not _is_the_claim_unaided(step, each, claim):
            return Weighed(each, None)
    return Weighed(step.derivation, claim.supplied(step.derivation, step.all_written).main)


def _is_the_claim_unaided(step: Step, derivation: Theorem, claim: Claim) -> bool:
    """Then the claim is within one step after all, whatever the search for its price found.

    That does not hold of one part of it, nor where a line may have served only to name a witness.
    """
    if operator_of(claim.goal) in ("and", "exists") or not is_the_claim(step.problem.goal, claim.goal):
        return False
    k = knowing(tuple(filter(is_a_bound, claim.givens)))
    return all(claim.restated_by(each) or k.truth(each) for each in derivation.hypotheses & step.written)


def _is_about(line: Term, claim: Claim) -> bool:
    """Whether it only compares the claim's sides, one way or the other."""
    return shape(line) == shape(negation(claim.goal)) or wraps(line, claim.goal) or _says_the_same(line, claim)


def _is_absurd(statement: Term, claim: Claim) -> bool:
    """Outright, or by the bounds on the variables."""
    bounds = tuple(filter(is_a_bound, claim.givens))
    return statement == FALSE or (
        (rank_of(statement) == 0 or not statement.free) and bool(knowing(bounds).truth(negation(statement)))
    )


def _is_vacuous(derivation: Theorem) -> bool:
    """Whether what it rests on is contradictory, so that it would have given any statement."""
    hypotheses = tuple(sorted(derivation.hypotheses, key=repr))
    return len(hypotheses) > 1 and routine.prove(FALSE, hypotheses, up_to=routine.Effort.NONLINEAR)


def _leaves_a_variable_out(step: Step, claim: Claim) -> bool:
    """Then it cannot be all of the claim's work, unless a given or a quantifier brings the variable back."""
    statement = step.problem.goal
    if not statement.free or any(operator_of(each) in ("forall", "exists") for each in subterms(statement)):
        return False
    linked = all_of([statement, *bearing_on(statement, claim.givens)]).free
    return not _variables_of(claim.goal) <= linked


def _variables_of(goal: Term) -> frozenset[Var]:
    return compared(goal)[0].poly.term.free if compares_numbers(goal) else goal.free


def _earns(step: Step, found: Supplied, claim: Claim, price: Price) -> bool:
    statement, goal = step.problem.goal, claim.goal
    used = [each.instance for each in found.main if each.kind == "written"]
    draws_on = [each for each in used if shape(each) not in (shape(goal), shape(negation(goal)))]
    # A step that has the whole claim in it, and draws on nothing else that was written, is cheaper only by luck.
    is_an_identity = operator_of(statement) == "=" != operator_of(goal) and _only_rewrites(statement, found)
    has_it = all(each.children for each in goal.children) and _has(statement, goal) and not is_an_identity
    if not draws_on and (used or has_it):
        share = _FROM_THE_DENIAL if used and shape(goal) not in map(shape, used) else _AGAINST_LUCK
        return _is_cheap(found, Price(price.main.times(share), price.in_all.times(share), price.needed))
    if _is_cheap(found, price) or not price.is_one_move:
        return _is_cheap(found, price)
    # A claim of one move cannot be split, so there a step need only be something other than the claim.
    cost = cost_of(found.main).instances
    is_other = statement != FALSE and not _has(statement, goal) and not _says_the_same(statement, claim)
    return cost <= ONE_MOVE if is_other else bool(draws_on) and not cost


def _only_rewrites(statement: Term, found: Supplied) -> bool:
    """With laws that hold as equations, and no function that could hold a comparison."""
    compares = any(operator_of(each) in ("abs", "min", "max", "sign", "if", "sqrt") for each in subterms(statement))
    return not compares and all(each.kind in ("identity", "spelling") for each in found.main)


def _has(statement: Term, claim: Term) -> bool:
    own = set(map(shape, _parts_of(statement)))
    return bool(claim.children) and all(shape(each) in own for each in claim.children)


def _says_the_same(statement: Term, claim: Claim) -> bool:
    """By the normal forms of either prover, since each knows a few laws that the other does not."""
    if not (compares_numbers(statement) and compares_numbers(claim.goal)):
        return False
    k, forms = knowing(claim.givens), [compared(each)[0] for each in (statement, claim.goal)]
    own, theirs = (k.normal(each.poly).poly if k.meets(each.needs) else each.poly for each in forms)
    if not (own.terms and theirs.terms):
        return False
    own, theirs = primitive(own)[1], primitive(theirs)[1]
    return own == theirs or _is_a_multiple(own.term, theirs.term, claim)


def _is_a_multiple(one: Term, other: Term, claim: Claim) -> bool:
    k = guide.knowing(claim.givens)
    first, second = k.normal(one), k.normal(other)
    return bool(first.terms and second.terms) and primitive(first)[1] == primitive(second)[1]


def _parts_of(statement: Term) -> Iterator[Term]:
    return (
        each for each in subterms(statement) if each.sort in (*NUMERIC, Sort.TRUTH) and not getattr(each, "takes", ())
    )


def _is_cheap(found: Supplied, price: Price) -> bool:
    """A side condition may hide the whole claim, as in `sqrt(RHS - LHS) >= 0`."""
    is_hidden = any(not cost_of(each).is_clearly_below(price.in_all) for each in found.sides)
    return cost_of(found.main, price.needed).is_clearly_below(price.main) and not is_hidden


def _price(claim: Claim) -> Price:
    """It is the exercise's, and is found once, so no answer's budget pays for it."""
    with unmetered():
        return price_of(claim)


def _price_beside(step: Step, claim: Claim) -> Price:
    """The mere mention of a term has the prover try laws that it would not, which is no merit of the step."""
    price, goal, statement = _price(claim), claim.goal, step.problem.goal
    if price.main != BEYOND_ONE_STEP.main or not compares_numbers(goal):
        return price
    is_small = cost_of(claim.supplied(step.derivation, step.all_written).main).families <= WEIGHTS["order"]
    if is_small and not goal.free <= statement.free:
        return price
    terms = [each for each in subterms(statement) if each.sort in NUMERIC and each.free <= goal.free]
    functions = {operator_of(each) for each in subterms(goal)}.union(_FIELD)
    near = (
        each for line in (*step.problem.hypotheses, statement) if line not in claim.givens for each in subterms(line)
    )
    new = (
        each for each in near if each.sort in NUMERIC and each.free <= goal.free and operator_of(each) not in functions
    )
    mentioned = list({operator_of(each): each for each in new}.values())
    own = [each for each in subterms(goal) if each.sort in NUMERIC and each.free <= goal.free]
    if {shape(each) for each in own if operator_of(each) not in _FIELD} <= set(map(shape, terms)):
        mentioned += [
            each for part in subterms(statement) if compares_numbers(part) for each in part.children if each in terms
        ]
    if not mentioned:
        return price
    padded = add(goal.children[0], *(subtract(each, each) for each in dict.fromkeys(mentioned)))
    return price_of(replace(claim, goal=with_children(goal, [padded, goal.children[1]])))


def _is_cheap_in_parts(step: Step, claim: Claim, price: Price) -> bool:
    """An aligned link costs only its dearest part. So does the claim, if it is aligned."""
    aligned = alignments(step.problem.goal)
    for own in alignments(claim.goal) if aligned else ():
        in_parts = dearest([_price(replace(claim, goal=each)).main for each in own])
        price = price._replace(main=cheapest([price.main, in_parts]))
    rules = tuple(each.rule for each in step.problem.lemmas)

    def is_cheap(part: Term) -> bool:
        if not routine.prove(part, step.problem.hypotheses, rules, routine.Effort.TERMWISE):
            return False
        found = ways(step.problem._replace(goal=part), claim.restated_by)
        return any(_is_cheap(claim.supplied(each, step.written), price) for each in found)

    return any(all(map(is_cheap, parts)) for parts in aligned)


def is_the_claim(statement: Term, claim: Term) -> bool:
    """Up to field arithmetic."""
    if restates(statement, claim):
        return True
    if not (compares_numbers(statement) and compares_numbers(claim)):
        return False
    (own, op), (theirs, wanted) = ((form.poly, op) for form, op in map(compared, (statement, claim)))
    if op != wanted or not own.terms or not theirs.terms:
        return False
    scale = own.ordered[0][1] / theirs.ordered[0][1]
    return (scale > 0 or op in ("=", "!=")) and (own - theirs.scaled(scale)).is_zero
