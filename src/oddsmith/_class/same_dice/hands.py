"""One player's game, as plain data, and what a roll or a choice does to it. The game itself is played by a Match."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from oddsmith._class.same_dice.luck import Form, Luck, Unsuitable, is_no_choice, luck_of
from oddsmith._class.same_dice.race import race_of
from oddsmith._class.same_dice.spots import Spot
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import calling
from oddsmith._rules.game import rules_of
from oddsmith._rules.plays import view_after
from oddsmith._rules.strategies import Decision, maximize
from oddsmith._rules.turns import START, state_of
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine, engine_for
from oddsmith._study.match import TYPED, Match, Notation, Terms
from oddsmith._study.seats import deciding_players
from oddsmith._values import Number, harmless
from oddsmith._words import same_dice as words
from oddsmith._words.labels import capitalised

ROUNDS_OF_A_SHORT_GAME = 5
"""How many times a class plays a game that is over as soon as its player stops."""
_MOST_KEPT, _MOST_MATCHES_KEPT = 30_000, 300


class Status(Enum):
    """Where a player is in the round."""

    ROLLING = auto()
    CHOOSING = auto()
    STOPPED = auto()
    BUST = auto()
    """A roll has ended the round for them."""
    FINISHED = auto()


class Offer(NamedTuple):
    """A choice in the game's own words."""

    prompt: str = ""
    go: str = ""
    stop: str = ""


class Hand(NamedTuple):
    """The `steps` are those of the player's Match."""

    steps: tuple[str, ...]
    status: Status
    points: Number = 0
    """What has been kept so far."""
    pot: Number | None = 0
    """What stopping would add. It is None where stopping would end the game with a `result`."""
    calls: int = 0
    """The outcomes since the player's last choice."""
    losses_left: int | None = None
    """At the start of the round, how many lost rounds would have ended the game."""
    rounds: tuple[Number | None, ...] = ()
    """What each round that is over did to the points. It is None for a last round that gave a `result`."""
    result: Number | None = None
    """How the game ended, if points are only the way there: the rounds that a race took, or 1 for a win."""
    offer: Offer = Offer()

    @property
    def is_in(self) -> bool:
        """Whether the round goes on for this player."""
        return self.status in (Status.ROLLING, Status.CHOOSING)


