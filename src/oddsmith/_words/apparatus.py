"""What a chance call would be on a classroom table: a die, a coin, a spinner, a bag of marbles and so on.

The rules only say `pick` or `draw`. A `Prompt` tells what is meant, or the pieces in the game's picture, or the items.
"""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Self

Apparatus = Literal["die", "coin", "question", "spinner", "marble", "bag", "card", "ball", "slip"]
"""A `question` is a call that the game puts in words, and a `slip` is anything else that is drawn from a hat.

A `bag` holds items that need not be marbles.
"""
Thing = Literal["die", "coin", "spinner", "bag", "deck"]
_FOR_A_THING: dict[Thing, Apparatus] = {
    "die": "die",
    "coin": "coin",
    "spinner": "spinner",
    "bag": "bag",
    "deck": "card",
}
COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "white", "black")
PLAYING_CARD = re.compile(r"(10|[2-9JQKA])([CDHS])")
_MOST_SECTIONS = 12
_FOR_A_PICK: tuple[Apparatus, ...] = ("spinner", "marble", "card", "ball", "die")
_FOR_A_DRAW: tuple[Apparatus, ...] = ("marble", "card", "ball")


class Prompt(str):
    """A chance call's prompt that is an order, such as "Spin the left spinner", and says what `thing` is used.

    `name` is that of its part of the picture. `heading` stands over it in a diagram, with `{nth}` for 1st or 2nd.
    """

    thing: Thing
    name: str
    heading: str

    def __new__(cls, text: str, thing: Thing = "die", *, name: str = "", heading: str = "") -> Self:
        if thing not in _FOR_A_THING:
            raise ValueError(f"a Prompt's thing is one of {', '.join(_FOR_A_THING)}, and not {thing!r}")
        prompt = super().__new__(cls, text)
        prompt.thing, prompt.name, prompt.heading = thing, str(name), str(heading)
        return prompt

    def __str__(self) -> str:
        return self


def asks(prompt: str | None) -> bool:
    """Whether a flip with this prompt is a question, and so no coin."""
    return bool(prompt) and not isinstance(prompt, Prompt)


class Pool(NamedTuple):
    """What a chance call chose from: `taken` outcomes, out of `size` sides or items.

    The `items` are given if they are few and plain, and their `weights` if they have any.
    """

    size: int
    taken: int = 1
    items: Sequence[object] = ()
    weights: Sequence[int] = ()


def apparatus_of(call: str, prompt: str | None, pool: Pool | None, pictured: Collection[str] = ()) -> Apparatus:
    """`pictured` has the kinds of piece in the game's picture."""
    if isinstance(prompt, Prompt):
        return _FOR_A_THING[prompt.thing]
    if call in ("roll", "dice", "total"):
        return "die"
    if call in ("flip", "count"):
        return "question" if prompt else "coin"
    if prompt and prompt.endswith("?"):
        return "question"
    for kind in _FOR_A_PICK if call == "pick" else _FOR_A_DRAW:
        if kind in pictured:
            return kind
    if pool is None or not pool.items:
        return "slip"
    samples = pool.items[:_MOST_SECTIONS]
    if all(isinstance(item, str) and PLAYING_CARD.fullmatch(item) for item in samples):
        return "card"
    if all(item in COLOURS for item in samples):
        return "marble"
    if call == "pick" and pool.size <= _MOST_SECTIONS:
        return "spinner"
    return "ball" if all(type(item) is int for item in samples) else "slip"
