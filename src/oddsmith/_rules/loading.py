"""Loads a game from the user's Python file."""

import sys
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from oddsmith._errors import OddsmithError, find
from oddsmith._rules.faults import as_fault
from oddsmith._rules.game import Game

MODULE_PREFIX = "oddsmith_game_"
_LARGEST_FILE = 5_000_000


def load(path: Path, name: str | None = None) -> type[Game]:
    """The game called `name` in a file, or the only one that the file defines."""
    module = _run(path)
    games = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Game) and value is not Game
    }
    if name:
        return games[find("game in this file", name, games)]
    own = list(dict.fromkeys(game for game in games.values() if game.__module__ == module.__name__))
    playable = [game for game in own if game.turn is not Game.turn] or own
    if not playable:
        raise OddsmithError(f"{path} has no game in it. A game starts with a line such as `class Coin(Game):`.")
    if len(playable) > 1:
        names = [game.__name__ for game in playable]
        raise OddsmithError(f"{path} has several games: {', '.join(names)}. Name one, as in {path}:{names[0]}.")
    return playable[0]


def _run(path: Path) -> ModuleType:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise OddsmithError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise OddsmithError(f"{path} is too large to be a game: the limit is {_LARGEST_FILE // 10**6} MB.")
    source = _decoded(data)
    whole = path.resolve()
    module = ModuleType(MODULE_PREFIX + sha256(bytes(whole)).hexdigest()[:12])
    module.__file__ = str(whole)
    sys.modules[module.__name__] = module
    # Last, so that the game finds its own helpers but a neighbour called random.py cannot stand in for Python's.
    if str(whole.parent) not in sys.path:
        sys.path.append(str(whole.parent))
    _remember_lines(str(whole), source)
    try:
        exec(compile(source, whole, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise as_fault(error) from None
    return module


def _decoded(data: bytes) -> str:
    """Source as editors save it: UTF-8 or UTF-16 with or without a byte-order mark, or Windows-1252."""
    from importlib.util import decode_source

    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = decode_source(data)
        except (SyntaxError, UnicodeDecodeError):
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise OddsmithError("This is not a text file. Save the game as plain text, with a name that ends in .py.")
    return text


def _remember_lines(file: str, source: str) -> None:
    """Let messages quote the file as it was read here, whatever its encoding."""
    import linecache

    linecache.cache[file] = (len(source), None, [line + "\n" for line in source.splitlines()], file)
