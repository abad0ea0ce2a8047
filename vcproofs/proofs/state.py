"""What is known at a point in a proof, and what has been found so far."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from vcproofs.algebra.rules import rule_of
from vcproofs.credit.claims import Claim
from vcproofs.credit.weighing import Step
from vcproofs.derive.induction import Scheme
from vcproofs.derive.problems import Hypotheses
from vcproofs.derive.rules import Lazy, Proof, cut, plainly
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import SOLVER, Support
from vcproofs.logic.terms import Term, all_of, conjuncts
from vcproofs.notation.proof import steps


class LineStatus(IntEnum):
    """A line is no better than the lines that it needs."""

    SOUND = 0
    UNCHECKED = 1  # we could neither justify nor fault it
    FAULTY = 2


class Line(NamedTuple):
    """The theorem of a line that is not sound only assumes it, so no mark can rest on that line.

    `steps` are all that went into it.
    """

    statement: Term
    status: LineStatus
    proof: Proof
    steps: frozenset[Step] = frozenset()
    name: str | None = None

    def at_best(self, status: LineStatus) -> "Line":
        return self if status <= self.status else unproved(self.statement, status)


def unproved(statement: Term, status: LineStatus) -> Line:
    return Line(statement, status, Lazy(lambda: kernel.assume(statement)))


def from_lines(statement: Term, proof: Proof, lines: Iterable[Line]) -> Line:
    """A line whose proof uses the theorems of these."""
    lines = list(lines)
    status = max((each.status for each in lines), default=LineStatus.SOUND)
    steps = frozenset[Step]().union(*(each.steps for each in lines))
    return Line(statement, LineStatus.SOUND, proof, steps).at_best(status)


def together(lines: Sequence[Line]) -> Iterator[Line]:
    """The sound ones as one line, and the rest as another."""
    for group in ([each for each in lines if each.status == 0], [each for each in lines if each.status > 0]):
        yield from [conjoined(group)] if group else ()


def conjoined(lines: Sequence[Line]) -> Line:
    whole = all_of(dict.fromkeys(part for each in lines for part in conjuncts(each.statement)))
    return from_lines(whole, Lazy(lambda: plainly(whole, *(each.proof() for each in lines))), lines)


@dataclass(frozen=True)
class ProofState:
    """Every statement here has total functions, and no hypothesis is a conjunction."""

    goal: Term
    claims: tuple[Claim, ...]  # each step has to be cheaper than these
    givens: Hypotheses
    facts: tuple[tuple[str, Term], ...]  # the exercise's named facts, which a step uses one at a time
    local: Hypotheses = ()  # the conditions of the enclosing blocks
    lines: tuple[Line, ...] = ()
    names: frozenset[str] = frozenset()  # of the `have` lines so far
    induction: Hypotheses = ()
    is_general: bool = False  # whether the proof is one for every size
    few_lemmas: tuple[str, ...] = ()  # those that are allowed, if they are few enough to price a claim with all
    earns_in_parts: bool = True  # whether some lines may earn marks though others are not sound
    closes: bool = True  # whether a block here may reach the goal by itself

    @property
    def assumptions(self) -> Hypotheses:
        return self.givens + self.local

    @property
    def freely_usable(self) -> Hypotheses:
        """A named fact about particular values is one more given. A general one is a source, like a lemma."""
        return self.assumptions + tuple(part for _, fact in self.facts if not rule_of(fact) for part in conjuncts(fact))

    @property
    def everything_given(self) -> Hypotheses:
        return self.assumptions + tuple(part for _, fact in self.facts for part in conjuncts(fact))

    def usable(self, worst: LineStatus) -> Hypotheses:
        parts = (part for line in self.lines if line.status <= worst for part in conjuncts(line.statement))
        return tuple(dict.fromkeys(parts))

    @property
    def first_choice(self) -> Hypotheses:
        """The lines that a search starts from.

        Where one bad line costs all the marks, the steps below it get the searches that they had before it went wrong.
        """
        return self.usable(LineStatus.SOUND if self.earns_in_parts else LineStatus.FAULTY)

    def statuses(self) -> list[LineStatus]:
        """The statuses at which a different set of lines is usable, the best first."""
        return sorted({LineStatus.SOUND, *(line.status for line in self.lines)})

    def adding(self, lines: Iterable[Line]) -> "ProofState":
        return replace(self, lines=(*self.lines, *lines))

    def supposing(self, condition: Term) -> "ProofState":
        return replace(self, local=(*self.local, *conjuncts(condition)))

    def line_of(self, derivation: Theorem, *steps: Step) -> Line:
        """The line that a derivation from these lines and assumptions gives."""
        used: dict[Term, Line] = {}
        wanted = derivation.hypotheses.difference(self.everything_given, self.induction)
        for line in sorted(self.lines, key=lambda each: each.status):
            used |= {part: line for part in conjuncts(line.statement) if part in wanted and part not in used}
        proof = Lazy(lambda: cut(derivation, *(plainly(part, line.proof()) for part, line in used.items())))
        found = from_lines(derivation.claim, proof, used.values())
        if found.status is LineStatus.SOUND and steps:
            # Left to the end, a long proof's theorems would be made by as deep a recursion.
            proof()
        return found._replace(steps=found.steps.union(steps))


class Assertion(NamedTuple):
    """What a link, a `have` or a set of cases says, as it is `written` and as it is meant, and its own fault if any."""

    step: steps.Link | steps.Have | steps.Cases
    line: int
    written: Term
    statement: Term
    state: ProofState
    fault: Finding | None


class Induced(NamedTuple):
    """The parts of an induction, each as far as it got."""

    scheme: Scheme
    advance: Line
    bases: Sequence[tuple[Term, Line]]


@dataclass
class Record:
    """What the check has found, and the terms on which it works."""

    lemmas: tuple[str, ...]
    all_names: frozenset[str]  # of every `have` in the proof
    family: Term | None  # the particular class that the claim is about
    is_one_step: bool  # whether that is all that the proof asserts
    faults: list[Finding] = field(default_factory=list)
    gaps: list[Finding] = field(default_factory=list)
    marks: dict[int, LineStatus] = field(default_factory=dict)
    support: Support = SOLVER
    used_induction: bool = False
    open_cases: list[int] = field(default_factory=list)  # the lines of cases that do not reach their goal
    limits: tuple[Line, ...] = ()  # that limits exist, as the claim may need
    one_set_only: int | None = None  # the line of a `take` of particular points
    last_typed: object = None  # the last step of a proof that is still being written
    # The rest is for partial credit.
    checks_a_lone_step: bool = False  # whether the step of an induction with no base is checked
    assertions: list[Assertion] = field(default_factory=list)
    ends: list[ProofState] = field(default_factory=list)  # of the blocks, each with the line for its goal
    inductions: list[Induced] = field(default_factory=list)

    def copy(self) -> "Record":
        """For trying one reading of a step. `adopt` keeps what the try found."""
        trial = copy(self)
        vars(trial).update({name: own.copy() for name, own in vars(self).items() if isinstance(own, list | dict)})
        return trial

    def adopt(self, trial: "Record") -> None:
        vars(self).update(vars(trial))

    def found_since(self, earlier: tuple[int, int]) -> Finding | None:
        """The first fault, or else gap, since there were so many of each."""
        return next(iter((*self.faults[earlier[0] :], *self.gaps[earlier[1] :])), None)

    @property
    def findings_so_far(self) -> tuple[int, int]:
        return len(self.faults), len(self.gaps)

    def mark(self, line: int, status: LineStatus) -> LineStatus:
        self.marks[line] = max(status, self.marks.get(line, status))
        return status

    def fault(self, finding: Finding) -> LineStatus:
        self.faults += [finding] if finding not in self.faults else []
        return self.mark(finding.line, LineStatus.FAULTY)

    def gap(self, finding: Finding) -> LineStatus:
        self.gaps += [finding] if finding not in self.gaps else []
        return self.mark(finding.line, LineStatus.UNCHECKED)
