"""Bingo for real players: numbered cards, all different, and one order of calls.

Printed cards and rooms hold their seed, so this must never change. The cards are dealt one after another from game 0 of
the seed, passing over any that has been dealt before. The calls are one draw of all the numbers, from game 1.
"""

import math
from functools import cached_property
from typing import TYPE_CHECKING

from oddsmith._errors import OddsmithError
from oddsmith._rules.picks import Draw
from oddsmith._rules.random_dealers import RandomDealer
from oddsmith._sampling.stream import Stream
from oddsmith.games._bingo import board as drawing
from oddsmith.games._bingo.board import column_name
from oddsmith.games._bingo.rules import FREE, Card, Line

if TYPE_CHECKING:
    from oddsmith.games._bingo.game import Bingo


class Caller:
    """Cards are numbered from 1."""

    def __init__(self, game: "Bingo", seed: int) -> None:
        self.game = game
        self.calls: tuple[int, ...] = Draw(game._numbers, len(game._numbers), False).sample(Stream(seed, 1))
        self.headings = [column_name(column, game.size) for column in range(game.size)]
        self._times = {FREE: 0} | {number: time for time, number in enumerate(self.calls, 1)}
        self._dealer = RandomDealer((), {}, Stream(seed), 10**6)
        self._cards = list(game._own_cards)
        self._dealt: set[Card] = set()
        middle = math.perm(game.per_column, game.size - (game._centre is not None))
        self.most = len(self._cards) or math.perm(game.per_column, game.size) ** (game.size - 1) * middle
        """How many different cards there are."""

    def card(self, number: int) -> Card:
        """One card's squares, in reading order."""
        if number > self.most:
            raise OddsmithError(f"These rules have only {self.most:,} different cards, not {number:,}.")
        while len(self._cards) < number:
            self._dealer.begin(None)
            if (card := self.game._deal(self._dealer.table)) not in self._dealt:
                self._dealt.add(card)
                self._cards.append(card)
        return self._cards[number - 1]

    def wins_at(self, number: int) -> int:
        """How many calls it takes for a card to have a Bingo."""
        times = [self._times[square] for square in self.card(number)]
        return min(max((times[square] for square in line), default=0) for line in self.game._lines)

    def rules_for(self, cards: int) -> dict[str, int]:
        """The rules to change so that the theory is about a game with so many cards."""
        return {"cards": cards}

    @cached_property
    def needed(self) -> Line:
        """The squares that every Bingo must cover, to be shaded on a card."""
        return drawing.needed_squares(self.game._lines)

    @property
    def aim(self) -> str:
        """What makes a Bingo, in words."""
        if len(self.game._lines) > 1:
            return "Cover a whole row, column or diagonal."
        if all(square in self.needed or square == self.game._centre for square in range(self.game.size**2)):
            return "Cover the whole card."
        return "Cover every yellow square."

    @cached_property
    def aim_picture(self) -> str:
        """The same, as SVG."""
        return drawing.aim(self.game.size, self.game._lines, self.game._centre, self.aim)

    def spoken(self, number: int) -> str:
        """`B 7`."""
        return f"{self.headings[(number - 1) // self.game.per_column]} {number}" if self.game.size == 5 else str(number)
