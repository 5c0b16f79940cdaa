"""Lets Ctrl-C end the wait for a library that would not hear it, such as a compiler or a typesetter."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

_Result = TypeVar("_Result")
_unfinished: "set[Future[Any]]" = set()


def interruptibly(call: Callable[[], _Result]) -> _Result:
    """Make a call on another thread, and wait for it. It must let go of the GIL, and change nothing of the user's.

    After Ctrl-C the call runs on, and what it gives is dropped.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    thread = ThreadPoolExecutor(1)
    future = thread.submit(call)
    thread.shutdown(wait=False)
    _unfinished.add(future)
    future.add_done_callback(_unfinished.discard)
    while wait([future], timeout=0.1).not_done:  # On Windows, Ctrl-C is heard only between waits.
        pass
    return future.result()


def is_any_unfinished() -> bool:
    """Whether such a call is still running, which Python would wait for before it exits."""
    return bool(_unfinished)
