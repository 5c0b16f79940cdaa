"""What a refusal advises must fit the game in hand."""

import pytest
from making import experiment

from oddsmith import Budget, OddsmithError, ask, games


def reason(made, question="E(x)", **limits):
    return ask(made, question, trials=0, budget=Budget(**limits)).reason


@pytest.mark.parametrize(
    ("outcome", "helps"),
    [
        (lambda table: str(table.dice(12)), True),
        (lambda table: sum(table.dice(3)) + sum(table.dice(3)) + sum(table.dice(3)), True),
        (lambda table: sum(table.draw(range(52), 13, sort=True)), False),
        (lambda table: sum(table.draw(range(52), 13)), False),
        (lambda table: sum(sum(table.dice(3, sort=True)) for _ in range(5)), False),
        (lambda table: str([table.roll() for _ in range(9)]), False),
        (lambda table: table.roll(10**9), False),
    ],
)
def test_sorting_is_advised_only_where_it_would_help(outcome, helps):
    assert ("add sort=True" in reason(experiment(outcome), turn_paths=10_000)) == helps


def explode(table):
    die = table.roll(2)
    return die + explode(table) if die == 2 else die


def test_a_function_that_rolls_and_calls_itself_is_simulated():
    answer = ask(experiment(explode), "E(x)", trials=2000, seed=1)
    assert answer.simulated.low < 3 < answer.simulated.high
    assert "`explode` can call itself" in answer.reason
    assert "explode(table) if die == 2" in answer.reason


def factorial(number):
    return number * factorial(number - 1)


def change_a_die(table):
    dice = table.dice(2)
    dice[0] = 6


@pytest.mark.parametrize(
    ("outcome", "told", "untold"),
    [
        (lambda table: factorial(table.roll()), "`factorial` calls itself", "`turn`"),
        (lambda table: table.rol(), "Did you mean `table.roll`?", "object"),
        (lambda table: table.shuffle([1]), "The table has no `shuffle`", "object"),
        (lambda table: table.roll(6) == 3 and table.roll(100) == 50 and table.spin(), "no `spin`", "Listing"),
        (lambda table: table.show(1, 2), "table.show() takes", "Listing"),
        (lambda table: table.roll(2, 6), "`table.dice(2, 6)` for two", "Table"),
        (lambda table: table(), "the table is not callable", "Listing"),
        (change_a_die, "Change a copy", "change a state"),
    ],
)
def test_an_error_is_told_in_the_users_terms(outcome, told, untold):
    with pytest.raises(OddsmithError) as refusal:
        ask(experiment(outcome), "E(x)")
    words = refusal.value.problem + refusal.value.cure
    assert (told in words, untold in words) == (True, False)


@pytest.mark.parametrize(
    ("made", "question", "limits"),
    [
        (games.Cards(draws=13), "P(card1 = card2 and card3 = card4)", {}),
        (games.Numbers(draws=9), "E(total + largest)", {}),
        (games.Numbers(draws=30, low=1, high=1), "E(total + largest)", {"turn_calls": 10}),
        (games.HorseRace(length=9), "E(rolls)", {"states": 500}),
    ],
)
def test_the_user_of_a_built_in_game_is_not_told_to_edit_it(made, question, limits):
    told = reason(made, question, **limits)
    assert "Smaller numbers in the game's rules" in told
    assert not any(word in told for word in (".py", "table.", "sort=", "return"))
