"""Mixes for the secret turns of a loop, and what they are proved to guarantee.

Once one player's mixes are fixed they are part of chance, and what is left has no secrets that matter. So the ordinary
solver gives the exact worth of the best reply, with stalling and endless play allowed for. That is a bound from one
side, however the mixes were found, and the other player's mixes give the other side. If the two meet, they are exact.
They cannot meet where the value is irrational, or where mixes can get ever closer to it but none reaches it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from oddsmith._errors import NoTheory
from oddsmith._exact.amounts import ends_of
from oddsmith._exact.bounds import Bounds
from oddsmith._exact.graph import CHANCE, INSIDE, Graph
from oddsmith._exact.meter import Meter, TooMuchWork
from oddsmith._exact.secrets.estimates import Estimator, Values
from oddsmith._exact.secrets.mixes import BestMixes
from oddsmith._exact.secrets.turns import Exit, Mix, SecretTurn
from oddsmith._exact.solver import Solution
from oddsmith._exact.turn_tree import Branch, Fork
from oddsmith._rules.weights import whole_weights
from oddsmith._values import Number
from oddsmith._words import no_theory

Mixes = Mapping[int, Mix]
_DISCOUNTS = [Fraction(1, 2**bits) for bits in (3, 6, 10, 15, 20, 26, 33, 40)]
_PRECISION, _SIMPLE, _CLOSE_ENOUGH, _NEARLY_NEVER = Fraction(1, 2**100), 2**44, Fraction(1, 10**11), Fraction(1, 10**4)


class Checked(NamedTuple):
    """One player's mixes, and what each node is worth to the first player against the best reply to them."""

    mixes: Mixes
    values: Values


