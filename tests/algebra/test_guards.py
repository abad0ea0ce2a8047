"""Guards of the routine prover that no whole statement comes to."""

from vcproofs.algebra import limits
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.ranking import ranked
from vcproofs.algebra.rules import Rule
from vcproofs.algebra.shapes import follows_by_shape, restates
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, Var
from vcproofs.notation.reading import read

A = Var("a")


def test_one_case_stands_for_all_only_if_it_is_defined_in_all():
    cases = [limits._Case((read("a > 0"),), read("a/a")), limits._Case((read("a <= 0"),), ONE)]
    assert evaluate(limits._joined(cases, ()), {A: 0}) == 1


def test_a_finite_limit_from_sympy_is_compared_with_a_far_term(monkeypatch):
    monkeypatch.setattr(limits, "limit_at_infinity", lambda _: ONE)
    growing, settling = read("limit(k, k, infinity)"), read("limit(1 + 1/k, k, infinity)")
    assert [limits._by_sympy(each, each.variables[0], ()) for each in (growing, settling)] == [None, ONE]


def test_a_rule_with_one_point_among_its_variables_is_only_for_the_plane():
    rule = Rule((Var("p", Sort.POINT), A), read("exp(a) > 0"))
    found = [ranked(knowing(()), rule, read("exp(x) > 0"), [read(each)]) for each in ("x > 0", "size((1, 2, x)) = 3")]
    assert list(map(len, found)) == [1, 0]


def test_a_step_restates_a_claim_with_another_relation_too():
    assert restates(read("x < y"), read("x <= y"))


def test_lines_add_up_whatever_their_terms_are():
    assert follows_by_shape(read("sin(x) > 0"), [read("sin(x) > 1")])
