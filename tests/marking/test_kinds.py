"""What each kind of exercise accepts, and the reason for which it rejects each near miss."""

import pytest

from tests.support import assert_marked, marked
from vcproofs.marking.kinds import SpecError

BOUND = "integer N; N >= 1; eps > 0; 0 < delta < 1"
SQUARE = "let S = (0,0), (1,0), (1,1), (0,1)"
EXERCISES = {
    "radius": {"kind": "value", "equals": "sqrt(ln(40)/2000)", "digits": 3},
    "exact": {"kind": "value", "equals": "1/3"},
    "places": {"kind": "value", "equals": "2/3", "decimals": 2},
    "rounded": {"kind": "value", "equals": "(20e/3)^3", "digits": 3, "form": "number"},
    "zero": {"kind": "value", "equals": "0", "digits": 2},
    "count": {"kind": "value", "equals": "sum(C(20,i), i, 0, 3)"},
    "least": {"kind": "value", "equals": "least(N, 2 exp(-2 N 0.05^2) <= 0.05)"},
    "growth": {"kind": "value", "given": "integer N; N >= 1; let g = growth(intervals, N)", "equals": "g"},
    "partly-defined": {"kind": "value", "equals": "(x^2 - 1)/(x - 1)"},
    "any-class": {"kind": "value", "given": "class H; integer N; N >= 1", "equals": "ln(4 growth(H, 2N))"},
    "interval": {"kind": "value", "equals": "(0.12 - sqrt(ln(40)/2000), 0.12 + sqrt(ln(40)/2000))", "digits": 3},
    "list": {"kind": "value", "equals": "dichotomies(thresholds, {1, 2})"},
    "subsets": {"kind": "value", "equals": "shattered(thresholds, {1, 2})"},
    "no-value": {"kind": "value", "equals": "1/0"},
    "no-domain": {"kind": "value", "given": "x > 1; x < 0", "equals": "x"},
    "eps": {"kind": "solve", "given": BOUND, "relation": "2 exp(-2 N eps^2) <= delta", "for": "eps"},
    "n": {"kind": "solve", "given": BOUND, "relation": "2 exp(-2 N eps^2) <= delta", "for": "N"},
    "738": {"kind": "solve", "given": "integer N; N >= 1", "relation": "2 exp(-2 N 0.05^2) <= 0.05", "for": "N"},
    "implicit-n": {
        "kind": "solve",
        "given": "integer N; N >= 2",
        "relation": "N >= 800 (3 ln(2 e N/3) + ln(40))",
        "for": "N",
    },
    "implicit-eps": {
        "kind": "solve",
        "given": "eps > 0",
        "relation": "eps <= sqrt((2 eps + ln(6 * 10000^50/0.05))/10000)",
        "for": "eps",
        "digits": 3,
    },
    "root": {"kind": "solve", "given": "eps > 0", "relation": "eps exp(eps) = 1", "for": "eps", "digits": 3},
    "two-sided": {"kind": "solve", "given": "r > 0", "relation": "abs(x - 1) <= r", "for": "x"},
    "vc": {
        "kind": "solve",
        "given": f"class H; {BOUND}",
        "relation": "4 growth(H, 2N) exp(-N eps^2/8) <= delta",
        "for": "eps",
    },
    "three": {"kind": "shatter", "class": "halfplanes", "size": 3},
    "witnessed": {"kind": "shatter", "class": "thresholds", "size": 1, "witnesses": True},
    "fixed": {"kind": "shatter", "class": "halfplanes", "points": "(0,0), (1,0)"},
    "sine": {"kind": "shatter", "class": "sine", "given": "integer m; m >= 1", "size": "m", "witnesses": True},
    "basis": {
        "kind": "shatter",
        "class": "halfspaces(n)",
        "given": "integer n; n >= 1",
        "size": "n + 1",
        "accept_tested": True,
    },
    "numbers": {"kind": "example", "given": "a > 0", "find": "real a, integer k", "such_that": "a^2 = 2 k"},
    "points": {"kind": "example", "find": "points S", "such_that": "size(S) = 3 and not shatters(halfplanes, S)"},
    "labeling": {
        "kind": "example",
        "given": SQUARE,
        "find": "labeling y",
        "such_that": "not realizes(halfplanes, S, y)",
    },
    "class": {"kind": "example", "find": "class H", "such_that": "vcdim(H) = 2"},
    "false": {"kind": "true-false", "given": "integer N; N >= 0", "statement": "2^N > N^2"},
    "keyed": {"kind": "true-false", "statement": "Training error is an unbiased estimate.", "key": False},
    "open": {"kind": "true-false", "given": "integer N; N >= 1", "statement": "sin(N^2) sin(N^3) < 1 - 10^-90"},
    "choice": {
        "kind": "choice",
        "options": ["up", "down", "flat"],
        "key": ["a", 3],
        "reasons": ["Yes.", "No.", "Too."],
    },
    "prose": {"kind": "prose"},
}
SINE = "2^-i for i in 1..m\ny: w = pi (1 + sum(2^i (1 - y(i))/2, i, 1, m))"
BASIS = "vector(if(i = j, 1, 0), j, 1, n) for i in 0..n"
LINES = "--: w1 = 0, w2 = 0, b = -1\n++: w = (0, 0), b = 0\n+-: -1, 0, 0.5\n"

