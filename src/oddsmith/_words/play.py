"""A game told as it is played."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from oddsmith._values import in_words, named_parts, shortened, written
from oddsmith._words.apparatus import COLOURS, PLAYING_CARD, Apparatus, Pool, apparatus_of, asks
from oddsmith._words.labels import ALONE, capitalised, counted
from oddsmith._words.outcome_groups import card

YOU, THE_CLASS = "you", "the class"
UNFINISHED = "The game was left unfinished."
CUT_OFF = "The game was cut off."
NEXT_MOVE, WHOLE_GAME = "Next move", "Play a game"
SKIPPING, NOT_COUNTED = "Skipping to the end.", "not counted"
_IN_SECRET = "something is decided in secret"
_MOST_EVENTS, _LONGEST_TURN, _LONGEST_VALUE = 40, 240, 60
_VERBS: dict[Apparatus, tuple[str, str]] = {
    "die": ("Roll the die", "Roll the dice"),
    "coin": ("Flip the coin", "Flip the coins"),
    "question": ("Find out", "Find out"),
    "spinner": ("Spin", "Spin"),
    "marble": ("Take a marble", "Take the marbles"),
    "bag": ("Draw", "Draw"),
    "card": ("Draw a card", "Draw the cards"),
    "ball": ("Draw a number", "Draw the numbers"),
    "slip": ("Pick one", "Pick them"),
}
"""What a button says, for one outcome and for several."""
_DONE: dict[Apparatus, str] = {
    "die": "rolled", "coin": "flipped", "spinner": "spun",
    "marble": "took", "bag": "drew", "card": "drew", "ball": "drew",
}  # fmt: skip


class Happening(Protocol):
    """One table call and what it gave."""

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
    @property
    def pool(self) -> Pool | None: ...
    @property
    def singles(self) -> tuple[int, ...]: ...
    @property
    def seen_by(self) -> tuple[str, ...]: ...


class Reader(NamedTuple):
    """The player to whom a game is being told, and what they are called in place of that player's name."""

    player: str
    called: str


def verb(apparatus: Apparatus, outcomes: int) -> str:
    """The words on a button that gives so many outcomes."""
    one, several = _VERBS[apparatus]
    return one if outcomes == 1 else several


def outcomes_in(event: Happening) -> tuple[object, ...]:
    """What came up, with several dice or cards taken apart."""
    if event.call in ("dice", "draw") and isinstance(event.value, tuple):
        return event.value
    return event.singles if event.call in ("total", "count") else (event.value,)


def event_told(event: Happening, *, secrets: bool = False, pictured: Collection[str] = ()) -> str:
    """One event in a sentence, for the terminal. `pictured` has the kinds of piece in the game's picture."""
    if event.player and not event.hidden:
        return f"{event.player}: {event.words}."
    return turn_told([event], secrets=secrets, pictured=pictured)


def slip_told(event: Happening, viewer: str | None) -> tuple[str, str]:
    """A move, or something that was shown, as a heading and a value. A secret is told as if it were the viewer's."""
    if not event.player:
        return "Only you can see" if event.hidden else "Shown to everyone", event.words or shown_told(event.value)
    move = event.words or _named(event.value, "slip")
    if event.player == viewer:
        return "Your secret move" if event.hidden else "Your move", move
    return f"{capitalised(event.player)} chose", move


def turn_told(
    events: Sequence[Happening], *, secrets: bool = False, pictured: Collection[str] = (), reader: Reader | None = None
) -> str:
    """A turn in a few sentences. With `secrets`, whatever was hidden is told too."""
    runs: list[list[Happening]] = []
    for event in events[:_MOST_EVENTS]:
        if runs and _are_alike(runs[-1][0], event, pictured):
            runs[-1].append(event)
        else:
            runs.append([event])
    return shortened(" ".join(as_sentence(_phrase(run, secrets, pictured, reader)) for run in runs), _LONGEST_TURN)


def _are_alike(one: Happening, other: Happening, pictured: Collection[str]) -> bool:
    """Whether two single outcomes can share a sentence, as in "Flipped heads and tails"."""
    if any(
        each.call in ("dice", "total", "count", "choose", "show") or each.hidden or asks(each.words)
        for each in (one, other)
    ):
        return False
    if any(each.call == "draw" and not each.words for each in (one, other)):
        return False
    return _apparatus(one, pictured) == _apparatus(other, pictured)


def _apparatus(event: Happening, pictured: Collection[str]) -> Apparatus:
    return apparatus_of(event.call, event.words, event.pool, pictured)


def fact_told(name: str, value: object) -> tuple[str, str]:
    """A part of a game's state, as a heading and a value."""
    if value is None or isinstance(value, bool):
        text = {None: "none yet", True: "yes", False: "no"}[value]
    elif isinstance(value, tuple | frozenset) and not value:
        text = "none"
    else:
        text = written(value) if isinstance(value, str) else written(value).replace(",", ", ")
    return heading(name), text


