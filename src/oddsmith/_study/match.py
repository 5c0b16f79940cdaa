"""One game, played a step at a time: in the terminal, in the lab and in rooms.

A match is its terms and a list of short steps, and is played afresh from those after each one. So it never changes, it
fits in a link, and undoing is dropping steps. A step is a decision's option, counting from 0; or `g` for a visible
outcome drawn from the seed; or `t` and the text of one that was typed in. Links hold these, so their meaning must never
change.

In a game with secrets, a link leaves out the computer's moves. There a step is written with `p` before it, unless it
starts with `t`. Both say that the computer first makes any moves that are its to make.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, dropwhile
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._rules.cautions import texts_of
from oddsmith._rules.chances import Chance
from oddsmith._rules.game import View
from oddsmith._rules.plays import Waiting, play, view_after
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import START, Turn
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Move, SolvedDecision
from oddsmith._study.best_play import hint
from oddsmith._study.engine import Engine

GO, TYPED, FINISH = "g", "t", "e"
"""At a decision GO has the computer move. FINISH stands for GO at every pause, until a person must decide."""
AFTER_THE_COMPUTER = "p"
MOST_TURNS = 2_000
"""A game in a link is cut off after so many turns."""
_DEALT_PAST, _MOST_CALLS_AT_START = 1296, 8


class Notation(Enum):
    """What counts as a step. A seed gives another game in each, and both have been released, so both must stay."""

    LINK = auto()
    """Every move and every visible outcome is a step, so a link does not depend on who sits where. Each of the
    computer's moves is drawn from a stream of its own, so that replaying it from a link leaves the dice as they were.
    """
    TERMINAL = auto()
    """Only what people type is a step. The computer's moves are drawn from the same stream as the dice, as they are in
    a simulation, so with nobody playing this is the first game that `simulate` gives for the seed.
    """


class Seating(NamedTuple):
    """The players who were people, up to the moment when `until` steps had been taken and the seats changed."""

    until: int
    people: frozenset[str]


@dataclass(frozen=True)
class Terms:
    """What is settled before a match begins. `earlier` says who sat where before `people` did."""

    engine: Engine
    seed: int
    people: Sequence[str] = ()
    real_dice: bool = False
    notation: Notation = Notation.LINK
    earlier: Sequence[Seating] = ()


class Made(NamedTuple):
    """A person's decision: the option taken, after how many steps and whole turns."""

    decision: Decision
    option: int
    steps: int
    turns: int


class Moment(NamedTuple):
    """A point in a match: after so many steps, in the turn with this number, and after so many of its events."""

    steps: int
    turn: int
    events: int


class Regret(NamedTuple):
    """A person's move beside a best one. `lost` is how much of the goal's mean it gave away, if both means exist."""

    made: Made
    taken: Move
    best: Move
    lost: Fraction | float | None

    @property
    def is_a_slip(self) -> bool:
        """Whether another move would have been better."""
        return self.taken is not self.best


class Mistyped(OddsmithError):
    """Typed text that is not an outcome of the chance call in hand. The person can try again."""


