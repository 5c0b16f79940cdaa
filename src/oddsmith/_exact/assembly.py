"""Turns the paths from many positions into nodes and edges, just as `Explorer` does with one turn's tree.

A position's paths are taken in order, and each pushes an edge on to a stack. Every edge there has a depth: 0 for the
turn's own chance node, 1 for the options of its first decision, 2 for the chance that follows one of those, and so on.
A path that is the last through some node then closes it: the edges at the top of the stack with that depth become the
node, and one edge into it takes their place, at the depth before.
"""

import math
from array import array
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from typing import NamedTuple

import numpy

from oddsmith._exact.graph import CHANCE, ENDED, Graph
from oddsmith._frontier.calls import Steps
from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.levels import Level
from oddsmith._frontier.position_numbers import MISSING
from oddsmith._frontier.stand_ins import Numbers
from oddsmith._kernels import compiled, shared

_Column = MutableSequence[int]
_TARGET, _GAIN, _WEIGHT, _DEPTH = range(4)
"""The columns of the stack."""
_HEAVIEST = 2**32 - 1


class _Closing(NamedTuple):
    """A node to close. The edge into it has `weight`, unless it `is_home`: the position's own node."""

    depth: int
    owner: int
    weight: int
    is_home: bool


def _weight(steps: Steps, whole: int) -> int:
    """The chance of taking some steps, out of `whole`."""
    return whole * math.prod(call.outcomes[index][1] for call, index in steps) // _bottom(steps)


def _bottom(steps: Steps) -> int:
    return math.prod(call.total for call, _ in steps)


def _depth(steps: Steps) -> int:
    return 2 * sum(call.is_free for call, _ in steps)


def _closings(steps: Steps, whole: int, seat_of: Mapping[str | None, int]) -> Iterator[_Closing]:
    """The nodes that a path is the last to go through, innermost first."""
    for at in reversed(range(len(steps))):
        (call, index), before = steps[at], steps[:at]
        if call.is_free:
            yield _Closing(_depth(before) + 2, CHANCE, 1, False)
        if index + 1 < len(call.outcomes):
            return
        if call.is_free:
            is_certain = all(len(earlier.outcomes) == 1 and not earlier.is_free for earlier, _ in before)
            is_home = is_certain and len(call.outcomes) > 1
            yield _Closing(_depth(before) + 1, seat_of[call.player], _weight(before, whole), is_home)
            if is_home:
                return
    yield _Closing(0, CHANCE, 1, True)


def _merge(stack: Numbers, low: int, high: int, latest: _Column) -> int:
    """Add up the edges that have one target and gain, and reduce the weights. Gives the new top of the stack.

    `latest` says where on the stack an edge to each node was last put, which saves a search in most cases.
    """
    top = low
    for at in range(low, high):
        target, same = stack[at, _TARGET], top
        if low <= latest[target] < top and stack[latest[target], _TARGET] == target:
            same = low
            while same < top and (stack[same, _TARGET] != target or stack[same, _GAIN] != stack[at, _GAIN]):
                same += 1
        if same < top:
            stack[same, _WEIGHT] += stack[at, _WEIGHT]
        else:
            for column in range(4):
                stack[top, column] = stack[at, column]
            latest[target] = top
            top += 1
    shared_factor = 0
    for at in range(low, top):
        shared_factor = math.gcd(shared_factor, stack[at, _WEIGHT])
    if shared_factor > 1:
        for at in range(low, top):
            stack[at, _WEIGHT] //= shared_factor
    return top


def _has_edges(edges: tuple[_Column, _Column, _Column], first: int, stack: Numbers, low: int, high: int) -> bool:
    """Whether the edges from `first` on are those on the stack from `low` up to `high`."""
    for at in range(low, high):
        for column in range(3):
            if edges[column][first + at - low] != stack[at, column]:
                return False
    return True


