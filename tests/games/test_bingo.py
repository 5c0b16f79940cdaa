from fractions import Fraction

import openpyxl
import pytest

from oddsmith import Budget, OddsmithError, ask
from oddsmith.games import Bingo


class Plain(Bingo):
    """Overriding a method turns the shortcut off."""

    def turn(self, state, table):
        return super().turn(state, table)


@pytest.mark.parametrize(
    ("rules", "question", "answer"),
    [
        ({}, "P(calls <= 35)", "37285307974151/137114717511690"),
        ({}, "E(calls)", "8491934/205275"),
        ({}, "Min(calls)", "4"),
        ({}, "Max(calls)", "71"),
        ({"limit": 35}, "P(bingo)", "37285307974151/137114717511690"),
        ({"limit": 35}, "P(covered = 12)", "35937057520/198716981901"),
        ({"pattern": "corners"}, "E(calls)", "304/5"),
        ({"pattern": "x...x/...../...../...../1,0,0,0,1"}, "E(calls)", "304/5"),
        ({"pattern": "blackout"}, "E(calls)", "1824/25"),
        ({"size": 3, "per_column": 4, "cards": 2}, "E(calls)", "8285671/1995840"),
        ({"size": 1, "cards": 2}, "E(calls)", "0"),
    ],
)
def test_known_answers(rules, question, answer):
    assert ask(Bingo(**rules), question).fraction == Fraction(answer)


def test_a_class_is_exact_or_tightly_bounded():
    exact, bounded = (ask(Bingo(cards=30), "E(calls)", budget=Budget(work=work)) for work in (20_000_000, 2_000_000))
    assert (exact.kind, bounded.kind) == ("exact", "bounded")
    assert exact.value == pytest.approx(20.470017812254497, abs=1e-10)
    assert abs(Fraction(bounded.value) - exact.fraction) <= bounded.error < 1e-9
    assert ask(Bingo(cards=50), "P(calls <= 20)").value == pytest.approx(0.664121286166744, abs=1e-10)
    assert ask(Bingo(cards=500), "Dist(calls)").error < 1e-9


QUESTIONS = [
    "Dist(calls)",
    "P(bingo)",
    "Dist(covered)",
    "Var(calls + covered)",
    "Max(calls)",
    "Min(covered)",
    "Count(calls)",
]


def assert_same(rules):
    for quick, plain in zip(*(ask(kind(**rules), QUESTIONS) for kind in (Bingo, Plain)), strict=True):
        assert (quick.kind, quick.fraction, quick.table) == ("exact", plain.fraction, plain.table), quick.question


@pytest.mark.parametrize("limit", [None, 0, 2])
@pytest.mark.parametrize(
    "rules",
    [
        {"size": 2, "per_column": 3},
        {"size": 2, "per_column": 2, "cards": 2, "pattern": "x./xx"},
        {"size": 2, "per_column": 2, "cards": 3},
        {"size": 2, "per_column": 2, "cards": 2, "pattern": "x./x."},
        {"size": 1, "per_column": 4, "cards": 2, "free": False},
        {"size": 1, "per_column": 3},
    ],
)
def test_the_shortcut_equals_the_plain_rules(rules, limit):
    assert_same({**rules, "limit": limit})


@pytest.mark.parametrize("pattern", ["line", "x", "corners", "blackout"])
@pytest.mark.parametrize("free", [True, False])
def test_the_shortcut_equals_the_plain_rules_on_a_given_card(tmp_path, pattern, free):
    (tmp_path / "card.txt").write_text("1 4 7\n2 5 8\n3 6 9\n")
    assert_same({"size": 3, "per_column": 3, "pattern": pattern, "free": free, "card_file": tmp_path / "card.txt"})


@pytest.mark.parametrize(
    "rules", [{}, {"size": 4}, {"size": 7, "free": False}, {"cards": 3}, {"pattern": "x"}, {"limit": 40}]
)
def test_a_witness_has_the_value_that_it_stands_for(rules):
    for measure in ("Min", "Max"):
        for result in ["calls"] if "cards" in rules else ["calls", "covered"]:
            answer = ask(Bingo(**rules), f"{measure}({result})")
            assert answer.witness[-1].outcome.results[result] == answer.fraction


