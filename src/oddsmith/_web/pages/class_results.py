"""Class: results that people bring, beside theory."""

from oddsmith._class.codes import RealResults, code_for, real_results
from oddsmith._class.comparison import comparison, games_from
from oddsmith._class.expectations import Expectations
from oddsmith._class.results import Comparison
from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._rules.checked_pieces import activity_of, words_of
from oddsmith._sheets.choices import Choices, UnclearSheet
from oddsmith._show.layouts.comparisons import code_fold, comparison_remarks, result_block
from oddsmith._show.layouts.media import LAB
from oddsmith._study.measure import result_names
from oddsmith._web.corrections import Button, Corrections, choices_in
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply


@game_page("class")
def class_page(setting: Setting) -> Reply:
    engine, activity = setting.engine, activity_of(setting.engine.game)
    names, words = result_names(engine), words_of(activity) if activity else None
    address = setting.link("class")
    return setting.page("class", "class.html", address, seats=engine.strategies, names=names, activity=words)


@game_part
def compared(setting: Setting) -> Reply:
    """The upload, or the pasted text."""
    visit = setting.visit
    if not visit.body.strip():
        raise OddsmithError("Paste some results, or choose a file.")
    upload = Upload.of(visit.get("name", "Your text"), visit.body)
    choices, names = choices_in(visit), result_names(setting.engine)
    expectations = Expectations(setting.engine)
    try:
        games = games_from(setting.engine, upload, choices, expectations)
    except UnclearSheet as unclear:
        sheets = [Corrections(choices, unclear.reading, names)] if unclear.reading else []
        offers = [Button(offer.words, offer.choices) for offer in unclear.offers]
        return Reply(visit.render("unclear.html", question=unclear.question, offers=offers, sheets=sheets))
    found = comparison(setting.engine, games, expectations)
    return shown(setting, found, real_results(games, visit.get("device")), choices)


def shown(setting: Setting, found: Comparison, run: RealResults | None = None, choices: Choices | None = None) -> Reply:
    """A comparison, as part of a page. With a `run` each result has a code, and with `choices` the reading is shown."""
    engine = setting.engine
    blocks = comparison_remarks(found)
    for number, each in enumerate(found, 1):
        code = code_for(engine, each.name, each.counts, run) if run else None
        blocks.append(result_block(each, number, LAB, code_fold(code, f"code-{number}")))
    sheets = [Corrections(choices, reading, result_names(engine)) for reading in found.readings] if choices else []
    return Reply(setting.visit.render("comparison.html", sheets=sheets, blocks=blocks))
