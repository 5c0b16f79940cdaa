"""Guesses at the values in a loop that has secret turns. They prove nothing: `loops` checks the mixes that they give.

The values solve v = T(v), where T plays one step as well as can be. Newton's method fixes the mixes that are best for
the present v, and solves the linear equations that are left. Only the correction is found in floats, so the guesses
get far closer than floats could. Where players can stall, T has many fixed points and the method may find a wrong one.
Discounting each turn leaves just one, which comes near to the true values as the discount shrinks.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsmith._exact.graph import CHANCE, Graph
from oddsmith._exact.linear import solve_in_floats
from oddsmith._exact.meter import Meter
from oddsmith._exact.secrets.mixes import BestMixes
from oddsmith._exact.secrets.turns import Exit, SecretTurn
from oddsmith._values import Number

Values = Mapping[int, Number]
_GRID, _LEAST_DAMPING = 2**128, 2.0**-44
_BOLD_STEPS, _STEPS = 8, 20


class Step(NamedTuple):
    """Some values, what one step of best play makes of them, and the chance of each exit in that step."""

    values: Values
    stepped: Values
    chances: Mapping[int, Mapping[Exit, Number]]

    @property
    def error(self) -> Number:
        return max(abs(Fraction(self.stepped[node] - value)) for node, value in self.values.items())


class Estimator:
    """One loop. `worth` gives what an exit is worth, given the values inside the loop."""

    def __init__(
        self,
        graph: Graph,
        nodes: Sequence[int],
        turns: Mapping[int, SecretTurn],
        worth: Callable[[Values, Exit], Number],
        meter: Meter,
    ) -> None:
        self._graph, self._nodes, self._turns, self._worth, self._meter = graph, nodes, turns, worth, meter

    def step(self, values: Values, discount: Number = 0) -> Step:
        """T(v)."""
        graph, stepped, chances = self._graph, {}, {}

        def worth(exit_: Exit) -> Number:
            return self._worth(values, exit_)

        for node in self._nodes:
            exits = [(graph.target[edge], graph.gain[edge]) for edge in graph.edges(node)]
            if turn := self._turns.get(node):
                chances[node] = turn.chances(*BestMixes(turn, 0, worth, self._meter).any_reaches())
            elif graph.owner[node] == CHANCE:
                total = graph.total_weight(node)
                chances[node] = dict.fromkeys(exits, Fraction(0))
                for edge, exit_ in zip(graph.edges(node), exits, strict=True):
                    chances[node][exit_] += Fraction(graph.weight[edge], total)
            else:
                chances[node] = {(min if graph.owner[node] else max)(exits, key=worth): 1}
            mean = sum(chance * worth(exit_) for exit_, chance in chances[node].items())
            stepped[node] = mean * (1 - discount) if graph.starts_turn(node) else mean
            self._meter.charge(8 * len(exits), mean)
        return Step(values, stepped, chances)

    def settled(self, values: Values, discount: Number, tolerance: Number) -> Values:
        """Values that one step changes by no more than the tolerance, if the method finds some."""
        now = self.step(values, discount)
        for count in range(_STEPS):
            if now.error <= tolerance:
                break
            jump = self._correction(now, float(discount))
            # Whole jumps are quickest, but they can go round in a circle. Later ones must make the error smaller.
            for share in (1.0, 0.5, 0.125):
                tried = self.step(
                    _rounded({node: now.values[node] + Fraction(share * jump[node]) for node in jump}), discount
                )
                if count < _BOLD_STEPS or tried.error < now.error:
                    break
            else:
                tried = self.step(_rounded(now.stepped), discount)
            now = tried
        return now.values

    def _correction(self, now: Step, discount: float) -> dict[int, float]:
        """The d that solves d = T(v) − v + P d, where P follows the step's chances."""
        rows = {node: {node: -1.0} for node in self._nodes}
        for node, row in rows.items():
            kept = 1 - max(discount, _LEAST_DAMPING) if self._graph.starts_turn(node) else 1
            for (target, _), chance in now.chances[node].items():
                if target in rows:
                    row[target] = row.get(target, 0.0) + kept * float(chance)
        errors = {node: float(now.stepped[node] - now.values[node]) for node in rows}
        return solve_in_floats(rows, errors, self._meter)


def _rounded(values: Values) -> Values:
    return {node: Fraction(round(value * _GRID), _GRID) for node, value in values.items()}
