"""Play: one game, a step at a time, with hints and a review."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._progress import meanwhile
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.strategies import Decision
from oddsmith._show.words import badges, goal_told
from oddsmith._study.histograms import value_in_words
from oddsmith._study.stepper import FINISH, GO, TYPED, Made, Seating, Stepper, rehearse
from oddsmith._web.boards import board, narrated
from oddsmith._web.pages.opponents import other_opponents
from oddsmith._web.previews import Preview
from oddsmith._web.settings import PERSON, Setting, game_page, game_part
from oddsmith._web.visits import Reply

_VERBS = {"roll": "Roll the die", "dice": "Roll the dice", "flip": "Flip", "pick": "Pick at random", "draw": "Draw"}
_MOST_OPTIONS = 2000
_SECONDS_BEFORE_OFFERS = 1.0
"""Less than a page may work before it must queue with the long ones, so that a pupil in that queue has the offers."""


def seats_in(setting: Setting) -> dict[str, str]:
    """Who has each seat. If the address names no person, one has the first seat that it leaves free."""
    seats = {player: setting.engine.strategies[player] for player in setting.deciders}
    people = [player for player in seats if setting.seats.get(player) == PERSON]
    return seats | dict.fromkeys(people or [player for player in seats if player not in setting.seats][:1], PERSON)


def _switches_in(setting: Setting) -> dict[str, int | None]:
    return {name: 1 if setting.visit.get(name) == "1" else None for name in ("hints", "real")}


def _read_seatings(text: str, players: Sequence[str]) -> list[Seating]:
    """`5-0.9-1`: the first player was a person for 5 steps, and then the second until there had been 9."""
    seatings = []
    for part in filter(None, text.split(".")):
        if not re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9})*", part):
            raise OddsmithError("The seats in this link do not fit this game.")
        until, *numbers = map(int, part.split("-"))
        seatings.append(Seating(until, frozenset(player for at, player in enumerate(players) if at in numbers)))
    return seatings


def _written_seatings(seatings: Sequence[Seating], players: Sequence[str], steps: int) -> str | None:
    """As `_read_seatings` reads them, for a game of so many steps."""
    parts, done = [], 0
    for seating in seatings:
        if (until := min(seating.until, steps)) > done:
            numbers = [at for at, player in enumerate(players) if player in seating.people]
            parts.append("-".join(map(str, [until, *numbers])))
            done = until
    return ".".join(parts) or None


class Sitting:
    """The game in the address: `moves`, who `sat` where before any change of seats, and `hints` and `real`."""

    def __init__(self, setting: Setting) -> None:
        self.setting, visit = setting, setting.visit
        self.switches, self.seats = _switches_in(setting), seats_in(setting)
        self.people = [player for player, name in self.seats.items() if name == PERSON]
        self.earlier = _read_seatings(visit.get("sat"), setting.engine.setup.players)
        while self.earlier and self.earlier[-1].people == set(self.people):
            self.earlier.pop()
        self.mistyped: str | None = None
        steps = [unquote(step) for step in visit.get("moves").split(".") if step]
        self.stepper = self._played(steps)
        if isinstance(self.stepper.match.waiting, Chance) and visit.all("typed"):
            try:
                self.stepper.match.waiting.read_afresh(visit.get("typed"))
            except OddsmithError as error:
                self.mistyped = str(error)
            else:
                self.stepper = self._played([*self.stepper.steps, TYPED + visit.get("typed")])

    def _played(self, steps: Sequence[str]) -> Stepper:
        engine, real_dice = self.setting.engine, bool(self.switches["real"])
        try:
            return Stepper(engine, self.people, self.setting.seed, steps, real_dice, self.earlier)
        except NoTheory as reason:
            raise NoTheory(f"The computer cannot work out best play here. {reason}") from None

    def query(self, *more: object, upto: int | None = None, reseating: bool = False) -> dict[str, object]:
        """What the address holds once some more steps are taken. If the seats may change, it says who sat until now."""
        taken, seatings = self.stepper.steps[:upto], list(self.earlier)
        if reseating:
            seatings.append(Seating(len(taken), frozenset(self.people)))
        sat = _written_seatings(seatings, self.setting.engine.setup.players, len(taken))
        moves = ".".join(quote(step, safe=" ").replace(".", "%2E") for step in [*taken, *map(str, more)])
        return {"seed": self.setting.seed, **self.switches, "sat": sat, "moves": moves or None}

    def link(self, *more: object, upto: int | None = None, view: str = "play", **changes: object) -> str:
        """The game after some more steps, or taken back to `upto` steps."""
        query = self.query(*more, upto=upto, reseating="seats" in changes)
        return self.setting.link(view, **{"seats": self.seats} | query | changes)  # type: ignore[arg-type]

    def back_to(self, made: Made) -> str:
        """The game just before a person's move, with a person in that seat again."""
        player, seats = made.decision.player, dict(self.seats)
        if self.people and player not in self.people:
            seats[self.people[0]] = seats[player]
        return self.link(upto=made.steps, hints=1, seats=seats | {player: PERSON})

    @property
    def again(self) -> str:
        """A new game."""
        return self.link(upto=0, seed=None)


