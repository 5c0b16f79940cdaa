"""A few quick games before any real work, to learn a game's results and to meet its plainest mistakes early."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from oddsmith._errors import OverBudget
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.goals import carried_tallies, goal_of
from oddsmith._questions.schema import Schema
from oddsmith._rules.cautions import Cautions, merged
from oddsmith._rules.faults import Fault, unrepeatable
from oddsmith._rules.identity import likeness
from oddsmith._rules.leaks import first_leak, leak_in
from oddsmith._rules.plays import Play, placed, play, replay
from oddsmith._rules.purity import forbidding_random, memory_fault
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import End, Stage, Turn
from oddsmith._sampling.direct import Direct
from oddsmith._sampling.stream import Stream
from oddsmith._study.set_order import refuse_set_order
from oddsmith._study.survey import shortest_fault
from oddsmith._values import Results

_GAMES, _GAMES_AFRESH, _EVENTS, _TURNS = 60, 10, 300, 300
_WHOLE_GAMES = 4


class Trial(NamedTuple):
    """What the trial games have shown. They are the same games every time, so this depends only on the scenario."""

    setup: Setup
    """With the results that they gave in its schema."""
    cautions: Cautions = ()
    falling: frozenset[str] = frozenset()
    """The tallies that were seen to fall."""
    totals: Results = {}
    """The tallies of the last of the games."""
    has_secrets: bool = False
    """Whether a player was seen to have a secret move or a card of their own."""


def tried(setup: Setup, seats: Mapping[str, Seat], solvers: frozenset[str], *, plays_games: bool) -> Trial:
    """The trial that a new engine makes. Nothing is solved yet, so the solvers move at random."""
    at_random = {**seats, **dict.fromkeys(solvers)}
    try:
        trial = trial_run(setup, at_random) if setup.at or plays_games else Trial(setup)
    except Fault as fault:
        raise shortest_fault(setup, {who: seat for who, seat in seats.items() if who not in solvers}, fault) from None
    has_no_code = setup.has_built_in_rules and not setup.memory.functions  # As a rule sheet has not.
    if not (setup.is_all_built_in or has_no_code):
        refuse_set_order(trial.setup, at_random)
    return trial


def trial_run(setup: Setup, seats: Mapping[str, Seat]) -> Trial:
    """Play a few games, stopping early if they are long."""
    events, falling, has_secrets = 0, set[str](), False
    cautions: Cautions = ()
    totals: Counter[str] = Counter()
    for game in range(_GAMES):
        if setup.is_all_built_in:  # Its tests have searched it for mistakes, so it is played only for its results.
            played = play(setup, seats, Stream(0, game), turns=min(setup.budget.turns, _TURNS))
            played = replace(played, setup=_after(setup, played.turns))
        else:
            played = watched_game(setup, seats, game, _TURNS)
        setup, cautions = played.setup, merged([*cautions, *played.cautions])
        totals = Counter()
        for turn in played.turns:
            totals.update(turn.tallies)
            falling.update(name for name, amount in turn.tallies.items() if amount < 0)
            has_secrets = has_secrets or any(event.seen_by for event in turn.events)
            events += turn.size
        if events > _EVENTS and (setup.schema.has_ended or game + 1 >= _WHOLE_GAMES):  # One may have got stuck.
            break
    return Trial(setup, cautions, frozenset(falling), totals, has_secrets)


def carrying_tallies(trial: Trial) -> Setup:
    """The setup for best play. If the goal is not a sum of the tallies, their totals must be part of the position."""
    setup = trial.setup
    if setup.goal is None or setup.goal.result not in setup.schema.derived:
        return setup
    if not setup.schema.has_ended:  # Without an End, its fields cannot be told from the tallies.
        explorer = Explorer(setup, {}, needs_fractions=False)
        with suppress(OverBudget):
            explorer.explore()
        setup = setup.knowing(explorer.schema)
    return replace(setup, carried=carried_tallies(goal_of(setup, setup.schema), setup.schema.fields, trial.falling))


def after_whole_games(setup: Setup) -> Schema:
    """The schema, widened by a few random games that are played to their ends however long they are."""
    schema, direct = setup.schema, Direct(setup, dict.fromkeys(setup.players), 0)
    for game in range(_WHOLE_GAMES):
        fields, tallies = direct.row(game)
        if fields is None:
            break
        schema = setup.widened(schema, dict(fields), dict(tallies))
    return schema


def watched_game(setup: Setup, seats: Mapping[str, Seat], game: int, most_turns: int) -> Play:
    """Play one game twice over, making sure that it uses no other chance, remembers nothing, and goes the same way.

    The play's `setup` knows what this game has shown.
    """

    def played() -> Play:
        return play(setup, seats, Stream(0, game), turns=min(setup.budget.turns, most_turns))

    memory = setup.memory
    with forbidding_random():
        watched = played()
    first = watched.turns
    before = memory.snapshot()
    second = played().turns
    if memory.changes(before):
        if found := memory_fault(memory, (partial(replay, setup, turn) for turn in first[:50])):
            raise placed(found.fault, setup, first[: found.replay + 1])
        if found := memory_fault(memory, [played]):  # It is a strategy that remembers, or a late turn.
            raise placed(found.fault, setup, first)
    _need_same(setup, first, second)
    if 0 < game <= _GAMES_AFRESH and memory.is_worth_forgetting():
        with memory.as_at_first():
            afresh = played().turns
        _need_same(setup, first, afresh)
    if any(event.hidden for turn in first for event in turn.events):
        leaking = first_leak(setup, seats, Stream(0, game), len(first))
        if leaking is not None:
            raise placed(leak_in(first[leaking]), setup, first[: leaking + 1])
    return replace(watched, setup=_after(setup, first))


def _after(setup: Setup, turns: tuple[Turn, ...]) -> Setup:
    schema = setup.schema
    for turn in turns:
        schema = setup.widened(schema, turn.outcome.results if isinstance(turn.outcome, End) else None, turn.tallies)
    first_state = turns[0].outcome
    if setup.at and not isinstance(first_state, End | Stage):
        return replace(setup, schema=schema, at=setup.read_at(first_state))
    return setup.knowing(schema)


def _need_same(setup: Setup, first: tuple[Turn, ...], second: tuple[Turn, ...]) -> None:
    for index, (turn, again) in enumerate(zip(first, second, strict=False)):
        if _told(turn) != _told(again):
            raise placed(unrepeatable(), setup, first[: index + 1])


def _told(turn: Turn) -> object:
    return [likeness(event.value) for event in turn.events], likeness(turn.outcome), turn.tallies
