"""Craps, after Julie Belock's "Gaming Simulations in Probability"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

from oddsmith import End, Game, Question, Table, View
from oddsmith._values import in_words
from oddsmith.games._pictures import staples

if TYPE_CHECKING:
    from oddsmith._rules.chances import Source
    from oddsmith._rules.lessons import Lesson


class Position(NamedTuple):
    point: int | None = None


class Craps(Game):
    """Roll two dice: win on 7 or 11, lose on 2, 3 or 12; otherwise roll that total again before a 7."""

    sides: Annotated[int, (1, 1000), "Sides on each die"] = 6
    wins: Annotated[tuple[int, ...], (2, None), "Totals that win on the first roll"] = (7, 11)
    loses: Annotated[tuple[int, ...], (2, None), "Totals that lose on the first roll"] = (2, 3, 12)
    out: Annotated[int, (2, None), "The total that loses once there is a point"] = 7

    results = {"win": "The player wins", "rolls": "Rolls in the game"}
    questions = (
        Question("P(win)", label="Chance to win"),
        Question("P(rolls = 1)", label="Ends on the first roll"),
        Question("E(rolls)", label="Mean number of rolls"),
    )

    def start(self, table: Table) -> Position:
        return Position()

    def turn(self, state: Position, table: Table) -> Position | End:
        total = sum(table.dice(2, self.sides))
        table.tally("rolls")
        if state.point is None:
            if total in self.wins:
                return End(win=True)
            if total in self.loses:
                return End(win=False)
            return Position(point=total)
        if total in (state.point, self.out):
            return End(win=total == state.point)
        return state

    def __post_init__(self) -> None:
        for total in sorted(set(self.wins) & set(self.loses)):
            raise ValueError(f"{total} is in both wins and loses.")

    def validate(self, state: Position) -> None:
        if state.point is not None and not 2 <= state.point <= 2 * self.sides:
            raise ValueError(f"the point is a total of two dice, from 2 to {2 * self.sides}.")
        if state.point in self.wins + self.loses:
            raise ValueError(f"{state.point} ends the game on the first roll, so it is never the point.")

    def describe(self, view: View) -> str:
        point = view.state.point if view.state else None
        if view.results:
            total = sum(view.seen[0])
            return f"A total of {total}: you {'win' if view.results['win'] else 'lose'}."
        if point is None:
            wins, loses = (", ".join(map(str, totals)) or "nothing" for totals in (self.wins, self.loses))
            return f"First roll. Win on {wins}; lose on {loses}."
        return f"The point is {point}. Roll it again" + ("." if point == self.out else f" before {self.out} comes up.")

    def picture(self, view: View) -> str:
        points = [total for total in range(2, 2 * self.sides + 1) if total not in self.wins + self.loses]
        return staples.craps(view, points, self.describe(view))

    def _how_to_play(self) -> Iterator[str]:
        yield f"Roll two {self.sides}-sided dice and add them up."
        wins, loses = (in_words(totals, "or") or "no total" for totals in (self.wins, self.loses))
        yield f"On the first roll, {wins} wins at once, and {loses} loses at once."
        yield f"Any other total is your point. Keep rolling: you win if the point comes up before {self.out} does."

    _sweeps = (
        ("Dice with more sides", "P(win)", {"sides": "4..12"}),
        ("Another losing total", "P(win)", {"out": "2..12"}),
    )

    def _lesson(self, dice: "Source | None") -> "Lesson":
        from oddsmith.games._craps_lesson import lesson

        return lesson(self, dice)
