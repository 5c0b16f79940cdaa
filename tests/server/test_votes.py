"""A room in which the class votes."""

import re

import pytest
from classroom import Classroom

from oddsmith._rulesheets.links import pack
from oddsmith._web.lab import Source
from oddsmith._web.pupils_link import Offered, PupilsLink

MINE = {"side": "teacher"}


def vote(pupils, *options):
    return [pupil.press(f"move-{option}") for pupil, option in zip(pupils, options, strict=True)]


def test_the_winning_move_is_made_and_the_bars_appear_only_then(classroom):
    teacher = classroom.open("spies", "vote")
    pupils = classroom.pupils(3)
    assert "Waiting for the teacher to start" in pupils[0].look()
    teacher.press("start-0")
    first, *_ = vote(pupils, 0, 0, 2)
    pupils[0].press("move-2")
    assert pupils[0].posts(first) == 200
    assert "3 of 3 have voted" in teacher.look() and "vote-bars" not in teacher.page + pupils[1].page
    late, closing = pupils[1].buttons()["move-1"], teacher.press("close")
    before = classroom.stored()
    assert pupils[1].posts(late) == teacher.posts(closing) == 200 and classroom.stored() == before
    for person in (teacher, pupils[0]):
        person.look()
        assert re.findall(r"<b>(\d)</b>", person.page) == ["1", "0", "2"]
        assert re.search(r"4 ✓ was played 2", person.words())
    assert teacher.moves() == ["go"] and pupils[0].moves() == []
    assert pupils[0].posts(late, at=2, step="g") == 400


def test_the_teacher_breaks_a_tie_between_the_leaders_only(classroom):
    teacher = classroom.open("spies", "vote")
    pupils = classroom.pupils(2)
    teacher.press("start-0")
    vote(pupils, 0, 2)
    teacher.press("close")
    assert teacher.moves() == ["move-0", "move-2"] and "It is a tie" in pupils[0].look() and not pupils[0].moves()
    assert teacher.posts(teacher.buttons()["move-0"], step=1) == 400
    teacher.press("move-0")
    assert "2 ✓ was played 1" in teacher.look()


def test_a_vote_in_which_nothing_was_counted_is_no_tie_and_has_no_bars(classroom):
    teacher = classroom.open("spies", "vote")
    (pupil,) = classroom.pupils(1)
    teacher.press("start-0")
    teacher.press("close")
    assert "Which move does the class want?" in teacher.look()
    assert "Waiting for the teacher" in pupil.look() and "The last vote" not in pupil.words()


def test_a_show_of_hands_with_real_dice_and_then_the_values(classroom):
    teacher = classroom.open("spies", "vote", **{"set.steps": 1})
    teacher.press("start-0", real=1)
    assert teacher.posts(teacher.buttons()["close"], **{"hands.0": "lots"}) == 400 and "count of hands" in teacher.text
    teacher.press("close", **{"hands.0": 11, "hands.1": 14})
    assert teacher.posts(teacher.buttons()["enter"], typed="7 1 1") == 400
    teacher.press("enter", typed="3 6 3")
    assert teacher.exported(classroom.code)[0]["enters"] == "0"
    teacher.press("undo")
    assert teacher.exported(classroom.code) == []
    teacher.press("enter", typed="3, 3, 3")
    assert "Score The class 1 The other side 0" in teacher.look()
    assert re.search(r"2 11 ★ best 4 9 .*exact .*4 ✓ was played 14 ★ best 4 9 .*exact", teacher.look(game=1))
    link = PupilsLink((Offered("spies"),), hidden=frozenset({"hints"})).packed()
    assert "was played 14" in teacher.look(game=1, pupils=link) and "worth" not in teacher.page


def test_the_teacher_plays_every_other_player_of_a_rule_sheet_and_it_has_no_values_without_a_goal(classroom):
    sheet = "Players: ann, bo, cy\n" + "".join(
        f"{name} chooses from 1, 2 as {name}_n\n" for name in ("ann", "bo", "cy")
    )
    teacher = classroom.open("sheet", "vote", sheet=pack(f"{sheet}Set total to ann_n + bo_n + cy_n"))
    (pupil,) = classroom.pupils(1)
    teacher.press("start-1")
    teacher.press("move-0")
    pupil.press("move-1")
    teacher.press("close")
    teacher.press("move-1")
    assert teacher.exported(classroom.code)[0]["total"] == "5" and "has a goal" in teacher.look(game=1)


def test_the_labs_dice_cannot_be_typed(classroom):
    teacher = classroom.open("pig", "vote")
    teacher.press("start-0")
    request = teacher.buttons()["go"]
    assert teacher.posts(request, typed="6") == teacher.posts(request, step="t6") == 400


@pytest.mark.parametrize(("game", "opponent"), [("pig", "person"), ("pig", "hold"), ("montyhall", "person")])
def test_a_whole_game_outlasts_a_restart_at_every_step(tmp_path, game, opponent):
    classroom = Classroom(tmp_path)
    with classroom.running():
        teacher = classroom.open(game, "vote", **({"set.target": 7} if game == "pig" else {}))
        (pupil,) = classroom.pupils(1)
        sent = [teacher.press("start-0", **{"against.0": opponent})]
        before = teacher.look()
    while "Game over" not in before:
        with classroom.running():
            assert teacher.look() == before
            if pupil.moves():
                pupil.press("move-0")
                assert "1 of 1" in teacher.look() and len(pupil.moves()) > 1
            sent.append(teacher.press(next(iter(teacher.buttons()))))
            before = teacher.look()
    with classroom.running():
        stored = classroom.stored()
        assert {teacher.posts(request) for request in sent} == {200} and classroom.stored() == stored
        assert len(teacher.exported(classroom.code)) == 1


