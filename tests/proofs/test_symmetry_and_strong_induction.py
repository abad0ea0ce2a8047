"""Each restriction of these two rules is there because a false proof would pass without it."""

import pytest

from tests.support import assert_marked

NEAR = "real A, B, L; beta >= 0; abs(A - L) <= beta; abs(B - L) <= beta"
ORDERED = "Without loss of generality A >= B.\n"
ONE_SIDE = f"{ORDERED}Then abs(A-B) = A - B <= (L + beta) - B <= (L + beta) - (L - beta) = 2 beta"
HALVING = (
    "integer n; n >= 1; function T(integer); T(1) <= 1\n"
    "fact halving: forall integer k: k >= 2 => T(k) <= T(floor(k/2)) + 1"
)
HALVED = """otherwise:
  T(n) <= T(floor(n/2)) + 1   by halving
    <= log2(floor(n/2)) + 2   by induction
    <= log2(n/2) + 2
    = log2(n) + 1"""
FIRST = "case n = 1: T(1) <= 1 = log2(1) + 1"
FALLING = "integer n; function f(integer); fact down: forall integer k: f(k) <= f(k-1)"
DESCENT = "strong induction on n\nf(n) <= f(n-1) by down\n <= 0 by induction"

CASES = [
    ("abs(A - B) <= 2 beta", NEAR, ONE_SIDE, "correct"),
    ("abs(A - B) <= 2 beta", NEAR, ONE_SIDE.replace("Without loss of generality", "Assume"), "incorrect"),
    ("abs(A - B) <= 2 beta", NEAR, ONE_SIDE.replace("(L + beta) - B", "L - B"), "incorrect false-step 2"),
    ("max(A, B) + min(A, B) = A + B", "real A, B", f"{ORDERED}max(A, B) = A\nmin(A, B) = B", "correct"),
    (
        "max(a, b, c) <= a + b + c",
        "a >= 0; b >= 0; c >= 0",
        "WLOG a >= b >= c.\nLHS = a\nb + c >= 0",
        "correct",
    ),
    # The givens are not symmetric.
    ("abs(A - B) <= 1", "0 <= A <= 1; 0 <= B <= 2", f"{ORDERED}abs(A-B) = A - B <= 1 - B <= 1", "undecided"),
    # Nor are these, and the other case is within reach of the closing step.
    (
        "abs(A - B) <= 2",
        "0 <= A <= 1; 0 <= B <= 2",
        f"{ORDERED}abs(A-B) = A - B <= 1 - 0 <= 2",
        "undecided no-symmetry 1",
    ),
    # The goal is not.
    ("abs(A - B) = A - B + 0 A", "real A, B", f"{ORDERED}A - B >= 0\nLHS = A - B", "undecided"),
    # The sorts are not.
    ("max(A, B) = floor(max(A, B))", "integer A; real B", f"{ORDERED}LHS = A = floor(A) = RHS", "undecided"),
    # A case round it is not.
    (
        "abs(A - B) <= 1",
        "0 <= A <= 2; 0 <= B <= 2; A <= 1 or B <= 1",
        f"case A <= 1:\n  {ORDERED}  abs(A-B) = A - B <= 1 - B <= 1\n"
        "case B <= 1:\n  WLOG B >= A.\n  abs(A-B) = B - A <= 1 - A <= 1",
        "undecided",
    ),
    # A strict order leaves equality out.
    ("(A - B)^2 > 0", "real A, B", "WLOG A > B.\nA - B > 0\n(A - B)^2 = (A - B)(A - B) > 0", "undecided"),
    # Assuming the claim leaves all its work to the covering of the cases.
    ("abs(A - B) <= 2 beta", NEAR, "WLOG abs(A - B) <= 2 beta.\nLHS <= 2 beta = RHS", "undecided"),
    ("T(n) <= log2(n) + 1", HALVING, f"strong induction on n\n{FIRST}\n{HALVED}", "correct"),
    ("T(n) <= log2(n) + 1", HALVING, f"We use complete induction on n.\n{FIRST}\n{HALVED}", "correct"),
    ("T(n) <= log2(n) + 1", HALVING, "strong induction on n\nT(n) <= log2(n) + 1 by induction", "incorrect"),
    (
        "T(n) <= log2(n) + 1",
        HALVING,
        f"strong induction on n\n{HALVED.replace('otherwise', 'case n >= 2')}",
        "incorrect",
    ),
    # The integers have no least one.
    (
        "f(n) <= 0",
        f"{FALLING}; fact start: forall integer k: k <= 0 => f(k) <= 0",
        "strong induction on n\ncase n <= 0: f(n) <= 0 by start\notherwise: f(n) <= f(n-1) by down\n <= 0 by induction",
        "undecided no-least-value 1",
    ),
    ("f(n) <= 0", FALLING, DESCENT, "incorrect false-step 3"),
    # At the least value, the hypothesis says nothing.
    ("f(n) <= 0", f"{FALLING}; n >= 0", DESCENT, "incorrect false-step"),
    (
        "f(n) <= c",
        f"{FALLING}; n >= -3; f(-3) <= c",
        "strong induction on n\ncase n = -3: f(n) = f(-3) <= c\notherwise: f(n) <= f(n-1) by down\n <= c by induction",
        "correct",
    ),
]


@pytest.mark.parametrize(("claim", "given", "proof", "expected"), CASES)
def test_a_proof_or_its_near_miss(claim, given, proof, expected):
    assert_marked({"kind": "proof", "claim": claim, "given": given, "lemmas": []}, proof, expected)


def test_a_strong_induction_is_an_induction_only_if_it_uses_its_hypothesis():
    keys = {"kind": "proof", "method": "induction", "given": HALVING, "claim": "T(n) <= log2(n) + 1"}
    result = assert_marked(keys, f"strong induction on n\n{FIRST}\n{HALVED}", "correct")
    assert ("induction" in result.axioms, set(result.oracles) - {"arb"}) == (True, set())
    idle = "strong induction on n\nLHS = (n+1)(n+1) = n (n+1) + n + 1 = RHS"
    assert_marked(keys | {"claim": "(n+1)^2 = n^2 + 2n + 1"}, idle, "incorrect induction-not-used")
