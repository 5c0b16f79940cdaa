"""The birthday problem."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from oddsmith import End, Game, Question, Table, View, pictures


class Room(NamedTuple):
    people: int = 0


class Birthday(Game):
    """People come into a room one by one. Do any two share a birthday?"""

    people: Annotated[int, (1, 100_000), "People"] = 23
    days: Annotated[int, (1, None), "Equally likely days in a year"] = 365

    results = {"shared": "Two people share a birthday", "asked": "People asked, stopping at the first match"}
    questions = (Question("P(shared)", label="Two people share a birthday"),)

    def start(self, table: Table) -> Room:
        return Room()

    def turn(self, room: Room, table: Table) -> Room | End:
        # Everyone so far has a different birthday, so all that matters is how many they are.
        question = "Has anyone so far got the same birthday as this person?"
        shared = table.flip(Fraction(room.people, self.days), prompt=question)
        if shared or room.people + 1 == self.people:
            return End(shared=shared, asked=room.people + 1)
        return Room(room.people + 1)

    def validate(self, room: Room) -> None:
        if not 0 <= room.people <= min(self.people - 1, self.days):
            raise ValueError(f"people must be from 0 to {min(self.people - 1, self.days)}.")

    def picture(self, view: View) -> str:
        """A figure for each of the latest 60 people. One who shares a birthday has a star."""
        asked = view.results["asked"] if view.results else view.state.people
        shown, skipped = min(self.people, 60), max(0, asked - 60)
        parts = []
        for place in range(shown):
            x, y, person = 28 + place % 10 * 38, 22 + place // 10 * 48, skipped + place + 1
            fill = pictures.ACCENT if person <= asked else "#d9dee3"
            star = ""
            if person == asked and view.results and view.results["shared"]:
                fill, star = "#c25400", pictures.label(x, y + 21, "★", 15, "white")
            body = pictures.path(f"M{x - 14} {y + 30}a14 18 0 0 1 28 0Z", fill, "none")
            parts += [pictures.disc(x, y, 9, fill), body, star]
        height = math.ceil(shown / 10) * 48 + 44
        caption = pictures.label(199, height - 16, f"{asked} of {self.people} asked", 17)
        return pictures.picture(398, height, self.describe(view), *parts, caption)