CASES = [
    ("radius", "0.04290", "correct"),
    ("radius", "sqrt(ln(40)/2000) ≈ 0.043", "correct"),
    ("radius", "0.043", "invalid too-coarse"),
    ("radius", "0.0430", "incorrect value-too-large"),
    ("radius", "0.04289", "incorrect value-too-small"),
    ("radius", "3/70", "incorrect value-too-small"),
    ("radius", "sqrt(ln(40)/2000) = 0.05", "incorrect value-too-large"),
    ("radius", "sqrt(ln(20)/2000) ≈ 0.0429", "incorrect value-too-small"),
    ("radius", "0.0429 or 0.0387", "invalid"),
    ("exact", "2/6 = 1/3 ≈ 0.33", "correct"),
    ("exact", "0.3333333333333333333333", "incorrect not-exact"),
    ("exact", "1/(3 - 3)", "incorrect undefined"),
    ("places", "0,67", "correct"),
    ("places", "0.7", "invalid too-coarse"),
    ("places", "0.66", "incorrect value-too-small"),
    ("rounded", "5950", "correct"),
    ("rounded", "6000", "invalid too-coarse"),
    ("rounded", "5940", "incorrect value-too-small"),
    ("rounded", "(20e/3)^3", "invalid wrong-form"),
    ("rounded", "5,951", "invalid ambiguous"),
    ("zero", "0.0", "correct"),
    ("zero", "1e-40", "incorrect value-too-large"),
    ("count", "1,351", "correct"),
    ("count", "1.351", "invalid ambiguous"),
    ("count", "sum(C(20,i), i, 0, 3)", "invalid wrong-form"),
    ("least", "ceil(200 ln(40))", "correct"),
    ("least", "737", "incorrect not-rounded-up"),
    ("least", "737.78", "incorrect not-rounded-up"),
    ("least", "739", "incorrect value-too-large"),
    ("growth", "// one for each pair of gaps\nC(N+1, 2) + 1\n\n---", "correct"),
    ("growth", "g", "invalid unknown-name"),
    ("growth", "(C(N+1, 2) + 1) (N - 3)/(N - 3)", "incorrect undefined"),
    ("growth", "C(N+1, 2) + 1 + floor(N/10^15)", "incorrect not-equal"),
    ("growth", "// nothing", "blank"),
    ("partly-defined", "x + 1", "correct"),
    ("partly-defined", "(x^2 + x)/x", "incorrect undefined"),
    ("any-class", "2 ln(2) + ln(m_H(2N))", "correct"),
    ("any-class", "ln(4 growth(H, N))", "invalid wrong-form"),
    ("interval", "[0.0771, 0.1629]", "correct"),
    ("interval", "(0,0771; 0,163)", "correct"),
    ("interval", "(0.1629, 0.0771)", "incorrect value-too-large"),
    ("interval", "0.0771", "invalid wrong-form"),
    ("list", "++\n-+\n--", "correct"),
    ("list", "++, -+, --, +-", "incorrect extra-item"),
    ("list", "++, --", "incorrect missing-item"),
    ("subsets", "{∅, {1}, {2}}", "correct"),
    ("subsets", "{}, {1}, {2}, {1, 2}", "incorrect extra-item"),
    ("no-value", "1", "undecided bad-exercise"),
    ("no-domain", "17", "undecided bad-exercise"),
    ("eps", "sqrt(ln(2/delta)/(2N))", "correct"),
    ("eps", r"\varepsilon \ge \sqrt{\frac{1}{2N}\ln\frac2\delta} = \sqrt{\ln(2/\delta)}/\sqrt{2N}", "correct"),
    ("eps", "eps > sqrt(ln(2/delta)/(2N))", "partial loose-bound"),
    ("eps", "eps >= sqrt(ln(2/delta)/(2N)) - 10^-30", "incorrect not-equivalent"),
    ("eps", "eps < 0", "incorrect never-holds"),
    ("eps", "eps >= sqrt(ln(delta/2)/(2N))", "incorrect undefined"),
    ("eps", "eps^2 >= ln(2/delta)/(2N)", "invalid wrong-form"),
    ("eps", "N >= ln(2/delta)/(2 eps^2)", "invalid wrong-form"),
    ("eps", "eps", "invalid wrong-form"),
    ("n", "N = ln(2/delta)/(2 eps^2)", "correct"),
    ("n", "N > ceil(ln(2/delta)/(2 eps^2)) - 1", "correct"),
    ("n", "N > ln(2/delta)/(2 eps^2)", "partial loose-bound"),
    ("n", "N >= floor(ln(2/delta)/(2 eps^2))", "incorrect not-equivalent"),
    ("738", "738", "correct"),
    ("738", "N > 737", "correct"),
    ("738", "N >= 737.78", "correct"),
    ("738", "N >= 200 ln(40) ≈ 737.8", "correct"),
    ("738", "N >= 737.78 ~= 738", "correct"),
    ("738", "N >= 737.4 ~= 737", "incorrect not-equivalent"),
    ("738", "737", "incorrect not-rounded-up"),
    ("738", "N = 737.78", "incorrect not-rounded-up"),
    ("738", "N >= 1,000", "partial loose-bound"),
    ("738", "N <= 738", "incorrect not-equivalent"),
    ("implicit-n", "N >= 29042", "correct"),
    ("implicit-n", "29041", "incorrect not-equivalent"),
    ("implicit-n", "29043", "partial loose-bound"),
    ("implicit-eps", "eps <= 0.216", "correct"),
    ("implicit-eps", "0.2158", "correct"),
    ("implicit-eps", "eps <= 0.22", "invalid too-coarse"),
    ("implicit-eps", "eps <= 0.217", "incorrect not-equivalent"),
    ("implicit-eps", "eps >= 0.216", "incorrect not-equivalent"),
    ("root", "eps = 0.567", "correct"),
    ("root", "eps = 0.568", "incorrect"),
    ("two-sided", "1 - r <= x <= 1 + r", "correct"),
    ("two-sided", "x in [1 - r, 1 + r]", "correct"),
    ("two-sided", "x <= 1 + r", "incorrect not-equivalent"),
    ("vc", r"\epsilon \ge \sqrt{\frac8N \ln\frac{4 m_H(2N)}{\delta}}", "correct"),
    ("vc", "eps >= sqrt(4/N ln(4 m_H(2N)/delta))", "incorrect not-equivalent"),
    ("three", "(cos(2pi k/3), sin(2pi k/3)) for k in 0..2", "correct"),
    ("three", "(0,0), (pi, 0), (0, e)", "correct"),
    ("three", "(0,0), (1,1), (2,2)", "incorrect not-shattered"),
    ("three", "(0,0), (1,0), (2/2, 0)", "incorrect repeated-point"),
    ("three", "(0,0), (1,0), (0, 1/0)", "incorrect undefined"),
    ("three", "(0,0), (1,0), (0,1)\n+++: w = (0, 0), b = -1", "incorrect wrong-witness 2"),
    ("three", "(0,0), (1,0), (0,1), (1,1)", "invalid wrong-form"),
    ("witnessed", "x = 5\n+: a = 5\n-: a = 5.1", "correct"),
    ("witnessed", "5\n+: a = 5\n-: a = 5", "incorrect wrong-witness 3"),
    ("witnessed", "5\n+: a = 5\n+: a = 4", "incorrect missing-witness"),
    ("witnessed", "5\n+: t = 5\n-: t = 6", "invalid wrong-form"),
    ("witnessed", "5", "invalid wrong-form"),
    ("fixed", LINES + "-+: w1 = 1, w2 = 0, b = -0.5", "correct"),
    ("fixed", LINES + "-+: w1 = 1, w2 = 0, b = 0", "incorrect wrong-witness 4"),
    ("fixed", "(1,0), (0,0)\n" + LINES, "invalid wrong-form"),
    ("sine", SINE, "undecided only-tested"),
    ("sine", SINE.replace("1 - y", "1 + y"), "incorrect wrong-witness 2"),
    ("basis", BASIS + "\ny: w = vector(y(j + 1), j, 1, n), b = y(1)/2", "correct"),
    ("basis", BASIS.replace("i = j", "i >= 1"), "incorrect repeated-point"),
    ("numbers", "a = sqrt(6), k = 3", "correct"),
    ("numbers", "k = 2\na = 2", "correct"),
    ("numbers", "a = -2, k = 2", "incorrect requirement-fails"),
    ("numbers", "a = 1, k = 0.5", "incorrect not-an-integer"),
    ("numbers", "a = 2", "invalid wrong-form"),
    ("numbers", "a = 2, k = a", "invalid unknown-name"),
    ("points", "(0,0), (1,1), (3,3)", "correct"),
    ("points", "(0,0), (1,0), (0,1)", "incorrect is-shattered"),
    ("points", "(0,0), (1,0), (0,1), (0,1)", "invalid wrong-form"),
    ("points", "1, 2, 3", "invalid wrong-form"),
    ("labeling", "++--", "incorrect labeling-is-possible"),
    ("class", "{ x : abs(x - a) <= r } for a, r", "correct"),
    ("class", "H = intervals", "correct"),
    ("class", "thresholds", "incorrect requirement-fails"),
    ("class", "finite(dichotomies(intervals, {1, 2}))", "invalid wrong-form"),
    ("false", "true", "incorrect is-false"),
    ("keyed", "no", "correct"),
    ("keyed", "yes", "incorrect by-the-key"),
    ("open", "true", "undecided not-decided"),
    ("open", "false", "undecided not-decided"),
    ("choice", "1, c", "correct"),
    ("choice", "a", "incorrect option-is-true"),
    ("choice", "all", "incorrect option-is-false"),
    ("prose", "Because of \\frac{", "undecided needs-a-person"),
]


