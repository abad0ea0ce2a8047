"""What the checker supplied in a derivation: each instance of a law, a lemma or a given."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import combinations
from operator import mul
from typing import NamedTuple

from vcproofs.derive.knowledge import rank_of
from vcproofs.kernel.axioms import groups
from vcproofs.kernel.polynomials import Atom, form
from vcproofs.kernel.refutations import Factor, Farkas, Identity, Refutation, Split, Summand, compared, literal_of
from vcproofs.kernel.theorems import Theorem
from vcproofs.lemmas.statements import assumable
from vcproofs.logic.substitution import nameless
from vcproofs.logic.terms import TRUE, Term, operator_of
from vcproofs.statements.earning import steps_of


class Move(NamedTuple):
    kind: str  # a group of axioms, or another key of `costs.WEIGHTS`
    name: str  # of the axiom, the lemma or the general given
    instance: Term


Moves = frozenset[Move]
NO_MOVES = frozenset[Move]()
# The moves that it is to use this hypothesis, at this instance.
Charging = Callable[[Term, Term], Moves]


class Supplied(NamedTuple):
    """The argument itself, and apart from it what went into each side condition, such as that a factor is positive."""

    main: Moves
    sides: frozenset[Moves]

    @property
    def in_all(self) -> Moves:
        return self.main.union(*self.sides)


def supplied(derivation: Theorem, charging: Charging, dearer: Callable[[Moves], float]) -> Supplied:
    """Of the two directions of an equivalence, only the dearer counts."""
    found: dict[Theorem, Supplied] = {}
    sources: dict[Theorem, Term] = {}
    for step in steps_of(derivation):
        guards = set(_guards(step))
        main = [found[each].main for each in step.premises if each not in guards]
        sides = {side for each in step.premises if each not in guards for side in found[each].sides}
        sides |= {found[each].in_all for each in guards}
        main = [max(main, key=dearer)] if _joins_directions(step) else main
        found[step] = Supplied(NO_MOVES.union(*main, _own(step, sources, charging)), frozenset(sides))
    main_line, conditions = found[derivation]
    return Supplied(_at_instances(main_line), frozenset(map(_at_instances, conditions)))


def _joins_directions(step: Theorem) -> bool:
    sides = step.claim.children
    directions = [each.claim.children for each in step.premises if operator_of(each.claim) == "=>"]
    return operator_of(step.claim) == "<=>" and directions == [sides, sides[::-1]]


def _guards(step: Theorem) -> Iterator[Theorem]:
    """The premises that only let the step be made. A law about order carries its last condition over."""
    if step.rule == "modus_ponens" and step.premises[0].rule == "axiom":
        law, *conditions = step.premises
        carried = conditions[-1:] if groups()[law.arguments[0]] in ("order", "structure") else []
        yield from (each for each in conditions if each not in carried and operator_of(each.claim) != "forall")
    elif step.rule == "modus_ponens":
        yield from (each for each in step.premises[1:] if rank_of(each.claim) == 0)
    elif step.rule == "arith":
        summands = list(_summands(step.arguments[1]))
        factors = [(each.comparison, not _is_a_product(s)) for s in summands for each in s.factors]
        added = {literal_of(each) for each, is_alone in factors if is_alone or not _is_a_sign(each)}
        needs = [need for each, _ in factors for need in compared(each)[0].needs]
        needs += [need for each in summands if each.weight for need in form(each.weight).needs]
        if isinstance(step.arguments[1], Identity):
            needs += compared(step.arguments[1].inequation)[0].needs
        enabling = {*map(literal_of, needs), *(literal_of(each) for each, _ in factors)} - added
        yield from (each for each in step.premises if literal_of(each.claim) in enabling)


def _is_a_product(summand: Summand) -> bool:
    powers = [each.power for each in summand.factors if each.comparison.free]
    return powers not in ([], [1]) or bool(summand.weight and summand.weight.free)


def _is_a_sign(comparison: Term) -> bool:
    """Whether it only says where one product of atoms lies."""
    (poly, _), op = compared(comparison)
    return op != "=" and sum(map(bool, poly.terms)) <= 1


def _summands(refutation: Refutation) -> Iterator[Summand]:
    pending = [refutation]
    for node in pending:
        pending += (node.if_true, node.if_false) if isinstance(node, Split) else ()
        yield from node.summands if isinstance(node, Farkas | Identity) else ()


def _product_in(summand: Summand) -> Move | None:
    """Where an inequality is multiplied by something other than a constant."""
    comparisons = [each.comparison for each in summand.factors if each.comparison.free]
    forms = [compared(each)[0].poly for each in comparisons if compared(each)[1] != "="]
    if len(forms) < len(comparisons) or not _is_a_product(summand):
        return None
    if all(map(_is_a_sign, comparisons)):
        factors = [compared(each.comparison)[0].poly.power(each.power) for each in summand.factors]
        square = [form(summand.weight).poly] * 2 if summand.weight else []
        return Move("dropping", "", reduce(mul, (*factors, *square)).term)
    roots = [set(_roots_in(each)) for each in summand.factors if each.comparison.free]
    if any(one & other for one, other in combinations(roots, 2)):
        return Move("order", "power", TRUE)  # Multiplying a root by itself does the work of squaring.
    has_exponential = any(operator_of(atom.term) == "exp" for each in forms for atom in each.atoms)
    return Move("product", "exp" if has_exponential else "", TRUE)


def _roots_in(factor: Factor) -> Iterator[tuple[Atom, bool]]:
    """Each with whether it is above the line. Dividing by a root only moves it."""
    for atom, power in (each for monomial in compared(factor.comparison)[0].poly.terms for each in monomial):
        if power.denominator > 1 and atom.term.free and operator_of(atom.term) not in ("exp", "e", "^"):
            yield atom, power * factor.power > 0


def _own(step: Theorem, sources: dict[Theorem, Term], charging: Charging) -> Moves:
    """`sources` follows each hypothesis through the steps that take it apart."""
    if step.rule == "assume":
        sources[step] = step.claim
        return _charged(step.claim, step.claim, charging)
    if step.rule == "specialize" and (source := _source_of(step.premises[0], sources)):
        sources[step] = source
        return _charged(source, step.claim, charging)
    if step.rule == "modus_ponens" and step.premises[0] in sources:
        sources[step] = sources[step.premises[0]]
    if step.rule == "axiom" and step.claim.free:
        return frozenset([Move(groups()[step.arguments[0]], step.arguments[0], nameless(step.claim))])
    if step.rule == "arith":
        splits = [Move("split", "", TRUE)] if any(map(_is_an_identity_by_cases, step.premises)) else []
        return frozenset((*filter(None, map(_product_in, _summands(step.arguments[1]))), *splits))
    return frozenset([Move("oracle", "", TRUE)]) if step.rule == "oracle" else NO_MOVES


def _is_an_identity_by_cases(premise: Theorem) -> bool:
    """Its condition was not known, so the search went both ways."""
    is_identity = premise.rule == "axiom" and groups()[premise.arguments[0]] in ("identity", "spelling")
    return is_identity and operator_of(premise.claim) == "=>" and bool(premise.claim.free)


def _source_of(general: Theorem, sources: Mapping[Theorem, Term]) -> Term | None:
    """A `forall` with a range is put in other words before it is used."""
    return next((sources[each] for each in (general, *general.premises) if each in sources), None)


def _charged(hypothesis: Term, instance: Term, charging: Charging) -> Moves:
    # The library is slow to read, and has only closed statements.
    if not hypothesis.free and hypothesis in assumable():
        return frozenset([Move("lemma", assumable()[hypothesis], instance)])
    return charging(hypothesis, instance)


def _at_instances(moves: Moves) -> Moves:
    """A general statement that is used at some instances costs those, and nothing for itself."""
    particular = {(each.kind, each.name) for each in moves if operator_of(each.instance) != "forall"}
    return frozenset(
        each for each in moves if operator_of(each.instance) != "forall" or (each.kind, each.name) not in particular
    )
