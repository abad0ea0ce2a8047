"""What a step may do under each value of `steps`, and what the message says that it skips."""

import pytest

from tests.support import assert_marked

RADIUS = {
    "kind": "proof",
    "given": "integer N; N >= 1; eps > 0; 0 < delta < 1",
    "claim": "2 exp(-2 N eps^2) <= delta <=> eps >= sqrt(ln(2/delta)/(2N))",
}
EXCESS = {"kind": "proof", "given": "abs(a - c) <= t; abs(b - d) <= t; c <= d", "claim": "a <= b + 2t"}
RATIOS = {"kind": "proof", "given": "integer N; N >= 1", "claim": "N/(N+2) < (N+3)/(N+5)", "lemmas": []}
LOGARITHMS = {"kind": "proof", "given": "N >= 1; 0 < t < 1", "claim": "ln(9N/t) < ln(16N/t)", "lemmas": []}
SQUARES = {"kind": "proof", "claim": "12 x y <= 4 x^2 + 9 y^2", "lemmas": []}


def through(*middles):
    return "\n  <=> ".join(("2 exp(-2 N eps^2) <= delta", *middles, "eps >= sqrt(ln(2/delta)/(2N))"))


@pytest.mark.parametrize(
    ("keys", "answer", "expected"),
    [
        (RADIUS, through("2 N eps^2 >= ln(2/delta)"), "correct"),
        (RADIUS, through("2 exp(-2 N eps^2) + ln(1) <= delta"), "undecided needs-detail 3"),
        (RADIUS, through(), "incorrect restates-claim"),
        (RADIUS | {"steps": "any"}, through(), "correct"),
        (RADIUS | {"steps": "any"}, through("N eps^2 >= ln(2/delta)"), "incorrect false-step 2"),
        (RADIUS | {"steps": "small"}, through("2 N eps^2 >= ln(2/delta)", "eps^2 >= ln(2/delta)/(2N)"), "correct"),
        (EXCESS, "a - b <= (a - c) + (d - b) <= 2t", "correct"),
        (EXCESS, "a - b = (a - c) + (c - b) <= 2t + 0", "undecided needs-detail"),
        (EXCESS, "a <= c + t", "incorrect does-not-add-up"),
        (RATIOS, "LHS = 1 - 2/(N+2) < 1 - 2/(N+5) = RHS", "correct"),
        (RATIOS, "LHS = N/(N+2) + (max(N,N) - N) < RHS", "undecided needs-detail"),
        (RATIOS, "LHS < (max(N,N) + 3)/(N+5) = RHS", "undecided needs-detail"),
        (RATIOS, "abs(N) = N\nLHS < (abs(N) + 3)/(N+5) = RHS", "undecided needs-detail"),
        (LOGARITHMS, "LHS = ln(9) + ln(N/t) < ln(16) + ln(N/t) = RHS", "correct"),
        (LOGARITHMS, "LHS = ln(9N/(t + ln(1))) < RHS", "undecided needs-detail"),
        (SQUARES, "0 <= (2x - 3y)^2 = 4 x^2 + 9 y^2 - 12 x y", "correct"),
        (SQUARES, "LHS <= 4 x^2 + 9 y^2 - (max(y, y) - y) = RHS", "undecided needs-detail"),
        (RATIOS, "LHS <= max(N,N)/(N+2) < RHS", "undecided needs-detail"),
    ],
)
def test_a_step_is_weighed_against_the_claim(keys, answer, expected):
    assert_marked(keys, answer, expected)


def test_small_steps_refuse_a_leap_that_a_hard_claim_would_allow():
    keys = {
        "kind": "proof",
        "given": "integer N, M; N >= 1; M >= 1; eps > 0; 0 < delta < 1",
        "claim": "2 M exp(-2 N eps^2) <= delta <=> eps >= sqrt((ln(M) + ln(2/delta))/(2N))",
    }
    leap = "2 M exp(-2 N eps^2) <= delta <=> eps^2 >= (ln(M) + ln(2/delta))/(2N)"
    assert_marked(keys, leap, "correct")
    assert_marked(keys | {"steps": "small"}, leap, "undecided needs-detail")


def test_the_message_says_that_the_step_is_true_and_what_it_skips():
    answer = through("eps >= sqrt((ln(2) - ln(delta))/(2N))")
    (feedback,) = assert_marked(RADIUS, answer, "undecided needs-detail 2").feedback
    assert "holds, but" in feedback.message
    assert "takes powers or roots" in feedback.message


def test_a_part_of_an_inductions_claim_that_repeats_a_given_needs_no_step():
    keys = {"kind": "proof", "given": "integer n; n >= 0", "claim": "n >= 0 and 2^n >= n + 1"}
    proof = "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1: "
    assert_marked(keys, f"{proof}2^(n+1) = 2 2^n >= 2(n+1) >= n+2", "correct")
    assert_marked(keys, f"{proof}n + 1 >= 1 >= 0", "incorrect block-does-not-add-up 3")
