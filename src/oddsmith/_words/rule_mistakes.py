"""Mistakes in what the rules ask of chance, in what they remember, and the errors that they raise."""

from collections.abc import Iterable, Sequence

from oddsmith._errors import nearest
from oddsmith._values import Number, in_words, shortened, written
from oddsmith._words.turn_mistakes import Mistake

# Chance calls and strategies.

NOTHING_TO_PICK = Mistake("table.pick was given no options.", "End the game, or skip the pick, when there are none.")
ALL_WEIGHTS_ZERO = Mistake("Every weight is 0, so nothing can come up.", "Give at least one option a weight above 0.")


def not_a_collection(call: str, given: object) -> Mistake:
    return Mistake(f"table.{call} was given {shortened(repr(given))}.", "Give it a collection, such as [1, 2, 3].")


def not_a_whole_number(what: str, given: object, least: int, most: int | None) -> Mistake:
    problem = f"{what} is {shortened(repr(given))}."
    if most is None:
        return Mistake(problem, f"It must be a whole number, {least} or more.")
    return Mistake(problem, f"It must be a whole number, from {least} to {most:,}.")


def not_a_weight(what: str, given: object) -> Mistake:
    return Mistake(f"{what} is {shortened(repr(given))}.", "It must be a number, 0 or more.")


def chance_above_one(given: object) -> Mistake:
    return Mistake(f"The chance of a flip is {given}.", "It must be from 0 to 1: write 30% as 0.3.")


def too_few_to_draw(number: int, available: int) -> Mistake:
    return Mistake(
        f"table.draw was asked for {number} items, out of only {available}.",
        "Draw no more than there are, or end the game when they run out.",
    )


def weights_do_not_add_up(weights: Sequence[Number], total: Number) -> str:
    listed = shortened(in_words(f"{float(each):.10g}" for each in weights), 60)
    return (
        f"The weights {listed} add up to {float(total):.10g}, not 1. Each was taken as its share of "
        f"{float(total):.10g}; if they were meant as chances, one is wrong or missing."
    )


def illegal_move(strategy: str, move: object, options: Iterable[object]) -> Mistake:
    return Mistake(
        f"The strategy {strategy!r} made the illegal move {shortened(repr(move))}. "
        f"The options were: {shortened('; '.join(map(written, options)), 160)}.",
        "Return one of `decision.options`, or a dict that gives some of them weights.",
    )


# Rules that do not repeat.

UNREPEATABLE = Mistake(
    "This turn does different things with the same state and the same outcomes.",
    "Keep nothing on `self` or in a global, and get all chance from the table. What must be remembered goes in "
    "the state.",
)
OWN_GENERATOR = Mistake(
    "The rules use a random generator of their own, which Oddsmith can neither list nor repeat.",
    "Use the table: `table.roll()`, `table.flip(p)`, `table.pick(options)` or `table.draw(items, k)`. A strategy "
    "that mixes its moves returns `{option: weight}`.",
)
RANDOM_SET_UP = Mistake(
    "The game uses `random` while it is being set up, so its rules are different each time.",
    "Deal in `start`, with `table.draw` or `table.pick`. For one fixed deal, use `random.Random(1)`.",
)


def remembers(name: str) -> Mistake:
    return Mistake(
        f"The rules keep something in `{name}` from one turn, and one game, to the next. So the same outcomes may "
        "give different results.",
        "Put it in the state that the turn returns, or count it with `table.tally`.",
    )


def suspects(names: Iterable[str]) -> str:
    return f"The rules keep something in {in_words(f'`{name}`' for name in names)} from one game to the next."


# Errors that Python raises in the rules.

PLAY_THAT_REACHES_IT = "This play reaches it:"
NESTED_TOO_DEEPLY = Mistake(
    "The rules use a value that is nested too deeply for Python.", "Use a flat tuple in its place."
)
REPLACE_THE_TUPLE = "A NamedTuple cannot be changed. Make a new one instead, as in `state._replace(score=1)`."
CHANGE_A_COPY = "That value cannot be changed. Change a copy made with `list(...)`, and make it a `tuple(...)` again."
CHECK_THE_NAME = "Check the spelling, and that the name is defined or imported. A rule is read as `self.name`."
CHECK_THE_IMPORT = "Check the spelling, and that the module is installed or lies beside this file."
USE_CHOOSE = "Rules cannot use `input`. For a player's decision, use `table.choose`."
USE_DICE = "Write `table.roll(6)` for one die, and `table.dice(2, 6)` for two."
USE_END = "To finish a game, write `return End(...)`."
CHANGE_THE_LINE = "Change this line so that it works for every roll and every move."


def raised(kind: str, text: str, cure: str) -> Mistake:
    return Mistake(f"The rules raised {shortened(f'{kind}: {text}' if text else kind, 300)}", cure)


def unreadable_python(why: str) -> Mistake:
    return Mistake(
        f"Python cannot read this file: {why}.",
        "Look on this line and the one above for a missing colon, bracket or quote, or uneven indenting.",
    )


def changes_something_frozen(why: object) -> Mistake:
    return Mistake(
        f"The rules try to change the game or its state ({why}).",
        "Nothing can be kept on `self`: put it in the state that the turn returns, or use `table.tally`.",
    )


def no_such_call(name: str, calls: Sequence[str]) -> Mistake:
    problem, cure = f"The table has no `{name}`.", f"Its calls are: {', '.join(calls)}."
    if guess := nearest(name, calls):
        return Mistake(problem, f"Did you mean `table.{guess}`? {cure}")
    return Mistake(problem, cure)


def calls_itself(function: str) -> Mistake:
    problem = f"`{function}` calls itself too many times."
    if function == "turn":
        return Mistake(problem, "To play again, return the state in place of calling it.")
    return Mistake(
        problem, "Make sure that it comes to a case in which it returns without calling itself, or use a loop."
    )
