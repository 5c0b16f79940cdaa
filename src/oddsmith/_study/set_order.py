"""Finds results that depend on the order of a set, by playing the game with its sets in other orders.

Python orders a set of text or of objects differently in each run, so such a result has no one answer.
"""

import numbers
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._exact.explorer import Explorer
from oddsmith._rules.faults import Fault, Place
from oddsmith._rules.game import changed_rules
from oddsmith._rules.plays import play
from oddsmith._rules.set_sites import arranging_sets, read_again
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End
from oddsmith._sampling.stream import Stream
from oddsmith._values import Number, order
from oddsmith._words import turn_mistakes

Shuffle = Callable[[list[Hashable]], Sequence[Hashable]]
_Totals = frozenset[tuple[str, Number]]
_SHUFFLES: tuple[Shuffle, ...] = (lambda items: items[::-1], lambda items: [*items[1:], items[0]])
_TURNS_TO_GLANCE, _TURNS_TO_COMPARE, _LONGEST_GAME, _STEPS, _MOST_SITES = 100, 1_500, 300, 20_000, 12
_USES_TO_TRUST = 100
"""A set whose order changed no game in so many uses is let through without a proof, which takes longer."""


def _is_steady(value: object) -> bool:
    """Whether a value has the same hash in every run, as numbers do and text does not."""
    if isinstance(value, tuple | frozenset):
        return all(map(_is_steady, value))
    return isinstance(value, numbers.Number)


class _Endings(NamedTuple):
    """The chance of each row of results among the games followed to their end, and the chance of all other games."""

    chances: Mapping[Hashable, float]
    unknown: float

    def rules_out(self, other: "_Endings") -> bool:
        """Whether some row is likelier here than it can be there, however the other's unknown games end."""
        return any(chance > other.chances.get(row, 0) + other.unknown + 1e-9 for row, chance in self.chances.items())


