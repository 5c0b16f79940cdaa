"""What holds for every handout: those of the built-in games, and those made for a user's own."""

import io
import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from oddsmith import End, Game, Question, games, hook, maximize
from oddsmith._lessons.answer_key import PLAIN_SPACES, diagram_to_complete, worked
from oddsmith._lessons.handout import laid_out
from oddsmith._lessons.versions import versions
from oddsmith._paper.lessons import handouts, tasks_of
from oddsmith._paper.orders import Order
from oddsmith._paper.printer import printed
from oddsmith._show import document as doc
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import sentence
from oddsmith.lessons import Lesson, Task


class Sweets(Game):
    """Take two sweets from a jar of three mints, two toffees and a fudge."""

    results = {"first": "The first sweet", "same": "Both sweets are the same"}

    def turn(self, state, table):
        first, second = table.draw(["mint"] * 3 + ["toffee"] * 2 + ["fudge"], 2)
        return End(first=first, same=first == second)


class Pile(NamedTuple):
    left: int = 7
    mover: str = "ann"


class Sticks(Game):
    """Take one or two sticks in turn. Whoever takes the last one wins."""

    gentle: bool = False
    players = ("ann", "bob")
    goal = maximize("win")

    def start(self, table):
        return Pile()

    def turn(self, pile, table):
        taken = table.choose(pile.mover, [count for count in (1, 2) if count <= pile.left])
        if taken == pile.left:
            return End(win=pile.mover == "ann")
        return Pile(pile.left - taken, "bob" if pile.mover == "ann" else "ann")


BUILT_IN = [getattr(games, name) for name in games.__all__]
TWELVE = [game for game in BUILT_IN if game not in (games.Bingo, games.Craps, games.RowCall, games.Skunk, games.Spies)]
every_game = pytest.mark.parametrize("game", [*BUILT_IN, Sweets, Sticks], ids=lambda game: game.__name__)
ENGINE_WORDS = r"\b(P|E|SD|Dist|Min|Max|Count)\(|\b([Tt]rue|[Ff]alse|exploit)\b(?! (chance|value))|[<>!]=|\w_\w|\$"


@cache
def engine_of(game):
    return Engine.of(game())


def pages_of(engine):
    return [page.extract_text() for page in PdfReader(io.BytesIO(printed(engine, Order("handout", "game")))).pages]


def answers_to(engine, task):
    found = worked(engine, task)
    return [*(answer for _, answer in found.answers), *found.form.values()]


def given_away(engine):
    """The fractions and decimals in a lesson's words that are the answer to one of its questions."""
    (lesson,) = versions(engine, 1, 1)
    words = " ".join([lesson.opening, *(task.text for task in tasks_of(lesson))])
    figures = re.findall(r"\d+[./]\d+", words)
    if not figures:
        return []
    values = [answer.value for task in tasks_of(lesson) for answer in answers_to(engine, task) if answer.table is None]

    def is_an_answer(figure):
        places = len(figure.partition(".")[2]) or 9
        return any(round(value, places) == round(float(Fraction(figure)), places) for value in values)

    return list(filter(is_an_answer, figures))


@every_game
def test_a_handout_is_in_a_pupils_words_and_no_question_has_a_page_to_itself(game):
    pages = pages_of(engine_of(game))
    assert not re.search(ENGINE_WORDS, " ".join(pages))
    assert all(len(re.findall(r"(?m)^\d+\. ", page)) >= 2 for page in pages)
    assert len(pages) == 2 or game not in TWELVE


@every_game
def test_nothing_is_sketched_on_ruled_lines(game):
    engine = engine_of(game)
    exercises = [
        block for block in handouts(engine, [laid_out(versions(engine, 1, 1)[0])], 1) if isinstance(block, doc.Exercise)
    ]
    assert exercises
    for exercise in exercises:
        looks = {block.look for block in exercise.below if isinstance(block, doc.AnswerSpace)}
        assert "sketch" not in exercise.text.lower() or looks in ({"axes"}, {"box"})


@every_game
def test_no_question_gives_an_answer_away(game):
    assert given_away(engine_of(game)) == []


def test_an_answer_that_is_given_away_would_be_noticed():
    class Careless(Sweets):
        @hook
        def lesson(self, table):
            tasks = [Task("How likely is a match?", [Question("P(same)")]), Task("Is it 0.267, 4/15 or 0.5?")]
            return Lesson({"Work it out": tasks}, ["same"])

    assert given_away(Engine.of(Careless())) == ["0.267", "4/15"]


@pytest.mark.parametrize(
    "game",
    [
        *(game() for game in TWELVE if game is not games.Pig),
        games.Pig(target=6),
        games.Dice(dice=3, sides=3, weights=(1, 0, 3)),
        games.Coins(coins=1, chance=Fraction(1)),
        games.Spinner(weights=(0, 1, 3), spins=2),
        games.Marbles(marbles=(4,), draws=1),
        games.Marbles(draws=3),
        games.Numbers(draws=1, low=5, high=5),
        games.Collector(kinds=3, weights=(1, 2, 3)),
        games.MontyHall(doors=5, opened=2),
    ],
    ids=lambda game: type(game).__name__,
)
def test_a_lesson_is_whole_and_theory_answers_it(game):
    engine = engine_of(type(game)) if game == type(game)() else Engine.of(game)
    first, second = versions(engine, 1, 2)
    assert first != second and first.opening and first.grade and first.standards
    assert list(first.tasks)[:6] == ["Predict", "Play", "Pool the class", "Simulate", "Work it out", "Change a rule"]
    assert any(task.form or task.space not in PLAIN_SPACES for task in first.tasks["Work it out"])
    for task in tasks_of(first):
        is_slow = task.best  # Pig's position is in a game to 30, and `test_printing.py` prints its key.
        assert is_slow or all(answer.theory for answer in answers_to(engine, task))
        assert task.space in PLAIN_SPACES or diagram_to_complete(engine, task)
        if typed := re.search(r"ask for (.*?)\. ", task.text):
            assert sentence(engine, typed[1]) == sentence(engine, task.questions[0])


def test_the_steps_of_a_game_add_up_to_the_game():
    engine = engine_of(games.Collector)
    _, table, total = versions(engine, 1, 1)[0].tasks["Work it out"]
    waits = [answer.fraction for (row, _), answer in worked(engine, table).form.items() if row == 2]
    assert sum(waits) == answers_to(engine, total)[0].fraction == Fraction(147, 10)


def test_a_users_game_is_asked_only_what_is_in_doubt():
    """With best play the first player always wins, so the questions are about random play."""
    engine = engine_of(Sticks)
    for lesson in versions(engine, 1, 3):
        asking = [task for task in tasks_of(lesson) if task.questions]
        assert asking and all("everyone plays at random" in task.text for task in asking)
        assert all(0 < answer.value < 1 for task in asking for answer in answers_to(engine, task))


def test_a_table_of_chances_is_not_worked_out_beside_one_of_its_own_entries():
    tasks = versions(engine_of(Sweets), 1, 1)[0].tasks["Work it out"]
    assert [task.questions[0].text.partition(" ")[0] for task in tasks] == ["P(same)", "P(first"]


def test_a_strategy_is_told_in_words():
    engine = Engine.of(Sticks(), {"ann": "exploit", "bob": "random"})
    (lesson,) = versions(engine, 1, 1, "win")
    assert "ann plays the best reply" in tasks_of(lesson)[-1].text
    (lesson,) = versions(engine, 1, 1, "Count(win)")
    assert "Assume" not in tasks_of(lesson)[-1].text
