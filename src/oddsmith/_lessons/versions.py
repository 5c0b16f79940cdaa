"""A game's lesson in several versions, and the answers to its tasks."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Question, View, rules_of
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.plays import play, views_of
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Answer, Solution, Sweep
from oddsmith._study.ask import Studies, standard_questions
from oddsmith._study.clock import is_cut_short, kept_if_whole
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import is_number
from oddsmith._study.measure import Measure, result_names
from oddsmith._study.second_opinion import checked_answer
from oddsmith._study.solve import solution_of
from oddsmith._study.stepper import deciding_players
from oddsmith._study.sweep import TRIALS_IN_A_CELL, sweep_rules
from oddsmith._values import in_words, named_parts, written

MOST_VERSIONS, _TRIES, _TRIALS = 60, 40, 4_000
_MEASURES = {
    "P": "the chance of",
    "E": "the mean of",
    "Var": "the variance of",
    "SD": "the standard deviation of",
    "Min": "the least possible value of",
    "Max": "the greatest possible value of",
    "Count": "how many values there can be of",
    "Dist": "the chance of each value of",
}


class Worked(NamedTuple):
    """A task's answers. A question that these rules do not allow has a message in place of its answer."""

    answers: list[tuple[Question, Answer | str]]
    sweep: Sweep | None = None
    solution: Solution | None = None


def versions(engine: Engine, seed: int, count: int) -> list[Lesson]:
    """So many lessons, different from each other for as long as the game has different things to ask."""
    if not 1 <= count <= MOST_VERSIONS:
        raise OddsmithError(f"The number of versions must be from 1 to {MOST_VERSIONS}, not {count}.")
    own = vars(type(engine.game)).get("_lesson")
    made: list[Lesson] = []
    for version in range(count):
        for attempt in range(_TRIES):
            dice = Stream(seed, version * _TRIES + attempt) if version else None
            lesson = own(engine.game, dice) if own else _general(engine, dice or Stream(seed))
            if lesson not in made:
                break
        made.append(lesson)
    return made


def _in_words(engine: Engine, question: Question) -> str:
    query = engine.bind(question.text)
    subject, given = (engine.game.results.get(each) or each for each in query.typed)
    task = f"Find {_MEASURES[query.measure]} “{subject}”{f', given “{given}”' * bool(given)}."
    rules = [f"{name} is {written(value)}" for name, value in {**(question.rules or {}), **(question.at or {})}.items()]
    return task + f" Suppose that {in_words(rules)}." * bool(rules) + _seats(_home(engine, question))


def _seats(engine: Engine) -> str:
    """What a question assumes about the players' choices."""
    plays = {player: engine.strategies[player] for player in deciding_players(engine)}
    ways = {"best": "perfectly", "random": "at random"}
    told = (
        f"{player if len(engine.plays) > 1 else 'the player'} plays {ways.get(name) or f'the strategy “{name}”'}"
        for player, name in plays.items()
    )
    return f" Assume that {in_words(told)}." * bool(plays)


def _general(engine: Engine, dice: Stream) -> Lesson:
    """From the standard questions, and one about a position or a value that the dice choose."""
    measure, questions = Measure(engine), standard_questions(engine)[:6]
    words = measure.quantity.words[0].lower() + measure.quantity.words[1:]
    own = (
        f"E({measure.name})"
        if measure.is_mean
        else f"P({measure.name})"
        if measure.quantity.wanted is True
        else f"Dist({measure.name})"
    )
    first = next(
        (each for each in questions if each.text == own and not (each.rules or each.at or each.strategies)),
        Question(own),
    )
    first = first if measure.name.isidentifier() else questions[0]
    tasks = [Task(_in_words(engine, question), [question], lines=4) for question in questions]
    return Lesson(
        tasks={
            "Predict": [Task(f"Before you play, guess {words}.{_seats(engine)}", [first], lines=1, steps=False)],
            "Play": [],
            "Simulate": [
                Task(f"Simulate 1,000 games, and estimate {words}.{_seats(engine)}", [first], lines=1, steps=False)
            ],
            "Work it out": [*tasks, *_chosen_task(engine, measure, first, dice)],
            "Compare": [
                Task(
                    "Set your guess, your games, the simulation and the theory side by side. Which gaps does chance "
                    "explain?"
                )
            ],
            "Extend": [Task("Change one rule. Predict what it will do, and then find out.")],
        },
        recorded=result_names(engine)[:4],
        discuss=["Which outcomes are equally likely?", "How large a gap from theory would make you doubt the dice?"],
    )


def _chosen_task(engine: Engine, measure: Measure, first: Question, dice: Stream) -> Iterator[Task]:
    turns = play(engine.setup, dict.fromkeys(engine.plays), dice, turns=200).turns
    *between, last = views_of(engine.setup, turns)
    value = (last.results or {}).get(measure.name)
    if between[1:] and engine.setup.goal and (parts := named_parts(between[1 + dice.below(len(between) - 1)].state)):
        yield Task(
            "Answer again, starting from this position. " + _in_words(engine, first),
            [replace(first, at=parts)],
            drawn=True,
        )
    elif is_number(value) and measure.name.isidentifier():
        sign, words = (("<=", "at most"), (">=", "at least"), ("=", "exactly"))[dice.below(3)]
        yield Task(
            f"Find the chance that {measure.name} is {words} {written(value)}.",
            [Question(f"P({measure.name} {sign} {written(value)})")],
        )


def _home(engine: Engine, question: Question) -> Engine:
    return engine.keeping("studies", lambda: Studies(engine)).of(question)


def position_of(engine: Engine, task: Task) -> tuple[Engine, View]:
    """The position that a task is about."""
    home = _home(engine, task.questions[0])
    return home, play(home.setup, {}, Stream(0), turns=0).view


def _answer(engine: Engine, question: Question, explain: bool) -> Answer | str:
    try:
        home = _home(engine, question)

        def work() -> Answer:
            return checked_answer(home, question.text, None, 1, usual=_TRIALS, explain=explain)

        return kept_if_whole(home, (question.text, explain), _TRIALS, work)
    except Fault:
        raise
    except OddsmithError as error:
        return str(error)


def worked(engine: Engine, task: Task) -> Worked:
    """All that the key shows for a task."""
    if task.vary:
        (question,) = task.questions
        rules = {**rules_of(engine.game), **(question.rules or {})}
        nothing = dict.fromkeys(("strategies", "at", "trials", "workers", "executor"))

        kept: dict[str, Sweep] = engine.keeping("whole sweeps", dict)
        sweep = kept.get(repr(task)) or sweep_rules(
            type(engine.game), rules, question.text, task.vary, seed=1, budget=engine.budget, **nothing
        )
        if not any(cell.possible and is_cut_short(cell, TRIALS_IN_A_CELL) for cell in sweep):
            kept[repr(task)] = sweep
        return Worked([], sweep)
    answers = [(each, _answer(engine, each, task.steps and not at)) for at, each in enumerate(task.questions)]
    with suppress(OddsmithError):
        if task.best:
            home = _home(engine, task.questions[0])
            return Worked(answers, solution=home.keeping("solution", lambda: solution_of(home)))
    return Worked(answers)