def _assemble(
    first: int, starts: Sequence[int], which: Sequence[int], targets: Sequence[int], pushed: Numbers,
    cuts: Sequence[int], closings: Numbers, stack: Numbers, latest: _Column, node_of: _Column, number_of: _Column,
    owner: _Column, begin: _Column, stop: _Column, edges: tuple[_Column, _Column, _Column], nodes: int, used: int,
) -> tuple[int, int]:  # fmt: skip
    """Link the positions numbered from `first`. Gives the counts of `nodes` and of edges `used`, brought up to date.

    Path p pushes the row `pushed[p]`, and has the closings from `cuts[p]` up to `cuts[p + 1]`.
    """
    for position in range(len(starts) - 1):
        for entry in range(starts[position], starts[position + 1]):
            if node_of[targets[entry]] == MISSING:
                node_of[targets[entry]], number_of[nodes] = nodes, targets[entry]
                nodes += 1
        first_inner, top = nodes, 0
        for entry in range(starts[position], starts[position + 1]):
            path = which[entry]
            for column in range(4):
                stack[top, column] = pushed[path, column]
            stack[top, _TARGET] = node_of[targets[entry]]
            top += 1
            for closing in range(cuts[path], cuts[path + 1]):
                depth, player, weight, is_home = closings[closing]
                low = top
                while low and stack[low - 1, _DEPTH] == depth:
                    low -= 1
                if player == CHANCE:
                    top = _merge(stack, low, top, latest)
                if is_home or top - low > 1:  # A node with one edge is stepped over.
                    node = node_of[first + position] if is_home else first_inner
                    while not is_home and node < nodes:  # Equal nodes within a turn are made only once.
                        is_like = owner[node] == player and stop[node] - begin[node] == top - low
                        if is_like and _has_edges(edges, begin[node], stack, low, top):
                            break
                        node += 1
                    if is_home or node == nodes:
                        nodes = max(nodes, node + 1)
                        owner[node], begin[node], stop[node] = player, used, used + top - low
                        for at in range(low, top):
                            for column in range(3):
                                edges[column][used] = stack[at, column]
                            used += 1
                    stack[low, _TARGET], stack[low, _GAIN] = node, 0
                stack[low, _WEIGHT], stack[low, _DEPTH] = weight, depth - 1
                top = low + 1
    return nodes, used


class Assembly:
    """A graph that is growing. Its labels are left to the caller."""

    def __init__(self, players: Sequence[str], roots: int) -> None:
        kernel = compiled(_assemble, _merge, _has_edges)
        assert kernel is not None  # A Numbering has found Numba already.
        self._kernel = kernel
        self._seat_of: dict[str | None, int] = {player: index for index, player in enumerate(players)}
        self.graph = Graph()
        self._weight = self.graph.weight = array("I")
        self.node_of, self.number_of, self._latest = array("i", range(roots)), array("i", range(roots)), array("i")
        """The node of each numbered position or End; and each node's number, which is MISSING inside a turn."""
        self._resize(roots, 0)

    def add(self, first: int, level: Level, gains: Sequence[int], numbered: int) -> None:
        """Add the turns of the positions from number `first` on. Each of the level's paths has one of the `gains`."""
        whole = math.lcm(*{_bottom(path.steps) for path in level.paths})
        if whole > _HEAVIEST:
            raise Doubt("The chances have too large a denominator.")
        pushed, closings, cuts = [], list[_Closing](), [0]
        for path, gain in zip(level.paths, gains, strict=True):
            pushed.append((0, gain, _weight(path.steps, whole), _depth(path.steps)))
            closings += _closings(path.steps, whole, self._seat_of)
            cuts.append(len(closings))
        # Each path and each closing pushes one edge, and makes at most one node.
        room = sum(len(path.rows) * (1 + cuts[at + 1] - cuts[at]) for at, path in enumerate(level.paths))
        graph, nodes, used = self.graph, len(self.number_of), len(self._weight)
        self._resize(nodes + room, used + room)
        _set_length(self.node_of, numbered, MISSING)
        stack = numpy.empty((numpy.diff(level.starts).max(), 4), numpy.int64)
        nodes, used = self._kernel(
            *(first, level.starts, level.which, level.targets),
            *(numpy.array(rows, numpy.int64) for rows in (pushed, cuts, closings)),
            stack,
            *map(shared, (self._latest, self.node_of, self.number_of, graph.owner, graph.begin, graph.stop)),
            tuple(map(shared, (graph.target, graph.gain, self._weight))),
            *(nodes, used),
        )
        self._resize(nodes, used)

    def _resize(self, nodes: int, edges: int) -> None:
        graph = self.graph
        _set_length(self.number_of, nodes, MISSING)
        _set_length(graph.owner, nodes, ENDED)
        for column in (graph.begin, graph.stop, self._latest):
            _set_length(column, nodes, 0)
        for column in (graph.target, graph.gain, self._weight):
            _set_length(column, edges, 0)


def _set_length(column: "array[int]", length: int, filler: int) -> None:
    del column[length:]
    column.extend(array(column.typecode, [filler]) * (length - len(column)))
