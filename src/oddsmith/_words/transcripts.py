"""A game written out briefly, a line to a turn, as it is shown beside a mistake or a longest game."""

from collections.abc import Sequence

from oddsmith._values import shortened, written
from oddsmith._words.apparatus import Prompt, asks

_OUTCOMES = {"roll": "rolled {}", "dice": "rolled {}", "pick": "picked {}", "draw": "drew {}", "show": "showed {}"}
_DONE_WITH = {"die": "rolled {}", "coin": "flipped {}", "spinner": "spun {}", "bag": "drew {}", "deck": "drew {}"}
_LONGEST_VALUE = 60


def move(player: str, words: str | None, option: object, is_hidden: bool = False) -> str:
    chose = "secretly chose" if is_hidden else "chose"
    return f"{player} {chose} {words or shortened(written(option), _LONGEST_VALUE)}"


def shown_to(player: str, value: object) -> str:
    return f"showed {shortened(written(value), _LONGEST_VALUE)} to {player} alone"


def outcome(call: str, value: object, is_hidden: bool, prompt: str | None) -> str:
    if call == "flip" and asks(prompt):  # The game put it as a question, so it is no coin.
        told = f"{prompt} Yes" if value else f"{prompt} No"
    elif call == "flip":
        told = "flipped heads" if value else "flipped tails"
    elif call == "count":
        told = f"{prompt} Yes: {value}" if asks(prompt) else f"flipped {value} {'head' if value == 1 else 'heads'}"
    elif call == "total":
        told = f"rolled a total of {value}"
    else:
        done = _DONE_WITH[prompt.thing] if isinstance(prompt, Prompt) else _OUTCOMES[call]
        told = done.format(shortened(written(value), _LONGEST_VALUE))
    return f"{told} (hidden)" if is_hidden else told


def turn(number: int, state: str | None, events: Sequence[str], end: str | None) -> str:
    """Turn 0 is the start."""
    title = f"Turn {number}" if number else "Start"
    if state is not None:
        title = f"{title} from {shortened(state)}"
    parts = [shortened(", ".join(events), 240), shortened(end or "", 160)]
    return f"{title}: {' -> '.join(filter(None, parts)) or 'nothing is rolled or chosen'}"


def turns_left_out(count: int) -> str:
    return f"... {count:,} more turns ..."
