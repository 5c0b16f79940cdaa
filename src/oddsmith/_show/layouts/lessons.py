"""A lesson's tasks: the room to work in them, and their answers for the key, in the lab and on paper."""

from collections.abc import Iterator, Mapping

from oddsmith._explain.diagrams import Diagram
from oddsmith._lessons.answer_key import PLAIN_SPACES, Worked
from oddsmith._rules.lessons import Fill, Lesson, Task
from oddsmith._show.document import AnswerSpace, Block, Items, Paragraph, Section, Table, Text, Working, notes, strong
from oddsmith._show.layouts.answers import stated, working
from oddsmith._show.layouts.diagrams import diagram_blocks, given_figure
from oddsmith._show.layouts.distributions import chart_to_complete
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.solutions import advice, moves_table
from oddsmith._show.layouts.standoffs import standoff_blocks
from oddsmith._show.layouts.sweeps import notes_on_estimates, sweep_tables
from oddsmith._show.layouts.values import theory_text
from oddsmith._show.numbers import decimal, estimate_texts, pupils_kind, short_fraction
from oddsmith._study.answers import Answer, Solution
from oddsmith._words import paper, remarks

_LINES_FOR_A_DRAWING, _LONGEST_IN_A_FORM, _MOST_COLUMNS_FOR_DECIMALS = 6, 11, 5


def teachers_notes(lesson: Lesson) -> Iterator[Block]:
    """All that the teacher is told, apart from the answers."""
    facts = {
        "Lesson": lesson.title,
        "Grade": lesson.grade,
        "Minutes": lesson.minutes,
        "Materials": lesson.materials,
        "Source": lesson.credit,
    }
    for name, text in facts.items():
        if text:
            yield Paragraph((strong(f"{name}. "), text))
    lists = {
        "Standards": [f"{code}: {meaning}." if meaning else code for code, meaning in lesson.standards.items()],
        "Wrong ideas to listen for": lesson.mistakes,
        "To discuss": lesson.discuss,
        "How unclear rules are read": lesson.readings,
    }
    for name, items in lists.items():
        if items:
            yield Section([Items(items)], name)


def task_blanks(task: Task, diagram: Diagram | None, medium: Medium) -> Iterator[Block]:
    """The diagram and the table that a pupil is to complete."""
    if diagram and task.fill == "all":
        yield given_figure(diagram)
    elif diagram and task.space == "diagram":
        # Nobody chose this diagram, so its first stage might be the very answer, and the task does not explain it.
        yield Paragraph(diagram.text, "note")
        yield from diagram_blocks(diagram, medium, "none")
    elif diagram:
        yield from diagram_blocks(diagram, medium, task.fill)
    if task.form:
        yield _form(task, {})


def task_chart(task: Task, worked: Worked, fill: Fill) -> Iterator[Block]:
    """The bar chart of a task's first answer, if it asks for one and that answer has a chance for each value."""
    answer = worked.answers[0][1] if task.space == "chart" and worked.answers else ""
    if not isinstance(answer, str) and answer.table:
        yield from chart_to_complete(answer, fill)


def task_room(task: Task, has_figure: bool) -> Iterator[Block]:
    """Room to write or draw. Where one kind of diagram was wanted and cannot be given, there is a box for it."""
    if task.space not in (*PLAIN_SPACES, "diagram") and not has_figure:
        yield AnswerSpace(max(task.lines, _LINES_FOR_A_DRAWING), "axes" if task.space == "chart" else "box")
    elif task.space == "box" or task.space == "axes":
        yield AnswerSpace(task.lines, task.space)
    elif task.lines:
        yield AnswerSpace(task.lines + 1 if task.drawn else task.lines)  # The lines beside a figure are shorter.


def _form(task: Task, answers: Mapping[tuple[int, int], Text]) -> Table:
    header, *rows = (
        [answers.get((row, column), cell if isinstance(cell, str) else "") for column, cell in enumerate(cells)]
        for row, cells in enumerate(task.form)
    )
    return Table(task.text, header, rows, "form")


