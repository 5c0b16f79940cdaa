"""Sheets as teachers lay them out. In the text of a sheet, " / " ends a line."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from oddsmith import UnclearSheet
from oddsmith._class.comparison import games_from
from oddsmith._files import Upload
from oddsmith._sheets.choices import Choices
from oddsmith._sheets.games import ABSENT
from oddsmith._study.engine import Engine
from oddsmith.games import Cards, Coins, Craps, Dice, HorseRace, Marbles, MontyHall, Spinner

GAMES = {
    "die": (Dice(dice=1), "total"),
    "dice": (Dice(), "total"),
    "dice, unnamed": (Dice(), None),
    "craps": (Craps(), None),
    "rolls": (Craps(), "rolls"),
    "win": (Craps(), "win"),
    "coin": (Coins(coins=1), "heads"),
    "coin, unnamed": (Coins(coins=1), None),
    "coins": (Coins(), "heads"),
    "marble": (Marbles(draws=1), "first"),
    "horses": (HorseRace(), "winner"),
    "card": (Cards(draws=1), "card1"),
    "doors": (MontyHall(), None),
    "spinner": (Spinner(), "total"),
}


@cache
def engine(game):
    return Engine.of(GAMES[game][0])


def read(game, sheet, choices=None):
    """How often each value of the sheet's first result came up."""
    choices = choices or Choices()
    upload = Upload.of("class.csv", sheet.replace(" / ", "\n").encode())
    games = games_from(engine(game), upload, replace(choices, result=choices.result or GAMES[game][1]))
    at = next(at for at in range(len(games.names)) if any(values[at] is not ABSENT for values in games.counts))
    counts = Counter()
    for values, count in games.counts.items():
        counts[values[at]] += count
    counts.pop(ABSENT, None)
    return dict(counts)


def table(header, *columns):
    return " / ".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


FACES, SEEN, FIRST, SECOND = range(1, 7), [7, 12, 9, 5, 14, 13], [3, 8, 4, 1, 7, 7], [4, 4, 5, 4, 7, 6]
TALLY = dict(zip(FACES, SEEN, strict=True))
ROLLED = [2, 6, 6, 1, 3, 5, 2, 4, 6]
NUMBERS = range(1, len(ROLLED) + 1)
STEPS = " / ".join(f"{step}. Roll, then write down what you got" for step in range(1, 70))


