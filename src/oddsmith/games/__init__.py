"""The built-in games. On the command line each goes by its class's name in lower case."""

from oddsmith.games._bingo.rules import Bingo
from oddsmith.games._craps import Craps
from oddsmith.games._rowcall.rules import RowCall
from oddsmith.games._spies.rules import Spies

__all__ = ["Bingo", "Craps", "RowCall", "Spies"]
