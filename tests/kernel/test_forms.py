"""How far the kernel's arithmetic goes, and how it spells a guard. Stored derivations depend on both."""

import pytest
from flint import fmpq

from tests.kernel.writing import term
from vcproofs.kernel.polynomials import Poly, form, primes
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, ZERO, Bind, Num, Var, add, app


def sum_of(count, stem="x"):
    return add(*(Var(f"{stem}{place}") for place in range(count)))


@pytest.mark.parametrize(
    ("count", "power", "summands"),
    [(2, 24, 25), (2, 25, 1), (3, 15, 136), (3, 16, 1), (16, 2, 136), (17, 2, 1), (151, 1, 151)],
)
def test_a_power_is_multiplied_out_while_it_is_short(count, power, summands):
    assert len(form(app("^", sum_of(count), Num(power))).poly.terms) == summands


def test_a_sum_to_the_power_zero_is_one():
    assert form(sum_of(2)).poly ** 0 == Poly.of(1)


def test_a_power_of_one_term_always_is():
    assert form(term("2^(61/2)")).poly == form(term("2^30 sqrt(2)")).poly


@pytest.mark.parametrize(
    "large",
    [app("*", sum_of(221), sum_of(181, "y")), app("^", Num(4), Num(200_001)), app("^", Num(2), Num(400_001))],
)
def test_there_is_no_form_for_what_is_too_large(large):
    with pytest.raises(TooLarge):
        form(large)


def test_what_is_just_small_enough_has_a_form():
    assert form(app("^", Num(2), Num(400_000))).poly.constant == 2**400_000
    powers = Poly.total(form(term(f"x^{each}")).poly for each in range(200))
    assert len((powers * powers).terms) == 399


def test_a_large_prime_is_not_looked_for_beside_a_larger():
    assert [len(primes(fmpq(each * (2**89 - 1)))) for each in (65_537, 4_194_439)] == [2, 1]


def test_a_very_large_number_is_not_factored():
    assert [times for _, times in primes(fmpq(2**19_998))] == [19_998]
    assert [(atom.term.value, times) for atom, times in primes(fmpq(2**19_999))] == [(2**19_999, 1)]


def test_a_root_of_an_atom_is_a_power_of_that_atom():
    assert form(term("sqrt(x)")).poly.atoms == form(term("x")).poly.atoms


def test_a_guard_has_its_variables_first_and_its_indices_numbered():
    index = Var("#0", Sort.INTEGER)
    assert form(term("1/(Pr(A) + x)")).needs == {term("x + Pr(A) != 0")}
    assert form(term("1/sum(i, i, 1, n)")).needs == {app("!=", Bind("sum", (index,), index, (ONE, term("n"))), ZERO)}
