"""A worksheet's words and its key stay together through edits, versions and changes of rule."""

import re
from fractions import Fraction

import pytest

from oddsmith import OddsmithError, games
from oddsmith._lessons.answer_key import worked
from oddsmith._lessons.handout import Problem
from oddsmith._lessons.versions import versions
from oddsmith._paper.lessons import handouts, key, tasks_of
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.templates import templates
from oddsmith._show.renderers.html_pages import blocks_html
from oddsmith._study.engine import Engine
from oddsmith._words.worksheets import ADDITIONS
from oddsmith._worksheets import file
from oddsmith._worksheets.edits import edited, with_rules
from oddsmith._worksheets.printouts import to_print
from oddsmith._worksheets.ready import ready, why_unanswered
from oddsmith._worksheets.task_edits import Edit
from oddsmith._worksheets.task_words import carried
from oddsmith._worksheets.versions import first_lesson, versions_of
from oddsmith._worksheets.worksheet import Worksheet

pytestmark = pytest.mark.usefixtures("shared_work")


class Editing:
    """A worksheet that goes through its file after every edit. A task is named by some of its words."""

    def __init__(self, game):
        self.engine = Engine.of(game)
        self.sheet = file.read(file.text_of(Worksheet("game", "", {}, {}, first_lesson(self.engine))))

    def place(self, words):
        items = ready(self.engine, self.sheet.handout).items
        return next(at for at, item in enumerate(items) if isinstance(item, Problem) and words in item.task.text)

    def do(self, does, place=None, value="", **more):
        done = edited(self.engine, self.sheet, Edit(does, place, value, **more))
        self.sheet = file.read(file.text_of(done.worksheet))
        return done.chosen

    def follow(self, game):
        old, self.engine = self.engine, Engine.of(game)
        self.sheet = with_rules(old, self.engine, self.sheet, {}, {}).worksheet

    def printed(self, place, count=1):
        """The words of a task in each version, with its first answer."""
        tasks = [each.items[place].task for each in to_print(self.engine, self.sheet.handout, 1, count)[0]]
        return [(task.text, worked(self.engine, task).answers[0][1].fraction) for task in tasks]

    def key(self):
        return str(blocks_html(key(self.engine, [ready(self.engine, self.sheet.handout)])))


def from_point(point):
    ways = 6 - abs(point - 7)
    return Fraction(ways, ways + 6)


@pytest.mark.parametrize("name", games.__all__)
def test_an_untouched_worksheet_is_its_lesson_in_every_version(name):
    editing = Editing(getattr(games, name)())
    made, warnings = to_print(editing.engine, editing.sheet.handout, 1, 3)
    assert not warnings

    def meaning(task):
        game = Engine.of(task.game).scenario if task.game else editing.engine.scenario
        questions = [*task.questions, *(cell for row in task.form for cell in row if not isinstance(cell, str))]
        asked = [(each.text, game.for_question(each).key) for each in questions]
        return task.text, task.look_for, task.space, task.lines, asked

    for handout, lesson in zip(made, versions(editing.engine, 1, 3), strict=True):
        assert [meaning(each.task) for each in handout.problems] == [meaning(task) for task in tasks_of(lesson)]
        assert handout.lesson.opening == lesson.opening


@pytest.mark.parametrize("game", ["Dice", "Craps", "carnival", "false-positives"])
def test_everything_that_can_be_added_has_an_answer_and_prints(game):
    editing = Editing(getattr(games, game)() if game[0].isupper() else game_of(templates()[game])())
    editing.sheet = editing.sheet.with_items()
    for kind in ADDITIONS:
        if kind != "position" or game == "Craps":
            editing.do("add", value=kind)
    assert not any(why_unanswered(editing.engine, each.task) for each in editing.sheet.handout.problems)
    handout = str(blocks_html(handouts(editing.engine, [ready(editing.engine, editing.sheet.handout)], 1)))
    assert "data-chart" in handout and "room-axes" in handout and "(exact)" not in handout
    assert editing.key().count('class="answer"') >= 4


def test_a_reworded_task_keeps_its_own_numbers_in_each_version():
    editing = Editing(games.Craps())
    place = editing.place("Your point is 4")
    editing.do("text", place, "Zoë rolled a 4 first. How likely is she to win?")
    printed = editing.printed(place, 5)
    points = [int(text.split()[3]) for text, _ in printed]
    assert len(set(points)) > 1
    assert printed == [(f"Zoë rolled a {each} first. How likely is she to win?", from_point(each)) for each in points]


@pytest.mark.parametrize("words", ["Your point is four. Can you win?", "Your point is 4. Write 4 lines."])
def test_words_that_cannot_follow_keep_their_question_in_every_version(words):
    editing = Editing(games.Craps())
    place = editing.place("Your point is 4")
    editing.do("text", place, words)
    assert editing.printed(place, 4) == [(words, from_point(4))] * 4


def test_tasks_that_lean_on_one_that_cannot_vary_do_not_vary():
    editing = Editing(games.Cards())
    editing.do("opening", value="Leo and Mia have a pack of cards.")
    made = versions_of(editing.engine, editing.sheet.handout, 1, 3)
    assert made.is_held and made.handouts[1] == made.handouts[0]


