"""A game as a graph of chance nodes, decision nodes and ends, held in flat arrays."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableSequence, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

from oddsmith._exact.components import Components, strongly_connected
from oddsmith._values import Number

CHANCE, ENDED = -1, -2
"""Owners of nodes. A decision node is owned by its player's index."""
Edges = tuple[tuple[int, ...], ...]
"""Three columns: the node that each edge leads to, the index of what it adds to the tallies, and its weight."""
Gain = Mapping[str, Number]
"""What an edge adds to each tally."""
_Value = TypeVar("_Value")


class Label(Enum):
    """The label of a node that is neither a position nor an end."""

    INSIDE = "inside a turn"


INSIDE = Label.INSIDE


class PerEdge(Sequence[_Value]):
    """A value for each edge, kept as an index into the different `values`, which are usually few."""

    def __init__(self, values: Sequence[_Value], indexes: "array[int]") -> None:
        self.values, self.indexes = values, indexes

    @staticmethod
    def of(each: Sequence[_Value]) -> "PerEdge[_Value]":
        """Any values, in this form."""
        if isinstance(each, PerEdge):
            return each
        index_of = {value: index for index, value in enumerate(set(each))}
        return PerEdge(list(index_of), array("I", map(index_of.__getitem__, each)))

    def __len__(self) -> int:
        return len(self.indexes)

    def __getitem__(self, edge: int) -> _Value:  # type: ignore[override]
        return self.values[self.indexes[edge]]

    def __iter__(self) -> Iterator[_Value]:
        return map(self.values.__getitem__, self.indexes)


