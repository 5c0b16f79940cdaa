"""Turns an expression's tokens into a Python function that works it out."""

import math
from collections.abc import Callable
from functools import partial

from oddsmith._ti import functions
from oddsmith._ti.functions import FUNCTIONS, LEVELS, POSTFIX, Function
from oddsmith._ti.generator import Generator
from oddsmith._ti.memory import Memory, entry
from oddsmith._ti.tokens import Token, tokens
from oddsmith._ti.values import LONGEST_LIST, Error, Matrix, Value, each, number, rounded, string, whole

Work = Callable[[], Value]
_END, _DEEPEST, _MOST_TOKENS = Token("end", ""), 40, 20_000
_STARTS = ("number", "string", "call", "list", "matrix", "text", "variable")
_WORDS = ("ans", "rand", "getkey", "π", "e")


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

    def take(self, *signs: str) -> str | None:
        """The next token, if it is one of these signs or words."""
        return self._tokens.pop().text if self.next.kind in ("sign", "word") and self.next.text in signs else None

    def expected(self, what: str) -> Error:
        found = "the statement ends" if self.next is _END else f"there is {self.next.text!r}"
        return Error("SYNTAX", f"Where there should be {what}, {found}.")

    def close(self, bracket: str = ")") -> None:
        if not (self.take(bracket) or self.next is _END or self.next == ("sign", "→")):
            raise self.expected(repr(bracket))

    def finish(self) -> None:
        if self.next is not _END:
            raise self.expected("nothing more")

    def name(self, *kinds: str) -> Token:
        """A variable of one of these kinds."""
        if self.next.kind not in kinds:
            raise self.expected(f"the name of a {' or '.join(kinds).replace('text', 'string')}")
        return self._tokens.pop()

    def list_name(self, *others: str) -> Token:
        """Where only a list could be meant, its name needs no ʟ."""
        first = self.name("list", "variable", *others)
        letters = first.text
        while first.kind == "variable" and self.next.kind in ("variable", "number"):
            letters += self._tokens.pop().text
        return Token("list", f"ʟ{letters}") if first.kind == "variable" else first

    def several(self, least: int = 1, most: float = math.inf, what: str = "This") -> list[Work]:
        """Expressions with commas between."""
        parts = [self.expression()]
        while self.take(","):
            parts.append(self.expression())
        if not least <= len(parts) <= most:
            count = least if least == most else f"{least} to {most}"
            raise Error("ARGUMENT", f"{what} takes {count} argument{'s' * (most > 1)}, not {len(parts)}.")
        return parts

    def arguments(self, least: int, most: float, what: str) -> list[Work]:
        parts = self.several(least, most, what)
        self.close()
        return parts

    def expression(self, level: int = 0) -> Work:
        if level == len(LEVELS):
            return self._negation()
        self.depth += not level
        if self.depth > _DEEPEST:
            raise Error("MEMORY", f"Brackets are nested more than {_DEEPEST} deep.")
        first, rest = self.expression(level + 1), []
        while sign := self.take(*LEVELS[level]) or ("*" if "*" in LEVELS[level] and self._starts_value() else None):
            rest.append((LEVELS[level][sign], self.expression(level + 1)))
        self.depth -= not level
        return self._chained(first, rest)

    def _chained(self, first: Work, rest: list[tuple[Function, Work]]) -> Work:
        sized = self.memory.sized

        def work() -> Value:
            value = first()
            for operate, operand in rest:
                if type(value := operate(value, operand())) is not float:
                    sized(value)
            return value

        def just_one() -> Value:
            value = only(first(), second())
            return value if type(value) is float else sized(value)

        if len(rest) == 1:
            ((only, second),) = rest
            return just_one
        return work if rest else first

    def _starts_value(self) -> bool:
        kind, text = self.next
        return kind in _STARTS or (kind == "word" and text in _WORDS) or (kind == "sign" and text in "({[⁻")

    def _negation(self, *, in_a_power: bool = False) -> Work:
        signs = 0
        while self.take("-", "⁻"):
            signs += 1
        value, rest = self._value(), list[tuple[Function, Work]]()
        while not in_a_power and (sign := self.take("^", *POSTFIX)):
            if sign == "^":
                rest.append((functions.power, self._negation(in_a_power=True)))
            else:
                rest.append((partial(_after, POSTFIX[sign]), float))
        return self._chained(value, [*rest, *[(partial(_after, functions.negate), float)] * (signs % 2)])

    def _value(self) -> Work:
        memory = self.memory
        if not self._starts_value():
            raise self.expected("a number")
        kind, text = self._tokens.pop()
        if kind in ("number", "string") or text in ("π", "e"):
            digits = ("1" * text.startswith("ᴇ") + text).replace("ᴇ", "e").replace("⁻", "-")
            value = text if kind == "string" else rounded({"π": math.pi, "e": math.e}.get(text) or float(digits))
            return lambda: value
        if kind == "variable":
            return partial(memory.values.get, text, 0.0)
        if kind == "call":
            return self._call(text)
        if kind == "text":
            return partial(memory.get, text)
        if kind in ("list", "matrix") or text == "ans":
            return self._indexed(text, (lambda: memory.answer) if text == "ans" else partial(memory.get, text))
        if text == "getkey":
            return memory.read_key
        if text == "rand":
            count = self.arguments(1, 1, "rand(")[0] if self.take("(") else None
            return lambda: self._drawn(memory.generator.rand, count)
        return self._bracketed(text)

    def _indexed(self, name: str, held: Work) -> Work:
        if not self.take("("):
            return held
        places = self.arguments(1, 2, name)

        def work() -> Value:
            value, given = held(), [place() for place in places]
            is_product = type(value) is float and len(given) == 1
            return functions.multiply(value, given[0]) if is_product else entry(value, given, name)

        return work

    def _bracketed(self, bracket: str) -> Work:
        if bracket == "[":
            rows = []
            while self.take("["):
                rows.append(self.several())
                self.close("]")
                self.take(",")
            self.close("]")
            return lambda: Matrix([[number(part()) for part in row] for row in rows])
        parts = self.several(1, 1 if bracket == "(" else math.inf, "A pair of round brackets")
        self.close(")" if bracket == "(" else "}")
        return parts[0] if bracket == "(" else lambda: [number(part()) for part in parts]

    def _drawn(self, draw: Callable[[], float], count: Work | None, cost: int = 1) -> Value:
        """One random number, or a list of them."""
        length = whole(count(), 1, LONGEST_LIST, "How many to draw") if count else 1
        self.memory.fits(length)
        self.memory.spend(length * (cost - 1))
        return [draw() for _ in range(length)] if count else draw()

    def _call(self, name: str) -> Work:
        memory = self.memory
        if name == "seq":
            return self._sequence()
        if name.startswith("rand"):
            first, second, *count = self.arguments(2, 3, f"{name}(")
            return lambda: self._random(name, number(first()), number(second()), count[0] if count else None)
        if name == "expr":
            (text,) = self.arguments(1, 1, "expr(")
            return lambda: evaluated(string(text()), memory)
        least, most, function = FUNCTIONS.get(name) or (1, 1, partial(_angled, getattr(math, name), memory))
        parts = self.arguments(least, most, f"{name}(")
        if name == "dim":
            return lambda: function(parts[0]())
        return lambda: memory.sized(function(*[memory.sized(part()) for part in parts]))

    def _random(self, name: str, first: float, second: float, count: Work | None) -> Value:
        generator = self.memory.generator
        if name == "randnorm":
            return self._drawn(partial(generator.normal, first, second), count)
        if name == "randbin":
            trials = whole(first, 1, 1e9, "The number of trials")
            if not 0 <= second <= 1:
                raise Error("DOMAIN", "A chance is from 0 to 1.")
            return self._drawn(partial(generator.binomial, trials, second), count, trials)
        low, high = whole(first, -1e12, 1e12, "Each end"), whole(second, -1e12, 1e12, "Each end")
        if name == "randint":
            return self._drawn(partial(generator.integer, low, high), count) if count else generator.integer(low, high)
        self.memory.fits(size := abs(high - low) + 1)
        return generator.shuffled(low, high)[: whole(count(), 1, size, "How many to draw") if count else None]

    def _sequence(self) -> Work:
        term, memory = self.expression(), self.memory
        variable = self.name("variable").text if self.take(",") else None
        if variable is None or not self.take(","):
            raise Error("ARGUMENT", "Write it as seq(formula,variable,first,last).")
        bounds, cost = self.arguments(2, 3, "After its variable, seq("), self.size // 8

        def work() -> Value:
            first, last, step = (*(number(bound()) for bound in bounds), 1.0)[:3]
            if not step or (last - first) / step < 0:
                raise Error("INCREMENT", "The step of seq( must lead from the first value to the last.")
            memory.fits(length := math.floor((last - first) / step + 1e-10) + 1)
            memory.spend(length * cost)
            before, terms = memory.values.get(variable, 0.0), []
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
        if self.next == ("call", "dim"):
            self._tokens.pop()
            sized = self.list_name("matrix")
            self.close()
            return partial(memory.resize, sized)
        is_named_list = self.next.kind == "variable" and self._tokens[-2].kind in ("variable", "number")
        name = self.list_name() if is_named_list else self.name("variable", "list", "matrix", "text")
        if name.kind in ("list", "matrix") and self.take("("):
            places = self.arguments(1, 2, name.text)
            return lambda value: memory.store_entry(name.text, [place() for place in places], value)
        return partial(memory.store, name)


def _after(function: Function, value: Value, _: object) -> Value:
    return function(value)


def _angled(function: Callable[[float], float], memory: Memory, angle: Value) -> Value:
    return each(lambda x: rounded(round(function(x * memory.radian), 13)), angle)


def evaluated(text: str, memory: Memory) -> Value:
    """An expression that was typed in, or is in a string."""
    if memory.depth > 5:
        raise Error("ILLEGAL NEST", "expr( is used inside itself too many times.")
    parser = Parser(text, memory)
    work = parser.expression()
    parser.finish()
    memory.spend(parser.size * 10)
    memory.depth += 1
    try:
        return work()
    finally:
        memory.depth -= 1
