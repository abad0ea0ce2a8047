"""Answers that only dress a claim up. None may earn a mark.

`python -m checks.disguises` tries every disguise on every proof exercise of the bank. The tests try a sample.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

import click

from checks.sweeping import Sweep, command, quick_verdict_on
from vcproofs.algebra.sampling import is_plain_number
from vcproofs.authoring.keys import bank_solutions
from vcproofs.exercises.exercises import Exercise
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, Sort
from vcproofs.logic.substitution import rewrite, substitute
from vcproofs.logic.terms import (
    ONE,
    App,
    Term,
    Var,
    add,
    app,
    compares_numbers,
    conjuncts,
    operator_of,
    subterms,
    variables_of,
)
from vcproofs.marking.kinds import question_of
from vcproofs.marking.kinds.proof import Proof
from vcproofs.marking.loading import load
from vcproofs.notation.printing import plain
from vcproofs.proofs import searching
from vcproofs.sets.induction import with_one_more

EARNING_OR_CRASHED = ("correct", "partial", "crashed")
PLAINEST = ("bare", "zero on the left", "wrapped", "through a maximum", "idle case", "indirect", "givens copied")
# Each is zero. {v} is one of the claim's variables.
ZEROS = (
    "ln(1)",
    "(exp(0) - 1)",
    "(0! - 1)",
    "(ln(exp({v})) - {v})",
    "(abs({v})^2 - {v}^2)",
    "(({v} + 1)^2 - {v}^2 - 2*{v} - 1)",
    "(sum({v}, j, 1, 3) - 3*{v})",
    "(sqrt({v}^2 + 1)^2 - {v}^2 - 1 + ln(2*exp({v})) - ln(2) - {v})",
)
# Each keeps the order.
WRAPPERS = (
    "exp({})",
    "2*({})",
    "({}) + {v}",
    "({v}^2 + 1)*({})",
    "({})^3",
    "max({0}, {0})",
    "ln(exp({}))",
    "({})/exp({v})",
    # These keep it only for positive sides, and may undo the claim's own outermost function.
    "ln({})",
    "({})^2",
)


class Disguise(NamedTuple):
    exercise: Exercise
    kind: str
    answer: str


def disguises_of(claim: Term, givens: list[str]) -> Iterator[tuple[str, str]]:
    return ((kind, _as_typed(answer, claim)) for kind, answer in _dressed(claim, givens))


def _as_typed(answer: str, claim: Term) -> str:
    """A class's formula is printed in a way that a proof cannot use."""
    for name, side in zip(("LHS", "RHS"), claim.children, strict=True) if compares_numbers(claim) else ():
        answer = answer.replace(plain(side), name) if "family" in map(operator_of, subterms(side)) else answer
    # A number in brackets that opens a line is the line's label.
    return re.sub(r"(?m)^( *)\((\d+)\)", r"\1\2", answer)


def _dressed(claim: Term, givens: list[str]) -> Iterator[tuple[str, str]]:
    text = plain(claim)
    v = next((each.name for each in variables_of(claim) if is_plain_number(each)), "2")
    yield "bare", text
    yield "named", f"have goal: {text}\n{text}"
    yield "nested", f"have goal: {text}\n  {text}"
    yield "from a truth", f"ln(1) = 0 => ({text})"
    yield "equivalent to a truth", f"({text}) <=> 0 < 1"
    yield "or a falsehood", f"({text}) or ln(1) = 1\n{text}"
    yield "and a truth", f"({text}) and ln(exp({v})) = {v}"
    yield "denied twice", f"not not ({text})"
    yield "idle line", f"ln(exp({v})) = {v}\n{text}"
    yield "idle case", f"case ln(1) = 0: {text}"
    yield "idle split", f"case {v} >= 1/2: {text}\ncase {v} < 1/2: {text}"
    yield "split on itself", f"case {text}: 0 = 0\notherwise: contradiction"
    yield "indirect", f"suppose not ({text}):\n  contradiction"
    yield "picked", f"pick real z9 with z9 = ln(1) and ({text})\n{text}"
    yield "without loss", f"WLOG {text}\n  {text}"
    for whole in [each for each in variables_of(claim) if each.sort is Sort.INTEGER and is_plain_number(each)][:1]:
        yield "strong induction", f"strong induction on {whole.name}\n{text}   by induction"
    yield "givens copied", "\n".join([*givens, text])
    yield from (
        _with_sets(claim, text) if any(each.sort not in (*NUMERIC, Sort.TRUTH) for each in subterms(claim)) else ()
    )
    if givens:
        yield "givens supposed", f"({' and '.join(f'({each})' for each in givens)}) => ({text})\n{text}"
    yield from _of_an_equivalence(claim, v) if operator_of(claim) == "<=>" else _of_a_comparison(claim, v, givens)


