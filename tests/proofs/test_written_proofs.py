"""Honest proofs pass as written, and each near miss is rejected for its own reason."""

import pytest

from tests.support import assert_marked, marked

LEFT = "sum(C(N-1,i), i, 0, d) + sum(C(N-1,i), i, 0, d-1)"
RIGHT = "sum(C(N,i), i, 0, d)"
SAUER_FACTS = """
integer N, d; N >= 0; d >= 0
function M(integer, integer)
fact recurrence: forall integer n, k: n >= 1 and k >= 1 => M(n,k) <= M(n-1,k) + M(n-1,k-1)
fact no_points: forall integer k: k >= 0 => M(0,k) = 1
fact no_dimension: forall integer n: n >= 0 => M(n,0) = 1"""
HOEFFDING = "integer N; N >= 1; eps > 0; 0 < delta < 1"


def proof(claim, given="", **keys):
    return {"kind": "proof", "claim": claim, "given": given, **keys}


EXERCISES = {
    "pascal": proof(f"{LEFT} = {RIGHT}", "integer N, d; N >= 1; d >= 1", lemmas=["pascal"]),
    "pascal-default": proof(f"{LEFT} = {RIGHT}", "integer N, d; N >= 1; d >= 1"),
    "expand": proof("1 + N + C(N,2) = 1 + N(N+1)/2", "integer N; N >= 0"),
    "radius": proof("2 exp(-2 N eps^2) <= delta <=> eps >= sqrt(ln(2/delta)/(2N))", HOEFFDING),
    "enough": proof("N >= ln(2/delta)/(2 eps^2) => 2 exp(-2 N eps^2) <= delta", HOEFFDING),
    "one-sided": proof("sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N))", HOEFFDING),
    "powers": proof("2^n >= n + 1", "integer n; n >= 0", method="induction"),
    "powers-from-one": proof("2^n >= n + 1", "integer n; n >= 1", method="induction"),
    "gauss": proof("sum(i, i, 1, n) = n(n+1)/2", "integer n; n >= 0", method="induction"),
    "two-steps": proof(
        "F(n) <= 2^n",
        "integer n; n >= 0; function F(integer); F(0) = 1; F(1) = 1\n"
        "fact rule: forall integer k: k >= 2 => F(k) = F(k-1) + F(k-2)",
    ),
    "sauer": proof("M(N,d) <= sum(C(N,i), i, 0, d)", SAUER_FACTS, method="induction"),
    "closed-form": proof("sum(C(N,i), i, 0, d) <= (e N/d)^d", "integer N, d; 1 <= d <= N"),
    "crude": proof("sum(C(N,i), i, 0, d) <= (d+1) N^d", "integer N, d; N >= 1; d >= 1"),
    "plus-one": proof("sum(C(N,i), i, 0, d) <= N^d + 1", "integer N, d; N >= 1; d >= 0"),
    "union": proof(
        "Pr(exists h in 1..M: Bad(h)) <= 2 M exp(-2 N eps^2)",
        "integer N, M; N >= 1; M >= 1; eps > 0; event Bad(integer)\n"
        "fact single: forall integer h: Pr(Bad(h)) <= 2 exp(-2 N eps^2)",
    ),
    "finite-class": proof(
        "Pr(exists h in 1..M: abs(Ein(h) - Eout(h)) > eps) <= 2 M exp(-2 N eps^2)",
        "integer N, M; N >= 1; M >= 1; eps > 0; random Ein(integer); function Eout(integer)\n"
        "forall integer h: mean_of(Ein(h), N, Eout(h))",
    ),
    "stability": proof(
        "abs(a - b) <= 2 beta", "real a, b, c; fact first: abs(a - c) <= beta; fact second: abs(b - c) <= beta"
    ),
    "log-size": proof("d <= log2(M)", "class H; integer d, M; vcdim(H) = d; size(H) = M"),
    "massart": proof(
        "rademacher(H, S) <= sqrt(2 d ln(e m/d)/m)",
        "class H; points S; integer m, d; size(S) = m; vcdim(H) = d; 1 <= d <= m",
    ),
    "never-back": proof("growth(H, N+1) < 2^(N+1)", "class H; integer N; N >= 1; growth(H, N) < 2^N"),
    "too-few": proof("N >= 2", "integer N; N >= 0; 2^N > N + 1"),
    "sign": proof("abs(x) + x >= 0"),
    "both": proof("C(N,1) = N and C(N,2) <= N^2/2", "integer N; N >= 0"),
    "general": proof("forall integer k: k >= 1 => k^2 >= 2k - 1"),
    "thresholds": proof("vcdim(thresholds) = 1"),
    "halfplanes": proof("vcdim(halfplanes) = 3"),
    "break-point": proof("breakpoint(intervals) = 3"),
    "collinear": proof("not shatters(halfplanes, S)", "let S = (0,0), (1,1), (2,2)"),
}

