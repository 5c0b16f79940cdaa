"""A few quick games before any real work, to learn a game's results and to meet its plainest mistakes early."""

from collections.abc import Mapping

from oddsmith._rules.match import play
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import End
from oddsmith._sampling.stream import Stream

_GAMES, _EVENTS, _TURNS = 60, 400, 2_000


def trial_run(setup: Setup, seats: Mapping[str, Seat]) -> set[str]:
    """Play the same few games every time, stopping early if they are long. Gives the tallies that were seen to fall."""
    events, falling = 0, set[str]()
    for game in range(_GAMES):
        for turn in play(setup, seats, Stream(0, game), turns=min(setup.budget.turns, _TURNS)).turns:
            setup.learn(turn.outcome.results if isinstance(turn.outcome, End) else {}, turn.tallies)
            falling.update(name for name, amount in turn.tallies.items() if amount < 0)
            events += len(turn.events) + 1
        if events > _EVENTS:
            break
    return falling
