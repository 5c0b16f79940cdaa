"""A worksheet's versions as they go to paper, and what its maker should know before they are handed out."""

from collections import Counter
from dataclasses import replace

from oddsmith._lessons.handout import Handout, Item, Problem
from oddsmith._lessons.rules_told import rules_told
from oddsmith._study.engine import Engine
from oddsmith._words import worksheets as words
from oddsmith._worksheets.ready import ready, why_unanswered
from oddsmith._worksheets.task_words import numbers_in
from oddsmith._worksheets.versions import versions_of
from oddsmith._worksheets.worksheet import Worksheet


def to_print(engine: Engine, handout: Handout, seed: int, count: int) -> tuple[list[Handout], list[str]]:
    """So many versions, and the warnings about them."""
    made = versions_of(engine, handout, seed, count)
    warnings = [words.RULES_DIFFER] if tells_other_rules(engine, handout) else []
    for number, problem in enumerate(handout.problems, 1):
        if reason := why_unanswered(engine, problem.task):
            warnings.append(words.has_no_answer(number, reason))
        elif problem.doubt:
            warnings.append(words.to_check(number, problem.doubt))
    if made.is_held:
        warnings.append(words.VERSIONS_HELD)
    return [ready(engine, version) for version in made.handouts], warnings


def tells_other_rules(engine: Engine, handout: Handout) -> bool:
    """Whether the teacher's wording of the rules has a number that the game's own has not."""
    own, games = (Counter(numbers_in(" ".join(told))) for told in (handout.how_to_play, rules_told(engine)))
    return not own <= games


def for_pupils(worksheet: Worksheet, *, hides_figures: bool = False) -> Worksheet:
    """Without the notes that only the key has, since anyone can unpack a link.

    A figure that is filled in gives an answer, and so does any bar of a chart. With `hides_figures` those are blank.
    """

    def plain(item: Item) -> Item:
        if not isinstance(item, Problem):
            return item
        task = item.task
        is_hidden = hides_figures and (task.fill == "all" or task.space == "chart")
        return replace(item, task=task._replace(look_for="", fill="none" if is_hidden else task.fill), doubt="")

    lesson = worksheet.handout.lesson._replace(minutes="", materials="", mistakes=(), discuss=(), readings=())
    return worksheet._replace(handout=worksheet.handout._replace(lesson=lesson)).with_items(
        *map(plain, worksheet.items)
    )
