"""The evaluator that confirms counterexamples about sets agrees with the tests' own, or gives no value."""

from collections import Counter
from random import Random

import pytest

from tests.kernel import model
from tests.kernel.small_sets import MODEL, NAMES, points_for, random_term, read
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.finite_sets import value_of
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.terms import App, Bind, subterms
from vcproofs.logic.types import IllTyped, type_of
from vcproofs.logic.values import Pair


def converted(value):
    if isinstance(value, model.Pair):
        return Pair(converted(value.first), converted(value.second))
    return frozenset(map(converted, value)) if isinstance(value, frozenset | list) else value


def value(term, point=()):
    return value_of(term, {name: converted(each) for name, each in dict(point).items()}, ClassMeaning())


def outcome(term, point):
    """The tests' evaluator stops at the first part that settles a statement, so it may miss an undefined one."""
    try:
        found = value(term, point)
    except Unevaluable:
        return "unevaluable"
    except Undefined as error:
        if any(isinstance(each, App | Bind) and each.op in ("or", "forall") for each in subterms(term)):
            return "undefined"
        with pytest.raises(model.NoValue):
            MODEL.value(term, point)
        return error.reason
    try:
        assert found == converted(MODEL.value(term, point)), (term, point)
    except model.NoValue:
        return "passed over"
    return found if isinstance(found, bool) else "agreed"


@pytest.mark.parametrize("kind", ["Statement", "Number", "Set", "Family"])
def test_a_random_term_has_the_value_that_the_tests_find(kind):
    dice, outcomes = Random(0), Counter()
    for _ in range(1500 if kind == "Statement" else 500):
        term = random_term(kind, dice, 4)
        try:
            type_of(term)
        except IllTyped:
            continue
        outcomes.update(outcome(term, point) for point in points_for(term, dice, 3))
    assert min(outcomes[each] for each in ((True, False) if kind == "Statement" else ("agreed",))) > 1000
    assert outcomes["unevaluable"] + outcomes["passed over"] < outcomes.total() / 10


@pytest.mark.parametrize(
    "text",
    [
        *("v in signs(n)", "v in space(n)", "subset(W, space(n))", "v == w", "v == vector(i, i, 1, n)", "x in reals"),
        *(
            "coordinate(v, i) > 0",
            "length(v) == n",
            "size(signs(n) & W) > 0",
            "(x, y) in hull({(0, 0), (2, 1), (i, k)})",
        ),
        *("v in filter(length(w) == 1, w, space(n))", "subset(R, integers)", "R in subsets(integers)", "U in reals"),
        *("x + x in integers", "x + 1 in filter(true, i, reals)", "size(filter(true, i, R)) == size(R)"),
        "shatters(F, each(min(i, k), i, 0, 1))",
    ],
)
def test_a_statement_has_the_value_that_the_tests_find(text):
    assert {outcome(read(text), point) for point in points_for(read(text), Random(0), 60)} & {False, True}


def test_a_number_is_a_vector_with_one_entry():
    assert value(read("0 in space(1) and (0,) in reals and not 0 in space(2)")) is True


def test_a_table_has_its_rows_and_one_value_elsewhere():
    table = {NAMES["f"]: Bind("lambda", (NAMES["i"],), read("table(i, 7, 1, 3, -2, 0.5)"))}
    assert value(read("(f(1), f(0.5 + 0.5), 2 * f(-2), f(0))"), table) == (3, 3, 1, 7)


def test_a_class_with_a_formula_is_counted_by_the_engine():
    assert value(read("count(intervals(1), S)"), {NAMES["S"]: frozenset([1, 2, 3])}) == 7


UNEVALUABLE = [
    *("size(reals)", "size(space(1))", "size(hull({(0, 0)}))", "subset(integers, A)", "domain(H)", "some(o in A, o)"),
    *("forall(o != 5, o)", "exists(i in A, i)", "forall(implies(subset(B, reals), true), B)", "trace(thresholds, A)"),
    *("pi in A", "size({pi, 2 * pi / 2})", "pair(pi, 1) == pair(pi, 1)", "infinity in reals", "size({infinity})"),
    *("A in thresholds", "thresholds == H", "vcdim(signed(H))", "subclass(thresholds, H)", "subclass(thresholds, {A})"),
    "count(thresholds | H, S)",
]
POINT = {NAMES["A"]: frozenset([1]), NAMES["S"]: frozenset([1]), NAMES["H"]: frozenset([frozenset([1])])}


@pytest.mark.parametrize("text", UNEVALUABLE)
def test_no_value_is_given_to(text):
    with pytest.raises(Unevaluable):
        value(read(text), POINT)


UNDEFINED = {
    "vcdim(H - H)": "empty",
    "greatest(1, o, A - A)": "empty",
    "greatest(infinity, o, A)": "infinite",
    "growth(H, -1)": "size",
    "signs(0.5)": "size",
    "range(0, 0.5)": "limits",
    "forall(implies(x in {0, 1}, 1 / x < 0), x)": "division",
    "nth(o, o, A, 2)": "mismatch",
    "nth(i, i, {0.5}, 1)": "mismatch",
    "coordinate((1, 2), 3)": "mismatch",
}


@pytest.mark.parametrize("text", UNDEFINED)
def test_the_reason_for_having_no_value(text):
    with pytest.raises(Undefined) as caught:
        value(read(text), POINT)
    assert caught.value.reason == UNDEFINED[text]


@pytest.mark.parametrize(
    "text", ["range(1, 5000)", "signs(100)", "subsets(range(1, 11))", "times(range(1, 4000), range(1, 4000))"]
)
def test_a_large_set_is_not_listed(text):
    with pytest.raises(TooLarge):
        value(read(text))