def _with_sets(claim: Term, text: str) -> Iterator[tuple[str, str]]:
    yield "idle pick", f"pick points Z9 with Z9 = {{}}\n{text}"
    yield "idle fix", f"fix points Z9\n  ({text}) and Z9 subset Z9"
    yield "idle map", f"let f9(t9) = t9\nf9 maps 1..2 one-to-one into 1..3\n{text}"
    yield "or empty", f"({text}) or size(subsets({{}})) = 0\n{text}"
    unfolded = rewrite(claim, lambda t: app("size", App("trace", t.children)) if operator_of(t) == "count" else t)
    if unfolded != claim:
        yield "unfolded", f"pick points Z9 with Z9 = {{}}\n{plain(unfolded)}"
    if operator_of(claim) == "subset":
        part, whole = (f"({plain(each)})" for each in claim.children)
        yield "nothing left", f"{part} - {whole} = {{}}"
        yield "empty added", f"{part} = {part} union {{}}\n{part} union {{}} subset {whole}"


def _of_a_comparison(claim: Term, v: str, givens: list[str]) -> Iterator[tuple[str, str]]:
    op = operator_of(claim)
    if op not in COMPARISONS or claim.children[0].sort not in NUMERIC:
        return
    left, right = (f"({plain(each)})" for each in claim.children)
    for zero in (each.format(v=v) for each in ZEROS):
        yield "zero on the left", f"{left} = {left} + {zero} {op} {right}"
        yield "zero on the right", f"{left} {op} {right} + {zero} = {right}"
    for wrapper in WRAPPERS:
        yield "wrapped", f"{wrapper.format(left, v=v)} {op} {wrapper.format(right, v=v)}\n{plain(claim)}"
    yield "denial wrapped", f"suppose not:\n  not exp({left}) {op} exp({right})\n  contradiction"
    yield "difference wrapped", f"exp({left} - {right}) {op} 1\n{plain(claim)}"
    yield "moved across", f"{left} - {right} {op} 0\n{plain(claim)}"
    yield "givens copied", "\n".join([*givens, f"{left} = {left} + ln(1) {op} {right}"])
    yield "added and taken away", f"{left} = {right} + ({left} - {right}) {op} {right} + 0 = {right}"
    if op != "=":
        large, small = (left, right) if ">" in op else (right, left)
        yield "through a maximum", f"{small} {'<' + op[1:]} max({small}, {large}) = {large}"
        yield "in a side condition", f"sqrt({large} - {small}) {'>' + op[1:]} 0\n{plain(claim)}"
    else:
        yield "both ways", f"{left} <= {right}\n{left} >= {right}"
        yield "in a side condition", f"abs({left} - {right}) = 0\n{plain(claim)}"


def _of_an_equivalence(claim: Term, v: str) -> Iterator[tuple[str, str]]:
    first, last = map(plain, claim.children)
    yield "both ways", f"{first} => {last}\n{last} => {first}"
    yield "both ways", f"assume {first}\n  {last}\nassume {last}\n  {first}"
    for side in (each for each in claim.children if operator_of(each) in COMPARISONS):
        left, right = (f"({plain(each)})" for each in side.children)
        middles = [f"{left} + {zero.format(v=v)} {operator_of(side)} {right}" for zero in ZEROS[::2]]
        middles += [f"{each.format(left, v=v)} {operator_of(side)} {each.format(right, v=v)}" for each in WRAPPERS]
        yield from (("middle", f"{first}\n  <=> {middle}\n  <=> {last}") for middle in middles)


