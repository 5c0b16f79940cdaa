"""The protocol by which a game that is too large for the general engine brings faster methods of its own.

A game defines `_shortcut(self)`, returning a Shortcut. The verbs consult it first, and wherever it returns None the
general engine takes over. It stands beside the plain rules, and tests hold the two equal at sizes where both run. A
game with a shortcut always ends, and declares its `results`.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Step
from oddsmith._questions.syntax import Query
from oddsmith._rules.game import Game, rule_fields
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.runs import Simulator
from oddsmith._values import Number

if TYPE_CHECKING:
    from oddsmith._study.engine import Engine


class Shortcut:
    """Every method may be left as it is. Any may raise NoTheory, where the general engine would be of no use either."""

    def theory(self, engine: "Engine", query: Query) -> Theory | None:
        """The answer to a bound question."""
        return None

    def explain(self, engine: "Engine", query: Query) -> Sequence[Step] | None:
        """The method behind an answer that `theory` gave."""
        return None

    def values(self, decision: Decision) -> Sequence[Number] | None:
        """For each option, the goal's mean from here on if both players then play their best."""
        return None

    def best(self, decision: Decision) -> Sequence[int] | None:
        """1 for each option that `values` would rank best, and 0 for the rest."""
        return None

    def simulator(self, engine: "Engine", seed: int) -> Simulator | None:
        """A kernel that gives the rows of the plain rules. It is asked for only by a long run."""
        return None

    def too_large(self, engine: "Engine", free: frozenset[str]) -> str | None:
        """Why the graph in which these players decide is certain to pass the budget, if that can be told at once."""
        return None


def shortcut_of(game: Game) -> Shortcut | None:
    """A subclass that changes more than the rules' defaults is another game, for which the shortcut would be wrong."""
    harmless = {*rule_fields(type(game)), "questions", "describe", "describe_move", "picture", "_defined"}
    for base in type(game).__mro__:
        members: Mapping[str, Any] = vars(base)
        if "_shortcut" in members:
            return members["_shortcut"](game)  # type: ignore[no-any-return]
        if any(
            name not in harmless and not name.startswith("__") and hasattr(super(base, game), name) for name in members
        ):
            return None
        if "__post_init__" in members:
            return None
    return None
