"""The built-in games with secrets: their published values, their habits, and pictures that give nothing away."""

import re
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from oddsmith import OddsmithError, ask, check, solve
from oddsmith._budget import DEFAULT
from oddsmith._lessons.answer_key import worked
from oddsmith._lessons.versions import versions
from oddsmith._rules.plays import play, scripted, view_after
from oddsmith._rules.setup import Setup
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith.games import RPS, Bluff, OddsEvens, Spies


def exactly(game, question, **strategies):
    return ask(game, question, trials=0, strategies=strategies).fraction


def test_odds_and_evens_has_its_published_value_and_mix():
    assert exactly(OddsEvens(), "E(lead)") == Fraction(1, 12)
    for player in ("odd", "even"):
        mix = [exactly(OddsEvens(), f"P({player}_fingers = {fingers})") for fingers in (1, 2)]
        assert mix == [Fraction(7, 12), Fraction(5, 12)]
    assert exactly(OddsEvens(rounds=12), "E(lead)") == 1
    assert exactly(OddsEvens(points="one"), "E(lead)") == exactly(OddsEvens(fingers=3), "E(lead)") == 0


def test_bluff_has_kuhns_value_and_the_second_players_only_best_plan():
    assert exactly(Bluff(), "E(lead)") == Fraction(-1, 18)
    assert exactly(Bluff(), "P(darer = second | second_card = 1 and darer != first)") == Fraction(1, 3)
    assert exactly(Bluff(), "P(accepted | second_card = 2 and darer = first)", first="bold") == Fraction(1, 3)
    assert exactly(Bluff(points=3, extra=3), "E(lead)") == Fraction(-3, 18)
    assert exactly(Bluff(cards=2), "E(lead)") == 0


@pytest.mark.parametrize(("rock", "paper", "scissors"), [(1, 1, 1), (2, 1, 1), (3, 5, 7)])
def test_each_sign_is_shown_in_proportion_to_the_score_of_the_one_it_beats(rock, paper, scissors):
    game, total = RPS(rock, paper, scissors), rock + paper + scissors
    mix = [exactly(game, f"P(blue_sign = {sign})") for sign in ("rock", "paper", "scissors")]
    assert mix == [Fraction(scissors, total), Fraction(rock, total), Fraction(paper, total)]
    assert exactly(game, "E(lead)") == 0


@pytest.mark.parametrize(
    ("game", "habit", "lead"),
    [
        (RPS(rounds=10), "rocky", 10),
        (RPS(rounds=10), "cycle", 10),
        (RPS(rounds=10), "copy", 9),
        (RPS(rounds=10), "restless", Fraction(9, 2)),
        (OddsEvens(rounds=4), "greedy", 12),
        (OddsEvens(rounds=4), "cycle", 12),
        (OddsEvens(rounds=4), "copy", 9 + Fraction(1, 2)),
        (Bluff(), "honest", Fraction(1, 6)),
        (Bluff(), "timid", Fraction(1, 6)),
        (Bluff(), "bold", Fraction(1, 3)),
    ],
)
def test_a_habit_is_punished(game, habit, lead):
    first, second = game.players
    assert exactly(game, "E(lead)", **{first: "exploit", second: habit}) == lead


@pytest.mark.parametrize(("red", "blue", "chance"), [(0, 0, "1/2"), (1, 0, "11/16"), (2, 1, "3/4"), (0, 2, "1/8")])
def test_best_of_five_is_the_problem_of_points(red, blue, chance):
    at = {"red_has": red, "blue_has": blue}
    assert ask(RPS(first_to=3), "P(win)", trials=0, at=at).fraction == Fraction(chance)


def test_a_race_replays_ties_and_pictures_its_score():
    game = RPS(first_to=2)
    _, told = seen_by(game, "red", ["rock", "rock", "rock", "paper", "paper", "paper"])
    assert told.startswith("First to 2 points\nRed: 0 points (paper)\nBlue: 1 point (paper)")
    setup = Setup.of(game, None, DEFAULT)
    told = game.describe(view_after(setup, scripted(setup, ["rock", "paper", "paper", "rock", "rock", "paper"])))
    assert told.startswith("Blue wins the game\nRed: 1 point (rock)\nBlue: 2 points (paper)")
    assert exactly(game, "P(win)", red="exploit", blue="cycle") == 1
    with pytest.raises(OddsmithError, match="points go from 0 to 1"):
        ask(game, "P(win)", at={"red_has": 2})


