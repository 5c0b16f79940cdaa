"""The verb, the command and the lab's button; the model's tables; refusals; and reading a workbook back."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import openpyxl
import pytest
from living_workbooks import Workbook, formulas_in
from secret_classics import table_game

from oddsmith import (
    Budget,
    End,
    Game,
    OddsmithError,
    Question,
    ask,
    check,
    compare,
    export,
    games,
    hook,
    load,
    maximize,
)
from oddsmith._export.model import Order, model_of
from oddsmith._progress import listening
from oddsmith._study.engine import Engine
from oddsmith._web.pupils_link import Offered, PupilsLink
from oddsmith.workbooks import Column, Formula, Sheet, Square
from oddsmith.workbooks import Workbook as OwnWorkbook

FULL_HOUSE = """Game: Full house
Deck pack
Draw 5 from pack as hand
If most alike in ranks of hand is 3 and kinds in ranks of hand is 2: Win
Lose
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "game.xlsx"


def chances_of_places(tables):
    """Play the tables as their docstring says, in fractions."""
    chances = {0: Fraction(1)}
    for _ in tables.steps:
        before, chances = chances, Counter()
        for place, chance in before.items():
            if place >= len(tables.positions):
                chances[place] += chance
                continue
            _, dice, sides, moves = tables.positions[place]
            for faces in product(range(1, sides + 1), repeat=dice):
                (move,) = [move for move in moves if move.low <= sum(faces) <= move.high]
                chances[move.to] += chance / sides**dice
    return chances


def test_craps_gets_just_enough_steps():
    _, tables = model_of(Order(Engine.of(games.Craps())))
    cut_off = sum(chance for place, chance in chances_of_places(tables).items() if place < len(tables.positions))
    steps = len(tables.steps)
    assert cut_off == ask(games.Craps(), f"P(rolls > {steps})").fraction == pytest.approx(tables.cut_off)
    assert cut_off < Fraction(1, 10**6) <= ask(games.Craps(), f"P(rolls > {steps - 1})").fraction


def test_a_sheet_that_is_too_large_plays_its_smaller_game_and_says_so(tmp_path):
    (sheet := tmp_path / "full.odds").write_text(FULL_HOUSE)
    model, tables = model_of(Order(Engine.of(load(sheet)()), ["P(win)"]))
    ((_, _, sides, moves),) = tables.positions
    wins = sum(move.high - move.low + 1 for move in moves if tables.places[move.to].fields["win"])
    assert Fraction(wins, sides) == Fraction(6, 4165) and "chances are the same" in model.notes[0]


class Weighted(Game):
    WEIGHTS = {"a": 1, "b": 2, "c": 700, "d": 1, "e": 1, "f": 1000, "g": 23}

    def turn(self, state, table):
        return End(letter=table.pick(self.WEIGHTS))


def test_a_chance_that_is_too_fine_for_one_die_takes_more_rolls_and_stays_exact(monkeypatch):
    monkeypatch.setattr("oddsmith._export.table_maker.MOST_SIDES", 10)
    _, tables = model_of(Order(Engine.of(Weighted())))
    assert max(position.sides for position in tables.positions) <= 10
    chances = {tables.places[place].fields["letter"]: chance for place, chance in chances_of_places(tables).items()}
    assert chances == {letter: Fraction(weight, 1728) for letter, weight in Weighted.WEIGHTS.items()}


def test_a_hundred_coins_fit(tmp_path, out):
    (sheet := tmp_path / "many.odds").write_text("Flip coin 100 times as sides\nSet score to count of heads in sides")
    row = Workbook(export(sheet, out, "E(score)", trials=100).path).questions["E(score)"]
    assert row["As a fraction"] == "50" and row["Estimate"] == pytest.approx(50, abs=2)


class Dare(Game):
    """It has endlessly many positions."""

    goal = maximize("points")

    def start(self, table):
        return 0

    def turn(self, points, table):
        if table.choose("player", ["flip", "stop"]) == "stop":
            return End(points=points)
        return points + 1 if table.flip() else End(points=0)


