"""A few quick games before any real work, to learn a game's results and to meet its plainest mistakes early."""

from collections.abc import Mapping
from functools import partial

from oddsmith._rules.faults import unrepeatable
from oddsmith._rules.identity import likeness
from oddsmith._rules.leaks import first_leak, leak
from oddsmith._rules.plays import placed, play, replay
from oddsmith._rules.purity import forbidding_random, memory_faults
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import End, Turn
from oddsmith._sampling.stream import Stream

_GAMES, _GAMES_AFRESH, _EVENTS, _TURNS = 60, 10, 300, 300


def trial_run(setup: Setup, seats: Mapping[str, Seat]) -> set[str]:
    """Play the same few games every time, stopping early if they are long. Gives the tallies that were seen to fall."""
    events, falling = 0, set[str]()
    for game in range(_GAMES):
        for turn in watched_game(setup, seats, game, _TURNS):
            falling.update(name for name, amount in turn.tallies.items() if amount < 0)
            events += len(turn.events) + 1
        if events > _EVENTS:
            break
    return falling


def watched_game(setup: Setup, seats: Mapping[str, Seat], game: int, most_turns: int) -> tuple[Turn, ...]:
    """Play one game twice over, making sure that it uses no other chance, remembers nothing, and goes the same way."""

    def played() -> tuple[Turn, ...]:
        return play(setup, seats, Stream(0, game), turns=min(setup.budget.turns, most_turns)).turns

    memory = setup.memory
    with forbidding_random():
        first = played()
    before = memory.snapshot()
    second = played()
    if memory.changes(before):
        for index, fault in memory_faults(memory, (partial(replay, setup, turn) for turn in first[:50])):
            raise placed(fault, setup, first[: index + 1])
        for _, fault in memory_faults(memory, [played]):  # It is a strategy that remembers, or a late turn.
            raise placed(fault, setup, first)
    _need_same(setup, first, second)
    if 0 < game <= _GAMES_AFRESH and memory.is_worth_forgetting():
        with memory.as_at_first():
            afresh = played()
        _need_same(setup, first, afresh)
    if any(event.hidden for turn in first for event in turn.events):
        leaking = first_leak(setup, seats, Stream(0, game), len(first))
        if leaking is not None:
            raise placed(leak(), setup, first[: leaking + 1])
    for turn in first:
        setup.learn(turn.outcome.results if isinstance(turn.outcome, End) else {}, turn.tallies)
    return first


def _need_same(setup: Setup, first: tuple[Turn, ...], second: tuple[Turn, ...]) -> None:
    for index, (turn, again) in enumerate(zip(first, second, strict=False)):
        if _told(turn) != _told(again):
            raise placed(unrepeatable(), setup, first[: index + 1])


def _told(turn: Turn) -> object:
    return [likeness(event.value) for event in turn.events], likeness(turn.outcome), turn.tallies
