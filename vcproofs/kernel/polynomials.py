"""Field arithmetic: sums of rational multiples of products of atoms, which may have rational exponents.

An atom is whatever `+ - * /` and constant powers do not take apart: a variable, `ln(N)`, a prime under a root, or a
sum in a denominator. This file knows no law of any function. It knows only that equal arguments give equal values.

A `Form` equals its term wherever its `needs` hold. They say that a denominator is not zero, that a radicand is not
negative, and that a dimension or a limit is finite.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, comb, floor, gcd, lcm
from operator import attrgetter, mul
from typing import Any, Generic, NamedTuple, Self, TypeVar

from flint import fmpq, fmpz

from vcproofs.caching import memoised
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.definedness import may_be_infinite
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import fresh, instance, nameless
from vcproofs.logic.terms import FALSE, INFINITY, ZERO, App, Bind, Num, Rational, Term, Var, add, app, multiply, number

_MAX_EXPANDED_TERMS = 150
MAX_EXPANDED_POWER = 24
_MAX_BITS = 400_000
_MAX_PRIME_BITS = 20
_TOP, _BOTTOM = attrgetter("numerator"), attrgetter("denominator")
_NO_NEEDS = frozenset[Term]()
# What is inside these is only renamed. A branch need not be defined, and an event speaks of every outcome.
_SEALED = ("if", "Pr", "expectation")


class Atom(str):
    """Its text tells it from every other atom. With a `base`, it is a polynomial kept whole, or a prime."""

    term: Term
    base: "Poly | None"

    def __new__(cls, text: str, term: Term, base: "Poly | None" = None) -> "Atom":
        atom = super().__new__(cls, text)
        atom.term, atom.base = term, base
        return atom


Monomial = tuple[tuple[Atom, Rational], ...]
Coefficient = Any  # FLINT's rationals, which are many times quicker than Python's
_Atom = TypeVar("_Atom")
Powers = tuple[tuple[_Atom, Rational], ...]


def rational(value: Coefficient) -> Rational:
    return int(value.numerator) if value.denominator == 1 else Fraction(int(value.numerator), int(value.denominator))


class Sparse(Generic[_Atom]):
    """The arithmetic, over atoms of any kind. Searchers have subclasses of their own, and the kernel uses `Poly`."""

    max_products = 40_000
    ratio: Callable[..., Coefficient] = fmpq
    order: Callable[[tuple[_Atom, Rational]], Any] = tuple
    term_of: Callable[[_Atom], Term] = attrgetter("term")

    def __init__(self, terms: Mapping[Powers[_Atom], Coefficient]) -> None:
        self.terms = terms

    @classmethod
    def of(cls, value: Rational) -> Self:
        return cls({(): cls.ratio(value.numerator, value.denominator)} if value else {})

    @classmethod
    def atom(cls, atom: _Atom) -> Self:
        return cls({((atom, 1),): cls.ratio(1)})

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        terms: dict[Powers[_Atom], Coefficient] = {}
        for part in parts:
            for monomial, coefficient in part.terms.items():
                terms[monomial] = terms[monomial] + coefficient if monomial in terms else coefficient
        return cls(terms if all(terms.values()) else {monomial: each for monomial, each in terms.items() if each})

    @classmethod
    def product(cls, powers: Iterable[tuple[_Atom, Rational]], coefficient: Coefficient = 1) -> Self:
        """Exponents of one atom are added, and each power is then `multiplied_out`."""
        exponents: dict[_Atom, Rational] = {}
        for atom, exponent in powers:
            exponents[atom] = exponents[atom] + exponent if atom in exponents else exponent
        kept, expansions = [], []
        for atom, exponent in sorted(exponents.items(), key=cls.order) if len(exponents) > 1 else exponents.items():
            if split := cls.multiplied_out(atom, exponent):
                exponent, factors = split
                expansions += factors
            if exponent:
                kept.append((atom, exponent.numerator if exponent.denominator == 1 else exponent))
        return reduce(mul, expansions, cls({tuple(kept): cls.ratio(coefficient)} if coefficient else {}))

    @classmethod
    def multiplied_out(cls, atom: _Atom, exponent: Rational) -> tuple[Rational, list[Self]] | None:
        """The exponent that stays on the atom, and factors that make up the rest of its power, if any is taken."""
        return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.terms == other.terms

    def __add__(self, other: Self) -> Self:
        return self.total((self, other))

    def __neg__(self) -> Self:
        return type(self)({monomial: -each for monomial, each in self.terms.items()})

    def __sub__(self, other: Self) -> Self:
        return self.total((self, -other))

    def __mul__(self, other: Self) -> Self:
        if (factor := other.constant) is not None:
            return self.scaled(factor)
        if (factor := self.constant) is not None:
            return other.scaled(factor)
        if len(self.terms) * len(other.terms) > self.max_products:
            raise TooLarge("a product of long sums")
        kind: Any = type(self)
        parts = [times(m, n, kind).scaled(a * b) for m, a in self.terms.items() for n, b in other.terms.items()]
        return parts[0] if len(parts) == 1 else self.total(parts)

    def __pow__(self, exponent: int) -> Self:
        """A sum is multiplied out, so its exponent must not be negative."""
        if len(self.terms) != 1:
            return reduce(lambda power, base: base * power, [self] * exponent or [self.of(1)])
        ((monomial, coefficient),) = self.terms.items()
        value = fmpq(coefficient.numerator, coefficient.denominator)
        if (value.height_bits() - 1) * abs(exponent) > _MAX_BITS:
            raise TooLarge("a power of a number")
        return self.product([(atom, each * exponent) for atom, each in monomial], value**exponent)

    def scaled(self, factor: Coefficient) -> Self:
        if factor == 1:
            return self
        return type(self)({monomial: each * factor for monomial, each in self.terms.items()} if factor else {})

    @property
    def constant(self) -> Coefficient | None:
        """The value, if it is a rational."""
        return None if len(self.terms) > 1 else self.terms.get(()) if self.terms else self.ratio(0)

    @property
    def content(self) -> Coefficient:
        """The positive rational that leaves coprime integer coefficients."""
        values = self.terms.values()
        return self.ratio(gcd(*map(_TOP, values)), lcm(*map(_BOTTOM, values)))

    @cached_property
    def ordered(self) -> list[tuple[Powers[_Atom], Coefficient]]:
        items = list(self.terms.items())
        return sorted(items, key=lambda item: (not item[0], *map(self.order, item[0]))) if len(items) > 1 else items

    @cached_property
    def term(self) -> Term:
        """One term with this form."""
        summands = []
        for monomial, coefficient in self.ordered:
            powers = [self.term_of(a) if e == 1 else app("^", self.term_of(a), number(e)) for a, e in monomial]
            size = multiply(number(rational(abs(coefficient))), *powers)
            summands.append(size if coefficient > 0 else app("neg", size))
        return add(*summands)


class Poly(Sparse[Atom]):
    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text

    @classmethod
    def multiplied_out(cls, atom: Atom, exponent: Rational) -> tuple[Rational, list["Poly"]] | None:
        if atom.base is not None and (whole := floor(exponent)) and expands(atom.base, whole):
            return exponent - whole, [atom.base.power(whole)]
        return None

    def power(self, exponent: Rational) -> "Poly":
        """For a base that is not zero if the exponent is negative, and not negative if it is a fraction."""
        if not exponent or not self.terms:
            return Poly.of(0 if exponent else 1)
        if exponent.denominator == 1 and expands(self, int(exponent)):
            return self ** int(exponent)
        content = self.content
        factors = primes(content) + ([] if self.constant == content else [(self.scaled(1 / content).whole, 1)])
        return Poly.product((atom, times * exponent) for atom, times in factors)

    @property
    def whole(self) -> Atom:
        """The polynomial as one atom."""
        match self.ordered:
            case [(((atom, 1),), coefficient)] if coefficient == 1:
                return atom
        return Atom(f"[{self.text}]", self.term, self)

    @cached_property
    def atoms(self) -> list[Atom]:
        return sorted({atom for monomial in self.terms for atom, _ in monomial})

    @cached_property
    def text(self) -> str:
        return " + ".join([str(c) + _written(monomial) for monomial, c in self.ordered])

    @property
    def is_zero(self) -> bool:
        """Whether nothing is left once the sums in denominators are multiplied through."""
        lowest = [(each, atom) for monomial in self.terms for atom, each in monomial if atom.base and each < 0]
        if not lowest:
            return not self.terms
        # The longest base goes first, since it may have the others in its own denominators.
        atom = max((atom for _, atom in lowest), key=lambda each: (len(each), each))
        times = ceil(-min(each for each, other in lowest if other == atom))
        return Poly.total(Poly.product((*m, (atom, times)), c) for m, c in self.terms.items()).is_zero


@memoised(16384)
def times(one: Powers[Any], other: Powers[Any], kind: type[Sparse[Any]] = Poly) -> Any:
    return kind.product(one + other)


@memoised(8192)
def _written(monomial: Monomial) -> str:
    return "".join([f" {atom}^{exponent}" for atom, exponent in monomial])


def expands(base: Sparse[Any], power: int) -> bool:
    terms = len(base.terms)
    is_cheap = 0 < power <= MAX_EXPANDED_POWER and comb(power + terms - 1, power) <= _MAX_EXPANDED_TERMS
    return terms == 1 or power == 1 or is_cheap


def primes(value: Coefficient) -> list[tuple[Atom, int]]:
    """A part with only large prime factors is left whole."""
    return [
        (Atom(f"[{prime}]", Num(int(prime)), Poly.of(int(prime))), sign * times)
        for sign, whole in ((1, value.p), (-1, value.q))
        for prime, times in (
            fmpz(whole).factor_smooth(_MAX_PRIME_BITS) if whole.bit_length() < 20_000 else [(whole, 1)]
        )
    ]


def rounded(poly: Poly, strict: bool) -> Poly | None:
    """From poly >= 0 (or > 0) in integer atoms, a form that is still not negative, with its constant rounded down."""
    varying = Poly({monomial: each for monomial, each in poly.terms.items() if monomial})
    factors = (factor for monomial in varying.terms for factor in monomial)
    if not varying.terms or not all(a.term.sort is Sort.INTEGER and type(e) is int and e > 0 for a, e in factors):
        return None
    content = varying.content
    offset = poly.terms.get((), fmpq(0)) / content
    return varying.scaled(1 / content) + Poly.of(int(offset.ceil()) - 1 if strict else int(offset.floor()))


class Form(NamedTuple):
    poly: Poly
    needs: frozenset[Term] = _NO_NEEDS


@memoised(32768)
def form(term: Term) -> Form:
    """The form of a well-typed term for a number."""
    if isinstance(term, Num):
        return Form(Poly.of(term.value))
    if isinstance(term, Bind) and term.op in ("sum", "prod"):
        return _over_a_range(term)
    if may_be_infinite(term):
        return Form(_sealed(term), frozenset([app("<", term, INFINITY)]))
    if not isinstance(term, App) or term.op in _SEALED:
        return Form(_sealed(term))
    op = term.op
    parts = [form(arg) if _is_number(arg) else Form(_sealed(arg)) for arg in term.args]
    polys, needs = [part.poly for part in parts], _NO_NEEDS.union(*[part.needs for part in parts])
    if op in ("+", "neg"):
        return Form(Poly.total(polys) if op == "+" else -polys[0], needs)
    if op == "*":
        return Form(reduce(mul, polys), needs)
    if op == "/":
        return Form(polys[0] * polys[1].power(-1), needs | _needs_of_power(polys[1], -1))
    if op == "sqrt" or (op == "^" and polys[1].constant is not None):
        exponent = Fraction(1, 2) if op == "sqrt" else rational(polys[1].constant)
        return Form(polys[0].power(exponent), needs | _needs_of_power(polys[0], exponent))
    canonical = App(op, tuple([poly.term for poly in polys]))
    return Form(Poly.atom(Atom(f"{op}({', '.join([poly.text for poly in polys])})", canonical)), needs)


def _is_number(term: Term) -> bool:
    return term.sort in NUMERIC and not (isinstance(term, Var) and term.takes)


def _sealed(term: Term) -> Poly:
    if isinstance(term, Var):
        kind = "".join((term.sort, *(f",{each}" for each in term.takes), "?" * term.random))
        return Poly.atom(Atom(f"{term.name!r}:{kind}", term))
    return Poly.atom(Atom(f"<{nameless(term)!r}>", term))


def _needs_of_power(base: Poly, exponent: Rational) -> frozenset[Term]:
    if (value := base.constant) is not None:
        is_undefined = (exponent < 0 and not value) or (exponent.denominator > 1 and value < 0)
        return frozenset([FALSE]) if is_undefined else _NO_NEEDS
    needs = [app(">=", base.scaled(1 / base.content).term, ZERO)] if exponent.denominator > 1 else []
    if exponent < 0:
        factors = base.atoms if len(base.terms) == 1 else [base.scaled(1 / base.content).whole]
        needs += [app("!=", atom.term, ZERO) for atom in factors if not isinstance(atom.term, Num)]
    return frozenset(needs)


@memoised(65536)
def height(term: Term) -> int:
    """How many binders lie inside one another. Multiplying out does not change that, as it does their number."""
    return max(map(height, term.children), default=0) + isinstance(term, Bind)


def _over_a_range(binder: Bind) -> Form:
    """The body is put in its form too, unless that needs something of the index."""
    index = fresh(Var(f"#{height(binder.body)}", Sort.INTEGER), binder.free)
    body = instance(binder, index)
    inner = form(body)
    if any(index in need.free for need in inner.needs):
        inner = Form(_sealed(body))
    low, high = map(form, binder.limits)
    canonical = Bind(binder.op, (index,), inner.poly.term, (low.poly.term, high.poly.term))
    text = f"{binder.op}({inner.poly.text}, {index.name}, {low.poly.text}, {high.poly.text})"
    return Form(Poly.atom(Atom(text, canonical)), inner.needs | low.needs | high.needs)


def difference(left: Term, right: Term) -> Form:
    one, other = form(left), form(right)
    return Form(one.poly - other.poly, one.needs | other.needs)
