"""Proven bounds in floats, for graphs whose fractions would cost too much.

A small change between sweeps proves nothing, so each side gets a certificate. Let T take values one step back through
the graph, by the equations at the top of `solver`. Then U is an upper bound on the true values in a component if it is
one at all the nodes beyond, and

    U[node] > T(U)[node]   at every node of the component, by more than rounding can explain.

The reason: let the minimizer always take the move that U rates lowest. Whatever the maximizer does, the total so far
plus U falls on average at every step. So it ends below where it began, or else play never ends and it falls for ever.

Such a U is found by solving the game with a tiny bonus on every step. There is none if the maximizer can go round
several nodes for ever at no cost, and then no bound is given. The lower bound is the upper bound of the game with all
signs turned round. In the code, U is `value` and T(U)[node] is `step`.
"""

import math
from array import array
from bisect import bisect_right
from collections.abc import Mapping, MutableSequence, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import neg

from oddsmith._errors import NoTheory
from oddsmith._exact.amounts import Amount, Interval, ends_of
from oddsmith._exact.graph import CHANCE, ENDED, Graph, PerEdge
from oddsmith._exact.linear import solve_in_floats
from oddsmith._exact.meter import Meter
from oddsmith._exact.policies import classes, taken
from oddsmith._kernels import quickest, working_time
from oddsmith._progress import report
from oddsmith._values import Number
from oddsmith._words import no_theory

_SWEEPS, _ROUNDS = 400, 12
_NODES_AT_ONCE, _SECONDS_AN_EDGE = 5_000, 3e-7


def _above(number: Number) -> float:
    """The least float that is not below a number."""
    near = float(number)
    return near if near >= number else math.nextafter(near, math.inf)


@lru_cache(maxsize=256)
def _chances(*weights: int) -> "array[float]":
    total = sum(weights)
    return array("d", [weight / total for weight in weights])


def _add_up(begin: Sequence[int], stop: Sequence[int], weight: Sequence[int], total: MutableSequence[float]) -> None:
    for node in range(len(begin)):
        for edge in range(begin[node], stop[node]):
            total[node] += weight[edge]


def _shares(graph: Graph) -> tuple[Sequence[float], "array[float]"]:
    """A share for each edge and a total for each node, whose quotient is the edge's chance, rounded once.

    Weights in an array are small, and serve as they are, which saves memory. Those in a list may be past any float.
    """
    if isinstance(graph.weight, array):
        total = array("d", [0.0]) * len(graph)
        quickest(_add_up, len(graph.weight) * _SECONDS_AN_EDGE)(graph.begin, graph.stop, graph.weight, total)
        return graph.weight, total
    share = array("d", [0.0]) * len(graph.weight)
    for owner, first, last in zip(graph.owner, graph.begin, graph.stop, strict=True):
        if owner == CHANCE:
            share[first:last] = _chances(*graph.weight[first:last])
    return share, array("d", [1.0]) * len(graph)