RADON = """take p1, p2, p3, p4
case inside(p4, p1, p2, p3): label + + + -
case crosses(p1, p3, p2, p4): label + - + -"""

HONEST = [
    ("pascal", "For every i, C(N,i) = C(N-1,i) + C(N-1,i-1).\nSumming over i gives LHS = RHS."),
    ("pascal", f"{RIGHT} = sum(C(N-1,i) + C(N-1,i-1), i, 0, d)\n = {LEFT}"),
    (
        "pascal",
        """We split off the first term and shift the second sum.
LHS = C(N-1,0) + sum(C(N-1,i), i, 1, d) + sum(C(N-1,j-1), j, 1, d)   (shift the index)
    = C(N,0) + sum(C(N,i), i, 1, d)   (Pascal's rule)
    = RHS.
QED""",
    ),
    (
        "pascal",
        f"""have shift: sum(C(N-1,i), i, 0, d-1) = sum(C(N-1,i-1), i, 0, d)
have merge: {RIGHT} = sum(C(N-1,i), i, 0, d) + sum(C(N-1,i-1), i, 0, d)
  by pascal
Hence {LEFT} = {RIGHT}.""",
    ),
    (
        "pascal",
        r"""By Pascal's identity, $\binom{N}{i} = \binom{N-1}{i} + \binom{N-1}{i-1}$ for all $i$.
\begin{align*}
\sum_{i=0}^d \binom{N}{i} &= \sum_{i=0}^d \binom{N-1}{i} + \sum_{i=0}^d \binom{N-1}{i-1} \\
 &= \sum_{i=0}^d \binom{N-1}{i} + \sum_{i=0}^{d-1} \binom{N-1}{i} && \text{(reindexing)}
\end{align*}""",
    ),
    ("pascal", f"{RIGHT} = sum(C(N-1,i) +\n   C(N-1,i-1), i, 0, d) =\n{LEFT}"),
    ("expand", "C(N,2) = N(N-1)/2, so N + C(N,2) = (N^2 + N)/2. Therefore 1 + N + C(N,2) = 1 + N(N+1)/2."),
    ("expand", "1. LHS = 1 + N + (N^2 - N)/2 = 1 + (N^2 + N)/2\n2. RHS = 1 + (N^2 + N)/2\nSo both sides agree."),
    (
        "radius",
        "2 exp(-2 N eps^2) <= delta\nexp(2 N eps^2) >= 2/delta\nTaking logarithms gives 2 N eps^2 >= ln(2/delta)\n"
        "eps >= sqrt(ln(2/delta)/(2N))",
    ),
    (
        "radius",
        "eps >= sqrt(ln(2/delta)/(2N)) <=> 2N eps^2 >= ln(2/delta)   since eps > 0\n<=> 2 e^(-2N eps^2) <= delta",
    ),
    (
        "radius",
        """Assume 2 exp(-2 N eps^2) <= delta.
  Then -2 N eps^2 <= ln(delta/2), so eps^2 >= ln(2/delta)/(2N).
  Hence eps >= sqrt(ln(2/delta)/(2N)).
Conversely, assume eps >= sqrt(ln(2/delta)/(2N)).
  Squaring, 2 N eps^2 >= ln(2/delta).
  2 exp(-2 N eps^2) <= 2 exp(-ln(2/delta)) = delta""",
    ),
    ("enough", "2 N eps^2 >= ln(2/delta)\n2 exp(-2 N eps^2) <= 2 exp(-ln(2/delta)) = delta"),
    ("enough", "N >= ln(2/delta)/(2 eps^2) => -2 N eps^2 <= ln(delta/2) => 2 exp(-2 N eps^2) <= delta"),
    (
        "one-sided",
        "1/delta < 2/delta\nso ln(1/delta) < ln(2/delta)\nso sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N))",
    ),
    ("one-sided", "1 < 2 => ln(1/delta) < ln(2/delta) => sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N))"),
    ("one-sided", "sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N)) <=> ln(1/delta) < ln(2/delta) <=> 0 < ln(2)"),
    ("one-sided", "sqrt(ln(2/delta)/(2N)) = sqrt((ln(2) + ln(1/delta))/(2N)) > sqrt(ln(1/delta)/(2N))"),
    (
        "powers",
        """We use induction on n.
Base case (n = 0): both sides are 1.
Inductive step: assume 2^n >= n + 1. Then
2^(n+1) = 2 * 2^n >= 2n + 2 >= n + 2.
This completes the proof.""",
    ),
    ("powers", "induction on n\nbase n = 0: 1 >= 1\nstep n-1 -> n:\n  2^n = 2 * 2^(n-1) >= 2n   by IH\n  >= n + 1"),
    ("powers", "Base n = 0: trivial.\nStep k -> k+1: 2^(k+1) = 2^k + 2^k >= (k + 1) + 1"),
    ("powers-from-one", "induction on n\nbase n = 0: 2^0 = 1\nstep n -> n+1: 2^(n+1) = 2 2^n >= 2(n+1) >= n+2"),
    (
        "gauss",
        "induction on n\nbase n = 0: 0 = 0\nstep n -> n+1:\n"
        "  sum(i, i, 1, n+1) = sum(i, i, 1, n) + (n+1) = n(n+1)/2 + (n+1) = (n+1)(n+2)/2",
    ),
    (
        "two-steps",
        "induction on n\nbase n = 0: F(0) = 1\nbase n = 1: F(1) = 1 <= 2\nstep n-2, n-1 -> n:\n"
        "  F(n) = F(n-1) + F(n-2)   by rule\n  <= 2^(n-1) + 2^(n-2)   by induction\n  <= 2^n",
    ),
    (
        "sauer",
        """induction on N
base N = 0: M(N,d) <= sum(C(N,i), i, 0, d)   by no_points
step N -> N+1:
  case d = 0: M(N+1,d) = 1 = C(N+1,0)
  otherwise:
    M(N+1,d) <= M(N,d) + M(N,d-1)
      <= sum(C(N,i), i, 0, d) + sum(C(N,i), i, 0, d-1)
      = sum(C(N+1,i), i, 0, d)""",
    ),
    (
        "closed-form",
        """(d/N)^d sum(C(N,i), i, 0, d) <= sum(C(N,i) (d/N)^i, i, 0, d)
  <= sum(C(N,i) (d/N)^i, i, 0, N)
  = (1 + d/N)^N   by the binomial theorem
  <= e^d   since 1 + x <= e^x
Dividing by (d/N)^d, we get sum(C(N,i), i, 0, d) <= (e N/d)^d.""",
    ),
    ("crude", "sum(C(N,i), i, 0, d) <= sum(N^i, i, 0, d) <= sum(N^d, i, 0, d) = (d+1) N^d"),
    ("crude", "have each: forall i in 0..d: C(N,i) <= N^d\n  C(N,i) <= N^i <= N^d\nLHS <= sum(N^d, i, 0, d) = RHS"),
    (
        "plus-one",
        """induction on N
base N = 1:
  case d = 0: sum(C(1,i), i, 0, 0) = 1 <= 2
  case d >= 1: sum(C(1,i), i, 0, d) = 2 = 1^d + 1
step N -> N+1:
  case d = 0: trivial
  case d = 1: sum(C(N+1,i), i, 0, 1) = N + 2
  case d >= 2:
    sum(C(N+1,i), i, 0, d) = sum(C(N,i), i, 0, d) + sum(C(N,i), i, 0, d-1)   by pascal
      <= N^d + N^(d-1) + 2   by induction
      = (N+1) N^(d-1) + 2
      <= (N+1) ((N+1)^(d-1) - 1) + 2
      <= (N+1)^d + 1""",
    ),
    (
        "union",
        "Pr(exists h in 1..M: Bad(h)) <= sum(Pr(Bad(h)), h, 1, M)   by union_bound\n"
        "  <= sum(2 exp(-2 N eps^2), h, 1, M)   by single\n  = 2 M exp(-2 N eps^2)",
    ),
    (
        "union",
        """induction on M
base M = 1: Pr(exists h in 1..1: Bad(h)) = Pr(Bad(1)) <= 2 exp(-2 N eps^2)
step M -> M+1:
  Pr(exists h in 1..M+1: Bad(h)) = Pr((exists h in 1..M: Bad(h)) or Bad(M+1))
    <= Pr(exists h in 1..M: Bad(h)) + Pr(Bad(M+1))   by union_bound
    <= 2 M exp(-2 N eps^2) + 2 exp(-2 N eps^2)   by induction, single
    = 2 (M+1) exp(-2 N eps^2)""",
    ),
    (
        "finite-class",
        "LHS <= sum(Pr(abs(Ein(h) - Eout(h)) > eps), h, 1, M)   by the union bound\n"
        "  <= M 2 exp(-2 N eps^2)   by hoeffding",
    ),
    ("stability", "abs(a - b) <= abs(a - c) + abs(c - b)   by triangle_inequality\n <= beta + beta = 2 beta"),
    ("stability", "a - b = (a - c) + (c - b) <= 2 beta\nb - a <= 2 beta\nhence abs(a - b) <= 2 beta"),
    ("log-size", "2^d = growth(H, d) <= size(H) = M\nTaking logarithms, d <= log2(M)."),
    ("log-size", "d = log2(2^d) = log2(growth(H, d)) <= log2(M)"),
    (
        "massart",
        "rademacher(H, S) <= sqrt(2 ln(growth(H, m))/m)   by massart\n"
        "  <= sqrt(2 ln((e m/d)^d)/m)   by sauer_bound\n  = sqrt(2 d ln(e m/d)/m)",
    ),
    ("never-back", "growth(H, N+1) <= 2 growth(H, N) < 2 * 2^N = 2^(N+1)"),
    (
        "too-few",
        "Suppose N < 2.\n  case N = 0: 2^N = N + 1, a contradiction\n  case N = 1: 2^N = N + 1, a contradiction",
    ),
    ("sign", "case x >= 0: abs(x) + x = 2x >= 0\ncase x < 0: abs(x) + x = -x + x = 0"),
    ("sign", "If x >= 0, then abs(x) = x.\nIf x < 0, then abs(x) = -x.\nSo abs(x) + x >= 0."),
    ("general", "k^2 - 2k + 1 = (k - 1)^2 >= 0"),
    ("general", "Suppose for contradiction that k^2 < 2k - 1.\nThen (k - 1)^2 < 0.\nThis is a contradiction."),
    ("thresholds", "shatter 0\n+: a = 0\n-: a = 1\ntake x1 < x2\nlabel + -\nTherefore vcdim(thresholds) = 1."),
    ("thresholds", "Lower bound:\nshatter {5}\nUpper bound:\nTake any two points x, y with x < y.\nLabel them (1, 0)."),
    ("halfplanes", f"{RADON}\nso vcdim(halfplanes) <= 3\nshatter A(0,0), B(1,0), C(0,1)"),
    (
        "halfplanes",
        """shatter (0,0), (1,0), (0,1)
take four points a, b, c, d
By Radon's theorem there are two cases.
Case 1: inside(d, a, b, c)
  label +++-
Case 2: crosses(a, b, c, d)
  label ++--""",
    ),
    ("break-point", "shatter 1, 2\ntake x1 < x2 < x3\nlabel +-+"),
    ("collinear", "label + - +"),
    ("expand", "1 + N + C(N,2) = 1 + N + N(N-1)/2"),
    ("radius", "2 exp(-2 N eps^2) <= delta <=> eps^2 >= ln(2/delta)/(2N)"),
]

