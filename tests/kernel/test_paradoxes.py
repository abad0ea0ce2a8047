"""Steps that look harmless, and from which something false would follow."""

import pytest

from tests.kernel.writing import bind, given, refusal, term, terms
from vcproofs.kernel.theorems import assume, axiom, compute, define, discharge, generalize, replace, specialize, surely
from vcproofs.logic.named_classes import class_formula
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import FALSE, INFINITY, ONE, ZERO, App, Bind, Labels, Var, app

CHANCE_OF = bind("lambda", "z", "Pr(z > 0)")


def test_a_function_does_not_hand_on_an_infinite_argument():
    """Or else infinity < infinity."""
    is_finite = generalize(terms("g"), axiom("real_is_finite", terms("g(infinity)")))
    assert refusal(specialize, is_finite, (bind("lambda", "x", "x"),)) == "type"


def test_a_vector_has_no_infinite_coordinate():
    """`real_is_finite` says that every coordinate is finite."""
    entry = app("coordinate", bind("vector", "i", INFINITY, "1", "1"), ONE)
    assert refusal(compute, app("=", entry, INFINITY)) == "no-value"


@pytest.mark.parametrize(
    "classes",
    [app("set", *terms("intervals(1)", "intervals(0 + 1)")), bind("each", "i", "intervals(1 + 0 i)", "1", "2")],
)
def test_two_spellings_of_a_class_are_not_counted_as_two(classes):
    """`replace` would make them one."""
    assert refusal(compute, app("=", app("size", classes), term("2"))) == "type"


def test_a_vector_is_not_taken_for_a_point_of_the_plane():
    """Radon's theorem fails for four points of space."""
    corners = tuple(bind("vector", "i", f"i^{power}", "1", "3") for power in range(4))
    assert refusal(axiom, "radon", corners) == "type"


def test_a_region_is_not_taken_for_a_finite_set():
    is_finite = generalize(terms("S"), axiom("real_is_finite", terms("size(S)")))
    assert refusal(specialize, is_finite, (bind("region", "x", "x > 0"),)) == "type"


def test_a_constraint_is_not_taken_for_a_class():
    assert refusal(axiom, "class_size_positive", (app("where", bind("region", "x", "x > 0"), FALSE),)) == "type"


def test_an_indexed_class_is_empty_at_no_index():
    indexed = Var("G", Sort.CLASS, (Sort.INTEGER,))
    has_one = generalize((indexed,), axiom("class_size_positive", (app("apply", indexed, ZERO),)))
    assert refusal(specialize, has_one, (bind("lambda", "i", "{ x : x > y } for y where y < y"),)) == "type"


def congruence(argument):
    """forall g: argument = y => g(argument) = g(y)."""
    equation = given(f"{argument} = y")
    return generalize(terms("g"), discharge(equation.claim, replace(term("g(z)"), terms("z"), equation)))


def test_a_function_does_not_carry_an_outcome_into_a_probability():
    """Or else X = y => Pr(X > 0) = Pr(y > 0)."""
    assert refusal(specialize, congruence("X"), (CHANCE_OF,)) == "outcome"


def test_nor_does_it_where_the_outcome_arrives_with_it():
    both = generalize(terms("g", "x"), specialize(congruence("x"), terms("g")))
    assert refusal(specialize, both, (CHANCE_OF, term("X"))) == "outcome"


def test_nor_does_the_formula_of_a_class():
    family = class_formula(terms("x"), term("Pr(x > y) = 1"), terms("y"))
    assert refusal(define, app("realizes", family, app("set", term("X")), Labels("+"))) == "no-definition"


def test_the_die_is_an_outcome():
    """Or else a die that shows 1 always does."""
    assert refusal(surely, assume(app("=", App("die"), ONE))) == "outcome"


def test_a_statement_about_all_events_speaks_of_the_outcome():
    """It says that this outcome has a chance of its own, which may be so of some outcomes and not of others."""
    assert refusal(surely, assume(Bind("forall", terms("A"), term("A => Pr(A) > 0")))) == "outcome"
