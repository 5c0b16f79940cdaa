"""The kernel that walks games through a recording, thousands at a time, each in a lane of its own.

`turn_table` defines the recording. Where a game has got to is two numbers: the sum of its marks, and its stop, which
is `words used << 32 | slot`. For each word of the stream, every live game takes one step:

    slot = first slot of its node + the choice that the word makes,
    node, mark = slots[2 × slot], slots[2 × slot + 1],     sum = (sum + mark) mod PRIME,

and it stays live while `node` is a real node, which is any number above LOW_HALF.

The invariant: the live games are in lanes 0 up to `live`, and all have used the same number of words in this walk. A
game changes lane when others stop, so its sum and stop are kept at a fixed place, `ends[home]` and `ends[home + 1]`.
"""

import numpy
from numpy import uint32, uint64
from numpy.typing import NDArray

from oddsmith._kernels import Kernel, compiled, prefetch
from oddsmith._sampling import turn_table
from oddsmith._sampling.turn_table import ENDED
from oddsmith._sampling.words import GAMMA, HALF, LOW_HALF, ONE, Words, below, mix, roughly

Indexes = NDArray[uint32]
_Lanes = tuple[Words, Words, Words, Indexes]
"""For each lane: its game's counter in the stream, its node, the slot that it has reached, and its home."""
_CACHED, _AHEAD = 2**17, 128
"""A recording of more numbers than this is too far from the processor to wait for, so slots are fetched ahead."""
_LANES = 2**14
"""More lanes spend less time on the last few games, and share more of the slots that were fetched from afar."""
_PRIME, _SEARCHED, _FIRST_SLOT = uint64(turn_table.PRIME), uint64(turn_table.SEARCHED), uint64(turn_table.SEARCHED - 1)
_TWO = uint64(2)
_PACKED_BITS, _PACKED_SLOT = uint64(turn_table.PACKED_BITS), uint64(2**turn_table.PACKED_BITS - 1)


def _step(live: int, stamp: uint64, slots: Words, lanes: _Lanes, ends: Words) -> int:
    """Move each game through the slot that it has reached. Gives how many go on, which are now at the front.

    Games in a small recording stop often and without warning, so there is no branch for the processor to guess wrong.
    """
    counters, nodes, reached, homes = lanes
    kept = uint64(0)
    for at in range(live):
        slot, home = reached[at], uint64(homes[at])
        node, total = slots[slot * _TWO], ends[home] + slots[slot * _TWO + ONE]
        # Below the prime, the subtraction wraps round to something huge. So this is total mod PRIME, with no division.
        ends[home], ends[home + ONE] = min(total, total - _PRIME), stamp | slot
        counters[kept], nodes[kept], homes[kept] = counters[at], node, home
        kept += uint64(node > LOW_HALF)
    return int(numpy.int64(kept))


def _step_afar(live: int, stamp: uint64, slots: Words, packed: Indexes, lanes: _Lanes, ends: Words) -> int:
    """As `_step`, for a large recording. Its games are mostly long, so only the few that stop are moved."""
    counters, nodes, reached, homes = lanes
    stopped, later = 0, reached[_AHEAD:]
    for at in range(live):
        slot = reached[at]
        if len(packed):
            prefetch(packed, later[at])
            small = uint64(packed[slot])
            if small:
                nodes[at] = small >> _PACKED_BITS << HALF | small & _PACKED_SLOT
                continue
        prefetch(slots, later[at] * _TWO)
        node, mark = slots[slot * _TWO], slots[slot * _TWO + ONE]
        nodes[at] = node
        if mark:
            total = ends[homes[at]] + mark
            ends[homes[at]] = min(total, total - _PRIME)
        if node <= LOW_HALF:
            ends[homes[at] + ONE], reached[stopped] = stamp | slot, at  # The front of `reached` is free by now.
            stopped += 1
    for at in reached[:stopped][::-1]:  # Each stopped game gives its lane to the last live one.
        live -= 1
        counters[at], nodes[at], homes[at] = counters[live], nodes[live], homes[live]
    return live


def _search(live: int, slots: Words, lanes: _Lanes) -> None:
    """At a node that has a slot for each weight, find which weight the choice falls in, by bisection."""
    _, nodes, reached, _ = lanes
    for at in range(live):
        if nodes[at] & _SEARCHED:
            head = nodes[at] & _FIRST_SLOT
            low, high = head + ONE, head + slots[head * _TWO]
            while low < high:
                middle = low + high >> ONE
                low, high = (low, middle) if slots[middle * _TWO] > reached[at] - head else (middle + ONE, high)
            reached[at] = low + slots[head * _TWO]


