"""The questions about a table's rows and cells that only a person can answer, once its plan is settled."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from oddsmith._sheets.choices import (
    Layout,
    Offer,
    UnclearSheet,
    row_key,
)
from oddsmith._sheets.columns import Column
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import ROWS_SHOWN, Source
from oddsmith._sheets.table import filled
from oddsmith._sheets.totals import A_TOTAL, WORKED_OUT, are_running_totals, find_sums, repeated_tally
from oddsmith._values import shortened

_FEW = 3


class Doubts:
    """Each method returns or raises an UnclearSheet whose offers add to the person's choices so far."""

    def __init__(self, source: Source, plan: Plan) -> None:
        self.source, self.plan = source, plan
        self.table, self.choices = source.table, source.choices

    def rows_left_out(self) -> dict[str, str]:
        """For the place of each row in the table's body, the reason to leave it out, or nothing."""
        labels = self.source.labels
        self._ask_about_first_row()
        reasons = {row.where: labels.why_left_out(row) for row in self.table.body}
        rows = [row for row in self.table.body if any(row.cells) and not reasons[row.where]]
        sums = find_sums(rows, self.plan, self.source.columns, labels)
        reasons |= dict.fromkeys(sums.totals, A_TOTAL)
        rows = [row for row in rows if row.where not in sums.totals]
        if not self.choices.keep and not sums.totals and are_running_totals(self.plan):
            raise self._running_or_not(rows)
        if doubtful := sums.doubtful or self._after_the_total(reasons):
            raise self._total_or_not(doubtful)
        if not self.choices.keep and (last := repeated_tally(rows, self.plan)):
            raise self._summary_or_not(last)
        return reasons

    def _ask_about_first_row(self) -> None:
        """A first row such as “Nimi, 1, 2, 3” may be headings under a word that we do not know, or a pupil's games."""
        if self.table.header or self.table.turned or self.choices.header is not None or len(self.table.body) < 2:
            return
        row = self.table.body[0]
        label, *cells = filled(row)
        counts_up = any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1, 2))
        if not label.isdecimal() and counts_up and (len(cells) > 2 or cells == ["1", "2"]):
            offers = (
                Offer("It is the headings", replace(self.choices, header=int(row.where.rpartition(" ")[2]))),
                Offer("It holds games", replace(self.choices, header=0)),
            )
            question = f"{self.source.path}, {row.where} ({', '.join(filled(row))}) may be the headings. Is it?"
            raise self.unclear(question, offers)

    def _after_the_total(self, reasons: dict[str, str]) -> Row | None:
        """A stray row below the last total or average, which may be another such figure, or another class's."""
        if self.plan.layout is Layout.TALLY:
            return None
        totals = [at for at, row in enumerate(self.table.body) if reasons[row.where] in (A_TOTAL, WORKED_OUT)]
        below = self.table.body[totals[-1] :] if totals and totals[-1] > 1 else []
        used = self.plan.counted or self.plan.results
        rows = [row for row in below if not reasons[row.where] and any(row.cell(column.at) for column in used)]
        return next((row for row in rows if len(rows) <= _FEW and not self.source.labels.is_kept(row)), None)

    def _summary_or_not(self, rows: Sequence[Row]) -> UnclearSheet:
        keys = _keys(rows)
        offers = (
            Offer("It sums them up: leave it out", replace(self.choices, skip=[*self.choices.skip, *keys])),
            Offer("It holds more games: count it", replace(self.choices, keep=keys)),
        )
        question = f"{self.source.path}: the tally from {rows[0].where} on has just the games of those above it."
        return self.unclear(f"{question} Does it sum them up?", offers, rows[0])

    def unclear(self, question: str, offers: Iterable[Offer], row: Row | None = None) -> UnclearSheet:
        """A question, with the sheet as it would be read, and the `row` in question shown."""
        reading = self.source.reading(self.plan)
        if row and all(each.where != row.where for each in reading.rows):
            reading = replace(reading, rows=(*reading.rows[:ROWS_SHOWN], self.source.shown(row)))
        return UnclearSheet(question, list(offers), reading)

    def without(self, row: Row, words: str = "") -> Offer:
        """The offer to leave out a row."""
        skip = [*self.choices.skip, row_key(row.where)]
        return Offer(words or f"Leave out {row.where}", replace(self.choices, skip=skip))

    def _cell(self, row: Row, column: Column) -> str:
        if self.table.turned:
            return f"{self.source.path}, {self.table.place(row, column.at)}"
        return f"{self.source.path}, {row.where}, column {column if column.title else column.at + 1}"

    def mistake(self, row: Row, column: Column, cause: object) -> UnclearSheet:
        """A cell that cannot be read."""
        question = f"{self._cell(row, column)}: {shortened(row.cell(column.at), 40)!r} {cause}."
        return self.unclear(question, [self.without(row)], row)

    def _total_or_not(self, row: Row) -> UnclearSheet:
        keep = replace(self.choices, keep=[*self.choices.keep, row_key(row.where)])
        offers = self.without(row, "It is: leave it out"), Offer("It holds more games: count it", keep)
        cells = shortened(", ".join(filter(None, row.cells)), 60)
        return self.unclear(
            f"{self.source.path}, {row.where} ({cells}) may be a total, or worked out from other rows. Is it?",
            offers,
            row,
        )

    def _running_or_not(self, rows: Sequence[Row]) -> UnclearSheet:
        earlier = _keys(rows[:-1])
        offers = (
            Offer(
                "They are running totals: use only the last", replace(self.choices, skip=[*self.choices.skip, *earlier])
            ),
            Offer("Each row has its own games: add them up", replace(self.choices, keep=_keys(rows))),
        )
        question = f"{self.source.path}: the counts grow from row to row, so each row may include the games above it."
        return self.unclear(question, offers)

    def blank_question(self, row: Row, column: Column, meaning: str) -> UnclearSheet:
        """An empty cell that may have a meaning."""
        state = "is empty, or holds an error" if self.source.sheet.hides_errors else "is empty"
        offers = (
            Offer(f"An empty cell means {meaning}", replace(self.choices, blank="zero")),
            Offer("An empty cell was not recorded: leave it out", replace(self.choices, blank="skip")),
        )
        return self.unclear(f"{self._cell(row, column)} {state}. Does that mean {meaning}?", offers, row)

    def columns_where_blank_is_no(self, rows: Sequence[Row]) -> set[Column]:
        """Where only wins are written down, or no 0 is, the empty cells may be the other games."""
        found: set[Column] = set()
        if self.plan.counted or self.choices.blank == "skip":
            return found
        for result in dict.fromkeys(self.plan.results.values()):
            columns = [column for column, each in self.plan.results.items() if each is result and column.texts]
            empty = [(row, column) for row in rows for column in columns if not row.cell(column.at)]
            if not empty or result.may_not_apply:
                continue
            texts = {text for column in columns for text in column.texts}
            values = {result.value_in(game) for text in texts for game in result.games_in(text)}
            is_one_sided = len(values) == 1 and result.is_two_way
            lacks_zero = 0 not in values and result.odds.chances.get(0, 0) > 0.1
            if self.choices.blank == "zero":
                found.update(columns)
            elif is_one_sided and values == {0}:
                question = f"{self._cell(*empty[0])} is empty, and no game is a yes. If it is a yes, write that in."
                raise self.unclear(question, [Offer("Leave out the empty cells", replace(self.choices, blank="skip"))])
            elif is_one_sided or lacks_zero:
                raise self.blank_question(*empty[0], "no" if result.kind.is_yes_or_no else "0")
        return found


def _keys(rows: Sequence[Row]) -> list[str]:
    """How an option names some rows that follow each other."""
    keys = [row_key(row.where) for row in rows]
    return [f"{keys[0]}-{keys[-1]}"] if keys[0].isdecimal() else keys
