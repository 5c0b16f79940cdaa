"""Games that people have played, as they are gathered from a file, a room or result codes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Final, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._sheets.choices import Reading
from oddsmith._sheets.rows import Row
from oddsmith._values import Result, in_words
from oddsmith._words.class_results import Few

MOST_GAMES, _MOST_IN_ORDER = 10**9, 20_000


class _Absent(Enum):
    ABSENT = "not recorded"


ABSENT: Final = _Absent.ABSENT
Value = Result | _Absent
Values = tuple[Value, ...]


class Played(NamedTuple):
    """One game that came by itself, and not in a tally."""

    values: Values
    where: str
    pupil: str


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
        self.in_order: list[Played] = []
        """The first games, if they came one by one."""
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
            self.in_order.append(Played(values, where, pupil))
        if self.trials > MOST_GAMES:
            raise OddsmithError(f"By {where} there are more games than the limit of {MOST_GAMES:,}.")
        return None

    def results_in(self, values: Values) -> dict[str, Result]:
        """The results that were recorded of one game, by name."""
        return {name: value for name, value in zip(self.names, values, strict=True) if value is not ABSENT}

    def tally(self, name: str) -> Counter[Result]:
        """How often each value of one result was recorded."""
        at, counts = self.names.index(name), Counter[Result]()
        for values, count in self.counts.items():
            if (value := values[at]) is not ABSENT:
                counts[value] += count
        return counts

    def places_of(self, name: str, wanted: Sequence[Value]) -> Few:
        """Where a result has any of some values. In a tally it is the rows that are counted, and not their games."""
        at = self.names.index(name)
        matching = [values for values in self.found if values[at] in wanted]
        found = [place for values in matching for place in self.found[values]]
        total = sum(self.counts[values] for values in matching) if self.in_order else len(found)
        return Few(sorted(set(found), key=lambda place: (len(place), place)), total)

    def skip(self, rows: Iterable[Row], why: str) -> None:
        """Leave rows out, and say so."""
        for row in rows:
            first, count = self._skipped.get(why, ([], 0))
            self._skipped[why] = [*first, row.where][:4], count + 1

    def remarks(self) -> list[str]:
        """How the file was read, and all that was left out."""
        left_out = (f"Left out, as {why}: {places(*found)}." for why, found in self._skipped.items())
        return list(dict.fromkeys([*self.notes, *left_out]))
