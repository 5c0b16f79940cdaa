"""The terminal tells a person only what they may see."""

import io
import sys

import pytest
from secret_play_games import SOURCE

WIPE = "\x1b[H\x1b[2J\x1b[3J"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def play(oddsmith, game_file, monkeypatch):
    path = game_file(SOURCE)

    def run(game, typed, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        done = oddsmith("play", f"{path}:{game}", *words)
        assert done.code == 0, done.err
        return done

    return run


def test_the_computers_secret_move_is_in_neither_the_text_nor_the_json(play):
    told = set()
    for seed in range(987_000, 987_006):
        done = play("Throw", "undo\nquit\n", "--strategy", "red=random", "--seed", seed, "--json")
        told.add((done.out + done.err).replace(str(seed), ""))
    (only,) = told
    assert "Your move is a secret." in only and "cannot be taken back" in only


def test_a_person_is_told_their_own_card_alone(play):
    told = play("Poker", "raise\n", "--strategy", "second=random", "--seed", 3).out
    assert "Only first saw" in told and "Results" in told
    assert sum(card in told for card in ("jack", "queen", "king")) == 1


def test_two_people_pass_the_device_and_the_screen_is_wiped(play, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    people = "--strategy", "first=person", "--strategy", "second=person"
    first, second, both = play("Poker", Keyboard("\nraise\n\nfold\n"), *people, "--seed", 3).out.split(WIPE)
    for screen, player, other in [(first, "first", "second"), (second, "second", "first")]:
        cover, _, own = screen.partition("Press Enter")
        assert f"Pass the device to {player}" in cover and " saw " not in cover
        assert f"Only {player} saw" in own and f"Only {other} saw" not in own
    assert "first: raise" in both and "second: fold" in both and " saw " not in both


def test_a_hint_gives_the_mix_and_a_long_game_ends_with_its_habits(play):
    told = " ".join(play("Throws", "hint\n" + "rock\n" * 6, "--seed", 1).out.split())
    assert "rock 0 1 time in 3" in told and "could expect to win 1 more point from you in each round" in told
