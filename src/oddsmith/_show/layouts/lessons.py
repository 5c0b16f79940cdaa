"""The answers to a lesson's tasks, for the key in the lab and on paper."""

from collections.abc import Iterator

from oddsmith._lessons.answer_key import Worked
from oddsmith._rules.lessons import Task
from oddsmith._show.document import Block, Paragraph, Section, Working, strong
from oddsmith._show.layouts.answers import stated, working
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.solutions import advice, moves_table
from oddsmith._show.layouts.sweeps import sweep_tables
from oddsmith._study.answers import Solution
from oddsmith._words import paper, remarks


def task_answers(task: Task, worked: Worked, medium: Medium) -> Iterator[Block]:
    """The answer to each of a task's questions, and what the teacher should look for."""
    for question, answer in worked.answers:
        if isinstance(answer, str):
            yield Paragraph(remarks.no_answer(question.label or question.text, answer), "caution")
        else:
            # On paper an answer runs on from its question, so it needs a word before it.
            yield from stated(answer, medium, question.label or ("Answer" if medium.is_tight else ""), is_brief=True)
    if worked.sweep:
        yield Paragraph(strong(task.questions[0].label or worked.sweep.question))
        yield from sweep_tables(worked.sweep, medium, marks_first_gain=True)
    if task.look_for:
        yield Paragraph(paper.look_for(task.look_for), "note" if medium.is_tight else "plain")


def task_working(worked: Worked, medium: Medium) -> Iterator[Block]:
    """Best play if the task asks for it, and then the steps to its answers."""
    steps = list(_best_play(worked.solution, medium)) if worked.solution else []
    for _, answer in worked.answers:
        if not isinstance(answer, str):
            steps += working(answer.steps, medium).steps
    if steps:
        yield Working(steps)


def _best_play(solution: Solution, medium: Medium) -> Iterator[Section]:
    assert solution.game.goal is not None
    if len(solution.decisions) == 1:
        (solved,) = solution.decisions
        goal = f"{'Chance' if solution._is_chance else 'Mean'} of {solution.game.goal.result}"
        yield Section([moves_table(solved, goal, medium)], f"The first move for {solved.player}")
    blocks = advice(solution.notes)
    if moves := [str(event) for turn in solution.line or () for event in turn.events if event.player]:
        blocks.insert(0, Paragraph("; ".join(moves) + "."))
    if blocks:
        yield Section(blocks, "The strategy")
