"""Finds out in a moment that a game's positions will not run out, without listing them.

The search cannot change an answer. If it is wrong, a game is refused or bounded that could have been listed.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._exact.probe import Luck
from oddsmith._rules.game import own_sheet, rules_of
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.reach import codes_in
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End, Outcome, Position
from oddsmith._values import attributes_of

_ENOUGH_RECORDS, _LONGEST_ROW, _LARGEST_NUMBER, _LARGEST_PRODUCT = 5_000, 500, 2**4_000, 50_000
_FEW_RECORDS, _PATIENCE, _TURNS_FROM_A_RECORD, _MOST_TURNS = 10, 600, 20, 150_000


class Growth(NamedTuple):
    """Positions that were each larger than the one before."""

    records: list[Position]
    has_no_ceiling: bool
    """Whether they have gone far past any number in the rules."""


def _parts(value: object, depth: int = 4) -> Iterator[object]:
    """A value, and all that it holds."""
    yield value
    if depth and not isinstance(value, int | str) and not callable(value):
        if isinstance(value, Mapping):
            value = [*value, *value.values()]
        for part in value if isinstance(value, tuple | list | set | frozenset) else attributes_of(value).values():
            if type(part) is int:
                yield part
            else:
                yield from _parts(part, depth - 1)


def _size(part: object) -> int:
    """How large a number is, or how long a row."""
    if isinstance(part, int):
        return abs(part)
    if isinstance(part, float | Fraction):
        with suppress(OverflowError, ValueError):
            return max(map(abs, part.as_integer_ratio())) if isinstance(part, Fraction) else abs(int(part))
    return len(part) if isinstance(part, str | tuple | frozenset) else 0


def _largest_number_in_rules(setup: Setup) -> int:
    reach = setup.memory.reach_now()
    values: list[object] = [rules_of(setup.game), setup.at, *(each.used_members() for each in reach.namespaces)]
    values += [code.co_consts for function in reach.functions for code in codes_in(function.__code__)]
    values += [each.__closure__ and [cell.cell_contents for cell in each.__closure__] for each in reach.functions]
    values += [int(digits) for digits in re.findall(r"\d{1,30}", str(own_sheet(type(setup.game)) or ""))]
    numbers = (part for value in values for part in _parts(value) if isinstance(part, int | float | Fraction))
    return max(map(_size, numbers), default=0)


class _Player:
    """Plays turns at random. A turn that goes wrong ends its game, since listing will say what is the matter."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        everyone = dict.fromkeys(setup.players) | dict(seats)
        self._setup = setup
        self._dealer = RandomDealer(setup.players, everyone, Luck(), setup.budget.turn_calls, setup.preserved)
        self.turns = 0
        self.has_met_a_long_turn = False
        """Whether a turn has passed the limit on table calls."""

    def positions_after(self, position: Position, most: int) -> Iterator[Position]:
        for _ in range(most):
            self.turns += 1
            try:
                following: Outcome = run_turn(self._setup, position, self._dealer)
            except OddsmithError:
                return
            except CutOff:
                self.has_met_a_long_turn = True
                return
            if isinstance(following, End):
                return
            yield (position := following)


def growth_of(setup: Setup, seats: Mapping[str, Seat]) -> Growth | None:
    """Plays on again and again from the largest position yet. Gives None if that soon stops finding a larger one.

    The largest may be one from which the game is sure to end, so every other try begins at the position before it.
    A ceiling has to come from the numbers in the rules. So there seems to be none once the records are many, and have
    gone well past the largest of those numbers, and past its square too unless that is large. Fewer records will do
    if the turns have grown too long to play, as they do when each member of a growing family rolls a die.
    """
    records: list[Position] = [START]
    player, best, latest = _Player(setup, seats), -1, 0
    before_record: Position = START
    tries = 0
    largest = _largest_number_in_rules(setup)
    beyond = max(4 * largest, min(largest**2, _LARGEST_PRODUCT))
    while player.turns < _MOST_TURNS:
        if player.has_met_a_long_turn and len(records) > _FEW_RECORDS and max(map(_size, _parts(records[-1]))) > beyond:
            return Growth(records[1:], True)
        if player.turns > latest + _PATIENCE:
            return None
        tries += 1
        previous = records[-1] if tries % 2 else before_record
        for position in player.positions_after(previous, 1 if tries == 1 else _TURNS_FROM_A_RECORD):
            parts = list(_parts(position))
            if (size := sum(map(_size, parts))) > best:
                records.append(position)
                best, latest, before_record, tries = size, player.turns, previous, 0
                is_long = len(records) > _LONGEST_ROW and len(parts) > _LONGEST_ROW
                is_far = len(records) > _ENOUGH_RECORDS or size > _LARGEST_NUMBER
                if is_long and (grown := len(parts) - len(list(_parts(records[1])))) > _LONGEST_ROW:
                    return Growth(records[1:], grown > 4 * largest) if grown > min(4 * largest, 2_000) else None
                if is_far and max(map(_size, parts)) > beyond:
                    return Growth(records[1:], True)
                break
            previous = position
    return Growth(records[1:], False)
