"""A lesson, as data. It holds questions and never answers, so a changed rule changes the key."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from oddsmith._rules.question import Question


class Task(NamedTuple):
    """Words for the pupil, and the questions that the key must work out for them."""

    text: str
    questions: Sequence[Question] = ()
    lines: int = 3
    """The room to work in."""
    drawn: bool = False
    """Whether the first question's starting position is drawn."""
    best: bool = False
    """Whether the key gives best play for the first question."""
    steps: bool = True
    """Whether the key shows the first question's working."""
    vary: Mapping[str, Iterable[Any]] | None = None
    """Values for one or two rules. The key then has a table of the only question's answers."""
    look_for: str = ""
    """The reasoning that the teacher should expect, in words that hold whatever the rules' values."""


class Lesson(NamedTuple):
    """A handout and its key."""

    tasks: Mapping[str, Sequence[Task]]
    """The tasks of each part, by the part's title. In a part with none, pupils play and record their games."""
    recorded: Sequence[str]
    """The results that pupils write down for each game."""
    games: int = 10
    """How many games each pupil plays."""
    grade: str = ""
    minutes: str = ""
    materials: str = ""
    credit: str = ""
    discuss: Sequence[str] = ()
    """Questions for the whole class."""
    readings: Sequence[str] = ()
    """Notes for the teacher on how the rules were read, where they could be read in more than one way."""


class WhatIf(NamedTuple):
    """A sweep that the lab suggests."""

    label: str
    question: str
    vary: Mapping[str, str]
    """Values for one or two rules, as they are typed after `--vary`: `{"sides": "4..12"}`."""
    without: Sequence[str] = ()
    """Rules that would spoil the sweep. If there are any, they and the start and the players are put back as usual."""
