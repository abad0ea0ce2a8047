"""Formulas for dimension, growth and size where N, a class's size or a constant in its formula is not fixed."""

from contextlib import suppress
from typing import cast

from vcproofs.hypotheses.capacity.dimension import cited_floor, inhabited, law_of
from vcproofs.hypotheses.capacity.laws import fitted
from vcproofs.hypotheses.capacity.library import dimension_fact, growth_fact, is_large, size_fact
from vcproofs.hypotheses.classes.pieces import without_certificates
from vcproofs.hypotheses.classes.resolving import settled
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.shapes.scaling import is_homogeneous
from vcproofs.logic.budget import TooLarge, remembered
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Support, by_lemma
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import INFINITY, ONE, ZERO, App, Num, Term, add, app, number
from vcproofs.logic.values import Infinite, term_of

MAX_TABULATED_DOMAIN = 16

ClosedForm = tuple[Term, Support]


@remembered
def closed_form(term: App) -> ClosedForm | None:
    """A term without classes that equals this one wherever this one is defined, or None if we know of none."""
    if term.op not in ("vcdim", "breakpoint", "growth", "size") or term.args[0].sort is not Sort.CLASS:
        return None
    with suppress(Undefined, Unevaluable, TooLarge):
        if term.args[0].free:
            return _cited(term) or _by_scaling(term)
        return _growth(term) if term.op == "growth" else _computed(term)
    return None


def _cited(term: App) -> ClosedForm | None:
    family = term.args[0]
    if term.op in ("growth", "size"):
        return growth_fact(*term.args) if term.op == "growth" else size_fact(family)
    fact = dimension_fact(family)
    return fact and (add(fact.value, ONE) if term.op == "breakpoint" else fact.value, fact.support)


def _computed(term: App) -> ClosedForm:
    meaning = ClassMeaning()
    return term_of(evaluate(term, meaning=meaning)), without_certificates([meaning.support])


def _growth(term: App) -> ClosedForm | None:
    meaning = ClassMeaning()
    named, size = settled(term.args[0], meaning), term.args[1]
    cited = growth_fact(named, size)
    if cited and is_large(named):
        return cited
    family = inhabited(named)
    if (floor := cited_floor(family)).value is Infinite.INFINITY:
        return app("^", Num(2), size), floor.support
    law, members = law_of(family), family.domain.members
    if not (law or cited) and members is not None and len(members) <= MAX_TABULATED_DOMAIN:
        values = [cast(int, meaning.value(app("growth", named, Num(each)))) for each in range(len(members) + 1)]
        law = fitted(values.__getitem__, len(members), 0, without_certificates([meaning.support]))
    return (law.term(size), law.support) if law else cited


def _by_scaling(term: App) -> ClosedForm | None:
    """In a homogeneous formula with one constant, such as a fixed width, only the sign of the constant matters."""
    family = term.args[0]
    if len(family.free) != 1 or not is_homogeneous(family):
        return None
    (constant,) = family.free
    forms = [
        closed_form(App(term.op, (substitute(family, {constant: number(sign)}), *term.args[1:]))) for sign in (1, 0, -1)
    ]
    known = [form for form in forms if form]
    if len(known) < len(forms) or constant.sort not in NUMERIC:
        return None
    (positive, _), (zero, _), (negative, _) = known
    value = _either(app(">", constant, ZERO), positive, _either(app("=", constant, ZERO), zero, negative))
    if INFINITY in (positive, zero, negative) and value != INFINITY:
        return None
    return value, without_certificates([by_lemma("scale_invariance"), *(support for _, support in known)])


def _either(test: Term, then: Term, otherwise: Term) -> Term:
    return then if then == otherwise else app("if", test, then, otherwise)
