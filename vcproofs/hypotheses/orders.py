"""Whether a list has each labeling of n points of a line exactly once, for every n.

This is for classes whose formulas only compare numbers. All sets of n points are then alike, so the points may be
whole numbers with room between them for every parameter, and the question is one of Presburger arithmetic.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, product
from typing import NamedTuple, cast

from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.shapes.statements import only_compares, quantified
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.findings import Scene
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.named_classes import SIZED, as_sets, formula_for
from vcproofs.logic.outcomes import Refuted
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Labels,
    Num,
    Term,
    Var,
    add,
    all_of,
    any_of,
    app,
    between,
    number,
    subtract,
)
from vcproofs.solvers.smt import Engine, Unsatisfiable, solve

_MAX_TRIED = 5
_WORK = 60_000


class Row(NamedTuple):
    """One labeling for each value of the indices, which run between their ends."""

    positive: Term
    indices: tuple[tuple[Var, Term, Term], ...]

    def renamed(self, mark: str) -> "Row":
        names: dict[Var, Term] = {name: name.renamed(f"#{mark}{name.name}") for name, _, _ in self.indices}
        indices = tuple(
            (cast(Var, names[name]), substitute(low, names), substitute(high, names))
            for name, low, high in self.indices
        )
        return Row(substitute(self.positive, names), indices)

    @property
    def variables(self) -> tuple[Var, ...]:
        return tuple(name for name, _, _ in self.indices)

    @property
    def in_range(self) -> Term:
        return all_of(between(low, name, high) for name, low, high in self.indices)


class Listing(NamedTuple):
    family: Term
    counter: Var
    low: Term
    high: Term
    rows: tuple[Row, ...]
    givens: tuple[Term, ...]

    @property
    def size(self) -> Term:
        return self.high if self.low == ONE else add(subtract(self.high, self.low), ONE)

    @property
    def names(self) -> frozenset[Var]:
        own = (
            Bind("forall", (self.counter, *row.variables), all_of([row.in_range, row.positive])) for row in self.rows
        )
        return all_of([app("=", self.low, self.high), *own]).free

    @property
    def known(self) -> tuple[Term, ...]:
        return tuple(each for each in self.givens if each.free <= self.names)

    def agree(self, one: Term, other: Term) -> Term:
        within = between(self.low, self.counter, self.high)
        return Bind("forall", (self.counter,), app("=>", within, app("<=>", one, other)))


class Failure(NamedTuple):
    code: str
    row: int | None
    refuted: Refuted
    scene: Scene


def failing_labeling(listing: Listing) -> Failure | None:
    """Among a few points. Only where no other given bears on the list, so that the values are allowed."""
    names = sorted(listing.names, key=repr)
    is_apart = all(each in listing.known or each.free.isdisjoint(names) for each in listing.givens)
    if listing.family.free or not is_apart or any(each.sort is not Sort.INTEGER or each.takes for each in names):
        return None
    for numbers in sorted(product(range(_MAX_TRIED + 1), repeat=len(names)), key=sum)[:40]:
        values: dict[Var, Term] = dict(zip(names, map(number, numbers), strict=True))
        try:
            if all(holds(substitute(each, values)) for each in listing.known) and (found := _at(listing, values)):
                return found
        except Undefined:
            continue
    return None


def _whole(term: Term, values: Mapping[Var, Term]) -> int:
    if type(value := evaluate(substitute(term, values))) is not int:
        raise Unevaluable("a range has an end that is not a whole number")
    return value


def _instances(indices: tuple[tuple[Var, Term, Term], ...], values: dict[Var, Term]) -> Iterator[dict[Var, Term]]:
    if not indices:
        yield values
        return
    name, low, high = indices[0]
    for each in range(_whole(low, values), _whole(high, values) + 1):
        yield from _instances(indices[1:], {**values, name: number(each)})


def _at(listing: Listing, values: dict[Var, Term]) -> Failure | None:
    places = [number(each) for each in range(_whole(listing.low, values), _whole(listing.high, values) + 1)]
    if not 1 <= len(places) <= _MAX_TRIED:
        return None
    points, meaning = App("set", tuple(places)), ClassMeaning()

    def can_be_had(signs: str) -> bool:
        return holds(app("realizes", listing.family, points, Labels(signs)), meaning=meaning)

    def failure(code: str, row: int | None, signs: str, at: dict[Var, Term]) -> Failure:
        return Failure(code, row, Refuted(at, meaning.support), Scene(listing.family, points, signs))

    seen: set[str] = set()
    for place, row in enumerate(listing.rows):
        for at in _instances(row.indices, values):
            signs = "".join(
                "+" if holds(substitute(row.positive, {**at, listing.counter: each})) else "-" for each in places
            )
            if signs in seen or not can_be_had(signs):
                return failure("labeling-repeated" if signs in seen else "labeling-not-had", place, signs, at)
            seen.add(signs)
    unlisted = (signs for signs in map("".join, product("-+", repeat=len(places))) if signs not in seen)
    return next((failure("labeling-missing", None, signs, values) for signs in unlisted if can_be_had(signs)), None)


class _Form(NamedTuple):
    """The hypotheses with these parameters, by whether they label the point with the counter's number +."""

    variables: tuple[Var, ...]
    allowed: Term
    positive: Term


