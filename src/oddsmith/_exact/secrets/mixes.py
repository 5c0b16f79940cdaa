"""A player's best mix in one turn, from the sequence-form linear program.

The unknowns are the reach of each of the player's own lines, and for each of the other player's choices a floor under
what the player gets from there on:

    Σ reach of a choice's lines = reach of the line before it,
    floor of a choice ≤ what each of its lines gives at once + the floors of the choices that follow that line.

The aim is what the other's line 0 gives. Each inequality has a variable for its slack, and the floors are substituted
away. Any one way of playing meets all of this, so the simplex method can start from there.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random

from oddsmith._exact.meter import Meter
from oddsmith._exact.secrets.simplex import ONE, Row, Tableau
from oddsmith._exact.secrets.turns import Choice, Exit, Mix, SecretTurn
from oddsmith._rules.weights import whole_weights
from oddsmith._values import Number


class BestMixes:
    """All the mixes that guarantee a player the most. Only one of the methods that pick a mix may be called."""

    def __init__(self, turn: SecretTurn, seat: int, worth: Callable[[Exit], Number], meter: Meter) -> None:
        self._turn, self._seat = turn, seat
        self._scores = turn.scores(seat, worth)
        self._lines = range(1, turn.sizes[seat])
        self._slacks = range(turn.sizes[seat] + 1, turn.sizes[seat] + turn.sizes[1 - seat])
        """The variable for each of the other player's lines, from line 1."""
        self._against_random = turn.totals(seat, self._scores, turn.at_random(1 - seat))
        meter.charge(40 + 3 * len(turn.leaves) + 20 * sum(turn.sizes), self._scores.scale)
        sums, aim = self._program()
        self._tableau = Tableau(sums, meter)
        most, self._losses = self._tableau.maximize(aim)
        self.value = (-most if seat else most) / self._scores.scale
        """What the turn is worth to the first player."""

    def _program(self) -> tuple[dict[int, Row], Row]:
        """The basic variables and the aim, as sums, starting from the best way of playing against random moves."""
        turn, sums = self._turn, dict[int, Row]()
        reach: list[Row] = [{line: 1} for line in range(turn.sizes[self._seat])]  # Line 0 is ONE.
        for choice in turn.choices[self._seat]:
            taken = max(choice.lines, key=self._against_random.__getitem__)
            sums[taken] = reach[taken] = reach[choice.parent] | {line: -1 for line in choice.lines if line != taken}
        gives = [Counter[int]() for _ in range(turn.sizes[1 - self._seat])]
        for (mine, theirs), score in self._scores.by_lines.items():
            for variable, sign in reach[mine].items():
                gives[theirs][variable] += sign * score
        for choice in reversed(turn.choices[1 - self._seat]):
            worst = min(choice.lines, key=lambda line: gives[line][ONE])
            floor = {**gives[worst], self._slacks[worst - 1]: -1}
            gives[choice.parent].update(floor)
            for line in choice.lines:
                if line != worst:
                    gives[line].subtract(floor)
                    sums[self._slacks[line - 1]] = {each: factor for each, factor in gives[line].items() if factor}
        return sums, dict(gives[0])

    def any_reaches(self) -> tuple[list[Number], list[Number]]:
        """The reaches of a best mix for this player, and of one for the other, which is the dual solution."""
        own = [self._tableau.value(line) for line in self._lines]
        return [1, *own], [1, *(self._losses.get(slack, 0) for slack in self._slacks)]

    def by_the_rule(self) -> Mix:
        """Of those that do best against random moves, the most even: its rarest line is as common as can be, and so on.

        There is only one, so it does not depend on the order of the options, or on how it was found.
        """
        reach = whole_weights(self._turn.reach(1 - self._seat, self._turn.at_random(1 - self._seat)))
        against_random: Counter[int] = Counter()
        for (mine, theirs), score in self._scores.by_lines.items():
            against_random[mine] += score * reach[theirs]
        self._tableau.maximize(against_random)
        return self._most_even(dict.fromkeys(self._lines, 1))

    def widest(self, random: Random | None = None) -> Mix:
        """One that uses every move that any does, and punishes every reply that any does. With `random`, a typical one.

        In a loop, if any fixed mix makes sure of the value without stalling, this one does.
        """
        shares = dict.fromkeys(self._lines, 1) | dict.fromkeys(self._slacks, self._scores.scale)
        return self._most_even(
            {each: share * (random.randint(100, 999) if random else 1) for each, share in shares.items()}
        )

    def _most_even(self, shares: Mapping[int, int]) -> Mix:
        tableau, level = self._tableau, Fraction(0)
        reach: list[Number] = [1] * self._turn.sizes[self._seat]
        while True:
            for line in self._lines:
                if line in shares and tableau.is_settled(line):
                    reach[line] = level * shares[line] + tableau.value(line)
            shares = {each: share for each, share in shares.items() if not tableau.is_settled(each)}
            if shares.keys().isdisjoint(self._lines):
                return self._turn.mix_of(self._seat, lambda choice: self._weights(choice, reach))
            level += tableau.lift(shares)

    def _weights(self, choice: Choice, reach: Sequence[Number]) -> Sequence[Number]:
        """At a choice that the player's own mix never leads to, the moves that do best against random ones."""
        if reach[choice.parent]:
            return [reach[line] for line in choice.lines]
        totals = [self._against_random[line] for line in choice.lines]
        return [int(total == max(totals)) for total in totals]
