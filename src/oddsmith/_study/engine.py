"""A game with its players' strategies and a starting position, and everything worked out about it so far."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import NoTheory, OddsmithError, OverBudget, find
from oddsmith._exact.amounts import Amount, Interval, ends_of
from oddsmith._exact.chains import Endless, absorbing
from oddsmith._exact.distributions import distribution
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.extremes import count, extreme
from oddsmith._exact.goals import carried_tallies, goal_of
from oddsmith._exact.graph import Graph
from oddsmith._exact.means import mean
from oddsmith._exact.plans import Plan, float_slack
from oddsmith._exact.theory import Theory, table_of, theory_of
from oddsmith._questions.parser import parse_question
from oddsmith._questions.schema import UnknownResult
from oddsmith._questions.syntax import Expression, Query
from oddsmith._rules.faults import Fault, Unrepeatable
from oddsmith._rules.game import Game, Question
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat, Strategy, seat
from oddsmith._rules.turns import START
from oddsmith._study.cache import Cache
from oddsmith._study.scenario import Scenario, Strategies
from oddsmith._study.set_order import refuse_set_order
from oddsmith._study.shortcuts import shortcut_of
from oddsmith._study.survey import survey
from oddsmith._study.trial import trial_run

SOLVED = ("best", "exploit")
_Work = TypeVar("_Work")


def strategy_names(setup: Setup, player: str) -> list[str]:
    """The strategies that a player may name."""
    solvable = setup.goal is not None and len(setup.players) <= 2
    return list(dict.fromkeys([*(SOLVED if solvable else ()), "random", *setup.own_strategies(player)]))


def named_strategies(setup: Setup, strategies: Strategies) -> dict[str, str | Strategy]:
    """Each strategy given, as a function or as the name of one that every game has."""
    named = {}
    for given, play in strategies.items():
        player = find("player", given, setup.players)
        names = strategy_names(setup, player)
        if play in SOLVED and play not in names:
            why = "has more than two players" if setup.goal else "has no `goal`"
            raise OddsmithError(f"There is no {play!r} strategy, because this game {why}.")
        name = "" if callable(play) else find(f"strategy for {player}", play, names)
        named[player] = setup.own_strategies(player).get(name, name or play)
    return named


class Engine:
    """Graphs and plans are made when first needed and then kept, as is a failure to make one."""

    def __init__(self, scenario: Scenario, cache: Cache) -> None:
        self.scenario, self.cache = scenario, cache
        game, strategies, at, self.budget = scenario.game, scenario.strategies, scenario.at, scenario.budget
        self.setup = setup = Setup(game, at, self.budget)
        self.game, self.schema = game, setup.schema
        self.named = named_strategies(setup, strategies or {})
        setup.watched = self.named.values()
        self.plays = {player: self.named.get(player, strategy_names(setup, player)[0]) for player in setup.players}
        self.solvers = frozenset(player for player, play in self.plays.items() if play in SOLVED)
        if list(self.plays.values()) == ["exploit", "exploit"]:
            raise OddsmithError("Both players cannot be 'exploit': it is the best reply to a strategy that is fixed.")
        self.seats = {player: self._seat(player) for player in setup.players}
        self._kept: dict[Hashable, Any] = {}
        self._nearby: dict[frozenset[str], Plan] = {}
        self._leaned_on_floats = False
        self.shortcut = shortcut_of(game)
        unsolved = self.seats | dict.fromkeys(self.solvers)
        try:
            falling = trial_run(setup, unsolved) if at or not self.shortcut else set()
        except Fault as fault:
            raise self.shortest(fault) from None
        if not setup.is_all_built_in:
            refuse_set_order(setup, unsolved)
        if self.solvers and setup.goal and not self.shortcut and setup.goal.result in self.schema.derived:
            if not self.schema.fields:
                with suppress(OverBudget):
                    Explorer(setup, {}, needs_fractions=False).explore()
            setup.carried = carried_tallies(self.goal(), self.schema.fields, falling)

    def _seat(self, player: str) -> Seat:
        play = self.plays[player]
        if callable(play):
            return seat(play)
        free = frozenset(self.setup.players if play == "best" else [player])
        return None if play == "random" else partial(self._best_moves, free)

    @property
    def strategies(self) -> dict[str, str]:
        """The name of each player's strategy."""
        return {
            player: play if isinstance(play, str) else getattr(play, "__name__", "given")
            for player, play in self.plays.items()
        }

    @staticmethod
    def of(
        game: Game,
        strategies: Strategies | None = None,
        at: Mapping[str, Any] | None = None,
        budget: Budget | None = None,
    ) -> "Engine":
        """The engine for the arguments that every verb takes, with a cache of its own."""
        return engine_for(Scenario(game, dict(strategies or {}), dict(at or {}), budget or DEFAULT), Cache())

    def changed(self, strategies: Strategies) -> "Engine":
        """The engine for the same game and position, with some strategies replaced."""
        return engine_for(self.scenario.with_strategies(strategies), self.cache)

    def for_question(self, question: Question) -> "Engine":
        """The engine for a question that may have rules, a position or strategies of its own."""
        if not (question.rules or question.at or question.strategies):
            return self
        return engine_for(self.scenario.for_question(question), self.cache)

    @property
    def at(self) -> Mapping[str, Any]:
        """The starting position's fields, spelled and typed as the game's state has them."""
        return self.setup.at

    def shortest(self, fault: Fault) -> Fault:
        """A fault met in random play; or, if a short search finds one, the fault that the shortest play reaches."""
        small = replace(self.budget, paths=min(self.budget.paths, 300_000))
        try:
            Explorer(
                self.setup, self.seats_of(self.plays.keys() - self.solvers), small, needs_fractions=False
            ).explore()
        except Fault as nearer:
            return fault if isinstance(nearer, Unrepeatable) else nearer  # That one says the least.
        except NoTheory:
            pass
        return fault

    def survey(self) -> None:
        """Refuse, before simulating, the mistakes that theory would soon meet. A listed graph has shown them."""
        listed = (kept for kept in self._kept.values() if isinstance(kept, Explorer))
        if self.setup.is_all_built_in or self.shortcut or any(listed):
            return
        is_whole = self.keeping("survey", partial(survey, self.setup, self.seats_of(self.plays.keys() - self.solvers)))
        if is_whole and self.deciders:
            with suppress(NoTheory):
                self.plan(self.deciders)  # Which checks the goal.

    @property
    def cautions(self) -> tuple[str, ...]:
        """Notes on what the rules have been seen to do that is allowed, but may be a slip."""
        return tuple(dict.fromkeys(self.setup.cautions.values()))

    def bind(self, text: str) -> Query:
        """A question, read and tied to this game's results."""
        query = parse_question(text, self.budget)
        try:
            return self.schema.bind(query)
        except UnknownResult:
            if self.schema.declared:
                raise
        with suppress(NoTheory):  # A few trial games may have missed it.
            self.explorer(frozenset(self.plays))
        return self.schema.bind(query)

    def goal(self) -> Expression:
        """The goal's result, bound."""
        return goal_of(self.setup)

    def is_yes_or_no(self, subject: Expression) -> bool:
        """Whether a bound expression has only been seen to be true or false."""
        examples = self.schema.fields.get(subject.detail, [0]) if subject.kind == "name" else [0]
        return subject.is_event or {type(value) for value in examples} - {type(None)} == {bool}

    def keeping(self, key: Hashable, work: Callable[[], _Work]) -> _Work:
        """Do some work once."""
        if key not in self._kept:
            try:
                self._kept[key] = work()
            except NoTheory as failure:
                self._kept[key] = type(failure)(*failure.args)  # Without the traceback, which holds the whole graph.
        if isinstance(kept := self._kept[key], NoTheory):
            raise type(kept)(*kept.args)
        return kept  # type: ignore[no-any-return]

    def seats_of(self, players: Iterable[str]) -> dict[str, Seat]:
        """The seats of some of the players."""
        return {player: self.seats[player] for player in players}

    def explorer(self, free: frozenset[str]) -> Explorer:
        """The graph in which these players decide, and the others follow their strategies."""
        if self.shortcut and ("graph", free) not in self._kept and (reason := self.shortcut.too_large(self, free)):
            raise OverBudget(reason)
        return self.keeping(("graph", free), Explorer(self.setup, self.seats_of(self.plays.keys() - free)).explore)

    def legal(self) -> Explorer:
        """The graph of all legal play, within the strategies that were named."""
        return self.explorer(frozenset(self.plays.keys() - self.named.keys()))

    def plan(self, free: frozenset[str]) -> Plan:
        """Best play for these players."""
        return self.keeping(("plan", free), lambda: Plan(self.explorer(free), self.goal()))

    def plan_at(self, free: frozenset[str], position: Any, budget: Budget) -> Plan:
        """The plan for the whole game, or if that is too large, for play from the position actually reached."""
        try:
            return self.plan(free)
        except OverBudget as refusal:
            whole = OverBudget(*refusal.args)
            if position is START:
                raise
        if free not in self._nearby or not self._nearby[free].covers(position):
            explorer = Explorer(self.setup, self.seats_of(self.plays.keys() - free), budget)
            try:
                self._nearby[free] = Plan(explorer.explore([position]), self.goal())
            except OverBudget:
                raise whole from None
        return self._nearby[free]

    def _best_moves(self, free: frozenset[str], decision: Decision) -> Sequence[int]:
        if len(decision.options) == 1:
            return [1]
        if self.shortcut and len(free) == len(self.plays) and (best := self.shortcut.best(decision)):
            return best
        # A solve for every simulated game is only worth waiting for if it is small.
        small = replace(self.budget, states=self.budget.states // 10 + 1, paths=self.budget.paths // 10 + 1)
        plan = self.plan_at(free, decision._position, small)
        self._leaned_on_floats = self._leaned_on_floats or plan.solution is None
        return plan.weights(decision)

    @property
    def deciders(self) -> frozenset[str]:
        """The players whose moves, in the game as it is played, are read straight from one plan."""
        exploiters = frozenset(player for player, play in self.plays.items() if play == "exploit")
        return exploiters or (self.solvers if len(self.solvers) == len(self.plays) else frozenset())

    def need_certain_seats(self) -> None:
        """Refuse to build on a seat whose ties were judged in floats."""
        if self._leaned_on_floats and len(self.deciders) < len(self.solvers):
            raise NoTheory(
                "Best play was found in floats, which cannot prove two moves equal, so its result against another "
                "strategy cannot be bounded."
            )

    def chain(self) -> Graph:
        """The game as it is played, with no decisions left in it."""
        free = self.deciders
        chain = self.plan(free).chain if free else self.keeping("chain", lambda: absorbing(self.explorer(free).graph))
        self.need_certain_seats()
        return chain

    def may_not_end(self) -> bool:
        """Whether some games go on for ever."""
        if self.shortcut:
            return False
        if not self.explorer(self.deciders).graph.has_loops:
            return False
        if self.deciders and (solution := self.plan(self.deciders).solution) and not solution.may_stay:
            return False
        chain = self.chain()
        return any(isinstance(chain.label[node], Endless) for node in chain.ends)

    def is_goal(self, query: Query) -> bool:
        """Whether a question asks for the goal's mean."""
        asks_mean = query.measure == "E" or (query.measure == "P" and self.is_yes_or_no(query.subject))
        return bool(self.setup.goal) and asks_mean and query.given is None and query.subject == self.goal()

    def theory(self, query: Query) -> Theory:
        """The answer to a bound question, or NoTheory with the reason."""
        if self.shortcut and (theory := self.shortcut.theory(self, query)):
            return theory
        if query.measure in ("Min", "Max", "Count"):
            explorer = self.legal()
            if self.solvers & self.named.keys():
                self._refuse_float_ties()
            if query.measure == "Count":
                return theory_of(count(explorer.graph, query, self.budget))
            amount, graph, edges = extreme(explorer.graph, query, self.budget)
            witness = None if edges is None else explorer.narrate(graph, edges)
            return theory_of(self.honest(amount, query.subject, graph), witness)
        if self.deciders and (plan := self.plan(self.deciders)) and self.is_goal(query):
            self.need_certain_seats()
            return theory_of(self.honest(plan.goal_mean(), query.subject, plan.graph))
        chain = self.chain()
        if query.measure == "Dist":
            return table_of(*distribution(chain, query, self.budget))
        amount = mean(chain, query, self.budget, frozenset(self.schema.tallies))
        return theory_of(amount if query.measure == "P" else self.honest(amount, query.subject, chain))

    def _refuse_float_ties(self) -> None:
        if self._leaned_on_floats:
            raise NoTheory("Best play was found in floats, which cannot prove which games it allows.")

    def honest(self, amount: Amount, subject: Expression, graph: Graph) -> Amount:
        """An amount that rests on floats such as sqrt(2) is not exact: it is bounded, allowing 12 digits to each."""
        if amount in (math.inf, -math.inf) or not (slack := float_slack(subject, graph)):
            return amount
        low, high = ends_of(amount)
        slack = max(slack, Fraction(max(-low, high), 10**12))
        return Interval(low - slack, high + slack)


def engine_for(scenario: Scenario, cache: Cache) -> Engine:
    """The engine for a scenario, from the cache if it is there."""
    return cache.get((Engine, scenario.key), lambda: Engine(scenario, cache))
