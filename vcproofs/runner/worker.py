"""A worker's main loop. It ends when its parent closes the pipe, or dies."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module
from itertools import count
from time import process_time

from vcproofs.translation import N_, speaking

_RECURSION_LIMIT = 4000
# With so many objects, a worker's caches have about a third of its memory, and it retires.
_BLOCKS_PER_MB = 3000
# Counting them would slow a short task down, and only a long one adds many.
_LONG_SECONDS = 0.1
# A short task leaves few objects in cycles, and a collection adds a twentieth to its time.
# So only some get one, until one of those finds more than a few.
_TASKS_BETWEEN_COLLECTIONS = 16
_FEW_OBJECTS = 100


def _cap_memory(megabytes: int) -> None:
    # Windows has no such limit, and macOS may refuse it.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _cap_processor_time(seconds: float) -> None:
    """The signal's default action ends the process even inside Z3, where a Python handler would never run."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)


def main() -> None:
    # Whatever a library prints must not get into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    import_module(sys.argv[2])
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    _cap_memory(megabytes := int(sys.argv[1]))
    left_cycles = True
    with suppress(EOFError, BrokenPipeError):
        for done in count():
            task, args, seconds, language = pickle.load(sys.stdin.buffer)
            _cap_processor_time(seconds)
            start = process_time()
            module, _, function = task.partition(":")
            try:
                with speaking(language):
                    reply = pickle.dumps((True, getattr(import_module(module), function)(*args)))
            except MemoryError:
                reply = pickle.dumps((False, N_("the check ran out of memory")))
            except Exception as error:
                reply = pickle.dumps((False, f"{type(error).__name__}: {error}"[:200]))
            is_long = process_time() - start > _LONG_SECONDS
            is_full = is_long and sys.getallocatedblocks() > _BLOCKS_PER_MB * megabytes
            replies.write(reply + pickle.dumps(is_full))
            replies.flush()
            if is_long or left_cycles or done % _TASKS_BETWEEN_COLLECTIONS == 0:
                left_cycles = gc.collect() > _FEW_OBJECTS
            # What is left is in the caches, which every later collection would walk again.
            gc.freeze()


if __name__ == "__main__":
    main()
