"""What every part of the search may ask of its hypotheses, and the way from facts to theorems."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flint import fmpq

from vcproofs.caching import memoised
from vcproofs.derive.facts import UNIT, Fact, Piece, total
from vcproofs.derive.rules import Proof, filled, law
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.polynomials import Atom, Coefficient, Monomial, Poly, form, rational
from vcproofs.kernel.refutations import Factor, Farkas, Identity, Summand, compared
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.terms import FALSE, ZERO, Rational, Term, Var, app, operator_of

_ONE = fmpq(1)
_spelled = memoised(4096)(repr)


class Rewriting(NamedTuple):
    """A form's new form, and that the old one less the new is zero. `why` is None if nothing changed."""

    poly: Poly
    why: Fact | None = None


class Context(ABC):
    """None of its questions spends budget. Each has a small fixed size, so that the answers can be shared."""

    mentioned: frozenset[Var]

    @abstractmethod
    def sign(self, poly: Poly) -> Fact | None:
        """That the form is positive, or else that it is not negative, if either is plain."""

    @abstractmethod
    def of_monomial(self, monomial: Monomial) -> Fact | None:
        """The sign of a product, from those of its atoms. The fact's form is the product or its negative."""

    @abstractmethod
    def of_atom(self, atom: Atom) -> list[Fact]:
        """The bounds that an atom has by its nature."""

    @abstractmethod
    def truth(self, statement: Term) -> Proof | None:
        """A proof of just this statement, if it is plain."""

    @abstractmethod
    def normal(self, poly: Poly) -> Rewriting: ...

    @abstractmethod
    def assuming(self, *theorems: Theorem) -> "Context": ...

    def positive(self, poly: Poly) -> Fact | None:
        found = self.sign(poly)
        return found if found and found.is_strict else None

    def meets(self, needs: Iterable[Term]) -> bool:
        return all(self.truth(need) for need in needs)

    def shown(self, statement: Term) -> Theorem:
        """A statement that the search has found to be plain."""
        proof = self.truth(statement)
        if proof is None:
            raise Refusal("unguarded", "a condition that the search relied on cannot be shown")
        return proof()

    def applied(self, name: str, *known: Theorem, **values: Term) -> Theorem:
        """An axiom's conclusion. Each condition is among the `known`, or else is plain."""
        return self.detached(law(name, **values), known, every=True)

    def detached(self, theorem: Theorem, known: Sequence[Theorem] = (), every: bool = False) -> Theorem:
        """Without its leading conditions, as far as they are plain. With `every`, they all have to be."""
        given = {each.claim: each for each in known}
        while operator_of(theorem.claim) == "=>":
            condition = theorem.claim.children[0]
            parts = condition.children if operator_of(condition) == "and" and condition.children[1:] else (condition,)
            if not every and not all(each in given or self.truth(each) for each in parts):
                break
            theorem = kernel.modus_ponens(theorem, *(given.get(each) or self.shown(each) for each in parts))
        return theorem

    def conclude(self, statement: Term, fact: Fact, scale: Coefficient = _ONE) -> Theorem:
        """A comparison whose form is the fact's, times a positive `scale`. For a `!=` the scale may be negative."""
        op = compared(statement)[1]
        denial = Factor(app("not", statement))
        pieces = fact.scaled(scale if op != "!=" else _ONE).pieces()
        if op == "=":
            return self.by_leaf(statement, pieces, denial.comparison)
        return self.by_leaf(statement, [*pieces, Piece(-1 / scale if op == "!=" else _ONE, (denial,))])

    def absurd(self, fact: Fact) -> Theorem:
        """`false`, from a fact about a constant that has the wrong sign."""
        value = fact.poly.constant or 0
        fact = fact.scaled(-_ONE) if value > 0 else fact
        return self.by_leaf(FALSE, [*fact.pieces(), *([Piece(abs(value))] if value else [])])

    def by_leaf(self, goal: Term, pieces: list[Piece], inequation: Term | None = None, *origins: Theorem) -> Theorem:
        needs = dict.fromkeys(compared(inequation)[0].needs if inequation else ())
        premises = dict.fromkeys(origins)
        summands = []
        for coefficient, factors, sources, weight in pieces:
            summands.append(Summand(rational(coefficient), factors, weight.term if weight else None))
            premises |= dict.fromkeys(sources)
            for found in (
                *(compared(each.comparison)[0] for each in factors),
                *([form(weight.term)] if weight else ()),
            ):
                needs |= dict.fromkeys(found.needs)
        leaf = Identity(inequation, tuple(summands)) if inequation else Farkas(tuple(summands))
        return kernel.arith(goal, leaf, *premises, *map(self.shown, sorted(needs, key=_spelled)))

    def theorem_of(self, fact: Fact) -> Theorem:
        return self.conclude(app(fact.op, fact.poly.term, ZERO), fact)

    def as_factor(self, fact: Fact, power: Rational = 1, is_rounded: bool = False) -> Piece:
        match fact.pieces():
            case [Piece(coefficient, (Factor(comparison, 1, False),), premises, None)] if coefficient == 1:
                if compared(comparison)[0].poly == fact.poly and compared(comparison)[1] == fact.op:
                    return Piece(_ONE, (Factor(comparison, power, is_rounded),), premises)
        theorem = self.theorem_of(fact)
        return Piece(_ONE, (Factor(theorem.claim, power, is_rounded),), (theorem,))

    def product(self, factors: Sequence[tuple[Fact, Rational]], squared: Poly | None = None) -> Fact:
        """Of powers of inequalities, and perhaps a square."""
        poly = squared * squared if squared else UNIT
        for fact, power in factors:
            poly *= fact.poly.power(power)

        def pieces() -> list[Piece]:
            parts = [self.as_factor(fact, power) for fact, power in factors]
            sources = tuple(each for part in parts for each in part.premises)
            return [Piece(_ONE, tuple(part.factors[0] for part in parts), sources, squared)]

        return Fact(poly, ">" if squared is None and all(fact.is_strict for fact, _ in factors) else ">=", pieces)

    def rounding(self, fact: Fact, tighter: Poly) -> Fact:
        """An integer cut. `tighter` is what `rounded` gives for the fact."""
        return Fact(tighter, ">=", lambda: [self.as_factor(fact, is_rounded=True)])

    def times(self, fact: Fact, multiplier: Fact) -> Fact:
        return fact.weighted(multiplier.poly) if fact.op == "=" else self.product([(fact, 1), (multiplier, 1)])

    def in_normal_form(self, fact: Fact) -> Fact:
        poly, why = self.normal(fact.poly)
        return fact if why is None else total([fact, why.scaled(-_ONE)], poly)

    def equation(self, left: Term, right: Term, why: Fact | None) -> Theorem:
        statement = app("=", left, right)
        return self.by_leaf(statement, why.pieces() if why else [], app("not", statement))

    def inside(self, template: Callable[..., Term], *changes: tuple[Poly, Rewriting]) -> Theorem:
        """The equation between a function of some forms and the same function of their new forms."""
        return filled(template, *(self.equation(old.term, new.poly.term, new.why) for old, new in changes))
