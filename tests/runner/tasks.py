"""Ways for a check to go wrong in a worker."""

import os
import signal
import time
import weakref

from vcproofs.marking import marker

_KEPT = []
_RINGS = weakref.WeakSet()


def _spin():
    while True:
        pass


def _hoard():
    kept = []
    while True:
        kept.append(bytes(64 << 20))


FAILURES = {
    "spin": _spin,
    "sleep": lambda: time.sleep(3600),
    "crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "hoard": _hoard,
    "raise": lambda: 1 / 0,
}


def mark(id, spec, answer):
    """Mark as usual, unless the answer is the name of a failure."""
    if answer in FAILURES:
        FAILURES[answer]()
    os.write(1, b"A library's chatter must not get into the reply.\n")
    return marker.mark(id, spec, answer)


def fill(objects):
    """As caches do, in a long task."""
    _KEPT.extend(map(float, range(objects)))
    start = time.process_time()
    while time.process_time() - start < 0.11:
        pass
    return os.getpid()


class _Ring(list):
    __hash__ = object.__hash__


def litter(objects):
    """Leave a cycle of this size, and say how many such are still in memory."""
    ring = _Ring()
    ring.extend([ring] for _ in range(objects))
    _RINGS.add(ring)
    return len(_RINGS)
