"""A room of pairs: who plays whom, whose move it is, and what is kept."""

import json
import re

import pytest
from classroom import Classroom, play_out

from oddsmith._rulesheets.links import pack
from oddsmith._web.lab import Source
from oddsmith._web.pupils_link import Offered, PupilsLink

PIG = {"set.target": 8}
FAIR = "Players: red, blue\nRoll die as face\nIf face > 2: Red wins\nOtherwise: Blue wins\n"
SIDES = """
from oddsmith import End, Game

class Sides(Game):
    players = ("one", "two")
    def turn(self, state, table):
        return End(win=table.roll() > 3)
    def describe(self, view):
        return f"Seen by {view.viewer}"
"""
SECRETS = """
from oddsmith import End, Game, maximize

class Hands(Game):
    players = ("one", "two")
    goal = maximize("win")
    def turn(self, state, table):
        cards = table.draw(range(700_001, 700_010), 2, hidden=True)
        for player, card in zip(self.players, cards):
            table.show(card, to=player)
        one = table.choose("one", (f"keep {cards[0]}", "fold"), hidden=True)
        two = table.choose("two", ("call", "fold"), hidden=True)
        return End(win=two == "fold" or (one != "fold" and cards[0] > cards[1]))

class Broken(Game):
    players = ("one", "two")
    def turn(self, state, table):
        one = table.choose("one", range(700_001, 701_000), hidden=True)
        two = table.choose("two", ("call", "fold"), hidden=True)
        return End(win=one == 700_002 and two == "call" and 1 / 0 > 0)

class Slip(Game):
    players = ("one", "two")
    def turn(self, state, table):
        one = table.choose("one", range(700_001, 701_000))
        two = table.choose("two", ("call", "fold"))
        return End(win=one != 700_002 or 1 / 0 > 0, two=two)

class Trap(Game):
    players = ("one", "two")
    goal = maximize("win")
    def turn(self, state, table):
        one = table.choose("one", ("left", "right"), hidden=True)
        return End(win=one == table.choose("two", ("left", "right") if one == "left" else ("left",), hidden=True))
"""


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("oddsmith._server.rooms.pair_games.SECONDS_TO_WAIT", 0)


def partner_of(pupil):
    pupil.look()
    return re.search(r'id="partner">([^<]+)', pupil.page)[1]


def test_the_class_tab_offers_the_kinds_that_suit_and_others_are_refused_with_the_cause(classroom):
    teacher = classroom.open("pig", "pairs")
    for game, offered in {"spies": ["pairs", "vote"], "montyhall": ["vote"], "craps": []}.items():
        page = teacher.client.get(f"/games/{game}/class").text
        assert re.findall('id="open-(pairs|vote)"', page) == offered
        assert ("Partners need a game for two players" in page) == (game == "montyhall")
    assert teacher.send("POST", "/games/craps/rooms", mode="pairs") == 400 and "is for 1 player" in teacher.text
    assert teacher.send("POST", "/games/craps/rooms", mode="vote") == 400 and "nothing to vote on" in teacher.text


def test_partners_play_swap_roles_and_keep_their_score(classroom):
    teacher = classroom.open("rps", "pairs", **{"set.paper": 5})
    ana, ben, odd = classroom.pupils(3)
    assert [partner_of(each) for each in (ana, ben, odd)] == [ben.name, ana.name, "The computer"]
    ana.chooses("paper")
    ben.chooses("rock")
    assert f"You win 5 points! Play again Swap roles and play Score after 1 game You 5 {ben.name} 0" in ana.look()
    ben.press("swap")
    assert "You play red" in ben.look() and "In the next game you play blue" in ana.look()
    ana.press("again")
    ana.chooses("scissors")
    ben.chooses("rock")
    assert f"Score after 2 games You 1 {ana.name} 5" in ben.look()
    assert "red 3 ahead in 2 of 2 ? ? blue -3 ahead in 0 of 2" in teacher.look() and "2 games from" in teacher.words()
    rows = [(row["pupil"], row["red_sign"], row["blue_sign"]) for row in teacher.exported(classroom.code)]
    assert rows == [(f"{ana.name} and {ben.name}", "paper", "rock"), (f"{ben.name} and {ana.name}", "rock", "scissors")]
    assert f"{ana.name} played red" in teacher.look(game=2) and "paper" in teacher.words()
    play_out(odd)
    assert "3 games from the class" in teacher.look()


def test_a_partner_with_no_choices_rolls_and_results_by_role_stand_beside_theory(classroom):
    teacher = classroom.open("spies", "pairs")
    spy, guards = classroom.pupils(2)
    sent = play_out(spy, guards)
    assert [fields["step"] for pupil, (_, fields) in sent if pupil is guards] == ["g"] * 3
    classroom.open("sheet", "pairs", sheet=pack(FAIR))
    play_out(*classroom.pupils(2))
    teacher = classroom.teacher
    assert "66.7%" not in teacher.look()
    while "being worked out" in teacher.look(theory=1):
        pass
    assert re.search(r"red \S+ won . of 1 2 3 .*exact blue \S+ won . of 1 1 3 .*exact", teacher.words())


