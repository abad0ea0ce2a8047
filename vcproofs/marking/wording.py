"""The one place where findings become sentences: what is wrong, where, and what to do next."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from vcproofs.logic.findings import Finding, Scene
from vcproofs.logic.outcomes import Evidence, Refuted, Support
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    Bind,
    Term,
    Var,
    conjuncts,
    literal,
    operator_of,
    speaks_of_sets,
    subterms,
    subtract,
    variables_of,
)
from vcproofs.logic.values import term_of
from vcproofs.marking.counterexamples import (
    as_a_sequence,
    by_entry,
    entries_that_matter,
    is_a_table,
    table_of,
    why_false,
)
from vcproofs.marking.results import Feedback, Picture, Table
from vcproofs.marking.showing import brief, value_at, value_on_points
from vcproofs.notation.errors import ReadError, caret, line_of
from vcproofs.notation.folding import Definitions, Folder, public_names
from vcproofs.notation.printing import plain
from vcproofs.statements.earning import Earned

# {at} is " at N = 3, d = 1" where there are such values, {sides} gives both sides' values, and {cause} says why a
# term has no value.
_SENTENCES = {
    # Any answer
    "undefined": "This has no value{at}: {cause}.",
    "not-decided": "The checker could not decide this{because}.",
    "only-tested": "This holds in every instance that was tried, but that is no proof.",
    "out-of-budget": "Checking this takes more work than one answer is allowed.",
    "needs-a-person": "An answer in prose is marked by a person.",
    "bad-exercise": "The exercise itself is at fault: {why}.",
    "internal-error": "The checker failed on this answer ({why}). That is our fault, and not the answer's.",
    # Values
    "not-equal": "This is not the value asked for{at}{sides}.{slip}",
    "value-too-large": "This is too large.{slip}",
    "value-too-small": "This is too small.{slip}",
    "not-exact": "This is only a rounding of the value. Give it exactly, as a fraction or a formula.",
    "bad-rounding": "{numeral} is not a rounding of what comes before it.",
    "not-rounded-up": "A sample size is a whole number, and has to be rounded up: rounding down breaks the bound.",
    "other-subject": "The value is right, but the answer says that it is {subject}, and that could not be shown.",
    "extra-item": "{item} does not belong in the list.",
    "missing-item": "The list is not complete: it lacks {item}{more}.",
    # Solving
    "not-equivalent": (
        "This is not equivalent to the relation.{at_sentence} your answer holds and the relation does not.{slip}"
    ),
    "not-necessary": (
        "This is not equivalent to the relation.{at_sentence} the relation holds and your answer does not."
    ),
    "never-holds": "No value that the givens allow satisfies this.",
    "loose-bound": (
        "This is sufficient, but not necessary.{at_sentence} the relation holds and your answer does not.{slip}"
    ),
    # Statements and examples
    "is-true": "The statement is true, for all values that the givens allow.",
    "is-false": "The statement is false{at}{sides}.",
    "is-undefined": "The statement is false, since it has no meaning{at}: {cause}.",
    "by-the-key": "The key says otherwise.",
    "option-is-true": "Option {letter} is true.{reason}",
    "option-is-false": "Option {letter} is false{at}.{reason}",
    "requirement-fails": "With these values, {requirement} is false{at}{sides}.",
    "labeling-is-impossible": "No hypothesis labels these points {labeling}.",
    "is-shattered": "These points are shattered: the class gives them every labeling.",
    "not-an-integer": "{name} has to be an integer.",
    # Shattering
    "not-shattered": "These points are not shattered: no hypothesis labels them {labeling}{at}.",
    "repeated-point": "The point {point} is listed twice, and equal points cannot get different labels.",
    "wrong-witness": "This hypothesis labels the points {given}, and not {labeling}{at}.",
    "missing-witness": "There is no witness for the labeling {labeling}{more}.",
    # Proofs
    "false-step": "This step is false{at}{sides}.{unmet}{slip}",
    "undefined-step": "This step has no meaning{at}: {cause}. Treat that case apart, or avoid the operation.",
    "maybe-undefined": "This needs {condition}, which the checker could not show. Add a line that shows it.",
    "needs-detail": "{advice}",
    "false-as-read": "This was read as asserting {step}, which fails{at}.{advice}",
    "words-passed-over": (
        "These words were passed over, so a person has to judge what they add. To have them checked, write each step as"
        " a formula. `LHS` and `RHS` stand for the sides of the claim."
    ),
    "sentence-not-read": "This sentence could not be read, so a person has to judge the proof. {why}",
    "restates-claim": "This only restates the claim. Show the steps that lead to it.{advice}",
    "circular": "This cites `{name}`, which is not yet proved at this point.",
    "lemma-not-allowed": "This exercise does not allow the lemma `{name}`.",
    "does-not-apply": "`{name}` does not give this step.",
    "side-condition": "`{name}` needs {condition} here, and that fails{at}. Treat that case apart.",
    "computed-fact": (
        "This asserts a fact about the class that has to be proved, by `shatter` or by `take` and `label`."
    ),
    "no-contradiction": "The lines so far do not contradict each other.",
    "contradiction-not-shown": "The checker cannot follow this to the end. Write out the statements that clash.",
    "does-not-add-up": "The steps do not add up to the claim, {goal}.{advice}",
    "block-does-not-add-up": "The steps of this block do not add up to {goal}.",
    "mixed-directions": "This chain goes both up and down, so it says nothing of its two ends.",
    "one-direction": "Only one direction of the equivalence is shown. Still to show: {goal}.",
    "part-missing": "Part of the claim is not shown: {goal}.{advice}",
    "cases-leave-a-gap": "The cases do not cover everything: none of them applies{at}.",
    "cases-not-shown-to-cover": "The checker could not show that the cases cover everything.",
    "no-symmetry": (
        "No renaming was found that keeps the goal and the assumptions, and carries the other cases to {condition}."
        " Write those cases out."
    ),
    "no-base": "The induction has no base case.",
    "no-step": "An induction needs exactly one step, as in `step N -> N+1:`.",
    "step-does-not-advance": "The step has to go from smaller values to a larger one.",
    "unusual-induction": (
        "The checker follows an induction only upwards. To use every earlier value, open with `strong induction on`,"
        " and write cases in place of `base` and `step`."
    ),
    "no-least-value": "A strong induction needs a least {name} to start from, and none was found in the givens.",
    "induction-gap": "The bases and the step do not reach every {name}: they miss the claim{at}.",
    "induction-not-used": "This exercise asks for a proof by induction, and no step uses an induction hypothesis.",
    "label-without-points": "`label` needs points. Introduce them first, in the form `take p, q, ...`.",
    "left-to-show": "The checker could not get from these lines to {goal}. Add the steps between.",
    "wrong-label": "This hypothesis does not give the point {point} its label{at}.{in_full}",
    "wrong-embedding": "The two hypotheses disagree on the point{at}.{in_full}",
    "not-a-hypothesis": "These values give no hypothesis of the class{at}.",
    "not-a-point": "This is not a point of the class's domain{at}.",
    "label-can-be-had": "This labeling is possible{at}.{in_full}",
    "not-into": "The value {value} lies outside the target{at}.",
    "not-one-to-one": "This map is not one-to-one: two members have the same value{at}.",
    "not-onto": "This map is not onto: it misses a member of the target{at}.",
    "labeling-missing": "The list lacks the labeling {labeling}{at}.",
    "labeling-repeated": "The list has the labeling {labeling} more than once{at}.",
    "labeling-not-had": "No hypothesis gives the labeling {labeling}{at}.",
    "no-label": "These points need a `label` line that names an impossible labeling.",
    "labeling-is-possible": "The labeling {labeling} is possible{at}{hypothesis}.",
    "set-not-covered": "The argument has to cover every set. However they are named, it misses the points {points}.",
    "one-set-for-all": (
        "This shows only that one particular set is not shattered, and another set of that size still might be."
        " An upper bound has to defeat every set: use `take` with arbitrary points, and `case` where they differ."
    ),
}
# What a faulty witness comes to, where that was worked out.
_IN_FULL = {
    "wrong-label": (
        " The points {points} are to be labelled {labeling}, but{with_values} the point {place} gets {given} in place"
        " of {wanted}."
    ),
    "wrong-embedding": " The point {place} is labelled {wanted}, but{with_values} its image {image} gets {given}.",
    "label-can-be-had": " That hypothesis labels the points {points} as {labeling}.",
}
_SLIPS = {
    "flipped": " The inequality points the wrong way. Multiplying or dividing by a negative number turns it round.",
    "reversed": " It holds the other way round.",
    "factor-two": " A factor 2 has been lost or gained.",
    "sign": " A sign is wrong.",
    "one-way": " It holds in one direction only.",
    "off-by-one": " It is off by one.",
}
_ADVICE = {
    "smaller steps": "{step} is true, but takes more than one step. Write the steps between.",
    "too large": "{step} holds, but it does nearly all the work: it {moves} at once. Write the steps between.",
    "all the work": "{step} holds, but it is no nearer than the claim itself. Write the steps between.",
    "one move": "The claim is too near its givens for the checker to tell work from restating. A person judges it.",
    "withheld lemma": "{step} is true by `{name}`, which this exercise does not allow. Show it by other means.",
    "several sources": "{step} needs more than one fact or lemma. Write `by {names}`, or use one in each step.",
    "not followed": "The checker cannot follow {step}, and found no fault in it. A person has to judge it.",
    "chain": " Carry a chain through from one side to the other: you may call them `LHS` and `RHS`.",
    "arrows": " Carry a chain of `<=>` through from one side to the other.",
    "dimension": " List points after `shatter` for a lower bound. For an upper one, `take` points and `label` them.",
    "range": " If it is meant only for some {index}, start the line with their range: `For ... <= {index} <= ...,`.",
    "words": " If it is meant under a condition, write `case` or `assume` with the condition above it.",
}
_TO_GIVE = {
    "a witness": "Write a line that shows it of a particular value.",
    "a member": "Open with `fix t in ...` for the smaller set, and show that t is in the larger.",
    "a part": "Open with `fix B subset ...`, and give a hypothesis that cuts B out.",
    "a map": "To compare sizes, give an inclusion, or a map: `let f(t) = ...`, then `f maps A one-to-one into B`.",
    "a set": "Open with `pick points S with ...`, for a set on which the growth function is reached.",
    "points": "Give the points, as in `shatter p(i) for i in 1..n`, and under them `for labels y:` a hypothesis.",
    "a bound": "Open with `fix points T with shatters(H, T)`, or `take x(i) for i in 1..n` and `label` them.",
    "a dimension": "Show a lower bound with `shatter`, and an upper one with `take` and `label`, `fix` or `embed`.",
}
_ADVICE |= {f"give {what}": f"The checker cannot follow {{step}}. {how}" for what, how in _TO_GIVE.items()}
_ADVICE |= {f"to give {what}": f" {how}" for what, how in _TO_GIVE.items()}
_CAUSES = {
    "division": "it divides by {culprit}, which {is} 0",
    "logarithm": "it takes the logarithm of {culprit}, which {is} zero or negative",
    "root": "it takes the root of {culprit}, which {is} negative",
    "power": "it takes a fractional power of {culprit}, which {is} negative or zero",
    "base": "the base of a logarithm, {culprit}, must be positive and not 1",
    "factorial": "a factorial needs a whole number that is not negative, and {culprit} is not one",
    "binomial": "C(n, k) needs whole numbers with n >= 0, and {culprit} breaks that",
    "limits": "the limit {culprit} is not a whole number",
    "argument": "the argument {culprit} is not a whole number",
    "size": "{culprit} is not a possible size",
    "plane": "{culprit} is a point of the plane, with two coordinates",
    "labels": "{culprit} need not have one label for each point",
    "empty": "{culprit} {is} empty",
    "unbounded": "it takes the mean of {culprit}, which {is} unbounded",
    "infinite": "it calculates with {culprit}, which is infinite",
}
_MAX_SHOWN = 300
_GUESSING = Folder(guesses=True)


def shown(term: Term) -> str:
    text = plain(term)
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."


@dataclass(frozen=True)
class Surroundings:
    """What wording can use of the place of a finding: how to fold a term, what is assumed, and what is defined."""

    fold: Callable[[Term], Term] = _GUESSING
    assumptions: tuple[Term, ...] = ()
    definitions: Definitions = ()


def assignments(refuted: Refuted | None, statements: Iterable[Term] = ()) -> dict[str, str]:
    """A counterexample's values by name. A function's name comes with its arguments.

    One that is given by a table has an entry for each argument that the statements use.
    """
    found: dict[str, str] = {}
    values = refuted.values if refuted else {}
    sequences, names = entries_that_matter(values, statements), public_names(values, values)
    for variable, value in values.items():
        name = names.get(variable, variable).name
        if variable in sequences:
            found |= by_entry(name, sequences[variable])
        elif isinstance(value, Bind) and value.op == "lambda":
            found[f"{name}({', '.join(map(plain, value.variables))})"] = _assigned(value.body)
        else:
            found[name] = _assigned(value)
    return found


def bearing_on(finding: Finding, around: Surroundings) -> tuple[Term, ...]:
    """The statements that say which entries of a sequence matter."""
    return (*filter(None, [finding.statement]), *around.assumptions)


def _where(finding: Finding, around: Surroundings) -> dict[str, str]:
    """The counterexample to show. An unknown function appears as its values at the arguments that the step has."""
    values = finding.refuted.values if finding.refuted else {}
    if sequences := entries_that_matter(values, bearing_on(finding, around)):
        found = assignments(Refuted({name: value for name, value in values.items() if name not in sequences}))
        for name, entries in sequences.items():
            found |= as_a_sequence(name.name, entries)
        return found
    parts = subterms(finding.statement) if finding.statement else ()
    uses = [each for each in parts if operator_of(each) == "apply" and each.children[0] in values]
    found = {}
    for use in uses:
        arguments, value = [value_at(each, values) for each in use.children[1:]], value_at(use, values)
        if value is None or None in arguments or use.sort not in NUMERIC:
            return assignments(finding.refuted)
        found[f"{plain(use.children[0])}({', '.join(brief(each) for each in arguments if each is not None)})"] = brief(
            value
        )
    tabulated = {use.children[0] for use in uses}
    return assignments(Refuted({name: value for name, value in values.items() if name not in tabulated})) | found


def _abbreviated(finding: Finding, around: Surroundings) -> dict[str, Term]:
    """The values of the sets that the step names by a `let`."""
    if finding.refuted is None or finding.statement is None:
        return {}
    named, values = around.fold(finding.statement).free, finding.refuted.values
    sets = {name.name: value for name, value in around.definitions if name in named and not name.takes}
    found = {name: value_on_points(value, values) for name, value in sets.items() if speaks_of_sets(value)}
    return {name: term_of(value) for name, value in found.items() if isinstance(value, frozenset)}


def _table(finding: Finding, around: Surroundings, abbreviated: Mapping[str, Term]) -> Table | None:
    values = finding.refuted.values if finding.refuted else {}
    found = {name.name: value for name, value in values.items()}
    for name, entries in entries_that_matter(values, bearing_on(finding, around)).items():
        found |= dict(zip(by_entry(name.name, entries), entries.values(), strict=True))
    return table_of({**found, **abbreviated})


def _assigned(value: Term) -> str:
    text = plain(value)
    return f"({text})" if value.sort is Sort.TRUTH and value.children else text


def _listed(values: dict[str, str]) -> str:
    text = ", ".join(f"{name} = {value if len(value) < _MAX_SHOWN else '...'}" for name, value in values.items())
    return f"{text} (`die` is one throw of a fair die)" if re.search(r"\bdie\b", text) else text


def cause_of(refuted: Refuted, may_be: bool = False) -> str:
    if refuted.detail or refuted.reason not in _CAUSES or refuted.culprit is None:
        return (refuted.detail[:1].lower() + refuted.detail[1:]).rstrip(".") or "its parts do not fit together"
    if refuted.reason == "division" and literal(refuted.culprit) == 0:
        return "it divides by 0"
    verb = "may be" if refuted.culprit.free and may_be else "is"
    return _CAUSES[refuted.reason].format(culprit=shown(refuted.culprit), **{"is": verb})


def _sides(finding: Finding, fold: Callable[[Term], Term]) -> str:
    statement, point = finding.statement, finding.refuted.values if finding.refuted else {}
    if statement is not None and _is_on_points(statement, point):
        return _sides_on_points(statement, point, fold)
    while statement is not None and operator_of(statement) == "and":
        statement = next((part for part in statement.children if value_at(part, point) is False), None)
    # A proof's arrow is shown by the truth of its two ends, and a claim's by what it concludes.
    while statement is not None and operator_of(statement) == "=>" and finding.code != "false-step":
        statement = statement.children[1]
    op = statement and operator_of(statement)
    if statement is None or op not in (*COMPARISONS, "~=", "=>", "<=>"):
        return ""
    sides = statement.children[:2]
    left, right = (value_at(side, point) for side in sides)
    if left is None or right is None:
        return ""
    if finding.code == "not-equal":
        return f": yours is {brief(left)}, and it should be {brief(right)}"
    if op == "~=" or literal(sides[1]) is not None:
        return "" if literal(sides[0]) is not None else f": the left side is {brief(left)}"
    if brief(left) == brief(right) and "about" in brief(left):
        difference = value_at(subtract(*sides), point)
        return f": the sides differ by {brief(difference)}" if difference else ""
    return f": the left side is {brief(left)}, and the right side is {brief(right)}"


def _is_on_points(statement: Term, values: Mapping[Var, Term]) -> bool:
    """Whether only the evaluator of finite sets knows it."""
    has_a_family = any(
        each.sort is Sort.CLASS and operator_of(values.get(each, each)) == "set" for each in statement.free
    )
    return speaks_of_sets(statement) or has_a_family or any(map(is_a_table, values.values()))


def _sides_on_points(whole: Term, values: Mapping[Var, Term], fold: Callable[[Term], Term]) -> str:
    parts = conjuncts(whole)
    statement = next((each for each in parts if len(parts) == 1 or value_on_points(each, values) is False), None)
    if statement is None:
        return ""
    why = why_false(statement, values)
    if operator_of(statement) in (*COMPARISONS, "<=>"):
        left, right = (value_on_points(each, values) for each in statement.children)
        if left is not None and right is not None:
            why = f"the left side is {brief(left)}, and the right side is {brief(right)}"
    if len(parts) > 1:
        return f". The part {shown(fold(statement))} fails{': ' * bool(why)}{why}"
    return f": {why}" if why else ""


def _with_public_names(finding: Finding) -> Finding:
    """The checker opens quantifiers of its own, whose variables nobody else can write."""
    values = finding.refuted.values if finding.refuted else {}
    terms = [each for each in (finding.statement, *finding.details.values()) if isinstance(each, Term)]
    variables = variables_of(*terms, *values)
    if not (names := public_names(variables, variables)):
        return finding
    return replace(
        finding,
        details={
            key: substitute(each, names) if isinstance(each, Term) else each for key, each in finding.details.items()
        },
        refuted=finding.refuted
        and replace(finding.refuted, values={names.get(name, name): values[name] for name in values}),
        statement=finding.statement and substitute(finding.statement, names),
    )


def worded(finding: Finding, around: Surroundings | None = None) -> Feedback:
    around = around or Surroundings()
    if finding.refuted and finding.refuted.culprit:
        finding = replace(finding, refuted=replace(finding.refuted, culprit=around.fold(finding.refuted.culprit)))
    finding = _with_public_names(finding)
    abbreviated = _abbreviated(finding, around)
    values = _listed(_where(finding, around) | {name: plain(value) for name, value in abbreviated.items()})
    fields: dict[str, Any] = {"more": "", "reason": "", "why": ""}
    fields |= {
        key: shown(around.fold(value)) if isinstance(value, Term) else value for key, value in finding.details.items()
    }
    template = _SENTENCES[finding.code]
    parameters = _listed({name: plain(value) for name, value in finding.scene.parameters}) if finding.scene else ""
    fields |= {
        "at": f" at {values}" if values else "",
        "at_sentence": f" At {values}," if values else " Here",
        "sides": _sides(finding, around.fold) if "{sides}" in template else "",
        "cause": cause_of(finding.refuted, finding.code == "undefined-step") if finding.refuted else "",
        "slip": _SLIPS.get(str(fields.get("slip")), ""),
        "advice": _ADVICE.get(str(fields.get("advice")), "").format(**fields),
        "unmet": f" `{fields['name']}` needs {fields['unmet']}. Treat that case apart." if "unmet" in fields else "",
        "because": f": {str(fields['why']).rstrip('.')}" if fields["why"] else "",
        "hypothesis": f": the hypothesis with {parameters} gives it" if parameters else "",
        "more": f", and {fields['more']} more" if fields["more"] else "",
        "reason": f" {fields['reason']}" if fields["reason"] else "",
    }
    if finding.code in _IN_FULL:
        with_values = f" with {parameters}" if parameters else ""
        is_known = "labeling" in fields or "image" in fields
        fields["in_full"] = _IN_FULL[finding.code].format(with_values=with_values, **fields) if is_known else ""
    entry = f"Entry {fields['entry']}: " if "entry" in fields else ""
    return Feedback(
        finding.code, finding.line, entry + template.format(**fields), table=_table(finding, around, abbreviated)
    )


def unreadable(error: ReadError, text: str) -> Feedback:
    return Feedback(
        error.code, line_of(text, error.span), error.message, caret(text, error.span) if error.span else None
    )


def picture_of(scene: Scene) -> Picture:
    parameters = {name: plain(value) for name, value in scene.parameters}
    return Picture(plain(scene.family), plain(scene.points), scene.labeling, parameters, scene.wrong)


def grounds(
    support: Support | None, refuted: Refuted | None, earned: Earned | None = None, statements: Iterable[Term] = ()
) -> dict[str, Any]:
    """The fields of `results.Grounds`."""
    if support is None:
        return {}
    if earned:
        # An oracle may have used the library too.
        lemmas = frozenset(earned.lemmas).union(support.lemmas if set(earned.oracles) - {"arb"} else ())
        support = Support(
            max(earned.evidence, Evidence.LEMMA) if lemmas else earned.evidence, lemmas, support.certificates
        )
    certificates = tuple(
        {"kind": each.kind, "about": each.about, "values": {name: plain(value) for name, value in each.values}}
        for each in support.certificates
    )
    return {
        "evidence": support.evidence.name.lower(),
        "counterexample": assignments(refuted, statements) or None,
        "lemmas": tuple(sorted(support.lemmas)),
        "certificates": certificates,
        "axioms": earned.axioms if earned else (),
        "oracles": earned.oracles if earned else (),
    }
