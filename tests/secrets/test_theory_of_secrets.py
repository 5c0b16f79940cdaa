"""What `solve` and the Theory tab show of a turn with secrets."""

import json
from fractions import Fraction

from making import game
from secret_classics import PLAYERS, Duel, Kuhn, table_game

from oddsmith import End, maximize, minimize, solve
from oddsmith._exact.theory import Theory
from oddsmith._show.document import Chart, Gallery, Section
from oddsmith._show.layouts.media import LAB
from oddsmith._show.layouts.solutions import first_moves
from oddsmith._show.layouts.values import theory_text
from oddsmith._show.numbers import pupils_kind
from oddsmith._show.records import record


def blocks_of(blocks):
    for block in blocks:
        yield block
        if isinstance(block, Section | Gallery):
            yield from blocks_of(block.blocks)


def graphs(made):
    return [block.spec for block in blocks_of(first_moves(solve(made), "Value", LAB)) if isinstance(block, Chart)]


def test_the_table_has_every_cell_and_each_row_against_the_other_mix():
    rows = [[3, -1, 4], [-2, 1, 5]]
    table = solve(table_game(rows))._standoff.table
    assert [[cell.fraction for cell in row] for row in table.cells] == rows
    seventh = Fraction(1, 7)
    assert [[way.value.fraction for way in ways] for ways in table.ways] == [
        [seventh] * 2,
        [seventh, seventh, 32 * seventh],
    ]


def test_only_a_player_with_two_options_has_the_graph_and_its_dot_tops_the_band():
    (spec,) = graphs(table_game([[3, -1, 4], [-2, 1, 5]]))
    assert [row["y"] for row in spec["data"]["values"]] == [-2, 3, 1, -1, 5, 4]
    band, (dot,) = (spec["layer"][at]["data"]["values"] for at in (0, 2))
    top = max(band, key=lambda point: point["y"])
    assert (
        (round(top["x"], 9), round(top["y"], 9))
        == (round(dot["x"], 9), round(dot["y"], 9))
        == (0.428571429, 0.142857143)
    )


def test_a_goal_to_minimize_turns_the_words_round():
    told = " ".join(str(solve(table_game([[-2, 3], [3, -4]], goal=minimize("gain")))).split())
    assert "high is good for Blue, and low for Red" in told
    assert "With Red's best mix, the average gain is 1/12 or less against any play by Blue" in told


def test_after_open_dice_the_table_is_for_one_roll():
    def turn(_, table):
        die = table.roll()
        return End(gain=die * (table.choose("red", "ab", hidden=True) == table.choose("blue", "ab", hidden=True)))

    solution = solve(game(turn, players=PLAYERS, goal=maximize("gain")))
    assert solution.theory.fraction == Fraction(7, 4) and len(solution.decisions) == 12
    assert solution._standoff.value.fraction == Fraction(1, 2) and not solution._standoff.is_the_start


def test_the_moment_shown_is_one_that_needs_a_spinner():
    assert solve(Duel())._standoff.state == (1, 1)


def test_json_gives_each_move_its_chance():
    decisions = json.loads(json.dumps(record(solve(Kuhn()))))["decisions"]
    (bluff,) = [each for each in decisions if each["seen"] == [0, "check"]]
    assert {move["move"]: move["chance"]["fraction"] for move in bluff["moves"]} == {"check": "2/3", "raise": "1/3"}


def test_the_theory_tab_has_the_table_spinners_graphs_and_reasons(lab):
    page = lab.get("/games/oddsevens/strategy").text
    assert page.count('data-piece="spinner"') == 2 and page.count("data-chart") == 2
    assert "The payoff table" in page and "7 times in 12" in page and "Why neither side can do better" in page


def test_a_private_number_is_called_one():
    assert "call with the number 1, after Red chose raise" in " ".join(str(solve(Kuhn())).split())


def test_a_value_that_is_bounded_round_zero_has_no_digits_of_noise():
    noise = Theory("bounded", -1e-17, None, 2e-17)
    assert (theory_text(noise), pupils_kind(noise)) == ("≈ 0", "rounded")
    assert theory_text(Theory("bounded", 1.55e-17, None, 1.49e-17)) == "≈ 0"
    assert theory_text(Theory("bounded", 3e-17, None, 1e-18)) == "≈ 3e-17"
    assert theory_text(Theory("bounded", 0.3, None, 0.5)) == "≈ 0.3"
