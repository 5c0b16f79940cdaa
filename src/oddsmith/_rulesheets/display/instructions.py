"""How to play a sheet's game: its own sentences in plainer English, with the present rules filled in.

`inside_told` is the only place here that says what is inside a thing.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from oddsmith._questions.english import English
from oddsmith._questions.game_words import is_plural, singular
from oddsmith._questions.syntax import ZERO, Expression, compared, constant, negated
from oddsmith._questions.vocabulary import Vocabulary, spaced
from oddsmith._rulesheets import pupil_words, syntax
from oddsmith._rulesheets.display.drawings import HEADS_AND_TAILS, Contents, amount, one_by_one
from oddsmith._rulesheets.syntax import Sheet, Step, Thing, how_many
from oddsmith._rulesheets.things import contents
from oddsmith._rulesheets.turning_over import with_turning_over
from oddsmith._values import Result, in_words, written
from oddsmith._words.labels import counted
from oddsmith._words.play import as_sentence

_MOST_LISTED, _MOST_ONE_BY_ONE = 24, 12
_CHANGES = {"+": "add {1} to {0}", "-": "take {1} from {0}", "*": "multiply {0} by {1}", "/": "divide {0} by {1}"}
_MATERIALS = {
    "die": ("die", "dice"),
    "coin": ("coin", "coins"),
    "spinner": ("spinner, which the lab can print", "spinners, which the lab can print"),
    "bag": ("bag of counters or slips of paper", "bags of counters or slips of paper"),
    "deck": ("deck of cards", "decks of cards"),
}
_GOING_BACK = {"never": "", "each": ", putting each back before the next", "after": ", and then put them back"}


def instructions(sheet: Sheet, rules: Mapping[str, int | Fraction], hidden: Sequence[Thing] = ()) -> Iterator[str]:
    """What the game is played with, each of its steps, and its goal. The About line is shown before these."""
    for thing in sheet.things:
        if told := "is a mystery" if thing in hidden else inside_told(thing, contents(thing, rules)):
            said = as_sentence(f"{pupil_words.thing_called(thing)} {told}")
            yield f"{said} What is drawn stays out." if is_only_emptied(sheet, thing) else said
    teller = _Teller(sheet, rules)
    yield from teller.sentences(with_turning_over(sheet).steps)
    if sheet.goal and sheet.goal.name not in ("win", "winner"):
        aim, opposite = ("high", "low") if sheet.goal.is_high else ("low", "high")
        if len(sheet.players) == 2 and "you" not in sheet.players:
            first, second = map(pupil_words.player_called, sheet.players)
            yield f"{first} wants {teller.phrase(sheet.goal.name)} to be {aim}, and {second} wants it to be {opposite}."
        else:
            yield f"Try to make {teller.phrase(sheet.goal.name)} as {aim} as you can."


def is_only_emptied(sheet: Sheet, bag: Thing) -> bool:
    """Whether items are drawn from a bag or a deck, and nothing ever goes into it."""
    uses = [step for step in syntax.walk(sheet.steps) if getattr(step, "thing", None) == bag.name]
    return bool(uses) and all(isinstance(step, syntax.Draw) and step.back == "never" for step in uses)


def materials(sheet: Sheet) -> str:
    """What each group needs in order to play by hand."""
    things = dict.fromkeys(sheet.thing(step.thing) for step in pupil_words.chance_steps(sheet))
    counts = Counter(thing.kind for thing in things)
    needed = [f"{count} {_MATERIALS[kind][count > 1]}" for kind, count in counts.items()]
    return f"For each group, as the rules describe them: {in_words(needed)}." if needed else ""


def inside_told(thing: Thing, inside: Contents) -> str:
    """What follows a thing's name: `holds 6 milk and 4 dark`. There is nothing to say of a plain coin."""
    inside = [(item, weight) for item, weight in inside if weight]
    if thing.kind == "deck":
        return "is a shuffled deck of 52 cards"
    if thing.kind == "bag":
        return f"holds {held(inside)}" if inside else "starts empty"
    items, whole = [item for item, _ in inside], sum(weight for _, weight in inside)
    if len({weight for _, weight in inside}) == 1:
        if thing.kind == "coin":
            return "" if tuple(items) == HEADS_AND_TAILS else f"is as likely to land {_listed(items, 'as')}"
        parts = counted(len(items), "face" if thing.kind == "die" else "equal section")
        return f"has {parts}: {_listed(items)}"
    if thing.kind == "spinner" and all(weight.denominator == 1 for _, weight in inside):
        sections = one_by_one(inside, _MOST_ONE_BY_ONE) or [
            f"{weight} marked {written(item)}" for item, weight in inside
        ]
        return f"has {whole} equal sections: {_listed(sections)}"
    chances = [f"{written(item)} (chance {amount(Fraction(weight, whole))})" for item, weight in inside]
    return f"{'stops' if thing.kind == 'spinner' else 'lands'} on {_listed(chances, 'or')}"


