"""The words in and around a diagram.

A `subject` is an event or a quantity, such as "the total is prime". A `given` is a condition, or is empty.
"""

import re
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from oddsmith._values import shortened, written
from oddsmith._words.apparatus import Prompt, asks
from oddsmith._words.labels import ALONE, capitalised, counted

TREE, FIRST_TURN_TREE, FIRST_TURNS_TREE = (
    "Tree diagram",
    "Tree diagram of the first turn",
    "Tree diagram, until it is settled",
)
GRID, FIRST_TURN_GRID = "The sample space", "The sample space of the first turn"
TWO_WAY, STATES = "Two-way table", "Where each turn can lead"

TOO_LARGE = "There is no diagram: this game can go too many ways to draw. Try it with smaller rules."
OWN_METHOD = "There is no diagram: this game has too many ways to go, so it is worked out by a method of its own."
NO_THEORY = "There is no diagram, because theory has no answer here."
NO_CHANCE = "There is no diagram, because nothing in this game is left to chance."
NOT_ABOUT_CHANCE = "There is no diagram, because this question is about what can happen, and not how likely it is."

LEFT_OUT, GOES_ON, ENDS, LEADS_TO = "left out", "goes on", "ends", "Leads to"
CHANCE, TOTAL, THE_END, START = "Chance", "Total", "The end", "Start"
THE_SCORE, OUTCOME = "the score", "Outcome"
YES, NO, HEADS, TAILS = "yes", "no", "heads", "tails"
_LONGEST_PROMPT, _LONGEST_NOTE = 32, 12
_THINGS = {
    "roll": "roll", "total": "roll", "dice": "die", "flip": "toss", "count": "count", "draw": "draw", "pick": "pick",
}  # fmt: skip
_USES = {"die": "roll", "coin": "flip", "spinner": "spin", "bag": "draw", "deck": "card"}
_PICKED = "spin", "card", "marble", "number"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def faded(things: str, given: str) -> str:
    return f"The faded {things} are left out, because we know that {given}." if given else ""


def whether(event: str) -> str:
    return f"whether {event}"


def heading_of(phrases: Sequence[str]) -> str:
    return capitalised(", ".join(phrases))


def heading_of_event(event: str) -> str:
    return capitalised(event) if len(event) <= _LONGEST_PROMPT else "Does it count?"


# Trees.

MULTIPLY = "Multiply the chances along a path to find the chance of that path."
MERGED = "Outcomes that make no difference to this question share a branch."
EXAMPLES = "After “say”, the tree follows one example: the others have the same chances."
STOPS_EARLY = "A path stops when nothing more can change its result."
CHOICES = "A dotted branch is a choice, and its fraction is how often it is made."
CERTAIN = "A branch with no fraction is certain."
FOLDED = "Some paths are folded into boxes. The tick in a box gives the chance of its paths that count."
ONLY_THE_FIRST_TURN = "This is only the first turn, and the game can go on after it."
LIT_PATHS, KEPT_PATHS = "Ticked paths:", "Paths that are not faded:"
TICKED_OUT_OF, AND_SO_ON = "ticked, of", "and so on"
PATH_COLUMNS = "Path", "Chance", "Leads to"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def stage(number: int) -> str:
    return f"Step {number}"


def thing(kind: str, results: Collection[str]) -> str:
    """What one call gives. A game with a result such as `spin1` has said what it picks."""
    own = [noun for noun in _PICKED if f"{noun}1" in results and kind in ("pick", "draw")]
    return own[0] if own else _THINGS.get(kind, "choice")


def _short_prompt(prompt: str) -> str:
    *_, question = re.split(r"(?<=[.!:]) ", prompt)
    return capitalised(question) if len(question) <= _LONGEST_PROMPT else ""


def stage_heading(thing: str, number: int, prompt: str, player: str, *, is_hidden: bool) -> str:
    """`2nd roll`; or the game's own words for the call, if they are short. `number` counts calls of the same sort."""
    if is_hidden and player and player not in ALONE:  # Players who move at once are often asked the same question.
        return f"{capitalised(player)} chooses in secret"
    if question := _short_prompt(prompt):
        heading = question if number == 1 else f"{question} ({ordinal(number)})"
    elif player:
        heading = "Choice" if player in ALONE else f"{capitalised(player)} chooses"
    elif prompt and thing == _THINGS["flip"]:
        heading = f"{ordinal(number)} time"
    else:
        heading = f"{ordinal(number)} {thing}"
    return f"{heading} (hidden)" if is_hidden else heading


def given_heading(prompt: Prompt, number: int, *, is_a_total: bool) -> str:
    """The heading that a game has given a call. Several dice may be one stage, for their total."""
    heading = "{nth} total" if is_a_total else prompt.heading or f"{{nth}} {_USES[prompt.thing]}"
    if "{nth}" not in heading and number > 1:
        heading += " ({nth})"
    return capitalised(shortened(heading.replace("{nth}", ordinal(number)), _LONGEST_PROMPT))


def long_prompt(kind: str, prompt: str) -> str:
    """What a stage is about, where its heading does not say."""
    if not asks(prompt) or kind == "choose" or (_short_prompt(prompt) and kind != "dice"):
        return ""
    lead = {"flip": "Each time, we ask", "dice": "About the dice"}.get(kind, f"About the {_THINGS[kind]}")
    return f"{lead}: “{shortened(prompt, 160).removesuffix('.')}”" + ("" if prompt[-1] in "?!" else ".")


def for_example(label: str, outcomes: Sequence[str]) -> str:
    return f"{label}, say {' then '.join(outcomes)}"


def others(count: int) -> str:
    return f"{count:,} others"