def _sweep(
    first: int, last: int, sweeps: int, tolerance: float, maximizer: int, order: Sequence[int], cuts: Sequence[int],
    owner: Sequence[int], begin: Sequence[int], stop: Sequence[int], target: Sequence[int], kind: Sequence[int],
    share: Sequence[float], total: Sequence[float], rewards: Sequence[float], value: MutableSequence[float],
    bonus: MutableSequence[float],
) -> int:  # fmt: skip
    """Find upper bounds for components `first` up to `last`. Gives the first one that did not settle, or `last`.

    Each sweep sets U = T(U) + 3 × margin, where the margin is what rounding needed in the sweep before. Once that
    changes U by less than the margin, one `proving` sweep changes nothing, and measures the least of U − T(U) as
    `slack`. With a `tolerance`, it stops at that relative change and proves nothing.

    This is a kernel, so it is one function over flat arrays. An edge's reward is `rewards[kind[edge]]`. The last margin
    is left in `bonus[0]`.
    """
    for component in range(first, last):
        low, high = cuts[component], cuts[component + 1]
        if owner[order[low]] == ENDED:
            continue
        margin, proving, settled = 0.0, False, False
        for _ in range(sweeps):
            change, needed, slack, looped = 0.0, 1e-300, math.inf, high - low > 1
            for at in range(low, high):
                node = order[at]
                step = size = 0.0  # Rounding is in proportion to `size`, which is `step` with no signs to cancel.
                if owner[node] == CHANCE:
                    for edge in range(begin[node], stop[node]):
                        chance, reward, onward = share[edge] / total[node], rewards[kind[edge]], value[target[edge]]
                        looped |= target[edge] == node
                        step += chance * (reward + onward)
                        # The tiny extra covers a chance that is too small for a float to hold in full.
                        size += (chance + 1e-290) * (abs(reward) + abs(onward))
                else:
                    for edge in range(begin[node], stop[node]):
                        reward, onward = rewards[kind[edge]], value[target[edge]]
                        if target[edge] == node:
                            looped = True
                            if reward == 0.0:
                                onward = 0.0  # Waiting for free is worth what waiting for ever is.
                        if edge == begin[node] or (reward + onward > step) == (owner[node] == maximizer):
                            step = reward + onward
                        size = max(size, abs(reward) + abs(onward))
                # Twice the most that rounding can have moved `step`.
                needed = max(needed, (stop[node] - begin[node] + 3) * 2.0**-52 * size)
                if math.isnan(step):  # Every comparison with it is false, so it could pass for a proof.
                    return component
                if not looped:  # All that it leads to is final, so one step is its own proof.
                    value[node] = step + needed
                elif proving:
                    slack = min(slack, value[node] - step)
                else:
                    change = max(change, abs(step + 3 * margin - value[node]))
                    value[node] = step + 3 * margin
            if not needed < math.inf:
                break
            is_near_enough = tolerance > 0 and change * 2.0**-49 < tolerance * needed
            if not looped or (proving and slack >= needed) or is_near_enough:
                settled = True
                break
            proving = not proving and change <= margin
            margin = bonus[0] = needed
        if not settled:
            return component
    return last


