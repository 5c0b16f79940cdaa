"""A match in the terminal: this reads what is typed, and tells what has happened."""

import sys
from collections.abc import Mapping

from oddsmith._cli.output import Output
from oddsmith._errors import NoTheory, OddsmithError, find, spelled
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import View
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import End, Stage
from oddsmith._sampling.stream import chosen_seed
from oddsmith._show.document import Block, Paragraph, Section, strong
from oddsmith._show.layouts.habits import habit_blocks
from oddsmith._show.layouts.media import TERMINAL
from oddsmith._show.layouts.results import heading
from oddsmith._show.layouts.solutions import goal_formula, moves_table
from oddsmith._show.positions import drawing_of, position_told
from oddsmith._show.records import about_record, turn_records
from oddsmith._show.renderers.terminal import write
from oddsmith._show.words import told
from oddsmith._study.answers import About
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Mistyped, Notation, Terms
from oddsmith._study.scenario import Scenario
from oddsmith._study.seats import PERSON, people_among
from oddsmith._study.sights import Sight, sight_of, viewer_at_one_screen
from oddsmith._values import Results, harmless, written
from oddsmith._views.habits import habits_of
from oddsmith._views.running_tally import results_told
from oddsmith._words.habits import TITLE
from oddsmith._words.play import CUT_OFF, UNFINISHED, event_told, seat_another
from oddsmith._words.remarks import to_move
from oddsmith._words.secret_play import MIX_IT_UP, NO_UNDO, SECRET_MOVE, look_away, pass_the_device

_MOST_LISTED, _MOST_TURNS_TOLD = 60, 500
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
"""Clears the screen, and what has scrolled off it."""


def play_in_terminal(scenario: Scenario, seed: int | None, real_dice: bool, output: Output) -> None:
    """Play one game. In the scenario, a person's seat has "person" or "human" in place of a strategy's name."""
    names = {player: str(name) for player, name in scenario.strategies.items()}
    computers = {player: name for player, name in names.items() if name.lower() not in (PERSON, "human")}
    engine = Engine.of(scenario.game, computers, scenario.at, scenario.budget)
    players = engine.setup.players
    seats = {find("player", player, players): computers.get(player, PERSON) for player in names}
    terms = Terms(engine, chosen_seed(seed), people_among(players, seats), real_dice, Notation.TERMINAL)
    try:
        _Screen(terms, output).play()
    except NoTheory as reason:
        raise OddsmithError(seat_another(reason)) from None


