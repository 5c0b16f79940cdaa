"""Play: one game, a step at a time, with hints and a review."""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._progress import meanwhile
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault
from oddsmith._show.document import Paragraph, Table, notes
from oddsmith._show.layouts.solutions import badges
from oddsmith._show.words import goal_told
from oddsmith._study.answers import Move
from oddsmith._study.match import FINISH, GO, Made, Match, Mistyped, Seating, Terms
from oddsmith._study.seats import PERSON, people_among, rehearse
from oddsmith._study.sights import sight_of, viewer_at_one_screen
from oddsmith._study.starts import whole_position
from oddsmith._web.link_steps import read_steps, written_steps
from oddsmith._web.pages.opponents import other_opponents
from oddsmith._web.pages.position import starting_at
from oddsmith._web.previews import Preview
from oddsmith._web.report.origins import Findings, by_theory
from oddsmith._web.scenes import scene_of
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.sittings import CARRIED, Sitting, finding_of
from oddsmith._web.starts import offers_setting_up
from oddsmith._web.visits import Reply
from oddsmith._words import secret_play
from oddsmith._words.play import no_best_play, no_hints, review_summary
from oddsmith._words.reports import MY_MOVES, game_played

_OF_ONE_GAME = ("seed", "seated", "sat", "moves")
"""The parts of an address that a new game does without."""
_MOST_OPTIONS = 2000
_SECONDS_BEFORE_OFFERS = 1.0
"""Less than a page may work before it must queue with the long ones, so that a pupil in that queue has the offers."""


def seats_in(setting: Setting) -> dict[str, str]:
    """The name of the strategy, or PERSON, in the seat of each player who has decisions to make."""
    seats = {player: setting.engine.strategies[player] for player in setting.deciders}
    return seats | dict.fromkeys(people_among(seats, setting.seats), PERSON)


def _switches_in(setting: Setting) -> dict[str, int | None]:
    visit = setting.visit
    are_on = {name: visit.get(name) == "1" for name in ("hints", "real", "pair")}
    are_on["hints"] &= visit.access.hints
    return {name: 1 if is_on else None for name, is_on in are_on.items()}


def _seats_key(seats: Mapping[str, str]) -> str:
    return str(zlib.crc32(json.dumps(seats).encode()))


def _afresh_if_reseated(setting: Setting) -> Setting:
    """A game with secrets ends when its seats change, or a person would come to know both sides' secrets."""
    visit = setting.visit
    if visit.get("seated") in ("", _seats_key(seats_in(setting))):
        return setting
    return Setting(
        setting.lab, replace(visit, query=tuple(pair for pair in visit.query if pair[0] not in _OF_ONE_GAME))
    )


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


