"""Threads that share a kernel's work. A game's own rules never run on them, so those need not be safe for threads."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from oddsmith._progress import check_time

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Result = TypeVar("_Result")
_LEAST_SHARE = 64
"""A piece is not cut to less than this part of its usual size, since handing it to a thread takes time too."""


class Threads:
    """Works through games in pieces, each short enough for Ctrl-C to wait for. With no `pool`, they run right here."""

    def __init__(self, count: int = 1, pool: "Executor | None" = None) -> None:
        self.count, self._pool = count, pool
        self.games = 0
        """How many games have been finished by kernels, and so not by Python."""

    def pieces(self, games: int, most: int) -> list[range]:
        """So many games, in equal pieces of at most `most`, and if they are enough, as many pieces for each thread."""
        for_each_thread = -(-games // (most * self.count))
        pieces = min(for_each_thread * self.count, max(1, games * _LEAST_SHARE // most), games)
        return [range(games * piece // pieces, games * (piece + 1) // pieces) for piece in range(pieces)]

    def each(self, task: Callable[[range], _Result], pieces: Sequence[range]) -> Iterator[tuple[range, _Result]]:
        """Each piece with its result, in order. Later pieces are worked on while the caller deals with this one."""
        results = self._pool.map(task, pieces) if self._pool and len(pieces) > 1 else map(task, pieces)
        for piece, result in zip(pieces, results, strict=True):
            check_time()
            yield piece, result


@contextmanager
def threads_for(workers: int) -> Iterator[Threads]:
    """Threads that are ended on the way out, as soon as each has finished the piece that it is on."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(workers)
    try:
        yield Threads(workers, pool)
    finally:
        pool.shutdown(cancel_futures=True)
