"""The editor's copies of the built-in games: today's, and those that earlier editors made, which people still have.

`copies/` has a folder for each editor. Never change what is in one; add another when the copies change.
"""

import ast
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import cloudpickle
import pytest

from oddsmith import Game, ask, check, games, simulate, solve
from oddsmith._lessons.versions import versions
from oddsmith._rules.game import HOOKS
from oddsmith._rules.game_files import games_in
from oddsmith._rules.hooks import has_hook, hook_of, how_to_play
from oddsmith._rules.plays import play, views_of
from oddsmith._sampling.stream import Stream
from oddsmith._site.editor import starting_point
from oddsmith._study.engine import Engine

every_game = pytest.mark.parametrize("name", games.__all__)
KEPT = sorted(Path(__file__).with_name("copies").glob("*/*.txt"))
SMALL = {
    "Collector": {"kinds": 2},
    "Spies": {"steps": 2},
    "RowCall": {"board": ((9, 1, 4), (2, 7, 3))},
    "Bingo": {"size": 2, "per_column": 2},
}


@pytest.fixture
def copied(tmp_path):
    """The class in a copy, after an edit."""

    def load(name, old="", new=""):
        source = starting_point(getattr(games, name))
        assert not old or source.count(old) == 1
        return games_in(source.replace(old, new), tmp_path / "game.py")[-1]

    return load


def at_random(game):
    return dict.fromkeys(game.players, "random")


def rows(game):
    return list(simulate(game, 5, seed=1, strategies=at_random(game)).rows())


def last_view(game):
    engine = Engine.of(game, at_random(game))
    return list(views_of(engine.setup, play(engine.setup, engine.seats, Stream(1)).turns))[-1]


def last_picture(game):
    return game.picture(last_view(game))


def hooks(game):
    return {name for name in HOOKS if has_hook(game, getattr(Game, name))}


@every_game
def test_a_copy_is_short_and_uses_public_names_only(name):
    source = starting_point(getattr(games, name))
    tree = ast.parse(source)
    assert len(source.splitlines()) <= 190
    assert not re.search(r"import.*\b_|from \S*\._|oddsmith\.\S*_", source)
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert {each for each in used if each.startswith("_")} <= defined


@every_game
def test_a_copy_is_as_capable_as_the_original(name, copied):
    copy, original = copied(name)(), getattr(games, name)()
    assert (type(copy).__name__, rows(copy), last_picture(copy)) == (name, rows(original), last_picture(original))
    assert (hooks(copy), how_to_play(copy)) == (hooks(original), how_to_play(original))
    for declared in (Game.what_ifs, Game.printable_pieces):
        assert hook_of(copy, declared)() == hook_of(original, declared)()
    assert versions(Engine.of(copy), 1, 2) == versions(Engine.of(original), 1, 2)
    assert hooks(cloudpickle.loads(cloudpickle.dumps(copy))) == hooks(original)


def test_a_copy_keeps_its_hooks_once_a_value_of_the_original_has_been_pickled(copied):
    cloudpickle.dumps(games.Spies().start(None))  # Python then notes something on the value's class.
    assert "guide" in hooks(copied("Spies")())


@pytest.mark.parametrize("name", [*SMALL, "Craps"])
def test_a_copy_that_extends_the_game_has_no_mistakes(name, copied):
    assert check(copied(name)(**SMALL.get(name, {}))).findings == ()


def test_a_copy_has_the_shortcut_the_guide_and_the_file_of_cards(copied, tmp_path):
    assert ask(copied("Bingo")(), "E(calls)", trials=0).fraction == Fraction(8491934, 205275)
    assert ask(copied("RowCall")(), "Max(comeback)").fraction == ask(games.RowCall(), "Max(comeback)").fraction
    assert "The spy's best plan:" in solve(copied("Spies")(steps=2)).notes
    (tmp_path / "cards.txt").write_text("1 3\n2 4\n\n2 4\n1 3\n")
    rules = {**SMALL["Bingo"], "card_file": tmp_path / "cards.txt"}
    assert copied("Bingo")(**rules).cards_in_card_file == ((1, 3, 2, 4), (2, 4, 1, 3))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("Bingo", "] = 15", "] = 12"),
        ("Bingo", '"Numbers called"', '"Calls made"'),
        ("Bingo", "        number = table.pick", "        # The caller draws.\n\n        number = table.pick"),
        ("RowCall", "The bottom row to begin with;", "First the bottom row,"),
        ("RowCall", "highest = max(", "highest = min("),
        ("RowCall", 'of a draw"', 'of a tie"'),
    ],
)
def test_new_defaults_words_and_strategies_keep_the_shortcut(name, old, new, copied):
    assert "shortcut" in hooks(copied(name, old, new)())


