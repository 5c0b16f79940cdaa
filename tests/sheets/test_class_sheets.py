"""Sheets with more on them than results: boxes, records, examples, parts, strategies and hidden cells."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
import xlsxwriter

from oddsmith import UnclearSheet, compare
from oddsmith._class.comparison import games_from
from oddsmith._files import Upload
from oddsmith._sheets.choices import Choices
from oddsmith._study.engine import Engine
from oddsmith.games import Bingo, Craps, Dice, HorseRace, Marbles, MontyHall, Spinner

GAMES = {
    "die": (Dice(dice=1), None, "total"),
    "craps": (Craps(), None, None),
    "rolls": (Craps(), None, "rolls"),
    "marble": (Marbles(draws=1), None, "first"),
    "horses": (HorseRace(length=1), None, "winner"),
    "spinner": (Spinner(), None, "total"),
    "bingo": (Bingo(size=3, per_column=3), None, None),
    "best": (MontyHall(), None, None),
    "switch": (MontyHall(), {"player": "switch"}, None),
    "any door": (MontyHall(), {"player": "random"}, None),
}


@cache
def engine(game):
    return Engine.of(*GAMES[game][:2])


def read(game, sheet, choices=None):
    """How often each value of the first result came up. In the text of a sheet, " / " ends a line."""
    upload = Upload.of("class.csv", sheet.replace(" / ", "\n").encode())
    games = games_from(engine(game), upload, replace(choices or Choices(), result=GAMES[game][2]))
    counts = Counter()
    for values, count in games.counts.items():
        counts[values[0]] += count
    return dict(counts)


@pytest.mark.parametrize(
    ("game", "sheet", "counts"),
    [
        ("marble", "Colour,Tally,Total / Red,|||| ||,7 / Blue,|||,3", {"red": 7, "blue": 3}),
        ("marble", "Who won,Games / Red,7 / Blue,3", {"red": 7, "blue": 3}),
        ("rolls", "Name,Rolls / Al,2 / Bo,5 / Cy,1 / Shortest,1 / Longest game,5", {2: 1, 5: 1, 1: 1}),
        ("rolls", "Name,How many times we rolled / Al,2 / Bo,5 / Cy,2", {2: 2, 5: 1}),
        ("die", "Data / 3 / 5 / 3", {3: 2, 5: 1}),
        ("die", "Group 4 / 3 / 5 / 3", {3: 2, 5: 1}),
        ("die", "5,6,1 / 3,5,2 / 2,4,1", {1: 2, 2: 2, 3: 1, 4: 1, 5: 2, 6: 1}),
        ("die", "Face,Count,Face,Count / 1,9,4,7 / 2,3,5,2 / 3,8,6,1", {1: 9, 2: 3, 3: 8, 4: 7, 5: 2, 6: 1}),
        ("die", "Face,Count / 1,9 / 2,3 / 6,8 / 9,20", {1: 9, 2: 3, 6: 8}),
        ("die", "Face,Count / 1,9 / 2,3 / 6,8 / Which came up most?,1", {1: 9, 2: 3, 6: 8}),
        ("die", "Augenzahl;1;2;3;4;5;6 / Ist;9;3;8;7;2;1 / Soll;5;5;5;5;5;5", {1: 9, 2: 3, 3: 8, 4: 7, 5: 2, 6: 1}),
        ("craps", "Name,Games,Wins,,Name,Games,Wins / Al,10,4,,Cy,10,6 / Bo,10,5,,,,", {True: 15, False: 15}),
        ("craps", "Name,Games,Wins / Example,10,4 / Al,10,3 / Bo,absent, / Cy,10,6", {True: 9, False: 11}),
        ("craps", "Name,Games,Wins / Blue side,10,4 / Owls,10,5", {True: 9, False: 11}),
        ("die", "1,6,6 / 2,5,5 / 3,6,5 / 1,3,4", {1: 2, 2: 1, 3: 2, 4: 1, 5: 3, 6: 3}),
        ("die", "Al,Cara / 3,6 / 3,2 / 1,6", {1: 1, 2: 1, 3: 2, 6: 2}),
        ("die", "Al,1,2,2,6 / Bo,2,3,4,5 / Cy,5,3,6,5", {1: 1, 2: 3, 3: 2, 4: 1, 5: 3, 6: 2}),
        ("die", "2,5,4 / 4,5,3 / 6,2,1", {1: 1, 2: 2, 3: 1, 4: 2, 5: 2, 6: 1}),
        ("craps", "Name,1,2,3,Wins / Al,W,L,W,2 / Bo,L,L,L,0 / Cy,W,W,L,2", {True: 4, False: 5}),
        ("craps", "Game,Win,Rolls,,Wins,2 / 1,1,1,,Games,3 / 2,0,3,,, / 3,1,2,,,", {True: 2, False: 1}),
        ("horses", "Horse,Races won / Horse 6,3 / Horse 7,5", {6: 3, 7: 5}),
        ("horses", "Race,Horse that won / 1,7 / 2,6 / 3,7 / 4,8", {7: 2, 6: 1, 8: 1}),
        ("spinner", "Team,Section 1,Section 2,Section 3,Section 4 / A,6,4,7,9", {1: 6, 2: 4, 3: 7, 4: 9}),
        ("bingo", "Winner,Calls / Al,4 / Bo,3", {4: 1, 3: 1}),
        ("switch", ",Win,Lose / Stay,9,21 / Switch,19,11", {True: 19, False: 11}),
        ("switch", "Result,Stay,Switch / Win,9,19 / Lose,21,11", {True: 19, False: 11}),
        ("switch", "Plan,Win / stay,no / switch,yes / switch,yes", {True: 2}),
        ("any door", ",Win,Lose / Stay,9,21 / Switch,19,11", {True: 28, False: 32}),
    ],
)
def test_a_sheet_is_read_as_a_person_reads_it(game, sheet, counts):
    assert read(game, sheet) == counts


@pytest.mark.parametrize(
    ("game", "sheet", "question", "games_of_each_offer"),
    [
        ("die", "Nimi,1,2,3 / Aino,2,6,3 / Eero,1,5,2", "line 1 .* may be the headings", [6, 9]),
        ("rolls", "Nom,Rolls / Al,2 / Bo,5 / Cy,2 / Moyenne,3 / Le plus long,5", "line 6 .* may be a total", [3, 4]),
        ("craps", "Name,Games,Wins / Al,20,9 / Bo,10,6 / Cy,5,1 / Di,5,2", "line 2 .* may be a total", [20, 40]),
        ("best", "Strategy,Games,Wins / Stay,30,9 / Switch,30,19", "different ways: stay and switch", []),
        ("best", "Result,Stay,Switch / Win,9,19 / Lose,21,11", "different ways: stay and switch", []),
    ],
)
def test_a_doubtful_sheet_gets_a_question(game, sheet, question, games_of_each_offer):
    with pytest.raises(UnclearSheet, match=question) as asked:
        read(game, sheet)
    assert [sum(read(game, sheet, offer.choices).values()) for offer in asked.value.offers] == games_of_each_offer


def test_a_row_of_one_part_can_be_left_out():
    sheet = "Roll,Result,Roll,Result / 1,4,5,x / 2,4,6,3 / 3,1,7,3 / 4,6,8,2"
    with pytest.raises(UnclearSheet, match="part 2, line 2") as asked:
        read("die", sheet)
    assert read("die", sheet, asked.value.offers[0].choices) == {4: 2, 1: 1, 6: 1, 3: 2, 2: 1}


def test_offers_of_different_results_differ_in_their_words():
    with pytest.raises(UnclearSheet) as asked:
        compare(Marbles(draws=1), Upload.of("class.csv", b"Group,Red,Blue\nA,12,8\nB,13,7\n"))
    assert [offer.words.partition(": ")[2] for offer in asked.value.offers] == [
        "the 12 under “Red” is how many games had first = red",
        "the 12 under “Red” is how many games had last = red",
    ]


@pytest.mark.parametrize("hidden", ["row", "column", None])
def test_hidden_cells_are_read_with_a_note(tmp_path, hidden):
    with xlsxwriter.Workbook(tmp_path / "class.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["Name", "Games", "Wins"], ["Al", 10, 4], ["Bo", 10, 6]]):
            sheet.write_row(at, 0, row)
        sheet.set_row(2, 20, None, {"hidden": hidden == "row"})
        sheet.set_column(0, 0, 20, None, {"hidden": hidden == "column"})
    found = compare(Craps(), tmp_path / "class.xlsx")
    assert found.trials == 20
    assert any("hidden rows or columns" in note for note in found.notes) == bool(hidden)


def test_the_first_games_are_written_as_their_cells_are(oddsmith, tmp_path):
    (tmp_path / "class.csv").write_text("rolls\n1e99\n500.5\n3\n")
    out = " ".join(oddsmith("compare", "craps", tmp_path / "class.csv").out.split())
    assert "First games: rolls = 1e+99 (line 2); rolls = 500.5 (line 3)" in out


def test_a_question_about_the_result_says_what_the_names_mean():
    with pytest.raises(UnclearSheet, match="Here total means “The dice added up”"):
        compare(Dice(), Upload.of("class.csv", b"Face,Count\n2,9\n3,11\n"))
