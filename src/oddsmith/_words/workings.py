"""The sentences of a working, which tells how an answer was found.

A `subject` is an event or a quantity, such as "you win" or "the total". A `given` is a condition, or is empty.
"""

from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._words.diagrams import sentences
from oddsmith._words.labels import ALONE, capitalised, counted


class Told(NamedTuple):
    """The title of a step, and its text."""

    title: str
    text: str = ""


TOTAL, VARIANCE, THAT_CHANCE = "Total", "variance", "That chance"
RESULT = "Result"
BY_SIMULATION = Told(
    "By simulation", "Theory has no answer here. The estimate comes from playing the game many times and averaging."
)

# The method in outline.


def size_of_game(positions: int, paths: int) -> str:
    return f"The game has {counted(positions, 'position')}, and their turns can go {counted(paths, 'way')} in all."


def size_of_merged_game(positions: int) -> str:
    return (
        f"The game has {counted(positions, 'position')}. Their turns can go very many ways, so those "
        "that make no difference to what happens next are counted together."
    )


def follow_the_likeliest(measure: str, subject: str, given: str) -> Told:
    parts = [
        "There is no end to the ways that this game can go, so follow the likeliest first.",
        _worth_at_the_end(measure, subject),
        f"Only the games in which {given} count." if given else "",
        "Stop when the games that are left are very unlikely. Count them all as 0, and then all as 1: the true chance "
        "lies between the two answers.",
    ]
    return Told("The method", sentences(*parts))


def look_at_every_game(size: str, measure: str, subject: str, given: str) -> Told:
    task = {"Min": "keep the least", "Max": "keep the greatest", "Count": "count the different ones"}[measure]
    games = f"each finished game in which {given}" if given else "each finished game"
    return Told("Look at every game", sentences(size, f"Follow them all, note {subject} in {games}, and {task}."))


def method(
    size: str, measure: str, subject: str, given: str, *, is_bounded: bool, is_infinite: bool, has_secrets: bool
) -> Told:
    parts = [size, _worth_at_the_end(measure, subject)]
    if measure in ("Var", "SD"):
        parts.append("The spread also needs the average of the square, which is found in the same way.")
    if given:
        parts.append(f"Only the games in which {given} count, so the total is divided by the chance of that.")
    chosen = "or the best of them where a player chooses"
    if has_secrets:
        chosen = "with each move as likely as its player's mix makes it"
    parts.append(
        "Each position has an equation: its value is the average, by chance, of the values that it leads to, "
        f"{chosen}. They are solved backwards from the end, and together where play loops."
    )
    if is_bounded:
        parts.append("Here the answer is trapped between an upper and a lower bound, both of them proved.")
    elif is_infinite:
        parts.append("Some play never ends and keeps adding to the total, so the average is infinite.")
    return Told("The method", sentences(*parts))


def _worth_at_the_end(measure: str, subject: str) -> str:
    if measure == "P":
        return f"A finished game is worth 1 if {subject}, and otherwise 0."
    if measure == "Dist":
        return f"Take each value of {subject} in turn: a game that ends with it is worth 1, and any other 0."
    return f"What a finished game is worth is {subject}."


def goal_figure(phrase: str, *, is_chance: bool) -> str:
    return f"the chance that {phrase}" if is_chance else f"the average of {phrase}"


def best_play(figure: str) -> Told:
    text = (
        f"Whoever has a choice looks at {figure}, and takes the move that is best for them. Moves that tie are made "
        "equally often. From here on those moves are followed."
    )
    return Told("Best play", text)


def best_play_with_secrets(figure: str) -> Told:
    text = (
        f"Each player cares about {figure}, and goes only by what they have seen. Where a move that is always made "
        "could be punished, a perfect player chooses at random, with chances that leave the other side no better reply."
    )
    return Told("Best play", text)


HOW_OFTEN = "How often it is made"


def first_move_columns(player: str, figure: str) -> tuple[str, str]:
    return "First move" if player in ALONE else f"First move for {player}", capitalised(figure)


# Counting.

