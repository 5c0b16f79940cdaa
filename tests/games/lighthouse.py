"""A user's game in one file, on public names, with a picture, a lesson, a shortcut and something to print."""

from fractions import Fraction
from math import comb
from typing import Annotated

from oddsmith import End, Game, Question, hook, pictures
from oddsmith.lessons import Lesson, Piece, Task, WhatIf


class Lighthouse(Game):
    """Toss a coin each night, and light the lamp on heads."""

    nights: Annotated[int, (1, 200), "Nights to keep watch"] = 40

    results = {"lit": "Nights with the lamp lit"}
    questions = (Question("P(lit = 20)", label="Lit on just 20 nights"),)

    def turn(self, state, table):
        # One turn has 2 ** nights paths, so only the shortcut can give an exact answer.
        return End(lit=sum(table.flip() for _ in range(self.nights)))

    def picture(self, view):
        lamp = pictures.token(0, 40, 30, pictures.HUES[1], "☀") + pictures.label(0, 84, "The lamp")
        return pictures.row(pictures.so_far(view), min(self.nights, 6), pictures.coin, above=lamp, top=96)

    @hook
    def shortcut(self):
        for lit in range(self.nights + 1):
            yield {"lit": lit}, Fraction(comb(self.nights, lit), 2**self.nights)

    @hook
    def how_to_play(self):
        yield f"Keep watch for {self.nights} nights. Each night toss a coin, and light the lamp on heads."

    @hook
    def what_ifs(self):
        yield WhatIf("A longer watch", "E(lit)", {"nights": "30..50:10"})

    @hook
    def lesson(self, table):
        few = 1 if table is None else table.roll(self.nights)
        task = Task(f"How likely is the lamp to be lit on at most {few} of the nights?", [Question(f"P(lit <= {few})")])
        return Lesson(tasks={"Keep watch": [], "Work it out": [task]}, recorded=["lit"], games=3)

    @hook
    def printable_pieces(self):
        wheel = pictures.picture(200, 200, "A spinner in two halves", pictures.spinner(100, 100, [1, 1]))
        return {"wheel": Piece("Keeper's wheel", text="Spin this if you have no coin.", pictures=[wheel])}
