"""Matching: the values for a pattern's holes that make it a given term."""

from collections.abc import Sequence

from vcproofs.logic.substitution import are_alike, instance, substitute
from vcproofs.logic.terms import Bind, Term, Var, operator_of

Binding = dict[Var, Term]
_LOCAL = "#local"


def has_locals(term: Term) -> bool:
    """Whether it names a variable of a binder that matching has gone under. No hole may take such a value."""
    return any(variable.name.startswith(_LOCAL) for variable in term.free)


class Matcher:
    """As the term is written, up to the names of bound variables.

    This is the one walk over a pattern and a term. Each step gives the ways in which it extends the values `found`.
    A subclass says which terms it takes to be equal, what a hole may hold, and what else to try at a compound.
    """

    def __init__(self, holes: frozenset[Var]) -> None:
        self.holes = holes

    @classmethod
    def values(cls, pattern: Term, term: Term, holes: frozenset[Var]) -> Binding | None:
        """For each hole that the pattern has, in the first way that fits."""
        if holes.isdisjoint(term.free):
            return next(iter(cls(holes).match(pattern, term, {}, 0)), None)
        apart = {each: each.renamed(f"#open {each.name}") for each in holes}
        found = cls.values(substitute(pattern, apart), term, frozenset(apart.values()))
        return None if found is None else {old: found[new] for old, new in apart.items() if new in found}

    def match(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        if not pattern.free.isdisjoint(found):
            pattern = substitute(pattern, found)
        if pattern.free.isdisjoint(self.holes):
            return [found] if self.are_equal(pattern, term) else []
        if isinstance(pattern, Var):
            return [{**found, pattern: term}] if self.fits(pattern, term) and not has_locals(term) else []
        return self.compound(pattern, term, found, depth)

    def are_equal(self, one: Term, other: Term) -> bool:
        return one.size == other.size and are_alike(one, other)

    def fits(self, hole: Var, term: Term) -> bool:
        return bool(hole.takes) == (isinstance(term, Var) and bool(term.takes))

    def compound(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        return self.part_by_part(pattern, term, found, depth)

    def part_by_part(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        """Where the operators are the same."""
        if operator_of(pattern) != operator_of(term) or len(pattern.children) != len(term.children):
            return []
        if not (isinstance(pattern, Bind) and isinstance(term, Bind)):
            return self.in_pairs(pattern.children, term.children, found, depth)
        if len(pattern.variables) != len(term.variables):
            return []
        ways = self.in_pairs(pattern.limits, term.limits, found, depth + 1)
        return [each for way in ways for each in self.bodies(pattern, term, way, depth)]

    def in_pairs(self, patterns: Sequence[Term], terms: Sequence[Term], found: Binding, depth: int) -> list[Binding]:
        ways = [found]
        for pattern, term in zip(patterns, terms, strict=True):
            if not (ways := [each for way in ways for each in self.match(pattern, term, way, depth)]):
                break
        return ways

    def bodies(self, pattern: Bind, term: Bind, found: Binding, depth: int) -> list[Binding]:
        names = [each.renamed(f"{_LOCAL}{depth}.{place}") for place, each in enumerate(term.variables)]
        return self.match(instance(pattern, *names), instance(term, *names), found, depth + 1)
