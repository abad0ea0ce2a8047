"""`example`: values that make a statement true."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.routine import Hypotheses
from vcproofs.algebra.rules import is_planar
from vcproofs.algebra.sampling import is_plain_number
from vcproofs.decide.deciding import decide
from vcproofs.decide.establishing import establish
from vcproofs.hypotheses.realising import missing_labeling
from vcproofs.logic.budget import attempt
from vcproofs.logic.definedness import finite
from vcproofs.logic.findings import Finding, Scene
from vcproofs.logic.outcomes import Proved, Refuted, Support, Undecided
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import TRUE, Term, Var, all_of, app, conjuncts, operator_of
from vcproofs.marking.kinds.question import Judgement, Reading, incorrect, undefined
from vcproofs.marking.kinds.shatter import repeated_point
from vcproofs.marking.kinds.short import Short
from vcproofs.notation.answers import split_assignments
from vcproofs.notation.errors import ReadError
from vcproofs.notation.labelings import read_labeling
from vcproofs.notation.numerals import numeral_term, whole_numeral
from vcproofs.notation.points import read_points, written_out
from vcproofs.notation.printing import plain
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source
from vcproofs.notation.writing.candidates import Subject
from vcproofs.notation.writing.picking import Picked, picked
from vcproofs.notation.writing.plain_text import PlainText
from vcproofs.statements.goals import example_goals
from vcproofs.statements.settings import SpecError
from vcproofs.translation import _

_AUDIT_WORK = 40_000
_MAX_SPELLED_OUT = 80


class Example(Short[dict[Var, Term]]):
    def __init__(self, keys: Mapping[str, Any]) -> None:
        super().__init__(keys)
        if not self.sought or any(each.takes or each.random for each in self.sought):
            raise SpecError("find", "must name numbers, points, labelings or classes, as in `integer N`.")
        self.reads_signs = any(each.sort is Sort.LABELING for each in self.sought)
        required = self.term("such_that", Sort.TRUTH)
        # A given that speaks of what is sought is part of the task.
        self.requirements = [
            each for each in self.context.hypotheses if not each.free.isdisjoint(self.sought)
        ] + conjuncts(required)

    @property
    def hypotheses(self) -> Hypotheses:
        return tuple(each for each in self.context.hypotheses if each.free.isdisjoint(self.sought))

    def subject(self) -> Subject:
        return Subject(self.sought[0].sort, None, tuple(each.name for each in self.sought))

    def pick(self, typed: str, text: PlainText, scope: Scope) -> Picked | None:
        """Each name's value is looked for by itself."""
        found = []
        for each in self.sought:
            own = picked(typed, text, scope, Subject(each.sort, None, (each.name,), is_by_name=len(self.sought) > 1))
            if own is None:
                return None
            found.append(own._replace(source=own.source.edited([(0, 0, f"{each.name} = ")])))
        first, *others = (each.source for each in found)
        return Picked(first.joined(", ", *others), all(each.is_sure for each in found))

    def read_alone(self, source: Source, reading: Reading) -> dict[Var, Term]:
        scope = self.scope()
        for variable in self.sought:
            del scope.names[variable.name]
        texts = split_assignments(source, [variable.name for variable in self.sought])
        values = {variable: self._value(texts[variable.name], variable, scope) for variable in self.sought}
        reading.show(all_of(app("=", variable, value) for variable, value in values.items()))
        expanded = {variable: self.own_work(value) for variable, value in values.items()}
        for value in expanded.values():
            if not value.free.isdisjoint(self.sought):
                raise ReadError(
                    "wrong-form", _("Give particular values, which do not depend on each other."), value.span
                )
        return expanded

    def _value(self, source: Source, variable: Var, scope: Scope) -> Term:
        if variable.sort is Sort.LABELING:
            return read_labeling(source)
        if variable.sort is Sort.SET:
            return read_points(source, scope, None)
        is_integer = variable.sort is Sort.INTEGER
        numeral = whole_numeral(source, is_integer, self.keys.get("decimal")) if variable.sort in NUMERIC else None
        return numeral_term(numeral) if numeral else read(source, scope, variable.sort)

    def mark(self, answer: dict[Var, Term], reading: Reading) -> Judgement:
        supports, open_parts = [Support()], []
        for variable, value in answer.items():
            self._check_sort(variable, value)
        wholes: dict[Term, Var] = {app("is_integer", each): each for each in self.sought if each.sort is Sort.INTEGER}
        values = tuple(answer.values())
        for requirement, (givens, statement) in example_goals(self, values):
            outcome = establish(statement, givens)
            if isinstance(outcome, Refuted):
                if outcome.reason == "mismatch":
                    raise ReadError("wrong-form", outcome.detail or _("This does not fit the question."))
                if outcome.reason:
                    return undefined(outcome)
                if requirement in wholes:
                    return incorrect(Finding("not-an-integer", details={"name": wholes[requirement]}))
                return incorrect(self._fault(requirement, statement, outcome), outcome.support)
            if isinstance(outcome, Undecided):
                open_parts.append(outcome)
            else:
                supports.append(outcome.support)
        if open_parts:
            return replace(self.undecided(min(open_parts, key=lambda each: each.tested)), answer=values)
        return Judgement("correct", support=reduce(or_, supports), answer=values)

    def _check_sort(self, variable: Var, value: Term) -> None:
        if variable.sort is Sort.SET and (twice := self._repeated(written_out(value))):
            message = _("The point {point} is listed twice. Give distinct points.").format(point=plain(twice))
            raise ReadError("wrong-form", message, twice.span or value.span)
        if variable.sort in NUMERIC and finite(value) != TRUE:
            raise ReadError("wrong-form", _("{name} has to be a finite number.").format(name=variable.name), value.span)
        if variable.sort is Sort.POINT and is_planar(all_of(self.requirements)) and not is_planar(value):
            raise ReadError(
                "wrong-form",
                _("{name} is a point of the plane, with 2 coordinates.").format(name=variable.name),
                value.span,
            )

    def _repeated(self, points: Term) -> Term | None:
        if not points.free:
            return repeated_point(points)
        pairs = combinations(points.children if operator_of(points) == "set" else (), 2)
        return next((b for a, b in pairs if isinstance(decide(app("=", a, b), self.hypotheses), Proved)), None)

    def _fault(self, requirement: Term, statement: Term, refuted: Refuted) -> Finding:
        denied = operator_of(statement) == "not"
        asserted = statement.children[0] if denied else statement
        if operator_of(asserted) not in ("realizes", "shatters") or asserted.free:
            details = {"requirement": self._as_told(requirement)}
            return Finding("requirement-fails", details=details, refuted=refuted, statement=statement)
        family, points, *labeling = asserted.children
        if not labeling:
            missing = None if denied else missing_labeling(family, points)[0]
            code = "is-shattered" if denied else "not-shattered"
            return Finding(code, details={"labeling": missing or ""}, scene=Scene(family, points, missing))
        signs = plain(labeling[0])
        parameters = next((each.values for each in refuted.support.certificates if each.kind == "hypothesis"), ())
        scene = Scene(family, points, signs, parameters)
        return Finding(
            "labeling-is-possible" if denied else "labeling-is-impossible", details={"labeling": signs}, scene=scene
        )

    def _as_told(self, requirement: Term) -> Term | str:
        """The requirement with the names that the student knows, or no formula if it is too long without the others."""
        parts = conjuncts(self.typed["such_that"])
        typed = next((each for each in parts if self.context.expand(each) == requirement), None)
        hidden = {name: value for name, value in self.context.definitions if name in self.withheld}
        told = requirement if typed is None else substitute(typed, hidden)
        is_readable = told == typed or len(plain(told)) <= _MAX_SPELLED_OUT
        return told if is_readable else _("a condition of the question")

    def faults(self) -> Iterator[tuple[str, str]]:
        if not all(map(is_plain_number, self.sought)):
            return
        impossible = attempt(_AUDIT_WORK, lambda: decide(negated(all_of(self.requirements)), self.hypotheses))
        if isinstance(impossible, Proved):
            yield "no-example", "No values make the statement true."
