"""The hypothesis of an induction, for written proofs and for the prover's own attempts."""

from collections.abc import Sequence

from vcproofs.algebra.sampling import is_plain_number
from vcproofs.logic.definedness import defined
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Bind, Term, Var, all_of, implies, variables_of


def hypothesis_at(value: Term, variable: Var, claim: Term, assumptions: Sequence[Term]) -> Term:
    """The claim at this value of the variable, for all values of its other numbers that the assumptions allow."""
    others = tuple(each for each in variables_of(claim) if is_plain_number(each) and each != variable)
    conditions = [each for each in assumptions if not each.free.isdisjoint((variable, *others))]
    # A condition with no value there, as 1/N has none at 0, does not hold. Unguarded, it would be taken to have one.
    statement = implies(all_of(part for each in conditions for part in (defined(each), each)), claim)
    return substitute(Bind("forall", others, statement) if others else statement, {variable: value})
