"""Puts a game's shortcut to use: asks it in public terms, checks what it says, and answers questions from that.

The verbs consult the shortcut first, and wherever it has no answer the general engine takes over. It stands beside the
plain rules, so tests hold each built-in one equal to them at sizes where both run.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Protocol

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory
from oddsmith._exact.amounts import Amount, Interval, clipped, ends_of
from oddsmith._exact.outcomes import answer_from
from oddsmith._exact.theory import Theory
from oddsmith._explain import steps as working
from oddsmith._explain.labels import Wording
from oddsmith._explain.outcome_steps import comes_to, figure, steps_from
from oddsmith._explain.terms import Math, Ratio
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.schema import Schema
from oddsmith._questions.syntax import ENDS, Expression, Query
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.game import Game
from oddsmith._rules.hooks import hook_of
from oddsmith._rules.plays import scripted
from oddsmith._rules.setup import Setup
from oddsmith._rules.shortcuts import Asked, Outcome, OutOf, Part, Shortcut, Situation, Step, Way
from oddsmith._rules.strategies import Decision, Seat, Strategy
from oddsmith._rules.turns import End, Turn, state_of
from oddsmith._rules.weights import Weights, needs_fraction
from oddsmith._sampling.runs import Simulator
from oddsmith._sampling.threads import Threads
from oddsmith._values import Number, Result, Results, shortened, written
from oddsmith._words import hooks as words

_LACKING = object()
_NEVER = Theory("exact", 0, Fraction(0))


class Seated(Protocol):
    """What a shortcut may learn from an engine: a game with its players in their seats."""

    @property
    def setup(self) -> Setup: ...
    @property
    def plays(self) -> Mapping[str, str | Strategy]: ...
    @property
    def named(self) -> Mapping[str, str | Strategy]: ...
    @property
    def seats(self) -> Mapping[str, Seat]: ...


def shortcut_of(game: Game) -> "CheckedShortcut | None":
    """A game's shortcut, if it has one that holds for the way it plays."""
    given = hook_of(game, Game.shortcut)()
    if given is None:
        return None
    if not isinstance(given, Shortcut | Iterable):
        raise Fault(*words.not_a_shortcut(given), game._defined)
    return CheckedShortcut(given if isinstance(given, Shortcut) else _UsualOutcomes(game))


