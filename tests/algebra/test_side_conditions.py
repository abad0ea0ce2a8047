"""Claims that are false just where a side condition fails. The prover meets them with no search to shield it."""

import re

import pytest

from tests.support import problem
from vcproofs.algebra import routine
from vcproofs.algebra.induction import hypothesis_at
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.limits import limit_of
from vcproofs.algebra.ranges import Range
from vcproofs.algebra.ranking import instances
from vcproofs.algebra.routine import Effort, prove, unproved_condition
from vcproofs.algebra.rules import Rule, rule_of
from vcproofs.algebra.shapes import follows_by_shape, restates, shape
from vcproofs.algebra.termwise import between_inner_sums
from vcproofs.algebra.univariate import _is_smooth, _Line, first_failure, least
from vcproofs.decide.meaning import FullMeaning
from vcproofs.lemmas.catalogue import library
from vcproofs.lemmas.rules import rules_of, states
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import NO_MEANING, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import ZERO, App, Bind, Var, all_of, app, implies, number, variables_of
from vcproofs.notation.printing import plain

NAMES = (
    "integer m, n; real x, y; class G, H; function f(integer), g(real); event A, B, E(integer), F(integer); random X"
)
N = Var("n", Sort.INTEGER)


def read(text, given=""):
    return problem(text, f"{NAMES}; {given}".rstrip("; "))


def rows(table):
    return [
        pytest.param(*map(str.strip, line.split("|")), id=" ".join(line.split())) for line in table.strip().splitlines()
    ]


def point_of(values, *terms):
    """`n = 1; f = i^2`, where the argument of a function is always i."""
    variables = {each.name: each for each in variables_of(*terms)}
    point = {}
    for name, text in (each.split(" = ", 1) for each in values.split("; ") if each):
        takes = variables[name].takes
        index = Var("i", *takes)
        value = problem(text, f"{index.sort} i")[0]
        point[variables[name]] = Bind("lambda", (index,), value) if takes else value
    return point


def assert_false_at(values, statement, hypotheses=()):
    point = point_of(values, statement, *hypotheses)
    assert holds(substitute(all_of(hypotheses), point), meaning=FullMeaning())
    assert not holds(substitute(statement, point), meaning=FullMeaning())


