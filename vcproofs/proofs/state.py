"""What is known at a place in a proof, and what has been found so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from vcproofs.algebra.matching import rule_of
from vcproofs.algebra.routine import Hypotheses
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import SOLVER, Support
from vcproofs.logic.terms import Term


class Standing(IntEnum):
    """A line is no better than the lines that it needs."""

    SOUND = 0
    UNCHECKED = 1  # we could neither justify nor fault it
    FAULTY = 2


class Established(NamedTuple):
    statement: Term
    standing: Standing


@dataclass(frozen=True)
class Place:
    """`claims` are the forms of the goal that a step must not simply restate; in a base case there are none."""

    goal: Term
    claims: tuple[Term, ...]
    givens: Hypotheses
    facts: tuple[tuple[str, Term], ...]  # the exercise's named facts, which a step uses one at a time
    local: Hypotheses = ()  # the conditions of the blocks round this place
    lines: tuple[Established, ...] = ()
    names: frozenset[str] = frozenset()  # of the `have` lines so far
    induction: Hypotheses = ()
    before_case: Hypotheses | None = None  # `local` without the innermost case's condition

    @property
    def assumptions(self) -> Hypotheses:
        return self.givens + self.local

    @property
    def freely_usable(self) -> Hypotheses:
        """A named fact about particular values is one more given. A general one is a source, like a lemma."""
        return self.assumptions + tuple(fact for _, fact in self.facts if not rule_of(fact))

    @property
    def everything_given(self) -> Hypotheses:
        return self.assumptions + tuple(fact for _, fact in self.facts)

    def usable(self, worst: Standing) -> Hypotheses:
        return tuple(dict.fromkeys(line.statement for line in self.lines if line.standing <= worst))

    def standings(self) -> list[Standing]:
        """The standings at which a different set of lines is usable, the best first."""
        return sorted({Standing.SOUND, *(line.standing for line in self.lines)})

    def adding(self, lines: Iterable[Established]) -> "Place":
        return replace(self, lines=(*self.lines, *lines))


@dataclass
class Record:
    """What the check has found, and the terms on which it works."""

    lemmas: tuple[str, ...]
    all_names: frozenset[str]  # of every `have` in the proof
    family: Term | None  # the particular class that the claim is about
    faults: list[Finding] = field(default_factory=list)
    gaps: list[Finding] = field(default_factory=list)
    marks: dict[int, Standing] = field(default_factory=dict)
    support: Support = SOLVER
    used_induction: bool = False
    open_cases: list[int] = field(default_factory=list)  # the lines of cases that do not reach their goal
    one_set_only: int | None = None  # the line of a `take` of particular points

    def copy(self) -> "Record":
        """For trying one reading of a step. `adopt` keeps what the try found."""
        return replace(
            self, faults=[*self.faults], gaps=[*self.gaps], marks={**self.marks}, open_cases=[*self.open_cases]
        )

    def adopt(self, trial: "Record") -> None:
        vars(self).update(vars(trial))

    def mark(self, line: int, standing: Standing) -> Standing:
        self.marks[line] = max(standing, self.marks.get(line, standing))
        return standing

    def fault(self, finding: Finding) -> Standing:
        self.faults += [finding] if finding not in self.faults else []
        return self.mark(finding.line, Standing.FAULTY)

    def gap(self, finding: Finding) -> Standing:
        self.gaps += [finding] if finding not in self.gaps else []
        return self.mark(finding.line, Standing.UNCHECKED)
