"""What the teacher's and the pupils' pages share: the store, the workers, and news of each change."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from cachetools import LRUCache
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from oddsmith._class.facts import SIMULATED, Facts
from oddsmith._server.rooms import work
from oddsmith._server.rooms.database import Unusable
from oddsmith._server.rooms.door import Closed, Door
from oddsmith._server.rooms.games import Games
from oddsmith._server.rooms.moves import Moves
from oddsmith._server.rooms.store import MOST_PUPILS, Room, Store
from oddsmith._server.rooms.work import Dealt
from oddsmith._server.worker import unheard
from oddsmith._values import Result
from oddsmith._web.app import HEADERS, Runner
from oddsmith._web.visits import Page, Reply, Visit

_HEARTBEAT_SECONDS, _SECONDS_FOR_THEORY, _MOST_KEPT = 10, 3, 200


class _Job(NamedTuple):
    """Work whose findings depend only on these. `given` is plain data, such as a question or a round's seed."""

    page: Page
    game: str
    sheet: str | None
    query: tuple[tuple[str, str], ...]
    given: Hashable

    @staticmethod
    def of(page: Page, room: Room, given: Hashable) -> "_Job":
        return _Job(page, room.game, room.sheet, room.settings.query, given)


class Hub:
    """A game's rules never run in the server's own process. The hub has workers run them, and keeps what they find."""

    def __init__(self, store: Store, runner: Runner, door: Door) -> None:
        self.store, self.runner, self.door = store, runner, door
        self.moves, self.games = Moves(store), Games(store)
        self.boards: LRUCache[tuple[int, int], Any] = LRUCache(MOST_PUPILS)
        """What was last worked out for each game that pairs are playing, by its room's id and its own number."""
        self._tasks: LRUCache[_Job, asyncio.Task[Reply]] = LRUCache(_MOST_KEPT)
        self._listeners: dict[tuple[int, str], set[asyncio.Event]] = {}
        self._told: dict[tuple[int, str], int] = {}

    async def work(self, page: Page, room: Room, given: object, *more: tuple[str, str], **values: str) -> Reply:
        """Have a worker do something with a room's game. `more` is added to its address, and `values` to its path."""
        query = (*room.settings.query, *more)
        visit = Visit("/", {"game": room.game, **values}, query, given=given, sheet=room.sheet)
        reply = await self.runner.run(page, visit, unheard)
        if reply.status == 404:  # The lab can be started again with the game's file, so devices keep their results.
            raise HTTPException(503, f"Oddsmith was started without the file that has {room.title} in it.")
        if reply.status != 200:
            raise HTTPException(reply.status, reply.found)
        return reply

    def _task(self, page: Page, room: Room, given: Hashable) -> asyncio.Task[Reply]:
        """A worker's work for a room. It is begun only once, however many are waiting for it."""
        job = _Job.of(page, room, given)
        if job not in self._tasks:
            self._tasks[job] = asyncio.ensure_future(self.work(page, room, given))
            # It may fail with nobody waiting, and asyncio complains unless someone has looked at the failure.
            self._tasks[job].add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._tasks[job]

    async def kept(self, page: Page, room: Room, given: Hashable) -> Reply:
        """The reply from that work. If it fails, it is tried again the next time."""
        try:
            return await asyncio.shield(self._task(page, room, given))
        except HTTPException:
            self._tasks.pop(_Job.of(page, room, given), None)
            raise

    async def found_so_far(self, page: Page, room: Room, given: Hashable, *, may_wait: bool = True) -> Reply | None:
        """That reply if the work is done. Only the first to ask waits a moment. Work that failed has found nothing."""
        is_new = _Job.of(page, room, given) not in self._tasks
        task = self._task(page, room, given)
        if is_new and may_wait:
            await asyncio.wait([task], timeout=_SECONDS_FOR_THEORY)
        if not task.done():
            return None
        return Reply("") if task.exception() else task.result()

    def forget_unfinished(self, room: Room) -> None:
        """Have the work on a room's questions done again, where it failed or the clock cut it short."""
        for job, task in list(self._tasks.items()):
            if job != _Job.of(job.page, room, job.given) or not task.done():
                continue
            if task.exception() or (job.page is work.simulated and task.result().found.total() < SIMULATED):
                del self._tasks[job]

    async def facts(self, room: Room, name: str = "") -> Facts:
        """Rough ones stand in while the theory is slow to come, or if it fails, so that it never holds up a result."""
        name = name or room.result
        full = self._task(work.expected, room, name)
        if _Job.of(work.roughly_expected, room, name) not in self._tasks and not full.done():
            await asyncio.wait([full], timeout=_SECONDS_FOR_THEORY)
        if not full.done():
            either = [full, self._task(work.roughly_expected, room, name)]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if full.done() and not full.exception():
            facts: Facts = full.result().found
            return facts
        rough: Facts = (await self.kept(work.roughly_expected, room, name)).found
        return replace(rough, awaits_theory=not full.done())

    async def simulated(self, room: Room, name: str) -> Counter[Result]:
        """How often each value of a question, or of a result, came up in a simulation."""
        counts: Counter[Result] = (await self.kept(work.simulated, room, name)).found
        return counts

    async def dealt(self, room: Room) -> tuple[Room, Dealt]:
        """The room as it is once its cards are ready, and those cards. A new round may begin while they are dealt."""
        while True:
            reply = await self.kept(work.dealt, room, room.seed_for(room.round))
            now = self.store.room(room.code)
            if now is None:
                raise Closed(404, "The teacher has deleted this room.")
            if now.round == room.round:
                return now, reply.found
            room = now

    def changed(self, room: Room) -> None:
        """Wake whoever is listening for what has changed."""
        now = self.store.room(room.code)
        for counter in ("version", "stage"):
            key, count = (room.id, counter), getattr(now, counter, 0)
            if self._told.get(key) != count:
                self._wake(key)
            self._told[key] = count

    def nudge(self, room: Room, *, pupil: int = 0, game: int = 0) -> None:
        """Wake only one pupil, or only those who are watching one game."""
        self._wake((room.id, _topic(pupil, game)))

    def _wake(self, key: tuple[int, str]) -> None:
        for news in self._listeners.get(key, ()):
            news.set()

    def events(self, room: Room, counter: str, *, pupil: int = 0, game: int = 0, rest: float = 0) -> Response:
        """A stream of one of the room's counters. It holds nothing else, so it can never tell too much.

        The stream for a pupil or a game is nudged too. It adds a mark that is new at each nudge and in each stream, so
        that a page which has been cut off looks for what it has missed. After each count it takes a `rest`, in seconds.
        """
        topic = _topic(pupil, game) if pupil or game else counter

        async def counts() -> AsyncIterator[str]:
            yield "retry: 1000\n\n"
            mark = ""
            # If the file is unusable, the page will look, and be told the cause.
            with suppress(Unusable), self._listening({(room.id, counter), (room.id, topic)}) as news:
                while now := self.store.room(room.code):
                    if topic != counter and (news.is_set() or not mark):
                        mark = f" {secrets.token_hex(4)}"
                    news.clear()
                    yield f"data: {getattr(now, counter)}{mark}\n\n"
                    await asyncio.sleep(rest)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
            yield "data: 0\n\n"

        return StreamingResponse(
            counts(), headers=HEADERS | {"X-Accel-Buffering": "no"}, media_type="text/event-stream"
        )

    @contextmanager
    def _listening(self, keys: set[tuple[int, str]]) -> Iterator[asyncio.Event]:
        news = asyncio.Event()
        for key in keys:
            self._listeners.setdefault(key, set()).add(news)
        try:
            yield news
        finally:
            for key in keys:
                self._listeners[key].remove(news)


def _topic(pupil: int, game: int) -> str:
    return f"pupil {pupil}" if pupil else f"game {game}"
