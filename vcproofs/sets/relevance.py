"""Which hypotheses a goal is likeliest to need. Each one that it does not need slows the search."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Bind, Term, Var, operator_of, subterms
from vcproofs.sets.atoms import compares_numbers

_ANY = Var("#any")
_SHARE = 0.5
_SMALL = 9
_COUNTS = ("size", "count", "growth", "vcdim")


@lru_cache(maxsize=8192)
def counts(statement: Term) -> bool:
    """Whether it compares sizes, outside any comprehension."""
    if operator_of(statement) in _COUNTS:
        return True
    return operator_of(statement) not in ("filter", "image", "family") and any(map(counts, statement.children))


@lru_cache(maxsize=8192)
def _outline(term: Term, names: frozenset[Var]) -> Hashable:
    """With one placeholder for each variable that is not among the names."""
    if isinstance(term, Var):
        return term if term in names or term.takes else _ANY
    if not term.children:
        return term
    own = names - set(term.variables) if isinstance(term, Bind) else names
    return operator_of(term), *(_outline(each, own) for each in term.children)


def share(hypothesis: Term, goal: Term) -> float:
    """How much of the hypothesis is made of the goal's terms, give or take the names of indices and members."""
    parts = {_outline(each, goal.free) for each in subterms(goal) if each.children and each.sort is not Sort.TRUTH}

    def covered(term: Term) -> int:
        if term.children and _outline(term, goal.free) in parts:
            return term.size
        return sum(map(covered, term.children))

    while isinstance(hypothesis, Bind) or operator_of(hypothesis) in ("=>", "not"):
        hypothesis = hypothesis.body if isinstance(hypothesis, Bind) else hypothesis.children[-1]
    sides = hypothesis.children if operator_of(hypothesis) not in ("and", "or", "<=>") else [hypothesis]
    return max((covered(each) / each.size for each in sides), default=0)


def _is_simple(hypothesis: Term) -> bool:
    return hypothesis.size <= _SMALL and not any(isinstance(each, Bind) for each in subterms(hypothesis))


def likeliest(goal: Term, hypotheses: Iterable[Term], wanted: tuple[Term, ...] = ()) -> tuple[Term, ...]:
    """Those made of the goal's own terms, and the simple ones about the names in those. `wanted` come last."""
    hypotheses = [each for each in hypotheses if each not in wanted]
    alike = {each for each in hypotheses if share(each, goal) > _SHARE and (counts(goal) or not counts(each))}
    names = goal.free.union(*(each.free for each in (*alike, *wanted)))

    def is_needed(each: Term) -> bool:
        if compares_numbers(each) and not counts(each):
            return _is_simple(each) and not each.free.isdisjoint(names)
        return each.free <= names and (_is_simple(each) or operator_of(each) == "in")

    return (*(each for each in hypotheses if each in alike or is_needed(each)), *wanted)
