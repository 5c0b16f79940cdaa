"""What one visitor may see. Every page finds this as `visit.access`, and every page must obey it.

- `keys`: an answer key, the answer to a task of a lesson or a worksheet, and the teacher's notes, in any medium.
- `theory`: any answer that was worked out and not simulated. That includes its working, a filled-in tree or sample
  space, theory's mark on a chart, and a comparison of results with it, whether on the screen or in a download.
- `hints`: what each move is worth, during a game or in its review.

A page leaves out what is hidden, along with the buttons that lead to it: `{% if visit.access.keys %}`. A page or a file
that is nothing else refuses to be made: `visit.access.need_keys()`. A key is full of theory, so `keys` is never true
while `theory` is false.

A pupils' link may hide games and tabs too. `admit` refuses their addresses, so a page need only leave out its links to
them: `{% if visit.access.shows("build") %}`.
"""

from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from oddsmith._errors import OddsmithError
from oddsmith._web.lab import DRAFT, SHEET
from oddsmith._web.pupils_link import TABS, TOOLS, PupilsLink

_TAB_OF_VIEW = {tab: tab for tab in TABS} | {
    "review": "play",
    "habits": "play",
    "simple": "simulate",
    "samples": "simulate",
    "trials": "simulate",
    "workbook": "simulate",
    "macro": "simulate",
    "compared": "class",
}
_THEORY_VIEWS = ("theory", "chosen", "answer", "working", "strategy", "best-moves", "witness")
_NOT_CHOSEN = "Your teacher has not chosen this page for today."


class Hidden(OddsmithError):
    """The teacher has hidden what was asked for. Its page has the status 403."""


class InRoom(NamedTuple):
    """The room that a pupil has joined: any pupils' `link` that it holds, and whether it has revealed the theory."""

    code: str
    link: str | None
    is_revealed: bool


class Standing(NamedTuple):
    """What the server knows of a visitor. Where there is no server, everyone has these defaults."""

    is_teacher: bool = True
    is_open_to_class: bool = False
    door: str = ""
    """For a teacher who may let pupils join, the version of that switch."""
    room: InRoom | None = None


@dataclass(frozen=True)
class Access:
    """With no arguments it is the teacher's, who may see everything."""

    keys: bool = True
    theory: bool = True
    hints: bool = True
    link: PupilsLink | None = None
    """The teacher's choices that are in force, from the address or from a room."""
    standing: Standing = field(default_factory=Standing)
    trouble: str | None = None
    """Why the link cannot be read. Nothing is shown then, since nobody knows what it hides."""

    @staticmethod
    def of(packed: str | None, standing: Standing) -> "Access":
        """For a visitor with this pupils' link in their address, if any. A room's own link takes its place."""
        room = standing.room
        if room and room.link:
            packed = room.link
        if packed is None:
            return Access(keys=standing.is_teacher, standing=standing)
        try:
            link = PupilsLink.read(packed)
        except OddsmithError as error:
            return Access(False, False, False, PupilsLink(hidden_tabs=frozenset(TOOLS)), standing, str(error))
        theory = "theory" not in link.hidden or bool(room and room.is_revealed)
        # In a lab that is open to the class no pupil has keys, so the teacher's preview has none either.
        keys = standing.is_teacher and not standing.is_open_to_class and theory and "answers" not in link.hidden
        return Access(keys, theory, theory and "hints" not in link.hidden, link, standing)

    @property
    def is_revealed_for_all(self) -> bool:
        """Whether the pupil's room has revealed the theory, so that it shows without being asked for."""
        return bool(self.standing.room and self.standing.room.is_revealed)

    @property
    def is_simple(self) -> bool:
        """Whether the simple view is the only way to simulate."""
        return bool(self.link and self.link.is_simple)

    @property
    def makes_links(self) -> bool:
        """Whether to offer the page that makes a pupils' link."""
        return self.link is None and self.standing.is_teacher

    def shows(self, tab: str) -> bool:
        """Whether one of a game's tabs appears, or one of the lab's."""
        if tab == "theory" and not self.theory:
            return False
        return self.link is None or tab not in self.link.hidden_tabs

    def offers(self, game: str) -> bool:
        """Whether a game appears, by its name in an address. A rule sheet in an address was given to the pupil."""
        if self.link is None or game == SHEET:
            return True
        return self.shows("editor") if game == DRAFT else self.link.offer_of(game) is not None

    def view_of(self, view: str) -> str:
        """Where a link to a view really leads."""
        return "simple" if view == "simulate" and self.is_simple else view

    def opening_view(self, usual: str) -> str:
        """The view that a game opens in, where with no link it would be the `usual` one."""
        if usual == "mystery":
            return usual
        views = ["simple" if self.is_simple else usual, *TABS]
        return next((view for view in views if self.shows(_TAB_OF_VIEW[view])), usual)

    def admit(self, path: str) -> None:
        """Refuse the address of a game, a tab or a part of Theory that is hidden."""
        if self.trouble:
            raise OddsmithError(self.trouble)
        first, *rest = path.removeprefix("/").split("/")
        if first in TOOLS and not self.shows(first):
            raise Hidden(_NOT_CHOSEN)
        if first != "games" or len(rest) < 2:
            return
        game, view = rest[0], rest[1].partition(".")[0]
        if not self.offers(game):
            raise Hidden(_NOT_CHOSEN)
        if view in _THEORY_VIEWS:
            self.need_theory()
        if view in _TAB_OF_VIEW and not self.shows(_TAB_OF_VIEW[view]):
            raise Hidden(_NOT_CHOSEN)

    def need_keys(self) -> None:
        """Refuse a visitor who may not see keys, answers and teacher's notes."""
        if not self.keys:
            raise Hidden("Answers and teacher’s notes are for the teacher.")

    def need_theory(self) -> None:
        """Refuse a visitor who may not see theory."""
        if not self.theory:
            raise Hidden("Your teacher has hidden the theory for now.")

    def need_hints(self) -> None:
        """Refuse a visitor who may not see hints."""
        if not self.hints:
            raise Hidden("Your teacher has hidden the hints for now.")

    @property
    def for_script(self) -> dict[str, object]:
        """What `pupils_link.js` needs to keep the frame around the page in step. `room` changes when the room does."""
        room = self.standing.room
        return {
            "hidden": [tool for tool in TOOLS if not self.shows(tool)],
            "hidesTheory": not self.theory,
            "isLinked": self.link is not None,
            "isDamaged": self.trouble is not None,
            "isTeacher": bool(self.standing.door),
            "room": crc32(repr(room).encode()) if room else None,
        }
