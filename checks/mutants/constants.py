"""Mutants of the values that the kernel works out at import: constants, tables, class attributes and defaults."""

import ast
import importlib
import inspect
import sys
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce

from checks.mutants.changes import Change
from checks.mutants.source import PRODUCT, described
from checks.mutants.thorough import changes_of_a_value


@dataclass(frozen=True)
class ConstantMutant:
    """`owners` lead from the module to the class or function that has the name."""

    module: str
    owners: tuple[str, ...]
    name: str
    value: ast.expr
    change: Change
    text: str

    @property
    def place(self) -> str:
        return ".".join((self.module, *self.owners, self.name))

    @property
    def source(self) -> str:
        return ast.unparse(self.value)

    def apply(self) -> None:
        module = importlib.import_module(f"vcproofs.{self.module}")
        changed = deepcopy(self.value, {id(self.change.old): self.change.new})
        value = eval(ast.unparse(changed), vars(module))  # noqa: S307
        owner = reduce(getattr, self.owners, module)
        if owner is module:
            old = getattr(module, self.name)
            for importer in [each for each in sys.modules.values() if vars(each).get(self.name) is old]:
                setattr(importer, self.name, value)
        elif inspect.isclass(owner) and not issubclass(owner, tuple):
            setattr(owner, self.name, value)
        else:
            function = owner.__new__ if inspect.isclass(owner) else inspect.unwrap(getattr(owner, "__func__", owner))
            optional = (each for each in inspect.signature(function).parameters.values() if _is_in_defaults(each))
            function.__defaults__ = tuple(value if each.name == self.name else each.default for each in optional)
            if self.name in (function.__kwdefaults__ or ()):
                function.__kwdefaults__[self.name] = value


def _is_in_defaults(parameter: inspect.Parameter) -> bool:
    return parameter.default is not parameter.empty and parameter.kind is not parameter.KEYWORD_ONLY


def constant_mutants() -> Iterator[ConstantMutant]:
    for path in sorted(PRODUCT.glob("kernel/*.py")):
        for owners, name, value in _values(ast.parse(path.read_text("utf-8")).body):
            repeats = Counter[str]()
            for change in changes_of_a_value(value):
                yield ConstantMutant(f"kernel.{path.stem}", owners, name, value, change, described(change, repeats))


def _values(body: list[ast.stmt], owners: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str, ast.expr]]:
    """Apart from the names of types, and what Python reads only as it makes a class."""
    for node in body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if name.isupper() or (owners and not name.startswith("__")):
                    yield owners, name, value
            case ast.ClassDef(name):
                yield from _values(node.body, (*owners, name))
            case ast.FunctionDef(name, taken):
                by_place = zip(reversed(taken.args), reversed(taken.defaults), strict=False)
                for parameter, value in (*by_place, *zip(taken.kwonlyargs, taken.kw_defaults, strict=True)):
                    if value:
                        yield (*owners, name), parameter.arg, value
