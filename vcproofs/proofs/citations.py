"""What a step may draw on beyond routine, and which of those its `by` names."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.routine import Hypotheses, applicable_instances, with_definedness
from vcproofs.algebra.rules import Rule, rule_of
from vcproofs.decide.establishing import generals_of
from vcproofs.derive.problems import General
from vcproofs.lemmas.catalogue import library, spoken
from vcproofs.lemmas.rules import fit, instances_of, rules_of, with_summands
from vcproofs.logic.terms import Term, conjuncts
from vcproofs.notation.proof.steps import HINT
from vcproofs.proofs.state import ProofState, Record

INDUCTION = "induction"
_INDUCTION_WORDS = ("induction", "inductive", "ih", "i h")


class Source(NamedTuple):
    """Lemmas, named facts or the induction hypothesis."""

    names: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    hypotheses: Hypotheses = ()
    lemmas: tuple[str, ...] = ()

    @property
    def generals(self) -> tuple[General, ...]:
        return tuple(each for name in self.lemmas for each in generals_of(name))


ROUTINE = Source()


class Citations(NamedTuple):
    """A name written exactly is held to. One that is only mentioned, as in "Sauer's bound", is taken as a hint."""

    exact: tuple[str, ...]
    hinted: tuple[str, ...]


def read_citations(texts: Sequence[str], state: ProofState, record: Record) -> Citations:
    names = [*dict(state.facts), *sorted(record.all_names), INDUCTION, *library()]
    # "By Sauer" may mean any lemma that bears his name.
    own = [name for name in names if not is_lemma(name, state, record) or "_" in name]
    by_case = {name.lower(): name for name in reversed(own)}
    exact: list[str] = []
    hinted: list[str] = []
    for item in (each.strip(" .()") for text in texts for each in _items(text)):
        if name := item if item in names else by_case.get(item.lower()):
            exact.append(name)
            continue
        words = f" {spoken(item)} "
        spellings = [(each, INDUCTION) for each in _INDUCTION_WORDS] + [(spoken(name), name) for name in names]
        spellings += [(spoken(alias), name) for name, lemma in library().items() for alias in lemma.aliases]
        hinted += [
            name for spelling, name in sorted(spellings, key=lambda each: -len(each[0])) if f" {spelling} " in words
        ][:1]
    return Citations(tuple(dict.fromkeys(exact)), tuple(dict.fromkeys(hinted)))


def _items(text: str) -> list[str]:
    items = re.split(r",|\band\b", text)
    return [HINT + each for each in items] if text.startswith(HINT) else items


def is_lemma(name: str, state: ProofState, record: Record) -> bool:
    """An exercise's or a proof's own name hides the library's."""
    return name in library() and name not in dict(state.facts) and name not in record.all_names


def source_of(names: Sequence[str], state: ProofState, record: Record) -> Source:
    """The named sources together. Earlier lines need no source, as every step may use them."""
    facts = dict(state.facts)
    lemmas = tuple(name for name in names if is_lemma(name, state, record) and name in record.lemmas)
    hypotheses = tuple(part for name in names if name in facts for part in conjuncts(facts[name]))
    hypotheses += state.induction if INDUCTION in names else ()
    return Source(tuple(names), tuple(rule for name in lemmas for rule in rules_of(name)), hypotheses, lemmas)


def candidates(statement: Term, state: ProofState, record: Record) -> list[Source]:
    """Each allowed source that might fit a step which names none, the likeliest first."""
    whole, known = with_summands(statement), state.freely_usable
    k = knowing(with_definedness(known))
    general = {name: (fact,) for name, fact in state.facts if rule_of(fact)} | (
        {INDUCTION: state.induction} if state.induction else {}
    )
    fits = {
        name: fit((*applicable_instances(k, (), whole, facts), *facts), whole) + 1 for name, facts in general.items()
    }
    fits |= {
        name: fit(instances_of(name, whole, known), whole) for name in record.lemmas if is_lemma(name, state, record)
    }
    ranked = sorted((name for name in fits if fits[name] > -inf), key=lambda name: -fits[name])
    return [source_of([name], state, record) for name in ranked]
