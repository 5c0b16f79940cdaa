"""Bounds a chance in a game whose paths or positions never run out, by following only the likeliest.

The nodes that were not followed become ends, and c is the chance of stopping at one. Whatever would have happened
after that, an event with chance a among the games that were followed has

    a ≤ P(event) ≤ a + c,

and if a condition has chance g there, and a is that of both, then a / (g + c) ≤ P(event | it) ≤ (a + c) / (g + c).

No such bound holds for a mean, since one game that was cut off could be worth any amount.
"""

import heapq
import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from oddsmith._budget import Budget
from oddsmith._errors import Boundless, NoTheory
from oddsmith._exact.amounts import Amount, Interval, clipped, ends_of, total
from oddsmith._exact.chains import Endless, absorbing
from oddsmith._exact.distributions import distribution
from oddsmith._exact.graph import CHANCE, Graph
from oddsmith._exact.means import USELESS, chance_of, mean
from oddsmith._exact.outlooks.explorer import OutlookExplorer
from oddsmith._exact.outlooks.marks import Marks
from oddsmith._exact.theory import Theory, table_of, theory_of
from oddsmith._frontier.doubt import Doubt
from oddsmith._questions.syntax import Query
from oddsmith._rules.reach import Saved
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End
from oddsmith._values import Number

_SMALL_ENOUGH, _WORTH_A_ROW = Fraction(1, 10**18), Fraction(1, 10**9)
_FIRST_RUNS, _MOST_RUNS, _MOST_WORK, _MOST_ARITHMETIC, _MOST_CALLS = 50, 40_000, 1_200_000, 150_000, 250
_MOST_MEGABYTES = 8
_LARGE_LOOP, _LARGEST_LOOP, _PROMISING = 500, 2_500, Fraction(1, 20)
"""Solving a loop takes longer than listing it, so a large one is made larger only if little is being cut off."""


class Likeliest(NamedTuple):
    """The games that were followed, as a chain, and the most that the chance of all the others can be."""

    explorer: OutlookExplorer
    chain: Graph
    cut_off: Number


def likeliest_games(setup: Setup, seats: Mapping[str, Seat]) -> Likeliest | None:
    """None if too much would be cut off, or if a player with no seat has a choice to make."""
    marks, saved = Marks(setup), Saved(setup.memory.reach_now())
    for tried in [marks, None] if marks else [None]:
        try:
            return _followed(OutlookExplorer(setup, seats, tried))
        except Doubt:
            saved.restore()
    return None


def _followed(explorer: OutlookExplorer) -> Likeliest | None:
    """Dijkstra's search, by the chance of the likeliest way to each node, in rounds that double the work."""
    waiting, due = [(0.0, explorer.place(START))], _FIRST_RUNS
    budget = quick(explorer.budget)
    while True:
        with explorer.marked():
            while waiting and explorer.listing.paths_listed < due and not _is_spent(explorer):
                if not _follow_next(explorer, waiting):
                    return None
        chain, cut = _as_a_chain(explorer.graph)
        cut_off = ends_of(chance_of(chain, cut, budget))[1] if cut else 0
        is_knotty = max(map(len, chain.components)) > (_LARGEST_LOOP if cut_off < _PROMISING else _LARGE_LOOP)
        if cut_off <= _SMALL_ENOUGH or not waiting or due >= _MOST_RUNS or is_knotty or _is_spent(explorer):
            explorer.verify()
            return Likeliest(explorer, chain, cut_off) if cut_off <= USELESS else None
        due = min(3 * due, _MOST_RUNS)


def _is_spent(explorer: OutlookExplorer) -> bool:
    return explorer.work >= _MOST_WORK or explorer.megabytes > _MOST_MEGABYTES


def _follow_next(explorer: OutlookExplorer, waiting: list[tuple[float, int]]) -> bool:
    """Follow the likeliest node that is waiting. Gives False if it is a player's choice."""
    graph = explorer.graph
    rarity, node = heapq.heappop(waiting)
    deepest = min(_MOST_CALLS, explorer.budget.turn_calls)
    is_too_deep = node in explorer.ways and len(explorer.ways[node].inputs) >= deepest
    try:
        if graph.edges(node) or is_too_deep or not explorer.follow(node, _MOST_RUNS):
            return True
    except Boundless:  # A rule sheet has a limit of its own on how far a number may go.
        return True
    whole = math.log(graph.total_weight(node))
    for edge in graph.edges(node):
        target = graph.target[edge]
        if not graph.edges(target) and type(graph.label[target]) is not End:
            heapq.heappush(waiting, (rarity + whole - math.log(graph.weight[edge]), target))
    return graph.owner[node] == CHANCE


def _as_a_chain(graph: Graph) -> tuple[Graph, list[int]]:
    """The graph so far, and its ends that were cut off. To a question, those are games that never end."""
    chain, stopped = graph.restricted(graph.edges), Endless(graph, ())
    for node in chain.ends:
        if type(chain.label[node]) is not End:
            chain.label[node] = stopped
    chain = absorbing(chain)
    return chain, [node for node in chain.ends if chain.label[node] is stopped]


def quick(budget: Budget) -> Budget:
    """The answer will be bounded anyway, so fractions are not worth waiting for."""
    return replace(budget, work=min(budget.work, _MOST_ARITHMETIC))


def bounded_chance(games: Likeliest, query: Query) -> Theory:
    """A chance, or a table of chances. Raises NoTheory if a condition is too rare beside what was cut off."""
    chain, cut_off, budget = games.chain, games.cut_off, quick(games.explorer.budget)

    def chance(asked: Query) -> Amount:
        found = mean(chain, asked, budget, games.explorer.schema.tallies)
        assert not isinstance(found, float)
        return found

    kept: Number = 1
    if query.given:  # Here the share of the games that count is what matters.
        counted, _ = ends_of(chance(Query(query.text, "P", query.given)))
        cut_off = Fraction(cut_off) / (counted + cut_off)
        kept = 1 - cut_off
    if cut_off > USELESS:
        raise NoTheory

    def widened(amount: Amount) -> Amount:
        return clipped(amount * Interval(kept, 1) + Interval(0, cut_off), 0, 1)

    if query.measure == "Dist":
        rows, _ = distribution(chain, query, budget)
        rows = {value: widened(each) for value, each in rows.items() if ends_of(each)[1] >= _WORTH_A_ROW}
        theory = table_of(rows, clipped(1 - total(rows.values()), 0, 1))
    else:
        theory = theory_of(widened(chance(query)))
    return replace(theory, cut_off=math.nextafter(float(cut_off), 1))
