"""Shows by random play that a game has more positions or paths than the budget, without listing them.

Each test holds however the games are played, so they are played to spread out: a rare outcome is as likely as any
other, and no game is allowed to end. A game that passes every test may still be too large, and listing will find that.
"""

import math
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from oddsmith._errors import OddsmithError
from oddsmith._exact.probe import Luck
from oddsmith._exact.turn_tree import Listing
from oddsmith._rules.positions import Positions
from oddsmith._rules.random_dealers import CutOff, quickest_dealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End, Position

_SHARE, _SURE, _UNLIKELY = 1 / 5, math.log(10**7), -math.log(30)
_LENGTHS = (4, 8, 12, 16, 24, 32, 48, 64, 96, 128)
"""Positions may be most varied part of the way through a game, so it is looked at after each of these many turns."""
_LONG_GAME, _MOST_TURNS, _TRIES_AT_A_TURN = 32, 500_000, 4
_PATIENCE, _BYTES_TO_A_POSITION = 100, 500
_WIDE_TURN, _WIDEST_TURN, _TURNS_LISTED, _TURNS_TO_A_NEW_POSITION = 200, 2_000, 24, 3


class _EvenLuck(Luck):
    """Takes no notice of weights, except that an outcome with no weight never comes."""

    def among(self, running: Sequence[int], /) -> int:
        possible = sorted(set(running) - {0})
        return bisect_right(running, self.choice(possible) - 1)


@dataclass
class _Game:
    position: Position = START
    previous: Position = START
    turns: int = 0
    taken_back: int = 0
    """How many turns in a row have been."""

    def move_to(self, position: Position) -> None:
        self.previous, self.position = self.position, position
        self.turns += 1
        self.taken_back = 0

    def take_back(self) -> None:
        """After a few tries, the game may be sure to end from here, so the turn before is taken back too."""
        self.turns += 1
        self.taken_back += 1
        if self.taken_back == _TRIES_AT_A_TURN:
            self.position = self.previous


def _are_small(scales: Positions, weighed: int) -> bool:
    """Long positions are slow to tell apart, and soon bring a listing to its limit on memory."""
    return scales.bytes < _BYTES_TO_A_POSITION * (weighed + _PATIENCE)


class Census:
    """Random games, which are kept so that a longer look goes on from where a shorter one stopped."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        everyone = dict.fromkeys(setup.players) | dict(seats)
        self._setup, self._seats, self._luck = setup, seats, _EvenLuck()
        self._dealer = quickest_dealer(setup.players, everyone, self._luck, setup.budget.turn_calls, setup.preserved)
        self._games: list[_Game] = []
        self.turns = 0
        """How many have been played in all."""

    def finds_too_many_positions(self) -> bool:
        """Whether there are surely more positions than the budget."""
        return self._games_hardly_ever_meet() or self._one_game_passes_the_budget()

    def finds_too_many_paths(self) -> bool:
        """Whether there are surely more paths than the budget, which can soon be shown only if turns are wide.

        It counts the paths at one position, and finds twice as many positions as would pass the budget at that rate.
        If fewer than half of those had so many paths, the chance that 24 picked at random all did would be below 1e-7.
        """
        paths_each = self._paths_at(self._position(0, _LENGTHS[0]), _WIDEST_TURN)
        if paths_each < _WIDE_TURN:
            return False
        wanted = 2 * (self._setup.budget.paths // paths_each + 1)
        positions = self._different_positions(wanted)
        if len(positions) < wanted:
            return False
        picked = self._luck.choices(positions, k=_TURNS_LISTED)
        return all(self._paths_at(position, paths_each) == paths_each for position in picked)

    def _paths_at(self, position: Position, most: int) -> int:
        """Counts the paths through a turn, up to so many. A turn that cannot be listed counts for none."""
        try:
            return sum(1 for _ in islice(Listing(self._setup, self._seats).paths(position), most))
        except OddsmithError:
            return 0

    def _different_positions(self, most: int) -> list[Position]:
        """Plays on from each new position, or else from any earlier one, for as long as new ones keep coming."""
        found: list[Position] = [START]
        seen = {self._setup.check_state(START)}
        scales, game = Positions(self._setup), _Game()
        while len(found) < most and game.turns < _TURNS_TO_A_NEW_POSITION * len(found) + _PATIENCE:
            position = self._play_turn(game)
            if (key := self._setup.check_state(position)) in seen:
                game.position = self._luck.choice(found)
                continue
            seen.add(key)
            found.append(position)
            scales.weigh(position)
            if not _are_small(scales, len(found)):
                break
        return found

    def _one_game_passes_the_budget(self) -> bool:
        """Counts the positions of a single game, for as long as most of them are new and they stay small."""
        hashes: set[int] = set()  # Two positions with one hash only make the count too low.
        scales, game = Positions(self._setup), _Game()
        while game.turns < 2 * len(hashes) + _PATIENCE and _are_small(scales, game.turns):
            position = self._play_turn(game)
            scales.weigh(position)
            hashes.add(hash(self._setup.check_state(position)))
            if len(hashes) > self._setup.budget.states + 1:
                return True
        return False

    def _games_hardly_ever_meet(self) -> bool:
        games_after: dict[int, int] = {}
        for length in _LENGTHS:
            games = self._games_until_they_meet(length)
            if games is None:
                return True
            games_after[length] = games
            # Long games are worth playing only while twice the turns keep at least twice as many games apart.
            if length >= _LONG_GAME and games < 2 * games_after[length // 2]:
                break
        return False

    def _games_until_they_meet(self, length: int) -> int | None:
        """How many games of this length were played before the test gave up, or None if it became sure.

        Games meet least often if all n positions are equally likely, as birthdays do. Then a game repeats one of the d
        positions so far with chance d / n. So within the budget, the repeats expected are at least the sum of
        d / budget over the games. Wald's sequential test weighs that against only a share s of them:

            evidence = (1 - s) × expected + repeats × log s.

        Within the budget, the chance that this ever reaches log 10⁷ is of the order of 1e-7.
        """
        seen: set[Hashable] = set()
        evidence, games = 0.0, 0
        while evidence > _UNLIKELY and self.turns < _MOST_TURNS:
            key = self._setup.check_state(self._position(games, length))
            games += 1
            evidence += (1 - _SHARE) * len(seen) / self._setup.budget.states
            if key in seen:
                evidence += math.log(_SHARE)
            seen.add(key)
            if evidence >= _SURE:
                return None
        return games

    def _position(self, number: int, length: int) -> Position:
        """Where a game is after so many turns."""
        if number == len(self._games):
            self._games.append(_Game())
        game = self._games[number]
        while game.turns < length:
            self._play_turn(game)
        return game.position

    def _play_turn(self, game: _Game) -> Position:
        """A turn that ends the game is taken back. So is one that goes wrong, since listing will say what is wrong."""
        self.turns += 1
        try:
            following = run_turn(self._setup, game.position, self._dealer)
        except (OddsmithError, CutOff):
            following = None
        if following is None or isinstance(following, End):
            game.take_back()
        else:
            game.move_to(following)
        return game.position
