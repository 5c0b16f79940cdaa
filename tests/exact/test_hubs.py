"""A loop with a hub gets the same values from Newton's method as from policy iteration."""

from fractions import Fraction
from random import Random

from oddsmith._exact import solver
from oddsmith._exact.graph import CHANCE, Graph
from oddsmith._exact.meter import Meter
from oddsmith._exact.solver import Solution


def ring(seed):
    """Nodes that lead on, back to the first, or to one of three ends; and now and then anywhere at all."""
    random, graph = Random(seed), Graph()
    size = random.randint(1, 7)
    for node in range(size + 3):
        graph.add(node)
    for node in range(size):
        onward = range(size + 3) if random.random() < 0.1 else [0, *range(node + 1, size + 3)]
        targets = [node + 1, *random.choices(onward, k=random.randint(1, 3))]
        owner = random.choice([CHANCE, CHANCE, 0, 1])
        weights = [random.choice([1, 2, 7, 10**20]) if owner == CHANCE else 1 for _ in targets]
        graph.link(node, owner, (targets, [0] * len(targets), weights))
    amounts = [0, 0, 0, 1, -2, Fraction(1, 3)]
    return graph, random.choices(amounts, k=len(graph.target)), {end: random.choice(amounts) for end in graph.ends}


def test_random_loops_have_the_same_values(monkeypatch):
    by_hub, solved = solver.solve_by_hub, []

    def noted(*arguments):
        solved.append(by_hub(*arguments))
        return solved[-1]

    def values(seed, method):
        monkeypatch.setattr(solver, "solve_by_hub", method)
        solution = Solution(*ring(seed), Meter(10**7))
        return solution.mean, solution.drift, solution.may_stay

    for seed in range(600):
        assert values(seed, noted) == values(seed, lambda *_: False), seed
    assert min(solved.count(True), solved.count(False)) > 100
