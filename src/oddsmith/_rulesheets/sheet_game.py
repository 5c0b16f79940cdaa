"""How a rule sheet's game is played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from oddsmith import End, Game, OddsmithError, Question, Table, View, hook
from oddsmith._rulesheets.play.endless import need_an_end
from oddsmith._rulesheets.play.kinds_of_names import numbers_of
from oddsmith._rulesheets.play.machine import Call, Machine
from oddsmith._rulesheets.play.moments import Moment, moment_of
from oddsmith._rulesheets.play.needs import pruned, with_tallies
from oddsmith._rulesheets.play.program import Program
from oddsmith._rulesheets.play.states import State
from oddsmith._rulesheets.play.translation import translated
from oddsmith._rulesheets.results import goal_for, has_choices, players_of, recorded
from oddsmith._rulesheets.syntax import Draw, Roll, Sheet, has_secrets, walk
from oddsmith._rulesheets.text.lines import physical_lines
from oddsmith._rulesheets.theory.running_totals import with_running_totals
from oddsmith._rulesheets.theory.shifts import with_shifts
from oddsmith._rulesheets.theory.smaller import SmallerGame, SmallerMachine, smaller_program
from oddsmith._values import Number, tidy

_MOST_PATHS, _MOST_PATHS_WITH_CHOICES = 216, 12
"""A turn may have four dice in it. Best play needs the whole game to be listed, so its turns are kept shorter."""


class SheetGame(Game):
    # `game_of` makes a subclass for each sheet, whose fields are its rules. They could clash with any public name here.
    _sheet: ClassVar[Sheet]
    _rule_fields: ClassVar[Mapping[str, str]]
    """The field that holds each rule."""

    def __post_init__(self) -> None:
        self._written  # noqa: B018 (rules that do not fit the sheet are refused at once)

    def __getstate__(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self._rule_fields.values()}

    @property
    def players(self) -> Sequence[str]:
        return players_of(self._sheet)

    @cached_property
    def goal(self) -> Any:
        return goal_for(self._sheet)

    @cached_property
    def results(self) -> Mapping[str, str]:
        return dict.fromkeys(recorded(self._sheet), "")

    @property
    def questions(self) -> Sequence[str | Question]:
        return [ask.text for ask in self._sheet.asks]

    def start(self, table: Table) -> State | End:
        return self._machine.play(self._machine.first_turn(table))

    def turn(self, state: State, table: Table) -> State | End:
        return self._machine.play(self._machine.turn_at(state, table))

    def validate(self, state: State) -> None:
        self._machine.states.validate(state, moment_of(self._machine, View(None)).state)

    @hook
    def smaller_game(self, wanted: Mapping[str, str]) -> Game | None:
        if has_secrets(self._sheet):  # What no step reads may still tell a player something, so nothing can go.
            return None
        machine = self._smaller_machine(wanted)
        # Best play has to solve the whole game anyway, so a second one is worth solving only if it is much smaller.
        has_lists = any(
            isinstance(step, Draw) or (isinstance(step, Roll) and step.times) for step in walk(self._sheet.steps)
        )
        is_no_smaller = set(machine.states.names) >= set(self._machine.states.names) and not has_lists
        return None if self.goal and is_no_smaller and not machine.program.derived else SmallerGame(machine)

    @property
    def _rule_values(self) -> dict[str, Number]:
        """Each rule's present value, by its name in the sheet."""
        values = {name: getattr(self, field) for name, field in self._rule_fields.items()}
        for name, value in values.items():
            if isinstance(value, float):
                raise OddsmithError(f"{name} cannot be {value}: give it as a fraction or a short decimal.")
        return {name: tidy(Fraction(value)) for name, value in values.items()}

    def _prompt(self, step: Call) -> str:
        """What someone who is typing in real outcomes is told about a step."""
        return ""

    def _moment(self, view: View) -> Moment:
        """What the names and bags hold, and which step is next, at the point that a view shows."""
        return moment_of(self._machine, view)

    def _named_values(self, view: View) -> dict[str, Any]:
        return dict(self._moment(view).names)

    @cached_property
    def _written(self) -> Program:
        return translated(self._sheet, self._rule_values)

    @cached_property
    def _machine(self) -> Machine:
        is_solved = has_choices(self._sheet)  # Hints and the perfect player come from solving this very game.
        program = with_tallies(pruned(self._written, keeps_rolls=True, keeps_bags=not is_solved))
        program = replace(program, most_paths=_MOST_PATHS)
        if is_solved:
            program = replace(with_shifts(program, everywhere=False), most_paths=_MOST_PATHS_WITH_CHOICES)
        machine = Machine(program, self._lines, self._prompt)
        need_an_end(machine, lambda: self._smaller_machine({}))
        return machine

    def _smaller_machine(self, wanted: Mapping[str, str]) -> Machine:
        program = translated(with_running_totals(self._sheet, numbers_of(self._written)), self._rule_values)
        return SmallerMachine(smaller_program(program, wanted), self._lines, self._prompt)

    @property
    def _lines(self) -> list[str]:
        return physical_lines(self._sheet_text or "")
