"""Theory: the standard questions and the user's own, their working, and the best strategy."""

from itertools import islice
from typing import Any

from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.game import Question, View
from oddsmith._rules.plays import play, view_after
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._show.charts import distribution_chart
from oddsmith._show.words import badges, goal_told
from oddsmith._study.answers import Answer
from oddsmith._study.ask import USUAL_TRIALS, standard_questions
from oddsmith._study.clock import is_cut_short, kept_if_whole
from oddsmith._study.histograms import value_in_words
from oddsmith._study.measure import result_names
from oddsmith._study.second_opinion import checked_answer
from oddsmith._study.solve import best_moves, hint, solution_of
from oddsmith._values import named_parts, written
from oddsmith._web.boards import board, narrated
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply

_MOST_QUESTIONS, _MOST_PICTURES, _MOST_ROWS = 20, 3, 400


def _standard(setting: Setting) -> list[Question]:
    return setting.engine.keeping("questions", lambda: standard_questions(setting.engine))


def _typed(setting: Setting) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, setting.visit.all("q")))))[-_MOST_QUESTIONS:]


@game_page("theory")
def theory(setting: Setting) -> Reply:
    engine, typed, mistake = setting.engine, _typed(setting), None
    if asked := setting.visit.get("ask"):
        try:
            engine.bind(asked)
            if len(typed) == _MOST_QUESTIONS and asked not in typed:
                raise OddsmithError(f"This page holds {_MOST_QUESTIONS} questions. Remove one, and ask again.")
            typed, asked = [*(each for each in typed if each != asked), asked], ""
        except Fault:
            raise
        except OddsmithError as error:
            mistake = str(error)
    return setting.page(
        "theory",
        "theory.html",
        setting.link("theory", q=typed),
        standard=_standard(setting),
        typed=typed,
        asked=asked,
        mistake=mistake,
        names={name: engine.is_yes_or_no(engine.schema.meaning(name)) for name in result_names(engine)},
        solvable=bool(engine.setup.goal and setting.deciders and len(engine.plays) <= 2),
        seats=engine.strategies,
        kept={"q": typed},
    )


def _asked(setting: Setting, *, explain: bool) -> Answer:
    """The address's own question, or the standard one with the number `standard`."""
    questions = [*_standard(setting), *map(Question, _typed(setting))]
    question = questions[setting.visit.whole("standard", len(questions) - 1, len(questions) - 1)]

    trials = 0 if explain else setting.visit.whole("games", 0, USUAL_TRIALS) or None

    def work() -> Answer:
        return checked_answer(setting.engine, question, trials, 1, usual=USUAL_TRIALS, explain=explain)

    return kept_if_whole(setting.engine, (repr(question), explain), USUAL_TRIALS, work)


@game_part
def answer(setting: Setting) -> Reply:
    found, chart, rows = _asked(setting, explain=False), None, []
    if found.table is not None:
        chart = {key: part for key, part in distribution_chart(found).items() if key != "title"} | {"height": 150}
        rows = [(value_in_words(value), chance) for value, chance in islice(found.table.items(), _MOST_ROWS)]
    turns = found.witness or ()
    witness = board(found.game, view_after(setting.engine.setup, turns)) if turns else None
    working = setting.visit.link(f"/games/{setting.name}/working", setting.visit.query)
    told = [text for turn in turns[1:] if (text := narrated(turn, secrets=True))]
    values = {"chart": chart, "rows": rows, "witness": witness, "told": told, "working": working}
    games = min(USUAL_TRIALS, 10 * (found.trials or 0)) if is_cut_short(found, USUAL_TRIALS) else 0
    longer = setting.visit.link(setting.visit.path, {**dict(setting.visit.query), "games": games}.items())
    return Reply(setting.visit.render("whole_answer.html", answer=found, more_games=games, longer=longer, **values))


@game_part
def working(setting: Setting) -> Reply:
    return Reply(setting.visit.render("working.html", steps=_asked(setting, explain=True).steps))


@game_part
def strategy(setting: Setting) -> Reply:
    engine, solution = setting.usual_engine, None
    try:
        solution = engine.keeping("solution", lambda: solution_of(engine))
        decisions = list(solution.decisions)
    except Fault:
        raise
    except OddsmithError as error:
        first = play(engine.setup, {}, Stream(setting.seed)).waiting
        if not isinstance(first, Decision):
            raise
        try:
            decisions = [hint(engine, first)]
        except NoTheory:
            raise error from None
    pictures = [
        (solved, board(engine.game, View(each.state, each.seen, {}, each), (), badges(solved.moves)))
        for solved in decisions[:_MOST_PICTURES]
        if (each := solved.decision)
    ]
    line = [text for turn in ((solution and solution.line) or ())[1:] if (text := narrated(turn))]
    values = {
        "solution": solution,
        "pictures": pictures,
        "openings": len(decisions),
        "line": line,
        "goal": goal_told(engine),
    }
    table = setting.link("best-moves") if solution and not engine.shortcut else None
    return Reply(setting.visit.render("strategy.html", table=table, **values))


@game_part
def moves_table(setting: Setting) -> Reply:
    """Every real choice that best play meets."""
    engine = setting.usual_engine
    met = {decision: best for decision, best in best_moves(engine).items() if len(decision.options) > 1}
    rows: list[dict[str, Any]] = []
    for decision, best in islice(met.items(), _MOST_ROWS):
        parts = named_parts(decision.state) or ({} if decision.state in (None, ()) else {"position": decision.state})
        moves = " or ".join(str(calling(engine.game.describe_move, decision, move)) for move in best)
        seen = "; ".join(map(written, decision.seen))
        rows.append(
            {"Who": decision.player, **{n: written(v) for n, v in parts.items()}, "Just seen": seen, "Best move": moves}
        )
    columns = list(dict.fromkeys(name for row in rows for name, text in row.items() if text))
    columns.sort(key=lambda name: name == "Best move")
    return Reply(setting.visit.render("best_moves.html", rows=rows, columns=columns, total=len(met)))