def _in_a_cell(answer: Answer | str, *, is_narrow: bool) -> Text:
    if isinstance(answer, str) or not (answer.theory or answer.simulated) or answer.table is not None:
        return "–"
    if theory := answer.theory:
        if (fraction := short_fraction(theory, _LONGEST_IN_A_FORM)) is not None:
            return str(fraction) if is_narrow else theory_text(theory)
        return theory_text(theory, 0) if theory.fraction is None else f"≈ {decimal(theory.fraction, 4)}"
    assert answer.simulated is not None
    return f"about {estimate_texts(answer.simulated).value}"


def _answered_form(task: Task, answers: Mapping[tuple[int, int], Answer | str]) -> Iterator[Block]:
    """The form filled in, and then any labels, which kinds of answer it holds, and why any is missing."""
    is_narrow = len(task.form[0]) > _MOST_COLUMNS_FOR_DECIMALS
    yield _form(task, {place: _in_a_cell(answer, is_narrow=is_narrow) for place, answer in answers.items()})
    yield from notes(cell.label for row in task.form for cell in row if not isinstance(cell, str) and cell.label)
    found = [answer for answer in answers.values() if not isinstance(answer, str)]
    kinds = [pupils_kind(each.theory) for each in found if each.theory]
    kinds += [paper.ABOUT_MEANS_ESTIMATED for each in found if each.simulated and not each.theory]
    if kinds:
        yield Paragraph(paper.kinds_in_a_form(dict.fromkeys(kinds)), "note")
    yield from notes(dict.fromkeys(note for each in found if not each.theory for note in each.notes))
    for warning in dict.fromkeys(each.reason for each in found if each._is_withdrawn):
        yield Paragraph(warning or "", "alarm")
    for message in dict.fromkeys(answer for answer in answers.values() if isinstance(answer, str)):
        yield Paragraph(message, "caution")


def task_answers(task: Task, worked: Worked, medium: Medium) -> Iterator[Block]:
    """The task's diagram and table filled in, the answer to each question, and what the teacher should look for."""
    if worked.diagram:
        yield from diagram_blocks(worked.diagram, medium)
    yield from task_chart(task, worked, "all")
    if worked.form:
        yield from _answered_form(task, worked.form)
    for question, answer in worked.answers:
        if isinstance(answer, str):
            yield Paragraph(remarks.no_answer(question.label or question.text, answer), "caution")
        else:
            yield from stated(answer, medium, question.label or "", is_brief=True)
            if answer.fairness:
                yield Paragraph(answer.fairness)
    if worked.sweep:
        yield Paragraph(strong(task.questions[0].label or worked.sweep.sentence))
        yield from sweep_tables(worked.sweep, medium, marks_first_gain=True)
        if len(worked.sweep.vary) > 1:  # A list has each cell's notes beside it, but a grid has no room.
            yield from notes_on_estimates(worked.sweep)
    if task.look_for:
        yield Paragraph(paper.look_for(task.look_for), "note" if medium.is_tight else "plain")


def task_working(worked: Worked, medium: Medium) -> Iterator[Block]:
    """Best play if the task asks for it, and then the steps to its answers."""
    steps = list(_best_play(worked.solution, worked.goal, medium)) if worked.solution else []
    for _, answer in worked.answers:
        if not isinstance(answer, str):
            steps += working(answer.steps, medium).steps
    if steps:
        yield Working(steps)


def _best_play(solution: Solution, goal: str, medium: Medium) -> Iterator[Section]:
    if solution._standoff:
        parts = standoff_blocks(solution.game, solution._standoff, solution._sentence, medium)
        yield from (block if isinstance(block, Section) else Section([block]) for block in parts)
    elif len(solution.decisions) == 1:
        (solved,) = solution.decisions
        yield Section([moves_table(solved, goal, medium)], "The first move")
    blocks = advice(solution.notes)
    if moves := [str(event) for turn in solution.line or () for event in turn.events if event.player]:
        blocks.insert(0, Paragraph("; ".join(moves) + "."))
    if blocks:
        yield Section(blocks, "The strategy")
