"""Sends a game to other processes, wherever it was defined: a package, a file loaded by path, or a notebook."""

import functools
import io
import pickle
import signal
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import cloudpickle

from oddsmith._errors import OddsmithError
from oddsmith._progress import report
from oddsmith._rules.game_files import MODULE_PREFIX

_Result = TypeVar("_Result")
_PATIENCE_SECONDS = 10
_opened = threading.local()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> object:
        """A function under `@cache` is pickled by name, which a worker cannot look up in a file that it never ran."""
        cached = hasattr(value, "cache_parameters") and not isinstance(value, type)
        if cached and (value.__module__ == "__main__" or value.__module__.startswith(MODULE_PREFIX)):
            return _cache_again, (value.__wrapped__, value.cache_parameters())
        if type(value) is functools.cached_property:  # Up to Python 3.11 it holds a lock.
            return _cached_property_again, (value.func, value.attrname)
        return super().reducer_override(value)


def _cache_again(function: Callable[..., _Result], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _cached_property_again(function: Callable[..., _Result], name: str) -> "functools.cached_property[_Result]":
    again = functools.cached_property(function)
    again.attrname = name
    return again


def _packed(value: object) -> bytes:
    for name, module in list(sys.modules.items()):
        if name.startswith(MODULE_PREFIX):
            cloudpickle.register_pickle_by_value(module)
    file = io.BytesIO()
    try:
        _Pickler(file).dump(value)
    except (pickle.PicklingError, TypeError) as error:
        raise OddsmithError(f"This game cannot be sent to workers ({error}). Run it without them.") from None
    return file.getvalue()


class Parcel(Generic[_Result]):
    """A function, packed so that any worker can call it. Each worker calls it once, and keeps what it gave."""

    def __init__(self, make: Callable[[], _Result]) -> None:
        self._data = _packed(make)
        self._name = uuid.uuid4().hex

    def __call__(self) -> _Result:
        if getattr(_opened, "name", None) != self._name:
            _opened.contents, _opened.name = pickle.loads(self._data)(), self._name
        contents: _Result = _opened.contents
        return contents


def packed_call(parcel: Parcel[Callable[[int], _Result]], argument: int) -> Callable[[], _Result]:
    """Call the function in a parcel, and pack what it gives, which may hold a game's own classes, for the way back."""
    return functools.partial(pickle.loads, _packed(parcel()(argument)))


def _prepare_worker() -> None:
    from loky import process_executor

    # Loky would take a growing recording or graph for a leak, and restart the worker or collect garbage every second.
    process_executor._MEMORY_LEAK_CHECK_DELAY = float("inf")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Interrupts are left to the parent.
    sys.stdout = sys.stderr  # What the rules print must not mix with results.


@contextmanager
def processes(workers: int) -> Iterator[Executor]:
    """Worker processes that are ended on the way out. Loky's do not run the user's script again, as Python's own do."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_prepare_worker)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def finished(future: "Future[_Result]", stage: str, done: int, total: int) -> _Result:
    """A task's result. Progress is reported a few times a second until then."""
    overdue = time.monotonic() + _PATIENCE_SECONDS
    while True:
        report(stage if time.monotonic() < overdue else "Waiting for a worker to answer", done, total)
        try:
            return future.result(timeout=0.2)
        except TimeoutError:
            if future.done():
                return future.result()
        except CancelledError:
            raise OddsmithError("The work was cancelled: the connection to the workers may have been lost.") from None
        except ModuleNotFoundError as error:
            raise OddsmithError(f"A worker has no module {error.name!r}. Install it on every worker.") from None
        except Exception as error:
            if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":  # The latter is Dask's.
                raise OddsmithError("A worker stopped unexpectedly, perhaps for want of memory. Try fewer.") from None
            raise
