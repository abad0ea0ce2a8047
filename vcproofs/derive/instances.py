"""Instances of lemmas and of quantified hypotheses. Matching only guesses the values, and the kernel fills them in."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.poly import unmarked
from vcproofs.algebra.ranking import interleaved, ranked
from vcproofs.algebra.rules import Rule, rule_of
from vcproofs.derive.context import Context
from vcproofs.derive.knowledge import rank_of
from vcproofs.derive.problems import General, Problem
from vcproofs.derive.rules import at, unless_refused
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.polynomials import form
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.sorts import ARITHMETIC, COMPARISONS, NUMERIC, Sort
from vcproofs.logic.terms import FALSE, App, Bind, Term, Var, add, number
from vcproofs.notation.patterns import Binding

_MAX_IN_RANGE = 12
_MAX_GUESSES = 24


def instances(k: Context, problem: Problem, focus: Term) -> list[Theorem]:
    """The likeliest first, without the conditions that are plain."""
    found = _instances(focus, problem.hypotheses, problem.lemmas, problem.goal == FALSE)
    return [k.detached(each) for each in found]


@remembered
def _instances(
    focus: Term, hypotheses: tuple[Term, ...], lemmas: tuple[General, ...], is_aimless: bool
) -> list[Theorem]:
    guide = knowing(tuple(each for each in hypotheses if rank_of(each) == 0))
    ground = [each for each in hypotheses if not rule_of(each)]

    def of(general: General, near: Sequence[Term], is_given: bool) -> list[Theorem]:
        bindings = [binding for _, binding in ranked(guide, general.rule, focus, near)]
        if is_given:
            is_matched = len(bindings) > is_aimless
            bindings += _every_index(general) or ([] if is_matched else _guesses(general.rule, [focus, *ground]))
        return list(filter(None, (instance_of(general, binding) for binding in bindings)))

    facts = [General(each, rule) for each in hypotheses if (rule := rule_of(each))]
    given = interleaved([of(each, ground, is_given=True) for each in facts])
    # A lemma may need an instance of a quantified hypothesis, as Hoeffding's needs the mean that it speaks of.
    near = [*ground, *(each.claim for each in given[:6])]
    cited = interleaved([of(each, near, is_given=False) for each in lemmas])
    return list({each.claim: each for each in reversed([*cited, *given])}.values())[::-1]


def _every_index(general: General) -> list[Binding]:
    statement = general.statement
    if not (isinstance(statement, Bind) and statement.limits and len(general.rule.variables) == 1):
        return []
    low, high = statement.limits
    gap = (form(high).poly - form(low).poly).constant
    steps = range(int(gap) + 1) if gap is not None and gap.q == 1 and gap < _MAX_IN_RANGE else ()
    return [{general.rule.variables[0]: form(add(low, number(step))).poly.term} for step in steps]


def _guesses(rule: Rule, statements: Sequence[Term]) -> list[Binding]:
    """Where no pattern says what to try, the numbers that the problem compares, and those inside them."""
    if any(each.sort not in NUMERIC or each.takes for each in rule.variables):
        return []
    values = dict.fromkeys(value for statement in statements for value in _operands(statement))
    choices = ([each for each in values if each.sort in (Sort.INTEGER, name.sort)] for name in rule.variables)
    return [dict(zip(rule.variables, chosen, strict=True)) for chosen in islice(product(*choices), _MAX_GUESSES)]


def _operands(term: Term) -> Iterator[Term]:
    if term.sort in NUMERIC and not (isinstance(term, Var) and term.takes):
        yield term
    if isinstance(term, App) and term.op in (*ARITHMETIC, *COMPARISONS, "and", "not", "apply") and term.op != "if":
        for each in term.args:
            yield from _operands(each)


def instance_of(general: General, binding: Binding) -> Theorem | None:
    """None if the values do not fit their variables."""
    spend(15)
    values = [unmarked(binding[each]) if each in binding else each.renamed("#any") for each in general.rule.variables]
    theorem = kernel.assume(general.statement)
    while values:
        if not isinstance(theorem.claim, Bind):
            theorem = kernel.modus_ponens(theorem, kernel.assume(theorem.claim.children[0]))
            continue
        count = len(theorem.claim.variables)
        if (particular := unless_refused(partial(at, theorem, values[:count]), "type", "outcome")) is None:
            return None
        theorem, values = particular, values[count:]
    for condition in sorted(theorem.hypotheses - {general.statement}, key=repr):
        theorem = kernel.discharge(condition, theorem)
    return theorem
