"""Simulate: the first `n` games of a seed, closing in on the theory."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oddsmith._class.codes import code_for
from oddsmith._errors import NoTheory
from oddsmith._rules.fields import read_number
from oddsmith._rules.plays import views_of
from oddsmith._sheets.writer import XLSX_ROWS
from oddsmith._show.histograms import histogram, running_chart
from oddsmith._study.histograms import bars, chances_in, value_in_words
from oddsmith._study.measure import Measure, result_names
from oddsmith._study.run import Run
from oddsmith._study.simulate import simulate_engine
from oddsmith._values import as_float
from oddsmith._web.boards import board, narrated
from oddsmith._web.lab import BUDGET
from oddsmith._web.pages.opponents import other_opponents
from oddsmith._web.previews import Preview
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import NotFound, Reply

STEPS, _STEPS_IN_A_BROWSER = (1, 10, 1000, 10**6), (1, 10, 1000, 10**4)
_SECONDS = 90
_ROWS, _MOST_FRAMES = 10, 90
_MEDIA = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def chosen_measure(setting: Setting) -> Measure:
    """The result that the address follows."""
    name = setting.visit.get("of")
    name = name if name in result_names(setting.engine) else ""  # A change of rule may have done away with it.
    return setting.keeping(("measure", name), lambda: Measure(setting.engine, name))  # type: ignore[no-any-return]


def _guess(text: str, measure: Measure) -> tuple[float | None, str | None]:
    """A prediction, or what is wrong with it. A chance above 1 is taken to be a percentage."""
    number = read_number(text.replace(",", "."))
    if number is None:
        return None, text and "Type a number, such as " + ("3.5." if measure.is_mean else "0.4, 2/5 or 40%.")
    if not measure.is_mean and not 0 <= number <= (1 if "%" in text else 100):
        return None, "A chance is from 0 to 1, or from 0% to 100%."
    return as_float(number / 100 if number > 1 and not measure.is_mean else number), None


@game_page("simulate")
def simulate(setting: Setting) -> Reply:
    measure, wanted = chosen_measure(setting), setting.visit.whole("n", 0, BUDGET.trials)
    run = setting.lab.keeping((measure, setting.seed), lambda: Run(measure, setting.seed))
    began, preview = time.monotonic(), Preview(setting.visit, lambda: _page(setting, run, None))
    try:
        for _ in run.reach(wanted):
            if time.monotonic() - began > _SECONDS:
                break
            preview.is_out_of_date = run.games < wanted
            preview.show_if_due()
    except NoTheory as reason:
        kept = {"of": measure.name}
        so_far = {**kept, "n": wanted, "guess": setting.visit.get("guess") or None}
        return other_opponents(setting, "simulate", setting.engine.strategies, reason, kept, so_far)
    return _page(setting, run, wanted)


def _page(setting: Setting, run: Run, wanted: int | None) -> Reply:
    """`wanted` is None while the run is still going."""
    visit, measure, games = setting.visit, run.measure, run.games
    revealed = visit.get("theory") == "1"
    if revealed and wanted:
        measure.cross_check(run.counts)
    guess, bad_guess = _guess(visit.get("guess"), measure)
    state: dict[str, Any] = {
        "seed": setting.seed,
        "of": measure.name,
        "n": games or None,
        "guess": visit.get("guess") or None,
    }
    state["theory"] = 1 if revealed else None
    older = min(visit.whole("older", 0, BUDGET.trials), max(0, games - 1))
    trial = visit.whole("trial", 0, BUDGET.trials) if wanted else 0
    estimate = measure.quantity.estimate(run.counts, setting.seed)
    histogram_bars = bars(run.counts, chances_in(measure.table) if revealed else None) if games else []

    def link(view: str = "simulate", **changes: Any) -> str:
        return setting.link(view, **state | changes)

    return setting.page(
        "simulate",
        "simulate.html",
        link(older=older or None, trial=trial or None),
        link=link,
        state=state,
        run=run,
        measure=measure,
        names=result_names(setting.engine),
        steps=[step for step in (_STEPS_IN_A_BROWSER if visit.root else STEPS) if games + step <= BUDGET.trials],
        revealed=revealed,
        guess=guess,
        bad_guess=bad_guess,
        estimate=estimate,
        band=measure.band(estimate.counted) if revealed and estimate else None,
        bars=histogram_bars,
        histogram=histogram(histogram_bars, measure.name),
        running=running_chart(run, revealed, guess) if games else None,
        code=code_for(setting.engine, measure.name, run.counts, setting.seed) if wanted else None,
        asked=visit.whole("n", 0, BUDGET.trials),
        out_of_time=wanted is not None,
        older=older,
        rows=_rows(run, games - older) if wanted else [],
        page_size=_ROWS,
        trial=trial if 0 < trial <= games else 0,
        frames=_frames(run, trial) if 0 < trial <= games else [],
        formats=["csv", *["xlsx"] * (games <= XLSX_ROWS)],
        seats=setting.engine.strategies,
        kept={"of": measure.name},
    )


def _rows(run: Run, last: int) -> list[tuple[int, dict[str, str]]]:
    rows = []
    for game in range(last, max(0, last - _ROWS), -1):
        fields, tallies = run.direct.row(game - 1)
        results = run.direct.setup.row(None if fields is None else dict(fields), dict(tallies))
        shown = dict.fromkeys([run.measure.name, *results])
        rows.append((game, {name: "cut off" if fields is None else value_in_words(results[name]) for name in shown}))
    return rows


def _frames(run: Run, trial: int) -> list[tuple[int, str, Any]]:
    """A picture for each turn. A long game skips to its end."""
    setup, turns = run.direct.setup, run.direct.match(trial - 1).turns
    return [
        (number, narrated(turn, secrets=True) if number else "", board(setup.game, view, [turn]))
        for number, (turn, view) in enumerate(zip(turns, views_of(setup, turns), strict=True))
        if number < _MOST_FRAMES or number == len(turns) - 1
    ]


@game_part
def trials(setting: Setting) -> Reply:
    """Every game so far, as a spreadsheet."""
    games = setting.visit.whole("n", 0, BUDGET.trials)
    stem, suffix = f"{setting.name}-seed-{setting.seed}", setting.visit.values["suffix"]
    return spreadsheet(stem, suffix, lambda path: simulate_engine(setting.engine, games, setting.seed, out=path))


def spreadsheet(stem: str, suffix: str, write: Callable[[Path], object]) -> Reply:
    """A file to download."""
    if suffix not in _MEDIA:
        raise NotFound("Results come as .csv or .xlsx files.")
    with TemporaryDirectory() as folder:
        write(path := Path(folder, f"{stem}.{suffix}"))
        return Reply(path.read_bytes(), media=_MEDIA[suffix], filename=path.name)
