"""Handouts and their key."""

from collections.abc import Iterator, Sequence
from itertools import count

from oddsmith._errors import OddsmithError
from oddsmith._lessons.versions import position_of, worked
from oddsmith._paper.blocks import Block, answer_blocks, block, line, note, position, step_blocks, table, theory_parts
from oddsmith._progress import report
from oddsmith._rules.game import rule_fields
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.plays import play
from oddsmith._sampling.stream import Stream
from oddsmith._show.numbers import decimal
from oddsmith._show.words import how_to_play, title_of
from oddsmith._study.answers import Solution, Sweep
from oddsmith._study.engine import Engine
from oddsmith._values import harmless, written


def rules_blocks(engine: Engine) -> list[Block]:
    """The rules as they are now set."""
    game, own = engine.game, "_how_to_play" in vars(type(engine.game))
    settings = [
        f"{rule.help or name}: {written(value)}"
        for name, rule in rule_fields(type(game)).items()
        if (value := getattr(game, name)) not in (None, ())
    ]
    starts = [f"Start with {name} = {written(value)}." for name, value in engine.at.items()]
    return [block("list", items=[harmless(each) for each in (*how_to_play(game), *(() if own else settings), *starts)])]


def _drawn(engine: Engine, task: Task) -> list[Block]:
    try:
        home, view = position_of(engine, task) if task.drawn else (None, None)
    except OddsmithError as error:
        return [note(str(error))]
    return position(home.game, view, 4.3) if home and view else []


def _version(number: int, lessons: Sequence[Lesson]) -> str:
    return f"Version {number}" * (len(lessons) > 1)


def handouts(engine: Engine, lessons: Sequence[Lesson], seed: int) -> Iterator[Block]:
    """Each starts on a new page."""
    game = engine.game
    for version, lesson in enumerate(lessons, 1):
        yield block("title", text=title_of(type(game)), aside=_version(version, lessons), names=True)
        board = position(game, play(engine.setup, {}, Stream(seed, version), turns=0).view, 5.6)
        yield from (block("heading", text="The rules"), block("beside", left=rules_blocks(engine), right=board))
        numbers = count(1)
        for part, tasks in lesson.tasks.items():
            yield block("heading", text=part)
            if not tasks:
                titles = [harmless(game.results.get(name) or name) for name in lesson.recorded]
                yield block(
                    "record", text=f"Play {lesson.games} games, and record each one.", titles=titles, games=lesson.games
                )
            for task in tasks:
                drawn = _drawn(engine, task)
                yield block(
                    "task", number=next(numbers), text=harmless(task.text), figure=drawn, lines=task.lines, answer=[]
                )
        yield from [note(lesson.credit)] * bool(lesson.credit)


def key(engine: Engine, lessons: Sequence[Lesson]) -> Iterator[Block]:
    """The teacher's notes, the first version in full, and for each other version whatever differs."""
    first = lessons[0]
    yield block("title", text=f"{title_of(type(engine.game))}: answer key", aside="", names=False)
    facts = {"Grade": first.grade, "Minutes": first.minutes, "Materials": first.materials, "Source": first.credit}
    yield block("heading", text="Teacher’s notes")
    yield from (block("step", title=name, text=text) for name, text in facts.items() if text)
    for title, items in {"To discuss": first.discuss, "How unclear rules are read": first.readings}.items():
        yield from (block("step", title=title, text=""), block("list", items=list(items))) if items else ()
    yield from (block("heading", text="The rules"), *rules_blocks(engine))
    usual = [task for tasks in first.tasks.values() for task in tasks]
    for version, lesson in enumerate(lessons, 1):
        report("Working out the key", version - 1, len(lessons))
        yield block("heading", text=_version(version, lessons) or "Answers")
        yield from [note("Questions that are not shown here are the same as in version 1.")] * (version > 1)
        for at, task in enumerate(task for tasks in lesson.tasks.values() for task in tasks):
            if version == 1 or [task] != usual[at : at + 1]:
                answer, working = _answered(engine, task)
                yield block(
                    "task", number=at + 1, text=harmless(task.text), figure=_drawn(engine, task), lines=0, answer=answer
                )
                yield from [block("working", blocks=working)] * bool(working)


def _answered(engine: Engine, task: Task) -> tuple[list[Block], list[Block]]:
    found, working = worked(engine, task), list[Block]()
    answer = [each for question, given in found.answers for each in answer_blocks(question.label or "Answer", given)]
    if found.sweep:
        answer += [line(f"{task.questions[0].label}:", bold=True), *_swept(found.sweep)]
    if found.solution:
        working += _best(found.solution)
    for _, given in found.answers[:1]:
        working += [] if isinstance(given, str) else step_blocks(given.steps)
    answer += [note(f"Look for: {task.look_for}")] * bool(task.look_for)
    return answer or [note("Answers will vary.")], working


def _swept(sweep: Sweep) -> Iterator[Block]:
    """The table, with the first value above 0 in each row marked."""
    (down, downs), (across, acrosses) = sweep.vary.items()
    values = [
        [cell.value for cell in sweep.rows[at : at + len(acrosses)]] for at in range(0, len(sweep), len(acrosses))
    ]
    firsts = [next((at for at, value in enumerate(row, 1) if (value or 0) > 0), -1) for row in values]
    rows = [
        [written(name), *("–" if each is None else decimal(each) for each in row)]
        for name, row in zip(downs, values, strict=True)
    ]
    yield table([[f"{down} \\ {across}", *map(written, acrosses)], *rows], enumerate(firsts, 1))
    kinds = " or ".join(sorted({cell.kind or "missing" for cell in sweep}))
    yield note(f"Every value is {kinds}. The first above 0 in each row is shaded.")


def _best(solution: Solution) -> Iterator[Block]:
    for solved in solution.decisions if len(solution.decisions) == 1 else ():
        yield block("step", title=f"The first move for {solved.player}", text="The best is shaded.")
        rows = [[move.words, theory_parts(move.theory) if move.theory else "no limit"] for move in solved.moves]
        best = [(at, column) for at, move in enumerate(solved.moves, 1) if move.best for column in (0, 1)]
        assert solution.game.goal is not None
        yield table(
            [["Move", f"{'Chance' if solution._is_chance else 'Mean'} of {solution.game.goal.result}"], *rows], best
        )
    if moves := [str(event) for turn in solution.line or () for event in turn.events if event.player]:
        yield block("step", title="Best play", text="; ".join(moves) + ".")
    yield from (line(each.strip()) for each in solution.notes)
