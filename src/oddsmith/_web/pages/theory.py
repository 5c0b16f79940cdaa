"""Theory: the standard questions and the user's own, their working, and the best strategy."""

from collections.abc import Iterable, Sequence

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Question
from oddsmith._rules.plays import view_after
from oddsmith._rules.turns import Turn
from oddsmith._show.document import Beside, Block, Fold, Items, Paragraph
from oddsmith._show.layouts import answers
from oddsmith._show.layouts.media import LAB
from oddsmith._show.layouts.plays import position_with_text
from oddsmith._show.layouts.solutions import advice, best_moves_blocks, decision_blocks
from oddsmith._show.layouts.values import theory_with_kind
from oddsmith._show.renderers.html import lab_html
from oddsmith._show.words import goal_told
from oddsmith._study.answers import Answer, is_cut_short
from oddsmith._study.ask import USUAL_TRIALS
from oddsmith._study.exhibits import kept_answer, kept_questions, yes_or_no_results
from oddsmith._study.openings import openings, real_choices
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply
from oddsmith._words import remarks
from oddsmith._words.labels import counted
from oddsmith._words.play import turn_told

_MOST_QUESTIONS, _MOST_ROWS = 20, 400


def _typed(setting: Setting) -> list[str]:
    """The user's own questions, each once."""
    texts = (text.strip() for text in setting.visit.all("q"))
    return list(dict.fromkeys(text for text in texts if text))[-_MOST_QUESTIONS:]


@game_page("theory")
def theory(setting: Setting) -> Reply:
    """The questions, whose answers load afterwards. One that cannot be asked stays in its box, with the reason."""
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
        standard=kept_questions(engine),
        typed=typed,
        asked=asked,
        mistake=mistake,
        names=yes_or_no_results(engine),
        solvable=bool(engine.setup.goal and setting.deciders and len(engine.plays) <= 2),
        seats=engine.strategies,
        kept={"q": typed},
    )


def _asked(setting: Setting, *, explain: bool) -> Answer:
    """The answer to the address's own question, or to the standard one with the number `standard`."""
    questions = [*kept_questions(setting.engine), *map(Question, _typed(setting))]
    question = questions[setting.visit.whole("standard", len(questions) - 1, len(questions) - 1)]
    if explain:
        return kept_answer(setting.engine, question, 0, explain=True)
    return kept_answer(setting.engine, question, setting.visit.whole("games", 0, USUAL_TRIALS) or None, explain=False)


def _moves(turns: Sequence[Turn], *, secrets: bool) -> Items:
    """The turns after the start, in a pupil's words."""
    told = (turn_told(turn.events, secrets=secrets) for turn in turns[1:])
    return Items([text for text in told if text], is_numbered=True)


def _part(setting: Setting, blocks: Iterable[Block], later: dict[str, str]) -> Reply:
    """Some blocks, and then the address of each part that is loaded only if its summary is opened."""
    return Reply(setting.visit.render("part.html", blocks=blocks, later=later))


@game_part
def answer(setting: Setting) -> Reply:
    """One answer, with an offer of its working or of a longer simulation."""
    visit, found, later = setting.visit, _asked(setting, explain=False), {}
    blocks = list(answers.stated(found, LAB))
    if found.witness:
        ending = position_with_text(found.game, view_after(setting.engine.setup, found.witness), LAB)
        blocks.append(Fold("A game that reaches it", [Beside(ending, [_moves(found.witness, secrets=True)])]))
    if found.theory:
        later["Show the working"] = visit.link(f"/games/{setting.name}/working", visit.query)
    if found.trials and is_cut_short(found, USUAL_TRIALS):
        games = min(USUAL_TRIALS, 10 * found.trials)
        query = {**dict(visit.query), "games": games}
        later[f"Wait longer, for {counted(games, 'game')}"] = visit.link(visit.path, query.items())
    return _part(setting, blocks, later)


@game_part
def working(setting: Setting) -> Reply:
    """The steps to one answer."""
    return Reply(str(lab_html([answers.working(_asked(setting, explain=True).steps, LAB)])))


@game_part
def strategy(setting: Setting) -> Reply:
    """The value of best play, the advice, and the first decisions."""
    engine, later = setting.usual_engine, {}
    solution, decisions = openings(engine, setting.seed)
    goal = goal_told(engine)
    first_moves = list(decision_blocks(engine.game, decisions, "Value", LAB))
    if solution is None:
        return _part(setting, [Paragraph(remarks.one_of_many_starts(goal)), *first_moves], {})
    value = Paragraph(theory_with_kind(solution.theory), "answer")
    blocks = [value, Paragraph(remarks.that_is_the_goal(goal)), *advice(solution.notes), *first_moves]
    if solution.line:
        blocks.append(Fold("A whole game with best play", [_moves(solution.line, secrets=False)]))
    if not engine.shortcut:
        later["The best move in every position that best play reaches"] = setting.link("best-moves")
    return _part(setting, blocks, later)


@game_part
def moves_table(setting: Setting) -> Reply:
    """Every real choice that best play meets."""
    first, total = real_choices(setting.usual_engine, _MOST_ROWS)
    return Reply(str(lab_html(best_moves_blocks(first, total))))
