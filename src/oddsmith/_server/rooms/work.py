"""The parts of a room that run a game's rules, and so are done by workers. Each gives its findings as `Reply.found`."""

from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.comparison import comparison
from oddsmith._class.expectations import Expectation, expected_of
from oddsmith._class.fingerprints import fingerprint, is_built_in
from oddsmith._errors import NoTheory, OddsmithError, OverBudget, find
from oddsmith._kernels import working_time
from oddsmith._server.rooms.store import CUT_OFF, FINGERPRINT, Entry, names_in
from oddsmith._sheets.games import Games
from oddsmith._show.numbers import counted
from oddsmith._show.words import how_to_play
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import value_in_words
from oddsmith._study.measure import Measure, result_names
from oddsmith._study.run import Run
from oddsmith._study.seats import PERSON, rehearse
from oddsmith._study.second_opinion import why_withdrawn
from oddsmith._values import order, packed
from oddsmith._web.pages.class_results import shown
from oddsmith._web.pages.opponents import offers_for
from oddsmith._web.pages.play import LinkedMatch, seats_in, turn_values
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply

SIMULATED, _MOST_BUTTONS, _FEW_STATES = 10_000, 16, 5_000
_STATES_WITHOUT_ASKING = 60_000
"""A teacher is not kept waiting for the perfect player to list more positions than this, unless they ask to be."""
SEAT = "seat"
"""The setting that names the pupils' player, in a room where that player has a strategy for the theory's sake."""


class Facts(NamedTuple):
    """What to expect of a result, the names of the others, the rules in words, and the game's fingerprint now."""

    expected: Expectation
    names: list[str]
    rules: list[str]
    buttons: list[tuple[str, str]]
    fingerprint: str
    awaits_theory: bool = False
    warning: str | None = None
    """Why theory's answers were withdrawn, if a simulation ruled them out."""


def _smaller(setting: Setting, states: int) -> Engine:
    """The same engine, with theory that gives up after so many positions."""
    budget = setting.engine.budget
    small = replace(budget, states=min(budget.states, states), paths=min(budget.paths, 10 * states))
    return Engine.of(setting.engine.game, setting.strategies, setting.at, small)


def _with_pupil_seated(setting: Setting) -> Setting:
    visit = setting.visit
    if not visit.get(SEAT):
        return setting
    return Setting(setting.lab, replace(visit, query=(*visit.query, (f"as.{visit.get(SEAT)}", PERSON))))


def _other_opponents(setting: Setting, result: str, seat: str | None, reason: NoTheory | None) -> Reply:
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
        result=result,
        reason=reason,
    )


@game_part
def checked(setting: Setting) -> Reply:
    """What a new room must store; or if the computer could not play its part, a page that offers other opponents."""
    names = result_names(setting.engine)
    result = find("result", setting.visit.get("result") or names[0], names)
    calling = bool(setting.visit.get("calling")) and "_caller" in vars(setting.kind)
    if calling and (unfit := [name for name in ("card_file", "limit") if getattr(setting.game, name) is not None]):
        raise OddsmithError(f"A called game deals its own cards and goes on to a Bingo, so clear the rule {unfit[0]}.")
    seats = seats_in(_with_pupil_seated(setting))
    seat = next((player for player, name in seats.items() if name == PERSON), None)
    is_quick_try = not setting.visit.get("wait") and setting.engine.budget.states > _STATES_WITHOUT_ASKING
    engine = _smaller(setting, _STATES_WITHOUT_ASKING) if is_quick_try else setting.engine
    try:
        rehearse(engine, seats, setting.seed)
    except NoTheory as reason:
        may_yet_manage = is_quick_try and isinstance(reason, OverBudget)
        return _other_opponents(setting, result, seat, None if may_yet_manage else reason)
    settings = [pair for pair in setting.pairs() if not (calling and pair[0] == "set.cards")]
    if seat and setting.visit.get(SEAT):
        settings.append((SEAT, seat))
    if not is_built_in(setting.kind):
        settings.append((FINGERPRINT, fingerprint(setting.kind).hex()))
    return Reply("", found=(setting.name, setting.title, settings, "calls" if calling else result, calling))


def _buttons(expected: Expectation) -> list[tuple[str, str]]:
    """The likeliest values, as they are sent and as they are shown. They are sent as JSON, which has one meaning."""
    values = sorted(expected.kind.examples, key=lambda value: (-expected.chances.get(value, 0), order(value)))
    return [(packed(value), value_in_words(value)) for value in sorted(values[:_MOST_BUTTONS], key=order)]


def _facts(engine: Engine, name: str) -> Reply:
    found, version = expected_of(engine, name), fingerprint(type(engine.game)).hex()
    warning = why_withdrawn(engine) if found.theory else None
    if warning:
        found = replace(found, theory=None, table=None, allowed=None)
    names, rules = result_names(engine), how_to_play(engine.game)
    return Reply("", found=Facts(found, names, rules, _buttons(found), version, warning=warning))


@game_part
def expected(setting: Setting) -> Reply:
    """The Facts about one result."""
    return _facts(setting.engine, setting.visit.given)


@game_part
def roughly_expected(setting: Setting) -> Reply:
    """The same, with no theory unless the game is small."""
    return _facts(_smaller(setting, _FEW_STATES), setting.visit.given)


@game_part
def simulated(setting: Setting) -> Reply:
    """The share of each value in as many games as take a few seconds."""
    run, deadline = Run(Measure(setting.engine, setting.visit.given), 0), working_time() + 4
    for _ in run.reach(SIMULATED):
        if working_time() > deadline:
            break
    return Reply("", found=run.counts)


class _InRoom(LinkedMatch):
    """A pupil's game. Its links hold only the moves, since the seed would show what is to come."""

    def link(self, *more: str | int) -> str:
        code, number = self.setting.visit.given
        return self.setting.visit.link(f"/class/{code}/play", [("game", number), ("moves", self.query(*more)["moves"])])

    @property
    def again(self) -> str:
        return f"/class/{self.setting.visit.given[0]}/play"


@game_part
def played(setting: Setting) -> Reply:
    """The board; and the address of the game so far, with its results if it has ended."""
    linked = _InRoom(_with_pupil_seated(setting))
    board = setting.visit.render("turn.html", **turn_values(linked))
    return Reply(board, address=linked.link(), found=CUT_OFF if linked.match.is_cut_off else linked.match.view.results)


@game_part
def judged(setting: Setting) -> Reply:
    """The room's games, against theory."""
    entries: list[Entry] = setting.visit.given
    ended = [entry for entry in entries if not entry.is_cut_off]
    games = Games([name for name in names_in(ended) if name in result_names(setting.engine)])
    for entry in ended:
        games.add(tuple(map(entry.result, games.names)), f"a game of {entry.name}’s", pupil=entry.name)
    if not games.trials:
        raise OddsmithError("There are no results yet.")
    if len(ended) < len(entries):
        games.warnings.append(f"Left out, for going on too long: {counted(len(entries) - len(ended), 'game')}.")
    return shown(setting, comparison(setting.engine, games))
