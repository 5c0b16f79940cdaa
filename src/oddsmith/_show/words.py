"""The words that every front end uses."""

import inspect
import re
from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith._rules.game import Game
from oddsmith._show.numbers import decimal
from oddsmith._study.answers import About, Answer, Move
from oddsmith._study.engine import Engine
from oddsmith._values import shortened, written

EVERY_GAMES = {
    "best": "Perfect play, assuming a perfect opponent.",
    "exploit": "The best reply to the opponent's strategy.",
    "random": "Any option, all equally likely.",
}


def told(thing: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def how_to_play(game: Game) -> list[str]:
    """The rules in paragraphs: as they are now set, if the game can tell them so, or else its docstring."""
    if "_how_to_play" in vars(type(game)):
        return list(game._how_to_play())  # type: ignore[attr-defined]
    return [" ".join(part.split()) for part in inspect.cleandoc(type(game).__doc__ or "").split("\n\n") if part]


def title_of(kind: type[Game]) -> str:
    """`Row Call`, for `RowCall`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_+", " ", kind.__name__).strip()


def settings(values: Mapping[str, Any]) -> str:
    """`sides=6  wins=7,11`."""
    return "  ".join(f"{name}={shortened(written(value), 120)}" for name, value in values.items())


def remarks_on(answers: Sequence[Answer]) -> list[str]:
    """Each reason and note once, headed by its questions unless it is about them all."""
    remarks: dict[str, list[str]] = {}
    for answer in answers:
        reason = answer.reason and (answer.reason if answer._is_withdrawn else f"No theory. {answer.reason}")
        for remark in filter(None, (reason, *answer.notes)):
            remarks.setdefault(remark, []).append(answer.question)
    return [
        remark if set(asked) == {each.question for each in answers} else f"{', '.join(dict.fromkeys(asked))}: {remark}"
        for remark, asked in remarks.items()
    ]


def goal_in_words(about: About, is_chance: bool) -> str:
    """`P(enters)` or `E(margin)`."""
    assert about.game.goal is not None
    return f"{'P' if is_chance else 'E'}({about.game.goal.result})"


def goal_told(engine: Engine) -> str:
    """`the chance of “The spy gets in”; higher is better for spy`."""
    goal, players = engine.setup.goal, engine.setup.players
    what = "chance" if engine.is_yes_or_no(engine.goal()) else "mean"
    assert goal is not None
    meaning = engine.game.results.get(goal.result) or goal.result
    whom = f" for {players[0]}" * (len(players) > 1)
    return f"the {what} of “{meaning}” with best play; {'higher' if goal.sign > 0 else 'lower'} is better{whom}"


def badges(moves: Sequence[Move]) -> list[str]:
    """Each move's value in a few characters, with a star on the best."""
    values = (move.theory.value if move.theory else None for move in moves)
    return ["★ " * move.best + ("?" if v is None else decimal(v, 3)) for move, v in zip(moves, values, strict=True)]
