"""Making a proof that is still being written readable."""

import re

_EMPTY_BASE = re.compile(r"(?i)(?P<indent> *)bas(?:e|is)(?: case)?[ :,(]*(?P<set>\w+'*) *= *(?:\{ *\}|∅|\\emptyset)")
_ADDING_STEP = re.compile(r"(?i) *(?:induct\w+ )?step\b")


def completed(proof: str) -> str:
    """An induction on a set cannot be read without its step, so it gets an empty one after the last line."""
    lines = proof.split("\n")
    for place, each in reversed(list(enumerate(lines))):
        if (base := _EMPTY_BASE.match(each)) and not any(map(_ADDING_STEP.match, lines[place:])):
            proof += f"\n{base['indent']}step {base['set']} -> {base['set']} union {{x_0'''}}:"
    return proof