class Hands:
    """Plays the hands of one scenario. A class's hands have much of their past in common, so results are kept."""

    def __init__(self, whole: Engine) -> None:
        self.luck = luck_of(whole)
        self.whole, self.engine = whole, _for_one_player(whole, self.luck)
        assert self.engine.setup.goal is not None
        self.goal = self.engine.setup.goal
        self.is_yes_or_no = self.luck.form is not Form.RACE and self.engine.schema.is_yes_or_no(self.engine.goal())
        is_more_points = self.goal.sign > 0 and not self.is_yes_or_no
        self.ends_in_points = (
            self.luck.form is Form.ONE_ROUND or is_more_points or self.goal.result == self.luck.kept_in
        )
        self.setup = replace(self.engine.setup, carried={})
        self._terms = Terms(self.engine, 0, self.engine.setup.players, real_dice=True, notation=Notation.TERMINAL)
        self.match = lru_cache(_MOST_MATCHES_KEPT)(self._match)
        self.chance = lru_cache(_MOST_KEPT)(self._chance)
        self.rolled = lru_cache(_MOST_KEPT)(self._rolled)
        self.chosen = lru_cache(_MOST_KEPT)(self._chosen)
        self.in_next_round = lru_cache(_MOST_KEPT)(self._in_next_round)
        self.first = self._entering(Hand((), Status.ROLLING))

    def _match(self, steps: tuple[str, ...]) -> Match:
        """A move that has no alternative is made at once."""
        match = Match.of(self._terms, steps)
        while match.decision and len(match.decision.options) == 1:
            match = match.move(0)
        if match.is_cut_off:
            raise Unsuitable(words.TOO_LONG)
        if any(event.hidden for turn in match.turns for event in turn.events):
            raise Unsuitable(words.SECRETS)
        return match

    def spot(self, hand: Hand) -> Spot:
        """Where a hand's match stands."""
        *before, last = self.match(hand.steps).turns
        earlier = view_after(self.engine.setup, before).tallies if before else {}
        position = state_of(last.position) if before else START
        return Spot(self.setup, position, tuple(event.value for event in last.events), earlier).after()

    def _chance(self, hand: Hand) -> Chance:
        """What a hand that is rolling waits for."""
        waiting = self.match(hand.steps).waiting
        assert isinstance(waiting, Chance)
        return waiting

    def decision(self, hand: Hand) -> Decision:
        """What a hand that is choosing waits for."""
        decision = self.match(hand.steps).decision
        assert decision is not None
        return decision

    def pot_at(self, spot: Spot) -> Number | None:
        """What stopping at a choice would add to the points."""
        if self.luck.form is Form.ONE_ROUND:
            return self._result(spot.after(self.luck.stop))
        if self.ends_in_points and (then := spot.after(self.luck.stop)).results:
            gain: Number = self._result(then) - spot.numbers.get(self.luck.kept_in, 0)
            return gain
        return self.luck.gain(spot)

    def _result(self, ended: Spot) -> Number:
        """The goal's value in a game that is over. A yes counts 1."""
        value = (ended.results or {}).get(self.goal.result, 0)
        if value is None or isinstance(value, str | tuple | float):
            raise Unsuitable(words.NO_SCORE)
        return value + 0

    def _with_step(self, hand: Hand, step: str) -> Hand:
        return hand._replace(steps=self.match((*self.match(hand.steps).steps, step)).steps)

    def _rolled(self, hand: Hand, text: str) -> Hand:
        """The hand once an outcome has come up, which is nothing to one that is not rolling."""
        if hand.status is not Status.ROLLING:
            return hand
        hand = self._with_step(hand, TYPED + text)._replace(calls=hand.calls + 1)
        spot, is_one_round = self.spot(hand), self.luck.form is Form.ONE_ROUND
        if isinstance(spot.waiting, Decision) and (is_one_round or self.luck.is_mid_round(spot)):
            hand = self._choosing(hand, spot)
            return self._chosen(hand, goes_on=False) if is_no_choice(spot) else hand
        if isinstance(spot.waiting, Chance) and (is_one_round or self._must_roll_again(hand, spot)):
            return hand
        return self._leaving(hand, Status.BUST)

    def _must_roll_again(self, hand: Hand, spot: Spot) -> bool:
        """Whether the roll that the rules want is part of this round, and not the first of the next."""
        if hand.calls % self.luck.calls or self.luck.opens_with_a_choice:
            return True
        return hand.losses_left is not None and self.luck.losses_left(spot) == hand.losses_left

    def _choosing(self, hand: Hand, spot: Spot) -> Hand:
        decision, luck = self.decision(hand), self.luck
        if len(decision.options) != 2 or luck.go not in decision.options or luck.stop not in decision.options:
            raise Unsuitable(words.NOT_TWO_MOVES)
        go, stop = (harmless(calling(self.whole.game.describe_move, decision, move)) for move in (luck.go, luck.stop))
        offer = Offer(harmless(decision.prompt), capitalised(go), capitalised(stop))
        return hand._replace(status=Status.CHOOSING, pot=self.pot_at(spot), offer=offer)

    def _chosen(self, hand: Hand, goes_on: bool) -> Hand:
        """The hand once its player has chosen, if there was a choice."""
        if hand.status is not Status.CHOOSING:
            return hand
        options, move = self.decision(hand).options, self.luck.go if goes_on else self.luck.stop
        hand = self._with_step(hand, str(options.index(move)))._replace(calls=0)
        if goes_on and isinstance(self.match(hand.steps).waiting, Chance):
            return hand._replace(status=Status.ROLLING)
        return self._leaving(hand, Status.STOPPED)

    def _leaving(self, hand: Hand, status: Status) -> Hand:
        """The hand out of this round, with the round's points added up."""
        spot, form = self.spot(hand), self.luck.form
        if spot.results is None:
            if form is Form.ONE_ROUND:
                raise Unsuitable(words.NO_WAY_TO_STOP)
            points = spot.numbers.get(self.luck.kept_in, 0)
        elif not self.ends_in_points:
            if form is Form.RACE and self._result(spot) != len(hand.rounds) + 1:
                raise Unsuitable(words.OUT_OF_STEP)
            return hand._replace(status=Status.FINISHED, pot=0, rounds=(*hand.rounds, None), result=self._result(spot))
        elif form is Form.ROUNDS:
            points, status = self._result(spot), Status.FINISHED
        else:
            points = hand.points + self._result(spot)
            if len(hand.rounds) + 1 == ROUNDS_OF_A_SHORT_GAME:
                status = Status.FINISHED
        return hand._replace(status=status, points=points, pot=0, rounds=(*hand.rounds, points - hand.points))

    def _in_next_round(self, hand: Hand) -> Hand:
        """The hand at the beginning of the next round, unless its game is over."""
        if hand.status is Status.FINISHED:
            return hand
        return self._entering(hand._replace(steps=()) if self.luck.form is Form.ONE_ROUND else hand)

    def _entering(self, hand: Hand) -> Hand:
        spot = self.spot(hand)
        if isinstance(spot.waiting, Decision):
            return self._choosing(hand._replace(calls=0), spot)
        losses_left = self.luck.losses_left(spot) if self.luck.form is Form.ROUNDS else None
        return hand._replace(status=Status.ROLLING, calls=0, losses_left=losses_left)


@kept
def hands_of(engine: Engine) -> Hands:
    """Raises Unsuitable if a class cannot play this game with the same dice."""
    return Hands(engine)


def _for_one_player(whole: Engine, luck: Luck) -> Engine:
    """The game that each pupil plays. It always has a goal, so that there is a best way to play it."""
    scenario, game = replace(whole.scenario, strategies={}), whole.game
    if luck.form is Form.RACE:
        race = race_of(whole.setup, luck, len(deciding_players(whole)) - 1)
        return engine_for(replace(scenario, game=race), whole.cache)
    if game.goal is None:
        results = list(whole.schema.names)
        result = luck.kept_in if luck.kept_in in results else next(iter(results), None)
        if result is None:
            raise Unsuitable(words.NO_SCORE)
        with_a_goal = type(type(game).__name__, (type(game),), {"goal": maximize(result), "__module__": __name__})
        scenario = replace(scenario, game=with_a_goal(**rules_of(game)))
    return engine_for(scenario, whole.cache)
