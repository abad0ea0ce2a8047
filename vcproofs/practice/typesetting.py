"""A worked solution, line by line, with what can be typeset. This runs in a worker."""

from contextlib import suppress
from dataclasses import replace

from vcproofs.marking.kinds import question_of
from vcproofs.marking.marker import preview
from vcproofs.notation.errors import ReadError
from vcproofs.notation.printing import mathml
from vcproofs.notation.reading import read
from vcproofs.notation.source import unclosed
from vcproofs.practice.solutions import SolutionLine, line_of


def typeset(spec: str, solution: str) -> list[SolutionLine]:
    """Points, labelings, witnesses and letters are clearest as they are typed."""
    question = question_of(spec)
    kind = question.keys["kind"]
    steps = {each.line: each.mathml for each in preview("", spec, solution).lines} if kind == "proof" else {}
    lines = []
    typed = solution.split("\n")
    for number, (above, text, below) in enumerate(zip(["", *typed], typed, [*typed[1:], ""], strict=False), 1):
        line = replace(line_of(text), mathml=steps.get(number, ""))
        if steps and number not in steps and not line.is_working:
            line = replace(line, is_folded=unclosed(above) > 0 or below.lstrip().startswith(("<", ">", "=")))
        if kind in ("value", "solve") and not line.is_working:
            with suppress(ReadError):
                line = replace(line, mathml=mathml(read(text, question.scope())))
        lines += [line] if text.strip() else []
    return lines