def test_ties_are_simulated_with_the_reason_given():
    answer = ask(Bingo(cards=30), "P(winners > 1)", trials=100, seed=1)
    assert (answer.kind, "No shortcut" in answer.reason) == ("estimated", True)


@pytest.mark.parametrize(
    ("rules", "told"),
    [({"per_column": 4}, "at least 5"), ({"limit": 76}, "only 75"), ({"pattern": "ring"}, "pattern must be")],
)
def test_impossible_rules(rules, told):
    with pytest.raises(OddsmithError, match=told):
        Bingo(**rules)


FIRST = tuple(0 if at == 12 else at % 5 * 15 + at // 5 + 1 for at in range(25))
SECOND = tuple(number and number + 10 for number in FIRST)


def stacked(card, centre, label=()):
    return [[*label, *(number or centre for number in card[at : at + 5])] for at in range(0, 25, 5)]


def layouts(centre):
    header, first, second = list("BINGO"), stacked(FIRST, centre), stacked(SECOND, centre)
    yield first + second
    yield [["Our cards, room 5"], [], header, *first, [], ["Card 2"], header, *second]
    yield [["card", *header], *stacked(FIRST, centre, [1]), *stacked(SECOND, centre, [2])]
    yield [[label if at == 0 else "", *row] for label, card in ((7, first), (8, second)) for at, row in enumerate(card)]
    yield [[number or centre for number in card] for card in (FIRST, SECOND)]
    yield [[9, *(card[at % 5 * 5 + at // 5] or centre for at in range(25))] for card in (FIRST, SECOND)]
    yield [["Zoë", *filter(None, card)] for card in (FIRST, SECOND)]


@pytest.mark.parametrize("centre", ["", 0, "FREE", "*", "Free space"])
@pytest.mark.parametrize("form", [",", ";", "\t", " ", "xlsx"])
def test_cards_are_read_as_people_keep_them(tmp_path, centre, form):
    for rows in layouts(centre):
        path = tmp_path / "cards"
        if form == "xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(path)
        else:
            text = "".join(form.join(map(str, row)) + "\r\n" for row in rows)
            path.write_text(
                text, encoding={",": "utf-8-sig", ";": "cp1252", "\t": "utf-16", " ": "utf-8"}[form], newline=""
            )
        assert Bingo(card_file=path).cards_in_card_file == (FIRST, SECOND), rows


def test_a_header_says_which_column_is_which(tmp_path):
    rows = [["O", "G", "N", "I", "B", "age", "year", "room"], *([*row[::-1], 9, 2026, 5] for row in stacked(FIRST, ""))]
    (tmp_path / "cards.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    assert Bingo(card_file=tmp_path / "cards.csv").cards_in_card_file == (FIRST,)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("27,", "31,", "line 8: card 2, row 2, column I: 31 is in the wrong column, which takes 16 to 30"),
        ("27,", "26,", "card 2, row 2, column I: 26 is on the card twice"),
        (",75", ",", "card 2, row 5, column O: the square is empty"),
        ("47", "4T", "card 1, row 2, column G: '4T' is not a number"),
        ("2,17,32,47,62\n", "", "card 1, which ends at line 4, has 4 rows"),
    ],
)
def test_a_bad_card_is_named_with_its_cell(tmp_path, old, new, told):
    text = "\n".join(",".join(map(str, row)) for row in [*stacked(FIRST, "*"), [], *stacked(SECOND, "*")])
    (tmp_path / "cards.csv").write_text(text.replace(old, new))
    with pytest.raises(OddsmithError, match=told):
        Bingo(card_file=tmp_path / "cards.csv")


@pytest.mark.parametrize("data", [b"", b"PK\x03\x04 broken", b"\x00\x01\x02" * 9, b"B I N G O"])
def test_a_file_with_no_cards_is_refused(tmp_path, data):
    (tmp_path / "cards.xlsx").write_bytes(data)
    with pytest.raises(OddsmithError, match=r"cards\.xlsx"):
        Bingo(card_file=tmp_path / "cards.xlsx")


def test_your_own_cards_are_the_ones_played(tmp_path):
    (tmp_path / "twins.txt").write_text((" ".join(map(str, FIRST)) + "\n") * 2)
    answer = ask(Bingo(card_file=tmp_path / "twins.txt"), "E(winners)", trials=50, seed=1)
    assert (answer.kind, answer.value) == ("estimated", 2)
