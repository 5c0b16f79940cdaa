"""Simulation by a game's own shortcut, which gives each game's results as a code."""

from fractions import Fraction
from functools import lru_cache
from time import thread_time
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.shortcuts import Games
from oddsmith._sampling.direct import Batch, Row
from oddsmith._sampling.threads import Threads

_PIECE_SECONDS, _LARGEST_PIECE, _PIECES_A_ROUND = 0.15, 2**16, 32
_ROWS_KEPT = 2**14
_Codes = NDArray[numpy.int64]


class _Counted(NamedTuple):
    """Distinct codes in ascending order, and how often each came up."""

    codes: _Codes
    counts: _Codes

    @staticmethod
    def of(codes: _Codes) -> "_Counted":
        if codes.dtype.kind == "i" and codes.min() >= 0 and codes.max() < len(codes):  # Small codes need no sorting.
            counts = numpy.bincount(codes)
            return _Counted(counts.nonzero()[0], counts[counts > 0])
        return _Counted(*numpy.unique(codes, return_counts=True))

    def with_more(self, more: "_Counted") -> "_Counted":
        codes, places = numpy.unique(numpy.concatenate([self.codes, more.codes]), return_inverse=True)
        counts = numpy.zeros(len(codes), numpy.int64)
        counts[places[: len(self.codes)]] = self.counts
        counts[places[len(self.codes) :]] += more.counts
        return _Counted(codes, counts)


class CodedGames:
    """A Simulator that asks for a moment's codes at a time, so that Ctrl-C need not wait and memory stays small."""

    def __init__(self, games: Games, tallies: frozenset[str], threads: Threads) -> None:
        self.games, self._tallies, self._threads = games, tallies, threads
        self._piece = 0
        """How many games are known to take no more than a moment. The first is played alone, and on no other thread."""
        self._row = lru_cache(_ROWS_KEPT)(self._row_of)

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        total: _Counted | None = None
        in_order: list[_Codes] = []
        begin = first
        while begin < last:
            size = min(last - begin, self._piece * _PIECES_A_ROUND * self._threads.count or 1)
            pieces = [
                range(begin + each.start, begin + each.stop) for each in self._threads.pieces(size, self._piece or 1)
            ]
            for piece, (codes, counted, seconds) in self._threads.each(self._played, pieces):
                total = total.with_more(counted) if total else counted
                if ordered:
                    in_order.append(codes)
                fitting = int(len(piece) * _PIECE_SECONDS / max(seconds, 1e-9))
                self._piece = max(1, min(fitting, _LARGEST_PIECE))
            begin += size
        self._threads.games += last - first
        assert total is not None
        order = numpy.searchsorted(total.codes, numpy.concatenate(in_order)).tolist() if ordered else None
        return Batch(list(map(self._row, total.codes.tolist())), total.counts.tolist(), order)

    def _played(self, piece: range) -> tuple[_Codes, _Counted, float]:
        """Some games' codes, how often each came up, and the processor's seconds that it took."""
        before = thread_time()
        codes = numpy.asarray(calling(self.games.codes, piece.start, piece.stop))
        if codes.shape != (len(piece),):
            raise Fault(
                "The shortcut's `codes` does not give one number for each game.", "Give `last - first` of them."
            )
        return codes, _Counted.of(codes), thread_time() - before

    def _row_of(self, code: int) -> Row:
        fields, tallies = [], []
        for name, value in calling(self.games.results, code).items():
            if name in self._tallies and isinstance(value, int | Fraction):
                tallies.append((name, value))
            else:
                fields.append((name, value))
        return tuple(fields), tuple(tallies)
