"""The verb `check`: looks hard for mistakes in a game's rules, and lists all that it finds."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import NoTheory, OddsmithError, SheetMistake
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.goals import goal_of, need_a_value
from oddsmith._progress import report
from oddsmith._questions.parser import parse_question
from oddsmith._questions.vocabulary import NO_GAME
from oddsmith._rules.cautions import Cautions, merged, texts_of
from oddsmith._rules.checked_pieces import activity_of, minitab_game_of, pieces_of, workbook_of
from oddsmith._rules.declarations import assigned, declaration_faults, unmarked_hooks
from oddsmith._rules.faults import Fault, Place, Unrepeatable, Unsteady, calling
from oddsmith._rules.game import Game, Question, View
from oddsmith._rules.game_files import GameOrSheet, as_game
from oddsmith._rules.hooks import has_hook, hook_of, how_to_play, lesson_of, rule_sheet_of, vocabulary_for
from oddsmith._rules.plays import placed, view_after, views_of
from oddsmith._rules.purity import forbidding_random
from oddsmith._rules.seats import Strategies
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat, Strategy, seat
from oddsmith._rules.turns import START, End, Turn, state_of
from oddsmith._study.answers import Finding, Findings
from oddsmith._study.cache import Cache
from oddsmith._study.engine import Engine
from oddsmith._study.scenario import Scenario
from oddsmith._study.set_order import set_order_faults
from oddsmith._study.standard_questions import result_questions
from oddsmith._study.starts import can_be_set_up, clicks_of, start_at
from oddsmith._study.trial import watched_game
from oddsmith._study.witness import sums_of
from oddsmith._words import notes, turn_mistakes

_PATHS, _EVENTS, _GAMES, _TURNS = 150_000, 15_000, 200, 3_000
_DRAWINGS, _ENDS, _TRIES_OF_A_KIND = 200, 5_000, 200


def check(
    game: GameOrSheet,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Findings:
    """Every mistake that can be found in a game's rules, strategies and drawings. An empty list is good news."""
    chosen = Game()  # All there is to show for a sheet that cannot be read.
    try:
        with as_game(game) as chosen:
            findings, _ = findings_and_cautions(Scenario(chosen, strategies or {}, at or {}, budget or DEFAULT))
    except SheetMistake as mistake:
        return Findings(game=chosen, strategies={}, at=dict(at or {}), findings=(finding_of(mistake),))
    return findings


def findings_and_cautions(scenario: Scenario) -> tuple[Findings, tuple[str, ...]]:
    """What `check` finds, and which of its notes are cautions about the rules."""
    game, budget = scenario.game, scenario.budget
    faults = list(declaration_faults(game))
    told: list[str] = []
    cautions: tuple[str, ...] = ()
    if all(fault.passable for fault in faults):
        # Only a share of the budget: at the default, a few seconds' worth.
        paths = budget.paths * _PATHS // DEFAULT.paths + 1
        small = replace(budget, turn_paths=min(budget.turn_paths, paths))
        try:
            checker = _Checker(Setup.of(game, scenario.at, small, scenario.strategies, lenient=True), {}, paths)
            told += checker.run()
            faults += checker.faults.values() or _faults_in_hooks(scenario, is_playable=not faults)
            unmarked = map(notes.unmarked_hook, unmarked_hooks(game))
            cautions = (*texts_of(checker.listing.cautions, checker.cautions), *unmarked)
        except Fault as fault:
            faults.append(fault)
    if any(isinstance(fault, Unsteady) for fault in faults):  # Where the cause is known, the symptom is noise.
        faults = [fault for fault in faults if not isinstance(fault, Unrepeatable)]
    faults.sort(key=lambda fault: fault.place or ("", 0))
    found = tuple(map(finding_of, faults))
    return Findings(game=game, strategies={}, at=dict(scenario.at), findings=found, notes=(*told, *cautions)), cautions


def _faults_in_hooks(scenario: Scenario, *, is_playable: bool) -> Iterator[Fault]:
    """Call the hooks, so that a mistake in one does not wait for the day of the lesson."""
    game = scenario.game
    uses: list[Callable[[], object]] = [
        partial(use, game) for use in (how_to_play, pieces_of, activity_of, workbook_of, minitab_game_of)
    ]
    uses += [partial(lesson_of, game, None), hook_of(game, Game.what_ifs), partial(rule_sheet_of, game)]
    if is_playable and has_hook(game, Game.shortcut):
        uses.append(partial(_try_shortcut, scenario))
    if is_playable and (has_hook(game, Game.clicks) or has_hook(game, Game.arithmetic)):
        uses.append(partial(_try_on_a_game, scenario))
    for use in uses:
        try:
            use()
        except Fault as fault:
            fault.place = fault.place or game._defined
            yield fault


