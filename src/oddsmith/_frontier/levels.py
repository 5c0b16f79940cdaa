"""Every path from a run of numbered positions, whatever their forms, in the order that a plain listing meets them."""

from typing import NamedTuple

import numpy

from oddsmith._frontier.position_numbers import Indexes, Numbering
from oddsmith._frontier.runner import Path, Runner
from oddsmith._frontier.stand_ins import Numbers, groups


class Level(NamedTuple):
    """Position i of the run has the entries from `starts[i]` up to `starts[i + 1]`, and an End has none.

    Entry e follows `paths[which[e]]` to the position or End whose number is `targets[e]`.
    """

    paths: list[Path]
    starts: Numbers
    which: Indexes
    targets: Indexes
    firsts: list[int]
    """The first entry that follows each path."""


def paths_from(runner: Runner, numbering: Numbering, first: int, last: int) -> list[Path]:
    """The paths from the positions numbered from `first` up to `last`. Their rows count from `first`."""
    records = numbering.records[first:last]
    paths: list[Path] = []
    for places in groups(records[:, 0]):
        form = numbering.forms[records[places[0], 0]]
        if not form.is_end:
            found = runner.paths(form, records[places, 1 : 1 + form.width])
            paths += [path._replace(rows=places[path.rows]) for path in found]
    return paths


def frontier_paths(runner: Runner, numbering: Numbering, first: int, last: int) -> Level:
    """Run the positions numbered from `first` up to `last`, and number all that they lead to."""
    paths = paths_from(runner, numbering, first, last)
    starts = numpy.zeros(last - first + 1, numpy.int64)
    for path in paths:
        starts[1:][path.rows] += 1
    starts = starts.cumsum()
    codes = [numbering.code(path.form) for path in paths]
    which = numpy.empty(starts[-1], numpy.int32)
    reached = numpy.zeros((starts[-1], numbering.width), numpy.int64)
    following, firsts = starts[:-1].copy(), []
    for index, (path, code) in enumerate(zip(paths, codes, strict=True)):
        entries = following[path.rows]
        following[path.rows] = entries + 1
        which[entries] = index
        reached[entries, 0] = code
        reached[entries, 1 : 1 + path.form.width] = path.numbers
        firsts.append(int(entries[0]))
    return Level(paths, starts, which, numbering.number(reached), firsts)