@pytest.mark.parametrize(("exercise", "answer", "expected"), CASES)
def test_answer(exercise, answer, expected):
    assert_marked(EXERCISES[exercise], answer, expected)


@pytest.mark.parametrize(
    ("exercise", "answer", "evidence"),
    [
        ("radius", "0.0429", "computed"),
        ("eps", "sqrt(ln(2/delta)/(2N))", "solver"),
        ("growth", "C(N+1, 2) + 1", "lemma"),
        ("basis", BASIS, "tested"),
        ("keyed", "false", "key"),
    ],
)
def test_a_result_names_its_evidence(exercise, answer, evidence):
    assert marked(EXERCISES[exercise], answer).evidence == evidence


@pytest.mark.parametrize(
    ("keys", "answer", "score"),
    [
        ({**EXERCISES["738"], "marks": 2}, "800", 0),
        ({**EXERCISES["738"], "marks": 2, "partial": 0.25}, "800", 0.5),
        ({"kind": "proof", "claim": "vcdim(thresholds) = 1", "marks": 3}, "shatter 0", 1.5),
        (EXERCISES["prose"], "Words.", None),
    ],
)
def test_partial_credit(keys, answer, score):
    assert marked(keys, answer).score == score


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("eps", "eps >= sqrt(ln(1/delta)/(2N))", "factor 2"),
        ("eps", "eps <= sqrt(ln(2/delta)/(2N))", "points the wrong way"),
        ("growth", "N(N+1)/2", "at N = 1: yours is 1, and it should be 2"),
        ("false", "true", "the left side is 4, and the right side is 4"),
        ("choice", "a, b, c", "Option b is false. No."),
        ("labeling", "++--", "the hypothesis with w1 ="),
    ],
)
def test_feedback_says_why(exercise, answer, words):
    assert words in marked(EXERCISES[exercise], answer).feedback[0].message


