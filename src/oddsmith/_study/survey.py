"""Short looks along every path from the start, for the mistakes that a few random games may miss."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from time import monotonic, process_time
from typing import NamedTuple

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OverBudget
from oddsmith._exact.explorer import Explorer
from oddsmith._questions.schema import Schema
from oddsmith._rules.cautions import Cautions
from oddsmith._rules.faults import Fault, Unrepeatable
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import Outcome

_PATHS, _CALLS, _SECONDS = 30_000, 50, 2.0
_PATHS_IN_A_SEARCH, _PATHS_FOR_RESULTS = 300_000, 30_000
_MEGABYTES = 20
"""A number in the state may double its length at every turn."""
_A_MOMENT = Budget(states=2_000, paths=10_000, turn_paths=10_000)


class Survey(NamedTuple):
    """What a survey that met no fault has found."""

    is_whole: bool
    """Whether it followed all the paths that there are."""
    cautions: Cautions


def _light(budget: Budget) -> Budget:
    return replace(budget, megabytes=min(budget.megabytes, _MEGABYTES))


class _Surveyor(Explorer):
    """Stops early if the rules or the strategies are slow, since a few simulated games should not have to wait."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        most = min(setup.budget.paths, setup.budget.turn_paths, _PATHS)
        budget = replace(setup.budget, paths=most, turn_paths=most, turn_calls=min(setup.budget.turn_calls, _CALLS))
        super().__init__(setup, seats, _light(budget), needs_fractions=False)
        self._deadline, self._soonest = process_time() + _SECONDS, monotonic() + _SECONDS

    def place(self, outcome: Outcome) -> int:
        # The processor's clock is slow to read, and cannot run out before the ordinary one has.
        if monotonic() > self._soonest and process_time() > self._deadline:
            raise OverBudget
        return super().place(outcome)


def survey(setup: Setup, seats: Mapping[str, Seat]) -> Survey:
    """Raise the first fault among the paths nearest the start, so that a simulation refuses what theory would."""
    explorer = _Surveyor(setup, seats)
    try:
        explorer.explore()
    except NoTheory:
        explorer.verify()
        return Survey(False, explorer.listing.cautions)
    return Survey(True, explorer.listing.cautions)


def is_small(setup: Setup, seats: Mapping[str, Seat], budget: Budget = _A_MOMENT) -> bool:
    """Whether all of a game can be listed in a moment."""
    try:
        Explorer(setup, seats, _light(budget)).explore()
    except NoTheory:
        return False
    return True


def _searched(setup: Setup, seats: Mapping[str, Seat], paths: int = _PATHS_IN_A_SEARCH) -> Explorer:
    budget = replace(setup.budget, paths=min(setup.budget.paths, paths), turn_paths=min(setup.budget.turn_paths, paths))
    explorer = Explorer(setup, seats, _light(budget), needs_fractions=False)
    with suppress(NoTheory):
        explorer.explore()
    return explorer


def nearest_results(setup: Setup) -> Schema:
    """The schema, widened by the results nearest the start. It serves a game that is too large to list whole."""
    return _searched(setup, {}, _PATHS_FOR_RESULTS).schema


def shortest_fault(setup: Setup, seats: Mapping[str, Seat], fault: Fault) -> Fault:
    """A fault met in random play; or, if a short search finds one, the fault that the shortest play reaches."""
    try:
        _searched(setup, seats)
    except Unrepeatable:
        pass  # That one says the least.
    except Fault as nearer:
        return nearer
    return fault
