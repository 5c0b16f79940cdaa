"""The menus that say who sees a roll or a draw, and the step that shows a secret."""

from dataclasses import replace
from functools import partial

from oddsmith._rulesheets.pupil_words import player_called
from oddsmith._rulesheets.syntax import Draw, Roll, Set, Setter, Sheet, Show, is_secret, walk
from oddsmith._web.builder.controls import Button, Choice, Group, Menu, Piece
from oddsmith._web.builder.names import fresh, is_read, spoken
from oddsmith._web.builder.places import Place, spliced, with_step
from oddsmith._web.builder.scope import Scope

PLAYER_NAMES = "red", "blue", "ann", "ben", "green", "gold"


def with_two_players(sheet: Sheet) -> Sheet:
    """The same sheet, with new players if it has fewer than two."""
    while len(sheet.players) < 2:
        sheet = with_another_player(sheet)
    return sheet


def with_another_player(sheet: Sheet) -> Sheet:
    """The new one is last."""
    return replace(sheet, players=(*sheet.players, fresh(sheet, *PLAYER_NAMES)))


def secret_names(scope: Scope) -> list[str]:
    """The names that have been set in secret by here, and those that are set from them."""
    found: list[str] = []
    for step in walk(scope.sheet.steps):
        is_worked_out = isinstance(step, Set) and any(is_read(step, name) for name in found)
        if isinstance(step, Setter) and (is_secret(step) or is_worked_out):
            found.append(step.name)
    return [name for name in scope.names if name in found]


def who_sees(sheet: Sheet, place: Place, step: Roll | Draw) -> list[Piece]:
    """A game with no players has nobody to keep a secret from, and so has no such menu."""
    if not (sheet.players or step.is_secret):
        return []
    ways = {"seen by everyone": replace(step, is_secret=False, player=None)}
    for player in sheet.players if len(sheet.players) > 1 or step.player else ():
        ways[f"seen only by {player_called(player)}"] = replace(step, is_secret=True, player=player)
    ways["seen by nobody"] = replace(step, is_secret=True, player=None)
    choices = [Choice(words, partial(with_step, sheet, place, new)) for words, new in ways.items()]
    shown = f"seen only by {player_called(step.player)}" if step.player else list(ways)[-1 if step.is_secret else 0]
    return [Menu("seen", "Who sees it", shown, choices)]


def showing(scope: Scope, place: Place, step: Show) -> list[Piece]:
    """`Show mine and yours to everyone`."""
    sheet = scope.sheet

    def put(names: tuple[str, ...]) -> Sheet:
        return with_step(sheet, place, replace(step, names=names))

    secrets = secret_names(scope)
    others = [name for name in (*secrets, *scope.names) if name not in step.names]
    pieces: list[Piece] = ["Show"]
    for at, name in enumerate(step.names):
        choices = [Choice(spoken(other), partial(put, spliced(step.names, at, other))) for other in others]
        if len(step.names) > 1:
            choices.append(Choice("Remove this one", partial(put, spliced(step.names, at)), "More"))
        pieces += [*(["and"] if at else []), Menu("value", "What is shown", spoken(name), choices)]
    more = [
        Button("longer", f"and {spoken(name)}", partial(put, (*step.names, name))) for name in secrets if name in others
    ]
    if more:
        pieces.append(Group("more", more, "+", "Show more"))
    viewers = {"everyone": None} | {f"{player_called(player)} alone": player for player in sheet.players}
    choices = [
        Choice(words, partial(with_step, sheet, place, replace(step, player=who))) for words, who in viewers.items()
    ]
    shown = f"{player_called(step.player)} alone" if step.player else "everyone"
    return [*pieces, "to", Menu("seen", "Who sees it", shown, choices)]
