"""Cards and numbers are exact at the sizes that textbooks use, by way of smaller games that agree with the whole."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, perm

import pytest

from oddsmith import End, ask, games
from oddsmith._exact.explorer import Explorer
from oddsmith._study.engine import Engine

LOTTERY = games.Numbers(draws=6, high=49, replace=False)


def endings(game):
    """The chance of each End, in a game with no loops."""
    graph = Explorer(Engine.of(game).setup, {}).explore().graph
    chances = Counter({0: Fraction(1)})
    for (node,) in reversed(graph.components):
        for edge in graph.edges(node):
            chances[graph.target[edge]] += chances[node] * graph.weight[edge] / graph.total_weight(node)
    return [(graph.label[node].results, chances[node]) for node in graph.ends if isinstance(graph.label[node], End)]


def table(ends, names):
    chances = Counter()
    for results, chance in ends:
        chances[tuple(results[name] for name in names)] += chance
    return chances


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("kind", "rules", "names"),
    [
        (games.Cards, {"draws": 2, "deck": 32, "decks": 2}, ["card2", "hearts", "aces", "faces", "alike"]),
        (games.Numbers, {"draws": 4, "low": -1, "high": 3}, ["number3", "total", "smallest", "largest", "different"]),
    ],
)
def test_each_smaller_game_agrees_with_the_whole(kind, rules, names, replace):
    game = kind(**rules, replace=replace)
    whole, compared = endings(game), 0
    for wanted in (each for size in range(4) for each in combinations(names, size)):
        if smaller := game.smaller_game({name: name for name in wanted}):
            assert table(endings(smaller), wanted) == table(whole, wanted), wanted
            compared += 1
    assert compared > 12


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [
        (games.Cards(draws=5), "P(aces >= 1)", Fraction(18472, 54145)),
        (games.Cards(draws=5), "P(alike = 4)", Fraction(1, 4165)),
        (games.Cards(draws=13), "P(hearts = 4 and spades = 3 and clubs = 3)", Fraction(715 * 286**3, comb(52, 13))),
        (games.Cards(draws=13), "P(aces = 4 | card7 = AS)", Fraction(comb(48, 9), comb(51, 12))),
        (games.Cards(draws=13, replace=True), "P(alike = 1)", Fraction(perm(13), 13**13)),
        (LOTTERY, "P(largest = 6)", Fraction(1, 13983816)),
        (LOTTERY, "P(total = 150)", Fraction(165772, 13983816)),
        (LOTTERY, "E(largest - smallest)", Fraction(250, 7)),
        (games.Numbers(draws=23, high=365), "P(different = 23)", Fraction(perm(365, 23), 365**23)),
    ],
)
def test_textbook_sizes_are_exact(game, question, answer):
    assert ask(game, question, trials=0, explain=True).fraction == answer
