"""What some theorems say about signs, and the statements that are plain from that."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial

from flint import fmpq

from vcproofs.algebra.factoring import primitive
from vcproofs.caching import memoised
from vcproofs.derive import laws, moves
from vcproofs.derive.context import Context, Rewriting
from vcproofs.derive.factoring import base_of
from vcproofs.derive.facts import UNIT, Fact, Piece, constant, promised, stated, total
from vcproofs.derive.normal_forms import Normaliser
from vcproofs.derive.plain import plain_proof
from vcproofs.derive.products import sign_by_factors
from vcproofs.derive.rules import Proof, by_contradiction, negation, parts_of, ready
from vcproofs.derive.sampling import fails_within
from vcproofs.derive.sums import is_an_index
from vcproofs.derive.tableau import Reach, Tableau
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.polynomials import Atom, Monomial, Poly, rounded
from vcproofs.kernel.refutations import Factor, Literal, compared, literal_of
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.arithmetic import sign_of
from vcproofs.logic.budget import TooLarge, attempt, unmetered
from vcproofs.logic.sorts import COMPARISONS
from vcproofs.logic.terms import ZERO, App, Bind, Term, Var, app, compares_numbers, operator_of, subterms

_SEARCH_WORK = 1_500
_MAX_TERMS = 24


class Knowledge(Context):
    """Each layer adds theorems to the one before, and reads them by what that one knows."""

    def __init__(
        self,
        before: "Knowledge | None" = None,
        theorems: tuple[Theorem, ...] = (),
        solved: Mapping[Atom, Rewriting] | None = None,
    ) -> None:
        self.before = before
        self.own = frozenset[Var]().union(*(each.claim.free for each in theorems))
        self.mentioned = self.own.union(
            before.mentioned if before else (), *(h.free for each in theorems for h in each.hypotheses)
        )
        self.known: dict[Literal, Theorem] = dict(before.known) if before else {}
        self.known |= {literal_of(each.claim): each for each in theorems if literal_of(each.claim) not in self.known}
        self.facts: list[Fact] = list(before.facts) if before else []
        self.solved: Mapping[Atom, Rewriting] = {**(before.solved if before else {}), **(solved or {})}
        self.is_solving = bool(solved)
        self._indices = {each for each in self.own if is_an_index(each) and all(each in t.claim.free for t in theorems)}
        for theorem in theorems:
            self.facts += _facts_of(before or self, theorem)
        self._normaliser = Normaliser(self, self.solved)
        self._signs: dict[Poly, Fact | None] = {}
        self._of_monomial: dict[Monomial, Fact | None] = {}
        self._of_atom: dict[Atom, list[Fact]] = {}
        self._atom_signs: dict[Atom, Fact | None] = {}
        self._truths: dict[Term, Proof | None] = {}
        self._being_shown: set[Term] = set()
        self._layers: dict[tuple[object, ...], Knowledge] = {}

    def assuming(self, *theorems: Theorem) -> "Knowledge":
        """Bounds on single variables are learnt first, since the reading of the rest depends on them."""
        key = tuple(each.claim if each.rule == "assume" else each for each in theorems)
        if key not in self._layers:
            parts = [part for theorem in theorems for part in parts_of(theorem)]
            layer = self
            for rank in range(3):
                if tier := tuple(each for each in parts if rank_of(each.claim) == rank):
                    layer = Knowledge(layer, tuple(map(layer.detached, tier)))
            if len(self._layers) > 200:
                self._layers.clear()
            self._layers[key] = layer
        return self._layers[key]

    def solving(self, solved: Mapping[Atom, Rewriting]) -> "Knowledge":
        return Knowledge(self, solved=solved) if solved else self

    def normal(self, poly: Poly) -> Rewriting:
        return self._normaliser.normal(poly)

    def truth(self, statement: Term) -> Proof | None:
        if statement not in self._truths:
            self._truths[statement] = None
            found = self.before._truths.get(statement) if self.before and not self._bears_on(statement) else None
            with suppress(TooLarge), unmetered():
                self._truths[statement] = found or plain_proof(self, statement, self.known)
        return self._truths[statement]

    def shown(self, statement: Term) -> Theorem:
        """A fact's own condition may be plain from that fact. The layer that admitted the fact shows it without."""
        if self.before and statement in self._being_shown:
            return self.before.shown(statement)
        self._being_shown.add(statement)
        try:
            return super().shown(statement)
        finally:
            self._being_shown.discard(statement)

    def _bears_on(self, term: Term) -> bool:
        return self.is_solving or not self.own.isdisjoint(term.free)

    def of_atom(self, atom: Atom) -> list[Fact]:
        if atom not in self._of_atom:
            self._of_atom[atom] = []
            # The range of one sum tells nothing of the others. To open them all again inside each takes for ever.
            is_beside = isinstance(atom.term, Bind) and not self._indices <= atom.term.free
            if self.before and (is_beside or not atom.term.free):
                self._of_atom[atom] = self.before.of_atom(atom)
            elif not isinstance(atom.term, Var):
                with unmetered():
                    self._of_atom[atom] = list(laws.bounds(self, atom))
        return self._of_atom[atom]

    def sign(self, poly: Poly) -> Fact | None:
        if (value := poly.constant) is not None:
            return None if value < 0 else constant(value) if value else Fact(poly, ">=", list)
        if poly not in self._signs:
            self._signs[poly] = None
            inherited = self.before.sign(poly) if self.before and poly.term.free <= self.before.mentioned else None
            if self.before and ((inherited and inherited.is_strict) or not poly.term.free):
                self._signs[poly] = inherited
            else:
                with suppress(TooLarge), unmetered():
                    self._signs[poly] = _best(self._ways(poly), inherited)
        return self._signs[poly]

    def _ways(self, poly: Poly) -> Iterator[Fact | None]:
        if not poly.term.free and (value := laws.value_of(poly.term)) is not None and sign_of(value):
            yield from (self._term_by_term(poly), laws.computed_sign(poly)) if sign_of(value) == 1 else ()
            return
        yield from _from_one_fact(self, poly, self.facts)
        yield self._term_by_term(poly)
        if len(poly.terms) > _MAX_TERMS or self._is_plainly_negative(poly):
            return
        if len(poly.terms) > 1:
            yield sign_by_factors(self, poly)
        new, why = self.normal(poly)
        if why is not None:
            found = self.sign(new)
            yield found and total([found, why], poly)
        elif len(poly.terms) > 1:
            yield self._by_search(poly, Reach.PRODUCTS, _depth(poly))

    def _is_plainly_negative(self, poly: Poly) -> bool:
        found = _best([self._term_by_term(-poly), *_from_one_fact(self, -poly, self.facts)])
        return found is not None and found.is_strict

    def _term_by_term(self, poly: Poly) -> Fact | None:
        parts = []
        for monomial, coefficient in poly.terms.items():
            fact = self.of_monomial(monomial) if monomial else constant(fmpq(1))
            if fact is None or (scale := coefficient / fact.poly.terms[monomial]) < 0:
                return None
            parts.append(fact.scaled(scale))
        return total(parts, poly)

    def _by_search(self, poly: Poly, reach: Reach, depth: int) -> Fact | None:
        """Only the facts about atoms no deeper than the form's own are used, so that no question leads to itself."""
        facts = _linked(poly, [each for each in self.facts if _depth(each.poly) <= depth])
        if self._has_nothing_new(poly, depth) or fails_within(poly, facts, self._polynomial_claims):
            return None
        found = None
        # Most searches fail, and where the weak one does, the strict one need not be tried.
        for op in (">=", ">"):
            goal = app(op, poly.term, ZERO)
            denial = Fact(-poly, ">=" if op == ">" else ">", partial(_assumed, negation(goal)))
            if not (proof := attempt(_SEARCH_WORK, partial(self._refuted, denial, facts, reach, depth))):
                break
            found = promised(poly, op, partial(_by_contradiction, goal, proof))
        return found

    def _has_nothing_new(self, poly: Poly, depth: int) -> bool:
        """Whether the layer before has made the same search."""
        if self.before is None or self.is_solving or not poly.term.free <= self.before.mentioned:
            return False
        return all(_depth(each.poly) > depth for each in self.facts[len(self.before.facts) :])

    @cached_property
    def _polynomial_claims(self) -> tuple[Term, ...]:
        return tuple(each.claim for each in self.known.values() if rank_of(each.claim) < 2)

    def _refuted(self, denial: Fact, facts: list[Fact], reach: Reach, depth: int) -> Proof | None:
        tableau = Tableau(self, Reach.BOUNDS, expands=False)
        if reach is Reach.BOUNDS:
            tableau.signs = lambda each: (
                self.of_monomial(each) if max(height_of(a.term) for a, _ in each) < depth else None
            )
        if (found := tableau.given([denial, *facts]).refutation()) or reach is Reach.BOUNDS:
            return found
        if all(len(each) == 1 and each[0][1] == 1 for each in denial.poly.terms if each) and not any(
            len(each) > 1 for fact in facts for each in fact.poly.terms
        ):
            return None
        tableau.given([moves.cleared(self, denial)]).multiply(tableau.root)
        return tableau.refutation()

    def of_monomial(self, monomial: Monomial) -> Fact | None:
        if monomial not in self._of_monomial:
            self._of_monomial[monomial] = None
            self._of_monomial[monomial] = self._of_product(monomial)
        return self._of_monomial[monomial]

    def _of_product(self, monomial: Monomial) -> Fact | None:
        factors, squared, sign = [], UNIT, 1
        for atom, exponent in monomial:
            fact = self._atom_sign(atom)
            is_turned = fact is not None and fact.poly != base_of(atom)
            if fact and (fact.is_strict or exponent > 0) and not (is_turned and exponent.denominator > 1):
                factors.append((fact, exponent))
                sign *= -1 if is_turned and exponent % 2 else 1
            elif exponent % 2 == 0 and (exponent > 0 or self.truth(app("!=", atom.term, ZERO))):
                squared *= Poly.product([(atom, exponent // 2)])
            else:
                return None
        own = Poly({monomial: fmpq(sign)})
        if len(factors) == 1 and factors[0][1] == 1 and squared == UNIT:
            return factors[0][0].restated(own)
        return self.product(factors, None if squared == UNIT else squared).restated(own)

    def _atom_sign(self, atom: Atom) -> Fact | None:
        """The fact is about the atom's base or its negative."""
        if atom not in self._atom_signs:
            self._atom_signs[atom] = None
            inherited = (
                self.before._atom_sign(atom) if self.before and atom.term.free <= self.before.mentioned else None
            )
            is_settled = inherited is not None and inherited.is_strict
            with unmetered():
                self._atom_signs[atom] = inherited if is_settled else _best(self._atom_ways(atom), inherited)
        return self._atom_signs[atom]

    def _atom_ways(self, atom: Atom) -> Iterator[Fact | None]:
        own = base_of(atom)
        if atom.base is not None:
            weak = [self.sign(own), None if self.positive(own) else self.sign(-own)]
        else:
            facts = [*(() if atom.term.free else laws.bounds_by_law(self, atom)), *self.of_atom(atom), *self.facts]
            weak = [_best(_from_one_fact(self, each, facts)) for each in (own, -own)]
            yield from weak
            new, why = self.normal(own)
            for direction in (1, -1):
                if why is not None and (found := self.sign(new.scaled(direction))):
                    weak.append(total([found, why.scaled(fmpq(direction))], own.scaled(direction)))
                elif any(len(each.poly.atoms) > 1 and atom in each.poly.atoms for each in facts):
                    weak.append(self._by_search(own.scaled(direction), Reach.BOUNDS, height_of(atom.term)))
                yield weak[-1]
        yield from weak
        nonzero = [each for each in self.known.values() if _says_nonzero(each.claim, own)]
        for fact in filter(None, weak if nonzero else ()):
            goal = app(">", fact.poly.term, ZERO)
            proof = (
                Tableau(self, Reach.BOUNDS, False)
                .given([fact])
                .assume([nonzero[0], kernel.assume(negation(goal))])
                .refutation()
            )
            yield promised(fact.poly, ">", partial(_by_contradiction, goal, proof)) if proof else None


def _by_contradiction(goal: Term, absurd: Proof) -> Theorem:
    return by_contradiction(goal, absurd())


def _assumed(comparison: Term) -> list[Piece]:
    return [Piece(fmpq(1), (Factor(comparison),), (kernel.assume(comparison),))]


def _best(ways: Iterable[Fact | None], best: Fact | None = None) -> Fact | None:
    """The first strict one, or else the first."""
    for fact in ways:
        if fact and fact.is_strict:
            return fact
        best = best or fact
    return best


def _from_one_fact(k: Context, poly: Poly, facts: list[Fact]) -> Iterator[Fact]:
    """The facts of which the form is a multiple, plus a constant that is not negative."""
    monomial, leading = poly.ordered[0]
    size = len(poly.terms) - (() in poly.terms)
    for fact in facts:
        if monomial in fact.poly.terms and len(fact.poly.terms) - (() in fact.poly.terms) == size:
            scale = leading / fact.poly.terms[monomial]
            rest = (poly - fact.poly.scaled(scale)).constant if scale > 0 or fact.op == "=" else None
            if rest is not None and rest >= 0:
                found = total([fact.scaled(scale), constant(rest)], poly)
                yield Fact(poly, ">=", found.pieces) if found.op == "=" else found


def _says_nonzero(statement: Term, poly: Poly) -> bool:
    if not _is_comparison(statement) or compared(statement)[1] != "!=" or compared(statement)[0].needs:
        return False
    return bool(compared(statement)[0].poly.terms) and primitive(compared(statement)[0].poly)[1] == primitive(poly)[1]


def _is_comparison(statement: Term) -> bool:
    while operator_of(statement) == "not":
        statement = statement.children[0]
    return compares_numbers(statement)


def _facts_of(k: Context, theorem: Theorem) -> Iterator[Fact]:
    claim = theorem.claim
    if not _is_comparison(claim) or compared(claim)[1] == "!=" or not k.meets(compared(claim)[0].needs):
        return
    fact = stated(claim, ready(theorem))
    if fact.poly.constant is not None or len(fact.poly.terms) > _MAX_TERMS:
        return
    yield fact
    if fact.op != "=" and (tighter := rounded(fact.poly, fact.is_strict)) is not None and tighter != fact.poly:
        yield k.rounding(fact, tighter)
    if rank_of(claim) < 2:
        yield from _between_logarithms(k, fact)
        return
    with suppress(TooLarge):
        normal = k.in_normal_form(fact)
        yield from [normal] if normal is not fact and normal.poly.constant is None else []
        yield from _signs_of_variables(k, fact)


def _signs_of_variables(k: Context, fact: Fact) -> Iterator[Fact]:
    """From x >= sqrt(y), that x >= 0."""
    for monomial, _ in fact.poly.ordered:
        if len(monomial) == 1 and monomial[0][1] == 1 and isinstance(monomial[0][0].term, Var):
            for each in (fact, fact.scaled(fmpq(-1))) if fact.op == "=" else (fact,):
                own = Poly({monomial: each.poly.terms[monomial]})
                if rest := k.sign(own - each.poly):
                    yield total([each, rest], own)


def _between_logarithms(k: Context, fact: Fact) -> Iterator[Fact]:
    """From a >= b, for two positive products of variables, ln(a) >= ln(b). It signs terms such as ln(N/d)."""
    if len(fact.poly.terms) == 2 and () not in fact.poly.terms and fact.op != "=":
        larger = Poly({monomial: each for monomial, each in fact.poly.terms.items() if each > 0})
        if len(larger.terms) == 1 and k.positive(larger - fact.poly):
            yield from moves.through(k, fact, "ln", larger, larger - fact.poly, expands=True)


@memoised(4096)
def rank_of(statement: Term) -> int:
    """0 for a bound on one variable, 1 for other polynomial comparisons, and 2 for the rest."""
    is_polynomial = all(
        operator_of(each) in (None, "+", "*", "neg", "not", *COMPARISONS) for each in subterms(statement)
    )
    return 2 if not is_polynomial else int(len(statement.free) != 1)


@memoised(8192)
def height_of(term: Term) -> int:
    """How many functions lie inside one another."""
    inner = max(map(height_of, term.children), default=0)
    return inner + (isinstance(term, Bind) or (isinstance(term, App) and term.op not in ("+", "*", "neg", "/")))


def _depth(poly: Poly) -> int:
    return max((height_of(atom.term) + (atom.base is not None) for atom in poly.atoms), default=0)


def _linked(poly: Poly, facts: list[Fact]) -> list[Fact]:
    """The facts that are joined to the form through their atoms."""
    atoms, chosen = set(poly.atoms), list[Fact]()
    while more := [each for each in facts if each not in chosen and not atoms.isdisjoint(each.poly.atoms)]:
        chosen += more
        atoms.update(atom for each in more for atom in each.poly.atoms)
    return chosen


NOTHING_KNOWN = Knowledge()
