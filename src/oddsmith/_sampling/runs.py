"""Splits a run of games into batches, here or on workers. How it is split never changes a row."""

import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._kernels import working_time, worth_compiling
from oddsmith._progress import report
from oddsmith._rules.memory import Memory
from oddsmith._rules.purity import sure_faults
from oddsmith._sampling.direct import Batch
from oddsmith._sampling.threads import Threads, threads_for

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Result = TypeVar("_Result")
Goal = Callable[[], int]
"""Gives how many games a run is to have, which may change as it goes."""
MOST_WORKERS = 256
_BATCH_SECONDS, _LONGEST_BATCH_SECONDS, _SECONDS_TO_JUDGE_BY = 0.25, 2.0, 0.002
_LARGEST_ORDERED_BATCH = 100_000
_SECONDS_TO_JUDGE_THREADS_BY, _SECONDS_TO_REPAY_PROCESSES, _NEARLY_ALL = 0.2, 2.0, 0.9


class Simulator(Protocol):
    """Plays the games of one seed."""

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""


class Watched:
    """Refuses a batch during which the rules have used chance of their own, or changed a number that they keep."""

    def __init__(self, simulator: Simulator, memory: Memory) -> None:
        self._simulator, self._memory = simulator, memory

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        before = self._memory.snapshot()
        batch = self._simulator.batch(first, last, ordered)
        if fault := next(sure_faults(self._memory, before, before), None):
            raise fault
        return batch


class Hastening:
    """Plays directly, until the rest of the run looks long enough to repay a faster way, if there is one."""

    def __init__(self, direct: Simulator, faster: Callable[[Goal], Simulator | None], trials: int) -> None:
        self._playing, self.trials = direct, trials
        self._faster: Callable[[Goal], Simulator | None] | None = faster
        self._has_begun = False
        self._games, self._seconds = 0, 0.0

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        timed = self._seconds > _SECONDS_TO_JUDGE_BY
        if self._faster and timed and worth_compiling(self._seconds / self._games * (self.trials - first)):
            run = weakref.proxy(self)  # With no circle of references, a large recording is freed as its run ends.
            self._playing, self._faster = self._faster(lambda: run.trials) or self._playing, None
        before = working_time()
        batch = self._playing.batch(first, last, ordered)
        if self._has_begun:  # The first batch may have had to wait for best play to be solved.
            self._seconds += working_time() - before
            self._games += last - first
        self._has_begun = True
        return batch


def checked_workers(workers: int | None) -> int | None:
    """A number of workers, if it is a sensible one."""
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MOST_WORKERS):
        raise OddsmithError(f"The number of workers must be from 1 to {MOST_WORKERS}, not {workers!r}.")
    return workers


def in_order(
    task: Callable[[int], _Result], count: int, workers: int | None, executor: "Executor | None"
) -> Iterator[_Result]:
    """`task(0)`, `task(1)` and so on, worked out here or on workers."""
    if executor is None and (workers or 1) == 1:
        yield from map(task, range(count))
        return
    from oddsmith._sampling.workers import Parcel, finished, packed_call, processes

    parcel = Parcel(lambda: task)
    with processes(min(workers or 1, count)) if executor is None else nullcontext(executor) as pool:
        futures = [pool.submit(packed_call, parcel, index) for index in range(count)]
        try:
            for done, future in enumerate(futures):
                yield finished(future, "Waiting for workers", done, count)()
        finally:
            if executor is not None:  # Our own workers are killed, but the caller's would carry on.
                for future in futures:
                    future.cancel()


def batches(
    simulator: Simulator, trials: int, *, ordered: bool = False, seconds: float | None = None
) -> Generator[Batch, None, None]:
    """A run's batches, in order. Given `seconds`, it stops at a round number of games once they are spent."""
    done, size = 0, 1
    began = None
    while done < trials:
        before = working_time()
        yield simulator.batch(done, min(done + size, trials), ordered)
        done = min(done + size, trials)
        now = working_time()
        began = began or now  # The first game may have had to wait for best play to be solved.
        report("Simulating", done, trials)
        if seconds is not None and now - began > seconds:
            return
        patience = _BATCH_SECONDS if seconds else min(max(_BATCH_SECONDS, now - began), _LONGEST_BATCH_SECONDS)
        # Batches grow tenfold at 10, 100, 1,000 games and so on, while they stay quick.
        if not done % (size * 10) and (now - before) * 10 < patience:
            size = _capped(size * 10, ordered)


def _capped(size: int, ordered: bool) -> int:
    return min(size, _LARGEST_ORDERED_BATCH) if ordered else size


def batches_on_workers(
    here: Callable[[Threads], Simulator],
    recipe: Callable[[], Simulator],
    trials: int,
    workers: int,
    *,
    ordered: bool = False,
) -> Generator[Batch, None, None]:
    """A run's batches, in order, on several cores.

    It begins `here`, where threads start at once and share one recording. But threads can share only a kernel's work.
    So if Python is playing many of the games, and there is long to go, the rest are given to processes.
    """
    done = 0
    with threads_for(workers) as threads:
        judged, began = 0, 0.0
        for batch in batches(here(threads), trials, ordered=ordered):
            yield batch
            done += sum(batch.counts)
            seconds, games = working_time() - began, done - judged
            if judged and seconds < _SECONDS_TO_JUDGE_THREADS_BY:
                continue
            is_long = seconds / games * (trials - done) > _SECONDS_TO_REPAY_PROCESSES
            # The first three games are never judged, since they are played directly to choose how to play the rest.
            if judged > 2 and is_long and threads.games < _NEARLY_ALL * games:
                break
            judged, began, threads.games = done, working_time(), 0
    if done < trials:
        yield from shared_batches(recipe, range(done, trials), workers, None, ordered=ordered)


def shared_batches(
    recipe: Callable[[], Simulator], games: range, workers: int, executor: "Executor | None", *, ordered: bool = False
) -> Generator[Batch, None, None]:
    """Batches up to the end of a run, in order, from workers that each make their own simulator with `recipe`."""
    from oddsmith._sampling.workers import Parcel, finished, processes

    parcel, trials, workers = Parcel(recipe), games.stop, min(workers, len(games))
    with processes(workers) if executor is None else nullcontext(executor) as pool:
        pending: deque[tuple[int, Future[tuple[Batch, float]]]] = deque()
        sent = done = games.start
        size = 1
        try:
            while done < trials:
                while sent < trials and len(pending) < 2 * workers:
                    count = min(size, trials - sent)
                    pending.append((count, pool.submit(_timed_batch, parcel, sent, sent + count, ordered)))
                    sent += count
                count, future = pending.popleft()
                batch, spent = finished(future, "Simulating", done, trials)
                yield batch
                done += count
                size = _capped(max(1, min(count * 30, int(count * _BATCH_SECONDS / max(spent, 1e-6)))), ordered)
        finally:
            if executor is not None:
                for _, future in pending:
                    future.cancel()


def _timed_batch(parcel: Callable[[], Simulator], first: int, last: int, ordered: bool) -> tuple[Batch, float]:
    simulator = parcel()
    before = working_time()
    return simulator.batch(first, last, ordered), working_time() - before
