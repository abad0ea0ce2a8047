"""Running tests against mutants, each in a fork of one process that has the product and the tests loaded."""

import gc
import hashlib
import io
import json
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import pytest

from checks.forks import end_after, in_a_fork
from checks.mutants.axioms import AxiomMutant
from checks.mutants.constants import ConstantMutant
from checks.mutants.lemmas import LemmaMutant
from checks.mutants.source import SourceMutant, loaded_functions, watch

Mutant = SourceMutant | ConstantMutant | LemmaMutant | AxiomMutant

RUNAWAY = "ran out of time"
_SLOWEST_TEST = 3.0  # in processor seconds
# These hold the data that a mutant of an axiom or a lemma changes.
_KEPT_CACHES = ("vcproofs.kernel.axioms.written", "vcproofs.lemmas.catalogue.library")


class Test(NamedTuple):
    item: pytest.Item
    seconds: float
    reaches: frozenset[int]


class Log:
    """Records that outlast a run. The last under a key counts."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self._path = path
        self._records = dict(map(json.loads, path.read_text("utf-8").splitlines()))

    def get(self, key: str) -> list | None:
        return self._records.get(key)

    def add(self, key: str, record: list) -> list:
        self._records[key] = record
        with self._path.open("a", encoding="utf-8") as file:
            print(json.dumps([key, record]), file=file)
        return record


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


class Bench:
    """A pytest plugin that hands itself to `work` once the tests are collected."""

    def __init__(self, mutants: list[Mutant], log: Log, work: Callable[["Bench"], None]) -> None:
        self._in_source = [each for each in mutants if isinstance(each, SourceMutant)]
        self._places = {id(each): place for place, each in enumerate(self._in_source)}
        self._log, self._work, self._failed = log, work, False
        self.tests: list[Test] = []
        self.unusable: list[str] = []

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("some tests could not be collected")
        _warm_up()
        self._measure(session.items)
        self._work(self)
        return True

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo) -> pytest.TestReport:
        """In place of pytest's own, which takes longer to describe a failure than the test took."""
        self._failed |= call.excinfo is not None
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, "skipped" if self._failed else "passed", None, call.when)

    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        return "", "", ""

    def killer_of(self, mutant: Mutant, seconds: float, likely: list[str]) -> str | None:
        """The test that fails. Those that reach the mutant are tried for so long: the likely, and then the quickest."""
        if isinstance(mutant, SourceMutant):
            tests = [each for each in self.tests if self._places[id(mutant)] in each.reaches]
            tests.sort(key=lambda each: (each.item.nodeid not in likely, each.seconds))
        elif isinstance(mutant, ConstantMutant):
            # Nothing shows which tests read a value, so those that import its module are the likely ones.
            module = f"vcproofs.{mutant.module} "
            tests = sorted(
                self.tests,
                key=lambda each: (each.item.nodeid not in likely, module not in _text_of(each.item.path), each.seconds),
            )
        else:
            tests = [each for each in self.tests if mutant.is_tested_by(each.item.name)]
        found = in_a_fork(partial(self._try, mutant, tests, seconds)) if tests else [None]
        return found[0] if found else RUNAWAY

    def _try(self, mutant: Mutant, tests: list[Test], seconds: float) -> list[str | None]:
        mutant.apply()
        end = time.process_time() + seconds
        for test in tests:
            if not self._passes(test.item, _SLOWEST_TEST + 4 * test.seconds):
                return [test.item.nodeid]
            if time.process_time() > end:
                break
        return [None]

    def _passes(self, item: pytest.Item, seconds: float) -> bool:
        end_after(seconds)
        with redirect_stdout(io.StringIO()):
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=None)
        return not self._failed

    def _measure(self, items: list[pytest.Item]) -> None:
        code = digest(*(each.text for each in self._in_source), *dict.fromkeys(each.source for each in self._in_source))
        keys = {item: f"{item.nodeid} {digest(code, _text_of(item.path))}" for item in items}
        new = [item for item in items if self._log.get(keys[item]) is None]
        for item, found in zip(new, in_a_fork(partial(self._watch, new)) if new else (), strict=True):
            self._log.add(keys[item], found or [])
        for item in items:
            if found := self._log.get(keys[item]):
                self.tests.append(Test(item, found[0], frozenset(found[1])))
            else:
                self.unusable.append(item.nodeid)

    def _watch(self, items: list[pytest.Item]) -> list[list | None]:
        reached = watch(self._in_source)
        gc.freeze()

        def watched(item: pytest.Item) -> list | None:
            start = time.process_time()
            return [time.process_time() - start, sorted(reached())] if self._passes(item, _SLOWEST_TEST) else None

        # Each test has a fork to itself, or a cache filled by one would hide what the next reaches.
        return [in_a_fork(partial(watched, item)) for item in items]


@cache
def _text_of(path: Path) -> str:
    return path.read_text("utf-8")


def _product_caches() -> Iterator[Callable]:
    found = (each for each in gc.get_objects() if type(each) is type(_text_of))
    return (each for each in found if each.__module__.startswith("vcproofs"))


def _warm_up() -> None:
    """Forget whatever the unchanged code has worked out. More has been imported since the last package's turn."""
    gc.unfreeze()
    loaded_functions.cache_clear()
    loaded_functions()
    for each in _product_caches():
        if f"{each.__module__}.{each.__name__}" not in _KEPT_CACHES:
            each.cache_clear()
    gc.freeze()
