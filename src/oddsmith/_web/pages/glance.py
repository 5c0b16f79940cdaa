"""Beside the builder: the exact answer to one question, and one game. Both soon give up on a game that is slow."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial, wraps
from itertools import takewhile

from oddsmith._errors import OddsmithError, SheetMistake
from oddsmith._explain.diagrams import Diagrams
from oddsmith._progress import OutOfTime, hurried
from oddsmith._questions.vocabulary import spaced
from oddsmith._questions.writer import write_question
from oddsmith._rules.game import Question
from oddsmith._rulesheets.games import mystery_of
from oddsmith._rulesheets.links import pack, unpack
from oddsmith._rulesheets.syntax import Choose, Draw, Roll, walk
from oddsmith._rulesheets.text.mysteries import uncovered
from oddsmith._rulesheets.text.reader import read_draft
from oddsmith._show.document import Chart, notes
from oddsmith._show.layouts.pupils_answers import pupils_answer, table_of_chances
from oddsmith._study.answers import Answer
from oddsmith._study.ask import USUAL_TRIALS
from oddsmith._study.diagrams import diagrams
from oddsmith._study.sentences import value_words
from oddsmith._values import in_words
from oddsmith._views.exhibits import kept_answer
from oddsmith._views.run import Run
from oddsmith._web.lab import SHEET, Lab
from oddsmith._web.pages.runs import Shown
from oddsmith._web.report.origins import Findings, of_answers, only_words
from oddsmith._web.settings import Setting, kind_in
from oddsmith._web.theory_figures import Pictures, theory_figures
from oddsmith._web.visits import BrokenSheet, Page, Reply, Visit

SECONDS, _SECONDS_IN_A_BROWSER = (2.0, 8.0, math.inf), (1.0, 3.0, math.inf)
"""For each degree of `patience` in an address. In the static site, an edit waits for the one worker."""
_MOST_CHANCES = 13


def _waiting(visit: Visit, part: str, state: str, message: object = "", line: int = 0) -> str:
    return visit.render("glance_waiting.html", part=part, state=state, message=message, line=line)


def _beside(view: Callable[[Setting], Reply]) -> Page:
    """Gives a view its setting and its time, and says what stands in the way if it cannot be made."""

    @wraps(view)
    def page(lab: Lab, visit: Visit) -> Reply:
        clock, seconds = (time.monotonic, _SECONDS_IN_A_BROWSER) if visit.root else (time.process_time, SECONDS)

        def instead(state: str, message: object = "", line: int = 0) -> Reply:
            return Reply(_waiting(visit, view.__name__, state, message, line))

        try:
            with hurried(seconds[visit.whole("patience", 0, 2)], clock):
                setting = Setting(lab, _uncovered(lab, replace(visit, values={"game": SHEET})))
                if setting.game is None:
                    return instead("mistake", setting.problem)
                if setting.question_mistake:  # An edit took away what it was about.
                    setting.question = ""
                return view(setting)
        except OutOfTime:
            return instead("slow")
        except BrokenSheet:
            return instead("empty" if _has_no_steps(unpack(visit.get(SHEET))) else "unfinished")
        except SheetMistake as mistake:
            return instead("mistake", mistake.problem, mistake.line)
        except OddsmithError as error:
            return instead("mistake", error)

    return page


def _uncovered(lab: Lab, visit: Visit) -> Visit:
    """The builder is the teacher's, so it shows a mystery as the ordinary game that it hides."""
    if (sheet := mystery_of(kind_in(lab, visit))) is None:
        return visit
    return replace(visit, query=(*visit.query, (SHEET, pack(uncovered(sheet, unpack(visit.get(SHEET)))))))


def _has_no_steps(text: str) -> bool:
    try:
        return not read_draft(text).steps
    except SheetMistake:
        return False


def _lower(figures: Pictures) -> Pictures:
    """With a chart that leaves room for the one game below it. `builder.css` has the same height."""
    blocks = [
        each._replace(spec=each.spec | {"height": 150}) if isinstance(each, Chart) else each for each in figures.blocks
    ]
    return figures._replace(blocks=blocks)


def _chances(setting: Setting, found: Answer) -> dict[str, Fraction]:
    """The exact chance of each value, if there are few and their fractions are short."""
    table = found.theory.table if found.theory else None
    said = partial(value_words, setting.engine, setting.measure.result or "")
    exact = {said(value): each.fraction for value, each in (table or {}).items() if each.fraction is not None}
    is_brief = len(exact) <= _MOST_CHANCES and all(each.denominator < 10**5 for each in exact.values())
    return exact if is_brief and sum(exact.values()) == 1 else {}


def _seen_before_choosing(setting: Setting) -> str:
    """What comes up before the first choice. An author may take it for a secret, as the prize behind a door is."""
    steps = takewhile(lambda step: not isinstance(step, Choose), walk(read_draft(setting.sheet or "").steps))
    return in_words(
        dict.fromkeys(
            f"“{spaced(step.name)}”" for step in steps if isinstance(step, Roll | Draw) and not step.is_secret
        )
    )


@_beside
def glance(setting: Setting) -> Reply:
    """The question bar, the answer, and its chart or another of its pictures."""
    engine, text = setting.engine, setting.measure.question
    if not setting.visit.access.theory:
        bar = setting.visit.render("question.html", setting=setting)
        return Reply(bar + _waiting(setting.visit, "glance", "hidden"))
    strategies, query = {player: engine.strategies[player] for player in setting.deciders}, engine.read(text)
    try:
        found = kept_answer(engine, Question(text), None, explain=False)
    except OutOfTime:  # With the bar, an easier question can be chosen.
        bar = setting.visit.render("question.html", setting=setting)
        return Reply(bar + _waiting(setting.visit, "glance", "slow"))
    drawn, figures, is_whole = Diagrams(), None, True
    try:
        if found.theory:
            drawn = diagrams(engine, engine.bind(text))
            figures = theory_figures(setting, drawn, usual="bars")
    except OutOfTime:
        is_whole = False
    is_charted = found.table is not None and figures is not None
    blocks = notes(found.notes) if is_charted else list(pupils_answer(found, query, drawn.all))
    body = setting.visit.render(
        "glance.html",
        setting=setting,
        is_whole=is_whole,
        strategies=strategies,
        is_certain=found.theory is not None and found.theory.fraction == 1,
        seen_first=_seen_before_choosing(setting) if strategies else "",
        blocks=blocks,
        figures=_lower(figures) if figures else None,
        chances=_chances(setting, found),
        below=[table_of_chances(found)] if is_charted else [],
        to_keep=write_question(query) if setting.question else "",
    )
    findings = of_answers(found.sentence, [found], USUAL_TRIALS, only_words(blocks))
    return setting.part(body, findings, setting.link("theory", figure=figures.shown if figures else None))


@_beside
def trial(setting: Setting) -> Reply:
    """The first game of the address's seed. It moves only if the address says that it `plays`."""
    shown = Shown(setting, "simulate", Run(setting.measure, setting.seed), 0, is_unfinished=False)
    film = shown.film_of(1)
    body = setting.visit.render("glance_trial.html", setting=setting, film=film)
    findings = Findings(shown.one_game(1), seed=setting.seed)
    return setting.part(body, findings, shown.link(n=1, trial=1), setting.engine.strategies)
