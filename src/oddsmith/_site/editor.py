"""The editor's pages. Only a static site has them, since there a pupil's code runs in the pupil's own browser."""

import ast
import inspect
from pathlib import Path
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game
from oddsmith._rules.game_files import games_in, read_source
from oddsmith._rules.turns import retold
from oddsmith._show.words import title_of
from oddsmith._study.check import check, finding_of
from oddsmith._web.lab import BUDGET, Lab
from oddsmith._web.visits import Reply, Visit
from oddsmith.games import _BUILT_IN

DRAFT, FILE = "draft", "game.py"
_HOOKS = {"_shortcut", "_lesson", "_how_to_play", "_caller", "_guide", "_sweeps", "_start_in_full"}
_FIRST = '''from oddsmith import End, Game


class TwoHeads(Game):
    """Toss a coin until it lands heads twice running."""

    heads: float = 0.5

    def start(self, table):
        return 0

    def turn(self, streak, table):
        table.tally("tosses")
        streak = streak + 1 if table.flip(self.heads) else 0
        return End() if streak == 2 else streak
'''


def starting_point(kind: type[Game]) -> str:
    """A built-in game's file without its shortcuts and lesson, which would be wrong once its rules were rewritten."""
    lines: list[Any] = Path(inspect.getfile(kind)).read_text(encoding="utf-8").splitlines()
    for node in ast.walk(ast.parse("\n".join(lines))):
        match node:
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) | ast.If(test=ast.Name(id=name)):
                if name in _HOOKS or name == "TYPE_CHECKING":
                    first, last = node.lineno - 2, node.end_lineno or 0
                    lines[first:last] = [None] * (last - first)
    return "\n".join(line for line in lines if line is not None).replace("TYPE_CHECKING, ", "") + "\n"


def load_draft(lab: Lab, source: str) -> type[Game]:
    """Make the last game in this text the lab's `draft`."""
    lab.games.pop(DRAFT, None)
    lab.forget()
    lab.games[DRAFT] = kind = games_in(source, Path(FILE))[-1]
    return kind


def editor(lab: Lab, visit: Visit) -> Reply:
    starts = {"Two heads": _FIRST} | {title_of(kind): starting_point(kind) for kind in _BUILT_IN.values()}
    return Reply(visit.render("editor.html", starts=starts), "Write a game")


def opened(lab: Lab, visit: Visit) -> Reply:
    """The text of a file that the pupil chose, however it was saved."""
    try:
        return Reply(read_source(Upload.of(visit.get("name"), visit.body)), media="text/plain")
    except OddsmithError as error:
        return Reply(str(error), status=400, media="text/plain")


def checked(lab: Lab, visit: Visit) -> Reply:
    """What `check` finds in the text that is posted."""
    try:
        found = check(load_draft(lab, visit.body.decode(errors="replace"))(), budget=BUDGET)
        findings, notes = found.findings, found.notes
    except OddsmithError as error:
        findings, notes = (finding_of(error if isinstance(error, Fault) else Fault(str(error), "")),), ()
    told = [
        (each, each.line if Path(each.file or "").name == FILE else None, list(retold(each.play, 6)))
        for each in findings
    ]
    cautions = [note for note in notes if f"({FILE}, line " in note]
    notes = tuple(note for note in notes if note not in cautions)
    return Reply(visit.render("findings.html", findings=told, cautions=cautions, notes=notes))