@pytest.mark.parametrize("game, mode, is_said", [("oddsevens", "pairs", True), ("craps", "", False)])
def test_the_pools_theory_says_when_it_is_for_perfect_play(classroom, game, mode, is_said):
    teacher = classroom.open(game, mode)
    while "being worked out" in teacher.look(theory=1):
        pass
    assert "exact" in teacher.words() and ("exact, for perfect play" in teacher.words()) == is_said


def test_a_role_that_theory_has_no_figure_for_gets_a_simulated_one(classroom, monkeypatch):
    monkeypatch.setattr("oddsmith._class.expectations.STAND_IN_TRIALS", 20)
    teacher = classroom.open("rowcall", "pairs", **{"set.size": 3})
    while "being worked out" in teacher.look(theory=1):
        pass
    assert teacher.words().partition("Who is playing")[0].count("in 20 simulated games") == 4


def test_random_and_perfect_play_reach_pupils_only_when_revealed(classroom):
    teacher = classroom.open("oddsevens", "pairs")
    (pupil,) = classroom.pupils(1)
    link = PupilsLink((Offered("oddsevens"),), hidden=frozenset({"theory"})).packed()
    teacher.send("POST", f"{teacher.home}/pupils", choices=link)
    assert "Perfect play" not in pupil.look(theory=1, hints=1) and "worth" not in pupil.page
    teacher.send("POST", f"{teacher.home}/pupils", revealed=1)
    while "being worked out" in pupil.look():
        pass
    assert "Random play Perfect play odd 0 exact 1 12" in pupil.words()


def test_a_device_cannot_move_out_of_turn_or_twice_or_choose_its_dice(classroom):
    classroom.open("spies", "pairs")
    spy, guards = classroom.pupils(2)
    request = spy.buttons()["move-0"]
    assert guards.posts(request) == 400 and "not your turn" in guards.text
    assert [spy.posts(request, step=step) for step in ("3", "-1", "g", "e", "t6 6 6", "")] == [400] * 6
    assert spy.posts(request) == 200
    before, roll = classroom.stored(), guards.buttons()["go"]
    assert spy.posts(request) == spy.posts(request, step=1) == 200
    assert spy.posts(roll) == spy.posts(request, at=99) == guards.posts(roll, step="t6 6 6") == 400
    for path in ("enter", "play", "draw"):
        assert spy.send("POST", f"{spy.home}/{path}", key="a", value="yes", moves="e") == 400
    assert classroom.stored() == before


def test_every_request_of_a_game_can_come_again_later_and_do_no_harm(classroom):
    classroom.open("pig", "pairs", **PIG)
    ana, ben = classroom.pupils(2)
    sent = play_out(ana, ben)
    sent += [(ana, ana.press("swap")), (ben, ben.press("again"))]
    sent += play_out(ana, ben)
    before = classroom.stored()
    assert {pupil.posts(request) for pupil, request in sent} == {200} and classroom.stored() == before
    assert len(before[-1]) == 2


def test_a_lab_that_is_started_again_has_every_move_even_one_made_early(tmp_path):
    classroom = Classroom(tmp_path)
    with classroom.running():
        classroom.open("rps", "pairs", **{"set.rounds": 2})
        red, blue = classroom.pupils(2)
        for pupil in (red, blue, blue):
            pupil.chooses("paper")
        before = red.look(), blue.look()
    with classroom.running():
        assert (red.look(), blue.look()) == before and "You chose paper" in before[1]
        red.chooses("rock")
        assert "You win 1 point!" in blue.look()


def test_a_room_of_pairs_in_format_3_always_opens(classroom):
    """Do not change this: stored rooms are a promise."""
    classroom.open("oddsevens", "pairs", **{"set.rounds": 2})
    odd, even = classroom.pupils(2)
    terms = """{"pupils": [1, 2], "earlier_games": 2, "games_in_role": 3, "earlier_points": [4, 1], "away": null,
        "former": [], "follows": 1, "lagging": null}"""
    classroom.sql("INSERT INTO games VALUES (1, 3, ?, NULL)", terms)
    classroom.sql("UPDATE pupils SET game = 3")
    classroom.sql("INSERT INTO steps VALUES (1, 3, 0, '1'), (1, 3, 1, '0')")
    classroom.sql("INSERT INTO choices VALUES (1, 3, 2, 2, '1', 1)")
    assert "You chose 2" in even.look()
    odd.press("move-0")
    assert f"Score after 3 games You 10 {even.name} 1" in odd.look()
    ((ending, key),) = classroom.sql("SELECT ending, key FROM games, entries WHERE number = 3")
    assert (json.loads(ending), key) == ({"points": [6, 0]}, "3")


