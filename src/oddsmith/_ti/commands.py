"""The commands that do not change which statement comes next."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from oddsmith._ti.expressions import Parser, Work, evaluated
from oddsmith._ti.memory import Memory
from oddsmith._ti.screen import Screen
from oddsmith._ti.tokens import Statement, Token, statement
from oddsmith._ti.values import Error, Value, copied, each, listed, number, shown, string, whole
from oddsmith._values import shortened

Do = Callable[[], None]
NEEDS_INPUT, _ENTER_KEY = "Input needed", 105.0
_NAMES = ("variable", "list", "matrix", "text")


class Console:
    """The screen and the keys. `ask` is used once the `inputs` run out, and gives None if nobody is there."""

    def __init__(
        self,
        inputs: Iterable[str] = (),
        tell: Callable[[str], None] = lambda _: None,
        ask: Callable[[str], str | None] = lambda _: None,
    ) -> None:
        self.screen, self._ask, self.inputs = Screen(tell), ask, list(inputs)
        self.places: int | None = None
        self.prompt = ""

    def read(self, prompt: str) -> str:
        self.screen.flush()
        self.prompt, is_typed = prompt, not self.inputs
        text = self._ask(prompt) if is_typed else self.inputs.pop(0)
        if text is None:
            raise Error(NEEDS_INPUT, f"The program asks {shortened(prompt)!r}, and there are no inputs left (--input).")
        self.screen.disp(prompt + text, typed=is_typed)
        return text

    def read_key(self) -> float:
        """There are no keys to watch, so getKey asks for a key's code. Nothing stands for Enter."""
        text = self.read("Key code?").strip()
        if text and not re.fullmatch(r"[0-9]{1,3}", text):
            raise Error("DOMAIN", "For getKey, type a key's code, such as 24 for left or 105 for Enter.")
        return float(text or _ENTER_KEY)

    def menu(self, texts: list[str]) -> int:
        """The choice, counting from 0. It may be typed as its number or its words."""
        title, *choices = texts
        self.screen.disp("\n".join([title, *(f"{at}:{choice}" for at, choice in enumerate(choices, 1))]))
        text = self.read("?").strip().upper()
        for at, choice in enumerate(choices):
            if text in (str(at + 1), choice.upper()):
                return at
        raise Error("DOMAIN", f"This menu takes a number from 1 to {len(choices)}, not {shortened(text, 20)!r}.")


def simple_command(given: Statement, memory: Memory, console: Console, is_last: bool) -> Do:
    """A statement, read and ready to do. The value of the main program's last one is shown."""
    if given.command == "drawing":
        return _drawing(given, memory)
    if given.command == "delvar":
        return _deleting(given, memory, console)
    if given.command in ("setupeditor", "normal", "real"):
        return lambda: None
    commands = _Commands(Parser(given.rest, memory), memory, console, not given.rest)
    do: Do = getattr(commands, given.command)() if given.command else commands.work_out(is_last)
    commands.parser.finish()
    return do


def _drawing(given: Statement, memory: Memory) -> Do:
    """Nothing is drawn, but its random numbers are still used up, so that later ones match the calculator's."""
    skipped = f"Graph-screen commands are skipped, from line {given.line}: {shortened(given.text, 40)}"
    memory.warnings.setdefault("drawing", skipped)
    parts: list[Work] = []
    with suppress(Error):
        parts = Parser(given.rest, memory).several() if "rand" in given.rest.lower() else []

    def do() -> None:
        for part in parts:
            part()

    return do


def _deleting(given: Statement, memory: Memory, console: Console) -> Do:
    """Another statement may follow DelVar's variable with no colon between."""
    found = re.match(r"(?i:L[1-6]|Str[0-9]|\[[A-J]\])|ʟ[A-Z0-9θ]{1,5}(?![a-z])|[A-Za-zθ]|", given.rest)
    assert found is not None
    name, rest = Parser(found[0], memory).name(*_NAMES).text, given.rest[found.end() :].strip()
    following = simple_command(statement(given.line, rest), memory, console, False) if rest else lambda: None

    def do() -> None:
        memory.values.pop(name, None)
        following()

    return do


