"""Best play on a Row Call board. The one search runs as plain Python, and compiled once there is enough to do.

A position's value is the best margin that the mover can get from there on. The search only ever asks "is the value at
least this?", which prunes the most, and remembers the bounds that it proves. Cells that can no longer be reached are
dropped from a position, so that many more positions are the same one.

A set of cells is a bit mask, with a spare bit after each row so that a shift cannot wrap round to the next.
"""

from array import array
from collections.abc import Callable, Collection, MutableSequence, Sequence
from typing import NamedTuple

from oddsmith.shortcuts import OverBudget, compiled, report, shared

Numbers = MutableSequence[int]
MOST_CELLS, _MOST_CELLS_IN_PYTHON = 36, 25
_STEPS_BEFORE_COMPILING = 40_000
_HUGE = 2**50
"""Margins beyond this could overflow a machine word, so they stay in Python."""

# A frame of the stack, an entry of the table, and the search's own numbers.
_FREE, _CELL, _TARGET, _BEST, _NEXT, _COUNT, _SLOT, _BEGAN, _FRAME = range(9)
_KEY, _LOW, _HIGH, _NOTE, _ENTRY = range(5)
_DEPTH, _STEPS, _WIDTH, _PENALTY, _SHIFT, _UNIT, _BEYOND, _BOARD, _NUMBERS = range(9)


class _Arrays(NamedTuple):
    """What `_search` works in, in the order of its arguments."""

    own: Numbers
    stack: Numbers
    moves: Numbers
    merits: Numbers
    table: Numbers
    worth: Numbers


def _new_arrays(bits: int, huge: bool) -> _Arrays:
    """Machine words, or for huge numbers, lists. The table has 2**bits pairs of entries."""
    moves = MOST_CELLS * (MOST_CELLS + 3)
    sizes = _NUMBERS, _FRAME * (MOST_CELLS + 2), moves, moves, 2 * _ENTRY << bits, 64
    return _Arrays(*([0] * size if huge else array("q", [0]) * size for size in sizes))


def _reach(free: int, cell: int, width: int) -> int:
    """The free cells that are connected to this one."""
    bit = 1 << cell
    region = (bit << 1 | bit >> 1 | bit << width | bit >> width) & free
    while True:
        grown = (region | region << 1 | region >> 1 | region << width | region >> width) & free
        if grown == region:
            return region
        region = grown


def _slide(free: int, cell: int, width: int, found: Numbers, first: int) -> int:
    """List the moves from a cell in `found`, starting at `first`. Gives the index after the last."""
    for step in (1, -1, width, -width):
        target = cell + step
        while 0 <= target < 63 and free >> target & 1:
            found[first] = target
            first += 1
            target += step
    return first


