"""`oddsmith ti run` and `oddsmith ti export`."""

import sys
from argparse import Namespace
from pathlib import Path

from oddsmith._cli.commands import Output
from oddsmith._errors import OddsmithError
from oddsmith._ti import files
from oddsmith._ti.commands import Console
from oddsmith._ti.running import Run
from oddsmith._values import harmless

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".8xl", ".8xm", ".83l", ".83m")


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

    programs = [program for name in arguments.files for program in files.read_programs(Path(name))]
    if arguments.seed is not None and abs(arguments.seed) >= 10**14:
        raise OddsmithError("A calculator's seed has at most 14 digits.")
    if len({Path(path).resolve() for _, path in arguments.save}) < len(arguments.save):
        raise OddsmithError("Each --save needs a file of its own.")
    for name, path in arguments.save:
        files.check_saving(name, Path(path))
    loads = [(name, Path(given) if given.lower().endswith(_SUFFIXES) else given) for name, given in arguments.load]
    done = Run(programs, Console(arguments.input, tell, ask), arguments.seed, loads, arguments.max_steps)
    if output.json:
        output.send(done.record, tuple)
    elif not done.error:
        tell("Done")
    output.clear_progress()
    if arguments.seed is None:
        print(f"The seed was {done.seed}. For the same numbers on a calculator, enter {done.seed}→rand first.")
    for warning in (
        *done.memory.warnings.values(),
        *[f"Inputs not used: {len(done.console.inputs)}."] * bool(done.console.inputs),
    ):
        print(harmless(warning))
    if done.error:
        raise done.error
    for name, path in arguments.save:
        files.save(done.memory, name, Path(path))
        print(harmless(f"Wrote {name} to {path}."))