class Loop:
    """One component of the graph. `beyond` has the lower bounds, and then the upper ones, of all that it leads to."""

    def __init__(
        self,
        graph: Graph,
        nodes: Sequence[int],
        turns: Mapping[int, SecretTurn],
        rewards: Sequence[Number],
        beyond: Sequence[Sequence[Number]],
        meter: Meter,
        work: int,
    ) -> None:
        self._graph, self._nodes, self._rewards, self._beyond = graph, nodes, rewards, beyond
        self._turns = {node: turns[node] for node in nodes if node in turns}
        self._meter, self._work = meter, work
        self._best: list[Checked | None] = [None, None]
        exits = [(graph.target[edge], graph.gain[edge]) for node in nodes for edge in graph.edges(node)]
        self._size = (
            max(abs(Fraction(each)) for target, gain in exits for each in (beyond[0][target], rewards[gain])) or 1
        )
        """About how large the values are."""

    def solved(self) -> list[Checked]:
        """The best that was found for each player."""
        if not self._turns:
            self._best = [self._checked(seat, {}) for seat in (0, 1)]
        else:
            with suppress(ArithmeticError, ValueError):  # The guesses have outgrown floats.
                self._search()
        first, second = self._best
        if not (first and second):
            raise NoTheory(no_theory.NO_BOUNDS_IN_A_LOOP)
        if first.values == second.values and self._turns:
            return [self._by_the_rule(seat, found) for seat, found in enumerate((first, second))]
        return [first, second]

    def _worth(self, values: Values, exit_: Exit) -> Number:
        target, gain = exit_
        return values.get(target, self._beyond[0][target]) + self._rewards[gain]

    def _mixes(self, seat: int, values: Values, pick: Callable[[BestMixes], Mix]) -> Mixes:
        return {
            node: pick(BestMixes(turn, seat, lambda exit_: self._worth(values, exit_), self._meter))
            for node, turn in self._turns.items()
        }

    def _by_the_rule(self, seat: int, found: Checked) -> Checked:
        """The mixes that the usual rule chooses; or, if they would let play stall, the widest."""
        for pick in (BestMixes.by_the_rule, BestMixes.widest):
            mixes = self._mixes(seat, found.values, pick)
            checked = found if mixes == found.mixes else self._checked(seat, mixes)
            if checked and checked.values == found.values:
                return checked
        return found

    def _search(self) -> None:
        """Try likely mixes until the two sides are close. Mixes that are exact come before any that are only close."""
        for seat, mixes in self._candidates():
            if checked := self._checked(seat, mixes):
                best, sign = self._best[seat], -1 if seat else 1
                if best is None or sign * sum(checked.values.values()) > sign * sum(best.values.values()):
                    self._best[seat] = checked
            first, second = self._best
            if seat and first and second:
                gap = max(second.values[node] - first.values[node] for node in self._nodes)
                if gap <= self._gap_beyond() + _CLOSE_ENOUGH * self._size or self._meter.spent > self._meter.limit / 2:
                    return

    def _gap_beyond(self) -> Number:
        low, high = self._beyond
        return max(high[node] - low[node] for each in self._nodes for node in self._targets(each))

    def _targets(self, node: int) -> Sequence[int]:
        return self._graph.target[self._graph.begin[node] : self._graph.stop[node]]

    def _candidates(self) -> Iterator[tuple[int, Mixes]]:
        estimator = Estimator(self._graph, self._nodes, self._turns, self._worth, self._meter)
        zeros = dict.fromkeys(self._nodes, 0)
        yield from self._without_discount(estimator, zeros)
        guesses: list[Values] = [zeros]
        for discount in _DISCOUNTS:
            guesses.append(estimator.settled(guesses[-1], discount, discount * discount * self._size / 1000))
        yield from self._without_discount(estimator, guesses[-1])
        for guess in guesses[:-4:-1]:
            found = [self._mixes(seat, guess, BestMixes.by_the_rule) for seat in (0, 1)]
            # The player who gains by delay does best to leave out the moves that only the discount made worth trying.
            for least in (Fraction(0), _NEARLY_NEVER):
                yield from ((seat, self._shortened(seat, mixes, least)) for seat, mixes in enumerate(found))

    def _without_discount(self, estimator: Estimator, start: Values) -> Iterator[tuple[int, Mixes]]:
        guess = estimator.settled(start, 0, _PRECISION * min(self._size, 1))
        for largest in (_SIMPLE, 1000):  # A guess comes slowly to a value that players can stall at.
            simple = {node: Fraction(value).limit_denominator(largest) for node, value in guess.items()}
            if not estimator.step(simple).error:
                yield from ((seat, self._mixes(seat, simple, BestMixes.widest)) for seat in (0, 1))
                break
        guess = {node: _simple_if_close(value) or value for node, value in guess.items()}
        for seat in (0, 1):
            yield seat, self._shortened(seat, self._mixes(seat, guess, BestMixes.by_the_rule), Fraction(0))

    def _shortened(self, seat: int, mixes: Mixes, least: Fraction) -> Mixes:
        """Each chance as a simple fraction if it is all but one, and otherwise as a float. Small ones are left out."""

        def short(chance: Number) -> Number:
            if chance <= max(least, _PRECISION * _SIMPLE):
                return 0
            return _simple_if_close(chance) or Fraction(float(chance))

        def shortened(turn: SecretTurn, mix: Mix) -> Mix:
            return turn.mix_of(seat, lambda choice: [short(mix[line]) for line in choice.lines])

        return {node: shortened(self._turns[node], mix) for node, mix in mixes.items()}

    def _checked(self, seat: int, mixes: Mixes) -> Checked | None:
        """What some mixes guarantee, unless that is infinite or cannot be bounded."""
        graph, payoffs = self._against(seat, mixes)
        rewards = [self._rewards[gain] for gain in graph.gain]
        meter = Meter(self._work // 4 if mixes else self._work)
        try:
            solution = Solution(graph, rewards, payoffs, meter)
            if any(solution.drift.values()):
                return None
            values = solution.mean
        except TooMuchWork:
            try:
                bounds = Bounds(graph, rewards, payoffs, self._work)
            except NoTheory:
                return None
            values = [ends_of(bounds[at])[seat] for at in range(len(self._nodes))]
        finally:
            self._meter.charge(meter.spent + 10 * len(graph.weight), 1)
        return Checked(mixes, dict(zip(self._nodes, values, strict=False)))

    def _against(self, seat: int, mixes: Mixes) -> tuple[Graph, dict[int, Number]]:
        """The loop as a graph of its own, with one player's mixes as chance, and the payoff for leaving it each way."""
        whole, graph, payoffs = self._graph, Graph(self._graph.gains), {}
        copies = {node: graph.add(whole.label[node]) for node in self._nodes}

        def copy_of(target: int | Fork) -> int:
            if isinstance(target, Fork):
                options = [(linked(graph.add(INSIDE), branch), 0, 1) for branch in target.branches]
                graph.link(node := graph.add(INSIDE), 1 - seat, zip(*options, strict=True))
                return node
            if target not in copies:
                copies[target] = graph.add(whole.label[target])
                payoffs[copies[target]] = self._beyond[seat][target]
            return copies[target]

        def linked(node: int, branch: Branch) -> int:
            chances: dict[tuple[int | Fork, int], Number] = {}
            for (target, gain, bottom), top in branch.items():
                chances[target, gain] = chances.get((target, gain), 0) + Fraction(top, bottom)
            targets, gains = [copy_of(target) for target, _ in chances], [gain for _, gain in chances]
            graph.link(node, CHANCE, (targets, gains, whole_weights(list(chances.values()))))
            return node

        for node in self._nodes:
            if node in mixes:
                linked(copies[node], self._turns[node].faced(1 - seat, mixes[node]))
            else:
                edges = [
                    (copy_of(whole.target[edge]), whole.gain[edge], whole.weight[edge]) for edge in whole.edges(node)
                ]
                graph.link(copies[node], whole.owner[node], zip(*edges, strict=True))
        return graph, payoffs


def _simple_if_close(number: Number) -> Number | None:
    simple = Fraction(number).limit_denominator(2**30)
    return simple if abs(simple - number) < _PRECISION * 2**20 else None
