"""Only `Unsatisfiable` proves, so formulas that have a model must never get it, whatever the engine."""

import pytest

from tests.support import problem
from vcproofs.logic.evaluation import holds
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Var
from vcproofs.solvers.elimination import without_quantifiers
from vcproofs.solvers.limits import limit_at_infinity
from vcproofs.solvers.smt import Engine, Unknown, Unsatisfiable, solve
from vcproofs.solvers.smtlib import OutsideFragment, Script

X = Var("x")


def read(text):
    return problem(text, "integer n, m; real x")[0]


@pytest.mark.parametrize("engine", [Engine.GENERAL, Engine.REAL], ids=lambda each: each.name)
@pytest.mark.parametrize(
    "text",
    [
        "0 < x < 1",
        "0 < x + n < 1",
        "0 < n/2 < 1",
        "0 < 0.5 n < 1",
        "n m > 1 and n < 0",
        "x = -1/2 and x < 0",
        "x = 0.5 and x < 1",
        "x = sqrt(2) and x > 1.414",
        "forall integer k: k^2 >= k",
        "forall z: forall integer k: k >= 1 or k <= 0 or z > z",
        "forall k in 1..2: k >= 1",
    ],
)
def test_what_has_a_model_is_not_unsatisfiable(text, engine):
    assert not isinstance(solve([read(text)], engine, 500), Unsatisfiable)


def test_a_quantified_integer_beside_a_real_is_not_relaxed():
    mixed = problem("forall integer k: forall z: k >= 1 or k <= 0 or z > z")[0]
    both = type(mixed)("forall", (*mixed.variables, *mixed.body.variables), mixed.body.body)
    with pytest.raises(OutsideFragment):
        Script([both], integers=False)


def test_running_out_of_work_is_not_an_answer():
    assert isinstance(solve([read("n^3 + m^3 = 33^3 and n > 0 and m > 0")], work=1), Unknown)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("exists y: y = x and y = 2", "x = 2"),
        ("exists y: x - y > 1 and y > 0", "x > 1"),
        ("exists y: y = x + n and y > 1", "x + n > 1"),
        ("exists y: y = abs(x) + abs(x - 1) and y > 1", "x < 0 or x > 1"),
    ],
)
def test_elimination_keeps_the_meaning_or_gives_nothing(text, meaning):
    found = without_quantifiers(read(text))
    for point in ({X: x, Var("n", Sort.INTEGER): 1} for x in (-1, 0, 1, 2)) if found else ():
        assert holds(found, point) == holds(read(meaning), point)
    assert found or "abs" in text


@pytest.mark.parametrize(("text", "limit"), [("-x", None), ("2 + 1/x", "2"), ("sin(x)", None), ("x", "infinity")])
def test_a_limit_is_infinity_only_when_it_is_plus_infinity(text, limit):
    assert limit_at_infinity(read(text)) == (limit and read(limit))