def test_theory_soon_gives_up_on_endlessly_many_positions(out, monkeypatch):
    def listen(stage, done, total):
        assert stage != "Listing positions" or done < 5_000

    monkeypatch.setattr("oddsmith._export.model._MOST_STATES", 500)
    with listening(listen):
        with pytest.raises(OddsmithError, match="perfect play has too many positions"):
            export(Dare(), out)
        export(Dare(), out, "E(points)", trials=5, strategies={"player": "random"})
    assert Workbook(out).questions["E(points)"]["Theory is"] == "not known"


class Sized(Game):
    def turn(self, state, table):
        face = table.roll(4)
        return End(face=face, size=face if face > 2 else None)


@pytest.mark.parametrize(
    ("question", "chances"),
    [("Max(size)", {3: "1/2", 4: "1/2"}), ("pay 0.4, win 1.4 if face = 4", {-0.4: "3/4", 1: "1/4"})],
)
def test_the_histogram_sets_the_same_games_against_theory(out, question, chances):
    (table,) = Workbook(export(Sized(), out, question, trials=50).path).tables
    assert {row["Value"]: row["As a fraction"] for row in table} == chances
    assert sum(row["Share of the games"] for row in table) == pytest.approx(1)


def test_a_thousand_games_of_craps(oddsmith, out):
    done = oddsmith("export", "craps", "--out", out, "--json").json
    assert done == {"file": str(out), "trials": 1000, "questions": [q.text for q in games.Craps.questions], "notes": []}
    assert out.stat().st_size < 10**6
    row = Workbook(out).questions["P(win)"]
    assert (row["In words"], row["As a fraction"], row["Theory is"]) == ("The chance that you win", "244/495", "exact")
    assert row["Theory"] == pytest.approx(244 / 495) and row["Gap"] == pytest.approx(abs(row["Estimate"] - 244 / 495))
    assert row["Gap that chance explains"] == pytest.approx(1.96 * (244 * 251 / 1000) ** 0.5 / 495)


def test_the_seed_decides_the_file(out):
    first, again, other = (export(games.Coins(), out, trials=20, seed=seed).path.read_bytes() for seed in (1, 1, 2))
    assert first == again != other


def test_only_an_exact_answer_is_called_exact(out):
    export(games.Ladders(squares=30), out, ["E(turns)", "Max(turns)"], trials=5, budget=Budget(work=1))
    book = Workbook(out)
    mean, most = book.questions.values()
    assert (mean["Theory is"], mean["As a fraction"], most["Theory"]) == ("rounded", "", "infinite")
    assert "exact" not in {row["Theory is"] for row in book.tables[0]}


def test_a_table_of_many_values_has_spans_that_agree_with_theory(out):
    game = games.Numbers(high=30)
    export(game, out, "Dist(total)", trials=5)
    (table,) = Workbook(out).tables
    assert table[2]["Value"] == "6–7" and sum(row["Theory"] for row in table) == pytest.approx(1)
    assert table[2]["As a fraction"] == str(ask(game, "P(6 <= total <= 7)").fraction)


class Stuck(Game):
    def start(self, table):
        return "fresh"

    def turn(self, state, table):
        return End(win=True) if table.flip() and state == "fresh" else "stuck"


class Cased(Game):
    def turn(self, state, table):
        return End(letter=table.pick("aA"))


