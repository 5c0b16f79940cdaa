"""Seeded random turns, written to tempt a listing into treating different paths as the same."""

import random

HEAD = """
from collections import Counter
from enum import Enum
from typing import NamedTuple
from oddsmith import End, Game, maximize

DECK = [(rank, suit) for rank in range(3) for suit in "CH"]
TICKET = {1, 3}


class State(NamedTuple):
    kept: int
    left: int


class Coin(Enum):
    DIME, TWENTY, THIRTY = 0.1, 0.2, 0.3


class Card(NamedTuple):
    rank: int
    worth = property(lambda self: self.rank / 10)


class Box:
    def __init__(self, size, items):
        self.size, self.items = size, items


def high(items):
    return sum(each >= 2 for each in items)


def first(items):
    return items[0] if items else 0


def grow(items, table):
    items.append(table.roll(2))
    return len(items)


def again(table, depth):
    die = table.roll(2)
    return die + again(table, depth - 1) if die == 2 and depth else die


class Made(Game):
    target: int = 2
    goal = maximize("score")

    def start(self, table):
        return State(table.roll(2), 1)

    def turn(self, state, table):
        a, b, row = state.kept, 0, [1]
        other, hand = [], ((0, "C"), (1, "H"))
"""
CHANCE = [
    "a += table.roll(3)", "b = b * 2 + table.flip()", "a = max(a, table.roll(3))", "b = a + table.roll(3) % 2",
    "row.append(table.roll(3))", "other.append(table.flip())", "row = [table.roll(2) for _ in range(2)]",
    "row = list(table.dice(2, 3))", "row = list(table.dice(2, 3, sort=True))", "row = [*row, *table.dice(2, 2)]",
    "row = sorted(row + list(table.dice(2, 2)))", "a = sum(table.roll(3) for _ in range(2))",
    "b += sum(table.roll(3) >= self.target for _ in range(2))", "b = int(any(table.flip() for _ in range(3)))",
    "b = int(all(table.roll(2) <= each for each in row[:2]))", "hand = table.draw(DECK, 2, sort=True)",
    "hand = table.draw(DECK, 2)", "a = a * 3 - again(table, 2)", "b = len(row) + grow(row, table) + sum(row)",
    "row[0] += grow(row, table)", "row[table.roll(1) - 1] = table.roll(2)", "table.tally('t', table.roll(2))",
    "for each in row[:2]:\n    a += each * table.flip()", "b += len({table.roll(3) for _ in range(2)})",
    "for _ in range(3):\n    if table.flip():\n        break\n    b += 1",
    "row = [each if each > 1 else table.roll(2) for each in row[:2]]", "b = table.total(2, 2) + table.count(2)",
    "if table.flip():\n    other = row", "if table.flip():\n    row = row[:]", "a += table.pick(row)",
    "b = sum(map(lambda each: each * table.roll(2), row[:1]))", "a = int(a < table.roll(3) <= b + 1)",
    "b = b + table.choose('player', (0, 1)) * table.roll(2)", "a = table.choose('player', (a, b + 9))",
    "row = [x + y for x in (0, 1) for y in [table.roll(2)]]", "b += table.roll(3) is True or table.flip() is True",
    "for at, each in enumerate(row[:2]):\n    row[at] = each + table.flip()", "a = max(table.dice(2, 3))",
    "try:\n    a += 6 // (table.roll(2) - 1)\nexcept ZeroDivisionError:\n    b += 1",
    "def bump():\n    nonlocal a\n    a += table.roll(2)\nbump()", "b = len(set(table.draw(range(1, 5), 2)) & TICKET)",
    "late = (each + a for each in row[:2])\na = table.roll(2)\nb += sum(late)", "a = min(table.dice(2, 3, sort=True))",
    "for _ in range(2):\n    a += table.roll(3)", "for _ in range(2):\n    b += table.roll(b % 2 + 1)",
    "for b in range(2):\n    a += table.roll(2)", "b += sum((a := table.roll(2)) > 1 and a for _ in range(2))",
    "box = Box(table.roll(2), row)\nb += table.flip()\na += box.size + len(box.items)",
    "b += sum(coin.value for coin in table.draw(list(Coin), 3)) == 0.6",
    "cards = table.draw([Card(1), Card(2), Card(3)], 3)\nb += sum(card.worth for card in cards) == 0.6",
]  # fmt: skip
PLAIN = [
    "other = row", "other = list(row)", "row = row[::-1]", "b += row[-1]", "b += first(row)", "a = high(row)",
    "other.append(2)", "a = 0", "a, b = b, a", "b = sum(other)", "row.sort()", "row = [each % 2 + 1 for each in row]",
    "table.tally('t', a)", "table.show(a)", "if a > 3:\n    return End(score=b, told='early')",
    "pick = lambda: a + b\nb = 1\na = pick()", "if len(row) > 1:\n    row.pop()",
    "counts = Counter(row)\nb += table.flip()\na = max(counts.values())", "a = len({*row})",
]  # fmt: skip
READ = [
    "a", "b", "a >= 3", "a % 2", "sum(row)", "max(row)", "min(row)", "len(row)", "row[0]", "row[-1]", "sorted(row)",
    "row.count(2)", "2 in row", "high(row)", "first(other)", "sum(other)", "len(set(row))", "list(Counter(row))",
    "sorted(Counter(row).values())", "Counter(row).most_common(1)", "[each > 1 for each in row]", "row == [1, 2]",
    "sum(each * 0.1 for each in row) > 0.6", "sorted(row) == [1, 2]", "f'{row}'", "type(b).__name__",
    "isinstance(first(other), bool)", "hash(a)", "sorted(rank for rank, _ in hand)", "[suit for _, suit in hand]",
    "len({card[1] for card in hand})", "hand[0][0]", "max(hand)", "sum(card[1] == 'H' for card in hand)",
    "max(row, key=lambda each: each % 2)", "[rank for rank, _ in hand[1:]]", "hand[0] == (0, 'C')",
]  # fmt: skip
ENDINGS = ["state._replace(kept=b % 2, left=0)", "state._replace(left=0)", "State(a % 2, 0)"]


def random_turn(seed):
    """The source of a game called Made, whose one or two turns have a few hundred paths."""
    luck = random.Random(seed)
    steps = luck.sample(CHANCE, 3) + luck.sample(PLAIN, luck.randrange(4))
    luck.shuffle(steps)
    if luck.random() < 0.3:
        steps.append(f"if state.left and b:\n    return {luck.choice(ENDINGS)}")
    score, told = luck.choice(["0", "b", "high(row)"]), ", ".join(luck.sample(READ, luck.randint(1, 2)))
    steps.append(f"return End(score={score}, told=str([{told}]))")
    return HEAD + "".join(f"        {line}\n" for step in steps for line in step.split("\n"))
