"""Class: results that people bring, beside theory."""

from dataclasses import replace
from functools import partial

from oddsmith._class.asked import Asked
from oddsmith._class.codes import RealResults, code_for, real_results
from oddsmith._class.comparison import THE_QUESTION, comparison, games_from, holds_answers
from oddsmith._class.expectations import STAND_IN_TRIALS, Expectations
from oddsmith._class.results import Compared, Comparison
from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._rules.checked_pieces import activity_of, words_of
from oddsmith._sheets.choices import Choices, UnclearSheet
from oddsmith._sheets.games import Games
from oddsmith._show.document import Paragraph
from oddsmith._show.layouts.comparisons import code_fold, comparison_remarks, observed_block, result_block
from oddsmith._show.layouts.media import LAB
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import phrase, value_words
from oddsmith._values import in_words
from oddsmith._views.histograms import bars
from oddsmith._views.measure import Measure, result_names
from oddsmith._web.corrections import Button, Corrections, choices_in
from oddsmith._web.report.origins import Basis, Findings, by_simulation, by_theory
from oddsmith._web.room_modes import modes_for
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply
from oddsmith._words import class_results as words
from oddsmith._words.reports import REAL_RESULTS


@game_page("class")
def class_page(setting: Setting) -> Reply:
    engine, activity = setting.engine, activity_of(setting.engine.game)
    asked = Asked.of(setting.measure)
    holdings = {name: phrase(engine, name) for name in result_names(engine)}
    columns = list(dict.fromkeys([*asked.needs, *holdings]))[: max(3, len(asked.needs))]
    if not asked.is_a_result:
        holdings.setdefault(THE_QUESTION, words.own_answers(is_event=asked.is_event))
    room = _room_code(setting)
    return setting.page(
        "class",
        "class.html",
        setting.link("class", room=room),
        seats=engine.strategies,
        kept={"room": room},
        room=room,
        needs=in_words(phrase(engine, name) for name in asked.needs),
        columns=columns,
        holdings=holdings,
        modes=[] if setting.visit.root else modes_for(setting),
        activity=words_of(activity) if activity else None,
    )


def _room_code(setting: Setting) -> str | None:
    """The room whose teacher has come here to change its question, if there is one."""
    code = setting.visit.get("room")
    return code if code.isalnum() and not setting.visit.root else None


@game_part
def compared(setting: Setting) -> Reply:
    """The upload, or the pasted text."""
    visit = setting.visit
    if not visit.body.strip():
        raise OddsmithError("Paste some results, or choose a file.")
    upload = Upload.of(visit.get("name", "Your text"), visit.body)
    choices, expectations = choices_in(visit), Expectations(setting.engine)
    asked = Asked.of(setting.measure) if setting.question else None
    try:
        games = games_from(setting.engine, upload, choices, expectations, asked)
    except UnclearSheet as unclear:
        sheets = (
            [Corrections(choices, unclear.reading, _roles(setting, choices), setting.engine)] if unclear.reading else []
        )
        offers = [Button(offer.words, offer.choices) for offer in unclear.offers]
        return Reply(visit.render("unclear.html", question=unclear.question, offers=offers, sheets=sheets))
    found = comparison(setting.engine, games, expectations, asked)
    if not visit.access.theory:
        found = _without_judgements(setting, found, games, asked)
    return shown(setting, found, real_results(games, visit.get("device")), choices)


def _without_judgements(setting: Setting, found: Comparison, games: Games, asked: Asked | None) -> Comparison:
    """With only the remarks that are about how the games were read, since the others rest on theory."""
    warnings = list(games.warnings)
    if asked and all(each.name != asked.name for each in found):
        warnings.append(words.cannot_answer([phrase(setting.engine, name) for name in asked.needs]))
    return replace(found, notes=tuple(games.remarks()), warnings=tuple(warnings))


def _roles(setting: Setting, choices: Choices) -> list[str]:
    """What a column of the sheet may be said to hold."""
    return [THE_QUESTION] if holds_answers(setting.engine, choices) else result_names(setting.engine)


def _code(engine: Engine, result: Compared, found: Comparison, run: RealResults) -> str | None:
    """A question about one result has no code of its own, since that result's code answers it and any other too."""
    asked = Asked.of(Measure(engine, result.name))
    if not asked.is_a_result and any(asked.needs == [other.name] for other in found):
        return None
    return code_for(engine, asked.mark, result.counts, run)


def shown(setting: Setting, found: Comparison, run: RealResults | None = None, choices: Choices | None = None) -> Reply:
    """A comparison, as part of a page. With a `run` each result has a code, and with `choices` the reading is shown."""
    engine = setting.engine
    blocks = comparison_remarks(found)
    for number, each in enumerate(found, 1):
        code = _code(engine, each, found, run) if run else None
        handing_in = code_fold(code, f"code-{number}")
        if setting.visit.access.theory:
            blocks.append(result_block(each, number, LAB, handing_in))
        else:
            own_bars = bars(each.counts, words=partial(value_words, engine, each.name))
            blocks.append(observed_block(each, own_bars, number, handing_in))
    sheets = [Corrections(choices, each, _roles(setting, choices), engine) for each in found.readings if choices]
    bases = [Basis("counted", found.trials)]
    if setting.visit.access.theory:
        bases += by_theory(each.theory for each in found) + by_simulation(found._simulated, STAND_IN_TRIALS)
    findings = Findings(REAL_RESULTS, [Paragraph(each, "caution") for each in found.warnings], bases, about=[found])
    body = setting.visit.render("comparison.html", sheets=sheets, blocks=blocks)
    return setting.part(body, findings, setting.link("class"))
