"""Lesson: the same lesson as on paper, and buttons that print it."""

from contextlib import suppress

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._lessons.versions import MOST_VERSIONS, position_of, versions, worked
from oddsmith._paper.printer import LESSON_SEED, Order, printed
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._web.boards import Board, board
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import Reply


def _lesson(setting: Setting) -> Lesson:
    return setting.keeping("lesson", lambda: versions(setting.engine, LESSON_SEED, 1)[0])  # type: ignore[no-any-return]


def _drawn(setting: Setting, task: Task) -> Board | None:
    with suppress(OddsmithError):
        if task.drawn:
            home, view = position_of(setting.engine, task)
            return board(home.game, view)
    return None


@game_page("lesson")
def lesson(setting: Setting) -> Reply:
    made = _lesson(setting)
    parts = {title: [(task, _drawn(setting, task)) for task in tasks] for title, tasks in made.tasks.items()}
    values = {"lesson": made, "sections": parts, "has_cards": hasattr(setting.kind, "_caller"), "most": MOST_VERSIONS}
    address = setting.visit.link(setting.visit.path, setting.pairs() + setting.idle_seats)
    return setting.page("lesson", "lesson.html", address, **values)  # type: ignore[arg-type]


@game_part
def key(setting: Setting) -> Reply:
    """One task's answers."""
    tasks = [task for tasks in _lesson(setting).tasks.values() for task in tasks]
    task = tasks[setting.visit.whole("task", 0, len(tasks) - 1)]
    return Reply(setting.visit.render("key.html", task=task, worked=worked(setting.engine, task)))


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