@pytest.mark.parametrize("first", [0, 1])
def test_both_choose_at_once_and_nothing_that_is_sent_depends_on_the_others_secret(classroom, first):
    sent = []
    for move in ("rock", "scissors"):
        teacher = classroom.open("rps", "pairs")
        pupils = classroom.pupils(2)
        assert all(len(pupil.moves()) == 3 for pupil in pupils)
        request = pupils[first].chooses(move)
        assert pupils[first].posts(request, step=1) == 200 and not pupils[first].moves()
        pupils[1 - first].look()
        teacher.look(game=2)
        pages = (re.sub(r'data-version="\w+"', "", each.page) for each in (pupils[1 - first], teacher))
        sent.append([page.replace(classroom.code, "") for page in pages])
        pupils[1 - first].chooses("paper")
        assert ("You win" in pupils[first].look()) == (move == "scissors")
    assert sent[0] == sent[1]


def test_each_device_has_only_its_own_card_and_the_projector_has_none(tmp_path):
    with Classroom(tmp_path, Source("secrets.py", SECRETS)).running() as classroom:
        teacher = classroom.open("hands", "pairs", **{"as.one": "random", "as.two": "random"})
        one, two = classroom.pupils(2)
        cards = {one: set(), two: set(), teacher: set()}
        for mover in (one, two, None):
            for person, view in ((one, {}), (two, {}), (teacher, {}), (teacher, {"game": 2})):
                person.look(**view)
                cards[person] |= set(re.findall(r"700,?00(\d)", person.page))
                assert "seed" not in person.page and "/games/" not in one.page
            if mover:
                assert [pupil for pupil in (one, two) if pupil.moves()] == [mover]
                mover.press("move-0")
        assert [len(seen) for seen in cards.values()] == [1, 1, 0] and cards[one] != cards[two]

        classroom.open("trap", "pairs", **{"as.one": "random", "as.two": "random"})
        assert [bool(pupil.moves()) for pupil in classroom.pupils(2)] == [True, False]

        classroom.open("broken", "pairs")
        one, two = classroom.pupils(2)
        one.chooses("700002")
        assert two.posts(two.buttons()["move-0"]) == 400 and "ZeroDivision" in two.text and "chose" not in two.text


@pytest.mark.parametrize("has_left", [False, True], ids=["on a pupil's move", "on the computer's"])
def test_partners_have_a_way_on_when_the_rules_fail(tmp_path, impatient, has_left):
    with Classroom(tmp_path, Source("own.py", SECRETS)).running() as classroom:
        classroom.open("slip", "pairs")
        one, two = classroom.pupils(2)
        assert "Score" not in one.look()
        play_out(one, two)
        one.press("again")
        two.press("again")
        path, fields = one.chooses("700002")
        before, afresh = classroom.stored(), (path, {"game": fields["game"], "do": "start afresh"})
        assert two.posts(afresh) == 200 and classroom.stored() == before and "start-afresh" not in two.buttons()
        if has_left:
            one.press("take-over")
            assert "This game cannot go on" in one.look()
        else:
            assert two.posts(two.buttons()["move-0"]) == 400 and "start-afresh" in two.buttons()
        request = one.press("start-afresh")
        before = classroom.stored()
        assert one.posts(request) == 200 and classroom.stored() == before
        assert "Your move" in one.look() and "Score after 1 game You 1" in one.words()
        assert "won 1 of 1" in classroom.teacher.look() and "ZeroDivisionError" in classroom.teacher.words()
        assert "mix" in classroom.teacher.buttons()


def test_a_late_arrival_takes_the_computers_seat_and_no_move_is_lost(classroom):
    classroom.open("rowcall", "pairs", **{"set.size": 3})
    (ana,) = classroom.pupils(1)
    ana.press("move-0")
    steps = classroom.stored()[1]
    (ben,) = classroom.pupils(1)
    assert partner_of(ana) == ben.name and "You play B" in ben.look() and classroom.stored()[1] == steps != []
    play_out(ana, ben)
    assert "Score after 1 game" in ben.look()


def test_a_partner_is_not_replaced_before_the_wait_is_over(classroom):
    classroom.open("rps", "pairs")
    red, blue = classroom.pupils(2)
    request = blue.press("move-1")
    assert blue.buttons() == {} and blue.posts(request, do="take over") == 200 and partner_of(blue) == red.name