@pytest.mark.parametrize(
    ("game", "edit"),
    [("Numbers", None), ("Cards", ("opening", None, "")), ("Cards", ("text", 5, "How often did you get a heart?"))],
    ids=["the first task is gone", "the opening is gone", "it is reworded"],
)
def test_a_task_that_leans_on_others_varies_only_while_a_pupil_is_told_how(game, edit):
    def keys():
        made = versions_of(editing.engine, editing.sheet.handout, 1, 4).handouts
        return {each.items[place].task.questions[0].text for each in made}

    editing = Editing(getattr(games, game)())
    place = editing.place("Fill in your own row")
    assert len(keys()) > 1
    if edit:
        editing.do(*edit)
    else:
        editing.sheet, place = editing.sheet.with_items(*editing.sheet.items[2:]), place - 2
    assert len(keys()) == 1


def test_a_task_is_marked_when_the_one_that_it_builds_on_is_changed_or_removed():
    def marked():
        return {number for number, each in enumerate(editing.sheet.handout.problems, 1) if each.doubt == "earlier"}

    editing = Editing(games.Spinner())
    start, first = editing.sheet, editing.place("Your section is 1")
    words = start.items[first].task.text
    for edit in (("text", first, words + " Why?"), ("lines", first, "5"), ("copy", first), ("down", first)):
        editing.sheet = start
        editing.do(*edit)
        assert not marked()
    editing.sheet = start
    editing.do("text", first, words.replace("section is 1", "section is 2"))
    assert marked() == {5}
    editing.sheet = start
    editing.do("remove", first)
    assert marked() == {4}


def test_a_task_about_a_smaller_game_says_so_when_it_is_worded_afresh():
    editing = Editing(games.Collector())
    place = editing.place("just 3 equally likely toys")
    editing.do("usual-words", place)
    ((text, answer),) = editing.printed(place)
    assert "a different game" in text and "kinds of toy: 3." in text and answer == Fraction(2, 3) * Fraction(1, 3)


def test_the_key_says_what_a_reworded_table_answers():
    editing = Editing(games.MontyHall())
    place = editing.place("Now there are 10 doors")
    assert "of the table starts" not in editing.key()
    editing.do("text", place, editing.sheet.items[place].task.text.replace("winning", "losing"))
    assert re.search("Row 1 of the table starts with this: Suppose [^<]* is 10[^<]*chance that you win", editing.key())


def test_wording_a_task_afresh_keeps_a_note_that_is_not_in_doubt():
    editing = Editing(games.Dice())
    place = editing.do("add", value="question")
    for edit in (("text", place, "How likely is that?"), ("confirm", place), ("look_for", place, "Ask Sam.")):
        editing.do(*edit)
    editing.do("usual-words", place)
    assert editing.sheet.items[place].task.look_for == "Ask Sam."


def test_the_key_follows_a_number_that_is_typed_over():
    editing = Editing(games.Craps())
    place = editing.place("Your point is 4")
    editing.do("text", place, editing.sheet.items[place].task.text.replace("4", "6"))
    assert (editing.printed(place)[0][1], editing.sheet.items[place].doubt) == (from_point(6), "")


@pytest.mark.parametrize("words", ["Your point is 7. What is the chance?", "You have a 5 or a 6. Can you win?"])
def test_a_key_that_cannot_follow_says_what_it_answers_and_asks_to_be_checked(words):
    editing = Editing(games.Craps())
    place = editing.place("Your point is 4")
    editing.do("text", place, words)
    assert "Nobody has checked" in editing.key() and "” is 4. The chance that you win" in editing.key()
    assert "Check question 4" in to_print(editing.engine, editing.sheet.handout, 1, 1)[1][0]
    editing.do("confirm", place)
    assert "Nobody has checked" not in editing.key() and "” is 4. The chance that you win" in editing.key()


def test_numbers_that_change_places_are_noticed():
    editing = Editing(games.Marbles())
    place = editing.place("3 red and 1 blue")
    editing.do("text", place, editing.sheet.items[place].task.text.replace("3 red and 1", "1 red and 3"))
    assert editing.sheet.items[place].doubt == "numbers"


def test_rules_in_the_teachers_words_follow_the_game_or_are_warned_of():
    editing = Editing(games.Dice())
    editing.do("how_to_play", value="Throw 2 dice, each with 6 faces.")
    editing.follow(games.Dice(sides=8))
    assert editing.sheet.handout.how_to_play == ("Throw 2 dice, each with 8 faces.",)
    assert not to_print(editing.engine, editing.sheet.handout, 1, 1)[1]
    editing.do("how_to_play", value="Throw three dice.")
    assert "other numbers than the game" in to_print(editing.engine, editing.sheet.handout, 1, 1)[1][0]


def test_the_words_follow_a_question_that_is_changed():
    editing = Editing(games.Dice())
    place = editing.place("Shade every square")
    editing.do("ask", place, "chance that total is 7")
    ((text, answer),) = editing.printed(place)
    assert (text.count("7"), "10" in text, answer, editing.sheet.items[place].doubt) == (2, False, Fraction(1, 6), "")
    editing.do("ask", place, "P(total >= 7)")
    assert editing.sheet.items[place].doubt == "question"
    editing.do("usual-words", place)
    assert "at least 7" in editing.printed(place)[0][0] and not editing.sheet.items[place].doubt