@pytest.mark.parametrize("role", [0, 1])
def test_the_class_and_the_teacher_choose_at_once_and_neither_sees_the_others_choice(classroom, role):
    sent = []
    for theirs, hers in (("paper", "rock"), ("scissors", "paper")):
        teacher = classroom.open("rps", "vote")
        pupils = classroom.pupils(2)
        teacher.press(f"start-{role}")
        pupils[0].chooses(theirs)
        assert teacher.moves() == []
        move = teacher.chooses(hers, MINE)
        assert teacher.posts(move, step=2) == 200
        teacher.look(), pupils[1].look()
        pages = (re.sub(r'data-version="\w+"', "", each.page) for each in (teacher, pupils[1]))
        sent.append([page.replace(classroom.code, "") for page in pages])
        teacher.press("close")
        assert "Score The class 1 The other side 0" in teacher.look() and "The last vote" in teacher.words()
    assert sent[0] == sent[1]


def test_a_secret_vote_needs_the_teachers_move_first_and_its_tie_is_drawn_by_lot(classroom):
    teacher = classroom.open("rps", "vote")
    teacher.press("start-0")
    request = teacher.buttons(**MINE)["move-0"]
    assert teacher.posts(request, close=1) == 400 and "own move" in teacher.text
    teacher.posts(request)
    assert teacher.posts(teacher.buttons()["close"]) == 400 and "Nobody has voted" in teacher.text
    teacher.press("close", **{"hands.1": 4, "hands.2": 4})
    assert "Game over" in teacher.look() and re.search("(paper|scissors) ✓", teacher.words())
    assert teacher.look(game=1).count("Best mix: 1 time in 3") == 3


def test_the_classs_card_and_bars_stay_off_the_projector_until_the_turn_is_over(classroom):
    sent, cards = set(), set()
    for seed, options in enumerate([(0, 0, 0), (0, 0, 1), (1, 0, 0), (0, 1, 0)]):
        teacher = classroom.open("bluff", "vote", seed=str(seed))
        pupils = classroom.pupils(3)
        teacher.press("start-0")
        cards.add(re.search(r"Only the class saw card (\d)", pupils[0].look())[1])
        vote(pupils, *options)
        teacher.look()
        before = teacher.page.partition("</section>")[0]
        teacher.press("close")
        assert "vote-bars" in (pupils[0].look() and pupils[0].page)
        assert "vote-bars" not in (teacher.look(**MINE) and teacher.page) + (teacher.look(game=1) and teacher.page)
        teacher.look()
        sent.add((before + teacher.page.partition("</section>")[0]).replace(classroom.code, ""))
        teacher.press("move-0", MINE)
        assert "dare ✓ was played" in teacher.look()
    assert len(sent) == 1 < len(cards)


def test_a_secret_vote_says_where_its_bars_are_how_a_tie_was_settled_and_who_won(classroom):
    teacher = classroom.open("bluff", "vote")
    pupils = classroom.pupils(2)
    teacher.press("start-1")
    teacher.chooses("dare", MINE)
    assert "side-class" not in (teacher.look(**MINE) and teacher.page)
    for pupil in pupils:
        pupil.press("move-1")
    teacher.press("close")
    assert "Game over. The teacher wins." in teacher.look() and "by lot" not in teacher.words()

    teacher.press("start-0")
    vote(pupils, 0, 1)
    teacher.press("close")
    assert "votes stay off this screen" in teacher.look() and "by lot" not in teacher.words()
    assert "the move was drawn by lot" in pupils[0].look() and "The class chose" in pupils[0].words()


def test_the_teachers_side_closes_before_the_next_games_card_is_on_the_projector(classroom):
    teacher = classroom.open("bluff", "vote")
    teacher.press("start-1")
    assert "side=teacher&side_of=1" in (teacher.look() and teacher.page)
    assert "Only you saw" in teacher.look(**MINE, side_of=1)
    teacher.send("GET", teacher.home, **MINE, side_of=1)
    assert "/live?side=teacher&side_of=1" in teacher.text
    teacher.press("start-1")
    assert "Only you saw" not in teacher.look(**MINE, side_of=1) and "Show my side" in teacher.words()


def test_a_room_that_votes_in_format_3_always_opens(classroom):
    """Do not change this: stored rooms are a promise."""
    teacher = classroom.open("spies", "vote")
    classroom.sql(
        """INSERT INTO games VALUES (1, 1, '{"player": "spy", "opponent": "person", "real_dice": true}', NULL)"""
    )
    closed = '{"steps": 0, "turn": 1, "options": ["a", "b", "c"], "counts": [1, 5, 2], "is_secret": false}'
    actions = [
        '{"steps": [], "vote": null}',
        f'{{"steps": ["1"], "vote": {closed}}}',
        '{"steps": ["t1 1 1"], "vote": null}',
    ]
    for place, step in enumerate([*actions, "undo", '{"steps": ["t3 4 6"], "vote": null}']):
        classroom.sql("INSERT INTO steps VALUES (1, 1, ?, ?)", place, step)
    assert "b ✓ was played 5" in teacher.look() and "Rolled 3, 4 and 6" in teacher.words()


@pytest.mark.parametrize("mode", ["vote", "pairs", "shared"])
def test_every_kind_of_room_says_once_that_its_file_has_been_edited(tmp_path, mode):
    source = "from oddsmith.games import Pig\nclass Mine(Pig):\n    target = {}\n"
    with Classroom(tmp_path, Source("mine.py", source.format(7))).running() as classroom:
        teacher = classroom.open("mine", mode)
        assert "has been edited" not in teacher.look()
    with Classroom(tmp_path, Source("mine.py", source.format(8))).running() as teacher.room:
        assert teacher.look().count("has been edited") == 1
