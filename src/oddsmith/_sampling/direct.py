"""Simulation by running the rules themselves, one game after another."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oddsmith._rules.faults import Fault
from oddsmith._rules.leaks import first_leak, leak_in
from oddsmith._rules.plays import Play, placed, play
from oddsmith._rules.random_dealers import CutOff, quickest_dealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End, Position
from oddsmith._sampling.stream import Stream
from oddsmith._values import Number, Result

_TURNS_SEARCHED_FOR_LEAKS = 2_000
Items = tuple[tuple[str, Result], ...]
Row = tuple[Items | None, tuple[tuple[str, Number], ...]]
"""One game: its End's fields, or None if it was cut off, and its tallies."""


class Batch(NamedTuple):
    """Some games in a row: their distinct rows, how often each came up, and if wanted, each game's index into them."""

    rows: list[Row]
    counts: list[int]
    order: Sequence[int] | None


class Direct:
    """The games of one seed."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], seed: int) -> None:
        self.setup, self.seats, self.seed = setup, seats, seed
        self._stream = Stream(seed)
        self._dealer = quickest_dealer(setup.players, seats, self._stream, setup.budget.turns, setup.preserved)
        self._turns_to_search, self._searched_game = _TURNS_SEARCHED_FOR_LEAKS, -1

    def match(self, game: int) -> Play:
        """One game, move by move."""
        return play(self.setup, self.seats, Stream(self.seed, game))

    def row(self, game: int) -> Row:
        """One game's results."""
        setup, dealer = self.setup, self._dealer
        self._stream.start(game)
        dealer.tallies = {}
        tallies = dealer.tallies
        position: Position = START
        try:
            for _ in range(setup.budget.turns + 1):
                outcome = run_turn(setup, position, dealer)
                if type(outcome) is End:
                    setup.check_end(outcome)
                    return tuple(outcome.results.items()), tuple(tallies.items())
                if dealer.secrets and self._turns_to_search:
                    self._need_no_leak(game)
                position = outcome
                try:
                    hash(position)  # The quickest way to notice a list.
                except TypeError:
                    setup.check_state(position)
        except CutOff:
            pass
        except Fault:
            self.match(game)  # Raises the same fault, with the play that led to it.
            raise
        return None, tuple(tallies.items())

    def _need_no_leak(self, game: int) -> None:
        """Called for each turn that has a secret and leads to another. It searches each such game once."""
        if game != self._searched_game:
            self._searched_game = game
            leaking = first_leak(self.setup, self.seats, Stream(self.seed, game), _TURNS_SEARCHED_FOR_LEAKS)
            if leaking is not None:
                turns = self.match(game).turns[: leaking + 1]
                raise placed(leak_in(turns[-1]), self.setup, turns)
        self._turns_to_search -= 1

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        indexes: dict[Row, int] = {}
        order = [indexes.setdefault(self.row(game), len(indexes)) for game in range(first, last)]
        counts = [0] * len(indexes)
        for index in order:
            counts[index] += 1
        return Batch(list(indexes), counts, order if ordered else None)
