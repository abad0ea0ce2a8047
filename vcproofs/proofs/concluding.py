"""Whether a proof's lines add up to its claim.

The routine prover could show many claims outright, so it is not enough that the claim follows: the lines must be
what it follows from.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.knowledge import Knowledge, is_finite_comparison, knowing
from vcproofs.algebra.matching import rule_of
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.routine import Effort, Hypotheses, applicable_instances, prove, prove_with, with_definedness
from vcproofs.algebra.shapes import follows_by_shape, linear_form, restates, shape
from vcproofs.decide.folding import is_computed
from vcproofs.logic.definedness import finite
from vcproofs.logic.sorts import ARITHMETIC, COMPARISONS, NUMERIC, Sort
from vcproofs.logic.substitution import instance, substitute
from vcproofs.logic.terms import (
    FALSE,
    INFINITY,
    TRUE,
    ZERO,
    App,
    Bind,
    Term,
    Var,
    all_of,
    app,
    between,
    conjuncts,
    literal,
    operator_of,
    subterms,
    with_children,
)
from vcproofs.proofs.citations import INDUCTION, ROUTINE, Source
from vcproofs.proofs.justifying import credit
from vcproofs.proofs.state import Place, Record, Standing

_MAX_WITNESSES = 200
_LOGICAL = ("or", "not", "=>", "<=>")
_SIGN_RELATIONS = {frozenset((1,)): ">", frozenset((0, 1)): ">=", frozenset((-1,)): "<", frozenset((-1, 0)): "<="}


def halves(claim: Term) -> list[Term]:
    """The parts of a claim that can be shown apart."""
    if operator_of(claim) == "=" and claim.children[0].sort in NUMERIC:
        return [App(op, claim.children) for op in (">=", "<=")]
    if operator_of(claim) == "<=>":
        return [App("=>", claim.children), App("=>", claim.children[::-1])]
    return conjuncts(claim)


def is_restatement(statement: Term, place: Place) -> bool:
    """Whether the step is the claim, perhaps dressed up in logic, or is absurd by itself."""
    if place.claims and follows_by_shape(FALSE, [statement]):
        return True
    while isinstance(statement, Bind) and statement.op == "forall" and place.claims:
        namesakes = {each.name: each for each in place.goal.free}
        free = iter(each for each in sorted(place.goal.free, key=repr) if each not in statement.free)
        values = {each: namesakes.get(each.name) or next(free, each) for each in statement.variables}
        statement = substitute(statement.body, values)
    if any(restates(statement, claim) for claim in place.claims):
        return True
    if not any(operator_of(each) in _LOGICAL for each in subterms(statement)):
        return False
    parts = (part for claim in place.claims for part in (claim, *halves(claim)))
    return not follows_by_shape(statement, place.assumptions) and any(
        follows_by_shape(app("<=>", statement, part), place.assumptions) for part in parts
    )


def conclude(
    goal: Term, place: Place, record: Record, cited: Source = ROUTINE, stated: bool = False
) -> Standing | None:
    """How well the goal follows from the lines, or None if it does not. `stated` if the writer drew the conclusion."""
    standings = place.standings()
    for standing in standings:
        if _add_up(goal, place.usable(standing), place, record):
            best = (each for each in standings if each < standing < Standing.FAULTY)
            return next(
                (each for each in best if _are_needed(goal, place.usable(each), place, record, cited, stated)), standing
            )
    return next(
        (each for each in standings if _are_needed(goal, place.usable(each), place, record, cited, stated)), None
    )


def may_lead_to(goal: Term, place: Place, record: Record) -> bool:
    """Whether the lines have bounded each term about a class or a chance in the goal, so that little is left.

    They have if several lemmas went into them, or if they pass every bound on the way to infinity.
    """
    hard = {shape(each) for each in subterms(goal) if each.sort in NUMERIC and is_computed(each)}
    in_lines = {shape(each) for each in subterms(all_of(place.usable(Standing.SOUND))) if each.sort in NUMERIC}
    is_unbounded = INFINITY in goal.children and any(map(rule_of, place.usable(Standing.SOUND)))
    return (
        bool(hard)
        and hard <= in_lines
        and ((bool(record.support.lemmas) and len(hard) > 2) or len(record.support.lemmas) > 1 or is_unbounded)
    )


def _substantive(lines: Hypotheses, place: Place) -> Hypotheses:
    """The lines that say more than the givens do."""
    return tuple(line for line in lines if not follows_by_shape(line, place.everything_given))


def _add_up(goal: Term, lines: Hypotheses, place: Place, record: Record) -> bool:
    pinned = {
        each.children[0]: each.children[1]
        for each in (part for condition in place.local for part in conjuncts(condition))
        if operator_of(each) == "=" and isinstance(each.children[0], Var) and not each.children[1].free
    }
    values = {variable: value for variable, value in pinned.items() if isinstance(variable, Var)}

    def follows(statements: Hypotheses) -> bool:
        general = tuple(each for each in statements if rule_of(each))
        k = knowing(with_definedness(place.assumptions))
        known = (*place.assumptions, *statements, *applicable_instances(k, (), goal, general))
        return follows_by_shape(substitute(goal, values), [substitute(each, values) for each in known])

    facts = tuple(fact for _, fact in place.facts if not rule_of(fact))
    copies = {shape(fact) for _, fact in place.facts}
    own = tuple(line for line in lines if not (rule_of(line) and shape(line) in copies))
    if follows(facts):
        # What follows from the givens as they stand still has to be argued, except inside a case.
        return bool(place.local) or _stand_in_for_a_given(goal, lines, (*place.givens, *facts))
    if follows((*facts, *own)) or _name_a_witness(goal, own, place):
        return True
    if own and place.induction and follows((*facts, *own, *place.induction)):
        record.used_induction = True
        return True
    return False


def _name_a_witness(goal: Term, lines: Hypotheses, place: Place) -> bool:
    """Whether the goal says that a number exists, and the lines say the same of a particular one."""
    if not (isinstance(goal, Bind) and goal.op == "exists" and all(each.sort in NUMERIC for each in goal.variables)):
        return False
    parts = [part for line in lines for part in conjuncts(line) if operator_of(part) in COMPARISONS]
    values = dict.fromkeys(value for part in parts for side in part.children for value in _operands(side))
    choices = ([each for each in values if each.sort in (Sort.INTEGER, name.sort)] for name in goal.variables)
    stated = set(map(shape, parts))
    for witnesses in islice(product(*choices), _MAX_WITNESSES):
        body = instance(goal, *witnesses)
        within = [between(goal.limits[0], witnesses[0], goal.limits[1])] if goal.limits else []
        wanted = all_of([*map(finite, witnesses), *within, body])
        if not stated.isdisjoint(map(shape, conjuncts(body))) and follows_by_shape(
            wanted, (*place.assumptions, *lines)
        ):
            return True
    return False


def _operands(term: Term) -> Iterator[Term]:
    """The term, and those inside it that have a value wherever it has."""
    yield term
    if isinstance(term, App) and term.op in ARITHMETIC and term.op != "if":
        for each in term.args:
            yield from _operands(each)


def _stand_in_for_a_given(goal: Term, lines: Hypotheses, givens: Hypotheses) -> bool:
    """Whether the lines are on the way from the givens to the goal: they replace one that the goal needs."""
    needed = parts = [part for each in givens for part in conjuncts(each)]
    for part in parts:
        rest = [each for each in needed if each != part]
        needed = rest if follows_by_shape(goal, rest) else needed
    if len(needed) <= 1:
        return any(line.free & goal.free and not follows_by_shape(line, ()) for line in lines)
    new = [line for line in lines if not follows_by_shape(line, ()) and not any(restates(line, each) for each in parts)]
    return any(follows_by_shape(goal, [*new, *(each for each in needed if each != part)]) for part in needed)


def _are_needed(goal: Term, lines: Hypotheses, place: Place, record: Record, cited: Source, stated: bool) -> bool:
    lines = _substantive(lines, place)
    if not lines:
        return False
    known = (*place.freely_usable, *cited.hypotheses)
    for effort in (each for each in Effort if each < Effort.CASES or (stated and cited is ROUTINE)):
        if prove_with(goal, (*known, *lines), cited.rules, effort):
            if prove(goal, (*known, _any_factorial(lines)), cited.rules, max(effort, Effort.NONLINEAR)) and not (
                stated and rests_on(goal, lines, known, cited)
            ):
                return False
            if INDUCTION not in cited.names or not prove_with(goal, (*place.assumptions, *lines), (), effort):
                credit(cited, record)
            return True
    return False


def rests_on(goal: Term, lines: Sequence[Term], known: Hypotheses, cited: Source = ROUTINE) -> bool:
    """Whether the goal is a move away from the lines, though it may be true without them.

    It is so if a line rephrases it, or if it still follows once the terms that they share are mere variables.
    """
    k = knowing(with_definedness(known))
    if any(_forms(k, goal) & _forms(k, line) for line in lines):
        return True
    in_lines = {shape(each) for line in lines for each in _numbers(line)}
    names: dict[Term, Var] = {}
    signs: list[Term] = []

    def hidden(term: Term, learn: bool) -> Term:
        if term.sort in NUMERIC and term.free and not isinstance(term, Var):
            key = shape(term)
            if learn and key in in_lines and key not in names and any(map(_is_compound, linear_form(term).atoms)):
                names[key] = Var(f"#h{len(names)}")
                relation = _SIGN_RELATIONS.get(k.signs(k.normal(term)))
                signs.extend([app(relation, names[key], ZERO)] if relation else [])
            if key in names:
                return names[key]
        return term if isinstance(term, Bind) else with_children(term, [hidden(each, learn) for each in term.children])

    general = hidden(goal, True)
    # Only bounds on single variables are kept, as other givens could say as much as the lines do.
    parts = (part for each in known for part in conjuncts(each))
    bare = (*(each for each in parts if not any(map(_is_compound, subterms(each)))), *signs)
    with_lines = (*bare, *(hidden(line, False) for line in lines))
    return (
        prove(general, with_lines, cited.rules, Effort.NONLINEAR)
        and not prove(general, (*bare, _any_factorial(with_lines)), cited.rules, Effort.NONLINEAR)
        and (goal == FALSE or not prove(FALSE, with_lines, up_to=Effort.NONLINEAR))
    )


def _any_factorial(lines: Hypotheses) -> Term:
    """The mere mention of one. That has the prover unfold binomials, which is no merit of the lines."""
    return next((app("=", each, each) for each in subterms(all_of(lines)) if operator_of(each) == "!"), TRUE)


def _is_compound(term: Term) -> bool:
    return (
        term.sort in NUMERIC and bool(term.free) and not isinstance(term, Var) and operator_of(term) not in ("+", "neg")
    )


def _numbers(statement: Term) -> list[Term]:
    """The sides of a statement's comparisons, and their summands."""
    sides = [side for each in subterms(statement) if operator_of(each) in COMPARISONS for side in each.children]
    summands = [part for side in sides if operator_of(side) == "+" for part in side.children]
    return [each for each in (*sides, *summands) if each.sort in NUMERIC and literal(each) is None]


def _forms(k: Knowledge, statement: Term) -> set[Poly]:
    if not (isinstance(statement, App) and is_finite_comparison(statement)):
        return set()
    return {primitive(poly)[1] for poly, _ in k.rephrased(statement) if poly.constant is None}
