"""A sheet's game between two turns: the line reached, and the names and bags that are still needed."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar, Self

from oddsmith._rulesheets.play.bags import Bag
from oddsmith._rulesheets.play.kinds_of_names import never_negative, numbers_of
from oddsmith._rulesheets.play.needs import Names
from oddsmith._rulesheets.play.play_mistakes import BadStep, said
from oddsmith._rulesheets.play.program import Head, Program, unused
from oddsmith._rulesheets.play.secrets import places_after_a_secret
from oddsmith._rulesheets.syntax import Choose, Draw, Roll
from oddsmith._values import Number, in_words

_NEXT_ON_THE_LINE = 10_000
"""Added to the line of a loop that shares it with another loop."""
_BAGS_REMEMBERED, _ITEMS_REMEMBERED = 2_000, 2_000_000


class State(tuple[Any, ...]):
    """Like a named tuple, whose fields are the sheet's own names. One that is not needed at present holds None."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise AttributeError(name)
        return self[self._fields.index(name)]

    def _replace(self, /, **changes: object) -> Self:
        return type(self)(changes.get(name, value) for name, value in zip(self._fields, self, strict=True))

    def __repr__(self) -> str:
        parts = (f"{name}={value!r}" for name, value in zip(self._fields, self, strict=True) if value is not None)
        return f"State({', '.join(parts)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _state, (self._fields, tuple(type(self).__annotations__.items()), tuple(self))


@lru_cache(maxsize=256)
def _kind_of_state(fields: tuple[str, ...], types: tuple[tuple[str, object], ...]) -> type[State]:
    """`namedtuple` will not do: it refuses Python's keywords, and makes its class by running text."""
    members = {"__slots__": (), "_fields": fields, "_bookmark": fields[0], "__annotations__": dict(types)}
    return type("State", (State,), members)


def _state(fields: tuple[str, ...], types: tuple[tuple[str, object], ...], values: tuple[object, ...]) -> State:
    return _kind_of_state(fields, types)(values)


class States:
    """Turns a program's place and values into a state, and back."""

    def __init__(self, program: Program, needed: Mapping[int, Names]) -> None:
        self._program, self._needed = program, needed
        self.lines = _pauses(program)
        """The line that stands for each place at which a turn may begin."""
        self._places = {line: place for place, line in self.lines.items()}
        self.names = tuple(name for name in program.first_values if any(name in needed[each] for each in self.lines))
        line = unused("line", program.first_values)
        types = ((line, int), *((name, str | None) for name in self.names if name in program.bags))
        self._kind = _kind_of_state((line, *self.names), types)
        self._held = {
            place: [(at, name, name in program.bags) for at, name in enumerate(self.names, 1) if name in needed[place]]
            for place in self.lines
        }
        self._bags: dict[tuple[str, str], Bag] = {}
        """The bags last put into states. Most are wanted again at once, which saves reading their text."""

    def closed(self, place: int, values: Mapping[str, Any]) -> State:
        """The state in which a turn ends."""
        parts: list[object] = [self.lines[place]] + [None] * len(self.names)
        for at, name, is_bag in self._held[place]:
            parts[at] = self._remembered(name, values[name]).text if is_bag else values[name]
        return self._kind(parts)

    def opened(self, state: State) -> tuple[int, dict[str, Any]]:
        """The place and the values with which a turn begins."""
        place, values = self._places[state[0]], {}
        for at, name, is_bag in self._held[place]:
            if (value := state[at]) is None:
                values[name] = self._program.first_values[name]
            elif is_bag:
                values[name] = self._bags.get((name, value)) or self._read(name, value)
            else:
                values[name] = value
        return place, values

    def _read(self, name: str, text: str) -> Bag:
        return self._remembered(name, self._program.bags[name].read(text))

    def _remembered(self, name: str, bag: Bag) -> Bag:
        if len(self._bags) > min(_BAGS_REMEMBERED, _ITEMS_REMEMBERED // (bag.size + 1)):
            self._bags.clear()
        return self._bags.setdefault((name, bag.text), bag)

    def validate(self, state: State, first: State) -> None:
        """Raise ValueError unless a turn can begin at a position that someone has made by changing the `first`."""
        if state[0] not in self._places:
            raise ValueError(f"a turn can begin only at line {in_words(sorted(self._places), 'or')}.")
        needed = self._needed[self._places[state[0]]]
        numbers, never_below_zero = numbers_of(self._program), never_negative(self._program)  # Shifts rely on these.
        for name, value, usual in zip(self.names, state[1:], first[1:], strict=True):
            if value != usual and value is not None and name not in needed:
                lines = sorted(line for place, line in self.lines.items() if name in self._needed[place])
                raise ValueError(f"{said(name)} plays no part at line {state[0]}. Set the line too, to {lines[0]}.")
            if isinstance(value, float) or (name in numbers and not isinstance(value, Number | None)):
                raise ValueError(f"{said(name)} is always a whole number or a fraction.")
            if name in never_below_zero and isinstance(value, Number) and value < 0:
                raise ValueError(f"{said(name)} is never below 0.")
        try:
            self.opened(state)
        except BadStep as slip:
            raise ValueError(str(slip)) from None


def _pauses(program: Program) -> dict[int, int]:
    """The head of each loop, and each call to the table that follows no secret. A call that shares its line with one
    of those is left out.
    """
    places: dict[int, int] = {}
    unbroken = places_after_a_secret(program)
    for place, order in program.reached.items():
        line = order.line
        is_head = isinstance(order, Head)
        while is_head and line in places:
            line += _NEXT_ON_THE_LINE
        if is_head or (isinstance(order, Roll | Draw | Choose) and place not in unbroken):
            places.setdefault(line, place)
    return {place: line for line, place in places.items()}
