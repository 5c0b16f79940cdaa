"""A room's games as a spreadsheet that `compare` reads back with the room's own verdict."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from oddsmith._class.entries import CUT_OFF, Entry, names_in
from oddsmith._sheets.games import ABSENT
from oddsmith._sheets.writer import sheet
from oddsmith._values import Result
from oddsmith._web.lab import Lab
from oddsmith._web.pages.simulate import spreadsheet
from oddsmith._web.visits import Reply, Visit


class Export(NamedTuple):
    """The file's name without its suffix, the games, and the rules that were changed."""

    stem: str
    games: Sequence[Entry]
    rules: Mapping[str, str]


def rule_heading(name: str) -> str:
    """A column with this heading tells `compare` what a rule was when the games were played."""
    return f"rule: {name}"


def _cell(entry: Entry, name: str) -> Result:
    """An empty cell would be read as a result of "none", so one that was never entered says so in words."""
    if name in CUT_OFF and name not in entry.results:
        return True
    value = entry.result(name)
    return ABSENT.value if value is ABSENT else value


def exported(_: Lab, visit: Visit) -> Reply:
    """A row for each game of the Export that is given. It works even if the game's file has gone."""
    export: Export = visit.given
    names, rules = names_in(export.games), export.rules

    def write(path: Path) -> None:
        with sheet(path, ["pupil", "source", *names, *map(rule_heading, rules)]) as file:
            for entry in export.games:
                cells = [_cell(entry, name) for name in names]
                file.add([file.prepare([entry.name, entry.source, *cells, *rules.values()])])

    return spreadsheet(export.stem, visit.values["suffix"], write)
