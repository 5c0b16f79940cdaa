"""The spy's chance in the variation, with best play on both sides, without listing every move for every roll.

Before a step, the spy's chance is the greatest over the columns in reach. Before a roll, it is the mean over the 216
rolls of the least over the guards' options. Each chance is kept as a count, out of 216 for each roll still to come.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from oddsmith import Budget, Decision
from oddsmith.games._spies.guide import plan_in_words
from oddsmith.games._spies.rules import Position, Posts, SpiesRules, blocked, one_let_in, targets
from oddsmith.shortcuts import Asked, Outcome, Shortcut, Situation, Step, report

_DIRECTION = {1: 1, 2: 1, 3: 3, 4: 3, 5: 5, 6: 5}
"""The lower of the two faces that move a guard the same way."""


def _kinds_of_roll() -> list[tuple[tuple[int, ...], int]]:
    """One roll of each kind, and how many are like it: they move each guard the same way, and the same dice match."""
    examples: dict[object, tuple[int, ...]] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for dice in product(range(1, 7), repeat=3):
        kind = tuple((_DIRECTION[die], dice.index(die)) for die in dice)
        counts[examples.setdefault(kind, dice)] += 1
    return list(counts.items())


class VariationShortcut(Shortcut):
    can_be_listed = True

    def __init__(self, game: SpiesRules) -> None:
        self._game, self._rolls = game, _kinds_of_roll()
        self._before_a_step, self._before_a_roll = cache(self._best_step), cache(self._mean_over_rolls)

    def _columns(self, step: int, spy: int, guards: Posts) -> list[int]:
        columns = [column for column in (spy - 1, spy, spy + 1) if 0 <= column < self._game.entrances]
        return [column for column in columns if step + 1 < self._game.steps or column not in guards]

    def _guards_options(self, state: Position, dice: tuple[int, ...]) -> tuple[Posts, ...]:
        game, guards = self._game, state.guards
        wanted, extras = targets(guards, dice, game.entrances), game._extras(state, dice)
        if state.step == game.steps:
            return wanted, *extras
        return blocked(guards, wanted, game.follow), *one_let_in(guards, wanted, game.follow), *extras

    def _best_step(self, step: int, spy: int, guards: Posts) -> int:
        if step == self._game.steps:
            return spy not in guards
        columns = self._columns(step, spy, guards)
        return max((self._before_a_roll(step + 1, column, guards) for column in columns), default=0)

    def _mean_over_rolls(self, step: int, spy: int, guards: Posts) -> int:
        report("Solving positions", self._before_a_roll.cache_info().currsize)
        state, total = Position(step, spy, guards, "guards"), 0
        for dice, ways in self._rolls:
            total += ways * min([self._before_a_step(step, spy, posts) for posts in self._guards_options(state, dice)])
        return total

    def _fits(self, most_paths: int) -> bool:
        """If not, the engine says what the limit allows."""
        return 216 * self._game.steps * self._game.entrances**4 <= most_paths

    def values(self, decision: Decision) -> list[Fraction] | None:
        if not self._fits(Budget().paths):
            return None
        step, spy, guards, mover = decision.state
        if mover == "spy":
            counts = [self._before_a_roll(step + 1, column, guards) for column in decision.options]
        else:
            counts = [self._before_a_step(step, spy, posts) for posts in decision.options]
        return [Fraction(count, 216 ** (self._game.steps - step)) for count in counts]

    def best(self, decision: Decision) -> list[int] | None:
        if (values := self.values(decision)) is None:
            return None
        best = max(values) if decision.player == "spy" else min(values)
        return [int(value == best) for value in values]

    def guide(self, situation: Situation) -> Iterator[str] | None:
        game = self._game
        if not self._fits(situation.budget.paths):
            return None
        best, reached = {}, {(game.entrances // 2, game.guards)}
        for step in range(game.steps):
            stepped = set()
            for spy, guards in sorted(reached):
                if columns := self._columns(step, spy, guards):
                    most = self._before_a_step(step, spy, guards)
                    moves = [column for column in columns if self._before_a_roll(step + 1, column, guards) == most]
                    best[Decision(Position(step, spy, guards, "spy"), "spy", tuple(columns))] = moves
                    stepped |= {Position(step + 1, column, guards, "guards") for column in moves}
            if step + 1 < game.steps:
                reached = {(state.spy, posts) for state in stepped for posts in self._best_replies(state)}
        return plan_in_words(best, game.steps)

    def _best_replies(self, state: Position) -> Iterator[Posts]:
        """Everywhere that the guards' best moves may take them, whatever they roll."""
        for dice, _ in self._rolls:
            options = self._guards_options(state, dice)
            counts = [self._before_a_step(state.step, state.spy, posts) for posts in options]
            yield from (posts for posts, count in zip(options, counts, strict=True) if count == min(counts))

    def _chance(self) -> Fraction:
        game = self._game
        return Fraction(self._before_a_step(0, game.entrances // 2, game.guards), 216**game.steps)

    def outcomes(self, situation: Situation, asked: Asked) -> list[Outcome] | None:
        """Any other result depends on which of several equally good moves is made, so it is left to the engine."""
        if asked.names - {"enters"} or not self._fits(situation.budget.paths):
            return None
        return [({"enters": True}, self._chance()), ({"enters": False}, 1 - self._chance())]

    def steps(self, situation: Situation, asked: Asked) -> Iterator[Step]:
        yield Step(
            "Work back from the wall",
            "For each position and each roll, the guards take the move that leaves the spy the least chance. Average "
            "that over the 216 rolls. One step earlier, the spy takes the column with the greatest such average.",
            lines=[("The chance that the spy gets in", "=", self._chance())],
        )