class Fine(Game):
    def turn(self, state, table):
        return End(win=table.flip(Fraction(1, 2**31 - 1)))


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (games.RowCall(), {}, r"too large to export.*Lower size \(now 4\)"),
        (games.Cards(draws=5), {"questions": "P(card1 = card2 or card3 = card4)"}, r"Lower draws \(now 5\)"),
        (games.Collector(kinds=80), {}, r"more than 800 rolls. Lower kinds \(now 80\)"),
        (games.Bingo(cards=500), {}, r"Lower cards \(now 500\)"),
        (games.Craps(), {"trials": 10**6}, r"at most 14,"),
        (games.Craps(), {"trials": 0}, "1 or more"),
        (games.Craps(), {"questions": "P(wim)"}, "win"),
        (games.Craps(), {"questions": "P(rolls)"}, "yes or"),
        (games.Craps(), {"questions": "E(1 / (rolls - 1))"}, "divides by zero"),
        (games.Craps(), {"questions": Question("P(win)", rules={"sides": 8})}, "rules, a position or strategies"),
        (games.Marbles(), {"questions": "E(first)"}, "not a number"),
        (games.Dice(dice=6), {"questions": "P(die1 / die2 > die3 / die4 + die5 / die6)"}, "table of cases"),
        (Fine(), {}, "simpler chances"),
        (Stuck(), {}, "never ends"),
        (Cased(), {"questions": 'P(letter = "a")'}, "could mix up"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_old_file(out, game, arguments, message):
    out.write_text("old")
    with pytest.raises(OddsmithError, match=message):
        export(game, out, **arguments)
    assert out.read_text() == "old"


def test_the_ending_chooses_the_writer(oddsmith, tmp_path):
    done = oddsmith("export", "craps", "--out", tmp_path / "craps.csv")
    assert done.code == 2 and "must end in" in done.err and ".xlsx" in done.err


def test_compare_never_takes_the_simulated_games_for_a_class(out, tmp_path):
    export(games.Craps(), out, trials=30)
    with pytest.raises(OddsmithError, match="no games of a class"):
        compare(games.Craps(), out)
    (saved := tmp_path / "games.csv").write_text(
        "\n".join(",".join(map(str, row)) for row in Workbook(out).sheets["Games"]), encoding="utf-8"
    )
    with pytest.raises(OddsmithError, match="no games of a class"):
        compare(games.Craps(), saved)


def test_compare_reads_a_class_whatever_the_sheets_are_called(out):
    export(games.Marbles(), out, trials=30)
    book = openpyxl.load_workbook(out)
    assert book["Games"]["A3"].value == "Oddsmith made this sheet. It holds no real games."  # A stored format.
    book["Class"].title, book["Games"].title = "Year 7", "Class"
    for row in ([2, 0, "red", "red"], [1, 1, "blue", "red"]):
        book["Year 7"].append(row)
    book.save(out)
    found = compare(games.Marbles(), out)
    assert found.trials == 2 and dict(found[2].counts) == {"red": 1, "blue": 1} and not found.warnings


class Highest(Game):
    formula: str = "MAX({first}:{second})"
    sheet: str = "Dice"

    def turn(self, state, table):
        return End(high=max(table.dice(2)))

    @hook
    def workbook(self):
        dice = [Column(name, "RANDBETWEEN(1,6)") for name in ("first", "second")]
        shown = [["=The dice", Square(Formula("={first}"), "IF({first}={high},2,0)")]]
        return OwnWorkbook([*dice, Column("high", self.formula, range(1, 7))], [Sheet(self.sheet, shown)])


def test_a_users_game_can_bring_its_own_workbook(out):
    export(Highest(), out, "P(high is prime)", trials=50)
    book = Workbook(out)
    rows = list(map(dict, book.games))
    assert all(row["high"] == max(row["first"], row["second"]) for row in rows)
    assert book.questions["P(high is prime)"]["Estimate"] == sum(row["high"] in (2, 3, 5) for row in rows) / 50
    assert book.sheets["Dice"][4][:2] == ["=The dice", rows[0]["first"]]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"formula": "MIN({first}:{second})"}, "do not agree with theory"),
        ({"formula": "{first}+{second}"}, "not among its `values`"),
        ({"formula": "XLOOKUP({first})"}, "column 'high'.*cannot use XLOOKUP"),
        ({"formula": "MAX({third})"}, "no earlier column"),
        ({"formula": "MAX({first}"}, "stops too soon"),
        ({"formula": "{first}/0"}, "gives an error"),
        ({"sheet": "games"}, "sheet that cannot be used"),
    ],
)
def test_a_mistake_in_the_hook_is_named(out, rules, message):
    with pytest.raises(OddsmithError, match=message):
        export(Highest(**rules), out, trials=300)


def test_check_tries_the_hook():
    assert "workbook" in check(Highest(sheet="a/b"))[0].problem


def test_a_subclass_that_plays_differently_loses_the_hook(out):
    class Lowest(Highest):
        def turn(self, state, table):
            return End(high=min(table.dice(2)))

    assert "Rules" in Workbook(export(Lowest(), out, trials=5).path).sheets


def downloaded(lab, out, game, **query):
    reply = lab.get(f"/games/{game}/workbook.xlsx", params={"trials": 20, **query})
    assert reply.status_code == 200, reply.text
    out.write_bytes(reply.content)
    return Workbook(out)


