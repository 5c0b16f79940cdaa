"""Turns a worksheet's plain values into tasks that an engine can answer, and words the questions that have no words."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from oddsmith._errors import OddsmithError, find
from oddsmith._lessons.answer_key import diagram_of, diagram_to_complete, engine_of
from oddsmith._lessons.general_lesson import conditions
from oddsmith._lessons.handout import Board, Handout, Item, Problem, Words
from oddsmith._lessons.rules_told import rules_told
from oddsmith._rules.faults import Fault
from oddsmith._rules.fields import state_fields, state_values
from oddsmith._rules.game import Game, rule_fields, rules_of
from oddsmith._rules.hooks import has_hook, lesson_of
from oddsmith._rules.lessons import Task
from oddsmith._rules.question import Question
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.openings import first_view, start_view
from oddsmith._study.sentences import sentence
from oddsmith._study.starts import is_dealt
from oddsmith._values import bookmark_of, parts_to_tell, shortened
from oddsmith._words import worksheets as words
from oddsmith._words.labels import within_a_sentence
from oddsmith._words.positions import NEXT_LINE
from oddsmith._worksheets.lesson_copy import mark_of
from oddsmith._worksheets.worksheet import OtherGame, Values, rules_without_paths


def ready(engine: Engine, handout: Handout) -> Handout:
    """One version of a worksheet, ready to be printed. Whatever cannot be used says why, and spoils nothing else."""
    return handout._replace(items=tuple(ready_item(engine, item) for item in handout.items))


def ready_item(engine: Engine, item: Item) -> Item:
    if isinstance(item, Problem):
        return ready_problem(engine, item)
    if isinstance(item, Board):
        try:
            check_position(engine.game, item.at)
        except OddsmithError as error:
            return Words(str(error))
    return item


def ready_problem(engine: Engine, problem: Problem) -> Problem:
    """Only a task that is just as its lesson worded it may call its answers by short labels. Any other says in full
    what each answer is the answer to, so that a key is true whatever has been typed above it."""
    try:
        task = usable(engine, problem.task)
    except OddsmithError as error:
        stored = problem.task
        bare = Task(stored.text, (), stored.lines, look_for=words.cannot_be_answered(error), form=blank_form(stored))
        return replace(problem, task=bare)
    is_as_given = is_as_the_lesson_gave_it(problem)

    def labelled(question: Question) -> Question:
        if is_as_given and question.label:
            return question
        own = [question.label] if question.label and (task.game or not problem.source) else []
        return replace(question, label=". ".join([*own, statement(engine, task, question)]))

    questions = [labelled(question) for question in task.questions]
    task = task._replace(text=task.text or usual_words(engine, task), questions=tuple(questions))
    if problem.doubt:  # A cell of a table and a note to the teacher cannot say what they are the answers to.
        task = task._replace(form=blank_form(task), look_for="")
    elif not is_as_given:
        task = task._replace(form=_labelled_form(engine, task))
    return replace(problem, task=task)


def is_as_the_lesson_gave_it(problem: Problem) -> bool:
    """Whether a task still has its lesson's words, with nothing to put them in doubt."""
    return problem.source == mark_of(problem.task.text) and not problem.doubt


def table_statements(engine: Engine, task: Task) -> dict[tuple[int, int], str]:
    """What the first answer in each row of a usable task's table is the answer to, by its row and column."""
    told = {}
    for row, cells in enumerate(task.form):
        for column, cell in enumerate(cells):
            if isinstance(cell, Question):
                told[row, column] = words.first_in_a_row(row, statement(engine, task, cell))
                break
    return told


def _labelled_form(engine: Engine, task: Task) -> list[list[str | Question]]:
    form = [list(row) for row in task.form]
    for (row, column), label in table_statements(engine, task).items():
        cell = form[row][column]
        assert isinstance(cell, Question)
        form[row][column] = replace(cell, label=label)
    return form


def blank_form(task: Task) -> list[list[str]]:
    """A task's table as a pupil gets it."""
    return [[cell if isinstance(cell, str) else "" for cell in row] for row in task.form]


def usable(engine: Engine, task: Task) -> Task:
    """A stored task with its real game, and with nothing in it that could name a file."""
    other = _other_game(engine, task.game) if isinstance(task.game, OtherGame) else None
    game = other or engine.game

    def checked(question: Question) -> Question:
        check_position(game, question.at or {})
        return replace(question, rules=rules_without_paths(type(game), question.rules or {}) or None)

    vary = {}
    for name, values in (task.vary or {}).items():
        vary[find("rule", name, rule_fields(type(game)))] = tuple(
            chain.from_iterable(rules_without_paths(type(game), {name: each}).values() for each in values)
        )
    return task._replace(
        questions=tuple(map(checked, task.questions)),
        form=tuple(tuple(cell if isinstance(cell, str) else checked(cell) for cell in row) for row in task.form),
        vary=vary or None,
        game=other,
    )


