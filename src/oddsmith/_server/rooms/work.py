"""The parts of a room that run a game's rules, and so are done by workers. Each gives its findings as `Reply.found`."""

from pathlib import Path

from oddsmith._errors import OddsmithError, find
from oddsmith._kernels import working_time
from oddsmith._server.rooms.store import Entry
from oddsmith._sheets.games import ABSENT, Games
from oddsmith._sheets.writing import sheet
from oddsmith._show.words import how_to_play
from oddsmith._study.comparing import comparison, expected_of
from oddsmith._study.expecting import Expectation
from oddsmith._study.histograms import value_in_words
from oddsmith._study.measuring import Measure, result_names
from oddsmith._study.running import Run
from oddsmith._values import order, written
from oddsmith._web.lab import Lab
from oddsmith._web.pages.comparing import shown
from oddsmith._web.pages.playing import Sitting, turn_values
from oddsmith._web.pages.simulating import spreadsheet
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply, Visit

SIMULATED, _MOST_BUTTONS = 10_000, 16


@game_part
def checked(setting: Setting) -> Reply:
    """What a new room must store."""
    names = result_names(setting.study)
    result = find("result", setting.visit.get("result") or names[0], names)
    calling = bool(setting.visit.get("calling")) and "_caller" in vars(setting.kind)
    if calling and (unfit := [name for name in ("card_file", "limit") if getattr(setting.game, name) is not None]):
        raise OddsmithError(f"A called game deals its own cards and goes on to a Bingo, so clear the rule {unfit[0]}.")
    settings = [pair for pair in setting.pairs() if not (calling and pair[0] == "set.cards")]
    return Reply("", found=(setting.name, setting.title, settings, "calls" if calling else result, calling))


def _buttons(expected: Expectation) -> list[tuple[str, str]]:
    """The likeliest values, as they are sent and as they are shown."""
    values = sorted(expected.kind.examples, key=lambda value: (-expected.chances.get(value, 0), order(value)))
    return [(written(value), value_in_words(value)) for value in sorted(values[:_MOST_BUTTONS], key=order)]


@game_part
def expected(setting: Setting) -> Reply:
    """What to expect of a result, the names of the others, and the rules in words."""
    study = setting.study
    found = expected_of(study, setting.visit.given)
    return Reply("", found=(found, result_names(study), how_to_play(study.game), _buttons(found)))


@game_part
def simulated(setting: Setting) -> Reply:
    """The share of each value in as many games as take a few seconds."""
    run, deadline = Run(Measure(setting.study, setting.visit.given), 0), working_time() + 4
    for _ in run.reach(SIMULATED):
        if working_time() > deadline:
            break
    return Reply("", found=run.counts)


class _InRoom(Sitting):
    """A pupil's game. Its links hold only the moves, since the seed would show what is to come."""

    def link(self, *more: object, upto: int | None = None, view: str = "", **changes: object) -> str:
        code, number = self.setting.visit.given
        return self.setting.visit.link(f"/class/{code}/play", [("game", number), ("moves", self.query(*more)["moves"])])

    @property
    def again(self) -> str:
        return f"/class/{self.setting.visit.given[0]}/play"


@game_part
def played(setting: Setting) -> Reply:
    """The board; and the address of the game so far, with its results if it has ended."""
    sitting = _InRoom(setting)
    board = setting.visit.render("turn.html", **turn_values(sitting))
    return Reply(board, address=sitting.link(), found=sitting.stepper.match.view.results)


def _names(entries: list[Entry]) -> list[str]:
    return list(dict.fromkeys(name for entry in entries for name in entry.results))


@game_part
def judged(setting: Setting) -> Reply:
    """The room's games, against theory."""
    entries: list[Entry] = setting.visit.given
    games = Games([name for name in _names(entries) if name in result_names(setting.study)])
    for entry in entries:
        games.add(
            tuple(entry.results.get(name, ABSENT) for name in games.names),
            f"a game of {entry.name}’s",
            pupil=entry.name,
        )
    if not games.trials:
        raise OddsmithError("There are no results yet.")
    return shown(setting, comparison(setting.study, games))


def exported(_: Lab, visit: Visit) -> Reply:
    """A row for each game. It needs no rules, so it works even if the game's file has gone."""
    stem, entries = visit.given
    names = _names(entries)

    def write(path: Path) -> None:
        with sheet(path, ["pupil", "source", *names]) as file:
            file.add(file.prepare([each.name, each.source, *map(each.results.get, names)]) for each in entries)

    return spreadsheet(stem, visit.values["suffix"], write)
