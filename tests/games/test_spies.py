from fractions import Fraction

import pytest

from oddsmith import ask, solve
from oddsmith.games import Spies
from oddsmith.games._spies.rules import blocked

pytestmark = pytest.mark.usefixtures("shared_work")


@pytest.mark.parametrize(
    ("game", "strategies", "chance"),
    [(Spies(), {}, "5080/6561"), (Spies(), {"spy": "random"}, "4006/6561"), (Spies(follow=True), {}, "5110/6561")],
)
def test_known_answers(game, strategies, chance):
    assert ask(game, "P(enters)", strategies=strategies).fraction == Fraction(chance)


def test_the_activitys_printed_answers():
    answers = ask(Spies())
    assert [answer.fraction for answer in answers[1:4]] == [Fraction(5, 9), Fraction(1, 9), 35]
    edge, middle, random = (answer.fraction for answer in answers[4:7])
    assert answers[0].fraction > edge > middle > random
    red = answers[7].table
    assert max(red, key=lambda post: red[post].value) == 0


def test_the_variation_favours_the_guards():
    answer = ask(Spies(variation=True), "P(enters)")
    assert answer.fraction == Fraction(61861, 157464)
    assert "you would rather be guards" in answer.notes[0]


def test_the_best_plan_in_words():
    notes = [note.strip() for note in solve(Spies()).notes]
    assert notes[1] == "Step 1, from column 3: go left to column 2 or right to column 4."
    assert notes[-1] == "Step 3: take the free entrance with the fewest guards next to it."


@pytest.mark.parametrize(
    ("guards", "wanted", "literal", "following"),
    [
        ((1, 3, 5), (2, 2, 6), (1, 3, 6), (1, 3, 6)),
        ((1, 2, 5), (2, 1, 5), (1, 2, 5), (1, 2, 5)),
        ((1, 2, 3), (2, 3, 4), (1, 2, 4), (2, 3, 4)),
        ((1, 2, 4), (2, 3, 3), (1, 2, 4), (1, 2, 4)),
    ],
)
def test_both_readings_of_the_guards_rule(guards, wanted, literal, following):
    assert (blocked(guards, wanted, False), blocked(guards, wanted, True)) == (literal, following)


def test_the_variations_options():
    at = {"step": 1, "spy": 2, "guards": (1, 3, 5), "mover": "guards"}
    decisions = solve(Spies(variation=True, steps=2), at=at).decisions
    options = {each.decision.seen[0]: set(each.decision.options) for each in decisions}
    assert options[4, 4, 4] == {(1, 3, 5), (1, 2, 3)}
    assert options[5, 1, 3] == {(1, 3, 5), (2, 3, 5), (1, 2, 5)}
    assert options[4, 4, 6] == {(1, 3, 6), (0, 3, 5), (2, 3, 5), (1, 2, 5), (1, 4, 5)}


def test_a_spy_with_no_free_entrance_is_caught_at_once():
    at = {"step": 2, "spy": 3, "guards": (2, 3, 4)}
    assert ask(Spies(), "P(entrance = none and not enters and posts = (2, 3, 4))", at=at).fraction == 1


@pytest.mark.parametrize("guards", [(), (0,), (0, 1, 2, 4)])
def test_any_number_of_guards(guards):
    answers = ask(Spies(entrances=5, steps=1, guards=guards))
    assert all(answer.kind == "exact" for answer in answers)
    assert sum(answer.table is not None for answer in answers) == len(guards)
