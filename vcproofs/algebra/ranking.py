"""Ranking the instances of a rule by how much they say of a goal. Any instance is true, so this is free to guess."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.matching import Nearly
from vcproofs.algebra.rules import Rule, is_planar, key_terms
from vcproofs.logic.budget import spend
from vcproofs.logic.definedness import finite
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, Sort
from vcproofs.logic.substitution import nameless, substitute
from vcproofs.logic.terms import Term, Var, all_of, implies, operator_of, variables_of
from vcproofs.notation.patterns import Binding

# A lemma is sought where the first of these that it has occurs; one about classes or chance, only at those terms.
_TELLING = ("sum", "prod", "C", "!", "exp", "ln", "abs", "^")
_MAX_INSTANCES = 14
_MAX_BINDINGS = 150
_MAX_TARGETS = 60
_MAX_COMPLETIONS = 12

_T = TypeVar("_T")


def instances(k: Knowledge, rule: Rule, goal: Term, hypotheses: Sequence[Term]) -> list[Term]:
    return [statement for statement, _ in ranked(k, rule, goal, hypotheses)]


def ranked(k: Knowledge, rule: Rule, goal: Term, hypotheses: Sequence[Term]) -> list[tuple[Term, Binding]]:
    """Instances that speak of terms in the goal, those that speak of the most first, each with its values."""
    if any(each.sort is Sort.POINT for each in rule.variables) and not is_planar(all_of([goal, *hypotheses])):
        return []
    near, far = key_terms([goal]), key_terms(hypotheses)
    candidates = _Candidates(k, rule, goal, [*near, *(each for each in far if each not in near)][:_MAX_TARGETS])
    if not (seeds := candidates.seeds()):
        return []

    def key(term: Term) -> object:
        return k.normal(term) if term.sort in NUMERIC else nameless(term)

    weights = {**dict.fromkeys(map(key, far), 1), **dict.fromkeys(map(key, near), 3)}
    completed = (whole for seed in seeds for whole in islice(candidates.completed(seed), _MAX_COMPLETIONS))
    scores: dict[Term, int] = {}
    bindings: dict[Term, Binding] = {}
    for binding in islice(completed, _MAX_BINDINGS):
        # A variable ranges over finite numbers only.
        statement = implies(all_of(map(finite, binding.values())), substitute(rule.body, binding))
        if statement not in scores:
            spend(20)
            bindings[statement] = binding
            keys = {key(each) for each in key_terms([statement]) if operator_of(each) not in COMPARISONS}
            scores[statement] = sum(weights.get(each, -1) for each in keys)
    best = sorted(scores, key=lambda statement: -scores[statement])[:_MAX_INSTANCES]
    return [(statement, bindings[statement]) for statement in best]


def interleaved(rankings: Iterable[list[_T]]) -> list[_T]:
    """Each rule's best instance, then each one's second best, and so on."""
    return [each for tier in zip_longest(*rankings) for each in tier if each is not None]


class _Candidates:
    """Values for a rule's variables, at which some of its terms are near those of the problem, the `targets`."""

    def __init__(self, k: Knowledge, rule: Rule, goal: Term, targets: list[Term]) -> None:
        self.rule, self.goal, self.targets = rule, goal, targets
        self.matcher = Nearly(k, frozenset(rule.variables))
        own = [each for each in key_terms([rule.body]) if operator_of(each) not in COMPARISONS]
        self.patterns = [each for each in (*own, *rule.triggers) if not each.free.isdisjoint(rule.variables)]
        self.is_fact = not rule.body.free <= self.matcher.holes

    def seeds(self) -> list[Binding]:
        """The values that one pattern gives, which may leave some variables open."""
        leading = self.patterns if self.is_fact else self._telling_patterns()
        seeds = [found for target in self.targets for each in leading for found in self.matcher.at(each, target, {})]
        if self.patterns and not self.is_fact:
            return seeds
        # A fact about the exercise's own names is often wanted for the goal's variables of the same names.
        namesakes = {each: each.renamed(each.name.split("?")[0]) for each in self.rule.variables}
        return [{each: known for each, known in namesakes.items() if known in self.goal.free}, *seeds]

    def _telling_patterns(self) -> list[Term]:
        operators = set(map(operator_of, self.patterns))
        first = next((place for place, op in enumerate(_TELLING) if op in operators), 0)
        passed_over = _TELLING[first + 1 :] if operators <= {*_TELLING, *COMPARISONS} else _TELLING
        return [each for each in self.patterns if each in self.rule.triggers or operator_of(each) not in passed_over]

    def completed(self, binding: Binding) -> Iterator[Binding]:
        """An open variable takes its value from another pattern, or else is a variable of the goal."""
        needed = self.rule.body.free
        missing = next((each for each in self.rule.variables if each in needed and each not in binding), None)
        if missing is None:
            yield binding
            return
        for extension in self._by_patterns(missing, binding) or self._by_guessing(missing, binding):
            yield from self.completed(extension)

    def _by_patterns(self, variable: Var, binding: Binding) -> list[Binding]:
        return [
            found
            for pattern in self.patterns
            if variable in pattern.free
            for target in self.targets
            for found in self.matcher.at(pattern, target, binding)
            if variable in found
        ]

    def _by_guessing(self, variable: Var, binding: Binding) -> list[Binding]:
        return [{**binding, variable: each} for each in variables_of(self.goal) if self.matcher.fits(variable, each)]
