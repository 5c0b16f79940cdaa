"""Drawing random numbers: its rules, with a picture and a lesson."""

from collections.abc import Iterator, Mapping

from oddsmith import Game, Table, View, Words, hook, pictures
from oddsmith.games._lesson_parts import counted
from oddsmith.games._numbers.rules import NumbersRules
from oddsmith.games._sheet_parts import drawing, several, sheet, total_of
from oddsmith.lessons import Lesson, WhatIf


class Numbers(NumbersRules):
    __doc__ = NumbersRules.__doc__

    def picture(self, view: View) -> str:
        return pictures.row(pictures.so_far(view), self.draws, pictures.ball)

    @hook
    def how_to_play(self) -> Iterator[str]:
        yield f"A hat holds the whole numbers from {self.low} to {self.high}, once each."
        yield f"Draw {counted(self.draws, 'number')} without looking."
        if self.draws > 1:
            yield "Put each back before you draw the next." if self.replace else "Keep each one out of the hat."

    @hook
    def words(self) -> dict[str, Words]:
        return {
            "total": Words("the total"),
            "smallest": Words("the smallest number"),
            "largest": Words("the largest number"),
            "different": Words(unit=("different number", "different numbers")),
        }

    @hook
    def what_ifs(self) -> Iterator[WhatIf]:
        yield WhatIf("The largest of more numbers", "E(largest)", {"draws": "1..4"})
        yield WhatIf("Put back, or keep out", "E(largest)", {"replace": "no,yes"})

    @hook
    def rule_sheet(self) -> str:
        drawn = several(*drawing("hat", replace=self.replace), self.draws, name="number", rule="draws", items="numbers")
        has = [*drawn.rules, f"Rule low: {self.low}", f"Rule high: {self.high}", "Bag hat: low to high"]
        summaries = {
            "total": total_of(drawn),
            "smallest": f"smallest of {drawn.items}",
            "largest": f"largest of {drawn.items}",
            "different": f"kinds in {drawn.items}",
        }
        steps = [*drawn.steps, *(f"Set {name} to {summary}" for name, summary in summaries.items())]
        return sheet("Numbers", has, [*summaries, *drawn.names], NumbersRules.questions, steps)

    @hook
    def smaller_game(self, wanted: Mapping[str, str]) -> Game | None:
        from oddsmith.games._numbers.smaller import summaries_of

        return summaries_of(self, wanted) if wanted.keys() <= self.results.keys() else None

    @hook
    def lesson(self, table: Table | None) -> Lesson:
        from oddsmith.games._numbers.lesson import lesson

        return lesson(self, table)
