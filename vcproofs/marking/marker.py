"""Marking one answer. This runs in a worker; whatever goes wrong on our side makes the answer `undecided`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from vcproofs.exercises.exercises import as_number
from vcproofs.logic.budget import ANSWER_BUDGET, OutOfBudget, TooLarge, allowance
from vcproofs.logic.findings import Finding
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.marking.kinds import question_of
from vcproofs.marking.kinds.question import Judgement, Question, Reading
from vcproofs.notation.errors import ReadError
from vcproofs.results.results import Result
from vcproofs.sheets.outlines import is_comment
from vcproofs.statements.derivations import written
from vcproofs.statements.earning import EARNING
from vcproofs.translation import _
from vcproofs.wording.sentences import Surroundings, as_a_clause, bearing_on, grounds, picture_of, unreadable, worded

_WORDING_BUDGET = 200_000
_LINE_END = re.compile(r"\r\n|[\r\n]")
_RULE = re.compile(r"\n[^\S\n]*\n[^\S\n]*(?:-{3,}|\*{3,}|_{3,})\Z")


def within_budget(work: Callable[[], Judgement], budget: int = ANSWER_BUDGET) -> Judgement:
    try:
        with allowance(budget):
            return work()
    except (ReadError, MemoryError):
        # Memory depends on the machine, so its lack is the worker's failure, which is never stored as a verdict.
        raise
    except (OutOfBudget, TooLarge):
        finding = Finding("out-of-budget")
    except Unevaluable as error:
        finding = Finding("not-decided", details={"why": str(error)})
    except Undefined as error:
        finding = Finding("bad-exercise", details={"why": as_a_clause(error.detail) or _("a term in it has no value")})
    except Exception as error:
        finding = Finding("internal-error", details={"why": f"{type(error).__name__}: {error}"[:200]})
    return Judgement("undecided", (finding,))


def _earned(question: Question[object], propose: Callable[[], Judgement]) -> Judgement:
    """A verdict that earns marks is the one that its theorem has earned. Deriving that has a budget of its own."""
    proposal = within_budget(propose, question.budget)
    if proposal.verdict not in EARNING:
        return proposal
    judgement = within_budget(lambda: question.earn(proposal))
    verdict = judgement.earned.verdict if judgement.earned else "undecided"
    return judgement if verdict == judgement.verdict else replace(judgement, verdict=verdict)


def _earned_already(offer: Judgement) -> tuple[Finding, ...]:
    return tuple(each for each in offer.findings if offer.earned and each.code != "milestone-missed")


def _judged(question: Question[object], text: str, reading: Reading) -> Judgement:
    """Shares do not add up: the best counts. One that we cannot settle is for a person."""
    first = _earned(question, lambda: question.judge(text, reading))
    if first.verdict == "correct" or (first.verdict == "undecided" and reading.checked is None):
        return first
    offers = [_earned(question, each) for each in question.shares(text, reading)]
    if not offers:
        return first
    best = max([first, *offers], key=question.at_most)
    remarks = (each.findings for each in offers if each is best or each.verdict == "incorrect")
    if best.verdict == "undecided":
        # Whoever settles a proof is told what it has earned already. The rest may be in what we could not follow.
        remarks = (each.findings if each is best else _earned_already(each) for each in offers)
    findings = tuple(chain(first.findings, *remarks))
    return replace(best, findings=findings, support=best.support or first.support)


def mark(id: str, spec: str, answer: str, keeps_derivation: bool = False) -> Result:
    question = question_of(spec)
    text = uncommented(answer, question)
    result = partial(Result, id=id, max_score=question.marks, variant=dict(question.keys["variant"]))
    if not text.strip():
        return result(verdict="blank", score=0)
    reading = Reading()
    try:
        judgement = _judged(question, text, reading)
    except ReadError as error:
        remark = unreadable(error, text)
        return result(verdict="invalid", score=0, feedback=(remark,), read_as=reading.text, mathml=reading.mathml)
    proof = reading.proof
    findings = tuple(map(proof.illustrated, judgement.findings)) if proof else judgement.findings
    placed = [(each, proof.around(each.line) if proof else Surroundings()) for each in findings]
    with allowance(_WORDING_BUDGET * (1 + len(findings))):
        feedback = tuple(worded(*each) for each in placed)
    share = question.share_of(judgement)
    refutations = ((each.refuted, bearing_on(each, around)) for each, around in placed if each.refuted)
    refuted, statements = next(refutations, (None, ()))
    scene = next((finding.scene for finding in findings if finding.scene), None)
    return result(
        verdict=judgement.verdict,
        score=None if share is None else as_number(share * question.marks),
        read_as=reading.text,
        mathml=reading.mathml,
        lines=proof.with_scopes(reading.lines) if proof else reading.lines,
        feedback=feedback,
        picture=picture_of(scene) if scene else None,
        derivation=written(judgement.earned) if keeps_derivation and judgement.earned else None,
        **grounds(judgement.support, refuted, judgement.earned, statements),
    )


def preview(id: str, spec: str, answer: str) -> Result:
    """How the answer is read, with no marking: the verdict is `blank`, `invalid`, or else `undecided`."""
    question = question_of(spec)
    text = uncommented(answer, question)
    result = Result(id=id, verdict="undecided" if text.strip() else "blank", score=None, max_score=question.marks)
    reading = Reading()
    try:
        if text.strip():
            findings = within_budget(lambda: question.look(text, reading)).findings
            result = replace(result, feedback=tuple(map(worded, findings)))
    except ReadError as error:
        result = replace(result, verdict="invalid", feedback=(unreadable(error, text),))
    return replace(result, read_as=reading.text, mathml=reading.mathml, lines=reading.lines)


def uncommented(answer: str, question: Question[Any]) -> str:
    """Comments leave their lines behind, so that the others keep their numbers."""
    lines = _LINE_END.split(answer)
    text = "\n".join("" if is_comment(line) else line for line in lines).rstrip()
    # Markdown's rule between answers looks like the labeling ---.
    return text if question.reads_signs and text.endswith("-") else _RULE.sub("", text).rstrip()
