"""What some moves cost, by two measures.

Normal forms use a law many times over where a person sees one move, so the first measure counts each family of laws
once. That cannot tell steps apart when the claim needs one family only, so the second counts every instance.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vcproofs.credit.moves import Move, Moves

# Only the ratios matter.
WEIGHTS = {
    "order": 3.0,
    "lemma": 3.0,
    "counting": 2.0,
    "definition": 1.5,
    "identity": 1.0,
    "given": 1.0,
    "product": 1.0,
    "dropping": 1.0,
    "split": 1.0,
    "bracket": 0.5,
    "spelling": 0.3,
    "sign": 0.1,
    "sizes": 0.1,
    "structure": 0.1,
    "oracle": 1000.0,
    "written": 0.0,
}
# The greatest share of the claim's cost that one step may have. The count of instances varies more with the search.
SHARE_OF_FAMILIES = 0.8
SHARE_OF_INSTANCES = 0.67
_LAWS = ("order", "identity", "product", "dropping", "split")

Weights = Mapping[str, float]


class Cost(NamedTuple):
    families: float
    instances: float

    def is_clearly_below(self, other: "Cost") -> bool:
        has_fewer_families = other.families > 0 and self.families <= SHARE_OF_FAMILIES * other.families
        return has_fewer_families or self.instances < SHARE_OF_INSTANCES * other.instances

    def times(self, factor: float) -> "Cost":
        return Cost(self.families * factor, self.instances * factor)


def weights_by_kind(moves: Moves) -> Weights:
    """With each family counted once."""
    families = {(each.kind, _family_of(each)) for each in moves}
    # Getting an exponential by itself is part of taking logarithms.
    families -= {("product", "exp")} if ("order", "exp") in families else set()
    kinds = [kind for kind, _ in families]
    return {kind: weight * kinds.count(kind) for kind, weight in WEIGHTS.items()}


def cost_of(moves: Moves, needed: Weights | None = None) -> Cost:
    """More laws of some kind than are `needed` for the claim are no part of the claim's work."""
    own = weights_by_kind(moves)
    counted = (
        min(own[kind], needed.get(kind, 0)) if needed is not None and kind in _LAWS else own[kind] for kind in WEIGHTS
    )
    kinds = [each.kind for each in moves]
    return Cost(sum(counted), sum(weight * kinds.count(kind) for kind, weight in WEIGHTS.items()))


def most_of(weights: Sequence[Weights]) -> Weights:
    return {kind: max(each.get(kind, 0) for each in weights) for kind in WEIGHTS}


def cheapest(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(min, zip(*costs, strict=True)))


def dearest(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(max, zip(*costs, strict=True)))


def _family_of(move: Move) -> object:
    """An axiom's name starts with its function. A search may undo a function where a person applies its inverse."""
    if move.kind in ("given", "bracket"):
        return move
    if move.kind in ("lemma", "product"):
        return move.name
    subject = move.name.split("_")[0] if move.kind in ("order", "identity") else ""
    is_exponential = subject in ("exp", "ln") or (subject in ("power", "whole") and move.kind == "identity")
    return "exp" if is_exponential else subject
