"""A short look along every path, before a simulation, so that it refuses the mistakes that theory would."""

from collections.abc import Mapping
from dataclasses import replace
from time import process_time
from typing import Any

from oddsmith._errors import NoTheory, OverBudget
from oddsmith._exact.explorer import Explorer
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat

_PATHS, _CALLS, _SECONDS = 30_000, 50, 2.0


class _Survey(Explorer):
    """Stops early if the rules or the strategies are slow, since a few simulated games should not have to wait."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        most = min(setup.budget.paths, setup.budget.turn_paths, _PATHS)
        budget = replace(setup.budget, paths=most, turn_paths=most, turn_calls=min(setup.budget.turn_calls, _CALLS))
        super().__init__(setup, seats, budget, needs_fractions=False)
        self._deadline = process_time() + _SECONDS

    def place(self, outcome: Any) -> int:
        if process_time() > self._deadline:
            raise OverBudget("The survey has had its time.")
        return super().place(outcome)


def survey(setup: Setup, seats: Mapping[str, Seat]) -> bool:
    """Raises the first fault among the paths nearest the start. Gives whether those were all the paths."""
    explorer = _Survey(setup, seats)
    try:
        explorer.explore()
    except NoTheory:
        explorer.verify()
        return False
    return True
