"""`oddsmith ti run` and `oddsmith ti export`."""

import sys
from argparse import Namespace
from pathlib import Path

from oddsmith._cli.output import Output
from oddsmith._errors import OddsmithError
from oddsmith._ti import files
from oddsmith._ti.console import Console
from oddsmith._ti.runner import Run
from oddsmith._values import harmless, shortened

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".8xl", ".8xm", ".8xn", ".8xs", ".8xg", ".83l", ".83m", ".83g")


def export(arguments: Namespace, output: Output) -> None:
    for path in files.export(Path(arguments.out or arguments.folder).expanduser()):
        print(harmless(f"Wrote {path}."), file=output.file)


def run(arguments: Namespace, output: Output) -> None:
    screen = sys.stderr if output.json else output.file

    def tell(line: str) -> None:
        if not output.json:
            output.clear_progress()
            print(harmless(line), file=screen)

    def ask(prompt: str) -> str | None:
        output.clear_progress()
        print(harmless(prompt), end="", file=screen, flush=True)
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            print(harmless(line.rstrip("\r\n")), file=screen)
        return line.rstrip("\r\n") if line else None

    contents = files.read_files([Path(name) for name in arguments.files], arguments.program)
    if arguments.seed is not None and abs(arguments.seed) >= 10**14:
        raise OddsmithError("A calculator's seed has at most 14 digits.")
    if len({Path(path).resolve() for _, path in arguments.save}) < len(arguments.save):
        raise OddsmithError("Each --save needs a file of its own.")
    for name, path in arguments.save:
        files.check_saving(name, Path(path))
    loads = [(name, Path(given) if given.lower().endswith(_SUFFIXES) else given) for name, given in arguments.load]
    console = Console(arguments.input, tell, ask)
    done = Run(contents.programs, console, arguments.seed, loads, arguments.max_steps, contents.variables)
    written, failures = _save_all(done, arguments.save)
    notes = [*contents.notes, *done.memory.warnings.values()]
    if contents.other_mains:
        others = shortened(", ".join(contents.other_mains), 200)
        notes.append(f"The program run was {contents.programs[0].name}. To run another ({others}), use --program.")
    if output.json:
        output.send(lambda: done.record() | {"warnings": notes})
    elif not done.error:
        tell("Done")
    output.clear_progress()
    if arguments.seed is None:
        print(f"The seed was {done.seed}. For the same numbers on a calculator, enter {done.seed}→rand first.")
    if console.inputs:
        notes.append(f"Inputs not used: {len(console.inputs)}.")
    notes += written
    if done.error:  # The program's own error is raised below, so a failure to save can only be told.
        notes += failures
    for line in notes:
        print(harmless(line))
    if stop := done.interruption or done.error:
        raise stop
    if failures:
        raise OddsmithError("\n".join(failures))


def _save_all(done: Run, saves: list[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """What to say of the files that were written, and of those that could not be. One failure holds up no other."""
    written, failures = [], []
    when = ", as it was when the program stopped" if done.error else ""
    for name, path in saves:
        try:
            files.save(done.memory, name, Path(path), after_a_stop=done.error is not None)
            written.append(f"Wrote {name} to {path}{when}.")
        except OddsmithError as error:
            failures.append(str(error))
    return written, failures
