"""The normal form of a number: a sum of rational multiples of products of atoms with rational exponents.

An atom is a term that is not taken apart: a variable, a prime under a root, `ln(N)`, `2^d`, or a `Bracket`.

Every function that builds a normal form keeps one invariant. Wherever the original term is defined, the normal form
has the same value, its atoms are defined, those with a negative exponent are not zero, and those with a fractional
exponent are not negative. Elsewhere it may be anything, which is why definedness is proved separately.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import Self

from vcproofs.caching import memoised
from vcproofs.kernel.polynomials import MAX_EXPANDED_POWER, Coefficient, Sparse, expands, rational
from vcproofs.logic.arithmetic import MAX_EXACT_BITS, bits
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Bind, Num, Rational, Term, Var, magnitude, number

Monomial = tuple[tuple[Term, Rational], ...]

MINUS_ONE = number(-1)


def tidy(value: Rational) -> Rational:
    """Integers are much quicker than fractions."""
    return value.numerator if value.denominator == 1 else value


def ratio(top: Coefficient, bottom: Rational = 1) -> Rational:
    if bottom != 1:
        return tidy(Fraction(top, bottom))
    return top if type(top) is int else rational(top)


@memoised(16384)
def rank(atom: Term) -> str:
    """A key that orders atoms in the same way in every run."""
    return repr(atom)


class OverTerms(Sparse[Term]):
    """The kernel's polynomials, with terms for atoms, higher powers first, and Python's rationals.

    Those mix with the ends of ranges and the evaluator's values, as FLINT's do not. A whole one is always an `int`.
    """

    terms: Mapping[Monomial, Rational]

    ratio = staticmethod(ratio)
    order = staticmethod(lambda power: (rank(power[0]), -power[1]))
    term_of = staticmethod(lambda atom: atom)

    def __init__(self, terms: Mapping[Monomial, Rational]) -> None:
        has_fractions = Fraction in map(type, terms.values())
        self.terms = {monomial: tidy(each) for monomial, each in terms.items()} if has_fractions else terms

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Self | Rational) -> Self:
        return super().__add__(other if isinstance(other, OverTerms) else self.of(other))

    def __sub__(self, other: Self | Rational) -> Self:
        return self + -other

    def __mul__(self, other: Self | Rational) -> Self:
        return super().__mul__(other) if isinstance(other, OverTerms) else self.scaled(other)

    @property
    def offset(self) -> Rational:
        """The constant term."""
        return self.terms.get((), 0)

    @cached_property
    def atoms(self) -> list[Term]:
        return list(dict.fromkeys(atom for monomial in self.terms for atom, _ in monomial))

    @property
    def free(self) -> frozenset[Var]:
        return frozenset().union(*(atom.free for atom in self.atoms))

    def parts(self) -> list[Self]:
        return [type(self)({monomial: coefficient}) for monomial, coefficient in self.ordered]

    def grouped(self, chosen: Callable[[Term], bool]) -> dict[Monomial, Self]:
        """The coefficient of each monomial in the chosen atoms."""
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.ordered:
            part = tuple(power for power in monomial if chosen(power[0]))
            groups.setdefault(part, {})[without(monomial, part)] = coefficient
        return {part: type(self)(terms) for part, terms in groups.items()}


class Poly(OverTerms):
    @classmethod
    def multiplied_out(cls, atom: Term, exponent: Rational) -> tuple[Rational, list["Poly"]] | None:
        """Whole powers of primes, small ones of brackets, and even ones of absolute values and of signs."""
        if isinstance(atom, Num) and (whole := floor(exponent)):
            if magnitude(whole) * bits(atom.value) > MAX_EXACT_BITS:
                raise TooLarge("a power of a number")
            return exponent - whole, [Poly.of(Fraction(atom.value) ** whole)]
        if isinstance(atom, Bracket) and 1 <= (whole := floor(exponent)) <= MAX_EXPANDED_POWER:
            return (exponent - whole, [atom.poly] * whole) if expands(atom.poly, whole) else None
        if isinstance(atom, App) and atom.op == "abs" and exponent >= 2:
            return exponent % 2, [Poly.product([(atom.args[0], exponent - exponent % 2)])]
        if isinstance(atom, App) and atom.op == "^" and atom.args[0] == MINUS_ONE:
            return exponent % 2, []
        return None

    def __repr__(self) -> str:
        return f"Poly({self.term!r})"

    @property
    def is_integer(self) -> bool:
        """Whether it is an integer by its form."""
        return all(coefficient.denominator == 1 and is_whole(monomial) for monomial, coefficient in self.terms.items())


class Bracket(App):
    """A sum kept whole, as a denominator, under a root or in a high power. It has no denominators of its own."""

    __slots__ = ("poly",)

    def __init__(self, poly: Poly) -> None:
        term = poly.term
        super().__init__("+", term.children if len(poly.terms) > 1 else (term,))
        self.poly = poly


class Held(Term):
    """A normal form inside a term, which `normal` hands back untouched. Laws speak of atoms through it."""

    __slots__ = ("poly",)

    def __init__(self, poly: Poly) -> None:
        super().__init__((poly,), Sort.INTEGER if poly.is_integer else Sort.REAL, None)
        self.poly = poly

    def _find_free(self) -> frozenset[Var]:
        return self.poly.free


def merged(left: Iterable[tuple[Term, Rational]], right: Iterable[tuple[Term, Rational]]) -> dict[Term, Rational]:
    powers = dict(left)
    for atom, exponent in right:
        powers[atom] = powers.get(atom, 0) + exponent
    return powers


def without(monomial: Monomial, part: Monomial) -> Monomial:
    return tuple(power for power in monomial if power not in part)


def is_natural(exponent: Rational) -> bool:
    return exponent.denominator == 1 and exponent >= 0


def is_whole(monomial: Monomial) -> bool:
    return all(atom.sort is Sort.INTEGER and is_natural(exponent) for atom, exponent in monomial)


def unmarked(term: Term) -> Term:
    """The term with each `Bracket` as the plain sum that it is, which is how the kernel takes it."""
    children = tuple(map(unmarked, term.children))
    if isinstance(term, Bind):
        return Bind(term.op, term.variables, children[0], children[1:])
    return App(term.op, children) if isinstance(term, App) else term
