"""Games that people have played, as they are gathered from a file, a room or result codes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Final, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._sheets.choices import Reading
from oddsmith._values import Result
from oddsmith._words import sheets as words
from oddsmith._words.class_results import MOST_NAMED, Few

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
        self._skipped: dict[str, Few] = {}
        self.readings: list[Reading] = []
        """How each sheet of a file was read."""

    def add(self, values: Values, where: str, times: int | None = None, pupil: str = "") -> None:
        """One game, or a tally's row of so many."""
        if times == 0:
            return
        if (found := self.found.get(values)) is None:
            if all(value is ABSENT for value in values):
                self.skip(where, words.NO_RESULT)
                return
            found = self.found[values] = []
        self.counts[values] += times or 1
        self.trials += times or 1
        if len(found) < MOST_NAMED:
            found.append(where)
        if times is None and len(self.in_order) < _MOST_IN_ORDER:
            self.in_order.append(Played(values, where, pupil))
        if self.trials > MOST_GAMES:
            raise OddsmithError(f"By {where} there are more games than the limit of {MOST_GAMES:,}.")

    def values_of(self, results: Mapping[str, Value]) -> Values:
        """A game of which these results were recorded."""
        return tuple(results.get(name, ABSENT) for name in self.names)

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

    def skip(self, where: str, why: str) -> None:
        first, total = self._skipped.get(why, Few([], 0))
        self._skipped[why] = Few([*first, where][:MOST_NAMED], total + 1)

    def remarks(self) -> list[str]:
        """How the file was read, and all that was left out."""
        left_out = (words.left_out(why, rows) for why, rows in self._skipped.items())
        return list(dict.fromkeys([*self.notes, *left_out]))
