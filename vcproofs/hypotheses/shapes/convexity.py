"""Whether a formula's comparisons bend one way, so that each hypothesis is a convex set."""

from vcproofs.hypotheses.shapes.encoding import is_impossible
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.normal_form import INEQUALITIES, comparison
from vcproofs.hypotheses.shapes.polynomials import Polynomial, constant, expand
from vcproofs.hypotheses.shapes.statements import operands
from vcproofs.logic.budget import remembered
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import FALSE, TRUE, ZERO, Term, Var, app, operator_of


def is_convex(formula: Formula) -> bool:
    """True only if it is an `and` of concave functions that must be positive, or of affine ones that must be zero."""
    if formula.domain.condition != TRUE or any(each.sort is not Sort.REAL for each in formula.domain.coordinates):
        return False
    for statement in operands("and", formula.shape):
        found = comparison(statement)
        if statement in (TRUE, FALSE):
            continue
        if found is None or found[1] == "!=" or not is_concave(found[0], formula):
            return False
        if found[1] not in INEQUALITIES and not is_concave(-found[0], formula):
            return False
    return True


@remembered
def is_concave(function: Polynomial, formula: Formula) -> bool:
    """True only if, for all allowed parameters, it is a concave function of the point."""
    coordinates = formula.domain.coordinates
    quadratic = constant(0)
    for monomial, scale in function.grouped(lambda base: not base.free.isdisjoint(coordinates)).items():
        degree = sum(power for _, power in monomial)
        if all(isinstance(base, Var) and power > 0 for base, power in monomial) and degree <= 2:
            quadratic += Polynomial.product(monomial, int(degree == 2)) * scale
        elif degree != 1 or len(monomial) != 1 or not _is_concave_extreme(dict(monomial).popitem()[0], scale, formula):
            return False
    if (-quadratic).is_never_negative:
        return True
    return is_impossible(formula.constraint, app(">", quadratic.term, ZERO))


def _is_concave_extreme(base: Term, scale: Polynomial, formula: Formula) -> bool:
    """A least of concave functions is concave, and so is the negative of a greatest of convex ones."""
    op = operator_of(base)
    if op not in ("abs", "min", "max") or not scale.is_constant or (op == "min") != (scale.offset > 0):
        return False
    options = (base.children[0], app("neg", base.children[0])) if op == "abs" else base.children
    return all(is_concave(expand(option) * scale, formula) for option in options)
