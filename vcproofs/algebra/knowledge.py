"""What a list of hypotheses says, found without a solver, and the normal forms that rest on it.

Nothing here spends budget: every search has a small fixed size, so the caches can be shared between answers.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from vcproofs.algebra import normal_form, rephrasing
from vcproofs.algebra.comparisons import Comparison, negated
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.ranges import EVERYTHING, Range
from vcproofs.algebra.signs import Signs
from vcproofs.algebra.sums import range_of_sum, within
from vcproofs.caching import memoised, once
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.logic.definedness import infinite_when
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, SIGNS
from vcproofs.logic.terms import FALSE, TRUE, App, Bind, Term, Var, conjuncts, operator_of, subterms


class Knowledge(Signs):
    def __init__(self, facts: Sequence[Comparison] = (), mentioned: frozenset[Var] = frozenset()) -> None:
        self._normal_forms: dict[Term, Poly] = {}
        self._truths: dict[Term, bool | None] = {}
        self._same_sign: dict[tuple[Poly, Poly], list[Poly]] = {}
        self._rephrasings: dict[App, list[Comparison]] = {}
        super().__init__(facts, mentioned, self._normal)

    def assuming(self, *statements: Term) -> "Knowledge":
        return _extended(self, statements) if statements else self

    @cached_property
    def apart_from_sums(self) -> "Knowledge":
        """Without the facts about sums. What is known inside a sum starts from this, or it would never end."""
        kept = [fact for fact in self.facts if not any(isinstance(each, Bind) for each in subterms(fact.poly.term))]
        return self if len(kept) == len(self.facts) else Knowledge(kept, self.mentioned)

    @cached_property
    def at_any_outcome(self) -> "Knowledge":
        """What is known inside a probability. A fact about a random name may be of just one outcome."""
        kept = [fact for fact in self.facts if not depends_on_outcome(fact.poly.term)]
        return self if len(kept) == len(self.facts) else Knowledge(kept, self.mentioned)

    def _normal(self, term: Term) -> Poly:
        form = self._normal_forms.get(term)
        if form is None:
            form = self._normal_forms[term] = normal_form.of(self, term)
        return form

    def rephrased(self, statement: App) -> list[Comparison]:
        """Comparisons that are each equivalent to this one between finite numbers, wherever it is defined."""
        forms = self._rephrasings.get(statement)
        if forms is None:
            forms = self._rephrasings[statement] = rephrasing.rephrasings(self, statement)
        return forms

    def same_sign(self, left: Poly, right: Poly) -> list[Poly]:
        """Forms with the sign of left - right, which comes first."""
        if (left, right) not in self._same_sign:
            self._same_sign[left, right] = rephrasing.same_sign(self, left, right)
        return self._same_sign[left, right]

    def of_binder(self, atom: Bind) -> Range:
        return range_of_sum(self, atom) if atom.op == "sum" else EVERYTHING

    def truth(self, statement: Term) -> bool | None:
        """Whether the statement holds wherever it is defined; None if that is not plain."""
        if statement not in self._truths:
            self._truths[statement] = self._find_truth(statement)
        return self._truths[statement]

    def _find_truth(self, statement: Term) -> bool | None:
        match statement:
            case App("true" | "false" as op, _):
                return op == "true"
            case App("not", (inner,)):
                value = self.truth(inner)
                return None if value is None else not value
            case App("and" | "or" as op, args):
                if any(self.truth(arg) is (op == "or") for arg in args):
                    return op == "or"
                return None if None in map(self.truth, args) else op == "and"
            case App("=>", (condition, conclusion)):
                return self.truth(App("or", (conclusion, App("not", (condition,)))))
            case Bind("forall", _, _, (_, _)):
                inside, _, body = within(self, statement)
                return inside.truth(body) or None
            case App("is_integer", (inner,)):
                return normal_form.is_integer(self, self.normal(inner)) or None
            case App(op, (left, right)) if is_finite_comparison(statement):
                plain = _settles(self.of(self.normal(left) - self.normal(right)).signs, op)
                if plain is not None:
                    return plain
                for poly, rephrased_op in self.rephrased(statement):
                    if (found := _settles(self.signs(poly), rephrased_op)) is not None:
                        return found
        return None


def _settles(signs: frozenset[int], op: str) -> bool | None:
    return True if signs <= SIGNS[op] else False if signs.isdisjoint(SIGNS[op]) else None


def is_finite_comparison(statement: Term) -> bool:
    sides = statement.children
    numeric = operator_of(statement) in COMPARISONS and sides[0].sort in NUMERIC
    return numeric and all(infinite_when(side) == FALSE for side in sides)


@once
def _nothing() -> Knowledge:
    return Knowledge()


@memoised(512)
def knowing(hypotheses: tuple[Term, ...]) -> Knowledge:
    """Bounds on single variables are learnt first, since the normal forms of the rest depend on them."""
    statements = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
    simple = [each for each in statements if all(_is_polynomial(term) for term in subterms(each))]
    bounds = _nothing().assuming(*(each for each in simple if len(each.free) == 1))
    linked = bounds.assuming(*(each for each in simple if len(each.free) != 1))
    return linked.assuming(*(each for each in statements if each not in simple))


def _is_polynomial(term: Term) -> bool:
    return operator_of(term) in (None, "+", "*", "neg", "not", *COMPARISONS)


@memoised(2048)
def _extended(before: Knowledge, statements: tuple[Term, ...]) -> Knowledge:
    facts = [fact for statement in statements for fact in _facts_of(before, statement)]
    facts += [logarithm for fact in facts for logarithm in rephrasing.between_logarithms(before, fact)]
    return Knowledge((*before.facts, *facts), before.mentioned.union(*(each.free for each in statements)))


def _facts_of(knowledge: Knowledge, statement: Term) -> Iterator[Comparison]:
    match statement:
        case App("and", args):
            for arg in args:
                yield from _facts_of(knowledge, arg)
        case App("not", (inner,)) if operator_of(inner) in (*COMPARISONS, "or", "not"):
            yield from _facts_of(knowledge, negated(inner))
        case App("=>", (condition, conclusion)) if knowledge.truth(condition):
            yield from _facts_of(knowledge, conclusion)
        case App(op, (left, right)) if op in COMPARISONS and left.sort in NUMERIC:
            finite = [infinite_when(side) == FALSE for side in (left, right)]
            # What is at most a finite number is finite too.
            if all(finite) or (op in ("=", "<", "<=") and finite[1]) or (op in ("=", ">", ">=") and finite[0]):
                yield from knowledge.rephrased(statement) if TRUE not in map(infinite_when, (left, right)) else ()
