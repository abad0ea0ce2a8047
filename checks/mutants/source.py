"""Mutants of the source. One is put in place by swapping a loaded function's code, so nothing is imported again."""

import ast
import builtins
import gc
import importlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType

import vcproofs
from checks.mutants.changes import Change
from checks.mutants.thorough import thorough_changes
from checks.mutants.weakening import weakening_changes

PRODUCT = Path(vcproofs.__file__).parent
_QUOTED = 90
_Watchers = tuple[tuple[int, bool | None], ...]
# Modules and functions that only search, guess, count work or explain a fault, or whose result is rechecked.
_CANNOT_ACCEPT = {
    "logic": "budget",
    "solvers": "simplex cores smt._values smt.plain_value smt._value",
    "algebra": "sampling counterexamples boundaries rules.key_terms ranking.instances ranking._Candidates"
    " matching._factors matching._slope matching.Nearly.at matching.Nearly.compound matching.Nearly._split"
    " matching.Nearly._solved matching.Nearly._by_factors rephrasing._splits routine.bearing_on routine.linked_to"
    " termwise._alignments univariate._halves",
    "lemmas": "catalogue rules.relevant rules.with_summands rules.fit rules._shapes",
}
_LEFT_OUT = tuple(f"{package}.{name}." for package, names in _CANNOT_ACCEPT.items() for name in names.split())


@dataclass(frozen=True)
class Function:
    path: Path
    module: str
    qualified_name: str
    node: ast.FunctionDef

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    def become(self, definition: ast.FunctionDef) -> None:
        """Make the loaded function run this definition in place of its own."""
        if "super()" in self.source:
            # The code has to keep its closure, even if the call is gone.
            definition.body += ast.parse("if False: super()").body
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
    def place(self) -> str:
        return f"{self.function.module}.{self.function.qualified_name}"

    @property
    def source(self) -> str:
        return self.function.source

    def apply(self) -> None:
        # deepcopy takes whatever its memo holds as the copy of a node.
        self.function.become(deepcopy(self.function.node, {id(self.change.old): self.change.new}))


def source_mutants(package: str) -> Iterator[SourceMutant]:
    for path in sorted(PRODUCT.joinpath(*package.split(".")).rglob("*.py")):
        module = ".".join(path.relative_to(PRODUCT).with_suffix("").parts).removesuffix(".__init__")
        names = vars(importlib.import_module(f"vcproofs.{module}"))
        for name, node in _functions(ast.parse(path.read_text("utf-8")).body):
            if f"{module}.{name}.".startswith(_LEFT_OUT):
                continue
            function, repeats = Function(path, module, name, node), Counter[str]()
            changes = thorough_changes(node, names) if package == "kernel" else weakening_changes(node, module)
            # The last part of an `and` or an `or` may be used for its value, and not only for its truth.
            last_parts = {each.values[-1] for each in ast.walk(node) if isinstance(each, ast.BoolOp)}
            changes = (each._replace(unless=None) if each.old in last_parts else each for each in changes)
            for change in sorted(changes, key=lambda each: (each.old.lineno, each.old.col_offset)):
                yield SourceMutant(function, change, described(change, repeats))


def watch(mutants: list[SourceMutant]) -> Callable[[], set[int]]:
    """The function returned gives the places in this list of the mutants that may have changed the code's course."""
    noted: set[int] = set()
    unfinished: list[_Watchers] = []  # an expression that raises has no value to compare, and stays here
    watched: dict[ast.AST, _Watchers] = defaultdict(tuple)
    for place, (_, old, _, unless, other) in enumerate(each.change for each in mutants):
        watched[other or old] += ((place, unless),)

    def leave(watchers: _Watchers, _: None, value: object) -> object:
        if unfinished[-1] is watchers:
            unfinished.pop()
        noted.update(place for place, unless in watchers if unless is None or bool(value) != unless)
        return value

    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            watchers = ast.Constant(watched.get(node))
            node = self.generic_visit(node)
            entering = ast.Call(ast.Name("_enter_mutant", ast.Load()), [watchers], [])
            leaving = ast.Call(ast.Name("_leave_mutant", ast.Load()), [watchers, entering, node], [])
            return leaving if watchers.value else node

    builtins._enter_mutant, builtins._leave_mutant = unfinished.append, leave
    for function in dict.fromkeys(mutant.function for mutant in mutants):
        _ = function.source  # before the tree is changed
        function.become(Watcher().visit(function.node))
    return lambda: noted.union(place for watchers in unfinished for place, _ in watchers)


@cache
def loaded_functions() -> dict[tuple[str, str, int], list[FunctionType]]:
    found = defaultdict(list)
    for each in gc.get_objects():
        if isinstance(each, FunctionType):
            found[_key(each.__code__)].append(each)
    return found


def _key(code: CodeType) -> tuple[str, str, int]:
    return code.co_filename, code.co_qualname, code.co_firstlineno


def described(change: Change, repeats: Counter[str]) -> str:
    """Text with no line number in it, so that the list of survivors outlasts edits nearby."""
    old = ast.unparse(change.old)
    text = f"{change.operator}: {old if len(old) <= _QUOTED else f'{old[:_QUOTED]}...'}"
    repeats[text] += 1
    return text if repeats[text] == 1 else f"{text} ({repeats[text]})"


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
