"""`solve`: an equivalent relation with the unknown alone on one side, or just its boundary."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.routine import Hypotheses
from vcproofs.caching import memoised
from vcproofs.decide.deciding import decide, refute
from vcproofs.decide.establishing import establish
from vcproofs.decide.folding import is_computed
from vcproofs.decide.slips import slip_in
from vcproofs.logic.budget import attempt
from vcproofs.logic.definedness import defined
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import Proved, Refuted, Undecided
from vcproofs.logic.sorts import COMPARISONS, MIRRORED, NUMERIC, Sort
from vcproofs.logic.terms import (
    Num,
    Rational,
    Term,
    Var,
    all_of,
    app,
    number,
    operator_of,
    subterms,
)
from vcproofs.marking.kinds.boundary import Boundary
from vcproofs.marking.kinds.question import Judgement, Reading, incorrect, undefined
from vcproofs.marking.kinds.rounding import coarser_units, rounding_of, too_coarse
from vcproofs.marking.kinds.short import Short
from vcproofs.notation.answers import Member, members
from vcproofs.notation.errors import ReadError
from vcproofs.notation.numerals import Numeral, numeral_term, whole_numeral
from vcproofs.notation.reading import read
from vcproofs.notation.source import Source
from vcproofs.notation.writing.candidates import Subject
from vcproofs.statements.goals import givens_with
from vcproofs.statements.precision import Precision, first_place
from vcproofs.statements.settings import SpecError
from vcproofs.translation import _

_ONE_RELATION = re.compile(r"([^<>]*?)(<=|>=|=<|<|>)([^<>]*)", re.S)
_ONE_WAY_WORK = 250_000
_RANK = ("correct", "undecided", "partial", "incorrect")


class Bound(NamedTuple):
    term: Term
    numeral: Numeral | None
    rounded: bool  # whether it follows a `≈`


class Solution(NamedTuple):
    """The unknown, `op`, and a bound in one or more spellings. With no `op` it is just the boundary."""

    op: str | None
    bounds: list[Bound]


class Solve(Short[Solution | Term]):
    default_partial_share = 0

    def __init__(self, keys: Mapping[str, Any]) -> None:
        super().__init__(keys)
        self.relation = self.term("relation", Sort.TRUTH)
        unknown = self.term("for")
        if not (isinstance(unknown, Var) and unknown.sort in NUMERIC and unknown in self.relation.free):
            raise SpecError("for", "must be a variable of the relation.")
        self.unknown = unknown
        self.precision = Precision.of(keys)

    @property
    def hypotheses(self) -> Hypotheses:
        return givens_with(self, self.relation)

    def subject(self) -> Subject:
        return Subject(self.unknown.sort, self.unknown, (self.unknown.name,), ("<", "<=", ">", ">="))

    def read_alone(self, source: Source, reading: Reading) -> Solution | Term:
        first, *later = members(source)
        sides = _ONE_RELATION.fullmatch(first.source.text)
        op: str | None = None
        if re.search(r"\b(?:and|or|in)\b|!=|=>", source.text) or (not sides and re.search("[<>]", source.text)):
            return self._general(source, reading)
        if sides:
            left, right = (first.source.slice(*sides.span(group)).strip() for group in (1, 3))
            op = sides[2].replace("=<", "<=")
            if not self._is_unknown(left):
                op, left, right = MIRRORED[op], right, left
            if not self._is_unknown(left) or (later and left.span()[0] > right.span()[0]):
                return self._general(source, reading)
            found = [Member(right, False), *later]
        else:
            found = [member for member in (first, *later) if not self._is_unknown(member.source)]
        bounds = [self._bound(member) for member in found]
        if not bounds:
            raise self._not_isolated(source)
        reading.show(app(op or "=", self.unknown, bounds[0].term))
        expanded = [bound._replace(term=self._own_work(bound.term)) for bound in bounds]
        if any(self.unknown in bound.term.free for bound in expanded):
            raise self._not_isolated(source)
        return Solution(op, expanded)

    def _is_unknown(self, source: Source) -> bool:
        return _reads_as_the_unknown(self, source.text)

    def _bound(self, member: Member) -> Bound:
        is_integer = self.unknown.sort is Sort.INTEGER and not self.precision
        numeral = whole_numeral(member.source, is_integer, self.keys.get("decimal"))
        term = numeral_term(numeral) if numeral else read(member.source, self.scope(), Sort.REAL)
        return Bound(term, numeral, member.rounded)

    def _own_work(self, term: Term) -> Term:
        allowed = [each for each in subterms(self.relation) if is_computed(each)]
        return self.own_work(term, [*allowed, *self.counted_by_name(self.relation)])

    def _not_isolated(self, source: Source) -> ReadError:
        message = _("Put {name} alone on one side, and keep it out of the other.").format(name=self.unknown.name)
        return ReadError("wrong-form", message, source.span())

    def _general(self, source: Source, reading: Reading) -> Term:
        """Several bounds, joined by `and` and `or`."""
        statement = read(source, self.scope(), Sort.TRUTH)
        reading.show(statement)
        pending = [statement := self._own_work(statement)]
        for part in pending:
            if operator_of(part) in ("and", "or"):
                pending += part.children
                continue
            sides = part.children if operator_of(part) in (*COMPARISONS, "in") else ()
            if self.unknown not in sides or sum(self.unknown in side.free for side in sides) != 1:
                raise self._not_isolated(source)
        return statement

    def mark(self, answer: Solution | Term, reading: Reading) -> Judgement:
        if isinstance(answer, Term):
            return replace(self._compare_roughly(answer), answer=(answer,))
        last, *later = answer.bounds
        judgement = self._mark_bound(answer.op, last)
        for bound in later:
            # A sample size that is rounded down is wrong, though the rounding itself is right.
            if not rounding_of(last.term, bound.numeral, bound.rounded) or self._is_count(bound.numeral):
                marked = self._mark_bound(answer.op, last := bound)
                judgement = max(judgement, marked, key=lambda each: _RANK.index(each.verdict))
        return judgement

    def _is_count(self, numeral: Numeral | None) -> bool:
        """Whether it gives an integer unknown to the last digit."""
        return bool(numeral and numeral.value.denominator == 1 and self._is_to_the_unit(numeral.value))

    def _is_to_the_unit(self, value: Rational) -> bool:
        """Whether the unknown is an integer, and the digits asked for reach its last. Then no rounding may move it."""
        is_coarser = self.precision and value and self.precision.unit(first_place(value)) > 1
        return self.unknown.sort is Sort.INTEGER and not is_coarser

    def _mark_bound(self, op: str | None, bound: Bound) -> Judgement:
        is_whole = self.unknown.sort is Sort.INTEGER
        judgements = []
        for each in [op] if op else self._directions(bound):
            numeral = bound.numeral
            is_exact = not numeral or self._is_count(numeral) or (op and self._is_to_the_unit(numeral.value))
            rounded = self._rounded(each, numeral) if numeral and not is_exact else None
            solution = app(each, self.unknown, bound.term)
            judgements.append(replace(rounded or self._compare_roughly(solution), answer=(solution,)))
            if judgements[-1].verdict == "correct":
                if not (op or rounded) and is_whole and bound.numeral and bound.numeral.value.denominator > 1:
                    return incorrect(Finding("not-rounded-up"))
                break
        best = min(judgements, key=lambda each: _RANK.index(each.verdict))
        if (
            best.verdict == "incorrect"
            and is_whole
            and not bound.term.free
            and best.findings[0].code == "not-equivalent"
        ):
            following = app(op or ">=", self.unknown, app("+", app("floor", bound.term), number(1)))
            if isinstance(decide(app("<=>", following, self.relation), self.hypotheses), Proved):
                return replace(best, findings=(*best.findings, Finding("not-rounded-up")))
        return best

    def _directions(self, bound: Bound) -> list[str]:
        """The relations that a bare boundary may stand for. For an integer, a numeral is the first value that works."""
        ops = {operator_of(each) for each in subterms(self.relation)} & COMPARISONS
        if ops == {"="}:
            return ["="]
        is_count = self.unknown.sort is Sort.INTEGER and (bound.term.sort is Sort.INTEGER or bound.numeral is not None)
        may_be_strict = ops & {"<", ">"} or "not" in map(operator_of, subterms(self.relation))
        strict = [">", "<"] if may_be_strict and not is_count else []
        return [">=", "<=", *strict]

    def _compare_roughly(self, answer: Term) -> Judgement:
        """An answer that is wrong as it stands may be right to the digits asked for."""
        exact = self._compare(answer)
        if exact.verdict == "correct" or not self.precision or self.relation.free != {self.unknown}:
            return exact
        strongest, weakest = (self.precision.moved(answer, outwards) for outwards in (False, True))
        numerals = (each.value for each in subterms(answer) if isinstance(each, Num))
        if strongest == weakest or all(map(self._is_to_the_unit, numerals)):
            return exact
        enclosed = all_of([app("=>", strongest, self.relation), app("=>", self.relation, weakest)])
        outcome = decide(enclosed, self.hypotheses)
        if isinstance(outcome, Refuted) or self._never_holds_within(weakest):
            return exact
        # A piece that is narrower than the rounding could be anywhere, for all that this shows.
        pieces = strongest.children if operator_of(strongest) == "or" else (strongest,)
        is_solid = all(
            "or" not in map(operator_of, subterms(each)) and refute(negated(each), self.hypotheses) for each in pieces
        )
        if isinstance(outcome, Proved) and is_solid:
            return Judgement("correct", support=outcome.support)
        return self.undecided(Undecided(_("it may be right to the digits asked for")))

    def _never_holds_within(self, bounds: Term) -> bool:
        return isinstance(decide(app("=>", bounds, negated(self.relation)), self.hypotheses), Proved)

    def _compare(self, answer: Term) -> Judgement:
        hypotheses, relation = self.hypotheses, self.relation
        sufficient = attempt(_ONE_WAY_WORK, lambda: establish(app("=>", answer, relation), hypotheses)) or Undecided()
        if isinstance(sufficient, Refuted):
            return (
                undefined(sufficient)
                if sufficient.reason
                else incorrect(self._finding("not-equivalent", answer, sufficient))
            )
        necessary = establish(app("=>", relation, answer), hypotheses)
        if isinstance(sufficient, Undecided) and isinstance(necessary, Refuted) and not self.partial_share:
            # Loose or wrong, it is not equivalent, and here neither earns anything.
            return incorrect(self._finding("not-necessary", answer, necessary))
        if isinstance(sufficient, Undecided):
            return self.undecided(replace(sufficient, tested=sufficient.tested and not isinstance(necessary, Refuted)))
        if isinstance(necessary, Undecided):
            return self.undecided(necessary)
        support = sufficient.support | necessary.support
        if isinstance(necessary, Proved):
            return Judgement("correct", support=support)
        never = establish(app("not", answer), hypotheses)
        if isinstance(never, Undecided):
            return self.undecided(Undecided(never.why))
        if isinstance(never, Proved):
            return incorrect(Finding("never-holds", refuted=necessary), support)
        return Judgement("partial", (self._finding("loose-bound", answer, necessary),), support)

    def _finding(self, code: str, answer: Term, refuted: Refuted) -> Finding:
        slip = slip_in(app("<=>", self.relation, answer), self.hypotheses, refuted)
        return Finding(code, details={"slip": slip if slip and slip != "one-way" else ""}, refuted=refuted)

    def _rounded(self, op: str, numeral: Numeral) -> Judgement | None:
        """Correct if the relation's boundary is shown to lie within the tolerance of the numeral."""
        if not self.precision or self.relation.free != {self.unknown} or not numeral.value:
            return None
        boundary = Boundary(self.relation, self.unknown, self.hypotheses, op)
        outcome = boundary.lies_between(*self.precision.window(numeral.value))
        if isinstance(outcome, Refuted):
            for coarse in coarser_units(numeral, self.precision.unit(first_place(numeral.value))):
                if isinstance(boundary.lies_between(numeral.value - coarse / 2, numeral.value + coarse / 2), Proved):
                    raise too_coarse(self.precision)
            return None
        return (
            self.undecided(outcome) if isinstance(outcome, Undecided) else Judgement("correct", support=outcome.support)
        )

    def faults(self) -> Iterator[tuple[str, str]]:
        if refute(defined(self.relation), self.context.hypotheses):
            yield "undefined-value", "The relation is undefined at some values that the givens allow."
        for statement, word in ((self.relation, "always"), (negated(self.relation), "never")):
            if isinstance(decide(statement, self.hypotheses), Proved):
                yield "nothing-to-solve", f"The relation {word} holds under the givens."


@memoised(256)
def _reads_as_the_unknown(question: Solve, cleaned: str) -> bool:
    try:
        return read(Source.of(cleaned), question.scope()) == question.unknown
    except ReadError:
        return False
