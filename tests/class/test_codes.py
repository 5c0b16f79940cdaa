from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith import OddsmithError, compare
from oddsmith._class.codes import code_for, games_in_codes
from oddsmith._study.engine import Engine
from oddsmith.games import Craps

ENGINE = Engine.of(Craps())
CODE = "ODDS-05B5W-8YN10-27J0K-9KC40-6802D-YE56"


@pytest.fixture
def pooled(tmp_path):
    def pool(*lines):
        (tmp_path / "codes.txt").write_text("\n".join(lines), encoding="utf-16")
        return compare(Craps(), tmp_path / "codes.txt")

    return pool


def test_a_stored_code_always_opens(pooled):
    """Do not change this one: codes are a promise."""
    assert code_for(ENGINE, "rolls", {1: 3, 4: 2}, 7) == CODE
    assert pooled(f"Ana: {CODE.lower().replace('0', 'o')}")[0].counts == {1: 3, 4: 2}


def test_the_same_tally_from_two_pupils_counts_twice_and_the_same_run_once(pooled):
    comparison = pooled(CODE, code_for(ENGINE, "rolls", {1: 3, 4: 2}, 8), CODE, code_for(ENGINE, "rolls", {1: 9}, 7))
    assert comparison.trials == 10
    assert [warning[:16] for warning in comparison.warnings] == ["Repeated: line 3", "Repeated: line 4"]


def test_every_slip_of_one_character_is_caught():
    for at in range(1, len(CODE)):
        for slip in (CODE[:at] + "Z" + CODE[at + 1 :], CODE[:at] + CODE[at + 1 :]):
            if slip.replace("-", "") != CODE.replace("-", ""):
                with pytest.raises(OddsmithError, match="line 2: this code is mistyped"):
                    games_in_codes(ENGINE, f"{CODE}\n{slip}", "codes")


def test_a_code_for_other_rules(pooled):
    with pytest.raises(OddsmithError, match="line 2: this code is for another game, or other rules"):
        pooled(CODE, code_for(Engine.of(Craps(sides=8)), "rolls", {1: 1}, 1))


@given(
    st.dictionaries(
        st.integers() | st.none() | st.sampled_from([True, "é", Fraction(1, 3), (1, "a")]),
        st.integers(1, 10**6),
        min_size=1,
        max_size=6,
    )
)
def test_any_tally_comes_back(counts):
    games = games_in_codes(ENGINE, code_for(ENGINE, "win", counts, 1), "codes")
    assert {values[0]: count for values, count in games.counts.items()} == counts
