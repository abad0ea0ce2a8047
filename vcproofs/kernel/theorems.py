"""Theorems, and the only rules that make them. Each rule's docstring is the rule."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn, final

from vcproofs.kernel.axioms import axiom_named, groups
from vcproofs.kernel.definitions import definition
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.refutations import Refutation, check_refutation
from vcproofs.logic.definedness import has_a_hypothesis, infinite_parts
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import Meaning, Undefined, Unevaluable
from vcproofs.logic.sorts import NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import are_alike, substitute
from vcproofs.logic.terms import INFINITY, ONE, App, Bind, Term, Var, all_of, app, implies, operator_of, subterms
from vcproofs.logic.types import NUMBER, TRUTH, IllTyped, Type, type_of


class Ground(NamedTuple):
    kind: str  # axiom or oracle
    name: str


@final
class Theorem:
    """The claim holds for all values of the free variables, and at every outcome, at which the hypotheses hold.

    `rule` applied to `arguments` made it, so a theorem is also the root of its derivation.
    """

    __slots__ = ("arguments", "claim", "hypotheses", "rests_on", "rule")
    hypotheses: frozenset[Term]
    claim: Term
    rests_on: frozenset[Ground]
    rule: str
    arguments: tuple[Any, ...]

    def __new__(cls, *_: object) -> "Theorem":
        raise Refusal("forged", "only a rule makes a theorem")

    def __init_subclass__(cls) -> NoReturn:
        raise Refusal("forged", "only a rule makes a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refusal("forged", "a theorem cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise Refusal("forged", "a theorem cannot be changed")

    def __reduce__(self) -> NoReturn:
        raise Refusal("forged", "a theorem cannot be copied; replay its derivation")

    @property
    def premises(self) -> list["Theorem"]:
        return [each for each in self.arguments if type(each) is Theorem]


def _conclude(
    claim: Term, rule: str, *arguments: Any, hypotheses: frozenset[Term] | None = None, ground: Ground | None = None
) -> Theorem:
    """Unless `hypotheses` is given, they are those of the premises. What the premises rest on is always inherited."""
    if _type(claim) != TRUTH:
        raise Refusal("type", "a theorem claims a statement")
    assumed, grounds = frozenset[Term](), frozenset([ground] if ground else ())
    for each in arguments:
        if type(each) is Theorem:
            assumed, grounds = assumed | each.hypotheses, grounds | each.rests_on
    theorem, write = object.__new__(Theorem), object.__setattr__
    write(theorem, "hypotheses", assumed if hypotheses is None else hypotheses)
    write(theorem, "claim", claim)
    write(theorem, "rests_on", grounds)
    write(theorem, "rule", rule)
    write(theorem, "arguments", arguments)
    return theorem


def _type(term: Term) -> Type:
    try:
        return type_of(term)
    except IllTyped as error:
        raise Refusal("type", str(error)) from error


def _claim(premise: Theorem) -> Term:
    if type(premise) is not Theorem:
        raise Refusal("forged", "a premise has to be a theorem")
    return premise.claim


def assume(statement: Term) -> Theorem:
    """P ⊢ P."""
    return _conclude(statement, "assume", statement, hypotheses=frozenset([statement]))


def discharge(statement: Term, premise: Theorem) -> Theorem:
    """From Γ, P ⊢ Q, conclude Γ ⊢ P => Q."""
    claim = app("=>", statement, _claim(premise))
    return _conclude(claim, "discharge", statement, premise, hypotheses=premise.hypotheses - {statement})


def modus_ponens(implication: Theorem, *premises: Theorem) -> Theorem:
    """From P1 and ... and Pn => Q, and each Pi, conclude Q."""
    if operator_of(_claim(implication)) != "=>" or not premises:
        raise Refusal("shape", "an implication and its conditions are needed")
    condition, conclusion = implication.claim.children
    shown = tuple(map(_claim, premises))
    if not are_alike(condition, App("and", shown) if len(shown) > 1 else shown[0]):
        raise Refusal("mismatch", "the premises are not the conditions")
    return _conclude(conclusion, "modus_ponens", implication, *premises)


def arith(goal: Term, refutation: Refutation, *premises: Theorem) -> Theorem:
    """Conclude the goal from the premises, if the refutation shows that they cannot hold while it fails."""
    _type(goal)
    try:
        check_refutation([(goal, False), *((_claim(each), True) for each in premises)], refutation)
    except IllTyped as error:
        raise Refusal("type", str(error)) from error
    return _conclude(goal, "arith", goal, refutation, *premises)


def generalize(variables: tuple[Var, ...], premise: Theorem) -> Theorem:
    """From Γ ⊢ P, conclude Γ ⊢ forall x: P, if x is not free in Γ."""
    claim = Bind("forall", variables, _claim(premise))
    if any(not hypothesis.free.isdisjoint(variables) for hypothesis in premise.hypotheses):
        raise Refusal("free-in-hypothesis", "a hypothesis speaks of the variable")
    return _conclude(claim, "generalize", variables, premise)


def specialize(premise: Theorem, values: tuple[Term, ...]) -> Theorem:
    """From forall x: P(x), conclude P(t), under the conditions for t to be a value of x."""
    general = _claim(premise)
    if not (isinstance(general, Bind) and general.op == "forall") or general.limits:
        raise Refusal("shape", "a `forall` with no range is needed")
    return _conclude(_instance(general.body, general.variables, values), "specialize", premise, values)


def axiom(name: str, values: tuple[Term, ...]) -> Theorem:
    """An axiom at these values of its variables, which are in the order of their names."""
    if name not in groups():
        raise Refusal("unknown-axiom", f"there is no axiom `{name}`")
    _, statement, variables, extended = axiom_named(name)
    claim = _instance(statement, variables, values, extended)
    return _conclude(claim, "axiom", name, values, ground=Ground("axiom", name))


def define(term: Term) -> Theorem:
    """The definition of this term."""
    _type(term)
    return _conclude(definition(term), "define", term)


def replace(template: Term, holes: tuple[Var, ...], *equations: Theorem) -> Theorem:
    """From a = b, conclude t(a) = t(b), or t(a) <=> t(b) if t is a statement. Each hole is filled by one equation."""
    if len(holes) != len(equations) or any(operator_of(_claim(each)) not in ("=", "<=>") for each in equations):
        raise Refusal("shape", "each hole needs an equation")
    # Two lists of points may be equal as sets, though a labeling follows their order.
    if any(each.random or _type(each) not in (TRUTH, NUMBER) for each in holes):
        raise Refusal("type", "a hole is for a number or a statement")
    sides = [_substituted(template, holes, tuple(each.claim.children[side] for each in equations)) for side in (0, 1)]
    return _conclude(app("<=>" if _type(template) == TRUTH else "=", *sides), "replace", template, holes, *equations)


def surely(premise: Theorem) -> Theorem:
    """From Γ ⊢ P, conclude Γ ⊢ Pr(P) = 1, if Γ says nothing of the outcome."""
    claim = app("=", app("Pr", _claim(premise)), ONE)
    if any(map(depends_on_outcome, premise.hypotheses)):
        raise Refusal("outcome", "a hypothesis speaks of one outcome")
    return _conclude(claim, "surely", premise)


def compute(statement: Term) -> Theorem:
    """A closed statement that evaluates to true. Where that takes an enclosure, it rests on the oracle `arb`."""
    _type(statement)
    meaning = _Arithmetic()
    try:
        is_true = holds(statement, meaning=meaning)
    except (Undefined, Unevaluable) as error:
        raise Refusal("no-value", f"the statement cannot be evaluated: {error}") from error
    if not is_true:
        raise Refusal("false", "the statement is false")
    return _conclude(statement, "compute", statement, ground=Ground("oracle", "arb") if meaning.enclosed else None)


def oracle(name: str, statement: Term) -> Theorem:
    """Somebody else's word. Whatever uses it carries the name."""
    if type(name) is not str or name == "arb":
        raise Refusal("shape", "an oracle needs a name of its own")
    return _conclude(statement, "oracle", name, statement, ground=Ground("oracle", name))