def test_a_private_card_is_named_in_the_games_words_everywhere(lab):
    assert "With card 2, after First chose dare" in lab.get("/games/bluff/strategy").text
    assert "with card 2, after First chose dare" in lab.get("/games/bluff/best-moves").text
    game = "as.first=person&as.second=best&seed=3"
    assert "Only you saw card 1." in lab.get(f"/games/bluff/play?{game}").text
    assert "With card 1" in lab.get(f"/games/bluff/habits?{game}&moves=0").text


def value_of(table):
    rows, columns = table.shape
    at_least = np.c_[-table.T, np.ones(columns)]
    return -linprog([0] * rows + [-1], at_least, [0] * columns, [[1] * rows + [0]], [1]).fun


def spys_chance(entrances, guards, steps, value=value_of):
    """Works back from the wall with a payoff table for each position, using none of the game's own code."""

    @cache
    def chance(left, spy, posts):
        if not left:
            return float(spy not in posts)
        wall = set(range(entrances))
        columns = ({spy - 1, spy, spy + 1} & wall) - (posts if left == 1 else set())
        replies = [posts - {post} | {to} for post in posts for to in ({post - 1, post + 1} & wall) - posts]
        table = [[chance(left - 1, column, reply) for reply in (posts, *replies)] for column in columns]
        return value(np.array(table)) if table else 0

    return chance(steps, entrances // 2, frozenset(guards))


@pytest.mark.parametrize("rules", [(7, (1, 3, 5), 3), (7, (1, 3, 5), 1), (5, (3, 1), 3), (6, (2,), 4), (3, (), 2)])
def test_spies_with_secret_moves_agrees_with_a_separate_calculation(rules):
    assert float(exactly(Spies(*rules, secret=True), "P(enters)")) == pytest.approx(spys_chance(*rules), abs=1e-9)


def test_the_secret_is_all_that_makes_spies_a_contest():
    assert exactly(Spies(secret=True), "P(enters)") == Fraction(1, 4)
    assert spys_chance(7, (1, 3, 5), 3, lambda table: table.min(axis=1).max()) == 0
    assert spys_chance(7, (1, 3, 5), 3, lambda table: table.max(axis=0).min()) == 1


def test_the_spies_rule_is_named_only_when_it_is_on(oddsmith):
    assert "secret" not in ask(Spies(steps=1), "P(enters)", trials=0).rules
    assert ask(Spies(steps=1, secret=True), "P(enters)", trials=0).rules["secret"] is True
    assert "secret" in [rule["name"] for rule in oddsmith("games", "spies", "--json").json["rules"]]


def test_nothing_that_was_written_for_dice_answers_for_secret_moves():
    game = Spies(steps=2, secret=True)
    assert game.shortcut() is None
    assert "The spy's best plan:" not in solve(game).notes
    assert "Roll" not in " ".join(game.how_to_play())
    with pytest.raises(OddsmithError, match="Turn one of them off"):
        Spies(secret=True, variation=True)
    with pytest.raises(OddsmithError, match="always begins with the spy"):
        ask(game, "P(enters)", at={"step": 1, "mover": "guards"})


def seen_by(game, viewer, inputs):
    setup = Setup.of(game, None, DEFAULT)
    so_far = play(setup, {}, None, inputs)
    view = view_after(setup, so_far.turns, so_far.waiting if so_far.waiting.player == viewer else None, viewer)
    return game.picture(view), game.describe(view)


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        (RPS(), ["rock"], ["paper"]),
        (RPS(rounds=2), ["rock", "paper", "rock"], ["rock", "paper", "scissors"]),
        (OddsEvens(), [1], [2]),
        (Bluff(), [(1, 2), "dare"], [(3, 2), "dare"]),
        (Spies(secret=True), [2], [4]),
    ],
)
def test_a_picture_shows_a_secret_to_its_owner_alone(game, one, other):
    owner, opponent = game.players
    assert all(
        mine != yours for mine, yours in zip(seen_by(game, owner, one), seen_by(game, owner, other), strict=True)
    )
    assert seen_by(game, opponent, one) == seen_by(game, opponent, other)
    assert seen_by(game, None, one) == seen_by(game, None, other)


