"""A comparison as a linear function of renamed parameters: offset(x) + sum of weight(parameters) * feature(x)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from vcproofs.algebra.poly import Monomial, without
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.normal_form import INEQUALITIES, comparison, is_mixed
from vcproofs.hypotheses.shapes.polynomials import UNIT, Polynomial, constant, total
from vcproofs.hypotheses.shapes.statements import leaves
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import TRUE, Term, Var


class Span:
    """The rational combinations of some polynomials, held as a basis in reduced echelon form."""

    def __init__(self, polynomials: Iterable[Polynomial]) -> None:
        self.basis: dict[Monomial, Polynomial] = {}
        for polynomial in polynomials:
            spend(1 + len(self.basis))
            if rest := self.remainder(polynomial):
                pivot = rest.monomials[0]
                row = rest * (Fraction(1) / rest.terms[pivot])
                self.basis = {key: each - row * each.terms.get(pivot, 0) for key, each in self.basis.items()}
                self.basis[pivot] = row

    def __len__(self) -> int:
        return len(self.basis)

    def __contains__(self, polynomial: Polynomial) -> bool:
        return not self.remainder(polynomial)

    def remainder(self, polynomial: Polynomial) -> Polynomial:
        shares = (row * polynomial.terms[pivot] for pivot, row in self.basis.items() if pivot in polynomial.terms)
        return polynomial - total(shares)


@dataclass(frozen=True)
class LinearForm:
    """The features are independent, and the offset is zero or outside their span."""

    offset: Polynomial
    features: tuple[Polynomial, ...]
    weights: tuple[Polynomial, ...]
    relation: str

    @property
    def rank(self) -> int:
        return len(self.features)

    @property
    def has_bias(self) -> bool:
        return constant(1) in self.features

    @property
    def is_threshold(self) -> bool:
        """Whether it compares a quantity of the point with a quantity of the parameters."""
        return self.features == (constant(1),)

    def weight_of(self, monomial: Monomial) -> Polynomial:
        """The coefficient of one monomial of the point in the whole function."""
        shares = (w * f.terms.get(monomial, 0) for w, f in zip(self.weights, self.features, strict=True))
        return total(shares) + constant(self.offset.terms.get(monomial, 0))

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The features, and then the offset if there is one."""
        return tuple(each.term for each in (*self.features, self.offset) if each)


@remembered
def linear_form(leaf: Term, parameters: tuple[Var, ...]) -> LinearForm | None:
    """None unless the leaf is a comparison in which every factor is of the point or of the parameters."""
    found = comparison(leaf)
    if found is None or any(is_mixed(base, parameters) for base in found[0].factors):
        return None
    polynomial, relation = found
    rows: dict[Monomial, Polynomial] = {}
    for monomial in polynomial.monomials:
        # A constant such as sqrt(2) goes with the parameters when there are any, so that it adds no feature.
        varies = any(base.free.intersection(parameters) for base, _ in monomial)
        share = tuple(power for power in monomial if varies and power[0].free.issubset(parameters))
        rows[share] = rows.get(share, constant(0)) + Polynomial({without(monomial, share): polynomial.terms[monomial]})
    span = Span(row for share, row in rows.items() if share != UNIT)
    weights = [
        Polynomial({share: row.terms[pivot] for share, row in rows.items() if pivot in row.terms})
        for pivot in span.basis
    ]
    return LinearForm(span.remainder(rows.get(UNIT, constant(0))), tuple(span.basis.values()), tuple(weights), relation)


def forms_of(formula: Formula) -> dict[Term, LinearForm] | None:
    """The form of every leaf of the normal form, if each has one."""
    forms = {leaf: linear_form(leaf, formula.parameters) for leaf in leaves(formula.shape)}
    found = {leaf: form for leaf, form in forms.items() if form}
    return found if len(found) == len(forms) else None


def single_form(formula: Formula) -> LinearForm | None:
    """The form of a formula that is one inequality."""
    form = linear_form(formula.shape, formula.parameters)
    return form if form and form.relation in INEQUALITIES else None


def has_free_weights(formula: Formula, form: LinearForm) -> bool:
    """Whether the weights plainly take all values. They are independent by construction."""
    real = all(parameter.sort is Sort.REAL for parameter in formula.parameters)
    return real and formula.constraint == TRUE and all(weight.is_affine for weight in form.weights)