class LinkedMatch:
    """The match in an address, and the links that lead on from it.

    The address has its `moves`, who `sat` where before any change of seats, the switches `hints`, `real` and `pair`,
    and the sitting before this game. A game with secrets also has the key of how it is `seated`.

    Where people share a screen, a link may name its `holder`, who alone is looking. The address bar never does, so
    Back and a reload come to the cover.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting, visit = setting, setting.visit
        self.switches, self.seats = _switches_in(setting), seats_in(setting)
        people = [player for player, name in self.seats.items() if name == PERSON]
        earlier = _read_seatings(visit.get("sat"), setting.engine.setup.players)
        while earlier and earlier[-1].people == set(people):
            earlier.pop()
        self.terms = Terms(setting.engine, setting.seed, people, bool(self.switches["real"]), earlier=earlier)
        self.mistyped: str | None = None
        self._given = read_steps(visit.get("moves"), setting.seed)
        try:
            self.match = Match.of(self.terms, self._given)
            if isinstance(self.match.waiting, Chance) and visit.all("typed"):
                self.match = self.match.typed(visit.get("typed"))
        except Mistyped as error:
            self.mistyped = str(error)
        except NoTheory as reason:
            raise NoTheory(no_best_play(reason)) from None
        decision = self.match.decision
        is_held = decision is not None and visit.get("holder") == self._next_holder
        self.viewer = viewer_at_one_screen(self.match, decision.player if decision and is_held else None)
        self.holder = self._next_holder if is_held else None

    @property
    def _next_holder(self) -> str | None:
        """The person who must decide in private. It has the turn's number, so that each turn starts under the cover."""
        match = self.match
        if not (match.decision and match.is_decision_private and len(self.terms.people) > 1):
            return None
        return f"{len(match.turns) - 1}-{match.decision.player}"

    @property
    def uncovering(self) -> str | None:
        """While the game is under the cover, the link by which the next person takes the device."""
        return self.changed(holder=self._next_holder) if self._next_holder and not self.holder else None

    def moves(self, *more: str | int, upto: int | None = None) -> str:
        """The steps, and some more, as the address holds them."""
        return written_steps(self.match, self._given, upto, [str(step) for step in more])

    def query(self, *more: str | int, upto: int | None = None, reseating: bool = False) -> dict[str, str | int | None]:
        """What the address holds once some more steps are taken. If the seats may change, it says who sat until now."""
        taken, seatings = self.match.steps[:upto], list(self.terms.earlier)
        if reseating:
            seatings.append(Seating(len(taken), frozenset(self.terms.people)))
        sat = _written_seatings(seatings, self.setting.engine.setup.players, len(taken))
        has_secrets = self.match.has_own_secrets or self.match.keeps_secrets
        return {
            "seed": self.setting.seed,
            "seated": _seats_key(self.seats) if has_secrets else None,
            **self.switches,
            **{name: self.setting.visit.get(name) or None for name in CARRIED},
            "sat": None if has_secrets and reseating else sat,
            "moves": self.moves(*more, upto=upto) or None,
        }

    def link(self, *more: str | int) -> str:
        """The game after some more steps."""
        return self.setting.link("play", self.seats, **self.query(*more), holder=self.holder if more else None)

    def changed(
        self, upto: int | None = None, seats: Mapping[str, str] | None = None, **query: str | int | None
    ) -> str:
        """The game taken back to `upto` steps, or with other seats, or with other parts of its address changed."""
        so_far = self.query(upto=upto, reseating=seats is not None)
        return self.setting.link("play", seats or self.seats, **so_far | query)

    def back_to(self, made: Made) -> str:
        """The game just before a person's move, with a person in that seat again."""
        player, seats, people = made.decision.player, dict(self.seats), self.terms.people
        if people and player not in people:
            seats[people[0]] = seats[player]
        return self.changed(made.steps, seats | {player: PERSON}, hints=1)

    @property
    def asking(self) -> str | None:
        """Theory from where the game stands, if it is between turns and an address can hold its position."""
        match, setting = self.match, self.setting
        if not setting.visit.access.shows("theory"):
            return None
        if not match.waiting or match.turns[-1].events or not offers_setting_up(setting.lab, setting.kind):
            return None
        at = whole_position(match.view.state)
        return starting_at(setting, at).link("theory") if at else None

    @property
    def again(self) -> str:
        """A new game, with nothing of the ones before."""
        return self.new_game(dict.fromkeys(CARRIED))

    def new_game(self, carried: Mapping[str, str | None]) -> str:
        """A new game, with what is carried from the ones before."""
        return self.setting.link("play", self.seats, **{**self.query(), **dict.fromkeys(_OF_ONE_GAME), **carried})


class Hints(NamedTuple):
    """What a value means, if this match can have hints; and the moves' values, or else why there are none."""

    goal: str | None = None
    moves: Sequence[Move] = ()
    refusal: str | None = None


def _hints(match: Match, *, are_wanted: bool) -> Hints:
    if not (match.has_best_play and match.terms.people):
        return Hints()
    goal = None
    with suppress(OddsmithError):
        goal = goal_told(match.terms.engine)
    if not (are_wanted and match.decision):
        return Hints(goal)
    try:
        return Hints(goal, match.hint().moves)
    except Fault:
        raise
    except OddsmithError as reason:
        return Hints(goal, refusal=no_hints(reason))


def _sitting_values(linked: LinkedMatch) -> dict[str, object]:
    """The tally and the score, which have this game in them once it is over, and the links that follow from that."""
    setting = linked.setting
    sitting = Sitting.read(setting, linked.seats).after(setting, linked.match, linked.moves())
    values: dict[str, object] = {
        "names": sitting.names(setting),
        "score": sitting.score,
        "next_game": linked.new_game(sitting.query()),
    }
    if sitting.score:
        swapped = sitting._replace(score=sitting.score.with_roles_swapped())
        values["swapped_game"] = linked.new_game(swapped.query())
    if (tally := sitting.tally) is None:
        return values
    summary, rows = tally.summary(setting.measure), [[label, f"{count:,}"] for label, count in tally.rows]
    blocks = [Table("My tally", ["Result", "Games"], rows), *notes([summary] if summary else [])]
    return values | {"tally": tally, "tally_summary": summary, "tally_blocks": blocks}


