"""The mistakes that show only when a sheet is played, and the limits on play, in a pupil's words."""

from oddsmith._errors import Boundless, SheetMistake
from oddsmith._questions.cards import is_card
from oddsmith._values import shortened, written

MOST_DIGITS, MOST_DIGITS_IN_A_FRACTION = 100, 1_000
LONGEST_LIST, MOST_OPTIONS, MOST_ROUNDS = 10_000, 1_000, 20_000
MOST_STEPS_WITHOUT_CHANCE, MOST_STEPS_IN_A_GAME = 50_000, 500_000


class PastLimit(SheetMistake, Boundless):
    """Play has gone past a limit. Theory may meet one on a path so unlikely that the game can still be simulated."""


class BadStep(Exception):
    """A mistake in whichever step is being played. The machine knows its line."""


class TooMuch(BadStep):
    """A bad step that is only a matter of size."""


def said(name: str) -> str:
    """A name as it is read aloud."""
    return name.replace("_", " ")


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"the list {shortened(', '.join(map(written, value)), 30)}" if value else "an empty list"
    return f"“{shortened(value, 30)}”" if isinstance(value, str) else shortened(written(value), 30)


def not_a_number(value: object, name: str = "") -> BadStep:
    """A word or a list was added, multiplied or put in order."""
    what = f"{said(name)} can be {_shown(value)}" if name else f"it can get {_shown(value)}"
    if isinstance(value, tuple):
        cure = f"Use “total of {name or '…'}” or “largest of {name or '…'}”."
    elif is_card(value) or value in ("J", "Q", "K", "A"):
        cure = "To give cards points, use a bag of numbers, such as “Bag cards: 1 to 13 (4)”."
    else:
        cure = "Use If to turn each word into points, as in “If side is heads: Add 1 to score”."
    return BadStep(f"This step needs a number, but {what}. {cure}")


def not_yes_or_no(value: object) -> BadStep:
    """A condition was a number or a word."""
    return BadStep(f"This needs a yes or a no, but it can get {_shown(value)}. Compare it with something, using “is”.")


def list_against_item(items: object, item: object) -> BadStep:
    """A whole list was compared with one item, which it can never be."""
    return BadStep(
        f"This compares {_shown(items)} with {_shown(item)}, and a list is never the same as one item. "
        "Use “total of”, “item 1 of” or “count of … in”."
    )


def not_a_count(value: object, what: str) -> BadStep:
    """`what` is such as "The number of rolls"."""
    return BadStep(
        f"{what} must be a whole number, 0 or more, but it can be {_shown(value)}. Check how it is worked out."
    )


def not_whole(value: object, what: str) -> BadStep:
    """A power, or an end of a range."""
    return BadStep(f"{what} must be a whole number, but it can be {_shown(value)}. Check how it is worked out.")


def divided_by_zero() -> BadStep:
    """Something was divided by 0."""
    return BadStep("This step can divide by 0. Every name starts at 0, so use If to check the number first.")


def no_such_item(place: object, size: int) -> BadStep:
    """Item 7 of five."""
    cure = f"Ask for an item from 1 to {size}." if size else "Use If to check that it has something in it first."
    return BadStep(f"There is no item {_shown(place)} in a list of {size}. {cure}")


def empty_list(summary: str) -> BadStep:
    """The largest or smallest of nothing."""
    return BadStep(f"This list can be empty, and then it has no {summary} item. Use If to check it first.")


def not_a_card(value: object) -> BadStep:
    """The rank or suit of something else."""
    return BadStep(
        f"Only a card has a rank and a suit, but this can get {_shown(value)}. Draw the card from a deck first."
    )


def too_few(bag: str, wanted: int, left: int) -> BadStep:
    """A draw from an empty bag."""
    if left:
        problem = f"This draws {wanted} from {said(bag)} when there can be only {left} left."
    else:
        problem = f"This can draw from {said(bag)} when it is empty."
    return BadStep(f"{problem} Put more in it, stop sooner, or add the step “Refill {bag}” before this one.")


def not_an_item(value: object) -> BadStep:
    """A yes or a no was put in a bag, or offered as a choice."""
    return BadStep(f"An item must be a number or a word, but this can be {_shown(value)}. Use If to choose the item.")


def no_options(player: str) -> BadStep:
    """A choice from an empty list."""
    return BadStep(f"There can be nothing left for {player} to choose from. Use If to end the game before that.")


def number_too_large() -> TooMuch:
    """Squaring in a loop soon gets here."""
    return TooMuch(
        f"A number here grows too long. A number can have {MOST_DIGITS} digits, and the top and bottom of a fraction "
        f"{MOST_DIGITS_IN_A_FRACTION:,} each. Use smaller numbers, or fewer rounds."
    )


def too_many(what: str, most: int) -> TooMuch:
    """`what` is such as "items in a list"."""
    return TooMuch(f"There can be at most {most:,} {what}, and this step needs more. Use a smaller number.")


def no_chance_for_too_long() -> TooMuch:
    """A loop with no roll in it."""
    return TooMuch(
        f"This goes round and round with no roll, draw or choice, for over {MOST_STEPS_WITHOUT_CHANCE:,} steps. "
        "Put a step inside the Repeat that can make it stop."
    )


def too_many_lists() -> TooMuch:
    """Theory cannot fold a list."""
    return TooMuch("This can come out in too many different ways to work out exactly. Try a smaller number.")


def too_many_leftovers(bag: str) -> str:
    """Theory would have to list millions of different things that a bag could still hold."""
    return (
        f"What is left in {said(bag)} can come out in too many different ways to work out exactly. "
        "Use fewer different items, or draw fewer of them."
    )


def runs_away(name: str) -> str:
    """Theory has followed a counter far past every number in the sheet."""
    return (
        f"In this Repeat, {said(name)} seems to have no limit, so there are too many positions to work out exactly. "
        "To get an exact answer, also stop at some number, high or low."
    )


NEVER_ENDS = (
    "This game never ends, because the Repeat can never stop. Check that what it waits for can happen, and that a "
    "step inside it changes that. If a total can jump past its target, use “is at least”."
)
TOO_LONG = (
    f"This game does not end, or takes too long: no try at it was over within {MOST_STEPS_IN_A_GAME:,} steps. "
    "Check that each Repeat can stop, or use smaller numbers."
)
