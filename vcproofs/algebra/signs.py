"""The signs that a normal form may have, given some comparisons."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import inf

from vcproofs.algebra.bounds import Bounds
from vcproofs.algebra.comparisons import Comparison, comparison_of
from vcproofs.algebra.factoring import Factored, factor, primitive
from vcproofs.algebra.poly import Bracket, Monomial, Poly, is_natural, merged, ratio
from vcproofs.algebra.ranges import EVERYTHING, Range, with_signs
from vcproofs.logic.terms import Rational, Term, Var

_ANY_SIGN = frozenset((-1, 0, 1))
_SEARCH_DEPTH = 3
_SEARCH_NODES = 40


class Signs(Bounds, ABC):
    """All that the rules of normal forms ask of their context. `Knowledge` answers the rest, by those same rules."""

    def __init__(self, facts: Sequence[Comparison], mentioned: frozenset[Var], normal: Callable[[Term], Poly]) -> None:
        self._signs: dict[Poly, frozenset[int]] = {}
        self.facts = tuple(dict.fromkeys(facts))
        self.mentioned = mentioned
        self._inequalities = [each for fact in self.facts for each in _as_inequalities(fact)]
        self._nonzero = {primitive(fact.poly)[1] for fact in self.facts if fact.op == "!=" and fact.poly.terms}
        super().__init__(_propagated(self._inequalities), normal)
        # A fact's atoms may be signed by that same fact. Settling them now keeps later answers from depending on
        # the order of the questions.
        for fact in self.facts:
            self.of(fact.poly)

    @abstractmethod
    def assuming(self, *statements: Term) -> "Signs": ...

    @property
    @abstractmethod
    def apart_from_sums(self) -> "Signs": ...

    @property
    @abstractmethod
    def at_any_outcome(self) -> "Signs": ...

    @abstractmethod
    def same_sign(self, left: Poly, right: Poly) -> list[Poly]: ...

    @abstractmethod
    def truth(self, statement: Term) -> bool | None: ...

    def of_argument(self, poly: Poly) -> Range:
        return self.of(poly).meet(with_signs(self.signs(poly)))

    def is_positive(self, poly: Poly) -> bool:
        return self.signs(poly) == {1}

    def at_least(self, left: Poly, right: Poly | Rational = 0) -> bool:
        return -1 not in self.signs(left - right)

    def atom_signs(self, atom: Term) -> frozenset[int]:
        signs = self.of_atom(atom).signs
        poly = atom.poly if isinstance(atom, Bracket) else Poly.atom(atom)
        return signs - {0} if self._nonzero and primitive(poly)[1] in self._nonzero else signs

    def signs(self, poly: Poly) -> frozenset[int]:
        """The signs that the normal form may have."""
        if poly not in self._signs:
            # A question that comes up again while it is being answered gets no information.
            self._signs[poly] = _ANY_SIGN
            self._signs[poly] = self._find_signs(poly) or frozenset((0,))
        return self._signs[poly]

    def _find_signs(self, poly: Poly) -> frozenset[int]:
        signs = self.of(poly).signs
        if len(signs) == 1:
            return signs
        if primitive(poly)[1] in self._nonzero:
            signs -= {0}
        for direction in (1, -1):
            if direction in signs and len(signs) > 1:
                search = _Search(self, self._inequalities)
                strict = search.not_negative(poly * direction, _SEARCH_DEPTH, False)
                if strict is not None:
                    signs -= {-direction, 0} if strict else {-direction}
        if len(signs) > 1:
            coefficient, powers = factor(poly)
            if not (len(powers) == 1 and isinstance(next(iter(powers)), Bracket) and 1 in powers.values()):
                signs &= self.product_signs(Factored(coefficient, powers))
        return signs

    def product_signs(self, product: Factored) -> frozenset[int]:
        signs = {(product.coefficient > 0) - (product.coefficient < 0)}
        for atom, exponent in product.powers.items():
            each = self.atom_signs(atom) - ({0} if exponent < 0 else set())
            each = each if exponent.denominator == 1 and exponent % 2 else frozenset(map(abs, each))
            signs = {a * b for a in signs for b in each}
        return frozenset(signs)

    def factored(self, poly: Poly) -> Factored:
        """As a product in which no bracket is known to be negative."""
        coefficient, powers = factor(poly)
        turned: dict[Term, Rational] = {}
        for atom, exponent in powers.items():
            if isinstance(atom, Bracket) and exponent.denominator == 1 and self.atom_signs(atom) in ({-1}, {-1, 0}):
                atom, coefficient = Bracket(-atom.poly), -coefficient if exponent % 2 else coefficient
            turned = merged(turned.items(), [(atom, exponent)])
        return Factored(coefficient, turned)


def _as_inequalities(fact: Comparison) -> Iterator[Comparison]:
    if fact.op == "=":
        yield from (comparison_of(">=", fact.poly), comparison_of("<=", fact.poly))
    elif fact.op == ">" and fact.poly.is_integer:
        yield Comparison(fact.poly - 1, ">=")
    elif fact.op != "!=":
        yield fact


def _propagated(inequalities: list[Comparison]) -> dict[Term, Range]:
    """Bounds on the atoms that occur alone in an inequality, from the bounds on its other terms."""
    known: dict[Term, Range] = {}
    for _ in range(_SEARCH_DEPTH):
        before = dict(known)
        bounds = _Given(before, Poly.atom)
        for poly, op in inequalities:
            for monomial, coefficient in poly.terms.items() if len(poly.terms) <= 4 else ():
                if len(monomial) == 1 and monomial[0][1] == 1:
                    rest = bounds.of(poly - Poly({monomial: coefficient}))
                    if rest.high != inf:
                        found = Range(-rest.high, inf, op == ">" or rest.high_open).scaled(ratio(1, coefficient))
                        known[monomial[0][0]] = known.get(monomial[0][0], EVERYTHING).meet(found)
        if known == before:
            break
    return known


class _Given(Bounds):
    """Bounds that do not look inside atoms, for use before there are any normal forms."""

    def _by_definition(self, atom: Term) -> Range:
        return super()._by_definition(atom) if not atom.children else EVERYTHING


class _Search:
    """Shows that a form is not negative by taking multiples of known inequalities from it, until its range shows it."""

    def __init__(self, known: Signs, inequalities: list[Comparison]) -> None:
        self.known = known
        self.inequalities = inequalities
        self.nodes = _SEARCH_NODES

    def not_negative(self, poly: Poly, depth: int, strict: bool) -> bool | None:
        """True if it is positive, False if it is only shown not negative."""
        signs = self.known.of(poly).signs
        best = None if -1 in signs else strict or 0 not in signs
        if best or not depth or not poly.terms:
            return best
        for rest, gained in self._reductions(poly):
            self.nodes -= 1
            if self.nodes < 0:
                break
            found = self.not_negative(rest, depth - 1, strict or gained)
            if found:
                return True
            best = best if found is None else False
        return best

    def _reductions(self, poly: Poly) -> Iterator[tuple[Poly, bool]]:
        lows = {term: self.known.of_monomial(term[0]).scaled(term[1]).low for term in poly.ordered}
        worst = [term for term, low in lows.items() if low == -inf][:1] or [term for term in lows if lows[term] <= 0]
        for monomial, coefficient in worst:
            for fact, op in self.inequalities:
                if (
                    len(fact.terms) > 1
                    and fact.terms.get(monomial, 0) * coefficient > 0
                    and (monomial or len(fact.terms) > 2)
                ):
                    yield poly - fact * ratio(coefficient, fact.terms[monomial]), op == ">"
        for monomial, coefficient in worst if len(poly.terms) > 1 else ():
            for fact, op in self.inequalities:
                for other, weight in fact.ordered if len(fact.terms) > 1 else ():
                    if other != monomial and (multiplier := self._multiplier(monomial, other, coefficient, weight)):
                        rest = poly - fact * multiplier
                        if all(each in poly.terms or weight_left > 0 for each, weight_left in rest.terms.items()):
                            yield rest, op == ">" and self.known.of(multiplier).signs == {1}

    def _multiplier(self, monomial: Monomial, other: Monomial, coefficient: Rational, weight: Rational) -> Poly | None:
        """The quotient of two terms, if it needs no division and is not negative."""
        powers = dict(monomial)
        for atom, exponent in other:
            if exponent > powers.get(atom, 0) or not is_natural(exponent):
                return None
            powers[atom] -= exponent
        multiplier = Poly.product(powers.items(), ratio(coefficient, weight))
        return multiplier if self.known.of(multiplier).low >= 0 else None
