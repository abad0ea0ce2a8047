"""What the kernel accepts of random terms and random refutations is true, by the second evaluator."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

from tests.kernel.model import Model, NoValue, order
from tests.kernel.writing import terms
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.polynomials import form
from vcproofs.kernel.refutations import Clash, Factor, Farkas, Split, Summand
from vcproofs.kernel.theorems import arith, assume, compute
from vcproofs.logic.substitution import nameless, substitute
from vcproofs.logic.terms import ZERO, Bind, add, app, number, subtract

X, Y, N, INDEX = terms("x", "y", "n", "i")
HALF = Fraction(1, 2)
GRID = [{X: x, Y: y, N: n, INDEX: 1} for x, y, n in product((-2, 0, HALF, 1), (-1, 0, 3), (-1, 0, 1, 2))]
# No law may hang on what a function gives outside its domain, so here it gives something absurd.
TOTAL = Model(junk=7)
ORDERS = ("<", "<=", "=", "!=", ">=", ">")


def random_number(random, depth, leaves=(X, Y, N)):
    if not depth or random.random() < 0.15:
        return random.choice([*leaves, *leaves, *map(number, (0, 1, 2, 12, -1, HALF))])
    op = random.choice(["+", "+", "*", "*", "/", "^", "^", "neg", "sqrt", "ln", "abs", "floor", "sum", "prod"])
    if op in ("sum", "prod"):
        return Bind(op, (INDEX,), random_number(random, depth - 1, (*leaves, INDEX)), (ZERO, number(2)))
    first = random_number(random, depth - 1, leaves)
    if op == "^":
        return app(op, first, random.choice([*map(number, (0, 2, 3, -1, -2, HALF, -HALF, Fraction(2, 3)))]))
    # A repeated part is what makes things cancel.
    second = first if random.random() < 0.2 else random_number(random, depth - 1, leaves)
    return app(op, first, second) if op in "+*/" else app(op, first)


def test_a_form_equals_its_term_wherever_its_needs_hold():
    random, seen = Random(0), Counter()
    for _ in range(700):
        term = random_number(random, 3)
        poly, needs = form(term)
        for point in random.sample(GRID, 6):
            is_met = all(TOTAL.value(each, point) for each in needs)
            agrees = order(TOTAL.value(term, point), TOTAL.value(poly.term, point)) == 0
            assert agrees or not is_met, (term, point)
            seen[is_met, agrees] += 1
    assert seen[True, True] > 2000
    assert seen[False, False] > 200


def test_a_substituted_term_has_the_value_of_the_term_at_the_values():
    random = Random(1)
    for _ in range(300):
        term, point = random_number(random, 3), random.choice(GRID)
        values = {X: random.choice([INDEX, Y, add(INDEX, X)]), Y: random.choice([INDEX, X])}
        moved = point | {name: TOTAL.value(value, point) for name, value in values.items()}
        assert order(TOTAL.value(nameless(substitute(term, values)), point), TOTAL.value(term, moved)) == 0


def accepted(rule, *arguments):
    try:
        return rule(*arguments)
    except Refusal:
        return None


def random_farkas(random):
    """Summands that do add up to zero with the goal's denial, but whose signs may not be known."""
    premises, summands, parts = [], [], []
    for _ in range(random.randint(1, 2)):
        coefficient, factors, powers = random.choice([1, 1, 2, HALF, 0, -1]), [], []
        for _ in range(random.randint(1, 2)):
            small, large, op = random_number(random, 1), random_number(random, 1), random.choice(ORDERS)
            premises.append(app(op, small, large) if "<" in op else app(op, large, small))
            factors.append(Factor(premises[-1], random.choice([1, 1, 1, 2, 0, -1, HALF])))
            powers.append(app("^", subtract(large, small), number(factors[-1].power)))
        weight = random.choice([None, None, Y])
        summands.append(Summand(coefficient, tuple(factors), weight))
        parts.append(app("*", number(coefficient), *powers, *[Y] * (random.randint(1, 2) if weight else 0)))
    goal = app(random.choice([">", ">="]), add(*parts), ZERO)
    premises += [need for need in sorted(form(goal.children[0]).needs, key=repr) if random.random() < 0.9]
    return goal, Farkas((Summand(1, (Factor(app("not", goal)),)), *summands)), premises


def test_what_a_random_farkas_sum_shows_is_true():
    random, tried = Random(2), Counter()
    for _ in range(700):
        goal, refutation, premises = random_farkas(random)
        if not accepted(arith, goal, refutation, *map(assume, premises)):
            tried["refused"] += 1
            continue
        points = [point for point in GRID if all(TOTAL.value(each, point) for each in premises)]
        assert all(TOTAL.value(goal, point) for point in points), (goal, premises)
        tried["accepted"] += bool(points)
    assert min(tried["accepted"], tried["refused"]) > 50


def test_a_cut_gives_the_least_integer_that_the_bound_allows():
    for scale, top, op in product((1, 2, 3, Fraction(2, 3)), range(-7, 8), (">", ">=")):
        bound = app(op, app("*", number(scale), N), number(Fraction(top, 2)))
        least = next(n for n in range(-9, 9) if TOTAL.value(bound, {N: n}))
        for claimed in (least, least + 1):
            goal = app(">=", N, number(claimed))
            factors = (Factor(app("not", goal)), Factor(bound, is_rounded=True))
            refutation = Farkas(tuple(Summand(1, (each,)) for each in factors))
            assert bool(accepted(arith, goal, refutation, assume(bound))) == (claimed == least), bound


def random_statement(random, depth, atoms):
    if not depth:
        return random.choice(atoms)
    op = random.choice(["and", "or", "=>", "=>", "<=>", "not"])
    return app(op, *(random_statement(random, random.randrange(depth), atoms) for _ in range(1 if op == "not" else 2)))


def test_splitting_on_every_atom_shows_just_the_tautologies():
    random, seen = Random(3), Counter()
    atoms = terms("x < y", "y <= x", "x >= y", "n = 0", "n != 0", "true", "false")
    for _ in range(400):
        goal = random_statement(random, 4, atoms)
        by_n = Split(atoms[3], Clash(goal), Clash(goal))
        is_valid = all(TOTAL.value(goal, point) for point in GRID)
        assert bool(accepted(arith, goal, Split(atoms[0], by_n, by_n))) == is_valid, goal
        seen[is_valid] += 1
    assert min(seen.values()) > 50


def test_what_is_computed_is_defined_and_true():
    random, seen = Random(4), Counter()
    for _ in range(600):
        statement = app(random.choice(ORDERS), random_number(random, 2, ()), random_number(random, 2, ()))
        try:
            truth = Model().value(statement, {})
        except NoValue:
            truth = None
        is_computed = bool(accepted(compute, statement))
        assert truth or not is_computed, statement
        seen[truth, is_computed] += 1
    assert min(seen[True, True], seen[False, False], seen[None, False]) > 50
