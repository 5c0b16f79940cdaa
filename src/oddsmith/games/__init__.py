"""The built-in games. On the command line each goes by its class's name in lower case."""

from oddsmith._rules.game import Game as _Game
from oddsmith.games._bingo.rules import Bingo
from oddsmith.games._birthday import Birthday
from oddsmith.games._cards import Cards
from oddsmith.games._coins import Coins
from oddsmith.games._collector import Collector
from oddsmith.games._craps import Craps
from oddsmith.games._dice import Dice
from oddsmith.games._horserace import HorseRace
from oddsmith.games._ladders import Ladders
from oddsmith.games._marbles import Marbles
from oddsmith.games._montyhall import MontyHall
from oddsmith.games._numbers import Numbers
from oddsmith.games._pig import Pig
from oddsmith.games._rowcall.rules import RowCall
from oddsmith.games._spies.rules import Spies
from oddsmith.games._spinner import Spinner

__all__ = [
    "Bingo",
    "Birthday",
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
    "Pig",
    "RowCall",
    "Spies",
    "Spinner",
]
_FOUNDING = ("craps", "bingo", "spies", "rowcall")
_BUILT_IN: dict[str, type[_Game]] = {name.lower(): globals()[name] for name in __all__}
