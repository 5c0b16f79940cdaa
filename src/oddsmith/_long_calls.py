"""Lets Ctrl-C end the wait for a library that would not hear it, such as a compiler or a typesetter."""

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_unfinished: set[Callable[[], object]] = set()


def interruptibly(call: Callable[[], _Result]) -> _Result:
    """Make a call on another thread, and wait for it. It must let go of the GIL, and change nothing of the user's.

    After Ctrl-C the call runs on, and what it gives is dropped.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    def noted() -> _Result:
        try:
            return call()
        finally:
            _unfinished.discard(noted)

    thread = ThreadPoolExecutor(1)
    _unfinished.add(noted)  # Ctrl-C may come as soon as the thread has started.
    future = thread.submit(noted)
    thread.shutdown(wait=False)
    while wait([future], timeout=0.1).not_done:  # On Windows, Ctrl-C is heard only between waits.
        pass
    return future.result()


def is_any_unfinished() -> bool:
    """Whether such a call is still running, which Python would wait for before it exits."""
    return bool(_unfinished)
