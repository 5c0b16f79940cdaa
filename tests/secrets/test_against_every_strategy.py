"""Seeded random games with secrets, against a table of every pure strategy that shares no code with the solver."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from making import game
from scipy.optimize import linprog
from secret_classics import PLAYERS, looping_game

from oddsmith import End, ask, maximize, minimize
from oddsmith._rules.plays import play
from oddsmith._study.engine import Engine


def random_tree(random, depth):
    """A number, or (who acts, who sees it, the trees that follow). Who acts is a seat, or None for a die."""
    if depth == 0 or (depth < 3 and random.random() < 0.15):
        return random.randint(-3, 3)
    actor = random.choice([None, 0, 0, 1, 1])
    seers = random.choice([(), (0,), (1,), (0, 1)] if actor is None else [(actor,), (actor,), (0, 1)])
    return actor, seers, [random_tree(random, depth - 1) for _ in range(random.choice([2, 2, 2, 3]))]


def game_of(tree, goal):
    def turn(_, table):
        node = tree
        while not isinstance(node, int):
            actor, seers, after = node
            if actor is None:
                taken = table.roll(len(after), hidden=True) - 1
                if seers:
                    table.show(taken, to=PLAYERS[seers[0]] if len(seers) == 1 else None)
            else:
                taken = table.choose(PLAYERS[actor], range(len(after)), hidden=len(seers) == 1)
            node = after[taken]
        return End(gain=node * goal.sign)

    return game(turn, players=PLAYERS, goal=goal)


def leaves_of(node, known=((), ()), chance=Fraction(1), moves=((), ()), inputs=()):
    """Each leaf's score and chance, and each player's moves: what they knew, the move, and a way to get there."""
    if isinstance(node, int):
        yield node, chance, moves
        return
    actor, seers, after = node
    for taken, child in enumerate(after):
        told = [(actor, seers, taken, len(after) if seat == actor else None) for seat in (0, 1)]
        now = tuple((*known[seat], told[seat]) if seat in seers else known[seat] for seat in (0, 1))
        if actor is None:
            yield from leaves_of(child, now, chance / len(after), moves, (*inputs, taken + 1))
        else:
            move = (known[actor], len(seers), len(after)), taken, inputs
            made = tuple((*moves[seat], move) if seat == actor else moves[seat] for seat in (0, 1))
            yield from leaves_of(child, now, chance, made, (*inputs, taken))


def pure_strategies(leaves, seat):
    choices = list({choice: None for _, _, moves in leaves for choice, _, _ in moves[seat]})
    if np.prod([float(choice[2]) for choice in choices]) > 300:
        return None
    return [dict(zip(choices, each, strict=True)) for each in product(*(range(choice[2]) for choice in choices))]


def follows(strategy, moves):
    return all(strategy[choice] == taken for choice, taken, _ in moves)


def value_of_table(rows):
    height, width = rows.shape
    found = linprog(
        [0] * height + [-1],
        np.hstack([-rows.T, np.ones((width, 1))]),
        np.zeros(width),
        [[1] * height + [0]],
        [1],
        [(0, None)] * height + [(None, None)],
    )
    return -found.fun


def small_game(seed):
    random = Random(seed)
    while True:
        tree = random_tree(random, random.choice([3, 4]))
        leaves = list(leaves_of(tree))
        pures = [pure_strategies(leaves, seat) for seat in (0, 1)]
        if all(each and len(each) > 1 for each in pures):
            return tree, leaves, pures


def scores_against(leaves, pures, seat, chance_of):
    """What each pure strategy of the other player comes to, against a seat whose moves have these chances."""
    weighted = [
        (score * chance * np.prod([chance_of(*move) for move in moves[seat]] or [1]), moves)
        for score, chance, moves in leaves
    ]
    return [sum(part for part, moves in weighted if follows(pure, moves[1 - seat])) for pure in pures[1 - seat]]


@pytest.mark.parametrize("seed", range(60))
def test_the_value_and_both_mixes_are_those_of_the_whole_table(seed):
    tree, leaves, pures = small_game(seed)
    goal = (minimize if seed % 3 == 0 else maximize)("gain")
    made = game_of(tree, goal)
    value = ask(made, "E(gain)").fraction * goal.sign
    reaches = [
        np.array([[follows(pure, moves[seat]) for *_, moves in leaves] for pure in pures[seat]]) for seat in (0, 1)
    ]
    rows = reaches[0] * np.array([float(score * chance) for score, chance, _ in leaves]) @ reaches[1].T
    assert float(value) == pytest.approx(value_of_table(rows), abs=1e-7)

    engine = Engine.of(made)

    def by_best_play(_, taken, inputs):
        decision = play(engine.setup, {}, None, inputs).waiting
        weights = engine.seats[decision.player](decision)
        return Fraction(weights[taken], sum(weights))

    assert min(scores_against(leaves, pures, 0, by_best_play)) == value
    assert max(scores_against(leaves, pures, 1, by_best_play)) == value
    against_random = max(scores_against(leaves, pures, 1, lambda choice, *_: Fraction(1, choice[2])))
    assert ask(made, "E(gain)", strategies={"red": "exploit", "blue": "random"}).fraction * goal.sign == against_random
    assert ask(made, "E(gain)", strategies={"blue": "exploit"}).fraction * goal.sign == value


def random_tables(random, *, must_stop):
    size = random.randint(1, 3)

    def cell():
        onward, score = str(random.randrange(size)), random.randint(-2, 2)
        return random.choice(
            [score, (score, onward), (score, onward, str(random.randrange(size))) if must_stop else onward]
        )

    shapes = [(random.randint(1, 3), random.randint(2, 3)) for _ in range(size)]
    return [[[cell() for _ in range(width)] for _ in range(height)] for height, width in shapes]


def worth_of(cell, values):
    if isinstance(cell, tuple):
        return np.mean([worth_of(each, values) for each in cell])
    return values[int(cell)] if isinstance(cell, str) else cell


@pytest.mark.parametrize("seed", range(20))
def test_the_values_in_a_loop_that_must_stop_solve_shapleys_equations(seed):
    tables = random_tables(Random(seed), must_stop=True)
    answers = [ask(looping_game(tables), "E(gain)", at={"state": at}, trials=0).theory for at in range(len(tables))]
    values = [answer.value for answer in answers]
    assert max(answer.error for answer in answers) < 1e-10
    for rows, value in zip(tables, values, strict=True):
        stepped = value_of_table(np.array([[worth_of(cell, values) for cell in row] for row in rows], float))
        assert stepped == pytest.approx(value, abs=1e-7)
