"""Comparing probabilities by their events."""

from collections.abc import Iterable, Iterator, Sequence

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.rules import key_terms
from vcproofs.logic.definedness import defined
from vcproofs.logic.sorts import PROBABILITY
from vcproofs.logic.terms import ONE, ZERO, Bind, Term, Var, add, app, operator_of, with_children

_MAX_EVENTS = 6  # Three, and the union of each two.


def comparisons_of_chances(k: Knowledge, goal: Term, known: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """What would order two probabilities, with the order that it gives."""
    goal_terms = key_terms([goal])
    mentioned = (each.children[0] for each in key_terms([goal, *known]) if operator_of(each) == "Pr")
    chances = [app("Pr", each) for each in first_events(mentioned, goal_terms)]
    events = {each: _at_one_outcome(each.children[0]) for each in chances if k.truth(defined(each))}
    for a, event in events.items():
        if a in goal_terms:
            yield event, app("=", a, ONE)
            yield negated(event), app("=", a, ZERO)
            for b, other in events.items():
                if b != a:
                    yield app("=>", event, other), app("<=", a, b)
                    yield app("=>", other, event), app("<=", b, a)
                    yield app("=>", event, negated(other)), app("<=", add(a, b), ONE)
                    yield app("=>", negated(other), event), app(">=", add(a, b), ONE)


def first_events(events: Iterable[Term], wanted: Sequence[Term]) -> list[Term]:
    """As many as are worth comparing. A union that repeats one in another order counts only if it is `wanted`."""
    kept: list[Term] = []
    for event in events:
        if app("Pr", event) in wanted or _alternatives(event) not in map(_alternatives, kept):
            kept.append(event)
    return kept[:_MAX_EVENTS]


def _alternatives(event: Term) -> set[Term]:
    return set(event.children) if operator_of(event) == "or" else {event}


def _at_one_outcome(term: Term, bound: frozenset[Var] = frozenset()) -> Term:
    """New names stand for the random ones, except in an inner probability, which is about all outcomes again."""
    if isinstance(term, Var):
        return Var(f"{term.name}@", term.sort, term.takes) if term.random and term not in bound else term
    bound = bound.union(term.variables) if isinstance(term, Bind) else bound
    sealed = term.children[:1] if operator_of(term) in PROBABILITY else ()
    return with_children(term, [*sealed, *(_at_one_outcome(each, bound) for each in term.children[len(sealed) :])])