def _try_on_a_game(scenario: Scenario) -> None:
    """The hooks that are told of a position, or of a whole game."""
    setup = Setup.of(scenario.game, scenario.at, scenario.budget)
    played = watched_game(setup, dict.fromkeys(setup.players), 0, _TURNS)
    views = list(views_of(played.setup, played.turns))
    if can_be_set_up(scenario.game, scenario.budget):
        clicks_of(scenario.game, start_at(scenario.game, {}, scenario.budget).state)
    if views[-1].results is not None:
        sums_of(scenario.game, views)


def _try_shortcut(scenario: Scenario) -> None:
    engine = Engine(scenario, Cache())
    if engine.shortcut and not engine.has_built_in_shortcut:
        for question in result_questions(engine):
            try:
                engine.shortcut_theory(engine.bind(question.text))
            except Fault:
                raise
            except OddsmithError:  # A question that has no answer says nothing against the shortcut.
                continue


def finding_of(fault: Fault | SheetMistake) -> Finding:
    """A fault as plain data."""
    if isinstance(fault, SheetMistake):
        cure = (fault.suggestion or "").strip()
        return Finding(fault.problem, cure, fault.file or None, fault.line or None, (), str(fault))
    file, line = fault.place or (None, None)
    return Finding(fault.problem, fault.cure, file, line, fault.play, str(fault))


