"""Refuting some statements by their definitions, and by the instances of laws that a model of them suggests.

The solver sees no quantifier. Each round adds the cheapest facts that its last model breaks, until it has no model.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from vcproofs.derive.problems import knowing
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import spend
from vcproofs.logic.definedness import may_be_infinite
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Bind, Term, operator_of
from vcproofs.sets import counting, numbers
from vcproofs.sets.atoms import literals_in
from vcproofs.sets.equality import Equalities
from vcproofs.sets.instances import Triggers, instances
from vcproofs.sets.nonlinear import Nonlinear
from vcproofs.sets.replay import replayed
from vcproofs.sets.sides import Sides
from vcproofs.sets.state import Branch, Fact, Facts, fact_of
from vcproofs.sets.unfolding import is_primitive_forall, meaning, without_witnesses, witnessed
from vcproofs.solvers.cores import Core

MAX_COST = 8
_MAX_AT_ONCE = 50
_ROUND_WORK = 80
# These are unfolded only where they matter. The rest are unfolded as soon as they are met.
_DEEP = ("shatters", "shatters_set")


class Search:
    def __init__(
        self, facts: Sequence[Fact], plain: Sequence[Term], lemmas: Mapping[Term, Triggers], sides: Sides | None
    ) -> None:
        """`plain` are the comparisons that are assumed, by which terms are put in normal form."""
        self.known = Facts()
        self.k = knowing(tuple(plain))
        self.sides = sides
        self.lemmas = lemmas
        self.unfolded: set[int] = set()
        self.witnessed: list[Bind] = []
        self.nonlinear = Nonlinear(each.claim for each in facts)
        self.limit = 1
        for fact in facts:
            self._add(fact)

    def refutation(self) -> Theorem | None:
        while answer := self.known.solver.check():
            if isinstance(answer, Core):
                absurd = replayed(self.known, answer.places)
                for general in reversed(self.witnessed):
                    absurd = absurd and without_witnesses(general, absurd)
                return absurd
            spend(_ROUND_WORK + len(self.known.declared) // 2)
            if not self._deepen(Branch(self.known, answer)):
                return None
        return None

    def _add(self, fact: Fact) -> None:
        for literal in self.known.add(fact):
            if -literal not in fact.owners and not _is_deep(self.known.atoms.statements[abs(literal)]):
                self._unfold(literal, fact.cost)

    def _unfold(self, literal: int, cost: float) -> None:
        """Only those parts of a definition are unfolded in turn that the literal, with its sign, asserts."""
        if literal in self.unfolded:
            return
        self.unfolded.add(literal)
        atom = self.known.atoms.statements[abs(literal)]
        if isinstance(atom, Bind) and is_primitive_forall(atom) and literal < 0:
            self.witnessed.append(atom)
            self._add(fact_of(witnessed(atom), cost, literal))
        for theorem in meaning(atom):
            fact = fact_of(theorem, cost, literal)
            literals = self.known.add(fact)
            formula = self.known.formula(theorem.claim)
            if not isinstance(formula, int) and formula[0] == "=" and formula[1][0] == abs(literal):
                literals = [each * (1 if literal > 0 else -1) for each in literals_in(formula[1][1])]
            for each in literals:
                if abs(each) != abs(literal) and not _is_deep(self.known.atoms.statements[abs(each)]):
                    self._unfold(each, cost)

    def _deepen(self, branch: Branch) -> bool:
        """Whether anything new was added."""
        closed = [each for each in branch.literals if each not in self.unfolded]
        count = len(self.known.facts)
        for literal in closed:
            is_deep = _is_deep(self.known.atoms.statements[abs(literal)])
            if branch.literals[literal] + is_deep <= self.limit:
                self._unfold(literal, branch.literals[literal] + is_deep)
        while True:
            broken = self._cheapest(branch)
            for fact in broken:
                self._add(fact)
            if len(self.known.facts) > count or self._by_arithmetic(branch):
                return True
            if broken:
                # They were known already for other reasons, and now make more of the same model matter.
                return self._deepen(Branch(self.known, branch.model))
            if self.limit >= MAX_COST:
                return False
            self.limit += 1
            if any(each not in self.unfolded for each in closed):
                return self._deepen(branch)

    def _broken(self, branch: Branch) -> Iterator[Fact]:
        limit = self.limit
        if finite := list(self._finite(branch)):
            yield from finite
            return
        offered = chain(
            Equalities(branch).broken(limit),
            counting.laws(branch, limit),
            numbers.laws(branch, self.k, limit),
            instances(branch, self.lemmas, limit),
        )
        for fact in offered:
            if fact.cost <= limit and not self.known.has(fact):
                spend(2)
                if fact.is_forced or not branch.is_justified(fact.claim):
                    fact = self.sides.postponed(fact, branch) if self.sides else fact
                    yield from [fact] if fact.cost <= limit else ()

    def _cheapest(self, branch: Branch) -> list[Fact]:
        """Of those that cost the same, a law with a condition to settle comes last."""
        broken = sorted(self._broken(branch), key=lambda each: each.cost)
        for _, group in groupby(broken, key=lambda each: max(each.cost, 1)):
            facts = list(group)
            if plain := [each for each in facts if not (self.sides and self.sides.doubts(each, branch))]:
                return plain[:_MAX_AT_ONCE]
            vetted = filter(None, (self.sides.vetted(each, branch) for each in facts if self.sides))
            if new := [each for each in vetted if not self.known.has(each) and not branch.is_justified(each.claim)]:
                return new
        return []

    def _finite(self, branch: Branch) -> Iterator[Fact]:
        for size in branch.by_operator.get("size", ()) if self.sides else ():
            if self.sides and may_be_infinite(size) and (found := self.sides.finite(size.children[0])):
                yield from (each for each in branch.about([found], 0, size) if not self.known.has(each))

    def _by_arithmetic(self, branch: Branch) -> bool:
        count = len(self.known.facts)
        if clash := self.nonlinear.clash(branch, self.limit):
            self._add(clash)
        return len(self.known.facts) > count


def _is_deep(atom: Term) -> bool:
    return operator_of(atom) in _DEEP or (
        operator_of(atom) == "in" and atom.children[1].sort is Sort.CLASS and operator_of(atom.children[1]) != "union"
    )
