"""A game as an address sets it up: `set.RULE`, `as.PLAYER`, `at.FIELD`, `seed` and the chosen question, `of`.

The game called `sheet` has its rule sheet there too, packed. Links hold these, so they stay.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Literal, NamedTuple

from oddsmith._errors import OddsmithError, SheetMistake, find, unknown
from oddsmith._files import Upload
from oddsmith._rules.faults import Fault
from oddsmith._rules.fields import Field, field_of
from oddsmith._rules.game import Game, default_rules, own_sheet, rule_fields, rules_in_play
from oddsmith._rules.hooks import hook_of, how_to_play, rule_sheet_of
from oddsmith._rulesheets.games import game_of, mystery_of
from oddsmith._rulesheets.links import pack, unpack
from oddsmith._sampling.stream import chosen_seed
from oddsmith._show.words import strategies_told, title_of, told
from oddsmith._study.engine import Engine, engine_for
from oddsmith._study.openings import first_view
from oddsmith._study.scenario import Scenario
from oddsmith._study.seats import PERSON, deciding_players
from oddsmith._study.sentences import sentence
from oddsmith._values import written
from oddsmith._views.measure import Measure, tried_measure
from oddsmith._web.access import Hidden
from oddsmith._web.lab import BUDGET, SHEET, Lab, plain_name
from oddsmith._web.pupils_link import TABS, belongs_in_opening
from oddsmith._web.report.origins import Findings, Played, origin, rules_in_common, rules_told
from oddsmith._web.starts import offers_setting_up, start_told
from oddsmith._web.visits import MOST_PASTED, BrokenSheet, NotFound, Page, Reply, Sealed, Visit, fit_to_show
from oddsmith._words.mysteries import SEALED

_OUTLASTS_RULES = ("hints", "real", "pair", "q", "vary", "over", "vary2", "over2", "follow", "w", "back")
"""The parts of an address that still apply once a rule has changed."""
Shape = Literal["switch", "menu", "number", "text", "file", "fixed"]


class Control(NamedTuple):
    """One rule in the form."""

    rule: Field
    shape: Shape
    text: str
    error: str | None
    settled: str | None = None
    """What is shown in place of `text`, while another rule decides this one."""


def _text(value: object) -> str:
    return "" if value is None or value == () else written(value)


def _pairs(values: Mapping[str, object]) -> list[tuple[str, object]]:
    """A list gives a pair for each of its items, and None gives no pair."""
    lists = {name: value if isinstance(value, list) else [value] for name, value in values.items()}
    return [(name, each) for name, items in lists.items() for each in items if each is not None]


def _shape(rule: Field) -> Shape:
    kinds = set(rule.kinds) - {type(None)}
    if rule.names_files:
        return "file" if kinds == {Path} else "fixed"
    if rule.choices:
        return "switch" if rule.kinds == [bool] else "menu"
    return "number" if kinds == {int} else "text"


def kind_in(lab: Lab, visit: Visit) -> type[Game]:
    """The game that a visit is about."""
    name = visit.values["game"]
    if visit.sheet is not None:
        return game_of(visit.sheet)
    if name == SHEET and visit.get(SHEET):
        try:
            return game_of(unpack(visit.get(SHEET)))
        except SheetMistake as mistake:
            raise BrokenSheet(mistake) from None
    if name in lab.games:
        return lab.games[name]
    if name == SHEET:
        raise OddsmithError("This link has no game in it. Ask for the link again, and copy all of it.")
    raise NotFound(unknown("game", name, filter(visit.access.offers, lab.games)))


class Setting:
    """A visit's game, rules, seats and seed. If the rules have a mistake, `controls` or `problem` has it, and there is
    no `game`.

    Every ordinary view, download and room starts here, so refusing a mystery closes them all.
    """

    def __init__(self, lab: Lab, visit: Visit) -> None:
        self.lab, self.visit, self.name = lab, visit, visit.values["game"]
        self.packed = visit.get(SHEET) if self.name == SHEET else ""
        """The rule sheet that the address carries, if it carries one."""
        self.kind = kind_in(lab, visit)
        if mystery_of(self.kind):
            raise Sealed(SEALED)
        self.sheet = own_sheet(self.kind)
        """The text of the game's rule sheet, whether that came from the address, a file or a room."""
        self.title = title_of(self.kind)
        self.stem = plain_name(self.title) if self.packed or visit.sheet else self.name
        """What the names of downloads begin with."""
        self.seed = visit.whole("seed", chosen_seed(None) % 10**6, 2**64 - 1)
        self.at, self.seats = self._given("at."), self._given("as.")
        self.question = visit.get("of")
        """The chosen question, or a result's name, as the address has it. It is empty until one is chosen."""
        self.idle_seats = [(name, text) for name, text in visit.query if name.startswith("idle.")]
        offer = visit.access.link.offer_of(self.name, self.sheet) if visit.access.link else None
        self.fixed = offer.fixed if offer else {}
        """The rules that a pupils' link has fixed, whatever the address says of them."""
        self.controls: list[Control] = []
        self.changed: dict[str, str] = {}
        self.rules: dict[str, object] = {}
        self._read_rules()
        self.game: Game | None = None
        self.problem: str | None = None
        try:
            if not any(each.error for each in self.controls):
                self.game = lab.cache.get((self.kind, *map(tuple, (self.changed.items(), self.at))), self._game)
        except OddsmithError as error:
            self.problem = str(error)
        settled = hook_of(self.game, Game.settled_rules)() if self.game else {}
        self.controls = [
            each._replace(settled=_text(settled[each.rule.name])) if each.rule.name in settled else each
            for each in self.controls
        ]

    @property
    def game_pairs(self) -> list[tuple[str, object]]:
        """The part of the query that says which game this is. Every address about the game needs it."""
        return [(SHEET, self.packed)] if self.packed else []

    @property
    def builder_link(self) -> str | None:
        """The game with its present rules in the builder, if it has a rule sheet. A room's pages have no such link."""
        if not self.visit.path.startswith("/games/") or self.fixed or not self.visit.access.shows("build"):
            return None
        with suppress(OddsmithError):  # It may be too large for a link. `check` tells of a mistake in the hook.
            if text := rule_sheet_of(self.game) if self.game else self.sheet:
                return self.visit.link("/build", [(SHEET, pack(text))])
        return None

    @property
    def link_maker_link(self) -> str:
        """The page that makes a pupils' link, starting from this game as it is set up."""
        pairs = [(name, text) for name, text in self.visit.query if belongs_in_opening(name)]
        rules = [(f"set.{name}", text) for name, text in self.changed.items()]
        return self.visit.link("/pupils", [("game", self.name), *self.game_pairs, *rules, *pairs])

    @property
    def on_command_line(self) -> str:
        """What a command would call the game."""
        return f"{self.stem}.odds" if self.packed else self.lab.names.get(self.name, self.name)

    def _given(self, prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): text.strip() for name, text in self.visit.query if name.startswith(prefix)}

    def _read_rules(self) -> None:
        fields, defaults = rule_fields(self.kind), default_rules(self.kind)
        typed = [*self._given("set.").items(), *self.fixed.items()]
        given = {find("rule", name, fields): text for name, text in typed}
        for name, rule in fields.items():
            shape, error = _shape(rule), None
            usual = "" if shape == "file" else self.kind._defaults_as_typed.get(name) or _text(defaults.get(name))
            text = usual if shape == "fixed" else given.get(name, usual)
            try:
                if text != usual or name not in defaults:
                    self.changed[name] = text
                    self.rules[name] = Upload.of("Your file", text.encode()) if shape == "file" else rule.read(text)
            except OddsmithError as mistake:
                error = str(mistake)
            self.controls.append(Control(rule, shape, text, error))

    def _game(self) -> Game:
        game = self.kind(**self.rules)
        if self.at:
            state = first_view(game).state
            if any(field_of(type(state), name).names_files for name in getattr(type(state), "__annotations__", ())):
                raise OddsmithError("This game's position holds a file's name, so a link cannot set it.")
        return game

    @cached_property
    def usual_engine(self) -> Engine:
        """With nobody's strategy named."""
        return self._engine({})

    @cached_property
    def engine(self) -> Engine:
        """With the strategies that the address names."""
        return self._engine(self.strategies)

    def _engine(self, strategies: Mapping[str, str]) -> Engine:
        assert self.game is not None
        return engine_for(Scenario(self.game, strategies, self.at, BUDGET), self.lab.cache)

    @cached_property
    def strategies(self) -> dict[str, str]:
        """Those that are not the game's default."""
        usual = self.usual_engine.strategies
        seats = {find("player", player, usual): name for player, name in self.seats.items()}
        return {player: name for player, name in seats.items() if name not in (PERSON, usual[player])}

    @cached_property
    def deciders(self) -> dict[str, dict[str, str]]:
        """For each player who has decisions to make, the strategies on offer and what they do."""
        engine = self.usual_engine
        return {player: strategies_told(engine.game, player) for player in deciding_players(engine)}

    @property
    def _sheets_question(self) -> str:
        """A rule sheet opens on its first question, which is what its author made it for."""
        return next((each for each in self.engine.game.questions if isinstance(each, str)), "") if self.sheet else ""

    @cached_property
    def _chosen(self) -> Measure | OddsmithError:
        try:
            return tried_measure(self.engine, self.question or self._sheets_question)
        except Fault:
            raise
        except OddsmithError as mistake:
            return mistake

    @property
    def measure(self) -> Measure:
        """The chosen question. If that cannot be asked, as after a change of rules, the game's first stands in."""
        return self._chosen if isinstance(self._chosen, Measure) else Measure(self.engine)

    @property
    def question_mistake(self) -> OddsmithError | None:
        """Why the chosen question cannot be asked, if it cannot."""
        return self._chosen if self.question and isinstance(self._chosen, OddsmithError) else None

    @cached_property
    def sentence(self) -> str:
        """The chosen question in a pupil's words. It is empty if nothing can be asked, as in a game with no results."""
        try:
            return sentence(self.engine, self.measure.question)
        except OddsmithError:
            return ""

    def pairs(self, seats: Mapping[str, str] | None = None, **more: object) -> list[tuple[str, object]]:
        """The query that sets the game up like this, with the chosen question unless `more` has another `of`."""
        parts = {"set.": self.changed, "at.": self.at, "as.": self.strategies if seats is None else seats}
        settings = [(prefix + name, text) for prefix, given in parts.items() for name, text in given.items()]
        return [*self.game_pairs, *settings, *_pairs({"of": self.question or None, **more})]

    def link(self, view: str, seats: Mapping[str, str] | None = None, **more: Any) -> str:
        """Another page about the game as it is set up."""
        return self.visit.link(f"/games/{self.name}/{self.visit.access.view_of(view)}", self.pairs(seats, **more))

    def asking(self, question: str) -> str:
        """This very view, with another question."""
        others = [(name, text) for name, text in self.visit.query if name != "of"]
        return self.visit.link(self.visit.path, [*others, ("of", question)])

    def _tab_link(self, tab: str, seats: Mapping[str, str]) -> str:
        """Another view, with the seats of this one.

        A lesson says for itself how its players play. So its address only carries the seats, as `idle.PLAYER`.
        """
        seats = {**self._given("idle."), **seats}
        if tab == "lesson":
            return self.link(tab, {}, **{f"idle.{player}": name for player, name in seats.items()})
        return self.link(tab, seats)

    def _tab_links(self, seats: Mapping[str, str] | None) -> dict[str, str]:
        """Each tab's link. Play's has a person in one seat, if possible one that has no strategy chosen for it."""
        if seats is None:
            return {tab: self._tab_link(tab, self.seats) for tab in TABS}
        usual = self.usual_engine.strategies
        chosen = {player: name for player, name in seats.items() if name != usual[player]}
        links = {tab: self._tab_link(tab, chosen) for tab in TABS}
        if self.deciders and PERSON not in chosen.values():
            seat = min(self.deciders, key=lambda player: player in chosen)
            links["play"] = self._tab_link("play", {**chosen, seat: PERSON})
        return links

    def _origin(self, findings: Findings, seats: Mapping[str, str], address: str, source: str) -> str:
        """Where a reply's figures come from, for a pupil's report. A room keeps its addresses to itself."""
        assert self.game is not None
        ways = [Played.of(each, self.strategies) for each in findings.about]
        ways = ways or [Played(self.kind, rules_in_play(self.game), seats, self.at)]
        rules = rules_told(ways, self.deciders if seats or findings.about else ())
        paragraphs = rules_in_common(findings.about) if findings.about else how_to_play(self.game)
        if not self.visit.path.startswith(("/games/", "/build/")):
            address = source = ""
        return str(origin(title_of(ways[0].kind), findings, rules, paragraphs, address, source))

    def part(self, body: str, findings: Findings, address: str, seats: Mapping[str, str] | None = None) -> Reply:
        """Part of the view at an `address`, with figures that can be added to a report."""
        seed = {} if findings.seed is None else {"seed": findings.seed}
        query = [(name, text) for name, text in self.visit.query if name not in seed]
        source = "" if self.visit.body else self.visit.link(self.visit.path, [*query, *seed.items()])
        return Reply(str(body) + self._origin(findings, seats or {}, address, source))

    def page(self, tab: str, template: str, address: str | None = None, status: int = 200, **values: Any) -> Reply:
        """A view, with the tabs above it and the rules beside it.

        `kept` is the query that outlasts a change of rule, and `outlasts_seats` a change of players, if that is more.
        `findings` says what its figures are about.
        """
        paragraphs = how_to_play(self.game) if self.game else [told(self.kind)]
        values = {"kept": {}, "seats": None, "has_question_bar": True, **values}
        kept = [*_pairs(values["kept"]), *self.idle_seats]
        everything = [*self.pairs(values["seats"] or self.seats), *kept]
        not_start = [(name, value) for name, value in everything if not name.startswith("at.")]
        around = {
            "tabs": TABS,
            "tab_links": self._tab_links(values["seats"]),
            "paragraphs": paragraphs,
            "kept_pairs": kept,
            "outlasts_seats": values["kept"],
            "not_rules": [(name, value) for name, value in everything if not name.startswith("set.")],
            "usual_start": self.visit.link(self.visit.path, not_start),
            "start": start_told(self.game, self.at) if self.at else None,
            "offers_setting_up": offers_setting_up(self.lab, self.kind),
            "most_pasted": MOST_PASTED,
        }
        body = self.visit.render(template, setting=self, tab=tab, **around | values)
        if self.game and address and "data-addable" in body:
            body += self._origin(values.get("findings", Findings()), values["seats"] or {}, address, address)
        return Reply(body, f"{self.title}: {TABS[tab]}", address, status)


