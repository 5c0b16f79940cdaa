"""Notes on a calculator program's run and on its files. The calculator's own errors and screen are in `_ti`."""

from collections.abc import Sequence

from oddsmith._values import shortened


def list_too_long(most: int) -> str:
    return f"A list grew past {most} entries, where a real calculator would stop."


def drawing_skipped(line: int, statement: str) -> str:
    return f"Graph-screen commands are skipped, from line {line}: {shortened(statement, 40)}"


def end_overlooked(line: int, program: str) -> str:
    return (
        f"A calculator overlooks the End on line {line} of {program} when it skips that block, and so does Oddsmith. "
        "Put a colon between DelVar's variable and End."
    )


def assembly_left_out(name: str) -> str:
    return f"{name} is left out, since it is an assembly program, not TI-BASIC."


def variable_left_out(name: str, why: str) -> str:
    return f"{name} is left out. {why}"


def other_programs(names: Sequence[str]) -> str:
    return f"You can put another program on the next line: {shortened(', '.join(names), 200)}"