def _search(
    own: Numbers, stack: Numbers, moves: Numbers, merits: Numbers, table: Numbers, worth: Numbers, steps: int
) -> None:
    """Take up to `steps` steps. On finishing, the depth is -1 and the root frame's best is a bound on its value."""
    depth, width, penalty, beyond = own[_DEPTH], own[_WIDTH], own[_PENALTY], own[_BEYOND]
    for step in range(own[_STEPS], own[_STEPS] + steps):
        frame, first = depth * _FRAME, depth * MOST_CELLS
        cell, target = stack[frame + _CELL], stack[frame + _TARGET]
        free = _reach(stack[frame + _FREE], cell, width)
        bound, hint, settled = -penalty, -1, free == 0
        key = (free << 6 | cell) + own[_BOARD]
        slot = ((key * 0x1E3779B97F4A7C15 & 0x7FFFFFFFFFFFFFFF) >> own[_SHIFT]) * 2 * _ENTRY
        for entry in (slot, slot + _ENTRY):
            if not settled and table[entry + _KEY] == key:
                hint = table[entry + _NOTE] & 63
                bound = table[entry + _LOW] if table[entry + _LOW] >= target else table[entry + _HIGH]
                settled = table[entry + _LOW] >= target or table[entry + _HIGH] < target
        if not settled:
            # Try first the moves that gain most against the best reply, and that leave the fewest replies.
            last = _slide(free, cell, width, moves, first)
            for at in range(first, last):
                move, spare = moves[at], first + MOST_CELLS
                replies = _slide(free, move, width, moves, spare) - spare
                reply = -penalty if replies == 0 else -beyond
                for each in range(spare, spare + replies):
                    reply = max(reply, worth[moves[each]])
                if replies == 0 and worth[move] + penalty >= target:
                    bound, settled = worth[move] + penalty, True
                    break
                merit = beyond * 64 if move == hint else 16 * worth[move] - 8 * reply - own[_UNIT] * replies
                while at > first and merits[at - 1] < merit:
                    moves[at], merits[at] = moves[at - 1], merits[at - 1]
                    at -= 1
                moves[at], merits[at] = move, merit
            stack[frame + _FREE], stack[frame + _BEST], stack[frame + _SLOT] = free, -beyond, slot
            stack[frame + _NEXT], stack[frame + _COUNT], stack[frame + _BEGAN] = first, last, step
        while settled:  # Hand the bound back, until some frame has another move to try.
            depth -= 1
            if depth < 0:
                own[_DEPTH], own[_STEPS], stack[_BEST] = -1, step + 1, bound
                return
            frame = depth * _FRAME
            move = moves[stack[frame + _NEXT] - 1]
            bound = stack[frame + _BEST] = max(stack[frame + _BEST], worth[move] - bound)
            reached = bound >= stack[frame + _TARGET]
            settled = reached or stack[frame + _NEXT] == stack[frame + _COUNT]
            if settled:
                # Of each pair of entries, the first keeps whichever cost more to prove, and the second the latest.
                key, entry = (stack[frame + _FREE] << 6 | stack[frame + _CELL]) + own[_BOARD], stack[frame + _SLOT]
                work = step - stack[frame + _BEGAN]
                stale = table[entry + _KEY] >> 48 != key >> 48
                keep_first = table[entry + _ENTRY + _KEY] == key or not (stale or work >= table[entry + _NOTE] >> 6)
                if table[entry + _KEY] != key and keep_first:
                    entry += _ENTRY
                if table[entry + _KEY] != key:
                    table[entry + _KEY], table[entry + _LOW], table[entry + _HIGH] = key, -beyond, beyond
                    table[entry + _NOTE] = 63
                table[entry + (_LOW if reached else _HIGH)] = bound
                note = table[entry + _NOTE]
                table[entry + _NOTE] = max(work, note >> 6) << 6 | (move if reached else note & 63)
        move = moves[stack[frame + _NEXT]]
        stack[frame + _NEXT] += 1
        stack[frame + _FRAME + _FREE], stack[frame + _FRAME + _CELL] = stack[frame + _FREE] & ~(1 << move), move
        stack[frame + _FRAME + _TARGET] = worth[move] - stack[frame + _TARGET] + 1
        depth += 1
    own[_DEPTH] = depth
    own[_STEPS] += steps


