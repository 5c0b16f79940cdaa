"""Plans for the tables whose rows each sum up many games: counts under each value, and wins out of games."""

from collections.abc import Iterator, Mapping

from oddsmith._sheets.choices import Layout, Use
from oddsmith._sheets.columns import Column, Role, row_sums
from oddsmith._sheets.headings import Sense, games_in, words_in
from oddsmith._sheets.plans import Clues, Fit, Plan, plausible_if
from oddsmith._sheets.values import SheetResult, wins_and_games
from oddsmith._values import Result

_MOST_OF_THE_CHANCE = 0.6


def counts_plans(clues: Clues) -> Iterator[Plan]:
    """The headings are values of a result, as in “Group, 1, 2, 3” or “Name, Heads, Tails”."""
    worded = [each for each in clues.results if str in map(type, each.kind.examples) or each.kind.is_yes_or_no]
    plans = []
    for result in [clues.only] if clues.only else dict.fromkeys(filter(None, [clues.target, *worded])):
        values = {each: value for each in clues.columns if (value := _heading_value(clues, each, result)) is not None}
        if len(set(values.values())) > 1 and any(column.texts for column in values):
            roles: dict[Column, Role] = dict.fromkeys(values, Use.COUNT)
            plans.append(Plan(Layout.COUNTS, roles, _fit_of_counts(clues, result, values), result, values))
    yield from plans[:1] if plans and plans[0].result is clues.target else plans


def _heading_value(clues: Clues, column: Column, result: SheetResult) -> Result:
    if column.chosen not in (None, Use.COUNT, Use.WINS, Use.LOSSES) or (column.texts and not column.holds_counts):
        return None
    if column.sense in (Sense.WINS, Sense.LOSSES) and result.is_two_way:
        is_own = column.chosen or result is clues.target or result.kind.is_called("win")
        return result.yes_or_no(column.sense is Sense.WINS) if is_own else None
    if column.sense is Sense.WORKED_OUT or (column.sense is Sense.NUMBERING and column.counts_up):
        return None
    titles = {each.title for each in clues.columns}
    if result.kind.is_yes_or_no and column.title.isdecimal() and "2" in titles:
        return None  # 1 is not a yes where it stands beside 2.
    if column.sense is Sense.GAMES and len(column.title) == 1 and titles.isdisjoint({"Y", "y"}):
        return None  # N is the number of games, unless it stands beside Y.
    return result.heading_value(column.title)


def _fit_of_counts(clues: Clues, result: SheetResult, values: Mapping[Column, Result]) -> Fit:
    if any(any(column.counts) and not result.odds.allows(value) for column, value in values.items()):
        return Fit.DOUBTFUL
    if all(column.named and not column.impossible(column.named) for column in values):
        return Fit.DOUBTFUL  # Each row is one game, with a result in each of these columns.
    if len(set(values.values())) < len(values):
        return Fit.DOUBTFUL
    sums = row_sums(values)
    played = [each for each in clues.free if each.sense is Sense.GAMES and each not in values and each.holds_counts]
    if result.is_two_way and played and played[0].counts != sums and not played[0].numbers_the_games:
        return Fit.DOUBTFUL
    corner = clues.columns[0]
    is_numbered = all(column.title[-1].isdecimal() for column in values)
    if not is_numbered or list(values.values()) != list(range(1, len(values) + 1)) or corner.sense is Sense.VALUE:
        return Fit.SURE
    # The headings 1, 2, 3 may be the numbers of each pupil's games.
    if corner.sense is Sense.NUMBERING and not corner.holds_counts:
        return Fit.DOUBTFUL
    impossible = sum(column.impossible(result) for column in values)
    if impossible > 1 or (impossible and len(set(sums)) == 1):
        return Fit.SURE
    return plausible_if(sum(result.odds.chances.get(value, 0) for value in values.values()) > _MOST_OF_THE_CHANCE)


def wins_plans(clues: Clues) -> Iterator[Plan]:
    """One column counts wins or losses. The games are in another, in its heading, or beside it as in “3/10”."""
    yes_or_no = (each for each in clues.named.values() if each.kind.is_yes_or_no)
    called_win = (each for each in clues.results if each.kind.is_called("win"))
    result = next(yes_or_no, None) or clues.only or next(called_win, None) or clues.target
    if result is None:
        return
    sides = [column for column in clues.columns if _counts_one_side(clues, column, result)]
    sides.sort(key=lambda column: (not column.chosen, column.sense is Sense.LOSSES))
    others = [
        column
        for column in clues.free
        if column not in sides and column.numbers and column.holds_counts and column.chosen in (None, Use.GAMES)
        if not column.numbers_the_games or (sides and sides[0].is_plural and column.sense is Sense.GAMES)
    ]
    played = [each for sense in (Sense.GAMES, Sense.TOTAL, Sense.COUNT) for each in others if each.sense is sense]
    played.sort(key=lambda column: not column.chosen)
    unknown = [column for column in others if column.sense is Sense.UNKNOWN]
    if not (sides or (clues.only and unknown and len(others) == 2)) or not result.is_two_way:
        return
    if not sides:  # No heading says whether the smaller column is wins or losses.
        fewer, more = sorted(others, key=lambda column: sum(column.counts))
        for use in (Use.WINS, Use.LOSSES):
            yield Plan(Layout.WINS, {fewer: use, more: Use.GAMES}, Fit.DOUBTFUL, result)
        return
    side, use = sides[0], Use.LOSSES if sides[0].sense is Sense.LOSSES else Use.WINS
    if not (played and played[0].chosen) and (games_in(side.title) or all(map(wins_and_games, side.texts))):
        yield Plan(Layout.WINS, {side: use}, Fit.SURE if len(sides) == 1 else Fit.DOUBTFUL, result)
        return
    for games in played[:1] or unknown:
        fit = _fit_of_wins(clues, side, games) if len(played) == len(sides) == 1 else Fit.DOUBTFUL
        yield Plan(Layout.WINS, {side: use, games: Use.GAMES}, fit, result)


def _counts_one_side(clues: Clues, column: Column, result: SheetResult) -> bool:
    """Whether a column has numbers under a heading such as “Wins”, “Lost” or “Heads in 20 tosses”."""
    if column.chosen:
        return column.chosen in (Use.WINS, Use.LOSSES)
    is_mentioned = result.name.casefold() in words_in(column.title) and column.sense is not Sense.WORKED_OUT
    is_side = column.sense in (Sense.WINS, Sense.LOSSES) or clues.named.get(column) is result or is_mentioned
    return is_side and (bool(column.numbers) or any(map(wins_and_games, column.texts)))


def _fit_of_wins(clues: Clues, wins: Column, games: Column) -> Fit:
    if max(wins.counts) > 1:
        return Fit.SURE
    if games.numbers_the_games:
        return Fit.PLAUSIBLE
    # With only 1s and 0s, “1, 5” is one win in five games, or in a tally five wins.
    if len(clues.named) > 1:
        return plausible_if(games.sense is Sense.GAMES and wins.is_plural)
    if wins.is_distinct and not clues.pupils:
        return plausible_if(wins.is_plural)
    if games.sense is Sense.COUNT:
        return plausible_if(wins.is_plural)
    is_a_row_each = bool(clues.pupils) and clues.pupils[0].is_distinct
    return Fit.SURE if wins.is_plural or is_a_row_each else Fit.PLAUSIBLE