class Sweeper:
    """A graph in floats, with player `maximizer` pushing the total up and the other down."""

    def __init__(self, graph: Graph, rewards: Sequence[Amount], sweeps: int) -> None:
        """`sweeps` is about how often each edge will be swept."""
        self.graph = graph
        self.maximizer = 0
        self.share, self.total = _shares(graph)
        self._exact_rewards = PerEdge.of(rewards)
        self.reward = self._rounded_rewards(1)
        self.value = array("d", [0.0]) * len(graph)
        self._bonus = array("d", [0.0])
        self._seconds_expected, self._seconds_spent = len(graph.weight) * sweeps * _SECONDS_AN_EDGE, 0.0

    @staticmethod
    def _rounded(amounts: Sequence[Amount], sign: int) -> "array[float]":
        """Upper bounds on `sign` times each amount."""
        above = {amount: _above(max(end * sign for end in ends_of(amount))) for amount in set(amounts)}
        return array("d", map(above.__getitem__, amounts))

    def _rounded_rewards(self, sign: int) -> PerEdge[float]:
        return PerEdge(self._rounded(self._exact_rewards.values, sign), self._exact_rewards.indexes)

    def _sweep(self, first: int, last: int, sweeps: int, tolerance: float = 0.0) -> int:
        graph, components = self.graph, self.graph.components
        arrays = components.order, components.cuts, graph.owner, graph.begin, graph.stop, graph.target
        numbers = self.reward.indexes, self.share, self.total, self.reward.values, self.value, self._bonus
        # Where values creep, there are far more sweeps than expected, and compiling may pay after all.
        kernel, began = quickest(_sweep, max(self._seconds_expected, self._seconds_spent)), working_time()
        unsettled = kernel(first, last, sweeps, tolerance, self.maximizer, *arrays, *numbers)
        self._seconds_spent += working_time() - began
        return unsettled

    def _greedy(self, nodes: Sequence[int]) -> dict[int, int]:
        """The policy that looks best by the present values."""
        graph = self.graph

        def worth(edge: int) -> float:
            return self.reward[edge] + self.value[graph.target[edge]]

        return {
            node: (max if graph.owner[node] == self.maximizer else min)(graph.edges(node), key=worth)
            for node in nodes
            if graph.owner[node] != CHANCE
        }

    def guess(self, component: int, known: Sequence[Number], meter: Meter) -> dict[int, int]:
        """A policy that is probably best in one component, given the values of the nodes beyond it."""
        nodes = self.graph.components[component]
        reached = [self.graph.target[edge] for node in nodes for edge in self.graph.edges(node)]
        meter.charge(len(reached) * 30, 0.0)
        beyond = {node: float(known[node]) for node in set(reached).difference(nodes)}
        components = self.graph.components
        typical = float(known[components.order[components.cuts[component] - 1]])  # The last one solved is close by.
        for node in reached:
            self.value[node] = beyond.get(node, typical)
        self._sweep(component, component + 1, 60, 1e-3)
        return self._greedy(nodes)

    def ceilings(self, payoffs: Mapping[int, Amount], sign: int, meter: Meter) -> "array[float]":
        """Upper bounds on `sign` times every node's value. Call it with 1, and after `turn_round` with -1."""
        for node, above in zip(payoffs, self._rounded(list(payoffs.values()), sign), strict=True):
            self.value[node] = above
        components = self.graph.components
        done = 0
        while done < len(components):
            report(f"Bounding from {'above' if sign > 0 else 'below'}", components.cuts[done], len(self.graph))
            last = self._batch(done)
            done = self._sweep(done, last, _SWEEPS)
            if done < last:
                self._hurry(done, meter)
                done += 1
        return self.value

    def _batch(self, first: int) -> int:
        """The component to stop before, so that one call of the kernel is short enough for Ctrl-C to be heard."""
        cuts = self.graph.components.cuts
        return max(first + 1, bisect_right(cuts, cuts[first] + _NODES_AT_ONCE) - 1)

    def turn_round(self) -> None:
        """Change every sign, keeping the values found as a place to start."""
        self.maximizer = 1
        self.reward = self._rounded_rewards(-1)
        self.value = array("d", map(neg, self.value))

    def _hurry(self, component: int, meter: Meter) -> None:
        """Where sweeps creep, jump to the value of the policy that looks best, and sweep again from there."""
        graph, nodes = self.graph, self.graph.components[component]
        for _ in range(_ROUNDS):
            policy = self._greedy(nodes)
            for part, closed in classes(graph, nodes, policy):
                if not closed:
                    self._jump(part, policy, meter)
            if self._sweep(component, component + 1, _SWEEPS) > component:
                return
        raise NoTheory(no_theory.TOO_LONG_FOR_FLOATS)

    def _jump(self, nodes: Sequence[int], policy: Mapping[int, int], meter: Meter) -> None:
        """Add the correction d that solves d = (T(U) + 3 × margin − U) + P d, where P follows the policy.

        Solving for the correction loses far less to rounding than solving for the values.
        """
        rows = {node: {node: -1.0} for node in nodes}
        errors = {node: 3 * self._bonus[0] - self.value[node] for node in nodes}
        for node, row in rows.items():
            for edge in taken(self.graph, policy, node):
                chance = 1.0 if node in policy else self.share[edge] / self.total[node]
                other = self.graph.target[edge]
                errors[node] += chance * (self.reward[edge] + self.value[other])
                if other in rows:
                    row[other] = row.get(other, 0.0) + chance
        for node, correction in solve_in_floats(rows, errors, meter).items():
            self.value[node] += correction


class Bounds:
    """An interval for the mean total reward from every node. Rewards and payoffs may be intervals themselves."""

    def __init__(self, graph: Graph, rewards: Sequence[Amount], payoffs: Mapping[int, Amount], work: int) -> None:
        try:
            sweeper = Sweeper(graph, rewards, 200 if graph.has_loops else 2)
            self._high = sweeper.ceilings(payoffs, 1, Meter.lenient(work))
            sweeper.turn_round()
            self._negated_low = sweeper.ceilings(payoffs, -1, Meter.lenient(work))
        except (OverflowError, ZeroDivisionError):
            raise NoTheory(no_theory.TOO_LARGE_FOR_FLOATS) from None

    def __getitem__(self, node: int) -> Interval:
        return Interval(Fraction(-self._negated_low[node]), Fraction(self._high[node]))
