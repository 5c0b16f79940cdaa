"""The parts of a room with the same dice for everyone that run the game's rules. Each gives `Reply.found`."""

import json
from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.same_dice.class_game import ROLL, after, class_game, labs_throw, next_chance, steps_that_count
from oddsmith._class.same_dice.hands import hands_of
from oddsmith._class.same_dice.luck import Form
from oddsmith._class.same_dice.rivals import averages_of, rivals_of
from oddsmith._class.same_dice.scoreboard import scoreboard_of
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import work
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._server.rooms.store import MOST_PUPILS
from oddsmith._web.room_modes import need_suitable
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply, fit_to_show

SCORE, ROUNDS = "score", "rounds"
"""What a room records of each pupil's game: the second in a race, and otherwise the first."""
_LONGEST_TYPED = 200


@game_part
def opening(setting: Setting) -> Reply:
    """The Opening of a new room."""
    need_suitable(setting, "shared")
    result = ROUNDS if hands_of(setting.engine).luck.form is Form.RACE else SCORE
    return Reply("", found=work.opening_of(setting, RoomSettings.of(setting, None), result, "shared"))


@game_part
def scored(setting: Setting) -> Reply:
    """The Scoreboard after the steps that are given, in JSON.

    If the rules fail on some step, the game is over where it stood, so that the class can start another.
    """
    hands = hands_of(setting.engine)
    game = class_game(hands, [])
    try:
        for step in steps_that_count(json.loads(setting.visit.given)):
            game = after(hands, game, step)
        return Reply("", found=scoreboard_of(setting.engine, game))
    except OddsmithError as cause:
        board = scoreboard_of(setting.engine, replace(game, players=MOST_PUPILS))
        return Reply("", found=board._replace(trouble=fit_to_show(setting.visit, cause)))


class Rolling(NamedTuple):
    """A game's steps, and what was typed for its next roll. With nothing typed, the roll comes from the seed."""

    steps: list[str]
    seed: int
    typed: str


@game_part
def rolled(setting: Setting) -> Reply:
    """The steps of the Rolling that is given. They have been played, so the game can take them."""
    hands, (steps, seed, typed) = hands_of(setting.engine), setting.visit.given
    game = class_game(hands, steps)
    if not typed:
        return Reply("", found=labs_throw(hands, game, seed))
    if len(typed) > _LONGEST_TYPED:
        raise OddsmithError(f"Type a roll of up to {_LONGEST_TYPED} characters.")
    next_chance(hands, game).read_afresh(typed)
    after(hands, game, ROLL + typed)
    return Reply("", found=[ROLL + typed])


@game_part
def averaged(setting: Setting) -> Reply:
    """Each strategy's Average, by its name."""
    return Reply("", found=averages_of(setting.engine))


@game_part
def rivalled(setting: Setting) -> Reply:
    """The Rivals for the seed and the steps that are given, in JSON."""
    seed, steps = json.loads(setting.visit.given)
    return Reply("", found=rivals_of(setting.engine, class_game(hands_of(setting.engine), steps), seed))
