"""A table for dealing things outside a game: the positions of a lesson, or a class's cards."""

import sys

from oddsmith._rules.random_dealers import RandomDealer
from oddsmith._rules.table import Table
from oddsmith._sampling.stream import Stream


def seeded_table(seed: int, game: int = 0) -> Table:
    """A table with no players, whose outcomes depend on the seed and the game's number alone."""
    return RandomDealer((), {}, Stream(seed, game), sys.maxsize).table
