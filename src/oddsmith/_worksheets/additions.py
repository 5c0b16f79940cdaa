"""New items for a worksheet, each of which makes sense for the game before anything in it is changed."""

from contextlib import suppress
from dataclasses import replace

from oddsmith._errors import OddsmithError
from oddsmith._lessons.answer_key import diagram_to_complete
from oddsmith._lessons.fair_questions import fair_questions, question_about_a_value
from oddsmith._lessons.handout import Board, Heading, Item, Problem, Record, Words
from oddsmith._rules.lessons import Space, Task
from oddsmith._rules.question import Question
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.seats import deciding_players
from oddsmith._study.starts import start_at, texts_of
from oddsmith._views.measure import Measure, result_names
from oddsmith._words import worksheets as words
from oddsmith._worksheets.lesson_copy import plain_question
from oddsmith._worksheets.positions import from_other_positions
from oddsmith._worksheets.versions import first_lesson

_MOST_RECORDED = 3


def new_item(engine: Engine, kind: str) -> Item:
    match kind:
        case "question":
            return Problem(Task("", (usual_question(engine),)))
        case "written":
            return Problem(Task(words.NEW_QUESTION))
        case "tree":
            return _with_diagram(engine, "tree")
        case "grid":
            return _with_diagram(engine, "grid")
        case "chart":
            return Problem(Task("", (_distribution(engine),), lines=2, space="chart", fill="all"))
        case "axes":
            return Problem(Task(words.NEW_AXES, lines=7, space="axes"))
        case "record":
            return Record(tuple(result_names(engine)[:_MOST_RECORDED]))
        case "table":
            return Problem(Task(words.NEW_TABLE_WORDS, lines=0, form=words.NEW_TABLE))
        case "board":
            return Board()
        case "position":
            return Problem(Task("", (_from_a_position(engine),), drawn=True))
        case "heading":
            return Heading(words.NEW_HEADING)
        case "text":
            return Words(words.NEW_WORDS)
    raise OddsmithError("A worksheet cannot have that kind of item.")


def _candidates(engine: Engine) -> list[Question]:
    """The game's questions that need no rules or position of their own, with its chances first."""
    questions = [each for each in fair_questions(engine) if not each.rules and not each.at]
    if about_a_value := question_about_a_value(engine, Stream(0)):
        questions.append(about_a_value)
    plain = []
    for question in questions:
        with suppress(OddsmithError):
            plain.append(plain_question(engine, replace(question, label=None)))
    plain.sort(key=lambda question: engine.read(question.text).measure != "P")
    return plain or [Question(Measure(engine).question)]


def usual_question(engine: Engine) -> Question:
    """A question to start from."""
    return _candidates(engine)[0]


def _with_diagram(engine: Engine, space: Space) -> Problem:
    """If the game is too large for one, its lesson may know of rules that make it small enough."""
    known = [each.task for each in first_lesson(engine).problems if each.task.space == space and not each.task.game]
    questions = [*_candidates(engine), *(replace(each, label=None) for task in known for each in task.questions[:1])]
    tasks = [Task("", (question,), lines=1, space=space) for question in questions]
    return Problem(next((task for task in tasks if diagram_to_complete(engine, task)), tasks[0]))


def _distribution(engine: Engine) -> Question:
    """How often a result has each value, for a number if there is one. Best play may be slow, so moves are random."""
    at_random = dict.fromkeys(deciding_players(engine), "random") or None
    names = [name for name in result_names(engine) if name.isidentifier()]
    numbers = [name for name in names if Measure(engine, name).is_mean]
    return Question(f"Dist({(numbers or names)[0]})", strategies=at_random) if names else usual_question(engine)


def _from_a_position(engine: Engine) -> Question:
    question = usual_question(engine)
    with suppress(OddsmithError):
        if midway := next(from_other_positions(engine, question, 0), None):
            return midway
    return replace(question, at=texts_of(start_at(engine.game, {}, engine.budget).state))
