"""One equation for each position of a small chain, and their solution, as a teacher would write them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from oddsmith._exact.graph import ENDED
from oddsmith._exact.linear import Meter
from oddsmith._exact.solver import Solution
from oddsmith._exact.tallies import Judged
from oddsmith._exact.turn_tree import Listing
from oddsmith._explain.steps import Math, Power, Ratio, Step, Symbol, equal, joined, number, rows
from oddsmith._rules.turns import START, state_of
from oddsmith._values import Number, named_parts, shortened, written

_MOST_EQUATIONS, _MOST_TERMS, _SHORT_INDEX, _LONGEST_NUMBER = 16, 14, 16, 10**24


def position_names(positions: Sequence[Any]) -> list[str]:
    """Each position in terms of the fields that tell it from the others."""
    states = [state_of(position) for position in positions]
    parts = [named_parts(state) or {"": state} for state in states]
    differing = {name for each in parts for name in each if any(other.get(name) != each[name] for other in parts)}
    several_kinds = len(set(map(type, states))) > 1
    return [
        " ".join(
            [type(state).__name__] * several_kinds
            + [f"{name}={written(value)}".removeprefix("=") for name, value in each.items() if name in differing]
        )
        for state, each in zip(states, parts, strict=True)
    ]


class Equations:
    """x(position) = what the turn adds + Σ chance × x(next position), with x given at the ends."""

    def __init__(
        self,
        listing: Listing,
        judged: Judged,
        payoffs: Mapping[int, Number],
        factors: Mapping[str, Number],
        letter: str,
        counting: Mapping[int, int] | None = None,
    ) -> None:
        """With `counting`, what a turn adds counts only in the games that go on to the ends at which that is 1."""
        self.listing, self.judged, self.letter = listing, judged, letter
        self.graph = graph = judged.graph
        self.rewards = graph.per_edge(lambda gain: sum(factor * gain.get(name, 0) for name, factor in factors.items()))
        if counting:
            shares = Solution(graph, [0] * len(graph.weight), counting, Meter(2_000_000)).mean
            self.rewards = [reward * shares[target] for reward, target in zip(self.rewards, graph.target, strict=True)]
        self.values = Solution(graph, self.rewards, payoffs, Meter(2_000_000)).mean
        # A position from which every game scores the same needs no equation.
        settled: set[int] = set()
        for nodes in graph.components:
            edges = [edge for node in nodes for edge in graph.edges(node)]
            beyond = {graph.target[edge] for edge in edges} - set(nodes)
            alike = len({self.values[node] for node in beyond}) < 2 and not any(self.rewards[edge] for edge in edges)
            if alike and beyond <= settled:
                settled.update(nodes)
        self.root = 0
        while (
            len(edges_on := graph.edges(self.root)) == 1 and not self.rewards[edges_on[0]] and self.root not in settled
        ):
            self.root = graph.target[edges_on[0]]
        self.open = [node for node in range(self.root, len(graph)) if node not in settled]
        self.symbols = self._symbols()

    @property
    def answer(self) -> Number:
        """The value at the start."""
        return self.values[0]

    def _symbols(self) -> dict[int, Symbol]:
        later = [node for node in self.open if self.graph.label[node] is not START]
        names = dict(zip(later, position_names([self.graph.label[node] for node in later]), strict=True))
        self.names = {
            node: f"{name} {self.judged.so_far(node)}".strip() for node, name in names.items() if node != self.root
        }
        short = all(0 < len(name) <= _SHORT_INDEX for name in self.names.values())
        self.needs_legend = not short
        indexes = self.names if short else {node: str(index) for index, node in enumerate(self.names, 1)}
        return {node: Symbol(self.letter, indexes.get(node, "")) for node in self.open}

    def _parts(self, node: int) -> tuple[Number, list[tuple[Ratio, Number, int | None]]]:
        """What the turn always adds; and each chance, unreduced, with what else it adds and where it leads."""
        graph, edges = self.graph, self.graph.edges(node)
        whole = math.lcm(
            *[math.prod(of for _, of in self.listing.odds()) for _ in self.listing.paths(graph.label[node])]
        )
        scale = Fraction(whole, sum(graph.weight[edge] for edge in edges))
        rewards = {self.rewards[edge] for edge in edges}
        always = rewards.pop() if len(rewards) == 1 else 0
        merged: dict[tuple[Number, int | None], int] = {}
        for edge in edges:
            target, extra = graph.target[edge], self.rewards[edge] - always
            key = (extra, target) if target in self.symbols else (extra + self.values[target], None)
            merged[key] = merged.get(key, 0) + int(graph.weight[edge] * scale)
        ordered = sorted(
            merged.items(),
            key=lambda item: (item[0][1] is not None, item[0][1] == node, -item[0][0] * (self.letter != "e")),
        )
        return always, [(Ratio(top, whole), extra, target) for (extra, target), top in ordered]

    def _side(self, node: int, *, solved: bool = False, leaving: bool = False) -> Math:
        """The right of a node's equation: perhaps with values for the unknowns, or without the term for staying put."""
        always, parts = self._parts(node)
        terms: list[Math] = [(number(always),)] if always else []
        for chance, extra, target in parts:
            later: list[Math] = (
                [] if target is None else [(number(self.values[target]) if solved else self.symbols[target],)]
            )
            if leaving and target == node:
                later = []
            inner = [(number(extra),)] * (bool(extra) or not later) + later
            if inner == [(number(0),)] and (solved or always):
                continue
            body = inner[0] if len(inner) == 1 else ("(", *joined("+", inner), ")")
            terms.append(
                body
                if chance.top == chance.bottom
                else (chance,)
                if solved and body == (number(1),)
                else (chance, "×", *body)
            )
        if len(terms) > _MOST_TERMS:
            terms = [*terms[: _MOST_TERMS - 2], ("…",), terms[-1]]
        return joined("+", terms) or (number(0),)

    def _staying(self, node: int) -> Ratio | None:
        tops = [chance for chance, _, target in self._parts(node)[1] if target == node]
        return Ratio(sum(chance.top for chance in tops), tops[0].bottom) if tops else None

    def steps(self, meaning: str) -> Iterator[Step]:
        """`meaning` completes "Let p be ..."."""
        if not self.open:
            yield Step(
                "The answer is the same in every game", lines=(equal((Symbol(self.letter),), (number(self.answer),)),)
            )
            return
        large = len(self.open) > _MOST_EQUATIONS or any(
            self.values[node].denominator > _LONGEST_NUMBER for node in self.open
        )
        shown = self.open
        if large:  # As many as name only a few positions.
            terms = accumulate(len(self.graph.edges(node)) for node in shown[:3])
            shown = shown[: max(1, sum(count <= _MOST_TERMS for count in terms))]
        text = f"Let {self.letter} be {meaning}."
        if len(self.open) > 1:
            text += " Each position has its own: go through where the next turn can lead, and weigh each by its chance."
        if large:
            text += f" There are {len(self.open):,} such equations, of which only the first are shown."
        lines = tuple(equal((self.symbols[node],), self._side(node)) for node in shown)
        used = [node for node in self.names if any(self.symbols[node] in line for line in lines)]
        legend = rows(("Name", "Position"), *((self.symbols[node], shortened(self.names[node], 70)) for node in used))
        title = "One equation for each position" if len(self.open) > 1 else "The equation"
        yield Step(title, text, legend if used and self.needs_legend else (), lines=lines)
        if large:
            yield Step(
                "Solve them", "Work backwards from the end, solving together any positions that lead to each other."
            )
        else:
            yield from self._solving()

    def _solving(self) -> Iterator[Step]:
        repeats: list[Math] = []
        series: list[Math] = []
        others: list[Math] = []
        together = False
        for nodes in self.graph.components:
            for node in sorted(set(nodes) & self.symbols.keys()) if self.graph.owner[nodes[0]] != ENDED else ():
                symbol, value = (self.symbols[node],), (number(self.values[node]),)
                if len(nodes) > 1:
                    together = True
                    others.append(equal(symbol, value))
                elif stay := self._staying(node):
                    once = self._side(node, solved=True, leaving=True)
                    once = ("(", *once, ")") if len(once) > 1 else once
                    times: Math = () if once == (number(1),) else (*once, "×")
                    repeats.append(equal(symbol, (*once, "÷", "(", number(1), "−", stay, ")"), value))
                    sums = joined("+", [(number(1),), (stay,), (Power(stay, 2),), ("…",)])
                    series.append(equal(symbol, (*times, "(", *sums, ")") if times else sums, value))
                    others += repeats[-1:] * bool(others)
                else:
                    others.append(equal(symbol, self._side(node, solved=True), value))
        if repeats:
            text = "Where a turn can leave the position as it was, its unknown is on both sides. Gather it on the left."
            yield Step("Positions that repeat", text, lines=tuple(repeats))
            text = "Or count the repeats: none, one, two and so on. That is a geometric series, with the same sum."
            yield Step("The same, as geometric series", text, lines=tuple(series))
        if rest := tuple(line for line in others if line not in repeats):
            text = (
                "Some positions lead round to each other, so their equations are solved together." if together else ""
            )
            known = "Put each value into the equations that lead to it: this is conditioning on the next turn."
            yield Step(
                "Work backwards" if len(self.open) > 1 else "Work it out",
                text or known * (len(self.open) > 1),
                lines=rest,
            )
