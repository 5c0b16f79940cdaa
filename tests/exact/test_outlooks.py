"""Following paths with the same outlook as one must give just what listing every path gives."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from making import experiment
from random_turns import random_turn

from oddsmith import Budget, End, Game, OddsmithError, ask, maximize, simulate, solve
from oddsmith._errors import OverBudget
from oddsmith._exact.chains import absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.outlooks.explorer import OutlookExplorer
from oddsmith._exact.outlooks.marks import Marks
from oddsmith._exact.plans import Plan
from oddsmith._exact.probe import refuse_if_vast
from oddsmith._exact.turn_tree import Listing
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.game_files import load
from oddsmith._study.engine import Engine
from oddsmith._study.graph_answers import of_chain

DECK = [(rank, suit) for rank in range(13) for suit in "CDHS"]
TICKET = {3, 11, 19, 27, 35, 43}
SCRATCH = []
BAR = 0
POINTS = {0: 4, 12: 3, 11: 2, 10: 1}
DUEL = Fraction(125242079809, 256000000000)


def both_ways(engine, seats):
    """The spot checks are left out, so that they cannot hide a mistake."""
    merged = OutlookExplorer(engine.setup, seats, Marks(engine.setup))
    merged.verify = lambda: None
    return Explorer(engine.setup, seats).explore(), merged.list_all()


def compare(path):
    """Gives whether any paths were merged."""
    engine = Engine.of(load(path)())
    plain, merged = both_ways(engine, {"player": None})
    questions = ["Dist(told)", "Dist(score)", "E(score | told != 'early')"]
    questions += ["Dist(t)", "E(t * score)"] if "t" in plain.schema.tallies else []
    for text in questions[: 2 if all("early" in str(plain.graph.label[end]) for end in plain.graph.ends) else None]:
        query = engine.bind(text, plain.schema)
        one, other = (
            of_chain(absorbing(each.graph), query, engine.budget, plain.schema.tallies) for each in (plain, merged)
        )
        assert one == other, text
    if plain.listing.decisions_met:
        plans = [Plan(each, engine.goal()) for each in both_ways(engine, {})]
        assert plans[0].goal_mean() == plans[1].goal_mean()
        listing, explorer = Listing(engine.setup, {}), plans[0].explorer
        listing.tree(explorer.graph.label[explorer.positions[1]], explorer.place, explorer.gain)
        for fork in listing.forks[:10]:
            assert plans[0].worths(fork.decision) == plans[1].worths(fork.decision)
    return len(merged.ways) > 0 and merged.listing.paths_listed < plain.listing.paths_listed


def test_random_turns_agree_with_the_plain_listing(game_file):
    merged = [compare(game_file(random_turn(seed), f"turn{seed}.py")) for seed in range(30)]
    assert sum(merged) > 15


def scorer():
    score = 0

    def play(table):
        nonlocal score
        score += table.roll(3)

    return play, lambda: score


def one_of_two_closures(table):
    (mine, my_score), (yours, your_score) = scorer(), scorer()
    (mine if table.roll(4) == 1 else yours)(table)
    return my_score() > your_score()


def a_ticket_that_is_used_up(table):
    ticket = map(int, ["1", "2", "3"])
    return sum(die in ticket for die in table.dice(2, 3)) == 2


def a_ticket_that_is_handed_over(table):
    return matches(table.dice(2, 3), iter([1, 2, 3])) == 2


def matches(dice, ticket):
    return sum(die in ticket for die in dice)


def a_dict_that_a_look_fills(table):
    seen = defaultdict(int)
    len([die for die in table.dice(2, 3) if not seen[die]])
    return next(iter(seen)) == 1


def a_target_that_keeps_the_last(table):
    last = [0]
    len([1 for last[0] in table.dice(2, 3)])
    return last[0] == 1


@dataclass
class Seat:
    score: int


def players_in_a_list(table):
    seats = [Seat(table.roll(3)), Seat(table.roll(3))]
    table.flip()
    for seat in seats:
        seat.score += 1
    return seats[0].score == 2


def a_list_that_is_filled_for_a_moment(table):
    first, second = table.roll(3), table.roll(3)
    SCRATCH.append(first)
    is_a_pair = second in SCRATCH
    SCRATCH.clear()
    return is_a_pair and first == 3


def set_the_bar(height):
    global BAR
    BAR = height


def a_global_that_is_changed_for_a_moment(table):
    die = table.roll(4)
    set_the_bar(3)
    is_over = die > BAR
    set_the_bar(0)
    return is_over


def a_loop_that_adds_text(table):
    word = ""
    for letter in table.draw("abc", 2):
        word += letter
    return word == "ab"


def a_loop_that_reads_its_total(table):
    total = 0
    for die in table.dice(2, 3):
        if total < 3:
            total += die
    return total == 3


def a_loop_that_leaves_its_last(table):
    total = 0
    for die in table.dice(2, 3):
        total += die
    return die == 1


def a_grid_that_is_marked(table):
    grid = [[0], [0]]
    grid[table.roll(2) - 1][0] = 1
    return grid[table.flip(1)][0] == 1


class Court(Enum):
    JACK, QUEEN, KING = "JQK"

    def __gt__(self, other):
        return False


@pytest.mark.parametrize(
    ("event", "chance"),
    [
        (a_ticket_that_is_handed_over, Fraction(1, 3)),
        (a_dict_that_a_look_fills, Fraction(1, 3)),
        (a_target_that_keeps_the_last, Fraction(1, 3)),
        (a_loop_that_adds_text, Fraction(1, 6)),
        (a_loop_that_reads_its_total, Fraction(5, 9)),
        (a_loop_that_leaves_its_last, Fraction(1, 3)),
        (a_grid_that_is_marked, Fraction(1, 2)),
        (players_in_a_list, Fraction(1, 3)),
        (a_list_that_is_filled_for_a_moment, Fraction(1, 9)),
        (a_global_that_is_changed_for_a_moment, Fraction(1, 4)),
        (lambda table: [list(table.dice(2, 2)) for _ in range(3)].count([1, 1]) == 3, Fraction(1, 64)),
        (lambda table: max([sorted(table.dice(2, 2)) for _ in range(2)]) == [1, 1], Fraction(1, 16)),
        (lambda table: max(table.draw(list(Court), 2)) == Court.KING, Fraction(1, 3)),
        (lambda table: str(max(card[0] for card in table.draw([(1, "a"), (True, "b")], 2))) == "1", Fraction(1, 2)),
        (one_of_two_closures, Fraction(1, 4)),
        (a_ticket_that_is_used_up, Fraction(1, 3)),
        (lambda table: str(max([table.pick([1, True]) for _ in range(3)])) == "True", Fraction(1, 2)),
        (lambda table: repr(max(table.draw([1, Fraction(1), 0], 2))) == "1", Fraction(1, 2)),
    ],
)
def test_things_that_only_look_alike_are_kept_apart(event, chance):
    engine = Engine.of(experiment(event))
    _, merged = both_ways(engine, {})
    query = engine.bind("P(x)", merged.schema)
    assert of_chain(absorbing(merged.graph), query, engine.budget, frozenset()).fraction == chance


@dataclass(frozen=True, eq=False)
class Ball:
    colour: str


BALLS = [Ball("red"), Ball("red"), Ball("blue")]


@pytest.mark.parametrize("coins", [0, 12])
def test_frozen_items_that_equal_only_themselves_are_kept_apart(coins):
    def from_a_global(table):
        return table.pick(BALLS) == BALLS[0] and all(table.flip() for _ in range(coins))

    def made_in_the_turn(table):
        balls = [Ball("red"), Ball("red"), Ball("blue")]
        return sum(table.flip() for _ in range(coins)) == coins and balls[0] in table.draw(balls, 2)

    assert ask(experiment(from_a_global), "P(x)", trials=0).fraction == Fraction(1, 3 * 2**coins)
    assert ask(experiment(made_in_the_turn), "P(x)", trials=0).fraction == Fraction(2, 3 * 2**coins)


def pool(table):
    hits = sum(table.roll(10) >= 8 for _ in range(8))
    return hits + sum(table.roll(10) >= 8 for _ in range(min(3, 8 - hits))) >= 4


def coins_in_a_loop(table):
    heads = 0
    for _ in range(30):
        if table.flip():
            heads += 1
    return heads == 15


def dice_kept_in_a_list(table):
    rolls = [table.roll(10) for _ in range(12)]
    return sum(each >= 8 for each in rolls) == 0


def duel_in_loops(table):
    mine = yours = 0
    for _ in range(5):
        mine += table.roll(20)
    for _ in range(5):
        yours += table.roll(20)
    return mine > yours


def reroll_ones(table):
    die = table.roll()
    while die == 1:
        die = table.roll()
    return die == 6


def the_best_bridge_hand(table):
    points = 0
    for rank, _ in table.draw(DECK, 13):
        if rank in POINTS:
            points += POINTS[rank]
    return points == 37


def a_hand_with_no_points(table):
    points = {0: 4, 12: 3, 11: 2, 10: 1}
    return sum(points.get(rank, 0) for rank, _ in table.draw(DECK, 13)) == 0


def lottery(table):
    ticket = {1, 2, 3, 4, 5, 6}
    return set(table.draw(range(1, 50), 6)) == ticket


@pytest.mark.parametrize(
    ("event", "chance"),
    [
        (pool, Fraction(1076094153, 2500000000)),
        (coins_in_a_loop, Fraction(comb(30, 15), 2**30)),
        (dice_kept_in_a_list, Fraction(7, 10) ** 12),
        (duel_in_loops, DUEL),
        (reroll_ones, Fraction(1, 5)),
        (the_best_bridge_hand, Fraction(4, comb(52, 13))),
        (a_hand_with_no_points, Fraction(comb(36, 13), comb(52, 13))),
        (lottery, Fraction(1, comb(49, 6))),
        (lambda table: len(TICKET & set(table.draw(range(1, 50), 6, sort=True))) == 3, Fraction(8815, 499422)),
        (lambda table: sum(table.dice(5, 20)) > sum(table.roll(20) for _ in range(5)), DUEL),
        (lambda table: len([ball for ball in table.draw(range(80), 20) if ball < 2]) == 2, Fraction(20 * 19, 80 * 79)),
        (lambda table: max(table.dice(10, 20)) == 20, 1 - Fraction(19, 20) ** 10),
        (lambda table: table.dice(12).count(6) == 0, Fraction(5, 6) ** 12),
        (lambda table: len({suit for _, suit in table.draw(DECK, 5, sort=True)}) == 1, Fraction(33, 16660)),
        (lambda table: all(card[0] != 0 for card in table.draw(DECK, 13)), Fraction(comb(48, 13), comb(52, 13))),
        (lambda table: len({card[0] for card in table.draw(DECK, 4, sort=True)}) == 1, Fraction(13, comb(52, 4))),
    ],
)  # fmt: skip
def test_homework_written_plainly_is_exact(event, chance):
    assert ask(experiment(event), "P(x)", trials=0).fraction == chance


def test_rules_that_keep_a_count_outside_the_turn_are_listed_path_by_path():
    def with_scratch(table):
        for _ in range(12):
            SCRATCH.append(table.flip())
        heads = sum(SCRATCH)
        SCRATCH.clear()
        return heads

    assert ask(experiment(with_scratch), "P(x = 6)", trials=0).fraction == Fraction(comb(12, 6), 2**12)


def test_a_turn_whose_shortest_paths_would_fit_is_still_refused_at_once():
    def reroll_ones_once(table):
        dice = table.dice(8)
        return sum(table.roll() if die == 1 else die for die in dice)

    setup = Engine.of(experiment(reroll_ones_once)).setup
    with pytest.raises(OverBudget, match="One turn has more than"):
        refuse_if_vast(setup, {}, ())


def test_a_vast_turn_of_long_paths_is_refused_after_few_of_them():
    setup = Engine.of(experiment(lambda table: sum(table.flip() for _ in range(40)))).setup
    listed = 0
    with pytest.raises(OverBudget, match="One turn has more than"):
        for _ in Listing(setup, {}).paths(()):
            listed += 1
    assert listed <= 2_000


def test_outlooks_are_given_up_in_the_middle_of_one_large_call():
    def reroll_ones_once(table):
        return sum([table.roll() if die == 1 else die for die in table.dice(6)])

    setup = Engine.of(experiment(reroll_ones_once), budget=Budget(turn_paths=50_000)).setup
    explorer = OutlookExplorer(setup, {}, Marks(setup))
    with pytest.raises(Doubt, match="too many outlooks"):
        explorer.list_all()
    assert explorer.listing.paths_listed < 6**6 / 10


def test_the_spot_checks_catch_a_wrong_reading(monkeypatch):
    monkeypatch.setattr("oddsmith._exact.outlooks.order.Order.ignores_order", lambda *_: True)
    made = experiment(lambda table: [die > 3 for die in table.dice(5)][1])
    assert ask(made, "P(x)", trials=0).fraction == Fraction(1, 2)


def test_the_spot_checks_reach_a_branch_that_is_seldom_taken(monkeypatch):
    def jackpot(table):
        return table.roll(100_000) == 1 and [die > 3 for die in table.dice(3)][-1]

    monkeypatch.setattr("oddsmith._exact.outlooks.order.Order.ignores_order", lambda *_: True)
    setup = Engine.of(experiment(jackpot)).setup
    with pytest.raises(Doubt, match="different ways"):
        OutlookExplorer(setup, {}, Marks(setup)).list_all()


def test_a_counter_that_was_filled_in_another_order_is_no_cause_for_doubt():
    def pairs_and_a_coin(table):
        counts = Counter(table.dice(10))
        return table.flip() and max(counts.values()) == 10

    assert ask(experiment(pairs_and_a_coin), "P(x)", trials=0).fraction == Fraction(1, 2 * 6**9)


def test_a_tally_in_a_finally_is_counted_once():
    def tidy(table):
        try:
            return sum(table.dice(5))
        finally:
            table.tally("turns")

    assert ask(experiment(lambda table: tidy(table) + table.roll()), "E(turns)", trials=0).fraction == 1


class Seeing(Game):
    """What a strategy has seen is no part of an outlook, though it may be part of the move."""

    def turn(self, state, table):
        for _ in range(12):
            table.flip()
        return End(x=table.choose("player", (0, 1)))


def test_a_strategy_sees_every_die():
    strategies = {"player": lambda decision: int(all(decision.seen))}
    assert ask(Seeing(), "P(x = 1)", strategies=strategies, trials=0).fraction == Fraction(1, 2**12)


class Guessing(Game):
    goal = maximize("right")

    def turn(self, state, table):
        heads = sum(table.flip(hidden=True) for _ in range(11))
        return End(right=table.choose("player", (5, 11)) == heads)


def test_a_player_does_not_see_hidden_dice():
    assert ask(Guessing(), "P(right)", trials=0).fraction == Fraction(comb(11, 5), 2**11)


class Yahtzee(Game):
    goal = maximize("win")

    def turn(self, state, table):
        dice = table.dice(4, 4, sort=True)
        for _ in range(2):
            mask = table.choose("player", list(product((0, 1), repeat=4)))
            kept = [die for die, keeps in zip(dice, mask, strict=True) if keeps]
            dice = sorted([*kept, *table.dice(4 - len(kept), 4)])
        return End(win=len(set(dice)) == 1)


def test_best_play_in_a_vast_turn_is_solved_and_played():
    # With the most of a kind kept: after one roll there are 1 to 4 alike in 24, 180, 48 and 4 ways of 256.
    once = [Fraction(1, 64), Fraction(1, 16), Fraction(1, 4), 1]
    ways = [[24, 180, 48, 4], [0, 144, 96, 16], [0, 0, 192, 64], [0, 0, 0, 256]]
    twice = [sum(each * chance for each, chance in zip(row, once, strict=True)) / 256 for row in ways]
    chance = sum(each * worth for each, worth in zip(ways[0], twice, strict=True)) / 256
    solution = solve(Yahtzee())
    assert (solution.theory.fraction, len(solution.decisions)) == (chance, 35)
    estimate = simulate(Yahtzee(), 300, seed=1).ask("P(win)")
    assert estimate.low < chance < estimate.high


def test_a_longest_game_is_a_real_one():
    answer = ask(experiment(lambda table: sum(table.roll() for _ in range(9)) - table.roll()), "Max(x)", explain=True)
    assert [event.value for event in answer.witness[-1].events] == [*[6] * 9, 1]
    assert "counted together" in answer.steps[0].text


def test_a_rare_mistake_is_found_with_its_play():
    with pytest.raises(OddsmithError, match="ZeroDivisionError") as raised:
        ask(experiment(lambda table: 1 // sum(table.flip() for _ in range(20))), "E(x)", trials=0)
    assert "flipped tails, flipped tails" in str(raised.value)


def test_the_rules_get_their_own_code_back():
    code = pool.__code__
    ask(experiment(pool), "P(x)", trials=0)
    assert pool.__code__ is code