def test_feedback_on_a_number_does_not_give_it_away():
    assert "738" not in str(marked(EXERCISES["least"], "500").to_json())


def test_with_no_feedback_a_coarse_numeral_does_not_tell_whether_it_is_right():
    right, wrong, unreadable = (marked(EXERCISES["radius"], answer) for answer in ("0.04", "0.05", "0.0.4"))
    assert [each.for_student("none").verdict for each in (right, wrong, unreadable)] == [
        "received",
        "received",
        "invalid",
    ]
    assert right.for_student("verdict").feedback[0].code == "too-coarse"


def test_a_rounding_is_typeset_as_one():
    assert "</math> ≈ <math>" in marked(EXERCISES["exact"], "1/3 ≈ 0.33").mathml


@pytest.mark.parametrize(
    ("keys", "verdict"), [({"decimal": "comma"}, "correct"), ({"decimal": "point"}, "incorrect"), ({}, "invalid")]
)
def test_the_decimal_mark_holds_for_witnesses_too(keys, verdict):
    exercise = {"kind": "shatter", "class": "intervals", "points": "2", **keys}
    assert marked(exercise, "+: a = 1,351; b = 3\n-: a = 3; b = 4").verdict == verdict


def test_an_empty_key_is_the_authors_fault_and_not_option_a():
    with pytest.raises(SpecError, match="letters"):
        marked({"kind": "choice", "options": ["Yes", "No"], "key": ""}, "a")