class CheckedShortcut:
    """A shortcut as the engine uses it. Each method gives None where the general engine must take over."""

    def __init__(self, shortcut: Shortcut) -> None:
        self._shortcut = shortcut
        self.can_be_listed = shortcut.can_be_listed
        self.is_built_in = type(shortcut).__module__.startswith("oddsmith.games.")
        """If so the rules are a built-in game's, or just the same: they always end, and tests have searched them."""

    def theory(self, engine: Seated, query: Query) -> Theory | None:
        """The answer to a bound question."""
        outcomes = self._outcomes(engine, query)
        if outcomes is None:
            return None
        theory = answer_from(outcomes, query, partial(self._witness, engine, query))
        return None if theory is None else replace(theory, witness=theory.witness or None)

    def need_agreement(self, engine: Seated, query: Query, claimed: Theory, listed: Callable[[Query], Theory]) -> None:
        """Refuse a claim, or the table of results behind it, that differs from what listing the rules gives."""
        joint = _joint_distribution(query)
        with suppress(NoTheory):
            if table := self.theory(engine, joint):
                _need_the_same(engine.setup, joint, table, listed(joint))
        _need_the_same(engine.setup, query, claimed, listed(query))

    def explain(self, engine: Seated, query: Query, wording: Wording) -> list[working.Step] | None:
        """The method behind an answer that `theory` gave."""
        outcomes = self._outcomes(engine, query)
        if outcomes is None:
            return None
        own = calling(lambda: list(self._shortcut.steps(_Situation(engine), _Asked(query, engine.setup.schema))))
        if not own:
            own = [Step(words.LISTED_TITLE, words.LISTED)]
        steps = [_typeset(step) for step in own]
        return steps if own[-1].final else [*steps, *steps_from(outcomes, query, wording)]

    def values(self, decision: Decision) -> Sequence[Number] | None:
        """For each option, the goal's mean from here on if both players then play their best."""
        return _one_for_each_option(calling(self._shortcut.values, decision), decision, "values")

    def best(self, decision: Decision) -> Sequence[int] | None:
        """1 for each best option, and 0 for the rest."""
        best = _one_for_each_option(calling(self._shortcut.best, decision), decision, "best")
        return None if best is None else [int(each) for each in best]

    def guide(self, engine: Seated) -> list[str] | None:
        """Best play in words, if the game is played as usual."""
        is_usual = not (engine.setup.at or engine.named)
        lines = calling(self._shortcut.guide, _Situation(engine)) if is_usual else None
        return None if lines is None else calling(list, lines)

    def simulator(self, engine: Seated, seed: int, threads: Threads) -> Simulator | None:
        """A faster way to play the games of one seed."""
        games = calling(self._shortcut.games, _Situation(engine), seed) if self._covers(engine) else None
        if games is None:
            return None
        from oddsmith._sampling.coded import CodedGames  # Which loads NumPy.

        tallies = frozenset(engine.setup.schema.tallies)
        return CodedGames(games, tallies, threads if self._shortcut.can_use_threads else Threads())

    def too_large(self, engine: Seated, free: frozenset[str]) -> str | None:
        """Why the graph in which these players decide is certain to pass the budget, if that can be told at once."""
        return calling(self._shortcut.too_large, _Situation(engine), free)

    def always_ends(self, engine: Seated) -> bool:
        """Whether the shortcut shows that every game ends."""
        return self.is_built_in or self._outcomes(engine, Query("P(ends)", "P", ENDS)) is not None

    def _covers(self, engine: Seated) -> bool:
        """A shortcut is asked only about the usual start and strategies, unless it says that it allows for others."""
        if engine.named and self.is_built_in and self.can_be_listed and not engine.setup.is_all_built_in:
            return False  # Listing is what finds the mistakes in a user's own strategy.
        return self._shortcut.reads_situation or not (engine.setup.at or engine.named)

    def _outcomes(self, engine: Seated, query: Query) -> list[tuple[Results, Amount]] | None:
        """The possible outcomes, if they say all that the question needs, and say it exactly."""
        # Min, Max and Count range over every legal move, and best play makes only some of those.
        needs_other_games = query.measure in ("Min", "Max", "Count") and engine.setup.goal is not None
        if not self._covers(engine) or (needs_other_games and not self._shortcut.reads_situation):
            return None
        situation, asked, names = _Situation(engine), _Asked(query, engine.setup.schema), sorted(query.names)
        given = calling(lambda: [_checked(each) for each in self._shortcut.outcomes(situation, asked) or ()])
        needed = [results.get(name, _LACKING) for results, _ in given for name in names]
        if not given or any(value is _LACKING or isinstance(value, float) for value in needed):
            return None
        outcomes = [(results, chance) for results, chance in given if chance]
        may_be_partial = query.measure in ("Min", "Max") and not isinstance(self._shortcut, _UsualOutcomes)
        if self.is_built_in or may_be_partial:
            return outcomes
        low, high = ends_of(sum(chance for _, chance in outcomes))
        if not low <= 1 <= high:
            problem = f"The chances that the shortcut gives add up to {shortened(written(low), 40)}, not 1."
            raise Fault(problem, "Give every way in which the game can end, once each.", engine.setup.defined)
        return outcomes

    def _witness(self, engine: Seated, query: Query, results: Results) -> tuple[Turn, ...]:
        """The shortcut's example of some results, played by the rules themselves. It is empty if there is none."""
        inputs = calling(self._shortcut.example, _Situation(engine), results)
        if inputs is None:
            return ()
        turns = scripted(engine.setup, inputs)
        played = _results_of(turns, engine.setup.schema)
        if any(played.get(name) != results[name] for name in query.names):
            problem = f"The shortcut's example for {query.text} does not have the results that it stands for."
            raise Fault(problem, "Make `example` and `outcomes` agree with the rules.", engine.setup.defined)
        return turns


