"""Playing a game in the terminal."""

import sys
from argparse import Namespace
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError, find, spelled
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.plays import Play, play, view_after
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import End, Event, Stage
from oddsmith._sampling.stream import Stream, chosen_seed
from oddsmith._show.positions import position_text
from oddsmith._show.records import about_record, turn_records
from oddsmith._show.tables import plain, put
from oddsmith._show.terminal import heading, moves_table
from oddsmith._show.words import goal_in_words, settings, told
from oddsmith._study.answers import About
from oddsmith._study.engine import Engine
from oddsmith._study.simulate import about
from oddsmith._study.solve import hint
from oddsmith._values import harmless, written

if TYPE_CHECKING:
    from oddsmith._cli.commands import Output

_PERSON = ("person", "human")
_MOST_LISTED, _MOST_TURNS_TOLD = 60, 500


class _Undo(Exception):
    pass


class Sitting:
    """One game, with people in some of the seats. After each input the match is replayed, and what is new is told."""

    def __init__(
        self,
        game: Game,
        arguments: Namespace,
        output: "Output",
        strategies: Mapping[str, str],
        at: Mapping[str, Any],
        budget: Budget,
    ) -> None:
        computers = {player: name for player, name in strategies.items() if name.lower() not in _PERSON}
        self.engine = Engine.of(game, computers, at, budget)
        players = self.engine.setup.players
        people = [find("player", player, players) for player in strategies if player not in computers]
        self.people = people or [player for player in players if player not in self.engine.named][:1]
        self.seed, self.typed, self.output = chosen_seed(arguments.seed), arguments.real_dice, output
        self.screen = sys.stderr if output.json else output.file
        self.inputs: list[Any] = []
        self.told = 0, 0
        """How many whole turns have been told, and how many events of the next."""

    @property
    def about(self) -> About:
        strategies = {**self.engine.strategies, **dict.fromkeys(self.people, "person")}
        return About(**{**about(self.engine), "strategies": strategies})

    def say(self, *parts: RenderableType | str) -> None:
        self.output.clear_progress()
        put(self.screen, *(plain(part) if isinstance(part, str) else part for part in parts))

    def play(self) -> None:
        self.say(*heading(self.about), told(type(self.engine.game)))
        self.say(plain(f"Seed {self.seed}. At any prompt you can type hint, undo or quit.\n", "dim"))
        try:
            match = self._advance()
            while match.waiting:
                try:
                    self.inputs.append(self._input(match))
                    match = self._advance()
                except _Undo:
                    self.inputs.pop()
                    match = self._advance(quietly=True)
        except EOFError:
            self.say("\nThe game was left unfinished.")
            match = self._match()
        else:
            results = match.view.results
            self.say(plain(f"Results   {settings(results)}", "bold") if results else "The game was cut off.")
        if self.output.json:
            record = {"seed": self.seed, "turns": turn_records(match.turns), "results": match.view.results}
            self.output.send(lambda: about_record(self.about) | record, tuple)

    def _match(self) -> Play:
        seats = self.engine.seats_of(self.engine.plays.keys() - set(self.people))
        try:
            return play(self.engine.setup, seats, Stream(self.seed), self.inputs, typed=self.typed)
        except NoTheory as reason:
            raise OddsmithError(
                f"Best play cannot be worked out. {reason}\nSeat another strategy, such as random."
            ) from None

    def _draw(self, view: View) -> None:
        if view.state is not None and (drawing := position_text(self.engine.game, view)):
            self.say("", str(drawing), "")

    def _advance(self, *, quietly: bool = False) -> Play:
        """Replay the match, and tell what has happened since the last input."""
        match = self._match()
        first, skipped = self.told
        # With nothing to decide or type, a game would flash past: draw it and wait between turns.
        paced = not match.waiting and not self.inputs
        for number, turn in enumerate(match.turns[first : first + _MOST_TURNS_TOLD * (not quietly)], first):
            for event in turn.events[skipped if number == first else 0 :]:
                self.say(self._in_words(event))
            if paced and not isinstance(turn.outcome, End | Stage):
                self._draw(view_after(self.engine.setup, match.turns[: number + 1]))
                if sys.stdin.isatty():
                    self._line("Press Enter to go on")
        self.told = len(match.turns) - 1, len(match.turns[-1].events)
        self._draw(match.view)
        return match

    @staticmethod
    def _in_words(event: Event) -> str:
        if event.hidden:
            return "Something is decided in secret."
        return f"{event.player}: {event.words}." if event.player else f"{str(event)[0].upper()}{str(event)[1:]}."

    def _line(self, prompt: str) -> str:
        self.screen.write(f"{harmless(prompt)} > ")
        self.screen.flush()
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            self.screen.write(harmless(line))
        if not line or line.strip().lower() == "quit":
            raise EOFError
        return line.strip()

    def _input(self, match: Play) -> Any:
        needed = match.waiting
        assert needed is not None
        keys = self._offer(needed) if isinstance(needed, Decision) else {}
        while True:
            text = self._line(needed.player if isinstance(needed, Decision) else f"Type {needed.request()}")
            if text in keys:
                return keys[text]
            try:
                if text.lower() in ("hint", "?"):
                    self._hint(match)
                elif text.lower() == "undo":
                    if self.inputs:
                        raise _Undo
                    self.say("There is nothing to undo.")
                elif isinstance(needed, Chance):
                    return needed.read_afresh(text)
                elif key := spelled(text, keys) if text[:1].isalpha() else None:
                    return keys[key]
                elif len(keys) == 1 and not text:
                    return needed.options[0]
                else:
                    self.say(f"That is not one of the moves. Type one of: {', '.join(list(keys)[:_MOST_LISTED])}.")
            except Fault:
                raise
            except OddsmithError as error:
                self.say(str(error))

    def _offer(self, decision: Decision) -> dict[str, Any]:
        """List the moves. A number or word is typed as itself; anything longer gets a number."""
        keys = {written(option).strip(): option for option in decision.options if isinstance(option, int | str)}
        if len(keys) < len(decision.options) or "" in keys:
            keys = {str(number): option for number, option in enumerate(decision.options, 1)}
        self.say(plain(f"{decision.player} to move. {decision.prompt}", "bold"))
        for key, option in list(keys.items())[:_MOST_LISTED]:
            words = calling(self.engine.game.describe_move, decision, option)
            self.say(f"  {key}" if words == key else f"  {key}: {words}")
        if len(keys) > _MOST_LISTED:
            self.say(f"  ... and so on, up to {list(keys)[-1]}")
        return keys

    def _hint(self, match: Play) -> None:
        if not isinstance(match.waiting, Decision):
            raise OddsmithError("There is no move to make yet.")
        earlier = view_after(self.engine.setup, match.turns[:-1]).tallies if len(match.turns) > 1 else {}
        solved = hint(self.engine, match.waiting, earlier)
        self.say(moves_table(solved, goal_in_words(self.about, self.engine.is_yes_or_no(self.engine.goal()))))
