"""The rules of Bingo."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from oddsmith import End, Game, Question, Table, View
from oddsmith._rules.game import hook
from oddsmith.games._bingo import activity, drawing, lesson
from oddsmith.games._bingo.patterns import FREE, Card, Line, winning_lines
from oddsmith.lessons import ClassActivity, Piece

if TYPE_CHECKING:
    from oddsmith._rules.chances import Source
    from oddsmith._rules.lessons import Lesson
    from oddsmith._study.shortcuts import Shortcut
    from oddsmith.games._bingo.caller import Caller

MOST_CARDS = 100_000


class Position(NamedTuple):
    cards: tuple[Card, ...]
    called: frozenset[int] = frozenset()


class Bingo(Game):
    """Numbers are called at random, never twice, until some card has a full row, column or diagonal."""

    cards: Annotated[int, (1, MOST_CARDS), "Cards in play, each dealt at random"] = 1
    size: Annotated[int, (1, 15), "Squares along each side of a card"] = 5
    per_column: Annotated[int, (1, 100), "Numbers that each column is dealt from"] = 15
    free: Annotated[bool, "The centre square is free, if the size is odd"] = True
    pattern: Annotated[str, "line, corners, x, blackout, or a drawing such as x.x/.x./x.x"] = "line"
    card_file: Annotated[Path | None, "Your own cards, in a text, CSV or Excel file"] = None
    limit: Annotated[int | None, (0, None), "Make exactly this many calls, Bingo or not"] = None

    results = {
        "calls": "Numbers called",
        "winners": "Cards with a Bingo at the end",
        "bingo": "Some card has a Bingo",
        "covered": "Called numbers on the first card",
    }

    def start(self, table: Table) -> Position | End:
        state = Position(self._own_cards or tuple([self._deal(table) for _ in range(self.cards)]))
        return self._end(state) if self._is_over(state, FREE) else state

    def _deal(self, table: Table) -> Card:
        card = [FREE] * self.size**2
        for column in range(self.size):
            squares = [square for square in range(column, self.size**2, self.size) if square != self._centre]
            numbers = range(column * self.per_column + 1, (column + 1) * self.per_column + 1)
            for square, number in zip(squares, table.draw(numbers, len(squares)), strict=True):
                card[square] = number
        return tuple(card)

    def turn(self, state: Position, table: Table) -> Position | End:
        number = table.pick([number for number in self._numbers if number not in state.called])
        state = Position(state.cards, state.called | {number})
        return self._end(state) if self._is_over(state, number) else state

    def _is_over(self, state: Position, number: int) -> bool:
        if self.limit is not None:
            return len(state.called) == self.limit
        return any(number in card and self._has_bingo(card, state.called) for card in state.cards)

    def _has_bingo(self, card: Card, called: frozenset[int]) -> bool:
        covered = {square for square, number in enumerate(card) if number in called}
        return any(line <= covered for line in self._lines)

    def _end(self, state: Position) -> End:
        winners = sum(self._has_bingo(card, state.called) for card in state.cards)
        covered = len(state.called.intersection(state.cards[0]))
        return End(calls=len(state.called), winners=winners, bingo=winners > 0, covered=covered)

    @cached_property
    def _numbers(self) -> range:
        return range(1, self.size * self.per_column + 1)

    @cached_property
    def _centre(self) -> int | None:
        return self.size**2 // 2 if self.free and self.size % 2 else None

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        return winning_lines(self.pattern, self.size, self._centre)

    @cached_property
    def _own_cards(self) -> tuple[Card, ...]:
        if self.card_file is None:
            return ()
        from oddsmith.games._bingo.card_files import read_cards

        return read_cards(self.card_file, self.size, self.per_column, self._centre, MOST_CARDS)

    def __post_init__(self) -> None:
        if self.per_column < self.size:
            raise ValueError(f"a column of {self.size} squares needs per_column to be at least {self.size}.")
        if (self.limit or 0) > len(self._numbers):
            raise ValueError(f"there are only {len(self._numbers)} numbers to call, so limit cannot be {self.limit}.")
        if self._lines and self._own_cards and self.cards not in (1, len(self._own_cards)):
            raise ValueError(f"cards is {self.cards}, but {self.card_file} has {len(self._own_cards)}. Set only one.")

    def _settled_rules(self) -> dict[str, int]:
        return {"cards": len(self._own_cards)} if self._own_cards else {}

    def validate(self, state: Position) -> None:
        from oddsmith.games._bingo.card_files import card_problems

        if not state.cards or any(len(card) != self.size**2 for card in state.cards):
            raise ValueError(f"each card lists its {self.size**2} squares in reading order, with 0 for a free one.")
        for card in state.cards:
            for problem in card_problems(list(map(str, card)), self.size, self.per_column, self._centre).values():
                raise ValueError(problem)
        if not state.called <= set(self._numbers):
            raise ValueError(f"the numbers called go from 1 to {len(self._numbers)}.")
        if self.limit is not None and len(state.called) >= self.limit:
            raise ValueError(f"the game is already over after {self.limit} calls.")
        if self.limit is None and any(self._has_bingo(card, state.called) for card in state.cards):
            raise ValueError("a card already has a Bingo, so the game is over.")

    @property
    def questions(self) -> list[Question]:
        cards = len(self._own_cards) or self.cards
        return lesson.questions(len(self._numbers), self.size**2, cards, self.limit, self.card_file is None)

    def describe(self, view: View) -> str:
        return drawing.in_text(view, self.size)

    def picture(self, view: View) -> str:
        return drawing.picture(view, self.size, self.per_column, self._lines)

    def _shortcut(self) -> "Shortcut":
        from oddsmith.games._bingo.shortcut import BingoShortcut

        return BingoShortcut(self)

    def _how_to_play(self) -> Iterator[str]:
        free = " The centre square is free." * (self._centre is not None)
        yield (
            f"A card has {self.size} rows and {self.size} columns. The first column has numbers from 1 to "
            f"{self.per_column}, the next from {self.per_column + 1} to {2 * self.per_column}, and so on.{free}"
        )
        yield f"The caller draws the numbers 1 to {len(self._numbers)} at random, never twice. Cover any you have."
        aims = {"line": "a whole row, column or diagonal", "corners": "the four corners", "x": "both diagonals"}
        aim = (aims | {"blackout": "the whole card"}).get(self.pattern.strip().lower(), f"the pattern {self.pattern}")
        ending = "at the first Bingo" if self.limit is None else f"after exactly {self.limit} calls"
        yield f"Covering {aim} is a Bingo. The game ends {ending}."
        if (cards := len(self._own_cards) or self.cards) > 1:
            yield f"There are {cards:,} cards in play, and they all hear the same calls."

    _sweeps = (
        ("A bigger class", "E(calls)", {"cards": "1,2,5,10,20,30,50,100"}, ("card_file", "limit")),
        ("A Bingo within so many calls", "P(bingo)", {"limit": "5..75:5"}),
    )

    @hook
    def printable_pieces(self) -> dict[str, Piece]:
        return {"cards": Piece("Cards", cards=len(self._own_cards) or self.cards)}

    @hook
    def class_activity(self) -> ClassActivity:
        return activity.class_activity(self)

    def _caller(self, seed: int) -> "Caller":
        from oddsmith.games._bingo.caller import Caller

        return Caller(self, seed)

    def _lesson(self, dice: "Source | None") -> "Lesson":
        return lesson.lesson(self, dice)