def test_the_lab_exports_the_chosen_question_and_rules(lab, out):
    book = downloaded(lab, out, "dice", **{"of": "chance that total is prime", "set.sides": 4})
    assert [row["As a fraction"] for row in book.questions.values()] == ["9/16"] and len(book.games) == 20


@pytest.mark.parametrize(
    ("game", "trials", "message"),
    [("craps", "lots", "whole number"), ("craps", "1,000,000", "at most 14,"), ("rowcall", "", "Lower the rule “")],
)
def test_the_lab_says_why_there_is_no_workbook(lab, game, trials, message):
    reply = lab.get(f"/games/{game}/workbook.xlsx", params={"trials": trials})
    assert reply.status_code == 400 and message in reply.text


def test_the_class_tab_reads_a_workbook(lab, out):
    book = openpyxl.load_workbook(export(games.Coins(), out, trials=20).path)
    for row in ([2, 1], [0, 3], [2, 1]):
        book["Class"].append(row)
    book.save(out)
    reply = lab.post("/games/coins/compared?name=game.xlsx", content=out.read_bytes(), headers={"X-Lab": "1"})
    assert "over 3 games" in reply.text


def test_hidden_theory_is_nowhere_in_the_workbook(lab, out):
    link = PupilsLink((Offered("craps"), Offered("montyhall")), hidden=frozenset({"theory"})).packed()
    book = downloaded(lab, out, "craps", pupils=link)
    everything = str(book.sheets) + str(formulas_in(out))
    assert "Estimate" in everything and not re.search(r"Theory|244/495|0\.4929|3\.3757|0\.1882", everything)
    assert "Download the workbook" in lab.get("/games/craps/simulate", params={"pupils": link}).text
    # A perfect player's table of rules would give the best moves away.
    assert "Download the workbook" not in lab.get("/games/montyhall/simulate", params={"pupils": link}).text
    assert lab.get("/games/montyhall/workbook.xlsx", params={"pupils": link}).status_code == 403


def mean_in_tables(game, result, strategies=None):
    _, tables = model_of(Order(Engine.of(game, strategies)))
    return sum(chance * tables.places[place].fields[result] for place, chance in chances_of_places(tables).items())


def test_the_tables_of_games_with_secrets_give_their_values():
    assert mean_in_tables(games.Bluff(), "lead") == Fraction(-1, 18)
    assert mean_in_tables(games.Bluff(), "lead", {"first": "exploit", "second": "bold"}) == Fraction(1, 3)
    assert mean_in_tables(games.Spies(secret=True), "enters") == Fraction(1, 4)


def test_the_second_player_rolls_the_same_mix_whatever_the_first_chose():
    model, tables = model_of(Order(Engine.of(games.OddsEvens())))
    rolls = [(each.sides, [(move.high, move.words) for move in each.moves]) for each in tables.positions]
    odd, even = ((12, [(7, f"{who}: 1 in secret"), (12, f"{who}: 2 in secret")]) for who in ("odd", "even"))
    assert rolls == [odd, even, even]
    assert "goes only by what that player has seen" in model.rules[-1]


class Irrational(Game):
    """Its value is (√37 − 5)/2."""

    players = ("ann", "bob")
    goal = maximize("gain")

    def turn(self, state, table):
        ann, bob = (table.choose(player, (0, 1), hidden=True) for player in self.players)
        table.show((ann, bob))
        table.tally("gain", int(ann == bob))
        return state if ann == bob == 0 and table.flip(1 / 3) else End()


def test_a_mix_that_is_too_fine_for_one_die_takes_a_second_roll():
    _, tables = model_of(Order(Engine.of(Irrational())))
    first, close = tables.positions[0], tables.positions[tables.positions[0].moves[1].to]
    assert [move.words for move in first.moves] == ["ann: 0 in secret", "too close to tell", "ann: 1 in secret"]
    chance = (first.moves[0].high + close.moves[0].high / close.sides) / first.sides
    assert chance == pytest.approx((7 - 37**0.5) / 2, abs=1e-8)


def test_a_mix_that_no_die_gives_is_refused(tmp_path):
    prime = 1_000_000_007
    with pytest.raises(OddsmithError, match="Give the players other strategies"):
        export(table_game([[1, 0], [0, prime - 1]]), tmp_path / "game.xlsx")
