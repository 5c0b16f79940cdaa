"""Strategies as a class's rivals: what each would have done with the same dice, and does over many games.

A strategy may go on after the whole class has stopped. It then gets the lab's next rolls for that round. They are the
same for every strategy, and if the class used the lab's dice, they are the very rolls that it would have had.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from oddsmith._class.facts import with_few_states
from oddsmith._class.same_dice.class_game import ClassGame, Roll, labs_roll, roll_of
from oddsmith._class.same_dice.hands import ROUNDS_OF_A_SHORT_GAME, Hand, Hands, Status, hands_of
from oddsmith._class.same_dice.limited import limited_game, must_stop
from oddsmith._class.same_dice.luck import Form
from oddsmith._class.same_dice.spots import spot_of
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Query
from oddsmith._rules.strategies import Decision, Strategy
from oddsmith._sampling.stream import Stream
from oddsmith._study.ask import answer_all
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine, engine_for
from oddsmith._values import Number
from oddsmith._views.histograms import round_width
from oddsmith._words import same_dice as words

_MOST_STATES, _SIMULATED, _MOST_OWN = 60_000, 5_000, 4
_TRIED_GAMES, _TRIED_ROLLS = 30, 12
_POTS, _LIMITS = (1, 2, 4), (4, 8, 16, 32, 64)
"""In usual gains: where the fixed plans stop, and where the perfect player may have to."""


class _Plan(NamedTuple):
    """An engine in which a strategy plays, and any pot at which it must stop."""

    engine: Engine
    limit: Number | None = None


class Average(NamedTuple):
    """A strategy's mean over a class's whole game: from `theory`, or else from so many `simulated` games."""

    theory: Theory | None = None
    value: float | None = None
    simulated: int = 0
    limit: Number | None = None
    """The pot at which the perfect player must stop, if it cannot be worked out otherwise."""


class Rivals(NamedTuple):
    """Each strategy's hand, by its name, unless it could not be worked out.

    `extra` has, for each round, the rolls that only a strategy stayed in for.
    """

    hands: dict[str, Hand]
    extra: list[list[Roll]]


def rivals_of(whole: Engine, game: ClassGame, seed: int) -> Rivals:
    """Each strategy plays as many rounds as the class did."""
    rounds, played = [list(rolls) for rolls in game.rounds], {}
    for name, plan in _plans(whole).items():
        with suppress(OddsmithError):
            played[name] = _played(hands_of(whole), plan, rounds, seed)
    return Rivals(played, [rolls[len(shared) :] for rolls, shared in zip(rounds, game.rounds, strict=True)])


def _played(hands: Hands, plan: _Plan, rounds: Sequence[list[Roll]], seed: int) -> Hand:
    """Adds to `rounds` any further rolls that the strategy needs."""
    hand, seat, stream = hands.first, plan.engine.seats[hands.luck.player], Stream(seed, 2**32)
    for number, rolls in enumerate(rounds):
        hand, used = hands.in_next_round(hand) if number else hand, 0
        while hand.is_in:
            if hand.status is Status.CHOOSING and must_stop(hand.pot, plan.limit):
                hand = hands.chosen(hand, goes_on=False)
                continue
            if hand.status is Status.CHOOSING:
                decision = hands.decision(hand)
                weights = seat(decision) if seat else [1, 1]
                hand = hands.chosen(hand, decision.options[stream.among(list(accumulate(weights)))] == hands.luck.go)
                continue
            if used == len(rolls):
                rolls.append(roll_of(hands.chance(hand), labs_roll(hands.chance(hand), seed, number, used)))
            hand, used = hands.rolled(hand, rolls[used].text), used + 1
    return hand


def averages_of(whole: Engine) -> dict[str, Average]:
    """Each strategy's, by its name. One with exactly the average of an earlier one is taken for it, and left out."""
    averages: dict[str, Average] = {}
    exact: set[Fraction] = set()
    for name, (engine, limit) in _plans(whole).items():
        average = Average()
        with suppress(OddsmithError):  # Some game that the class never met may not fit.
            average = _average(hands_of(whole), engine, may_simulate=name != words.BEST)._replace(limit=limit)
        fraction = average.theory.fraction if average.theory else None
        if fraction not in exact or name == words.BEST:
            averages[name] = average
        if fraction is not None:
            exact.add(fraction)
    return averages


