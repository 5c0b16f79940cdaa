"""What a person is asked to type for a real roll, flip or draw. Each is a phrase that can follow the word "Type"."""

from collections.abc import Sequence

from oddsmith._values import shortened, written

YES_OR_NO = "yes or no"
HEADS_OR_TAILS = "yes (heads) or no (tails)"
_MOST_LOOKED_AT = 10_000


def dice(number: int, sides: int) -> str:
    if number == 1:
        return f"the die (1 to {sides})"
    return f"the {number} dice, with spaces between (1 to {sides})"


def tries(number: int, *, are_coins: bool) -> str:
    if number == 1:
        return HEADS_OR_TAILS if are_coins else YES_OR_NO
    if are_coins:
        return f"the {number} coins, with H for heads and T for tails"
    return f"{YES_OR_NO} for each of the {number} tries, with spaces between"


def one_of(items: Sequence[object]) -> str:
    return f"one of: {_some_of(items, 160)}"


def drawn_from(number: int, items: Sequence[object]) -> str:
    if not isinstance(items, range):
        items = list(dict.fromkeys(map(written, items[:_MOST_LOOKED_AT])))
    if number == 1:
        return f"the one drawn, from: {_some_of(items, 120)}"
    return f"the {number} drawn, with commas between, from: {_some_of(items, 120)}"


def _some_of(items: Sequence[object], letters: int) -> str:
    if isinstance(items, range) and items.step == 1 and len(items) > 20:
        return f"{items[0]} to {items[-1]}"
    return shortened(", ".join(map(written, items[:60])), letters)
