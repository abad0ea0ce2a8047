"""Each condition of definedness, and each exact comparison, at the very point where it fails."""

import sys
from fractions import Fraction

import pytest

from tests.support import problem
from vcproofs.logic.definedness import conditions
from vcproofs.logic.evaluation import evaluate, holds
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Bind, Num, Var, app, literal, number
from vcproofs.logic.values import is_exact
from vcproofs.notation.reading import read

X, INDEX = Var("x"), Var("i", Sort.INTEGER)
UNDEFINED = [
    ("log(x, 2)", 0, "logarithm"),
    ("log(2, x)", 0, "base"),
    ("x^(x - 1)", 0, "division"),
    ("0^x", -1, "division"),
    ("(-2)^x", Fraction(1, 2), "power"),
    ("x^(-1/2)", 0, "power"),
    ("C(x, 0)", Fraction(1, 2), "binomial"),
    ("C(1, x)", Fraction(1, 2), "binomial"),
    ("ln(0)", 0, "logarithm"),
    ("x^-1", 0, "division"),
    ("f(x)", Fraction(1, 2), "argument"),
    ("growth(thresholds, x)", Fraction(1, 2), "size"),
    ("growth(thresholds, x)", -1, "size"),
    ("vcdim(boxes(x))", Fraction(3, 2), "size"),
    ("vcdim(boxes(x))", 0, "size"),
    ("x - infinity", 0, "infinite"),
    ("sum(infinity, i, 0, x)", 0, "infinite"),
    ("log(infinity, 1/2)", 0, "infinite"),
    ("if(x = 0, infinity, 0)", 0, "infinite"),
    ("sum(1, i, infinity, x)", 0, "infinite"),
    ("x infinity", 0, "infinite"),
]


@pytest.mark.parametrize(("text", "x", "reason"), UNDEFINED)
def test_a_condition_fails_where_the_term_has_no_value(text, x, reason):
    term = problem(text, "real x; function f(integer)")[0]
    assert next(each.reason for each in conditions(term) if not holds(each.statement, {X: x})) == reason


@pytest.mark.parametrize("text", ["x > 0 and ln(x) > 0", "if(x > 0, ln(x), 0)", "x^0"])
def test_a_guarded_term_is_defined_where_its_guard_fails(text):
    assert all(holds(each.statement, {X: 0}) for each in conditions(read(text)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ln(0)", "logarithm"),
        ("log(2, 0)", "base"),
        ("0^(-1/2)", "division"),
        ("(-2)^(1/2)", "power"),
        ("(-2)^sqrt(2)", "power"),
        ("algebraic(3, -2, 0, 1)", "mismatch"),
        ("algebraic(0, -2, 0, 1)", "mismatch"),
        ("sum(infinity, i, 0, 0)", "infinite"),
    ],
)
def test_the_evaluator_gives_no_value(text, reason):
    with pytest.raises(Undefined) as error:
        evaluate(read(text))
    assert error.value.reason == reason


def test_a_function_of_integers_has_no_value_between_them():
    function = Var("f", takes=(Sort.INTEGER,))
    with pytest.raises(Undefined, match="argument"):
        evaluate(app("apply", function, number(Fraction(1, 2))), {function: Bind("lambda", (INDEX,), INDEX)})


@pytest.mark.parametrize(
    "text",
    [
        "exp(10^-40) = 1",
        "exp(10^-40) <= 1",
        "sqrt(2) = sqrt(2) + 10^-40",
        "sqrt(2) < sqrt(2)",
        "floor(exp(-10^-40)) = 1",
        "floor(10^40 e) = floor(10^40 e + 1)",
        "log(8 + 10^-40, 2) = 3",
        "log(9, 2) = 3",
        "3^(1/2) = 1",
        "(-1)^2 = -1",
        "2^-1 = 2",
        "sin(pi + 1) = 0",
        "sin(pi^2) = 0",
        "sin(2 pi^2) = 0",
        "sin(pi^2/2) = 1",
        "sin(pi pi) = 0",
        "sin(pi/pi) = 0",
        "sin(1) = 0",
        "exp(1) = 1",
        "(1, 2) = (1, 3)",
        "(1, 2) = (1, 2, 3)",
        "{1, 2} = {1, 3}",
        "3 in {1, 2}",
        "1 < 2 and 2 < 1",
        "forall i in 0..1: i = 0",
        "infinity < infinity",
        "C(2, 3) > 0",
        "0.04296 ~= 0.0429",
    ],
)
def test_a_near_miss_is_false(text):
    assert evaluate(read(text)) is False


@pytest.mark.parametrize("text", ["{e} = {e + 10^-9000}", "{(e, 1)} = {(e + 10^-9000, 1)}", "exp(10^-9000) <= 1"])
def test_balls_that_overlap_decide_nothing(text):
    with pytest.raises(Unevaluable):
        holds(read(text))


@pytest.mark.parametrize("text", ["n + x", "if(n > 0, n, x)", "n^-1", "n^0.5", "n^n", "x^2", "sum(x, i, 0, n)"])
def test_what_may_be_a_fraction_is_no_integer_by_its_form(text):
    assert problem(text, "integer n")[0].sort is Sort.REAL


def test_terms_with_the_same_hash_may_differ():
    large = Num(sys.hash_info.modulus)
    assert hash(large) == hash(Num(0)) and large != Num(0)


def test_a_set_with_a_ball_in_it_is_not_exact():
    assert not is_exact(evaluate(read("{1, e}")))


def test_a_fraction_over_zero_is_no_numeral():
    assert literal(app("/", Num(1), Num(0))) is None


def test_a_bound_variable_is_not_replaced():
    term = Bind("sum", (INDEX,), INDEX, (Num(0), INDEX))
    assert evaluate(substitute(term, {INDEX: Num(3)})) == 6
