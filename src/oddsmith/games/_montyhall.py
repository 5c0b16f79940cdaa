"""The Monty Hall problem."""

import math
from typing import Annotated

from oddsmith import Decision, End, Game, Question, Table, View, maximize, pictures, strategy


class MontyHall(Game):
    """Pick a door. The host, who knows where the prize is, opens an empty one. Do you stay or switch?"""

    doors: Annotated[int, (3, 100), "Doors"] = 3
    opened: Annotated[int, (1, 98), "Empty doors that the host opens"] = 1

    goal = maximize("win")
    results = {"win": "You get the prize", "switched": "You change doors"}
    questions = (
        Question("P(win)", label="You win"),
        Question("P(win)", label="... if you always stay", strategies={"player": "stay"}),
        Question("P(win)", label="... if you always switch", strategies={"player": "switch"}),
    )

    def turn(self, state: tuple[()], table: Table) -> End:
        doors = set(range(1, self.doors + 1))
        prize = table.pick(doors, hidden=True)
        first = table.choose("player", doors, prompt="Which door?")
        empty = table.draw(doors - {prize, first}, self.opened, sort=True)
        last = table.choose(
            "player", doors - set(empty), prompt="The host has shown you what is empty. Which door now?"
        )
        return End(win=last == prize, switched=last != first)

    @strategy
    def stay(self, decision: Decision) -> int:
        """Pick door 1, and keep it."""
        return 1

    @strategy
    def switch(self, decision: Decision) -> dict[int, bool]:
        """Pick door 1, and then change to another."""
        return {door: (door != 1) == bool(decision.seen) for door in decision.options}

    def __post_init__(self) -> None:
        if self.opened > self.doors - 2:
            raise ValueError(f"with {self.doors} doors the host can open at most {self.doors - 2}.")

    def picture(self, view: View) -> str:
        """The doors. Those that are open show what is behind them."""
        first, empty, last = (*view.seen, None, None, None)[:3]
        shut = set(range(1, self.doors + 1)) - {*(empty or ()), last}
        prize = None
        if view.results and view.results["win"]:
            prize = last
        elif view.results and len(shut) == 1:
            (prize,) = shut
        across, parts = min(self.doors, 10), []
        for door in range(1, self.doors + 1):
            x, y = 12 + (door - 1) % across * 96, 10 + (door - 1) // across * 156
            if door == prize:
                fill, front = "#fff3c4", pictures.label(x + 42, y + 62, "★", 56, "#a87400")
            elif door in shut:
                handle = pictures.disc(x + 70, y + 76, 4, pictures.GOLD)
                fill, front = pictures.ACCENT, pictures.label(x + 42, y + 46, door, 34, "white", bold=True) + handle
            else:
                fill, front = pictures.PALE, pictures.label(x + 42, y + 62, "empty", 17, pictures.FAINT)
            parts.append(pictures.playable(pictures.box(x, y, 84, 124, fill, pictures.INK, 2) + front, view, door))
            if door == (last or first):
                parts.append(pictures.label(x + 42, y + 138, "▲ yours", 15, bold=True))
        height = math.ceil(self.doors / across) * 156 + 8
        return pictures.picture(across * 96 + 12, height, self.describe(view), *parts)
