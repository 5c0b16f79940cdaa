"""Play: one game, a step at a time, with hints and a review."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote

from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.strategies import Decision
from oddsmith._show.words import badges, goal_told
from oddsmith._study.histograms import value_in_words
from oddsmith._study.stepping import FINISH, GO, TYPED, Stepper
from oddsmith._web.boards import board, narrated
from oddsmith._web.settings import PERSON, Setting, game_page, game_part
from oddsmith._web.visits import Reply

_VERBS = {"roll": "Roll the die", "dice": "Roll the dice", "flip": "Flip", "pick": "Draw", "draw": "Draw"}
_MOST_TOLD = 60


class Sitting:
    """The game in the address: `moves`, and the switches `hints` and `real`."""

    def __init__(self, setting: Setting) -> None:
        self.setting, visit = setting, setting.visit
        self.switches = {name: 1 if visit.get(name) == "1" else None for name in ("hints", "real")}
        self.seats = {player: setting.study.strategies[player] for player in setting.deciders}
        people = [player for player in self.seats if setting.seats.get(player) == PERSON]
        self.people = people or [player for player in self.seats if player not in setting.seats][:1]
        self.seats |= dict.fromkeys(self.people, PERSON)
        self.mistyped: str | None = None
        steps = [unquote(step) for step in visit.get("moves").split(".") if step]
        self.stepper = self._played(steps)
        if isinstance(self.stepper.match.waiting, Chance) and visit.all("typed"):
            try:
                self.stepper.match.waiting.read(visit.get("typed"))
            except OddsmithError as error:
                self.mistyped = str(error)
            else:
                self.stepper = self._played([*self.stepper.steps, TYPED + visit.get("typed")])

    def _played(self, steps: Sequence[str]) -> Stepper:
        try:
            return Stepper(self.setting.study, self.people, self.setting.seed, steps, bool(self.switches["real"]))
        except NoTheory as reason:
            raise OddsmithError(f"The computer cannot work out best play here. {reason}") from None

    def query(self, *more: object, upto: int | None = None) -> dict[str, object]:
        """What the address holds once some more steps are taken."""
        steps = [*self.stepper.steps[:upto], *map(str, more)]
        moves = ".".join(quote(step, safe=" ").replace(".", "%2E") for step in steps)
        return {"seed": self.setting.seed, **self.switches, "moves": moves or None}

    def link(self, *more: object, upto: int | None = None, view: str = "play", **changes: object) -> str:
        """The game after some more steps, or taken back to `upto` steps."""
        return self.setting.link(view, **{"seats": self.seats} | self.query(*more, upto=upto) | changes)  # type: ignore[arg-type]

    @property
    def again(self) -> str:
        """A new game."""
        return self.link(upto=0, seed=None)


def turn_values(sitting: Sitting) -> dict[str, Any]:
    """What the templates need to show the board, and whatever comes next."""
    setting, stepper, game = sitting.setting, sitting.stepper, sitting.setting.study.game
    match, waiting = stepper.match, stepper.match.waiting
    decision = waiting if isinstance(waiting, Decision) and waiting.player in sitting.people else None
    can_hint = bool(game.goal and sitting.people and len(game.players) <= 2)
    values, no_hints = None, None
    if decision and can_hint and sitting.switches["hints"]:
        try:
            values = stepper.values(decision, len(match.turns) - 1)
        except Fault:
            raise
        except OddsmithError as reason:
            no_hints = f"There are no hints here. {reason}"
    view = replace(match.view, decision=decision)
    shown, goal = board(game, view, match.turns, badges(values) if values else ()), None
    with suppress(OddsmithError):
        goal = goal_told(setting.study) if can_hint else None
    told = [(number, narrated(turn, secrets=bool(view.results))) for number, turn in enumerate(match.turns)]
    return dict(
        sitting=sitting,
        board=shown,
        waiting=waiting,
        decision=decision,
        options=[str(calling(game.describe_move, decision, move)) for move in decision.options[:2000]]
        if decision
        else [],
        values=values,
        no_hints=no_hints,
        goal=goal,
        verb=_VERBS[waiting.call] if isinstance(waiting, Chance) else "Next move",
        typing=isinstance(waiting, Chance) and sitting.switches["real"],
        results=view.results and {game.results.get(n) or n: value_in_words(v) for n, v in view.results.items()},
        log=[(number, text) for number, text in told if text and (number or not shown.picture)][: -_MOST_TOLD - 1 : -1],
        go=GO,
        finish=FINISH,
    )


@game_page("play")
def play(setting: Setting) -> Reply:
    sitting = Sitting(setting)
    swapped = dict(zip(sitting.seats, reversed(sitting.seats.values()), strict=True))
    swap = sitting.link(seats=swapped) if swapped != sitting.seats else None
    values = {"swapped": swap, "seats": sitting.seats, "kept": sitting.switches, **turn_values(sitting)}
    return setting.page("play", "play.html", sitting.link(), **values)


@game_part
def review(setting: Setting) -> Reply:
    sitting = Sitting(setting)
    regrets = list(sitting.stepper.review())
    return Reply(setting.visit.render("review.html", sitting=sitting, regrets=regrets, goal=goal_told(setting.study)))
