"""Bingo's shortcuts: the chances of its results, games that bear out a Min or a Max, and a fast way to simulate."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from oddsmith.games._bingo.chances import Chance, Layout, still_waiting
from oddsmith.games._bingo.examples import squares_to_cover
from oddsmith.games._bingo.rules import BingoRules
from oddsmith.games._bingo.steps import method
from oddsmith.shortcuts import Asked, Games, Outcome, Results, Shortcut, Situation, Step, flag_hint


class _Ending(NamedTuple):
    """One way for a game to end. With many cards, how many squares the first has covered is not known."""

    calls: int
    bingo: bool
    covered: int | None
    chance: Chance

    @property
    def results(self) -> Results:
        if self.covered is None:
            return {"calls": self.calls, "bingo": self.bingo}
        return {"calls": self.calls, "winners": int(self.bingo), "bingo": self.bingo, "covered": self.covered}


class BingoShortcut(Shortcut):
    reads_situation = True
    can_use_threads = True

    def __init__(self, game: BingoRules) -> None:
        self.game, self.own_cards = game, game.cards_in_card_file
        self.layout = Layout(game.size, game.per_column, game._centre, game._lines)
        self.cards = len(self.own_cards) or game.cards

    def outcomes(self, situation: Situation, asked: Asked) -> list[Outcome] | None:
        if cards := self._cards_that_matter(situation, asked):
            return [(ending.results, ending.chance) for ending in self._endings(situation, cards)]
        return None

    def steps(self, situation: Situation, asked: Asked) -> Iterator[Step]:
        cards = self._cards_that_matter(situation, asked)
        ends: dict[int, Chance] = {}
        for ending in self._endings(situation, cards):
            ends[ending.calls] = ends.get(ending.calls, 0) + ending.chance
        return method(self.layout, cards, self.game.limit, asked, ends)

    def _cards_that_matter(self, situation: Situation, asked: Asked) -> int:
        """1 if one card's figures answer the question, the number of cards if theirs do, and 0 if neither."""
        game, extreme = self.game, asked.measure in ("Min", "Max", "Count")
        if situation.at:
            return 0
        alike_for_any_cards = {"bingo"} if game.limit is None else {"calls", "covered"}
        dealt_and_timed = asked.names <= {"calls", "bingo"} and not self.own_cards
        if self.cards == 1 or (asked.names <= alike_for_any_cards and not (extreme and self.own_cards)):
            return 1
        if extreme:  # Random cards may all be alike, and the first to win is one card, so the same calls are possible.
            return int(dealt_and_timed and game.limit is None)
        return self.cards if dealt_and_timed else 0

    def _endings(self, situation: Situation, cards: int) -> Iterator[_Ending]:
        return self._one_card() if cards == 1 else self._many_cards(situation.budget.work)

    def _one_card(self) -> Iterator[_Ending]:
        """Which of a card's squares are covered is independent of when their numbers come up."""
        return self._at_first_bingo() if self.game.limit is None else self._at_limit(self.game.limit)

    def _at_first_bingo(self) -> Iterator[_Ending]:
        """P(calls = k, covered = m) = P(the m-th square makes the first Bingo) × P(it is covered on call k)."""
        numbers, squares, bingo_with = self.layout.numbers, len(self.layout.squares), self.layout.bingo_with
        if bingo_with[0]:  # The free square is a Bingo by itself.
            yield _Ending(0, True, 0, bingo_with[0])
        for covered in range(1, squares + 1):
            if first := bingo_with[covered] - bingo_with[covered - 1]:
                for calls in range(covered, covered + numbers - squares + 1):
                    ways = math.comb(calls - 1, covered - 1) * math.comb(numbers - calls, squares - covered)
                    yield _Ending(calls, True, covered, first * Fraction(ways, math.comb(numbers, squares)))

    def _at_limit(self, limit: int) -> Iterator[_Ending]:
        """P(covered = m, a Bingo) = P(m of the calls are on the card) × P(a Bingo with m covered)."""
        numbers, squares = self.layout.numbers, len(self.layout.squares)
        for covered, bingo in enumerate(self.layout.bingo_with[: limit + 1]):
            ways = math.comb(squares, covered) * math.comb(numbers - squares, limit - covered)
            for won, share in ((False, 1 - bingo), (True, bingo)):
                if chance := share * Fraction(ways, math.comb(numbers, limit)):
                    yield _Ending(limit, won, covered, chance)

    def _many_cards(self, work: int) -> Iterator[_Ending]:
        waiting, limit = still_waiting(self.layout, self.cards, work), self.game.limit
        for calls, bingo in sorted({(ending.calls, ending.bingo) for ending in self._one_card()}):
            before = waiting[calls - 1] if calls and limit is None else 1
            yield _Ending(calls, bingo, None, before - waiting[calls] if bingo else waiting[calls])

    def example(self, situation: Situation, results: Results) -> list[object] | None:
        """Deal every card alike, call numbers that are not on it, and then cover the right squares."""
        game, size = self.game, self.game.size
        calls, covered = results["calls"], results["covered"]
        assert isinstance(calls, int) and isinstance(covered, int)
        squares = squares_to_cover(self.layout, covered, bool(results["bingo"]), first=game.limit is None)
        if squares is None:
            return None
        lowest = [square % size * game.per_column + square // size + 1 for square in range(size * size)]
        card = self.own_cards[0] if self.own_cards else lowest
        on_card = [card[square] for square in self.layout.squares]
        deal = [tuple(card[at] for at in range(column, size**2, size) if at != game._centre) for column in range(size)]
        deals = [] if self.own_cards else deal * self.cards
        misses = [number for number in game._numbers if number not in on_card][: calls - len(squares)]
        return [*deals, *misses, *(card[at] for at in squares)]

    def games(self, situation: Situation, seed: int) -> Games | None:
        calls = max(self.layout.numbers, 0 if self.own_cards else self.cards * self.game.size)
        if situation.at or calls > situation.budget.turns:  # The plain rules would be cut off.
            return None
        from oddsmith.games._bingo.hall import Hall  # Which loads NumPy.

        return Hall.of(self.game, self.layout, seed)

    def too_large(self, situation: Situation, deciders: frozenset[str]) -> str | None:
        game, each = self.game, self.game.per_column
        if situation.at or frozenset() in game._lines or game.limit == 0:
            return None
        deals = math.prod(math.perm(each, len(column)) for column in self.layout.columns)
        if game.limit is not None:
            called = sum(math.comb(self.layout.numbers, calls) for calls in range(game.limit))
        else:  # With one column untouched and no other column full, there is no Bingo.
            called = sum(math.comb(each, calls) for calls in range(game.size - game.free)) ** (game.size - 1)
        if called * deals ** (0 if self.own_cards else min(self.cards, 64)) <= situation.budget.states:
            return None
        what = "your own cards" if self.own_cards else "this"
        return (
            f"No shortcut covers {what}, and listing every way to deal and call would take more than "
            f"{situation.budget.states:,} positions{flag_hint('states')}."
        )
