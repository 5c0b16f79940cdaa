"""A player's best mix in one turn, from the sequence-form linear program.

The unknowns are the reach of each of the player's own lines, and for each of the other player's choices a floor under
what the player gets from there on:

    Σ reach of a choice's lines = reach of the line before it,
    floor of a choice ≤ what each of its lines gives at once + the floors of the choices that follow that line.

The aim is what the other's line 0 gives. Each inequality has a variable for its slack, and the floors are substituted
away. Any one way of playing meets all of this, so the simplex method can start from there.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random

from oddsmith._exact.meter import Meter
from oddsmith._exact.secrets.simplex import ONE, Row, Tableau
from oddsmith._exact.secrets.turns import Choice, Exit, Mix, Part, SecretTurn
from oddsmith._rules.weights import whole_weights
from oddsmith._values import Number


class BestMixes:
    """All the mixes that guarantee a player the most. Only one of the methods that pick a mix may be called."""

    def __init__(self, turn: SecretTurn, seat: int, worth: Callable[[Exit], Number], meter: Meter) -> None:
        self._turn, self._seat = turn, seat
        self._scores = turn.scores(seat, worth)
        self._against_random = turn.totals(seat, self._scores, turn.at_random(1 - seat))
        meter.charge(40 + 3 * len(turn.leaves) + 20 * sum(turn.sizes), self._scores.scale)
        self._programs = [
            _Program(part, seat, self._scores.by_lines, self._against_random, meter) for part in turn.parts
        ]

    def any_reaches(self) -> tuple[list[Number], list[Number]]:
        """The reaches of a best mix for this player, and of one for the other, which is the dual solution."""
        own: list[Number] = [1] * self._turn.sizes[self._seat]
        other: list[Number] = [1] * self._turn.sizes[1 - self._seat]
        for program in self._programs:
            for line in program.lines:
                own[line] = program.tableau.value(line)
            for line, slack in program.slacks.items():
                other[line] = program.losses.get(slack, 0)
        return own, other

    def by_the_rule(self) -> Mix:
        """Of those that do best against random moves, the most even: its rarest line is as common as can be, and so on.

        There is only one, so it does not depend on the order of the options, or on how it was found.
        """
        at_random = whole_weights(self._turn.reach(1 - self._seat, self._turn.at_random(1 - self._seat)))
        reach: dict[int, Number] = {}
        for program in self._programs:
            against_random: Counter[int] = Counter()
            for (mine, theirs), score in program.scores.items():
                against_random[mine] += score * at_random[theirs]
            program.tableau.maximize(against_random)
            reach |= program.most_even(dict.fromkeys(program.lines, 1))
        return self._mix_with(reach)

    def widest(self, random: Random | None = None) -> Mix:
        """One that uses every move that any does, and punishes every reply that any does. With `random`, a typical one.

        In a loop, if any fixed mix makes sure of the value without stalling, this one does.
        """
        reach: dict[int, Number] = {}
        for program in self._programs:
            shares = dict.fromkeys(program.lines, 1) | dict.fromkeys(program.slacks.values(), self._scores.scale)
            if random:
                shares = {variable: share * random.randint(100, 999) for variable, share in shares.items()}
            reach |= program.most_even(shares)
        return self._mix_with(reach)

    def _mix_with(self, reach: Mapping[int, Number]) -> Mix:
        """At a choice that the player's own mix never leads to, it has the moves that do best against random ones."""

        def weights(choice: Choice) -> Sequence[Number]:
            if not choice.parent or reach[choice.parent]:
                return [reach[line] for line in choice.lines]
            totals = [self._against_random[line] for line in choice.lines]
            return [int(total == max(totals)) for total in totals]

        return self._turn.mix_of(self._seat, weights)


class _Program:
    """The solved program for one part of a turn. A line's own number is the variable for its reach."""

    def __init__(
        self, part: Part, seat: int, scores: Mapping[tuple[int, int], int], merits: Sequence[Number], meter: Meter
    ) -> None:
        """The search starts from the lines with the most merit."""
        own, other = part.choices[seat], part.choices[1 - seat]
        self.lines = [line for choice in own for line in choice.lines]
        self.slacks = {line: len(merits) + line for choice in other for line in choice.lines}
        """The variable for each of the other player's lines."""
        pairs = ((leaf.lines[seat], leaf.lines[1 - seat]) for leaf in part.leaves)
        self.scores = {pair: scores[pair] for pair in pairs}
        sums: dict[int, Row] = {}
        reach: dict[int, Row] = {line: {line: 1} for line in (ONE, *self.lines)}  # Line 0 is ONE.
        for choice in own:
            taken = max(choice.lines, key=merits.__getitem__)
            sums[taken] = reach[taken] = reach[choice.parent] | {line: -1 for line in choice.lines if line != taken}
        gives = defaultdict[int, Counter[int]](Counter)
        for (mine, theirs), score in self.scores.items():
            for variable, sign in reach[mine].items():
                gives[theirs][variable] += sign * score
        for choice in reversed(other):
            worst = min(choice.lines, key=lambda line: gives[line][ONE])
            floor = {**gives[worst], self.slacks[worst]: -1}
            gives[choice.parent].update(floor)
            for line in choice.lines:
                if line != worst:
                    gives[line].subtract(floor)
                    sums[self.slacks[line]] = {each: factor for each, factor in gives[line].items() if factor}
        self.tableau = Tableau(sums, meter)
        _, self.losses = self.tableau.maximize(gives[0])

    def most_even(self, shares: Mapping[int, int]) -> dict[int, Number]:
        """Each line's reach, once the variable that is least for its share is as large as can be, and so on."""
        tableau, level = self.tableau, Fraction(0)
        reach: dict[int, Number] = {}
        while True:
            for line in self.lines:
                if line in shares and tableau.is_settled(line):
                    reach[line] = level * shares[line] + tableau.value(line)
            if len(reach) == len(self.lines):
                return reach
            shares = {each: share for each, share in shares.items() if not tableau.is_settled(each)}
            level += tableau.lift(shares)
