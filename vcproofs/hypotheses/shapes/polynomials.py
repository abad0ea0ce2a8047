"""Terms multiplied out. Whatever is not a sum, product, quotient or whole power is an opaque factor.

Powers may be negative, and x/x is 1, so an expansion equals its term only where the term is defined.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, reduce

from vcproofs.algebra.poly import Monomial, OverTerms, rank, ratio
from vcproofs.caching import memoised
from vcproofs.logic.budget import remembered
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.terms import App, Num, Rational, Term, Var, add, app, literal, multiply, number, operator_of

UNIT: Monomial = ()
MAX_POWER = 200


class Polynomial(OverTerms):
    """Unlike a normal form, it rewrites no factor, so a class formula keeps the shape that its author gave it."""

    max_products = 3000

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __pow__(self, exponent: int) -> "Polynomial":
        """A sum in a denominator is one more factor."""
        return factor(self.term, exponent) if exponent < 0 and len(self.terms) != 1 else super().__pow__(exponent)

    @property
    def is_constant(self) -> bool:
        return self.constant is not None

    @property
    def monomials(self) -> list[Monomial]:
        """In an order that is the same in every run, with the constant last."""
        return [monomial for monomial, _ in self.ordered]

    @property
    def factors(self) -> list[Term]:
        return sorted(self.atoms, key=rank)

    @property
    def is_affine(self) -> bool:
        """Whether it is a constant plus multiples of variables."""
        return all(is_variable(monomial) or monomial == UNIT for monomial in self.terms)

    @property
    def is_plain(self) -> bool:
        """Whether nothing in it is opaque, so that it vanishes only on a set without interior."""
        return all(isinstance(each, Var) for each in self.factors)

    @property
    def is_never_negative(self) -> bool:
        """True only if that is plain to see, as for 1 + exp(u)."""
        powers = [power for monomial in self.terms for power in monomial]
        positive = all(coefficient > 0 for coefficient in self.terms.values())
        return positive and all(n % 2 == 0 or operator_of(base) in ("exp", "sqrt", "abs") for base, n in powers)

    def monic(self) -> tuple[Rational, "Polynomial", Rational]:
        """The a, p and b such that it is a p + b, where p has no constant term and leads with 1."""
        leading = self.terms[self.monomials[0]]
        return leading, (self - self.offset) * ratio(1, leading), self.offset

    def powers_of(self, base: Term) -> dict[int, "Polynomial"]:
        """The coefficient of each power of one factor."""
        return {int(dict(part).get(base, 0)): rest for part, rest in self.grouped(base.__eq__).items()}

    def replacing(self, base: Term, value: "Polynomial") -> "Polynomial":
        return total(rest * value**power for power, rest in self.powers_of(base).items())

    def renamed(self, names: Mapping[Var, Term]) -> "Polynomial":
        """With some factors replaced by others that it does not have."""
        new: dict[Term, Term] = dict(names.items())
        return total(self.product(((new.get(f, f), n) for f, n in m), c) for m, c in self.terms.items())

    @cached_property
    def term(self) -> Term:
        return add(*(_scaled(coefficient, monomial_term(monomial)) for monomial, coefficient in self.ordered))


constant, total = Polynomial.of, Polynomial.total


def factor(base: Term, power: Rational = 1) -> Polynomial:
    return Polynomial({((base, power),): 1})


def is_variable(monomial: Monomial) -> bool:
    return len(monomial) == 1 and all(isinstance(base, Var) and power == 1 for base, power in monomial)


@memoised(8192)
def monomial_term(monomial: Monomial) -> Term:
    top = multiply(*(_raised(base, power) for base, power in monomial if power > 0))
    below = [_raised(base, -power) for base, power in monomial if power < 0]
    return app("/", top, multiply(*below)) if below else top


@remembered
def expand(term: Term) -> Polynomial:
    if not term.free and (value := _rational_value(term)) is not None:
        return constant(value)
    match term:
        case App("+", args):
            return total(map(expand, args))
        case App("neg", (inner,)):
            return -expand(inner)
        case App("*", args):
            return without_even_roots(reduce(Polynomial.__mul__, map(expand, args)))
        case App("/", (top, bottom)) if expand(bottom):
            return expand(top) * expand(bottom) ** -1
        case App("^", (App("e", _), exponent)):
            return factor(app("exp", exponent))
        case App("^", (base, exponent)) if expand(exponent).is_constant and expand(base):
            power = expand(exponent).offset
            if power.denominator == 1 and -MAX_POWER <= power <= MAX_POWER:
                return without_even_roots(expand(base) ** int(power))
            if power == Fraction(1, 2):
                return factor(app("sqrt", base))
    return factor(term)


def without_even_roots(polynomial: Polynomial) -> Polynomial:
    """With sqrt(u)^2 as u, and abs(u)^2 as u^2."""
    for base in polynomial.factors:
        if isinstance(base, App) and base.op in ("sqrt", "abs"):
            square = expand(base.args[0]) ** (1 if base.op == "sqrt" else 2)
            polynomial = total(
                rest * (square ** (power // 2) * factor(base) ** (power % 2) if power > 0 else factor(base) ** power)
                for power, rest in polynomial.powers_of(base).items()
            )
    return polynomial


def _rational_value(term: Term) -> Rational | None:
    try:
        value = literal(term) or evaluate(term, exact=False)
    except (Undefined, Unevaluable):
        return None
    return value if isinstance(value, int | Fraction) else None


def _raised(base: Term, power: Rational) -> Term:
    return base if power == 1 else app("^", base, Num(power))


def _scaled(coefficient: Rational, term: Term) -> Term:
    return multiply(number(coefficient), term) if coefficient > 0 else app("neg", _scaled(-coefficient, term))
