"""Splits a run of games into batches, here or on workers. How it is split never changes a row."""

import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol

from oddsmith._progress import report
from oddsmith._sampling.direct import Batch

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_BATCH_SECONDS = 0.25
_LARGEST_ORDERED_BATCH = 100_000


class Simulator(Protocol):
    """Plays the games of one seed."""

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""


def batches(
    simulator: Simulator, trials: int, *, ordered: bool = False, seconds: float | None = None
) -> Generator[Batch, None, None]:
    """A run's batches, in order. Given `seconds`, it stops at a round number of games once they are spent."""
    done, size = 0, 1
    began = None
    while done < trials:
        before = time.perf_counter()
        yield simulator.batch(done, min(done + size, trials), ordered)
        done = min(done + size, trials)
        now = time.perf_counter()
        began = began or now  # The first game may have had to wait for best play to be solved.
        report("Simulating", done, trials)
        if seconds is not None and now - began > seconds:
            return
        if not done % (size * 10) and (now - before) * 10 < _BATCH_SECONDS:
            size = _capped(size * 10, ordered)


def _capped(size: int, ordered: bool) -> int:
    return min(size, _LARGEST_ORDERED_BATCH) if ordered else size


def shared_batches(
    recipe: Callable[[], Simulator], trials: int, workers: int, executor: "Executor | None", *, ordered: bool = False
) -> Generator[Batch, None, None]:
    """A run's batches, in order, from workers that each make their own simulator with `recipe`."""
    from oddsmith._sampling.workers import Parcel, finished, processes

    parcel = Parcel(recipe)
    with processes(workers) if executor is None else nullcontext(executor) as pool:
        pending: deque[tuple[int, Future[tuple[Batch, float]]]] = deque()
        sent = done = 0
        size = 1
        try:
            while done < trials:
                while sent < trials and len(pending) < 2 * workers:
                    count = min(size, trials - sent)
                    pending.append((count, pool.submit(_timed_batch, parcel, sent, sent + count, ordered)))
                    sent += count
                count, future = pending.popleft()
                batch, spent = finished(future, lambda: report("Simulating", done, trials))  # noqa: B023
                yield batch
                done += count
                size = _capped(max(1, min(count * 30, int(count * _BATCH_SECONDS / max(spent, 1e-6)))), ordered)
        finally:
            if executor is not None:
                for _, future in pending:
                    future.cancel()


def _timed_batch(parcel: Callable[[], Simulator], first: int, last: int, ordered: bool) -> tuple[Batch, float]:
    simulator = parcel()
    before = time.perf_counter()
    return simulator.batch(first, last, ordered), time.perf_counter() - before
