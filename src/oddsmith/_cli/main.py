"""The `oddsmith` command: runs one command, and turns whatever stops it into a plain message and an exit code."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from oddsmith._cli import commands
from oddsmith._cli.arguments import parse
from oddsmith._cli.output import Output
from oddsmith._cli.progress import showing_progress
from oddsmith._cli.streams import prepare_streams
from oddsmith._collector import collect_seldom
from oddsmith._errors import OddsmithError
from oddsmith._long_calls import is_any_unfinished
from oddsmith._rules.faults import raised_at
from oddsmith._rules.game_files import MODULE_PREFIX
from oddsmith._rulesheets.files import naming_file
from oddsmith._values import harmless


def _let_go_of_a_users_game() -> None:
    """A file that a game has left open is written out only when all that holds the game has been collected."""
    if any(name.startswith(MODULE_PREFIX) for name in list(sys.modules)):
        gc.unfreeze()


def main(words: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 2 for a user's mistake, and 130 after Ctrl-C."""
    if words is None:  # Then the command is the whole process.
        collect_seldom()
        atexit.register(_let_go_of_a_users_game)
    results = sys.stdout
    prepare_streams()
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        game = getattr(arguments, "game", None) or ""
        # Whatever a game's own rules print goes with the progress, so that it cannot spoil the results.
        with redirect_stdout(sys.stderr), showing_progress(sys.stderr) as clear, naming_file(game):
            command = getattr(commands, f"run_{arguments.command}")
            return command(arguments, Output(results, arguments.json, clear)) or 0
    except OddsmithError as error:
        print(harmless(error), file=sys.stderr)
        return 2
    except KeyboardInterrupt as stop:
        # Rules that loop without ever calling the table can be stopped in no other way, so say where they were.
        place = raised_at(stop.__context__ or stop)
        is_users = place is not None and "oddsmith" not in Path(place.file).parts
        print(harmless(f"\nStopped in {place}" if is_users else "\nStopped."), file=sys.stderr, flush=True)
        if is_any_unfinished():  # A library's long call cannot be stopped, and is not worth waiting for.
            results.flush()
            os._exit(130)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), results.fileno())  # Or Python complains again as it exits.
        return 141
