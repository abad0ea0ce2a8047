"""The parts of a proof as read. Lines count from 1, and every `let` is already expanded."""

from collections.abc import Iterator
from dataclasses import dataclass

from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Labels, Term, Var

# A proof may call the two sides of what it is proving LHS and RHS.
LHS, RHS = Var("LHS"), Var("RHS")
# What "suppose not" assumes.
NOT_THE_CLAIM = Var("not the claim", Sort.TRUTH)
# What a citation starts with if it is only the words near a formula, which may or may not name a lemma.
HINT = "perhaps "


@dataclass(frozen=True)
class Link:
    """One relation of a chain, or a lone statement. `cites` has the text after each `by` on its line.

    A `gleaned` one was picked out of a sentence. If it is false, the sentence may have been misunderstood.
    """

    statement: Term
    line: int
    cites: tuple[str, ...] = ()
    gleaned: bool = False


@dataclass(frozen=True)
class Chain:
    """With `ends`, the links are `=>` and `<=>`, and one of those statements may simply be true."""

    links: tuple[Link, ...]
    ends: tuple[Term, ...] = ()
    name: str | None = None
    is_reason: bool = False  # whether it was given after "since", for another chain


@dataclass(frozen=True)
class Have:
    """A statement with a proof of its own beneath it."""

    name: str | None
    statement: Term
    body: "Steps"
    line: int


@dataclass(frozen=True)
class Assume:
    variables: tuple[Var, ...]
    condition: Term
    body: "Steps"
    line: int
    is_by_symmetry: bool = False  # whether it is said to be without loss of generality


@dataclass(frozen=True)
class Pick:
    """Numbers that meet the condition are shown to exist, and are named to the end of the block."""

    variables: tuple[Var, ...]
    condition: Term
    cites: tuple[str, ...]
    body: "Steps"
    line: int


@dataclass(frozen=True)
class Case:
    """One that is `in_passing` starts with "if", which does not promise that the other cases follow."""

    condition: Term
    body: "Steps"
    line: int
    in_passing: bool = False


@dataclass(frozen=True)
class Cases:
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Base:
    value: int
    body: "Steps"
    line: int


@dataclass(frozen=True)
class InductionStep:
    """From the variable plus each of `sources` to the variable plus `target`. No sources means that none were named."""

    sources: tuple[int, ...]
    target: int
    body: "Steps"
    line: int


@dataclass(frozen=True)
class Induction:
    variable: Var
    bases: tuple[Base, ...]
    steps: tuple[InductionStep, ...]
    line: int


@dataclass(frozen=True)
class StrongInduction:
    """Its body is the rest of its block, and may use the goal at every smaller value."""

    variable: Var
    body: "Steps"
    line: int


@dataclass(frozen=True)
class Shatter:
    points: Term
    witnesses: tuple[tuple[Labels, tuple[tuple[str, Term], ...], int], ...]
    line: int


@dataclass(frozen=True)
class Label:
    """At least one of the labelings is impossible."""

    labelings: tuple[Labels, ...]
    line: int


@dataclass(frozen=True)
class Take:
    """Arbitrary points that meet `condition`, or with no variables the particular points `fixed`."""

    variables: tuple[Var, ...]
    condition: Term
    fixed: Term | None
    body: "Steps"
    line: int


@dataclass(frozen=True)
class Remark:
    """Words that are passed over. If they `may_argue`, they may be what a proof that falls short leaves out."""

    line: int
    may_argue: bool = False
    concludes: bool = False  # whether it says that the goal is reached, which is as good as writing the goal out


Step = Chain | Have | Assume | Pick | Cases | Induction | StrongInduction | Shatter | Take | Label | Remark
Steps = tuple[Step, ...]


def walk(body: Steps) -> Iterator[Step | Case | Base | InductionStep]:
    """Every step and block, those inside blocks included."""
    for step in body:
        yield step
        if isinstance(step, Cases | Induction):
            blocks: tuple[Case | Base | InductionStep, ...]
            blocks = step.cases if isinstance(step, Cases) else (*step.bases, *step.steps)
            for block in blocks:
                yield block
                yield from walk(block.body)
        elif isinstance(step, Have | Assume | Pick | StrongInduction | Take):
            yield from walk(step.body)
