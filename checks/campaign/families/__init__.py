"""The families of answers. Each draws a few trials, with None where a flaw turned out to have no witness."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from checks.campaign.families import (
    case_proofs,
    chain_proofs,
    classes,
    contradictions,
    dimension_proofs,
    disguised_claims,
    existence,
    identities,
    indexed_witnesses,
    induction_proofs,
    inequalities,
    laws,
    limits,
    numerals,
    point_sets,
    probabilities,
    sentences,
    sets,
    solutions,
    tables,
)
from checks.campaign.trials import Trial


class Family(NamedTuple):
    """`weight` is the family's number of answers in every 1,000. The slower ones have less."""

    make: Callable[[Random], Iterable[Trial | None]]
    weight: int


def _singly(make: Callable[[Random], Trial | None]) -> Callable[[Random], list[Trial | None]]:
    return lambda rng: [make(rng)]


FAMILIES = {
    "identities": Family(_singly(identities.formula_identity), 45),
    "closed sums": Family(_singly(identities.closed_sum), 1),
    "inequalities": Family(_singly(inequalities.inequality), 4),
    "side conditions": Family(_singly(laws.law), 1),
    "solve": Family(_singly(solutions.solution), 1),
    "numerals": Family(_singly(numerals.numeral), 5),
    "shattered sets": Family(_singly(point_sets.shattered_set), 2),
    "counts on points": Family(_singly(point_sets.count), 31),
    "class formulas": Family(_singly(classes.capacity), 85),
    "finite tables": Family(_singly(tables.table), 150),
    "chain proofs": Family(_singly(chain_proofs.chain_proof), 1),
    "sum proofs": Family(_singly(chain_proofs.sum_proof), 1),
    "case proofs": Family(_singly(case_proofs.case_proof), 3),
    "induction proofs": Family(_singly(induction_proofs.induction_proof), 1),
    "dimension proofs": Family(_singly(dimension_proofs.dimension_proof), 3),
    "limits": Family(limits.limit_with_a_parameter, 70),
    "existence": Family(_singly(existence.existence), 170),
    "probabilities": Family(_singly(probabilities.probability), 25),
    "probability proofs": Family(probabilities.probability_proof, 4),
    "contradictions": Family(contradictions.contradiction, 50),
    "sets and families": Family(_singly(sets.set_law), 35),
    "set proofs": Family(sets.set_proof, 8),
    "indexed witnesses": Family(indexed_witnesses.indexed_witness, 2),
    "disguised claims": Family(disguised_claims.disguised_claim, 10),
    "sentences": Family(sentences.sentences_round_a_value, 250),
    "sentences in proofs": Family(sentences.sentence_in_a_proof, 42),
}
