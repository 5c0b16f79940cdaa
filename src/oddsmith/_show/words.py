"""What a game says of itself: its title, its strategies and its goal."""

import inspect
import re

from oddsmith._rules.game import Game, name_of, own_sheet
from oddsmith._rules.seats import own_strategies, strategies_on_offer
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import goal_sentence
from oddsmith._words import remarks


def told(thing: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def title_of(kind: type[Game]) -> str:
    """`Row Call`, for `RowCall`, unless the class was given a title."""
    if own_sheet(kind) is not None:
        return name_of(kind)
    if title := kind._given_titles.get(kind.__name__):
        return title
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_+", " ", kind.__name__).strip()


def strategies_told(game: Game, player: str) -> dict[str, str]:
    """Each strategy that a player can be given, and what it does."""
    own = own_strategies(game, player)
    return {
        name: told(own[name]) if name in own else remarks.EVERY_GAMES_STRATEGIES[name]
        for name in strategies_on_offer(game, player)
    }


def goal_told(engine: Engine) -> str:
    """`the chance that the spy gets in, with best play; higher is better for spy`."""
    is_chance, goal, players = engine.is_yes_or_no(engine.goal()), engine.setup.goal, engine.setup.players
    assert goal is not None
    player = players[0] if len(players) > 1 else None
    return remarks.goal(goal_sentence(engine, is_chance=is_chance), is_high_good=goal.sign > 0, player=player)
