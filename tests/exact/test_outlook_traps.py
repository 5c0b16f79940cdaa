"""Turns whose paths look alike and are not. Each is held to every path, with the spot checks left out."""

import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import NamedTuple

import pytest
from making import experiment

from oddsmith._exact.chains import absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.outlooks.explorer import OutlookExplorer
from oddsmith._exact.outlooks.marks import Marks
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.faults import Fault
from oddsmith._study.engine import Engine
from oddsmith._study.graph_answers import of_chain


def merged(engine):
    explorer = OutlookExplorer(engine.setup, {}, Marks(engine.setup))
    explorer.verify = lambda: None
    return explorer.list_all()


def chance_in(explorer, engine):
    return of_chain(
        absorbing(explorer.graph), engine.bind("P(x)", explorer.schema), engine.budget, frozenset()
    ).fraction


def rarely(event):
    """So that the trial games, which come before any listing, do not meet it."""
    return lambda table: table.flip(Fraction(1, 10**6)) and event(table)


class Coin(Enum):
    DIME, TWENTY, THIRTY = 0.1, 0.2, 0.3


class Price(float, Enum):
    LOW, MIDDLE, HIGH = 0.1, 0.2, 0.3


class Ticket(NamedTuple):
    cents: int

    @property
    def dollars(self):
        return self.cents / 100


class Red(NamedTuple):
    rank: int


class Blue(NamedTuple):
    rank: int


class Hand:
    def __init__(self, size):
        self.size = size

    @cached_property
    def size_at_first(self):
        return self.size


@dataclass
class Player:
    score: int = 0


class Alternator:
    def __init__(self):
        self.looks = []

    @property
    def is_on(self):
        self.looks.append(None)
        return len(self.looks) % 2 == 1

    def __bool__(self):
        return self.is_on


class Record:
    def __init__(self):
        self.best = 0

    def __lt__(self, die):
        is_broken, self.best = self.best < die, max(self.best, die)
        return is_broken

    __eq__ = __lt__


class Queue:
    def __init__(self):
        self.waiting = iter([0, 1])

    @property
    def is_empty(self):
        return not any(self.waiting)


TICKETS = [Ticket(10), Ticket(20), Ticket(30)]
PLAYERS = [Player(), Player()]
POINTS = {1: 1, 2: 1}
BAR = 0
THIS_MODULE = sys.modules[__name__]
TAKEN = ALSO_TAKEN = []
SPARE = []
PILES = {"spare": SPARE}
USED = []


def coins_with_float_values(table):
    return sum(coin.value for coin in table.draw(list(Coin), 3)) == 0.6


def members_that_are_floats(table):
    return sum(table.draw(list(Price), 3)) == 0.6


def a_property_that_gives_a_float(table):
    total = 0
    for ticket in table.draw(TICKETS, 3):
        total += ticket.dollars
    return total == 0.6


def dice_added_after_a_float(table):
    return sum(each for each in [1 / 3, *table.draw([1, 2, 5], 3)]) == 1 / 3 + 1 + 2 + 5


def a_total_that_an_earlier_round_made_a_float(table):
    total = 0
    for purse in ([1 / 3, 0, 0], [1, 2, 5]):
        for coin in table.draw(purse, 3):
            total += coin
    return total == 1 / 3 + 1 + 2 + 5


def a_hand_that_waits_to_be_added_to_a_float(table):
    total = 0
    for purse in ([1 / 3], [1, 2, 5]):
        hand = [table.pick(purse) for _ in purse]
        table.flip()
        for coin in hand:
            total += coin
    return total == 1 / 3 + 1 + 2 + 5


def a_hand_that_is_dealt_a_round_ahead(table):
    total = 0
    hand = [1 / 3]
    for _ in range(2):
        next_hand = table.draw([1, 2, 5], 3)
        for coin in hand:
            total += coin
        hand = next_hand
    return total == 1 / 3 + 1 + 2 + 5


def a_hand_that_is_copied_a_round_ahead(table):
    total = 0
    hand = [1 / 3]
    next_hand = table.draw([1, 2, 5], 3)
    for _ in range(2):
        for coin in hand:
            total += coin
        hand = list(next_hand)
    return total == 1 / 3 + 1 + 2 + 5


def equal_cards_of_two_kinds(table):
    return isinstance(max(table.draw([Red(1), Blue(1)], 2)), Red)


def a_property_that_was_cached_earlier(table):
    hand = Hand(table.roll(3))
    hand.size -= hand.size_at_first
    return table.flip() and hand.size_at_first == 3


def serve(queue, table):
    queue.pop()
    return table.roll(2)


def a_score_whose_owner_has_left_the_queue(table):
    scores, queue = [0, 0, 0], [table.roll(3) - 1]
    scores[queue[0]] += serve(queue, table)
    return scores[0] > 0


def a_player_who_is_changed_for_a_moment(table):
    picked = table.pick(PLAYERS)
    PLAYERS[0].score += 1
    is_first = picked.score == 1
    PLAYERS[0].score -= 1
    return is_first


def a_global_set_by_its_name(table):
    die = table.roll(4)
    globals()["BAR"] = 3
    is_over = die > BAR
    globals()["BAR"] = 0
    return is_over


