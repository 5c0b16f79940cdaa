"""Strongly connected components, by Tarjan's method without recursion.

A depth-first search gives each node a `rank` in the order of arrival. Its `low` is the least rank that it has been seen
to lead to, among nodes that have no component yet. So when the search leaves a node,

    low[node] == rank[node]

exactly if nothing below it leads back to an earlier node. That node and all of higher rank that are still pending are
then one component, and every other component that they lead to has been placed already.
"""

from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from itertools import pairwise

from oddsmith._kernels import quickest

_Column = MutableSequence[int]
_SECONDS_AN_EDGE = 4e-7


@dataclass(frozen=True)
class Components:
    """Component i is `order[cuts[i]:cuts[i + 1]]`. It comes after every component that it leads to."""

    order: "array[int]"
    cuts: "array[int]"

    def __len__(self) -> int:
        return len(self.cuts) - 1

    def __getitem__(self, index: int) -> Sequence[int]:
        return self.order[self.cuts[index] : self.cuts[index + 1]]

    def __iter__(self) -> Iterator[Sequence[int]]:
        return (self.order[first:last] for first, last in pairwise(self.cuts))


def strongly_connected(begin: "array[int]", stop: "array[int]", target: "array[int]") -> Components:
    """The components of the graph in which `node` leads to `target[begin[node]:stop[node]]`."""
    order, cuts, rank, low, path, pending = (array("i", [0]) * (len(begin) + 1) for _ in range(6))
    search = quickest(_tarjan, len(target) * _SECONDS_AN_EDGE)
    count = search(begin[:], stop, target, order, cuts, rank, low, path, pending)
    return Components(order, cuts[: count + 1])


def _tarjan(
    cursor: _Column, stop: _Column, target: _Column, order: _Column, cuts: _Column,
    rank: _Column, low: _Column, path: _Column, pending: _Column,
) -> int:  # fmt: skip
    """Fill in `order` and `cuts`, and give the number of components. The other arrays are working space.

    `cursor` is each node's next edge to follow, and `path` holds the nodes that the search is inside. `rank` is 0 for
    a node not yet seen, and past every real rank once the node has its component, so that it can lower no `low`.

    A node joins `pending` when it is left, not when it is entered, so that within a component nodes mostly come after
    those they lead to: the order in which sweeps converge fastest.
    """
    finished = len(cursor) + 1
    ranked = waiting = placed = count = 0
    for root in range(len(cursor)):
        if rank[root]:
            continue
        depth = 0
        path[0] = root
        ranked += 1
        rank[root] = low[root] = ranked
        while depth >= 0:
            node = path[depth]
            for edge in range(cursor[node], stop[node]):
                seen_as = rank[target[edge]]
                if not seen_as:
                    cursor[node] = edge + 1
                    depth += 1
                    path[depth] = following = target[edge]
                    ranked += 1
                    rank[following] = low[following] = ranked
                    break
                if seen_as < low[node]:
                    low[node] = seen_as
            if path[depth] != node:  # The search has gone on to a new node.
                continue
            depth -= 1
            pending[waiting] = node
            waiting += 1
            if low[node] < rank[node]:  # It leads back to an earlier node, and so does its parent.
                low[path[depth]] = min(low[path[depth]], low[node])
                continue
            first = waiting - 1
            while first and rank[pending[first - 1]] > rank[node]:
                first -= 1
            for index in range(first, waiting):
                order[placed] = pending[index]
                rank[pending[index]] = finished
                placed += 1
            waiting = first
            count += 1
            cuts[count] = placed
    return count
