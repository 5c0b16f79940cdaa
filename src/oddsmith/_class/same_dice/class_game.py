"""A class's game: a row of steps, from which every pupil's hand follows.

A step is `r` and the text of a roll; or `b`, which takes back the roll just before it; or `c`, which closes a choice,
and the numbers of the pupils who go on; or `e`, which ends the game, and how many pupils had joined by then. Rooms
store these, so their meaning must never change.

A roll counts for the hands that are still in the round. A hand that has stopped waits, and when none is left in, the
round is over and all of them enter the next one together. Whoever is not named in a choice stops. So a pupil who sleeps
or comes late holds nobody up, and has the same hand as anyone else who has never gone on.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from oddsmith._class.same_dice.hands import ROUNDS_OF_A_SHORT_GAME, Hand, Hands, Status, hands_of
from oddsmith._class.same_dice.luck import Form, Unsuitable
from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.plays import pool_of
from oddsmith._sampling.stream import Stream
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._values import ATOMS, written
from oddsmith._words import same_dice as words
from oddsmith._words.apparatus import Apparatus, Pool, apparatus_of

ROLL, BACK, CHOICE, END = "r", "b", "c", "e"
_ALWAYS_STOPS = 0
"""In place of a pupil's number."""
_MOST_ROLLS_IN_A_ROUND = 1_000
_REHEARSALS, _REHEARSED_PUPILS, _REHEARSED_STEPS = 5, 4, 40


class Roll(NamedTuple):
    """What came up, with several dice or cards taken apart, and what they came from. It is all plain data."""

    text: str
    outcomes: tuple[object, ...]
    apparatus: Apparatus
    pool: Pool


@dataclass(frozen=True)
class ClassGame:
    """How a class's game stands. It holds nothing of a choice that is still open."""

    hands: Mapping[int, Hand]
    """By number, for each pupil who has ever gone on."""
    rounds: tuple[tuple[Roll, ...], ...] = ((),)
    """The rolls of each round, of which the last is being played."""
    just_out: Mapping[int, Status] | None = None
    """If the latest step ended a round, how each hand left it."""
    players: int | None = None
    """Once the game has ended, how many pupils had joined."""

    def hand(self, pupil: int) -> Hand:
        """Any pupil's, even one who has only just come."""
        return self.hands.get(pupil, self.hands[_ALWAYS_STOPS])

    def way_out(self, pupil: int) -> Status | None:
        """How a pupil left the round that the latest step ended."""
        return self.just_out.get(pupil, self.just_out[_ALWAYS_STOPS]) if self.just_out else None

    def with_status(self, status: Status) -> list[Hand]:
        """The hands that have a status."""
        return [hand for hand in self.hands.values() if hand.status is status]

    @property
    def is_over(self) -> bool:
        return self.players is not None

    @property
    def is_choosing(self) -> bool:
        """Whether the next step must close a choice."""
        return not self.is_over and bool(self.with_status(Status.CHOOSING))

    @property
    def is_rolling(self) -> bool:
        """Whether the next step must be a roll."""
        return not (self.is_over or self.is_choosing) and bool(self.with_status(Status.ROLLING))


def choice_step(going_on: Iterable[int]) -> str:
    """The step that closes a choice."""
    return CHOICE + " ".join(map(str, sorted(going_on)))


def steps_that_count(steps: Sequence[str]) -> list[str]:
    """The steps, without any roll that was taken back."""
    counting: list[str] = []
    for step in steps:
        counting = counting[:-1] if step == BACK else [*counting, step]
    return counting


def class_game(hands: Hands, steps: Sequence[str]) -> ClassGame:
    """The game after some steps."""
    game = ClassGame({_ALWAYS_STOPS: hands.first})
    for step in steps_that_count(steps):
        game = after(hands, game, step)
    return game


