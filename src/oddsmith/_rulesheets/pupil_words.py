"""What a sheet's things, steps and results are called on a pupil's screen, all from the names that its author chose."""

import re

from oddsmith import Prompt, Words
from oddsmith._questions.game_words import is_plural, singular
from oddsmith._questions.vocabulary import spaced
from oddsmith._questions.writer import write_value
from oddsmith._rulesheets.results import NOBODY
from oddsmith._rulesheets.syntax import Choose, Draw, Finish, Repeat, Roll, Set, Sheet, Thing, ThingKind, how_many, walk
from oddsmith._values import in_words
from oddsmith._words.apparatus import COLOURS
from oddsmith._words.labels import ALONE, capitalised

VERBS: dict[ThingKind, str] = {"die": "roll", "coin": "flip", "spinner": "spin", "bag": "draw", "deck": "draw"}
_GIVES: dict[ThingKind, str] = {**VERBS, "deck": "card"}
_ALSO_CALLED: dict[ThingKind, tuple[str, ...]] = {
    "die": ("dice", "cube"),
    "coin": ("penny", "nickel", "dime", "quarter", "counter", "thumbtack", "pin"),
    "spinner": ("wheel", "dial"),
    "bag": (),
    "deck": (),
}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "last", "next", "other", "extra")
_ADJECTIVES = frozenset({*_PLACES, *COLOURS, "left", "right", "big", "small", "large", "little"})
_OWNERS = {"mine": "my", "me": "my", "my": "my", "yours": "your", "you": "your", "your": "your", "theirs": "their"}
_SAYS_NOTHING_NEW = frozenset({"face", "side", "result", "outcome", "toss", "throw", "dice", "coin", *_GIVES.values()})
_AMOUNTS = re.compile(r"spent|won|lost|paid|left|[a-z]{3,}ed(?<!eed)(?<!hundred)")
"""One does not say "the spent"."""


def thing_called(thing: Thing) -> str:
    """`the die`, `the left spinner`, `the box`, `the bag of socks`, `spinner A`."""
    name, kind = spaced(thing.name), thing.kind
    if len(name) == 1:
        return f"{kind} {name.upper()}"
    if name[-1].isdigit():
        return name if name.startswith(kind) or len(name) > 3 else f"{kind} {name.replace(' ', '').upper()}"
    if name in _OWNERS:
        return f"{_OWNERS[name]} {kind}"
    if {kind, *_ALSO_CALLED[kind]} & set(name.split()):
        return f"the {name}"
    if kind in ("bag", "deck") and name not in _ADJECTIVES:
        return f"the {kind} of {name}" if is_plural(name) else f"the {name}"
    return f"the {name} {kind}"


def as_a_heading(phrase: str) -> str:
    """`First draw`, for `the first draw`."""
    return capitalised(phrase.removeprefix("the "))


def player_called(player: str) -> str:
    """`Red`, or `you`."""
    return "you" if player in ALONE else capitalised(spaced(player))


def chance_steps(sheet: Sheet) -> list[Roll | Draw]:
    """The steps that roll, flip, spin or draw."""
    return [step for step in walk(sheet.steps) if isinstance(step, Roll | Draw)]


def is_repeated(sheet: Sheet, step: Roll | Draw) -> bool:
    """Whether a step is inside a Repeat."""
    return any(step in walk(loop.steps) for loop in walk(sheet.steps) if isinstance(loop, Repeat))


def says_nothing_new(name: str) -> bool:
    """Whether a name such as `face` only says that something came up."""
    return name in _SAYS_NOTHING_NEW or singular(name) in _SAYS_NOTHING_NEW


def phrase_for(sheet: Sheet, name: str) -> str:
    """A name's words, where "the" and the name would not do: `the first draw`, `my roll`, `the amount spent`."""
    steps = [step for step in chance_steps(sheet) if step.name == name]
    if owned := _owned(sheet, name):
        return owned
    if not steps:
        if name in sheet.players and player_called(name) != "you":
            return f"{player_called(name)}’s score"
        if name in _OWNERS:
            return f"{_OWNERS[name]} score"
        return f"the amount {name}" if _AMOUNTS.fullmatch(name) else ""
    noun = _GIVES[sheet.thing(steps[0].thing).kind] + ("s" if how_many(steps[0]) else "")
    if name in _OWNERS:
        return f"{_OWNERS[name]} {noun}"
    if name in sheet.players:
        return f"{player_called(name)}’s {noun}"
    return f"the {name} {noun}" if name in _ADJECTIVES else ""


