"""`proof`: a written proof of a claim."""

from collections.abc import Iterator, Mapping
from typing import Any

from vcproofs.algebra.shapes import restates
from vcproofs.decide.deciding import refute
from vcproofs.lemmas.catalogue import default_names, find, library
from vcproofs.lemmas.rules import relevant, states
from vcproofs.logic.budget import ANSWER_BUDGET, remembered
from vcproofs.logic.context import Context
from vcproofs.logic.findings import Finding
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Term
from vcproofs.marking.kinds.question import Judgement, Question, Reading
from vcproofs.marking.results import ProofLine
from vcproofs.marking.schema import suggestion
from vcproofs.marking.wording import worded
from vcproofs.notation.errors import ReadError, line_of
from vcproofs.notation.printing import plain
from vcproofs.notation.proof.outline import lines_as_read
from vcproofs.notation.proof.prose import is_argued_in_words
from vcproofs.notation.proof.steps import (
    Argument,
    Assume,
    Base,
    Case,
    Chain,
    Induction,
    InductionStep,
    Label,
    Remark,
    SetInduction,
    Shatter,
    Steps,
    StrongInduction,
    Take,
    TakeEach,
    walk,
)
from vcproofs.notation.scope import Scope
from vcproofs.proofs.checking import Status, check_proof, is_for_every_size, is_one_move, read_steps
from vcproofs.proofs.state import Standing
from vcproofs.statements.settings import SpecError

_VERDICTS = {
    Status.PROVED: "correct",
    Status.PARTLY: "partial",
    Status.FAULTY: "incorrect",
    Status.UNDECIDED: "undecided",
}
_OPENING = (Assume, Case, Induction, Base, InductionStep, StrongInduction, SetInduction, Take, TakeEach)
_TOO_SOON = ("restates-claim", "does-not-add-up", "block-does-not-add-up", "part-missing", "one-direction")
_MARKS = {Standing.SOUND: "ok", Standing.UNCHECKED: "unchecked", Standing.FAULTY: "faulty"}


@remembered
def _default_lemmas(claim: Term, context: Context) -> tuple[str, ...]:
    return tuple(name for name in default_names() if not states(name, claim, context.assumptions))


class Proof(Question[Argument]):
    reads_signs = True
    budget = 3 * ANSWER_BUDGET  # each step is shown, then derived, then weighed

    def __init__(self, keys: Mapping[str, Any]) -> None:
        super().__init__(keys)
        self.claim = self.term("claim", Sort.TRUTH)
        self._listed = tuple(map(self._lemma, keys["lemmas"])) if "lemmas" in keys else None

    @staticmethod
    def _lemma(name: str) -> str:
        lemma = find(name)
        if lemma is None:
            raise SpecError("lemmas", f"`{name}` is not in the library.{suggestion(name, list(library()))}")
        return lemma.name

    def lemmas(self) -> tuple[str, ...]:
        return _default_lemmas(self.claim, self.context) if self._listed is None else self._listed

    def lemmas_at_hand(self) -> list[str]:
        """The allowed lemmas that are worth showing beside the exercise."""
        return list(self._listed) if self._listed is not None else relevant(self.lemmas(), self.claim, self.hypotheses)

    def read(self, text: str, reading: Reading) -> Argument:
        argument = read_steps(text, self.claim, self.context, self.log_base, self._listed or ())
        reading.typed = text
        self._show(argument.body, {}, reading)
        return argument

    def judge(self, text: str, reading: Reading) -> Judgement:
        try:
            return super().judge(text, reading)
        except ReadError as error:
            line = line_of(text, error.span)
            if error.code == "too-large" or not is_argued_in_words(text, line, Scope(self.context)):
                raise
            return Judgement("undecided", (Finding("sentence-not-read", line, {"why": error.message}),))

    def _show(self, steps: Steps, marks: Mapping[int, Standing], reading: Reading) -> None:
        parts = list(walk(steps))
        asserting = {link.line for each in parts if isinstance(each, Chain) for link in each.links}
        asserting |= {each.line for each in parts if isinstance(each, Label)}
        opening = {each.line for each in parts if isinstance(each, _OPENING)} - asserting
        witnessed = {line: each.line for each in parts if isinstance(each, Shatter) for _, _, line in each.witnesses}
        lines = []
        for line, text, markup in lines_as_read(steps):
            standing = marks.get(line, marks.get(witnessed.get(line, line), Standing.UNCHECKED))
            status = "assumed" if line in opening and standing is Standing.SOUND else _MARKS[standing]
            lines.append(ProofLine(line, status, text, markup))
        reading.text = "\n".join(line.read_as for line in lines)
        typed = reading.typed.split("\n")
        passed = {each.line for each in parts if isinstance(each, Remark)} - {each.line for each in lines}
        lines += [ProofLine(line, "passed", typed[line - 1].strip(), "") for line in passed]
        reading.lines = tuple(sorted(lines, key=lambda each: each.line))

    def mark(self, answer: Argument, reading: Reading) -> Judgement:
        checked = check_proof(
            answer, self.claim, self.context, self.lemmas(), "method" in self.keys, self.keys.get("steps")
        )
        # A cross says that a line is wrong. One that is true, though it comes too soon, is only not shown.
        faulted = {each.line for each in checked.findings if each.code not in _TOO_SOON}
        marks = {
            line: each if line in faulted else min(each, Standing.UNCHECKED) for line, each in checked.marks.items()
        }
        self._show(answer.body, marks, reading)
        return Judgement(_VERDICTS[checked.status], checked.findings, checked.support, theorem=checked.theorem)

    def faults(self) -> Iterator[tuple[str, str]]:
        if refuted := refute(self.claim, self.hypotheses):
            finding = Finding("is-undefined" if refuted.reason else "is-false", refuted=refuted, statement=self.claim)
            yield "false-claim", worded(finding).message.replace("The statement", "The claim")
            return
        if self._listed and (
            begging := [name for name in self._listed if states(name, self.claim, self.context.assumptions)]
        ):
            yield "one-line-proof", f"The allowed lemma `{begging[0]}` states the claim."

    def warnings(self, has_a_proof: bool) -> Iterator[str]:
        # In a proof for every size, the claim alone never earns.
        if self.keys.get("steps") == "any" or is_for_every_size(self.claim, self.context, self._listed or ()):
            return
        claim, names = plain(self.claim), (*(self._listed or ()), *dict(self.context.facts))
        for line in (claim, "0 = 0", *(f"{claim} by {name}" for name in names)):
            if self.judge(line, Reading()).verdict in ("correct", "partial"):
                yield f"the one-line answer `{line}` earns marks."
                return
        if not has_a_proof and is_one_move(self.claim, self.context):
            yield 'the claim is one move from its givens, so perhaps no proof can earn without `steps = "any"`.'

    def is_valid_argument(self, text: str) -> bool:
        """Whether it proves the claim or a part, in steps of any size, and is more than the claim written out."""
        argument = self.read(text, Reading())
        steps = argument.body
        chains = [each for each in steps if isinstance(each, Chain)]
        statements = (self.context.expand(link.statement) for each in chains for link in each.links)
        if len(chains) == len(steps) and all(restates(each, self.claim) for each in statements):
            return False
        checked = check_proof(argument, self.claim, self.context, self.lemmas(), "method" in self.keys, "any")
        return checked.theorem is not None
