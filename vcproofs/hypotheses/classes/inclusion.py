"""Whether the hypotheses of one class belong to another, as sets of points of the whole domain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from vcproofs.hypotheses.candidates import candidate_sets
from vcproofs.hypotheses.classes.formula_piece import FormulaPiece
from vcproofs.hypotheses.classes.pieces import Piece, without_certificates
from vcproofs.hypotheses.classes.polygons import ConvexSets, Triangles
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.classes.spellings import BadWitness, Given, Spelling
from vcproofs.hypotheses.points import Points
from vcproofs.hypotheses.shapes.convexity import is_convex
from vcproofs.hypotheses.shapes.encoding import is_impossible, satisfy
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.inversion import invert
from vcproofs.hypotheses.shapes.linear_forms import Span, has_free_weights, single_form
from vcproofs.hypotheses.shapes.statements import both, either, negation, quantified
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.meaning import Meaning, Unevaluable
from vcproofs.logic.outcomes import COMPUTED, SOLVER, Support, by_lemma
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Term
from vcproofs.logic.values import term_of
from vcproofs.solvers.elimination import without_quantifiers
from vcproofs.solvers.smt import Engine, Satisfiable, Unsatisfiable, solve

_WORK = 30_000
_SAMPLE_SIZES = (1, 2, 3, 4, 5, 6, 8)

Answer = tuple[bool, Support]


@remembered
def is_subclass(small: HypothesisClass, large: HypothesisClass) -> Answer:
    if members := small.domain.members:
        own, others = small.dichotomies(members), large.dichotomies(members)
        return own.masks <= others.masks, own.support | others.support
    supports = []
    for piece in small.pieces:
        holds, support = _includes(large, piece)
        if not holds:
            return False, support
        supports.append(support)
    return True, without_certificates(supports)


def _includes(large: HypothesisClass, piece: Piece) -> Answer:
    if piece in large.pieces:
        return True, COMPUTED
    formula = piece.exact_formula
    if ConvexSets() in large.pieces and (piece == Triangles() or (formula and is_convex(formula))):
        return True, by_lemma("convex_sublevel_sets")
    for other in filter(None, (each.exact_formula for each in large.pieces)):
        if formula and (support := _within_span(formula, other)):
            return True, support
    if (support := attempt(4 * _WORK, lambda: _labels_more(piece, large))) is not None:
        return False, support
    if formula and (formulas := large.formulas) is not None and (answer := _by_solver(formula, formulas)):
        return answer
    raise Unevaluable("we cannot tell whether each hypothesis of the one class is in the other")


def _within_span(formula: Formula, other: Formula) -> Support | None:
    """Show that the other's weights can make each function that the formula compares with zero."""
    form, wider = single_form(formula), single_form(other)
    if not (form and wider and form.relation == wider.relation):
        return None
    span = Span(wider.features)
    if not all(each in span for each in (*form.features, form.offset - wider.offset)):
        return None
    if has_free_weights(other, wider):
        return COMPUTED
    inverse = invert(wider.weights, other.parameters, other.constraint)
    if inverse is None:
        return None
    weights = (form.weight_of(feature.monomials[0]).term for feature in wider.features)
    reached = substitute(inverse.condition, dict(zip(inverse.slots, weights, strict=True)))
    return SOLVER if is_impossible(formula.constraint, negation(reached)) else None


def _labels_more(piece: Piece, large: HypothesisClass) -> Support | None:
    for points in _samples(large):
        try:
            own, others = piece.dichotomies(points), large.dichotomies(points)
        except Unevaluable:
            return None
        if not own.masks <= others.masks:
            return own.support | others.support
    return None


def _samples(family: HypothesisClass) -> Iterator[Points]:
    for size in _SAMPLE_SIZES:
        yield from islice(candidate_sets(family.domain, size), 2, 5)


def _by_solver(formula: Formula, others: Sequence[Formula]) -> Answer | None:
    own = formula.copy("own")
    stray = both(own.constraint, negation(_is_among(own, others)))
    answer = solve([stray], Engine.QUANTIFIED, _WORK)
    if isinstance(answer, Unsatisfiable):
        return True, SOLVER
    candidate = answer if isinstance(answer, Satisfiable) else satisfy([own.constraint], _WORK)
    if isinstance(candidate, Satisfiable):
        values = {parameter: candidate.model.get(parameter, 0) for parameter in own.parameters}
        one = own.fixing({parameter: term_of(value) for parameter, value in values.items()})
        if own.admits(values) and isinstance(solve([_is_among(one, others)], Engine.QUANTIFIED, _WORK), Unsatisfiable):
            return False, SOLVER
    return None


def _is_among(formula: Formula, others: Sequence[Formula]) -> Term:
    """The statement, about the formula's parameters, that one of the others has the same hypothesis."""
    options = []
    for other in (each.copy("other") for each in others):
        same = formula.domain.same_points(formula.shape, other.shape)
        options.append(quantified("exists", other.parameters, both(other.constraint, same)))
    return either(*options)


@dataclass(frozen=True)
class _AlsoIn(Spelling):
    """Written as in one class, and a member of another too."""

    written: Spelling
    other: HypothesisClass

    @property
    def names(self) -> tuple[str, ...]:
        return self.written.names

    @property
    def other_names(self) -> tuple[str, ...]:
        return self.written.other_names

    def region(self, given: Given, meaning: Meaning) -> Term:
        region = self.written.region(given, meaning)
        if not _includes(self.other, FormulaPiece(Formula(self.other.domain, (), region)))[0]:
            raise BadWitness("This hypothesis is in the first class of the intersection, but not in the second.")
        return region


def common_part(first: HypothesisClass, second: HypothesisClass) -> HypothesisClass:
    """The hypotheses that are in both classes, on a domain too large to list."""
    for small, large in ((first, second), (second, first)):
        try:
            if is_subclass(small, large)[0]:
                return small
        except Unevaluable:
            continue
    pieces, others = [], second.formulas
    for piece in first.pieces:
        shared = None
        if isinstance(piece, FormulaPiece) and others is not None:
            shared = without_quantifiers(_is_among(piece.formula, others))
        if shared is None or not isinstance(piece, FormulaPiece):
            raise Unevaluable("we cannot tell which hypotheses the two classes share")
        pieces.append(FormulaPiece(replace(piece.formula, constraint=both(piece.formula.constraint, shared))))
    return HypothesisClass(first.domain, tuple(pieces), first.settings, _AlsoIn(first.spelling, second))