@dataclass(frozen=True)
class Match:
    """A game so far. Make one with `Match.of`; each operation gives a new one."""

    terms: Terms
    steps: tuple[str, ...]
    turns: tuple[Turn, ...]
    waiting: Decision | Chance | None
    """What the next step must settle. It is None once the game has ended or been cut off."""
    pauses: tuple[int, ...]
    """How many steps had been taken each time that a person was waited for."""
    resumed: Moment | None
    """Where the match stood before the latest thing that a person did, if anyone has done anything."""
    made: tuple[Made, ...]
    cautions: tuple[str, ...]
    """Notes on what the rules have done, in trial games or in this one, that is allowed but may be a slip."""

    @staticmethod
    def of(terms: Terms, steps: Sequence[str] = ()) -> "Match":
        """Play the given steps, and go on until a person is needed."""
        engine, script = terms.engine, _Script(terms, steps)
        if terms.notation is Notation.LINK:
            played = play(engine.setup, {}, script.dice, script.answer, typed=True, turns=MOST_TURNS)
        else:
            computers = {player: seat for player, seat in engine.seats.items() if player not in terms.people}
            played = play(engine.setup, computers, script.dice, script.answer, typed=terms.real_dice)
        if len(steps) > script.used and steps[-1] != FINISH:
            raise OddsmithError("This link has more moves than the game does.")
        # What the rules did in this game could give away a secret that is still in play.
        cautions = () if engine.has_secrets and played.waiting else texts_of(played.cautions)
        return Match(
            terms=terms,
            steps=tuple(script.taken),
            turns=played.turns,
            waiting=played.waiting,
            pauses=tuple(script.pauses),
            resumed=script.resumed,
            made=tuple(script.made),
            cautions=tuple(dict.fromkeys([*engine.cautions, *cautions])),
        )

    def move(self, option: int) -> "Match":
        """The match once the decision in hand has been made."""
        return Match.of(self.terms, [*self.steps, str(option)])

    def typed(self, text: str) -> "Match":
        """The match once a real outcome has been typed in."""
        if not isinstance(self.waiting, Chance):
            raise Mistyped("There is no outcome to type in now.")
        try:
            self.waiting.read_afresh(text)
        except OddsmithError as error:
            raise Mistyped(str(error)) from None
        return Match.of(self.terms, [*self.steps, TYPED + text])

    def undo(self) -> "Match":
        """The match as it was when it last waited for a person, if it has."""
        return Match.of(self.terms, self.steps[: self.pauses[-1]]) if self.pauses else self

    @property
    def decision(self) -> Decision | None:
        """The decision in hand, if it is a person's."""
        if isinstance(self.waiting, Decision) and self.waiting.player in self.terms.people:
            return self.waiting
        return None

    @property
    def is_decision_private(self) -> bool:
        """Whether only its player may see the decision in hand: the move will be a secret, or it follows one."""
        if self.decision is None:
            return False
        return self.decision.hidden or any(event.hidden for event in self.turns[-1].events)

    @cached_property
    def has_own_secrets(self) -> bool:
        """Whether players have secret moves or cards of their own. The engine's trial games may have missed them."""
        if self.terms.engine.has_secrets or (isinstance(self.waiting, Decision) and self.waiting.hidden):
            return True
        return any(event.seen_by for turn in self.turns for event in turn.events)

    @cached_property
    def keeps_secrets(self) -> bool:
        """Whether a person is playing, and one player may know what another must not.

        Options that follow a hidden outcome count too, since they may be a hand of cards.
        """
        if not self.terms.people:
            return False
        if self.has_own_secrets:
            return True
        is_alone = len(self.terms.engine.setup.players) == 1
        return not is_alone and (self.is_decision_private or any(map(_has_a_move_after_a_secret, self.turns)))

    @property
    def can_be_undone(self) -> bool:
        """A move is never taken back in a game with secrets, since it could be made again knowing them."""
        return bool(self.pauses) and not self.keeps_secrets

    @cached_property
    def view(self) -> View:
        """What the person who must decide sees now, or else an onlooker."""
        return self.view_for(self.decision.player if self.decision else None)

    def view_for(self, viewer: str | None) -> View:
        """What one player sees now, or with None an onlooker. After a secret, a decision is its player's alone."""
        decision = self.decision
        if decision and decision.player != viewer and self.is_decision_private:
            decision = None
        return view_after(self.terms.engine.setup, self.turns, decision, viewer)

    @property
    def is_cut_off(self) -> bool:
        """Whether the game went on too long to finish."""
        return self.waiting is None and self.view.results is None

    @property
    def has_best_play(self) -> bool:
        """Whether hints and a review mean anything in this game."""
        setup = self.terms.engine.setup
        return setup.goal is not None and len(setup.players) <= 2

    def hint(self) -> SolvedDecision:
        """The goal's mean after each move of the decision in hand."""
        if self.decision is None:
            raise OddsmithError("There is no move to make yet.")
        return self._valued(self.decision, len(self.turns) - 1)

    def review(self, player: str | None = None) -> list[Regret]:
        """Each real choice that a person made, or that this one did, beside best play."""
        choices = [made for made in self.made if len(made.decision.options) > 1]
        choices = [made for made in choices if player in (None, made.decision.player)]
        return [_regret(made, self._valued(made.decision, made.turns).moves) for made in choices]

    def _valued(self, decision: Decision, whole_turns: int) -> SolvedDecision:
        engine = self.terms.engine
        tallies = view_after(engine.setup, self.turns[:whole_turns]).tallies if whole_turns else {}
        return hint(engine, decision, tallies)


def _has_a_move_after_a_secret(turn: Turn) -> bool:
    return any(event.player for event in dropwhile(lambda event: not event.hidden, turn.events))


