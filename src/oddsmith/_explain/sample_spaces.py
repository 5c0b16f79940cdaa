"""The sample space of a whole small game, or else of its first roll, as a teacher would draw it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from oddsmith._exact.turn_tree import Listing
from oddsmith._explain.position_names import PositionName, position_names
from oddsmith._explain.steps import Ratio, Step, equal, in_brief, joined, reducing, rows
from oddsmith._questions.evaluation import evaluate, holds
from oddsmith._questions.syntax import Query
from oddsmith._rules.turns import START, End, Event
from oddsmith._values import Number, Results, shortened
from oddsmith._words import workings

_MOST_IN_A_TREE, _LONGEST_SIDE, _MOST_GROUPS, _MOST_TURNS = 30, 12, 24, 12
_MOST_IN_FIRST_TURN, _MOST_IN_WHOLE_GAME = 50_000, _LONGEST_SIDE**3


class Way(NamedTuple):
    """One way for play to go: its events and their chances, its tallies, and the position or End that it is at."""

    events: tuple[Event, ...]
    chances: tuple[Ratio, ...]
    tallies: Mapping[str, Number]
    outcome: object

    @property
    def chance(self) -> Ratio:
        """The product of its chances, not reduced."""
        return Ratio(math.prod(each.top for each in self.chances), math.prod(each.bottom for each in self.chances))

    @property
    def results(self) -> Results:
        """Its tallies, and the fields of its End if it has one."""
        return {**self.tallies, **self.outcome.results} if isinstance(self.outcome, End) else self.tallies


class _Verdict(NamedTuple):
    """What to write for a way, and whether it counts towards the answer."""

    text: str
    counts: bool = False


def sample_space(listing: Listing) -> list[Way]:
    """Every way for a small game to go, or else the ways through its first turn that has any chance in it."""
    ways = [Way((), (), {}, START)]
    first_turn: list[Way] = []
    for _ in range(_MOST_TURNS):
        most = _MOST_IN_WHOLE_GAME if first_turn else _MOST_IN_FIRST_TURN
        ways = list(islice(chain.from_iterable(_onward(listing, way) for way in ways), most))
        if len(ways) == most:
            break
        if len(ways) > 1 and not first_turn:
            first_turn = ways
        if is_whole(ways):
            return ways if len(ways) > 1 else []
    return first_turn


def _onward(listing: Listing, way: Way) -> Iterator[Way]:
    """Each way through the next turn, if there is one. Events that could not have gone otherwise are left out."""
    if isinstance(way.outcome, End):
        yield way
        return
    for outcome in listing.paths(way.outcome):
        turn = listing.turn()
        events, chances, tallies = way.events, way.chances, dict(way.tallies)
        for event, (weight, total) in zip(turn.events, listing.odds(), strict=True):
            if weight != total:
                events, chances = (*events, event), (*chances, Ratio(weight, total))
        for name, amount in turn.tallies.items():
            tallies[name] = tallies.get(name, 0) + amount
        yield Way(events, chances, tallies, outcome)


def is_whole(ways: list[Way]) -> bool:
    """Whether these ways are all that the game has."""
    return bool(ways) and all(isinstance(way.outcome, End) for way in ways)


def counted_out(ways: list[Way], among: list[Way]) -> Ratio:
    """The chance of some ways, out of the least total that all of them go into."""
    whole = math.lcm(*[way.chance.bottom for way in among])
    return Ratio(sum(way.chance.top * (whole // way.chance.bottom) for way in ways), whole)


def drawn(ways: list[Way], query: Query, positions: Sequence[object]) -> Step:
    """A grid for two even calls, a tree for a few ways, and counts for many. `positions` are all that the game has."""
    is_whole_game = is_whole(ways)
    names = dict(zip(positions, position_names(positions), strict=True))
    verdicts = [
        _at_an_end(query, way.results, is_whole_game)
        if isinstance(way.outcome, End)
        else _on_to(names.get(way.outcome))
        for way in ways
    ]
    title = workings.sample_space_title(is_whole_game=is_whole_game)
    if grid := _grid(title, ways, verdicts):
        return grid
    return _tree(title, ways, verdicts) if len(ways) <= _MOST_IN_A_TREE else _groups(title, ways, verdicts)


def _on_to(name: PositionName | None) -> _Verdict:
    if name is None or not name.text:
        return _Verdict(workings.AGAIN)
    return _Verdict(name.text if name.names_a_field else workings.on_to(name.text))


def _at_an_end(query: Query, results: Results, is_whole_game: bool) -> _Verdict:
    if not holds(query.given, results):
        return _Verdict(workings.LEFT_OUT)
    if query.measure != "P":
        value = in_brief(evaluate(query.subject, results))
        return _Verdict(value if is_whole_game else workings.ends_with(value))
    counts = holds(query.subject, results)
    values = [results.get(name, 0) for name in query.subject.names]
    # For `total = 7`, a grid of the totals says more than one of yes and no.
    shows_value = is_whole_game and len(values) == 1 and not isinstance(values[0], bool)
    return _Verdict(in_brief(values[0] if shows_value else counts), counts)


def _pair(way: Way) -> tuple[int, int] | None:
    """The two whole numbers that came up, from one call for two dice or from two calls."""
    values = [event.value for event in way.events]
    if len(way.events) == 1 and way.events[0].call == "dice":
        values = list(values[0])
    return (values[0], values[1]) if [type(value) for value in values] == [int, int] else None


def _grid(title: str, ways: list[Way], verdicts: list[_Verdict]) -> Step | None:
    cells = {pair: verdict for way, verdict in zip(ways, verdicts, strict=True) if (pair := _pair(way))}
    downs, acrosses = sorted({down for down, _ in cells}), sorted({across for _, across in cells})
    is_even = {way.chance for way in ways} == {Ratio(1, len(ways))}
    is_full = len(downs) * len(acrosses) == len(cells) == len(ways)
    if not (is_even and is_full and 2 < max(len(downs), len(acrosses)) <= _LONGEST_SIDE):
        return None
    body = [(str(down), *(cells[down, across].text for across in acrosses)) for down in downs]
    places = product(enumerate(downs, 1), enumerate(acrosses, 1))
    marked = frozenset((row, column) for (row, down), (column, across) in places if cells[down, across].counts)
    return Step(title, workings.grid(len(ways), len(marked)), rows(("", *map(str, acrosses)), *body), marked)


def _path(way: Way) -> str:
    return shortened(", ".join(map(str, way.events)), 70)


def _tree(title: str, ways: list[Way], verdicts: list[_Verdict]) -> Step:
    body = []
    for way, verdict in zip(ways, verdicts, strict=True):
        factors = joined("×", [(chance,) for chance in way.chances]) or ("1",)
        body.append((_path(way), equal(factors, (way.chance,)), verdict.text))
    marked = frozenset((row, 2) for row, verdict in enumerate(verdicts, 1) if verdict.counts)
    return Step(title, workings.tree(has_marks=bool(marked)), rows(workings.TREE_COLUMNS, *body), marked)


def _groups(title: str, ways: list[Way], verdicts: list[_Verdict]) -> Step:
    if len(set(verdicts)) > _MOST_GROUPS and any(verdict.counts for verdict in verdicts):
        verdicts = [_Verdict(in_brief(verdict.counts), verdict.counts) for verdict in verdicts]
    groups: dict[_Verdict, list[Way]] = {}
    for way, verdict in zip(ways, verdicts, strict=True):
        groups.setdefault(verdict, []).append(way)
    shown = dict(islice(groups.items(), _MOST_GROUPS))
    body = [
        (verdict.text, f"{len(members):,}", reducing(counted_out(members, ways)), _path(members[0]))
        for verdict, members in shown.items()
    ]
    marked = frozenset((row, 0) for row, verdict in enumerate(shown, 1) if verdict.counts)
    return Step(title, workings.groups(len(ways), len(groups), len(shown)), rows(workings.GROUP_COLUMNS, *body), marked)