class _UsualOutcomes(Shortcut):
    """The shortcut of a game whose hook just gives outcomes."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _listed(self) -> list[Outcome]:
        """The hook is called afresh, so that a listing which was interrupted is never taken up half way."""
        given = hook_of(self._game, Game.shortcut)()
        return [] if given is None or isinstance(given, Shortcut) else list(given)

    def outcomes(self, situation: Situation, asked: Asked) -> list[Outcome]:
        return self._listed


def _need_the_same(setup: Setup, query: Query, claimed: Theory, listed: Theory) -> None:
    """Refuse a shortcut whose answer is not the one that comes from listing the rules."""
    if claimed.table is None or listed.table is None:
        if not _overlap(claimed, listed):
            raise Fault(*words.wrong_answer(query.text, _figure(claimed), _figure(listed)), setup.defined)
        return
    for value, chance in listed.table.items():
        if not _overlap(own := claimed.table.get(value, _NEVER), chance):
            problem = words.wrong_chance(",".join(sorted(query.names)), value, _figure(own), _figure(chance))
            raise Fault(*problem, setup.defined)


def _overlap(one: Theory, other: Theory) -> bool:
    if one.fraction is not None and other.fraction is not None:
        return one.fraction == other.fraction
    return math.isclose(one.value or 0, other.value or 0, rel_tol=1e-12, abs_tol=one.error + other.error)


def _figure(theory: Theory) -> Number | float | None:
    return theory.value if theory.fraction is None else theory.fraction


def _joint_distribution(query: Query) -> Query:
    """The question that asks for the chance of every combination of the results that another one needs."""
    parts = tuple(Expression("name", detail=name) for name in sorted(query.names))
    return Query(f"Dist(({', '.join(sorted(query.names))}))", "Dist", Expression("tuple", parts))


def _checked(outcome: Outcome) -> tuple[Results, Amount]:
    """An outcome with its results in their plain form, or a Fault that says what is wrong with it."""
    match outcome:
        case (Mapping() as results, int() | Fraction() | Interval() as chance) if ends_of(chance)[1] >= 0:
            return End(**results).results, clipped(chance, 0, 1)
    raise Fault(
        f"The shortcut gives {shortened(repr(outcome))}, which is not some results and their exact chance.",
        'Give pairs such as `({"total": 7}, Fraction(1, 6))`. A float may have been rounded, so it will not do.',
    )


def _one_for_each_option(given: Sequence[Number] | None, decision: Decision, method: str) -> Sequence[Number] | None:
    if given is None:
        return None
    if len(given) != len(decision.options) or not all(isinstance(each, int | Fraction) for each in given):
        problem = f"The shortcut's `{method}` gives {shortened(repr(given))} for {len(decision.options)} options."
        raise Fault(problem, "Give a whole number or a Fraction for each option.")
    return given


def _results_of(turns: Sequence[Turn], schema: Schema) -> Results:
    """The End fields and the tallies of a whole game."""
    end = turns[-1].outcome
    if not isinstance(end, End):
        raise Fault("The shortcut's outcomes and moves stop before the game ends.", "Give all that the table asks for.")
    tallies: dict[str, Number] = dict.fromkeys(schema.tallies, 0)
    for turn in turns:
        for name, amount in turn.tallies.items():
            tallies[name] = tallies.get(name, 0) + amount
    return {**tallies, **end.results}


class _Situation:
    """A `Situation`, which shows nothing else of the engine."""

    def __init__(self, engine: Seated) -> None:
        self._engine = engine
        self.at: Mapping[str, Any] = dict(engine.setup.at)
        self.budget: Budget = engine.setup.budget
        self.ways = {player: _way(play) for player, play in engine.plays.items()}
        self.named = frozenset(engine.named)

    def weights(self, decision: Decision) -> Sequence[int]:
        seat = self._engine.seats[decision.player]
        if seat is None:
            return [1] * len(decision.options)
        weights = seat(decision)
        if isinstance(weights, Weights) and weights.inexact is not None:
            raise needs_fraction(weights, None)
        return weights

    def state_after(self, inputs: Iterable[object]) -> Any:
        return state_of(scripted(self._engine.setup, inputs)[-1].position)


def _way(play: str | Strategy) -> Way:
    ways: tuple[Way, ...] = ("best", "exploit", "random")
    return next((way for way in ways if way == play), "other")


class _Asked:
    """An `Asked`, which shows nothing of a question's syntax."""

    def __init__(self, query: Query, schema: Schema) -> None:
        self._subject, self._schema = query.subject, schema
        self.text, self.measure, self.names = query.text, query.measure, query.names
        self.subject, _ = query.typed
        self.has_condition = query.given is not None

    def is_about(self, result: str) -> bool:
        return self._subject == self._schema.meaning(result)

    def value(self, results: Results) -> Result:
        value: Result = evaluate(self._subject, results)
        return value


def _typeset(step: Step) -> working.Step:
    table = tuple(tuple(_maths([cell]) for cell in row) for row in step.table)
    lines = tuple(_maths(line) for line in step.lines)
    return working.Step(step.title, step.text, table=table, marked=frozenset(step.marked), lines=lines)


def _maths(parts: Sequence[Part]) -> Math:
    line: Math = ()
    for part in parts:
        if isinstance(part, str):
            line += (part,)
        elif isinstance(part, OutOf):
            line += working.reducing(Ratio(part.ways, part.total))
        else:
            amount = part if isinstance(part, int | Fraction) else Interval(part.low, part.high)
            line = (*line[:-1], *comes_to(amount)) if line[-1:] == ("=",) else (*line, *figure(amount))
    return line
