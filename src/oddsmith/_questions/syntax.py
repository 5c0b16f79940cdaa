"""The shape of a question once it has been read."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

Measure = Literal["P", "E", "Var", "SD", "Min", "Max", "Count", "Dist"]
Kind = Literal[
    "value", "word", "name", "arithmetic", "power", "compare", "and", "or", "not", "if", "tuple", "call", "ends"
]


class Expression(NamedTuple):
    """One node of an expression.

    `detail` is the constant of a value, the text of a word, name or call, and the signs between the parts of an
    arithmetic or compare node. An `if` has the parts (test, then, otherwise).

    The parser makes only words, which cannot be evaluated. A game's `Schema` turns each into the name of one of that
    game's results, or into a value.
    """

    kind: Kind
    parts: tuple["Expression", ...] = ()
    detail: Any = None

    def walk(self) -> Iterator["Expression"]:
        """This node and all below it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> frozenset[str]:
        """The names that it mentions."""
        return frozenset(node.detail for node in self.walk() if node.kind == "name")

    @property
    def is_event(self) -> bool:
        """Whether its form alone makes it a yes or a no."""
        return self.kind in ("compare", "and", "or", "not", "ends")


class UnboundQuery(NamedTuple):
    """`measure(subject | given)` as it was read, before its words have been checked against any game."""

    text: str
    measure: Measure
    subject: Expression
    given: Expression | None


class Query(NamedTuple):
    """`measure(subject | given)`, bound to one game's results. Only this kind of question can be answered."""

    text: str
    measure: Measure
    subject: Expression
    given: Expression | None = None

    @property
    def typed(self) -> tuple[str, str]:
        """The subject and the condition, as they were typed."""
        subject, _, given = self.text[len(self.measure) :].strip()[1:-1].partition("|")
        return subject.strip(), given.strip()

    @property
    def names(self) -> frozenset[str]:
        """The names that it mentions."""
        return self.subject.names | (self.given.names if self.given else frozenset())


ENDS = Expression("ends")
ZERO = Expression("value", detail=0)
