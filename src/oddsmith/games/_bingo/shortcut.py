"""Bingo's shortcuts: its results' chances from `counting`, and games that bear out a Min or a Max."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from oddsmith._budget import flag_hint
from oddsmith._exact.amounts import Amount, clipped
from oddsmith._exact.outcomes import Results, answer_from
from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Step
from oddsmith._questions.syntax import Query
from oddsmith._rules.plays import scripted
from oddsmith._rules.turns import Turn
from oddsmith._sampling.runs import Simulator
from oddsmith._study.engine import Engine
from oddsmith._study.shortcuts import Shortcut
from oddsmith.games._bingo.counting import Layout, still_waiting
from oddsmith.games._bingo.covering import squares_to_cover
from oddsmith.games._bingo.working import method

if TYPE_CHECKING:
    from oddsmith.games._bingo.rules import Bingo


class BingoShortcut(Shortcut):
    def __init__(self, game: "Bingo") -> None:
        self.game = game
        self.layout = Layout(game.size, game.per_column, game._centre, game._lines)
        self.cards = len(game._own_cards) or game.cards

    def theory(self, engine: Engine, query: Query) -> Theory | None:
        if not (cards := self._cards_that_matter(engine, query)):
            return None
        return answer_from(self._outcomes(engine, cards), query, partial(self._witness, engine))

    def explain(self, engine: Engine, query: Query) -> Sequence[Step] | None:
        if not (cards := self._cards_that_matter(engine, query)):
            return None
        return list(method(self.layout, cards, self.game.limit, query, list(self._outcomes(engine, cards))))

    def _outcomes(self, engine: Engine, cards: int) -> Iterator[tuple[Results, Amount]]:
        return self._one_card() if cards == 1 else self._many_cards(engine.budget.work)

    def _cards_that_matter(self, engine: Engine, query: Query) -> int:
        """1 if one card's figures answer the question, the number of cards if theirs do, and 0 if neither."""
        game, extreme = self.game, query.measure in ("Min", "Max", "Count")
        if engine.at:
            return 0
        alike_for_any_cards = {"bingo"} if game.limit is None else {"calls", "covered"}
        dealt_and_timed = query.names <= {"calls", "bingo"} and not game._own_cards
        if self.cards == 1 or (query.names <= alike_for_any_cards and not (extreme and game._own_cards)):
            return 1
        if extreme:  # Random cards may all be alike, and the first to win is one card, so the same calls are possible.
            return int(dealt_and_timed and game.limit is None)
        return self.cards if dealt_and_timed else 0

    def _one_card(self) -> Iterator[tuple[Results, Amount]]:
        """All results together. Which squares are covered is independent of when their numbers come up."""
        numbers, squares, limit = self.layout.numbers, len(self.layout.squares), self.game.limit
        for covered, bingo in enumerate(self.layout.bingo_with):
            if limit is None:
                first = bingo - (self.layout.bingo_with[covered - 1] if covered else 0)
                for calls in range(covered, covered + numbers - squares + 1 if covered else 1) if first else ():
                    ways = (
                        math.comb(calls - 1, covered - 1) * math.comb(numbers - calls, squares - covered)
                        if covered
                        else 0
                    )
                    when = Fraction(ways, math.comb(numbers, squares)) if covered else 1
                    yield {"calls": calls, "winners": 1, "bingo": True, "covered": covered}, first * when
            elif covered <= limit:
                ways = math.comb(squares, covered) * math.comb(numbers - squares, limit - covered)
                for won, share in ((False, 1 - bingo), (True, bingo)):
                    if chance := share * Fraction(ways, math.comb(numbers, limit)):
                        yield {"calls": limit, "winners": int(won), "bingo": won, "covered": covered}, chance

    def _many_cards(self, work: int) -> Iterator[tuple[Results, Amount]]:
        waiting, limit = still_waiting(self.layout, self.cards, work), self.game.limit
        for calls, bingo in sorted({(results["calls"], results["bingo"]) for results, _ in self._one_card()}):
            before = waiting[calls - 1] if calls and limit is None else 1
            yield {"calls": calls, "bingo": bingo}, clipped(before - waiting[calls] if bingo else waiting[calls], 0, 1)

    def _witness(self, engine: Engine, results: Results) -> tuple[Turn, ...] | None:
        """Deal every card alike, call numbers that are not on it, and then cover the right squares."""
        game, size = self.game, self.game.size
        squares = squares_to_cover(self.layout, results["covered"], results["bingo"], first=game.limit is None)
        if squares is None:
            return None
        lowest = [square % size * game.per_column + square // size + 1 for square in range(size * size)]
        card = game._own_cards[0] if game._own_cards else lowest
        on_card = [card[square] for square in self.layout.squares]
        deal = [tuple(card[at] for at in range(column, size**2, size) if at != game._centre) for column in range(size)]
        misses = [number for number in game._numbers if number not in on_card][: results["calls"] - len(squares)]
        return scripted(
            engine.setup, [*deal * (0 if game._own_cards else self.cards), *misses, *(card[at] for at in squares)]
        )

    def simulator(self, engine: Engine, seed: int) -> Simulator | None:
        calls = max(self.layout.numbers, 0 if self.game._own_cards else self.cards * self.game.size)
        if engine.at or calls > engine.budget.turns:  # The plain rules would be cut off.
            return None
        from oddsmith.games._bingo.hall import Hall

        return Hall.of(self.game, self.layout, seed)

    def too_large(self, engine: Engine, free: frozenset[str]) -> str | None:
        game, each = self.game, self.game.per_column
        if engine.at or frozenset() in game._lines or game.limit == 0:
            return None
        deals = math.prod(math.perm(each, len(column)) for column in self.layout.columns)
        if game.limit is not None:
            called = sum(math.comb(self.layout.numbers, calls) for calls in range(game.limit))
        else:  # With one column untouched and no other column full, there is no Bingo.
            called = sum(math.comb(each, calls) for calls in range(game.size - game.free)) ** (game.size - 1)
        if called * deals ** (0 if game._own_cards else min(self.cards, 64)) <= engine.budget.states:
            return None
        what = "your own cards" if game._own_cards else "this"
        return (
            f"No shortcut covers {what}, and listing every way to deal and call would take more than "
            f"{engine.budget.states:,} positions{flag_hint('states')}."
        )
