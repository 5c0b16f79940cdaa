"""Numbers positions in the order that they first appear, and keeps each as a row of whole numbers."""

from typing import Any

import numpy
from numpy.typing import NDArray

from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.forms import Form, split
from oddsmith._frontier.stand_ins import Numbers
from oddsmith._kernels import compiled, prefetch

Indexes = NDArray[numpy.int32]
MISSING = -1
_AHEAD = 16
_SCATTER, _HALF = numpy.uint64(0x9E3779B97F4A7C15), numpy.uint64(32)


def _look_up(wanted: Numbers, found: Indexes, slots: Indexes, records: Numbers, count: int, may_add: bool) -> int:
    """Find the number of each wanted record in a hash table with linear probing. Gives the new count of records.

    Zeros add nothing to a hash, so it stays the same when records are made wider. Every hash is worked out first, so
    that slots, and then the records that they name, can be fetched from memory some rows before they are needed.
    """
    mask, width = len(slots) - 1, records.shape[1]
    for row in range(len(wanted)):
        mixed = numpy.uint64(0)
        for field in range(width - 1, -1, -1):
            mixed = (mixed + numpy.uint64(wanted[row, field])) * _SCATTER
            mixed ^= mixed >> _HALF
        found[row] = numpy.int64(mixed * _SCATTER >> _HALF) & mask
    flat = records.reshape(records.size)
    for row in range(len(wanted)):
        if row + 2 * _AHEAD < len(wanted):
            prefetch(slots, numpy.int64(found[row + 2 * _AHEAD]))
            begin = max(0, slots[found[row + _AHEAD]]) * width
            prefetch(flat, begin)
            prefetch(flat, begin + width - 1)
        slot = numpy.int64(found[row])
        while slots[slot] != MISSING:
            field = 0
            while field < width and records[slots[slot], field] == wanted[row, field]:
                field += 1
            if field == width:
                break
            slot = (slot + 1) & mask
        if may_add and slots[slot] == MISSING:
            for field in range(width):
                records[count, field] = wanted[row, field]
            slots[slot] = count
            count += 1
        found[row] = slots[slot]
    return count


class Numbering:
    """A record is the code of a position's form, then its numbers, then as many zeros as fill the row."""

    def __init__(self) -> None:
        kernel = compiled(_look_up)
        if kernel is None:
            raise Doubt("There is no Numba.")
        self._look_up = kernel
        self.forms: list[Form] = []
        self._codes: dict[Form, int] = {}
        self._records: Numbers = numpy.zeros((0, 1), numpy.int64)
        self._slots: Indexes = numpy.full(1, MISSING, numpy.int32)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    @property
    def records(self) -> Numbers:
        """The record of each position that has a number."""
        return self._records[: self._count]

    @property
    def width(self) -> int:
        """The length of a record, which `code` may increase."""
        return int(self._records.shape[1])

    def code(self, form: Form) -> int:
        """The index of a form in `forms`, to which it is added if need be."""
        code = self._codes.setdefault(form, len(self.forms))
        if code == len(self.forms):
            self.forms.append(form)
            if form.width >= self.width:
                self._resize(len(self._records), form.width + 1)
        return code

    def number(self, records: Numbers) -> Indexes:
        """The number of each record. New ones get the next numbers, in order."""
        most = self._count + len(records)
        if most > len(self._records):
            self._resize(2 * most, self.width)
        if 2 * most > len(self._slots):
            self._slots = numpy.full(1 << (2 * most).bit_length(), MISSING, numpy.int32)
            self._look_up(self.records, numpy.empty(self._count, numpy.int32), self._slots, self._records, 0, True)
        found = numpy.empty(len(records), numpy.int32)
        self._count = self._look_up(records, found, self._slots, self._records, self._count, True)
        return found

    def place(self, outcome: object) -> int:
        """The number of one position or End, which is given one if need be."""
        form, numbers = split(outcome)
        return int(self.number(self._record(self.code(form), numbers))[0])

    def find(self, outcome: object) -> int | None:
        """The number of one position or End, if it has one."""
        try:
            form, numbers = split(outcome)
        except Doubt:
            return None
        if form not in self._codes:
            return None
        found = numpy.empty(1, numpy.int32)
        self._look_up(self._record(self._codes[form], numbers), found, self._slots, self._records, self._count, False)
        return None if found[0] == MISSING else int(found[0])

    def position(self, number: int) -> Any:
        """The position or End that has a number."""
        code, *numbers = self._records[number].tolist()
        return self.forms[code].filled(numbers)

    def _record(self, code: int, numbers: list[int]) -> Numbers:
        return numpy.array([[code, *numbers, *[0] * (self.width - 1 - len(numbers))]], numpy.int64)

    def _resize(self, length: int, width: int) -> None:
        records = numpy.zeros((length, width), numpy.int64)
        records[: self._count, : self.width] = self.records
        self._records = records
