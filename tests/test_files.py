"""Bytes become text in the same way for every kind of file."""

import subprocess
import sys
from pathlib import Path

import pytest

from oddsmith import OddsmithError
from oddsmith._files import decoded
from oddsmith._rules.game_files import load

RUSSIAN, FRENCH = "Имя,Броски\nАня,3\nБорис,5\n", "Prénom;Résultat\nZoé;gagné\nFrançois;perdu\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "utf-16-le"),
        (RUSSIAN, "utf-16-be"),
        (RUSSIAN, "utf-16"),
        (FRENCH, "cp1252"),
        (FRENCH, "utf-8"),
        (FRENCH, "utf-8-sig"),
        ("Imię,Rzuty\nŁukasz,3\nMałgosia,4\n", "cp1250"),
        ("名前,回数\n太郎,3\n", "cp932"),
        ("B\xa0I\xa0N\n1\xa016\xa031\n", "cp1252"),
        ("", "ascii"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_short_file_comes_back_as_it_was_typed(text, encoding, ending):
    assert decoded(text.replace("\n", ending).encode(encoding), Path("file")) == text


def test_an_accent_far_into_a_file():
    assert decoded(("Ana,2\n" * 50_000 + "Zoë,3\n").encode(), Path("file")).endswith("Zoë,3\n")


def test_a_picture_is_not_text():
    with pytest.raises(OddsmithError, match=r"photo\.csv: it is not a text file"):
        decoded(b"\x89PNG\r\n\x1a\n" + bytes(40), Path("photo.csv"))


def test_a_game_saved_by_a_russian_notepad(tmp_path):
    source = 'from oddsmith import *\nclass Coin(Game):\n    """Бросаем монету."""\n    def turn(self, s, t): ...\n'
    (tmp_path / "coin.py").write_text(source, encoding="cp1251")
    assert load(tmp_path / "coin.py").__doc__ == "Бросаем монету."


def test_starting_up_does_not_load_the_detector():
    code = "import sys, oddsmith._cli.main, oddsmith._files; print('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_code_pasted_from_a_web_page_runs_and_its_strings_are_untouched(tmp_path):
    source = "from oddsmith import *\nclass Coin(Game):  # It's\n    word = 'a\\' b'\n    def turn(self, s, t): ...\n"
    (tmp_path / "coin.py").write_text(source.replace(" ", "\xa0").replace("(", "(\u200b"), encoding="utf-8")
    assert load(tmp_path / "coin.py").word == "a'\xa0b"


def test_a_null_character_in_code_is_named_by_its_line(tmp_path):
    (tmp_path / "coin.py").write_text("from oddsmith import *\n" * 9 + "sides = \0 6\n")
    with pytest.raises(OddsmithError, match="line 10 has an invisible null character"):
        load(tmp_path / "coin.py")