@pytest.mark.parametrize(
    ("name", "old", "new", "question"),
    [
        ("Bingo", "state.called | {number})", "state.called | {number, 1, 2})", "E(calls)"),
        ("Bingo", "any(line <= covered", "all(line <= covered", "E(calls)"),
        ("Bingo", "[falling, rising, *rows, *columns]", "[falling]", "E(calls)"),
        ("Bingo", "called: frozenset[int] = frozenset()", "called: frozenset[int] = frozenset({1, 2})", "E(covered)"),
        ("Bingo", "bingo=winners > 0", "bingo=winners > 1", "P(bingo)"),
        ("RowCall", "-sign * self.penalty", "sign * self.penalty", "E(margin)"),
        ("RowCall", "range((rows - 1) * columns, rows * columns)", "range(columns)", "E(margin)"),
        ("RowCall", "return self.board[row][column]", "return -self.board[row][column]", "E(margin)"),
        ("RowCall", 'maximize("margin")', 'maximize("margin")._replace(sign=-1)', "E(margin)"),
        (
            "RowCall",
            "\n\ndef within_reach",
            "\n\nsorted = lambda cells: [*cells][-1:] if type(cells) is list else [*cells]\n\ndef within_reach",
            "E(margin)",
        ),
        ("Spies", "(die - 1) // 2 - 1", "(die - 1) // 3", "P(enters)"),
        ("Collector", "if self.weights else 0", "if self.weights else 1", "E(boxes)"),
    ],
)
def test_edited_rules_never_get_the_old_answer(name, old, new, question, copied):
    rules = SMALL.get(name, {})
    edited = copied(name, old, new)(**rules)
    assert not hooks(edited) & {"shortcut", "guide", "start_in_full", "class_activity"}
    assert ask(edited, question, trials=0).fraction not in (None, ask(getattr(games, name)(**rules), question).fraction)
    assert last_picture(edited)


@pytest.mark.parametrize(("name", "old", "new"), [("Bingo", "FREE = 0", "FREE = 1"), ("Spies", '"teal")', '"tan")')])
def test_an_edited_constant_is_an_edited_rule(name, old, new, copied):
    assert not hooks(copied(name, old, new)()) & {"shortcut", "guide"}


def test_an_edited_start_is_the_one_that_is_played(copied):
    edited = copied("Collector", "if self.weights else 0", "if self.weights else 5")()
    assert last_view(edited).state == 5


def shapes(picture):
    """All that can be seen. An old copy draws for itself, without the title and the marks that came later."""
    return sorted(re.findall(r'<(?!/|title|g data-|[^>]*fill="none" stroke="none")[^>]*>[^<]*', picture))


def asked_of(game):
    """A game's questions without their labels, since a copy keeps the wording of its day."""
    return [each if isinstance(each, str) else replace(each, label=None) for each in game.questions]


@pytest.mark.parametrize("file", KEPT, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_copy_from_an_earlier_editor_still_works(file, tmp_path):
    kind = games_in(file.read_text(encoding="utf-8"), tmp_path / "game.py")[-1]
    copy, original = kind(), getattr(games, kind.__name__)()
    view = last_view(copy)
    assert rows(copy) == rows(original) == rows(cloudpickle.loads(cloudpickle.dumps(copy)))
    assert shapes(copy.picture(view)) == shapes(original.picture(view)) != []
    assert (copy.describe(view), asked_of(copy)) == (original.describe(view), asked_of(original))


def test_a_copy_of_spies_from_before_secret_moves_keeps_its_hooks_while_it_plays_the_same(tmp_path):
    source = KEPT[0].parents[1].joinpath("7883343/spies.txt").read_text(encoding="utf-8")
    kind = games_in(source, tmp_path / "game.py")[-1]
    assert (hooks(kind()), how_to_play(kind())) == (hooks(games.Spies()), how_to_play(games.Spies()))
    assert "shortcut" in hooks(kind(variation=True))
    assert not hooks(kind(secret=True)) & {"shortcut", "guide", "lesson"}  # Its own turn takes no notice of that rule.
    edited = games_in(source.replace("(spy - 1, spy, spy + 1) if 0 <=", "(spy,) if 0 <="), tmp_path / "edited.py")[-1]
    assert not hooks(edited()) & {"shortcut", "guide"}


def test_the_first_editors_copies_are_all_kept():
    later = {"bluff", "oddsevens", "rps", "skunk"}
    assert {file.stem for file in KEPT if file.parent.name == "a51bd76"} == set(map(str.lower, games.__all__)) - later


def test_its_bingo_still_reads_cards_and_its_pictures_follow_the_rules(tmp_path):
    def old(name):
        return games_in(
            KEPT[0].parents[1].joinpath(f"a51bd76/{name}.txt").read_text(encoding="utf-8"), tmp_path / "g.py"
        )[-1]

    (tmp_path / "cards.txt").write_text("1 3\n2 4\n")
    rules = {**SMALL["Bingo"], "card_file": tmp_path / "cards.txt"}
    assert ask(old("bingo")(**rules), "E(calls)", at={"called": {1}}).fraction == 2
    for name, rules in (("Craps", {"wins": (4,)}), ("Ladders", {"jumps": ((2, 9),)}), ("Marbles", {"replace": True})):
        assert last_picture(old(name.lower())(**rules)) == last_picture(getattr(games, name)(**rules))


@pytest.mark.parametrize(
    ("module", "name"), [("_dice", "Dice"), ("_craps", "Craps"), ("_marbles", "Bag"), ("_pig", "Position")]
)
def test_a_pickle_finds_a_class_in_the_module_where_it_was(module, name):
    found = cloudpickle.loads(f"coddsmith.games.{module}\n{name}\n.".encode())
    assert (found.__name__, found.__module__.rpartition(".")[0]) == (name, f"oddsmith.games.{module}")


def test_the_old_names_are_found_before_any_game_has_been_imported():
    code = """if True:
        import pickle
        from oddsmith.games._bingo.patterns import __name__ as moved
        from oddsmith.games._pictures import staples
        print(moved, pickle.loads(b"coddsmith.games._pig\\nPosition\\n.").__module__)
        print(pickle.loads(b"coddsmith.games._craps\\nCraps\\n.").__module__)"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [f"oddsmith.games.{name}" for name in ("_bingo.rules", "_pig.rules", "_craps.game")]
