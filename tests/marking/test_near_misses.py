"""Answers that are true, or nearly, and that only the kind's own rules keep from earning."""

import json

import pytest

from tests.support import assert_marked, marked
from vcproofs.logic.outcomes import Undecided
from vcproofs.marking.kinds import SpecError, question_of
from vcproofs.marking.kinds.choice import Choice


def value(equals, given="", **keys):
    return {"kind": "value", "equals": equals, "given": given, **keys}


def solve(relation, given="", **keys):
    return {"kind": "solve", "relation": relation, "for": "x", "given": given, **keys}


def example(find, such_that, given=""):
    return {"kind": "example", "find": find, "such_that": such_that, "given": given}


LEAST = value("ceil(737.78)")
NAMED = "class H; integer M, d; size(H) = M; vcdim(H) = d"
PASCAL = "C(n,k) = C(n-1,k) + C(n-1,k-1)"
CASES = [
    (value("2M", "class H; integer M; size(H) + 1 = M"), "2 (size(H) + 1)", "invalid wrong-form"),
    (value("2M", NAMED), "2M + vcdim(H) - d", "invalid wrong-form"),
    (value("1 + vcdim(intervals)"), "vcdim(intervals) + 1", "invalid wrong-form"),
    (value("2 (vcdim(H) + vcdim(intervals))", NAMED), "2 (vcdim(H) + vcdim(intervals))", "invalid wrong-form"),
    (value("(1, 2)", form="number"), "(1, 1 + 1)", "invalid wrong-form"),
    (value("vcdim(intervals)"), "vcdim(thresholds) = 2", "undecided other-subject"),
    (value("2702/2"), "1,351", "invalid ambiguous"),
    (value("12/5"), "12/5 = 2", "incorrect"),
    (LEAST, "737.78 ≈ 738", "correct"),
    (LEAST, "500 ≈ 738", "incorrect"),
    (solve("x >= 1351"), "x >= 1,351", "invalid ambiguous"),
    (solve("x^2 >= 543700", "integer x; x >= 1", digits=3), "x >= 737", "incorrect"),
    (example("points S", "not shatters(intervals, S)"), "1, ln(2), ln(2)", "invalid wrong-form"),
    (example("point p", "p.x = 1", "point c; c = (1, 2, 3)"), "(1, 0, 5)", "invalid wrong-form"),
    ({"kind": "shatter", "class": "intervals", "size": 2, "given": "real t"}, "t, t + 1", "invalid wrong-form"),
]


@pytest.mark.parametrize(("keys", "answer", "expected"), CASES, ids=[answer for _, answer, _ in CASES])
def test_answer(keys, answer, expected):
    assert_marked(keys, answer, expected)


def test_a_default_lemma_that_states_the_claim_is_not_allowed():
    keys = {"kind": "proof", "given": "integer n, k; n >= 1", "steps": "any"}
    claims = (PASCAL, "C(n,k) - C(n-1,k) = C(n-1,k-1)", "C(n,k) >= 0", "sum(i, i, 1, n) = (n^2 + n)/2")
    questions = (question_of(json.dumps({"variant": [], "claim": each, **keys})) for each in claims)
    withheld = [{"pascal", "power_sums"}.difference(each.lemmas()) for each in questions]
    assert withheld == [{"pascal"}, {"pascal"}, set(), {"power_sums"}]


@pytest.mark.parametrize(
    ("tested", "answer", "verdict"),
    [((True, True), "a, b", "correct"), ((True, False), "a, b", "undecided"), ((True, True), "a", "undecided")],
)
def test_instances_vouch_only_for_options_that_were_tested_and_ticked(monkeypatch, tested, answer, verdict):
    monkeypatch.setattr(Choice, "_truths", lambda _: [Undecided("", each) for each in tested])
    keys = {"kind": "choice", "options": ["x^2 >= 0", "x^4 >= 0"], "accept_tested": True}
    assert marked(keys, answer).verdict == verdict


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (value("1 = 1"), "is a statement"),
        (value("{1, 2}", digits=2), "applies only to numbers"),
        ({"kind": "shatter", "class": "{ x : x >= a + t } for a", "size": 1}, "free name `t`"),
        ({"kind": "shatter", "class": "intervals", "size": "f(1)", "given": "integer f(integer)"}, "free name `f`"),
    ],
)
def test_an_exercise_that_is_not_well_posed_marks_nothing(keys, cause):
    with pytest.raises(SpecError, match=cause):
        marked(keys, "1")
