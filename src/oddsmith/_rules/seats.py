"""Which strategies a game's players may be given, and which of them a name means."""

from collections.abc import Mapping

from oddsmith._errors import OddsmithError, find
from oddsmith._rules.declarations import members_of
from oddsmith._rules.game import Game
from oddsmith._rules.strategies import Strategy

Strategies = Mapping[str, str | Strategy]
"""For some of the players, a strategy or its name."""
SOLVED = ("best", "exploit")
"""The strategies that come from solving the game."""


def own_strategies(game: Game, player: str) -> dict[str, Strategy]:
    """The game's own strategies that this player may use."""
    return {
        name: getattr(game, name)
        for name, member in members_of(game).items()
        if getattr(member, "_strategy_for", False) in (None, player)
    }


def strategies_on_offer(game: Game, player: str) -> list[str]:
    """The strategies that a player may name. The first is the one that they play unless another is named."""
    is_solvable = game.goal is not None and len(game.players) <= 2
    usual = [*SOLVED, "random"] if is_solvable else ["random"]
    return list(dict.fromkeys([*usual, *own_strategies(game, player)]))


def named_strategies(game: Game, strategies: Strategies) -> Strategies:
    """Each strategy given, as a function or as the name of one that every game has."""
    named: dict[str, str | Strategy] = {}
    for given, play in strategies.items():
        player = find("player", given, game.players)
        if callable(play):
            named[player] = play
            continue
        names = strategies_on_offer(game, player)
        if play in SOLVED and play not in names:
            why = "has more than two players" if game.goal else "has no `goal`"
            raise OddsmithError(f"There is no {play!r} strategy, because this game {why}.")
        name = find(f"strategy for {player}", play, names)
        named[player] = own_strategies(game, player).get(name, name)
    return named
