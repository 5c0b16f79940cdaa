"""Watches all that the rules can reach outside their own frames, for a listing that stops them in the middle of a turn.

Rules may use a global list as scratch paper, and tidy it before the turn ends. A run that is stopped leaves it untidy.
"""

from array import array
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, starmap
from operator import is_
from types import FunctionType, ModuleType

from oddsmith._rules.identity import is_fixed
from oddsmith._rules.reach import Reach, contents_of

_MOST_TO_WATCH = 20_000


def can_be_put_back(reach: Reach) -> bool:
    """Whether `Saved` has all that could be changed."""
    return not any(map(_is_out_of_sight, reach.met.values()))


def _is_out_of_sight(value: object) -> bool:
    """Whether something that outlives a turn could be changed without that being seen."""
    module = value.__name__ if isinstance(value, ModuleType) else type(value).__module__
    return isinstance(value, bytearray | array | Iterator) or module.split(".")[0] == "numpy"


class Surroundings:
    """Says quickly whether anything has been changed. That is sure only if all of it `can_be_watched`."""

    def __init__(self, reach: Reach) -> None:
        self._cells = [cell for _, cell in reach.cells]
        functions = [each for each in reach.namespaces if isinstance(each.owner, FunctionType)]
        others = [each for each in reach.namespaces if not isinstance(each.owner, FunctionType)]
        self._names = [(each.members().get, tuple(each.names)) for each in others]
        self._parts: list[Collection[object]] = [each.members().values() for each in functions]  # Nearly all empty.
        self._parts += reach.containers
        self._parts += [each.values() for each in reach.containers if isinstance(each, dict)]
        changeable = [each for each in reach.objects.values() if not is_fixed(each)]
        self._parts += [vars(each).values() for each in changeable if hasattr(each, "__dict__")]
        self.note()
        self.can_be_watched = (
            len(self._then) <= _MOST_TO_WATCH
            and not any(hasattr(each, "__slots__") for each in changeable)
            and can_be_put_back(reach)
        )

    def _now(self) -> Iterable[object]:
        return chain(*self._parts, *starmap(map, self._names), map(contents_of, self._cells))

    def note(self) -> None:
        """Remember how things stand between turns."""
        self._sizes, self._then = list(map(len, self._parts)), list(self._now())

    def are_unchanged(self) -> bool:
        """Whether they stand so now."""
        return list(map(len, self._parts)) == self._sizes and all(map(is_, self._now(), self._then))
