import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table, text
from scipy import stats

from oddsmith import OddsmithError, compare, simulate
from oddsmith._class.significance import binomial, chi_squared_tail, fit
from oddsmith._sheets import rows
from oddsmith._sheets.choices import Choices
from oddsmith.games import Cards, Craps, Dice, RowCall, Spies

WINS, ROLLS = {False: 1, True: 2}, {1: 2, 4: 1}


@pytest.fixture
def compared(tmp_path):
    def read(contents, game=None, encoding="utf-8", **options):
        (tmp_path / "class.csv").write_bytes(contents.encode(encoding))
        return compare(game or Craps(), tmp_path / "class.csv", **options)

    return read


def counts(comparison):
    return {result.name: result.counts for result in comparison}


@pytest.mark.parametrize(
    ("contents", "encoding"),
    [
        ("win,rolls\n1,1\n0,4\n1,1\n", "utf-8"),
        (
            "Craps, period 3\r\n\r\nName; WIN? ;Number of rolls;Zeit\r\n"
            "Zoë;WAHR;1,0;9:00\r\n;;;\r\nAl;FALSCH;4;\r\nAl;wahr;1;",
            "cp1252",
        ),
        ("Timestamp\tDid you win?\tRolls\n1/2/26\tSí\t1\n1/2/26\tno\t4\n1/2/26\tVRAI\t1\nTotal\t2\t6\n", "utf-16"),
        ("rolls\nresult rolls\nW 1\nL 4\nresult rolls\nW 1", "utf-8-sig"),
        ("win,rolls,count\nyes,1,2\nno,4,1\nno,5,0\n,,3", "utf-8"),
        ("win,W,L,W\nrolls,1,4,1", "utf-8"),
    ],
)
def test_files_as_people_save_them(compared, contents, encoding):
    assert counts(compared(contents, encoding=encoding)) == {"win": WINS, "rolls": ROLLS}


@pytest.mark.parametrize(
    "contents",
    [
        "1\n4\n1\n",
        "1, 4, 1",
        "{1 4 1}",
        "L6\n1\n4\n1",
        "value;count\n1;2\n4;1\nTotal;3",
        "1\t2\n4\t1",
        "game,throws\n1,1\n2,4\n3,1",
        "Ann,Bob\n1,4\n1,",
        "Ann,1,4\nBob,1,",
        "Rolls,Frequency,Share\n1,2,67%\n4,1,33%",
        "rolls,1,4,total\ncount,2,1,3",
        "Number of rolls\n1\n4\n1",
        "Name,1,2\nAna,1,4\nBen,1,",
        "Name,Game 1,Game 2,Total\nAna,1,4,5\nBen,1,,1",
        "Rolls,Period 1,Period 2,Total\n1,1,1,2\n2,0,0,0\n4,0,1,1",
        "1. 1\n2. 4\n3. 1",
        "Rolls,Tally\n1,||\n4,|",
    ],
)
def test_lists_and_tallies(compared, contents):
    assert counts(compared(contents, result="rolls")) == {"rolls": ROLLS}


@pytest.mark.parametrize(
    "contents",
    [
        "Outcome,Frequency\nWin,2\nLose,1",
        "Result,Count\nWin,2\nLoss,1\nTotal,3",
        "Win,2\nLose,1",
        "Win Lose Win",
        "Win\nLose\nWin",
        "Result\nWin\nLose\nWin",
        "Win?\nW\nL\nW",
        "Name,Result\nAna,Win\nBen,Lose\nCy,Win",
        "Ana,Win\nBen,Lose\nCy,Win",
        "Name,Win\nAna,Win\nBen,Lose\nCy,Win",
        "Name,Wins,Losses\nAna,1,1\nBen,1,0",
        "Wins,Losses\n2,1",
    ],
)
def test_win_may_be_a_header_or_a_game(compared, contents):
    assert counts(compared(contents, result="win")) == {"win": WINS}


@pytest.mark.parametrize("header", ["Sum,Total", "Sum,Frequency", "Total,Count"])
def test_total_may_be_a_result_a_count_or_a_last_row(compared, header):
    assert counts(compared(f"{header}\n2,1\n3,2\n7,6\nTotal,9", Dice())) == {"total": {2: 1, 3: 2, 7: 6}}


def test_wins_out_of_so_many_games(compared):
    assert counts(compared("name,games,wins\nAnn,10,4\nBob,5,0")) == {"win": {False: 11, True: 4}}


def test_an_ods_file(tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Games")
    for values in (("Win", "Rolls"), ("yes", 1), ("no", 4), ("yes", 1)):
        sheet.addElement(row := table.TableRow())
        for value in values:
            typed = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(**typed))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "class.ods")
    assert counts(compare(Craps(), tmp_path / "class.ods")) == {"win": WINS, "rolls": ROLLS}


@pytest.mark.parametrize(
    ("contents", "result", "told"),
    [
        ("win,rolls\n1,1\nmaybe,2", None, "line 3, column “win”: 'maybe' is not a yes or a no"),
        ("win;rolls\n1;1,000", None, "could be 1000 or a decimal"),
        ("rolls,count\n1,5\n10+,2", None, "stands for several values"),
        ("rolls,count\n1,2.5", None, "not a count of games"),
        ("win,rolls\n1,1\n1,2,3", None, "line 3 has 3 cells, but the header has 2"),
        ("1,5\n2,3\n3,4", "rolls", "could be a value in a tally, or the number of a game"),
        ("Rolls,Ana,Ben\n1,4,3\n2,2,3\n3,1,2", None, "'Ana' may head the counts of a tally"),
        ("Name,Lost\nAna,yes", "win", "may be the opposite of win"),
        ("1\n4\n", None, "--as RESULT"),
        ("win,rolls\n", None, "has no games"),
        ("", "rolls", "has no games"),
    ],
)
def test_what_is_ambiguous_is_named(compared, contents, result, told):
    with pytest.raises(OddsmithError) as error:
        compared(contents, result=result)
    assert told in str(error.value)


