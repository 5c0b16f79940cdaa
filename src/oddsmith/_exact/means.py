"""Chances, means and variances in a chain.

Each end has a polynomial in the tallies. The mean from a node, as a function of the totals so far, is then a
polynomial too: V(node)(T) = Σ chance × V(target)(T + gain). Its coefficients are found from the highest term down, each
as a mean total reward whose rewards come from the terms above it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.amounts import Amount, Interval, clipped, ends_of, quotient, square_root
from oddsmith._exact.bounds import Bounds
from oddsmith._exact.chains import DOWN, UP, Endless, NoLimit
from oddsmith._exact.graph import Graph
from oddsmith._exact.linear import Meter, TooMuchWork
from oddsmith._exact.polynomials import Monomial, Polynomial, terms_of
from oddsmith._exact.solver import Solution
from oddsmith._exact.tallies import Judged, judgements
from oddsmith._questions.evaluation import evaluate, holds, in_endless_play, measured
from oddsmith._questions.syntax import Query

_NEGLIGIBLE, _USELESS = Fraction(1, 10**12), Fraction(1, 1_000)


def impossible(query: Query) -> OddsmithError:
    """The error for a question that no game has a say in."""
    reason = "its condition cannot happen" if query.given else "no game ends with a value for it"
    return OddsmithError(f"{query.text} has no answer, because {reason}.")


def unfollowable(judged: Judged) -> NoTheory:
    """The reason for a question that needs every one of a tally's endless values."""
    names = " and ".join(sorted({name for undecided in judged.open.values() for name in undecided.needs}))
    return NoTheory(f"This depends on {names} in a way that needs each of endlessly many totals.")


def mean(chain: Graph, query: Query, budget: Budget, tallies: frozenset[str]) -> Amount:
    """The answer to P, E, Var or SD."""
    is_chance = query.measure == "P" or query.subject.is_event

    def judge(label: Any, results: Mapping[str, Any]) -> Any:
        """None for a game that the condition leaves out."""
        if not isinstance(label, Endless):
            return measured(query, results) if holds(query.given, results) else None
        if query.given or is_chance:
            return None if query.given else 0
        return evaluate(in_endless_play(query.subject, tallies), results)

    unsure: Amount = 0
    for judged in judgements(chain, judge, budget):
        if judged.open:
            unsure = expectation(judged.graph, dict.fromkeys(judged.open, 1), budget)
            if ends_of(unsure)[1] < _NEGLIGIBLE:
                break
    if judged.open and (not is_chance or ends_of(unsure)[1] > _USELESS):
        raise unfollowable(judged)
    unsure = Interval(0, ends_of(unsure)[1]) if judged.open else 0
    counted = {node: value for node, value in judged.values.items() if value is not None}
    if not counted and not judged.open:
        raise impossible(query)
    if fate := _fate(judged.graph, counted, budget):
        if query.measure != "E" and all(isinstance(judged.graph.label[node], Endless) for node in counted):
            raise NoTheory("No game ends, and the total grows without limit, so it has no spread.")
        return -math.inf if fate == DOWN and query.measure == "E" else math.inf
    share = expectation(judged.graph, dict.fromkeys(counted, 1), budget) + unsure if query.given else 1
    first = quotient(expectation(judged.graph, counted, budget) + unsure, share)
    if query.measure in ("P", "E"):
        return clipped(first, 0, 1) if is_chance else first
    try:
        squares = {node: value * value for node, value in counted.items()}
    except Exception as error:  # Only a polynomial of very high degree gets here.
        raise NoTheory("This is too high a power of the tallies.") from error
    variance = clipped(quotient(expectation(judged.graph, squares, budget) + unsure, share) - first * first, 0)
    return variance if query.measure == "Var" else square_root(variance)


def _fate(graph: Graph, values: Mapping[int, Any], budget: Budget) -> int:
    """Whether endless play takes the total UP or DOWN without limit."""
    fate, meter, seen = 0, Meter.lenient(budget.work), set()
    for node, value in values.items():
        label = graph.label[node]
        if isinstance(label, Endless) and isinstance(value, Polynomial):
            key = id(label), frozenset(value.terms.items())
            if key not in seen and (moving := label.moving & value.spans.keys()):
                if any(len(monomial) > 1 and moving.intersection(monomial) for monomial in value.terms):
                    raise NoTheory("Some games never end, and this multiplies their endless tallies. Add '| ends'.")
                fate |= label.fate({name: value.terms[name,] for name in moving}, meter)
            seen.add(key)
    if fate == UP | DOWN:
        raise NoLimit
    return fate


def expectation(chain: Graph, values: Mapping[int, Any], budget: Budget) -> Amount:
    """The mean of a number or polynomial at each end (0 at the others): exact if that is affordable, else bounded."""
    payoffs: dict[Monomial, dict[int, Any]] = {(): {}}
    for node, value in values.items():
        for monomial, factor in terms_of(value).items():
            payoffs.setdefault(monomial, {})[node] = factor
    for monomial in list(payoffs):
        for lower, _, _ in _expansions(monomial):
            payoffs.setdefault(lower, {})
    meter: Meter | None = Meter(budget.work)
    rewards: dict[Monomial, list[Amount]] = {}
    for monomial in sorted(payoffs, key=len, reverse=True):
        mine, ends = rewards.pop(monomial, None), payoffs[monomial]
        constant = None
        if mine is None and len(factors := {ends.get(node, 0) for node in chain.ends}) == 1:
            (constant,) = factors
        else:
            solved, meter = _totals(chain, mine or [0] * len(chain.weight), ends, meter, budget)
        for lower, ways, added in _expansions(monomial):
            shares = chain.per_edge(lambda gain: ways * math.prod([gain.get(name, 0) for name in added]))  # noqa: B023
            if constant is None:
                shares = [share and solved[target] * share for share, target in zip(shares, chain.target, strict=True)]
            elif constant != 1:
                shares = [share and constant * share for share in shares]
            rewards[lower] = (
                [a + b for a, b in zip(rewards[lower], shares, strict=True)] if lower in rewards else shares
            )
    return solved[0] if constant is None else constant


def _totals(
    chain: Graph, rewards: Sequence[Amount], payoffs: Mapping[int, Any], meter: Meter | None, budget: Budget
) -> tuple[Any, Meter | None]:
    """The mean total from each node. Once the meter has run out there is none, and the rest is bounded."""
    try:
        if meter:
            return Solution(chain, rewards, payoffs, meter).mean, meter
    except TooMuchWork:
        pass
    return Bounds(chain, rewards, payoffs, budget.work), None


def _expansions(monomial: Monomial) -> Iterator[tuple[Monomial, int, Monomial]]:
    """The lower terms in a product of (T + gain)s: what is left of T, how often, and the gains that multiply it."""
    powers = Counter(monomial)
    for taken in product(*[range(power + 1) for power in powers.values()]):
        if any(taken):
            added = Counter(dict(zip(powers, taken, strict=True)))
            ways = math.prod(map(math.comb, powers.values(), taken))
            yield tuple(sorted((powers - added).elements())), ways, tuple(added.elements())
