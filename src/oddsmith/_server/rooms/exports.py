"""A room's games as a spreadsheet that `compare` reads back with the room's own verdict."""

from pathlib import Path

from oddsmith._server.rooms.store import CUT_OFF, Entry, names_in
from oddsmith._sheets.games import ABSENT
from oddsmith._sheets.writer import sheet
from oddsmith._web.lab import Lab
from oddsmith._web.pages.simulate import spreadsheet
from oddsmith._web.visits import Reply, Visit


def rule_heading(name: str) -> str:
    """A column with this heading tells `compare` what a rule was when the games were played."""
    return f"rule: {name}"


def _cell(entry: Entry, name: str) -> object:
    """An empty cell would be read as a result of "none", so one that was never entered says so in words."""
    if name in CUT_OFF and name not in entry.results:
        return True
    value = entry.result(name)
    return ABSENT.value if value is ABSENT else value


def exported(_: Lab, visit: Visit) -> Reply:
    """A row for each game, with the rules that were changed. It works even if the game's file has gone."""
    stem, entries = visit.given
    names = names_in(entries)
    rules = {rule_heading(name.removeprefix("set.")): text for name, text in visit.query if name.startswith("set.")}

    def write(path: Path) -> None:
        with sheet(path, ["pupil", "source", *names, *rules]) as file:
            for entry in entries:
                cells = [_cell(entry, name) for name in names]
                file.add([file.prepare([entry.name, entry.source, *cells, *rules.values()])])

    return spreadsheet(stem, visit.values["suffix"], write)