class Graph:
    """Node 0 is the root. The edges of a node are those from `begin[node]` up to `stop[node]`."""

    def __init__(self, gains: list[Gain] | None = None) -> None:
        self.label: list[Any] = []
        """For each node: a position, which is whatever the rules made; or INSIDE, an End or an Endless."""
        self.owner = array("i")
        self.begin, self.stop, self.target, self.gain = (array("I") for _ in range(4))  # Unsigned is quicker to fill.
        self.weight: MutableSequence[int] = []
        """At a chance node, an edge's chance is its weight over the total of that node's weights."""
        self.gains: list[Gain] = [{}] if gains is None else gains
        """The different gains, which `gain` has an index into for each edge. Gain 0 adds nothing."""
        self.rough: set[str] = set()
        """Tallies that were given floats with no exact meaning."""

    def __len__(self) -> int:
        return len(self.label)

    def add(self, label: object) -> int:
        """A new node, which is an end until it is linked."""
        self.label.append(label)
        self.owner.append(ENDED)
        self.begin.append(0)
        self.stop.append(0)
        return len(self.label) - 1

    def add_gain(self, tallies: Gain) -> int:
        """The index of a new gain, or 0 if it adds nothing."""
        added = {name: amount for name, amount in tallies.items() if amount}
        if not added:
            return 0
        self.gains.append(added)
        return len(self.gains) - 1

    def link(self, node: int, owner: int, edges: Iterable[Sequence[int]]) -> None:
        """Give a node its edges, in columns as `Edges` has them."""
        targets, gains, weights = edges
        self.owner[node] = owner
        self.begin[node] = len(self.weight)
        self.target.extend(targets)
        self.gain.extend(gains)
        self.weight.extend(weights)
        self.stop[node] = len(self.weight)

    def edges(self, node: int) -> range:
        """The numbers of a node's edges."""
        return range(self.begin[node], self.stop[node])

    def edges_in(self, nodes: Sequence[int]) -> int:
        """How many edges some nodes have."""
        return sum(map(self.stop.__getitem__, nodes)) - sum(map(self.begin.__getitem__, nodes))

    def total_weight(self, node: int) -> int:
        """What the weights of a node's edges are out of."""
        return sum(self.weight[self.begin[node] : self.stop[node]])

    def starts_turn(self, node: int) -> bool:
        """Whether a node is a position, and not a step inside a turn."""
        return self.label[node] is not INSIDE

    @cached_property
    def ends(self) -> list[int]:
        """The nodes at which play stops."""
        return [node for node, owner in enumerate(self.owner) if owner == ENDED]

    @cached_property
    def tallies(self) -> frozenset[str]:
        """The tallies that some edge may add to."""
        return frozenset(name for gain in self.gains for name in gain)

    @cached_property
    def components(self) -> Components:
        """The strongly connected components, each after all that it leads to."""
        return strongly_connected(self.begin, self.stop, self.target)

    def loops(self, nodes: Sequence[int]) -> bool:
        """Whether play can go round within a component."""
        return len(nodes) > 1 or nodes[0] in self.target[self.begin[nodes[0]] : self.stop[nodes[0]]]

    @cached_property
    def has_loops(self) -> bool:
        """Whether play can come back to a node."""
        return len(self.components) < len(self) or any(map(self.loops, self.components))

    def inner_edges(self, nodes: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each node of a component with each of its edges that stay in the component."""
        members = set(nodes)
        return ((node, edge) for node in nodes for edge in self.edges(node) if self.target[edge] in members)

    def is_closed(self, nodes: Sequence[int]) -> bool:
        """Whether play that enters a component goes round it for ever."""
        members = set(nodes)
        return self.loops(nodes) and all(self.target[edge] in members for node in nodes for edge in self.edges(node))

    def can_go_on_for_ever(self) -> bool:
        """Whether some way of playing keeps clear of the ends with certainty, from some node.

        It does if some set of nodes is safe: chance cannot leave the set, and no player has to. Nodes that break this
        are struck out of each loop until none is left to strike.
        """
        for nodes in filter(self.loops, self.components):
            safe, size = set(nodes), 0
            while len(safe) != size:
                size = len(safe)
                for node in nodes:
                    staying = (self.target[edge] in safe for edge in self.edges(node))
                    can_stay = all(staying) if self.owner[node] == CHANCE else any(staying)
                    if not can_stay:
                        safe.discard(node)
            if safe:
                return True
        return False

    def per_edge(self, value: Callable[[Gain], _Value]) -> PerEdge[_Value]:
        """Apply a function to each edge's gain, calling it only once for each different gain."""
        return PerEdge([value(gain) for gain in self.gains], self.gain)

    def rewards(self, factors: Mapping[str, Number]) -> list[Number]:
        """What each edge adds to the sum of factor × tally."""
        return list(self.per_edge(lambda gain: sum(factor * gain.get(name, 0) for name, factor in factors.items())))

    def restricted(self, kept: Callable[[int], Iterable[int]], roots: Iterable[int] = (0,)) -> "Graph":
        """What can be reached from the roots when each decision falls evenly on its `kept` edges."""
        chain = Graph(self.gains)
        chain.rough = self.rough
        originals = list(roots)
        copies = {node: chain.add(self.label[node]) for node in originals}
        for copy, node in enumerate(originals):  # The list grows as new nodes are reached.
            if self.owner[node] == ENDED:
                continue
            edges = []
            for edge in self.edges(node) if self.owner[node] == CHANCE else kept(node):
                target = self.target[edge]
                if target not in copies:
                    copies[target] = chain.add(self.label[target])
                    originals.append(target)
                edges.append((copies[target], self.gain[edge], self.weight[edge]))
            chain.link(copy, CHANCE, zip(*edges, strict=True))
        return chain

    def route(self, goal: int) -> list[int]:
        """The edges of a way from the root to a node that takes the fewest turns."""
        came: dict[int, tuple[int, int]] = {0: (0, 0)}
        waiting = deque([0])
        while goal not in came:
            node = waiting.popleft()
            for edge in self.edges(node):
                if (target := self.target[edge]) not in came:
                    came[target] = node, edge
                    if self.starts_turn(target):
                        waiting.append(target)
                    else:  # A step inside a turn costs no turn, so it goes to the front.
                        waiting.appendleft(target)
        edges = []
        while goal:
            goal, edge = came[goal]
            edges.append(edge)
        return edges[::-1]
