"""A teacher and pupils in a room that plays together, with no browser. Each presses the buttons on their own page."""

import re
import sqlite3
from contextlib import closing, contextmanager
from html.parser import HTMLParser

from devices import Device, started


class _Buttons(HTMLParser):
    """What each button with an id would post."""

    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "form":
            self._action, self._fields = named["action"], {}
        elif tag == "input" and named.get("type") == "hidden":
            self._fields[named["name"]] = named["value"]
        elif tag == "button" and "id" in named and named.get("type") != "button":
            own = {named["name"]: named["value"]} if "name" in named else {}
            self.found[named["id"]] = self._action, self._fields | own


class Person(Device):
    """A browser with cookies of its own. All share one client, so that the lab has one event loop."""

    def __init__(self, room):
        self.room, self.cookies, self.home = room, {}, None

    @property
    def client(self):
        self.room.client.cookies = self.cookies
        return self.room.client

    def send(self, method, path, **query):
        status = super().send(method, path, **query)
        self.cookies = self.room.client.cookies
        return status

    def look(self, **query):
        """The words in the live part of this person's page."""
        assert self.send("GET", f"{self.home}/live", **query) == 200, self.text
        self.page = self.text
        return self.words()

    def buttons(self, **query):
        self.look(**query)
        return _Buttons(self.page).found

    def moves(self, **query):
        return [name for name in self.buttons(**query) if re.fullmatch(r"go|move-\d+", name)]

    def press(self, button, view=None, **typed):
        """Gives the request, so that it can be sent again."""
        path, fields = self.buttons(**view or {})[button]
        assert self.send("POST", path, **fields | typed) == 200, self.text
        return path, fields | typed

    def chooses(self, words, view=None):
        """Press the move with these words on it."""
        self.look(**view or {})
        return self.press(re.search(rf'id="(move-\d+)"[^>]*>{words}<', self.page)[1], view)

    def posts(self, request, **changes):
        path, fields = request
        return self.send("POST", path, **fields | changes)


class Classroom:
    def __init__(self, folder, *sources):
        self._folder, self._sources = folder, sources

    @contextmanager
    def running(self):
        """The lab, which can be stopped and started again."""
        with started(self._folder, *self._sources) as device:
            self.client = device.client
            yield self

    def open(self, game, mode, seed="seed", **query):
        self.teacher = Person(self)
        self.code = self.teacher.opens(game, mode=mode, **query)
        self.teacher.home = f"/room/{self.code}"
        self.sql("UPDATE rooms SET seed = ? WHERE code = ?", seed, self.code)
        return self.teacher

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self._folder / "rooms.sqlite")) as db, db:
            return db.execute(statement, values).fetchall()

    def stored(self):
        """All that is saved of the games."""
        return [self.sql(f"SELECT * FROM {table}") for table in ("games", "steps", "choices", "entries")]

    def pupils(self, count):
        joined = [Person(self).joins(self.code) for _ in range(count)]
        for pupil in joined:
            pupil.home = f"/class/{self.code}"
        return joined


def play_out(*pupils):
    """Each takes the first move on offer, until none is offered any. Gives each request with its pupil."""
    sent = []
    while mover := next((pupil for pupil in pupils if pupil.moves()), None):
        sent.append((mover, mover.press(mover.moves()[0])))
    return sent
