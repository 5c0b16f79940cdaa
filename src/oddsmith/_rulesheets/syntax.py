"""A rule sheet once it has been read, as frozen plain data.

The names of rules, things and whatever steps set are in lower case, with `_` between words. Text keeps the capitals
that its author first gave it, wherever it is mentioned. An expression holds no unbound word: each `name` in it is a
rule, or else one of `Sheet.names`, or else a bag, which stands for the list of what is in it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from oddsmith._questions.syntax import Expression, constant
from oddsmith._values import Number

ThingKind = Literal["die", "coin", "spinner", "bag", "deck"]
Heading = Literal["title", "about", "players", "results"]


@dataclass(frozen=True, kw_only=True)
class Line:
    """Where a part stands, and the comments that go with it. Only what a part means counts when two are compared."""

    line: int = field(default=0, compare=False, repr=False)
    """From 1. It is 0 for a part that was not read from text."""
    above: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The comments above it, each with its `#`. A blank line is an empty text."""
    beside: str = field(default="", compare=False, repr=False)
    """The comment at the end of its line, with its `#`."""


# What the game has.


@dataclass(frozen=True)
class Rule(Line):
    """`Rule skill: 70%`."""

    name: str
    text: str
    """`5`, `-0.3`, `70%` or `3/5`."""

    @property
    def value(self) -> int | Fraction:
        """The number, exactly."""
        number = Fraction(self.text.removesuffix("%")) / (100 if self.text.endswith("%") else 1)
        return number.numerator if number.denominator == 1 else number


@dataclass(frozen=True)
class Item:
    """`milk (6)`, `1 to 8` or `miss (rest)`. A thing's items may use rules, and a player's options also names."""

    value: Expression
    last: Expression | None = None
    """Makes it each whole number from `value` to this. Each of them has the weight."""
    weight: Expression | None = None
    """How many, or a weight or a chance. It is 1 if there is none."""
    is_rest: bool = False
    is_percent: bool = False
    """Whether a weight of 3/10 is written as `30%`."""


@dataclass(frozen=True)
class Thing(Line):
    """A die, coin, spinner, bag or deck. A deck lists no items, and a bag may start with none."""

    kind: ThingKind
    name: str
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Goal(Line):
    """`Goal: high points`."""

    is_high: bool
    name: str


@dataclass(frozen=True)
class Ask(Line):
    """`Ask: question`, as it was typed."""

    text: str


@dataclass(frozen=True)
class Mystery(Line):
    """`Mystery: box`."""

    thing: str


# Steps.


@dataclass(frozen=True)
class Roll(Line):
    """`Roll die as face`. With `times`, the name gets a list. The thing is a die, coin or spinner."""

    thing: str
    name: str
    times: Expression | None = None
    is_secret: bool = False
    player: str | None = None
    """Who sees it, if it is secret. With no player, nobody does."""


@dataclass(frozen=True)
class Draw(Line):
    """`Draw from box as first`. With `count`, the name gets a list. The thing is a bag or a deck."""

    thing: str
    name: str
    count: Expression | None = None
    back: Literal["never", "each", "after"] = "never"
    """When the items go back: each before the next is drawn, or together after the last."""
    is_secret: bool = False
    player: str | None = None
    """Who sees it, if it is secret. With no player, nobody does."""


@dataclass(frozen=True)
class Put(Line):
    """`Put ball in urn`, or `Put 2 of ball in urn`. If the item is a list, each of its items goes in."""

    item: Expression
    thing: str
    count: Expression | None = None


@dataclass(frozen=True)
class Remove(Line):
    """`Remove prize from doors` takes out one such item, if there is one. If it is a list, one of each of its items."""

    item: Expression
    thing: str


@dataclass(frozen=True)
class Refill(Line):
    """`Refill urn`."""

    thing: str


@dataclass(frozen=True)
class Set(Line):
    """`Set x to …`."""

    name: str
    value: Expression


@dataclass(frozen=True)
class Change(Line):
    """`Add … to x`, `Subtract … from x`, `Multiply x by …` or `Divide x by …`."""

    name: str
    sign: Literal["+", "-", "*", "/"]
    amount: Expression


@dataclass(frozen=True)
class Branch(Line):
    """`If …:` or `Otherwise if …:`. With no condition it is `Otherwise:`."""

    condition: Expression | None
    steps: tuple["Step", ...]
    is_inline: bool = field(default=False, compare=False)
    """Whether its step shares its line, where it has one plain step."""


@dataclass(frozen=True)
class If(Line):
    """The first branch that applies is taken. Comments are held by the branches."""

    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class Repeat(Line):
    """Goes round at most `times` times, which is worked out once, and stops when `until` holds.

    With neither, it goes round until a step leaves it.
    """

    steps: tuple["Step", ...]
    times: Expression | None = None
    until: Expression | None = None
    tests_first: bool = False
    """Whether `until` is also tested before the first round. `While c:` is this, until `not c`."""
    form: Literal["below", "above", "while"] = field(default="below", compare=False)
    """How `until` is written: as `Until …` below the steps, as `Repeat until …:`, or as `While …:`."""
    closing: Line = field(default=Line(), compare=False, repr=False)
    """The line that holds `until`."""


