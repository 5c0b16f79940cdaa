"""The commands that do not change which statement comes next. Each function reads the rest of one command."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from oddsmith._ti.expressions import Parser, Work, evaluated
from oddsmith._ti.list_commands import LIST_COMMANDS, Do
from oddsmith._ti.memory import VARIABLES, Memory, kind_of
from oddsmith._ti.stat_commands import STAT_COMMANDS, Analysis
from oddsmith._ti.statements import Statement
from oddsmith._ti.values import Error, number, rounded, string, whole
from oddsmith._words import calculator as words


def simple_command(given: Statement, memory: Memory, *, is_last: bool) -> Do:
    """A statement, read and ready to do. The value of the main program's last one is shown."""
    if given.command == "drawing" or (given.command == "input" and not given.rest):
        return _drawing(given, memory)
    if given.command == "idle":
        return lambda: None
    if given.command in ("archive", "unarchive", "delvar") and given.rest.startswith("prgm"):
        raise Error("SYNTAX" if given.command == "delvar" else "INVALID", "A program cannot do this to a program.")
    parser = Parser(given.rest, memory)
    if not given.command:
        do = _work_out(parser, is_last)
    elif given.command in STAT_COMMANDS:
        do = partial(_analyse, STAT_COMMANDS[given.command](parser), memory, is_last)
    else:
        do = _COMMANDS[given.command](parser)
    parser.finish()
    return do


def _drawing(given: Statement, memory: Memory) -> Do:
    """Nothing is drawn, but its random numbers are still used up, so that later ones match the calculator's."""
    memory.warnings.setdefault("drawing", words.drawing_skipped(given.line, given.text))
    parts: list[Work] = []
    if "rand" in given.rest.lower():
        with suppress(Error):
            parts = Parser(given.rest, memory).several()

    def do() -> None:
        for part in parts:
            part()

    return do


def _wants_fraction(parser: Parser) -> bool:
    return parser.take("►frac", "►dec") == "►frac"


def _work_out(parser: Parser, is_last: bool) -> Do:
    """An expression, which may be stored."""
    memory, work, as_fraction = parser.memory, parser.expression(), _wants_fraction(parser)
    is_store = parser.take("→") is not None
    keeps_answer = is_store and parser.next.kind == "equation"
    store = parser.target() if is_store else None

    def do() -> None:
        value = work()
        if store:
            store(value)
        if not keeps_answer:
            memory.set_answer(value)
        if is_last and not store:
            memory.console.screen.disp(memory.shown(value, as_fraction=as_fraction))

    return do


def _analyse(analysis: Analysis, memory: Memory, is_last: bool) -> None:
    """A statistics command replaces all the statistical variables, and shows them only at a program's end."""
    memory.statistics = {name: rounded(value) for name, value in analysis().items()}
    if is_last:
        for name, value in memory.statistics.items():
            memory.console.screen.disp(f"{name}={memory.shown(value)}")


def _disp(parser: Parser) -> Do:
    memory = parser.memory
    parts = [] if parser.is_finished else parser.separated(lambda: (parser.expression(), _wants_fraction(parser)))

    def do() -> None:
        for work, as_fraction in parts:
            memory.console.screen.disp(memory.shown(work(), as_fraction=as_fraction))

    return do


def _pause(parser: Parser) -> Do:
    """Unlike Disp, it stores what it shows to Ans. A second argument is the seconds to wait."""
    memory = parser.memory
    if parser.is_finished:
        return memory.console.screen.flush
    work, as_fraction = parser.expression(), _wants_fraction(parser)
    seconds = parser.expression() if parser.take(",") else None

    def do() -> None:
        value = work()
        if seconds:
            number(seconds())
        if value != "" or not seconds:
            memory.console.screen.disp(memory.shown(value, as_fraction=as_fraction))
        memory.set_answer(value)

    return do


def _wait(parser: Parser) -> Do:
    parser.expression()
    return parser.memory.console.screen.flush


def _output(parser: Parser) -> Do:
    memory, (row, column, value) = parser.memory, parser.arguments(3, 3, "Output(")

    def do() -> None:
        place = whole(row(), 1, 10, "The row"), whole(column(), 1, 26, "The column")
        memory.console.screen.output(*place, memory.shown(value()).replace("\n ", ""))

    return do


def _ask(memory: Memory, prompt: str, name: str) -> None:
    text = memory.console.read(prompt)
    memory.store(name, text if kind_of(name) == "text" else evaluated(text, memory))


def _input(parser: Parser) -> Do:
    """A variable, perhaps after a prompt in quotes or in another variable."""
    memory, first = parser.memory, parser.name("string", *VARIABLES)
    if not parser.take(","):
        if first.kind == "string":
            raise parser.expected("a comma and a variable")
        return partial(_ask, memory, "?", first.text)
    name = parser.name(*VARIABLES).text
    return lambda: _ask(memory, first.text if first.kind == "string" else string(memory.values[first.text]), name)


def _prompt(parser: Parser) -> Do:
    names = parser.separated(lambda: parser.name(*VARIABLES).text)

    def do() -> None:
        for name in names:
            _ask(parser.memory, f"{name}=?", name)

    return do


def _fix(parser: Parser) -> Do:
    places = parser.expression()
    return lambda: setattr(parser.memory.display, "places", whole(places(), 0, 9, "The number of places"))


_COMMANDS: dict[str, Callable[[Parser], Do]] = {
    **LIST_COMMANDS,
    "disp": _disp,
    "pause": _pause,
    "wait": _wait,
    "output": _output,
    "clrhome": lambda parser: parser.memory.console.screen.clear,
    "input": _input,
    "prompt": _prompt,
    "fix": _fix,
    "float": lambda parser: partial(setattr, parser.memory.display, "places", None),
    "normal": lambda parser: partial(setattr, parser.memory.display, "notation", "normal"),
    "sci": lambda parser: partial(setattr, parser.memory.display, "notation", "sci"),
    "eng": lambda parser: partial(setattr, parser.memory.display, "notation", "eng"),
    "radian": lambda parser: partial(setattr, parser.memory, "radian", 1.0),
    "degree": lambda parser: partial(setattr, parser.memory, "radian", math.pi / 180),
}
