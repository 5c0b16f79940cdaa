"""What a question is about: a game with its rules, the players' strategies, a starting position and a budget."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import OddsmithError, find
from oddsmith._rules.game import Game, Question, rule_fields, rules_of
from oddsmith._rules.identity import likeness
from oddsmith._rules.seats import Strategies


@dataclass(frozen=True, eq=False)
class Scenario:
    """Everything that an answer depends on, apart from the question. It can be sent to another process."""

    game: Game
    strategies: Strategies = field(default_factory=dict)
    at: Mapping[str, object] = field(default_factory=dict)
    budget: Budget = DEFAULT

    def __post_init__(self) -> None:
        if isinstance(self.game, type):
            raise OddsmithError(f"This needs a game: write {self.game.__name__}().")
        if not isinstance(self.game, Game):
            raise OddsmithError("This needs a game, such as Craps().")

    @cached_property
    def key(self) -> Hashable:
        """Equal for scenarios that must have the same answers. A game's own `==` is not asked, since it may lie."""
        return likeness((type(self.game), rules_of(self.game), dict(self.strategies), dict(self.at))), self.budget

    def with_strategies(self, strategies: Strategies) -> "Scenario":
        """The same game and position, with some players' strategies replaced."""
        return replace(self, strategies={**self.strategies, **strategies})

    def for_question(self, question: Question) -> "Scenario":
        """The scenario that a question is about, since it may have rules, a position or strategies of its own."""
        names = rule_fields(type(self.game))
        rules = {find("rule", name, names): value for name, value in (question.rules or {}).items()}
        game = replace(self.game, **rules) if rules else self.game
        return replace(self.with_strategies(question.strategies or {}), game=game, at=question.at or self.at)
