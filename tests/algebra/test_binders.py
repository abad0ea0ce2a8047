"""What holds at one outcome or index is not used at all of them. No counterexample is found to most of these."""

import pytest

from vcproofs.algebra import routine
from vcproofs.logic.terms import ONE, ZERO, Bind, Var, app
from vcproofs.marking.claims import prove

TAILS = "random X; Pr(X > 13) = 2/7; Pr(abs(X) > 13) = "
FALSE_OR_UNDEFINED = [
    ("Pr(X > 17) <= Pr(X > 17 + c - d)", "random X; real c, d; c = Pr(abs(X) > 13); d = Pr(X > 13)"),
    ("Pr(limit(1/(1 + exp(N X)), N, infinity) = 0) = 1", f"{TAILS}2/7; Pr(X < -13) = 0"),
    ("Pr(X > 17 and ln(X - 50) > 0) >= 0", f"{TAILS}5/7"),
    ("Pr(X = 17 and ln(X - 50) > 0) >= 0", f"{TAILS}5/7"),
    ("exists real x: growth(thresholds, x) = 37/2", ""),
    ("exists integer d: vcdim(halfspaces(d)) < 0", ""),
    ("exists real x: sum(1, i, 1, x) = 37/2", ""),
    ("limit(vcdim(boxes(-N))/N, N, infinity) = -2", ""),
    ("limit(vcdim(boxes(N/2))/N, N, infinity) = 1", ""),
    ("n = least(N, vcdim(boxes(N/2)) >= n)", "integer n; n >= 37"),
    ("least(N, vcdim(boxes(N/2)) >= 37) = 37", ""),
    ("vcdim({x : x = vcdim(boxes(a)) and x < 0} for integer a) = 1", ""),
    ("shatters(({x : x = sum(1, i, 1, a)} for a), {1/2})", ""),
    ("limit(sqrt(vcdim(convex) + N) - sqrt(N), N, infinity) = 0", ""),
    ("limit(sqrt(vcdim(H) + N) - sqrt(N), N, infinity) = 0", "class H"),
]
TRUE = [
    ("Pr(X > 17 + c) <= Pr(X > 17)", "random X; real c; c = Pr(X > 13)"),
    ("Pr(X > 57 and ln(X - 50) > 0) >= 0", f"{TAILS}5/7"),
    ("exists integer n: growth(thresholds, n) = 37", ""),
    ("exists integer d: vcdim(halfspaces(d)) = 37", ""),
    ("limit(vcdim(boxes(N))/N, N, infinity) = 2", ""),
    ("least(N, vcdim(boxes(N)) >= 37) = 19", ""),
    ("shatters(({x : x = sum(1, i, 1, a)} for integer a), {2})", ""),
    ("limit(sqrt(vcdim(intervals) + N) - sqrt(N), N, infinity) = 0", ""),
]


@pytest.mark.parametrize(("claim", "given"), FALSE_OR_UNDEFINED)
def test_a_false_or_undefined_claim_is_not_proved(claim, given):
    decision = prove(claim, given)
    assert decision.verdict in ("refuted", "undecided")
    assert all(each.code != "internal-error" for each in decision.feedback)


@pytest.mark.parametrize(("claim", "given"), TRUE)
def test_its_true_neighbour_is(claim, given):
    assert prove(claim, given).verdict == "proved"


X, Y = Var("X", random=True), Var("Y", random=True)


def test_what_is_equal_at_one_outcome_need_not_have_equal_means():
    means = app("=", app("expectation", X), app("expectation", Y))
    assert not routine.prove(app("=>", app("=", X, Y), means), (app("bounded", X), app("bounded", Y)))


def test_a_random_name_that_an_event_binds_is_not_the_free_one():
    somewhere = app("Pr", Bind("exists", (X,), app(">", X, ZERO)))
    assert routine.prove(app("<=", app("Pr", app(">", X, ONE)), app("Pr", app(">", X, ZERO))), ())
    assert not routine.prove(app("<=", somewhere, app("Pr", app(">", X, ZERO))), ())