class _Commands:
    """Each method reads the rest of the command of its name."""

    def __init__(self, parser: Parser, memory: Memory, console: Console, is_bare: bool) -> None:
        self.parser, self.memory, self.console, self.is_bare = parser, memory, console, is_bare

    def __getattr__(self, command: str) -> Do:
        raise Error("SYNTAX", f"Put a colon before {command.capitalize()}.")

    def _text(self, value: Value, as_fraction: bool = False) -> str:
        if type(value) is list:
            listed(value)
        return shown(self.memory.sized(value), self.console.places, as_fraction=as_fraction)

    def _shown(self) -> Callable[[], str]:
        work, as_fraction = self.parser.expression(), self.parser.take("►frac", "►dec") == "►frac"
        return lambda: self._text(work(), as_fraction)

    def work_out(self, is_last: bool) -> Do:
        memory, work = self.memory, self.parser.expression()
        as_fraction = self.parser.take("►frac", "►dec") == "►frac"
        store = self.parser.target() if self.parser.take("→") else None

        def do() -> None:
            value = work()
            if store:
                store(value)
            memory.answer = value if type(value) is float else copied(memory.sized(value))
            if is_last and not store:
                self.console.screen.disp(self._text(value, as_fraction))

        return do

    def disp(self) -> Do:
        parts = [] if self.is_bare else [self._shown()]
        while self.parser.take(","):
            parts.append(self._shown())

        def do() -> None:
            for part in parts:
                self.console.screen.disp(part())

        return do

    pause = disp

    def wait(self) -> Do:
        self.parser.expression()
        return self.console.screen.flush

    def output(self) -> Do:
        row, column, value = self.parser.arguments(3, 3, "Output(")

        def do() -> None:
            place = whole(row(), 1, 10, "The row"), whole(column(), 1, 26, "The column")
            self.console.screen.output(*place, self._text(value()).replace("\n ", ""))

        return do

    def clrhome(self) -> Do:
        return self.console.screen.clear

    def _asking(self, prompt: str, target: Token) -> None:
        text = self.console.read(prompt)
        self.memory.store(target, text if target.kind == "text" else evaluated(text, self.memory))

    def input(self) -> Do:
        if self.is_bare:
            return _drawing(Statement(0, "Input", "drawing", ""), self.memory)
        target, prompt = self.parser.name("string", *_NAMES), None
        if self.parser.take(","):
            prompt, target = target, self.parser.name(*_NAMES)
        elif target.kind == "string":
            raise self.parser.expected("a comma and a variable")
        words = (lambda: string(self.memory.get(prompt.text))) if prompt and prompt.kind != "string" else None
        return lambda: self._asking(words() if words else prompt.text if prompt else "?", target)

    def _names(self, read: Callable[[], Token]) -> list[Token]:
        names = [read()]
        while self.parser.take(","):
            names.append(read())
        return names

    def prompt(self) -> Do:
        targets = self._names(lambda: self.parser.name(*_NAMES))

        def do() -> None:
            for target in targets:
                self._asking(f"{target.text}=?", target)

        return do

    def clrlist(self) -> Do:
        names = self._names(self.parser.list_name)
        return lambda: self.memory.values.update({name.text: [] for name in names})

    def clralllists(self) -> Do:
        values = self.memory.values
        return lambda: values.update({name: [] for name, value in values.items() if type(value) is list})

    def fill(self) -> Do:
        value = self.parser.expression()
        if not self.parser.take(","):
            raise Error("ARGUMENT", "Write it as Fill(number,list) or Fill(number,matrix).")
        target = self.parser.list_name("matrix")
        self.parser.close()
        return lambda: self.memory.store(
            target, each(lambda new, _: new, number(value()), self.memory.get(target.text))
        )

    def sorta(self, *, down: bool = False) -> Do:
        names = self._names(self.parser.list_name)
        self.parser.close()

        def do() -> None:
            lists = [listed(self.memory.get(name.text)) for name in names]
            each(lambda *_: 0.0, *lists)
            ranks = sorted(range(len(lists[0])), key=lists[0].__getitem__, reverse=down)
            for name, values in zip(names, lists, strict=True):
                self.memory.store(name, [values[rank] for rank in ranks])

        return do

    def sortd(self) -> Do:
        return self.sorta(down=True)

    def float(self) -> Do:
        return lambda: setattr(self.console, "places", None)

    def fix(self) -> Do:
        places = self.parser.expression()
        return lambda: setattr(self.console, "places", whole(places(), 0, 9, "The number of places"))

    def radian(self) -> Do:
        return lambda: setattr(self.memory, "radian", 1.0)

    def degree(self) -> Do:
        return lambda: setattr(self.memory, "radian", math.pi / 180)
