"""Follows the totals of tallies, as far as a question needs them, by copying nodes once for each total."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from oddsmith._budget import Budget, flag_hint
from oddsmith._errors import NoTheory, OverBudget
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.polynomials import Polynomial, Undecided
from oddsmith._progress import report

Judge = Callable[[Any, Mapping[str, Any]], Any]
"""Gives a value to an end, from its label and its results. It may raise Undecided."""
_FIRST_WINDOW, _WIDEST_WINDOW, _MOST_STEPS = 16, 4_096, 20_000
_LARGEST_WINDOWED_GRAPH = 100_000


@dataclass(frozen=True)
class Judged:
    """A graph with a value at each end, except at those that are `open` because a tally went out of sight."""

    graph: Graph
    values: dict[int, Any]
    open: dict[int, Undecided]
    so_far: Callable[[int], str]
    """The totals at a node, in words, of the tallies that are being followed."""


class _Tally:
    """How far one tally is followed. One that never turns back stays at `cap`; any other is lost beyond it."""

    def __init__(self, name: str, graph: Graph, looping: set[str]) -> None:
        amounts: list[Any] = [gain.get(name, 0) for gain in graph.gains]
        self.name = name
        self.direction = 1 if min(amounts) >= 0 else -1 if max(amounts) <= 0 else 0
        self.step = max(map(abs, amounts))
        self.finite = name not in looping
        self.cap: Any = 0

    def after(self, total: Any, amount: Any) -> Any:
        if total is None or abs(total := total + amount) < self.cap:
            return total
        return self.cap * self.direction if self.direction else None

    def value(self, total: Any) -> Any:
        if total is not None and abs(total) < self.cap:
            return total
        span = {1: (total, math.inf), -1: (-math.inf, total), 0: (-math.inf, math.inf)}[self.direction]
        return Polynomial({(self.name,): 1}, {self.name: span})

    def in_words(self, total: Any) -> str:
        sign = "=" if total is not None and abs(total) < self.cap else "≥" if self.direction > 0 else "≤"
        return f"{self.name}{sign}{total}"

    def cap_for(self, need: Any) -> Any:
        """A cap that may decide what the present one did not."""
        if self.direction and need and self.cap < need <= self.step * _MOST_STEPS:
            return need
        return math.inf if self.finite else self.cap


def judgements(graph: Graph, judge: Judge, budget: Budget) -> Iterator[Judged]:
    """Follow just enough to judge every end. If some stay open, each further item looks twice as far."""
    looping = {
        name
        for nodes in (graph.components if graph.tallies else ())
        if graph.loops(nodes)
        for gain in {graph.gain[edge] for _, edge in graph.inner_edges(nodes)}
        for name in graph.gains[gain]
    }
    tallies = {name: _Tally(name, graph, looping) for name in sorted(graph.tallies)}
    window = _FIRST_WINDOW
    while True:
        judged = _judge_all(graph, list(tallies.values()), judge, budget)
        needs = {(name, need) for undecided in judged.open.values() for name, need in undecided.needs.items()}
        for name in sorted(graph.rough.intersection(name for name, _ in needs)):
            raise NoTheory(f"The tally {name} adds floats with no exact meaning, so rounding could decide this.")
        caps = sorted((tallies[name].cap_for(need), name) for name, need in needs)
        if any(cap > tallies[name].cap for cap, name in caps):
            for cap, name in caps:
                tallies[name].cap = cap
            continue
        yield judged
        if (
            not needs
            or window > _WIDEST_WINDOW
            or (window > _FIRST_WINDOW and len(judged.graph) > _LARGEST_WINDOWED_GRAPH)
        ):
            return
        for name, _ in needs:
            tallies[name].cap = max(tallies[name].cap, tallies[name].step * window)
        window *= 2


def _judge_all(graph: Graph, tallies: list[_Tally], judge: Judge, budget: Budget) -> Judged:
    followed = [tally for tally in tallies if tally.cap]
    unknowns = {tally.name: tally.value(0) for tally in tallies if not tally.cap}
    graph, pairs = _unfolded(graph, followed, budget) if followed else (graph, [])

    def totals(node: int) -> Iterator[tuple[_Tally, Any]]:
        return zip(followed, pairs[node][1] if followed else (), strict=True)

    judged = Judged(graph, {}, {}, lambda node: " ".join(tally.in_words(total) for tally, total in totals(node)))
    for node in graph.ends:
        label = graph.label[node]
        results = {**label.results, **unknowns}
        results.update((tally.name, tally.value(total)) for tally, total in totals(node))
        try:
            judged.values[node] = judge(label, results)
        except Undecided as undecided:
            judged.open[node] = undecided.with_traceback(None)
    return judged


def _unfolded(graph: Graph, followed: list[_Tally], budget: Budget) -> tuple[Graph, list[tuple[int, tuple[Any, ...]]]]:
    """The graph of (node, totals), and that pair for each of its nodes."""
    wide = Graph(graph.gains)
    wide.rough = graph.rough
    pairs: list[tuple[int, tuple[Any, ...]]] = [(0, (0,) * len(followed))]
    copies = {pairs[0]: wide.add(graph.label[0])}
    sums: dict[tuple[tuple[Any, ...], int], tuple[Any, ...]] = {}
    for copy, (node, totals) in enumerate(pairs):
        if graph.owner[node] == ENDED:
            continue
        edges = []
        for edge in graph.edges(node):
            target, gain = graph.target[edge], graph.gain[edge]
            after = sums.get((totals, gain)) if gain else totals
            if after is None:
                added = graph.gains[gain]
                after = tuple([t.after(n, added.get(t.name, 0)) for t, n in zip(followed, totals, strict=True)])
                sums[totals, gain] = after
            if (pair := (target, after)) not in copies:
                copies[pair] = wide.add(graph.label[target])
                pairs.append(pair)
            edges.append((copies[pair], gain, graph.weight[edge]))
        wide.link(copy, graph.owner[node], zip(*edges, strict=True))
        if not copy % 4096:
            report("Following the tallies", copy)
        for limit, size in (("states", len(wide) // 2), ("paths", len(wide.weight))):
            if size > getattr(budget, limit):
                names = " and ".join(tally.name for tally in followed)
                raise OverBudget(f"Following every total of {names} takes too many {limit}{flag_hint(limit)}.")
    return wide, pairs
