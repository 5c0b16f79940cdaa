"""The sample space of a whole small game, or else of its first roll, as a teacher would draw it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from oddsmith._exact.turn_tree import Listing
from oddsmith._explain.steps import Math, Ratio, Step, equal, joined, reducing, rows
from oddsmith._rules.turns import START, End, Event
from oddsmith._values import shortened, written

_MOST_IN_A_TREE, _LONGEST_SIDE, _MOST_PATHS, _MOST_GROUPS, _MOST_TURNS = 30, 12, 50_000, 24, 12


class Way(NamedTuple):
    """One way for play to go: each event with its chance, the tallies, and where it has got to."""

    events: tuple[tuple[Event, Ratio], ...]
    tallies: Mapping[str, Any]
    outcome: Any

    @property
    def chance(self) -> Ratio:
        return Ratio(*(math.prod(getattr(ratio, part) for _, ratio in self.events) for part in ("top", "bottom")))


Verdict = Callable[[Way], tuple[str, bool]]
"""What to write for a way, and whether it counts towards the answer."""


def onward(listing: Listing, way: Way) -> Iterator[Way]:
    """Each way through the next turn. Events that could not have gone otherwise are left out."""
    for outcome in listing.paths(way.outcome):
        turn = listing.turn()
        events = [
            (event, Ratio(*odds)) for event, odds in zip(turn.events, listing.odds(), strict=True) if odds[0] != odds[1]
        ]
        tallies = Counter(way.tallies)
        tallies.update(turn.tallies)
        yield Way((*way.events, *events), tallies, outcome)


def sample_space(listing: Listing) -> list[Way]:
    """Every way for a small game to go, or else the ways through its first turn that has any chance in it."""
    ways, first = [Way((), {}, START)], None
    for _ in range(_MOST_TURNS):
        grown = (each for way in ways for each in ([way] if isinstance(way.outcome, End) else onward(listing, way)))
        ways = list(islice(grown, _MOST_PATHS if first is None else _LONGEST_SIDE**3))
        if len(ways) in (_MOST_PATHS, _LONGEST_SIDE**3 if first else 0):
            break
        if all(isinstance(way.outcome, End) for way in ways):
            return ways if len(ways) > 1 else []
        first = first or (ways if len(ways) > 1 else None)
    return first or []


def is_whole(ways: list[Way]) -> bool:
    """Whether these ways are all that the game has."""
    return bool(ways) and all(isinstance(way.outcome, End) for way in ways)


def counted_out(ways: list[Way], among: list[Way]) -> Ratio:
    """The chance of some ways, out of the least total that all of them go into."""
    whole = math.lcm(*[way.chance.bottom for way in among])
    return Ratio(sum(way.chance.top * (whole // way.chance.bottom) for way in ways), whole)


def drawn(ways: list[Way], verdict: Verdict) -> Step:
    """A grid for two even calls, a tree for a few paths, and counts for many."""
    title = "The sample space" if is_whole(ways) else "The sample space of the first turn"
    return _grid(title, ways, verdict) or (_tree if len(ways) <= _MOST_IN_A_TREE else _counts)(title, ways, verdict)


def _pair(way: Way) -> tuple[Any, ...]:
    values = [event.value for event, _ in way.events]
    return tuple(values[0]) if len(values) == 1 and way.events[0][0].call == "dice" else tuple(values)


def _grid(title: str, ways: list[Way], verdict: Verdict) -> Step | None:
    cells = {_pair(way): way for way in ways if len(_pair(way)) == 2 and all(type(each) is int for each in _pair(way))}
    downs, acrosses = (sorted({pair[side] for pair in cells}) for side in (0, 1))
    even = {way.chance for way in ways} == {Ratio(1, len(ways))} and len(downs) * len(acrosses) == len(cells) == len(
        ways
    )
    if not even or not 2 < max(len(downs), len(acrosses)) <= _LONGEST_SIDE:
        return None
    verdicts = {pair: verdict(way) for pair, way in cells.items()}
    table = rows(
        ("", *map(str, acrosses)), *((str(down), *(verdicts[down, across][0] for across in acrosses)) for down in downs)
    )
    places = product(enumerate(downs, 1), enumerate(acrosses, 1))
    marked = frozenset((row, column) for (row, down), (column, across) in places if verdicts[down, across][1])
    text = f"The first number is down the side and the second across the top. All {len(ways)} pairs are equally likely."
    return Step(title, text + (f" The {len(marked)} that are marked count." if marked else ""), table, marked)


def _path(way: Way) -> str:
    return shortened(", ".join(str(event) for event, _ in way.events), 70)


def _tree(title: str, ways: list[Way], verdict: Verdict) -> Step:
    verdicts = list(map(verdict, ways))

    def chance(way: Way) -> Math:
        return equal(joined("×", [(ratio,) for _, ratio in way.events] or [("1",)]), (way.chance,))

    table = rows(
        ("Branch", "Chance", "Leads to"), *((_path(w), chance(w), v[0]) for w, v in zip(ways, verdicts, strict=True))
    )
    marked = frozenset((row, 2) for row, (_, counts) in enumerate(verdicts, 1) if counts)
    text = "Each row is a branch of the tree. Multiply the chances along it."
    return Step(title, text + (" The marked ones count." if marked else ""), table, marked)


def _counts(title: str, ways: list[Way], verdict: Verdict) -> Step:
    groups: dict[tuple[str, bool], list[Way]] = {}
    for way in ways:
        groups.setdefault(verdict(way), []).append(way)
    if len(groups) > _MOST_GROUPS and any(counts for _, counts in groups):
        merged: dict[tuple[str, bool], list[Way]] = {}
        for (_, counts), members in groups.items():
            merged.setdefault(("yes" if counts else "no", counts), []).extend(members)
        groups = merged
    listed = list(groups.items())[:_MOST_GROUPS]

    def chance(members: list[Way]) -> Math:
        return reducing(counted_out(members, ways))

    table = rows(
        ("Leads to", "Branches", "Chance", "For example"),
        *((name, f"{len(members):,}", chance(members), _path(members[0])) for (name, _), members in listed),
    )
    text = f"There are {len(ways):,} branches, gathered here by where they lead."
    more = f" Only the first {_MOST_GROUPS} of {len(groups):,} groups are shown." if len(groups) > len(listed) else ""
    return Step(title, text + more, table, frozenset((row, 0) for row, (key, _) in enumerate(listed, 1) if key[1]))


def in_brief(value: Any) -> str:
    """A value, short enough for a cell."""
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else shortened(written(value), 24)