@pytest.mark.parametrize(
    ("find", "such_that", "given", "answer", "expected"),
    [
        ("real c", "forall integer n: n^2 <= c", "", "infinity", "invalid wrong-form"),
        ("point p, q", "p.x = q.x and p.y = q.y and p != q", "", "p = (1,0,5), q = (1,0,7)", "invalid wrong-form"),
        ("point p; real x", "x = 2 => p.y = 1", "", "p = (1/0, 1), x = 1", "incorrect"),
        ("point p; real x", "x = 2 => p.y = 1", "", "p = (1/2, 1), x = 1", "correct"),
        ("real t", "Pr(X = t) = 1", "random X", "X", "invalid wrong-form"),
        ("points S", "size(S) = 2 and not shatters(intervals, S)", "", "i^2 for i in -1..1", "invalid wrong-form"),
        ("points S", "not shatters(intervals, S)", "real x", "2x, x + x", "invalid wrong-form"),
        ("points S", "not shatters(intervals, S)", "", "i^2 for i in 0..2", "correct"),
        ("class H", "not shatters(H, {1})", "", "{x : x > a} for a where a < a", "incorrect requirement-fails"),
        ("class H", "not shatters(H, {1})", "", "{x : x > a} for a where a > 5", "correct"),
    ],
)
def test_an_example_is_a_thing_of_the_sort_asked_for(find, such_that, given, answer, expected):
    assert_marked({"kind": "example", "find": find, "such_that": such_that, "given": given}, answer, expected)


@pytest.mark.parametrize(
    ("options", "key", "answer", "expected"),
    [
        (["2^N", "2^n"], "a", "2^n", "incorrect option-is-false"),
        (["2^N", "2^n"], "a", "2^N", "correct"),
        (["Large", "Small"], "a", "large", "correct"),
        (["Same", "Same"], "a", "Same", "invalid ambiguous"),
        (["2", "3", "4", "5"], "b, c", "2, 3", "invalid ambiguous"),
        (["2 points", "3 points", "4 points"], "c", "3", "invalid ambiguous"),
        (["1", "2", "7"], "a, b", "1, 2", "correct"),
        (["1.20", "2.5"], "a, b", "1.2", "invalid unreadable"),
        (["Yes", "None of the above."], "b", "none", "invalid ambiguous"),
        (["Yes", "None of the above."], "b", "None of the above", "correct"),
    ],
)
def test_an_option_is_not_guessed(options, key, answer, expected):
    assert_marked({"kind": "choice", "options": options, "key": key}, answer, expected)