FLAWED = [
    ("pascal", f"{LEFT} = 1 + sum(C(N,i), i, 1, d-1)\n = {RIGHT}", "incorrect false-step 1"),
    (
        "pascal",
        f"{RIGHT}\n = sum(C(N-1,i) + C(N-1,i-1), i, 0, d)\n = 2 sum(C(N-1,i), i, 0, d)",
        "incorrect false-step 3",
    ),
    ("pascal", f"{LEFT} <= {RIGHT} by pascal\n{LEFT} >= {RIGHT} by pascal", "incorrect restates-claim 1"),
    ("pascal", f"case N = 1: LHS = RHS\ncase N >= 2: {LEFT} = {RIGHT} by pascal", "incorrect restates-claim 2"),
    ("pascal", f"case d >= 1: {LEFT} = {RIGHT} by pascal", "incorrect restates-claim 1"),
    ("pascal", f"{LEFT} - {RIGHT} = 0 by pascal", "incorrect restates-claim 1"),
    ("pascal", f"2 ({LEFT}) + N = 2 {RIGHT} + N by pascal", "incorrect restates-claim 1"),
    ("pascal", f"not ({LEFT} != {RIGHT}) or 1 = 2 by pascal", "undecided needs-detail 1"),
    ("pascal", f"N >= 1 => {LEFT} = {RIGHT} by pascal", "undecided needs-detail 1"),
    ("pascal", f"N^2 >= 0 => {LEFT} = {RIGHT} by pascal", "undecided needs-detail 1"),
    (
        "pascal",
        "have g: forall integer n, k: n >= 1 and k >= 1 => "
        "sum(C(n-1,i), i, 0, k) + sum(C(n-1,i), i, 0, k-1) = sum(C(n,i), i, 0, k) by pascal",
        "undecided needs-detail 1",
    ),
    ("pascal", f"have g: {LEFT} = {RIGHT}\n  {LEFT} = {RIGHT} by pascal", "incorrect restates-claim 2"),
    ("pascal", f"have a: {RIGHT} >= 1 by b\nhave b: {RIGHT} > 0 by a", "incorrect circular 1"),
    ("pascal", f"assume {LEFT} = {RIGHT}\n{LEFT} = {RIGHT}", "incorrect does-not-add-up"),
    ("pascal", "This is Pascal's rule, summed over the whole range.", "undecided words-passed-over"),
    ("pascal", f"LHS = 1 + sum(C(N,i), i, 1, d) by pascal_step\n = {RIGHT}", "incorrect lemma-not-allowed 1"),
    ("pascal-default", f"LHS = 1 + sum(C(N,i), i, 1, d) by pascal_step\n = {RIGHT}", "incorrect lemma-not-allowed 1"),
    ("pascal-default", f"LHS = 1 + sum(C(N,i), i, 1, d) by exp_bound\n = {RIGHT}", "incorrect does-not-apply 1"),
    ("pascal", f"{LEFT} = sum(C(N,i), i, 0, d\n = {RIGHT}", "invalid unreadable"),
    ("pascal", f"{RIGHT} = sum(C(N-1,i) + C(N-1,i-1), i, 0, d) = {LEFT}\nso sqrt(((", "invalid unreadable 2"),
    ("pascal", f"{RIGHT} = C(N,0) + C(N,2) + ... + C(N,d)", "invalid unreadable 1"),
    ("pascal", f"{RIGHT} = sum(C(n-1,i) + C(n-1,i-1), i, 0, d)", "invalid unknown-name 1"),
    ("expand", "1 = 1", "incorrect does-not-add-up"),
    ("expand", "N^2 >= 0\n1 + N + C(N,2) = 1 + N(N+1)/2", "incorrect restates-claim 2"),
    ("expand", "case 1 + N + C(N,2) = 1 + N(N+1)/2: trivial", "incorrect restates-claim 1"),
    ("expand", "suppose not\ncontradiction", "incorrect restates-claim 2"),
    ("expand", "suppose 1 + N + C(N,2) != 1 + N(N+1)/2\n2 = 3\ncontradiction", "incorrect"),
    ("expand", "suppose 1 + N + C(N,2) != 1 + N(N+1)/2\nN < 0\ncontradiction", "undecided needs-detail 2"),
    ("expand", "case N = 0: trivial\ncase N = 1: trivial\ncase N = 2: trivial", "incorrect cases-leave-a-gap 1"),
    ("expand", "LHS = 1 + N + N(N-1)/2 because 1 = 2\n = RHS", "incorrect"),
    ("expand", "LHS = 1 + N^2 (1 + 1/N)/2 = RHS", "incorrect undefined-step 1"),
    ("radius", "2 exp(-2 N eps^2) <= delta <=> eps >= sqrt(ln(2/delta)/(2N))", "incorrect restates-claim 1"),
    (
        "radius",
        "2 exp(-2 N eps^2) <= delta => eps >= sqrt(ln(2/delta)/(2N))\n"
        "eps >= sqrt(ln(2/delta)/(2N)) => 2 exp(-2 N eps^2) <= delta",
        "incorrect restates-claim 1",
    ),
    (
        "radius",
        "2 exp(-2 N eps^2) <= delta => 2 N eps^2 >= ln(2/delta) => eps >= sqrt(ln(2/delta)/(2N))",
        "incorrect one-direction",
    ),
    ("radius", "2 exp(-2 N eps^2) <= delta <=> exp(-2 N eps^2) <= delta/2", "incorrect does-not-add-up"),
    (
        "radius",
        "assume 2 exp(-2 N eps^2) <= delta\n  eps >= sqrt(ln(2/delta)/(2N))\n"
        "assume eps >= sqrt(ln(2/delta)/(2N))\n  2 exp(-2 N eps^2) <= delta",
        "incorrect restates-claim 2",
    ),
    ("enough", "2 exp(-2 N eps^2) <= delta", "incorrect restates-claim 1"),
    ("one-sided", "sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N)) <=> 0 < 1", "undecided needs-detail 1"),
    ("one-sided", "0 < 1 => sqrt(ln(1/delta)/(2N)) < sqrt(ln(2/delta)/(2N))", "undecided needs-detail 1"),
    ("powers", "2^n = (1 + 1)^n >= 1 + n 1^n by bernoulli\n = n + 1", "incorrect"),
    ("powers", "induction on n\nstep n -> n+1: 2^(n+1) = 2 2^n >= 2(n+1) >= n+2", "incorrect no-base 1"),
    ("powers", "induction on n\nbase n = 0: 1 >= 1", "incorrect no-step 1"),
    (
        "powers",
        "induction on n\nbase n = 0:\nstep n -> n+1: 2^(n+1) = 2 2^n >= 2(n+1) >= n+2",
        "incorrect block-does-not-add-up 2",
    ),
    (
        "powers",
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+2: 2^(n+2) = 4 2^n >= 4(n+1) >= n+3",
        "incorrect induction-gap 1",
    ),
    (
        "powers-from-one",
        "base n = 0: 1 >= 1\nstep n -> n+2: 2^(n+2) = 4 2^n >= 4(n+1) >= n+3",
        "incorrect induction-gap 1",
    ),
    (
        "powers",
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1: 2^(n+1) >= n+2 by induction",
        "incorrect restates-claim 3",
    ),
    (
        "powers",
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n: 2^n >= n+1 by induction",
        "incorrect step-does-not-advance 3",
    ),
    ("powers", "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1: obvious", "incorrect block-does-not-add-up 3"),
    (
        "powers",
        "induction on n\nbase n = 0: 1 >= 1\nstep n -> n+1:\n  assume 2^(n+1) >= n+2\n  2^(n+1) >= n+2",
        "incorrect",
    ),
    (
        "gauss",
        "induction on n\nbase n = 0: 0 = 0\nstep n -> n+1:\n  2 sum(i, i, 1, n+1) = n^2 + 3n + 2 by power_sums",
        "incorrect lemma-not-allowed 4",
    ),
    (
        "two-steps",
        "induction on n\nbase n = 0: F(0) = 1\nstep n-2, n-1 -> n:\n  F(n) = F(n-1) + F(n-2) <= 2^(n-1) + "
        "2^(n-2) <= 2^n",
        "incorrect induction-gap 1",
    ),
    ("crude", "sum(C(N,i), i, 0, d) <= sum(N^i, i, 0, d) <= d N^d <= (d+1) N^d", "incorrect false-step 1"),
    ("crude", "sum(C(N,i), i, 0, d) <= sum(N^i, i, 0, d) >= N^d <= (d+1) N^d", "incorrect mixed-directions 1"),
    ("union", "Pr(exists h in 1..M: Bad(h)) = sum(Pr(Bad(h)), h, 1, M) <= RHS", "incorrect false-step 1"),
    ("union", "LHS <= sum(Pr(Bad(h)), h, 1, M) <= M exp(-2 N eps^2) <= RHS", "incorrect false-step 1"),
    ("union", "Bad(1) => Bad(1)", "invalid wrong-form 1"),
    ("stability", "abs(a - b) <= 2 beta by first, second", "incorrect restates-claim 1"),
    ("log-size", "d <= log2(M) by finite_class", "incorrect lemma-not-allowed 1"),
    ("log-size", "2^d = M\nso d <= log2(M)", "incorrect false-step 1"),
    ("sign", "case x > 0: abs(x) + x = 2x >= 0\ncase x < 0: abs(x) + x = -x + x = 0", "incorrect cases-leave-a-gap 1"),
    ("both", "C(N,2) = N(N-1)/2 <= N^2/2", "partial"),
    ("thresholds", "take x1 < x2\nlabel + -", "partial part-missing"),
    ("thresholds", "shatter 0\n+: a = 1\n-: a = 1\ntake x1 < x2\nlabel - +", "incorrect wrong-witness 2"),
    ("thresholds", "shatter 0\ntake x1 < x2\nlabel - +", "partial labeling-is-possible 3"),
    ("thresholds", "shatter 0\nvcdim(thresholds) <= 1", "partial computed-fact 2"),
    ("thresholds", "shatter 0\ngrowth(thresholds, 2) = 3", "partial computed-fact 2"),
    ("thresholds", "shatter 0\ntake x1 < x2\nlabel + - +", "invalid wrong-form 3"),
    ("halfplanes", f"shatter (0,0), (1,1), (2,2)\n{RADON}", "partial not-shattered 1"),
    ("halfplanes", "take (0,0), (1,0), (1,1), (0,1)\nlabel + - + -", "incorrect one-set-for-all 1"),
    ("halfplanes", "take p1, p2, p3, p4\ncase crosses(p1, p3, p2, p4): label + - + -", "incorrect set-not-covered 1"),
    ("halfplanes", "take p1, p2, p3\nlabel + - +", "incorrect labeling-is-possible 2"),
    (
        "halfplanes",
        "take p1, p2, p3, p4\ncase not realizes(halfplanes, {p1, p2, p3, p4}, +-+-): label +-+-",
        "incorrect computed-fact",
    ),
    ("collinear", "label + + -", "incorrect labeling-is-possible 1"),
]


