"""The one place where a theorem becomes a verdict that earns marks, and where it is said what that rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.theorems import Theorem
from vcproofs.lemmas.statements import assumable
from vcproofs.logic.outcomes import Evidence
from vcproofs.logic.substitution import are_alike
from vcproofs.logic.terms import Term
from vcproofs.statements.goals import Answer, Demand

EARNING = ("correct", "partial", "proved")
# Why each is needed is in docs/trust.md.
ORACLES = ("arb", "algebra", "chance", "classes", "labelings", "least", "limits", "tested", "key")


@dataclass(frozen=True)
class Earned:
    """`correct`, `partial` or `proved`. It cannot be made unless the theorem meets one of the demands."""

    verdict: str
    answer: Answer
    demands: Sequence[Demand]
    theorem: Theorem

    def __post_init__(self) -> None:
        if type(self.theorem) is not Theorem:
            raise Refusal("forged", "marks need a theorem")
        if self.verdict not in EARNING:
            raise Refusal("other-goal", "this verdict earns nothing")
        if any(each not in assumable() for each in self._assumed):
            raise Refusal("not-given", "it assumes something that is not given")
        if not set(self.oracles) <= set(ORACLES):
            raise Refusal("unknown-oracle", "it rests on an oracle that is not known")

    @cached_property
    def _assumed(self) -> frozenset[Term]:
        for demand in self.demands:
            if are_alike(self.theorem.claim, demand.claim):
                return self.theorem.hypotheses.difference(demand.premises)
        raise Refusal("other-goal", "it claims something other than what the exercise asks")

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        return tuple(sorted({assumable()[each] for each in self._assumed}))

    @cached_property
    def axioms(self) -> tuple[str, ...]:
        """With the library's statements, which are axioms as far as this theorem goes."""
        return tuple(sorted({*(name for kind, name in self.theorem.rests_on if kind == "axiom"), *self.lemmas}))

    @cached_property
    def oracles(self) -> tuple[str, ...]:
        return tuple(sorted(name for kind, name in self.theorem.rests_on if kind == "oracle"))

    @property
    def evidence(self) -> Evidence:
        oracles = set(self.oracles) - {"arb"}
        if "key" in oracles or "tested" in oracles:
            return Evidence.KEY if "key" in oracles else Evidence.TESTED
        if self.lemmas:
            return Evidence.LEMMA
        return Evidence.SOLVER if oracles or self.axioms or self.theorem.claim.free else Evidence.COMPUTED


def steps_of(theorem: Theorem) -> Iterator[Theorem]:
    """Each theorem of the derivation once, after its premises."""
    seen, pending = set[Theorem](), [(theorem, False)]
    while pending:
        current, is_ready = pending.pop()
        if is_ready:
            yield current
        elif current not in seen:
            seen.add(current)
            pending += [(current, True), *((each, False) for each in reversed(current.premises))]
