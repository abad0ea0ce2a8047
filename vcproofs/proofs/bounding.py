"""The theorems that `shatter` and `label` give, once the class engine has accepted them.

They are derived from the class's formula where it has one. Otherwise the engine is the oracle `classes`.
"""

from collections.abc import Callable, Mapping, Sequence

from vcproofs.decide.establishing import on_trust
from vcproofs.decide.witnessing import has_a_formula, witnessed
from vcproofs.derive import shattering
from vcproofs.derive.problems import Hypotheses, Problem
from vcproofs.derive.prover import derive
from vcproofs.derive.rules import Lazy, Proof, by_contradiction, cut, law
from vcproofs.hypotheses.arguments import numbered
from vcproofs.hypotheses.cases.renamings import Renamings
from vcproofs.hypotheses.cases.setting import Setting
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.definitions import MAX_SHATTERED, formula_of
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.refutations import Clash
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.substitution import rewrite, substitute
from vcproofs.logic.terms import App, Num, Rational, Term, Var, all_of, app, conjuncts
from vcproofs.notation.proof import steps

Facts = dict[Term, Proof]
_WORK = 500_000


def _fact(statement: Term, way: Callable[[], Theorem | None], *premises: Proof) -> Facts:
    def theorem() -> Theorem:
        if found := attempt(_WORK, way):
            return found
        shown = [each() for each in premises]
        return cut(_by_the_engine(statement, tuple(each.claim for each in shown)), *shown)

    return {statement: Lazy(theorem)}


def _by_the_engine(statement: Term, premises: Hypotheses) -> Theorem:
    return on_trust(statement, premises, "classes")


def _consequences(family: Term, size: int, dimension: Facts, is_shattered: bool) -> Facts:
    """What follows for the break point and the growth function."""
    ((_, bound),) = dimension.items()
    n, growth = Num(size), "growth_up_to_dimension" if is_shattered else "growth_past_dimension"

    def following(statement: Term, by: Callable[[], Theorem]) -> Facts:
        def way() -> Theorem | None:
            found = derive(Problem(statement, (bound().claim, by().claim)))
            return found and cut(found, bound(), by())

        return _fact(statement, way, bound)

    return {
        **dimension,
        **following(
            app(">" if is_shattered else "<=", app("breakpoint", family), n), lambda: law("breakpoint_is", H=family)
        ),
        **following(
            app("=" if is_shattered else "<", app("growth", family, n), Num(2**size)),
            lambda: law(growth, H=family, n=n),
        ),
    }


def from_shattering(family: Term, points: Term) -> Facts:
    size, shatters = len(points.children), app("shatters", family, points)
    facts = _fact(shatters, lambda: witnessed(shatters))

    def at_least() -> Theorem | None:
        return shattering.dimension_at_least(facts[shatters]()) if has_a_formula(family, points) else None

    dimension = _fact(app(">=", app("vcdim", family), Num(size)), at_least, facts[shatters])
    counted = _fact(app("=", app("count", family, points), Num(2**size)), lambda: None, facts[shatters])
    return _consequences(family, size, dimension, True) | facts | counted


def from_labels(family: Term, size: int, take: steps.Take | None, leaves: Sequence[tuple[Term, steps.Label]]) -> Facts:
    bound = app("<", app("vcdim", family), Num(size))

    def way() -> Theorem | None:
        if take is None:
            return None
        names = numbered(take.variables)
        cases = tuple((substitute(all_of([take.condition, each]), names), _signs(label)) for each, label in leaves)
        found = _no_set_is_shattered(family, tuple(names.values()), cases)
        return found and kernel.arith(bound, Clash(bound), found)

    return _consequences(family, size, _fact(bound, way), False)


def _signs(label: steps.Label) -> tuple[str, ...]:
    return tuple(each.signs for each in label.labelings)


@remembered
def _no_set_is_shattered(
    family: Term, names: tuple[Var, ...], cases: tuple[tuple[Term, tuple[str, ...]], ...]
) -> Theorem | None:
    try:
        formula_of(family)
    except Refusal:
        return None
    if not 1 <= len(names) <= MAX_SHATTERED:
        return None
    bound = shattering.UpperBound(family, len(names))
    shown = []
    for condition, labelings in cases:
        written = rewrite(substitute(condition, dict(zip(names, bound.listed.children, strict=True))), _coordinate)
        theorem = shattering.not_shattered(family, bound.listed, labelings, tuple(conjuncts(written)))
        if theorem is None:
            return None
        shown.append((written, theorem))
    setting = Setting(ClassMeaning().resolved(family).domain, names)
    conditions = [setting.in_coordinates(condition) for condition, _ in cases]

    def fitting(values: Mapping[Var, Rational]) -> tuple[int, Sequence[int]] | None:
        points = tuple(tuple(values[each] for each in point) for point in bound.points)
        fit = Renamings(setting, conditions).fitting_points(points)
        return fit and (conditions.index(fit[0]), [fit[1][place] for place in range(len(names))])

    return bound.from_cases(shown, fitting)


def _coordinate(term: Term) -> Term:
    match term:
        case App("coordinate", (App("tuple", entries), Num(int(place)))) if 1 <= place <= len(entries):
            return entries[place - 1]
    return term


def from_fixed_labels(family: Term, points: Term, labels: Sequence[steps.Label], givens: Hypotheses) -> Facts:
    """The points may be terms in the exercise's variables, so the givens are premises."""
    premises = givens if points.free else ()

    def fact(statement: Term, way: Callable[[], Theorem | None]) -> Facts:
        def theorem() -> Theorem:
            is_plain = has_a_formula(family, points)
            return (attempt(_WORK, way) if is_plain else None) or _by_the_engine(statement, premises)

        return {statement: Lazy(theorem)}

    def impossible(realizes: Term) -> Facts:
        def way() -> Theorem | None:
            absurd = shattering.not_all_hold([realizes], premises)
            return absurd and by_contradiction(app("not", realizes), absurd)

        return fact(app("not", realizes), way)

    def not_shattered() -> Theorem | None:
        return shattering.not_shattered(family, points, _signs(labels[0]), premises)

    facts = fact(app("not", app("shatters", family, points)), not_shattered)
    for label in (each for each in labels if len(each.labelings) == 1 and "*" not in each.labelings[0].signs):
        facts |= impossible(app("realizes", family, points, label.labelings[0]))
    return facts | fact(app("<", app("count", family, points), Num(2 ** len(points.children))), lambda: None)
