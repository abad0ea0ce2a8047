"""Matching up to field arithmetic, with holes for functions. The values are guesses, so a wrong one does no harm."""

from collections.abc import Mapping

from flint import fmpq

from vcproofs.caching import memoised
from vcproofs.kernel.polynomials import Monomial, Poly, form
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.sorts import MIRRORED, NUMERIC, Sort
from vcproofs.logic.terms import App, Bind, Term, Var, compares_numbers, operator_of, subterms, with_children
from vcproofs.notation.patterns import Binding, Matcher, has_locals
from vcproofs.sets.naming import canonical

_FIELD = ("+", "*", "neg", "/")


@memoised(65536)
def matched(pattern: Term, term: Term, variables: frozenset[Var]) -> Mapping[Var, Term] | None:
    try:
        return _UpToArithmetic.values(pattern, term, variables)
    except TooLarge:
        return None


class _UpToArithmetic(Matcher):
    def are_equal(self, one: Term, other: Term) -> bool:
        if one.sort in NUMERIC and other.sort in NUMERIC and not getattr(one, "takes", ()):
            return one == other or (not getattr(other, "takes", ()) and form(one).poly == form(other).poly)
        return canonical(one) == canonical(other)

    def fits(self, hole: Var, term: Term) -> bool:
        return (hole.sort in NUMERIC) == (term.sort in NUMERIC) and hole.takes == getattr(term, "takes", ())

    def compound(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        if isinstance(pattern, App) and pattern.op == "apply" and pattern.args[0] in self.holes:
            return self._function(pattern, term, found, depth)
        if compares_numbers(pattern) and compares_numbers(term) and operator_of(pattern) != operator_of(term):
            term = App(MIRRORED[str(operator_of(term))], term.children[::-1])
        same = self.part_by_part(pattern, term, found, depth)
        if not same and operator_of(pattern) in _FIELD and term.sort in NUMERIC:
            return self._linear(form(pattern).poly, form(term).poly, found, depth)
        return same

    def _function(self, pattern: App, term: Term, found: Binding, depth: int) -> list[Binding]:
        """The term as a function of the arguments. Where those are not yet known, it must be an application too."""
        function, *arguments = pattern.args
        if not isinstance(function, Var) or (function.sort in NUMERIC) != (term.sort in NUMERIC):
            return []
        if any(not each.free.isdisjoint(self.holes) for each in arguments):
            is_alike = operator_of(term) == "apply" and getattr(term.children[0], "takes", ()) == function.takes
            if is_alike:
                return self.match(pattern, term, {**found, function: term.children[0]}, depth)
            return self._at_some_part(pattern, term, found, depth)
        names = tuple(Var(f"#argument{place}", sort) for place, sort in enumerate(function.takes))
        body = canonical(term)
        for name, argument in sorted(zip(names, arguments, strict=True), key=lambda each: -each[1].size):
            body = _abstracted(body, canonical(argument), name)
        return [] if has_locals(body) else [{**found, function: Bind("lambda", names, body)}]

    def _at_some_part(self, pattern: App, term: Term, found: Binding, depth: int) -> list[Binding]:
        """The first part of the term that fits an unknown argument is taken for it."""
        argument = next(each for each in pattern.args[1:] if not each.free.isdisjoint(self.holes))
        for part in subterms(term) if argument.children else ():
            if operator_of(part) == operator_of(argument) and (fitted := self.match(argument, part, found, depth)):
                return self.match(pattern, term, fitted[0], depth)
        return []

    def _linear(self, pattern: Poly, term: Poly, found: Binding, depth: int) -> list[Binding]:
        """Each unknown part of the pattern takes the terms that have its own factor."""
        unknown: list[tuple[Term, Poly]] = []
        for monomial, coefficient in pattern.ordered:
            open_ = [each for each in monomial if not each[0].term.free.isdisjoint(self.holes)]
            if not open_:
                term -= Poly({monomial: coefficient})
            elif len(open_) > 1 or open_[0][1] != 1:
                return []
            else:
                factor = Poly({tuple(each for each in monomial if each != open_[0]): coefficient})
                unknown.append((open_[0][0].term, factor))
        for part, factor in unknown:
            own = _local_part(next(iter(factor.terms)))
            share = term if len(unknown) == 1 else Poly({m: c for m, c in term.terms.items() if _local_part(m) == own})
            term -= share
            quotient = (share * factor.power(-1)).term
            is_misfit = part.sort is Sort.INTEGER and quotient.sort is not Sort.INTEGER
            if is_misfit or not (ways := self.match(part, quotient, found, depth)):
                return []
            found = ways[0]
        return [] if term.terms else [found]


def _local_part(monomial: Monomial) -> Poly:
    return Poly({tuple(each for each in monomial if has_locals(each[0].term)): fmpq(1)})


def _abstracted(term: Term, part: Term, name: Var) -> Term:
    if term == part:
        return name
    return (
        with_children(term, [_abstracted(each, part, name) for each in term.children])
        if part.free <= term.free
        else term
    )
