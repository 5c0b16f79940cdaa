"""Spies: its rules, with their checks, a board, a guide and a lesson."""

from collections.abc import Iterator, Mapping, Sequence

from oddsmith import Decision, Question, Table, View, Words, hook
from oddsmith.games._spies import board, guide, lesson, secret_lesson
from oddsmith.games._spies.former_rules import FormerRules
from oddsmith.games._spies.rules import COLOURS, Position, Posts, SpiesRules
from oddsmith.lessons import Lesson, WhatIf
from oddsmith.pictures import Click
from oddsmith.shortcuts import Shortcut


class Spies(SpiesRules):
    __doc__ = SpiesRules.__doc__

    def __post_init__(self) -> None:
        if len(self.guards) > len(COLOURS):
            raise ValueError(f"there are colours for at most {len(COLOURS)} guards.")
        if self.variation and self.secret:
            raise ValueError("the variation is played with dice, and secret moves are not. Turn one of them off.")
        if self.variation and len(self.guards) != 3:
            raise ValueError("the variation needs exactly three guards.")
        self.validate(Position(0, 0, self.guards, "spy"))

    def _former_methods(self) -> Mapping[str, object]:
        return {} if self.secret else {"turn": FormerRules.turn}

    def validate(self, state: Position) -> None:
        step, spy, guards, mover = state.step, state.spy, state.guards, state.mover
        wall = f"the entrances go from 0 to {self.entrances - 1}"
        if not 0 <= spy < self.entrances:
            raise ValueError(f"{wall}, so the spy cannot be in column {spy}.")
        for post in guards:
            if not 0 <= post < self.entrances:
                raise ValueError(f"{wall}, so guards cannot include {post}.")
        if len(set(guards)) != len(guards):
            raise ValueError("two guards cannot stand at the same entrance.")
        if len(guards) != len(self.guards):
            raise ValueError(f"the game has {len(self.guards)} guards. To change that, set the rule `guards`.")
        if self.secret and mover == "guards":
            raise ValueError("with secret moves both sides move at once, so a turn always begins with the spy.")
        first = 0 if mover == "spy" else 1
        if not first <= step < self.steps + first:
            raise ValueError(
                f"on the turn of the {mover}, the steps taken go from {first} to {self.steps + first - 1}."
            )
        if step == self.steps and spy in guards:
            raise ValueError("the spy's last step must be to an entrance with no guard.")

    @property
    def questions(self) -> list[Question]:
        if self.secret:
            return secret_lesson.questions()
        return lesson.questions(len(self.guards), self.variation)

    def describe(self, view: View) -> str:
        return board.drawn(self._as_seen(view), self.entrances, self.steps)

    def picture(self, view: View) -> str:
        return board.picture(self._as_seen(view), self.entrances, self.steps, has_dice=not self.secret)

    def _as_seen(self, view: View) -> View:
        return board.with_secret_moves(view) if self.secret else view

    def describe_move(self, decision: Decision, move: int | Posts) -> str:
        return board.move_in_words(decision, move)

    @hook
    def shortcut(self) -> Shortcut | None:
        from oddsmith.games._spies.shortcut import VariationShortcut

        return VariationShortcut(self) if self.variation else None

    @hook
    def guide(self, best: Mapping[Decision, Sequence[int]]) -> Iterator[str]:
        """With secret moves, best play is a mix, which a list of best moves would not tell."""
        return iter(()) if self.secret else guide.plan_in_words(best, self.steps)

    @hook
    def clicks(self, state: Position) -> Iterator[Click]:
        return board.clicks(state, self.entrances, self.steps, spy_may_be_at_wall=not self.secret)

    @hook
    def how_to_play(self) -> Iterator[str]:
        return lesson.how_to_play(self)

    @hook
    def words(self) -> dict[str, Words]:
        return {
            "enters": Words("the spy gets in", "the spy is caught", values={True: "Got in", False: "Caught"}),
            "entrance": Words("the spy's entrance"),
            **{colour: Words(f"the {colour} guard's final place") for colour in COLOURS},
            "entrance != none": Words("the spy reaches the wall", "the spy does not reach the wall"),
            "posts": Words("the set of guarded entrances"),
        }

    @hook
    def what_ifs(self) -> Iterator[WhatIf]:
        yield WhatIf("A longer walk to the wall", "P(enters)", {"steps": "1..5"})
        yield WhatIf("A wider wall", "P(enters)", {"entrances": "6..10"})

    @hook
    def lesson(self, table: Table | None) -> Lesson:
        return secret_lesson.lesson(self, table) if self.secret else lesson.lesson(self, table)
