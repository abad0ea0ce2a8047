"""Mutants of the source. One is put in place by swapping a loaded function's code, so nothing is imported again."""

import ast
import builtins
import gc
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

from checks.mutants.operators import Change, changes

PACKAGES = ("logic", "solvers", "algebra", "lemmas")
# Modules and functions that only search, guess, count work or explain a fault, or whose result is rechecked.
_CANNOT_ACCEPT = {
    "logic": "budget",
    "solvers": "simplex smt._values smt._plain_value smt._value",
    "algebra": "sampling counterexamples boundaries matching.key_terms matching.instances matching._factors"
    " matching._Matcher.completed matching._Matcher.match matching._Matcher._all matching._Matcher._argument"
    " matching._Matcher._split matching._Matcher._solved matching._Matcher._factors matching._Matcher._slope"
    " rephrasing._splits routine.bearing_on termwise._alignments univariate._halves",
    "lemmas": "catalogue rules.relevant rules.with_summands rules.fit rules._shapes",
}
_LEFT_OUT = tuple(f"{package}.{name}." for package, names in _CANNOT_ACCEPT.items() for name in names.split())


@dataclass(frozen=True)
class Function:
    path: Path
    module: str
    qualified_name: str
    node: ast.FunctionDef

    def replace(self, replacements: Mapping[ast.expr, ast.expr]) -> None:
        """Make the loaded function run with these expressions in place of its own."""
        # deepcopy takes whatever its memo holds as the copy of a node.
        definition: ast.stmt = deepcopy(self.node, {id(old): new for old, new in replacements.items()})
        self.become(definition)

    def become(self, definition: ast.stmt) -> None:
        *classes, _ = self.qualified_name.split(".")
        for name in classes:
            definition = ast.ClassDef(name=name, bases=[], keywords=[], body=[definition], decorator_list=[])
        code = compile(ast.fix_missing_locations(ast.Module([definition], [])), self.path, "exec")
        for each in _nested(code):
            # Closures that were made at import are among these.
            for function in loaded_functions()[_key(each)]:
                function.__code__ = each


@dataclass(frozen=True)
class SourceMutant:
    function: Function
    change: Change
    text: str

    @property
    def operator(self) -> str:
        return self.change.operator

    @property
    def module(self) -> str:
        return self.function.module

    @property
    def place(self) -> str:
        return f"{self.module}.{self.function.qualified_name}"

    def apply(self) -> None:
        self.function.replace({self.change.old: self.change.new})


def source_mutants(package: Path) -> Iterator[SourceMutant]:
    for path in (path for name in PACKAGES for path in sorted((package / name).glob("*.py"))):
        module = f"{path.parent.name}.{path.stem}"
        for name, node in _functions(ast.parse(path.read_text("utf-8")).body):
            if f"{module}.{name}.".startswith(_LEFT_OUT):
                continue
            function, repeats = Function(path, module, name, node), Counter[str]()
            for change in sorted(changes(node, module), key=lambda each: (each.old.lineno, each.old.col_offset)):
                text = _described(change)
                repeats[text] += 1
                yield SourceMutant(function, change, text if repeats[text] == 1 else f"{text} ({repeats[text]})")


def watch(mutants: list[SourceMutant]) -> set[int]:
    """Make the code note, in the set returned, the place in this list of each mutant that would change its course."""
    noted: set[int] = set()

    def note(place: int, unless: bool | None, value: object) -> object:
        if place not in noted and (unless is None or bool(value) != unless):
            noted.add(place)
        return value

    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            places = watched.get(node, ())
            node = self.generic_visit(node)
            for place, unless in places:
                arguments = [ast.Constant(place), ast.Constant(unless), node]
                node = ast.Call(ast.Name("_note_mutant", ast.Load()), arguments, [])
            return node

    builtins._note_mutant = note
    watched: dict[ast.AST, list[tuple[int, bool | None]]] = {}
    for place, mutant in enumerate(mutants):
        watched.setdefault(mutant.change.old, []).append((place, mutant.change.unless))
    for function in dict.fromkeys(mutant.function for mutant in mutants):
        function.become(Watcher().visit(function.node))
    return noted


@cache
def loaded_functions() -> dict[tuple[str, str, int], list[FunctionType]]:
    found = defaultdict(list)
    for each in gc.get_objects():
        if isinstance(each, FunctionType):
            found[_key(each.__code__)].append(each)
    return found


def _key(code: CodeType) -> tuple[str, str, int]:
    return code.co_filename, code.co_qualname, code.co_firstlineno


def _described(change: Change) -> str:
    """Text with no line number in it, so that the list of survivors outlasts edits nearby."""
    old = ast.unparse(change.old)
    old = old if len(old) <= 90 else f"{old[:90]}..."
    kind = change.operator if change.operator != "condition" else "always" if change.unless else "never"
    return f"{kind}: {old}"


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
