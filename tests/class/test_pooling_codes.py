"""Which codes pool, which count once, and which survive the way to the teacher."""

import re
from pathlib import Path

import pytest

from oddsmith import End, Game, OddsmithError, compare
from oddsmith._class.code_search import has_codes
from oddsmith._class.codes import RealResults, code_for, games_in_codes, real_results
from oddsmith._class.comparison import games_from
from oddsmith._files import Upload
from oddsmith._rules.game_files import games_in, load
from oddsmith._sheets.choices import Choices
from oddsmith._study.engine import Engine
from oddsmith.games import Bingo, Craps

ENGINE = Engine.of(Craps())
ANA, BEN = (code_for(ENGINE, "rolls", {1: 3, 4: 2, 9: 1}, seed) for seed in (1, 2))
DIE = '''from oddsmith import End, Game

class Die(Game):
    """One roll."""
    def turn(self, state, table):
        return End(face=table.roll(6), word=f"{1:>{2}}é")
'''
LONG_LIST = "rolls\n" + "\n".join("31415926535897932384")


def pooled(*lines, engine=ENGINE):
    return games_in_codes(engine, "\n".join(lines), Path("codes"))


def study_of(source):
    return Engine.of(games_in(source, Path("game.py"))[0]())


def handed_in(text, device):
    games = games_from(ENGINE, Upload.of("typed", text.encode()), Choices())
    rolls = {values[games.names.index("rolls")]: count for values, count in games.counts.items()}
    return code_for(ENGINE, "rolls", rolls, real_results(games, device))


@pytest.mark.parametrize(
    "spoiled",
    [
        ANA.replace("-", " "),
        ANA.replace("-", ""),
        ANA.replace("-", " - "),
        *(ANA.replace("-", dash) for dash in "‐‑‒–—−－_"),
        *(f"{ANA[:13]}{gap}{ANA[13:]}" for gap in (" ", "\n", "\xa0", "\u200b", "\xad", "\u2060", "\ufeff", "\n> ")),
        ANA.replace("-", "-\n", 3),
        ANA.replace("-", "- ", 1),
        f"OD DS{ANA[4:]}",
        f"\u202a{ANA}\u202c",
        f"**{ANA}**",
        f'Ana,"{ANA}",10:02',
        f"Ana{ANA} Ana Lopez 5B",
        f"{ANA}-Ana",
        f"Craps odds - period 3\nana12-lopez@example.org\t{ANA}",
        f"my odds are good: {ANA.lower()}.",
    ],
)
def test_a_code_survives_a_chat(spoiled, tmp_path):
    assert pooled(BEN, spoiled).trials == pooled(spoiled, BEN).trials == 12
    (tmp_path / "alone.txt").write_text(spoiled, encoding="utf-8")
    assert compare(Craps(), tmp_path / "alone.txt")[0].counts == {1: 3, 4: 2, 9: 1}


def test_codes_run_together_and_lines_keep_their_numbers():
    games = pooled(ANA + BEN, "hello", f"{ANA[:20]}\n{ANA[20:]}", BEN)
    assert games.trials == 12
    assert [re.findall(r"line \d", warning) for warning in games.warnings] == [
        ["line 3", "line 1"],
        ["line 5", "line 1"],
    ]


@pytest.mark.parametrize("damaged", [ANA[:9], ANA[:-3], ANA[5:], ANA.replace("-", " ")[:-3], f"{BEN} {ANA[:-3]}"])
def test_a_damaged_code_is_never_passed_over(damaged):
    with pytest.raises(OddsmithError, match="line 2: this code is mistyped"):
        pooled(BEN, damaged)


@pytest.mark.parametrize("title", ["Odds-and-Evens", "odds-on", "Odds - 0.49", "odds 10000 20000 30000"])
def test_a_sheet_may_speak_of_odds(title):
    assert not has_codes(f"{title}\nrolls\n1\n2\n")


def test_the_same_list_counts_once_from_any_device_and_however_it_is_typed():
    games = pooled(handed_in(LONG_LIST, "one"), handed_in(LONG_LIST.upper().replace("\n", " \r\n"), "two"))
    assert games.trials == 20 and "Repeated: line 2" in games.warnings[0]


def test_the_same_values_in_another_order_are_other_games():
    assert pooled(handed_in(LONG_LIST, "one"), handed_in("rolls\n" + LONG_LIST[:5:-1], "one")).trials == 40


@pytest.mark.parametrize("text", ["rolls,count\n1,12\n2,9\n3,9", "rolls\n1\n4\n1", "rolls\n" + "1\n" * 15 + "2\n" * 15])
def test_a_likely_tally_counts_once_from_one_device_and_twice_from_two(text):
    once = pooled(handed_in(text, "one")).trials
    again = pooled(handed_in(text, "one"), handed_in(text, "one"))
    assert again.trials == once and "count again" in again.warnings[0]
    assert pooled(handed_in(text, "one"), f"{handed_in(text, 'one')} Count again").trials == 2 * once
    both = pooled(handed_in(text, "one"), handed_in(text, "two"))
    assert both.trials == 2 * once and "line 1 and line 2" in both.notes[0]


