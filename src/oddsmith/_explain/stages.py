"""A turn as a tree of stages, each of which is one die, one coin, one card or one choice.

The paths come from the same `Listing` as the answer. A call for several dice or cards is then split, an item to a
stage. The invariant: a stage's arms add up to its `out_of`, and the chances along a path multiply to the listing's.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from oddsmith._errors import NoTheory
from oddsmith._exact.turn_tree import Listing
from oddsmith._rules.chances import Dice
from oddsmith._rules.identity import likeness
from oddsmith._rules.picks import Draw, Pick
from oddsmith._rules.positions import Positions
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.sums import Count, Sum, Total
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import START, End, Outcome, Position
from oddsmith._values import Number, order

MOST_PATHS = 10_000
"""The most paths that are listed for the diagrams of one question, in all."""
_MOST_ITEMS, _MOST_CALLS = 12, 60
_MOST_THROWS = 400
"""The dice or coins of a sum are shown one by one if they can fall in no more ways than this."""
_Item = TypeVar("_Item")


class TooLarge(NoTheory):
    """There is more than can be drawn quickly."""


class Exit(NamedTuple):
    """Where a turn leads: an End, or the number of a position. `tallies` are what it adds."""

    to: End | int
    tallies: Mapping[str, Number]


class Arm(NamedTuple):
    """One outcome of a stage, which can come about in so many `ways`."""

    value: object
    ways: int
    to: "Stage | Exit"


class Call(NamedTuple):
    """What happens at a stage. Its `kind` is a table call, or `total` for dice of which only the sum matters."""

    kind: str
    out_of: int
    prompt: str = ""
    player: str = ""
    is_hidden: bool = False
    counts_things: bool = True
    """Whether the ways are real things that are equally likely, as marbles are and a bent coin's weights are not."""


@dataclass(eq=False)
class Stage:
    """One call, and each way in which it can go."""

    call: Call
    arms: list[Arm]


@dataclass
class _Listed:
    """A table call as the listing meets it. Its outcomes are kept by their numbers, since two may look alike."""

    call: Call
    pool: int = 0
    """For several items at once, how many the first is chosen from."""
    is_sorted: bool = False
    summed: Sum | None = None
    """The call, if its outcomes are sums of dice or coins that are few enough to show."""
    outcomes: dict[int, tuple[object, int, "_Listed | Exit"]] = field(default_factory=dict)


class _Noted(NamedTuple):
    """One call on the path being listed. A decision has its player where a chance call has its maker."""

    depth: int
    maker: MakeChance | str
    arguments: Arguments
    prompt: str
    is_hidden: bool = False


class _Recorder(Listing):
    """A listing that also notes what each call was for."""

    def begin(self, position: Position) -> None:
        super().begin(position)
        self._noted: list[_Noted] = []

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> object:
        self._noted.append(_Noted(self._depth + 1, make, arguments, prompt, hidden))
        return super().chance(make, arguments, hidden, prompt)

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        self._noted.append(_Noted(self._depth + 1, player, (), prompt, hidden))
        move: _Item = super().decide(player, options, prompt, hidden)
        return move

    def hang(self, top: _Listed, end: Exit) -> None:
        """Add the path being listed to the tree that hangs from outcome 0 of `top`."""
        odds, parent, index = self.odds(), top, 0
        value, ways = None, 1
        for noted in self._noted:
            weight, total = odds[noted.depth - 1]
            if index not in parent.outcomes:
                parent.outcomes[index] = value, ways, self._described(noted, total)
            _, _, below = parent.outcomes[index]
            assert isinstance(below, _Listed)
            wheel = self._wheels[noted.depth]
            parent, index, value, ways = below, wheel.index, wheel.value, weight
        parent.outcomes[index] = value, ways, end

    def _described(self, noted: _Noted, total: int) -> _Listed:
        if isinstance(noted.maker, str):
            return _Listed(Call("choose", total, noted.prompt, noted.maker, noted.is_hidden, counts_things=total == 1))
        chance = self._wheels[noted.depth].chance
        assert chance is not None
        call = Call(chance.call, total, noted.prompt, is_hidden=noted.is_hidden)
        if isinstance(chance, Total) and total <= _MOST_THROWS and chance.number <= _MOST_ITEMS:
            return _Listed(call._replace(kind="dice"), chance.sides, summed=chance)
        if isinstance(chance, Count):
            call = call._replace(counts_things=chance.coin.total <= 2)
            if chance.number <= _MOST_ITEMS and 2**chance.number <= _MOST_THROWS:
                return _Listed(call._replace(kind="flip"), chance.coin.total, summed=chance)
        if isinstance(chance, Draw):
            return _Listed(call, len(chance.items), chance.sort)
        if isinstance(chance, Dice) and chance.call == "dice":
            return _Listed(call, chance.sides, chance.sort)
        if isinstance(chance, Pick) and chance.weights and len(set(chance.weights)) > 1:
            (given,) = noted.arguments
            is_a_bag = isinstance(given, Mapping) and all(
                isinstance(item, str) and type(count) is int for item, count in given.items()
            )
            return _Listed(call._replace(counts_things=is_a_bag))
        return _Listed(call)


