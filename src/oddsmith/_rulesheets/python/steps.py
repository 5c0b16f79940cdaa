"""A sheet's steps in Python, as far as they run within one turn."""

import keyword
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from oddsmith._questions.syntax import ZERO, Expression, constant
from oddsmith._rulesheets.play.program import Jump, Stop, Tally, name_of, new_value
from oddsmith._rulesheets.python.expressions import Grip
from oddsmith._rulesheets.python.plan import Plan
from oddsmith._rulesheets.python.text import INDENT, WIDTH, comment, identifier, indented, literal, tuple_of
from oddsmith._rulesheets.python.things import Things, call_of
from oddsmith._rulesheets.syntax import (
    Change,
    Choose,
    Draw,
    Finish,
    If,
    Leave,
    Line,
    Put,
    Refill,
    Remove,
    Repeat,
    Roll,
    Set,
    Show,
    Step,
)


def remarks(*parts: Line) -> list[str]:
    """The author's comments on some lines."""
    texts = [text for part in parts for text in (*part.above, part.beside)]
    return [line for text in texts for line in comment(text.lstrip("#"))]


def ends(lines: Sequence[str]) -> bool:
    """Whether play never goes on from these lines to the next."""
    return bool(lines) and (lines[-1] == "break" or lines[-1].startswith("return "))


def inside(head: str, lines: Sequence[str]) -> list[str]:
    """A line such as `if x`, with its block."""
    is_empty = all(line.startswith("#") for line in lines)
    return [f"{head}:", *indented([*lines, "pass"] if is_empty else lines)]