def check_position(game: Game, at: Values) -> None:
    """Refuse a position if any part of the game's state is a file's name."""
    if at and any(field.names_files for field in state_fields(first_view(game).state).values()):
        raise OddsmithError("This game's position holds a file's name, so a worksheet cannot set it.")


def _other_game(engine: Engine, other: OtherGame) -> Game:
    """It is sought among the games that the lesson itself uses, so a worksheet can name no other code."""
    lesson = lesson_of(engine.game, None)
    for task in chain.from_iterable(lesson.tasks.values() if lesson else ()):
        if isinstance(task.game, Game) and type(task.game).__name__ == other.name:
            return type(task.game)(**rules_without_paths(type(task.game), other.rules))
    raise OddsmithError(f"It is about “{shortened(other.name)}”, which this game’s lesson does not use.")


def statement(engine: Engine, task: Task, question: Question) -> str:
    """All that one question of a usable task asks: `Suppose that “sides” is 8. The chance that you win`."""
    return " ".join([*_assumptions(engine, task, question), _sentence(engine, task, question)])


def usual_words(engine: Engine, task: Task) -> str:
    """What a usable task says if nobody has worded it. Questions that assume the same things share a sentence."""
    asked: dict[tuple[str, ...], list[str]] = {}
    for question in task.questions:
        asked.setdefault(tuple(_assumptions(engine, task, question)), []).append(_sentence(engine, task, question))
    sentences: list[str] = []
    space = task.space
    is_given = space == "chart" or (diagram_of if task.fill == "all" else diagram_to_complete)(engine, task)
    for assumed, wanted in asked.items():
        if sentences:
            sentences.append(words.NOW_AFRESH)
        sentences += [*assumed, words.task(wanted, space, task.fill if is_given else None)]
        space = "lines"
    fields = rule_fields(type(engine_of(engine, task).game))
    for name, values in (task.vary or {}).items():
        sentences.append(words.for_each(within_a_sentence(fields[name].label), list(values)))
    return " ".join(sentences)


def _sentence(engine: Engine, task: Task, question: Question) -> str:
    with suppress(OddsmithError):  # Its answer will say what is wrong.
        return sentence(engine_of(engine, task).for_question(question), question.text)
    return question.text


def _assumptions(engine: Engine, task: Task, question: Question) -> list[str]:
    """Any other game, the rules that differ, the position as far as no picture shows it, and the players."""
    try:
        engine = engine_of(engine, task)
        home = engine.for_question(question)
        is_drawn = task.drawn and question == task.questions[0]
        shows_all = is_drawn and has_hook(home.game, Game.clicks)  # Such a picture can be set up by clicking alone.
        other_game = [words.ANOTHER_GAME, *map(_with_a_stop, rules_told(home))] if task.game else []
        usual, fields = rules_of(home.game if task.game else engine.game), rule_fields(type(home.game))
        settings = {
            within_a_sentence(fields[name].label): value
            for name, value in rules_of(home.game).items()
            if value != usual[name] and not (shows_all and _is_a_grid(value))
        }
        if question.at:
            settings |= _position_to_tell(engine, home, shows_all=shows_all)
        picture = [words.FROM_THE_PICTURE] if is_drawn else []
        return [*other_game, *picture, *conditions(engine, question, settings)]
    except OddsmithError:
        return []


def _with_a_stop(rule: str) -> str:
    return rule if rule.endswith((".", "!", "?")) else f"{rule}."


def _position_to_tell(engine: Engine, home: Engine, *, shows_all: bool) -> dict[str, object]:
    """Each part of a position that differs from the usual start, by its label. No picture shows whose move it is."""
    state = start_view(home.setup, Stream(0)).state
    fields, told = state_fields(state), parts_to_tell(state) or home.at
    is_sure = not is_dealt(engine.game, engine.budget) and home.game == engine.game
    usual = state_values(start_view(engine.setup, Stream(0)).state) if is_sure else {}
    if shows_all and len(fields) > 1:
        return {within_a_sentence(fields[name].label): home.at[name] for name in home.at if fields[name].choices}
    parts: dict[str, object] = {}
    for name, value in home.at.items():
        if name == bookmark_of(state) and value != state_values(first_view(home.game).state)[name]:
            parts[within_a_sentence(NEXT_LINE)] = home.game._part_in_words(name, value) or value
        elif name in told and (name not in usual or value != usual[name]):
            parts[within_a_sentence(fields[name].label)] = value
    return parts


def _is_a_grid(value: object) -> bool:
    return isinstance(value, tuple) and any(isinstance(row, tuple) for row in value)


def why_unanswered(engine: Engine, task: Task) -> str:
    """Why a question of a stored task cannot even be asked under these rules, if it cannot."""
    try:
        task = usable(engine, task)
        for question in task.questions:
            home = engine_of(engine, task).for_question(question)
            if not task.vary:
                home.bind(question.text)
    except Fault:
        raise
    except OddsmithError as error:
        return str(error)
    return ""
