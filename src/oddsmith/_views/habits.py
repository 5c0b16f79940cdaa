"""How predictable a person has been: how often they made each move, what followed what, and what that would cost."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from oddsmith._errors import NoTheory
from oddsmith._exact.plans import Plan
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game
from oddsmith._rules.identity import likeness
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match
from oddsmith._study.standoffs import situation
from oddsmith._values import Number
from oddsmith._views.habit_costs import Cost, cost_of_habits
from oddsmith._views.secret_rounds import Chosen, Fortune, Round, rounds_in
from oddsmith._words.habits import Known

_FORTUNES: tuple[Fortune, ...] = ("win", "loss", "tie")


class Share(NamedTuple):
    """Something happened so many `times` out of `of`. `best` is the share that best play would expect, if known."""

    times: int
    of: int
    best: Fraction | None


class Shares(NamedTuple):
    """Each move's share, by its words, of the choices that were made after seeing the same things."""

    situation: str
    moves: Sequence[tuple[str, Share]]


class Habits(NamedTuple):
    """`repeats` says how often a round opened as the one before did: in all, under None, and after each fortune."""

    games: int
    rounds: int
    shares: Sequence[Shares]
    repeats: Mapping[Fortune | None, Share]
    next_moves: Sequence[tuple[str, Shares]]
    """After each move, what opened the next round. It is empty unless every round opened with the same choice."""
    costs: Mapping[Known, Cost]
    has_best_play: bool
    is_a_round_a_game: bool


def habits_of(engine: Engine, played: Sequence[tuple[Match, str]], *, with_best_play: bool = True) -> Habits:
    """From some finished matches, oldest first, each with the player that the person was in it."""
    plan = _plan(engine) if with_best_play else None
    rounds = [each for match, player in played for each in rounds_in(match, player, plan)]
    return Habits(
        games=len(played),
        rounds=len(rounds),
        shares=_shares(engine.game, (choice for each in rounds for choice in each.choices)),
        repeats=_repeats(rounds),
        next_moves=_next_moves(engine.game, rounds),
        costs=_costs(plan, rounds) if plan and rounds else {},
        has_best_play=plan is not None,
        is_a_round_a_game=all(each.is_whole_game for each in rounds),
    )


def _plan(engine: Engine) -> Plan | None:
    if engine.setup.goal and len(engine.setup.players) == 2:
        with suppress(NoTheory):
            plan = engine.plan(frozenset(engine.plays))
            return plan if plan.secrets else None
    return None


def _chance_of(move: object, choice: Chosen) -> Number | None:
    """How likely best play was to make a move. It is None if that is not known."""
    if choice.mix is None:
        return None
    options = zip(choice.decision.options, choice.mix, strict=True)
    return sum(chance for option, chance in options if likeness(option) == likeness(move))


def _share(hoped: Sequence[tuple[object, Chosen]]) -> Share:
    """How many of some choices were the move that each is paired with."""
    times = sum(likeness(move) == likeness(choice.move) for move, choice in hoped)
    chances = [chance for move, choice in hoped if (chance := _chance_of(move, choice)) is not None]
    return Share(times, len(hoped), Fraction(sum(chances)) / len(chances) if chances else None)


def _words(game: Game, choice: Chosen, move: object) -> str:
    return str(calling(game.describe_move, choice.decision, move))


def _shares(game: Game, choices: Iterable[Chosen]) -> list[Shares]:
    """The choice that came up most often is first."""
    alike: Mapping[Hashable, list[Chosen]] = defaultdict(list)
    for choice in choices:
        alike[likeness(choice.decision.seen), frozenset(map(likeness, choice.decision.options))].append(choice)
    shares = []
    for group in sorted(alike.values(), key=len, reverse=True):
        decision = group[0].decision
        moves = [(_words(game, group[0], move), _share([(move, each) for each in group])) for move in decision.options]
        shares.append(Shares(situation(game, decision), moves))
    return shares


def _repeats(rounds: Sequence[Round]) -> dict[Fortune | None, Share]:
    hoped: Mapping[Fortune | None, list[tuple[object, Chosen]]] = defaultdict(list)
    for before, after in pairwise(rounds):
        last, choice = before.choices[0].move, after.choices[0]
        if likeness(last) in map(likeness, choice.decision.options):
            for fortune in {None, before.fortune}:
                hoped[fortune].append((last, choice))
    return {fortune: _share(hoped[fortune]) for fortune in (None, *_FORTUNES) if hoped[fortune]}


def _next_moves(game: Game, rounds: Sequence[Round]) -> list[tuple[str, Shares]]:
    openings = [each.choices[0] for each in rounds]
    if len(_shares(game, openings)) != 1:
        return []
    following: Mapping[str, list[Chosen]] = defaultdict(list)
    for before, after in pairwise(openings):
        following[_words(game, before, before.move)].append(after._replace(decision=openings[0].decision, mix=None))
    return [(words, _shares(game, choices)[0]) for words, choices in following.items()]


def _costs(plan: Plan, rounds: Sequence[Round]) -> dict[Known, Cost]:
    """Each round's clue is a tuple, which is empty for the first round."""
    last_moves = [(likeness(each.choices[0].move),) for each in rounds[:-1]]
    with_fortunes = [(*move, each.fortune) for move, each in zip(last_moves, rounds, strict=False)]
    costs = {
        Known.SHARES: cost_of_habits(plan, rounds),
        Known.LAST_MOVE: cost_of_habits(plan, rounds, [(), *last_moves]),
        Known.LAST_ROUND: cost_of_habits(plan, rounds, [(), *with_fortunes]),
    }
    return {known: cost for known, cost in costs.items() if cost}
