"""A film is made from a game's events, and only reveals what the match has already decided."""

import re
from itertools import pairwise

import pytest

from oddsmith import End, Game, Prompt, games, pictures, simulate
from oddsmith._rules.plays import views_of
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Terms
from oddsmith._study.sights import sight_of
from oddsmith._web.films import film, latest_step, opening, trial_verb


class Fair(Game):
    """It has no picture."""

    def turn(self, state, table):
        stall, marble = table.pick(["hoops", "darts"]), table.pick({"red": 2, "blue": 1})
        return End(stall=stall, marble=marble, heads=table.flip(), die=table.roll(8), card=table.pick(["QH", "2S"]))


class Envelope(Game):
    def turn(self, state, table):
        prize = table.roll(9000, hidden=True) + 10_000
        rest = table.pick([prize, 1, 2])
        return End(win=table.choose("player", "ab") == "a", prize=prize + rest)


def thrown(frame):
    return re.findall(r'data-piece="(\w+)" data-face="([^"]*)" data-thrown', frame.board.picture + frame.tray)


def first_game(game):
    sample = simulate(game, 1, seed=1, strategies=dict.fromkeys(game.players, "random"))
    turns = sample.replay(0).turns
    return turns, film(game, list(zip(turns, views_of(sample._engine.setup, turns), strict=True)))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *[(name, "die") for name in ("Dice", "Craps", "Spies", "HorseRace", "Ladders")],
        *[(name, "ball") for name in ("Numbers", "Bingo", "Collector")],
        ("Cards", "card"),
        ("Marbles", "marble"),
    ],
)
def test_the_pieces_that_are_thrown_show_just_what_came_up(name, kind):
    turns, made = first_game(getattr(games, name)())
    values = [event.value for turn in turns[1:] for event in turn.events if not event.player]
    outcomes = [str(each) for value in values for each in (value if isinstance(value, tuple) else [value])]
    pieces = [piece for frame in made.frames for piece in thrown(frame)]
    assert sorted(face.split()[-1] for _, face in pieces) == sorted(outcomes)
    assert {each for each, _ in pieces} == {kind} and not thrown(made.frames[0])
    assert all(frame.words and frame.board.text for frame in made.frames[1:])


def test_a_handful_of_coins_is_thrown_together_and_marbles_one_by_one():
    coins = first_game(games.Coins())[1].frames
    assert [len(thrown(frame)) for frame in coins] == [0, 3] and coins[1].words == "Flipped tails, tails and heads."
    assert [len(thrown(frame)) for frame in first_game(games.Marbles())[1].frames] == [0, 1, 1]


def test_a_game_with_no_picture_gets_its_apparatus_from_its_events():
    turns, made = first_game(Fair())
    stall, marble, heads, die, card = (event.value for event in turns[-1].events)
    faces = {"ball": stall, "marble": marble, "coin": "H" if heads else "T", "die": str(die), "card": card}
    assert faces.items() <= dict(thrown(made.frames[-1])).items()
    assert made.frames[-1].words.startswith(f"Spun {stall}. Took a {marble} marble. Flipped")


@pytest.mark.parametrize(
    ("game", "words"), [(games.Spinner(), "Spin"), (games.Coins(), "Flip the coins"), (Fair(), "Play a game")]
)
def test_the_apparatus_at_rest(game, words):
    engine = Engine.of(game)
    (frame,) = opening(engine).frames
    assert trial_verb(engine) == words and not thrown(frame) and "?" in frame.board.picture + frame.tray


def test_a_step_starts_where_the_last_one_ended():
    terms = Terms(Engine.of(games.Bingo()), 1)
    films = [latest_step(sight_of(Match.of(terms, "g" * steps), None)) for steps in range(3)]
    for before, after in pairwise(films):
        assert after.frames[0].board.text == before.frames[-1].board.text
        assert len(after.frames) == 2 and not any(frame.tray for frame in after.frames)


def test_no_frame_holds_a_secret_before_the_end():
    terms = Terms(Engine.of(Envelope(), {"player": "random"}), 2, ["player"])
    waiting = Match.of(terms)
    secret, shown = (event.value for event in waiting.turns[-1].events)
    assert shown in (1, 2)
    assert str(secret) not in str(latest_step(sight_of(waiting, "player")).frames)
    ended = waiting.move(0)
    *before, last = film(Envelope(), list(zip(ended.turns, sight_of(ended, None).views(), strict=True))).frames
    assert str(secret) not in str(before) and f"Rolled {secret} (in secret)" in last.words


def test_a_long_game_skips_to_its_end():
    turns, made = first_game(games.Birthday(people=95, days=10**9))
    assert len(made.frames) == 21 and len(turns) == 96
    assert made.frames[-1].words.startswith("Skipping") and "95 of 95 asked" in made.frames[-1].board.text


class TwoWheels(Game):
    """Both spinners have the same sections, so only their names tell them apart."""

    def turn(self, state, table):
        left = table.pick("ab", prompt=Prompt("Spin the left one", "spinner", name="left"))
        sky = table.pick(["sun", "rain"], prompt=Prompt("Roll the weather", "die"))
        return End(left=left, sky=sky, heads=table.flip(prompt=Prompt("Flip the penny", "coin")))

    def picture(self, view):
        wheels = [pictures.named(pictures.spinner(100, 100, [1, 1], 1, "ab"), name) for name in ("left", "right")]
        return pictures.picture(200, 200, "Two spinners", *wheels)


def test_a_prompt_says_what_is_used_and_which_part_of_the_picture_moves():
    turns, made = first_game(TwoWheels())
    left, sky, heads = (event.value for event in turns[-1].events)
    last = made.frames[-1]
    assert last.words == f"Spun {left}. Rolled {sky}. Flipped {'heads' if heads else 'tails'}."
    assert thrown(last) == [("spinner", "1"), ("die", sky), ("coin", "H" if heads else "T")]
    assert "data-thrown" in last.board.picture.partition('data-name="right"')[0]
    assert 'data-faces="[&quot;sun&quot;, &quot;rain&quot;]"' in last.tray
