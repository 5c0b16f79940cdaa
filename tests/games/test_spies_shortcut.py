"""The shortcut for the variation gives just what the general engine does."""

import pytest

from oddsmith import ask, solve
from oddsmith._exact.explorer import Explorer
from oddsmith.games import Spies
from oddsmith.games._spies.rules import SpiesRules
from oddsmith.games._spies.shortcut import VariationShortcut

RULES = [
    {"entrances": 3, "guards": (0, 1, 2), "steps": 2},
    {"entrances": 4, "guards": (3, 0, 1), "steps": 3},
    {"entrances": 5, "guards": (0, 2, 3), "steps": 2, "follow": True},
    {"entrances": 6, "guards": (0, 3, 5), "steps": 2},
]


@pytest.mark.parametrize("rules", RULES)
def test_the_spys_chance_is_the_one_that_the_engine_finds(rules, monkeypatch):
    listed = ask(SpiesRules(variation=True, **rules), "P(not enters)")
    monkeypatch.setattr(Explorer, "explore", lambda *_: pytest.fail("The game was listed."))
    game = Spies(variation=True, **rules)
    assert ask(game, "P(not enters)").fraction == listed.fraction


@pytest.mark.parametrize(
    ("rules", "at"),
    [
        *((rules, {}) for rules in RULES[1:]),
        (RULES[2], {"step": 1, "mover": "guards"}),
        (RULES[2], {"step": 2, "mover": "guards", "spy": 1}),
    ],
)
def test_the_moves_and_the_plan_are_those_that_the_engine_finds(rules, at, monkeypatch):
    game = Spies(variation=True, **rules)
    quickly = solve(game, at=at)
    for method in ("values", "best", "guide"):
        monkeypatch.delattr(VariationShortcut, method)
    listed = solve(game, at=at)
    assert (quickly.decisions, quickly.notes) == (listed.decisions, listed.notes)


def test_the_variation_is_solved_without_listing_it(monkeypatch):
    monkeypatch.setattr(Explorer, "explore", lambda *_: pytest.fail("The game was listed."))
    assert "The spy's best plan:" in solve(Spies(variation=True)).notes
