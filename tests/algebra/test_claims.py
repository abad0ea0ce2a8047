"""True claims are proved, and their near misses are refuted, and are beyond the prover even with no search."""

from pathlib import Path

import pytest

from tests.support import decided, problem
from vcproofs.algebra.limits import limit_of
from vcproofs.algebra.routine import Effort, prove, unproved_condition
from vcproofs.decide.meaning import FullMeaning
from vcproofs.lemmas.catalogue import library
from vcproofs.lemmas.rules import rules_of
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Proved, Refuted


def claims(verdict):
    given = ""
    for line in Path(__file__).with_name("claims.txt").read_text("utf-8").splitlines():
        word, _, text = line.partition(" ")
        if word == "given":
            given = text
        elif word == verdict:
            yield pytest.param(text.strip(), given, id=text.strip())


@pytest.mark.parametrize(("claim", "given"), list(claims("proved")))
def test_a_true_claim_is_proved(claim, given):
    assert isinstance(decided(claim, given), Proved)


@pytest.mark.parametrize(("claim", "given"), list(claims("refuted")))
def test_a_false_claim_is_refuted_at_a_point_of_its_domain(claim, given):
    outcome = decided(claim, given)
    assert isinstance(outcome, Refuted)
    statement, hypotheses = problem(claim, given)
    assert all(holds(each, outcome.values, FullMeaning()) for each in hypotheses)
    try:
        assert not holds(statement, outcome.values, FullMeaning())
    except Undefined as error:
        assert outcome.reason in (error.reason, None)


@pytest.mark.parametrize(("claim", "given"), list(claims("refuted")))
def test_the_prover_alone_never_shows_a_false_claim(claim, given):
    """`decide` looks for a counterexample first, which would hide a law that lacks its side condition."""
    statement, hypotheses = problem(claim, given)
    assert unproved_condition(statement, hypotheses) or not prove(statement, hypotheses, up_to=Effort.CASES)


SOMETIMES_INFINITE = "class H, G; vcdim(G) = 7"
IN_SPACE = "point a, b, c, d; a = (0,0,0); b = (1,0,0); c = (0,1,0); d = (0,0,1)"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("max(vcdim(G), vcdim(H)) < vcdim(G) + vcdim(H) + 1", SOMETIMES_INFINITE),
        ("vcdim(H) < infinity", f"{SOMETIMES_INFINITE}; floor(sqrt(vcdim(H))) >= vcdim(G)"),
        ("ln(vcdim(H)) < vcdim(H)", "class H; vcdim(H) > 7; forall x: x > 0 => ln(x) < x"),
        ("if(1 > 0, vcdim(H), 0) < infinity", "class H"),
        ("sum(1, i, 1, vcdim(H)) < infinity", "class H"),
        (library()["radon"].statements[0], IN_SPACE),
    ],
)
def test_a_law_is_not_used_at_infinity_or_outside_the_plane(claim, given):
    statement, hypotheses = problem(claim, given)
    shown = prove(statement, hypotheses, rules_of("radon"), Effort.LINEAR)
    assert unproved_condition(statement, hypotheses) or not shown


@pytest.mark.parametrize("sequence", ["1/(1 + n (n ln(1 + a/n) - 37)^2)", "1/(1 + n ln(a + 1/n)^2)"])
def test_a_limit_is_not_found_where_constants_may_cancel(sequence):
    with pytest.raises(Unevaluable, match="may cancel"):
        limit_of(*problem(f"limit({sequence}, n, infinity)", "a > 0"))


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("limit(sum(1/i, i, 1, N), N, infinity) < infinity", ""),
        ("limit((-1)^N, N, infinity)^2 >= 0", ""),
        ("not (exists real x: x > 1 and limit(x^N, N, infinity) = infinity)", ""),
        ("x = 1", "limit(sum(1/i, i, 1, N), N, infinity) = infinity"),
        ("limit(x^N, N, infinity) < infinity", "x > 0; limit(x^N, N, infinity) > 0"),
        ("least(N, 2^N < N)^2 >= 0", ""),
        ("sum(i + 0 least(k, k < x), i, 1, N) = N(N+1)/2", "integer N; N >= 1"),
        ("growth({x : x >= a + ln(t)} for a, 1) >= 1", ""),
        ("forall real x: least(N, N x > 1) >= least(N, N x > 1)", "least(N, N x > 1) > 0"),
        ("vcdim(intersection(G, H)) >= 0", "class G, H"),
        ("vcdim({x : x > a} for a where a^2 < c) >= 0", ""),
        ("rademacher(H, S) >= 0", "class H; points S"),
        ("rademacher(intersection(G, H), S) >= 0", "class G, H; points S; size(S) >= 1"),
        ("growth(intersection(G, H), N) >= 1", "class G, H; integer N; N >= 0"),
    ],
)
def test_what_may_be_endless_missing_or_empty_is_not_taken_for_a_number(claim, given):
    assert not isinstance(decided(claim, given), Proved)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("vcdim(intersection(G, H)) >= 0", "class G, H; size(intersection(G, H)) >= 1"),
        ("rademacher(H, S) >= 0", "class H; points S; size(S) >= 1"),
        ("growth({x : x >= a + ln(t)} for a, 1) >= 1", "t > 0"),
        ("growth(intersection(finite(+-), finite(-+)), 2) = 0", ""),
        ("least(N, f(N) > 0) > 2", "function f(integer); least(N, f(N) > 0) > 3"),
    ],
)
def test_what_is_given_to_exist_does(claim, given):
    assert isinstance(decided(claim, given), Proved)


def test_a_limit_that_is_not_found_is_not_called_finite():
    assert not isinstance(decided("limit(C(2N, N), N, infinity) = infinity"), Refuted)


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("Pr(abs(X) > 1) <= Pr(X > 1) + Pr(X < -1)", True),
        ("Pr(abs(X) > 1) <= max(Pr(X > 1), Pr(X < -1))", False),
        ("Pr(abs(X - mu) > eps) <= 2 exp(-2 N eps^2)", True),
        ("Pr(abs(X - mu) > eps) <= exp(-2 N eps^2)", False),
    ],
)
def test_no_case_about_one_outcome_is_assumed_inside_a_probability(claim, is_true):
    statement, hypotheses = problem(claim, "random X; integer N; N >= 1; real mu; eps > 0; mean_of(X, N, mu)")
    assert prove(statement, hypotheses, rules_of("hoeffding" if "N" in claim else "union_bound")) == is_true
