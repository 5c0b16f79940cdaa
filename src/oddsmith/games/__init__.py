"""The built-in games. On the command line each goes by its class's name in lower case.

Each is imported when it is first asked for, so that nobody waits for the others.
"""

import importlib as _importlib
import typing as _typing
from collections import abc as _abc

from oddsmith import Game as _Game

if _typing.TYPE_CHECKING:
    from oddsmith.games._bingo.game import Bingo
    from oddsmith.games._birthday.game import Birthday
    from oddsmith.games._bluff.game import Bluff
    from oddsmith.games._cards.game import Cards
    from oddsmith.games._coins.game import Coins
    from oddsmith.games._collector.game import Collector
    from oddsmith.games._craps.game import Craps
    from oddsmith.games._dice.game import Dice
    from oddsmith.games._horserace.game import HorseRace
    from oddsmith.games._ladders.game import Ladders
    from oddsmith.games._marbles.game import Marbles
    from oddsmith.games._montyhall.game import MontyHall
    from oddsmith.games._numbers.game import Numbers
    from oddsmith.games._oddsevens.game import OddsEvens
    from oddsmith.games._pig.game import Pig
    from oddsmith.games._rowcall.game import RowCall
    from oddsmith.games._rps.game import RPS
    from oddsmith.games._skunk.game import Skunk
    from oddsmith.games._spies.game import Spies
    from oddsmith.games._spinner.game import Spinner

__all__ = [  # noqa: RUF022 - this is the order in which the games are listed
    "Bingo",
    "Birthday",
    "Bluff",
    "Cards",
    "Coins",
    "Collector",
    "Craps",
    "Dice",
    "HorseRace",
    "Ladders",
    "Marbles",
    "MontyHall",
    "Numbers",
    "OddsEvens",
    "Pig",
    "RowCall",
    "RPS",
    "Skunk",
    "Spies",
    "Spinner",
]
_FOUNDING = ("craps", "bingo", "spies", "rowcall")
_CLASS_NAMES = {name.lower(): name for name in __all__}


class _BuiltIn(_abc.Mapping[str, type[_Game]]):
    """The games by their names in lower case."""

    def __getitem__(self, name: str) -> type[_Game]:
        class_name = _CLASS_NAMES[name]
        kind: type[_Game] = getattr(_importlib.import_module(f"{__name__}._{name}.game"), class_name)
        return kind

    def __contains__(self, name: object) -> bool:
        return name in _CLASS_NAMES

    def __iter__(self) -> _abc.Iterator[str]:
        return iter(_CLASS_NAMES)

    def __len__(self) -> int:
        return len(_CLASS_NAMES)


_BUILT_IN = _BuiltIn()


def __getattr__(name: str) -> type[_Game]:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _BUILT_IN[name.lower()]


def __dir__() -> list[str]:
    return [*globals(), *__all__]