@pytest.mark.parametrize(("exercise", "text"), HONEST)
def test_an_honest_proof_is_correct(exercise, text):
    assert_marked(EXERCISES[exercise], text, "correct")


@pytest.mark.parametrize(("exercise", "text", "expected"), FLAWED)
def test_a_flawed_proof_is_rejected_for_its_reason(exercise, text, expected):
    assert_marked(EXERCISES[exercise], text, expected)


def test_checking_goes_on_after_a_bad_step():
    result = marked(EXERCISES["expand"], "LHS = 1 + N + N(N+1)/2\n= 1 + (N^2 + 3N)/2\n= RHS")
    assert [(line.line, line.status) for line in result.lines] == [(1, "faulty"), (2, "ok"), (3, "faulty")]


def test_a_false_step_shows_both_sides():
    result = marked(EXERCISES["expand"], "1 + N + C(N,2) = 1 + N + N^2/2 = RHS")
    assert "false at N = 1: the left side is 2, and the right side is 5/2" in result.feedback[0].message
    assert result.counterexample == {"N": "1"}


def test_a_failed_side_condition_is_named():
    result = marked(EXERCISES["expand"], "LHS = 1 + N^2 (1 + 1/N)/2 = RHS")
    assert "at N = 0: it divides by N, which may be 0" in result.feedback[0].message


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("-2 N eps^2 <= ln(delta/2) <=> eps^2 <= ln(2/delta)/(2N)", "points the wrong way"),
        ("2 exp(-2 N eps^2) <= delta <=> -2 N eps^2 <= ln(delta)", "factor 2"),
        ("eps >= 1 <=> eps^2 >= 1/4", "one direction"),
    ],
)
def test_a_usual_mistake_is_recognised(step, words):
    assert words in marked(EXERCISES["radius"], step).feedback[0].message