class _Screen:
    """The terminal during one game. It remembers how much it has told, so that it tells only what is new."""

    def __init__(self, terms: Terms, output: Output) -> None:
        self._terms, self._engine, self._output = terms, terms.engine, output
        strategies = {**terms.engine.strategies, **dict.fromkeys(terms.people, PERSON)}
        self._about = About(game=terms.engine.game, strategies=strategies, at=terms.engine.at)
        self._file = sys.stderr if output.json else output.file
        self._turns_told = 0
        self._events_told = 0
        """How many events have been told of the turn after the whole ones."""
        self._holder: str | None = None
        """Where people share the screen, the one who alone is looking at it."""

    def play(self) -> None:
        self._say(heading(self._about), "", told(type(self._engine.game)))
        words = "hint or quit" if self._engine.has_secrets else "hint, undo or quit"
        self._say(Paragraph(f"Game number {self._terms.seed}. At any prompt you can type {words}.\n", "note"))
        match = Match.of(self._terms)
        try:
            self._tell_news(match)
            while match.waiting:
                self._hand_over(match)
                before, match = match, self._next(match, match.waiting)
                if self._holder and (not self._sight(match).view.viewer or len(match.turns) > len(before.turns)):
                    self._cover()
                if len(match.steps) > len(before.steps):
                    self._tell_news(match)
                else:
                    self._show_position(match)
        except EOFError:
            if self._holder:
                self._cover()
            self._say(f"\n{UNFINISHED}")
        else:
            self._tell_results(match.view.results)
            if match.keeps_secrets and match.view.results and len(self._terms.people) == 1:
                self._tell_habits(match)
        if self._output.json:
            turns = turn_records(self._sight(match).turns)
            record = {"seed": self._terms.seed, "turns": turns, "results": match.view.results}
            self._output.send(lambda: about_record(self._about) | record)

    def _sight(self, match: Match) -> Sight:
        return sight_of(match, viewer_at_one_screen(match, self._holder))

    def _hand_over(self, match: Match) -> None:
        """Before a private decision, wait until its player alone is looking. Then tell the turn as they saw it."""
        if self._holder or not (match.decision and match.is_decision_private and len(self._terms.people) > 1):
            return
        player = match.decision.player
        self._say(Paragraph(strong(f"{pass_the_device(player)}.")), look_away(player))
        if sys.stdin.isatty():
            self._read("Press Enter when you are ready")
        self._holder, self._events_told = player, 0
        self._tell_news(match)

    def _cover(self) -> None:
        """Wipe away what one person has seen. The turn is then told again, as everyone saw it."""
        self._holder, self._events_told = None, 0
        if self._file.isatty():
            self._file.write(_WIPE)

    def _tell_results(self, results: Results | None) -> None:
        if not results:
            self._say(CUT_OFF)
            return
        listed = results_told(self._engine, results)
        lines = [f"  {each.heading}: {each.words}" if each.words else f"  {each.heading}" for each in listed]
        self._say(Paragraph(strong("Results")), *lines)

    def _tell_habits(self, match: Match) -> None:
        """Only a game in which the same choice came up again can show any."""
        habits = habits_of(self._engine, [(match, self._terms.people[0])])
        if habits.costs:
            blocks = habit_blocks(habits, is_chance=self._engine.is_yes_or_no(self._engine.goal()))
            self._say("", Paragraph(strong(TITLE)))
            write(self._file, list(blocks))

    def _say(self, *parts: Block | str) -> None:
        self._output.clear_progress()
        write(self._file, [Section([Paragraph(part) if isinstance(part, str) else part for part in parts])])

    def _draw(self, view: View) -> None:
        drawing = drawing_of(self._engine.game, view)
        if text := position_told(self._engine.game, view, drawing):
            self._say("", text, "")

    def _tell_news(self, match: Match) -> None:
        """With nothing to decide or type, a game would flash past. Then it is drawn, and waits, between turns."""
        is_paced = not match.waiting and not match.steps
        sight = self._sight(match)
        views = sight.views() if is_paced else []
        first, pictured = self._turns_told, drawing_of(self._engine.game, sight.view).kinds
        for number, turn in enumerate(sight.turns[first : first + _MOST_TURNS_TOLD], first):
            for event in turn.events[self._events_told :] if number == first else turn.events:
                self._say(event_told(event, secrets=match.has_own_secrets, pictured=pictured))
            if is_paced and not isinstance(turn.outcome, End | Stage):
                self._draw(views[number])
                if sys.stdin.isatty():
                    self._read("Press Enter to go on")
        self._show_position(match)

    def _show_position(self, match: Match) -> None:
        sight = self._sight(match)
        self._turns_told, self._events_told = len(sight.turns) - 1, len(sight.turns[-1].events)
        self._draw(sight.view)

    def _read(self, prompt: str) -> str:
        self._file.write(f"{harmless(prompt)} > ")
        self._file.flush()
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            self._file.write(harmless(line))
        if not line or line.strip().lower() == "quit":
            raise EOFError
        return line.strip()

    def _next(self, match: Match, needed: Decision | Chance) -> Match:
        """Ask until a move or an outcome is typed, or the last one is undone."""
        keys = self._offer(match, needed) if isinstance(needed, Decision) else {}
        while True:
            text = self._read(needed.player if isinstance(needed, Decision) else f"Type {needed.request()}")
            if text in keys:
                return match.move(keys[text])
            if text.lower() in ("hint", "?"):
                self._hint(match)
            elif text.lower() == "undo":
                if match.can_be_undone:
                    return match.undo()
                self._say(NO_UNDO if match.keeps_secrets else "There is nothing to undo.")
            elif isinstance(needed, Chance):
                try:
                    return match.typed(text)
                except Mistyped as error:
                    self._say(str(error))
            elif (option := _option_meant(text, keys)) is not None:
                return match.move(option)
            else:
                self._say(f"That is not one of the moves. Type one of: {', '.join(list(keys)[:_MOST_LISTED])}.")

    def _offer(self, match: Match, decision: Decision) -> dict[str, int]:
        """List the moves, and give the option that each key stands for."""
        keys = _keys_for(decision)
        self._say(Paragraph(strong(to_move(decision.player, (), decision.prompt))))
        if decision.hidden:
            self._say(SECRET_MOVE)
        for key, words in zip(keys, self._sight(match).options(_MOST_LISTED), strict=False):
            self._say(f"  {key}" if words == key else f"  {key}: {words}")
        if len(keys) > _MOST_LISTED:
            self._say(f"  ... and so on, up to {list(keys)[-1]}")
        return keys

    def _hint(self, match: Match) -> None:
        try:
            solved = match.hint()
        except Fault:
            raise
        except OddsmithError as error:
            self._say(str(error))
        else:
            is_chance = self._engine.is_yes_or_no(self._engine.goal())
            self._say(moves_table(solved, goal_formula(self._engine.game, is_chance=is_chance), TERMINAL))
            if solved.moves[0].chance is not None:
                self._say(MIX_IT_UP)


def _keys_for(decision: Decision) -> dict[str, int]:
    """A number or a word is typed as itself. If any option is longer than that, they are all numbered."""
    options = decision.options
    keys = {written(move).strip(): option for option, move in enumerate(options) if isinstance(move, int | str)}
    if len(keys) < len(options) or "" in keys:
        return {str(option + 1): option for option in range(len(options))}
    return keys


def _option_meant(text: str, keys: Mapping[str, int]) -> int | None:
    """The option whose word was typed in another way; or the only option, if nothing was typed."""
    if text[:1].isalpha() and (key := spelled(text, keys)):
        return keys[key]
    if len(keys) == 1 and not text:
        return 0
    return None
