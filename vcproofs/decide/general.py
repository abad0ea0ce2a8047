"""Deciding a statement about arbitrary sets, vectors or means, which the searchers for numbers cannot read."""

from vcproofs.derive.problems import Hypotheses
from vcproofs.kernel.theorems import Theorem
from vcproofs.lemmas.catalogue import library
from vcproofs.logic.goals import asserted, premises_of
from vcproofs.logic.terms import Term, speaks_of_sets
from vcproofs.sets.applying import likely_lemmas
from vcproofs.sets.prover import prove
from vcproofs.sets.tasks import Task


def is_general(statement: Term, hypotheses: Hypotheses) -> bool:
    return any(map(speaks_of_sets, (statement, *hypotheses)))


def theorem_for(statement: Term, hypotheses: Hypotheses) -> Theorem | None:
    """That it is defined and true."""
    task = Task(asserted(statement), premises_of(hypotheses))
    return prove(task) or prove(task._replace(lemmas=likely_lemmas(statement, list(library()))))
