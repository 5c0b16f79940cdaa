"""Turns an expression's tokens into a Python function that works it out."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from oddsmith._ti import distributions, draws, operators
from oddsmith._ti.functions import DRAWS, FUNCTIONS, Function
from oddsmith._ti.generator import Generator
from oddsmith._ti.memory import VARIABLES, Memory, entry, kind_of
from oddsmith._ti.operators import LEVELS, POSTFIX, POWERS, Operator
from oddsmith._ti.tokens import Token, tokens
from oddsmith._ti.values import Error, Matrix, Value, each, number, rounded, string, whole

Work = Callable[[], Value]
_Item = TypeVar("_Item")
_END, _DEEPEST, _MOST_TOKENS = Token("end", ""), 40, 20_000
_STARTS = ("number", "string", "call", "list", "matrix", "text", "variable", "statistic", "equation")
_CONSTANTS = {
    "π": math.pi,
    "𝑒": math.e,
    "left": distributions.LEFT,
    "center": distributions.CENTER,
    "right": distributions.RIGHT,
}
_WORDS = ("ans", "rand", "getkey", *_CONSTANTS)
_ANGLE_MARKS = {"°": math.pi / 180, "ʳ": 1.0}
_NAME_PART = re.compile("[A-Za-z0-9θ]+")


class Parser:
    """A store arrow, or the end of the statement, closes every open bracket."""

    def __init__(self, text: str, memory: Memory) -> None:
        self.memory, self.depth = memory, 0
        self._tokens = [_END, *reversed(tokens(text))]
        self.size = len(self._tokens)
        if self.size > _MOST_TOKENS:
            raise Error("MEMORY", "This statement is too long.")

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    @property
    def is_finished(self) -> bool:
        return self.next is _END

    def is_at_whole_list(self) -> bool:
        """Whether a list comes next, and not just one of its entries."""
        return self.next.kind == "list" and self._tokens[-2].typed != "("

    def take(self, *signs: str) -> str | None:
        """The next token, if it is one of these signs or words."""
        return self._tokens.pop().text if self.next.kind in ("sign", "word") and self.next.text in signs else None

    def expected(self, what: str) -> Error:
        found = "the statement ends" if self.next is _END else f"there is {self.next.text!r}"
        return Error("SYNTAX", f"Where there should be {what}, {found}.")

    def close(self, bracket: str = ")") -> None:
        if not (self.take(bracket) or self.next is _END or self.next.typed == "→"):
            raise self.expected(repr(bracket))

    def comma(self, usage: str) -> None:
        """Takes a comma that must come next. `usage` says how to write the whole."""
        if not self.take(","):
            raise Error("ARGUMENT", usage)

    def separated(self, read: Callable[[], _Item]) -> list[_Item]:
        """One or more of something, with commas between."""
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def finish(self) -> None:
        if self.next is not _END:
            raise self.expected("nothing more")

    def name(self, *kinds: str) -> Token:
        """A variable of one of these kinds."""
        if self.next.kind not in kinds:
            raise self.expected(f"the name of a {' or '.join(kinds).replace('text', 'string')}")
        name = self._tokens.pop()
        if name.kind == "variable" and name.typed.islower():
            self.memory.small_letters.add(name.typed)
        return name

    def list_name(self, *others: str) -> str:
        """Where only a list could be meant, its name needs no ʟ. Its letters will have been read as several tokens."""
        if self.next.kind in ("list", *others) or not self._continues_name(self.next) or self.next.typed[0].isdigit():
            return self.name("list", *others).text
        letters = ""
        while self._continues_name(self.next):
            part = self._tokens.pop()
            letters += part.text if part.kind == "variable" else part.typed
        return f"ʟ{letters}"

    @staticmethod
    def _continues_name(token: Token) -> bool:
        is_plain = token.kind == "variable" or not any(map(str.islower, token.typed.replace("θ", "")))
        return is_plain and bool(_NAME_PART.fullmatch(token.typed))

    def several(self, least: int = 1, most: float = math.inf, what: str = "This") -> list[Work]:
        """Expressions with commas between."""
        parts = self.separated(self.expression)
        if not least <= len(parts) <= most:
            count = least if least == most else f"{least} to {most}"
            noun = "argument" if most == 1 else "arguments"
            raise Error("ARGUMENT", f"{what} takes {count} {noun}, not {len(parts)}.")
        return parts

    def arguments(self, least: int, most: float, what: str) -> list[Work]:
        parts = self.several(least, most, what)
        self.close()
        return parts

    def expression(self) -> Work:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Error("MEMORY", f"Brackets are nested more than {_DEEPEST} deep.")
        work = self._level(0)
        self.depth -= 1
        return work

    def _level(self, level: int) -> Work:
        """Values joined by the operators of one of the LEVELS, each value made of tighter ones."""
        if level == len(LEVELS):
            return self._negation()
        signs = LEVELS[level]
        first, rest = self._level(level + 1), []
        # Two values side by side are multiplied.
        while (sign := self.take(*signs)) or ("*" in signs and self._starts_value()):
            rest.append((signs[sign or "*"], self._level(level + 1)))
        return self._chained(first, rest)

    def _chained(self, first: Work, rest: list[tuple[Operator, Work]]) -> Work:
        """Works from left to right in a loop, so that a long sum needs no deep calls."""
        sized = self.memory.sized

        def work() -> Value:
            value = first()
            for operate, operand in rest:
                if type(value := operate(value, operand())) is not float:
                    sized(value)
            return value

        return work if rest else first

    def _with_marks(self, first: Work, marks: list[Callable[[Value], Value]]) -> Work:
        sized = self.memory.sized

        def work() -> Value:
            value = first()
            for mark in marks:
                value = sized(mark(value))
            return value

        return work if marks else first

    def _starts_value(self) -> bool:
        kind, text = self.next.kind, self.next.text
        return kind in _STARTS or (kind == "word" and text in _WORDS) or (kind == "sign" and text in "({[⁻")

    def _negation(self, *, in_a_power: bool = False) -> Work:
        signs = 0
        while self.take("-", "⁻"):
            signs += 1
        first, rest = self._marked(), []
        while not in_a_power and (sign := self.take(*POWERS)):
            rest.append((POWERS[sign], self._negation(in_a_power=True)))
        value = self._chained(first, rest)
        return self._with_marks(value, [operators.negate]) if signs % 2 else value

    def _marked(self) -> Work:
        """A value with the marks that follow it, such as ² and !."""
        value, marks = self._value(), []
        while sign := self.take(*POSTFIX, *_ANGLE_MARKS):
            marks.append(POSTFIX.get(sign) or partial(_in_this_mode, _ANGLE_MARKS[sign], self.memory))
        return self._with_marks(value, marks)

    def _value(self) -> Work:
        memory = self.memory
        if not self._starts_value():
            raise self.expected("a number")
        token = self._tokens.pop()
        kind, text = token.kind, token.text
        if kind == "string":
            return lambda: text
        if kind == "number" or text in _CONSTANTS:
            value = rounded(_CONSTANTS[text] if text in _CONSTANTS else _read_number(text))
            return lambda: value
        if kind == "variable" and len(token.typed) == 1 and "a" <= token.typed <= "z":
            return partial(memory.small_letter, token.typed)
        if kind in ("variable", "text"):
            return partial(memory.values.__getitem__, text)
        if kind == "statistic":
            return partial(memory.statistic, text)
        if kind == "equation":
            return self._equation(text)
        if kind == "call":
            return self._call(text)
        if kind in ("list", "matrix"):
            return self._indexed(text, partial(memory.values.__getitem__, text))
        if text == "ans":
            return self._indexed("Ans", lambda: memory.answer)
        if text == "getkey":
            return memory.console.read_key
        if text == "rand":
            counts = self.arguments(1, 1, "rand(") if self.take("(") else []
            return lambda: draws.uniform(memory, *[count() for count in counts])
        return self._bracketed(text)

    def _indexed(self, name: str, held: Work) -> Work:
        if not self.take("("):
            return held
        places = self.arguments(1, 2, name)

        def work() -> Value:
            value, given = held(), [place() for place in places]
            is_product = type(value) is float and len(given) == 1
            return operators.multiply(value, given[0]) if is_product else entry(value, given, name)

        return work

    def _equation(self, name: str) -> Work:
        """Y₁ by itself is worked out at the present X, and Y₁(…) at the value or values given."""
        memory = self.memory

        def at(x: float) -> float:
            before, memory.values["X"] = memory.values["X"], x
            try:
                return number(solved())
            finally:
                memory.values["X"] = before

        def solved() -> Value:
            if not memory.equations.get(name):
                raise Error("UNDEFINED", f'{name} has no formula. Give it one, as in "2X"→{name}.')
            return evaluated(memory.equations[name], memory)

        if not self.take("("):
            return solved
        (point,) = self.arguments(1, 1, name)
        return lambda: each(at, point())

    def _bracketed(self, bracket: str) -> Work:
        if bracket == "[":
            rows = []
            while self.take("["):
                rows.append(self.several())
                self.close("]")
                self.take(",")
            self.close("]")
            return lambda: Matrix([[number(part()) for part in row] for row in rows])
        if bracket == "(":
            return self.arguments(1, 1, "A pair of round brackets")[0]
        parts = self.several()
        self.close("}")
        return lambda: [number(part()) for part in parts]

    def _call(self, name: str) -> Work:
        memory = self.memory
        if name == "seq":
            return self._sequence()
        if name == "σ":
            terms = self._sequence(is_sum=True)
            return lambda: FUNCTIONS["sum"].work(terms())
        function = Function(1, 1, lambda text: evaluated(string(text), memory)) if name == "expr" else FUNCTIONS[name]
        apply = partial(function.work, memory) if function.uses_memory else function.work
        parts = self.arguments(function.least, function.most, f"{name}(")
        if name == "dim":  # It costs one step, however long the list is.
            return lambda: apply(parts[0]())

        def work() -> Value:
            given = [part() for part in parts]
            for value in given:
                if type(value) is not float:
                    memory.sized(value)
            if function.cost:
                memory.spend(function.cost * max(len(value) if isinstance(value, list) else 1 for value in given))
            result = apply(*given)
            return result if type(result) is float or name in DRAWS else memory.sized(result)

        return work

    def _sequence(self, *, is_sum: bool = False) -> Work:
        term, memory, name = self.expression(), self.memory, "Σ(" if is_sum else "seq("
        self.comma(usage := f"Write it as {name}formula,variable,first,last).")
        variable = self.name("variable").text
        self.comma(usage)
        bounds, cost = self.arguments(2, 2 if is_sum else 3, f"After its variable, {name}"), self.size // 8

        def work() -> Value:
            first, last, step = (*(number(bound()) for bound in bounds), 1.0)[:3]
            if is_sum and whole(first, -1e12, 1e12, "Each end") > whole(last, -1e12, 1e12, "Each end"):
                return [0.0]
            if not step or (last - first) / step < 0:
                raise Error("INCREMENT", "The step of seq( must lead from the first value to the last.")
            memory.fits(length := math.floor((last - first) / step + 1e-10) + 1)
            memory.spend(length * cost)
            before, terms = memory.values[variable], []
            for at in range(length):
                memory.values[variable] = rounded(first + at * step)
                terms.append(number(term()))
            memory.values[variable] = before
            return terms

        return work

    def target(self) -> Callable[[Value], None]:
        """What follows a store arrow."""
        memory = self.memory
        if self.take("rand"):
            return lambda seed: setattr(memory, "generator", Generator(number(seed)))
        if (self.next.kind, self.next.text) == ("call", "dim"):
            self._tokens.pop()
            sized = self.list_name("matrix")
            self.close()
            return partial(memory.resize, sized)
        if self.next.kind == "equation" and self._tokens[-2] is _END:
            return partial(memory.store_equation, self._tokens.pop().text)
        if self.next.kind == "statistic" and not self._continues_name(self.next):
            raise Error("SYNTAX", f"Only a statistics command can set {self.next.text}.")
        is_letter = self.next.kind == "variable" and not self._continues_name(self._tokens[-2])
        is_named_list = self._continues_name(self.next) and not is_letter and self.next.kind != "text"
        name = self.list_name() if is_named_list else self.name(*VARIABLES).text
        if kind_of(name) in ("list", "matrix") and self.take("("):
            places = self.arguments(1, 2, name)
            return lambda value: memory.store_entry(name, [place() for place in places], value)
        return partial(memory.store, name)


def _read_number(text: str) -> float:
    digits = text.replace("ᴇ", "e").replace("⁻", "-")
    return float(f"1{digits}" if digits.startswith("e") else digits)


def _in_this_mode(unit: float, memory: Memory, angle: Value) -> Value:
    return each(lambda x: rounded(x * unit / memory.radian), angle)


def evaluated(text: str, memory: Memory) -> Value:
    """An expression that was typed in, or is in a string."""
    if memory.depth > 5:
        raise Error("ILLEGAL NEST", "expr( or a formula is used inside itself too many times.")
    parser = Parser(text, memory)
    work = parser.expression()
    parser.finish()
    memory.spend(parser.size * 10)
    memory.depth += 1
    try:
        return work()
    finally:
        memory.depth -= 1
