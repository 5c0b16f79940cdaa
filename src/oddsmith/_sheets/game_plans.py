"""Plans for the tables that list games one by one: a row for each, or a cell for each."""

import math
from collections.abc import Iterator, Sequence

from oddsmith._sheets.choices import Layout
from oddsmith._sheets.columns import Column, is_series
from oddsmith._sheets.headings import Sense, sense_of, stem
from oddsmith._sheets.plans import Clues, Fit, Plan, plausible_if
from oddsmith._sheets.values import SheetResult

_MAY_HEAD_GAMES = (Sense.UNKNOWN, Sense.VALUE, Sense.ONE_GO, Sense.GAMES)


def game_plans(clues: Clues) -> Iterator[Plan]:
    """From the columns that name results or, if none does, from those that hold values of the result wanted."""
    if clues.named:
        yield from _named_plans(clues)
    elif clues.target and (columns := _unnamed_columns(clues, clues.target)):
        yield from _unnamed_plans(clues, columns, clues.target)
    elif clues.only:
        yield from _last_resort(clues, clues.only)


def _last_resort(clues: Clues, result: SheetResult) -> Iterator[Plan]:
    """The only column that could hold the result, under a heading such as “Count” that often means something else."""
    able = [each for each in clues.holding(result) if not each.counts_up]
    if len(clues.columns) > 1:
        able = [each for each in able if each.sense not in (Sense.PUPIL, Sense.NOTE)]
    if len(able) != 1 or able[0].is_mostly_impossible(result):
        return
    (column,) = able
    others = [each for each in clues.columns if each is not column and each not in clues.pupils]
    is_alone = all(each.sense in (Sense.NUMBERING, Sense.NOTE) or not each.texts for each in others)
    may_be_counts = column.sense is Sense.COUNT and len(column.texts) == len(result.odds.chances)
    if is_alone and column.sense is not Sense.LOSSES:
        yield Plan(Layout.GAMES, {column: result}, plausible_if(not (may_be_counts or column.impossible(result))))


def _named_plans(clues: Clues) -> Iterator[Plan]:
    (first, result), *others = clues.named.items()
    is_list = bool(others) and all(each is result for _, each in others)
    yield Plan(Layout.LIST if is_list else Layout.GAMES, dict(clues.named), plausible_if(not _may_be_sums(clues)))
    if others or first.chosen:
        return
    parts = clues.holding(result)
    if games := _games_counted_by(first, parts, result):
        yield Plan(Layout.LIST, dict.fromkeys(games, result), Fit.SURE)
    alike = [each for each in parts if is_series([first, each])]
    if alike and first.title:  # “Spin 2” beside “Spin 1”, in a game of one spin.
        yield Plan(Layout.LIST, dict.fromkeys([first, *alike], result), Fit.PLAUSIBLE)


def _games_counted_by(wins: Column, parts: Sequence[Column], result: SheetResult) -> list[Column]:
    """The columns of W and L, or of H and T, if a column such as “Wins” only counts them up in each row."""
    games = [each for each in parts if max(each.numbers, default=0) <= 1]
    if len(games) < 2 or not wins.counts_many_yeses(result):
        return []
    rows = zip(*(column.cells for column in games), strict=True)
    return games if wins.counts == [sum(result.value_in(text) == 1 for text in row) for row in rows] else []


def _may_be_sums(clues: Clues) -> bool:
    """Whether the columns under results' names may add up many games in each row."""
    counting = [each for each in clues.free if each.sense in (Sense.COUNT, Sense.GAMES)]
    if any(each.holds_counts and not each.numbers_the_games for each in counting):
        return True
    return len(clues.columns) > 1 and any(column.counts_many_yeses(result) for column, result in clues.named.items())