@kept
def _plans(whole: Engine) -> dict[str, _Plan]:
    """Each strategy's, by its name."""
    hands, plans = hands_of(whole), {}
    small = with_few_states(hands.engine, _MOST_STATES)
    for name, strategy in _strategies(hands):
        with suppress(OddsmithError):
            plans[name] = _Plan(small.changed({hands.luck.player: strategy}))
    if words.BEST in plans and hands.luck.form is not Form.RACE:
        with suppress(OddsmithError):
            plans[words.BEST] = _within_reach(hands, plans[words.BEST])
    return plans


def _within_reach(hands: Hands, best: _Plan) -> _Plan:
    """Best play, with a limit on its pot if it needs one. The limit doubles while that helps and can be solved."""
    if _average(hands, best.engine, may_simulate=False).theory or not (step := _usual_gain(hands)):
        return best
    scenario, cache, value = best.engine.scenario, best.engine.cache, None
    for times in _LIMITS:
        engine = engine_for(replace(scenario, game=limited_game(hands, times * step)), cache)
        before, value = value, _average(hands, engine, may_simulate=False).value
        if value is not None:
            best = _Plan(engine, times * step)
        if value in (None, before):
            break
    return best


def _strategies(hands: Hands) -> Iterator[tuple[str, str | Strategy]]:
    luck = hands.luck

    def stopping_at(least: Number | None) -> Strategy:
        """With None, it stops as soon as there is anything to keep."""

        def strategy(decision: Decision) -> object:
            if len(decision.options) == 1:
                return decision.options[0]
            pot = hands.pot_at(spot_of(hands.setup, decision))
            has_enough = pot is None or (pot != 0 if least is None else pot >= least)
            return luck.stop if has_enough else luck.go

        return strategy

    if step := _usual_gain(hands):
        yield words.AT_ONCE, stopping_at(None)
        yield from ((words.stop_at(times * step), stopping_at(times * step)) for times in _POTS)
    else:
        yield words.AT_ONCE, lambda decision: luck.stop if luck.stop in decision.options else luck.go
    own = list(hands.whole.setup.own_strategies(luck.player).items())[:_MOST_OWN]
    yield from ((words.own_strategy(name), strategy) for name, strategy in own)
    yield words.AT_RANDOM, "random"
    yield words.BEST, "best"


def _usual_gain(hands: Hands) -> Number | None:
    """A round number near what one good throw gains. There is none if a strategy cannot tell what is in its pot."""
    if hands.luck.form is Form.ONE_ROUND and (hands.goal.sign < 0 or hands.is_yes_or_no):
        return None
    gains = []
    for seed in range(_TRIED_GAMES):
        hand, rolls, pots = hands.first, 0, []
        while hand.status is not Status.FINISHED and rolls < _TRIED_ROLLS:
            if hand.status is Status.CHOOSING:
                if hand.pot != hands.pot_at(spot_of(hands.setup, hands.decision(hand))):
                    return None
                pots += [hand.pot] if hand.pot else []
                hand = hands.chosen(hand, goes_on=len(pots) % 2 == 1 or not hand.pot)
            elif hand.is_in:
                hand, rolls = hands.rolled(hand, labs_roll(hands.chance(hand), seed, 0, rolls)), rolls + 1
            else:
                hand = hands.in_next_round(hand)
        gains += pots[:1]
    if not gains or sum(gains) <= 0:
        return None
    return int(round_width(Fraction(7, 10) * sum(gains) / len(gains), is_whole=True))


def _average(hands: Hands, engine: Engine, *, may_simulate: bool) -> Average:
    times = ROUNDS_OF_A_SHORT_GAME if hands.luck.form is Form.ONE_ROUND else 1
    with suppress(NoTheory):
        theory = engine.theory(Query("", "E", engine.goal()))
        if theory.value is not None:
            fraction = None if theory.fraction is None else times * theory.fraction
            value = times * theory.value if fraction is None else float(fraction)
            return Average(replace(theory, value=value, fraction=fraction, error=times * theory.error), value)
    if not may_simulate:
        return Average()
    question = f"E({hands.goal.result})"
    estimate = answer_all(engine, [question], None, 0, beside=False, usual=_SIMULATED)[0].simulated
    if estimate is None or estimate.value is None:
        return Average()
    return Average(None, times * estimate.value, estimate.counted)
