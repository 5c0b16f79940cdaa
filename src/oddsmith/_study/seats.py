"""Who sits where: which players have anything to decide, which are people, and whether the computer can play."""

from collections.abc import Collection, Mapping, Sequence

from oddsmith._rules.plays import Waiting, play
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._study.match import MOST_TURNS

PERSON = "person"
"""What a seat has in place of a strategy's name, when a person sits there."""
_MOST_REHEARSALS = 20


@kept
def deciding_players(engine: Engine) -> tuple[str, ...]:
    """The players who are seen to have a decision in a few random games."""
    seats = dict.fromkeys(engine.setup.players)
    if seats.keys() == {"player"} and engine.has_built_in_shortcut and not engine.setup.goal:
        return ()
    tries = 3 if engine.has_built_in_shortcut and len(seats) > 1 else 20
    games = (play(engine.setup, seats, Stream(0, game), turns=40).turns for game in range(tries))
    seen = {event.player for turns in games for turn in turns for event in turn.events}
    return tuple(player for player in seats if player in seen)


def people_among(players: Collection[str], named: Mapping[str, str]) -> list[str]:
    """The players who are named as people; or if none is, the first who has been given no strategy."""
    people = [player for player in players if named.get(player) == PERSON]
    return people or [player for player in players if player not in named][:1]


def rehearse(engine: Engine, seats: Mapping[str, str], seed: int) -> None:
    """Raise NoTheory now if the computer's perfect play would raise it once the game had begun.

    Random moves stand in for the people's. The first real choice is the test, since all later play follows from it.
    """
    people = [player for player in engine.setup.players if seats.get(player, PERSON) == PERSON]
    untested = set(engine.solvers) - set(people)

    def tested(decision: Decision) -> Sequence[int]:
        seat = engine.seats[decision.player]
        assert seat is not None
        weights = seat(decision)
        if len(decision.options) > 1:
            untested.discard(decision.player)
        if not untested:
            raise Waiting(decision)
        return weights

    for game in range(_MOST_REHEARSALS):  # A game may be over before the computer has had a choice.
        if not untested:
            return
        rehearsed = {**engine.seats, **dict.fromkeys(people), **dict.fromkeys(untested, tested)}
        play(engine.setup, rehearsed, Stream(seed, game), turns=MOST_TURNS)