ADD_UP = "Add up"
VALUE_COLUMNS = "Value", "Chance"
ADD_WEIGHED_VALUES = Told("Add up", "Multiply each value by its chance, and add.")
ADD_BY_VALUE = Told("Add up", "The chance of each value is the total chance of the games that end with it.")


def add_outcomes_by_value(given: str) -> Told:
    text = "Gather the outcomes that give each value."
    if given:
        text = sentences(text, f"Then divide each by the chance that {given}.")
    return Told("Add up", text)


def spread(measure: str) -> Told:
    text = "Find the average of the square in the same way. The variance is that, less the square of the average."
    return Told(
        "The spread", sentences(text, "The standard deviation is its square root.") if measure == "SD" else text
    )


# Equations. A `meaning` says what an unknown stands for.

LEGEND_COLUMNS = "Name", "Position"
ALWAYS_THE_SAME = Told("The answer is the same in every game")
SOLVE_THEM = Told("Solve them", "Work backwards from the end, solving together any positions that lead to each other.")
REPEATS = Told(
    "Positions that repeat",
    "Where a turn can leave the position as it was, its unknown is on both sides. Gather it on the left.",
)
REPEATS_AS_SERIES = Told(
    "The same, as geometric series",
    "Or count the repeats: none, one, two and so on. That is a geometric series, with the same sum.",
)
WORK_IT_OUT = Told("Work it out")
WORK_BACKWARDS = Told("Work backwards", "Put each value into the equations that lead to it.")
WORK_TOGETHER = Told(
    "Work backwards", "Some positions lead round to each other, so their equations are solved together."
)


def meaning_of_chance(subject: str, given: str = "") -> str:
    return f"the chance that both “{subject}” and “{given}” happen" if given else f"the chance that {subject}"


def meaning_of_mean(subject: str, given: str) -> str:
    meaning = f"the average of {subject} from here on"
    return f"{meaning}, counting 0 unless {given}" if given else meaning


def with_totals(position: str, totals: str) -> str:
    """`point 4, rolls 2`."""
    return ", ".join(filter(None, (position, totals.replace("_", " "))))


def equations(letter: str, meaning: str, count: int, shown: int) -> Told:
    parts = [f"Let {letter} be {meaning}."]
    if count > 1:
        parts.append(
            "Each position has its own. Go through where the next turn can lead, multiply by the chances, and add."
        )
    if shown < count:
        some = "of which only the first are shown" if shown else "which is too many to show"
        parts.append(f"There are {count:,} such equations, {some}.")
    return Told("One equation for each position" if count > 1 else "The equation", sentences(*parts))


def harder_mean(meaning: str) -> Told:
    return Told("A harder average", f"Keep track of the running totals as well as the position, and find {meaning}.")


# From a ready-made list of outcomes.

CHANCE_COLUMN, PRODUCT_COLUMN = "Chance", "Value × its chance"


def _only_games_with(given: str) -> str:
    return f"Only the games in which {given} count." if given else ""


def what_can_happen(measure: str, subject: str, given: str, values: Sequence[str]) -> Told:
    listed = f"These values of {subject} have a chance above 0: {', '.join(values) or 'none'}."
    task = {"Min": "Keep the least.", "Max": "Keep the greatest.", "Count": "Count them."}[measure]
    return Told("What can happen", sentences(listed, _only_games_with(given), task))


def gather_outcomes(subject: str, given: str) -> Told:
    text = f"Add up the chances of those that give each value of {subject}."
    return Told("Gather the outcomes", sentences(text, _only_games_with(given)))


def nothing_counts(subject: str, given: str) -> Told:
    return Told("Pick out what counts", sentences(f"There is no outcome in which {subject}.", _only_games_with(given)))


def pick_out(subject: str, given: str) -> Told:
    text = sentences(f"These are the outcomes in which {subject}.", _only_games_with(given), "Add up their chances.")
    return Told("Pick out what counts", text)


def weigh_each_value(subject: str, given: str) -> Told:
    text = f"Multiply each value of {subject} by its chance, and add."
    return Told("Weigh each value", sentences(text, _only_games_with(given)))


def divide_by(given: str) -> Told:
    return Told("Use what we know", f"Divide by the chance that {given}.")


def rows_in_between(count: int) -> str:
    return f"the {count:,} in between, together"