def test_no_row_is_dropped_silently(compared):
    notes = " ".join(compared("My games\nname,win,rolls\nAnn,1,1\nBob,,\nCy,0,\nTotal,1,1").notes)
    assert all(f"line {line}" in notes for line in (1, 4, 5, 6))
    assert "add up to 7" in " ".join(compared("rolls,count\n1,7\ntotal,8").notes)


def test_a_file_past_the_limit_is_refused(compared, monkeypatch):
    monkeypatch.setattr(rows, "MOST_ROWS", 10)
    with pytest.raises(OddsmithError, match="limit of 10 rows"):
        compared("rolls\n" + "1\n" * 200)


@given(st.text('winrols,;\t\n 014.-"%+totalcu', max_size=40), st.sampled_from([None, "rolls", "win"]))
def test_any_text_gives_games_or_a_plain_error(tmp_path_factory, contents, result):
    from oddsmith._class.comparison import games_from
    from oddsmith._study.engine import Engine

    (path := tmp_path_factory.getbasetemp() / "any.csv").write_text("rolls," * (len(contents) % 2) + contents)
    try:
        assert games_from(Engine.of(Craps()), path, Choices(result=result)).trials > 0
    except OddsmithError as error:
        assert "any.csv" in str(error)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "game", [Spies(entrances=3, guards=(0, 1), steps=2), Cards(draws=1), RowCall(size=2, high=2)], ids=repr
)
def test_what_simulate_writes_reads_back(tmp_path, game, suffix):
    sample = simulate(game, 250, seed=1, out=tmp_path / f"games.{suffix}")
    comparison = compare(game, tmp_path / f"games.{suffix}")
    assert counts(comparison) == {name: Counter(row[name] for row in sample.rows()) for name in sample.columns()}
    assert comparison.warnings == ()


@pytest.mark.usefixtures("shared_work")
def test_impossible_results(compared):
    impossible, far_off = compared("rolls\n1\n0\n2.5\n900").warnings
    assert "rolls = 0 and 2.5 (line 3 and line 4)" in impossible
    assert "rolls = 900 (line 5)" in far_off
    assert "all the results in line 3" in compared("die1,die2,total\n1,2,3\n1,2,4", Dice()).warnings[0]
    assert compared("entrance\n3\n2\n4", Spies()).warnings == ()


def test_a_sample_that_is_one_too_high(compared):
    rolls = simulate(Craps(), 300, seed=1).columns()["rolls"]
    for shift in (1, 0, -1):
        assert compared("\n".join(str(each + shift) for each in rolls), result="rolls")[0].shift == shift


@pytest.mark.parametrize("named", [True, False])
def test_identical_runs(compared, named):
    def warnings(seeds):
        games = [(f"p{at}", row) for at, seed in enumerate(seeds) for row in simulate(Craps(), 15, seed=seed).rows()]
        return compared(
            "name,win,rolls\n" + "".join(f"{who * named},{r['win']},{r['rolls']}\n" for who, r in games)
        ).warnings

    assert warnings(range(12)) == ()
    assert ("p3 and p12" if named else "Identical runs") in warnings([*range(12), 3])[0]


@pytest.mark.parametrize(
    ("hits", "games", "chance"), [(0, 3, 0.5), (7, 20, 0.49), (2, 900, 1e-4), (50_400, 10**5, 0.5)]
)
def test_the_tests_agree_with_scipy(hits, games, chance):
    assert binomial(hits, games, chance) == pytest.approx(stats.binomtest(hits, games, chance).pvalue, rel=1e-6)
    assert [chi_squared_tail(hits, k) for k in (1, 2, 7, 40)] == pytest.approx(stats.chi2.sf(hits, [1, 2, 7, 40]))
    seen = [40, 55, 35, 50, 70, 50]
    assert fit(dict(enumerate(seen)), dict.fromkeys(range(6), 1 / 6)).p_value == pytest.approx(
        stats.chisquare(seen).pvalue
    )


@pytest.mark.parametrize(("games", "classes"), [(8, 60), (300, 1000)])
def test_fair_games_are_seldom_accused(games, classes):
    chances, draw = {value: 0.5**value for value in range(1, 30)}, random.Random(1)
    p_values = [
        fit(Counter(draw.choices(list(chances), chances.values(), k=games)), chances).p_value for _ in range(classes)
    ]
    assert sum(p < 0.05 for p in p_values) <= stats.binom.ppf(0.999, classes, 0.05)


def test_the_command(oddsmith, tmp_path):
    (tmp_path / "class.csv").write_text("rolls\n1\n4\n1\n")
    record = oddsmith("compare", "craps", tmp_path / "class.csv", "--json", "--out", tmp_path / "chart.svg").json
    (result,) = record["results"]
    assert (record["trials"], result["name"], result["observed"], result["expected"]) == (3, "rolls", 2, 557 / 165)
    assert "<svg" in (tmp_path / "chart.svg").read_text()


@pytest.mark.parametrize(
    "strategies, said",
    [(None, "perfect play by spy and guards"), ({"spy": "random"}, "random play by spy and perfect play by guards")],
)
def test_a_note_says_what_play_theory_assumes(tmp_path, strategies, said):
    (path := tmp_path / "games.csv").write_text("enters\nyes\nno\n")
    assert compare(Spies(), path, strategies=strategies).notes[0].startswith(f"Theory assumes {said}. ")
