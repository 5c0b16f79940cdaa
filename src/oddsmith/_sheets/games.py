"""Games that people have played, as they are gathered from a file, a room or result codes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._sheets.choices import Reading
from oddsmith._sheets.rows import Row
from oddsmith._values import in_words

MOST_GAMES, _MOST_IN_ORDER = 10**9, 20_000


class _Absent(Enum):
    ABSENT = "not recorded"


ABSENT = _Absent.ABSENT
Values = tuple[Any, ...]


def is_not_recorded(text: str) -> bool:
    """Whether a cell says so in words, as a room's export does where an empty cell would mean “does not apply”."""
    return text.casefold() == ABSENT.value


def places(first: Sequence[str], count: int) -> str:
    """`line 3, line 9 and 5 more`, or with semicolons between places that have commas in them."""
    shown = list(first[:4])
    parts = [*shown, f"{count - len(shown):,} more"] if count > len(shown) else shown
    return "; ".join(parts) if any(", " in place for place in shown) else in_words(parts)


class Games:
    """Each game is a tuple with a value, or ABSENT, for each of the `names`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.trials = list(names), 0
        self.counts: Counter[Values] = Counter()
        self.found: dict[Values, list[str]] = {}
        """The first few places in which each different game was found."""
        self.in_order: list[tuple[Values, str, str]] = []
        """The first games, each with its place and its pupil, if they came one by one."""
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._skipped: dict[str, tuple[list[str], int]] = {}
        self.readings: list[Reading] = []
        """How each sheet of a file was read."""

    def add(self, values: Values, where: str, times: int | None = None, pupil: str = "") -> None:
        """One game, or a tally's row of so many."""
        if times == 0:
            return None
        if (found := self.found.get(values)) is None:
            if all(value is ABSENT for value in values):
                return self.skip([Row(where, [])], "no result")
            found = self.found[values] = []
        self.counts[values] += times or 1
        self.trials += times or 1
        if len(found) < 4:
            found.append(where)
        if times is None and len(self.in_order) < _MOST_IN_ORDER:
            self.in_order.append((values, where, pupil))
        if self.trials > MOST_GAMES:
            raise OddsmithError(f"By {where} there are more games than the limit of {MOST_GAMES:,}.")
        return None

    def skip(self, rows: Iterable[Row], why: str) -> None:
        """Leave rows out, and say so."""
        for row in rows:
            first, count = self._skipped.get(why, ([], 0))
            self._skipped[why] = [*first, row.where][:4], count + 1

    def remarks(self) -> list[str]:
        """How the file was read, and all that was left out."""
        left_out = (f"Left out, as {why}: {places(*found)}." for why, found in self._skipped.items())
        return list(dict.fromkeys([*self.notes, *left_out]))
