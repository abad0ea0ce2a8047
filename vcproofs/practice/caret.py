"""What is in scope at the caret of a proof that may be unfinished. This runs in a worker, and only reads."""

import re
from contextlib import suppress
from typing import cast

from vcproofs.logic.budget import ANSWER_BUDGET, attempt
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.marking.kinds import question_of
from vcproofs.marking.kinds.proof import Proof
from vcproofs.marking.results import AtCaret
from vcproofs.marking.sheets import is_comment
from vcproofs.notation.errors import ReadError, line_of
from vcproofs.practice.unfinished import completed

# A step that can stand in any block, and that no block leaves outside.
_PROBE = "contradiction"
_MAX_LEFT_OUT = 4


def at_caret(spec: str, answer: str, line: int) -> AtCaret:
    proof = cast(Proof, question_of(spec))
    lines = ["" if is_comment(each) else each for each in re.split(r"\r\n|[\r\n]", answer)]
    with suppress(Undefined, Unevaluable):
        if found := attempt(ANSWER_BUDGET, lambda: _found(proof, lines, min(max(line, 1), len(lines)))):
            return found
    return AtCaret(None)


def _found(proof: Proof, lines: list[str], line: int) -> AtCaret:
    above, own = lines[: line - 1], lines[line - 1]
    # Whether a line stands inside a `fix` may depend on those below it.
    for known in (lines, lines[:line]) if own.strip() else ():
        with suppress(ReadError):
            if scope := proof.read_proof(_completed(known)).scope(line):
                return AtCaret(scope)
            break
    probe = own[: len(own) - len(own.lstrip())] + _PROBE
    left_out: list[int] = []
    while len(left_out) <= _MAX_LEFT_OUT:
        text = _completed([*above, probe])
        try:
            # A list of labelings drops the steps round it.
            scopes = map(proof.read_proof(text).scope, range(line, -1, -1))
            return AtCaret(next(filter(None, scopes), None), tuple(sorted(left_out)))
        except ReadError as error:
            # A line that breaks off takes the next one in, and the fault is then found there.
            written = [at for at, each in enumerate(above[: line_of(text, error.span)], 1) if each.strip()]
            if not written:
                break
            left_out.append(written[-1])
            above[written[-1] - 1] = ""
    return AtCaret(None, tuple(sorted(left_out)))


def _completed(lines: list[str]) -> str:
    return completed("\n".join(lines)).rstrip()
