"""A step or a choice counts once, and only while its game stands at the place that it names."""

from contextlib import closing

import pytest
from devices import started

from oddsmith._server.rooms.moves import Choice, Moves, Place
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._server.rooms.store import Opening, Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        room = store.open(Opening("pig", "Pig", RoomSettings(()), "win", calling=False, mode="vote"))
        store.admit(room, "device", 1, "Calm Yak")
        yield store


def test_a_repeated_late_or_early_step_changes_nothing(store):
    moves, room = Moves(store), store.rooms()[0]
    assert moves.take(room, Place(1, 0), ["g", "0"])
    before = store.rooms()
    assert not any(moves.take(room, Place(1, steps), ["1"]) for steps in (0, 1, 3))
    assert (moves.steps(room, 1), moves.steps(room, 2), store.rooms()) == (["g", "0"], [], before)


def test_a_choice_can_be_changed_until_its_step_but_not_by_an_old_request(store):
    moves, room, place = Moves(store), store.rooms()[0], Place(1, 0)
    sent = [Choice("a", 1), Choice("b", 2), Choice("a", 1)]
    assert [moves.choose(room, place, 1, choice) for choice in sent] == [True, True, False]
    moves.take(room, place, ["0"])
    assert not moves.choose(room, place, 1, Choice("c", 3))
    assert moves.choices(room, place) == {1: Choice("b", 2)}
    store.remove(room, pupil=1)
    assert moves.choices(room, place) == {}


def test_the_latest_choice_counts_even_if_it_overtakes_an_earlier_one(store):
    moves, room, place = Moves(store), store.rooms()[0], Place(1, 0)
    assert [moves.choose(room, place, 1, choice) for choice in (Choice("b", 2), Choice("a", 1))] == [True, False]
    assert moves.choices(room, place) == {1: Choice("b", 2)}


def test_changes_inside_another_are_saved_together_or_not_at_all(store):
    moves, room = Moves(store), store.rooms()[0]
    with pytest.raises(KeyError), store.changing(room):
        moves.take(room, Place(1, 0), ["g"])
        raise KeyError
    assert (moves.steps(room, 1), store.rooms()) == ([], [room])


def test_an_unknown_mode_is_refused(tmp_path):
    with started(tmp_path) as device:
        assert device.send("POST", "/games/pig/rooms", mode="teams") == 400
        assert "mode" in device.text and "teams" in device.text