# The claim, the givens, and a point at which the givens hold and the claim does not.
FALSE = """
x != 0 => 1/x = 7/x^2 | | x = 1
x != 0 | x != 0 => 1/x > y | x = 0; y = 0
x >= 0 | x >= 0 => sqrt(x) > y | x = -1; y = 0
x^2 = 4 => x^13 >= 0 | | x = -2
x^(1/13) <= x | x > 0 | x = 1/2
x^13 x^13 = x^2 | x > 0 | x = 2
x^-13 = 1 | x > 0 | x = 2
1 > 2 | |
x^14 = 1/x | x > 0 | x = 2
sqrt(x) y = 1 | x > 0; y = sqrt(x) + 0 y | x = 4; y = 2
2^n x != 1 | 1 < x < 3 | n = -1; x = 2
2^n >= 1 | | n = -1
x^n >= 1 | x > 0; n >= 0 | x = 1/2; n = 1
m^n != 1/2 | m >= 1 | m = 2; n = -1
n^x != 1/2 + n | n >= 1; x >= 0 | n = 4; x = log(9/2, 4)
x > 0 or y > 0 | x > 0 => y > 0 | x = 0; y = 0
y > 0 | x > 0 => y > 0 | x = 0; y = 0
x > 1 and y > 0 | x > 1 => y > 0 | x = 0; y = 0
x < 0 or (exists z: z^2 < 0) | | x = 0
x > 0 | x > 0 or (exists z: z > x) | x = 0
x = 0 | x = x^2 | x = 1
x^2 = 0 | x = x^2 - x | x = 2
n > 0 or n < 0 | x = n; x >= 0 | x = 0; n = 0
x <= 0 or x >= 1 | n = floor(x) | x = 1/2; n = 0
x/(x+1) + 1/(x+1) < 1 | x > 0 | x = 1
x/(x+1) + 1/(x+1) != 1 | x > 0 | x = 1
x^2 (y^2 + 1) = 0 | | x = 1; y = 0
f(m) = f(n) | | m = 0; n = 1; f = i
g(x) = f(n) | x = n | x = 0; n = 0; f = 0; g = 1
g(x) = 0 | forall integer k: g(k) = 0 | x = 1/2; g = i - floor(i)
f(1) = 0 | forall integer k: f(2k) = 0 | f = i - 2 floor(i/2)
f(1) = 0 | forall integer k: f(0) = 0 k | f = i
f(n) >= 0 | forall integer k: k >= 0 => f(k) >= 0 | n = -1; f = i
f(n) >= 0 | forall k in 0..m: f(k) >= 0 | n = -1; m = 0; f = i
g(x) >= 1/2 | forall integer k: g(k) >= 1/2 | x = 1/2; g = abs(2i - 1)
sum(f(i), i, 0, n) >= 0 | f(0) >= 0 | n = 1; f = -i
sum(f(i), i, 0, n) != 0 | forall integer k: f(k) >= 0 | n = 0; f = 0
sum(i^2, i, 1, n) < sum(i^2, i, 1, m) | 0 <= n <= m | n = 0; m = 0
sum(i^2, i, 0, n) < sum(i^2, i, 0, m) | -1 <= n < m | n = -1; m = 0
sum(2^i, i, 1, n) < sum(2^i, i, 1, m) | 0 <= n <= m | n = 0; m = 0
sum(2^i, i, 1, n) <= sum(2^i, i, 1, m) | n >= 0; m >= 0 | n = 1; m = 0
sum(i^3, i, -9, n) <= sum(i^3, i, -9, m) | -9 <= n <= m | n = -2; m = -1
sum(2^i, i, 1, n) = sum(2^i, i, 1, m) | 0 <= n <= m | n = 0; m = 1
sum(2^i, i, 1, n) = sum(2^i, i, 1, n - 1) + 2^n | | n = 0
sum(C(m, i), i, 0, m) = sum(C(m, i), i, 0, n) | 0 <= n; 0 <= m | n = 0; m = 1
sum(f(i), i, 1, n) + sum(f(i), i, n + 1, m) = sum(f(i), i, 1, m) | m >= 0; n >= 0 | n = 1; m = 0; f = 1
sqrt(sum(2^i, i, 1, n)) <= sqrt(sum(i^2, i, 1, n)) | n >= 0 | n = 1
g(n) <= sum(3^i, i, 1, n) | forall k in 1..m: g(k) <= sum(2^i, i, 1, k); n >= 0 | n = 0; m = 0; g = 1
2^n > 1 | n >= 0 | n = 0
n! <= 1 | n >= 0 | n = 2
x^n >= 0 | n >= 0 | x = -1; n = 1
(n - m) C(n, m) = n! /(m! (n - m - 1)!) + 1 | 0 <= m < n | n = 1; m = 0
vcdim(H) < vcdim(H) + 1 | | H = convex
vcdim(H) + 1 <= vcdim(H) => 0 > 1 | | H = convex
vcdim(H) < infinity | vcdim(H) + 1 <= vcdim(H) | H = convex
vcdim(H) < infinity | vcdim(H) >= vcdim(H) + 1 | H = convex
vcdim(H) < infinity | vcdim(H) >= n | H = convex; n = 0
vcdim(G) != vcdim(H) | vcdim(G) = vcdim(H) + 1 | G = convex; H = convex
vcdim(G) < vcdim(H) | vcdim(G) + 1 <= vcdim(H) | G = convex; H = convex
vcdim(G) <= vcdim(H) | vcdim(H) < infinity | G = convex; H = thresholds
2 vcdim(H) + 1 > vcdim(H) + 1 | vcdim(H) >= 1 | H = convex
vcdim(H) + sum(2^i, i, 0, n) > vcdim(H) | n >= 0 | H = convex; n = 0
x > 0 | vcdim(H) >= vcdim(H) + 1 or x > 0 | H = convex; x = 0
max(vcdim(G), vcdim(H)) < vcdim(G) + vcdim(H) + 1 | | G = convex; H = convex
vcdim(H) < infinity | floor(sqrt(vcdim(H))) >= 2 | H = convex
sqrt(vcdim(H)) < vcdim(H) | vcdim(H) >= 2 | H = convex
ln(vcdim(H)) < ln(vcdim(H)) + 1 | vcdim(H) >= 1; forall z: z > 0 => ln(z) < ln(z) + 1 | H = convex
sum(2^i, i, 1, n) >= 2^n | n >= 0 | n = 0
Pr(A) <= Pr(B) | | A = true; B = false
Pr(E(m)) <= Pr(E(n)) | | m = 0; n = 1; E = i = 0
Pr(E(n)) <= Pr(F(n)) | | n = 0; E = true; F = false
Pr(A) >= 1/2 + x | x <= 0; x > 0 => Pr(X > ln(x)) >= 0 | A = false; x = 0; X = 0
if(x > 0, 1 + 0 C(3, floor(ln(x))), 0) = 1 | | x = 0
if(x > 0, 1 + 0 abs(ln(x)), 0) = 1 | | x = 0
Pr(A) <= Pr(E(n)) | | n = 1; A = true; E = false
Pr(X > 0) = Pr(X >= 0) | | X = 0
"""


