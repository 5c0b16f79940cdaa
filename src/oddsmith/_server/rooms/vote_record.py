"""What is stored of a game in which the class votes. Each of the room's steps is one of the teacher's actions, as JSON.

An action may take several steps of the match, such as the class's move and then the computer's. So a game's place
counts only what everyone saw the teacher do.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

UNDO = "undo"
"""This is stored in place of an action, and takes back the one before it."""


class Sides(NamedTuple):
    """A game's terms: the class's player, and who plays any others, which is PERSON for the teacher, or a strategy."""

    player: str
    opponent: str
    real_dice: bool


class Vote(NamedTuple):
    """A vote that has closed. It was on the decision that came after so many `steps`, in the turn with this number."""

    steps: int
    turn: int
    options: Sequence[str]
    counts: Sequence[int]
    is_secret: bool
    """Whether it must be kept from onlookers until its turn is over."""

    @property
    def has_bars(self) -> bool:
        """Whether there was a choice, and anyone's vote was counted."""
        return len(self.options) > 1 and any(self.counts)

    @property
    def leaders(self) -> list[int]:
        """The options with the most votes."""
        most = max(self.counts)
        return [option for option, count in enumerate(self.counts) if count == most]


class Action(NamedTuple):
    """The steps of the match that followed from one press, and the vote that it closed, if any."""

    steps: Sequence[str]
    vote: Vote | None = None

    def stored(self) -> str:
        return json.dumps({"steps": self.steps, "vote": self.vote._asdict() if self.vote else None})

    @staticmethod
    def read(text: str) -> "Action":
        parts = json.loads(text)
        return Action(parts["steps"], Vote(**parts["vote"]) if parts["vote"] else None)


class Record(NamedTuple):
    """A game so far. Its `place` counts every stored step, even those that were taken back."""

    place: int
    actions: Sequence[Action]

    @staticmethod
    def read(stored: Sequence[str]) -> "Record":
        actions: list[Action] = []
        for text in stored:
            actions = actions[:-1] if text == UNDO else [*actions, Action.read(text)]
        return Record(len(stored), actions)

    @property
    def steps(self) -> tuple[str, ...]:
        """The match's steps."""
        return tuple(step for action in self.actions for step in action.steps)

    @property
    def votes(self) -> list[Vote]:
        return [action.vote for action in self.actions if action.vote]

    @property
    def tie(self) -> Vote | None:
        """The vote that has closed with no move made, if the teacher has one to settle."""
        return next((vote for vote in self.votes[-1:] if vote.steps == len(self.steps)), None)

    def was_drawn_by_lot(self, vote: Vote) -> bool:
        """A tie that the teacher breaks takes a second action, so one whose own action made the move was drawn."""
        steps = 0
        for action in self.actions:
            steps += len(action.steps)
            if action.vote == vote:
                return len(vote.leaders) > 1 and steps > vote.steps
        return False

    def move_after(self, vote: Vote) -> int | None:
        """The option that was taken, unless that is still to be settled."""
        steps = self.steps
        return int(steps[vote.steps]) if vote.steps < len(steps) else None
