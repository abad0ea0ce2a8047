"""How one hypothesis of a class is written down: its parameters' names, and the region that their values give."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from string import digits

from vcproofs.hypotheses.classes.discrete import Table
from vcproofs.hypotheses.points import Domain, coordinate_of, is_met, members_of, point_of, terms_of
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.statements import both, labelled, operands
from vcproofs.logic.meaning import Meaning
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import FALSE, ONE, ZERO, App, Num, Term, add, app, number
from vcproofs.notation.printing import plain
from vcproofs.translation import deferred

Given = Mapping[str, Term]


class BadWitness(Exception):
    """The values are not those of a hypothesis of the class. The message is a sentence for the student."""


class Spelling(ABC):
    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @property
    def other_names(self) -> tuple[str, ...]:
        """Further names that may be used in place of those."""
        return ()

    @property
    def all_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.names + self.other_names))

    @abstractmethod
    def region(self, given: Given, meaning: Meaning) -> Term:
        """The statement, in the domain's coordinates, that a point is labelled +."""

    def in_full(self, given: Given, meaning: Meaning) -> list[Term]:
        """The values in the order of the names, with those that may be left out."""
        return [given[name] for name in self.all_names if name in given]

    def exactly(self, given: Given, names: Sequence[str]) -> list[Term]:
        expected = (
            deferred("The parameters are {names}.", names=", ".join(self.names))
            if self.names
            else deferred("The class has no parameters.")
        )
        if unknown := [name for name in given if name not in names]:
            raise BadWitness(
                deferred("`{name}` is not a parameter here. {expected}", name=unknown[0], expected=expected)
            )
        if missing := [name for name in names if name not in given]:
            raise BadWitness(deferred("No value is given for `{name}`. {expected}", name=missing[0], expected=expected))
        return [given[name] for name in names]


def unused_name(name: str, taken: Collection[str]) -> str:
    return next(each for number in count(1) if (each := f"{name}{number if number > 1 else ''}") not in taken)


def _whole(name: str, value: Term, allowed: Collection[int], wanted: str, meaning: Meaning) -> int:
    found = coordinate_of(value, {}, meaning) if value.sort in NUMERIC else None
    whole = next((each for each in allowed if each == found), None)
    if whole is None:
        raise BadWitness(
            deferred("`{name}` takes {wanted}, and {value} is not that.", name=name, wanted=wanted, value=plain(value))
        )
    return whole


@dataclass(frozen=True)
class ByFormula(Spelling):
    """Numbered parameters may be given together, as w = (1, 2) for w1 and w2."""

    formula: Formula

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.formula.parameters)

    @cached_property
    def other_names(self) -> tuple[str, ...]:
        return tuple(stem for name in self.names if (stem := name.rstrip(digits)) not in self.names)

    def in_full(self, given: Given, meaning: Meaning) -> list[Term]:
        return self.exactly(self.completed(self._taken_apart(given, meaning)), self.names)

    def region(self, given: Given, meaning: Meaning) -> Term:
        values = dict(zip(self.formula.parameters, self.in_full(given, meaning), strict=True))
        for parameter, value in values.items():
            if value.sort not in NUMERIC:
                raise BadWitness(
                    deferred("`{name}` must be a number, and {value} is not.", name=parameter.name, value=plain(value))
                )
            coordinate_of(value, {}, meaning)
            if parameter.sort is Sort.INTEGER and not is_met(app("is_integer", value), {}, meaning):
                raise BadWitness(
                    deferred(
                        "`{name}` must be an integer, and {value} is not.", name=parameter.name, value=plain(value)
                    )
                )
        for constraint in operands("and", self.formula.constraint):
            if not is_met(substitute(constraint, values), {}, meaning):
                raise BadWitness(
                    deferred("These values break the condition {condition} of the class.", condition=plain(constraint))
                )
        return substitute(self.formula.condition, values)

    def completed(self, given: dict[str, Term]) -> Given:
        return given

    def _taken_apart(self, given: Given, meaning: Meaning) -> dict[str, Term]:
        values = {name: value for name, value in given.items() if name not in self.other_names}
        for stem in filter(self.other_names.__contains__, given):
            names = [name for name in self.names if name.rstrip(digits) == stem]
            entries = members_of(given[stem], meaning) if given[stem].sort is Sort.POINT else [given[stem]]
            if len(entries) > len(names):
                raise BadWitness(
                    deferred(
                        "`{stem}` stands for {names}, but has {count} entries.",
                        stem=stem,
                        names=", ".join(names),
                        count=len(entries),
                    )
                )
            for name, entry in zip(names, entries, strict=False):
                if name in values:
                    raise BadWitness(
                        deferred("`{name}` is given twice, once as part of `{stem}`.", name=name, stem=stem)
                    )
                values[name] = entry
        return values


@dataclass(frozen=True)
class ByIntervals(ByFormula):
    """An interval that is left out is empty."""

    def completed(self, given: dict[str, Term]) -> Given:
        if len(self.names) == 2:
            renamed = {name.removesuffix("1") if name in self.other_names else name: given[name] for name in given}
            return renamed if len(renamed) == len(given) else given
        for low, high in zip(self.names[::2], self.names[1::2], strict=True):
            if low not in given and high not in given:
                given |= {low: ONE, high: ZERO}
        return given

    @property
    def other_names(self) -> tuple[str, ...]:
        return ("a1", "b1") if len(self.names) == 2 else super().other_names

    def _taken_apart(self, given: Given, meaning: Meaning) -> dict[str, Term]:
        return dict(given) if len(self.names) == 2 else super()._taken_apart(given, meaning)


