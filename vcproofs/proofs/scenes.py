"""What a refuted `shatter`, `label` or `embed` comes to at its counterexample: points, labels and a hypothesis."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from string import digits
from typing import cast

from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.realising import parameter_names
from vcproofs.logic.budget import attempt
from vcproofs.logic.findings import Finding, Scene
from vcproofs.logic.finite_sets import value_of
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.named_classes import as_sets
from vcproofs.logic.substitution import instance, substitute
from vcproofs.logic.terms import ONE, App, Bind, Num, Term, Var, app, with_children
from vcproofs.logic.values import Value, in_order, is_exact, term_of
from vcproofs.notation.proof import steps
from vcproofs.notation.sets import Generator
from vcproofs.sets.membership import labels_it

_WORK = 40_000
_MAX_POINTS = 16


def illustrated(finding: Finding, body: steps.Steps) -> Finding:
    """With more details and a scene, if it is about such a step and they can be worked out."""
    if finding.refuted is None or finding.code not in ("wrong-label", "label-can-be-had", "wrong-embedding"):
        return finding
    refuted = finding.refuted

    def work() -> Finding:
        model = _Model(refuted.values)
        for step in steps.walk(body):
            if isinstance(step, steps.ShatterEach) and step.witness_line == finding.line:
                return _wrong_label(finding, step, model)
            if isinstance(step, steps.LabelIf) and step.line == finding.line:
                return _possible(finding, step, model)
            if isinstance(step, steps.Embed) and step.line == finding.line:
                return _wrong_embedding(finding, step, model)
        return finding

    with suppress(Undefined, Unevaluable):
        return attempt(_WORK, work) or finding
    return finding


class _Model:
    def __init__(self, values: Mapping[Var, Term]) -> None:
        self.values = values

    def at(self, values: Mapping[Var, Term]) -> "_Model":
        return _Model({**self.values, **values})

    def value(self, term: Term) -> Value:
        if not term.free <= self.values.keys():
            raise Unevaluable("the counterexample leaves a name open")
        functions = {name: value for name, value in self.values.items() if name.takes}
        others = {name: value for name, value in self.values.items() if not name.takes}
        return value_of(substitute(term, others), functions, ClassMeaning())

    def closed(self, term: Term) -> Term:
        """Its value. One such as 3 pi stays a formula."""
        if is_exact(value := self.value(term)):
            return term_of(value)
        if isinstance(term, Bind):
            raise Unevaluable("the value is known only approximately")
        return with_children(term, [self.closed(each) for each in term.children])

    def sign(self, statement: Term) -> str:
        return "+" if self.value(statement) is True else "-"

    def over(self, indices: Sequence[Generator]) -> list["_Model"]:
        ranges = [in_order(cast(frozenset[Value], self.value(cast(Term, each.within)))) for each in indices]
        places = list(product(*ranges))
        if not 0 < len(places) <= _MAX_POINTS:
            raise Unevaluable("there are too many points to show")
        names = [each.variable for each in indices]
        return [self.at(dict(zip(names, map(term_of, place), strict=True))) for place in places]

    def parameters(self, hypothesis: steps.Hypothesis) -> tuple[tuple[str, Term], ...]:
        """By the names that the class has at this size, such as `w1` and `w2` for the sequence `w`."""
        formula = as_sets(hypothesis.family)
        if formula is None or hypothesis.values is None:
            return ()
        given = {name.name: value for name, value in zip(formula.variables, hypothesis.values, strict=True)}
        found = []
        for name in parameter_names(self.family(hypothesis)):
            stem = name if name in given else name.rstrip(digits)
            if stem not in given:
                return ()
            value, index = given[stem], Num(int(name[len(stem) :] or 1))
            if isinstance(value, Bind) and value.op == "lambda":
                value = instance(value, index)
            elif isinstance(value, Var) and value.takes:
                value = app("apply", value, index)
            found.append((name, self.closed(value)))
        return tuple(found)

    def family(self, hypothesis: steps.Hypothesis) -> Term:
        family = hypothesis.family
        if isinstance(family, App) and family.args and family.args[0].sort is ONE.sort:
            return App(family.op, tuple(map(self.closed, family.args)))
        return substitute(family, {name: value for name, value in self.values.items() if not name.takes})

    def scene(
        self, hypothesis: steps.Hypothesis, points: Sequence[Term], labeling: str, wrong: tuple[int, ...] = ()
    ) -> Scene | None:
        with suppress(Undefined, Unevaluable):
            if parameters := self.parameters(hypothesis):
                return Scene(self.family(hypothesis), App("set", tuple(points)), labeling, parameters, wrong)
        return None


def _told(finding: Finding, scene: Scene | None, **details: Term | str) -> Finding:
    return replace(finding, details={**finding.details, **details}, scene=scene)


def _wrong_label(finding: Finding, step: steps.ShatterEach, model: _Model) -> Finding:
    is_positive = app("=", app("apply", step.labels, *(each.variable for each in step.indices)), ONE)
    labelled, places = labels_it(step.hypothesis.members, step.point), model.over(step.indices)
    points = [each.closed(step.point) for each in places]
    wanted, given = ("".join(each.sign(statement) for each in places) for statement in (is_positive, labelled))
    wrong = tuple(place for place, signs in enumerate(zip(wanted, given, strict=True)) if len(set(signs)) > 1)
    return _told(
        finding,
        model.scene(step.hypothesis, points, wanted, wrong),
        points=App("set", tuple(points)),
        labeling=wanted,
        place=model.closed(step.point),
        given=model.sign(labelled),
        wanted=model.sign(is_positive),
    )


def _possible(finding: Finding, step: steps.LabelIf, model: _Model) -> Finding:
    places = model.over([step.points.counter])
    points = [each.closed(app("apply", step.points.sequence, step.points.counter.variable)) for each in places]
    labeling = "".join(each.sign(step.positive) for each in places)
    scene = model.scene(step.hypothesis, points, labeling)
    return _told(finding, scene, points=App("set", tuple(points)), labeling=labeling)


def _wrong_embedding(finding: Finding, step: steps.Embed, model: _Model) -> Finding:
    image, wanted = model.closed(step.image), model.sign(labels_it(step.own.members, step.point))
    return _told(
        finding,
        model.scene(step.theirs, [image], wanted, (0,)),
        place=model.closed(step.point),
        image=image,
        wanted=wanted,
        given=model.sign(labels_it(step.theirs.members, step.image)),
    )
