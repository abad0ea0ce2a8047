"""Each lemma holds at small and boundary values, and those that carry proofs are proved."""

from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from tests.support import assert_marked, problem
from vcproofs.decide.meaning import FullMeaning
from vcproofs.lemmas.catalogue import default_names, find, library
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import Undefined
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Bind, Num, Var, app, variables_of
from vcproofs.notation.reading import read

DIE, INDEX = App("die"), Var("i", Sort.INTEGER)
TABLES = ["-+-", "+--, -+-, --+, ---", "---, --+, -++, +++", "---, +++", "--+, -+-, -++, +--, +-+, ++-, +++, ---"]
VALUES = {
    Sort.INTEGER: [-1, 0, 1, 2, 3, 4, 7],
    Sort.REAL: [-3, -1, Fraction(-1, 2), 0, Fraction(1, 3), 1, 2],
    Sort.CLASS: [read(f"finite({rows})", sort=Sort.CLASS) for rows in TABLES],
    Sort.SET: [read(points, sort=Sort.SET) for points in ("1", "1, 3", "1, 2, 3")],
    Sort.POINT: list(product(range(3), repeat=2)),
    Sort.TRUTH: [app("<=", DIE, Num(2)), app(">=", DIE, Num(2)), app("=", DIE, Num(6)), App("false")],
}
FUNCTIONS = {
    Sort.REAL: [app("^", read("-2"), INDEX), app("+", INDEX, read("-2"))],
    Sort.TRUTH: [app("=", DIE, INDEX), app("<=", DIE, INDEX)],
}
STATEMENTS = [(name, text) for name, lemma in library().items() for text in lemma.statements if name != "hoeffding"]


def choices(variable):
    return (
        [Bind("lambda", (INDEX,), body) for body in FUNCTIONS[variable.sort]]
        if variable.takes
        else VALUES[variable.sort]
    )


@pytest.mark.parametrize(("name", "text"), STATEMENTS)
def test_a_lemma_holds_wherever_its_hypotheses_do(name, text):
    statement, hypotheses = problem(text, library()[name].given)
    variables = variables_of(statement, *hypotheses)
    points = list(product(*map(choices, variables)))
    checked, meaning = 0, FullMeaning()
    for values in Random(0).sample(points, min(len(points), 250)):
        point = dict(zip(variables, values, strict=True))
        if all(holds(each, point, meaning) for each in hypotheses):
            try:
                assert holds(statement, point, meaning), point
                checked += 1
            except Undefined:
                pass
    assert checked >= 5


@pytest.mark.parametrize("text", library()["hoeffding"].statements)
def test_hoeffding_holds_for_the_mean_of_coin_tosses(text):
    """The evaluator's only chance is one die, so this works the binomial distribution out by itself."""
    inner, outer = problem(text, library()["hoeffding"].given)[0].children
    names = {each.name: each for each in variables_of(inner, outer)}
    for n, p, t in product((1, 2, 5, 20), (0, Fraction(1, 10), Fraction(1, 2)), (Fraction(1, 20), Fraction(1, 2), 1)):
        point = {names["n"]: n, names["mu"]: p, names["t"]: t}
        strict, weak = (
            sum(
                comb(n, k) * p**k * (1 - p) ** (n - k)
                for k in range(n + 1)
                if holds(each.args[0], {**point, names["X"]: Fraction(k, n)})
            )
            for each in inner.children
        )
        assert strict <= weak
        assert holds(app("<=", read(str(weak)), outer.children[1]), point)


@pytest.mark.parametrize(
    ("lemma", "claim", "proof"),
    [
        pytest.param(lemma, claim, proof, id=f"{lemma.name}-{place}")
        for lemma in library().values()
        if lemma.proofs
        for place, (claim, proof) in enumerate(zip(lemma.statements, lemma.proofs, strict=True))
    ],
)
def test_a_lemmas_own_proof_is_correct(lemma, claim, proof):
    assert_marked({"kind": "proof", "given": lemma.given, "claim": claim, "lemmas": list(lemma.uses)}, proof, "correct")


def test_no_lemma_is_proved_from_itself():
    def rests_on(name):
        return {each for used in library()[name].uses for each in (used, *rests_on(used))}

    assert all(name not in rests_on(name) for name in library())


def test_a_lemma_is_found_by_its_textbook_name():
    assert [find(name).name for name in ("Pascal's rule", "Sauer-Shelah", "BOOLE")] == [
        "pascal",
        "sauer",
        "union_bound",
    ]
    assert find("Fermat") is None


def test_the_default_lemmas_of_format_1_are_frozen():
    assert " ".join(default_names()) == (
        "pascal binomial_theorem binomial_symmetry binomial_absorption binomial_monotone binomial_bound pascal_step"
        " partial_row sauer_bound polynomial_bound geometric_sum power_sums exp_bound bernoulli triangle_inequality"
        " growth_bound growth_monotone growth_product dimension finite_class subclass union_growth union_dimension"
        " sauer pajor radon union_bound hoeffding massart"
    )
    assert set(default_names()) <= set(library())