class Search:
    """A search for boards of one shape. What it has proved is kept until it is given another board."""

    steps_in_python = 0
    """Over the whole process: once this is large, loading Numba has paid for itself."""

    def __init__(self, rows: int, columns: int, penalty: int) -> None:
        cells = rows * columns
        if cells > MOST_CELLS:
            raise OverBudget(f"Best play is searched for on boards of up to {MOST_CELLS} cells, and this has {cells}.")
        self.penalty = penalty
        width = max(rows, columns) + 1  # A tall board lies on its side, which needs fewer spare bits.
        places = [divmod(cell, columns) for cell in range(cells)]
        self._bit = [row * width + column if rows <= columns else column * width + row for row, column in places]
        self._width, self._bits = width, min(23, max(4, cells * 2 // 3 + 2))
        self._board: Sequence[int] = ()
        self._beyond = 0
        """More than any margin on this board."""
        self._huge = False
        self._kernel: Callable[..., None] = _search

    def load(self, board: Sequence[int]) -> None:
        """Turn to a board, given as its cells in reading order."""
        if board == self._board:
            return
        self._beyond = beyond = sum(map(abs, board)) + abs(self.penalty) + 1
        was_huge, self._huge = self._huge, beyond > _HUGE
        # Each board has a number in the top bits of its keys, which saves clearing the table.
        if not self._board or self._huge or was_huge or self._arrays.own[_BOARD] >> 62:
            self._arrays: _Arrays = _new_arrays(self._bits, self._huge)
            self._arguments: Sequence[object] = self._arrays
            self._kernel = _search
        own, worth = self._arrays.own, self._arrays.worth
        own[_WIDTH], own[_PENALTY], own[_SHIFT], own[_BEYOND] = self._width, self.penalty, 63 - self._bits, beyond
        own[_UNIT] = max(1, (max(board) - min(board)) * 4 // 3)
        own[_BOARD] += 1 << 48
        own[_STEPS] = 0
        for bit, value in zip(self._bit, board, strict=True):
            worth[bit] = value
        self._board = board

    def _bound(self, free: int, cell: int, target: int) -> int:
        """A lower bound that is at least `target`, or an upper bound that is below it."""
        own, stack = self._arrays.own, self._arrays.stack
        own[_DEPTH], stack[_FREE], stack[_CELL], stack[_TARGET] = 0, free, cell, target
        while True:
            if self._kernel is _search:
                self._consider_compiling()
            before = own[_STEPS]
            self._kernel(*self._arguments, 10_000 if self._kernel is _search else 2_000_000)
            if self._kernel is _search:
                Search.steps_in_python += own[_STEPS] - before
            if own[_DEPTH] < 0:
                return stack[_BEST]
            report("Searching positions", own[_STEPS])

    def _consider_compiling(self) -> None:
        large = len(self._board) > _MOST_CELLS_IN_PYTHON
        worthwhile = large or Search.steps_in_python > _STEPS_BEFORE_COMPILING
        if worthwhile and not self._huge and (kernel := compiled(_search, _reach, _slide)):
            self._kernel, self._arguments = kernel, list(map(shared, self._arrays))
        elif large:
            why = "these numbers are too large for it" if self._huge else "Numba could not be loaded"
            raise OverBudget(
                f"A board of more than {_MOST_CELLS_IN_PYTHON} cells needs the compiled search, and {why}."
            )

    def _free(self, taken: Collection[int]) -> int:
        return sum(1 << bit for cell, bit in enumerate(self._bit) if cell not in taken)

    def _gain(self, free: int, move: int, target: int) -> int:
        """As `_bound`, for what a move gains its mover in the end."""
        bit, worth = self._bit[move], self._board[move]
        return worth - self._bound(free & ~(1 << bit), bit, worth - target + 1)

    def _exact(self, free: int, move: int, low: int, target: int) -> int:
        """Close in on a move's value from a guess, with ever longer strides until it is passed, and then by halving."""
        high = beyond = self._beyond
        stride = 1
        while low < high:
            bound = self._gain(free, move, target)
            low, high = (bound, high) if bound >= target else (low, bound)
            if high == beyond:
                target = low + 1 + stride // 4
            elif low == -beyond:
                target = high - stride // 4
            else:
                target = (low + high + 1) // 2
            target, stride = min(max(target, low + 1), high), stride * 2
        return low

    def values(self, taken: Collection[int], moves: Sequence[int]) -> list[int]:
        """What each move gains its mover over the other player from here to the end, when both play their best."""
        free, values = self._free(taken), [0]
        for move in moves:
            values.append(self._exact(free, move, -self._beyond, values[-1]))
        return values[1:]

    def best(self, taken: Collection[int], moves: Sequence[int]) -> tuple[int, list[int]]:
        """The best value, and the moves that have it. Quicker than `values`, since the others need only be beaten."""
        free = self._free(taken)
        first, *others = sorted(moves, key=self._board.__getitem__, reverse=True)
        value, best = self._exact(free, first, -self._beyond, 0), [first]
        for move in others:
            if (bound := self._gain(free, move, value)) >= value:
                gain = self._exact(free, move, bound, bound + 1)
                value, best = gain, [*best, move] if gain == value else [move]
        return value, best
