"""A term from a file of derivations prints as what it is, and never as something more harmless."""

from fractions import Fraction

import pytest

from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, ZERO, Bind, Num, Var, app, number
from vcproofs.notation.literal import with_declarations
from vcproofs.notation.printing import mathml
from vcproofs.notation.reading import read

N, X = Var("N", Sort.INTEGER), Var("x")
F, A = Var("f", takes=(Sort.INTEGER,)), Var("A", Sort.TRUTH, random=True)
POSITIVE = Bind("region", (X,), app(">", X, ZERO))


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        (Var("1 + 1 = 2", Sort.TRUTH), "forall statement v1___1___2: v1___1___2"),
        (Var("true", Sort.TRUTH), "forall statement true': true'"),
        (app(">", Var("e"), ZERO), "forall real e': e' > 0"),
        (app(">", Var("C"), ZERO), "forall real C: C > 0"),
        (app(">", app("apply", F.renamed("exp"), ONE), ZERO), "forall real exp'(integer): exp'(1) > 0"),
        (app("=", N, Var("N")), "forall integer N, real N': N = N'"),
        (Bind("exists", (N,), app(">", N, Var("N"))), "forall real N': exists integer N: N > N'"),
        (app("<", Num(Fraction(1, 3)), Num(Fraction(1, 4))), "1/3 < 0.25"),
        (app("~=", app("pi"), number(Fraction(314, 100)), number(Fraction(1, 100))), "abs(pi - 3.14) <= 0.005"),
        (app("~=", ONE, Num(500), Num(7000)), "abs(1 - 500) <= 3500"),
        (Bind("converges", (N,), app("/", ONE, N)), "converges(1/N, N, infinity)"),
        (app("<=", app("Pr", A), Var("X", random=True)), "forall event A, random X: Pr(A) <= X"),
        (app("in", ONE, POSITIVE), "1 in { x : x > 0 }"),
        (app("=", app("vcdim", Bind("family", (X,), app("discs"))), ONE), "vcdim(discs for x) = 1"),
    ],
)
def test_it_prints_so(term, shown):
    assert with_declarations(term) == shown
    assert mathml(term).startswith("<math><m")


@pytest.mark.parametrize(
    "text",
    [
        *("exists real c(integer): c(1) > 0", "forall integer J(integer): J(1) > 0"),
        "exists real a(integer), b(integer): exists real t: a(1) > b(1) + t",
    ],
)
def test_a_quantifier_over_sequences_reads_back(text):
    assert read(with_declarations(read(text))) == read(text)
