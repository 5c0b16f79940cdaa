import csv
from fractions import Fraction

import openpyxl
import pytest
from making import game

from oddsmith import End, OddsmithError, simulate
from oddsmith._progress import listening
from oddsmith.games import Craps

ODD = game(lambda *_: End(yes=True, no=None, third=Fraction(1, 3), posts=(1, 300), text="=1+1", less=-2, word='é, "b"'))


def read(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_there_is_a_row_for_each_game_under_a_header(tmp_path, name):
    sample = simulate(Craps(), 1234, seed=1, out=tmp_path / name)
    header, *rows = read(tmp_path / name)
    assert header == ["win", "rolls"]
    assert [list(map(int, row)) for row in rows] == [list(row.values()) for row in sample.rows()]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_cells_come_back_as_they_were_meant(tmp_path):
    simulate(ODD, 1, out=tmp_path / "a.csv")
    simulate(ODD, 1, out=tmp_path / "a.xlsx")
    assert read(tmp_path / "a.csv")[1] == ["1", "", str(1 / 3), "1 300", "'=1+1", "-2", 'é, "b"']
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert read(tmp_path / "a.xlsx")[1] == [1, None, pytest.approx(1 / 3), "1 300", "=1+1", -2, 'é, "b"']
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["E2"].data_type == "s"


def test_a_tally_that_turns_up_late_gets_its_column(tmp_path):
    def turn(_, table):
        if table.flip(0.0005):
            table.tally("rare")
        return End(x=1)

    sample = simulate(game(turn), 6000, seed=1, out=tmp_path / "a.csv")
    header, *rows = read(tmp_path / "a.csv")
    assert (header, len(rows), rows[0]) == (["x", "rare"], 6000, ["1", "0"])
    assert sum(int(row[1]) for row in rows) == round(sample.ask("E(rare)").value * 6000) > 0


@pytest.mark.parametrize("name", ["old.csv", "old.xlsx"])
def test_a_failed_or_interrupted_run_leaves_the_old_file(tmp_path, name):
    def interrupt(stage, done, total):
        if done > 500:
            raise KeyboardInterrupt

    path = tmp_path / name
    path.write_text("precious")
    with pytest.raises(OddsmithError, match="ZeroDivisionError"):
        simulate(game(lambda _, table: End(x=1 // (table.roll(2000) - 1))), 50_000, seed=1, out=path)
    with pytest.raises(KeyboardInterrupt), listening(interrupt):
        simulate(Craps(), 10_000, out=path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


@pytest.mark.parametrize(
    ("name", "trials", "told"),
    [
        ("a.xlsx", 1_048_576, "at most 1,048,575"),
        ("a.doc", 1, ".csv or .xlsx"),
        ("no/a.csv", 10**9, "no folder"),
        ("in.csv", 1, "folder"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_simulating(tmp_path, name, trials, told):
    (tmp_path / "in.csv").mkdir()
    with pytest.raises(OddsmithError, match=told):
        simulate(Craps(), trials, out=tmp_path / name)


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "  =1+1", "\tx"])
def test_no_text_in_a_csv_file_can_start_a_formula(text, tmp_path):
    simulate(game(lambda *_: End(text=text)), 1, seed=1, out=tmp_path / "a.csv")
    assert read(tmp_path / "a.csv")[1] == [f"'{text}"]