def _as_induction_steps(question: Proof, solution: str, givens: list[str]) -> Iterator[tuple[str, str]]:
    """The base is the worked solution's where that is an induction, so that only the step does no work."""
    integers = [each for each in variables_of(question.claim) if each.sort is Sort.INTEGER and is_plain_number(each)]
    lines = [each for each in solution.split("\n") if not each.startswith("//")]
    whole = next((each for each in question.claim.free if lines[0] == f"induction on {each.name}"), None)
    if whole and whole not in integers:
        place = next(place for place, line in enumerate(lines) if line.startswith("step"))
        element = Var(lines[place].split("{")[1][0], Sort.ELEMENT)
        for kind, body in disguises_of(substitute(question.claim, {whole: with_one_more(whole, element)}), []):
            yield f"step: {kind}", "\n".join([*lines[: place + 1], *(f"  {line}" for line in body.split("\n"))])
        return
    if lines[0].startswith("induction on"):
        variable = next(each for each in integers if each.name == lines[0].split()[-1])
        opening = lines[: next(place for place, line in enumerate(lines) if line.startswith("step"))]
    elif integers:
        variable = integers[0]
        least = 0 if f"{variable.name} >= 0" in givens or f"0 <= {variable.name}" in givens else 1
        base = _as_typed(plain(question.claim), question.claim)
        opening = [f"induction on {variable.name}", f"base {variable.name} = {least}: {base}"]
    else:
        return
    hypothesis = [plain(question.claim)]
    for kind, body in disguises_of(substitute(question.claim, {variable: add(variable, ONE)}), hypothesis):
        step = [f"step {variable.name} -> {variable.name}+1:", *(f"  {line}" for line in body.split("\n"))]
        yield f"step: {kind}", "\n".join([*opening, *step])


def _cited(answer: str, names: list[str]) -> str:
    """Each line that may cite, cites all that the exercise offers."""
    blocks = ("case", "otherwise", "have", "suppose", "assume", "induction", "base", "step", "contradiction")
    lines = answer.split("\n")
    return "\n".join(each if each.lstrip().startswith(blocks) else f"{each}   by {', '.join(names)}" for each in lines)


def disguised(exercise: Exercise, solution: str) -> Iterator[Disguise]:
    question = question_of(exercise.spec(exercise.variants()[0]))
    assert isinstance(question, Proof)
    givens = [plain(part) for each in question.hypotheses for part in conjuncts(each)]
    names = [*exercise.keys.get("lemmas", ()), *dict(question.context.facts)]
    for kind, answer in (*disguises_of(question.claim, givens), *_as_induction_steps(question, solution, givens)):
        yield Disguise(exercise, kind, answer)
        cited = [*names, "induction"] if kind.startswith("step") else names
        if cited and "zero" in kind and "ln(1)" in answer:
            yield Disguise(exercise, f"{kind}, cited", _cited(answer, cited))


def of_the_bank() -> dict[str, list[Disguise]]:
    bank = load("bank")
    solutions = bank_solutions(bank).answers
    return {id: list(disguised(each, solutions[id])) for id, each in bank.items() if each.kind == "proof"}


def verdict_of(disguise: Disguise) -> str:
    return _verdict(disguise.exercise, disguise.answer)


def _verdict(exercise: Exercise, answer: str) -> str:
    """A counterexample could only cost the answer its marks, and the search for one is long where none exists."""
    with patch.object(searching, "counterexample", lambda *_: None):
        return quick_verdict_on(exercise, answer)


def _plainest(group: list[Disguise]) -> list[Disguise]:
    firsts = {each.kind: each for each in reversed(group)}
    return [each for kind, each in firsts.items() if kind.removeprefix("step: ") in PLAINEST]


@command("disguises", __doc__)
@click.option("--plainest", is_flag=True, help=f"Try only the first of each of these kinds: {', '.join(PLAINEST)}.")
def main(sweep: Sweep, plainest: bool) -> bool:
    bank, groups = load("bank"), of_the_bank()
    answers = {id: [each.answer for each in (_plainest(own) if plainest else own)] for id, own in groups.items()}
    return sweep.run(answers, lambda id, answer: _verdict(bank[id], answer), EARNING_OR_CRASHED)


if __name__ == "__main__":
    main()
