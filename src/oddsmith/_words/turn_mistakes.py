"""Mistakes that show while a turn is being played, or that `check` finds. Each is a problem, and then its cure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from oddsmith._errors import nearest
from oddsmith._values import shortened


class Mistake(NamedTuple):
    """What is wrong, and what to write instead."""

    problem: str
    cure: str


END_WITHOUT_BRACKETS = Mistake(
    "The turn returned `End` without brackets.", "Write `return End(win=True)`, for example."
)
STATE_TOO_DEEP = Mistake(
    "The state holds objects within objects, too deeply for Oddsmith to tell two states apart.",
    "Keep only plain values in the state, such as the number of a square in place of the square.",
)
CHANGED_STATE = Mistake(
    "The turn changes the state that it was given, which other games share.",
    "Make the state a NamedTuple, and return a new one, as in `return state._replace(score=1)`. For a value that is "
    "worked out only once, use `functools.cached_property`.",
)
LEAK = Mistake(
    "The next state depends on a hidden outcome, but every player can see the state.",
    "Do not keep it in the state: draw it when it is revealed, or use it up within this turn.",
)
NEVER_ENDS = Mistake("No game ever ends.", "Some play must reach a `return End(...)`, with no comma after it.")
SECRET_LEAK = Mistake(
    "The next state depends on a secret that has not been shown, but every player can see the state.",
    "Show it to everyone with `table.show(...)` before the turn ends, or use it up within this turn.",
)
_SET_CURE = "Use a tuple or a list where the order matters, or go through `sorted(...)` of the set."
SET_CHANGES_CHANCES = Mistake(
    "The chances of the results depend on the order of a set, which Python changes from run to run.", _SET_CURE
)
STEADY_SET_CHANGES_CHANCES = Mistake(
    "The chances of the results depend on the order of a set, which need not be the order that was written.", _SET_CURE
)
SET_CHANGES_GAMES = Mistake(
    "The games that a seed gives depend on the order of a set, which Python changes from run to run.", _SET_CURE
)


def bad_tally(name: object, amount: object) -> Mistake:
    return Mistake(
        f"table.tally was given {shortened(repr(name))} and {shortened(repr(amount))}.",
        'Give it a name in quotes and a finite number, as in `table.tally("points", 2)`.',
    )


def no_such_player(player: object, players: Sequence[str], call: str = "choose") -> Mistake:
    problem = f"table.{call} names {player!r}, who is not a player. The players are: {', '.join(players)}."
    if guess := nearest(str(player), players):
        return Mistake(problem, f"Write {guess!r}, or add {player!r} to the game's `players`.")
    return Mistake(problem, f"Add {player!r} to the game's `players`.")


def no_options(player: str) -> Mistake:
    return Mistake(f"{player} has no options to choose from.", "End the game, or pass, when there are none.")


def changeable_option(part: object) -> Mistake:
    return Mistake(
        f"An option holds a {type(part).__name__}, which can be changed.",
        "Use numbers, text, tuples or a NamedTuple for options.",
    )


def changeable_state(state: object, part: object) -> Mistake:
    return Mistake(
        f"The state {shortened(repr(state))} is or holds a {type(part).__name__}, which can be changed.",
        "Use a NamedTuple for the state, a tuple in place of a list or dict, and a frozenset for a set.",
    )


def returned_nothing(method: str) -> Mistake:
    return Mistake(
        f"`{method}` finished without returning anything.",
        "Return the next state (`return state` plays the same position again) or `End(...)`.",
    )


def different_ends(these: Iterable[str], others: Iterable[str]) -> Mistake:
    return Mistake(
        f"This End has {', '.join(these) or 'no fields'}, but another has {', '.join(others) or 'no fields'}.",
        "Give every End the same fields, with None for one that does not apply.",
    )


def secret_tally(names: Iterable[str]) -> Mistake:
    return Mistake(
        f"Best play for this goal must know the total of {' and '.join(map(repr, names))} so far, but that depends on "
        "a secret that has not been shown.",
        "Show it to everyone with `table.show(...)` before the turn ends, or make the goal a tally's own total.",
    )


def shared_name(name: str) -> Mistake:
    return Mistake(
        f"Two results are called {name!r}.", "Give End's fields, the tallies and the derived results different names."
    )


def kept_on_the_table(name: str) -> Mistake:
    return Mistake(
        f"The rules keep something in `table.{name}`, but one table serves many turns and games.",
        "Put it in the state that the turn returns, or count it with `table.tally`.",
    )


def unreadable_derived(name: str, why: object) -> Mistake:
    return Mistake(f"The derived result {name!r} has a mistake. {why}", "Write it in the question language.")


def unknown_goal(why: object) -> Mistake:
    return Mistake(f"The goal has a mistake. {why}", "Name a field of End, a tally or a derived result.")


def goal_without_number(goal: object, value: object) -> Mistake:
    return Mistake(
        f"The goal is to {goal}, but in some games that result is {value!r}.",
        "Give it a number, or a yes or no, in every End.",
    )


def not_text(method: str) -> Mistake:
    return Mistake(f"`{method}` does not return text.", "Return the text; do not print it.")


def unused_result(name: str) -> Mistake:
    return Mistake(
        f"`results` lists {name!r}, but no game has it.", "Check its spelling against End's fields and the tallies."
    )


def bad_declaration(name: str, why: object) -> Mistake:
    return Mistake(f"`{name}` has a mistake. {why}", "Write it over the game's own results.")


def no_turn(game: str) -> Mistake:
    return Mistake(f"{game} has no `turn`.", "Add `def turn(self, state, table):`.")


def wrong_arguments(method: str, arguments: Iterable[str]) -> Mistake:
    return Mistake(
        f"`{method}` does not take the right arguments.", f"Write `def {method}(self, {', '.join(arguments)}):`."
    )


def no_annotation(name: str, value: object) -> Mistake:
    line = f"{name}: {type(value).__name__} = {shortened(repr(value), 40)}"
    return Mistake(
        f"The rule {name!r} has no annotation, so nobody could change it.",
        f"Write `{line}`, or call it {name.upper()} if it is fixed.",
    )


def wrong_shape(name: str, value: object, example: str) -> Mistake:
    return Mistake(f"`{name}` cannot be {shortened(repr(value))}.", f"Write it like this: `{name} = {example}`.")
