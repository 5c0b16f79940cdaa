"""Theory for a game whose paths or positions never run out: a chance from its likeliest games, and no mean."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from oddsmith._errors import Boundless, NoTheory
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Query
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._study.cache import HasCache, kept
from oddsmith._study.graph_answers import of_chain
from oddsmith._words import no_theory

if TYPE_CHECKING:
    from oddsmith._exact.cut_off import Likeliest


class _Engine(HasCache, Protocol):
    setup: Setup
    solvers: frozenset[str]
    seats: dict[str, Seat]

    def explorer(self, free: frozenset[str], /) -> Explorer: ...


@kept
def _likeliest(engine: _Engine) -> "Likeliest | None":
    """Best play needs the whole game, so a solver has no seat here, and must have no choice to make."""
    from oddsmith._exact.cut_off import likeliest_games

    seats: Mapping[str, Seat] = {player: seat for player, seat in engine.seats.items() if player not in engine.solvers}
    with suppress(NoTheory):
        return likeliest_games(engine.setup, seats)
    return None


def from_likeliest_games(engine: _Engine, query: Query, refusal: Boundless) -> Theory:
    """A bounded chance or table. For anything else, the refusal is raised again with the reason that it stands."""
    from oddsmith._exact.cut_off import bounded_chance

    games = _likeliest(engine)
    is_chance = query.measure in ("P", "Dist") or (query.measure == "E" and query.subject.is_event)
    if games and not games.cut_off:  # They were all the games, after all.
        return of_chain(games.chain, query, engine.setup.budget, games.explorer.schema.tallies)
    if games and is_chance:
        with suppress(NoTheory):
            return bounded_chance(games, query)
    if not games:
        raise refusal
    raise Boundless(f"{no_theory.CONDITION_MAY_BE_CUT_OFF if is_chance else no_theory.MEAN_IS_NOT_BOUNDED} {refusal}")


def explorer_used(engine: _Engine, free: frozenset[str]) -> Explorer:
    """The explorer that theory's answers came from: the whole game's, or that of its likeliest games."""
    try:
        return engine.explorer(free)
    except Boundless:
        if games := _likeliest(engine):
            return games.explorer
        raise