def test_the_computer_stands_in_for_a_partner_who_leaves_until_they_are_back(classroom, impatient):
    teacher = classroom.open("rps", "pairs", **{"set.rounds": 2, "as.red": "rocky"})
    red, blue = classroom.pupils(2)
    late = red.buttons()["move-2"]
    blue.chooses("paper")
    blue.press("take-over")
    assert f"while {red.name} is away" in blue.look() and "chose paper" in blue.words() and blue.moves()
    assert f"Away: {red.name}" in teacher.look() and red.posts(late) == 200 and "You were away" in red.look()
    red.press("come-back")
    assert partner_of(blue) == red.name
    play_out(red, blue)
    assert "1 game from the class" in teacher.look()


def test_a_pupil_who_comes_back_after_the_end_starts_the_next_game_with_the_score(classroom, impatient):
    teacher = classroom.open("rps", "pairs", **{"as.red": "rocky"})
    red, blue = classroom.pupils(2)
    blue.chooses("paper")
    blue.press("take-over")
    assert "Score after 1 game" in blue.look()
    red.press("come-back")
    assert red.moves() and "Score after 1 game" in red.words() and f"against {red.name}" in blue.look()
    assert teacher.exported(classroom.code)[0]["pupil"] == f"the computer and {blue.name}"


def test_each_partner_sees_a_board_that_the_game_draws_from_their_side(tmp_path):
    with Classroom(tmp_path, Source("sides.py", SIDES)).running() as classroom:
        classroom.open("sides", "pairs")
        one, two = classroom.pupils(2)
        assert "Seen by one" in one.look() and "Seen by two" in two.look()


def test_a_pupil_who_has_left_one_side_of_a_game_never_gets_the_other(classroom, impatient):
    classroom.open("pig", "pairs", **{"set.target": 100, "as.first": "hold", "as.second": "hold"})
    ana, ben = classroom.pupils(2)
    mover, other = (ana, ben) if ana.moves() else (ben, ana)
    mover.press("move-1")
    mover.press("take-over")
    assert mover.moves()
    (cal,) = classroom.pupils(1)
    cal.press("take-over")
    other.press("come-back")
    assert partner_of(cal) == partner_of(other) == "The computer"


def test_a_pupil_is_called_you_on_their_own_device_alone(classroom):
    teacher = classroom.open("bluff", "pairs")
    first, second = classroom.pupils(2)
    first.chooses("dare")
    assert re.search(r"Only you saw card \d\. You chose dare\.", first.look())
    assert re.search(r"Only you saw card \d\. First chose dare\.", second.look())
    assert "First chose dare" in teacher.look(game=2) and " saw " not in teacher.words()


def test_names_keep_their_places_while_the_teacher_is_ticking_them(classroom):
    teacher = classroom.open("rps", "pairs")
    teacher.press("by-teacher")
    first, *_ = classroom.pupils(3)
    play_out(first)
    first.press("swap")
    assert re.findall(r'id="partner-(\d)"', teacher.look() and teacher.page) == ["1", "2", "3"]


def test_the_teacher_chooses_partners_and_removes_pupils(classroom):
    teacher = classroom.open("rps", "pairs")
    teacher.press("by-teacher")
    ana, ben, cal, dan = pupils = classroom.pupils(4)
    assert {partner_of(pupil) for pupil in pupils} == {"The computer"}
    request = teacher.press("pair", partner=[1, 3])
    play_out(ana, cal)
    assert teacher.posts(request) == 200 and partner_of(ana) == cal.name and "Score after 1 game" in ana.words()
    assert teacher.posts(request, partner=[1, 2, 3]) == 400 and "Tick two names" in teacher.text
    teacher.press("pair", partner=[2, 1])
    assert "against the computer" in cal.look() and partner_of(ben) == ana.name
    request = teacher.press("mix")
    before = classroom.stored()
    assert teacher.posts(request) == 200 and classroom.stored() == before
    assert sorted(partner_of(pupil) for pupil in (ana, ben, dan)).count("The computer") == 0
    left = next(pupil for pupil in (ana, ben, dan) if partner_of(pupil) == cal.name)
    teacher.press("pupil-3")
    assert partner_of(left) == "The computer" and "0 games from the class" in teacher.look()


def test_a_move_waits_while_the_room_is_paused(classroom):
    teacher = classroom.open("rps", "pairs")
    (pupil,) = classroom.pupils(1)
    request = pupil.buttons()["move-0"]
    teacher.press("pause")
    assert pupil.posts(request) == 409 and not pupil.moves()
    teacher.press("pause")
    assert pupil.posts(request) == 200 and "Score after 1 game" in pupil.look()


def test_a_game_too_big_for_the_perfect_player_offers_other_computers(classroom, monkeypatch):
    monkeypatch.setattr("oddsmith._server.rooms.work._STATES_WITHOUT_ASKING", 10)
    teacher = classroom.open("rps", "vote")
    teacher.send("POST", "/games/spies/rooms", mode="pairs")
    assert "too big for the perfect player" in teacher.text and 'name="mode" value="pairs"' in teacher.text
