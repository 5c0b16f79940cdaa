"""What must be known before any Python is written: which loops take turns, and what each name is called and holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from oddsmith import Game
from oddsmith._questions.syntax import Expression, constant
from oddsmith._rulesheets.play.needs import needed_names, pruned, with_tallies, writes
from oddsmith._rulesheets.play.program import Order, name_of, new_value
from oddsmith._rulesheets.play.rule_kinds import kind_of_rule
from oddsmith._rulesheets.play.translation import bag_names, laid_out
from oddsmith._rulesheets.python.functions import FUNCTIONS, IMPORTS
from oddsmith._rulesheets.python.rewrites import with_closing_sums_derived, with_long_lists_as_loops
from oddsmith._rulesheets.python.sizes import FEW, Sizes
from oddsmith._rulesheets.python.sums import Sum, with_sums
from oddsmith._rulesheets.python.text import Names
from oddsmith._rulesheets.results import recorded
from oddsmith._rulesheets.syntax import (
    Change,
    Choose,
    Draw,
    Line,
    Put,
    Repeat,
    Roll,
    Set,
    Sheet,
    Step,
    expressions_of,
    has_secrets,
    how_many,
    walk,
)
from oddsmith._rulesheets.text.reader import read_scope, read_sheet
from oddsmith._rulesheets.text.scope import Holds, holds_of
from oddsmith._rulesheets.text.writer import Writer, write_sheet
from oddsmith._rulesheets.turning_over import with_turning_over

_IN_THE_CLASS = ("self", "int", "float", "property", "maximize", "minimize", "hook", "l", "Fraction")
"""A rule with one of these names would hide something that the lines below it use."""


class Plan:
    """Names are the program's: see `play/translation.py`. Steps are those of `sheet`, which has been rewritten."""

    def __init__(self, sheet: Sheet) -> None:
        text = write_sheet(sheet)
        sheet, scope = read_sheet(text), read_scope(text)
        self.writer = Writer(sheet)
        self.texts = tuple(scope.texts.values())
        sheet = replace(sheet, results=recorded(sheet))
        self.sums: Mapping[str, Sum] = {}
        if has_secrets(sheet):
            sheet = with_turning_over(sheet)
        else:
            sheet, self.sums = with_sums(sheet)
            sheet = with_long_lists_as_loops(sheet)
        self.sheet, self.derived = with_closing_sums_derived(sheet)
        self.sizes = Sizes(self.sheet, self.sums)
        self.bags = bag_names(self.sheet)
        self.written, self.places = laid_out(self.sheet, self.sizes.rules)
        self.loops = self._loops_with_turns()
        program = pruned(self.written, keeps_rolls=True)
        self.program = with_tallies(program) if self.loops else program
        self._needed = needed_names(self.program)
        self.holds = dict(scope.holds) | dict.fromkeys(self.sums, Holds.one("number"))
        for step in walk(self.sheet.steps):
            if isinstance(step, Roll | Draw) and step.name not in self.holds:
                kinds = {type(item): item for item in self.sizes.weights(step.thing)}
                self.holds[step.name] = Holds.any_of(holds_of(constant(item), {}) for item in kinds.values())
            elif isinstance(step, Set | Change) and step.name not in self.holds:
                self.holds[step.name] = Holds.one("number")
                if isinstance(step, Set) and step.value.kind == "name":
                    self.holds[step.name] = holds_of(step.value, self.holds)

        self.outside = Names({*IMPORTS, *FUNCTIONS, "State", "self", "state", "table"})
        """For the names of the file and of its methods."""
        self.inside = Names({*dir(Game), *_IN_THE_CLASS})
        """For the members of the game's class."""
        self.locals = {name: self.outside.new(name) for name in self.program.first_values}
        spellings = {name: (name, name.capitalize(), name.upper()) for name in self.sizes.rules}
        self.fields = {name: self.inside.new(*each, may_hide_python=True) for name, each in spellings.items()}
        words = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", re.sub("['’]", "", sheet.title)))
        self.title = self.outside.new(*([words] if words[:1].isalpha() else []), f"Game{words}" if words else "MyGame")

    def _loops_with_turns(self) -> list[Repeat]:
        """A loop with chance in it takes a turn for each round, unless all its rounds are few enough to list."""
        if has_secrets(self.sheet):  # A secret lasts for a turn, so turns must end just where the sheet's do.
            return [step for step in walk(self.sheet.steps) if isinstance(step, Repeat)]
        loops = [
            step for step in walk(self.sheet.steps) if isinstance(step, Repeat) and self.sizes.ways(step.steps) > 1
        ]
        long = [loop for loop in loops if self.sizes.ways([loop]) > FEW]
        apart = frozenset(map(id, long))
        blocks = [self.sheet.steps, *(loop.steps for loop in long)]
        chosen = long if all(self.sizes.ways(block, apart) <= 10 * FEW for block in blocks) else loops
        return [loop for loop in loops if any(step is each for step in walk([loop]) for each in chosen)]

    def as_typed(self, part: Line, words: str) -> str:
        """A line in its author's own words, given the writer's."""
        return self.sheet.wording.get((part.line, words), words)

    def takes_turns(self, step: Step) -> bool:
        """Whether a step is, or holds, a loop that takes turns."""
        return any(inner is loop for inner in walk([step]) for loop in self.loops)

    def order_of(self, step: Step) -> Order | None:
        """A step's first order. It is a Jump if the step has no effect, and None if play cannot reach it."""
        return self.program.reached.get(self.places[id(step)].start)

    def needed(self, place: int) -> list[str]:
        """The names that must be known at a place. A bag that never changes is not among them."""
        needed = self._needed.get(place, frozenset()) - self.fixed_bags
        return [name for name in self.locals if name in needed]

    @cached_property
    def fixed_bags(self) -> frozenset[str]:
        """The bags that are always full when they are used."""
        orders = self.program.reached.items()
        changed = {name for place, order in orders for name in writes(order) & self._needed.get(place + 1, frozenset())}
        return frozenset(self.bags.values()) - changed

    def may_be_list(self, value: Expression) -> bool:
        """Whether a value is ever a list."""
        return holds_of(value, self.holds).is_list

    def is_list(self, value: Expression) -> bool:
        """Whether a value is always a list. A name that has not had its list yet holds 0."""
        if value.kind == "tuple" or (value.kind == "name" and value.detail in self.program.bags):
            return True
        return holds_of(value, self.holds).is_only_list and not value.names & self._unset_lists

    @cached_property
    def _unset_lists(self) -> set[str]:
        lists = {name for name in self.sheet.names if self.holds[name].is_list}
        return self._spread(lists & self._needed[0]) & lists

    @cached_property
    def lists_of_any_length(self) -> set[str]:
        """The names that may get a list of one, which a sheet holds as just its item."""
        steps = [step for step in walk(self.sheet.steps) if isinstance(step, Roll | Draw)]
        counts = [(step.name, how_many(step)) for step in steps]
        names = self._spread({name for name, count in counts if count and count.kind != "value"})
        return {name for name in names if self.may_be_list(name_of(name)) and name not in self.program.bags}

    def is_whole(self, value: Expression) -> bool:
        """Whether a value is never held as a Fraction."""
        return not (_divides(value) or value.names & self._fractions)

    @cached_property
    def _fractions(self) -> set[str]:
        rules = {rule.name for rule in self.sheet.rules} - self.whole_rules
        return self._spread(rules | {name for name, source in self._sources() if _divides(source)})

    @cached_property
    def whole_rules(self) -> set[str]:
        """The rules that count something. Any other can be set to a fraction."""
        counts = [each for _, each, need in expressions_of(self.sheet.steps) if need == "count"]
        for thing in self.sheet.things:
            counts += [part for item in thing.items if item.last for part in (item.value, item.last)]
            counts += [item.weight for item in thing.items if item.weight and thing.kind == "bag"]
        counted = {name for each in counts for name in each.names}
        whole = [rule for rule in self.sheet.rules if isinstance(rule.value, int)]
        return {rule.name for rule in whole if rule.name in counted or kind_of_rule(self.sheet, rule) is int}

    def _spread(self, names: set[str]) -> set[str]:
        """These names, and all that get their values from them."""
        sources = [(name, source.names) for name, source in self._sources()]
        while more := {name for name, read in sources if read & names} - names:
            names = names | more
        return names

    def _sources(self) -> Iterator[tuple[str, Expression]]:
        for thing in self.sheet.things:
            yield from ((self.bags[thing.name], item.value) for item in thing.items if thing.kind == "bag")
        for step in walk(self.sheet.steps):
            values: Sequence[Expression] = ()
            match step:
                case Put():
                    yield self.bags[step.thing], step.item
                case Set() | Change():
                    values = [new_value(step)]
                case Draw():
                    values = [name_of(self.bags[step.thing])]
                case Roll() | Choose():
                    items = step.options if isinstance(step, Choose) else self.sheet.thing(step.thing).items
                    values = [item.value for item in items if not item.last]
            yield from ((getattr(step, "name", ""), value) for value in values)


def _divides(value: Expression) -> bool:
    return any(
        part.kind == "power" or isinstance(part.detail, Fraction) or (part.kind == "arithmetic" and "/" in part.detail)
        for part in value.walk()
    )