def game_page(tab: str) -> Callable[[Callable[[Setting], Reply]], Page]:
    """A view of a game. If it cannot be made, the tabs and the rules are still there to put things right with."""

    def wrap(view: Callable[[Setting], Reply]) -> Page:
        @wraps(view)
        def page(lab: Lab, visit: Visit) -> Reply:
            setting, message, mending = Setting(lab, visit), None, None
            try:
                if setting.game:
                    return view(setting)
            except Hidden:
                raise
            except OddsmithError as error:
                message = str(error)
                if setting.sheet and isinstance(error, SheetMistake | Fault):
                    mending = setting.builder_link
            kept = {name: visit.all(name) for name in _OUTLASTS_RULES}
            return setting.page(tab, "stuck.html", status=400, message=message, mending=mending, kept=kept)

        return page

    return wrap


def game_part(view: Callable[[Setting], Reply]) -> Page:
    """A part of a view that loads after the rest, or a file."""

    @wraps(view)
    def page(lab: Lab, visit: Visit) -> Reply:
        setting = Setting(lab, visit)
        try:
            if setting.game is None:
                raise OddsmithError(setting.problem or next(each.error for each in setting.controls if each.error))
            return view(setting)
        except OddsmithError as error:
            message = fit_to_show(visit, error)
            status = 403 if isinstance(error, Hidden) else 400
            return Reply(visit.render("note.html", message=message), setting.title, status=status, found=message)

    return page
