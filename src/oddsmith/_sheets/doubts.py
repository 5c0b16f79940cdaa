"""The questions about a table's rows and cells that only a person can answer, once its plan is settled."""

from collections.abc import Sequence
from dataclasses import replace

from oddsmith._sheets.choices import Layout, Offer, UnclearSheet
from oddsmith._sheets.columns import Column
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import Source
from oddsmith._sheets.sums import Total, are_running_totals, repeated_tally, totals_among
from oddsmith._values import shortened
from oddsmith._words.sheets import A_TOTAL, WORKED_OUT

_FEW = 3


class Doubts:
    """Each method returns or raises an UnclearSheet whose offers add to the person's choices so far."""

    def __init__(self, source: Source, plan: Plan) -> None:
        self.source, self.plan = source, plan
        self.path, self.table, self.choices = source.path, source.table, source.choices

    def _unclear(self, question: str, *offers: Offer, row: Row | None = None) -> UnclearSheet:
        return self.source.unclear(question, offers, self.plan, row)

    def _skipping(self, words: str, *rows: Row) -> Offer:
        return Offer(words, replace(self.choices, skip=[*self.choices.skip, *_keys(rows)]))

    def _keeping(self, words: str, *rows: Row) -> Offer:
        return Offer(words, replace(self.choices, keep=[*self.choices.keep, *_keys(rows)]))

    # Rows

    def rows_left_out(self) -> dict[str, str]:
        """For the place of each row in the table's body, the reason to leave it out, or nothing."""
        labels = self.source.labels
        self._ask_about_first_row()
        reasons: dict[str, str] = {row.where: labels.why_left_out(row) for row in self.table.body}
        rows = [row for row in self.table.body if any(row.cells) and not reasons[row.where]]
        judged = list(zip(rows, totals_among(rows, self.plan, self.source.columns, labels.is_kept), strict=True))
        totals = {row.where: A_TOTAL for row, total in judged if total is Total.YES}
        reasons.update(totals.items())
        if not self.choices.keep and not totals and are_running_totals(self.plan):
            raise self._unclear(
                f"{self.path}: the counts grow from row to row, so each row may include the games above it.",
                self._skipping("They are running totals: use only the last", *rows[:-1]),
                self._keeping("Each row has its own games: add them up", *rows),
            )
        if doubtful := [row for row, total in judged if total is Total.MAYBE] or self._after_the_total(reasons):
            row, cells = doubtful[0], shortened(", ".join(doubtful[0].filled), 60)
            raise self._unclear(
                f"{self.path}, {row.where} ({cells}) may be a total, or worked out from other rows. Is it?",
                self._skipping("It is: leave it out", row),
                self._keeping("It holds more games: count it", row),
                row=row,
            )
        last = repeated_tally([row for row in rows if row.where not in totals], self.plan)
        if last and not self.choices.keep:
            raise self._unclear(
                f"{self.path}: the tally from {last[0].where} on has just the games of those above it. "
                "Does it sum them up?",
                self._skipping("It sums them up: leave it out", *last),
                self._keeping("It holds more games: count it", *last),
                row=last[0],
            )
        return reasons

    def _ask_about_first_row(self) -> None:
        """A first row such as “Nimi, 1, 2, 3” may be headings under a word that we do not know, or a pupil's games."""
        if self.table.header or self.table.turned or self.choices.header is not None or len(self.table.body) < 2:
            return
        row = self.table.body[0]
        label, *cells = row.filled
        counts_up = any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1, 2))
        if not label.isdecimal() and counts_up and (len(cells) > 2 or cells == ["1", "2"]):
            raise self._unclear(
                f"{self.path}, {row.where} ({', '.join(row.filled)}) may be the headings. Is it?",
                Offer("It is the headings", replace(self.choices, header=row.where.number)),
                Offer("It holds games", replace(self.choices, header=0)),
            )

    def _after_the_total(self, reasons: dict[str, str]) -> list[Row]:
        """The stray rows below the last total or average, which may be more such figures, or another class's."""
        totals = [at for at, row in enumerate(self.table.body) if reasons[row.where] in (A_TOTAL, WORKED_OUT)]
        if self.plan.layout is Layout.TALLY or not totals or totals[-1] <= 1:
            return []
        used = self.plan.counted or self.plan.results
        below = [row for row in self.table.body[totals[-1] :] if not reasons[row.where]]
        strays = [row for row in below if any(row.cell(column.at) for column in used)]
        return [row for row in strays if not self.source.labels.is_kept(row)] if len(strays) <= _FEW else []

    def wrong_width(self, row: Row, width: int) -> UnclearSheet:
        others = f"the header has {width}" if self.table.header else f"the rows above have {width}"
        problem = f"{self.path}, {row.where} has {len(row.cells)} cells, but {others}."
        return self._about_a_row(f"{problem} Look for a missing or stray separator.", row)

    def _about_a_row(self, problem: str, row: Row) -> UnclearSheet:
        return self._unclear(problem, self._skipping(f"Leave out {row.where}", row), row=row)

    # Cells

    def _cell(self, row: Row, column: Column) -> str:
        if self.table.turned:
            return f"{self.path}, {self.table.place(row, column.at)}"
        return f"{self.path}, {row.where}, column {column if column.title else column.at + 1}"

    def mistake(self, row: Row, column: Column, cause: object) -> UnclearSheet:
        """A cell that cannot be read."""
        return self._about_a_row(f"{self._cell(row, column)}: {shortened(row.cell(column.at), 40)!r} {cause}.", row)

    def blank_question(self, row: Row, column: Column, meaning: str) -> UnclearSheet:
        """An empty cell that may have a meaning."""
        state = "is empty, or holds an error" if self.source.sheet.hides_errors else "is empty"
        return self._unclear(
            f"{self._cell(row, column)} {state}. Does that mean {meaning}?",
            Offer(f"An empty cell means {meaning}", replace(self.choices, blank="zero")),
            Offer("An empty cell was not recorded: leave it out", replace(self.choices, blank="skip")),
            row=row,
        )

    def columns_where_blank_is_no(self, rows: Sequence[Row]) -> set[Column]:
        """Where only wins are written down, or no 0 is, the empty cells may be the other games."""
        found: set[Column] = set()
        if self.plan.counted or self.choices.blank == "skip":
            return found
        for result in dict.fromkeys(self.plan.results.values()):
            columns = [column for column, each in self.plan.results.items() if each is result and column.texts]
            empty = next(((row, column) for row in rows for column in columns if not row.cell(column.at)), None)
            if not empty or result.may_not_apply:
                continue
            texts = {text for column in columns for text in column.texts}
            values = {result.value_in(game) for text in texts for game in result.games_in(text)}
            is_one_sided = len(values) == 1 and result.is_two_way
            lacks_zero = 0 not in values and result.odds.chances.get(0, 0) > 0.1
            if self.choices.blank == "zero":
                found.update(columns)
            elif is_one_sided and values == {0}:
                raise self._unclear(
                    f"{self._cell(*empty)} is empty, and no game is a yes. If it is a yes, write that in.",
                    Offer("Leave out the empty cells", replace(self.choices, blank="skip")),
                )
            elif is_one_sided or lacks_zero:
                raise self.blank_question(*empty, "no" if result.kind.is_yes_or_no else "0")
        return found


def _keys(rows: Sequence[Row]) -> list[str]:
    """How an option names some rows that follow each other."""
    keys = [row.where.key for row in rows]
    return [f"{keys[0]}-{keys[-1]}"] if len(keys) > 1 and keys[0].isdecimal() else keys
