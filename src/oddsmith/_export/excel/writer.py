"""Puts a workbook's sheets together."""

from oddsmith._errors import OddsmithError
from oddsmith._export.excel.book import HEADINGS, Book, Page, address, numbered, titled
from oddsmith._export.excel.calculation import Calculation, Failure
from oddsmith._export.excel.classes import class_sheets
from oddsmith._export.excel.file import file_of
from oddsmith._export.excel.own import OwnColumns, model_for
from oddsmith._export.excel.questions import Results, Scoring
from oddsmith._export.excel.steps import Steps
from oddsmith._export.excel.summary import Source, Summary
from oddsmith._export.model import USUAL_TRIALS, Model, Order, Written, model_of
from oddsmith._export.table_maker import too_big
from oddsmith._rules.checked_pieces import workbook_of
from oddsmith._words import workbooks as words

MOST_CELLS, MOST_TRIALS, MOST_COLUMNS = 2_000_000, 50_000, 16_000
_USUAL_CELLS, _COLUMNS_IN_VIEW = 400_000, 10


def write(order: Order) -> Written:
    """The workbook of a game: from its own hook if it has one, and otherwise from its tables."""
    engine = order.engine
    own = None if engine.at or engine.named else workbook_of(engine.game)
    games = titled(words.GAMES_SHEET, words.GAMES_TITLE, own.text if own else words.ABOUT_GAMES)
    numbered(games, 1)
    if own:
        return _from_hook(order, model_for(order, own), games, OwnColumns(engine.game, own, games))
    model, tables = model_of(order)
    steps = Steps(tables, model.results)
    results = steps.add_columns(games)
    games.rows = _trials(order, len(games.filled) + len(model.questions))
    steps.light_endings(games)
    book = _book(order, model, games, results, [games, steps.page])
    book.names.update(steps.names)
    try:
        return _written(model, games, file_of(book, Calculation(book, order.seed)))
    except Failure as failure:
        raise _too_long(failure) from None


def _from_hook(order: Order, model: Model, games: Page, own: OwnColumns) -> Written:
    first_question = len(games.filled)
    games.rows = _trials(order, first_question + len(model.questions))
    book = _book(order, model, games, own.results, [*own.pages, games])
    try:
        values = Calculation(book, order.seed)
        own.check(order, model, values, first_question)
        return _written(model, games, file_of(book, values))
    except Failure as failure:
        raise own.fault(failure) or _too_long(failure) from None


def _written(model: Model, games: Page, data: bytes) -> Written:
    return Written(data, games.rows, tuple(each.query.text for each in model.questions), model.notes)


def _too_long(failure: Failure) -> OddsmithError:
    where = failure.page.prefix + address(failure.row, failure.column)
    return OddsmithError(words.no_formula(where, failure.reason))


def _trials(order: Order, columns: int) -> int:
    if columns > MOST_COLUMNS:
        raise too_big(order.engine, words.too_many_columns(MOST_COLUMNS))
    if order.trials is None:
        return next(games for games in (USUAL_TRIALS, 500, 200, 100, 50, 20) if games * columns <= _USUAL_CELLS)
    if order.trials > (most := min(MOST_TRIALS, MOST_CELLS // columns)):
        raise OddsmithError(words.too_many_games(order.trials, most))
    return order.trials


def _book(order: Order, model: Model, games: Page, results: Results, pages: list[Page]) -> Book:
    """Add the questions to the games, and put the summary before these `pages` and the class's after them."""
    working = titled(words.WORKING_SHEET, words.WORKING_TITLE, words.ABOUT_WORKING)
    scorings = [Scoring(asked, model.results, working) for asked in model.questions]
    typed = class_sheets(model.results, scorings, working)
    sources = []
    for scoring, cells in zip(scorings, typed.ranges, strict=True):
        formula = scoring.formula(results.cells)
        if results.ending:
            formula = f'IF({results.ending}="{words.CUT_OFF}","",{formula})'
        sources.append(Source(scoring.asked, games.add_column(scoring.asked.query.text, formula, 16), cells))
    if results.first_column > _COLUMNS_IN_VIEW:
        games.put(HEADINGS - 1, 1, [words.GO_TO_RESULTS])
        games.links[HEADINGS - 1, 1] = address(HEADINGS, len(games.filled) - 1)
    summary = Summary(order, model, games, working)
    summary.write(sources, results.ending, typed)
    return Book(model.title, [summary.page, *pages, typed.typed, typed.scored, working], {})
