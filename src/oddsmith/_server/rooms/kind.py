"""What a kind of room in which the class plays together must provide. `kinds.py` lists them."""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import blake2s
from typing import NamedTuple

from oddsmith._class.entries import Entry
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.games import StoredGame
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
    seconds_between_looks: float = 0
    """The projector is made no more often than this, if making it at every change could hold up the pupils."""
    joined: Callable[[Hub, Room, Pupil], None] | None = None
    """Does more for a new pupil, in the transaction that lets them in."""
    one_game: Callable[[Hub, Room, Visit], Awaitable[str]] | None = None
    """The live part of the projector's page about the `game` in its address, as HTML."""
    exported: Callable[[Hub, Room], list[Entry]] | None = None
    """The rows of an exported file, if they are not simply the room's entries."""
    prediction: Callable[[Room], str] | None = None
    """Gives what pupils are asked to predict, if that is not the answer to the room's question."""


def place_in(visit: Visit) -> Place:
    """The place that a request was made for: its `game`, and the steps that it was `at`."""
    return Place(visit.whole("game", 0, 10**9), visit.whole("at", 0, 10**9))


def option_in(visit: Visit, options: Sequence[str]) -> int:
    """The option that a request's `step` names."""
    if visit.get("step") not in map(str, range(len(options))):
        raise OddsmithError("That move is not on offer.")
    return int(visit.get("step"))


def game_in(hub: Hub, room: Room, visit: Visit) -> StoredGame:
    """The game that a request names."""
    if (game := hub.games.numbered(room, visit.whole("game", 0, 10**9))) is None:
        raise OddsmithError("There is no such game in this room.")
    return game


def unless_shown(html: str, visit: Visit) -> str:
    """A live part whose version is made from itself, and so tells of nothing else. It is empty if the page has it."""
    version = blake2s(html.encode(errors="replace"), digest_size=8).hexdigest()
    return "" if visit.get("since") == version else f'<div class="stack" data-version="{version}">{html}</div>'