def _partner_link(linked: LinkedMatch, *, is_on: bool) -> str | None:
    """The switch by which two people take a game's two roles, or one of them hands theirs to the computer."""
    engine, seats = linked.setting.usual_engine, linked.seats
    if len(engine.setup.players) != 2:
        return None
    if not is_on:
        return linked.changed(seats=dict.fromkeys(seats, PERSON), pair=1, score=None)
    computers = {player: engine.strategies[player] for player in list(seats)[1:]}
    return linked.changed(seats=seats | computers, pair=None, score=None)


def turn_values(linked: LinkedMatch) -> dict[str, object]:
    """What the templates need to show the board, and whatever comes next."""
    match, sight = linked.match, sight_of(linked.match, linked.viewer)
    hints = _hints(match, are_wanted=bool(linked.switches["hints"] and sight.view.decision))
    scene = scene_of(sight, badges(hints.moves))
    return {
        "linked": linked,
        "match": match,
        "scene": scene,
        "decision": sight.view.decision,
        "options": sight.options(_MOST_OPTIONS),
        "hints": hints,
        "secret_play": secret_play,
        "is_typing": isinstance(match.waiting, Chance) and match.terms.real_dice,
        "finding": finding_of(linked.setting, match),
        "go": GO,
        "finish": FINISH,
    }


def findings_of(linked: LinkedMatch) -> Findings:
    """What a report says of the game. It has no game number, which in a room would show what is to come."""
    lead = [Paragraph(caution, "caution") for caution in linked.match.cautions]
    return Findings(game_played(is_over=not linked.match.waiting), lead)


@game_page("play")
def play(setting: Setting) -> Reply:
    setting = _afresh_if_reseated(setting)
    visit, seats, switches = setting.visit, seats_in(setting), _switches_in(setting)
    so_far = {name: visit.get(name) or None for name in _OF_ONE_GAME} | switches
    try:
        if not visit.get("moves"):
            waiting = partial(other_opponents, setting, "play", seats, None, switches, so_far)
            with meanwhile(Preview(visit, waiting, _SECONDS_BEFORE_OFFERS).show_if_due):
                rehearse(setting.engine, seats, setting.seed)
        linked = LinkedMatch(setting)
    except NoTheory as reason:
        return other_opponents(setting, "play", seats, reason, switches, so_far)
    swapped = dict(zip(seats, reversed(seats.values()), strict=True))
    sitting = _sitting_values(linked)
    values = {
        "partner_link": _partner_link(linked, is_on=sitting["score"] is not None),
        "swap_link": linked.changed(seats=swapped) if swapped != seats else None,
        "seats": seats,
        "kept": switches,
        "outlasts_seats": linked.query(reseating=True),
        "findings": findings_of(linked)._replace(seed=setting.seed),
        **sitting,
    }
    return setting.page("play", "play.html", linked.link(), 200, **turn_values(linked), **values)


def person_in(linked: LinkedMatch) -> str:
    """The person whom a look back at a game with secrets is `for`. Each has their own."""
    people, wanted = linked.terms.people, linked.setting.visit.get("for")
    if wanted in people:
        return wanted
    if len(people) != 1:
        raise OddsmithError("This link does not say whose moves to show.")
    return people[0]


@game_part
def review(setting: Setting) -> Reply:
    setting.visit.access.need_hints()
    linked = LinkedMatch(setting)
    match = linked.match
    regrets = match.review(person_in(linked) if match.keeps_secrets else None)
    has_a_mix = any(regret.taken.chance is not None for regret in regrets)
    summary = review_summary(sum(regret.is_a_slip for regret in regrets), len(regrets), has_a_mix=has_a_mix)
    values = {"regrets": regrets, "summary": summary, "goal": goal_told(setting.engine)}
    body = setting.visit.render("review.html", linked=linked, how_often=secret_play.how_often, **values)
    bases = by_theory(move.theory for regret in regrets for move in (regret.taken, regret.best))
    return setting.part(
        body, Findings(MY_MOVES, [Paragraph(summary)], bases, setting.seed), linked.link(), linked.seats
    )