@pytest.mark.parametrize(
    "sheet",
    [
        table("Face,How often we got it", FACES, SEEN),
        table("Number on the die,What we found", FACES, SEEN),
        table("Roll,Frequency", FACES, SEEN),
        table("Roll,Number", FACES, SEEN),
        table("No.,Freq", FACES, SEEN),
        table("Score,Number of rolls", FACES, SEEN),
        table("Number rolled,Times rolled", FACES, SEEN),
        table("Augenzahl,Anzahl", FACES, SEEN).replace(",", ";"),
        table("Грань,Сколько раз", FACES, SEEN),
        table("Silmäluku,Kpl", FACES, SEEN),
        table("目,回数", FACES, SEEN),
        table("Face,Total", FACES, SEEN),
        table("Frequency,Face", SEEN, FACES),
        table("Face,Count", [5, 6, 2, 3, 1, 4], sorted(SEEN, reverse=True)),
        table("Face,Count", ["One", "Two", "Three", "Four", "Five", "Six"], SEEN),
        table("Face,Count", "⚀⚁⚂⚃⚄⚅", SEEN),
        table("Face,Tally,Frequency", FACES, ["|" * count for count in SEEN], SEEN),
        table("Face,Tally", FACES, ["I" * count for count in SEEN]),
        table("Face,Expected,Observed", FACES, [10] * 6, SEEN),
        table("Face,My prediction,What happened", FACES, [9, 11, 10, 10, 8, 12], SEEN),
        table(
            "Face,Frequency,Cumulative frequency,Relative frequency", FACES, SEEN, [7, 19, 28, 33, 47, 60], [0.1] * 6
        ),
        table("Face;Effectif;Fréquence".replace(";", ","), FACES, SEEN, [0.12, 0.2, 0.15, 0.08, 0.23, 0.22]),
        table("x,f,fx", FACES, SEEN, [face * count for face, count in TALLY.items()]),
        table("Face,Us,Should be", FACES, SEEN, [10] * 6),
        table("Face,Group 1,Group 2", FACES, FIRST, SECOND),
        table("Group A,Group B,Face", FIRST, SECOND, FACES),
        table("Face,Group A,Group B", FACES, FIRST, SECOND),
        table("Face,Class 1,Class 2,Class", FACES, FIRST, SECOND, SEEN),
        table("Face,Our group", FACES, SEEN),
        table("Face,Ana,Ben", FACES, FIRST, SECOND),
        table("Face,Class 7A,Class 7B", FACES, FIRST, SECOND),
        table("Face,Trial 1,Trial 2", FACES, FIRST, SECOND),
        table("Face,Count A,Count B", FACES, FIRST, SECOND),
        table("Our experiment / ,Ana", FACES, SEEN),
        table("Face,A,B,C,D,E,F", FACES, FIRST, *[[0] * 6] * 4, SECOND),
        table("Group,A,B,", FACES, FIRST, SECOND, SEEN),
        table(",Ana,Ben", FACES, FIRST, SECOND),
        table("Face,Ana,Ben,Total", FACES, FIRST, SECOND, SEEN) + " / Total,30,30,60",
        table("Face,Ana,Ben,Both of us", FACES, FIRST, SECOND, SEEN) + " / ,30,30,60",
        table("Cara,Grupo 1,Grupo 2,Total", FACES, FIRST, SECOND, SEEN) + " / Entre todos,30,30,60",
        table("Group,Face,Count", "AAAAAABBBBBB", [*FACES, *FACES], FIRST + SECOND),
        table("Face,Count", FACES, FIRST) + " / Total,30 /  / " + table("Face,Count", FACES, SECOND) + " / Total,30",
        table("Dice lab, / Period,3 / Number of rolls:,60 / , / Face,Count", FACES, SEEN) + " / Mean,3.8",
        table(STEPS + " / Face,Count", FACES, SEEN),
        table("Face Count", FACES, SEEN).replace(",", " "),
        table("Our die", FACES, SEEN),
        "Group,1,2,3,4,5,6 / A,3,8,4,1,7,7 / B,4,4,5,4,7,6",
        "Our die,,,,,, / ,Face,,,,, / Name,1,2,3,4,5,6 / Ana,3,8,4,1,7,7 / Ben,4,4,5,4,7,6",
        "Group,1,2,3,4,5,6,Total / A,3,8,4,1,7,7,30 / B,4,4,5,4,7,6,30 / Total,7,12,9,5,14,13,60",
        "Group,1,2,3,4,5,6 / 1,3,8,4,1,7,7 / 2,4,4,5,4,7,6 / ,7,12,9,5,14,13",
        "Group,1,2,3,4,5,6 / Room 12,7,12,9,5,14,13 / A,3,8,4,1,7,7 / B,4,4,5,4,7,6",
        "Gruppe;1;2;3;4;5;6 / A;3;8;4;1;7;7 / B;4;4;5;4;7;6 / Erwartet;10;10;10;10;10;10",
        "Name,Ones,Twos,Threes,Fours,Fives,Sixes / Ana,3,8,4,1,7,7 / Ben,4,4,5,4,7,6",
        "Name,1s,2s,3s,4s,5s,6s / Ana,3,8,4,1,7,7 / Ben,4,4,5,4,7,6",
        "Name,Face 1,Face 2,Face 3,Face 4,Face 5,Face 6 / Ana,3,8,4,1,7,7 / Ben,4,4,5,4,7,6",
        "Name,Number of 1s,Number of 2s,Number of 3s,Number of 4s,Number of 5s,Number of 6s / Ana,7,12,9,5,14,13",
        "Face,1,2,3,4,5,6 / How often,7,12,9,5,14,13",
        "Face,1,2,3,4,5,6,Total / Frequency,7,12,9,5,14,13,60 / Percent,12,20,15,8,23,22,100",
        "Face,1,2,3,4,5,6 / Ana,3,8,4,1,7,7 / Ben,4,4,5,4,7,6",
        "1,2,3,4,5,6 / 7,12,9,5,14,13",
    ],
)
def test_a_tally_of_one_die(sheet):
    assert read("die", sheet) == TALLY