def test_a_negated_truth_is_not_read_as_the_truth():
    assert_marked({"kind": "true-false", "statement": "1 = 1"}, "!true", "invalid unreadable")
    assert_marked({"kind": "true-false", "statement": "1 = 1"}, "True!", "correct")


HOEFFDING = ("2 exp(-2000 eps^2) >= 0.05", "eps", "eps > 0", {"digits": 3})
ROOTS = ("x^2 <= 2", "x", "", {"digits": 3})
WHOLE_ROOT = ("N^2 >= 196.1", "N", "integer N; N >= 1", {"digits": 3})


@pytest.mark.parametrize(
    ("exercise", "answer", "expected"),
    [
        (HOEFFDING, "0 < eps <= 0.0429", "correct"),
        (HOEFFDING, "0 < eps <= 0.0431", "incorrect not-equivalent"),
        (HOEFFDING, "0.01 < eps <= 0.0429", "partial loose-bound"),
        (HOEFFDING, "eps <= sqrt(ln(40)/2000) = 0", "incorrect never-holds"),
        (ROOTS, "-1.41 <= x <= 1.41", "correct"),
        (ROOTS, "-1.41 <= x <= 1.42", "incorrect not-equivalent"),
        (ROOTS, "-1.41 <= x <= 1.41 or x = 100", "undecided not-decided"),
        (("x^2 >= 2", *ROOTS[1:]), "x <= -1.41 or x >= 1.41", "correct"),
        (("x^2 = 2", *ROOTS[1:]), "x = 1.41 or x = -1.41", "undecided not-decided"),
        (("x^2 = 2", *ROOTS[1:]), "x = 1.41", "incorrect not-equivalent"),
        (("x^2 >= 0.00012", "x", "x > 0.006", {"decimals": 2}), "x >= 0.01", "correct"),
        (("x^2 >= 0.00012", "x", "x > 0.006", {"decimals": 2}), "x <= 0.01", "incorrect not-equivalent"),
        (("C(N,2) >= 1121000", *WHOLE_ROOT[1:]), "N >= 1500", "correct"),
        (("C(N,2) >= 1121000", *WHOLE_ROOT[1:]), "N >= 1490", "incorrect not-equivalent"),
        (WHOLE_ROOT, "N >= 13.96", "incorrect not-equivalent"),
        (WHOLE_ROOT, "N >= 15", "correct"),
        (("not (x^3 <= 8)", "x", "", {}), "2", "correct"),
        (("5x >= 12", "x", "", {}), "x >= 12/5 = 2", "incorrect not-equivalent"),
        (("5x >= 12", "x", "", {}), "x >= 12/5 ≈ 2", "correct"),
    ],
)
def test_rounding_in_a_solution(exercise, answer, expected):
    relation, unknown, given, precision = exercise
    keys = {"kind": "solve", "relation": relation, "for": unknown, "given": given, **precision}
    assert_marked(keys, answer, expected)


@pytest.mark.parametrize(
    ("equals", "answer", "expected"),
    [
        ("1449", "1449 ≈ 1450 ≈ 1400", "correct"),
        ("1449", "1449 ≈ 1450 ≈ 1500 ≈ 2000", "incorrect value-too-large"),
        ("(1/3, 2/3)", "(1/3, 2/3) ≈ (0.33, 0.67)", "correct"),
        ("(1/3, 2/3)", "(1/3, 2/3) ≈ (0.33, 0.66)", "incorrect"),
    ],
)
def test_each_rounding_in_a_chain_is_of_the_value_itself(equals, answer, expected):
    assert_marked({"kind": "value", "equals": equals}, answer, expected)