@pytest.mark.parametrize(("claim", "given", "values"), rows(FALSE))
def test_the_prover_does_not_show(claim, given, values, monkeypatch):
    monkeypatch.setattr(routine, "fails_on_a_sample", lambda *_: False)
    statement, hypotheses = read(claim, given)
    # Each kind of claim is taken only as far as the methods that it is a trap for.
    effort = Effort.TERMWISE if re.search(r"sum|Pr|vcdim", claim) else Effort.NONLINEAR
    assert not prove(statement, hypotheses, up_to=Effort.CASES if re.match(r"2\^n|if", claim) else effort)
    assert_false_at(values, statement, hypotheses)


@pytest.mark.parametrize(
    ("text", "given", "wanted"), rows("1/x > 0 | x >= 0 | x != 0\nsqrt(x y) > 0 | x > 0 | x*y >= 0")
)
def test_a_condition_that_may_fail_is_left_unproved(text, given, wanted):
    assert plain(unproved_condition(*read(text, given)).statement) == wanted


UNMATCHED = """
forall integer k: g(k) > 0 | g(x) > 0
forall z: Pr(z > 1/2) <= g(z) | Pr(X > 1/2) <= 0
forall z: Pr(abs(z) > 1) = 0 | Pr(abs(X) > 1) = 0
"""


@pytest.mark.parametrize(("fact", "goal"), rows(UNMATCHED))
def test_a_variable_takes_no_value_of_a_wider_kind(fact, goal):
    found = instances(knowing(()), rule_of(read(fact)[0]), read(goal)[0], ())
    assert not any(each.name in ("x", "X") for instance in found for each in instance.free)


@pytest.mark.parametrize(
    ("variable", "values"),
    [
        (Var("v", Sort.INTEGER), "n"),
        (Var("v"), "n x"),
        (Var("v", Sort.CLASS), "H"),
        (Var("v", takes=(Sort.REAL,)), "g"),
    ],
)
def test_a_variable_takes_only_values_of_its_own_kind(variable, values):
    goal = read("f(n) + g(x) + Pr(X > 0) > vcdim(H)")[0]
    found = instances(knowing(()), Rule((variable,), app("=", variable, variable)), goal, ())
    assert " ".join(each.name for each in variables_of(*found)) == values


@pytest.mark.parametrize("given", ["a = (0, 0, 1)", "realizes(halfspaces(3), {a}, +)"])
def test_radons_theorem_is_for_the_plane(given):
    lemma = library()["radon"]
    statement, hypotheses = problem(lemma.statements[0], f"{lemma.given}; {given}")
    assert instances(knowing(()), rules_of("radon")[0], statement, hypotheses) == []


def test_a_function_takes_no_random_value():
    goal = read("Pr(abs(sum(i X, i, m, n)) > 1) = 0")[0]
    found = [each for rule in rules_of("triangle_inequality") for each in instances(knowing(()), rule, goal, ())]
    assert not any(each.random for instance in found for each in instance.free)


def test_a_lemmas_rule_keeps_its_hypotheses():
    assert not prove(
        *read("C(n, 15) <= C(m, 15)", "m >= 0; n >= 0"), rules_of.__wrapped__("binomial_monotone"), Effort.LINEAR
    )


