"""A file's programs and variables as one text, which can be pasted, changed and run."""

import re

from oddsmith._ti.files import Contents
from oddsmith._ti.machine import Program
from oddsmith._ti.values import Matrix, Value
from oddsmith._words import calculator as words


def pasted(contents: Contents) -> str:
    """A group with data, or with a choice of programs, gets a first program that stores the data and makes the call."""
    programs = contents.programs
    if contents.variables or contents.other_mains or contents.notes:
        programs = [_starter(contents), *programs]
    return "\n".join(_with_heading(program).strip() for program in programs)


def _with_heading(program: Program) -> str:
    if re.match(r"(?i)\W*program", program.listing):
        return program.listing
    return f"PROGRAM:{re.sub('[^A-Z0-9θ]', '', program.name) or 'MAIN'}\n{program.listing}"


def _starter(contents: Contents) -> Program:
    lines = [f"// {note}" for note in contents.notes]
    lines += [_store(name, value) for name, value in contents.variables.items()]
    if contents.other_mains:
        lines.append(f"// {words.other_programs(contents.other_mains)}")
    name = "GROUP"
    while any(program.name == name for program in contents.programs):
        name += "θ"
    return Program(name, "\n".join([*lines, f"prgm{contents.programs[0].name}"]))


def _store(name: str, value: Value) -> str:
    return f"0→dim({name})" if value == [] else f"{_written(value)}→{name}"


def _written(value: Value) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, list):
        return "{" + ",".join(map(_written, value)) + "}"
    if isinstance(value, Matrix):
        return "[" + "".join(f"[{','.join(map(_written, row))}]" for row in value.rows) + "]"
    return f"{value:.14G}"
