"""A table of positions, which keeps count of the memory that they fill."""

import sys
from collections.abc import Hashable
from typing import Any

from oddsmith._rules.identity import UNMISTAKABLE, is_plain_tuple
from oddsmith._rules.setup import Setup
from oddsmith._rules.turns import End, Position
from oddsmith._values import named_parts

_WEIGH_EVERY = 64


def _footprint(value: object) -> int:
    """Roughly the bytes that a state or End holds. Its parts' parts are often shared, and count for less."""
    if isinstance(value, End):
        return 300 + 60 * len(value.results) + _footprint(tuple(value.results.values()))
    parts = value if isinstance(value, tuple | frozenset) else (named_parts(value) or {}).values()
    return sys.getsizeof(value) + sum(sys.getsizeof(part) for part in parts if type(part) is not int or part > 256)


class Positions:
    """A number for each position.

    Python's own equality is the quick way to find one, but it holds `Mine(0)`, `Yours(0)`, `(0,)` and `(False,)` equal.
    So it serves only for plain tuples of unmistakable parts, with a dict to each class. Any other goes by `identity`.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._flat: dict[type, dict[Hashable, int]] = {}
        self._others: dict[Hashable, int] = {}
        self._things = 0
        self.bytes = 0

    def is_flat(self, position: Any) -> bool:
        """Whether a position is a plain tuple of unmistakable parts, which nothing can change."""
        kind: type = type(position)
        return (kind in self._flat or is_plain_tuple(kind)) and UNMISTAKABLE.issuperset(map(type, position))

    def get(self, position: Any) -> int | None:
        """A position's number, if it has one. Raises a Fault if the position could be changed."""
        flat = self._flat.get(type(position))
        if flat is not None and UNMISTAKABLE.issuperset(map(type, position)):
            return flat.get(position)
        return self._others.get(self._setup.check_state(position))

    def put(self, position: Position, number: int) -> None:
        """Give a new position its number."""
        if self.is_flat(position):
            self._flat.setdefault(type(position), {})[position] = number
        else:
            self._others[self._setup.check_state(position)] = number
        self.weigh(position)

    def weigh(self, thing: object) -> None:
        """Add to the estimate of memory, which stops states that grow in size as well as those that multiply."""
        self._things += 1
        # Weighing is slow, so after the first few hundred, each thing weighed stands for many.
        if self._things < 4 * _WEIGH_EVERY:
            self.bytes += _footprint(thing)
        elif not self._things % _WEIGH_EVERY:
            self.bytes += _footprint(thing) * _WEIGH_EVERY
