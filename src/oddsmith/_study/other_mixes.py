"""Finds whether an answer depends on which of several equally good mixes a perfect player uses.

The answer is worked out again with mixes that are picked at random from all the best ones. If it depends on the choice
at all, it is all but certain to come out differently.
"""

from contextlib import suppress

from oddsmith._errors import NoTheory
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.plans import Plan
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Query
from oddsmith._study.cache import kept
from oddsmith._study.engine import EXTREMES, Engine, Players
from oddsmith._words import secrets as words


class _WithOtherMixes(Engine):
    """The same scenario, in which `best` plays other mixes."""

    def __init__(self, usual: Engine) -> None:
        self._usual = usual
        super().__init__(usual.scenario, usual.cache, usual.whole)

    def explorer(self, free: Players) -> Explorer:
        return self._usual.explorer(free) if len(free) == 2 else super().explorer(free)

    def plan(self, free: Players) -> Plan:
        return _other_plan(self._usual) if len(free) == 2 else super().plan(free)


@kept
def _other_plan(engine: Engine) -> Plan:
    usual = engine.plan(frozenset(engine.plays))
    return Plan(usual.explorer, usual.goal, like=usual)


@kept
def _with_other_mixes(engine: Engine) -> Engine:
    return _WithOtherMixes(engine)


def notes_on_mixes(engine: Engine, query: Query, theory: Theory) -> tuple[str, ...]:
    """A note, if theory's answer to a question would be different with other best strategies."""
    plays = engine.named if query.measure in EXTREMES else engine.plays
    if "best" not in plays.values() or len(engine.plays) != 2 or engine.trusted_shortcut:
        return ()
    if not engine.has_secrets and len(engine.deciders) < 2:  # It is not worth solving the game only to find out.
        return ()
    with suppress(NoTheory):
        engine, query = engine.for_theory(query)
        plan = engine.plan(frozenset(engine.plays))
        if not plan.secrets or (len(engine.solvers) == 2 and engine.is_goal(query, plan.explorer.schema)):
            return ()
        try:
            if _other_plan(engine).mixes == plan.mixes:
                return ()
            return () if _agree(theory, _with_other_mixes(engine).theory(query)) else (words.DEPENDS_ON_THE_MIX,)
        except NoTheory:
            return (words.MAY_DEPEND_ON_THE_MIX,)
    return ()


def _agree(one: Theory, other: Theory) -> bool:
    if one.table is not None and other.table is not None:
        return one.table.keys() == other.table.keys() and all(
            _agree(one.table[key], other.table[key]) for key in one.table
        )
    if one.fraction is not None and other.fraction is not None:
        return one.fraction == other.fraction
    assert one.value is not None and other.value is not None
    return one.value == other.value or abs(one.value - other.value) <= one.error + other.error