def held(inside: Contents) -> str:
    """What is in a bag: `6 milk and 4 dark`, `1, 3 and 5`, `2 marked 100 and 5 marked 50`."""
    counts: Counter[Result] = Counter()
    for item, count in inside:
        counts[item] += int(count)
    counts = +counts
    if not counts:
        return ""
    if set(counts.values()) == {1}:
        return f"one each of {_listed(list(counts))}" if len(counts) > 1 else f"one {_listed(list(counts))}"
    are_words = all(isinstance(item, str) and item[:1].isalpha() for item in counts)
    if not are_words and (items := one_by_one(inside, _MOST_ONE_BY_ONE)):
        return _listed(items)
    return _listed([f"{count:,} {'' if are_words else 'marked '}{written(item)}" for item, count in counts.items()])


def _listed(items: Sequence[Result], joiner: str = "and") -> str:
    """`1 to 8` for a run of numbers. A long list is cut short."""
    first = items[0]
    if len(items) > 3 and isinstance(first, int) and list(items) == list(range(first, first + len(items))):
        return f"{first} to {written(items[-1])}"
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 2], f"{len(items) - _MOST_LISTED + 2:,} more"]
    return in_words(items, joiner)


class _Teller:
    """Says steps as orders."""

    def __init__(self, sheet: Sheet, rules: Mapping[str, int | Fraction]) -> None:
        self._sheet, self._rules = sheet, rules
        self._lists = {step.name for step in pupil_words.chance_steps(sheet) if how_many(step)}
        bags = {each.name: pupil_words.thing_called(each) for each in sheet.things if each.kind in ("bag", "deck")}
        phrases = bags | {name: self.phrase(name) for name in sheet.names}
        units = {name: (singular(spaced(name)), spaced(name)) for name in sheet.names if self._counts(name)}
        examples = {name: [()] for name in self._lists}
        self._english = English(Vocabulary(tuple(phrases), examples=examples, phrases=phrases, units=units))
        setters = (step for step in syntax.walk(sheet.steps) if isinstance(step, syntax.Set | syntax.Change))
        self._times_set = Counter(step.name for step in setters)

    def _counts(self, name: str) -> bool:
        return is_plural(spaced(name)) and name not in self._lists and not pupil_words.phrase_for(self._sheet, name)

    def phrase(self, name: str) -> str:
        """`the number of rolls`."""
        plain = spaced(name)
        if self._counts(name):
            return f"the number of {plain}"
        return pupil_words.phrase_for(self._sheet, name) or (
            plain if len(plain) == 1 or plain[-1].isdigit() else f"the {plain}"
        )

    def _said(self, expression: Expression) -> str:
        return self._english.part(self._filled(expression))

    def _filled(self, expression: Expression) -> Expression:
        """With each rule as its value, and then its name: `5 (the cost)`."""
        if expression.kind == "name" and expression.detail in self._rules:
            name = spaced(expression.detail)
            meaning = f"the number of {name}" if is_plural(name) else f"the {name}"
            return _word(f"{amount(self._rules[expression.detail])} ({meaning})")
        if expression.kind == "value" and isinstance(expression.detail, str):
            return _word(f"“{expression.detail}”")
        return self._more_plainly(expression._replace(parts=tuple(map(self._filled, expression.parts))))

    def _more_plainly(self, event: Expression) -> Expression:
        """`the bag is empty`, `the toy is not in the box` and `the total is 7 or the point`."""
        kind, parts, detail = event
        if kind == "or" and all((part.kind, part.detail) == ("compare", ("=",)) for part in parts):
            subjects, values = zip(*(part.parts for part in parts), strict=True)
            if len(set(subjects)) == 1:
                return compared(subjects[0], "=", _word(in_words(map(self._english.part, values), "or")))
        if (kind, detail) != ("compare", ("=",)) or parts[1] != ZERO or parts[0].kind != "summary":
            return event
        _, (*wanted, items), summary = parts[0]
        if summary == "size":
            return compared(items, "=", _word("empty"))
        return compared(wanted[0], "!=", _word(f"in {self._english.part(items)}")) if summary == "count" else event

    def _count(self, count: Expression) -> str:
        if count.kind == "name" and count.detail in self._rules:
            return self._said(constant(self._rules[count.detail]))
        return self._said(count) if count.kind == "value" else f"({self._said(count)})"

    def _times(self, count: Expression) -> str:
        said = self._count(count)
        return {"1": "once", "2": "twice"}.get(said, f"{said} times")

    def sentences(self, steps: Sequence[Step]) -> Iterator[str]:
        """A paragraph for each step. A Repeat keeps its own steps with it."""
        paragraphs: list[list[str]] = []
        for before, step in zip([None, *steps], steps, strict=False):
            if isinstance(step, syntax.Repeat):
                paragraphs.append(self._rounds(step))
            elif isinstance(step, syntax.Finish) and isinstance(before, syntax.If) and _all_finish(before):
                paragraphs[-1].append(f"otherwise, {self._order(step)}")
            else:
                paragraphs.append(self._orders(step))
        return (" ".join(map(as_sentence, orders)) for orders in paragraphs)

    def _rounds(self, loop: syntax.Repeat) -> list[str]:
        """What ends a loop is said last, if that is when it is tested."""
        orders = [each for step in loop.steps for each in self._orders(step)]
        if loop.until and not (loop.times or loop.tests_first):
            return ["play in rounds", *orders, f"play another round, until {self._said(loop.until)}"]
        return [self._repeating(loop), *orders]

    def _repeating(self, loop: syntax.Repeat) -> str:
        told = f"do this {self._times(loop.times)}" if loop.times else "repeat this"
        if loop.until and loop.tests_first:
            return f"{told} for as long as {self._said(negated(loop.until))}"
        return f"{told}{', or' if loop.times else ''} until {self._said(loop.until)}" if loop.until else told

    def _orders(self, step: Step) -> list[str]:
        """An If has one for each branch."""
        if not isinstance(step, syntax.If):
            return [self._order(step)]
        orders: list[str] = []
        for branch in step.branches:
            lead = ["otherwise"] if orders else []
            lead += [f"if {self._said(branch.condition)}"] if branch.condition else []
            orders.append(", ".join([*lead, self._run(branch.steps)]))
        return orders

    def _run(self, steps: Sequence[Step]) -> str:
        """Several steps in one sentence."""
        orders = [self._order(step) for step in steps]
        return f"{', '.join(orders[:-1])}, and {orders[-1]}" if len(orders) > 1 else "".join(orders)

    def _order(self, step: Step) -> str:
        match step:
            case syntax.Roll() | syntax.Draw():
                return self._chance(step)
            case syntax.Put():
                copies = f"{self._count(step.count)} of " if step.count else ""
                return f"put {copies}{self._said(step.item)} in {self._thing(step.thing)}"
            case syntax.Remove():
                return f"take {self._said(step.item)} out of {self._thing(step.thing)}"
            case syntax.Refill():
                return f"put {self._thing(step.thing)} back as it started"
            case syntax.Set() if step.value.is_event:
                return f"“{spaced(step.name)}” happens if {self._said(step.value)}"
            case syntax.Set() if self._times_set[step.name] == 1 and step in self._sheet.steps:
                return f"{self.phrase(step.name)} is {self._said(step.value)}"
            case syntax.Set():
                return f"set {self.phrase(step.name)} to {self._said(step.value)}"
            case syntax.Change():
                return _CHANGES[step.sign].format(self.phrase(step.name), self._said(step.amount))
            case syntax.If():
                return f"({'; '.join(self._orders(step))})"
            case syntax.Repeat():
                return f"{self._repeating(step)} ({self._run(step.steps)})"
            case syntax.Leave():
                return "stop repeating"
            case syntax.Choose():
                return self._choice(step)
            case syntax.Show():
                who = f"{pupil_words.player_called(step.player)} alone" if step.player else "everyone"
                return f"show {in_words(map(self.phrase, step.names))} to {who}"
            case syntax.Finish(outcome="end"):
                return "the game ends"
            case syntax.Finish():
                who = pupil_words.player_called(step.player or "you")
                return f"{who} {step.outcome}{'' if who == 'you' else 's'}"

    def _thing(self, name: str) -> str:
        return pupil_words.thing_called(self._sheet.thing(name))

    def _chance(self, step: syntax.Roll | syntax.Draw) -> str:
        thing, called = self._sheet.thing(step.thing), self._thing(step.thing)
        if isinstance(step, syntax.Roll):
            order = f"{pupil_words.VERBS[thing.kind]} {called}{f' {self._times(step.times)}' if step.times else ''}"
        else:
            count = self._count(step.count) if step.count else "one"
            cards = "" if thing.kind != "deck" else " card" if count in ("one", "1") else " cards"
            order = f"draw {count}{cards} from {called}"
        if step.is_secret:
            order += f" so that {f'only {pupil_words.player_called(step.player)}' if step.player else 'nobody'} can see"
        if not pupil_words.says_nothing_new(step.name) or (step.name in self._lists and step.name != "dice"):
            order += f" (call {'these' if step.name in self._lists else 'this'} {self.phrase(step.name)})"
        if isinstance(step, syntax.Draw):
            order += ", and put it back" if step.back != "never" and not step.count else _GOING_BACK[step.back]
        return order

    def _choice(self, step: syntax.Choose) -> str:
        who = pupil_words.player_called(step.player)
        options = [
            f"{self._said(each.value)} to {self._said(each.last)}" if each.last else self._said(each.value)
            for each in step.options
        ]
        how = "secretly " if step.is_secret else ""
        chooses = f"{how}choose" if who == "you" else f"{who} {how}chooses"
        return f"{chooses} {self.phrase(step.name)}: {in_words(options, 'or')}"


def _word(text: str) -> Expression:
    """Words that a sentence takes as they are."""
    return Expression("word", detail=text)


def _all_finish(step: syntax.If) -> bool:
    """Whether the game goes on past an If only where none of its branches was taken."""
    return all(branch.steps and isinstance(branch.steps[-1], syntax.Finish) for branch in step.branches)