class Steps(ABC):
    """Writes blocks of steps. A subclass says how a loop that takes turns is entered and left."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.things = Things(plan)
        self.say = self.things.say

    @abstractmethod
    def taking_turns(self, step: If | Repeat) -> list[str]:
        """A step that is or holds such a loop, and all that follows it in this turn."""

    @abstractmethod
    def leaving(self, step: Leave) -> list[str]:
        """`Stop repeating`."""

    def block(self, steps: Sequence[Step]) -> list[str]:
        """The lines of some steps. One that nothing depends on is left out."""
        lines: list[str] = []
        for step in steps:
            if self.plan.order_of(step) is None or ends(lines):
                break
            if isinstance(step, If | Repeat) and self.plan.takes_turns(step):
                return [*lines, *self.taking_turns(step)]
            lines += self.branches(step) if isinstance(step, If) else self._with_comments(step, self._step(step))
        return lines

    def _with_comments(self, step: Step, lines: list[str]) -> list[str]:
        if isinstance(step, Roll | Draw | Choose) and step.line:
            said = comment(self.plan.as_typed(step, self.plan.writer.step(step)))
            lines = [f"{lines[0]}  {said[0]}", *lines[1:]] if len(said) == 1 else [*said, *lines]
        return [*remarks(step), *lines] if lines else []

    def _step(self, step: Step) -> list[str]:
        order, say, name = self.plan.order_of(step), self.say, self.things.name
        if isinstance(step, Leave):
            return self.leaving(step)
        if isinstance(order, Jump) and not (isinstance(step, Repeat) and step.times is None):
            return []
        match step:
            case Finish():
                return self.ending(self.plan.places[id(step)].start)
            case Repeat():
                return self._loop(step)
            case Set() | Change() if isinstance(order, Tally):
                added = new_value(step)
                amount = say.text(added._replace(parts=(ZERO, *added.parts[1:])))
                return [f"table.tally({literal(step.name)}{'' if amount == '1' else f', {amount}'})"]
            case Change() if step.sign != "/":
                return [f"{name(step.name)} {step.sign}= {say.text(step.amount)}"]
            case Set() | Change():
                return [f"{name(step.name)} = {say.text(new_value(step))}"]
            case Roll():
                return [self._kept(step, self.things.rolled(step)), *self._looking(step)]
            case Draw():
                return [*self._draw(step), *self._looking(step)]
            case Choose():
                return [self._kept(step, call_of(step, "choose", literal(step.player), say.together(step.options)))]
            case Show():
                return [self._showing(step.names, step.player)]
            case Put(count=None) if self.plan.sizes.is_an_album(step.thing) and not self.plan.may_be_list(step.item):
                is_new = f"{say.text(step.item, Grip.SUM)} not in {name(self.plan.bags[step.thing])}"
                return [
                    "# Only the kinds are counted, so doubles are not kept.",
                    *inside(f"if {is_new}", [self._bag_step(step)]),
                ]
            case Put() | Remove() | Refill():
                return [self._bag_step(step)]
        raise TypeError(f"{step!r} is not a plain step.")

    def _showing(self, names: Sequence[str], player: str | None) -> str:
        values = [self.things.name(name) for name in names]
        shown = values[0] if len(values) == 1 else tuple_of(values)
        return f"table.show({shown}, to={literal(player)})" if player else f"table.show({shown})"

    def _looking(self, step: Roll | Draw) -> list[str]:
        return [self._showing([step.name], step.player)] if step.player else []

    def _is_needed_after(self, step: Step, name: str) -> bool:
        return name in self.plan.needed(self.plan.places[id(step)].stop)

    def _kept(self, step: Roll | Draw | Choose, call: str) -> str:
        """A call that nothing reads is still made, so that a seed gives the same games."""
        is_looked_at = not isinstance(step, Choose) and step.player is not None
        if not (is_looked_at or self._is_needed_after(step, step.name)):
            return call_of(step, "flip") if call.startswith('"heads"') else call
        return f"{self.things.name(step.name)} = {self._as_held(step, call)}"

    def _as_held(self, step: Roll | Draw | Choose, call: str) -> str:
        is_mixed = step.name in self.plan.lists_of_any_length and not self.plan.is_list(name_of(step.name))
        return f"one_or_all({call})" if is_mixed and self.plan.holds[step.name].is_single else call

    def _draw(self, draw: Draw) -> list[str]:
        bag, call = self.plan.bags[draw.thing], self.things.drawn(draw)
        if draw.back != "never" or not self._is_needed_after(draw, bag):
            return [self._kept(draw, call)]
        name, bag, held = self.things.name(draw.name), self.things.name(bag), self._as_held(draw, call)
        taken = f"[{name}]" if draw.count is None else name if held == call else f"listed({name})"
        return [f"{name} = {held}", f"{bag} = without({bag}, {taken})"]

    def _bag_step(self, step: Put | Remove | Refill) -> str:
        bag = self.things.name(self.plan.bags[step.thing])
        if isinstance(step, Refill):
            return f"{bag} = {self.things.first_value(self.plan.bags[step.thing])}"
        items = self.say.items(step.item)
        if isinstance(step, Remove):
            return f"{bag} = without({bag}, {items})"
        copies = f" * {self.say.count(step.count, Grip.MINUS)}" if step.count else ""
        return f"{bag} = put_in({bag}, {items}{copies}{self.things.order(step.thing)})"

    def branches(self, step: If) -> list[str]:
        """There is no `else` after a branch that ends the turn."""
        blocks = [(branch, self.block(branch.steps)) for branch in step.branches]
        while blocks and not blocks[-1][1]:
            blocks.pop()
        lines: list[str] = []
        is_first = True
        for branch, block in blocks:
            lines += remarks(branch)
            if branch.condition:
                lines += inside(f"{'if' if is_first else 'elif'} {self.say.text(branch.condition)}", block)
            else:
                lines += block if is_first else inside("else", block)
            is_first = is_first and ends(block)
        return self._as_one_line(lines, step.branches[0].condition) or lines

    def _as_one_line(self, lines: Sequence[str], test: Expression | None) -> list[str]:
        """Two branches that only set one name are the sheet's `If`, said as Python prefers."""
        if test is None or len(lines) != 4 or lines[2] != "else:":
            return []
        parts = [re.fullmatch(rf"{INDENT}(\w+) = ((?:(?! if )[^#])*?)(?:  # [\w ]*)?", line) for line in lines[1::2]]
        if not parts[0] or not parts[1] or parts[0][1] != parts[1][1]:
            return []
        line = f"{parts[0][1]} = {parts[0][2]} if {self.say.text(test, Grip.OR)} else {parts[1][2]}"
        return [line] if len(line) <= WIDTH - 2 * len(INDENT) else []

    def _loop(self, loop: Repeat) -> list[str]:
        block = self.block(loop.steps)
        if loop.until and loop.tests_first and not loop.times:
            return inside(f"while {self.say.opposite(loop.until)}", block)
        if loop.until and (loop.tests_first or not ends(block)):
            test = [*remarks(loop.closing), *inside(f"if {self.say.text(loop.until)}", ["break"])]
            block = [*test, *block] if loop.tests_first else [*block, *test]
        return inside(f"for _ in range({self.say.count(loop.times)})" if loop.times else "while True", block)

    def ending(self, place: int) -> list[str]:
        """The end of the game, with each result that is not a tally or derived."""
        stop = self.plan.program.orders[place]
        assert isinstance(stop, Stop)
        others = {*self.plan.program.tallies, *self.plan.derived}
        results = {name: self._result(each) for name, each in stop.results.items() if name not in others}
        parts = [
            f"{name}={value}" if _can_be_a_keyword(name) else f"**{{{literal(name)}: {value}}}"
            for name, value in results.items()
        ]
        return [f"return End({', '.join(parts)})"]

    def _result(self, value: Expression) -> str:
        text = self.say.text(value)
        if value == constant(value.detail) or value.detail not in self.plan.lists_of_any_length:
            return text
        return f"one_or_all({text})"


def _can_be_a_keyword(name: str) -> bool:
    return identifier(name) == name and not keyword.iskeyword(name)