def test_a_result_lists_the_lemmas_that_it_rests_on():
    result = marked(EXERCISES["crude"], "sum(C(N,i), i, 0, d) <= sum(N^i, i, 0, d) <= (d+1) N^d")
    assert (result.evidence, result.lemmas) == ("lemma", ("binomial_bound",))


@pytest.mark.parametrize(("rest", "expected"), [("Pr(D)", "correct"), ("Pr(D and A)", "incorrect false-step 1")])
def test_the_union_bound_takes_one_event_off_several(rest, expected):
    exercise = {"kind": "proof", "given": "event A, B, D", "claim": "Pr(A or B or D) <= Pr(A) + Pr(B) + Pr(D)"}
    assert_marked(exercise, f"LHS <= Pr(A or B) + {rest} by union_bound\n <= RHS by union_bound", expected)


@pytest.mark.parametrize(("end", "expected"), [("1/e^x", "correct"), ("e^(x - 2x)", "incorrect does-not-add-up")])
def test_a_chain_may_reach_an_easy_claim_in_another_spelling(end, expected):
    exercise = {"kind": "proof", "claim": "exp(-x) = 1/exp(x)", "steps": "any"}
    assert_marked(exercise, f"e^(-x) = e^(0 - x)\n  = {end}", expected)


@pytest.mark.parametrize("product", [r"2 \left(\sum_{i=1}^{N} i\right)", r"2 \cdot (\sum_{i=1}^{N} i)"])
def test_a_bracketed_sum_at_the_end_of_a_line_is_a_factor_and_no_reason(product):
    exercise = {"kind": "proof", "given": "integer N; N >= 1", "claim": "sum(2i, i, 1, N) = 2 sum(i, i, 1, N)"}
    assert_marked(exercise | {"steps": "any"}, f"LHS = {product}", "correct")


@pytest.mark.parametrize(
    ("opening", "last", "expected"),
    [
        ("", "28 <= N", "correct"),
        ("", "28 < N", "incorrect cases-leave-a-gap 1"),
        ("abs(N - 28) >= 0\n", "28 <= N", "correct"),
        ("abs(N - 28) >= 0\n", "28 < N", "undecided cases-not-shown-to-cover 2"),
        ("If N = 28: LHS = 3\nabs(N - 28) >= 0\n", "28 < N", "correct"),
    ],
)
def test_the_closing_step_does_not_supply_a_case_that_a_proof_by_ifs_forgot(opening, last, expected):
    exercise = {"kind": "proof", "given": "integer N", "claim": "max(N - 25, 2(25 - N)) + 5 abs(N - 28) >= 3"}
    pieces = {"N <= 25": "-7N + 190", "25 < N < 28": "-4N + 115", last: "6N - 165"}
    cases = "\n".join(f"If {when}:\n  LHS = {each} >= 3" for when, each in pieces.items())
    assert_marked(exercise, opening + cases, expected)
