"""How a sheet was read, what a person can choose to have it read otherwise, and the question asked when in doubt."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._sheets.rows import Place
from oddsmith._values import Results
from oddsmith._words.sheets import ABOVE_THE_GAMES, ABOVE_THE_HEADER, LAYOUTS, USES


class Layout(StrEnum):
    """The ways in which a table holds games. Any of them may also run sideways."""

    GAMES = "games"
    LIST = "list"
    TALLY = "tally"
    COUNTS = "counts"
    WINS = "wins"

    @property
    def words(self) -> str:
        return LAYOUTS[self]

    @property
    def lists_games(self) -> bool:
        """Whether the games come one by one, and not as counts."""
        return self in (Layout.GAMES, Layout.LIST)


class Use(StrEnum):
    """What a column may hold, other than a result."""

    COUNT = "count"
    WINS = "wins"
    LOSSES = "losses"
    GAMES = "games"
    PUPIL = "pupil"
    SKIP = "skip"

    @property
    def words(self) -> str:
        return USES[self]

    def spelled_beside(self, results: Sequence[str]) -> str:
        """How an option names this use. A result of the same name has the plain word."""
        return f"use:{self}" if self.value in results else self.value


BLANKS = ("zero", "skip")


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a person has settled about a file. The fields are the keyword arguments of `compare`."""

    result: str | None = None
    layout: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    sideways: bool | None = None
    header: int | None = None
    sheets: Sequence[str] = ()
    skip: Sequence[int | str] = ()
    keep: Sequence[int | str] = ()
    blank: str | None = None

    def given(self) -> dict[str, object]:
        """The choices that were made, by name."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, {}, (), [])}

    def flags(self) -> str:
        """The same choices, as they are typed on the command line."""
        single = {"--as": self.result, "--layout": self.layout, "--header": self.header, "--blank": self.blank}
        words = [word for flag, value in single.items() if value is not None for word in (flag, value)]
        if self.sideways is not None:
            words.append("--sideways" if self.sideways else "--no-sideways")
        columns = [f"{key}={role}" for key, role in self.columns.items()]
        repeated = {"--column": columns, "--sheet": self.sheets, "--skip": self.skip, "--keep": self.keep}
        words += [word for flag, values in repeated.items() for value in values for word in (flag, value)]
        return shlex.join(map(str, words))


class ColumnRead(NamedTuple):
    """`key` names the column in an option. `role` is a result's name or a `Use`, and `words` says the same in full."""

    key: str
    heading: str
    role: str
    words: str

    @property
    def number(self) -> int:
        """Its place, from 1, if it has no heading. The `key` of such a column is `col3`."""
        return int(self.key.removeprefix("col"))

    @property
    def is_used(self) -> bool:
        return self.words not in ("", Use.SKIP.words)


class RowRead(NamedTuple):
    """A row as it was written. `why` is the reason for leaving it out, or empty."""

    where: Place
    cells: tuple[str, ...]
    why: str = ""

    @property
    def is_title(self) -> bool:
        """Whether it is above the table. Its text is then all in one cell."""
        return self.why in (ABOVE_THE_HEADER, ABOVE_THE_GAMES)


class GameRead(NamedTuple):
    """The results of one game, or of so many `times` the same."""

    where: str
    results: Results
    times: int


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How one sheet was read. `layout` is None while that is in doubt. The tuples of rows hold only the first few."""

    sheet: str
    layout: Layout | None
    sideways: bool
    header: str | None
    columns: tuple[ColumnRead, ...]
    rows: tuple[RowRead, ...]
    result: str | None = None
    """The one result that the sheet holds, unless its columns hold several."""
    trials: int = 0
    first_games: tuple[GameRead, ...] = ()
    left_out: tuple[RowRead, ...] = ()
    rows_left_out: int = 0


class Offer(NamedTuple):
    """One answer to a question about a sheet."""

    words: str
    choices: Choices

    @property
    def options(self) -> dict[str, object]:
        """The keyword arguments with which `compare` reads the file this way."""
        return self.choices.given()


class UnclearSheet(OddsmithError):
    """A file that cannot be read until a person settles something. `offers` are the likely answers."""

    def __init__(self, question: str, offers: Sequence[Offer] = (), reading: Reading | None = None) -> None:
        super().__init__(question)
        self.question, self.offers, self.reading = question, tuple(offers), reading

    def __str__(self) -> str:
        return "\n".join([self.question, *(f"  {each.words}\n      {each.choices.flags()}" for each in self.offers)])