@dataclass(frozen=True)
class ByVertices(Spelling):
    """The convex hull of `vertices = {(0, 0), (1, 0), (0, 1)}`; for a triangle also `v1`, `v2` and `v3`."""

    domain: Domain
    is_triangle: bool

    names = ("vertices",)

    @property
    def other_names(self) -> tuple[str, ...]:
        return ("v1", "v2", "v3") if self.is_triangle else ()

    def region(self, given: Given, meaning: Meaning) -> Term:
        if self.is_triangle and given and "vertices" not in given:
            terms: Sequence[Term] = self.exactly(given, self.other_names)
        else:
            (listed,) = self.exactly(given, self.names)
            terms = members_of(listed, meaning) if listed.sort is Sort.SET else [listed]
        vertices = [point_of(term, meaning) if term.sort is Sort.POINT else () for term in terms]
        if any(len(vertex) != 2 for vertex in vertices):
            raise BadWitness("Each vertex is a point of the plane, in the form vertices = {(x1, y1), (x2, y2), ...}.")
        if self.is_triangle and not 1 <= len(set(vertices)) <= 3:
            raise BadWitness(deferred("A triangle has three vertices, not {count}.", count=len(set(vertices))))
        corners = [App("tuple", terms_of(vertex)) for vertex in vertices]
        return app("inside", App("tuple", self.domain.coordinates), *corners) if corners else FALSE


@dataclass(frozen=True)
class ByIndices(Spelling):
    """`indices = {1, 3}` for a parity, and `literals = {1, -3}` for a conjunction."""

    domain: Domain
    name: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def region(self, given: Given, meaning: Meaning) -> Term:
        (listed,) = self.exactly(given, self.names)
        terms = members_of(listed, meaning) if listed.sort in (Sort.SET, Sort.POINT) else [listed]
        size, is_parity = self.domain.dimension, self.name == "indices"
        allowed = [index for index in range(1 if is_parity else -size, size + 1) if index]
        wanted = (
            deferred("a set of whole numbers from 1 to {size}", size=size)
            if is_parity
            else deferred("a set of whole numbers from 1 to {size}, each perhaps with a minus sign", size=size)
        )
        chosen = sorted({_whole(self.name, term, allowed, wanted, meaning) for term in terms})
        bits = [self.domain.coordinates[abs(index) - 1] for index in chosen]
        if is_parity:
            return app("not", app("is_integer", app("/", add(*bits), Num(2))))
        return both(*(app("=", bit, number(int(index > 0))) for bit, index in zip(bits, chosen, strict=True)))


@dataclass(frozen=True)
class ByRow(Spelling):
    table: Table

    names = ("row",)

    def region(self, given: Given, meaning: Meaning) -> Term:
        (row,) = self.exactly(given, self.names)
        rows = range(1, len(self.table.rows) + 1)
        return self.table.region(
            _whole("row", row, rows, deferred("a whole number from 1 to {size}", size=len(rows)), meaning) - 1
        )


@dataclass(frozen=True)
class Signed(Spelling):
    """One more parameter, -1 for the complement. Left out, it is 1."""

    unsigned: Spelling

    @property
    def sign_name(self) -> str:
        return unused_name("s", self.unsigned.all_names)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.unsigned.names, self.sign_name)

    @property
    def other_names(self) -> tuple[str, ...]:
        return self.unsigned.other_names

    def in_full(self, given: Given, meaning: Meaning) -> list[Term]:
        rest = {name: value for name, value in given.items() if name != self.sign_name}
        return [*self.unsigned.in_full(rest, meaning), given.get(self.sign_name, ONE)]

    def region(self, given: Given, meaning: Meaning) -> Term:
        rest = dict(given)
        sign = _whole(self.sign_name, rest.pop(self.sign_name, ONE), (1, -1), deferred("1 or -1"), meaning)
        return labelled(self.unsigned.region(rest, meaning), "+" if sign == 1 else "-")


@dataclass(frozen=True)
class Pooled(Spelling):
    """`part` says which class of a union is meant, and may be left out when the other names tell."""

    parts: tuple[Spelling, Spelling]

    @property
    def part_name(self) -> str:
        return unused_name("part", self.parts[0].all_names + self.parts[1].all_names)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.part_name, *self.parts[0].names, *self.parts[1].names)))

    @property
    def other_names(self) -> tuple[str, ...]:
        return self.parts[0].other_names + self.parts[1].other_names

    def region(self, given: Given, meaning: Meaning) -> Term:
        rest = dict(given)
        if self.part_name in rest:
            chosen = _whole(self.part_name, rest.pop(self.part_name), (1, 2), deferred("1 or 2"), meaning)
            return self.parts[chosen - 1].region(rest, meaning)
        regions, complaints = [], []
        for place, part in enumerate(self.parts, 1):
            try:
                regions.append(part.region(rest, meaning))
            except BadWitness as error:
                complaints.append(deferred("For class {place} of the union: {error}", place=place, error=str(error)))
        if len(regions) == 1:
            return regions[0]
        name = self.part_name
        if complaints:
            raise BadWitness(deferred("{first} {second}", first=complaints[0], second=complaints[1]))
        raise BadWitness(deferred("These values fit both classes. Add {name} = 1 or {name} = 2.", name=name))
