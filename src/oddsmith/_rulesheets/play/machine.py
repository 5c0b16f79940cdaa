"""Plays a program, a turn at a time. This is where a sheet calls the table.

Which calls a step makes is a stored format, and follows from the step alone: see "Seeds" in docs/architecture.md.
Where a turn ends is not, since the stream runs on from one turn to the next.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from oddsmith import End, Table
from oddsmith._errors import SheetMistake
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets import limits
from oddsmith._rulesheets.play import formulas
from oddsmith._rulesheets.play import play_mistakes as slips
from oddsmith._rulesheets.play.bags import Bag, Item
from oddsmith._rulesheets.play.needs import needed_names
from oddsmith._rulesheets.play.program import (
    Check,
    Head,
    Jump,
    Program,
    Rounds,
    Shift,
    Stop,
    Tally,
    expressions_of,
    name_of,
    new_value,
)
from oddsmith._rulesheets.play.shown import Shown
from oddsmith._rulesheets.play.states import State, States
from oddsmith._rulesheets.syntax import Change, Choose, Draw, Put, Refill, Remove, Roll, Set, Show, is_secret
from oddsmith._values import Number

Call = Roll | Draw | Choose
"""A step that calls the table."""
Prompts = Callable[[Call], str]
_ITEMS_IN_A_STEP = 20
"""Going through this many items of a list or a bag counts as one step of work."""


class Turn:
    """One turn while it is being played."""

    __slots__ = ("paths", "place", "steps", "table", "unsaid", "values")

    def __init__(self, table: Table, place: int, values: dict[str, Any], paths: float = 0) -> None:
        self.table, self.place, self.values = table, place, values
        self.paths = paths
        """At most how many ways its calls could have gone. It is 0 until there has been one."""
        self.steps = 0
        self.unsaid: list[tuple[str, Number]] = []
        """What is to be tallied when the turn ends. Any sooner, a score could give a secret away."""

    def branch(self, ways: int, calls: int = 1, items: int = 0) -> None:
        """Take note of calls that could each go in so many ways, and each have so many items to go through."""
        self.paths = max(self.paths, 1) * ways ** min(calls, 20)
        self.steps += calls + calls * items // _ITEMS_IN_A_STEP
        if self.steps > slips.MOST_STEPS_IN_A_GAME:
            raise slips.TooMuch(slips.TOO_LONG)


Action = Callable[[Turn], int | None]
"""Plays one order. It gives the place to go to, unless that is the next."""


class Machine:
    """Each order is made once into a function, which is much quicker than looking at it afresh every time."""

    ends_turns_without_chance = False

    def __init__(self, program: Program, lines: Sequence[str] = (), prompts: Prompts = lambda _: "") -> None:
        self.program, self._lines, self._prompts = program, lines, prompts
        self.needed = needed_names(program)
        self.states = States(program, self.needed)
        self._heads = frozenset(place for place, order in program.reached.items() if isinstance(order, Head))
        self.has_secrets = any(map(is_secret, program.reached.values()))
        self._actions = {place: self._action(place) for place in program.reached if place not in program.stops}
        self._endings = {place: self._ending(stop) for place, stop in program.stops.items()}

    def first_turn(self, table: Table) -> Turn:
        """The start, which stops short of any chance."""
        return Turn(table, 0, dict(self.program.first_values), math.inf)

    def turn_at(self, state: State, table: Table) -> Turn:
        """The turn that begins at a state."""
        return Turn(table, *self.states.opened(state))

    def play(self, turn: Turn) -> State | End:
        """Play a turn to its end."""
        try:
            outcome = self._play(turn)
        except slips.BadStep as slip:
            kind = slips.PastLimit if isinstance(slip, slips.TooMuch) else SheetMistake
            raise self.mistake(self.program.orders[turn.place].line, str(slip), kind) from None
        for result, amount in turn.unsaid:
            turn.table.tally(result, amount)
        return outcome

    def play_one(self, turn: Turn) -> None:
        """Play only the order that a turn has got to, which is not a Stop."""
        target = self._actions[turn.place](turn)
        turn.place = turn.place + 1 if target is None else target

    def mistake(self, line: int, problem: str, kind: type[SheetMistake] = SheetMistake) -> SheetMistake:
        """A mistake, with its line's text."""
        return kind(line, problem, None, self._lines[line - 1] if 0 < line <= len(self._lines) else "")

    def _play(self, turn: Turn) -> State | End:
        actions, pauses, most_paths = self._actions, self.states.lines, self.program.most_paths
        place, steps = turn.place, 0
        while action := actions.get(place):
            if place in self._heads:
                if turn.paths or (steps and self.ends_turns_without_chance):
                    return self._paused(turn, steps)
                if steps + turn.steps > slips.MOST_STEPS_WITHOUT_CHANCE:
                    raise slips.no_chance_for_too_long()
            elif turn.paths > most_paths and place in pauses:
                return self._paused(turn, steps)
            target = action(turn)
            turn.place = place = place + 1 if target is None else target
            steps += 1
        return self._endings[place](turn)

    def _paused(self, turn: Turn, steps: int) -> State:
        turn.steps += steps
        for shift in self.program.shifts.get(turn.place, ()):
            _lower(shift, turn)
        return self.states.closed(turn.place, turn.values)

    def _ending(self, stop: Stop) -> Callable[[Turn], End]:
        tallies = {name: formulas.number(each) for name, each in stop.results.items() if name in self.program.tallies}
        fields = {
            name: _as_asked(each) if name in self.program.asked else formulas.formula(each)
            for name, each in stop.results.items()
            if name not in tallies
        }

        def end(turn: Turn) -> End:
            for name, amount in tallies.items():  # Even 0, so that every game shows that there is such a tally.
                turn.table.tally(name, amount(turn.values))
            return End(**{name: value(turn.values) for name, value in fields.items()})

        return end

    def _action(self, place: int) -> Action:
        order = self.program.orders[place]
        action = self._plain_action(place)
        lists = [part.parts[-1] for each in expressions_of(order) for part in each.walk() if part.kind == "summary"]
        bag = [order.thing] if isinstance(order, Draw | Put | Remove) else []
        names = [*bag, *(name for each in lists for name in each.names)]
        if not names:
            return action

        def counting_items(turn: Turn) -> int | None:
            for name in names:
                value = turn.values[name]
                if isinstance(value, Bag | tuple):
                    turn.steps += (value.size if isinstance(value, Bag) else len(value)) // _ITEMS_IN_A_STEP
            return action(turn)

        return counting_items

    def _plain_action(self, place: int) -> Action:
        match order := self.program.orders[place]:
            case Set() | Change():
                return _setting(order.name, formulas.formula(new_value(order)))
            case Rounds():
                return _setting(order.name, formulas.count(order.value, "rounds", slips.MOST_ROUNDS))
            case Refill():
                return _setting(order.thing, lambda _: self.program.bags[order.thing])
            case Check():
                holds = formulas.condition(order.condition)
                then, otherwise = self._past_jumps(place + 1), self._past_jumps(order.otherwise)
                return lambda turn: then if holds(turn.values) else otherwise
            case Jump():
                target = self._past_jumps(place)
                return lambda _: target
            case Tally():
                return _tallying(order, is_put_off=self.has_secrets)
            case Put() | Remove():
                return _moving_items(order, self.program.ceilings.get(order.thing))
            case Roll():
                return self._rolling(order, self.roller(order, place))
            case Draw():
                return self._drawing(order, self.drawer(order, place))
            case Choose():
                return _choosing(order, self._prompts(order))
            case Show():
                return lambda turn: _show(turn, order.names, order.player)
        return lambda _: None

    def _past_jumps(self, place: int) -> int:
        while isinstance(order := self.program.orders[place], Jump):
            place = order.to
        return place

    def roller(self, roll: Roll, place: int) -> Callable[[Turn, int], Sequence[Item]]:
        """The calls that give so many items of a die, coin or spinner."""
        weights, prompt = dict(self.program.wheels[roll.thing]), self._prompts(roll)
        kind, items, sides = self.program.sheet.thing(roll.thing).kind, tuple(weights), len(weights)
        is_even = set(weights.values()) == {1}
        is_plain_die = kind == "die" and is_even and items == tuple(range(1, sides + 1))
        is_plain_coin = kind == "coin" and is_even and items == ("heads", "tails")
        hidden = roll.is_secret

        def rolled(turn: Turn, times: int) -> Sequence[Item]:
            table = turn.table
            turn.branch(sides, times, 0 if is_even else sides * _ITEMS_IN_A_STEP // 2)
            if is_plain_die and times == 1:
                return [table.roll(sides, hidden=hidden, prompt=prompt)]
            if is_plain_die:
                return table.dice(times, sides, hidden=hidden, prompt=prompt)
            if is_plain_coin:
                return ["heads" if table.flip(hidden=hidden, prompt=prompt) else "tails" for _ in range(times)]
            return [table.pick(items if is_even else weights, hidden=hidden, prompt=prompt) for _ in range(times)]

        return rolled

    def drawer(self, draw: Draw, place: int) -> Callable[[Turn, Bag, int], Sequence[Item]]:
        """The calls that give so many items of a bag."""
        prompt, hidden = self._prompts(draw), draw.is_secret

        def drawn(turn: Turn, bag: Bag, count: int) -> Sequence[Item]:
            turn.branch(len(bag.counts), count, min(bag.size, 1_000))
            if draw.back == "each":
                return [turn.table.draw(bag.items, 1, hidden=hidden, prompt=prompt)[0] for _ in range(count)]
            return turn.table.draw(bag.items, count, hidden=hidden, prompt=prompt)

        return drawn

    @staticmethod
    def _rolling(roll: Roll, rolled: Callable[[Turn, int], Sequence[Item]]) -> Action:
        times_of = _how_many(roll.times, "rolls", slips.LONGEST_LIST)

        def act(turn: Turn) -> None:
            times = times_of(turn.values)
            turn.values[roll.name] = _held(rolled(turn, times) if times else ())
            if roll.player:
                _show(turn, [roll.name], roll.player)

        return act

    @staticmethod
    def _drawing(draw: Draw, drawn: Callable[[Turn, Bag, int], Sequence[Item]]) -> Action:
        count_of = _how_many(draw.count, "draws", slips.LONGEST_LIST)

        def act(turn: Turn) -> None:
            bag, count = turn.values[draw.thing], count_of(turn.values)
            if bag.size < (min(count, 1) if draw.back == "each" else count):
                raise slips.too_few(draw.thing, count, bag.size)
            items = drawn(turn, bag, count) if count else ()
            turn.values[draw.name] = _held(items)
            if draw.player:
                _show(turn, [draw.name], draw.player)
            if draw.back == "never":
                turn.values[draw.thing] = bag.without(items)

        return act


def _held(items: Sequence[Item]) -> Item | tuple[Item, ...]:
    """A list of one is just its item, so that `Draw 1 from box` means `Draw from box`."""
    return items[0] if len(items) == 1 else tuple(items)


def _how_many(expression: Expression | None, what: str, most: int) -> Callable[[formulas.Values], int]:
    return (lambda _: 1) if expression is None else formulas.count(expression, what, most)


def _items_in(value: object) -> tuple[Item, ...]:
    items = value if isinstance(value, tuple) else (value,)
    for item in items:
        if type(item) not in (int, str, Fraction):
            raise slips.not_an_item(item)
    return items


def _as_asked(expression: Expression) -> formulas.Formula:
    names = {name: formulas.formula(name_of(name)) for name in expression.names}
    return lambda values: evaluate(expression, {name: value(values) for name, value in names.items()})


def _setting(name: str, value_of: formulas.Formula) -> Action:
    def act(turn: Turn) -> None:
        turn.values[name] = value_of(turn.values)

    return act


def _show(turn: Turn, names: Sequence[str], player: str | None) -> None:
    for name in names:
        turn.table.show(Shown(name, turn.values[name]), to=player)


def _tallying(tally: Tally, *, is_put_off: bool) -> Action:
    amount_of = formulas.number(tally.amount)

    def act(turn: Turn) -> None:
        amount = amount_of(turn.values)
        for result in tally.results:
            if is_put_off:
                turn.unsaid.append((result, amount))
            else:
                turn.table.tally(result, amount)

    return act


def _moving_items(step: Put | Remove, ceiling: int | None) -> Action:
    items_of = formulas.formula(step.item)
    count_of = _how_many(step.count if isinstance(step, Put) else None, "items put in", limits.BAG)

    def act(turn: Turn) -> None:
        bag, items, count = turn.values[step.thing], _items_in(items_of(turn.values)), count_of(turn.values)
        if isinstance(step, Put):
            turn.values[step.thing] = bag.with_more([(item, count) for item in items], ceiling)
        else:
            turn.values[step.thing] = bag.without(items)

    return act


def _choosing(choice: Choose, prompt: str) -> Action:
    parts = [(formulas.formula(each.value), each.last and formulas.formula(each.last)) for each in choice.options]

    def act(turn: Turn) -> None:
        options: dict[Item, None] = {}
        for first, last in parts:
            value = first(turn.values)
            options.update(dict.fromkeys(_whole_numbers(value, last(turn.values)) if last else _items_in(value)))
        if not options:
            raise slips.no_options(choice.player)
        if len(options) > slips.MOST_OPTIONS:
            raise slips.too_many("options in a choice", slips.MOST_OPTIONS)
        turn.branch(len(options))
        move = turn.table.choose(choice.player, tuple(options), hidden=choice.is_secret, prompt=prompt)
        turn.values[choice.name] = move

    return act


def _whole_numbers(first: object, last: object) -> range:
    if not isinstance(first, int) or not isinstance(last, int):
        raise slips.not_whole(last if isinstance(first, int) else first, "Each end of a range")
    return range(first, min(last, first + slips.MOST_OPTIONS) + 1)


def _lower(shift: Shift, turn: Turn) -> None:
    least = min(map(turn.values.__getitem__, shift.names))
    if shift.floor is None:
        periods = least // shift.period
    elif least > shift.floor + shift.period:
        periods = math.ceil(Fraction(least - shift.floor, shift.period)) - 1
    else:
        return
    if amount := periods * shift.period:
        for name in shift.names:
            turn.values[name] -= amount
        for result, factor in shift.owed.items():
            turn.table.tally(result, factor * amount)
