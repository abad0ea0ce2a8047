"""Checking each distinct answer and drawing each distinct picture once, on every worker, storing each as it comes."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, replace
from itertools import chain, islice
from time import monotonic
from typing import Any, TypeVar

from vcproofs.caching import once
from vcproofs.course.papers import Answer, Paper, concluded
from vcproofs.course.progress import Progress
from vcproofs.course.store import Spool, Store, key_of
from vcproofs.drawing.pictures import svg_of
from vcproofs.exercises.exercises import Exercise, Variant
from vcproofs.results.parts import Picture
from vcproofs.results.results import Result
from vcproofs.runner.checks import mark
from vcproofs.runner.pool import Pool
from vcproofs.translation import speaking

_T = TypeVar("_T")
_Task = tuple[str, tuple[Any, ...]]  # its key and its arguments
_TASKS_IN_A_LANE = 64
_MOMENT_SECONDS = 0.1


class Checker:
    def __init__(self, exercises: Mapping[str, Exercise], store: Store, pool: Pool, keeps_derivations: bool) -> None:
        self._exercises, self._store, self._pool = exercises, store, pool
        self._keeps_derivations = keeps_derivations
        self._unchecked = Spool(store, "unchecked")
        self._undrawn = Spool(store, "undrawn")
        self._spec = once(lambda id, variant: exercises[id].spec(dict(variant)))

    def _key(self, answer: Answer) -> str:
        spec = self._spec(answer.exercise, tuple(answer.variant.items()))
        return key_of(spec, answer.text, *self._language(answer.exercise))

    def _language(self, id: str) -> list[str]:
        """A result's words and a picture's captions depend on it. With none, it adds nothing to a key."""
        return list(filter(None, [self._exercises[id].language]))

    def _picture_key(self, result: Result) -> str | None:
        """Only a counterexample is worth the time that drawing takes."""
        return key_of(asdict(result.picture), *self._language(result.id)) if result.picture else None

    def add(self, paper: Paper) -> None:
        for answer in paper.answers:
            if answer.settled:
                continue
            key = self._key(answer)
            stored = self._store.result(key) if self._store.has_result(key) else None
            if stored and not (self._wants_derivation(stored) and not self._store.has_derivation(key)):
                self._want_picture(replace(stored, id=answer.exercise))
            else:
                self._unchecked.add(key, (answer.exercise, answer.variant, answer.text), answer.exercise)

    def _wants_derivation(self, result: Result) -> bool:
        return self._keeps_derivations and result.verdict in ("correct", "partial")

    def _want_picture(self, result: Result) -> None:
        if (key := self._picture_key(result)) and self._store.picture(key) is None:
            self._undrawn.add(key, (result.picture, *self._language(result.id)))

    def check(self, progress: Progress) -> int:
        """Check what the store has no result for, and say how many answers that was."""

        def marked(id: str, variant: Variant, text: str) -> Result:
            return mark(self._exercises[id], variant, text, self._pool, keeps_derivation=self._keeps_derivations)

        total = len(self._unchecked)
        for done, (key, result) in enumerate(_as_finished(marked, self._unchecked, self._pool.jobs), 1):
            self._store.keep_result(key, result)
            self._want_picture(result)
            progress("Checking answers", done, total)
        return total

    def draw(self, progress: Progress) -> None:
        """Draw the counterexamples that the store has no picture of."""

        def drawn(picture: Picture, language: str | None = None) -> str | None:
            with speaking(language):
                return svg_of(picture, self._pool)

        total = len(self._undrawn)
        for done, (key, svg) in enumerate(_as_finished(drawn, self._undrawn, self._pool.jobs), 1):
            self._store.keep_picture(key, svg)
            progress("Drawing counterexamples", done, total)

    def picture(self, result: Result) -> str | None:
        key = self._picture_key(result)
        return self._store.picture(key) if key else None

    def result(self, paper: Paper, answer: Answer) -> Result:
        # Two exercises with the same content share their results.
        found = answer.settled or self._store.result(self._key(answer))
        found = found if found.id == answer.exercise else replace(found, id=answer.exercise)
        return concluded(paper, answer, self._exercises[answer.exercise], found)

    def with_derivation(self, answer: Answer, result: Result) -> Result:
        if not self._wants_derivation(result):
            return result
        return replace(result, derivation=self._store.derivation(self._key(answer)))


def _as_finished(work: Callable[..., _T], tasks: Spool, jobs: int) -> Iterator[tuple[str, _T]]:
    """Each task's key and outcome, in no fixed order, so that a slow one holds up only its own worker.

    A worker takes a whole batch, so that only one has to learn what its tasks share. When none is left, it helps.
    """
    batches = [tasks.items(batch) for batch in tasks.batches()]
    untaken, rest = iter(batches), chain(*batches)
    lanes = [_Lane() for _ in range(jobs)]
    running: dict[Future[list[tuple[str, _T]]], _Lane] = {}

    def feed(lane: _Lane) -> None:
        lane.read_ahead()
        if not lane.waiting:
            lane.source = next(untaken, rest)
            lane.read_ahead()
        if waiting := lane.waiting or max((each.waiting for each in lanes), key=len):
            running[lane.thread.submit(_for_a_moment, work, waiting)] = lane

    try:
        for lane in lanes:
            feed(lane)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                feed(running.pop(future))
                yield from future.result()
    finally:
        for lane in lanes:
            lane.waiting.clear()
            lane.thread.shutdown(wait=False, cancel_futures=True)


class _Lane:
    def __init__(self) -> None:
        self.source: Iterator[_Task] = iter(())
        self.waiting = deque[_Task]()
        self.thread = ThreadPoolExecutor(1)

    def read_ahead(self) -> None:
        """Only the main thread may read the spool."""
        self.waiting.extend(islice(self.source, _TASKS_IN_A_LANE - len(self.waiting)))


def _for_a_moment(work: Callable[..., _T], waiting: deque[_Task]) -> list[tuple[str, _T]]:
    """To wake the main thread after each task would cost as much as an easy one does."""
    done: list[tuple[str, _T]] = []
    end = monotonic() + _MOMENT_SECONDS
    while not done or monotonic() < end:
        try:
            key, task = waiting.popleft()
        except IndexError:
            break
        done.append((key, work(*task)))
    return done