class _Search:
    """Compares play in which every set is sorted with play in which the set at one place is shuffled."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        self._setup, self._seats = setup, seats
        self.sites: dict[Place, bool] = {}
        """Each place at which a set was gone through, and whether its order can change from run to run."""
        self.uses: Counter[Place] = Counter()
        """How often each was gone through with two or more items in it."""
        self._reads_again = True

    @contextmanager
    def _arranged(self, site: Place | None, shuffle: Shuffle) -> Iterator[tuple[Setup, Mapping[str, Seat]]]:
        """The game and its seats, with the sets arranged."""

        def arrangement(place: Place, items: frozenset[Hashable]) -> Sequence[Hashable]:
            self.sites[place] = self.sites.get(place) or not _is_steady(items)
            self.uses[place] += site is None and len(items) > 1
            in_order = sorted(items, key=order)
            return shuffle(in_order) if place == site else in_order

        setup, seats = self._setup, self._seats
        with arranging_sets(setup.memory.functions, arrangement):
            if self._reads_again:
                uses = self.uses.total()
                with suppress(OddsmithError):
                    if again := read_again(type(setup.game)):
                        game = again(**changed_rules(setup.game))
                        setup, seats = (
                            Setup.of(game, setup.at, setup.budget, lenient=True),
                            dict.fromkeys(setup.players),
                        )
                if site is None and self.uses.total() == uses:  # Reading the file goes through no set.
                    self._reads_again, setup, seats = False, self._setup, self._seats
            yield setup, seats

    def rows(self, turns: int, site: Place | None = None, shuffle: Shuffle = list) -> list[object]:
        """The results of the same seeded games every time, until about so many turns have been played."""
        rows: list[object] = []
        with self._arranged(site, shuffle) as (setup, seats), suppress(OddsmithError):
            while turns > 0:
                played = play(setup, seats, Stream(0, len(rows)), turns=_LONGEST_GAME).turns
                tallies: Counter[str] = Counter()
                for turn in played:
                    tallies.update(turn.tallies)
                end = played[-1].outcome
                rows.append((end.results, tallies) if isinstance(end, End) else None)
                turns -= sum(turn.size for turn in played)
        return rows

    def endings(self, site: Place | None = None, shuffle: Shuffle = list) -> _Endings:
        """How the game ends, as far as can be found quickly."""
        ended: dict[Hashable, float] = {}
        with self._arranged(site, shuffle) as (setup, seats), suppress(OddsmithError):
            for row, chance in _games_ending(setup, seats):
                ended[row] = ended.get(row, 0) + chance
        return _Endings(ended, 1 - sum(ended.values()))

    def changes_games(self, site: Place, usual: list[object]) -> bool:
        """Whether the order at a place changes the games that a seed gives."""
        others = (self.rows(_TURNS_TO_COMPARE, site, shuffle) for shuffle in _SHUFFLES)
        return any(row != again for other in others for row, again in zip(usual, other, strict=False))

    def changes_chances(self, site: Place, usual: _Endings) -> bool:
        """Whether the order at a place is proved to change the chance of some results."""
        others = (self.endings(site, shuffle) for shuffle in _SHUFFLES)
        return any(other.rules_out(usual) or usual.rules_out(other) for other in others)


def _games_ending(setup: Setup, seats: Mapping[str, Seat]) -> Iterator[tuple[Hashable, float]]:
    """Rows of results with their chances, from carrying each position's chance forwards a turn at a time."""
    explorer = Explorer(setup, seats, replace(setup.budget, turn_paths=_STEPS), needs_fractions=False)
    graph, steps = explorer.graph, 0
    going: dict[tuple[int, _Totals], float] = {(explorer.place(START), frozenset()): 1.0}
    while going and steps + explorer.listing.paths_listed < _STEPS:
        node, totals = next(iter(going))
        chance = going.pop((node, totals))
        if not graph.edges(node):
            explorer.expand(node)
        whole = sum(graph.weight[edge] for edge in graph.edges(node))
        for edge in graph.edges(node):
            target, added = graph.target[edge], _added(totals, graph.gains[graph.gain[edge]])
            share = chance * (graph.weight[edge] / whole)
            if isinstance(end := graph.label[target], End):
                yield (frozenset(end.results.items()), added), share
            else:
                going[target, added] = going.get((target, added), 0) + share
            steps += 1


def _added(totals: _Totals, gain: Mapping[str, Number]) -> _Totals:
    summed = dict(totals)
    for name, amount in gain.items():
        summed[name] = summed.get(name, 0) + amount
    return frozenset((name, total) for name, total in summed.items() if total)


def _wrong_chances(site: Place, can_change: bool) -> Fault:
    return Fault(*(turn_mistakes.SET_CHANGES_CHANCES if can_change else turn_mistakes.STEADY_SET_CHANGES_CHANCES), site)


def refuse_set_order(setup: Setup, seats: Mapping[str, Seat]) -> None:
    """A quick search, before any work, for a set whose order would give another answer in another run."""
    search = _Search(setup, seats)
    search.rows(_TURNS_TO_GLANCE)
    if not any(search.sites.values()):
        return
    usual = search.rows(_TURNS_TO_COMPARE)
    for site in [site for site, can_change in search.sites.items() if can_change][:_MOST_SITES]:
        is_suspect = search.uses[site] < _USES_TO_TRUST or search.changes_games(site, usual)
        if is_suspect and search.changes_chances(site, search.endings()):
            raise _wrong_chances(site, True)


def set_order_faults(setup: Setup, seats: Mapping[str, Seat]) -> Iterator[Fault]:
    """A longer search, which also reports a set whose order changes only which games a seed gives."""
    search = _Search(setup, seats)
    rows, endings = search.rows(_TURNS_TO_COMPARE), search.endings()
    for site, can_change in list(search.sites.items())[:_MOST_SITES]:
        if search.changes_chances(site, endings):
            yield _wrong_chances(site, can_change)
        elif can_change and search.changes_games(site, rows):
            yield Fault(*turn_mistakes.SET_CHANGES_GAMES, site)
