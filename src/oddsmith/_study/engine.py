"""The engine works things out about one scenario: its graphs, its best play, and theory's answer to a question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import Boundless, NoTheory, OddsmithError, OverBudget
from oddsmith._exact.chains import Endless, absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.float_errors import allowing_for_floats
from oddsmith._exact.goals import goal_of
from oddsmith._exact.graph import Graph
from oddsmith._exact.listings import whole_game
from oddsmith._exact.plans import Plan
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._exact.turn_tree import Unproved
from oddsmith._questions.mistakes import NotYesOrNo, Unreadable
from oddsmith._questions.parser import is_formula, parse_question
from oddsmith._questions.schema import Schema, UnknownResult
from oddsmith._questions.suggestions import not_an_event, placed, with_suggestion
from oddsmith._questions.syntax import Expression, Query, UnboundQuery
from oddsmith._questions.vocabulary import NO_GAME, Vocabulary
from oddsmith._rules.cautions import texts_of
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game, Question
from oddsmith._rules.hooks import has_hook, hook_of, vocabulary_for
from oddsmith._rules.question import is_plain
from oddsmith._rules.seats import SOLVED, Strategies, strategies_on_offer
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat, seat
from oddsmith._rules.turns import START, Position
from oddsmith._study.cache import Cache, kept
from oddsmith._study.graph_answers import need_proved_seats, of_chain, of_legal_play
from oddsmith._study.likeliest import explorer_used, from_likeliest_games
from oddsmith._study.scenario import Scenario
from oddsmith._study.shortcuts import CheckedShortcut, shortcut_of
from oddsmith._study.smaller_games import SMALL_ENOUGH, in_terms_of, needs_of
from oddsmith._study.survey import Survey, is_small, nearest_results, shortest_fault, survey
from oddsmith._study.three_with_secrets import refuse_three_with_secrets
from oddsmith._study.trial import after_whole_games, carrying_tallies, tried

Players = frozenset[str]
EXTREMES = ("Min", "Max", "Count")
"""The measures that are about all legal play, and not about the game as its strategies play it."""


class Engine:
    """Nothing about an engine changes once it is made. What it works out is kept in the cache, or worked out again.

    Making one plays a few trial games, so that the plainest mistakes in the rules are met at once.
    """

    def __init__(self, scenario: Scenario, cache: Cache, whole: "Engine | None" = None) -> None:
        self.whole = whole or self
        """For a smaller game, the engine of the game that it stands in for, which has the words."""
        self.scenario, self.cache = scenario, cache
        self.game, self.budget = scenario.game, scenario.budget
        if len(self.game.players) > 2 and any(play in SOLVED for play in scenario.strategies.values()):
            refuse_three_with_secrets(self.game, self.budget)
        declared = Setup.of(self.game, scenario.at, self.budget, scenario.strategies)
        self.named = declared.named
        self.plays = {
            player: self.named.get(player, strategies_on_offer(self.game, player)[0]) for player in declared.players
        }
        """Every player's strategy, whether it was named or not."""
        if list(self.plays.values()) == ["exploit", "exploit"]:
            raise OddsmithError("Both players cannot be 'exploit': it is the best reply to a strategy that is fixed.")
        self.solvers = frozenset(player for player, play in self.plays.items() if play in SOLVED)
        """The players whose moves come from solving the game."""
        self.seats = {player: self._seat(player) for player in self.plays}
        self.shortcut = shortcut_of(self.game)
        self.can_be_listed = self.shortcut is None or self.shortcut.can_be_listed
        self.has_built_in_shortcut = self.shortcut is not None and self.shortcut.is_built_in
        """Built-in rules that need a shortcut are slow to try, and Oddsmith's own tests have tried them already."""
        self._trial = tried(declared, self.seats, self.solvers, plays_games=not self.has_built_in_shortcut)
        self.has_secrets = self._trial.has_secrets
        self.setup = carrying_tallies(self._trial) if self.solvers else self._trial.setup

    def _seat(self, player: str) -> Seat:
        play = self.plays[player]
        if callable(play):
            return seat(play)
        if play == "random":
            return None
        return partial(self._best_moves, frozenset(self.plays if play == "best" else [player]))

    @staticmethod
    def of(
        game: Game,
        strategies: Strategies | None = None,
        at: Mapping[str, object] | None = None,
        budget: Budget | None = None,
    ) -> "Engine":
        """The engine for the arguments that every verb takes, with a cache of its own."""
        return engine_for(Scenario(game, dict(strategies or {}), dict(at or {}), budget or DEFAULT), Cache())

    def changed(self, strategies: Strategies) -> "Engine":
        """The engine for the same game and position, with some strategies replaced."""
        return engine_for(self.scenario.with_strategies(strategies), self.cache)

    def for_question(self, question: Question) -> "Engine":
        """The engine for a question that may have rules, a position or strategies of its own."""
        if is_plain(question):
            return self
        return engine_for(self.scenario.for_question(question), self.cache)

    @property
    def at(self) -> Mapping[str, object]:
        """The starting position's fields, spelled and typed as the game's state has them."""
        return self.setup.at

    @property
    def strategies(self) -> dict[str, str]:
        """The name of each player's strategy."""
        return {
            player: play if isinstance(play, str) else getattr(play, "__name__", "given")
            for player, play in self.plays.items()
        }

    @property
    def deciders(self) -> Players:
        """The players whose moves, in the game as it is played, are read straight from one plan."""
        if exploiters := frozenset(player for player, play in self.plays.items() if play == "exploit"):
            return exploiters
        return self.solvers if len(self.solvers) == len(self.plays) else frozenset()

    def seats_of(self, players: Iterable[str]) -> dict[str, Seat]:
        """The seats of some of the players."""
        return {player: self.seats[player] for player in players}

    def _seats_but(self, free: Players) -> dict[str, Seat]:
        return self.seats_of(self.plays.keys() - free)

    # What the game's results are, and what a question about them means.

    @cached_property
    def schema(self) -> Schema:
        """The results that the trial games gave or, if none of those ended, that a few whole games give."""
        return self.setup.schema if self.setup.schema.has_ended else after_whole_games(self.setup)

    def listed_schema(self) -> Schema:
        """The schema with every result of the game as it is played, however rare, unless it is too large to list."""
        is_too_large = self.trusted_shortcut or self._wants_a_smaller_game
        return self.schema if is_too_large else self._schema_of_graph(self.deciders)

    @kept
    def _schema_of_graph(self, free: Players) -> Schema:
        with suppress(NoTheory):
            return explorer_used(self, free).schema
        return self.schema if self.has_built_in_shortcut else nearest_results(self.setup.knowing(self.schema))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """What the game's results and events are called."""
        return vocabulary_for(self.game, self.setup.schema)

    def read(self, text: str) -> UnboundQuery:
        """A question as it was typed, read with the game's own words."""
        try:
            return self._parsed(text)
        except Unreadable as mistake:
            raise self._with_suggestion(mistake) from None

    def _parsed(self, text: str) -> UnboundQuery:
        return parse_question(text, self.budget, NO_GAME if is_formula(text, self.budget) else self.vocabulary)

    def _with_suggestion(self, mistake: Unreadable) -> Unreadable:
        totals = self._trial.totals
        return with_suggestion(mistake, self.vocabulary, totals, lambda text: self.schema.bind(self._parsed(text)))

    def bind(self, text: str, schema: Schema | None = None) -> Query:
        """A question, read and tied to this game's results, or to those of a wider `schema`."""
        query = self.read(text)
        try:
            return self._bound(query, schema or self.setup.schema)
        except UnknownResult as error:
            if not error.word:
                raise
            raise self._with_suggestion(placed(error, query.text)) from None

    @contextmanager
    def marking_numbers(self, text: str) -> Iterator[None]:
        """Only games can show that a question takes a number for a yes or a no. If they do, mark the place."""
        try:
            yield
        except NotYesOrNo as error:
            raise not_an_event(error, self.read(text), self.vocabulary, self._trial.totals) from None

    def _bound(self, query: UnboundQuery, schema: Schema) -> Query:
        try:
            return schema.bind(query)
        except UnknownResult:
            if schema.declared:
                raise
        if not schema.has_ended:  # To play a few long games is far less work than to list them all.
            with suppress(UnknownResult):
                return self.schema.bind(query)
        return self._schema_of_graph(frozenset(self.plays)).bind(query)  # The trial games may have missed it.

    def goal(self) -> Expression:
        """The goal's result, bound."""
        with suppress(Fault):
            return goal_of(self.setup, self.setup.schema)
        return goal_of(self.setup, self._schema_of_graph(frozenset(self.plays)))

    def is_yes_or_no(self, subject: Expression) -> bool:
        """Whether a bound expression has only been seen to be true or false."""
        return self.schema.is_yes_or_no(subject)

    def goal_is_yes_or_no(self) -> bool:
        """Whether the goal is a yes or no in every game. A tally never is, which saves looking."""
        goal = self.goal()
        is_a_tally = goal.kind == "name" and goal.detail in self.setup.schema.tallies
        return not is_a_tally and self.listed_schema().is_yes_or_no(goal)

    def is_goal(self, query: Query, schema: Schema) -> bool:
        """Whether a question asks for the goal's mean. The chance of a goal is its mean, if it is a yes or no."""
        if not self.setup.goal or query.measure not in ("E", "P") or query.given or query.subject != self.goal():
            return False
        return query.measure == "E" or schema.is_yes_or_no(query.subject)

    # Mistakes and cautions.

    def shortest(self, fault: Fault) -> Fault:
        """A fault met in random play; or, if a short search finds one, the fault that the shortest play reaches."""
        return shortest_fault(self.setup, self._seats_but(self.solvers), fault)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Notes on what the trial games did that is allowed, but may be a slip."""
        return texts_of(self._trial.cautions)

    def survey(self) -> tuple[str, ...]:
        """Refuse, before simulating, the mistakes that theory would soon meet. Gives the cautions."""
        # A game that wants a smaller one has had the paths nearest its start listed already.
        if self.setup.is_all_built_in or self.has_built_in_shortcut or self._wants_a_smaller_game:
            return self.cautions
        surveyed = self._surveyed()
        if surveyed.is_whole and self.deciders:
            with suppress(NoTheory):
                self.plan(self.deciders)  # Which checks the goal.
        return texts_of(self._trial.cautions, surveyed.cautions)

    @kept
    def _surveyed(self) -> Survey:
        return survey(self.setup, self._seats_but(self.solvers))

    def notes_on(self, query: Query) -> tuple[str, ...]:
        """The cautions, and the doubts about a question's words, that go with theory's answer to it."""
        doubts = self.vocabulary.doubts(query)
        if self.trusted_shortcut:
            return (*self.cautions, *self.setup.schema.doubts(query), *doubts)
        listed, query = self.for_theory(query)
        explorer = listed.legal() if query.measure in EXTREMES else explorer_used(listed, self.deciders)
        return (*texts_of(self._trial.cautions, explorer.listing.cautions), *explorer.schema.doubts(query), *doubts)

    # Smaller games.

    def for_theory(self, query: Query) -> tuple["Engine", Query]:
        """The engine whose graph answers a question, and the question in its terms: this one, or a smaller game's."""
        needs = needs_of(query, self.setup.schema) if self._wants_a_smaller_game else {}
        smaller = self.smaller(dict(needs.values()))
        if smaller is None:
            return self, query
        schema = (smaller.legal() if query.measure in EXTREMES else explorer_used(smaller, self.deciders)).schema
        return smaller, in_terms_of(query, needs, self.setup, smaller.setup, schema, smaller.may_not_end)

    @cached_property
    def _wants_a_smaller_game(self) -> bool:
        """A starting position, or a strategy that looks at the state, would not fit another game's states."""
        if self.whole is not self or self.at or any(map(callable, self.plays.values())):
            return False
        has_one = has_hook(self.game, Game.smaller_game)
        return has_one and not is_small(self.setup, self._seats_but(self.solvers), SMALL_ENOUGH)

    @kept
    def smaller(self, wanted: Mapping[str, str]) -> "Engine | None":
        game = hook_of(self.game, Game.smaller_game)(wanted) if self._wants_a_smaller_game else None
        if game is None:
            return None
        smaller = Engine(replace(self.scenario, game=game), self.cache, self)
        # Where players can go on for ever, best play depends on which results are tallies, and that may differ.
        if self.solvers and smaller.explorer(self.deciders or frozenset(self.plays)).graph.can_go_on_for_ever():
            return None
        return smaller

    # Graphs and best play.

    @cached_property
    def trusted_shortcut(self) -> CheckedShortcut | None:
        """The shortcut, unless it is a user's and the rules are small enough to do without it."""
        if self.shortcut and not self.has_built_in_shortcut and is_small(self.setup, self._seats_but(self.solvers)):
            return None
        return self.shortcut

    @kept
    def explorer(self, free: Players) -> Explorer:
        """The graph in which these players decide, and the others follow their strategies."""
        if self.trusted_shortcut and (reason := self.trusted_shortcut.too_large(self, free)):
            raise OverBudget(reason)
        return whole_game(self.setup, self._seats_but(free), self.cache.known_turns(self.setup))

    def legal(self) -> Explorer:
        """The graph of all legal play, within the strategies that were named."""
        return self.explorer(frozenset(self.plays.keys() - self.named.keys()))

    @kept
    def plan(self, free: Players) -> Plan:
        """Best play for these players."""
        return Plan(self.explorer(free), self.goal())

    def plan_at(self, free: Players, position: Position, budget: Budget) -> Plan:
        """The plan for the whole game, or if that is too large, for play from the position actually reached."""
        try:
            return self.plan(free)
        except OverBudget as refusal:
            if position is START:
                raise
            whole = OverBudget(*refusal.args)

        def from_here() -> Plan:
            try:
                return Plan(Explorer(self.setup, self._seats_but(free), budget).explore([position]), self.goal())
            except OverBudget:
                raise whole from None

        # A plan from an earlier position has the same values, so the last one made serves for as long as it can.
        return self.cache.latest((self, Plan, free, budget), from_here, lambda plan: plan.covers(position))

    @cached_property
    def _budget_for_one_game(self) -> Budget:
        """A solve for every simulated game is only worth waiting for if it is small."""
        return replace(self.budget, states=self.budget.states // 10 + 1, paths=self.budget.paths // 10 + 1)

    def _best_moves(self, free: Players, decision: Decision) -> Sequence[int]:
        if len(decision.options) == 1:
            return [1]
        if self.trusted_shortcut and len(free) == len(self.plays) and (best := self.trusted_shortcut.best(decision)):
            return best
        plan = self.plan_at(free, decision._position, self._budget_for_one_game)
        return plan.weights(decision) if plan.solution else Unproved(plan.weights(decision))

    @kept
    def chain(self) -> Graph:
        """The game as it is played, with no decisions left in it."""
        explorer = self.explorer(self.deciders)
        chain = self.plan(self.deciders).chain if self.deciders else absorbing(explorer.graph)
        need_proved_seats(explorer)
        return chain

    # Theory.

    def may_not_end(self) -> bool:
        """Whether some games go on for ever."""
        if self.trusted_shortcut and self.trusted_shortcut.always_ends(self):
            return False
        if smaller := self.smaller({}):
            return not self.solvers and smaller.may_not_end()  # Solvers get only a game that must end.
        if not self.explorer(self.deciders).graph.has_loops:
            return False
        if self.deciders and (solution := self.plan(self.deciders).solution) and not solution.may_stay:
            return False
        chain = self.chain()
        return any(isinstance(chain.label[node], Endless) for node in chain.ends)

    def theory(self, query: Query) -> Theory:
        """The answer to a bound question, or NoTheory with the reason."""
        if claimed := self.shortcut_theory(query):
            return claimed
        listed, query = self.for_theory(query)
        theory = listed._listed_theory(query)
        return theory if listed is self else replace(theory, witness=None)  # That is no play of this game.

    def shortcut_theory(self, query: Query) -> Theory | None:
        """The shortcut's answer, if it has one. Where the rules are quick to list, they must agree with it."""
        claimed = self.shortcut.theory(self, query) if self.shortcut else None
        if self.shortcut and claimed and not self.trusted_shortcut:
            self.shortcut.need_agreement(self, query, claimed, self._listed_theory)
        return claimed

    def _listed_theory(self, query: Query) -> Theory:
        if query.measure in EXTREMES:
            return of_legal_play(self.legal(), query, self.budget)
        try:
            explorer = self.explorer(self.deciders)
        except Boundless as refusal:
            return from_likeliest_games(self, query, refusal)
        if self.deciders and self.is_goal(query, explorer.schema):
            plan = self.plan(self.deciders)
            need_proved_seats(explorer)
            return theory_of(allowing_for_floats(plan.goal_mean(), query.subject, plan.graph))
        return of_chain(self.chain(), query, self.budget, explorer.schema.tallies)


def engine_for(scenario: Scenario, cache: Cache) -> Engine:
    """The engine for a scenario, from the cache if it is there."""
    return cache.get((Engine, scenario.key), lambda: Engine(scenario, cache))
