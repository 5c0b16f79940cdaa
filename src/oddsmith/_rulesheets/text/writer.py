"""Writes a sheet as text that reads back the same. A line that has not changed keeps its author's words."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsmith._questions.syntax import Expression, negated
from oddsmith._questions.writer import write_expression, write_value
from oddsmith._rulesheets.syntax import (
    COIN,
    DIE,
    Branch,
    Change,
    Choose,
    Draw,
    Finish,
    Heading,
    If,
    Item,
    Leave,
    Line,
    Put,
    Refill,
    Remove,
    Repeat,
    Roll,
    Set,
    Sheet,
    Show,
    Step,
    Thing,
    WithPlayer,
    walk,
)
from oddsmith._rulesheets.text.scope import LANGUAGE
from oddsmith._rulesheets.text.secret_words import secretly
from oddsmith._rulesheets.text.sentences import VERBS
from oddsmith._values import fraction_text, in_words

_INDENT = "    "
_CHANGES = {"+": "Add {1} to {0}", "-": "Subtract {1} from {0}", "*": "Multiply {0} by {1}", "/": "Divide {0} by {1}"}
_BACK = {"never": "", "each": ", putting each back", "after": " and put them back"}
_PLAIN_TEXT = re.compile(r"[^\W\d]\w*(?: [^\W\d]\w*)*")
_CLEAR_AFTER_IS = frozenset(
    {"total", "kinds", "largest", "smallest", "count", "item", "score", "point", "points", "cost"}
)


class Written(NamedTuple):
    """One line in the writer's own words, and the part whose comments go with it."""

    part: Line
    depth: int
    text: str


def write_sheet(sheet: Sheet) -> str:
    """The whole text, ending with a line break."""
    writer = Writer(sheet)
    headings, steps = writer.headings(), list(writer.steps(sheet.steps))
    lines: list[str] = []
    for place, (part, depth, text) in enumerate([*headings, *steps]):
        above = ("", *part.above) if place == len(headings) and "" not in part.above else part.above
        lines += [comment and _INDENT * depth + comment for comment in above]
        lines.append(f"{_INDENT * depth}{sheet.wording.get((part.line, text), text)} {part.beside}".rstrip())
    return "\n".join([*lines, *sheet.below]).strip("\n") + "\n"


