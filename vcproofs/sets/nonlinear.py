"""Products and functions, which the solver takes for mere unknowns, are left to the prover for numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod

from flint import fmpq

from vcproofs.derive.problems import Effort, Problem
from vcproofs.derive.prover import derive
from vcproofs.derive.rules import denied_by, negation
from vcproofs.derive.termwise import has_sum
from vcproofs.kernel.polynomials import Atom, Monomial, Poly, form, rational
from vcproofs.logic.budget import attempt
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Term, operator_of, subterms
from vcproofs.sets.atoms import Row, row_of
from vcproofs.sets.replay import as_a_clause
from vcproofs.sets.state import Branch, Fact, fact_of
from vcproofs.solvers.cores import Comparison, polynomial_clash

_FUNCTIONS = ("exp", "ln", "log", "^", "C", "!", "abs")
_OPPOSITE = {"=": "distinct", "<=": ">", "<": ">=", ">=": "<", ">": "<="}
_MAX_POLYNOMIAL = 70
_MAX_COMPARISONS = 14
_MAX_TRIES = 3
_MAX_POWER = 4
_NEAR = 3
_WORK = 8_000


class Nonlinear:
    def __init__(self, problem: Iterable[Term]) -> None:
        parts = (each for statement in problem for each in subterms(statement))
        self._has_functions = any(operator_of(each) in (*_FUNCTIONS, "sqrt") for each in parts)
        self._tried: set[frozenset[int]] = set()
        self._consistent: set[frozenset[int]] = set()

    def clash(self, branch: Branch, limit: int) -> Fact | None:
        """That some of the branch's comparisons do not all hold."""
        statements = branch.facts.atoms.statements
        ordered = sorted(branch.numbers(), key=lambda each: branch.literals[each])
        rows = {each: row for each in ordered if (row := row_of(statements[abs(each)]))}
        own = {literal: row for literal, row in rows.items() if literal not in branch.arithmetic}
        sums = {literal: row for literal, row in rows.items() if row.op == "=" and has_sum(statements[abs(literal)])}
        signs = {literal: row for literal, row in rows.items() if [len(each) for each in row.poly.terms if each] == [1]}
        return self._of_polynomials(branch, own | sums | signs) or self._of_functions(branch, own, limit)

    def _of_polynomials(self, branch: Branch, rows: Mapping[int, Row]) -> Fact | None:
        """Z3 says which few comparisons clash, and the kernel's search then has only those to look at."""
        chosen = sorted(rows, key=lambda each: branch.literals[each])[:_MAX_POLYNOMIAL]
        products = dict.fromkeys(each for at in chosen for each in rows[at].poly.terms if _is_misjudged(branch, each))
        if not products or frozenset(chosen) in self._consistent:
            return None
        self._consistent.add(frozenset(chosen))
        numbered = [(each, rows[each]) for each in chosen]
        core = polynomial_clash(*_as_polynomials(numbered, None))
        # Where that is too hard, one product at a time may be enough.
        for product in list(products)[:_MAX_TRIES] if core is None and len(products) > 1 else ():
            core = core or polynomial_clash(*_as_polynomials(numbered, product))
        return _refuting(branch, [chosen[place] for place in core], rows, 3 * _WORK) if core else None

    def _of_functions(self, branch: Branch, rows: Mapping[int, Row], limit: int) -> Fact | None:
        if not self._has_functions:
            return None
        hard = {
            atom
            for literal, row in rows.items()
            if branch.literals[literal] <= _NEAR
            for monomial in row.poly.terms
            for atom, power in monomial
            if power.denominator > 1 or operator_of(atom.term) in _FUNCTIONS
        }
        if limit < _NEAR and (self._tried or hard.isdisjoint(branch.goal_atoms)):
            return None
        near = {atom for row in rows.values() if not hard.isdisjoint(row.poly.atoms) for atom in row.poly.atoms}
        near |= {name for atom in hard for name in _atoms_within(atom.term)}
        chosen = sorted(
            (each for each, row in rows.items() if not near.isdisjoint(row.poly.atoms)),
            key=lambda each: (branch.literals[each], hard.isdisjoint(rows[each].poly.atoms)),
        )[:_MAX_COMPARISONS]
        news = frozenset(each for each in chosen if branch.literals[each] <= _NEAR)
        if not chosen or news in self._tried or len(self._tried) >= _MAX_TRIES:
            return None
        chosen.sort(key=lambda each: hard.isdisjoint(rows[each].poly.atoms))
        found = _refuting(branch, chosen, rows, _WORK)
        self._tried |= set() if found else {news}
        return found


def _refuting(branch: Branch, literals: Sequence[int], rows: Mapping[int, Row], work: int) -> Fact | None:
    written = [branch.facts.atoms.statement(each) for each in literals]
    needs = tuple(dict.fromkeys(need for each in literals for need in rows[each].needs))
    goal = negation(written[0])
    problem = Problem(
        goal, tuple(dict.fromkeys((*needs, *written[1:]))), effort=Effort.CASES if work > _WORK else Effort.NONLINEAR
    )
    if (found := attempt(work, lambda: derive(problem))) is None:
        return None
    return fact_of(as_a_clause(denied_by(found), (*needs, *written, negation(goal))), 0, *literals, is_arithmetic=True)


def _is_multiplied(monomial: Monomial) -> bool:
    is_whole = all(type(power) is int and 0 < power <= _MAX_POWER for _, power in monomial)
    return len(monomial) > 1 or (is_whole and sum(power for _, power in monomial) > 1)


def _is_misjudged(branch: Branch, monomial: Monomial) -> bool:
    """Whether the model's value for a product is not the product of its values for the factors."""
    if not _is_multiplied(monomial):
        return False
    factors = [(branch.of_form(Poly.atom(atom)), power) for atom, power in monomial]
    if any(value is None or type(power) is not int or power < 0 for value, power in factors):
        return True
    return branch.of_form(Poly({monomial: fmpq(1)})) != prod((value or 0) ** int(power) for value, power in factors)


def _as_polynomials(
    rows: Sequence[tuple[int, Row]], only: Monomial | None
) -> tuple[tuple[Comparison, ...], tuple[bool, ...]]:
    """With whether each unknown is whole. A root is one more unknown, and so is each product but `only`."""
    unknowns: dict[Monomial, int] = {}

    def factors(monomial: Monomial) -> Iterator[int]:
        if monomial and only not in (None, monomial):
            yield unknowns.setdefault(monomial, len(unknowns))
            return
        for atom, power in monomial:
            times = power if type(power) is int and 0 < power <= _MAX_POWER else None
            yield from [unknowns.setdefault(((atom, 1 if times else power),), len(unknowns))] * (times or 1)

    comparisons = tuple(
        Comparison(
            tuple((rational(coefficient), tuple(factors(monomial))) for monomial, coefficient in row.poly.ordered),
            row.op if literal > 0 else _OPPOSITE[row.op],
        )
        for literal, row in rows
    )
    is_whole = (all(atom.term.sort is Sort.INTEGER and power == 1 for atom, power in each) for each in unknowns)
    return comparisons, tuple(is_whole)


def _atoms_within(term: Term) -> Iterator[Atom]:
    for argument in term.args if isinstance(term, App) and term.op in _FUNCTIONS else ():
        yield from form(argument).poly.atoms
