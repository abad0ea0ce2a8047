"""Proofs that pass every check but one. Most claims here are false, so any marks for them would be unsound."""

import pytest

from tests.support import assert_marked

WHOLE = "integer n; n >= 0"
HARD = "sin(x) <= abs(x)"
SQUARE = "(x+1)^2 = x^2 + 2x + 1"
EXPANDED = "LHS = (x+1)(x+1) = x (x+1) + x + 1 = RHS"
DOUBLING = "step n -> n+1: 2^(n+1) = 2 2^n >= 2(n+1) >= n+2"
FUNCTION = "integer n; function f(integer)"
NEVER_NEGATIVE = "forall integer k: f(k) >= 0"
TWO_PARTS = "x^2 + 1 > x and abs(x) > 5"
FALSE_CHAIN = "x^2 + 1 >= x + 2 > x"

# The claim, the givens, the proof, the verdict with its reason, and perhaps further keys.
FLAWED = [
    ("x >= 0", "", "assume x >= 1\n  x >= 1/2", "incorrect does-not-add-up"),
    ("x^2 >= x", "", "assume x >= 1\n  x x >= 1 x", "incorrect"),
    ("x >= 0", "", "have a: x >= 0\n  x^2 >= 0", "incorrect block-does-not-add-up 1"),
    (SQUARE, "", f"have a: x^2 >= x\n  x^2 >= 0\n{EXPANDED}", "incorrect block-does-not-add-up 1"),
    (SQUARE, "", f"{HARD}\n{EXPANDED}", "undecided needs-detail 1"),
    (SQUARE, "", f"0 sqrt(abs(x) - sin(x)) = 0\n{EXPANDED}", "undecided maybe-undefined 1"),
    (SQUARE, "", f"case {HARD}: {EXPANDED}", "undecided cases-not-shown-to-cover 1"),
    (SQUARE, "", f"case 1/x > 0: {EXPANDED}\ncase x <= 0: {EXPANDED}", "incorrect undefined-step 1"),
    (SQUARE, "", f"{EXPANDED} by sauer", "incorrect lemma-not-allowed 1", {"lemmas": []}),
    (
        "exp(x) >= x",
        "",
        "exp(x) >= 1 + x   by the exponential bound\n >= x",
        "incorrect lemma-not-allowed 1",
        {"lemmas": []},
    ),
    ("x > 0", "", "x^2 > -1 => x > 0", "incorrect"),
    ("x > 1", "", "x > 2 => x > 3/2\nx > 1", "incorrect"),
    ("x^3 + 1 > x^2", "x > 1", "1/(x - 2) * 0 = 0 => x^3 > x^2 - 0", "incorrect undefined-step 1"),
    (
        "2^n >= n + 2",
        WHOLE,
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1: 2^(n+1) = 2 2^n >= 2(n+2) >= n+3",
        "incorrect block-does-not-add-up 2",
    ),
    ("2^n >= n + 1", WHOLE, f"induction on n\nbase n = 1: 2 >= 2\n{DOUBLING}", "incorrect induction-gap 1"),
    (
        "2^n >= n + 1",
        "integer n; n >= 0 or sin(n) > sin(n + 1) + sin(n - 1) + 1/2",
        f"induction on n\nbase n = 0: 1 >= 1\n{DOUBLING}",
        "undecided",
    ),
    (
        "2^n >= n + 1",
        WHOLE,
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1:\n  assume n >= 9\n    2^(n+1) = 2 2^n >= 2(n+1) >= n+2",
        "incorrect block-does-not-add-up 3",
    ),
    (
        "n >= 0 and sin(x) <= abs(x) + n",
        WHOLE,
        "induction on n\nbase n = 0: 0 = 0\nstep n -> n+1: sin(x) <= abs(x) + n <= abs(x) + n + 1",
        "undecided needs-detail 2",
    ),
    (
        "(n+1)^2 = n^2 + 2n + 1",
        WHOLE,
        "LHS = (n+1)(n+1) = n (n+1) + n + 1 = RHS",
        "incorrect induction-not-used",
        {"method": "induction"},
    ),
    ("n^2 >= 0 and n^3 >= 1", WHOLE, "n^2 = n n >= 0", "incorrect", {"method": "induction"}),
    ("x^2 + 1 > 0 and x^2 > 0", "", "x^2 >= 1\nx^2 > 1/2", "incorrect false-step 1"),
    ("x^2 + 1 > x and abs(x) > 5", "", "have a: x^2 + 1 > x\n  x^2 >= 0", "incorrect block-does-not-add-up 1"),
    ("x^2 + 1 > x and abs(x) > 5", "", "have a: x^2 + 1 >= x + 2 > x", "incorrect false-step 1"),
    ("x/x + 1 > 1/2 and abs(x) > 5", "", "x/x + 1 = 2 > 1/2", "incorrect undefined-step 1"),
    ("sin(x) < abs(x) + 1/2 and abs(x) > 5", "", f"{HARD} < abs(x) + 1/2", "undecided needs-detail 1"),
    (TWO_PARTS, "", f"assume x >= 0\n  {FALSE_CHAIN}\nassume x < 0\n  {FALSE_CHAIN}", "incorrect false-step 2"),
    (TWO_PARTS, "", f"case x >= 0: {FALSE_CHAIN}\ncase x < 0: {FALSE_CHAIN}", "incorrect false-step 1"),
    (TWO_PARTS, "", "x^2 + 1 > x", "incorrect does-not-add-up"),
    (TWO_PARTS, "", "0 < 1 => x^2 + 1 > x", "incorrect does-not-add-up"),
    (
        "n >= 0 and n <= 0",
        WHOLE,
        "induction on n\nbase n = 0: 0 = 0\nstep n -> n+1: n + 1 = n",
        "incorrect false-step 3",
    ),
    (
        "2^n >= n + 20",
        f"{WHOLE}; n != 5",
        "induction on n\nbase n = 5: 32 >= 25\nstep n -> n+1: 2^(n+1) = 2 2^n >= 2(n+20) >= n+21",
        "incorrect induction-gap 1",
    ),
    ("0 ln(x) + abs(x) >= x", "", "case x >= 0: abs(x) = x\ncase x < 0: abs(x) = -x > x", "undecided bad-exercise"),
    (SQUARE, "", f"0 least(k, k < x and k > x) = 0\n{EXPANDED}", "undecided maybe-undefined 1"),
    (SQUARE, "", f"case x = abs(x): {SQUARE}\ncase x < 0: {EXPANDED}", "incorrect restates-claim 1"),
    (SQUARE, "", f"case {SQUARE}: trivial\ncase x^2 < 0: {EXPANDED}", "incorrect block-does-not-add-up 1"),
    (SQUARE, "", f"Since x^2 >= x for this reason, we expand.\n{EXPANDED}", "undecided false-as-read 1"),
    (SQUARE, "", f"Since x^2 < 10^40 for this reason, we expand.\n{EXPANDED}", "undecided false-as-read 1"),
    (SQUARE, "", f"Since 1/(x^3 - 7)^2 > 0 for this reason, we expand.\n{EXPANDED}", "undecided false-as-read 1"),
    (
        "sin(x) < abs(x) + 1 and abs(x) > 5",
        "",
        "sin(x) <= abs(x) < abs(x) + 1",
        "undecided needs-detail 1",
    ),
    (f"x > 0 => {SQUARE}", "", f"x^2 >= 0 => {SQUARE}", "incorrect does-not-add-up"),
    ("x^3 > 1 <=> x > 1", "", "x^3 > 1\nx^3 + x > 2\nx > 1\ncase x > 0: x > 5", "incorrect"),
    ("vcdim(H) = n", "class H; integer n; 2 vcdim(H) < 2n + 1", "vcdim(H) < n + 1/2 < n + 1", "incorrect"),
    ("vcdim(thresholds) = 1", "", "take x1 < x2\nlabel - +", "incorrect labeling-is-possible 2"),
    ("not shatters(intervals, S) and x > 0", "let S = 1, 2", "label + -", "incorrect labeling-is-possible 1"),
    ("x^3 > x^2", "x > 1", "x > 1\nx^3 > x^2", "incorrect restates-claim 2"),
    ("f(n) + f(n+1) >= 0", f"{FUNCTION}; fact sign: {NEVER_NEGATIVE}", f"{NEVER_NEGATIVE} by sign", "incorrect"),
    (
        "2^n >= n + 1",
        f"{WHOLE}; real x",
        f"induction on n\nbase n = 0: 1 >= 1\n{DOUBLING}\n  {HARD}",
        "undecided needs-detail 4",
    ),
    (
        "f(n) <= f(0) + 1",
        FUNCTION,
        "fix integer m\n  have q: forall i in m..m: 1 > 0 => forall integer m: f(i) <= f(m) + 1\n"
        "    f(i) = f(m) <= f(m) + 1",
        "incorrect",
    ),
    (f"{HARD} and x > 5", "", "case sqrt(abs(x) - sin(x)) >= 0: 1 > 0", "undecided maybe-undefined 1"),
    ("vcdim(halfplanes) = 3", "", "case sqrt(vcdim(halfplanes) - 3) >= 0: 1 > 0", "undecided maybe-undefined 1"),
    (
        "vcdim(halfplanes) = 3",
        "",
        "sqrt(vcdim(halfplanes) - 3) >= 0\nsqrt(vcdim(halfplanes) - 3) + 1 >= 1",
        "undecided maybe-undefined 1",
    ),
    (HARD, "", "Suppose sin(x) > abs(x).\n  x^2 >= 0\n  contradiction", "undecided contradiction-not-shown 3"),
    ("x < z", "x < y; y < z", "x^2 >= 0", "incorrect does-not-add-up"),
    ("x < z", "x < y; y < z", "x < y", "incorrect does-not-add-up"),
    ("x > 0", "x > 1; y > 0", "y^2 >= 0", "incorrect does-not-add-up"),
    ("x > 0", "x > 1", "x = x", "incorrect does-not-add-up"),
    (
        "growth(H, n) + sin(x) <= 2^n + abs(x)",
        f"class H; {WHOLE}",
        "growth(H, n) <= 2^n by growth_bound\ngrowth(H, n) <= growth(H, n+1) by growth_monotone\nLHS <= RHS",
        "undecided needs-detail 3",
    ),
    ("sin(x) < abs(x) + 1", "", "abs(x) - sin(x) >= 0 => sqrt(abs(x) - sin(x)) >= 0", "incorrect does-not-add-up"),
    ("growth(intervals, 3) = 7", "", "take x1 < x2 < x3\nlabel + - +", "incorrect part-missing"),
    ("not shatters(intervals, S)", "let S = 1, 2", "label + -", "incorrect labeling-is-possible 1"),
    ("not realizes(intervals, S, +++)", "let S = 1, 2, 3", "label +-+ or +++", "incorrect"),
    ("vcdim({x : x >= a} for a where 1 < a < 0) = 0", "", "take x\nlabel +", "undecided bad-exercise"),
    ("not shatters(intervals, {i for i in 1..5})", "", "label --+--", "incorrect labeling-is-possible 1"),
    ("vcdim(intervals) <= 1", "", "take x1 < x2", "incorrect no-label 1"),
    ("vcdim(intervals) <= 1", "", "label + -", "incorrect label-without-points 1"),
    ("vcdim(intervals) <= 2", "real t", "take x1 < x2 < x3\ncase x1 < t: label +-+", "invalid wrong-form"),
    (
        "vcdim(intervals) <= 2",
        "",
        "take x1 < x2 < x3\ncase sin(x1) <= abs(x1): label +-+",
        "undecided cases-not-shown-to-cover 1",
    ),
    (
        "vcdim(intervals) <= 2",
        "",
        "take x1, x2, x3\ncase sin(x1) + x1 < sin(x2) + x2 < sin(x3) + x3: label +-+",
        "undecided not-decided 2",
    ),
    ("vcdim(intervals) >= 2", "real t", "shatter t, t + 1", "undecided not-decided 1"),
    ("vcdim(thresholds) = 1", "", "shatter 0\ntake x1 < x2\ncase x1 > 0: label + -", "partial set-not-covered 2"),
]


@pytest.mark.parametrize(
    ("claim", "given", "text", "expected", "keys"), [(*row, {})[:5] for row in FLAWED], ids=lambda each: str(each)[:40]
)
def test_a_proof_with_one_flaw_is_rejected_for_it(claim, given, text, expected, keys):
    assert_marked({"kind": "proof", "claim": claim, "given": given, **keys}, text, expected)