RULES = {
    rule.__name__: rule
    for rule in (
        *(assume, discharge, modus_ponens, arith, generalize, specialize, replace, surely),
        *(axiom, define, compute, oracle),
    )
}


class _Arithmetic(Meaning):
    """It gives no value to a class, a chance or a limit, nor to anything with an undefined part."""

    skips_undefined_witnesses = False
    enclosed = False

    def note_enclosure(self) -> None:
        self.enclosed = True


def _instance(
    statement: Term, variables: tuple[Var, ...], values: tuple[Term, ...], extended: Iterable[Var] = ()
) -> Term:
    claim = _substituted(statement, variables, values)
    pairs = (pair for pair in zip(variables, values, strict=True) if pair[0] not in extended)
    return implies(all_of(dict.fromkeys(each for pair in pairs for each in _conditions(*pair))), claim)


def _substituted(term: Term, variables: tuple[Var, ...], values: tuple[Term, ...]) -> Term:
    if len(variables) != len(values) or len(set(variables)) != len(variables):
        raise Refusal("shape", "each variable needs one value")
    _type(term)
    for variable, value in zip(variables, values, strict=True):
        wanted, found = _type(variable), _type(value)
        if found != wanted and not (wanted.name == found.name == "set"):
            raise Refusal("type", f"a {found} is no value for a {wanted}")
        if not variable.random and depends_on_outcome(value) and variable in _inside_chances(term):
            raise Refusal("outcome", "inside a probability, the value would speak of other outcomes")
    filling = dict(zip(variables, values, strict=True))
    if any(each.takes for each in variables):
        for part in subterms(term):
            match part:
                case App("apply", (Var() as name, *arguments)) if isinstance(function := filling.get(name), Bind):
                    _check_arguments(function, arguments, filling)
    return substitute(term, filling)


