"""Nothing but a rule makes a theorem, and the kernel stays small."""

import ast
import copy
import pickle
import re
from pathlib import Path

import pytest

import vcproofs
from tests.kernel.writing import given, refusal
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.terms import FALSE

PACKAGE = Path(vcproofs.__file__).parent
THEOREM = given("x > 0")
FORGERIES = {
    "constructing": lambda: Theorem(frozenset(), FALSE, frozenset()),
    "subclassing": lambda: type("Forged", (Theorem,), {}),
    "changing": lambda: setattr(THEOREM, "claim", FALSE),
    "deleting": lambda: delattr(THEOREM, "hypotheses"),
    "copying": lambda: copy.copy(THEOREM),
    "copying deeply": lambda: copy.deepcopy(THEOREM),
    "pickling": lambda: pickle.dumps(THEOREM),
}


@pytest.mark.parametrize("way", FORGERIES)
def test_a_theorem_is_not_had_by(way):
    assert refusal(FORGERIES[way]) == "forged"


def back_doors(source):
    """The ways round the rules that Python leaves open. A class may call on its parent through `super()`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name("_conclude") | ast.Attribute(_, "_conclude") | ast.alias("_conclude"):
                yield "_conclude"
            case ast.Constant("_conclude" | "__new__" | "__setattr__" | "__set__" as name):
                yield name
            case ast.Attribute(ast.Call(ast.Name("super"), [])):
                pass
            case ast.Attribute(_, "__new__" | "__setattr__" | "__set__" as name):
                yield name


@pytest.mark.parametrize(
    "source",
    [
        "from vcproofs.kernel.theorems import _conclude as make",
        "kernel._conclude(FALSE, 'assume')",
        "getattr(kernel, '_conclude')",
        "make = object.__new__",
        "object.__setattr__(theorem, 'claim', FALSE)",
        "Theorem.claim.__set__(theorem, FALSE)",
    ],
)
def test_the_scan_finds(source):
    assert list(back_doors(source))


def test_only_the_file_of_rules_goes_round_the_guards():
    sources = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    suspects = (path for path, source in sources.items() if re.search("_conclude|__new__|__set", source))
    found = [path for path in suspects if any(back_doors(sources[path]))]
    assert found == [PACKAGE / "kernel" / "theorems.py"]


def test_the_kernel_and_its_axioms_have_at_most_2500_lines():
    files = [path for path in (PACKAGE / "kernel").rglob("*") if path.suffix in (".py", ".toml")]
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in files) <= 2500