def a_global_set_with_setattr(table):
    die = table.roll(4)
    setattr(THIS_MODULE, "bar".upper(), 3)
    is_over = die > BAR
    setattr(THIS_MODULE, "bar".upper(), 0)
    return is_over


def a_list_with_a_second_name(table):
    die = table.roll(4)
    ALSO_TAKEN.append(4)
    is_taken = die in TAKEN
    ALSO_TAKEN.clear()
    return is_taken


def a_list_inside_a_dict(table):
    die = table.roll(4)
    PILES["spare"].append(4)
    is_spare = die in SPARE
    PILES["spare"].clear()
    return is_spare


def draw(pile, is_wanted):
    pile[:] = [4] if is_wanted else []


def a_helper_with_the_name_of_a_table_call(table):
    die = table.roll(4)
    draw(USED, True)
    is_used = die in USED
    draw(USED, False)
    return is_used


def a_property_that_changes_its_owner(table):
    switch = Alternator()
    return sum(die for die in table.dice(3, 4) if switch.is_on) > 5


def an_object_that_an_if_changes(table):
    switch = Alternator()
    total = 0
    for die in table.dice(3, 4):
        if switch:
            total += die
    return total > 5


def an_object_that_a_comparison_changes(table):
    record = Record()
    return sum(record < die for die in table.dice(3, 4)) > 1


def an_object_that_a_search_changes(table):
    record = Record()
    return table.dice(3, 4).count(record) > 1


def a_property_that_uses_up_an_iterator(table):
    queue = Queue()
    return sum(die for die in table.dice(3, 4) if queue.is_empty) > 5


def branches_that_give_true_and_one(table):
    return str(max(True if die > 1 else die for die in table.dice(3, 4))) == "True"


def products_that_tie_across_two_kinds(table):
    return isinstance(max(card[0] * card[1] for card in table.draw([(1, 1), (Fraction(1, 2), 2)], 2)), int)


@pytest.mark.parametrize(
    "event",
    [
        coins_with_float_values,
        members_that_are_floats,
        a_property_that_gives_a_float,
        dice_added_after_a_float,
        a_total_that_an_earlier_round_made_a_float,
        a_hand_that_waits_to_be_added_to_a_float,
        a_hand_that_is_dealt_a_round_ahead,
        a_hand_that_is_copied_a_round_ahead,
        equal_cards_of_two_kinds,
        a_property_that_was_cached_earlier,
        a_score_whose_owner_has_left_the_queue,
        a_player_who_is_changed_for_a_moment,
        a_global_set_by_its_name,
        a_global_set_with_setattr,
        a_list_with_a_second_name,
        a_list_inside_a_dict,
        a_helper_with_the_name_of_a_table_call,
        a_property_that_changes_its_owner,
        an_object_that_an_if_changes,
        an_object_that_a_comparison_changes,
        an_object_that_a_search_changes,
        a_property_that_uses_up_an_iterator,
        branches_that_give_true_and_one,
        products_that_tie_across_two_kinds,
    ],
)
def test_a_turn_gives_what_its_paths_do(event):
    engine = Engine.of(experiment(event))
    chance = chance_in(Explorer(engine.setup, {}).explore(), engine)
    assert 0 < chance < 1
    assert chance_in(merged(engine), engine) == chance


def test_a_function_from_one_run_is_not_handed_to_another():
    def spinner(table):
        score = 0

        def win():
            nonlocal score
            score += 1

        table.pick([win, lambda: None])()
        return score == 1

    def two_piles(table):
        mine, yours = [], []
        table.pick([mine.append, yours.append])(1)
        return len(mine) == 1

    for event in (spinner, two_piles):
        with pytest.raises(Doubt):
            merged(Engine.of(experiment(rarely(event))))


@pytest.mark.parametrize(
    "event",
    [
        lambda table: any(POINTS[card] > 0 for card in table.draw([1, 2, 3], 2)),
        lambda table: any(card > 0 for card in table.draw([1, 2, None], 2)),
        lambda table: any(card[0] == "A" for card in table.draw([("A", 1), ("A", 2), None], 2)),
        lambda table: all(6 // (3 - card) < 0 for card in table.draw([1, 2, 3], 2)),
        lambda table: any(card > 0 if card < 3 else card > "two" for card in table.draw([1, 2, 3], 2)),
    ],
)
def test_a_mistake_that_an_earlier_card_would_hide_is_found(event):
    with pytest.raises(Fault):
        merged(Engine.of(experiment(rarely(event))))


def test_a_search_for_an_equal_card_ignores_order_even_among_two_kinds():
    deck = [(rank, suit) for rank in ["A", *range(2, 11), *"JQK"] for suit in "CDHS"]
    engine = Engine.of(experiment(lambda table: any(rank == "A" for rank, _ in table.draw(deck, 13))))
    explorer = merged(engine)
    assert chance_in(explorer, engine) == 1 - Fraction(comb(48, 13), comb(52, 13))
    assert explorer.listing.paths_listed < 100


def test_dice_that_are_added_round_after_round_ignore_order():
    def three_rounds(table):
        total = 0
        for _ in range(3):
            for die in table.dice(8, 3):
                total += die
        return total == 24

    engine = Engine.of(experiment(three_rounds))
    explorer = merged(engine)
    assert chance_in(explorer, engine) == Fraction(1, 3**24)
    assert explorer.listing.paths_listed < 3**8
