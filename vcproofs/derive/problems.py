"""A goal with what may be used for it, and the knowledge that its hypotheses give."""

from enum import IntEnum
from typing import NamedTuple

from vcproofs.algebra.routine import linked_to
from vcproofs.algebra.rules import Rule
from vcproofs.caching import memoised
from vcproofs.derive.knowledge import NOTHING_KNOWN, Knowledge, rank_of
from vcproofs.kernel import theorems as kernel
from vcproofs.logic.terms import Term

Hypotheses = tuple[Term, ...]


class Effort(IntEnum):
    PLAIN = 0  # signs and normal forms
    LINEAR = 1  # also linear arithmetic over the laws of the functions
    TERMWISE = 2  # also sums term by term, and probabilities by their events
    NONLINEAR = 3  # also products of facts, and equations used to eliminate
    CASES = 4


class General(NamedTuple):
    """A closed statement that may be assumed, such as a lemma, with the patterns at which to try it."""

    statement: Term
    rule: Rule


class Problem(NamedTuple):
    """A theorem that solves it claims the goal, and assumes only hypotheses and lemmas.

    Without `expands`, no law rewrites a term. That is much weaker, and finds the derivations that use the least.
    """

    goal: Term
    hypotheses: Hypotheses
    lemmas: tuple[General, ...] = ()
    effort: Effort = Effort.CASES
    expands: bool = True
    equations: Hypotheses = ()  # more hypotheses, which only the tableau sees: learning signs from them is slow

    def toward(self, goal: Term, *assumed: Term) -> "Problem":
        return self._replace(goal=goal, hypotheses=(*self.hypotheses, *assumed))


@memoised(1024)
def knowing(hypotheses: Hypotheses) -> Knowledge:
    """Problems that differ only in their harder hypotheses share what is known from the simpler ones."""
    k = NOTHING_KNOWN
    for rank in range(3):
        k = k.assuming(*(kernel.assume(each) for each in hypotheses if rank_of(each) == rank))
    return k


def bearing_on(goal: Term, hypotheses: Hypotheses) -> Hypotheses:
    """The hypotheses that are linked to the goal through their variables."""
    return tuple(dict.fromkeys(linked_to(goal, hypotheses)))