@pytest.mark.parametrize("form", ["{} = {}", "2 {} = 2 ({})", "x y + {} = x y + {}"])
def test_pascals_rule_is_not_routine(form):
    assert not prove(*read(form.format("C(n, m)", "C(n-1, m) + C(n-1, m-1)"), "0 < m < n"), up_to=Effort.NONLINEAR)


def test_a_lemma_states_a_claim_that_is_an_instance_once_it_is_multiplied_out():
    assert states("binomial_bound", *read("C(n, m) <= n^(m - 1) n", "n >= 1; m >= 1"))


EMPTY = "{ z : z > a } for a where a^2 < 0"


@pytest.mark.parametrize(
    "text", [f"growth(({EMPTY}), n)", f"size(intersection(H, ({EMPTY})))", "size(doubled(H, {1, 2}, 1))"]
)
def test_what_may_be_empty_is_not_taken_to_have_a_member(text):
    assert knowing(()).of_atom(read(text)[0]).low == 0


def test_a_table_with_no_rows_has_no_member():
    assert knowing(()).of_atom(app("size", app("finite", App("set")))).low == 0


def test_one_throw_of_a_die_is_not_the_mean_of_two_draws():
    toss = app("if", app("<=", App("die"), number(3)), number(1), ZERO)
    with pytest.raises(Unevaluable):
        holds(app("mean_of", toss, number(2), read("1/2")[0]), meaning=FullMeaning())


@pytest.mark.parametrize("given", ["n in {1, 2}", "vcdim(H) + 1 <= vcdim(H)", "vcdim(H) >= vcdim(H) + 1"])
def test_only_a_comparison_with_a_finite_side_is_a_fact_about_a_difference(given):
    assert knowing(read("true", given)[1]).facts == ()


def test_a_sum_that_may_be_undefined_is_not_compared():
    goal = read("sqrt(sum(2^i/x, i, 1, n)) <= sqrt(sum(2^i, i, 1, n))")[0]
    assert list(between_inner_sums(knowing(()), goal)) == []


def test_moving_terms_does_not_hide_a_restatement():
    assert restates(read("2x - 2y <= 0")[0], read("y >= x")[0])


def test_the_induction_hypothesis_is_about_one_value_and_keeps_the_givens():
    claim, hypotheses = read("f(n) >= x", "x <= n; y > 0")
    assert plain(hypothesis_at(ZERO, N, claim, hypotheses)) == plain(read("forall z: z <= 0 => f(0) >= z")[0]).replace(
        "z", "x"
    )


UNLIKE = """
x^2 > 1 | x > 1
x^0 > y | x > y
2^x > y | exp(x) > y
x^2 > y | 1 > y
1/x > y | x > y
-x > y | x > -y
vcdim(G) + 1 <= vcdim(H) + 1 + n - n | vcdim(G) < vcdim(H)
vcdim(H) + 1 <= vcdim(H) | 1 <= 0
"""


@pytest.mark.parametrize(("line", "goal"), rows(UNLIKE))
def test_statements_that_differ_have_different_shapes(line, goal):
    line, goal = read(line)[0], read(goal)[0]
    assert shape(line) != shape(goal) and not follows_by_shape(goal, [line])


@pytest.mark.parametrize(("step", "claim"), rows("x <= y | x < y\nx <= 2y | x <= y"))
def test_a_lesser_step_does_not_restate_the_claim(step, claim):
    assert not restates(read(step)[0], read(claim)[0])


ON_A_LINE = """
x^4 - 2000 x^3 + 1000001 x^2 - 2000 x + 1000000 > 0 | 1 <= x <= 1000 | x = 1000
x^4 - 2000 x^3 + 1000001 x^2 - 2000 x + 999999 > 0 | x >= 1 | x = 1000
x^2 >= x | 0 <= x <= 1 | x = 1/2
x^2 - x + 1/5 > 0 | 0 <= x <= 1 | x = 1/2
x - x^2 > 0 | 0 <= x <= 1/4 | x = 0
x^2 - x >= -1/8 | 0 <= x <= 1/4 | x = 1/4
x + 1/(x - 3) < 9 | 2 <= x <= 7; x != 3 | x = 3.01
x - 1/(x - 3) > 0 | 2 <= x <= 7; x != 3 | x = 3.01
x - 2 floor(x/2) < 3/2 | 0 <= x <= 4 | x = 3/2
abs(x - 1) + x/9 > 1/2 | 0 <= x <= 2 | x = 1
exp(abs(x - 1)) + x/9 > 3/2 | 0 <= x <= 2 | x = 1
x + sin(9x) > 0 | 1/9 <= x <= 2 | x = 1/2
x^2 - e x + 3/2 > 0 | 0 <= x <= 2.7 | x = 4/3
x^2 >= 0 and x^2 < -1 | | x = 0
x + infinity > infinity | 1 <= x <= 2 | x = 1
2^n > n^2 | n >= 1 | n = 2
x > 0 and x < 3 | 1 <= x <= 4 | x = 3
"""