@pytest.mark.parametrize(
    "sheet",
    [
        table("Roll number,Result", NUMBERS, ROLLED),
        table("Roll,Number", NUMBERS, ROLLED),
        table("Trial,Roll", NUMBERS, ROLLED),
        table("#,What I got", NUMBERS, ROLLED),
        table("No,Die", NUMBERS, ROLLED),
        table("Wurf,Augenzahl", NUMBERS, ROLLED),
        table("Heitto,Silmäluku", NUMBERS, ROLLED),
        table("Rolls,Score", NUMBERS, ROLLED),
        table("Roll,Total", NUMBERS, ROLLED),
        table("Result,Trial", ROLLED, NUMBERS),
        table("Our die", NUMBERS, ROLLED),
        table("Roll,Result,Running total", NUMBERS, ROLLED, [2, 8, 14, 15, 18, 23, 25, 29, 35]),
        table("Group,Roll,Result", [1, 1, 1, 1, 1, 2, 2, 2, 2], [1, 2, 3, 4, 5, 1, 2, 3, 4], ROLLED),
        table("Trial,Result", NUMBERS, ROLLED) + " / ,35",
        table("Trial,Result", NUMBERS, ROLLED) + " / Added up,35",
        table("Trial,Result", NUMBERS, ROLLED) + " / Average,3.9 / Well done to you all!",
        table("Result", ROLLED) + " / 35",
        table(STEPS + " / Result", ROLLED),
        table(STEPS, ROLLED),
        "Trial,Ana,Ben,Cy / 1,2,1,2 / 2,6,3,4 / 3,6,5,6",
        "Trial,Result,,Trial,Result / 1,2,,6,5 / 2,6,,7,2 / 3,6,,8,4 / 4,1,,9,6 / 5,3,,,",
        "Name,Roll 1,Roll 2,Roll 3,Total / Ana,2,6,6,14 / Ben,1,3,5,9 / Cy,2,4,6,12",
        "Name,1st,2nd,3rd / Ana,2,6,6 / Ben,1,3,5 / Cy,2,4,6",
        "Roll number,1,2,3,4,5,6,7,8,9 / Result,2,6,6,1,3,5,2,4,6",
        "Name,1,2,3,4,5,6,7,8,9 / Ana,2,6,6,1,3,5,2,4,6",
        "1,2,3,4,5,6,7,8,9 / 2,6,6,1,3,5,2,4,6",
        "2 6 6 / 1 3 5 / 2 4 6",
        "My rolls / 2 6 6 / 1 3 5 / 2 4 6",
        "Ana: 2 6 6 1 / Ben: 3 5 2 4 6",
    ],
)
def test_each_roll_of_one_die(sheet):
    assert read("die", sheet) == Counter(ROLLED)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Games,Wins / Ana,5,1 / Ben,10,1 / Cy,5,0 / Di,5,1",
        "Games,Wins / 5,1 / 10,1 / 5,0 / 5,1",
        "Name,Games played,Games won / Ana,15,2 / Ben,10,1",
        "Name,Won,Out of / Ana,2,15 / Ben,1,10",
        "Name,Won,Played / Ana,1,5 / Ben,1,10 / Cy,0,5 / Di,1,5",
        "Name,Wins out of 5 / Ana,1 / Ben,0 / Cy,0 / Di,2 / Ed,0",
        "Name,Wins / Ana,2/15 / Ben,1 of 10",
        "Name,Games,Losses / Ana,15,13 / Ben,10,9",
        "Name,Games,Wins,Losses,Win % / Ana,15,2,13,13 / Ben,10,1,9,10",
        "Name,Wins,Losses,Total / Ana,2,13,15 / Ben,1,9,10 / Total,3,22,25",
        "Name,Games,Wins,Rolls / Ana,15,2,51 / Ben,10,1,30",
        "Name;Spiele;Gewonnen / Ana;15;2 / Ben;10;1 / Insgesamt;25;3",
        "Nom;Parties jouées;Parties gagnées / Ana;15;2 / Ben;10;1",
        "Имя,Игр,Побед / Аня,15,2 / Боря,10,1 / Итого,25,3",
        "Name,Games,Wins / Ana,15,2 / Ben,10,1 / ,25,3",
        "Name,Games,Wins / Ana,15,2 / Ben,10,1 / Whole class,25,3",
        "Name,Games,Wins / Ana,10,2 / Ben,10,1 / Cy,5,0 / Room 12,25,3",
        "Name,Games,Wins / Room 12,25,3 / Ana,10,2 / Ben,10,1 / Cy,5,0",
        "Games,Wins / 10,2 / 10,1 / 5,0 / 25,3",
        "Name,Games,Wins / Ana,5,1 / Ben,5,1 / Red total,10,2 / Cy,5,0 / Di,10,1 / Blue total,15,1 / ,25,3",
        "Name,Games,Wins / Ana,15,2 / Ben,10,1 / Absent,, / Class average,12.5,1.5",
        "Name,Ana,Ben / Games,15,10 / Wins,2,1",
        "Outcome,Ana,Ben / Win,2,1 / Lose,13,9",
        "Win,Count / 1,3 / 0,22",
        "Wins,3 / Losses,22",
        "Games,25 / Wins,3",
        "Name,N,Won / Ana,15,2 / Ben,10,1",
        "Period 3 / Name,Games,Wins / Ana,25,3",
        "No.,Win? / " + " / ".join(f"{game},{'LW'[game % 7 == 0]}" for game in range(1, 26)),
        "Wins: 3 / Losses: 22",
        "Game,Win,Lose / " + " / ".join(f"{game},x," if game % 7 == 0 else f"{game},,x" for game in range(1, 26)),
        "Games,Win / " + " / ".join(f"{game},{int(game % 7 == 0)}" for game in range(1, 26)),
        "Game,Win / " + " / ".join(f"{game},{int(game % 7 == 0)}" for game in range(1, 26)) + " / ,3",
        "Name,Result / Ana,LLLWLLLLLLWL / Ben,LLLLLWLLLLLLL",
    ],
)
def test_three_wins_in_twenty_five_games(sheet):
    assert read("craps", sheet) == read("win", sheet) == {True: 3, False: 22}


