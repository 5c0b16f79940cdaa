"""Mixes that are close to best, for a turn that is too large for a linear program. They prove nothing by themselves.

The two players play the turn over and over, in floats. At each choice they lean towards the moves that would have done
better so far, counting the latest round twice, and the average of their mixes comes ever closer to best play. This is
predictive counterfactual regret matching (Farina, Kroer and Sandholm, 2021).
"""

from collections.abc import Callable, Sequence

from oddsmith._exact.meter import Meter
from oddsmith._exact.secrets.turns import Exit, Mix, SecretTurn
from oddsmith._values import Number

_MOST_ROUNDS, _FEWEST_ROUNDS, _GRID = 2_000, 50, 10**6


class _Learner:
    """One player's regrets, latest reaches, and the weighted total of all their reaches."""

    def __init__(self, turn: SecretTurn, seat: int, worth: Callable[[Exit], Number]) -> None:
        by_lines = turn.scores(seat, worth).by_lines
        largest = max(map(abs, by_lines.values())) or 1
        self._scores = [(mine, theirs, score / largest) for (mine, theirs), score in by_lines.items() if score]
        self._choices = [(choice.parent, choice.lines) for choice in turn.choices[seat]]
        self._mix = [float(chance) for chance in turn.at_random(seat)]
        self._regrets, self.totals = [0.0] * len(self._mix), [0.0] * len(self._mix)
        self.reach = [float(chance) for chance in turn.reach(seat, turn.at_random(seat))]

    def learn(self, other: Sequence[float], weight: float) -> None:
        """Play one round against the other player's reaches."""
        mix, regrets, worths = self._mix, self._regrets, [0.0] * len(self._mix)
        for mine, theirs, score in self._scores:
            worths[mine] += score * other[theirs]
        for parent, lines in reversed(self._choices):
            mean = sum([mix[line] * worths[line] for line in lines])
            for line in lines:
                regrets[line] = max(regrets[line] + worths[line] - mean, 0.0)
                mix[line] = max(regrets[line] + worths[line] - mean, 0.0)
            total = sum(mix[lines.start : lines.stop])
            for line in lines:
                mix[line] = mix[line] / total if total else 1 / len(lines)
            worths[parent] += mean
        for parent, lines in self._choices:
            for line in lines:
                self.reach[line] = self.reach[parent] * mix[line]
                self.totals[line] += weight * self.reach[line]

    def rounded(self, lines: range) -> list[int]:
        """The average mix at one choice, in whole numbers."""
        total = sum(self.totals[lines.start : lines.stop])
        return [round(_GRID * self.totals[line] / total) if total else 1 for line in lines]


def close_mixes(turn: SecretTurn, worth: Callable[[Exit], Number], meter: Meter) -> list[Mix]:
    """Both players' mixes, after as many rounds as a third of the meter's limit allows."""
    steps = len(turn.leaves) / 4 + sum(turn.sizes)
    rounds = min(_MOST_ROUNDS, max(_FEWEST_ROUNDS, int(meter.limit / 3 / steps)))
    meter.expect(rounds * steps)
    first, second = _Learner(turn, 0, worth), _Learner(turn, 1, worth)
    for count in range(1, rounds + 1):
        first.learn(second.reach, count * count)
        second.learn(first.reach, count * count)
        meter.charge(steps, 1)
    return [
        turn.mix_of(0, lambda choice: first.rounded(choice.lines)),
        turn.mix_of(1, lambda choice: second.rounded(choice.lines)),
    ]
