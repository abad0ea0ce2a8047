"""What a block aims at, once its quantifiers are opened and its premises assumed."""

from collections.abc import Collection
from dataclasses import replace

from vcproofs.algebra.shapes import shape
from vcproofs.logic.sorts import ABOUT_CLASSES, Sort
from vcproofs.logic.substitution import opened
from vcproofs.logic.terms import (
    Bind,
    Term,
    Var,
    between,
    operator_of,
    subterms,
    variables_of,
    with_children,
)
from vcproofs.proofs.state import Place, Standing


def particular_class(statement: Term) -> Term | None:
    subjects = (each.children[0] for each in subterms(statement) if operator_of(each) in ABOUT_CLASSES)
    return next((each for each in subjects if each.sort is Sort.CLASS and not each.free), None)


def named_apart(claim: Term, taken: Collection[Var]) -> tuple[Term, tuple[Var, ...]]:
    """The claim with its leading bound variables named apart from these, so that a proof can use them freely."""
    if operator_of(claim) == "=>":
        conclusion, bound = named_apart(claim.children[1], (*taken, *claim.free))
        return with_children(claim, [claim.children[0], conclusion]), bound
    if not (isinstance(claim, Bind) and claim.op == "forall"):
        return claim, ()
    variables, body = opened(claim, taken)
    body, bound = named_apart(body, (*taken, *variables, *claim.free))
    return Bind("forall", variables, body, claim.limits), variables + bound


def aiming_at(goal: Term, place: Place) -> Place:
    """The place in which to prove this goal: its quantifiers are opened, and its premises assumed."""
    goal = named_apart(goal, variables_of(*place.everything_given, *place.usable(Standing.FAULTY), *place.induction))[0]
    claims, local = [goal], place.local
    while True:
        if isinstance(goal, Bind) and goal.op == "forall":
            local += (between(goal.limits[0], goal.variables[0], goal.limits[1]),) if goal.limits else ()
            goal = goal.body
        elif operator_of(goal) == "=>":
            local, goal = (*local, goal.children[0]), goal.children[1]
        else:
            premises = local[len(place.local) :]
            return replace(place, goal=goal, claims=tuple(claims), givens=place.givens + premises, before_case=None)
        claims.append(goal)


def from_one_side(condition: Term, place: Place) -> Place:
    """A block that assumes one side of an equivalence aims at the other."""
    sides = place.goal.children if operator_of(place.goal) == "<=>" else ()
    for side, other in zip(sides, sides[::-1], strict=True):
        if shape(side) == shape(condition):
            return replace(place, goal=other, claims=(*place.claims, other), before_case=None)
    return place
