"""Substitution, definedness, exact evaluation and budgets."""

import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import problem
from vcproofs.logic.algebraic import Algebraic, real_roots
from vcproofs.logic.budget import OutOfBudget, TooLarge, allowance, attempt, remembered, spend
from vcproofs.logic.definedness import conditions, defined
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import nameless, substitute
from vcproofs.logic.terms import App, Var, app, number
from vcproofs.logic.values import Infinite, term_of
from vcproofs.notation.printing import plain
from vcproofs.notation.reading import read

X, Y = Var("x"), Var("y")


def test_substitution_does_not_capture():
    term, _ = problem("sum(i j, i, 0, j)", "integer j")
    moved = substitute(term, {Var("j", Sort.INTEGER): Var("i", Sort.INTEGER)})
    assert plain(moved) == "sum(i'*i, i', 0, i)"
    assert evaluate(moved, {Var("i", Sort.INTEGER): 3}) == 18


def test_substitution_is_simultaneous_and_leaves_bound_names_alone():
    assert plain(substitute(read("x/y"), {X: Y, Y: X})) == "y/x"
    assert substitute(read("forall x: x > 0"), {X: Y}) == read("forall x: x > 0")


def test_a_let_function_does_not_capture_its_argument():
    assert evaluate(problem("sum(B(i), i, 1, 2)", "let B(n) = sum(n i, i, 1, n)")[0]) == 1 + 6


def test_terms_that_differ_in_bound_names_only_are_alike():
    assert nameless(read("sum(i, i, 0, n)")) == nameless(read("sum(j, j, 0, n)")) != nameless(read("sum(n, j, 0, n)"))


def test_a_term_survives_pickling():
    term = read("vcdim({ x : a <= x } for a) + sum(i, i, 0, 3) > 0.5")
    assert pickle.loads(pickle.dumps(term)) == term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("2^-1 + 3^2/2", 5),
        ("0^0", 1),
        ("prod(i, i, 3, 2) + sum(i, i, 5, 2)", 1),
        ("floor(-1/2) + ceil(sqrt(2))", 1),
        ("(sqrt(2) + sqrt(3))^2 - 2 sqrt(6)", 5),
        ("8^(2/3) + log(1/8, 2)", 1),
        ("cos(pi/3) + sin(pi)", Fraction(1, 2)),
        ("floor(10^30 ln(2)) - 693147180559945309417232121458", 0),
        ("C(10, 3) + C(3, 10) + 4!", 144),
        ("if(1 < 2, 7, 1/0)", 7),
        ("2 infinity + 1", Infinite.INFINITY),
        ("size({1, 2, 1})", 2),
        ("{1, 2} = {2, 1, 2} and (1, 2) != (2, 1)", True),
        ("0.04295 ~= 0.0429 and not 0.04296 ~= 0.0429 and 5954 ~= 5950", True),
        ("0 > 1 and 1/0 > 0", False),
    ],
)
def test_evaluation_is_exact(text, value):
    assert evaluate(read(text)) == value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0/0", "division"),
        ("0^-1", "division"),
        ("1/(sqrt(2)^2 - 2)", "division"),
        ("ln(0)^0", "logarithm"),
        ("0 sqrt(-1)", "root"),
        ("(-8)^(1/3)", "power"),
        ("log(2, 1)", "base"),
        ("log(2, -2)", "base"),
        ("(1/2)!", "factorial"),
        ("(-1)!", "factorial"),
        ("C(-1, 0)", "binomial"),
        ("C(2, 1/2)", "binomial"),
        ("sum(i, i, 0, 5/2)", "limits"),
        ("sum(1/i, i, -1, 1)", "division"),
        ("infinity - infinity", "infinite"),
        ("0 infinity", "infinite"),
        ("1 > 0 or 1/0 > 0", "division"),
    ],
)
def test_the_evaluator_and_the_conditions_agree_on_why_a_term_is_undefined(text, reason):
    with pytest.raises(Undefined) as error:
        evaluate(read(text))
    assert error.value.reason == reason
    assert next(each.reason for each in conditions(read(text)) if not holds(each.statement)) == reason


def test_balls_never_decide_an_equality():
    with pytest.raises(Unevaluable):
        holds(read("ln(6) = ln(2) + ln(3)"))


def test_a_very_long_sum_is_not_attempted():
    with pytest.raises(TooLarge):
        evaluate(problem("sum(i, i, 0, n)", "integer n")[0], {Var("n", Sort.INTEGER): 10**9})


SMALL = st.sampled_from([-2, -1, Fraction(-1, 2), 0, Fraction(1, 2), 1, 2, 3])
TERMS = st.recursive(
    SMALL.map(number) | st.just(X),
    lambda parts: (
        st.builds(app, st.sampled_from(["+", "*", "/", "^", "C"]), parts, parts)
        | st.builds(app, st.sampled_from(["sqrt", "ln", "!", "neg", "floor"]), parts)
    ),
    max_leaves=4,
)


@given(TERMS, SMALL)
def test_a_term_has_a_value_just_where_its_conditions_hold(term, x):
    try:
        expected = holds(defined(term), {X: x})
        evaluate(term, {X: x})
    except Undefined:
        assert not expected
    except (Unevaluable, TooLarge):
        return
    else:
        assert expected


@given(st.lists(st.integers(-5, 5), min_size=2, max_size=5).filter(lambda each: each[-1]))
def test_a_root_is_exact_and_its_term_has_its_value(coefficients):
    roots = real_roots(coefficients)
    assert roots == sorted(set(roots))
    for root in roots:
        assert sum(each * root**power for power, each in enumerate(coefficients)) == 0
        assert evaluate(term_of(root)) == root


def test_close_algebraic_numbers_are_ordered():
    root = evaluate(App("sqrt", (number(2),)))
    assert isinstance(root, Algebraic)
    assert root < root + Fraction(1, 10**60) and not root < root


def test_an_attempt_that_overruns_leaves_the_rest_of_the_budget():
    with allowance(100) as account:
        assert attempt(30, lambda: spend(1000)) is None
        assert account.spent == 30
        with pytest.raises(OutOfBudget):
            attempt(500, lambda: spend(71))


def test_a_remembered_result_costs_what_it_did_the_first_time():
    calls = []

    @remembered
    def work(units):
        calls.append(units)
        spend(units)
        return units

    with allowance(100) as account:
        assert (work(40), work(40), account.spent, calls) == (40, 40, 80, [40])
        with pytest.raises(OutOfBudget):
            work(40)
