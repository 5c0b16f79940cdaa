"""Runs programs, a statement at a time. Blocks are kept on a stack as they are entered, since Goto leaves them open."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from oddsmith._ti.commands import simple_command
from oddsmith._ti.expressions import Parser, Work
from oddsmith._ti.memory import Memory
from oddsmith._ti.operators import plus
from oddsmith._ti.spellings import capitals
from oddsmith._ti.statements import Statement, statements
from oddsmith._ti.values import Error, compared, number, string
from oddsmith._values import shortened
from oddsmith._words import calculator as words

_MOST_BLOCKS, _MOST_CALLS = 100_000, 50
_OPENERS = ("then", "for", "while", "repeat")
Block = Callable[[], int | None] | None
"""What its End does: gives the statement to go back to, or None to go on. A Then block is just None."""
Step = Callable[[list[Block]], int | None]
"""Does one statement, and gives the next unless that is simply the one after."""


class Program(NamedTuple):
    name: str
    listing: str


class _Stop(Exception):
    pass


class Machine:
    """A calculator with some programs on it."""

    def __init__(self, programs: Iterable[Program], memory: Memory) -> None:
        self.memory = memory
        self._programs: Mapping[str, Program] = {each.name: each for each in reversed(list(programs))}
        self._loaded: dict[tuple[str, bool], _Running] = {}
        self._calls = 0

    def run(self, name: str) -> None:
        """Run a program to its end, or raise an Error."""
        try:
            self.call(name, shows_last=True)
        except _Stop:
            pass
        finally:
            self.memory.console.screen.flush()

    def call(self, name: str, *, shows_last: bool) -> None:
        """`shows_last` is for a program whose last statement is also the last of the whole run."""
        if name not in self._programs:
            raise Error("UNDEFINED", f"There is no program called {shortened(name, 20)}. Give its file too.")
        if self._calls >= _MOST_CALLS:
            raise Error("MEMORY", f"Programs call each other more than {_MOST_CALLS} deep.")
        if (name, shows_last) not in self._loaded:
            self._loaded[name, shows_last] = _Running(self, self._programs[name], shows_last)
        self._calls += 1
        self._loaded[name, shows_last].run()
        self._calls -= 1


class _Running:
    """One program. Each statement is read when it is first reached."""

    def __init__(self, machine: Machine, program: Program, shows_last: bool) -> None:
        self.machine, self.memory, self.name = machine, machine.memory, program.name
        self.statements = list(statements(program.listing))
        self._shows_last = shows_last
        self._steps: list[Step | None] = [None] * len(self.statements)
        self._costs = [1 + len(each.rest) // 60 for each in self.statements]
        self._ends: dict[tuple[int, bool], int] = {}
        self._labels: dict[str, int] = {}
        for at, each in enumerate(self.statements):
            if each.command == "lbl" and not each.runs_on:
                self._labels.setdefault(each.rest.upper(), at)

    def run(self) -> None:
        memory, steps, costs, blocks, at = self.memory, self._steps, self._costs, list[Block](), 0
        try:
            while at < len(steps):
                memory.steps += costs[at]
                if memory.steps >= memory.checkpoint:
                    memory.spend(0)
                    if len(blocks) > _MOST_BLOCKS:
                        raise Error("MEMORY", "Goto has left too many blocks open. Jump only from outside them.")
                step = steps[at] = steps[at] or self._read(at, self.statements[at])
                following = step(blocks)
                at = at + 1 if following is None else following
        except (Error, ArithmeticError, ValueError, RecursionError) as raised:
            raise self._placed(raised, self.statements[at]) from None

    def _placed(self, raised: Exception, statement: Statement) -> Error:
        if isinstance(raised, Error):
            error = raised
        elif isinstance(raised, OverflowError):
            error = Error("OVERFLOW", "A number has grown past what the calculator holds.")
        elif isinstance(raised, RecursionError):
            error = Error("MEMORY", "This is nested too deeply.")
        else:
            error = Error("DOMAIN", "A value is outside the range that its function takes.")
        if not error.line:
            error.program, error.line, error.text = self.name, statement.line, shortened(statement.text, 100)
        return error

    def _end_of(self, opener: int, *, or_else: bool = False) -> int:
        """Where a block that is skipped ends. With no End, that is the end of the program."""
        if (opener, or_else) not in self._ends:
            inner: list[str] = []
            at = opener + 1
            while at < len(self.statements):
                each = self.statements[at]
                innermost = inner[-1] if inner else self.statements[opener].command
                if each.command == "end" and each.runs_on and innermost in ("then", "else"):
                    self.memory.warnings["overlooked"] = words.end_overlooked(each.line, self.name)
                elif not inner and (each.command == "end" or (or_else and each.command == "else")):
                    break
                elif each.command == "end":
                    inner.pop()
                elif each.command in _OPENERS:
                    inner.append(each.command)
                at += 1
            self.memory.spend((at - opener) // 4)
            self._ends[opener, or_else] = at
        return self._ends[opener, or_else]

    def _label(self, name: str) -> int:
        if (at := self._labels.get(name.strip().upper())) is None:
            label = f"Lbl {shortened(name.strip(), 20)}"
            if any(each.command == "lbl" and each.rest.upper() == name.strip().upper() for each in self.statements):
                raise Error("LABEL", f"A calculator cannot find {label} straight after DelVar. Put a colon before it.")
            raise Error("LABEL", f"There is no {label} in this program.")
        return at

    def _past(self, at: int) -> int:
        """Where to go to skip one statement. Those that run on from it are skipped too."""
        at += 1
        while at < len(self.statements) and self.statements[at].runs_on:
            at += 1
        return at

    def _command_at(self, at: int) -> str | None:
        return self.statements[at].command if at < len(self.statements) else None

    def _read(self, at: int, statement: Statement) -> Step:
        command, rest = statement.command, statement.rest
        tests = {
            "if": self._if,
            "for": self._for,
            "while": self._while,
            "repeat": self._repeat,
            "is>": self._count,
            "ds<": self._count,
        }
        if command in tests:
            parser = Parser(rest, self.memory)
            step = tests[command](at, parser)
            parser.finish()
            return step
        if command == "then":
            raise Error("SYNTAX", "Then must come straight after an If.")
        if command == "else":
            return lambda blocks: self._else(at, blocks)
        if command == "end":
            return self._end
        if command == "lbl":
            return lambda _: None
        if command in ("goto", "return"):
            target = self._label(rest) if command == "goto" else len(self.statements)
            return lambda _: target
        if command == "stop":
            raise _Stop
        is_last = self._shows_last and at == len(self.statements) - 1
        if command == "prgm":
            return lambda _: self.machine.call(capitals(rest), shows_last=is_last)
        if command == "menu":
            return self._menu(rest)
        do = simple_command(statement, self.memory, is_last=is_last)
        return lambda _: do()

    def _if(self, at: int, parser: Parser) -> Step:
        test = parser.expression()
        if self._command_at(at + 1) != "then":
            past = self._past(at + 1)
            return lambda _: None if number(test()) else past

        def step(blocks: list[Block]) -> int:
            end = at + 1 if number(test()) else self._end_of(at + 1, or_else=True)
            if self._command_at(end) != "end":
                blocks.append(None)
            return end + 1

        return step

    def _else(self, at: int, blocks: list[Block]) -> int:
        if not blocks or blocks.pop() is not None:
            raise Error("SYNTAX", "This Else has no If and Then before it.")
        return self._end_of(at) + 1

    @staticmethod
    def _end(blocks: list[Block]) -> int | None:
        if not blocks:
            raise Error("SYNTAX", "This End has no Then, For(, While or Repeat to close. Is there one End too many?")
        block = blocks[-1]
        again = block() if block else None
        if again is None:
            blocks.pop()
        return again

    def _enter(self, at: int, blocks: list[Block], goes_on: bool, again: Block) -> int | None:
        if not goes_on:
            return self._end_of(at) + 1
        blocks.append(again)
        return None

    def _while(self, at: int, parser: Parser) -> Step:
        test = parser.expression()
        return lambda blocks: self._enter(at, blocks, bool(number(test())), lambda: at + 1 if number(test()) else None)

    def _repeat(self, at: int, parser: Parser) -> Step:
        test = parser.expression()
        return lambda blocks: self._enter(at, blocks, True, lambda: None if number(test()) else at + 1)

    def _variable_and_arguments(self, parser: Parser, least: int, most: int) -> tuple[str, list[Work]]:
        variable = parser.name("variable").text
        parser.comma("A comma and more arguments must follow the variable.")
        return variable, parser.arguments(least, most, "After its variable, this")

    def _for(self, at: int, parser: Parser) -> Step:
        (variable, bounds), values = self._variable_and_arguments(parser, 2, 3), self.memory.values

        def step(blocks: list[Block]) -> int | None:
            first, last, stride = (*[number(bound()) for bound in bounds], 1.0)[:3]
            if not stride:
                raise Error("INCREMENT", "The step of For( cannot be 0.")

            def again() -> int | None:
                value = values[variable] = plus(values.counter(variable), stride)
                return at + 1 if (value <= last if stride > 0 else value >= last) else None

            values.check_not_archived(variable)
            values[variable] = first
            return self._enter(at, blocks, (last - first) * stride >= 0, again)

        return step

    def _count(self, at: int, parser: Parser) -> Step:
        """IS>( and DS<(."""
        (variable, (bound,)), values = self._variable_and_arguments(parser, 1, 1), self.memory.values
        sign = 1.0 if self.statements[at].command == "is>" else -1.0
        past = self._past(at + 1)

        def step(_: list[Block]) -> int | None:
            value = values[variable] = plus(values.counter(variable), sign)
            return past if sign * compared(value) > sign * compared(number(bound())) else None

        return step

    def _menu(self, text: str) -> Step:
        title, *parts = re.findall(r'\s*("[^"]*"?|[^,]+)\s*,?', text.removesuffix(")")) or [""]
        if not parts or len(parts) % 2:
            raise Error("ARGUMENT", 'Write it as Menu("TITLE","CHOICE",label,...).')
        texts, labels = [Parser(each, self.memory).expression() for each in (title, *parts[::2])], parts[1::2]
        return lambda _: self._label(labels[self.memory.console.menu([string(each()) for each in texts])])
