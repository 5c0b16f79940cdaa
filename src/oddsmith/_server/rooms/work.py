"""The parts of a room that run a game's rules, and so are done by workers. Each gives its findings as `Reply.found`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.asked import Asked
from oddsmith._class.entries import CUT_OFF, entries_compared
from oddsmith._class.facts import facts_about, room_question, simulated_counts, with_few_states
from oddsmith._class.fingerprints import fingerprint
from oddsmith._class.rounds import Round, deal
from oddsmith._errors import NoTheory, OddsmithError, OverBudget, find
from oddsmith._rules.checked_pieces import activity_of
from oddsmith._rules.hooks import how_to_play
from oddsmith._rules.pieces import ClassActivity
from oddsmith._server.rooms.settings import SEAT, RoomSettings, with_pupil_seated
from oddsmith._server.rooms.store import MOST_PUPILS, Opening
from oddsmith._study.seats import PERSON, rehearse
from oddsmith._views.measure import Measure, result_names
from oddsmith._web.lab import SHEET
from oddsmith._web.pages.class_results import shown
from oddsmith._web.pages.opponents import offers_for
from oddsmith._web.pages.play import LinkedMatch, findings_of, seats_in, turn_values
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply

_FEW_STATES = 5_000
_STATES_WITHOUT_ASKING = 60_000
"""A teacher is not kept waiting for the perfect player to list more positions than this, unless they ask to be."""


@game_part
def checked(setting: Setting) -> Reply:
    """The Opening of a new room; or if the computer could not play its part, a page that offers other opponents."""
    if setting.visit.get("calling") and (activity := activity_of(setting.engine.game)):
        return Reply("", found=_called_opening(setting, activity))
    return checked_for(setting, seats_in(with_pupil_seated(setting)))


def checked_for(setting: Setting, seats: Mapping[str, str], mode: str | None = None) -> Reply:
    """The same, for a room in which the computer must be able to play from each seat that is not a person's."""
    engine, visit = setting.engine, setting.visit
    result = room_question(Measure(engine, visit.get("result")) if visit.get("result") else setting.measure).name
    seat = next((player for player, name in seats.items() if name == PERSON), None)
    is_quick_try = not visit.get("wait") and engine.budget.states > _STATES_WITHOUT_ASKING
    try:
        rehearse(with_few_states(engine, _STATES_WITHOUT_ASKING) if is_quick_try else engine, seats, setting.seed)
    except NoTheory as reason:
        may_yet_manage = is_quick_try and isinstance(reason, OverBudget)
        return _other_opponents(setting, result, seat, mode, None if may_yet_manage else reason)
    settings = RoomSettings.of(setting, seat if visit.get(SEAT) else None)
    return Reply("", found=opening_of(setting, settings, result, mode))


def opening_of(setting: Setting, settings: RoomSettings, result: str, mode: str | None = None) -> Opening:
    """A room for a game has its own copy of any rule sheet, and needs no file."""
    game = setting.name if setting.sheet is None else SHEET
    return Opening(game, setting.title, settings, result, calling=False, sheet=setting.sheet, mode=mode)


def _called_opening(setting: Setting, activity: ClassActivity) -> Opening:
    """There will be a card for each pupil, whatever the rules now say."""
    if activity.refusal:
        raise OddsmithError(activity.refusal)
    result = find("result", activity.result, result_names(setting.engine)) if activity.result else "calls"
    deal(activity, 0, 1)  # A mistake in the cards is shown now, and not once the class has joined.
    settings = RoomSettings.of(setting, None).with_rule(activity.rule, None)
    return Opening(setting.name, setting.title, settings, result, calling=True)


def _other_opponents(
    setting: Setting, result: str, seat: str | None, mode: str | None, reason: NoTheory | None
) -> Reply:
    """`reason` is None if the perfect player might yet manage, given longer."""
    setting = Setting(setting.lab, replace(setting.visit, path=f"/games/{setting.name}/class"))
    seats = setting.engine.strategies
    return setting.page(
        "class",
        "rooms/opponents.html",
        setting.link("class"),
        offers=offers_for(setting, seats),
        seats=seats,
        seat=seat,
        mode=mode,
        result=result,
        reason=reason,
    )


class Dealt(NamedTuple):
    """A round with a card for every pupil who might join, and the game's fingerprint now."""

    round: Round
    fingerprint: str


@game_part
def dealt(setting: Setting) -> Reply:
    """What is Dealt from the seed that is given."""
    if (activity := activity_of(setting.engine.game)) is None:
        raise OddsmithError(f"{setting.title} no longer has a class activity. Put its file back, or open a new room.")
    return Reply("", found=Dealt(deal(activity, setting.visit.given, MOST_PUPILS), fingerprint(setting.kind).hex()))


@game_part
def fingerprinted(setting: Setting) -> Reply:
    """The game's fingerprint now."""
    return Reply("", found=fingerprint(setting.kind).hex())


@game_part
def rules(setting: Setting) -> Reply:
    """How to play, in paragraphs."""
    return Reply("", found=how_to_play(setting.engine.game))


@game_part
def expected(setting: Setting) -> Reply:
    """The Facts about the question, or the result, that is given."""
    return Reply("", found=facts_about(setting.engine, setting.visit.given))


@game_part
def roughly_expected(setting: Setting) -> Reply:
    """The same, with no theory unless the game is small."""
    return Reply("", found=facts_about(with_few_states(setting.engine, _FEW_STATES), setting.visit.given))


@game_part
def simulated(setting: Setting) -> Reply:
    """How often each value came up, of the question or the result that is given."""
    return Reply("", found=simulated_counts(setting.engine, setting.visit.given))


class PupilsGame(NamedTuple):
    """A room's code, and which of a pupil's games this is."""

    code: str
    number: int


class _InRoom(LinkedMatch):
    """A pupil's game. Its links hold only the moves, since the seed would show what is to come."""

    def link(self, *more: str | int) -> str:
        game: PupilsGame = self.setting.visit.given
        return self.setting.visit.link(self.again, [("game", game.number), ("moves", self.query(*more)["moves"])])

    @property
    def again(self) -> str:
        game: PupilsGame = self.setting.visit.given
        return f"/class/{game.code}/play"


@game_part
def played(setting: Setting) -> Reply:
    """The board of the PupilsGame that is given; and its address so far, with its results if it has ended."""
    linked = _InRoom(with_pupil_seated(setting))
    board = setting.visit.render("turn.html", **turn_values(linked))
    found = CUT_OFF if linked.match.is_cut_off else linked.match.view.results
    return setting.part(board, findings_of(linked), "", linked.seats)._replace(address=linked.link(), found=found)


@game_part
def judged(setting: Setting) -> Reply:
    """The entries that are given, against theory."""
    return shown(setting, entries_compared(setting.engine, setting.visit.given, Asked.of(setting.measure)))