def heading(name: str) -> str:
    """`Lives left`, for `lives_left`."""
    return capitalised(name.replace("_", " "))


def _called(player: str, reader: Reader | None) -> str:
    return reader.called if reader and reader.player == player else player


def _phrase(run: Sequence[Happening], secrets: bool, pictured: Collection[str], reader: Reader | None) -> str:
    event = run[0]
    if event.seen_by and not secrets:
        return _IN_SECRET
    if event.player:
        move, chose = event.words or _named(event.value, "slip"), "secretly chose" if event.hidden else "chose"
        return f"{chose} {move}" if event.player in ALONE else f"{_called(event.player, reader)} {chose} {move}"
    if event.call == "show":
        shown = event.words or shown_told(event.value)
        return f"only {_called(event.seen_by[0], reader)} saw {shown}" if event.hidden else f"showed {shown}"
    apparatus = _apparatus(event, pictured)
    if event.hidden and not secrets:
        return f"{event.words} That is a secret" if apparatus == "question" else _IN_SECRET
    values = [value for each in run for value in outcomes_in(each)[:_LONGEST_TURN]]
    listed = _listed(values, apparatus)
    opening = event.words if apparatus == "question" else _DONE.get(apparatus, "picked")
    return f"{opening} {listed} (in secret)" if event.hidden else f"{opening} {listed}"


def shown_told(value: object) -> str:
    """`rock and paper`; or for a NamedTuple, `4 (spy) and 1,3,5 (guards)`."""
    if parts := named_parts(value):
        return in_words(f"{_named(part, 'slip')} ({name.replace('_', ' ')})" for name, part in parts.items())
    return _listed(value[:_LONGEST_TURN] if type(value) is tuple else [value], "slip")


def _listed(values: Sequence[object], apparatus: Apparatus) -> str:
    *others, last = [_named(value, apparatus) for value in values] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def _named(value: object, apparatus: Apparatus) -> str:
    if apparatus == "coin" and isinstance(value, bool):
        return "heads" if value else "tails"
    if apparatus == "question" and isinstance(value, bool):
        return "Yes" if value else "No"
    text = shortened(written(value), _LONGEST_VALUE)
    if apparatus == "card" and PLAYING_CARD.fullmatch(text):
        return f"the {card(text)}"
    if apparatus == "marble" and text in COLOURS:
        return "an orange marble" if text == "orange" else f"a {text} marble"
    return text


def as_sentence(text: str) -> str:
    return capitalised(text) if text.endswith((".", "?", "!")) else f"{capitalised(text)}."


def value_told(quantity: str, value: str) -> str:
    """`The total: 7`."""
    return f"{capitalised(quantity)}: {value}"


def scored(points: str) -> str:
    """What one game scores."""
    return f"You lose {_points(points[1:])}." if points.startswith("-") else f"You score {_points(points)}."


def _points(number: str) -> str:
    return "1 point" if number == "1" else f"{number} points"


def _rounded(number: float) -> str:
    return f"{round(number, 2) + 0.0:,.2f}".rstrip("0").rstrip(".") if abs(number) < 1e15 else f"{number:.3g}"


def not_counted(condition: str) -> str:
    """For a game that does not meet the question's condition."""
    return f"This game does not count. The question is only about games where {condition}."


def share_so_far(event: str, times: int, games: int) -> str:
    return f"{capitalised(event)}: {times:,} out of {counted(games, 'game')}, or {_percent(times, games)}."


def _percent(times: int, games: int) -> str:
    return f"about {times / games:.0%}" if 100 * times % games else f"{times / games:.0%}"


def average_so_far(average: float) -> str:
    about = "" if round(average, 2) == average else "about "
    return f"The average so far is {about}{_rounded(average)}."


def score_so_far(total: float, games: int) -> str:
    return f"Your total is {_points(_rounded(total))}. {average_so_far(total / games)}"


def no_hints(reason: object) -> str:
    """Why the moves have no values beside them."""
    return f"There are no hints here. {reason}"


def no_best_play(reason: object) -> str:
    """Why the lab's perfect player has stopped in the middle of a game."""
    return f"The computer cannot work out best play here. {reason}"


def seat_another(reason: object) -> str:
    """The same, for the terminal."""
    return f"Best play cannot be worked out. {reason}\nSeat another strategy, such as random."


def review_summary(slips: int, choices: int, *, has_a_mix: bool = False) -> str:
    """How many of a person's real choices were not among the best."""
    if not choices:
        return "There was never more than one move to choose from."
    if not slips and has_a_mix:
        return (
            "No move was a mistake. With secrets, what matters too is mixing your moves so that nobody can guess them."
        )
    if not slips:
        return "Every move was a best one. Anything that went wrong was luck."
    if slips == 1:
        return f"A chance was thrown away on 1 move out of {choices}."
    return f"A chance was thrown away on {slips:,} moves out of {choices}."
