"""Theory: the chosen question with its diagrams, the other questions, their working, and the best strategy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._explain.diagrams import Diagrams
from oddsmith._progress import meanwhile
from oddsmith._questions.syntax import UnboundQuery
from oddsmith._questions.writer import write_expression
from oddsmith._rules.game import Question
from oddsmith._rules.question import is_plain
from oddsmith._rules.turns import Turn
from oddsmith._show.document import Block, Document, Fold, Items, Paragraph, notes
from oddsmith._show.layouts import answers
from oddsmith._show.layouts.media import LAB
from oddsmith._show.layouts.pupils_answers import pupils_answer, table_of_chances
from oddsmith._show.layouts.solutions import advice, best_moves_blocks, decision_blocks, first_moves
from oddsmith._show.layouts.values import theory_with_kind
from oddsmith._show.words import goal_told
from oddsmith._study import sentences
from oddsmith._study.answers import Answer, is_cut_short
from oddsmith._study.ask import USUAL_TRIALS
from oddsmith._study.diagrams import diagrams
from oddsmith._study.openings import openings, real_choices
from oddsmith._views.exhibits import kept_answer, kept_questions
from oddsmith._web.pages.witness import witness_link
from oddsmith._web.previews import Preview
from oddsmith._web.report.offers import offering_html
from oddsmith._web.report.origins import Findings, by_theory, of_answers, only_words
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.theory_figures import theory_figures
from oddsmith._web.visits import Reply
from oddsmith._words import remarks
from oddsmith._words.labels import counted
from oddsmith._words.play import turn_told
from oddsmith._words.reports import BEST_PLAY

_MOST_QUESTIONS, _MOST_ROWS = 20, 400
_FIRST_LOOK = 0.25
"""The part of the usual time that an estimate gets at first."""
_SECONDS_FOR_PICTURES = 0.1
"""An answer that has taken longer than this, with as much of its pictures as is done, is shown without them."""


class _Other(NamedTuple):
    """A question below the chosen one. It has no `question` to choose if it has rules or players of its own."""

    id: str
    words: str
    answer: str
    question: str | None
    removal: str | None = None


def _kept(setting: Setting) -> list[str]:
    """The questions that the user has kept on the page, each once."""
    texts = (text.strip() for text in setting.visit.all("q"))
    return list(dict.fromkeys(text for text in texts if text))[-_MOST_QUESTIONS:]


def _sentence(setting: Setting, question: Question) -> str:
    """One that cannot be read, as after a change of rules, is shown as it was typed, and its answer says why."""
    with suppress(OddsmithError):
        return sentences.sentence(setting.engine, question)
    return question.text


def _others(setting: Setting, kept: Sequence[str]) -> list[_Other]:
    others = []
    for number, text in enumerate(kept):
        removal = setting.link("theory", q=[each for each in kept if each != text])
        answer = setting.link("answer", of=None, q=text)
        others.append(_Other(f"kept-{number}", _sentence(setting, Question(text)), answer, text, removal))
    for number, question in enumerate(kept_questions(setting.engine)):
        sentence = _sentence(setting, question)
        if not is_plain(question) or sentence != setting.sentence:
            answer = setting.link("answer", of=None, standard=number)
            choice = question.text if is_plain(question) else None
            others.append(_Other(f"standard-{number}", question.label or sentence, answer, choice))
    return others


@game_page("theory")
def theory(setting: Setting) -> Reply:
    """The chosen question and then the others. Their answers load afterwards. An older link has `ask` for `of`."""
    setting.question = setting.visit.get("ask") or setting.question
    engine, kept, figure = setting.engine, _kept(setting), setting.visit.get("figure") or None
    is_new = setting.question and not setting.question_mistake and setting.measure.question not in kept
    return setting.page(
        "theory",
        "theory.html",
        setting.link("theory", q=kept, figure=figure),
        chosen=setting.link("chosen", q=kept, figure=figure),
        others=_others(setting, kept),
        keep=setting.link("theory", q=[*kept, setting.measure.question], figure=figure) if is_new else None,
        is_full=len(kept) == _MOST_QUESTIONS,
        solvable=bool(engine.setup.goal and setting.deciders and len(engine.plays) <= 2),
        seats=engine.strategies,
        kept={"q": kept, "figure": figure},
    )


def _question_in(setting: Setting) -> Question:
    """The address's own question, `q`, or the standard one with the number `standard`."""
    if (kept := _kept(setting)) and not setting.visit.get("standard"):
        return Question(kept[-1])
    questions = [*kept_questions(setting.engine), *map(Question, kept)]
    return questions[setting.visit.whole("standard", len(questions) - 1, len(questions) - 1)]


def _answered(setting: Setting, question: Question, *, explain: bool, patience: float = 1) -> Answer:
    if explain:
        return kept_answer(setting.engine, question, 0, explain=True)
    games = setting.visit.whole("games", 0, USUAL_TRIALS) or None
    return kept_answer(setting.engine, question, games, explain=False, patience=patience)


def _moves(turns: Sequence[Turn]) -> Items:
    """The turns after the start, in a pupil's words."""
    told = (turn_told(turn.events) for turn in turns[1:])
    return Items([text for text in told if text], is_numbered=True)


def _part(setting: Setting, blocks: Document, later: dict[str, str], findings: Findings, **more: object) -> Reply:
    """Some blocks, and then the address of each part that is loaded only if its summary is opened."""
    nothing = {"witness": "", "figures": None, "below": (), "formula": ""}
    is_one_value = bool(findings.bases) and list(blocks) == list(findings.lead) and not more.get("figures")
    values = nothing | more | {"blocks": blocks, "later": later, "is_one_value": is_one_value}
    body = setting.visit.render("part.html", setting=setting, **values)
    return setting.part(body, findings, _in_theory(setting))


