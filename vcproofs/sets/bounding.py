"""From what a writer has shown of a class's formula, to a bound on its dimension."""

from collections.abc import Sequence
from typing import cast

from vcproofs.derive.problems import Hypotheses
from vcproofs.derive.rules import by_contradiction, cut, filled, function, negation, plainly, there_is
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.goals import totalised
from vcproofs.logic.substitution import fresh, instance, substitute
from vcproofs.logic.terms import ONE, App, Bind, Num, Term, Var, all_of, app, conjuncts, multiply, operator_of
from vcproofs.notation.proof import steps
from vcproofs.sets import membership, shattering
from vcproofs.sets.assembling import as_a_rule, assumed, by_rule, instantiated, part_of, shown, with_a_witness
from vcproofs.sets.equality import transitive
from vcproofs.sets.membership import chained, turned


def size_of(indices: Term) -> Term:
    if operator_of(indices) == "range":
        return shattering.how_many(*indices.children)
    is_listed = operator_of(indices) == "set" and not indices.free
    is_counted = is_listed and len(set(indices.children)) == len(indices.children)
    return Num(len(indices.children)) if is_counted else app("size", indices)


class Shattering:
    def __init__(self, step: steps.ShatterEach) -> None:
        self.step = step
        self.indices = [each.variable for each in step.indices]
        self.sets = [cast(Term, each.within) for each in step.indices]
        self.are_labels = shattering.are_labels(step.labels, self.indices, self.sets)
        self.in_range = all_of(each.condition for each in step.indices)
        is_positive = app("=", app("apply", step.labels, *self.indices), ONE)
        self.goal = totalised(app("<=>", membership.labels_it(step.hypothesis.members, step.point), is_positive))
        self.bound = app("<=", multiply(*map(size_of, self.sets)), app("vcdim", step.hypothesis.family))

    def theorem(self, allowed: Theorem, in_domain: Theorem, gives: Theorem, given: Hypotheses) -> Theorem:
        step, (family, members, _, values) = self.step, self.step.hypothesis
        is_index = all_of(app("in", *each) for each in zip(self.indices, self.sets, strict=True))
        one = chained(membership.unfolded(members, step.point, in_domain, (*given, *conjuncts(self.in_range))), gives)
        one = cut(one, *(shown(each, *assumed(is_index)) for each in conjuncts(self.in_range)))
        is_member = membership.in_the_class(family, members, values, allowed, given)
        had = shattering.can_be_had(family, step.point, step.labels, self.indices, self.sets)
        all_labelled = plainly(instance(had, members), is_member, as_a_rule(self.indices, is_index, one))
        every = as_a_rule([step.labels], self.are_labels, there_is(had, [members], all_labelled))
        rule = shattering.lower_bound(*(each.sort for each in self.indices))
        point = Bind("lambda", tuple(self.indices), step.point)
        found = by_rule(rule, [family, point, *self.sets], every, given=given)
        return shown(self.bound, part_of(found, 0), self._counted(given))

    def _counted(self, given: Hypotheses) -> Theorem:
        sizes = [shown(app("=", app("size", each), size_of(each)), given=given) for each in self.sets]
        if len(sizes) == 1:
            return sizes[0]
        whole, factors = app("size", app("times", *self.sets)), filled(lambda *each: app("*", *each), *sizes)
        return transitive(shown(app("=", whole, factors.claim.children[0]), given=given), factors)


class Taking:
    def __init__(self, points: steps.Points) -> None:
        self.points = points
        self.range = cast(Term, points.counter.within)
        low, high = self.range.children
        self.conditions = shattering.are_taken(points.sequence, low, high, points.domain, points.is_increasing)
        self.are_shattered = shattering.are_shattered(points.family, points.sequence, low, high)
        self.bound = app("<", app("vcdim", points.family), shattering.how_many(low, high))

    def theorem(self, inhabited: Theorem, absurd: Theorem, given: Hypotheses) -> Theorem:
        """`absurd` assumes that the points meet their conditions, and are shattered."""
        family, sequence, _, domain, is_increasing = self.points
        known = (inhabited, membership.in_the_domain(family, domain, given), kernel.assume(negation(self.bound)))
        rule = shattering.numbered_points(sequence.sort, is_increasing)
        exist = by_rule(rule, [family, domain, *self.range.children], *known, given=given)
        general = as_a_rule([sequence], all_of([*conjuncts(self.conditions), self.are_shattered]), absurd)

        def refuted(names: tuple[Var, ...], witness: Theorem) -> Theorem:
            own = instantiated(general, names)
            needs = own.claim.children[0]
            met = (plainly(each, part_of(witness, place)) for place, each in enumerate(conjuncts(needs)))
            return kernel.modus_ponens(own, plainly(needs, *met))

        return by_contradiction(self.bound, with_a_witness(exist, (*absurd.hypotheses, self.bound), refuted))


