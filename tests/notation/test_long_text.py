"""Long and repetitive text gets a verdict. Each of these once crashed the reader, or took it minutes."""

import json

import pytest

from vcproofs.marking.marker import preview
from vcproofs.notation.errors import ReadError
from vcproofs.notation.givens import read_givens

VALUE = {"kind": "value", "equals": "x"}
SHATTER = {"kind": "shatter", "class": "halfplanes", "size": 3}
EXAMPLE = {"kind": "example", "find": "real a, b", "such_that": "a < b"}
PROOF = {"kind": "proof", "claim": "x = x"}
CASES = {
    "nothing left once cleaned": (SHATTER, "&", "wrong-form"),
    "spaced signs": (SHATTER, "+ " * 60 + "x", "unreadable"),
    "spaced digits": (SHATTER, "1 " * 60 + "x", "unreadable"),
    "many lines of points": (SHATTER, "(0,0)\n" * 3000, "too-large"),
    "one long word": (EXAMPLE, "a" * 19_000, "wrong-form"),
    "floors": (VALUE, "⌊" * 5000 + "x", "too-large"),
    "bars": (VALUE, "|" * 5000 + "x", "too-large"),
    "binomials": (VALUE, "(1 choose " * 1500, "too-large"),
    "ambiguous powers": (VALUE, "e^-x" * 4000, "too-large"),
    "ampersands": (VALUE, "x" + "&" * 19_000 + "x", "unreadable"),
    "continuation lines": (PROOF, "x\n" + "= x\n" * 4000, "too-large"),
    "reasons": (PROOF, "x = x " + "(by a) " * 2500, "too-large"),
    "blank lines": (VALUE, "x" + "\n" * 9000 + "+ x\n\n\n---\n", None),
    "tabs": (PROOF, "x" + "\t" * 19_000 + "= x", None),
    "a long side of a comparison": (PROOF, "x + " * 4000 + "x = x", None),
    "backslashes": (VALUE, "x" + "\\" * 19_000 + "x", None),
    "digits": (VALUE, "x = " + "1" * 19_000, "too-large"),
    "wide gaps": (VALUE, "x" + "\\quad" * 3800 + " + x", None),
    "open brackets": (PROOF, "x = " + "(" * 19_000 + "x", "unreadable"),
    "a long chain": (PROOF, "x\n" + "= x   by algebra\n" * 150, None),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_read_or_refused(case):
    keys, text, code = CASES[case]
    result = preview("q", json.dumps({"variant": [], **keys}), text)
    assert [each.code for each in result.feedback] == ([code] if code else [])


@pytest.mark.parametrize(
    "lets",
    [
        ["let a0 = x", *(f"let a{each + 1} = a{each} + a{each}" for each in range(60))],
        ["let f0(x) = x x", *(f"let f{each + 1}(x) = f{each}(f{each}(x))" for each in range(60))],
    ],
)
def test_abbreviations_that_double_are_refused(lets):
    with pytest.raises(ReadError, match="past the limit"):
        read_givens("\n".join(lets))
