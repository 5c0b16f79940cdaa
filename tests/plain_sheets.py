"""A plain interpreter of rule sheets, which knows nothing of states, turns or tallies. Sheets' games are held to it.

It keeps every name, plays every step, and gets its exact answers by following every game one die or card at a time.
"""

import math
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate

from oddsmith._questions.evaluation import evaluate
from oddsmith._rules.chances import digits
from oddsmith._rulesheets import syntax
from oddsmith._rulesheets.results import ending, goal_of, players_of, recorded
from oddsmith._rulesheets.text.reader import read_sheet
from oddsmith._rulesheets.things import _values, contents
from oddsmith._rulesheets.turning_over import with_turning_over
from oddsmith._sampling.stream import Stream

_SUMS = {"+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b, "/": Fraction}


class Broken(Exception):
    """The sheet has a mistake that shows in play."""


class TooLarge(Exception):
    """There are too many games to follow."""


class _Over(Exception):
    pass


class _Left(Exception):
    pass


class PlainGame:
    """Plays a sheet. A dealer has `pick(weights)`, `dice(n, sides)`, `draw(items, k)` and `choose(player, options)`."""

    def __init__(self, sheet):
        self.sheet, self.results = with_turning_over(sheet), recorded(sheet)
        self.rules = {rule.name: rule.value for rule in sheet.rules}
        self.ending = cache(partial(ending, sheet))
        self.weights = {thing.name: Counter() for thing in (syntax.DIE, syntax.COIN, *sheet.things)}
        for name, weights in self.weights.items():
            for item, weight in contents(sheet.thing(name), self.rules):
                weights[item] += weight
        bags = [thing.name for thing in sheet.things if thing.kind in ("bag", "deck")]
        self.full = {bag: tuple(self.weights[bag].elements()) for bag in bags}
        self.first = self.full | dict.fromkeys(sheet.names, 0) | self.rules

    def play(self, dealer):
        self.dealer, self.values, finish = dealer, dict(self.first), syntax.Finish("end")
        try:
            self.steps(self.sheet.steps)
        except _Over as over:
            (finish,) = over.args
        known = self.values | self.ending(finish)
        return {name: known[name] for name in self.results}

    def fill(self, bag, items):
        line = list(self.weights[bag])

        def place(item):
            return (0, line.index(item)) if item in line else (2 if isinstance(item, str) else 1, item)

        self.values[bag] = tuple(sorted(items, key=place))

    def take(self, bag, items):
        self.fill(bag, (Counter(self.values[bag]) - Counter(items)).elements())

    def value(self, expression, usual=None):
        if expression is None:
            return usual
        value = evaluate(expression, self.values)
        if any(part.kind == "summary" and evaluate(part, self.values) is None for part in expression.walk()):
            raise Broken
        return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value

    def items(self, expression):
        value = self.value(expression)
        return list(value) if isinstance(value, tuple) else [value]

    def steps(self, steps):
        for step in steps:
            self.step(step)

    def step(self, step):
        match step:
            case syntax.Roll() | syntax.Draw():
                items = self.roll(step) if isinstance(step, syntax.Roll) else self.draw(step)
                self.values[step.name] = items[0] if len(items) == 1 else tuple(items)
            case syntax.Put():
                self.fill(step.thing, [*self.values[step.thing], *self.items(step.item) * self.value(step.count, 1)])
            case syntax.Remove():
                self.take(step.thing, self.items(step.item))
            case syntax.Refill():
                self.values[step.thing] = self.full[step.thing]
            case syntax.Set():
                self.values[step.name] = self.value(step.value)
            case syntax.Change():
                self.values[step.name] = _SUMS[step.sign](self.values[step.name], self.value(step.amount))
            case syntax.If():
                self.steps(next((each.steps for each in step.branches if self.value(each.condition, True)), ()))
            case syntax.Repeat():
                self.repeat(step)
            case syntax.Leave():
                raise _Left
            case syntax.Choose():
                offered = options(step.options, self.values)
                if not offered:
                    raise Broken
                self.values[step.name] = self.dealer.choose(step.player, offered)
            case syntax.Finish():
                raise _Over(step)

    def roll(self, step):
        weights, times = +self.weights[step.thing], self.value(step.times, 1)
        is_plain = list(weights.items()) == [(face, 1) for face in range(1, len(weights) + 1)]
        if is_plain and self.sheet.thing(step.thing).kind == "die":
            return self.dealer.dice(times, len(weights))
        return [self.dealer.pick(weights) for _ in range(times)]

    def draw(self, step):
        items, count = self.values[step.thing], self.value(step.count, 1)
        if len(items) < (min(count, 1) if step.back == "each" else count):
            raise Broken
        if step.back == "each":
            return [self.dealer.draw(items, 1)[0] for _ in range(count)]
        drawn = self.dealer.draw(items, count)
        if step.back == "never":
            self.take(step.thing, drawn)
        return drawn

    def repeat(self, step):
        rounds, most = 0, self.value(step.times, math.inf)
        try:
            while rounds < most:
                if step.until and (rounds or step.tests_first) and self.value(step.until):
                    break
                if (rounds := rounds + 1) > 500:
                    raise TooLarge
                self.steps(step.steps)
        except _Left:
            pass


class _Seeded:
    """Uses a stream as docs/architecture.md says. `best` has the weights of the moves after each series of outcomes."""

    def __init__(self, stream, best):
        self.stream, self.best, self.seen = stream, best, ()

    def _saw(self, items):
        self.seen += tuple(items)
        return items

    def pick(self, weights):
        scale = math.lcm(*(weight.denominator for weight in weights.values()))
        whole = [int(weight * scale) for weight in weights.values()]
        running = list(accumulate(weight // math.gcd(*whole) for weight in whole))
        return self._saw([list(weights)[self.stream.among(running)]])[0]

    def dice(self, number, sides):
        return self._saw([digit + 1 for digit in digits(self.stream, [sides] * number)])

    def draw(self, items, count):
        left = list(items)
        return self._saw([left.pop(rank) for rank in digits(self.stream, range(len(left), len(left) - count, -1))])

    def choose(self, player, offered):
        return self.pick(self.best.get(self.seen) or dict.fromkeys(offered, 1))


class _Needs(Exception):
    pass


class _Scripted:
    """Gives the outcomes so far, and then says what could come next."""

    def __init__(self, seen):
        self.seen = iter(seen)

    def pick(self, weights, player=None):
        for item in self.seen:
            return item
        raise _Needs(weights, player)

    def dice(self, number, sides):
        return [self.pick(dict.fromkeys(range(1, sides + 1), 1)) for _ in range(number)]

    def draw(self, items, count):
        drawn = []
        for _ in range(count):
            drawn.append(self.pick(Counter(items) - Counter(drawn)))
        return drawn

    def choose(self, player, offered):
        return self.pick(dict.fromkeys(offered, 1), player)


class PlainSheet:
    """Every game of a sheet. Players make their best moves if there is a goal, splitting ties evenly.

    Games that are less likely than `least` are not followed. Their chance is `unknown`.
    """

    def __init__(self, text, most_plays=3_000, least=0):
        self.sheet, self.best = read_sheet(text), {}
        self._game = PlainGame(self.sheet)
        self._plays_left, self._least = most_plays, least
        self._goal = goal_of(self.sheet) if len(players_of(self.sheet)) <= 2 else None
        self.games = self._games_after((), Fraction(1))
        """Each game's results, and its chance."""
        self.unknown = 1 - sum(chance for _, chance in self.games)

    def _games_after(self, seen, reach):
        self._plays_left -= 1
        if self._plays_left < 0 or len(seen) > 14 or (reach < self._least and self._goal):
            raise TooLarge
        if reach < self._least:
            return []
        try:
            return [(self._game.play(_Scripted(seen)), Fraction(1))]
        except _Needs as needs:
            weights, player = needs.args
        total = sum(weights.values())
        later = {item: self._games_after((*seen, item), reach * weight / total) for item, weight in weights.items()}
        if player and self._goal:
            name, is_high = self._goal
            means = {move: sum(row[name] * chance for row, chance in games) for move, games in later.items()}
            best = (max if is_high == (player == players_of(self.sheet)[0]) else min)(means.values())
            weights = self.best[seen] = {move: 1 for move in weights if means[move] == best}
            total = len(weights)
        return [(row, chance * weight / total) for item, weight in weights.items() for row, chance in later[item]]

    def rows(self, seed, games):
        """The seeded games."""
        return [self._game.play(_Seeded(Stream(seed, game), self.best)) for game in range(games)]

    def table(self, expression):
        """The chance of each value of a bound expression."""
        chances = Counter()
        for row, chance in self.games:
            chances[evaluate(expression, row)] += chance
        return dict(chances)


def options(items, values):
    """The different things that a player can choose, in order, when the names and rules have these values."""
    found = []
    for item in items:
        for value in _values(item, values, len(found)):
            found += value if isinstance(value, tuple) else [value]
    return list(dict.fromkeys(found))