def test_one_seed_is_the_same_games_whatever_is_typed_beside_it():
    assert pooled(ANA, f"{ANA} count again").trials == 6


def test_two_results_of_one_run_are_the_same_games():
    assert pooled(ANA, code_for(ENGINE, "win", {True: 2, False: 4}, 1)).trials == 6


@pytest.mark.parametrize(
    "same",
    [
        DIE.replace("\n", "\r\n"),
        f"# Ana's copy\n\n{DIE}\n\n",
        DIE.replace("One roll.", "A die is rolled."),
        DIE.replace("    ", "\t").replace("roll(6)", "roll( 6, )"),
        DIE.replace("    ", "\xa0\xa0"),
        f"{DIE}if __name__ == '__main__':\n    print(Die())\n",
    ],
)
def test_layout_and_comments_do_not_make_another_game(same):
    games = pooled(code_for(study_of(same), "face", {1: 2}, 1), engine=study_of(DIE))
    assert (games.trials, games.warnings) == (2, [])


@pytest.mark.parametrize("edited", [DIE.replace("(6)", "(8)"), DIE.replace("(6)", "(6) + 0"), DIE.replace("é", "e")])
def test_an_edited_game_does_not_pool(edited):
    mine, theirs = study_of(DIE), study_of(edited)
    with pytest.raises(OddsmithError, match=r"^codes, line 2: this code is for a differently edited Die"):
        pooled(code_for(mine, "face", {1: 2}, 1), code_for(theirs, "face", {1: 2}, 2), engine=mine)


def test_an_edited_helper_makes_another_game(tmp_path):
    (tmp_path / "die.py").write_text(f"from sides_of_the_die import SIDES\n{DIE}", encoding="utf-8")
    (tmp_path / "sides_of_the_die.py").write_text("SIDES = 6")
    code = code_for(Engine.of(load(tmp_path / "die.py")()), "face", {1: 2}, 1)
    (tmp_path / "sides_of_the_die.py").write_text("SIDES = 8")
    with pytest.raises(OddsmithError, match="differently edited"):
        pooled(code, engine=Engine.of(load(tmp_path / "die.py")()))


def test_an_edited_copy_does_not_pool_with_the_built_in_game():
    copy = study_of(DIE.replace("Die", "Craps").replace("face", "rolls"))
    code = code_for(copy, "rolls", {1: 2}, 3)
    with pytest.raises(OddsmithError, match="line 2: this code is for an edited copy of Craps"):
        pooled(ANA, code)
    with pytest.raises(OddsmithError, match="line 1: this code is for the usual Craps"):
        pooled(ANA, code, engine=copy)


def test_a_game_with_no_file_checks_the_codes_against_each_other():
    turn = {"turn": lambda self, state, table: End(face=table.roll()), "__module__": "a notebook"}
    typed = Engine.of(type("Die", (Game,), turn)())
    codes = [code_for(study_of(source), "face", {1: 2}, 1) for source in (DIE, DIE.replace("(6)", "(8)"))]
    assert "only against each other" in pooled(codes[0], engine=typed).warnings[0]
    with pytest.raises(OddsmithError, match="line 2: this code is for a differently edited"):
        pooled(*codes, engine=typed)


def test_a_card_file_is_the_same_rule_as_its_text_in_the_lab(tmp_path):
    (tmp_path / "cards.txt").write_text("1 3\n2 4\n", newline="\r\n")
    pasted, saved = (
        Engine.of(Bingo(size=2, per_column=2, card_file=file))
        for file in (Upload.of("Your file", b"1 3\n2 4"), tmp_path / "cards.txt")
    )
    assert pooled(code_for(pasted, "calls", {2: 5}, 1), engine=saved).trials == 5


def test_stored_codes_always_open():
    """Do not change these: codes are a promise."""
    own, real = "ODDS-0BSZW-Q02GB-CQJ0K-9KDZP-36R01-01300-EYX5D-0", "ODDS-09B5W-8YN10-2BCW6-ES800-00011-01J00-GS2D0-0"
    assert code_for(study_of(DIE), "face", {1: 2, 6: 1}, 7) == own
    assert code_for(ENGINE, "rolls", {1: 3, 4: 2}, RealResults("Ana's games")) == real
    assert pooled(own, engine=study_of(DIE)).trials == 3 and pooled(real).trials == 5
    assert handed_in(LONG_LIST, "any") == "ODDS-09B5W-8YN10-23STP-RZ800-00011-01100-GR0GG-04A03-600KG-0A009-407JR-MMW"


def test_a_format_1_code_for_a_users_game_opens_with_a_warning():
    games = pooled("ODDS-07SZW-Q02GB-CQJ0K-9KC40-4C018-1JFY", engine=study_of(DIE))
    assert games.trials == 3 and games.warnings[0].startswith("Not checked")