def _in_theory(setting: Setting) -> str:
    """The Theory page that has this part on it."""
    return setting.link("theory", q=_kept(setting), figure=setting.visit.get("figure") or None)


def _findings(setting: Setting, found: Answer, blocks: Document = ()) -> Findings:
    wanted = setting.visit.whole("games", 0, USUAL_TRIALS) or USUAL_TRIALS
    return of_answers(found.label or found.sentence, [found], wanted, only_words(blocks))


def _formula(query: UnboundQuery) -> str:
    subject, given = query.typed
    subject = write_expression(query.subject) if query.score else subject
    return f"{query.measure}({subject} | {given})" if given else f"{query.measure}({subject})"


def _later(setting: Setting, found: Answer, **which: object) -> dict[str, str]:
    """The offer of an answer's working, or of a longer simulation. `which` names the question in an address."""
    if found.theory:
        return {"Show the working": setting.link("working", None, of=None, **which)}
    if found.trials and is_cut_short(found, USUAL_TRIALS):
        games = min(USUAL_TRIALS, 10 * found.trials)
        longer = setting.link("answer", None, of=None, games=games, **which)
        return {f"Wait longer, for {counted(games, 'game')}": longer}
    return {}


@game_part
def chosen(setting: Setting) -> Reply:
    """The answer to the chosen question, with its pictures. A table of chances goes under its own.

    A rough estimate is shown while a better one is made, and an answer while its pictures are slow.
    """
    engine, text = setting.engine, setting.measure.question

    def so_far() -> Reply:
        rough = list(pupils_answer(replace(found, notes=()), query))
        return _part(setting, rough, {}, _findings(setting, found, rough))

    preview = Preview(setting.visit, so_far, _SECONDS_FOR_PICTURES)
    found, query = _answered(setting, Question(text), explain=False, patience=_FIRST_LOOK), engine.read(text)
    if found.trials and is_cut_short(found, USUAL_TRIALS) and not setting.visit.get("games"):
        setting.visit.show(so_far())
        found = _answered(setting, Question(text), explain=False)
    with meanwhile(preview.show_if_due):
        drawn = diagrams(engine, engine.bind(text)) if found.theory else Diagrams()
        preview.show_if_due()
        figures = theory_figures(setting, drawn) if found.theory else None
    is_charted = found.table is not None and figures is not None
    below: list[Block] = [table_of_chances(found)] if is_charted else []
    if drawn.reason and not found.witness:
        below += notes([drawn.reason])
    blocks = notes(found.notes) if is_charted else list(pupils_answer(found, query, drawn.all))
    return _part(
        setting,
        blocks,
        _later(setting, found, q=text, drawn=1 if drawn.all else None),
        _findings(setting, found, blocks),
        witness=witness_link(setting, found, setting.link("theory")) if found.witness else "",
        figures=figures,
        below=below,
        formula=_formula(query),
    )


@game_part
def answer(setting: Setting) -> Reply:
    """The answer to one of the other questions."""
    question = _question_in(setting)
    found, query = (
        _answered(setting, question, explain=False, patience=_FIRST_LOOK),
        setting.engine.for_question(question).read(question.text),
    )
    later = _later(setting, found, q=_kept(setting), standard=setting.visit.get("standard") or None)
    witness = witness_link(setting, found, setting.link("theory")) if found.witness else ""
    blocks = list(pupils_answer(found, query))
    return _part(setting, blocks, later, _findings(setting, found, blocks), witness=witness)


@game_part
def working(setting: Setting) -> Reply:
    """The steps to one answer."""
    found = _answered(setting, _question_in(setting), explain=True)
    steps = answers.working(found.steps, LAB, with_diagram=not setting.visit.get("drawn"))
    return setting.part(offering_html([steps]), _findings(setting, found), _in_theory(setting))


@game_part
def strategy(setting: Setting) -> Reply:
    """The value of best play, the advice, and the first decisions."""
    engine, later = setting.usual_engine, {}
    solution, decisions = openings(engine, setting.seed)
    goal = goal_told(engine)
    values = [move.theory for decision in decisions for move in decision.moves]
    if solution is None:
        lead = [Paragraph(remarks.one_of_many_starts(goal))]
        return _part(
            setting,
            [*lead, *decision_blocks(engine.game, decisions, "Value", LAB)],
            {},
            Findings(BEST_PLAY, lead, by_theory(values), setting.seed),
        )
    value = Paragraph(theory_with_kind(solution.theory), "answer")
    blocks = [value, Paragraph(remarks.that_is_the_goal(goal)), *advice(solution.notes)]
    blocks += first_moves(solution, "Value", LAB)
    if solution.line:
        blocks.append(Fold("A whole game with best play", [_moves(solution.line)]))
    if engine.can_be_listed:
        later["The best move in every position that best play reaches"] = setting.link("best-moves")
    findings = Findings(BEST_PLAY, only_words(blocks), by_theory([solution.theory, *values]), about=[solution])
    return _part(setting, blocks, later, findings)


@game_part
def moves_table(setting: Setting) -> Reply:
    """Every real choice that best play meets."""
    first, total = real_choices(setting.usual_engine, _MOST_ROWS)
    return setting.part(offering_html(best_moves_blocks(first, total)), Findings(BEST_PLAY), _in_theory(setting))