def _walk(
    live: int, words: uint64, most_words: int, slots: Words, packed: Indexes, searches: bool, lanes: _Lanes, ends: Words
) -> None:
    """Step games together, so that their words are made in bulk. Word 0 is no choice: its slot is already reached.

    A game that goes on past `most_words` is left with a stop that is neither blank nor ended.
    """
    counters, nodes, reached, _ = lanes
    while live and words <= most_words:
        if words:
            ahead, doubt = words * GAMMA, uint64(0)
            for at in range(live):
                choice, unsure = roughly(counters[at] + ahead, nodes[at] >> HALF)
                reached[at], doubt = (nodes[at] & _FIRST_SLOT) + choice, doubt | unsure
            if doubt:  # The quick way is nearly always sure for every game.
                for at in range(live):
                    reached[at] = (nodes[at] & _FIRST_SLOT) + below(mix(counters[at] + ahead), nodes[at] >> HALF)
            if searches:
                _search(live, slots, lanes)
        if len(slots) > _CACHED:
            live = _step_afar(live, words << HALF, slots, packed, lanes, ends)
        else:
            live = _step(live, words << HALF, slots, lanes, ends)
        words += ONE


def _play(
    key: uint64, games: Indexes, anew: bool, most_words: int, slots: Words, packed: Indexes, searches: bool,
    counted: tuple[Indexes, Words, Indexes], waiting: tuple[Indexes, Words, Words],
) -> tuple[uint64, uint64, uint64]:  # fmt: skip
    """Walk games, and count those that end by fingerprint. Gives how many kinds there are, games left, and words used.

    A kind is a fingerprint, its count, the first game to have it, and its place in the hash table `places`. Each game
    that is left has its index, sum and stop put in `waiting`. Unless games start `anew`, they go on from there.
    """
    (places, kinds, order), (left, sums, stops) = counted, waiting
    width = min(len(games), _LANES)
    counters, nodes, homes = numpy.empty(width, uint64), numpy.empty(width, uint64), numpy.empty(width, uint32)
    reached, ends = numpy.zeros(width + _AHEAD, uint64), numpy.empty(2 * width, uint64)
    root, mark, mask = slots[0], slots[1], uint64(len(places) - 1)
    found = unfinished = words = uint64(0)
    for first in range(0, len(games), width):
        these, my_sums, my_stops, my_order = games[first : first + width], sums[first:], stops[first:], order[first:]
        for at in range(len(these)):
            counters[at], nodes[at], homes[at] = mix(key + (these[at] + ONE) * GAMMA), root, 2 * at
        if anew:
            for at in range(len(these)):
                ends[2 * at], ends[2 * at + 1] = mark, 0
        else:
            for at in range(len(these)):
                counters[at] += (my_stops[at] >> HALF) * GAMMA
                reached[at] = ends[2 * at + 1] = my_stops[at] & LOW_HALF
                ends[2 * at] = my_sums[at]
        if root > LOW_HALF:
            lanes = counters, nodes, reached, homes
            _walk(len(these), uint64(anew), most_words, slots, packed, searches, lanes, ends)
        if not anew:  # The walk counted words from 0, so add those that were used before it.
            for at in range(len(these)):
                ends[2 * at + 1] += my_stops[at] & ~LOW_HALF
        for at in range(len(these)):
            total, stop = ends[2 * at], ends[2 * at + 1]
            if slots[(stop & LOW_HALF) * _TWO] != ENDED:
                left[unfinished], sums[unfinished], stops[unfinished] = first + at, total, stop
                unfinished += ONE
                continue
            words += stop >> HALF
            place = total & mask
            while places[place] and kinds[places[place], 0] != total:
                place = place + ONE & mask
            if not places[place]:
                places[place] = found = found + ONE
                kinds[found, 0], kinds[found, 1], kinds[found, 2], kinds[found, 3] = total, 0, first + at, place
            my_order[at] = kind = places[place]
            kinds[kind, 1] += ONE
    for kind in range(1, numpy.int64(found) + 1):  # Leave the hash table empty for the next call.
        places[kinds[kind, 3]] = 0
    return found, unfinished, words


def kernel() -> Kernel | None:
    """`_play` as machine code, or None where there is no Numba."""
    return compiled(_play, _walk, _search, _step, _step_afar, mix, below, roughly)
