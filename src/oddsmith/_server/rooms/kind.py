"""What a kind of room in which the class plays together must provide. `kinds.py` lists them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.moves import Place
from oddsmith._server.rooms.store import Pupil, Room
from oddsmith._web.visits import Page, Visit


class Kind(NamedTuple):
    """The shared pages let people in, and wake the listeners after each `move` and `control`."""

    opening: Page
    """A worker's page, which finds the new room's Opening or refuses the game."""
    on_the_projector: Callable[[Hub, Room, Visit], Awaitable[str]]
    """The top of the projector's live part, as HTML."""
    on_a_device: Callable[[Hub, Room, Pupil, Visit], Awaitable[str]]
    """A pupil's live part, as HTML with a `data-version`. It may be empty if the version in `since` still holds."""
    move: Callable[[Hub, Room, Pupil, Visit], Awaitable[None]]
    """Does what a pupil has posted to /class/CODE/move, while the room is not paused."""
    control: Callable[[Hub, Room, Visit], Awaitable[None]]
    """Does what the teacher has posted to /room/CODE/control, after the controls that every room has."""
    has_a_pool: bool = True
    """Whether finished games are entered, and shown as dots with their theory and their verdict."""


def place_in(visit: Visit) -> Place:
    """The place that a request was made for: its `game`, and the steps that it was `at`."""
    return Place(visit.whole("game", 0, 10**9), visit.whole("at", 0, 10**9))
