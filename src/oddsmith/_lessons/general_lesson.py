"""The lesson for a game that has none of its own, made from its standard questions."""

from dataclasses import replace

from oddsmith._rules.game import Question
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.plays import play, views_of
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import is_number
from oddsmith._study.measure import Measure, result_names
from oddsmith._study.seats import deciding_players
from oddsmith._study.standard_questions import standard_questions
from oddsmith._values import named_parts, written
from oddsmith._words import lessons as words

_MOST_QUESTIONS, _MOST_RECORDED = 6, 4


def general_lesson(engine: Engine, dice: Stream) -> Lesson:
    """The standard questions, and one more about a position or a value that the dice choose."""
    measure, questions = Measure(engine), standard_questions(engine)[:_MOST_QUESTIONS]
    main = _main_question(measure, questions)

    def estimating(instruction: str) -> Task:
        return Task(" ".join([instruction, *_assumptions(engine)]), [main], lines=1, steps=False)

    working = [Task(_in_words(engine, question), [question], lines=4) for question in questions]
    if chosen := _chosen_task(engine, measure.name, main, dice):
        working.append(chosen)
    return Lesson(
        tasks={
            words.PREDICT: [estimating(words.guess(measure.quantity.words))],
            words.PLAY: [],
            words.SIMULATE: [estimating(words.simulate_and_estimate(measure.quantity.words))],
            words.WORK_IT_OUT: working,
            words.COMPARE: [Task(words.SET_SIDE_BY_SIDE)],
            words.EXTEND: [Task(words.CHANGE_A_RULE)],
        },
        recorded=result_names(engine)[:_MOST_RECORDED],
        discuss=words.TO_DISCUSS,
    )


def _main_question(measure: Measure, standard: list[Question]) -> Question:
    """The question about the quantity that the class follows, with the game's own label if it has one."""
    if not measure.name.isidentifier():
        return standard[0]
    if measure.is_mean:
        text = f"E({measure.name})"
    elif measure.quantity.wanted is True:
        text = f"P({measure.name})"
    else:
        text = f"Dist({measure.name})"
    for question in standard:
        if question.text == text and not (question.rules or question.at or question.strategies):
            return question
    return Question(text)


def _in_words(engine: Engine, question: Question) -> str:
    query = engine.bind(question.text)
    subject, given = (engine.game.results.get(each) or each for each in query.typed)
    sentences = [words.find(query.measure, subject, given)]
    if settings := {**(question.rules or {}), **(question.at or {})}:
        sentences.append(words.suppose(settings))
    return " ".join([*sentences, *_assumptions(engine.for_question(question))])


def _assumptions(engine: Engine) -> list[str]:
    """The sentence on how the players choose, if they ever do."""
    strategies = {player: engine.strategies[player] for player in deciding_players(engine)}
    return [words.assume(strategies, is_solitaire=len(engine.strategies) == 1)] if strategies else []


def _chosen_task(engine: Engine, result: str, main: Question, dice: Stream) -> Task | None:
    """Plays one game, and asks about a position in it or else about the value that it ended with."""
    turns = play(engine.setup, dict.fromkeys(engine.plays), dice, turns=200).turns
    views = list(views_of(engine.setup, turns))
    midway, last = views[1:-1], views[-1]
    if midway and engine.setup.goal and (position := named_parts(midway[dice.below(len(midway))].state)):
        return Task(f"{words.FROM_THIS_POSITION} {_in_words(engine, main)}", [replace(main, at=position)], drawn=True)
    value = (last.results or {}).get(result)
    if is_number(value) and result.isidentifier():
        sign = ("<=", ">=", "=")[dice.below(3)]
        return Task(words.find_the_chance(result, sign, value), [Question(f"P({result} {sign} {written(value)})")])
    return None
