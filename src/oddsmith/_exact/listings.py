"""Chooses how to list a game. Most are listed whole at a glance. For any other, the glance shows what is large."""

from collections.abc import Mapping
from dataclasses import replace

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import Boundless, OverBudget
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.known_turns import KnownTurns
from oddsmith._exact.refusals import TurnTooLarge, no_ceiling, seen_to_be_too_many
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


def whole_game(setup: Setup, seats: Mapping[str, Seat], known: KnownTurns | None = None) -> Explorer:
    """The graph of the whole game, or OverBudget. That is Boundless if its paths or its positions never run out."""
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
        return Explorer(setup, seats).explore()
    except OverBudget as refusal:
        saved.restore()
        if keeps_growing:
            raise Boundless(*refusal.args) from None
        raise


def _refuse_if_hopeless(glance: Explorer) -> bool:
    """Gives whether positions keep growing, if that is not enough to refuse them.

    Whoever has raised the limit on positions is taken to know better. With a small limit, listing is soon over.
    """
    setup, seats = glance.setup, glance.listing.seats
    is_small = any(getattr(setup.budget, name) < 10 * _GLANCE[name] for name in ("states", "paths", "megabytes"))
    if is_small or setup.budget.states > DEFAULT.states:
        return False
    from oddsmith._exact.growth import growth_of, has_too_many_positions

    growth = growth_of(setup, seats)
    if growth and growth.has_no_ceiling:
        raise no_ceiling(setup, growth.records)
    if has_too_many_positions(setup, seats):
        raise seen_to_be_too_many(setup, [glance.graph.label[node] for node in glance.positions[1:]])
    return growth is not None
