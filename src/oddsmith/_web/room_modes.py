"""The ways in which a class can play together in a room, and which games suit each."""

from collections.abc import Callable
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._web.settings import Setting


class Mode(NamedTuple):
    """What the Class tab says of one kind of room."""

    name: str
    about: str
    why_not: Callable[[Setting], str | None]
    """Gives the reason why a game does not suit it, if there is one."""


MODES: dict[str, Mode] = {}


def modes_for(setting: Setting) -> dict[str, Mode]:
    """Those that suit a game."""
    return {key: mode for key, mode in MODES.items() if mode.why_not(setting) is None}


def need_suitable(setting: Setting, mode: str) -> None:
    """Refuse a game that does not suit a mode."""
    if reason := MODES[mode].why_not(setting):
        raise OddsmithError(reason)
