"""Describes what a program can rely on: public names and their arguments, flags, JSON keys and seeded rows.

To pin a release, run this file with that release installed: `python tests/surface.py > tests/released/NAME.json`.
"""

import dataclasses
import hashlib
import inspect
import io
import json
import re
import shlex
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import oddsmith
from oddsmith import files, games, lessons, pictures, shortcuts, streams
from oddsmith._cli.main import main

COMMANDS = ["games", "play", "ask", "simulate", "solve", "sweep", "check", "compare", "print", "serve", "site"]
COMMANDS += ["ti run", "ti export"]
FILES = {
    "class.csv": "name,win,rolls\nAna,yes,1\nAna,no,4\nBen,no,0\nBen,yes,6\n",
    "broken.py": "from oddsmith import Game\nclass G(Game):\n    def turn(self, state, table):\n        table.roll()\n",
    "DICE.txt": "randInt(1,6,3)→L1\nsum(L1)→S\nDisp S\n",
}
RUNS = [
    "games",
    "games spies",
    "ask craps --trials 50 --seed 1",
    "ask craps E(rolls) --trials 0 --explain",
    "ask dice Dist(total) Max(total) --trials 50 --seed 1",
    "ask cards P(aces=4) --set draws=13 --trials 50 --seed 1",
    "simulate montyhall --trials 50 --seed 1",
    "solve montyhall",
    "solve rowcall --set board=1,2/3,4",
    "sweep craps P(win) --vary sides=4..5",
    "check broken.py",
    "compare craps class.csv",
    "ti run DICE.txt --seed 1",
]
LIMITS = {"ask cards P(aces=4) --set draws=13 --trials 50 --seed 1": "--max-states 1"}
"""This run is here for the keys of an answer with no theory, which it now takes a limit to give."""
OTHER_RULES = {
    "Bingo": {"cards": 3, "pattern": "corners"},
    "Cards": {"draws": 5, "replace": True},
    "Coins": {"chance": "0.3"},
    "Collector": {"kinds": 3, "weights": "5,2,1"},
    "Dice": {"dice": 15, "weights": "0.1,0.1,0.2,0.2,0.2,0.2"},
    "Numbers": {"draws": 6, "high": 49, "replace": False},
    "Spies": {"variation": True},
}


def output_of(command):
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(io.StringIO()), suppress(SystemExit):
        main(shlex.split(command))
    return printed.getvalue()


def arguments_of(function):
    """Each argument's name; with a star if it can only be named, and `=` if it can be left out."""
    arguments = []
    for each in inspect.signature(function).parameters.values():
        if not each.name.startswith("_") and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            star = "*" if each.kind is each.KEYWORD_ONLY else ""
            arguments.append(star + each.name + ("" if each.default is each.empty else "="))
    return arguments


def names():
    """Every public name and member, with its arguments if it can be called."""
    found = {}
    for module in (oddsmith, games, files, lessons, pictures, shortcuts, streams):
        prefix = "" if module in (oddsmith, games) else module.__name__.removeprefix("oddsmith.") + "."
        for short_name in module.__all__:
            name, thing = prefix + short_name, getattr(module, short_name)
            is_made_by_users = module is games or name in ("Budget", "Question", "View", "Decision")
            found[name] = arguments_of(thing) if inspect.isfunction(thing) or is_made_by_users else []
            fields = [each.name for each in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            for member in [*fields, *dir(thing)] if inspect.isclass(thing) else []:
                value = getattr(thing, member, None)
                is_inherited = module is games and hasattr(oddsmith.Game, member)
                if not (member.startswith("_") or hasattr(Exception, member) or is_inherited):
                    found[f"{name}.{member}"] = arguments_of(value) if inspect.isfunction(value) else []
    return found


def flags():
    return {
        command: sorted(set(re.findall(r"--[a-z][a-z-]+[a-z]", output_of(f"{command} --help")))) for command in COMMANDS
    }


def keys_in(value, path=""):
    if isinstance(value, dict):
        for key, part in value.items():
            yield f"{path}.{key}"
            yield from keys_in(part, f"{path}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from keys_in(part, f"{path}[]")


def json_keys():
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        printed = {run: output_of(f"{run} --json {LIMITS.get(run, '')}") for run in RUNS}
        return {run: sorted(set(keys_in(json.loads(text)))) for run, text in printed.items()}


def seeded_rows():
    """A digest of each game's first rows, with its usual rules and with some others."""
    digests = {}
    for name, rules in [*((name, {}) for name in games.__all__), *OTHER_RULES.items()]:
        game = getattr(games, name)(**rules)
        rows = oddsmith.simulate(game, 40, seed=2026, strategies=dict.fromkeys(game.players, "random")).rows()
        text = repr([sorted(row.items()) for row in rows])
        digests[" ".join([name, *rules])] = hashlib.sha256(text.encode()).hexdigest()[:16]
    return digests


if __name__ == "__main__":
    parts = {part.__name__: part() for part in (names, flags, json_keys, seeded_rows)}
    blocks = (
        f'"{part}": {{\n' + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        for part, entries in parts.items()
    )
    sys.stdout.write("{\n" + "\n},\n".join(blocks) + "\n}\n}\n")
