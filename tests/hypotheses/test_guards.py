"""The class engine's steps one at a time. Asked as a whole, it often finds the answer before it comes to them."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.hypotheses.asking import as_set, value
from tests.hypotheses.test_case_arguments import setting
from tests.hypotheses.test_near_fits import HALF_WHOLE, A, formula, listing, on_the_line, plane, resolved
from vcproofs.hypotheses.capacity import free_points, order_law, rank_law, size, windows
from vcproofs.hypotheses.capacity.permutations import most_by_orders
from vcproofs.hypotheses.cases.cover import Cover
from vcproofs.hypotheses.cases.labels import LabelCheck
from vcproofs.hypotheses.cases.setting import Setting
from vcproofs.hypotheses.classes import inclusion, polygons, separation
from vcproofs.hypotheses.classes.formula_piece import FormulaPiece
from vcproofs.hypotheses.classes.pieces import Realized
from vcproofs.hypotheses.closed_forms import closed_form
from vcproofs.hypotheses.geometry import triangles
from vcproofs.hypotheses.geometry.arrangements import count_cells
from vcproofs.hypotheses.geometry.meetings import meeting_formula
from vcproofs.hypotheses.geometry.stand_ins import exact_vectors
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.orders import failing_labeling, is_exact_list
from vcproofs.hypotheses.points import Domain, axes
from vcproofs.hypotheses.realising import labels_by, parameters_in_full
from vcproofs.hypotheses.samples import sample_sets
from vcproofs.hypotheses.shapes import charts
from vcproofs.hypotheses.shapes.formula import Formula, independent_parts
from vcproofs.hypotheses.shapes.inversion import invert
from vcproofs.hypotheses.shapes.linear_forms import single_form
from vcproofs.hypotheses.shapes.linearising import Linearisation
from vcproofs.hypotheses.shapes.normal_form import comparison
from vcproofs.hypotheses.shapes.polynomials import expand
from vcproofs.hypotheses.shapes.statements import spelled_out
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Undecided
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import FALSE, ONE, TRUE, ZERO, Labels, Var, app
from vcproofs.notation.reading import read
from vcproofs.solvers.simplex import Contradiction

HALF = Fraction(1, 2)
WHOLE_INTERVALS = "{ integer x : a <= x <= b } for a, b"
# It holds nowhere, but the solver knows too little of exp to see that.
NEVER = "exp({0}) < {0} + 1"


def check_of(family, labels, condition):
    own, points, (condition,) = setting(family, len(labels), condition)
    named = Setting(resolved(own).domain, points)
    return LabelCheck(resolved(own), named, named.in_coordinates(condition), [labels])


@pytest.mark.parametrize(
    ("family", "labels", "condition"),
    [
        (plane("a x^2 + b y + c >= 0", "a, b, c"), "++-", "inside(p3, p1, p2)"),
        ("discs", "++-", "not inside(p3, p1, p2)"),
        ("{ x : a/x + b >= 0 } for a, b", "+-", "true"),
        (plane("a x + b >= 0", "a, b"), "---", "p1.x = p2.x < p3.x"),
        ("{ x : x^3 + x^2 >= a x + b } for a, b", "-+-", "p1 < p2 < p3"),
        ("{ x : x^2 >= a x + b } for a, b", "+-+", "p1 < p2 < p3"),
        ("thresholds", "+*", "p1 < p2"),
    ],
)
def test_the_facts_about_values_rule_out_no_labeling_that_can_be_had(family, labels, condition):
    assert check_of(family, labels, condition).on_meetings() is None


def test_nor_do_the_facts_about_orientations_where_four_points_are_in_a_line():
    condition = "inside(p2, p1, p4) and inside(p3, p1, p4) and not collinear(p1, p4, p5)"
    assert check_of("halfplanes", "+++++", condition).on_orientations() is None


def test_a_counterexample_lies_in_the_domain_and_meets_the_condition():
    check = check_of(WHOLE_INTERVALS, "++", "p1 < p2")
    tries = (((0,), (1,)), ((0,), (HALF,)), ((1,), (0,)))
    assert list(map(check.is_counterexample, tries)) == [True, False, False]
    assert list(map(Cover(check.setting, [FALSE]).is_gap, tries)) == [True, False, True]


def test_points_are_named_as_the_class_has_them_and_a_condition_speaks_only_of_them():
    with pytest.raises(Undefined):
        Setting(resolved("halfplanes").domain, [Var("p")])
    with pytest.raises(Unevaluable):
        Setting(resolved("thresholds").domain, [Var("p")]).in_coordinates(read("p < t"))


def test_a_model_that_the_solver_only_imagines_shows_nothing():
    assert check_of("thresholds", "+", NEVER.format("p1")).on_coordinates(5000) is None
    assert not rank_law._has_both_constant_labelings(formula("exp(x) + a^2 >= x + 1"))
    empty = formula(f"{{ x : x > a }} for a where {NEVER.format('a')}")
    assert inclusion._by_solver(empty, [formula("x >= a")]) is None
    nowhere = Domain(axes(1), on_the_line(NEVER.format("x")))
    rays = [Formula(nowhere, (), on_the_line(each)) for each in ("x >= 1", "x >= 2")]
    assert size._telling_points(SimpleNamespace(domain=nowhere), rays) is None


def test_every_point_that_is_proposed_lies_in_the_domain():
    assert not free_points._is_shattered(resolved(WHOLE_INTERVALS), ((0,), (HALF,)))
    assert most_by_orders(resolved("sqrt(x - 1) >= a"), 2).points is None
    assert min(x for points in sample_sets(formula("sqrt(x - 2) >= a").domain, 2, 5) for (x,) in points) == 2


def test_hypotheses_that_differ_only_outside_the_domain_are_the_same():
    ray = Formula(Domain(axes(1), on_the_line("x >= 0")), (A,), on_the_line("x >= a"), read("a <= 0"))
    assert not size._has_a_moving_boundary(ray)
    assert value("subclass(({ x : x + 0 sqrt(x) > -1 }), ({ x : x + 0 sqrt(x) >= a } for a where a >= 0))")


def test_an_equation_is_no_threshold():
    assert free_points.shattered_set(resolved("{ x : x != a and x != b } for a, b"), 2).points
    assert most_by_orders(resolved("x = a"), 2) is None


@pytest.mark.parametrize("pair", [("x >= a", "{ x : x <= a } for a where a > 2000"), ("0 <= x <= a", "x <= a")])
def test_a_law_by_order_needs_room_for_every_piece_and_a_guard_that_all_share(pair):
    assert order_law._law_of(list(map(formula, pair))) is None


def test_a_law_by_rank_needs_every_piece_to_be_free_and_every_coordinate_to_be_real():
    few = plane("y <= a x + b", "a, b where a^2 + b^2 < 1")
    assert rank_law.law_by_rank(resolved(f"union({plane('y >= a x + b', 'a, b')}, {few})")) is None
    assert not rank_law._has_both_constant_labelings(formula(HALF_WHOLE))


@pytest.mark.parametrize(
    "text", ["size(polynomials(k))", "size({ x : x >= a } for a where 0 <= a <= c)", "size({1, 2})"]
)
def test_there_is_no_closed_form_for_what_is_only_sometimes_infinite_or_is_no_class(text):
    assert closed_form(read(text)) is None


def test_an_ill_formed_class_is_not_counted():
    with pytest.raises(Undefined):
        value("count(({ x : x > a + 1/0 } for a), {0})")
    with pytest.raises(Undefined):
        resolved(app("finite", app("set", Labels("+*"), Labels("--"))))


def test_a_labeling_is_shared_out_among_independent_parts():
    own = formula("{ x : a <= x <= b } for a, b where a > -5 and b < 5")
    assert [part.constraint for part in independent_parts(own)[1]] == [read("a > -5"), read("b < 5")]
    assert isinstance(FormulaPiece(own)._by_parts(((0,), (1,), (2,)), "-+-"), Realized)


def test_a_wrong_triangle_is_not_believed(monkeypatch):
    monkeypatch.setattr(polygons, "separating_triangles", lambda *_: [((-9, -9), (30, -9), (-9, 30))])
    points = ((0, 0), (0, 1), (1, 0), (1, 1), (2, 2))
    assert isinstance(polygons.Triangles().realize(points, "++++-"), Undecided)


def test_nor_are_wrong_parameters(monkeypatch):
    monkeypatch.setattr(FormulaPiece, "realize", lambda *_: Realized((("a", ONE),)))
    assert isinstance(resolved("thresholds").realize(((0,),), "+"), Undecided)


def test_nor_are_weights_that_refute_nothing(monkeypatch):
    monkeypatch.setattr(separation, "solve_inequalities", lambda *_: Contradiction((1, 1)))
    own = formula("{ x : a x + b >= 0 } for a, b")
    with pytest.raises(Unevaluable):
        separation.Separation(single_form(own), own.domain, ((0,), (1,))).certificate(Contradiction((1, 1)), "+-")


def test_a_witness_has_the_values_that_were_written():
    corners, minus_one = as_set("{(0, 0), (1, 0), (0, 1)}"), read("-1")
    for family, given in (("triangles", {"vertices": corners}), ("signed(thresholds)", {"a": ZERO, "s": minus_one})):
        assert parameters_in_full(read(family), given, ClassMeaning()) == list(given.values())
    with pytest.raises(Undefined):
        labels_by(read("intervals(2)"), {"a1": ZERO, "b1": ONE, "b2": ONE}, as_set("{0}"))


def test_an_irrational_multiple_of_a_vector_cuts_no_new_cell():
    assert count_cells([(2, 1), (evaluate(read("2 sqrt(2)")), evaluate(read("sqrt(2)")))]) == 2


def test_what_is_too_close_to_tell_apart_gets_no_rational_in_its_place():
    with pytest.raises(Unevaluable):
        exact_vectors([(read("pi"), 0, 1), (read("pi + 10^-40"), 0, 1), (0, 0, 1)])
    with pytest.raises(Unevaluable):
        triangles._three_between(1, 1)


def test_hulls_meet_only_in_written_coordinates():
    with pytest.raises(Unevaluable):
        meeting_formula(app("inside", Var("p", Sort.POINT), read("(0, 0)"), read("(1, 1)")), "")


@pytest.mark.parametrize("family", ["parities(2)", "intervals(0)", "{ x in {1/2, 1} : x >= a } for a"])
def test_labelings_are_listed_only_on_the_whole_line(family):
    with pytest.raises(Unevaluable):
        is_exact_list(listing(read(family)))


def test_a_list_is_tried_only_where_all_its_names_are_whole():
    assert failing_labeling(listing("thresholds", "j >= k + t", first="2")) is None


def test_a_shape_is_not_mistaken_for_one_like_it():
    assert not windows._is_continuous(read("0^x"))
    assert not charts._is_almost_always_true(read("x != x"))
    assert comparison(read("x >= 1")) is None
    assert isinstance(Linearisation().statement(read("x in {1, 2}")), Var)


def test_a_range_is_unrolled_and_a_weight_is_inverted():
    assert spelled_out(read("forall i in 1..2: x > i")) == read("x > 1 and x > 2")
    inverse = invert((expand(read("exp(a)")),), (A,), TRUE)
    assert inverse.values == ((A, app("ln", inverse.slots[0])),)