def test_a_changed_table_is_not_filled_in_until_it_is_checked():
    editing = Editing(games.Pig())
    place = editing.place("roll once more")
    editing.do("cell", place, "Pot of 9", row=1, part="0")
    assert not worked(editing.engine, ready(editing.engine, editing.sheet.handout).items[place].task).form


def test_an_added_question_can_vary():
    editing = Editing(games.Dice())
    place = editing.do("add", value="question")
    editing.do("ask", place, "chance that total is 7")
    assert len(set(editing.printed(place, 3))) == 1
    editing.do("varies", place, "1")
    printed = editing.printed(place, 6)
    totals = [int(text.rstrip(".").split()[-1]) for text, _ in printed]
    assert len(set(totals)) == 6
    assert [answer for _, answer in printed] == [Fraction(6 - abs(total - 7), 36) for total in totals]


def test_a_change_of_rules_takes_the_lesson_with_it_and_doubts_the_teachers_words():
    editing = Editing(games.Dice())
    own = editing.place("Will some totals")
    editing.do("text", own, "Which total of the pair is likeliest?")
    added = editing.do("add", value="question")
    editing.do("ask", added, "chance that total is 3")
    editing.follow(games.Dice(dice=3))
    lesson = first_lesson(editing.engine).items
    assert [at for at, item in enumerate(lesson) if editing.sheet.items[at] != item] == [own]
    assert (editing.sheet.items[own].doubt, editing.sheet.items[added].doubt) == ("rules", "")
    assert editing.printed(added)[0][1] == Fraction(1, 216)


def test_a_position_is_marked_when_the_rules_change_under_it():
    editing = Editing(games.Marbles())
    place = editing.do("add", value="position")
    editing.follow(games.Marbles(marbles=(4, 3)))
    assert editing.sheet.items[place].doubt == "rules"


def test_a_worksheet_outlasts_a_lesson_that_is_reworded_and_reordered(monkeypatch):
    editing = Editing(games.Craps())
    before, place = editing.sheet, editing.place("Your point is 4")
    usual = games._craps.lesson.lesson

    def later(*given):
        lesson = usual(*given)
        reworded = {
            title: [task._replace(text=f"Now: {task.text}") for task in reversed(tasks)]
            for title, tasks in reversed(lesson.tasks.items())
        }
        return lesson._replace(tasks=reworded)

    monkeypatch.setattr("oddsmith._lessons.versions.lesson_of", lambda game, table: later(6, (4, 5, 6, 8), table))
    editing.engine = Engine(editing.engine.scenario, type(editing.engine.cache)())
    printed = editing.printed(place, 4)
    assert editing.sheet == before and len(set(printed)) > 1
    assert all(answer == from_point(int(text.split()[3][:-1])) and text.startswith("Your") for text, answer in printed)


def test_items_are_moved_copied_and_removed():
    editing = Editing(games.Dice())
    editing.sheet = editing.sheet.with_items()
    for letter in "abc":
        editing.do("text", editing.do("add", value="heading"), letter)
    orders = []
    for edit in (("up", 2), ("down", 0), ("move", 0, "3"), ("copy", 1), ("remove", 0), ("up", 0)):
        editing.do(*edit)
        orders.append("".join(item.text for item in editing.sheet.items))
    assert orders == ["acb", "cab", "abc", "abbc", "bbc", "bbc"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("ask", 1, "chance that totl is 7"), "total"),
        (("lines", 1, "99"), "from 0 to 30"),
        (("rule", 1, "0", 0, "sides"), "sides cannot be 0"),
        (("text", 99, "x"), "does not fit"),
        (("cell", 1, "x", 5, "0"), "whole number"),
    ],
)
def test_a_bad_edit_is_refused(edit, cause):
    editing = Editing(games.Dice())
    with pytest.raises(OddsmithError, match=cause):
        edited(editing.engine, editing.sheet, Edit(*edit))


@pytest.mark.parametrize(
    ("own", "before", "after", "wanted"),
    [
        ("Is 9 or 10 likelier?", "Compare 9 with 10.", "Compare 10 with 11.", "Is 10 or 11 likelier?"),
        ("Find a heart.", "Draw a heart.", "Draw an ace.", "Find an ace."),
        ("Get 6 from 6 dice.", "Roll 6 dice for a 6.", "Roll 6 dice for a 8.", None),
        ("Roll 6 dice, for a 6!", "Roll 6 dice for a 6.", "Roll 6 dice for a 8.", "Roll 6 dice, for a 8!"),
        ("Make 4, as 1 + 3.", "Make 4.", "Make 5.", None),
        ("Make it.", "Make 4.", "Make 5.", None),
        ("Make 4!", "Make 4.", "Make more than 4.", None),
    ],
)
def test_words_are_carried_only_where_that_is_sure(own, before, after, wanted):
    assert carried(own, before, after) == wanted
