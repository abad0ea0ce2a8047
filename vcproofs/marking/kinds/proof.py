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
from vcproofs.marking.read_proofs import ReadProof
from vcproofs.marking.schema import suggestion
from vcproofs.marking.wording import worded
from vcproofs.notation.errors import ReadError, line_of
from vcproofs.notation.printing import plain
from vcproofs.notation.proof.prose import is_argued_in_words
from vcproofs.notation.proof.steps import Argument, Chain, Trail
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
_TOO_SOON = ("restates-claim", "does-not-add-up", "block-does-not-add-up", "part-missing", "one-direction")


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
        reading.proof, reading.typed = self.read_proof(text), text
        self._show({}, reading)
        return reading.proof.argument

    def read_proof(self, text: str) -> ReadProof:
        trail: Trail = []
        argument = read_steps(text, self.claim, self.context, self.log_base, self._listed or (), trail)
        return ReadProof(text, argument, trail, self.claim, self.context, self.withheld)

    def judge(self, text: str, reading: Reading) -> Judgement:
        try:
            return super().judge(text, reading)
        except ReadError as error:
            line = line_of(text, error.span)
            if error.code == "too-large" or not is_argued_in_words(text, line, Scope(self.context)):
                raise
            return Judgement("undecided", (Finding("sentence-not-read", line, {"why": error.message}),))

    def _show(self, marks: Mapping[int, Standing], reading: Reading) -> None:
        reading.lines = reading.proof.lines(marks) if reading.proof else ()
        reading.text = "\n".join(line.read_as for line in reading.lines if line.status != "passed")

    def mark(self, answer: Argument, reading: Reading) -> Judgement:
        checked = check_proof(
            answer, self.claim, self.context, self.lemmas(), "method" in self.keys, self.keys.get("steps")
        )
        # A cross says that a line is wrong. One that is true, though it comes too soon, is only not shown.
        faulted = {each.line for each in checked.findings if each.code not in _TOO_SOON}
        marks = {
            line: each if line in faulted else min(each, Standing.UNCHECKED) for line, each in checked.marks.items()
        }
        self._show(marks, reading)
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