class Writer:
    """Writes the parts of one sheet. Whether a word needs quotes depends on the sheet's other words."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._things = {each.name: each for each in (DIE, COIN, *sheet.things)}
        steps = list(walk(sheet.steps))
        self._bags = {each.name for each in sheet.things if each.kind not in VERBS} - set(sheet.names)
        self._names = {name.casefold() for name in (*sheet.names, *(rule.name for rule in sheet.rules), *self._bags)}
        items = [item for each in sheet.things for item in each.items]
        items += [item for step in steps if isinstance(step, Choose) for item in step.options]
        if any(isinstance(step, Roll) and self._things.get(step.thing) is COIN for step in steps):
            items += COIN.items
        texts = (*sheet.players, *(item.value.detail for item in items if item.value.kind == "value"))
        self._texts = {text.casefold() for text in texts if isinstance(text, str)}

    def headings(self) -> list[Written]:
        """The lines before the steps, in the order that they had. A new one follows the last of its kind."""
        sheet = self.sheet
        lines = self._labelled("title", "Game", [sheet.title]) + self._labelled(
            "about", "About", sheet.about.split("\n")
        )
        lines += [Written(rule, 0, f"Rule {rule.name}: {rule.text}") for rule in sheet.rules]
        lines += [Written(thing, 0, self.thing(thing)) for thing in sheet.things]
        lines += [Written(each, 0, f"Mystery: {each.thing}") for each in sheet.mysteries]
        if "players" in dict(sheet.headings) or sheet.players != named_players(sheet.steps) or not sheet.wording:
            lines += self._labelled("players", "Players", [", ".join(sheet.players)])
        lines += self._labelled("results", "Results", [", ".join(sheet.results)])
        if sheet.goal:
            lines.append(Written(sheet.goal, 0, f"Goal: {'high' if sheet.goal.is_high else 'low'} {sheet.goal.name}"))
        lines += [Written(ask, 0, f"Ask: {' '.join(ask.text.split())}") for ask in sheet.asks]
        places, latest = [], {"": 0}
        for line in lines:  # Lines of one kind keep the order of the tree, since that is part of its meaning.
            kind = type(line.part).__name__ if type(line.part) is not Line else line.text.partition(":")[0]
            latest[kind] = latest[""] = max(latest.get(kind, 0), line.part.line or latest[""])
            places.append(latest[kind])
        return [line for _, line in sorted(zip(places, lines, strict=True), key=lambda pair: pair[0])]

    def _labelled(self, heading: Heading, label: str, texts: Sequence[str]) -> list[Written]:
        """Where there are fewer texts than there were lines, the last text takes the comments that are left over."""
        places = [line for each, line in self.sheet.headings if each == heading]
        texts = [" ".join(text.split()) for text in texts if text.strip()]
        if not texts and any(any(line.above) or line.beside for line in places):
            texts = [""]
        if texts and len(places) > len(texts):
            last, *spare = places[len(texts) - 1 :]
            above = (*last.above, *(comment for line in spare for comment in (*line.above, line.beside) if comment))
            places[len(texts) - 1] = Line(line=last.line, above=above, beside=last.beside)
        places += [Line()] * len(texts)
        return [Written(place, 0, f"{label}: {text}") for place, text in zip(places, texts, strict=False)]

    def thing(self, thing: Thing) -> str:
        """A thing's line."""
        if thing.kind == "deck":
            return f"Deck {thing.name}"
        return f"{thing.kind.title()} {thing.name}: {self.items(thing.items) or 'empty'}"

    def items(self, items: Sequence[Item], *, is_choice: bool = False) -> str:
        """A thing's items, or a player's options."""
        texts = [item.value.detail for item in items if _is_text(item.value)]
        are_all_names = all(text.casefold().replace(" ", "_") in self._names for text in texts)
        is_unclear = are_all_names and (is_choice or len(texts) < len(items))
        names = {item.value.detail for item in items if item.value.kind == "name" and not item.last}
        weighed_by = {name for item in items if item.weight for name in item.weight.names}
        has_a_number = any(item.last or item.value.kind != "name" for item in items)
        has_bare_names = not texts and not names & weighed_by and (has_a_number or (is_choice and len(items) == 1))
        written = []
        for item in items:
            head = self._item(item.value, is_unclear or (is_choice and len(items) == 1))
            if item.last:
                head = f"{head} to {self.expression(item.last)}"
            elif item.value.kind == "name" and not has_bare_names:
                head = f"({head})"
            written.append(head + self._weight(item))
        return ", ".join(written)

    def _item(self, value: Expression, needs_quotes: bool) -> str:
        if not _is_text(value):
            return fraction_text(value.detail) if _is_long_decimal(value) else self.expression(value)
        words = value.detail.lower().split()
        is_plain = _PLAIN_TEXT.fullmatch(value.detail) and words not in (["empty"], ["nothing"])
        is_plain = is_plain and (
            len(words) == 1 or not any(re.fullmatch(r"and|or|to|of|in|as|x\d*", each) for each in words)
        )
        return str(value.detail) if is_plain and not needs_quotes else write_value(value.detail)

    def _weight(self, item: Item) -> str:
        if item.is_rest:
            return " (the rest)" if "rest" in self._names else " (rest)"
        if item.weight is None:
            return ""
        if item.is_percent and item.weight.kind == "value":
            percent = write_value(item.weight.detail * 100)
            if "/" not in percent:
                return f" ({percent}%)"
        return f" ({self.expression(item.weight)})"

    def expression(self, expression: Expression) -> str:
        """As a question would have it, less the quotes and small words that a sheet has no need of."""

        def plainer(match: re.Match[str]) -> str:
            if match["text"]:
                key = match["text"].casefold()
                is_clear = key in self._texts and key not in self._names and key not in LANGUAGE
                return match["text"] if is_clear else match.group()
            key = (match["next"] or "").casefold()
            is_clear = bool(key) and key not in self._texts and (key not in LANGUAGE or key in _CLEAR_AFTER_IS)
            return "" if is_clear else match.group()

        pattern = r'"(?P<text>[^\W\d]\w*)"|"[^"]*"|\'[^\']*\'|\bthe (?:same as |(?=kinds in \w))(?=(?P<next>\w+))'
        text = re.sub(pattern, plainer, write_expression(expression))
        if (said := re.fullmatch(r"number of items in (\w+) is (not )?0", text)) and said[1] in self._bags:
            return f"{said[1]} is {said[2] or ''}empty" if "empty" not in self._texts else text
        return text

    def steps(self, steps: Sequence[Step], depth: int = 0) -> Iterator[Written]:
        """The lines of some steps, and of all the steps inside them."""
        for step in steps:
            if isinstance(step, If):
                for place, branch in enumerate(step.branches):
                    yield from self._branch(branch, place == 0, depth)
            elif isinstance(step, Repeat):
                yield from self._repeat(step, depth)
            else:
                yield Written(step, depth, self.step(step))

    def _block(self, steps: Sequence[Step], depth: int) -> list[Written]:
        return list(self.steps(steps, depth)) or [Written(Line(), depth, "Do nothing")]

    def _branch(self, branch: Branch, is_first: bool, depth: int) -> Iterator[Written]:
        head = "Otherwise:"
        if branch.condition:
            head = f"{'If' if is_first else 'Otherwise if'} {self.expression(branch.condition)}:"
        inside = self._block(branch.steps, depth + 1)
        is_plain = len(inside) == 1 and not any(isinstance(step, If | Repeat) for step in branch.steps)
        if branch.is_inline and is_plain and not (inside[0].part.above or inside[0].part.beside):
            yield Written(branch, depth, f"{head} {inside[0].text}")
        else:
            yield Written(branch, depth, head)
            yield from inside

    def _repeat(self, loop: Repeat, depth: int) -> Iterator[Written]:
        head, closing = "Repeat:", loop.until
        if loop.times:
            head = f"Repeat {self.expression(loop.times)} times:"
        elif loop.until and loop.tests_first and loop.form != "above":
            going = loop.until.parts[0] if loop.until.kind == "not" else negated(loop.until)
            head, closing = f"While {self.expression(going)}:", None
        elif loop.until and loop.form == "above":
            head, closing = f"Repeat until {self.expression(loop.until)}:", None
        yield Written(loop, depth, head)
        yield from self._block(loop.steps, depth + 1)
        if closing:
            yield Written(loop.closing, depth, f"Until {self.expression(closing)}")

    def step(self, step: Step) -> str:
        """A step that has no steps inside it."""
        if isinstance(step, Roll | Draw | Choose) and step.is_secret:
            return secretly(self._as_if_open(step), step.player and _capital(step.player))
        return self._as_if_open(step)

    def _as_if_open(self, step: Step) -> str:
        say = self.expression
        match step:
            case Roll(thing, name, times):
                verb = VERBS.get(self._things.get(thing, DIE).kind, "Roll")
                return f"{verb} {thing} {say(times)} times as {name}" if times else f"{verb} {thing} as {name}"
            case Draw(thing, name, None, back):
                said = {"never": "", "each": ", putting it back", "after": " and put it back"}[back]
                return f"Draw from {thing} as {name}{said}"
            case Draw(thing, name, Expression() as count, back):
                return f"Draw {self._tight(count)} from {thing} as {name}{_BACK[back]}"
            case Put(item, thing, count):
                return (
                    f"Put {self._tight(count)} of {self._tight(item)} in {thing}"
                    if count
                    else f"Put {say(item)} in {thing}"
                )
            case Remove(item, thing):
                return f"Remove {say(item)} from {thing}"
            case Refill(thing):
                return f"Refill {thing}"
            case Set(name, value):
                return f"Set {name} to {say(value)}"
            case Change(name, sign, amount):
                return _CHANGES[sign].format(name, say(amount))
            case Choose(player, options, name):
                verb = "choose" if player in ("you", "i") else "chooses"
                return f"{_capital(player)} {verb} from {self.items(options, is_choice=True)} as {name}"
            case Finish(outcome, player):
                return f"{_capital(player)} {outcome}s" if player and outcome != "end" else outcome.title()
            case Show(names, player):
                return f"Show {in_words(names)}{f' to {_capital(player)}' if player else ''}"
            case Leave():
                return "Stop repeating"
        raise TypeError(f"{step!r} has steps inside it.")

    def _tight(self, expression: Expression) -> str:
        text = self.expression(expression)
        return text if re.fullmatch(r'\w+|"[^"]*"', text) else f"({text})"


def named_players(steps: Sequence[Step]) -> tuple[str, ...]:
    """Whoever chooses, sees a secret, wins or loses by name, in the order of their lines."""
    return tuple(dict.fromkeys(step.player for step in walk(steps) if isinstance(step, WithPlayer) and step.player))


def _is_text(value: Expression) -> bool:
    return value.kind == "value" and isinstance(value.detail, str)


def _is_long_decimal(value: Expression) -> bool:
    """An item such as 1/8 is better as a fraction, and one such as 0.25 as a decimal."""
    return (
        value.kind == "value"
        and isinstance(value.detail, Fraction)
        and abs(value.detail) < 1
        and 100 % value.detail.denominator > 0
    )


def _capital(name: str) -> str:
    capital = name[0].upper() + name[1:]
    return capital if capital.lower() == name else name