def _verb_for(chance: Chance) -> str:
    """A flip that the game puts as a question is no coin."""
    return "Find out" if chance.call == "flip" and chance.prompt else _VERBS[chance.call]


def turn_values(sitting: Sitting) -> dict[str, Any]:
    """What the templates need to show the board, and whatever comes next."""
    setting, stepper, game = sitting.setting, sitting.stepper, sitting.setting.engine.game
    match, waiting = stepper.match, stepper.match.waiting
    decision = waiting if isinstance(waiting, Decision) and waiting.player in sitting.people else None
    can_review = bool(game.goal and len(game.players) <= 2)
    can_hint = can_review and bool(sitting.people)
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
        goal = goal_told(setting.engine) if can_hint else None
    told = [(number, narrated(turn, secrets=bool(view.results))) for number, turn in enumerate(match.turns)]
    log = [(number, text) for number, text in reversed(told) if text and (number or not shown.picture)]
    results = [(game.results.get(name) or name, value_in_words(value)) for name, value in (view.results or {}).items()]
    return dict(
        sitting=sitting,
        board=shown,
        waiting=waiting,
        decision=decision,
        options=[str(calling(game.describe_move, decision, move)) for move in decision.options[:_MOST_OPTIONS]]
        if decision
        else [],
        values=values,
        no_hints=no_hints,
        goal=goal,
        can_review=can_review,
        verb=_verb_for(waiting) if isinstance(waiting, Chance) else "Next move",
        typing=isinstance(waiting, Chance) and sitting.switches["real"],
        results=None if view.results is None else results,
        log=log,
        go=GO,
        finish=FINISH,
    )


@game_page("play")
def play(setting: Setting) -> Reply:
    visit, seats, switches = setting.visit, seats_in(setting), _switches_in(setting)
    so_far = {name: visit.get(name) or None for name in ("seed", "sat", "moves")} | switches
    try:
        if not visit.get("moves"):
            waiting = partial(other_opponents, setting, "play", seats, None, switches, so_far)
            with meanwhile(Preview(visit, waiting, _SECONDS_BEFORE_OFFERS).show_if_due):
                people = [player for player in setting.engine.plays if seats.get(player, PERSON) == PERSON]
                rehearse(setting.engine, people, setting.seed)
        sitting = Sitting(setting)
    except NoTheory as reason:
        return other_opponents(setting, "play", seats, reason, switches, so_far)
    swapped = dict(zip(sitting.seats, reversed(sitting.seats.values()), strict=True))
    swap = sitting.link(seats=swapped) if swapped != sitting.seats else None
    values = turn_values(sitting)
    values |= {"swapped": swap, "seats": seats, "kept": switches, "outlasts_seats": sitting.query(reseating=True)}
    return setting.page("play", "play.html", sitting.link(), **values)


@game_part
def review(setting: Setting) -> Reply:
    sitting = Sitting(setting)
    regrets = list(sitting.stepper.review())
    return Reply(setting.visit.render("review.html", sitting=sitting, regrets=regrets, goal=goal_told(setting.engine)))