@dataclass(frozen=True)
class Leave(Line):
    """`Stop repeating` goes on after the innermost Repeat."""


@dataclass(frozen=True)
class Choose(Line):
    """`You choose from roll, stop as move`. Options have no weights. One that is a list offers each of its items."""

    player: str
    options: tuple[Item, ...]
    name: str
    is_secret: bool = False


@dataclass(frozen=True)
class Show(Line):
    """`Show mine and yours` lets everyone see what some names hold. `Show card to Red` has a player."""

    names: tuple[str, ...]
    player: str | None = None


@dataclass(frozen=True)
class Finish(Line):
    """`Win`, `Lose` or `End`. `Red wins` and `Red loses` have a player, and `You win` is a plain `Win`."""

    outcome: Literal["win", "lose", "end"]
    player: str | None = None


Step = Roll | Draw | Put | Remove | Refill | Set | Change | If | Repeat | Leave | Choose | Show | Finish
Setter = Roll | Draw | Set | Change | Choose
"""A step that gives a name its value."""
WithPlayer = Roll | Draw | Choose | Show | Finish
"""A step that may name a player."""

DIE = Thing("die", "die", (Item(constant(1), constant(6)),))
COIN = Thing("coin", "coin", (Item(constant("heads")), Item(constant("tails"))))


@dataclass(frozen=True)
class Sheet:
    """A whole game. What has no line is empty."""

    title: str = ""
    about: str = ""
    """With a line break between the texts of several `About:` lines."""
    rules: tuple[Rule, ...] = ()
    things: tuple[Thing, ...] = ()
    """Those that have a line. `thing()` also knows the plain die and coin."""
    players: tuple[str, ...] = ()
    """In lower case. Whoever chooses or wins is here, even with no `Players:` line."""
    results: tuple[str, ...] = ()
    """As listed. Each is one of `names`, a bag, or `win` or `winner` where a step ends the game that way."""
    goal: Goal | None = None
    asks: tuple[Ask, ...] = ()
    mysteries: tuple[Mystery, ...] = ()
    steps: tuple[Step, ...] = ()
    headings: tuple[tuple[Heading, Line], ...] = field(default=(), compare=False, repr=False)
    """The lines of the title, about, players and results."""
    below: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The comments after the last line."""
    wording: Mapping[tuple[int, str], str] = field(default_factory=dict, compare=False, repr=False)
    """Each line as its author put it, by its number and the writer's words for it, which change if the line does."""

    def thing(self, name: str) -> Thing:
        """The thing that a step names."""
        return {each.name: each for each in (DIE, COIN, *self.things)}[name]

    @property
    def rule_values(self) -> dict[str, Number]:
        """Each rule's value as it is written here."""
        return {rule.name: rule.value for rule in self.rules}

    @property
    def names(self) -> tuple[str, ...]:
        """The names that steps set, in the order of their lines. None is a rule's, though one may be a thing's."""
        setters = (step for step in walk(self.steps) if isinstance(step, Setter))
        return tuple(dict.fromkeys(step.name for step in setters))


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    """Each step and all the steps inside it, in the order of their lines."""
    for step in steps:
        yield step
        if isinstance(step, Repeat):
            yield from walk(step.steps)
        elif isinstance(step, If):
            for branch in step.branches:
                yield from walk(branch.steps)


def is_secret(step: object) -> bool:
    """Whether a step rolls, draws or chooses so that not everyone sees."""
    return isinstance(step, Roll | Draw | Choose) and step.is_secret


def has_secrets(sheet: Sheet) -> bool:
    """Whether any step is secret."""
    return any(map(is_secret, walk(sheet.steps)))


def may_leave(steps: Sequence[Step]) -> bool:
    """Whether one of a loop's steps leaves it. A step in a further loop leaves only that one."""
    branches = [branch for step in steps if isinstance(step, If) for branch in step.branches]
    return Leave() in steps or any(may_leave(branch.steps) for branch in branches)


def how_many(step: Roll | Draw) -> Expression | None:
    """How many items a step gives, if it gives a list."""
    return step.times if isinstance(step, Roll) else step.count


Need = Literal["any", "number", "count", "condition"]


def expressions_of(steps: Sequence[Step]) -> Iterator[tuple[int, Expression, Need]]:
    """Every expression in some steps, with its line and what it must be."""
    for step in walk(steps):
        found: list[tuple[int, Expression | None, Need]] = []
        match step:
            case Roll(_, _, count) | Draw(_, _, count):
                found = [(step.line, count, "count")]
            case Put():
                found = [(step.line, step.item, "any"), (step.line, step.count, "count")]
            case Remove(value) | Set(_, value):
                found = [(step.line, value, "any")]
            case Change():
                found = [(step.line, step.amount, "number")]
            case If():
                found = [(branch.line, branch.condition, "condition") for branch in step.branches]
            case Repeat():
                found = [(step.line, step.times, "count"), (step.closing.line, step.until, "condition")]
            case Show():
                found = [(step.line, Expression("name", detail=name), "any") for name in step.names]
            case Choose():
                found = [(step.line, item.value, "number" if item.last else "any") for item in step.options]
                found += [(step.line, item.last, "number") for item in step.options]
        yield from ((line, expression, need) for line, expression, need in found if expression)