def folded(name: str, paths: int) -> str:
    size = counted(paths, "path") if paths < 10**9 else "very many paths"
    return f"{name}: {size}" if name else size


def part_named(within: str, number: int) -> str:
    """`B`, and the parts of that are `B1`, `B2` and then `B2.1`."""
    if not within:
        return ascii_uppercase[number]
    return f"{within}{number + 1}" if within.isalpha() else f"{within}.{number + 1}"


def left_out(text: str) -> str:
    return text if text == LEFT_OUT else f"{text} ({LEFT_OUT})"


def about(decimal: str) -> str:
    return f"about {decimal}"


def add_lit_paths(subject: str, paths: int) -> str:
    if not paths:
        return f"There is no path on which {subject}, so the chance is 0."
    if paths == 1:
        return f"The ticked path is the one on which {subject}."
    return f"The ticked paths are those on which {subject}. Add their chances."


def all_but_one_path(subject: str) -> str:
    return f"On every path but one, {subject}. So take the chance of that one path away from 1."


def ticked_ends(subject: str) -> str:
    return f"A tick shows that the game is over and {subject}."


def share_of_paths(subject: str, given: str) -> str:
    return f"The ticked paths are those on which {subject}. Divide their chance by the chance that {given}."


# Grids and two-way tables.

REPEATED_THINGS = "Things that look the same are still listed one by one."
KEPT_OUT = "The same one cannot come out twice, so those cells are crossed out."
CANNOT_HAPPEN = "cannot happen"


def equally_likely(cells: int) -> str:
    return f"All {cells} cells are equally likely." if cells > 2 else "Both cells are equally likely."


def cells_show(phrases: Sequence[str]) -> str:
    return f"Each shows {', then '.join(phrases)}."


def cells_say_whether(subject: str) -> str:
    return f"Each says whether {subject}."


def note(text: str) -> str:
    """What follows from a roll, if it is short enough to go under the total."""
    return text if len(text) <= _LONGEST_NOTE else ""


def count_cells(subject: str, lit: int, cells: int, *, is_given: bool) -> str:
    among = f"the {counted(cells, 'cell')} left" if is_given else f"the {cells} cells"
    return f"In {lit} of {among}, {subject}."


def two_way(outcomes: int | None) -> str:
    if outcomes:
        return f"The game can go {outcomes:,} equally likely ways. Each cell counts some of them."
    return "Each cell has its own chance in it."


def count_outcomes(subject: str, lit: int, kept: int, given: str) -> str:
    if given:
        return f"Count only the {counted(kept, 'way')} in which {given}. In {lit:,} of those, {subject}."
    return f"In {lit:,} of the {kept:,} ways, {subject}."


def share_of_chances(subject: str, given: str) -> str:
    if given:
        return f"The ticked chance is for games in which {subject}. Divide it by the chance that {given}."
    return f"Add the ticked chances, for the games in which {subject}."


# State diagrams.

HOW_TO_READ_STATES = (
    "Each arrow is one turn, with its chance. Play can come back to where it has been, so a tree would never end."
)
ARROW_COLUMNS = "From", "To", "When", "Chance"


def part_of_position(field: str, value: object) -> str:
    """`point 4`, `no point`; or `4`, for a state that is a plain value."""
    name = field.replace("_", " ")
    if value is None or (isinstance(value, bool) and name):
        return name if value else f"no {name or 'value'}"
    if isinstance(value, frozenset | tuple) and not value:
        return f"{name}: none" if name else "nothing"
    text = YES if value is True else NO if value is False else written(value)
    return f"{name}: {text}" if name and isinstance(value, str) else f"{name} {text}".strip()


def place_named(name: str, number: int) -> str:
    if not number:
        return shortened(f"{START} ({name})", 40) if name else START
    return capitalised(shortened(name, 40)) if name else f"Position {number}"


def end_named(text: str) -> str:
    """`Won` can stand by itself, but `4` or `yes` cannot."""
    return text if text[:1].isupper() and len(text) > 1 else f"Ends: {text}"


# Text twins.

AS_A_TABLE = "As a table"
IN_BRACKETS = {"lit": "Square brackets stand for a tick.", "out": "What is in round brackets is left out."}


def sides_told(down: str, across: str) -> str:
    return f"Down: {down}. Across: {across}." if down else f"Across: {across}."


def stages_told(headings: Sequence[str]) -> str:
    return f"From the left: {' → '.join(headings)}"


def table_of(title: str) -> str:
    return f"{title}, as a table"


def sums_of(title: str) -> str:
    return f"{title}: the sums"


def part_of(title: str, name: str) -> str:
    return f"{title}, part {name}"


def open_part(name: str, labels: Sequence[str]) -> str:
    return f"Part {name}: after {' → '.join(labels)}"


def path_told(labels: Sequence[str], result: str, chance: str, mark: str) -> str:
    notes = (result, f"chance {chance}" if chance else "", {"lit": "ticked", "out": LEFT_OUT}.get(mark, ""))
    told = "; ".join(dict.fromkeys(filter(None, notes)))
    return capitalised(", then ".join(labels)) + (f": {told}." if told else ".")


def arrow_told(source: str, target: str, label: str, chance: str) -> str:
    return f"From {source} to {target}" + (f" {label}" if label else "") + (f": {chance}." if chance else ".")


def tree_twin(paths: Sequence[str]) -> str:
    return sentences(f"A tree diagram with {counted(len(paths), 'path')}.", *paths)


def states_twin(arrows: Sequence[str]) -> str:
    return sentences(f"A diagram with {counted(len(arrows), 'arrow')}.", *arrows)
