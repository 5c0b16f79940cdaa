"""A game made ready to play: its declarations checked, its start moved to `at`, and each turn watched for mistakes."""

import dataclasses
import operator
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError, find
from oddsmith._questions.evaluation import DividedByZero, evaluate
from oddsmith._questions.parser import parse_expression
from oddsmith._questions.schema import Schema
from oddsmith._rules.declarations import assigned, declaration_faults, members_of, tally_names
from oddsmith._rules.faults import Fault, Place, as_fault, here, is_built_in
from oddsmith._rules.fields import field_of
from oddsmith._rules.game import Game
from oddsmith._rules.identity import Changeable, identity, is_fixed
from oddsmith._rules.memory import Memory
from oddsmith._rules.strategies import Strategy
from oddsmith._rules.table import Table
from oddsmith._rules.turns import START, Carried, End, state_of
from oddsmith._rules.weights import Weights
from oddsmith._values import named_parts, shortened

CARRIED = "total of "
"""Prefixes the End field that holds a carried tally."""
_MOST_CAUTIONS = 5
_Value = TypeVar("_Value")


class Setup:
    """One game, with one set of rules, from one starting position."""

    def __init__(self, game: Game, at: Mapping[str, Any] | None, budget: Budget, *, lenient: bool = False) -> None:
        if not isinstance(game, Game):
            hint = f": write {game.__name__}()" if isinstance(game, type) else ", such as Craps()"
            raise OddsmithError(f"This needs a game{hint}.")
        self.game = game
        self.at = dict(at or {})
        self.budget = budget
        self.carried: Mapping[str, Any] = {}
        """Tallies whose totals travel with the state, each up to a ceiling, because the goal is not a sum of them."""
        self.defined: Place | None = getattr(game, "_defined", None)
        for fault in declaration_faults(game):
            if not (lenient and fault.passable):
                raise fault
        self.players = tuple(game.players)
        self.goal = game.goal
        self.schema = Schema(game.results, {}, self.players)
        for name, text in game.derived.items():
            try:
                self.schema.derived[name] = parse_expression(text, budget)
            except OddsmithError as error:
                cure = "Write it in the question language."
                raise Fault(
                    f"The derived result {name!r} has a mistake. {error}", cure, assigned("derived", self.defined)
                ) from None
        self.schema.learn({}, tally_names(game))
        self._fields: Any = None
        self.watched: Iterable[Any] = ()
        """The strategies in play."""
        self.cautions: dict[Place | None, str] = {}
        """For each line that has been seen to do something doubtful but allowed, a note for whoever reads an answer."""

    @property
    def has_built_in_rules(self) -> bool:
        """Whether `start` and `turn` are those of a built-in game, which the user cannot edit."""
        modules = {getattr(method, "__module__", "") for method in (self.game.start, self.game.turn)}
        return all(module.startswith("oddsmith.") for module in modules)

    @cached_property
    def is_all_built_in(self) -> bool:
        """Whether the game and its strategies are all Oddsmith's own, which its tests have searched for mistakes."""
        owners = [type(self.game), *(play for play in self.watched if callable(play))]
        return all(getattr(owner, "__module__", "").startswith("oddsmith.games.") for owner in owners)

    @cached_property
    def memory(self) -> Memory:
        """All that the rules and the strategies could remember."""
        return Memory(self.game, [self.game.start, self.game.turn, *self.watched])

    def preserved(self, value: _Value) -> _Value:
        """A value as it is now, out of the reach of later changes."""
        return value if is_fixed(value) else self.memory.preserved(value)

    def note_caution(self, weights: Weights) -> None:
        """Keep the caution that some weights come with."""
        if len(self.cautions) < _MOST_CAUTIONS and (place := weights.place or here()) not in self.cautions:
            is_own = place and not is_built_in(place.file)
            where = f" ({Path(place.file).name}, line {place.line})" if place and is_own else ""
            self.cautions[place] = f"{weights.caution}{where}"

    @cached_property
    def _has_fuller_start(self) -> bool:
        """A subclass that changes the rules knows nothing of its parent's fuller states."""
        for base in type(self.game).__mro__:
            if vars(base).keys() & {"start", "turn", "_start_in_full"}:
                return "_start_in_full" in vars(base) and not self.goal
        return False

    def step(self, position: Any, table: Table, in_full: bool = False) -> Any:
        """Play one turn, or the start, and return the next position or an End."""
        try:
            if position is START or self.carried:
                outcome = self._special_step(position, table, in_full)
            else:
                outcome = self.game.turn(position, table)
        except (Exception, SystemExit) as error:
            raise as_fault(error) from None
        if outcome is None:
            raise Fault(
                f"`{'start' if position is START else 'turn'}` finished without returning anything.",
                "Return the next state (`return state` plays the same position again) or `End(...)`.",
            )
        return outcome

    def _special_step(self, position: Any, table: Table, in_full: bool) -> Any:
        before = [table._tallies.get(name, 0) for name in self.carried]
        if position is START:
            state = (self.game._start_in_full if in_full and self._has_fuller_start else self.game.start)(table)
            totals: tuple[Any, ...] = (0,) * len(self.carried)
            if self.at and state is not None:
                state = self._moved(state)
                table._tallies.clear()
        else:
            state, totals = self.game.turn(position.state, table), position.totals
        if not self.carried or state is None:
            return state
        added = [table._tallies.get(name, 0) - earlier for name, earlier in zip(self.carried, before, strict=True)]
        for (name, ceiling), total, amount in zip(self.carried.items(), totals, added, strict=True):
            if total == ceiling and amount < 0:
                raise NoTheory(f"The goal depends on the tally {name}, which rises and falls: keep it in the state.")
        totals = tuple(map(min, map(operator.add, totals, added), self.carried.values()))
        if isinstance(state, End):
            return End(**state.results, **{CARRIED + n: t for n, t in zip(self.carried, totals, strict=True)})
        return Carried(state, totals)

    def _moved(self, state: Any) -> Any:
        if isinstance(state, End):
            return state
        parts = named_parts(state)
        if not parts:
            raise OddsmithError("This game's state has no named fields to set. Make it a NamedTuple.")
        names = [find("state field", name, parts) for name in self.at]
        self.at = {n: field_of(type(state), n).read(v) for n, v in zip(names, self.at.values(), strict=True)}
        try:
            state = state._replace(**self.at) if isinstance(state, tuple) else dataclasses.replace(state, **self.at)  # type: ignore[attr-defined]
            self.game.validate(state)
        except ValueError as error:
            raise OddsmithError(f"That position cannot occur: {error}") from None
        return state

    def check_state(self, position: Any) -> Hashable:
        """The identity of a position, which must not be changeable."""
        if position is End:
            raise Fault("The turn returned `End` without brackets.", "Write `return End(win=True)`, for example.")
        try:
            return identity(position, lasting=self.memory.unique)
        except Changeable as error:
            raise Fault(
                f"The state {shortened(repr(state_of(position)))} is or holds a {type(error.args[0]).__name__}, "
                "which can be changed.",
                "Use a NamedTuple for the state, a tuple in place of a list or dict, and a frozenset for a set.",
            ) from None
        except RecursionError:
            raise Fault(
                "The state holds objects within objects, too deeply for Oddsmith to tell two states apart.",
                "Keep only plain values in the state, such as the number of a square in place of the square.",
            ) from None

    def check_end(self, end: End) -> None:
        """Make sure that an End has the same fields as the others."""
        if end.results.keys() == self._fields:
            return
        earlier = self._fields = end.results.keys() if self._fields is None else self._fields
        mine, theirs = ([name for name in names if not name.startswith(CARRIED)] for names in (end.results, earlier))
        if set(mine) != set(theirs):
            these, others = (", ".join(names) or "no fields" for names in (mine, theirs))
            raise Fault(
                f"This End has {these}, but another has {others}.",
                "Give every End the same fields, with None for one that does not apply.",
            )

    def learn(self, fields: Mapping[str, Any], tallies: Any = ()) -> None:
        """Add an End's fields and some tallies to the schema, in which each name must mean one thing."""
        words = self.schema
        words.learn({name: value for name, value in fields.items() if not name.startswith(CARRIED)}, tallies)
        ended, derived = words.fields.keys(), words.derived.keys()
        for name in sorted((ended & words.tallies) | (ended & derived) | (derived & words.tallies)):
            raise Fault(
                f"Two results are called {name!r}.",
                "Give End's fields, the tallies and the derived results different names.",
                self.defined,
            )

    def row(self, fields: Mapping[str, Any] | None, tallies: Mapping[str, Any]) -> dict[str, Any]:
        """Every result of one game. `fields` is None for a game that was cut off, which has only its tallies."""
        self.learn(fields or {}, tallies)
        words = self.schema
        known = {**(fields or {}), **tallies}

        def value(name: str) -> Any:
            if fields is None and (name in words.fields or name in words.derived):
                return None
            with suppress(DividedByZero):
                return evaluate(words.meaning(name), known) if name in words.derived else known.get(name, 0)
            return None

        return {name: value(name) for name in words.names}

    def own_strategies(self, player: str) -> dict[str, Strategy]:
        """The game's own strategies that this player may use."""
        return {
            name: getattr(self.game, name)
            for name, member in members_of(self.game).items()
            if getattr(member, "_strategy_for", False) in (None, player)
        }