@pytest.mark.parametrize(("claim", "given", "values"), rows(ON_A_LINE))
def test_ranges_and_slopes_do_not_show(claim, given, values):
    statement, hypotheses = read(claim, given)
    assert first_failure(statement, *statement.free, hypotheses, NO_MEANING) is not True
    assert_false_at(values, statement, hypotheses)


@pytest.mark.parametrize("text", ["ln(x)", "1/x", "sqrt(x)"])
def test_no_slope_is_taken_across_a_point_that_has_none(text):
    k = knowing(())
    assert not _is_smooth(k, k.normal(read(text)[0]), Var("x"), k)


def test_a_function_that_stays_at_zero_is_not_positive_beside_an_open_end():
    k = knowing(read("true", "x > 0")[1])
    form = k.normal(read("x/(x + 1) + 1/(x + 1) - 1")[0])
    assert 0 in _Line(k, Var("x")).signs(form, Range(1, 3, low_open=True), 1)


def test_a_real_variable_is_not_whole_throughout_an_interval():
    statement, hypotheses = read("x! >= 1", "0 <= x <= 2")
    assert first_failure(statement, *statement.free, hypotheses, NO_MEANING) is not True


def test_the_least_integer_is_one_at_which_the_condition_is_defined():
    assert least(read("1/(n - 1) >= 0 and n/2 = floor(n/2) and n > 2")[0], N, NO_MEANING) == 4


NO_LIMIT = """
limit(sqrt(9 - k)/k, k, infinity) | | not shown to be defined
limit(k^x, k, infinity) | | depend on the sign
limit(x k, k, infinity) | | minus infinity
limit(x^k, k, infinity) | -1 <= x <= 0 | found only for
limit(1/(1 + k (k ln(1 + x/k) - 37)^2), k, infinity) | x > 0 | may cancel
"""


@pytest.mark.parametrize(("text", "given", "why"), rows(NO_LIMIT))
def test_a_limit_is_not_given(text, given, why):
    with pytest.raises(Unevaluable, match=why):
        limit_of(*read(text, given))


def test_a_limit_keeps_its_constants_apart_from_its_index():
    assert holds(app("=", limit_of(*read("limit(x k/(k + 1), k, infinity)", "x > 0")), number(7)), {Var("x"): 7})


BEYOND_A_LEMMA = """
sauer_bound | 1 | n = 7; d = 1; H = convex
polynomial_bound | 1 | n = 1; d = -2
power_sums | 0 | n = -2
"""


@pytest.mark.parametrize(("name", "place", "values"), [each.values for each in rows(BEYOND_A_LEMMA)])
def test_a_lemma_says_nothing_where_its_conclusion_fails(name, place, values):
    statement, hypotheses = problem(library()[name].statements[int(place)], library()[name].given)
    conclusion = statement.children[1] if statement.op == "=>" else statement
    point = point_of(values, statement, *hypotheses)
    assert not holds(substitute(conclusion, point), meaning=FullMeaning())
    assert holds(substitute(implies(all_of(hypotheses), statement), point), meaning=FullMeaning())


def test_hoeffding_needs_a_mean_and_a_positive_margin():
    lemma = library()["hoeffding"]
    for values in ("X = 1/2; n = 1; mu = 1/2; t = -1", "X = 1; n = 9; mu = 0; t = 1/2"):
        statement, hypotheses = problem(lemma.statements[1], lemma.given)
        point = point_of(values, statement, *hypotheses)
        assert not holds(substitute(statement, point), meaning=FullMeaning())
        assert not holds(substitute(all_of(hypotheses), point), meaning=FullMeaning())