def _check_arguments(function: Bind, arguments: list[Term], filling: Mapping[Var, Term]) -> None:
    """A `lambda` is applied by substitution too, so its arguments have to be fit to stand for its variables."""
    for variable, argument in zip(function.variables, arguments, strict=True):
        if infinite_parts(argument):
            raise Refusal("type", "the function is applied to a number that may be infinite")
        arriving = (argument, *(filling[each] for each in argument.free if each in filling))
        if any(map(depends_on_outcome, arriving)) and variable in _inside_chances(function.body):
            raise Refusal("outcome", "inside a probability, the argument would speak of other outcomes")


def _conditions(variable: Var, value: Term) -> list[Term]:
    """The conditions for the value to be one of the variable's. They cannot speak of every argument or outcome."""
    found = list(_of_sort(variable.sort, value.body if variable.takes and isinstance(value, Bind) else value))
    # A `lambda` over the integers may yet be applied to a fraction.
    if variable.takes and (found or (variable.sort is Sort.INTEGER and isinstance(value, Bind))):
        raise Refusal("type", "the function's values may not be of the variable's sort")
    if variable.random and found:
        raise Refusal("outcome", "the value has to fit at every outcome")
    return found


def _of_sort(sort: Sort, value: Term) -> Iterator[Term]:
    """A number is finite, an integer is whole, and a class is not empty."""
    if sort in NUMERIC:
        yield from (app("<", part, INFINITY) for part in infinite_parts(value))
    if sort is Sort.INTEGER and value.sort is not Sort.INTEGER:
        yield app("is_integer", value)
    if sort is Sort.CLASS and not has_a_hypothesis(value):
        yield app(">=", app("size", value), ONE)


@lru_cache(maxsize=32768)
def depends_on_outcome(term: Term) -> bool:
    """Whether it has an event, a random variable or the die outside every probability. A bound one counts too."""
    if isinstance(term, Var):
        return term.random
    op = operator_of(term)
    return op == "die" or any(map(depends_on_outcome, term.children[1:] if op in PROBABILITY else term.children))


def _inside_chances(term: Term) -> set[Var]:
    return {each for part in subterms(term) if operator_of(part) in PROBABILITY for each in part.children[0].free}
