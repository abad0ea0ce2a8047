"""The rules that bound a dimension for every size: `shatter`, `take` with `label`, and `embed`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from vcproofs.derive.problems import Hypotheses
from vcproofs.derive.rules import Lazy, by_contradiction, cut, filled, function, negation, plainly, there_is
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.findings import Finding
from vcproofs.logic.goals import totalised
from vcproofs.logic.substitution import fresh, instance, substitute
from vcproofs.logic.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    all_of,
    app,
    conjuncts,
    multiply,
    operator_of,
)
from vcproofs.notation.proof import steps
from vcproofs.proofs import searching
from vcproofs.proofs.state import Line, Place, Record, Standing, from_lines, unproved
from vcproofs.sets import membership, shattering
from vcproofs.sets.assembling import (
    as_a_rule,
    assumed,
    by_rule,
    instantiated,
    part_of,
    shown,
    with_a_witness,
)
from vcproofs.sets.equality import transitive

# Checks the lines of a block. It is passed in, since a block may hold any step.
Checking = Callable[[steps.Steps, Place, Record], Place]


def _aiming(place: Place, goal: Term, *conditions: Term) -> Place:
    return replace(place.supposing(all_of(conditions)), goal=goal, closes=False)


def _defined(terms: Sequence[Term], line: int, place: Place, record: Record) -> Standing:
    return max((searching.check_definedness(each, line, place, record) for each in terms), default=Standing.SOUND)


def _met(hypothesis: steps.Hypothesis, line: int, place: Place, record: Record) -> Line:
    return searching.obligation(totalised(hypothesis.constraint), line, place, record, "not-a-hypothesis")


def check_shatter(step: steps.ShatterEach, place: Place, record: Record, check: Checking) -> list[Line]:
    family, members, _, values = step.hypothesis
    indices, sets = [each.variable for each in step.indices], [cast(Term, each.within) for each in step.indices]
    are_labels = shattering.are_labels(step.labels, indices, sets)
    in_range = all_of(each.condition for each in step.indices)
    labelled = membership.labels_it(members, step.point)
    goal = totalised(app("<=>", labelled, app("=", app("apply", step.labels, *indices), ONE)))
    record.mark(step.line, Standing.SOUND)
    finite = [
        searching.obligation(app("<", app("size", each), App("infinity")), step.line, place, record, "false-step")
        for each in sets
        if each.sort.kind == "set"
    ]
    allowed = _met(step.hypothesis, step.witness_line, place.supposing(are_labels), record)
    inner = _aiming(place, goal, are_labels, in_range)
    defined = _defined([*sets, goal], step.witness_line, inner, record)
    in_domain = searching.obligation(
        membership.is_a_point(members, step.point), step.line, inner, record, "not-a-point"
    )
    inner = check(step.body, inner.adding([allowed] if step.hypothesis.constraint != TRUE else []), record)
    gives = searching.obligation(goal, step.witness_line, inner, record, "wrong-label", point=step.point)
    count = multiply(*map(_size, sets))
    bound = app("<=", count, app("vcdim", family))

    def theorem() -> Theorem:
        given = (*place.everything_given, *(each.statement for each in finite))
        is_index = all_of(app("in", *each) for each in zip(indices, sets, strict=True))
        same = membership.unfolded(members, step.point, in_domain.proof(), (*given, *conjuncts(in_range)))
        one = membership.chained(same, gives.proof())
        one = cut(one, *(shown(each, *assumed(is_index)) for each in conjuncts(in_range)))
        is_member = membership.in_the_class(family, members, values, allowed.proof(), given)
        had = shattering.can_be_had(family, step.point, step.labels, indices, sets)
        some = there_is(had, [members], plainly(instance(had, members), is_member, as_a_rule(indices, is_index, one)))
        rule = shattering.lower_bound(*(each.sort for each in indices))
        point = Bind("lambda", tuple(indices), step.point)
        found = by_rule(rule, [family, point, *sets], as_a_rule([step.labels], are_labels, some), given=given)
        return cut(shown(bound, part_of(found, 0), _counted(sets, given)), *(each.proof() for each in finite))

    return (
        [from_lines(bound, Lazy(theorem), [*finite, allowed, in_domain, gives]).at_best(defined)]
        if _has_a_count(sets, step.line, place, record)
        else [unproved(bound, Standing.UNCHECKED)]
    )


def _size(indices: Term) -> Term:
    if operator_of(indices) == "range":
        return shattering.how_many(*indices.children)
    is_listed = (
        operator_of(indices) == "set" and not indices.free and len(set(indices.children)) == len(indices.children)
    )
    return Num(len(indices.children)) if is_listed else app("size", indices)


def _counted(sets: Sequence[Term], given: Hypotheses) -> Theorem:
    sizes = [shown(app("=", app("size", each), _size(each)), given=given) for each in sets]
    if len(sets) == 1:
        return sizes[0]
    whole, factors = app("size", app("times", *sets)), filled(lambda *each: app("*", *each), *sizes)
    return transitive(shown(app("=", whole, factors.claim.children[0]), given=given), factors)


def _has_a_count(sets: Sequence[Term], line: int, place: Place, record: Record) -> bool:
    """A range that runs backwards is empty, and does not have the size that its ends suggest."""
    for needed in (app(">=", _size(each), ZERO) for each in sets if operator_of(each) == "range"):
        if not searching.side_theorem(needed, replace(place, lines=())):
            record.gap(Finding("maybe-undefined", line, {"condition": needed}))
            return False
    return True


def conditions_on(points: steps.Points) -> Term:
    low, high = cast(Term, points.counter.within).children
    return shattering.are_taken(points.sequence, low, high, points.domain, points.is_increasing)


def _are_shattered(points: steps.Points) -> Bind:
    return shattering.are_shattered(points.family, points.sequence, *cast(Term, points.counter.within).children)


def check_take(
    step: steps.TakeEach,
    place: Place,
    record: Record,
    close: Callable[[steps.Steps, Place, Record], tuple[Place, Line | None]],
) -> list[Line]:
    """Each `label` in the body shows `false`, on the assumption that the points are shattered."""
    points, within = step.points, cast(Term, step.points.counter.within)
    family, size = points.family, shattering.how_many(*within.children)
    bound = app("<", app("vcdim", family), size)
    record.mark(step.line, Standing.SOUND)
    if not any(isinstance(each, steps.LabelIf) for each in steps.walk(step.body)):
        return [unproved(bound, record.gap(Finding("no-label", step.line)))]
    defined = _defined([within, bound], step.line, place, record)
    inhabited = searching.obligation(app(">=", app("size", family), ONE), step.line, place, record, "false-step")
    absurd = close(step.body, replace(place.supposing(conditions_on(points)), goal=FALSE, closes=True), record)[1]
    if absurd is None or not _has_a_count([within], step.line, place, record):
        return [unproved(bound, record.gap(Finding("left-to-show", step.line, {"goal": FALSE})))]

    def theorem() -> Theorem:
        given = place.everything_given
        rule = shattering.numbered_points(points.sequence.sort, points.is_increasing)
        known = (
            inhabited.proof(),
            membership.in_the_domain(family, points.domain, given),
            kernel.assume(negation(bound)),
        )
        exist = by_rule(rule, [family, points.domain, *within.children], *known, given=given)
        wanted = (*conjuncts(conditions_on(points)), _are_shattered(points))

        def refuted(names: tuple[Var, ...], witness: Theorem) -> Theorem:
            general = as_a_rule([points.sequence], all_of(wanted), absurd.proof())
            own = instantiated(general, names)
            return kernel.modus_ponens(
                own,
                plainly(
                    own.claim.children[0],
                    *(plainly(each, part_of(witness, at)) for at, each in enumerate(conjuncts(own.claim.children[0]))),
                ),
            )

        return by_contradiction(bound, with_a_witness(exist, (*absurd.proof().hypotheses, bound), refuted))

    return [from_lines(bound, Lazy(theorem), [inhabited, absurd]).at_best(defined)]


def check_label(step: steps.LabelIf, place: Place, record: Record, check: Checking) -> list[Line]:
    points, (family, members, constraint, values) = step.points, step.hypothesis
    index, ends, positive = (
        points.counter.variable,
        cast(Term, points.counter.within).children,
        totalised(step.positive),
    )
    point = app("apply", points.sequence, index)
    gives = totalised(Bind("forall", (index,), app("<=>", membership.labels_it(members, point), positive), ends))
    record.mark(step.line, Standing.SOUND)
    record.mark(step.supposing_line, Standing.SOUND)
    inner = _aiming(place, FALSE, totalised(constraint), gives)
    defined = _defined([gives], step.line, place.supposing(constraint), record)
    inner = check(step.body, replace(inner, closes=True), record)
    stated = [each for each in inner.lines[len(place.lines) :] if each.statement == FALSE]
    absurd = min(stated, key=lambda each: each.standing, default=None) or searching.obligation(
        FALSE, step.line, inner, record, "label-can-be-had"
    )

    def theorem() -> Theorem:
        given = place.everything_given
        chosen = Bind("filter", (index,), positive, (App("range", ends),))
        in_range = points.counter.condition
        general = as_a_rule(step.variables, all_of([*conjuncts(totalised(constraint)), gives]), absurd.proof())

        def with_the_set(names: tuple[Var, ...], picks: Theorem) -> Theorem:
            def with_parameters(own: tuple[Var, ...], allowed: Theorem, same: Theorem) -> Theorem:
                filled = substitute(members, dict(zip(step.variables, own, strict=True)))
                is_in = membership.unfolded(
                    filled,
                    point,
                    shown(
                        membership.is_a_point(filled, point),
                        *assumed(conditions_on(points).children[0]),
                        *assumed(in_range),
                    ),
                    (*given, *conjuncts(in_range)),
                )
                at_i = membership.as_equal_sets(
                    same, instantiated(part_of(picks, 1), [index], tuple(conjuncts(in_range))), point
                )
                says = shown(app("<=>", at_i.claim.children[1], positive), given=tuple(conjuncts(in_range)))
                one = membership.chained(membership.turned(is_in), membership.chained(at_i, says))
                rule = instantiated(general, own)
                wanted = conjuncts(rule.claim.children[0])[-1]
                every = membership.for_the_range(cast(Bind, wanted), index, one)
                return kernel.modus_ponens(rule, shown(rule.claim.children[0], allowed, every))

            return membership.by_parameters(
                family,
                part_of(picks, 0),
                values is None,
                (general.claim, *absurd.proof().hypotheses, index),
                given,
                with_parameters,
            )

        exists = instantiated(kernel.assume(_are_shattered(points)), [chosen])
        return with_a_witness(exists, (*absurd.proof().hypotheses, index), with_the_set)

    return [from_lines(FALSE, Lazy(theorem), [absurd]).at_best(defined)]


def check_embed(step: steps.Embed, place: Place, record: Record, check: Checking) -> list[Line]:
    own, theirs, point = step.own, step.theirs, step.point
    goal = totalised(
        app("<=>", membership.labels_it(own.members, point), membership.labels_it(theirs.members, step.image))
    )
    is_a_point, constraint = app("in", point, step.domain), totalised(own.constraint)
    bound = app("<=", app("vcdim", own.family), app("vcdim", theirs.family))
    sizes = [
        searching.obligation(app(">=", app("size", each.family), ONE), step.line, place, record, "false-step")
        for each in (own, theirs)
    ]
    allowed = _met(theirs, step.line, place.supposing(constraint), record)
    inner = _aiming(place, goal, constraint, is_a_point)
    defined = _defined([bound, goal], step.line, inner, record)
    in_domain = searching.obligation(
        membership.is_a_point(theirs.members, step.image), step.line, inner, record, "not-a-point"
    )
    agrees = searching.obligation(
        goal, step.line, check(step.body, inner, record), record, "wrong-embedding", point=point
    )

    def theorem() -> Theorem:
        given = place.everything_given
        map_ = function(point, step.image)
        imitated = shattering.is_imitated(own.family, theirs.family, step.domain, map_)
        hypothesis = fresh(imitated.variables[0], imitated.free)
        is_member, wanted = instance(imitated, hypothesis).children
        known = (*given, is_a_point)
        here = membership.unfolded(
            own.members, point, shown(membership.is_a_point(own.members, point), given=known), known
        )
        there = membership.unfolded(theirs.members, step.image, in_domain.proof(), known)
        both = as_a_rule(
            [point], is_a_point, membership.chained(here, membership.chained(agrees.proof(), membership.turned(there)))
        )
        in_theirs = membership.in_the_class(theirs.family, theirs.members, theirs.values, allowed.proof(), given)
        body = instance(cast(Bind, substitute(wanted, {hypothesis: own.members})), theirs.members)
        some = there_is(
            cast(Bind, substitute(wanted, {hypothesis: own.members})),
            [theirs.members],
            plainly(body, in_theirs, plainly(body.children[1], both)),
        )
        general = as_a_rule(step.variables, constraint, some)

        def with_parameters(names: tuple[Var, ...], met: Theorem, same: Theorem) -> Theorem:
            return membership.replaced(wanted, hypothesis, same, by_rule(general, names, met))

        each = membership.by_parameters(
            own.family, kernel.assume(is_member), own.values is None, (general.claim, wanted), given, with_parameters
        )
        known_ = (
            *(line.proof() for line in sizes),
            membership.in_the_domain(own.family, step.domain, given),
            plainly(imitated, as_a_rule([hypothesis], is_member, each)),
        )
        return by_rule(
            shattering.embedding(point.sort), [own.family, theirs.family, step.domain, map_], *known_, given=given
        )

    return [from_lines(bound, Lazy(theorem), [*sizes, allowed, in_domain, agrees]).at_best(defined)]