@pytest.mark.parametrize(
    ("game", "sheet", "counts"),
    [
        ("coin", "Toss / H / T / h / Heads / tails", {1: 3, 0: 2}),
        ("coin", "Heads / Tails / Heads", {1: 2, 0: 1}),
        ("coin", "Wurf;Ergebnis / 1;Kopf / 2;Zahl / 3;Kopf", {1: 2, 0: 1}),
        ("coin", "Lancer;Résultat / 1;Pile / 2;Face / 3;Face", {1: 2, 0: 1}),
        ("coin", "HTTHH / THH", {1: 5, 0: 3}),
        ("coin", "H T T H H", {1: 3, 0: 2}),
        ("coin", "Name,1,2,3 / Ana,H,T,H / Ben,T,T,H", {1: 3, 0: 3}),
        ("coin", "Side,Count / Heads,12 / Tails,8", {1: 12, 0: 8}),
        ("coin", "Side,H,T / Total,12,8", {1: 12, 0: 8}),
        ("marble", "Our bag / Colour,Red,Blue / How many we got,12,8", {"red": 12, "blue": 8}),
        ("coin", "Heads,12 / Tails,8", {1: 12, 0: 8}),
        ("coin", "Heads,Tails / 12,8", {1: 12, 0: 8}),
        ("coin", "Name,H,T / Ana,7,3 / Ben,5,5", {1: 12, 0: 8}),
        ("coin", "Name,Tosses,Heads / Ana,10,7 / Ben,10,5", {1: 12, 0: 8}),
        ("coin", "Name,Heads in 10 tosses / Ana,7 / Ben,5", {1: 12, 0: 8}),
        ("coin, unnamed", "Name,Heads,Tails,Total / Ana,7,3,10 / Ben,5,5,10", {1: 12, 0: 8}),
        ("coins", "Trial,Outcome / 1,HHT / 2,TTT / 3,HTH", {2: 2, 0: 1}),
        ("coins", "Outcome,Count / HHH,2 / HHT,3 / THH,1 / TTT,4", {3: 2, 2: 4, 0: 4}),
        ("coins", "Group,0 heads,1 head,2 heads,3 heads / A,1,3,3,1 / B,2,2,3,1", {0: 3, 1: 5, 2: 6, 3: 2}),
        ("coins", "Heads,Ana,Ben / 0,1,2 / 1,3,2 / 2,3,3 / 3,1,1", {0: 3, 1: 5, 2: 6, 3: 2}),
        ("coins", "Name,Heads,Tails / Ana,2,1 / Ben,0,3", {2: 1, 0: 1}),
        ("marble", "Colour,How many / Red,12 / blue,8", {"red": 12, "blue": 8}),
        ("marble", "Group,Red,Blue / A,7,3 / B,5,5", {"red": 12, "blue": 8}),
        ("marble", "Draw,Colour / 1,Red / 2,Blue / 3,Red", {"red": 2, "blue": 1}),
        ("spinner", "Section,Landed / 1,9 / 2,6 / 3,8 / 4,7", {1: 9, 2: 6, 3: 8, 4: 7}),
        ("horses", "Horse,Races won / 5,3 / 6,5 / 7,9", {5: 3, 6: 5, 7: 9}),
        ("card", "Card / QH / 10S / 2C", {"QH": 1, "10S": 1, "2C": 1}),
        ("craps", "Name,Rolls / Ana,9 / Ben,2 / Max,9 / Min,2", {9: 1, 2: 1}),
        ("craps", "Name,Rolls / Ana,9 / Max,2", {9: 1, 2: 1}),
        ("die", "1: 4 / 2: 0 / 3: 1 / 4: 9 / 5: 8 / 6: 7", {1: 4, 3: 1, 4: 9, 5: 8, 6: 7}),
        ("die", "| Face | Count | / |---|---| / | 1 | 9 | / | 2 | 8 |", {1: 9, 2: 8}),
        ("doors", "Pupil,Tries,Wins / Ana,10,7 / Ben,10,6", {True: 13, False: 7}),
        ("dice", "Trial,Red,Blue,Total / 1,3,4,7 / 2,2,2,4 / 3,6,5,11", {7: 1, 4: 1, 11: 1}),
        ("dice", "Trial,Red,Blue,Together / 1,3,4,7 / 2,2,2,4 / 3,6,5,11", {7: 1, 4: 1, 11: 1}),
        ("dice", "Name,Sum / Ana,3 / Ben,4 / Cy,7", {3: 1, 4: 1, 7: 1}),
        ("dice", "Group,2,3,4,5,6,7 / A,2,3,4,5,6,9", {2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 9}),
        ("dice, unnamed", "Sum,A,B / 5,2,3 / 6,3,3 / 7,4,2 / 8,2,2 / 9,2,3", {5: 5, 6: 6, 7: 6, 8: 4, 9: 5}),
        ("dice, unnamed", "Total,5,6,7,8,9 / Ana,2,3,4,2,1 / Ben,3,3,2,2,0", {5: 5, 6: 6, 7: 6, 8: 4, 9: 1}),
        ("craps", "Rolls,Games / 1,12 / 2,7 / 3,4", {1: 12, 2: 7, 3: 4}),
        ("craps", "Games,Rolls / 1,4 / 2,1 / 3,1 / 4,7", {4: 1, 1: 2, 7: 1}),
        ("craps", "Name,Rolls / Ana,1 / Ben,1 / Cy,2", {1: 2, 2: 1}),
        ("craps", "Name,Rolls / Ana,9 / Ben,12 / Cy,8 / Di,11 / ,40", {9: 1, 12: 1, 8: 1, 11: 1}),
        ("craps", "pupil,rolls,rule: sides / Ana,3,6 / Ben,not recorded,6 / Cy,5,8", {3: 1}),
    ],
)
def test_other_games(game, sheet, counts):
    assert read(game, sheet) == counts


