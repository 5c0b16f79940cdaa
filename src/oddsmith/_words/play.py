"""A game told as it is played."""

from collections.abc import Sequence
from typing import Protocol

from oddsmith._values import shortened

UNFINISHED = "The game was left unfinished."
CUT_OFF = "The game was cut off."
_MOST_EVENTS, _LONGEST_TURN = 40, 240


class Happening(Protocol):
    """One table call and what it gave. Its `str` is a phrase such as "rolled 3"."""

    @property
    def call(self) -> str: ...
    @property
    def value(self) -> object: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def player(self) -> str | None: ...
    @property
    def words(self) -> str | None: ...


def event_told(event: Happening) -> str:
    """One event in a sentence, for the terminal."""
    if event.hidden:
        return "Something is decided in secret."
    if event.player:
        return f"{event.player}: {event.words}."
    return f"{capitalised(str(event))}."


def turn_told(events: Sequence[Happening], *, secrets: bool = False) -> str:
    """A turn in a sentence, or nothing if nothing happened in it. With `secrets`, hidden outcomes are told too."""
    if not events:
        return ""
    text = shortened(", ".join(_phrase(event, secrets) for event in events[:_MOST_EVENTS]), _LONGEST_TURN)
    return f"{text}." if events[0].player else f"{capitalised(text)}."


def _phrase(event: Happening, secrets: bool) -> str:
    if event.hidden and not secrets:
        return "something is decided in secret"
    if event.call != "flip" or event.hidden:
        return str(event)
    if event.words:  # The game put it as a question, so it is no coin.
        return f"{event.words} Yes" if event.value else f"{event.words} No"
    return "flipped heads" if event.value else "flipped tails"


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def no_hints(reason: object) -> str:
    """Why the moves have no values beside them."""
    return f"There are no hints here. {reason}"


def no_best_play(reason: object) -> str:
    """Why the lab's perfect player has stopped in the middle of a game."""
    return f"The computer cannot work out best play here. {reason}"


def seat_another(reason: object) -> str:
    """The same, for the terminal."""
    return f"Best play cannot be worked out. {reason}\nSeat another strategy, such as random."


def review_summary(slips: int, choices: int) -> str:
    """How many of a person's real choices were not among the best."""
    if not choices:
        return "There was never more than one move to choose from."
    if not slips:
        return "Every move was a best one. Anything that went wrong was luck."
    if slips == 1:
        return f"A chance was thrown away on 1 move out of {choices}."
    return f"A chance was thrown away on {slips:,} moves out of {choices}."
