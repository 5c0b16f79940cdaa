"""What makes a game one of pushing your luck, found by trying its rules with the same seeds every time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from typing import Any

from oddsmith._class.same_dice.spots import Spot
from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.identity import likeness
from oddsmith._rules.plays import play
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import START
from oddsmith._sampling.stream import Stream
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._study.seats import deciding_players
from oddsmith._values import Number
from oddsmith._words import same_dice as words

Throw = tuple[Any, ...]
"""The outcomes that come between one choice and the next, while nothing goes wrong."""
_GAMES, _CALLS_IN_A_GAME, _ENOUGH_CHOICES = 40, 60, 80
_MOST_THROWS, _BUSTS_TRIED, _LOSSES_WITHOUT_AN_END = 2_000, 20, 100


class Unsuitable(OddsmithError):
    """A game that a class cannot play with the same dice."""


class Form(Enum):
    """How a game falls into rounds."""

    ONE_ROUND = auto()
    """Stopping ends the game. So each round is a game of its own, and their results are added up."""
    ROUNDS = auto()
    """Stopping keeps some points, and the game ends by itself after some rounds."""
    RACE = auto()
    """Stopping keeps some points, and the game goes on until there are enough. The fewer rounds, the better."""


@dataclass(frozen=True)
class Luck:
    """The pupils' `player` either goes on or stops."""

    form: Form
    player: str
    go: Any
    stop: Any
    kept_in: str = ""
    """The name of the number that stopping adds to, unless stopping ends the game."""
    calls: int = 0
    """How many outcomes make a throw."""
    opens_with_a_choice: bool = False
    """Whether a player may stop before a round's first throw."""
    busts: Sequence[Throw] = ()
    """Throws that end a round at its very beginning. For a race, they are all here."""

    def gain(self, spot: Spot) -> Number | None:
        """What stopping would add to the points kept. It is None if the game would end, and forget them."""
        then = spot.after(self.stop)
        if then.results is not None and (self.form is Form.RACE or self.kept_in not in then.results):
            return None
        gain: Number = then.numbers.get(self.kept_in, 0) - spot.numbers.get(self.kept_in, 0)
        return gain

    def is_mid_round(self, spot: Spot) -> bool:
        """Whether the player, after a whole throw, has something to lose and a choice about it."""
        if not isinstance(spot.waiting, Decision) or spot.waiting.player != self.player:
            return False
        return not self.opens_with_a_choice or self.gain(spot) != 0

    def played(self, throw: Throw) -> Throw:
        """The inputs that open a round with a throw."""
        return (self.go, *throw) if self.opens_with_a_choice else throw

    def losses_left(self, spot: Spot) -> int | None:
        """After how many lost rounds the game would end, if it would. A throw that adds to the points is no loss."""
        points = spot.numbers.get(self.kept_in, 0)
        for losses in range(_LOSSES_WITHOUT_AN_END if self.busts else 0):
            if spot.numbers.get(self.kept_in, 0) > points:
                return None
            if spot.waiting is None:
                return losses
            if isinstance(spot.waiting, Decision) != self.opens_with_a_choice:
                return None
            spot = spot.after(*self.played(self.busts[0]))
        return None


def is_no_choice(spot: Spot) -> bool:
    """Whether both moves come to the same, as they do where the rules have a limit that stops the player anyway."""
    if not isinstance(spot.waiting, Decision):
        return False
    one, other = (spot.after(option) for option in spot.waiting.options[:2])
    if one.results or other.results:
        return one.results == other.results
    has_moved_on = not (one.seen or other.seen)
    return has_moved_on and likeness(one.position) == likeness(other.position) and one.tallies == other.tallies


@kept
def luck_of(engine: Engine) -> Luck:
    """Raises Unsuitable, with the cause, for any other kind of game."""
    players = deciding_players(engine)
    if not players:
        raise Unsuitable(words.NO_CHOICE)
    if engine.at:
        raise Unsuitable(words.NOT_FROM_THE_START)
    turns = play(engine.setup, dict.fromkeys(engine.plays), Stream(0), turns=_CALLS_IN_A_GAME).turns
    if any(event.hidden for turn in turns for event in turn.events):
        raise Unsuitable(words.SECRETS)
    start = Spot(replace(engine.setup, carried={}), START).after()
    choices = list(islice(_choices(start, players[0]), _ENOUGH_CHOICES))
    luck = _moves(choices, players[0])
    if luck.form is Form.ONE_ROUND:
        if len(players) > 1:
            raise Unsuitable(words.NOT_A_RACE)
        return luck
    luck = replace(luck, opens_with_a_choice=isinstance(start.waiting, Decision))
    luck = replace(luck, calls=_calls_in_a_throw(luck, choices))
    throws = _throws(luck, start.after(luck.go) if luck.opens_with_a_choice else start)
    busts = [throw for throw, spot in throws if spot.waiting and not luck.is_mid_round(spot)]
    # A throw that leads to no choice may only force another. One that really loses, if repeated, ends the game.
    ending = (bust for bust in busts[:_BUSTS_TRIED] if replace(luck, busts=[bust]).losses_left(start) is not None)
    if (bust := next(ending, None)) or not busts:
        if len(players) > 1:
            raise Unsuitable(words.NOT_A_RACE)
        return replace(luck, busts=[bust] if bust else [])
    _need_real_busts(replace(luck, busts=busts), throws)
    return replace(luck, form=Form.RACE, busts=busts)


