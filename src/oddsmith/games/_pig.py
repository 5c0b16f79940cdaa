"""Pig, the dice game of pressing your luck."""

from typing import Annotated, Literal, NamedTuple

from oddsmith import Decision, End, Game, Question, Table, View, maximize, pictures, strategy


class Position(NamedTuple):
    mover: Literal["first", "second"] = "first"
    first: int = 0
    second: int = 0
    pot: int = 0


class Pig(Game):
    """Roll a die and add to the pot until you hold and bank it; a 1 loses the pot. The first to the target wins."""

    target: Annotated[int, (1, 1000), "Points needed to win"] = 30
    hold_at: Annotated[int, (1, 1000), "The pot at which the strategy 'hold' holds"] = 20

    players = ("first", "second")
    goal = maximize("win")
    results = {"win": "The first player wins"}
    questions = (Question("P(win)", label="The first player wins"),)

    def start(self, table: Table) -> Position:
        return Position()

    def turn(self, state: Position, table: Table) -> Position | End:
        mover, first, second, pot = state
        if pot and table.choose(mover, ("roll", "hold")) == "hold":
            if mover == "first":
                return Position("second", first + pot, second, 0)
            return Position("first", first, second + pot, 0)
        die = table.roll()
        if die == 1:
            return Position("second" if mover == "first" else "first", first, second, 0)
        if (first if mover == "first" else second) + pot + die >= self.target:
            return End(win=mover == "first")
        return Position(mover, first, second, pot + die)

    @strategy
    def hold(self, decision: Decision) -> str:
        """Roll until the pot reaches hold_at."""
        return "hold" if decision.state.pot >= self.hold_at else "roll"

    def validate(self, state: Position) -> None:
        with_pot = state.pot + (state.first if state.mover == "first" else state.second)
        if min(state.first, state.second, state.pot) < 0 or max(state.first, state.second, with_pot) >= self.target:
            raise ValueError(f"the scores, and the mover's score with the pot, must be from 0 to {self.target - 1}.")

    def picture(self, view: View) -> str:
        """A bar for each score, with the pot beyond the mover's. The winner's last pot is part of their score."""
        mover, pot = view.state.mover, view.state.pot
        scores = {"first": view.state.first, "second": view.state.second}
        latest = pictures.so_far(view)[-1:]
        die = latest[0] if latest and isinstance(latest[0], int) else 0
        caption, text = f"Pot: {pot}", self.describe(view)
        if view.results:
            scores[mover] += pot + die
            pot, caption, text = 0, f"{mover} wins", f"{mover} wins, with {scores[mover]} points."
        parts = [pictures.die(126, 170, die) if die else pictures.blank(126, 170)]
        for y, (player, score) in zip((34, 96), scores.items(), strict=True):
            arrow = "▶ " if player == mover else ""
            parts.append(
                pictures.label(196, y - 16, f"{arrow}{player}: {score} of {self.target}", 17, bold=bool(arrow))
            )
            parts.append(pictures.box(16, y, 360, 24))
            if player == mover and pot:
                with_pot = 360 * min(1, (score + pot) / self.target)
                parts.append(pictures.box(16, y, with_pot, 24, pictures.GOLD, "#a87400"))
            parts.append(pictures.box(16, y, 360 * min(1, score / self.target), 24, pictures.ACCENT, "none"))
        return pictures.picture(392, 212, text, *parts, pictures.label(266, 170, caption, 28, bold=True))
