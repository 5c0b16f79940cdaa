"""Chooses how to list a game. Most are listed whole at a glance. For any other, the glance shows what is large."""

from collections.abc import Mapping
from dataclasses import replace

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import Boundless, OverBudget
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.known_turns import KnownTurns
from oddsmith._exact.refusals import (
    TurnTooLarge,
    no_ceiling,
    seen_to_have_too_many_paths,
    seen_to_have_too_many_positions,
)
from oddsmith._exact.surroundings import can_be_put_back
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.reach import Saved
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat

_GLANCE = {"states": 1_000, "paths": 3_000, "turn_paths": 2_000, "turn_calls": 40, "megabytes": 2}
_LONGER_GLANCE = _GLANCE | {"states": 10_000, "paths": 40_000}
_JUDGED_AFTER, _MANY_WAITING = 200, 100
_WIDE, _WORTH_SAVING = 50, 4
"""Outlooks are tried if a turn has so many paths on average, and kept if they take so many times fewer runs."""


def _within(limits: Mapping[str, int], budget: Budget) -> Budget:
    return replace(budget, **{name: min(most, getattr(budget, name)) for name, most in limits.items()})


class _Glance(Explorer):
    """Looks longer at a game with short turns and many positions, since to begin that again is a large share of it."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        super().__init__(setup, seats, _within(_GLANCE, setup.budget))

    def expand(self, node: int) -> None:
        if self._listed == _JUDGED_AFTER:
            waiting = len(self.positions) - self._listed
            if waiting > _MANY_WAITING and self.paths_to_a_position() < _WIDE:
                self.budget = _within(_LONGER_GLANCE, self.setup.budget)
        super().expand(node)

    def positions_met(self) -> list[object]:
        """In the order found, without the start."""
        return [self.graph.label[node] for node in self.positions[1:]]


def whole_game(setup: Setup, seats: Mapping[str, Seat], known: KnownTurns | None = None) -> Explorer:
    """The graph of the whole game, or OverBudget. That is Boundless if a chance might still be bounded."""
    reach = setup.memory.reach_now()
    if setup.is_all_built_in or not can_be_put_back(reach):
        return Explorer(setup, seats, known=known).explore()
    saved = Saved(reach)  # For after each search that may have stopped the rules in the middle of a turn.
    glance = _Glance(setup, seats)
    try:
        glance.explore()
    except OverBudget as refusal:
        if glance.budget == setup.budget:
            saved.restore()
            raise
        has_a_vast_turn = isinstance(refusal, TurnTooLarge)
    else:
        glance.budget = setup.budget
        return glance
    if has_a_vast_turn:
        saved.restore()
    glance.verify()
    try:
        keeps_growing = _refuse_if_hopeless(glance)
    finally:
        saved.restore()
    if has_a_vast_turn or glance.paths_to_a_position() >= _WIDE:
        from oddsmith._exact.outlooks.explorer import OutlookExplorer
        from oddsmith._exact.outlooks.marks import Marks

        most_runs = float("inf") if has_a_vast_turn else glance.paths_to_a_position() / _WORTH_SAVING
        try:
            if marks := Marks(setup):
                return OutlookExplorer(setup, seats, marks).list_all(most_runs)
        except Doubt:
            pass
        finally:
            saved.restore()
    try:
        _refuse_if_paths_are_too_many(glance)
    finally:
        saved.restore()
    try:
        return Explorer(setup, seats).explore()
    except OverBudget as refusal:
        saved.restore()
        if keeps_growing:
            raise Boundless(*refusal.args) from None
        raise


def _is_worth_a_search(budget: Budget) -> bool:
    """Whoever has raised the limit on positions is taken to know better. With a small limit, listing is soon over."""
    is_small = any(getattr(budget, name) < 10 * _GLANCE[name] for name in ("states", "paths", "megabytes"))
    return not is_small and budget.states <= DEFAULT.states


def _refuse_if_hopeless(glance: _Glance) -> bool:
    """Gives whether positions keep growing, if that is not enough to refuse them."""
    setup, seats = glance.setup, glance.listing.seats
    if not _is_worth_a_search(setup.budget):
        return False
    from oddsmith._exact.census import Census
    from oddsmith._exact.growth import growth_of

    growth = growth_of(setup, seats)
    if growth and growth.has_no_ceiling:
        raise no_ceiling(setup, growth.records)
    if Census(setup, seats).finds_too_many_positions():
        raise seen_to_have_too_many_positions(setup, glance.positions_met())
    return growth is not None


def _refuse_if_paths_are_too_many(glance: _Glance) -> None:
    """Outlooks follow many paths as one, so this is only for a game that will have every path listed."""
    setup = glance.setup
    if not _is_worth_a_search(setup.budget):
        return
    from oddsmith._exact.census import Census

    if Census(setup, glance.listing.seats).finds_too_many_paths():
        raise seen_to_have_too_many_paths(setup, glance.positions_met())