def _owned(sheet: Sheet, name: str) -> str:
    """`Red’s move`, for a secret that is called `red move`, or just `red`."""
    for step in walk(sheet.steps):
        if isinstance(step, Roll | Draw | Choose) and step.is_secret and step.name == name and step.player:
            who = player_called(step.player)
            if who != "you" and name.startswith(f"{step.player}_"):
                return f"{who}’s {spaced(name.removeprefix(f'{step.player}_'))}"
            if who != "you" and name == step.player and isinstance(step, Choose):
                return f"{who}’s choice"
    return ""


def heading_for(sheet: Sheet, name: str) -> str:
    """`First draw`, `Rolls`."""
    return as_a_heading(phrase_for(sheet, name) or spaced(name))


def prompt_for(sheet: Sheet, step: Roll | Draw) -> Prompt:
    """The order for one step, and its heading in a diagram. It says nothing of what is inside the thing."""
    thing, is_a_list = sheet.thing(step.thing), how_many(step) is not None
    called = "the dice" if is_a_list and thing.name == "die" else thing_called(thing)
    order = f"{VERBS[thing.kind]} {'from ' if isinstance(step, Draw) else ''}{called}"
    heading = phrase_for(sheet, step.name).removeprefix("the ") or spaced(step.name)
    if is_a_list and is_plural(heading) and not says_nothing_new(step.name):
        heading = singular(heading)
    elif is_a_list or says_nothing_new(step.name):
        heading = "die" if is_a_list and thing.name == "die" else _GIVES[thing.kind]
    is_counted = is_a_list or is_repeated(sheet, step)
    if is_counted and not phrase_for(sheet, step.name):
        heading = f"{{nth}} {heading}"
    return Prompt(capitalised(order), thing.kind, name=thing.name, heading=heading)


def question_for(choice: Choose) -> str:
    """What a player is asked: `Roll or stop?`, or `Which door?`."""
    options = [each.value.detail for each in choice.options if each.value.kind == "value" and not each.last]
    if len(options) == len(choice.options) <= 3 and all(isinstance(option, str) for option in options):
        return f"{capitalised(in_words(options, 'or'))}?"
    noun = spaced(choice.name.removeprefix(f"{choice.player}_") if choice.is_secret else choice.name)
    return f"{'How many' if is_plural(noun) else 'Which'} {noun}?"


def winners(sheet: Sheet) -> tuple[str, ...]:
    """The players, if the game is one that a player wins by name."""
    has_winner = any(isinstance(step, Finish) and step.player for step in walk(sheet.steps))
    return sheet.players if has_winner else ()


def wins(player: str) -> str:
    """`Red wins`, or `you win`."""
    who = player_called(player)
    return "you win" if who == "you" else f"{who} wins"


def _counts_its_namesake(step: Set) -> bool:
    """As in `Set red to count of "red" in marbles`."""
    kind, parts, detail = step.value
    return (kind, detail) == ("summary", "count") and parts[0].detail == spaced(step.name)


def words_of(sheet: Sheet) -> dict[str, Words]:
    """The hook `words`. What it leaves out is guessed from the names, as for any game."""
    words = {name: Words(phrase) for name in sheet.names if (phrase := phrase_for(sheet, name))}
    for step in walk(sheet.steps):
        if isinstance(step, Set) and _counts_its_namesake(step) and not is_plural(step.name):
            words[step.name] = Words(unit=(spaced(step.name), f"{spaced(step.name)}s"))
    if players := winners(sheet):
        words["winner"] = Words("the winner", values={each: player_called(each) for each in (*players, NOBODY)})
        for player in players:
            who = player_called(player)
            does_not_win = "you do not win" if who == "you" else f"{who} does not win"
            words[f"winner = {write_value(player)}"] = Words(wins(player), does_not_win)
        words[f"winner = {write_value(NOBODY)}"] = Words("nobody wins", "somebody wins", name="a tie")
    return words