@pytest.mark.parametrize(
    ("game", "inputs", "options"),
    [(RPS(), [], 3), (OddsEvens(fingers=5), [1], 5), (Bluff(), [(1, 2), "dare"], 2), (Spies(secret=True), [3], 7)],
)
def test_every_move_can_be_clicked(game, inputs, options):
    picture, _ = seen_by(game, game.players[bool(inputs)], inputs)
    assert [picture.count(f'data-move="{move}"') for move in range(options + 1)] == [1] * options + [0]


def test_the_last_picture_of_spies_has_both_last_moves():
    game = Spies(steps=1, secret=True)
    setup = Setup.of(game, None, DEFAULT)
    told = game.describe(view_after(setup, scripted(setup, [2, (2, 3, 5)])))
    assert "[   |   | SR| G |   | B |   ]" in told and told.endswith("The spy is caught!")


def test_the_log_says_whose_move_each_was(lab):
    page = lab.get("/games/spies/play?set.secret=true&as.spy=person&as.guards=best&seed=1&moves=0").text
    assert re.search(r"Showed 2 \(spy\) and \d,\d,\d \(guards\)", page)


@pytest.mark.parametrize("game", [RPS(rounds=3), OddsEvens(rounds=2), Bluff(), Spies(steps=2, secret=True)])
def test_check_finds_no_mistake(game):
    assert check(game).findings == ()


def forms_of(game, part):
    engine = Engine.of(game)
    tasks = versions(engine, 1, 1)[0].tasks[part]
    return [[str(answer.fraction) for answer in worked(engine, task).form.values()] for task in tasks if task.form]


def test_the_keys_tables_bear_out_what_the_teacher_is_told_to_look_for():
    assert forms_of(RPS(), "Work it out")[1] == ["0", "-1/2", "1/2"]
    assert forms_of(RPS(), "Change a rule") == [["1/4", "1/2", "1/4", "0", "0", "0"]]
    assert forms_of(OddsEvens(), "Work it out") == [["-2", "3", "3", "-4"], ["1/2", "-1/2", "-1/3", "2/3"]]
    assert forms_of(Bluff(), "Work it out") == [["0", "1/7", "1/3", "1/2", "-2", "-10/7", "-2/3", "0"]]


def test_each_version_of_the_spies_lesson_has_a_coin_flip_and_a_safe_step():
    engine = Engine.of(Spies(secret=True))
    for lesson, (place, chance) in product(versions(engine, 1, 12), enumerate([Fraction(1, 2), 1])):
        (question,) = lesson.tasks["Work it out"][place].questions
        assert ask(engine.game, question, trials=0).fraction == chance


def test_a_title_goes_to_a_subclass_only_with_the_name():
    class Lizards(RPS):
        pass

    assert (title_of(RPS), title_of(type("RPS", (RPS,), {}))) == ("Rock, Paper, Scissors",) * 2
    assert title_of(Lizards) == "Lizards"


def test_the_working_gives_the_mix_and_does_not_say_that_ties_are_split():
    best_play = ask(OddsEvens(), "E(lead)", trials=0, explain=True).steps[0]
    assert "equally often" not in best_play.text
    assert [row[-1][0].value for row in best_play.table[1:]] == [Fraction(7, 12), Fraction(5, 12)]


def test_the_gallery_has_a_shelf_for_games_with_secrets(lab):
    shelf = lab.get("/").text.partition("Games with secrets")[2]
    assert set(re.findall(r'href="/games/(\w+)/', shelf)) == {"bluff", "oddsevens", "rps"}
