"""Steps that look harmless, and from which something false would follow."""

import pytest

from tests.kernel.small_sets import read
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


def for_all(variable, body, **names):
    return assume(Bind("forall", (read(variable, **names),), read(body, **names)))


def test_infinity_is_not_a_member_of_a_list():
    """No real is in {infinity}, so it equals {}, and `replace` would put infinity in that."""
    assert refusal(define, read("infinity in {infinity}")) == "no-definition"


@pytest.mark.parametrize(
    "statement",
    ["infinity in {infinity}", "size({infinity}) == 1", "{infinity} != set()", "size(each(infinity, i, 1, 1)) == 1"],
)
def test_nor_is_it_computed_to_be(statement):
    assert refusal(compute, read(statement)) == "no-value"


def test_a_class_is_not_computed_to_differ_from_a_list():
    """An empty class equals the empty list, by the definition of equal sets."""
    assert refusal(compute, app("!=", read("set()"), term("{ x : x > y } for y where y < y"))) == "no-value"


@pytest.mark.parametrize("statement", ["{0} != {(0,)}", "not (0,) in {0}", "size({{0}, {(0,)}}) == 2"])
def test_a_vector_with_one_entry_is_that_number(statement):
    """As listed points, intervals label the two alike. Were they two points of the line, intervals would part them."""
    assert refusal(compute, read(statement)) == "false"


@pytest.mark.parametrize(
    "statement",
    ["X in filter(Pr(x > 0) == 1, x, reals)", "some(x == X and Pr(x > 0) < 1, x)", "greatest(expectation(x), x, {X})"],
)
def test_a_set_does_not_carry_an_outcome_into_a_probability(statement):
    """Or else X > 0 => Pr(X > 0) = 1."""
    assert refusal(define, read(statement)) == "no-definition"


def test_nor_does_it_once_it_is_defined():
    general = generalize((read("R"),), define(read("some(x in R and Pr(x > 0) == 1, x)")))
    assert refusal(specialize, general, (read("{X}"),)) == "outcome"


def test_a_random_factor_does_not_leave_an_expectation():
    assert refusal(axiom, "expectation_scale", (read("X"), read("X"))) == "outcome"


def test_no_set_depends_on_chance_by_its_sort():
    assert refusal(assume, read("o in T", T=Var("T", Sort("set(real)"), random=True))) == "type"


def test_there_is_no_set_of_all_sets():
    """Russell's set needs a set to be cut from, and a class needs one domain for all its hypotheses."""
    assert refusal(define, read("U in filter(not V in V, V)")) == "type"
    everything = Bind("family", (read("U"),), read("where(filter(true, o, U), true)"))
    assert refusal(define, app("in", read("V"), everything)) == "type"


def test_a_list_with_repeats_does_not_stand_for_a_set_of_points():
    """A class that shatters {x} would then not shatter the equal {x, x}."""
    general = generalize((read("S"),), define(read("shatters(F, S)")))
    assert specialize(general, (read("{x, x}"),)).claim.children[0] == read("size({x, x}) == 2")
    assert refusal(specialize, general, (read("each(x, i, 1, 2)"),)) == "type"


def test_nor_does_it_come_to_by_way_of_a_set():
    """If this were accepted, putting {x, x} for U would give a `shatters` that denies repeats."""
    assert refusal(define, read("shatters(F, U)")) == "type"
    general = generalize((read("S"),), define(read("shatters(F, S)")))
    of_a_set = generalize((read("A"),), specialize(general, (read("A"),)))
    assert specialize(of_a_set, (read("{x, x}"),)).claim.children[0] == read("shatters_set(F, {x, x})")


@pytest.mark.parametrize(
    ("template", "hole"),
    [("rademacher(H, A)", "A"), ("rademacher(H, S)", "S"), ("domain(F)", "F"), ("domain(H)", "H"), ("signed(F)", "F")],
)
def test_equal_sets_are_not_exchanged_where_an_order_or_a_domain_matters(template, hole):
    equation = assume(read("{0, 1} == {1, 0, 0}" if hole in "AS" else "thresholds == H"))
    assert refusal(replace, read(template), (read(hole),), equation) == "type"


def test_a_set_is_finite_only_by_its_sort():
    """`size_of_subsets` would give 2^infinity, which is finite."""
    assert axiom("size_of_subsets", (read("reals"),)).claim.children[0] == read("size(reals) < infinity")
    finite_sets = Var("g", Sort("finite(element)"), (Sort.INTEGER,))
    general = for_all("g", "size(g(0)) < infinity", g=finite_sets)
    assert refusal(specialize, general, (read("function(U, i)"),)) == "type"


def test_a_function_of_finite_sets_is_not_applied_to_any_set():
    of_any_set = Var("g", Sort.REAL, (Sort("set(element)"),))
    general = for_all("g", "g(reals) < infinity", g=of_any_set)
    assert refusal(specialize, general, (read("function(size(A), A)"),)) == "type"


@pytest.mark.parametrize(("sort", "body"), [("integer", "i"), ("set(integer)", "{i}")])
def test_a_function_of_integers_does_not_make_a_fraction_whole(sort, body):
    general = for_all("g", "g(0.5) == g(0.5)", g=Var("g", Sort(sort), (Sort.INTEGER,)))
    assert refusal(specialize, general, (read(f"function({body}, i)"),)) == "type"