class Labelling:
    def __init__(self, step: steps.LabelIf) -> None:
        self.step = step
        self.taking = Taking(step.points)
        self.counter = step.points.counter.variable
        self.point = app("apply", step.points.sequence, self.counter)
        self.positive = totalised(step.positive)
        self.constraint = totalised(step.hypothesis.constraint)
        agrees = app("<=>", membership.labels_it(step.hypothesis.members, self.point), self.positive)
        self.gives = totalised(Bind("forall", (self.counter,), agrees, self.taking.range.children))

    def theorem(self, absurd: Theorem, given: Hypotheses) -> Theorem:
        """`false` if the points are shattered, from `false` if a hypothesis gives them this labeling."""
        step, taken = self.step, (*absurd.hypotheses, self.counter)
        general = as_a_rule(step.variables, all_of([*conjuncts(self.constraint), self.gives]), absurd)

        def with_the_set(_: tuple[Var, ...], picks: Theorem) -> Theorem:
            def with_parameters(names: tuple[Var, ...], allowed: Theorem, same: Theorem) -> Theorem:
                rule = instantiated(general, names)
                needs = rule.claim.children[0]
                one = self._at_one_point(names, same, part_of(picks, 1), given)
                every = membership.for_the_range(cast(Bind, conjuncts(needs)[-1]), self.counter, one)
                return kernel.modus_ponens(rule, shown(needs, allowed, every))

            family, as_a_set = step.hypothesis.family, step.hypothesis.values is None
            return membership.by_parameters(family, part_of(picks, 0), as_a_set, taken, given, with_parameters)

        chosen = Bind("filter", (self.counter,), self.positive, (self.taking.range,))
        return with_a_witness(instantiated(kernel.assume(self.taking.are_shattered), [chosen]), taken, with_the_set)

    def _at_one_point(self, names: Sequence[Var], same: Theorem, picks: Theorem, given: Hypotheses) -> Theorem:
        in_range = tuple(conjuncts(self.step.points.counter.condition))
        members = substitute(self.step.hypothesis.members, dict(zip(self.step.variables, names, strict=True)))
        in_domain = shown(
            membership.is_a_point(members, self.point), given=(self.taking.conditions.children[0], *in_range)
        )
        is_in = membership.unfolded(members, self.point, in_domain, (*given, *in_range))
        is_chosen = membership.as_equal_sets(same, instantiated(picks, [self.counter], in_range), self.point)
        says = shown(app("<=>", is_chosen.claim.children[1], self.positive), given=in_range)
        return chained(turned(is_in), chained(is_chosen, says))


class Embedding:
    def __init__(self, step: steps.Embed) -> None:
        self.step = step
        self.is_a_point = app("in", step.point, step.domain)
        self.constraint = totalised(step.own.constraint)
        sides = (
            membership.labels_it(step.own.members, step.point),
            membership.labels_it(step.theirs.members, step.image),
        )
        self.goal = totalised(App("<=>", sides))
        self.bound = app("<=", app("vcdim", step.own.family), app("vcdim", step.theirs.family))

    def theorem(
        self, allowed: Theorem, in_domain: Theorem, agrees: Theorem, *inhabited: Theorem, given: Hypotheses
    ) -> Theorem:
        step, own, theirs = self.step, self.step.own, self.step.theirs
        map_ = function(step.point, step.image)
        imitated = shattering.is_imitated(own.family, theirs.family, step.domain, map_)
        name = fresh(imitated.variables[0], imitated.free)
        is_member, wanted = instance(imitated, name).children
        some = cast(Bind, substitute(wanted, {name: own.members}))
        body = instance(some, theirs.members)
        in_theirs = membership.in_the_class(theirs.family, theirs.members, theirs.values, allowed, given)
        witnessed = plainly(body, in_theirs, plainly(body.children[1], self._everywhere(in_domain, agrees, given)))
        general = as_a_rule(step.variables, self.constraint, there_is(some, [theirs.members], witnessed))

        def with_parameters(names: tuple[Var, ...], met: Theorem, same: Theorem) -> Theorem:
            return membership.replaced(wanted, name, same, by_rule(general, names, met))

        taken = (general.claim, wanted)
        each = membership.by_parameters(
            own.family, kernel.assume(is_member), own.values is None, taken, given, with_parameters
        )
        every = plainly(imitated, as_a_rule([name], is_member, each))
        known = (*inhabited, membership.in_the_domain(own.family, step.domain, given), every)
        return by_rule(
            shattering.embedding(step.point.sort), [own.family, theirs.family, step.domain, map_], *known, given=given
        )

    def _everywhere(self, in_domain: Theorem, agrees: Theorem, given: Hypotheses) -> Theorem:
        step, known = self.step, (*given, self.is_a_point)
        is_own = shown(membership.is_a_point(step.own.members, step.point), given=known)
        here = membership.unfolded(step.own.members, step.point, is_own, known)
        there = membership.unfolded(step.theirs.members, step.image, in_domain, known)
        return as_a_rule([step.point], self.is_a_point, chained(here, chained(agrees, turned(there))))
