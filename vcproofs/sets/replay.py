"""A derivation of `false` from a few facts that the solver has found to clash."""

from collections.abc import Sequence
from typing import NamedTuple

from vcproofs.derive.problems import Effort, Problem, knowing
from vcproofs.derive.prover import derive
from vcproofs.derive.rules import plainly
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.refutations import Clash, Refutation, Split
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import spend
from vcproofs.logic.terms import FALSE, Term, app
from vcproofs.sets.atoms import denial, literals_in, row_of, truth_of
from vcproofs.sets.cuts import cuts
from vcproofs.sets.naming import canonical
from vcproofs.sets.numbers import linear_conflict
from vcproofs.sets.state import Facts
from vcproofs.solvers.cores import Formula

_MAX_CUTS = 16


class _Closed(NamedTuple):
    tree: Refutation
    atoms: frozenset[int]  # those whose values it depends on
    premises: frozenset[int]


class _Open(Exception):
    """The facts clash for a reason that the kernel's arithmetic does not find."""


def as_a_clause(absurd: Theorem, statements: Sequence[Term]) -> Theorem:
    """That those of the statements which it assumes do not all hold."""
    for each in reversed(statements):
        absurd = kernel.discharge(each, absurd) if each in absurd.hypotheses else absurd
    return absurd


def replayed(facts: Facts, places: Sequence[int]) -> Theorem | None:
    search = _Search(facts)
    for place in places:
        search.add(facts.facts[place].proof())
    try:
        closed = search.closed()
    except _Open:
        return None
    return kernel.arith(FALSE, closed.tree, *(search.premises[each] for each in sorted(closed.premises)))


class _Search:
    """Case splits, of which only those that a contradiction needs are kept."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.premises: list[Theorem] = []
        self.formulas: list[Formula] = []
        self.assigned: dict[int, bool] = {}
        self.cuts = 0

    def add(self, theorem: Theorem) -> None:
        self.premises.append(plainly(canonical(theorem.claim), theorem))
        self.formulas.append(self.facts.formula(theorem.claim))

    def closed(self) -> _Closed:
        spend(2 + len(self.formulas) // 6)
        truth, best, fewest = self.assigned.get, None, 0
        for place, formula in enumerate(self.formulas):
            value = truth_of(formula, truth)
            if value is False:
                return _Closed(
                    Clash(self.premises[place].claim), frozenset(self._why(denial(formula))), frozenset([place])
                )
            if value is None and (best is None or fewest > 1):
                literal, count = self._choice(formula)
                best, fewest = (literal, count) if best is None or count < fewest else (best, fewest)
        if best is None and (best := self._unsettled_need()) is None:
            self._learn()
            return self.closed()
        found = {}
        # A literal that is forced is denied first, which ends at once.
        for value in (best < 0, best > 0):
            self.assigned[abs(best)] = value
            found[value] = self.closed()
            del self.assigned[abs(best)]
            if abs(best) not in found[value].atoms:
                return found[value]
        yes, no = found[True], found[False]
        tree = Split(self.facts.atoms.statements[abs(best)], yes.tree, no.tree)
        return _Closed(tree, (yes.atoms | no.atoms) - {abs(best)}, yes.premises | no.premises)

    def _choice(self, formula: Formula) -> tuple[int, int]:
        """A literal that helps an unsettled formula to hold, and in how many ways it still may."""
        if isinstance(formula, int):
            return formula, 1
        op, parts = formula
        values = [truth_of(each, self.assigned.get) for each in parts]
        if op == "=" and values != [None, None]:
            other = parts[values.index(None)]
            return self._choice(other if True in values else denial(other))
        choices = [self._choice(part) for part, value in zip(parts, values, strict=True) if value is None]
        if op == "and":
            return min(choices, key=lambda each: each[1])
        return choices[0][0], sum(count for _, count in choices)

    def _why(self, formula: Formula) -> set[int]:
        """The atoms that make it true."""
        if isinstance(formula, int):
            return {abs(formula)}
        op, parts = formula
        if op == "or":
            return self._why(next(each for each in parts if truth_of(each, self.assigned.get)))
        return {
            atom for each in parts for atom in self._why(each if truth_of(each, self.assigned.get) else denial(each))
        }

    def _unsettled_need(self) -> int | None:
        needs = (
            literal for atom in self.assigned for need in self.facts.needs_of(atom) for literal in literals_in(need)
        )
        return next((-each for each in needs if abs(each) not in self.assigned), None)

    def _learn(self) -> None:
        statements, needs = [], dict[Term, None]()
        for atom, value in self.assigned.items():
            row = row_of(self.facts.atoms.statements[atom])
            if row and all(truth_of(each, self.assigned.get) for each in self.facts.needs_of(atom)):
                statements.append(self.facts.atoms.statement(atom if value else -atom))
                needs |= dict.fromkeys(row.needs)
        absurd = linear_conflict(knowing(tuple(needs)), statements)
        absurd = absurd or derive(Problem(FALSE, (*needs, *statements), effort=Effort.LINEAR, expands=False))
        if absurd is None:
            self._cut()
            return
        self.add(as_a_clause(absurd, (*needs, *statements)))
        if truth_of(self.formulas[-1], self.assigned.get) is not False:
            raise _Open

    def _cut(self) -> None:
        """Bring in a statement about whole numbers, which the search then splits on."""
        rows = [
            (row, value) for atom, value in self.assigned.items() if (row := row_of(self.facts.atoms.statements[atom]))
        ]
        new = (each for each in cuts(rows) if truth_of(self.facts.formula(each), self.assigned.get) is None)
        if self.cuts >= _MAX_CUTS or (statement := next(new, None)) is None:
            raise _Open
        self.cuts += 1
        self.add(kernel.arith(app("or", statement, app("not", statement)), Clash(statement)))
