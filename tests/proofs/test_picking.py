"""`pick` names something only once it is shown to exist, and what holds of it holds of no other."""

import pytest

from tests.support import assert_marked

SOME = "integer m; m >= 1; function f(integer); exists k in 1..m: f(k) > 1"
TWO = "integer m; function f(integer); exists p in 1..m: exists q in 1..m: f(p) > 2 and f(q) < 1"
CUBED = "exists integer k: f(k)^3 > f(k)"
POWERS = "f(j)^3 > f(j)^2 > f(j)"


@pytest.mark.parametrize(
    ("claim", "given", "proof", "expected"),
    [
        (CUBED, SOME, f"pick j in 1..m with f(j) > 1\n{POWERS}", "correct"),
        (CUBED, SOME, f"Choose an integer j such that f(j) > 1.\nThen {POWERS}.", "correct"),
        (CUBED, SOME, f"pick j with f(j) > 1\n  {POWERS}", "correct"),
        (CUBED, SOME, "pick j in 1..m with f(j) > 1\nf(j)^3 > f(j)^2 > 2", "incorrect false-step 2"),
        (CUBED, SOME, f"pick j in 1..m with f(j) > 2\n{POWERS}", "incorrect false-step 1"),
        (CUBED, SOME, "pick j with f(j)^3 > f(j)", "incorrect restates-claim 1"),
        ("m^2 > m", TWO, "pick p, q in 1..m with f(p) > 2 and f(q) < 1\np != q\nm >= 2", "correct"),
        ("m >= 3", TWO, "pick p, q in 1..m with f(p) > 2 and f(q) < 1\np != q", "incorrect does-not-add-up"),
        ("forall k in 1..m: f(k)^3 > f(k)", SOME, f"pick j in 1..m with f(j) > 1\n{POWERS}", "incorrect"),
        ("x > 0", "", "pick integer j with 0 < j < 1\nx > 0", "incorrect false-step 1"),
        ("x^2 + 1 >= 2x", "", "Choose a form such that the sign is plain.\nLHS = (x - 1)^2 + 2x >= 2x", "correct"),
    ],
)
def test_a_proof_or_its_near_miss(claim, given, proof, expected):
    assert_marked({"kind": "proof", "claim": claim, "given": given, "lemmas": []}, proof, expected)