class Stages:
    """The turns of a game as it is played, each listed when it is first wanted. Position 0 is the start."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], most_paths: int = MOST_PATHS) -> None:
        self.setup, self._most_paths = setup, most_paths
        self.positions: list[Position] = [START]
        budget = replace(setup.budget, turn_paths=most_paths, turn_calls=_MOST_CALLS)
        self._listing = _Recorder(setup, seats, budget)
        self._numbers = Positions(setup)
        self._turns: dict[int, Stage | Exit] = {}
        self._paths = 0

    def turn(self, position: int) -> Stage | Exit:
        """The turn at a position. It is just an Exit if nothing in it is left to chance or choice."""
        if position not in self._turns:
            top = _Listed(Call("", 1))
            for outcome in self._listing.paths(self.positions[position]):
                self._spend(1)
                self._listing.hang(top, Exit(self._place(outcome), self._listing.tallies))
            _, _, first = top.outcomes[0]
            self._turns[position] = self._staged(first)
        return self._turns[position]

    def _spend(self, paths: int) -> None:
        self._paths += paths
        if self._paths > self._most_paths:
            raise TooLarge

    def _place(self, outcome: Outcome) -> End | int:
        if isinstance(outcome, End):
            return outcome
        number = self._numbers.get(outcome)
        if number is None:
            self._numbers.put(outcome, number := len(self.positions))
            self.positions.append(outcome)
        return number

    def _staged(self, listed: _Listed | Exit) -> Stage | Exit:
        if isinstance(listed, Exit):
            return listed
        arms = [Arm(value, ways, self._staged(below)) for value, ways, below in listed.outcomes.values()]
        if listed.summed:
            return self._one_by_one(listed, listed.summed, arms)
        hands = [arm.value for arm in arms if isinstance(arm.value, tuple)]
        if not listed.pool or len(hands[0]) > _MOST_ITEMS or len(set(map(likeness, hands))) < len(hands):
            return Stage(listed.call, arms)
        if not hands[0]:
            return arms[0].to
        if listed.is_sorted:
            orders = sum(_count_orders(hand) for hand in hands)
            if orders > self._most_paths - self._paths:
                return Stage(listed.call, arms)
            self._spend(orders - len(hands))
            # Each order of a sorted hand is as likely as the others.
            scale = math.factorial(len(hands[0]))
            rolls = [
                _Roll(each, arm.ways * scale // _count_orders(hand), arm.to)
                for hand, arm in zip(hands, arms, strict=True)
                for each in _orders(hand)
            ]
        else:
            rolls = [_Roll(hand, arm.ways, arm.to) for hand, arm in zip(hands, arms, strict=True)]
        return _split(listed.call._replace(out_of=listed.pool), rolls, 0)

    def _one_by_one(self, listed: _Listed, summed: Sum, arms: list[Arm]) -> Stage | Exit:
        """A stage for each die or coin of a sum. `arms` has one for each sum."""
        following = {arm.value: arm.to for arm in arms}
        rolls = [_Roll(singles, weight, following[sum(singles)]) for singles, weight in summed.throws()]
        return _split(listed.call._replace(out_of=listed.pool), rolls, 0)


class _Roll(NamedTuple):
    """Several dice or cards in the order that they came."""

    items: tuple[object, ...]
    weight: int
    to: Stage | Exit


def _count_orders(hand: Sequence[object]) -> int:
    return math.factorial(len(hand)) // math.prod(map(math.factorial, Counter(map(likeness, hand)).values()))


def _orders(hand: tuple[object, ...]) -> Iterator[tuple[object, ...]]:
    """Each different order of some items."""
    if not hand:
        yield ()
    for at in {likeness(item): at for at, item in enumerate(hand)}.values():
        for rest in _orders(hand[:at] + hand[at + 1 :]):
            yield (hand[at], *rest)


def _split(call: Call, rolls: list[_Roll], at: int) -> Stage | Exit:
    """The stage for item number `at`, of rolls that agree on all the items before it."""
    if at == len(rolls[0].items):
        return rolls[0].to
    groups: dict[Hashable, list[_Roll]] = {}
    for roll in rolls:
        item = roll.items[at]
        groups.setdefault(item if type(item) in (int, str) else likeness(item), []).append(roll)
    whole = sum(roll.weight for roll in rolls)
    following = call._replace(out_of=call.out_of - 1) if call.kind == "draw" else call
    arms = [
        Arm(
            group[0].items[at],
            sum(roll.weight for roll in group) * call.out_of // whole,
            _split(following, group, at + 1),
        )
        for group in groups.values()
    ]
    return Stage(call, arms)


def by_total(turn: Stage | Exit) -> Stage | Exit:
    """A turn that is just some dice, as one stage for their total, if nothing else about them matters."""
    if isinstance(turn, Exit) or turn.call.kind != "dice":
        return turn
    totals: dict[int, Arm] = {}
    rolls = 0
    for faces, end in _dice_of(turn):
        if not isinstance(end, Exit):
            return turn
        known = totals.get(sum(faces), Arm(sum(faces), 0, end))
        if known.to != end:
            return turn
        totals[sum(faces)] = known._replace(ways=known.ways + 1)
        rolls += 1
    if len(totals) == rolls:
        return turn
    arms = sorted(totals.values(), key=lambda arm: order(arm.value))
    return Stage(turn.call._replace(kind="total", out_of=rolls), arms)


def _dice_of(stage: Stage) -> Iterator[tuple[tuple[int, ...], Stage | Exit]]:
    for arm in stage.arms:
        if not isinstance(arm.value, int):  # They were too many to split.
            yield (), stage
        elif isinstance(arm.to, Stage) and arm.to.call == stage.call:
            yield from (((arm.value, *faces), end) for faces, end in _dice_of(arm.to))
        else:
            yield (arm.value,), arm.to