def _choices(start: Spot, player: str) -> Iterator[Spot]:
    """The player's choices in a few random games. They must all be between the same two moves."""
    options: Sequence[object] = ()
    for game in range(_GAMES):
        spot, stream = start, Stream(0, game)
        for _ in range(_CALLS_IN_A_GAME):
            if spot.waiting is None:
                break
            if isinstance(spot.waiting, Chance):
                spot = spot.after(spot.waiting.sample(stream))
                continue
            options = options or spot.waiting.options
            if len(spot.waiting.options) != 2 or any(option not in options for option in spot.waiting.options):
                raise Unsuitable(words.NOT_TWO_MOVES)
            if spot.waiting.player == player and not is_no_choice(spot):
                yield spot
            spot = spot.after(options[stream.below(2)])


def _moves(choices: Sequence[Spot], player: str) -> Luck:
    """Going on leads to a roll. Stopping ends the game, or else adds to a number that going on leaves alone."""
    if not choices:
        raise Unsuitable(words.NO_CHOICE)
    assert isinstance(choices[0].waiting, Decision)
    options = choices[0].waiting.options
    for go, stop in (options, options[::-1]):
        going, stopping = [spot.after(go) for spot in choices], [spot.after(stop) for spot in choices]
        if not all(isinstance(spot.waiting, Chance) or spot.results for spot in going):
            continue
        if all(spot.results for spot in going):
            continue
        if all(spot.results for spot in stopping):
            return Luck(Form.ONE_ROUND, player, go, stop)
        if kept_in := _number_that_grows(choices, going, stopping):
            return Luck(Form.ROUNDS, player, go, stop, kept_in)
    raise Unsuitable(words.NO_WAY_TO_STOP)


def _number_that_grows(choices: Sequence[Spot], going: Sequence[Spot], stopping: Sequence[Spot]) -> str | None:
    """A count of the rounds grows too, but always by the same amount. The score's gains vary."""

    def changes(name: str, spots: Sequence[Spot]) -> set[Number]:
        pairs = zip(choices, spots, strict=True)
        return {then.numbers.get(name, 0) - now.numbers.get(name, 0) for now, then in pairs if not then.results}

    names = dict.fromkeys(name for spot in stopping for name in spot.numbers)
    gains = {name: changes(name, stopping) for name in names if changes(name, going) == {0}}
    growing = [name for name, amounts in gains.items() if len(amounts) > 1 and min(amounts) >= 0]
    return max(growing, key=lambda name: len(gains[name]), default=None)


def _calls_in_a_throw(luck: Luck, choices: Sequence[Spot]) -> int:
    """The fewest outcomes that lead from one choice to the next."""
    counts = []
    for number, choice in enumerate(choices):
        spot, stream, calls = choice.after(luck.go), Stream(1, number), 0
        while isinstance(spot.waiting, Chance) and calls < _CALLS_IN_A_GAME:
            spot, calls = spot.after(spot.waiting.sample(stream)), calls + 1
        if luck.is_mid_round(spot):
            counts.append(calls)
    if not counts:
        raise Unsuitable(words.NO_WAY_TO_STOP)
    return min(counts)


def _throws(luck: Luck, start: Spot) -> list[tuple[Throw, Spot]]:
    """Each first throw and where it leads; or none, if they are too many."""
    throws: list[tuple[Throw, Spot]] = [((), start)]
    for _ in range(luck.calls):
        calls = [(throw, spot, spot.waiting) for throw, spot in throws if isinstance(spot.waiting, Chance)]
        if sum(chance.count() for _, _, chance in calls) > _MOST_THROWS:
            return []
        throws = [((*throw, each), spot.after(each)) for throw, spot, chance in calls for each, _ in chance.outcomes()]
    return throws


def _need_real_busts(luck: Luck, throws: Sequence[tuple[Throw, Spot]]) -> None:
    """A race counts every throw that leads to no choice as a round. So after each, a good throw must gain the same."""
    good = next((throw for throw, spot in throws if luck.is_mid_round(spot)), ())
    lost = [spot for throw, spot in throws if throw in luck.busts]
    if any(isinstance(spot.waiting, Decision) != luck.opens_with_a_choice for spot in lost):
        raise Unsuitable(words.OUT_OF_STEP)
    onward = [spot.after(*luck.played(good)) for spot in lost]
    if len({luck.gain(spot) if luck.is_mid_round(spot) else None for spot in onward}) > 1:
        raise Unsuitable(words.OUT_OF_STEP)
