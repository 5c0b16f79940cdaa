"""A lesson, as data. It holds questions and never answers, so a changed rule changes the key.

A game defines `_lesson(self, dice)`. With no dice it gives its source's own positions, and with dice, others like them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from oddsmith._rules.game import Question


class Task(NamedTuple):
    """Words for the pupil, and what the key must work out for them.

    The first question's starting position may be `drawn`, its `best` play given, or its rules varied. `lines` is the
    room to work in, and `steps` is whether the key shows the first question's working. `look_for` tells the teacher
    what reasoning to expect, in words that hold whatever the rules.
    """

    text: str
    questions: Sequence[Question] = ()
    lines: int = 3
    drawn: bool = False
    best: bool = False
    steps: bool = True
    vary: Mapping[str, Iterable[Any]] | None = None
    look_for: str = ""


class Lesson(NamedTuple):
    """`tasks` go by their part's title. The part with none is where pupils play so many `games` and record them."""

    tasks: Mapping[str, Sequence[Task]]
    recorded: Sequence[str]
    games: int = 10
    grade: str = ""
    minutes: str = ""
    materials: str = ""
    credit: str = ""
    discuss: Sequence[str] = ()
    readings: Sequence[str] = ()
