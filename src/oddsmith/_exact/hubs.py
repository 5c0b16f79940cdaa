"""Solves a loop with decisions in it, if every way round it passes through one node: its hub.

In Pig the hub is the start of a turn, to which a 1 leads back. Given a value x for coming back to the hub, every other
node follows by working backwards with the best moves, and so does a new value f(x) for the hub. The answer has

    f(x) = x.

If no way of playing is sure to come back, then f's slope, which is the chance of coming back, is always below 1, and
there is just one such x. While the best moves stay the same f is a straight line, so Newton's method lands on x
exactly, as a rule in two or three steps. The last step is the proof.

Each pass works in whole numbers out of one denominator, which is several times quicker than working in fractions.
"""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from fractions import Fraction
from math import lcm
from operator import add, mul
from typing import NamedTuple

from oddsmith._exact.graph import CHANCE, Graph
from oddsmith._exact.meter import Meter
from oddsmith._values import Number

_MOST_PASSES, _LONGEST_WHOLE = 8, 2**2_000
"""Newton's method can go round in circles where two players decide. And many different dice make a long denominator."""
_Node = tuple[int, int, Sequence[int], Sequence[int] | None, int, Sequence[Number] | None]
"""A node, its owner, its targets, their weights unless all are 1, their total, and their rewards unless all are 0."""


class _Loop(NamedTuple):
    """Each node comes after all that it leads to, except the hub, which is last."""

    nodes: list[_Node]
    hub: int
    exits: set[int]
    rewards: set[Number]
    whole: int
    """A denominator for the chance of any way through the loop."""


def _loop(graph: Graph, members: Sequence[int], rewards: Sequence[Number]) -> _Loop | None:
    """None unless the last member is a hub, to which nobody can be sure of coming back."""
    hub, waiting = members[-1], set(members[:-1])
    nodes: list[_Node] = []
    reached, sure_to_return, wholes = set[int](), {hub}, dict[int, int]()
    for node in members:
        first, last, owner = graph.begin[node], graph.stop[node], graph.owner[node]
        targets, gains = graph.target[first:last].tolist(), rewards[first:last]
        if not waiting.isdisjoint(targets):
            return None
        waiting.discard(node)
        reached.update(targets)
        weights, total = None, 1
        if owner == CHANCE:
            is_sure, total = sure_to_return.issuperset(targets), sum(graph.weight[first:last])
            if total > len(targets):
                weights = graph.weight[first:last]
        else:
            is_sure = not sure_to_return.isdisjoint(targets)
        wholes[node] = whole = total * lcm(*filter(None, map(wholes.get, targets)))
        if (is_sure and node == hub) or whole > _LONGEST_WHOLE:
            return None
        if is_sure:
            sure_to_return.add(node)
        nodes.append((node, owner, targets, weights, total, gains if any(gains) else None))
    earned = {reward for _, _, _, _, _, gains in nodes if gains for reward in gains}
    return _Loop(nodes, hub, reached.difference(members), earned, wholes[hub])


def _count(number: Number, whole: int) -> int:
    return whole // number.denominator * number.numerator


def _work_back(loop: _Loop, values: dict[int, int], whole: int) -> dict[int, int]:
    """Fill in `values`, out of `whole`, from those of the exits and the hub. Gives where each best move leads."""
    earned = {reward: _count(reward, whole) for reward in loop.rewards}
    moves, value_at = {}, values.__getitem__
    for node, owner, targets, weights, total, rewards in loop.nodes:
        worths: Iterable[int] = map(value_at, targets)
        if rewards:
            worths = map(add, worths, map(earned.__getitem__, rewards))
        if owner == CHANCE:
            values[node] = sum(map(mul, weights, worths) if weights else worths) // total
        else:
            worths = list(worths)
            values[node] = best = min(worths) if owner else max(worths)
            moves[node] = targets[worths.index(best)]
    return moves


def _slope(loop: _Loop, moves: Mapping[int, int]) -> int:
    """The chance of coming back to the hub with these moves, out of `loop.whole`."""
    slopes = dict.fromkeys(loop.exits, 0) | {loop.hub: loop.whole}
    slope_at = slopes.__getitem__
    for node, owner, targets, weights, total, _ in loop.nodes:
        if owner == CHANCE:
            onward = map(slope_at, targets)
            slopes[node] = sum(map(mul, weights, onward) if weights else onward) // total
        else:
            slopes[node] = slopes[moves[node]]
    return slopes[loop.hub]


def solve_by_hub(
    graph: Graph, members: Sequence[int], rewards: Sequence[Number], mean: MutableSequence[Number], meter: Meter
) -> bool:
    """Fill in a component's `mean` from that of the nodes beyond, if it has a hub. The hub's own is a first guess."""
    loop = _loop(graph, members, rewards)
    if loop is None:
        return False
    hub, edges = loop.hub, graph.edges_in(members)
    bottom = lcm(*{number.denominator for number in (*map(mean.__getitem__, loop.exits), *loop.rewards)})
    beyond = {node: _count(mean[node], bottom) for node in loop.exits}
    guess = mean[hub]
    for _ in range(_MOST_PASSES):
        whole = lcm(bottom, guess.denominator) * loop.whole
        meter.charge(edges / 4, whole)
        scale = whole // bottom
        values = {node: count * scale for node, count in beyond.items()}
        values[hub] = before = _count(guess, whole)
        moves = _work_back(loop, values, whole)
        if values[hub] == before:
            meter.charge(len(members) / 2, whole)
            reduced = {count: Fraction(count, whole) for count in set(map(values.__getitem__, members))}
            for node in members:
                mean[node] = reduced[values[node]]
            return True
        guess += Fraction((values[hub] - before) * loop.whole, whole * (loop.whole - _slope(loop, moves)))
    return False