@pytest.mark.parametrize(
    ("game", "sheet", "answers"),
    [
        ("die", ",1,2,3,4,5,6 / A,2,2,1,4,6,5 / B,4,2,6,3,3,1", [39, 12]),
        ("die", table("Roll,Ana", FACES, [2, 5, 3, 3, 6, 1]), [20, 6]),
        ("die", table("Roll,Ana,Ben", FACES, [2, 5, 3, 3, 6, 1], [4] * 5 + [1]), [41, 12]),
        ("die", table("Face,My count,Class count", FACES, FIRST, SEEN), [90, 30, 60]),
        (
            "die",
            "Roll,Result,,Face,Count / 1,2,,1,0 / 2,2,,2,2 / 3,5,,3,0 / 4,4,,4,1 / 5,6,,5,1 / 6,6,,6,2",
            [25, 6, 6],
        ),
        ("dice", "Trial,Red,Blue / 1,1,4 / 2,2,1 / 3,6,5 / 4,1,3", [8, 4, 4]),
        ("dice", "3,4 / 5,6 / 2,2 / 4,4 / 6,3 / 1,5 / 3,3 / 2,6", [16, 8, 8]),
        ("die", table("Face,Me,Partner", FACES, FIRST, SECOND), [60, 30, 30, 6]),
        ("die", table("Face,After 30,After 60", FACES, FIRST, SEEN), [90, 30, 60]),
        ("die", " / Group B / ".join(table("Face,Count", FACES, each) for each in (FIRST, SECOND, SEEN)), [60, 120]),
        ("coin", "Tosses,Heads / 10,6 / 20,11 / 50,24 / 100,52", [100, 180]),
        ("craps", "Name,Rolls / Ana,9 / Ben,2 / Cy,4 / ,5", [3, 4]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,6 / Total,20,10 / Last year,200,99", [20, 220]),
        ("craps", "Name,Games,Wins / Ana,1,0 / Ben,2,1 / Cy,3,0 / Di,4,1 / Ed,5,1", [15, 5]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,-", [20, 10]),
        ("rolls", "Name,Point,Length / Ana,8,2 / Ben,6,5 / Cy,9,3", [6, 3, 3]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,6 / Cy,20,10", [20, 40]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,6 / Cy,10,5 / Room 12,30,14", [30, 60]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,6 / ,30,15", [20, 50]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10, / Cy,10,5", [30, 20]),
        ("craps", "Name,Wins,Losses / Ana,4,6 / Ben,7,", [17, 10]),
        ("craps", "Games,Wins / 10,4 / 20,11 / 30,14 / 40,21", [40, 100]),
        ("craps", "Game,Win / 1,yes / 2, / 3,yes / 4, / 5,", [5, 2]),
        ("craps", "Game,Win / 1,x / 2, / 3,x / 4, / 5,", [5, 2]),
        ("craps", "Win / 1 /  /  / 1 / 1", [5, 3]),
        ("craps", "Win,Rolls / 1,3 / ,2 / 1,1", [3, 2]),
        ("win", "Name,Game 1,Game 2,Game 3 / Ana,✓,,✓ / Ben,,✓,", [6, 3]),
        ("win", "Nimi,Pelit,Voitot / Ana,10,4 / Ben,10,7", [20, 20]),
        ("craps", "Name,Games,Rolls / Ana,10,34 / Ben,10,29", [20, 2]),
        ("craps", "Name,Games,Wins / Ana,10,4 / Ben,10,#DIV/0!", [10]),
    ],
)
def test_two_plausible_readings_get_a_question_and_each_answer_settles_it(game, sheet, answers):
    with pytest.raises(UnclearSheet) as asked:
        read(game, sheet)
    assert [sum(read(game, sheet, offer.choices).values()) for offer in asked.value.offers] == answers


@pytest.mark.parametrize(
    ("game", "sheet", "told"),
    [
        (
            "coins",
            "Toss / H / T / H",
            "line 2, column “Toss”: 'H' shows 1 coin, but with these rules heads goes up to 3",
        ),
        ("craps", "Rolls / 3 / 1e400", "line 3, column “Rolls”: '1e400' is too large"),
        ("craps", "Rolls / 3 / " + "9" * 5000, "line 3"),
        ("craps", "Rolls / 3 / #N/A", "line 3, column “Rolls”: '#N/A' is a spreadsheet's error"),
        ("craps", "Name,Games,Wins / Ana,10,12 / Ben,10,3", "line 2, column “Wins”: '12' is more than the 10 games"),
        ("craps", "Name,Games,Wins", "has no games"),
        ("craps", "Name,Wins / Ana,4 / Ben,6", "how many games"),
        ("craps", "pupil,rolls,rule: sides / Ana,3,8", "--set sides=8"),
        ("die", table("Face,Percent", FACES, [20, 15, 15, 20, 10, 20]), "do not say how many games"),
        ("die", "Face,Tally / 1,11 / 2,1111", "could be a number or a tally's strokes"),
        ("die", "Face,Count / 1,4 / 2,5 / Face,Expected / 1,4 / 2,4", "line 4"),
        ("die", table("Frequency", SEEN), "no column of total"),
    ],
)
def test_what_cannot_be_read_is_named(game, sheet, told):
    with pytest.raises(UnclearSheet) as asked:
        read(game, sheet)
    assert told in str(asked.value)
