"""Lesson: the same lesson as on paper, and buttons that print it."""

from contextlib import suppress

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._lessons.answer_key import position_of, worked
from oddsmith._lessons.versions import MOST_VERSIONS, versions
from oddsmith._paper.lessons import tasks_of
from oddsmith._paper.printer import LESSON_SEED, Order, printed
from oddsmith._rules.checked_pieces import pieces_of
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._show.layouts.lessons import task_answers, task_working
from oddsmith._show.layouts.media import LAB
from oddsmith._show.renderers.html import lab_html
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._web.boards import Board, board
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply


@kept
def _lesson(engine: Engine) -> Lesson:
    (first,) = versions(engine, LESSON_SEED, 1)
    return first


def _drawn(setting: Setting, task: Task) -> Board | None:
    with suppress(OddsmithError):
        if task.drawn:
            home, view = position_of(setting.engine, task)
            return board(home.game, view)
    return None


@game_page("lesson")
def lesson(setting: Setting) -> Reply:
    """The first version of the lesson. Each answer loads when it is asked for."""
    made = _lesson(setting.engine)
    return setting.page(
        "lesson",
        "lesson.html",
        setting.visit.link(setting.visit.path, setting.pairs() + setting.idle_seats),
        lesson=made,
        sections={title: [(task, _drawn(setting, task)) for task in tasks] for title, tasks in made.tasks.items()},
        pieces=pieces_of(setting.engine.game),
        most=MOST_VERSIONS,
    )


@game_part
def key(setting: Setting) -> Reply:
    """One task's answers."""
    tasks = tasks_of(_lesson(setting.engine))
    task = tasks[setting.visit.whole("task", 0, len(tasks) - 1)]
    found = worked(setting.engine, task)
    return Reply(str(lab_html([*task_answers(task, found, LAB), *task_working(found, LAB)])))


@game_part
def pdf(setting: Setting) -> Reply:
    """What is posted is the pupil's data, for a report."""
    visit = setting.visit
    if visit.root:
        raise OddsmithError("Making a PDF needs the installed Oddsmith.")
    order = Order(
        kind=visit.values["kind"],
        game=setting.lab.names.get(setting.name, setting.name),
        paper=visit.get("paper", "letter"),
        seed=setting.seed if visit.get("seed") else None,
        versions=visit.whole("versions", 1, MOST_VERSIONS),
        per_page=visit.whole("per_page", 4, 6),
        caller=bool(visit.get("caller")),
        data=Upload.of(visit.get("name"), visit.body) if visit.body else None,
    )
    done = printed(setting.engine, order)
    return Reply(
        done.pdf, " ".join(done.warnings), media="application/pdf", filename=f"{setting.name}-{order.kind}.pdf"
    )