def after(hands: Hands, game: ClassGame, step: str) -> ClassGame:
    """The game after one more step."""
    kind, text = step[0], step[1:]
    if kind == END:
        stopped = {pupil: hands.chosen(hand, False) for pupil, hand in game.hands.items()}
        rounds = game.rounds if game.rounds[-1] else game.rounds[:-1]
        return replace(game, hands=stopped if game.rounds[-1] else game.hands, rounds=rounds, players=int(text))
    if not (game.is_rolling if kind == ROLL else game.is_choosing):
        raise OddsmithError(words.NO_LONGER_FITS)
    if kind == ROLL:
        rounds = (*game.rounds[:-1], (*game.rounds[-1], roll_of(next_chance(hands, game), text)))
        game = ClassGame({pupil: hands.rolled(hand, text) for pupil, hand in game.hands.items()}, rounds)
    else:
        going_on = set(map(int, text.split()))
        chosen = {pupil: hands.chosen(game.hand(pupil), pupil in going_on) for pupil in {*game.hands, *going_on}}
        game = ClassGame(chosen, game.rounds)
    if any(hand.is_in for hand in game.hands.values()):
        return game
    ways_out = {pupil: hand.status for pupil, hand in game.hands.items()}
    following = {pupil: hands.in_next_round(hand) for pupil, hand in game.hands.items()}
    goes_on = any(hand.is_in for hand in following.values())
    return ClassGame(following, (*game.rounds, ()) if goes_on else game.rounds, ways_out)


def next_chance(hands: Hands, game: ClassGame) -> Chance:
    """What is to be rolled. Pupils whose games have come to need different dice cannot share them."""
    first, *others = map(hands.chance, dict.fromkeys(game.with_status(Status.ROLLING)))
    if any(other.shape() != first.shape() for other in others):
        raise Unsuitable(words.DIFFERENT_DICE)
    return first


def roll_of(chance: Chance, text: str) -> Roll:
    """The roll that some text stands for."""
    outcome, pool = chance.read(text), pool_of(chance)
    parts = (outcome,) if chance.call in ("pick", "flip", "roll") else outcome
    outcomes = tuple(part if type(part) in ATOMS else written(part) for part in parts)
    return Roll(text, outcomes, apparatus_of(chance.call, chance.prompt, pool), pool)


def labs_roll(chance: Chance, seed: int, rounds_before: int, rolls_before: int) -> str:
    """The text of a roll from the seed. It depends only on its place, so it is the same whoever is still in."""
    if rolls_before >= _MOST_ROLLS_IN_A_ROUND:
        raise OddsmithError(words.TOO_LONG)
    outcome = chance.throw(Stream(seed, rounds_before * _MOST_ROLLS_IN_A_ROUND + rolls_before))
    return ", ".join(map(written, outcome)) if isinstance(outcome, tuple) else written(outcome)


def labs_throw(hands: Hands, game: ClassGame, seed: int) -> list[str]:
    """The steps of the lab's rolls, up to the next choice or the end of the round."""
    steps: list[str] = []
    while game.is_rolling and not (steps and game.just_out):
        steps.append(ROLL + labs_roll(next_chance(hands, game), seed, len(game.rounds) - 1, len(game.rounds[-1])))
        game = after(hands, game, steps[-1])
    return steps


@kept
def rehearsed(engine: Engine) -> int | None:
    """Try a small class on a game, and raise Unsuitable if it falls out of step. Gives any fixed number of rounds."""
    hands, lengths = hands_of(engine), set[int | None]()
    for seed in range(_REHEARSALS):
        game, stream = class_game(hands, []), Stream(seed, 2**32)
        for _ in range(_REHEARSED_STEPS):
            if game.is_choosing:
                # All who are in have had the same rolls in this round, so one with another pot has carried it over.
                if len({hand.pot for hand in game.with_status(Status.CHOOSING) if not _may_end(hands, hand)}) > 1:
                    raise Unsuitable(words.OUT_OF_STEP)
                steps = [choice_step(pupil + 1 for pupil in range(_REHEARSED_PUPILS) if stream.below(3))]
            else:
                steps = labs_throw(hands, game, seed)
            for step in steps:
                game = after(hands, game, step)
        lengths.update(len(hand.rounds) for hand in game.with_status(Status.FINISHED))
    if hands.luck.form is Form.ONE_ROUND:
        return ROUNDS_OF_A_SHORT_GAME
    return lengths.pop() if hands.luck.form is Form.ROUNDS and len(lengths) == 1 else None


def _may_end(hands: Hands, hand: Hand) -> bool:
    """Whether stopping would end a game of several rounds, whose last word on the score may be anything."""
    return hands.luck.form is not Form.ONE_ROUND and hands.spot(hand).after(hands.luck.stop).results is not None
