"""The games that a lab offers, and the work on them that one process has kept."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from oddsmith._budget import Budget
from oddsmith._rules.game import Game
from oddsmith._rules.game_files import games_in
from oddsmith._rulesheets.files import game_in, is_sheet_file
from oddsmith._study.cache import Cache
from oddsmith.games import _BUILT_IN, _FOUNDING

BUDGET = Budget(megabytes=400, trials=10**7, cells=500)
"""Smaller than the command line's, since a class shares one machine. It has room for Pig to 100."""
if sys.platform == "emscripten":  # A browser lists one position at a time, and has less memory for them.
    BUDGET = replace(BUDGET, states=500_000, paths=4_000_000)
SHEET = "sheet"
"""What an address calls a game whose rule sheet it carries, and the part of the query that holds that sheet."""
DRAFT = "draft"
"""What an address calls the game in the static site's editor."""


def plain_name(text: str) -> str:
    """A title or a file's name, in letters that are safe in any address and in the name of a download."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].strip("-") or "game"


class Source(NamedTuple):
    """A game file, read once so that every worker has the same rules."""

    path: str
    text: str
    name: str | None = None


class _Games(MutableMapping[str, type[Game]]):
    """Games by name, in the order that they were added. A built-in one is imported only when it is looked up."""

    def __init__(self) -> None:
        self._kinds: dict[str, type[Game] | None] = {}

    def add_built_in(self) -> None:
        self._kinds |= dict.fromkeys([*_FOUNDING, *_BUILT_IN])

    def __getitem__(self, name: str) -> type[Game]:
        return self._kinds[name] or _BUILT_IN[name]

    def __setitem__(self, name: str, kind: type[Game]) -> None:
        self._kinds[name] = kind

    def __delitem__(self, name: str) -> None:
        del self._kinds[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)


class Lab:
    """`games` go by their names in addresses, the user's own first. None of those gets a `reserved` name."""

    def __init__(self, sources: Sequence[Source] = (), reserved: Sequence[str] = ()) -> None:
        self._reserved = (*_BUILT_IN, *reserved)
        self.games = _Games()
        self.names: dict[str, str] = {}
        """What the command line calls each of the user's own games."""
        self.sources: dict[str, Source] = {}
        """The file that each of them is from."""
        self.printed: Mapping[str, Sequence[str]] = {}
        """For each game, the kinds of PDF that a static site has as files."""
        for source in sources:
            path = Path(source.path)
            if is_sheet_file(path):
                name = plain_name(path.name.lower().rpartition(".odds")[0])
                self._add(game_in(source.text, path), name, source, path.name)
                continue
            for game in games_in(source.text, path, source.name):
                self._add(game, game.__name__.lower(), source, f"{path.name}:{game.__name__}")
        self.own = list(self.games)
        self.games.add_built_in()
        self.cache = Cache()

    def _add(self, game: type[Game], name: str, source: Source, on_command_line: str) -> None:
        while name in self.games or name in self._reserved:
            name = f"my-{name}"
        self.games[name], self.sources[name], self.names[name] = game, source, on_command_line

    def forget(self) -> None:
        """Drop all that was kept."""
        self.cache.clear()
