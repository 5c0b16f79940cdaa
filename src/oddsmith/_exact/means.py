"""Chances, means and variances in a chain.

Each end has a polynomial in the tallies. The mean from a node, as a function of the totals T so far, is then a
polynomial too:

    V(node)(T) = Σ chance × V(target)(T + gain),   summed over the node's edges.

Expand the right side, and match the coefficients of each monomial. That gives each one the equation of a mean total
reward (see `solver`), whose rewards come from the coefficients of higher monomials. With one tally, and
V = a T² + b T + c:

    a(node) = Σ chance × (a(target))
    b(node) = Σ chance × (b(target) + 2 × gain × a(target))
    c(node) = Σ chance × (c(target) + gain² × a(target) + gain × b(target))

So they are solved from the highest down. Every total is 0 at the root, so the answer is the constant there.

A question with a condition is E(X | C) = E(X where C holds, else 0) / P(C). A variance is E(X²) − E(X)².
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple, cast

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.amounts import Amount, Interval, Unlimited, clipped, ends_of, quotient, square_root
from oddsmith._exact.bounds import Bounds
from oddsmith._exact.chains import DOWN, UP, Endless, NoLimit
from oddsmith._exact.float_errors import variance_allowing_for_floats
from oddsmith._exact.graph import Gain, Graph
from oddsmith._exact.meter import Meter, TooMuchWork
from oddsmith._exact.polynomials import Algebraic, Monomial, Polynomial, Symbolic, Undecided, terms_of
from oddsmith._exact.solver import Solution
from oddsmith._exact.tallies import judgements
from oddsmith._questions.evaluation import evaluate, holds, in_endless_play, measured
from oddsmith._questions.syntax import Query
from oddsmith._rules.turns import End
from oddsmith._values import Number
from oddsmith._words import no_theory

NEGLIGIBLE, USELESS = Fraction(1, 10**12), Fraction(1, 1_000)
"""Tallies are followed until the chance of an open end is negligible. If it stays above useless, there is no answer."""


def impossible(query: Query) -> OddsmithError:
    """The error for a question that no game has a say in."""
    if query.given:
        return OddsmithError(no_theory.impossible_condition(query.text))
    return OddsmithError(no_theory.no_value_in_any_game(query.text))


def mean(chain: Graph, query: Query, budget: Budget, tallies: frozenset[str]) -> Unlimited:
    """The answer to P, E, Var or SD."""
    is_chance = query.measure == "P" or query.subject.is_event

    def judge(label: End | Endless, results: Mapping[str, Symbolic]) -> "Algebraic | None":
        value: Algebraic | None
        if not isinstance(label, Endless):
            value = measured(query, results) if holds(query.given, results) else None
        elif query.given:  # In a game that never ends, no condition holds and no event happens.
            value = None
        else:
            value = 0 if is_chance else evaluate(in_endless_play(query.subject, tallies), results)
        return value

    chance_open: Number = 0
    for judged in judgements(chain, judge, budget):
        chance_open = ends_of(chance_of(judged.graph, judged.open, budget))[1] if judged.open else 0
        if chance_open < NEGLIGIBLE:
            break
    # An open end adds from 0 to 1 to a chance, but could add anything to a mean, however unlikely it is.
    if judged.open and (not is_chance or chance_open > USELESS):
        raise judged.refusal()
    unsure = Interval(0, chance_open) if judged.open else 0
    graph, values = judged.graph, judged.values
    if not values and not judged.open:
        raise impossible(query)
    if fate := _fate(graph, values, budget):
        if query.measure != "E" and all(isinstance(graph.label[node], Endless) for node in values):
            raise NoTheory(no_theory.NO_SPREAD)
        return -math.inf if fate == DOWN and query.measure == "E" else math.inf
    share = chance_of(graph, values, budget) + unsure if query.given else 1
    first = quotient(_expectation(graph, values, budget) + unsure, share)
    if query.measure in ("P", "E"):
        return clipped(first, 0, 1) if is_chance else first
    # The variance may be a tiny difference of two huge numbers, so a float must not be rounded again by squaring.
    exact = {node: Fraction(value) if isinstance(value, float) else value for node, value in values.items()}
    try:
        squares = {node: value * value for node, value in exact.items()}
    except Undecided:
        raise NoTheory(no_theory.POWER_TOO_HIGH) from None
    variance = clipped(quotient(_expectation(graph, squares, budget) + unsure, share) - first * first, 0)
    return (
        variance_allowing_for_floats(variance, query.subject, graph)
        if query.measure == "Var"
        else square_root(variance)
    )


def _fate(graph: Graph, values: Mapping[int, Algebraic], budget: Budget) -> int:
    """Whether endless play takes the total UP or DOWN without limit. Any chance of that makes the mean infinite."""
    fate, meter, seen = 0, Meter.lenient(budget.work), set()
    for node, value in values.items():
        label = graph.label[node]
        if not isinstance(label, Endless) or not isinstance(value, Polynomial):
            continue
        key = id(label), frozenset(value.terms.items())  # Every way into one loop has the same label.
        if key not in seen and (moving := label.moving & value.spans.keys()):
            if any(len(monomial) > 1 and moving.intersection(monomial) for monomial in value.terms):
                raise NoTheory(no_theory.PRODUCT_OF_ENDLESS_TALLIES)
            fate |= label.fate({name: value.terms[name,] for name in moving}, meter)
        seen.add(key)
    if fate == UP | DOWN:
        raise NoLimit
    return fate


def chance_of(chain: Graph, ends: Iterable[int], budget: Budget) -> Amount:
    """The chance of stopping at any of some ends."""
    return _expectation(chain, dict.fromkeys(ends, 1), budget)


def _expectation(chain: Graph, values: Mapping[int, Algebraic], budget: Budget) -> Amount:
    """The mean of a number or polynomial at each end (0 at the others): exact if that is affordable, else bounded."""
    payoffs: dict[Monomial, dict[int, Number]] = {(): {}}  # The coefficient of each monomial, at each end.
    for node, value in values.items():
        for monomial, factor in terms_of(value).items():
            payoffs.setdefault(monomial, {})[node] = factor
    for monomial in list(payoffs):
        for term in _expansion(monomial):
            payoffs.setdefault(term.monomial, {})
    solver = _Solver(chain, budget)
    rewards: dict[Monomial, list[Amount]] = {}
    for monomial in sorted(payoffs, key=len, reverse=True):
        coefficients = solver.totals(rewards.pop(monomial, None), payoffs[monomial])
        for term in _expansion(monomial):
            shares = zip(chain.per_edge(term.factor), chain.target, strict=True)
            added = [coefficients[target] * share if share else 0 for share, target in shares]
            if term.monomial in rewards:
                added = [earlier + more for earlier, more in zip(rewards[term.monomial], added, strict=True)]
            rewards[term.monomial] = added
    return coefficients[0]  # Of the constant term, which came last.


class _Solver:
    """Solves one chain several times, in fractions until the budget is spent and with bounds from then on."""

    def __init__(self, chain: Graph, budget: Budget) -> None:
        self._chain, self._work = chain, budget.work
        self._meter = Meter(budget.work)
        self._is_exact = True

    def totals(self, rewards: Sequence[Amount] | None, payoffs: Mapping[int, Number]) -> Sequence[Amount] | Bounds:
        """The mean total from each node."""
        chain = self._chain
        if rewards is None:
            # Play always stops. So if every end pays the same, so does every node, and there is nothing to solve.
            if len(paid := {payoffs.get(node, 0) for node in chain.ends}) == 1:
                return [paid.pop()] * len(chain)
            rewards = [0] * len(chain.weight)
        if self._is_exact:  # Then nothing has been bounded yet, so no reward is an interval.
            try:
                return Solution(chain, cast(Sequence[Number], rewards), payoffs, self._meter).mean
            except TooMuchWork:
                self._is_exact = False
        return Bounds(chain, rewards, payoffs, self._work)


class _Term(NamedTuple):
    """One term in the expansion of a product of (T + gain)s: `ways` × the gains of some `tallies` × `monomial`."""

    ways: int
    tallies: Monomial
    monomial: Monomial

    def factor(self, gain: Gain) -> Number:
        """What multiplies the monomial on an edge with this gain."""
        return self.ways * math.prod([gain.get(name, 0) for name in self.tallies])


def _expansion(monomial: Monomial) -> Iterator[_Term]:
    """Every term that a monomial in T + gain has by the binomial theorem, except the one with no gain in it."""
    powers = Counter(monomial)
    for taken in product(*[range(power + 1) for power in powers.values()]):
        if any(taken):
            added = Counter(dict(zip(powers, taken, strict=True)))
            ways = math.prod(map(math.comb, powers.values(), taken))
            yield _Term(ways, tuple(added.elements()), tuple(sorted((powers - added).elements())))