def _regret(made: Made, moves: Sequence[Move]) -> Regret:
    taken = moves[made.option]
    if taken.best:
        return Regret(made, taken, taken, 0)
    best = next(move for move in moves if move.best)
    mine, most = _mean(taken), _mean(best)
    if mine is None or most is None:
        return Regret(made, taken, best, None)
    if taken.chance is not None and mine == most:  # The best mix leaves it out, but it gave nothing away.
        return Regret(made, taken, taken, 0)
    return Regret(made, taken, best, max(most - mine, mine - most))


def _mean(move: Move) -> Fraction | float | None:
    if move.theory is None:
        return None
    return move.theory.value if move.theory.fraction is None else move.theory.fraction


class _Script:
    """Answers the table from the steps given, and notes the steps taken, the pauses and people's decisions."""

    def __init__(self, terms: Terms, given: Sequence[str]) -> None:
        self._terms = terms
        self._is_finishing = bool(given) and given[-1] == FINISH
        self._given = given[:-1] if self._is_finishing else given
        self.dice = Stream(terms.seed)
        self.taken: list[str] = []
        self.used = 0
        """How far through the given steps it is. Moves of the computer's that they leave out do not count."""
        self.pauses: list[int] = []
        self.resumed: Moment | None = None
        self.made: list[Made] = []

    def answer(self, needed: Decision | Chance, turn: Turn, number: int) -> Any:
        """A move or an outcome, in the turn with this number."""
        now, pauses = Moment(len(self.taken), number, len(turn.events)), len(self.pauses)
        is_given = self.used <= len(self._given)  # FINISH is one press, however far it goes.
        answer = self._move(needed, turn, number) if isinstance(needed, Decision) else self._outcome(needed, turn)
        if len(self.pauses) > pauses and is_given:
            self.resumed = now
        return answer

    def _next_step(self, needed: Decision | Chance, *, is_pause: bool, is_persons: bool = False) -> str:
        step = self._given[self.used] if self.used < len(self._given) else None
        if step is None and (is_persons or (is_pause and not self._is_finishing)):
            raise Waiting(needed)
        if is_pause:
            self.pauses.append(len(self.taken))
        elif step and step.startswith((AFTER_THE_COMPUTER, TYPED)) and isinstance(needed, Decision):
            return GO
        self.used += 1
        if step is None:
            return GO
        if step.startswith(AFTER_THE_COMPUTER + TYPED):  # A room knows a typed outcome by its first letter.
            raise misfit()
        return step.removeprefix(AFTER_THE_COMPUTER)

    def _outcome(self, chance: Chance, turn: Turn) -> Any:
        if self._terms.notation is Notation.LINK and _is_left_out_of_links(chance, turn):
            return chance.throw(self.dice)
        opens_a_turn = not turn.events and turn.position is not START
        step = self._next_step(chance, is_pause=self._terms.real_dice or opens_a_turn)
        self.taken.append(step)
        if step == GO:
            return chance.throw(self.dice)
        if step.startswith(TYPED):
            return chance.read(step.removeprefix(TYPED))
        raise misfit()

    def _move(self, decision: Decision, turn: Turn, number: int) -> Any:
        terms, at = self._terms, len(self.taken)
        is_persons = decision.player in terms.people
        opens_a_watched_turn = not terms.people and not turn.events
        step = self._next_step(decision, is_pause=is_persons or opens_a_watched_turn, is_persons=is_persons)
        if step == GO:
            seat = terms.engine.seats[decision.player]
            weights = seat(decision) if seat else [1] * len(decision.options)
            step = str(Stream(terms.seed, at + 1).among(list(accumulate(weights))))
        if not (step.isdecimal() and len(step) < 9 and int(step) < len(decision.options)):
            raise misfit()
        people_then = next((seating.people for seating in terms.earlier if at < seating.until), terms.people)
        if decision.player in people_then:
            self.made.append(Made(decision, int(step), at, number))
        self.taken.append(step)
        return decision.options[int(step)]


def _is_left_out_of_links(chance: Chance, turn: Turn) -> bool:
    """A long deal comes straight from the seed. So does what follows a secret, which a step could give away."""
    is_long_deal = turn.position is START and (chance.total > _DEALT_PAST or len(turn.events) >= _MOST_CALLS_AT_START)
    return is_long_deal or any(event.hidden for event in turn.events)


def misfit() -> OddsmithError:
    """The refusal of a step that the game cannot take."""
    return OddsmithError("The moves in this link do not fit this game.")
