"""Makes pages in worker processes, so that no game's work can hold up the event loop or another pupil.

`schedule.py` says whose turn it is. Every worker keeps the usual priority: a process cannot win back a priority that it
has given up, and one with a low priority hardly runs at all on a busy machine.
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Coroutine, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from oddsmith._server.schedule import Job, Schedule, Topic
from oddsmith._server.worker import Early, Order, Signal, Worker
from oddsmith._web.app import Tell
from oddsmith._web.lab import SHEET, Source
from oddsmith._web.visits import Page, Progress, Reply, Visit, sorry

SECONDS = 120
"""The longest that one page may take."""
_QUICK_EFFORT, _EFFORT_TO_STOP = 1.5, 0.8
"""Seconds of a worker's effort: after the first a page is long, and after the second a worker that was told to stop
is ended."""
_QUICK_WORKERS, _MOST_WAITING, _SECONDS_A_LOOK = 3, 400, 0.2


class _Ticket(NamedTuple):
    """A waiting job's rules, and where it is to be handed its worker."""

    rules: Hashable
    worker: asyncio.Future[Worker]


def _rules_in(visit: Visit) -> Hashable:
    rules = tuple((name, text) for name, text in visit.query if name.startswith("set."))
    return visit.values.get("game"), visit.sheet or visit.get(SHEET), rules


class Pool:
    """A Runner. Use it with `async with`. `heavy` is how many long pages may be made at once."""

    root = ""

    def __init__(self, sources: Sequence[Source] = (), heavy: int | None = None) -> None:
        self._sources = sources
        self._schedule = Schedule(heavy or max(2, min(6, os.cpu_count() or 1)))
        self._tickets: dict[Job, _Ticket] = {}
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._is_hiring = self._is_closed = False
        self._chores: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(2 * (self._schedule.places + _QUICK_WORKERS) + 2)

    async def __aenter__(self) -> "Pool":
        self._scratch = tempfile.TemporaryDirectory(prefix="oddsmith-", ignore_cleanup_errors=True)
        self._hand_out()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_closed = True
        for chore in self._chores:
            chore.cancel()
        for worker in list(self._workers):
            self._dismiss(worker)
            worker.process.join()
        self._threads.shutdown()
        self._scratch.cleanup()

    def _later(self, chore: Coroutine[None, None, None]) -> None:
        self._chores.add(task := asyncio.ensure_future(chore))
        task.add_done_callback(self._chores.discard)

    def _hand_out(self) -> None:
        """Give free workers to the jobs whose turn it is, and start another worker if too few are left."""
        if self._is_closed:
            return
        for worker in [each for each in self._idle if not each.process.is_alive()]:
            self._idle.remove(worker)
            self._dismiss(worker)
        while job := self._schedule.start_next(len(self._idle)):
            ticket = self._tickets.pop(job)
            # Best is one that has kept work on the same rules, and after that the one that worked last.
            worker = max(reversed(self._idle), key=lambda each: ticket.rules in each.recent)
            self._idle.remove(worker)
            ticket.worker.set_result(worker)
        if not self._is_hiring and len(self._workers) < _QUICK_WORKERS + self._schedule.places_taken:
            self._is_hiring = True
            self._later(self._hire())

    async def _hire(self) -> None:
        """Workers start one at a time, so that the first is ready as soon as it can be."""
        worker = None
        try:
            self._workers.add(worker := Worker(self._sources, self._scratch.name, self._threads))
            while await worker.receive(_SECONDS_A_LOOK) is not Signal.READY:
                pass
            self._idle.append(worker)
        except (EOFError, OSError):
            if worker:
                self._dismiss(worker)
            await asyncio.sleep(1)
        self._is_hiring = False
        self._hand_out()

    def _dismiss(self, worker: Worker) -> None:
        worker.process.kill()
        self._workers.discard(worker)

    async def _take_back(self, worker: Worker) -> None:
        """Tell a worker to stop, and end it if it does not."""
        has_stopped = False
        with suppress(EOFError, OSError):
            await worker.send(Signal.STOP)
            while not has_stopped and worker.effort < _EFFORT_TO_STOP:
                news = await worker.receive(_SECONDS_A_LOOK)
                has_stopped = news is Signal.READY or isinstance(news, Reply)
        if has_stopped:
            self._idle.append(worker)
        else:
            self._dismiss(worker)
        self._hand_out()

    async def run(self, page: Page, visit: Visit, tell: Tell, *, is_long: bool = False) -> Reply:
        """A page's reply. `tell` hears of its progress. A page that is known to be long need not prove it."""
        if len(self._schedule.waiting) >= _MOST_WAITING:
            return sorry(visit, "The lab is very busy. Try again in a moment.", 503)
        job = Job(Topic(page, visit.values.get("game")), is_long)
        order = Order.of(page, visit)
        while True:
            worker, reply = await self._worker_for(job, visit), None
            if _rules_in(visit) not in worker.recent:  # It keeps what it has done even if the page is stopped.
                worker.recent.append(_rules_in(visit))
            try:
                reply = await self._attempt(job, worker, order, tell)
            except TimeoutError:
                return sorry(visit, f"This was stopped after {SECONDS} seconds. Try smaller rules.", 503)
            except (EOFError, OSError):
                message = "The work stopped unexpectedly, perhaps for want of memory. Try smaller rules."
                return sorry(visit, message, 503)
            finally:
                self._schedule.remove(job, is_finished=reply is not None)
                if reply is not None:
                    self._idle.append(worker)
                elif not self._is_closed:
                    self._later(self._take_back(worker))
                self._hand_out()
            if reply is not None:
                return reply
            tell(Progress("Waiting for other people's long jobs"))

    async def _worker_for(self, job: Job, visit: Visit) -> Worker:
        self._tickets[job] = ticket = _Ticket(_rules_in(visit), asyncio.get_running_loop().create_future())
        self._schedule.waiting.append(job)
        self._hand_out()
        try:
            return await asyncio.shield(ticket.worker)
        except asyncio.CancelledError:
            self._schedule.remove(job)
            self._tickets.pop(job, None)
            if ticket.worker.done():
                self._idle.append(ticket.worker.result())
            self._hand_out()
            raise

    async def _attempt(self, job: Job, worker: Worker, order: Order, tell: Tell) -> Reply | None:
        """None if the page turns out to be long while there is no place for it."""
        deadline = time.monotonic() + SECONDS
        await worker.send(order)
        while not isinstance(news := await worker.receive(_SECONDS_A_LOOK), Reply):
            if time.monotonic() > deadline:
                raise TimeoutError
            if not job.is_long and (news is Signal.LONG or worker.effort > _QUICK_EFFORT):
                if not self._schedule.take_place(job):
                    return None
                self._hand_out()
            if news is Signal.LONG:
                await worker.send(Signal.GO_ON)
            elif isinstance(news, Early):
                tell(news.reply)
            elif isinstance(news, Progress):
                tell(news)
        return news