class _Checker(Explorer):
    """Explores all legal play, nearest the start first, and goes on past each fault."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], paths: int) -> None:
        super().__init__(setup, seats, replace(setup.budget, paths=paths), needs_fractions=False)
        self.faults: dict[tuple[Place | None, str], Fault] = {}
        self.cautions: Cautions = ()
        self._tries: Counter[str] = Counter()
        self._node = self._decisions = 0
        self._dead_end = self.place(START) + 1
        self.graph.add(End())
        self.listing.on_fault = self._on_path

    def _keep(self, fault: Fault, completed: Callable[[Fault], Fault] = lambda fault: fault) -> None:
        """Keep one fault of each kind for each line. Finding a line takes a replay, so that is done only so often."""
        if (fault.place, fault.cure) not in self.faults and (fault.place or self._tries[fault.cure] < _TRIES_OF_A_KIND):
            self._tries[fault.cure] += 1
            fault = completed(fault)
            self.faults.setdefault((fault.place, fault.cure), fault)

    @contextmanager
    def _noting(self, completed: Callable[[Fault], Fault] = lambda fault: fault) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._keep(fault, completed)

    def _on_path(self, fault: Fault) -> int:
        self._keep(fault, partial(self.with_play, node=self._node, turn=self.listing.turn()))
        return self._dead_end

    def expand(self, node: int) -> None:
        self._node, position = node, self.graph.label[node]
        generator = random.getstate()
        with self._noting():
            super().expand(node)
        here = partial(self.with_play, node=node, turn=Turn(position, (), {}))
        if position is not START and node < _DRAWINGS and not self.listing.seats:
            self._draw(View(state_of(position)), here)
        for fork in self.listing.forks[: max(0, _DRAWINGS - self._decisions)]:
            self._draw_decision(fork.decision, here)
        if random.getstate() != generator:
            with forbidding_random():
                for outcome in self.listing.paths(position):
                    if isinstance(outcome, Fault):
                        self._on_path(outcome)

    def _twin(self) -> Explorer:
        return _Checker(self.setup, self.listing.seats, self.budget.paths)

    def _draw_decision(self, decision: Decision, completed: Callable[[Fault], Fault]) -> None:
        self._decisions += 1
        if decision.state is not None:
            self._draw(View(decision.state, decision.seen, {}, decision), completed)
            for move in decision.options:
                with self._noting(completed):
                    calling(self.setup.game.describe_move, decision, move)

    def _draw(self, view: View, completed: Callable[[Fault], Fault]) -> None:
        for draw in (self.setup.game.describe, self.setup.game.picture):
            with self._noting(completed):
                if not isinstance(calling(draw, view), str):
                    place = assigned(draw.__name__, self.setup.defined)
                    raise Fault(*turn_mistakes.not_text(draw.__name__), place)

    def _try_strategies(self, named: Mapping[str, Strategy]) -> None:
        """Each strategy need only answer the decisions that its own moves can lead to."""
        for player in self.setup.players:
            for play in filter(None, (*self.setup.own_strategies(player).values(), named.get(player))):
                seated = _Checker(self.setup.knowing(self.schema), {player: seat(play)}, self.budget.paths // 8 + 1)
                seated.faults = self.faults
                with suppress(NoTheory):
                    seated.explore()
                self.cautions = merged([*self.cautions, *seated.listing.cautions])

    def run(self) -> Iterator[str]:
        """Look everywhere, and say how far that was."""
        whole = False
        try:
            self.explore()
            whole = True
            yield notes.followed_all(self.listing.paths_listed, len(self.positions) - 1)
        except NoTheory as limit:
            yield notes.followed_some(self.listing.paths_listed, limit)
            self.verify()
        named = {player: play for player, play in self.setup.named.items() if callable(play)}
        self._try_strategies(named)
        seats = {**dict.fromkeys(self.setup.players), **{who: seat(play) for who, play in named.items()}}
        yield notes.played_twice(self._play(seats))
        self._check_results(whole)
        if not self.faults:
            for fault in set_order_faults(self.setup.knowing(self.schema), seats):
                self._keep(fault)

    def verify(self) -> None:
        for node, turn, fault in self.unrepeated():
            self._keep(fault, partial(self.with_play, node=node, turn=turn))

    def _play(self, seats: Mapping[str, Seat]) -> int:
        """Games at random, or with the strategies named, which reach further than listing can."""
        events = 0
        for game in range(_GAMES):
            report("Playing", game, _GAMES)
            events += 50
            with self._noting():
                played = watched_game(self.setup.knowing(self.schema), seats, game, _TURNS)
                turns, self.schema = played.turns, played.setup.schema
                self.cautions = merged([*self.cautions, *played.cautions])
                events += sum(turn.size for turn in turns)
                if isinstance(turns[-1].outcome, End) and len(turns) > 1:
                    with suppress(_Unreadable):
                        self._draw(_final_view(played.setup, turns), partial(placed, setup=self.setup, turns=turns))
            if events > _EVENTS:
                break
        return game + 1

    def _check_results(self, whole: bool) -> None:
        setup, words = self.setup.knowing(self.schema), self.schema
        ends = [node for node in self.graph.ends if node != self._dead_end and isinstance(self.graph.label[node], End)]
        if whole and not ends and not self.faults:
            self._keep(Fault(*turn_mistakes.NEVER_ENDS, setup.defined))
        if not words.fields and not ends:
            return
        unused = [name for name in words.declared if name not in {*words.fields, *words.tallies, *words.derived}]
        if unused and whole and not self.faults:
            self._keep(Fault(*turn_mistakes.unused_result(unused[0]), assigned("results", setup.defined)))
        with self._in_declaration("derived"):
            for node in ends[:_ENDS]:
                setup.row(self.graph.label[node].results, dict.fromkeys(words.tallies, 1))
        if setup.goal:
            with self._in_declaration("goal"):
                goal = goal_of(setup, words)
                for node in ends[:_ENDS]:
                    need_a_value(setup, goal, {**self.graph.label[node].results, **dict.fromkeys(words.tallies, 1)})
        vocabulary = NO_GAME
        with self._in_declaration("words"):
            vocabulary = vocabulary_for(setup.game, words)
        for question in setup.game.questions:
            with self._in_declaration("questions"):
                text = question.text if isinstance(question, Question) else question
                if not (isinstance(question, Question) and question.rules):
                    words.bind(parse_question(text, setup.budget, vocabulary))

    @contextmanager
    def _in_declaration(self, name: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._keep(fault)
        except OddsmithError as error:
            place = assigned(name, self.setup.defined)
            self._keep(Fault(*turn_mistakes.bad_declaration(name, error), place))


class _Unreadable(Exception):
    """The derived results cannot be worked out, which is reported in its own right."""


def _final_view(setup: Setup, turns: tuple[Turn, ...]) -> View:
    try:
        return view_after(setup, turns)
    except OddsmithError:
        raise _Unreadable from None
