"""Class: results that people bring, beside theory."""

import os

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._show.comparisons import figures
from oddsmith._show.histograms import histogram
from oddsmith._study.codes import code_for
from oddsmith._study.comparing import Comparison, comparison, games_from
from oddsmith._study.measuring import result_names
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply

_MOST_CHARTS = 12


@game_page("class")
def class_page(setting: Setting) -> Reply:
    values = {"names": result_names(setting.study), "has_caller": "_caller" in vars(setting.kind)}
    return setting.page("class", "class.html", setting.link("class"), seats=setting.study.strategies, **values)  # type: ignore[arg-type]


@game_part
def compared(setting: Setting) -> Reply:
    """The upload, or the pasted text."""
    visit = setting.visit
    if not visit.body.strip():
        raise OddsmithError("Paste some results, or choose a file.")
    upload = Upload.of(visit.get("name", "Your text"), visit.body)
    return shown(setting, comparison(setting.study, games_from(setting.study, upload, visit.get("result") or None)))


def shown(setting: Setting, found: Comparison) -> Reply:
    """A comparison, as part of a page."""
    run = os.urandom(8)  # Two pupils may well get the same tally.
    results = [
        (each, figures(each), histogram(each._bars, each.name), code_for(setting.study, each.name, each.counts, run))
        for each in found[:_MOST_CHARTS]
    ]
    return Reply(setting.visit.render("comparison.html", comparison=found, results=results))
