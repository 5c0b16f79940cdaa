"""Lists a game's graph a frontier at a time, with its positions kept as rows of numbers. It needs NumPy and Numba.

The graph is the very one that `Explorer` would make, node for node and edge for edge. So which of the two has listed a
game can never show in an answer.
"""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, overload

import numpy

from oddsmith._budget import Budget, flag_hint
from oddsmith._exact.assembly import Assembly
from oddsmith._exact.graph import INSIDE
from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.forms import split
from oddsmith._frontier.levels import Level, frontier_paths
from oddsmith._frontier.position_numbers import MISSING, Numbering
from oddsmith._frontier.runner import Runner, running
from oddsmith._kernels import shared
from oddsmith._progress import report
from oddsmith._rules.faults import Fault
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import Position
from oddsmith._words import no_theory

_PATHS_AT_ONCE = 100_000
"""Enough to repay a run of the turn, and few enough to need little memory and to let Ctrl-C be heard."""


class Labels(Sequence[Any]):
    """A graph's labels, each made only when it is asked for."""

    def __init__(self, numbering: Numbering, number_of: Sequence[int]) -> None:
        self._numbering, self._number_of = numbering, number_of
        self.ends: dict[int, object] = {}
        """By number, the first End that was met. A later one may be equal to it, with 1 in place of True."""

    def __len__(self) -> int:
        return len(self._number_of)

    @overload
    def __getitem__(self, node: int) -> Any: ...
    @overload
    def __getitem__(self, node: slice) -> list[Any]: ...
    def __getitem__(self, node: int | slice) -> Any:
        if isinstance(node, slice):
            return list(map(self.__getitem__, range(len(self))[node]))
        number = self._number_of[node]
        if number == MISSING:
            return INSIDE
        return self.ends.get(number) or self._numbering.position(number)


class BulkListing:
    """Making one raises Doubt if the game must be listed in the plain way, as it must to report a mistake."""

    def __init__(
        self, setup: Setup, seats: Mapping[str, Seat], budget: Budget, roots: Sequence[Position], sample: Position
    ) -> None:
        """`sample` is any position. It is tried first, so that Numba is not loaded for a game that cannot use it."""
        self._setup, self._budget = setup, budget
        self.schema = setup.schema
        self.gains: dict[Hashable, int] = {}
        """The index in the graph of each path's tallies."""
        self.paths = 0
        self.refusal: str | None = None
        """The limit that was passed, if the graph is not whole."""
        with running(setup, seats) as runner:
            form, numbers = split(sample)
            runner.paths(form, numpy.array([numbers], numpy.int64))
            self._numbering = Numbering()
            for root in roots:
                self._numbering.place(root)
            assembly = Assembly(setup.players, len(roots))
            self.graph, self._node_of = assembly.graph, assembly.node_of
            self._labels = Labels(self._numbering, assembly.number_of)
            self.graph.label = self._labels  # type: ignore[assignment]
            self._list_all(runner, assembly)
            self.cautions = runner.cautions

    def _list_all(self, runner: Runner, assembly: Assembly) -> None:
        numbering, done = self._numbering, 0
        while done < len(numbering) and not self.refusal:
            report("Listing positions", done)
            last = min(len(numbering), done + 1 + _PATHS_AT_ONCE * done // (self.paths + 1))
            level = frontier_paths(runner, numbering, done, last)
            if level.paths:
                assembly.add(done, level, self._gains_of(level), len(numbering))
                self.paths += len(level.which)
                self.refusal = self._limit_passed(level)
            done = last

    def _gains_of(self, level: Level) -> list[int]:
        """Each path's gain. New Ends and gains are taken note of in the order that a plain listing meets them."""
        try:
            for first, path in sorted(zip(level.firsts, level.paths, strict=True)):
                if path.end and (number := int(level.targets[first])) not in self._labels.ends:
                    self.schema = self._setup.widened(self.schema, path.end.results)
                    self._labels.ends[number] = path.end
                if path.tallies and (key := tuple(path.tallies.items())) not in self.gains:
                    self.schema = self._setup.widened(self.schema, None, path.tallies)
                    self.gains[key] = self.graph.add_gain(path.tallies)
        except Fault as fault:
            raise Doubt("The results do not fit together.") from fault
        return [self.gains.get(tuple(path.tallies.items()), 0) for path in level.paths]

    def _limit_passed(self, level: Level) -> str | None:
        budget = self._budget
        if numpy.diff(level.starts).max() > budget.turn_paths:
            raise Doubt("One turn has too many paths.")
        if len(self._numbering) - len(self._labels.ends) > budget.states + 1:
            return no_theory.too_many_positions(budget.states, flag_hint("states"))
        if self.paths > budget.paths:
            return no_theory.too_many_paths(budget.paths, flag_hint("paths"))
        if self._numbering.records.nbytes > budget.megabytes * 10**6:
            return no_theory.too_much_memory(budget.megabytes, flag_hint("megabytes"))
        return None

    def positions(self) -> "array[int]":
        """The nodes at which turns begin, nearest the root first."""
        return array("i", numpy.delete(shared(self._node_of), list(self._labels.ends)).tobytes())

    def find(self, outcome: object) -> int | None:
        """The node of a position or End, if it has one."""
        number = self._numbering.find(outcome)
        return None if number is None else self._node_of[number]
