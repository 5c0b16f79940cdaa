"""A game played a step at a time, and written down as a list of short steps that fits in a link.

A step is a decision's option, counting from 0; or `g` for a visible outcome drawn from the seed; or `t` and the text of
one that was typed in. Links hold these, so their meaning must never change. The computer's moves are written down too,
so a link does not depend on who sits where.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.plays import Waiting, play, views_of
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import START, Turn
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Move
from oddsmith._study.engine import Engine
from oddsmith._study.solve import hint

GO, TYPED, FINISH = "g", "t", "e"
"""At a decision GO has the computer move. FINISH stands for GO at every pause, until a person must decide."""
MOST_TURNS = 2_000
_DEALT_PAST, _MOST_CALLS_AT_START = 1296, 8
_MOST_REHEARSALS = 20


class Made(NamedTuple):
    """A person's decision: the option taken, after how many steps and whole turns."""

    decision: Decision
    option: int
    steps: int
    turns: int


class Seating(NamedTuple):
    """The players who were people, up to the moment when `until` steps had been taken and the seats changed."""

    until: int
    people: frozenset[str]


class Regret(NamedTuple):
    """A person's move beside a best one, and how much of the goal's mean it gave away."""

    made: Made
    taken: Move
    best: Move
    lost: Fraction | float


class Stepper:
    """Plays the given steps, and goes on until a person is needed. `earlier` says who sat where before `people` did."""

    def __init__(
        self,
        engine: Engine,
        people: Collection[str],
        seed: int,
        steps: Sequence[str],
        real_dice: bool,
        earlier: Sequence[Seating] = (),
    ) -> None:
        self._earlier = earlier
        self.engine, self.people, self._seed, self._real_dice = engine, people, seed, real_dice
        self._given, self._stream = list(steps), Stream(seed)
        self.steps: list[str] = []
        self.pauses: list[int] = []
        """How many steps had been taken each time that a person was waited for."""
        self.made: list[Made] = []
        self.match = play(engine.setup, {}, self._stream, self._input, typed=True, turns=MOST_TURNS)
        if self._given[len(self.steps) :] not in ([], [FINISH]) and self._given[-1] != FINISH:
            raise OddsmithError("This link has more moves than the game does.")

    def _input(self, needed: Decision | Chance, turn: Turn, number: int) -> Any:
        if isinstance(needed, Decision):
            own = needed.player in self.people
            pause = own or not (self.people or turn.events)
        elif _is_no_step(needed, turn):
            return needed.sample(self._stream)
        else:
            own, pause = False, self._real_dice or not (turn.events or turn.position is START)
        at = len(self.steps)
        finishing = self._given[-1:] == [FINISH] and at >= len(self._given) - 1
        if at < len(self._given) and not finishing:
            step = self._given[at]
        elif own or (pause and not finishing):
            raise Waiting(needed)
        else:
            step = GO
        if pause:
            self.pauses.append(at)
        if not isinstance(needed, Decision):
            self.steps.append(step)
            if step != GO and not step.startswith(TYPED):
                raise _misfit()
            return needed.sample(self._stream) if step == GO else needed.read(step[1:])
        if step == GO:
            seat = self.engine.seats[needed.player]
            weights = seat(needed) if seat else [1] * len(needed.options)
            step = str(Stream(self._seed, at + 1).among(list(accumulate(weights))))
        if not (step.isdecimal() and len(step) < 9 and int(step) < len(needed.options)):
            raise _misfit()
        people_then = next((seating.people for seating in self._earlier if at < seating.until), self.people)
        if needed.player in people_then:
            self.made.append(Made(needed, int(step), at, number))
        self.steps.append(step)
        return needed.options[int(step)]

    def values(self, decision: Decision, turns: int) -> tuple[Move, ...]:
        """The goal's mean after each move, in the turn that followed so many others."""
        views = list(views_of(self.engine.setup, self.match.turns[:turns]))
        return hint(self.engine, decision, views[-1].tallies if views else {}).moves

    def review(self) -> Iterator[Regret]:
        """Each real choice that a person made, beside best play."""
        for made in (made for made in self.made if len(made.decision.options) > 1):
            moves = self.values(made.decision, made.turns)
            taken = moves[made.option]
            best = taken if taken.best else next(move for move in moves if move.best)
            mine, most = (_value(move) for move in (taken, best))
            yield Regret(made, taken, best, 0 if taken.best else abs(most - mine))


def _is_no_step(chance: Chance, turn: Turn) -> bool:
    """A long deal comes straight from the seed. So does what follows a secret, which a step could give away."""
    dealing = turn.position is START and (chance.total > _DEALT_PAST or len(turn.events) >= _MOST_CALLS_AT_START)
    return dealing or any(event.hidden for event in turn.events)


def _value(move: Move) -> Any:
    if move.theory is None:
        return float("nan")
    return move.theory.value if move.theory.fraction is None else move.theory.fraction


def _misfit() -> OddsmithError:
    return OddsmithError("The moves in this link do not fit this game.")


def rehearse(engine: Engine, people: Collection[str], seed: int) -> None:
    """Raise NoTheory now if the computer's perfect play would raise it once the game had begun.

    Random moves stand in for the people's. The first real choice is the test, since all later play follows from it.
    """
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
        seats = {**engine.seats, **dict.fromkeys(people), **dict.fromkeys(untested, tested)}
        play(engine.setup, seats, Stream(seed, game), turns=MOST_TURNS)


def deciding_players(engine: Engine) -> list[str]:
    """The players who are seen to have a decision in a few random games."""
    seats = dict.fromkeys(engine.setup.players)
    if seats.keys() == {"player"} and engine.shortcut and not engine.setup.goal:
        return []
    games = (play(engine.setup, seats, Stream(0, game), turns=40).turns for game in range(3 if engine.shortcut else 20))
    seen = {event.player for turns in games for turn in turns for event in turn.events}
    return [player for player in seats if player in seen]