def _unnamed_columns(clues: Clues, result: SheetResult) -> list[Column]:
    able = clues.holding(result)
    is_pair = len(able) == 2  # Then “Total” has nothing to add up, and may be the result after all.
    senses = (*_MAY_HEAD_GAMES, Sense.WINS) if result.is_two_way else _MAY_HEAD_GAMES
    able = [each for each in able if each.sense in senses or (is_pair and each.named is result)]
    if len(able) > 1 and not (able[0].title != able[1].title and is_series(able)):
        able = [each for each in able if not _numbers_the_rows(each, able[0], clues)]
    columns = [each for each in able if each.sense is Sense.VALUE]
    columns = columns or [each for each in able if each.sense is not Sense.GAMES] or able
    if len(columns) > 2 and len(columns[-1].texts) > 2 and not is_series(columns) and columns[-1].adds_up(columns[:-1]):
        # The sum is the result, as for two dice, or else it only adds up each pupil's games.
        is_result = columns[-1].impossible(result) <= sum(column.impossible(result) for column in columns[:-1])
        return columns[-1:] if is_result else columns[:-1]
    return columns


def _numbers_the_rows(column: Column, first: Column, clues: Clues) -> bool:
    """A few games can go 1, 2, 3 by chance, so a short column must also be the first, or be headed like it."""
    if not column.counts_up or len(column.numbers) > 7:
        return column.counts_up
    is_first = column is first or (bool(column.title) and column.title == first.title)
    return is_first and not any(each.sense is Sense.NUMBERING for each in clues.columns)


def _unnamed_plans(clues: Clues, columns: list[Column], result: SheetResult) -> Iterator[Plan]:
    cells, impossible = sum(len(each.texts) for each in columns), sum(each.impossible(result) for each in columns)
    if len(columns) == 1:
        has_counts = any(column.sense is Sense.COUNT and column.holds_counts for column in clues.columns)
        is_odd = impossible * 2 > cells and len(clues.columns) > 1
        is_scale = columns[0].counts_up and len(columns[0].numbers) > 3 and len(clues.columns) > 1
        yield Plan(Layout.GAMES, {columns[0]: result}, plausible_if(not (has_counts or is_odd or is_scale)))
        return
    fit = plausible_if(impossible <= max(1, cells // 20))
    if fit is Fit.PLAUSIBLE and _are_alike(clues, columns, result):
        yield Plan(Layout.LIST, dict.fromkeys(columns, result), fit)
        return
    singles = columns if len(columns) < 5 else []
    yield Plan(Layout.LIST, dict.fromkeys(columns, result), fit if singles else Fit.DOUBTFUL)
    yield from (Plan(Layout.GAMES, {column: result}, fit) for column in singles)


def _are_alike(clues: Clues, columns: Sequence[Column], result: SheetResult) -> bool:
    """Whether nothing speaks against pooling several columns, none of which names the result."""
    first = columns[0]
    if first.rises_throughout and not result.is_two_way:
        return False  # It may number the groups.
    if len(columns) < 5 and _is_far_off([number for column in columns for number in column.numbers], result):
        return False  # They may be the dice of each game, and not its total.
    if is_series(columns):
        if (
            not first.title
            or first.title[0].isdecimal()
            or sense_of(stem(first.title)) in (Sense.NUMBERING, Sense.PUPIL)
        ):
            return True
    elif clues.pupils:
        return False  # The columns are not pupils, so they are likely to hold different things.
    return not any(_is_far_off(column.numbers, result) for column in columns)


def _is_far_off(numbers: Sequence[int], result: SheetResult) -> bool:
    """Whether the mean of some numbers is more than four standard errors from the result's."""
    chances = {value: chance for value, chance in result.odds.chances.items() if type(value) is int}
    if not numbers or sum(chances.values()) < 0.99:
        return False
    mean = sum(value * chance for value, chance in chances.items())
    variance = sum((value - mean) ** 2 * chance for value, chance in chances.items())
    return abs(sum(numbers) / len(numbers) - mean) > 4 * math.sqrt(variance / len(numbers))
