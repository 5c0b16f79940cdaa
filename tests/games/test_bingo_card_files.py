"""Card files for other kinds of Bingo are refused for the true reason, and other layouts are read."""

import random

import pytest
from pypdf import PdfReader

from oddsmith import OddsmithError, sweep
from oddsmith.games import Bingo

WORDS = "cat dog hen fox owl pig cow ant bee elk yak emu ram rat bat eel cod ape gnu jay koi kid doe ewe asp".split()  # noqa: SIM905


def card(dice, size=5, per_column=15):
    columns = [dice.sample(range(at * per_column + 1, (at + 1) * per_column + 1), size) for at in range(size)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if size % 2:
        rows[size // 2][size // 2] = "FREE"
    return rows


def ticket(dice):
    columns = [dice.sample(range(max(1, 10 * at), 10 * at + 10 + (at == 8)), 3) for at in range(9)]
    filled = [dice.sample(range(9), 5) for _ in range(3)]
    return [[columns[at][row] if at in filled[row] else "" for at in range(9)] for row in range(3)]


def anywhere(dice, pool):
    squares = dice.sample(pool, 25)
    squares[12] = "FREE"
    return [squares[at : at + 5] for at in range(0, 25, 5)]


def flat(rows):
    return [cell for row in rows for cell in row]


def squares(rows):
    return tuple(0 if cell == "FREE" else cell for cell in flat(rows))


LAYOUTS = {
    "stacked": lambda cards: flat(cards),
    "titled": lambda cards: flat([[f"Card {number}"], *rows, []] for number, rows in enumerate(cards, 1)),
    "one to a row": lambda cards: list(map(flat, cards)),
    "named": lambda cards: [["Ana", *flat(rows)] for rows in cards],
}


@pytest.fixture
def saved(tmp_path):
    def save(rows, between=",", name="cards.csv"):
        (tmp_path / name).write_text("".join(between.join(map(str, row)) + "\n" for row in rows))
        return tmp_path / name

    return save


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("make", "told"),
    [
        (ticket, "tickets for 90-ball Bingo"),
        (lambda dice: anywhere(dice, WORDS), r"has words .* such as '[a-z]{3}' in line"),
        (lambda dice: anywhere(dice, [f"{a}+{b}" for a in range(6) for b in range(6)]), "has words or other signs"),
        (lambda dice: anywhere(dice, range(1, 76)), "ignores the column ranges .* B takes 1 to 15"),
        (lambda dice: anywhere(dice, range(1, 26)), "ignores the column ranges"),
        (lambda dice: anywhere(dice, range(1, 91)), "ignores the column ranges"),
        (lambda dice: card(dice, 4, 20), "4 by 4 cards .* Set size to 4 and per_column to 20"),
        (lambda dice: card(dice, 3, 10), "3 by 3 cards .* Set size to 3 and per_column to 10"),
        (lambda dice: card(dice, 5, 20), "numbers 1 to 100, .* Set per_column to 20"),
        (lambda dice: card(dice, 5, 10), "numbers 1 to 50, .* Set per_column to 10"),
        (lambda dice: card(dice, 6, 15), r"6 by 6 cards .* Set size to 6\."),
    ],
)
def test_another_kind_of_bingo_is_named(saved, make, told, layout):
    for count in (1, 2, 5, 6):
        for between in (",", " ", "\t"):
            dice = random.Random(count)
            path = saved(LAYOUTS[layout]([make(dice) for _ in range(count)]), between)
            with pytest.raises(OddsmithError, match=told):
                Bingo(card_file=path)


def test_large_cards_do_not_pass_for_small_ones_with_labels(saved):
    dice = random.Random(1)
    with pytest.raises(OddsmithError, match=r"Set size to 6\."):
        Bingo(size=4, card_file=saved(flat(card(dice, 6) for _ in range(2))))


def test_one_card_among_many_that_ignores_the_ranges(saved):
    dice = random.Random(1)
    cards = [card(dice) for _ in range(30)]
    cards[6] = anywhere(dice, range(1, 76))
    with pytest.raises(OddsmithError, match=r"ignores the column ranges on card 7\. .* line 31: card 7"):
        Bingo(card_file=saved(flat(cards)))


@pytest.mark.parametrize(
    ("slip", "told"), [(85, "85 is never called"), ("FREE", "only the centre square"), ("cat", "'cat' is not a number")]
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_slip_is_not_taken_for_another_kind_of_bingo(saved, slip, told, layout):
    for seed in range(20):
        dice = random.Random(seed)
        cards = [card(dice) for _ in range(1 + seed % 3)]
        cards[0][1][3] = slip
        with pytest.raises(OddsmithError, match=f"card 1, row 2, column G: {told}"):
            Bingo(card_file=saved(LAYOUTS[layout](cards)))


def test_more_ways_to_lay_cards_out(saved):
    dice = random.Random(1)
    cards = [card(dice) for _ in range(3)]
    pair = [[*left, "", *right] for left, right in zip(*cards[:2], strict=True)]
    header = [*"BINGO", "", *"BINGO"]
    sideways = flat([[letter, *column] for letter, *column in zip("BINGO", *rows, strict=True)] for rows in cards)
    as_called = [
        [cell if cell == "FREE" else f"{letter}{cell}" for letter, cell in zip("BINGO", row, strict=True)]
        for row in flat(cards)
    ]
    for rows in ([header, *pair, [], header[:5], *cards[2]], [*pair, *cards[2]], sideways, as_called):
        for between in (",", " "):
            assert Bingo(card_file=saved(rows, between)).cards_in_card_file == tuple(map(squares, cards))


def test_every_heading_counts_the_cards_in_the_file(saved, oddsmith, lab, tmp_path):
    dice = random.Random(1)
    path = saved(flat(card(dice) for _ in range(3)))
    asked = "ask", "bingo", "E(calls)", "--trials", 10, "--set", f"card_file={path}"
    assert "cards=3 " in oddsmith(*asked).out
    assert oddsmith(*asked, "--json").json["rules"]["cards"] == 3
    assert oddsmith("games", "bingo", *asked[-2:], "--json").json["rules"][0]["value"] == 3
    page = lab.get("/games/bingo/class", params={"set.card_file": path.read_text()}).text
    assert 'id="set-cards" value="3"' in page
    oddsmith("print", "handout", "bingo", *asked[-2:], "--out", tmp_path / "handout.pdf")
    text = " ".join(" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "handout.pdf").pages)
    assert "There are 3 cards in play" in text and "Now 3 cards are in play" in text


def test_a_sweep_over_files_counts_each_files_cards(saved):
    dice = random.Random(1)
    files = [saved(flat(card(dice) for _ in range(count)), name=f"{count}.csv") for count in (2, 3)]
    swept = sweep(Bingo(card_file=files[0]), "E(calls)", {"card_file": files}, trials=10, seed=1)
    assert [row.rules["cards"] for row in swept] == [2, 3] and "cards" not in swept.fixed


@pytest.mark.parametrize("missing", range(5))
def test_a_missing_column_is_named(saved, missing):
    dice = random.Random(1)
    rows = [row[:missing] + row[missing + 1 :] for row in flat(card(dice) for _ in range(2))]
    with pytest.raises(OddsmithError, match="at most 4 numbers in a row"):
        Bingo(card_file=saved(rows))
