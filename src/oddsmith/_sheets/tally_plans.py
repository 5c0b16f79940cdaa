"""Plans for a tally: a row for each value, and one or more columns of how often it came up."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import le

from oddsmith._sheets.choices import Layout, Use
from oddsmith._sheets.columns import ROWS_THAT_SHOW_ORDER, Column, is_series
from oddsmith._sheets.headings import STROKES, Sense, names_a_share_of_the_class, stem, words_in
from oddsmith._sheets.plans import Clues, Fit, Plan, plausible_if
from oddsmith._sheets.spellings import plainly
from oddsmith._sheets.values import SheetResult

_MAY_HEAD_VALUES = (Sense.VALUE, Sense.ONE_GO, Sense.UNKNOWN, Sense.GAMES, Sense.NUMBERING)


def tally_plans(clues: Clues) -> Iterator[Plan]:
    """One plan or, where it is unclear which columns of counts to add up, one for each way."""
    values = _value_columns(clues)
    if not values or len(set(values.values())) < len(values):
        return
    first, result = next(iter(values.items()))
    able = _count_columns([column for column in clues.free if column not in values])

    def plan(counts: Sequence[Column], fit: Fit) -> Plan:
        return Plan(Layout.TALLY, {**values, **dict.fromkeys(counts, Use.COUNT)}, fit)

    if chosen := [column for column in able if column.chosen is Use.COUNT]:
        yield plan(chosen, Fit.SURE)
        return
    if counts := _headed_counts(able, first, result):
        fit = _fit_with_a_heading(clues, first, result, counts[0])
    elif counts := _unheaded_counts(able, first):
        fit = _fit_with_no_heading(clues, first, result, counts) if len(values) == 1 else Fit.DOUBTFUL
        if counts[0].at < first.at and not (len(counts) > 1 and is_series(counts)):  # Counts seldom come first.
            fit = min(fit, Fit.PLAUSIBLE)
    else:
        return
    if first.numbers and max(first.numbers) > 1 and result.is_two_way and first in clues.named:
        fit = Fit.DOUBTFUL  # These are numbers of wins.
    counts = _without_worked_columns(counts, first)
    if _count_different_games(counts):
        yield plan(counts, fit)
    else:
        yield from (plan(each, min(fit, Fit.PLAUSIBLE)) for each in (counts, *([column] for column in counts[:4])))


def _value_columns(clues: Clues) -> dict[Column, SheetResult]:
    if clues.named or not (result := clues.target):
        return clues.named

    any_counts_up = any(each.counts_up for each in clues.free)

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        lists_values = column.sense is Sense.VALUE and column.is_distinct and (column.is_in_order or not any_counts_up)
        return column.sense is Sense.NUMBERING, column.is_mostly_impossible(result), not lists_values

    able = clues.holding(result)
    # The corner of a table may say “Group” of the headings beside it, and not of the values below it.
    corner = [each for each in able[:1] if each.sense is Sense.PUPIL and _may_list_values(each, able[1:], result)]
    able = [each for each in able if each.sense in _MAY_HEAD_VALUES]
    if corner and not any(each.sense is Sense.VALUE for each in able):
        able = corner
    return {min(able, key=unlikeliness): result} if able else {}


def _may_list_values(column: Column, beside: Sequence[Column], result: SheetResult) -> bool:
    if column.lists_every_value(result):
        return True
    return column.counts_up and not column.impossible(result) and any(each.impossible(result) for each in beside)


def _count_columns(columns: Sequence[Column]) -> list[Column]:
    able = [column for column in columns if column.holds_counts or column.chosen]
    if not any(column.sense is Sense.COUNT for column in able):  # Its cells will be named as mistakes.
        able += [column for column in columns if column.sense is Sense.COUNT]
    return [column for column in able if not (column.sense is Sense.GAMES and column.numbers_the_games)]


def _headed_counts(able: Sequence[Column], values: Column, result: SheetResult) -> list[Column]:
    """The columns under a word for counts. Strokes give way to the frequency that is written beside them."""
    if headed := [column for column in able if column.sense is Sense.COUNT]:
        if figures := [column for column in headed if not set(words_in(column.title)) & STROKES]:
            return figures
        are_strokes = len(headed) == 1 and not headed[0].numbers
        beside = [column for column in able if column.at == headed[0].at + 1 and column.numbers]
        return [each for each in beside if are_strokes and _writes_out(each, headed[0])] or headed
    wins = [column for column in able if column.sense is Sense.WINS and not column.named]
    is_a_winner = any(word.startswith("win") for word in words_in(f"{result.name} {result.kind.help}"))
    if wins and values.is_distinct and is_a_winner:
        return wins  # “Horse, Wins” counts how often each was the winner.
    return [column for column in able if column.sense is Sense.GAMES and values.sense is not Sense.NUMBERING]


def _writes_out(figures: Column, strokes: Column) -> bool:
    """Whether a column gives the same counts as some strokes, in which a crossed five may be typed as four."""
    pairs = zip(strokes.counts, figures.counts, strict=True)
    return figures.sense is Sense.TOTAL or all(drawn <= figure <= drawn * 1.25 for drawn, figure in pairs)


def _unheaded_counts(able: Sequence[Column], values: Column) -> list[Column]:
    def may_count(column: Column) -> bool:
        is_after, is_headed = column.at > values.at, values.named or values.sense is Sense.VALUE
        if column.chosen or not (is_after or (is_headed and column.title and not column.counts_up)):
            return False
        if column.sense is Sense.PUPIL:  # “Our group”
            return is_after and not column.is_in_order
        if column.sense is Sense.NOTE:  # “Class”
            return names_a_share_of_the_class(column.title)
        return column.sense in (Sense.UNKNOWN, Sense.VALUE)

    counts = list(filter(may_count, able))
    if counts and values.sense is not Sense.PUPIL and values.title != counts[0].title and is_series([values, *counts]):
        return []
    return counts if len(counts) > 1 else [*counts, *[column for column in able if column.sense is Sense.TOTAL][:1]]


def _without_worked_columns(counts: list[Column], values: Column) -> list[Column]:
    """Columns of counts, less any that is the sum of the others, or is worked out from the first."""
    if is_series(counts) and all(plainly(column.title) != plainly(stem(column.title)) for column in counts):
        return counts
    for total in (counts[-1], counts[0]):
        if total.adds_up(others := [column for column in counts if column is not total]):
            return others
    return [counts[0], *(each for each in counts[1:] if not each.follows_from(counts[0], values))]


def _count_different_games(counts: Sequence[Column]) -> bool:
    """Whether the headings are groups, as “Group 1”, “Ana” or “Ana's count” are, so that they can be added up."""
    if _may_be_cumulative(counts):
        return False
    if is_series(counts):
        return True
    if any(names_a_share_of_the_class(column.title) for column in counts):
        return False
    words = [words_in(column.title) for column in counts]
    end_alike = all(len(each) > 1 and each[-1] == words[0][-1] for each in words)
    return end_alike or all(column.sense is Sense.UNKNOWN for column in counts)


