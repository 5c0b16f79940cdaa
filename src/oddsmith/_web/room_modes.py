"""The ways in which a class can play together in a room, and which games suit each."""

from collections.abc import Callable
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._web.settings import Setting
from oddsmith._words import rooms as words
from oddsmith._words.same_dice import NO_CHOICE


class Mode(NamedTuple):
    """What the Class tab says of one kind of room."""

    name: str
    about: str
    why_not: Callable[[Setting], str | None]
    """Gives the reason why a game does not suit it, if there is one."""


def _why_not_in_pairs(setting: Setting) -> str | None:
    players = len(setting.usual_engine.setup.players)
    if players == 2:
        return None
    return words.not_for_partners(setting.title, players)


def _why_not_by_vote(setting: Setting) -> str | None:
    return None if setting.deciders else words.nothing_to_vote_on(setting.title)


def _why_not_the_same_dice(setting: Setting) -> str | None:
    if not setting.deciders:
        return NO_CHOICE
    from oddsmith._class.same_dice.class_game import rehearsed

    try:
        rehearsed(setting.engine)
    except OddsmithError as cause:
        return str(cause)
    return None


MODES: dict[str, Mode] = {
    "pairs": Mode("With a partner", words.ABOUT_PAIRS, _why_not_in_pairs),
    "vote": Mode("The class votes", words.ABOUT_VOTES, _why_not_by_vote),
    "shared": Mode("Same dice for everyone", words.ABOUT_THE_SAME_DICE, _why_not_the_same_dice),
}


def modes_for(setting: Setting) -> list[tuple[str, Mode, str | None]]:
    """Each mode with its key, and any reason why it does not suit a game. There are none if none suits it."""
    modes = [(key, mode, mode.why_not(setting)) for key, mode in MODES.items()]
    return [] if all(reason for _, _, reason in modes) else modes


def need_suitable(setting: Setting, mode: str) -> None:
    """Refuse a game that does not suit a mode."""
    if reason := MODES[mode].why_not(setting):
        raise OddsmithError(reason)