def _forms(family: Term, counter: Var) -> Iterator[_Form]:
    match family:
        case App("union", parts):
            yield from (form for each in parts for form in _forms(each, counter))
            return
        case App("signed", (inner,)):
            for form in _forms(inner, counter):
                yield from (form, form._replace(positive=app("not", form.positive)))
            return
        case App(name, (Num(int(size)),)) if name in SIZED and 1 <= size <= 3:
            family = formula_for(name, size)
    formula = as_sets(family)
    members = cast(Bind, formula.body.children[0]) if formula else None
    if formula is None or members is None or formula.free or members.limits != (App("reals"),):
        raise Unevaluable("labelings are listed only for a particular class on the line")
    constraint = formula.body.children[1]
    if not (only_compares(members.body) and only_compares(constraint)):
        raise Unevaluable("labelings are listed only for a class whose formula just compares numbers")
    whole: dict[Var, Term] = {each: Var(f"#p{place}", Sort.INTEGER) for place, each in enumerate(formula.variables)}
    point = app("*", Num(len(whole) + 1), counter)
    variables = tuple(cast(Var, each) for each in whole.values())
    yield _Form(
        variables, substitute(constraint, whole), substitute(members.body, {**whole, members.variables[0]: point})
    )


def is_exact_list(listing: Listing) -> bool:
    forms, rows = list(_forms(listing.family, listing.counter)), [each.renamed("r") for each in listing.rows]
    if any(each.sort is not Sort.INTEGER or each.takes for each in listing.names):
        raise Unevaluable("a list of labelings speaks of whole numbers only")

    def agreeing(variables: tuple[Var, ...], allowed: Term, form: _Form, row: Row) -> Term:
        return quantified("exists", variables, all_of([allowed, listing.agree(form.positive, row.positive)]))

    failures: list[Term] = [app("<", listing.size, ZERO)]
    for row in rows:
        had = any_of(agreeing(form.variables, form.allowed, form, row) for form in forms)
        failures.append(all_of([row.in_range, app("not", had)]))
    for form in forms:
        listed = any_of(agreeing(row.variables, row.in_range, form, row) for row in rows)
        failures.append(all_of([form.allowed, app("not", listed)]))
    for (place, row), (later, other) in combinations_with_replacement(enumerate(listing.rows), 2):
        row, other = row.renamed("r"), other.renamed("s")
        differ = any_of(app("!=", *each) for each in zip(row.variables, other.variables, strict=False))
        are_two = [row.in_range, other.in_range, differ if place == later else TRUE]
        failures.append(all_of([*are_two, listing.agree(row.positive, other.positive)]))
    return all(isinstance(solve([*listing.known, each], Engine.QUANTIFIED, _WORK), Unsatisfiable) for each in failures)