def _may_be_cumulative(counts: Sequence[Column]) -> bool:
    """Whether each column has all the games of the one before and many more, as “After 30” and “After 60” have."""
    return len(counts) > 1 and all(
        sum(after.counts) > 1.25 * sum(before.counts) > 5 and all(map(le, before.counts, after.counts))
        for before, after in pairwise(counts)
    )


def _fit_with_a_heading(clues: Clues, values: Column, result: SheetResult, counts: Column) -> Fit:
    if values.numbers and result.is_two_way and values in clues.named:
        return Fit.SURE if counts.sense is Sense.COUNT and not values.is_plural else Fit.PLAUSIBLE
    if values.counts_up and values not in clues.named:
        is_numbering = values.sense is Sense.NUMBERING and plainly(values.title) not in ("no", "nr", "")
        if is_numbering or _impossible_rows(values, result, [counts]) > (1 if values.sense is Sense.VALUE else 0):
            return Fit.DOUBTFUL
        if counts.sense is Sense.GAMES and values.sense is not Sense.VALUE and not counts.impossible(result):
            return Fit.PLAUSIBLE
    if len(counts.texts) * 2 < len(values.texts) and not values.is_distinct:
        return Fit.DOUBTFUL
    if counts.sense is Sense.GAMES and clues.pupils and clues.pupils[0].is_distinct and values.numbers:
        return Fit.DOUBTFUL  # “Ana, 10 games, 34 rolls” gives a sum of rolls, not the rolls of each game.
    return Fit.SURE


def _impossible_rows(values: Column, result: SheetResult, counts: Sequence[Column]) -> int:
    rows = zip(values.cells, *(column.counts for column in counts), strict=True)
    return sum(bool(text) and any(times) and not result.is_possible(text) for text, *times in rows)


def _fit_with_no_heading(clues: Clues, values: Column, result: SheetResult, counts: list[Column]) -> Fit:
    """With no word for counts, the first column must look like a list of the values, and unlike a list of games."""
    if values.sense is Sense.NUMBERING:
        return Fit.ON_REQUEST
    if not values.is_distinct:
        return Fit.PLAUSIBLE if values.repeats_a_list else Fit.ON_REQUEST
    is_headed = values in clues.named or values.sense is Sense.VALUE
    if _impossible_rows(values, result, counts) > (0 if values.counts_up and not is_headed else 1):
        return Fit.DOUBTFUL
    if values.sense is Sense.PUPIL:
        return Fit.PLAUSIBLE
    if any(column.is_distinct and column not in counts for column in clues.pupils):
        return Fit.DOUBTFUL
    if not values.numbers:
        return Fit.SURE
    if values.counts_up and not is_headed:  # It may only number the games.
        if sum(column.impossible(result) for column in counts) > 1:
            return Fit.SURE
        says_games = values.sense is Sense.ONE_GO and all(each.sense is Sense.VALUE for each in counts)
        return plausible_if(values.lists_every_value(result) or not says_games)
    if not is_headed and any(column.sense is Sense.NUMBERING and column.counts_up for column in clues.free):
        return plausible_if(values.is_in_order and len(values.texts) >= ROWS_THAT_SHOW_ORDER)
    is_bare_grid = len(counts) > 1 and not values.title and not any(each.impossible(result) for each in counts)
    if is_bare_grid and not values.rises_throughout:
        return Fit.DOUBTFUL
    coincidence = _chance_as_games(values, result)
    is_confirmed = any(column.sense is Sense.TOTAL for column in clues.free) or values.sense is Sense.VALUE
    is_bare_pair = len(counts) == 1 and not values.title and values.numbers == sorted(values.numbers)
    if values.is_in_order and (coincidence < 0.01 or is_confirmed or is_bare_pair):
        return Fit.SURE
    return plausible_if(coincidence < 0.15 or (values.is_in_order and len(values.texts) > 2))


def _chance_as_games(values: Column, result: SheetResult) -> float:
    """Roughly how often so many games would all differ, and come out in order if these do."""
    games = len(values.texts)
    alike = sum(chance**2 for chance in result.odds.chances.values())
    return math.exp(-alike * math.comb(games, 2) - (math.lgamma(games + 1) if values.is_in_order else 0))
