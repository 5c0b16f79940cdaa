"""Reads the results that people bring: a row for each game, a tally, or a bare list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest
from pathlib import Path
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._progress import report
from oddsmith._sheets.games import ABSENT, Games
from oddsmith._sheets.headers import COUNT, cell, header_in, is_sideways, named, reads
from oddsmith._sheets.reading import Row, read_rows
from oddsmith._sheets.spellings import COUNTS, LABELS, LOSSES, PUPILS, TOTALS, Kind, Unreadable, plainly
from oddsmith._values import in_words, shortened

MEGABYTES = 100
_ROWS_BEFORE_A_HEADER = 40
_ENDS = Kind("ends", "", [True])


class _NoResults(OddsmithError):
    pass


def read_games(path: Path, kinds: Sequence[Kind], only: Kind | None = None) -> Games:
    """The games in a file. With `only`, just that result is read, and it needs no header."""
    games, failures = Games([only.name] if only else [kind.name for kind in kinds]), {}
    for sheet, rows in groupby(read_rows(path, MEGABYTES), key=lambda row: row.sheet):
        try:
            _Table(path, kinds, only, games).read(row for row in rows if any(row.cells))
        except _NoResults as failure:
            failures[sheet] = failure
    if not games.counts:
        raise next(iter(failures.values()), None) or OddsmithError(f"{path} has no games in it.")
    games.notes += [f"Sheet {sheet} has no results in it, and was left out." for sheet in failures]
    return games


class _Table:
    """One sheet."""

    def __init__(self, path: Path, kinds: Sequence[Kind], only: Kind | None, games: Games) -> None:
        self.path, self.kinds, self.games = path, kinds, games
        self.only = only or (kinds[0] if len(kinds) == 1 else None)
        self.titles: list[str] = []
        self._values: dict[tuple[str, str], Any] = {}

    def mistake(self, row: Row, at: int, cause: str) -> OddsmithError:
        title = f"“{shortened(self.titles[at], 30)}”" if "".join(self.titles[at : at + 1]) else at + 1
        return OddsmithError(f"{self.path}, {row.where}, column {title}: {shortened(cell(row, at), 40)!r} {cause}.")

    def value(self, kind: Kind, row: Row, at: int) -> Any:
        if (key := (kind.name, cell(row, at))) not in self._values:
            try:
                self._values[key] = kind.read(key[1])
            except Unreadable as cause:
                raise self.mistake(row, at, cause.args[0]) from None
        return self._values[key]

    def read(self, rows: Iterator[Row]) -> None:
        head = list(islice(rows, _ROWS_BEFORE_A_HEADER))
        start, found = header_in(head, self.kinds, may_be_bare=self.only is not None) or (len(head), {})
        for at, row in enumerate(head[: start + 1]):
            if is_sideways(row, self.kinds, self.only):
                self.games.skip(head[:at], "above the header")
                return self.read(self._turned(list(chain(head[at:], rows))))
        if columns := {at: kind for at, kind in found.items() if self.only in (None, kind)}:
            self.games.skip(head[:start], "above the header")
            return self._headed(head[start], columns, chain(head[start + 1 :], rows))
        if self.only is None or not head:
            names = in_words([kind.name for kind in self.kinds[:12]], "or")
            raise _NoResults(
                f"{self.path} has no header that names a result: {names}. Add one, or say which result this is, "
                "as in --as RESULT."
            )
        return self._bare(self.only, head, rows)

    @staticmethod
    def _turned(rows: list[Row]) -> Iterator[Row]:
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        return (
            Row(f"column {at}", list(cells), True, rows[0].sheet) for at, cells in enumerate(columns, 1) if any(cells)
        )

    def _column(self, words: frozenset[str], taken: Iterable[int]) -> int | None:
        return next((at for at, title in enumerate(self.titles) if plainly(title) in words and at not in taken), None)

    def _headed(self, header: Row, columns: dict[int, Kind], rows: Iterable[Row]) -> None:
        self.titles = (
            header.cells
            if header.aligned
            or len(columns) > 1
            or not named(header._replace(cells=[" ".join(header.cells)]), self.kinds)
            else [" ".join(header.cells)]
        )
        count, who, ends = (self._column(words, columns) for words in (COUNTS, PUPILS, frozenset({"ends"})))
        (first, kind), losses = min(columns.items()), self._column(LOSSES, columns)
        losses = losses if kind.is_yes_or_no and len(columns) == 1 else None
        rows = iter(rows)
        head = list(islice(rows, _ROWS_BEFORE_A_HEADER * 5))
        rows = chain(head, rows)
        if count is None and losses is None and len(columns) == 1:
            count = self._unnamed_count(header, first, kind, head)
        used = {*columns, count, who, ends, losses}
        if others := [f"“{shortened(title, 30)}”" for at, title in enumerate(self.titles) if title and at not in used]:
            self.games.notes.append(f"Columns not used: {shortened(in_words(others), 200)}.")
        rows = self._games_only(rows, columns, count)
        if len({kind.name for kind in columns.values()}) < len(columns):
            if count is not None or len({kind.name for kind in columns.values()}) > 1:
                twice = next(at for at, kind in columns.items() if list(columns.values()).count(kind) > 1)
                raise self.mistake(
                    header, twice, "heads more than one column. Keep one, or put the games under each other"
                )
            return self._lists(next(iter(columns.values())), list(columns), rows)
        if losses is not None:
            for row in rows:
                self._wins_and_losses(kind, row, self._count(row, first), self._count(row, losses))
            return None
        if count is not None:
            return self._tally(columns, count, list(rows))
        return self._row_each(columns, who, ends, rows)

    def _unnamed_count(self, header: Row, at: int, kind: Kind, head: list[Row]) -> int | None:
        """Values that rise row by row, beside columns of whole numbers, are a tally by any name."""
        rows = [row for row in head if plainly(next(filter(None, row.cells))) not in TOTALS]
        values: list[Any] = [kind.read(cell(row, at)) if reads(kind, cell(row, at)) else None for row in rows]
        if len(rows) < 3 or {type(value) for value in values} != {int} or values != sorted(set(values)):
            return None
        unknown = [
            each for each, title in enumerate(self.titles) if each > at and plainly(title) not in LABELS | PUPILS
        ]
        counts = [each for each in unknown if all(re.fullmatch(r"\d*", cell(row, each)) for row in rows)]
        counts = [
            each
            for each in counts
            if any(cell(row, each) for row in rows)
            and not named(Row("", [self.titles[each]]), [k for k in self.kinds if k is not kind])
        ]
        if totals := [each for each in counts if plainly(self.titles[each]) in ("total", "totals", "all", "sum")]:
            self.games.notes.append(f"This was read as a tally, with its counts in “{self.titles[totals[0]]}”.")
            return totals[0]
        if counts and not any(plainly(title) in LABELS | PUPILS for title in self.titles):
            cause = "may head the counts of a tally. If so, call it “count”, or add a “total”. If not, remove it"
            raise self.mistake(header, counts[0], cause)
        return None

    def _games_only(self, rows: Iterable[Row], columns: Iterable[int], count: int | None) -> Iterator[Row]:
        """Without totals, comments or the header again."""
        width, titles, first = len(self.titles), list(map(plainly, self.titles)), min(columns)
        plain: dict[str, str] = {}
        for done, row in enumerate(rows):
            if not done % 20_000:
                report("Reading rows", done)
            if (
                width == 1
                and len(row.cells) > 1
                and (not row.aligned or re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)))
            ):
                row = row._replace(cells=[("," if row.aligned else " ").join(row.cells)])
            label = row.cells[0] or next(filter(None, row.cells))
            if label not in plain:
                plain[label] = "" if label[0].isdigit() else plainly(label.split()[0] if width == 1 else label)
            if plain[label] and plain[label] in titles and list(map(plainly, row.cells))[:width] == titles:
                continue
            if plain[label] in TOTALS:
                self.games.total(row, cell(row, count) if count is not None else None)
            elif label.startswith(("# ", "//", "```")) or (
                first and plain[label] and not any(row.cells[1:]) and " " in label
            ):
                self.games.skip([row], "a remark")
            elif width and any(row.cells[width:]) or (not row.aligned and len(row.cells) < width):  # noqa: RUF021
                raise OddsmithError(
                    f"{self.path}, {row.where} has {len(row.cells)} cells, but the header has {width}. "
                    "Look for a missing or stray separator."
                )
            else:
                yield row

    def _values_in(self, columns: dict[int, Kind], row: Row) -> tuple[Any, ...]:
        values = dict.fromkeys(self.games.names, ABSENT)
        for at, kind in columns.items():
            value = self.value(kind, row, at)
            values[kind.name] = ABSENT if value is None and None not in kind.examples else value
        return tuple(values.values())

    def _row_each(self, columns: dict[int, Kind], who: int | None, ends: int | None, rows: Iterable[Row]) -> None:
        known: dict[tuple[str, ...], tuple[Any, ...]] = {}
        pupil = ""
        for row in rows:
            if ends is not None and self.value(_ENDS, row, ends) is False:
                self.games.skip([row], "a game that was cut off")
                continue
            if (texts := tuple([cell(row, at) for at in columns])) not in known:
                known[texts] = self._values_in(columns, row)
            pupil = cell(row, who) or pupil  # A name may be written only beside its first game.
            self.games.add(known[texts], row.where, pupil=pupil)

    def _count(self, row: Row, at: int) -> int:
        text = cell(row, at)
        count = len(text.replace(" ", "")) if re.fullmatch(r"[|/ ]+", text) else self.value(COUNT, row, at) or 0
        if not isinstance(count, int) or count < 0:
            raise self.mistake(row, at, "is not a count of games. Give a whole number, 0 or more")
        return count

    def _wins_and_losses(self, kind: Kind, row: Row, wins: int, losses: int) -> None:
        for text, times in (("yes", wins), ("no", losses)):
            self.games.add(self._values_in({0: kind}, Row("", [text])), row.where, times)

    def _tally(self, columns: dict[int, Kind], count: int, rows: list[Row]) -> None:
        ((at, kind), *others), before = columns.items(), self.games.trials
        is_summary = (
            kind.is_yes_or_no and not others and any(re.fullmatch(r"[2-9]|[1-9]\d+", cell(row, at)) for row in rows)
        )
        for row in rows:
            games = self._count(row, count)
            if row is rows[-1] and games == self.games.trials - before and not any(cell(row, each) for each in columns):
                self.games.total(row, str(games))
            elif is_summary:  # So many wins, out of so many games.
                if (wins := self._count(row, at)) > games:
                    raise self.mistake(row, at, f"is more than the {games} games of that row")
                self._wins_and_losses(kind, row, wins, games - wins)
            else:
                self.games.add(self._values_in(columns, row), row.where, games)
        self.games.check_totals(self.games.trials - before)

    def _lists(self, kind: Kind, columns: Sequence[int] | None, rows: Iterable[Row]) -> None:
        """Every cell is a game. A pupil has a column, or a row that starts with a name."""
        for row in rows:
            name = (
                row.cells[0]
                if columns is None
                and len(row.cells) > 1
                and row.cells[0][:1].isalpha()
                and not reads(kind, row.cells[0])
                else ""
            )
            for at in range(bool(name), len(row.cells)) if columns is None else columns:
                if cell(row, at):
                    title = "" if columns is None or len(columns) == 1 else f"column {at + 1} ({self.titles[at]})"
                    where = f"{row.where}, column {at + 1}" if len(row.cells) > 1 else row.where
                    self.games.add(self._values_in({at: kind}, row), where, pupil=name or title)

    def _bare(self, kind: Kind, head: list[Row], rest: Iterator[Row]) -> None:
        """No header names the result."""

        def bare(row: Row) -> Row:
            if any(isinstance(each, tuple) for each in kind.examples) and not row.aligned:
                return row._replace(cells=[" ".join(row.cells)])
            is_numbered = len(row.cells) == 2 and re.fullmatch(r"\d+[.)]", row.cells[0])
            return row._replace(cells=[text.strip("{}[],;") for text in row.cells[bool(is_numbered) :]])

        def is_games(row: Row) -> bool:
            texts = list(filter(None, row.cells))
            readable = sum(reads(kind, text) for text in texts)
            if len(texts) > 1 and not reads(kind, texts[0]) and plainly(texts[0]) in LABELS | PUPILS:
                return False
            return readable > 0 and (
                readable * 2 > len(texts) or (row.aligned and len(texts) > 1) or reads(kind, texts[0])
            )

        head, rest = list(map(bare, head)), map(bare, rest)
        start = next((at for at, row in enumerate(head) if is_games(row)), None)
        if start is None:
            example = f"{head[-1].where} has {shortened(' '.join(head[-1].cells), 30)!r}"
            wanted = "yes or no, W or L, or 1 or 0, with spaces between" if kind.is_yes_or_no else "one for each game"
            raise _NoResults(f"{self.path} has no values of {kind.name} in it: {example}. Give {wanted}.")
        rows, width = chain(head[start:], rest), len(head[start].cells)
        if start and width > 1 and len(head[start - 1].cells) == width and all(head[start - 1].cells[1:]):
            self.titles = head[start - 1].cells
            self.games.skip(head[: start - 1], "above the header")
            unused = LABELS | PUPILS | COUNTS | TOTALS
            usable = [
                at for at, title in enumerate(self.titles) if plainly(title) not in unused and title not in ("#", "")
            ]
            usable = [at for at in usable if any(reads(kind, cell(row, at)) for row in head[start:])]
            if not usable and self._column(COUNTS, ()) == 1:
                usable = [0]
            if self._column(COUNTS, ()) is not None:
                usable = usable[:1]  # The rest are shares, running totals and the like.
            for at in usable if kind.is_yes_or_no else ():
                if plainly(self.titles[at]) in LOSSES:
                    raise self.mistake(
                        head[start - 1], at, f"may be the opposite of {kind.name}. Record {kind.name} itself"
                    )
            if len(usable) == 1:
                self.games.notes.append(f"“{shortened(self.titles[usable[0]], 30)}” was read as {kind.name}.")
                return self._headed(head[start - 1], {usable[0]: kind}, rows)
            if not usable:
                raise _NoResults(f"{self.path} has no column of {kind.name}. Head one “{kind.name}”.")
            titles = shortened(in_words(self.titles[at] for at in usable), 200)
            self.games.notes.append(f"Each of these columns was read as {kind.name}: {titles}.")
            return self._lists(kind, usable, self._games_only(rows, usable, None))
        self.games.skip(head[:start], "above the first game")
        pairs = [row.cells for row in head[start:] if plainly(row.cells[0]) not in TOTALS]
        firsts = [cells[0] for cells in pairs]
        is_pairs = len(pairs) > 1 and all(len(cells) == 2 and reads(COUNT, cells[1]) for cells in pairs)
        if not (is_pairs and len(set(firsts)) == len(firsts) and all(reads(kind, text) for text in firsts)):
            return self._lists(kind, None, self._games_only(rows, [0], None))
        if len(pairs) == len(head) - start and firsts == [str(at) for at in range(1, len(firsts) + 1)]:
            raise self.mistake(
                head[start],
                0,
                f"could be a value in a tally, or the number of a game. "
                f"Add a first line: “{kind.name},count” or “game,{kind.name}”",
            )
        self.games.notes.append("The two columns were read as a tally: a value, and how often it came up.")
        return self._tally({0: kind}, 1, list(self._games_only(rows, [0], 1)))
