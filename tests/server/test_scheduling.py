"""Quick pages stay quick beside long ones. These tests look at the order of events, never at how long they took."""

import asyncio
import os

import pytest
from pooling import announcing, endless, finished, priority

from oddsmith._server import pool, worker
from oddsmith._server.schedule import Job, Schedule, Topic
from oddsmith._web.pages.play import play
from oddsmith._web.pages.simulate import simulate
from oddsmith._web.visits import Visit

CRAPS = Visit("/", {"game": "craps"})


def crowded(*topics):
    schedule = Schedule(places=2)
    schedule.waiting += [Job(Topic(*topic)) for topic in topics]
    return schedule


def started(schedule, free_workers):
    jobs = []
    while job := schedule.start_next(free_workers - len(jobs)):
        jobs.append(job)
    return jobs


def test_a_crowd_on_one_page_leaves_the_last_worker_for_another_page():
    schedule = crowded(*[("simulate", "pig")] * 30)
    assert len(started(schedule, 3)) == 2
    schedule.waiting.append(quick := Job(Topic("play", "pig")))
    assert started(schedule, 1) == [quick]


def test_play_does_not_wait_behind_a_crowd_that_is_spread_over_many_games():
    schedule = crowded(*[("simulate", f"game {number}") for number in range(30)], ("play", "craps"))
    assert [job.topic.page for job in started(schedule, 3)] == ["simulate", "play", "simulate"]


def test_long_jobs_share_their_places_in_order_and_never_take_the_last_worker():
    schedule = crowded(*[("simulate", "pig")] * 4)
    jobs = started(schedule, 5)
    assert [schedule.take_place(job) for job in jobs] == [True, True, False, False]
    for job in jobs[2:]:
        schedule.remove(job)
        schedule.waiting.append(job)
    assert started(schedule, 3) == []
    schedule.remove(jobs[0], is_finished=True)
    assert (started(schedule, 1), started(schedule, 4)) == ([], [jobs[2]])


def test_a_topic_that_was_long_is_trusted_again_once_it_is_quick():
    schedule = crowded(*[("theory", "pig")] * 3)
    schedule.take_place(schedule.start_next(3))
    assert started(schedule, 1) == []
    schedule.remove(schedule.start_next(2), is_finished=True)
    assert len(started(schedule, 1)) == 1


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="Windows has no such priorities.")
def test_a_page_that_a_busy_machine_slows_keeps_its_priority_and_needs_no_place(monkeypatch):
    monkeypatch.setattr(worker, "_LEAST_SHARE", 0)

    async def visits():
        async with pool.Pool(heavy=1) as workers:
            heard = asyncio.Queue()
            long_job = asyncio.ensure_future(workers.run(endless, CRAPS, heard.put_nowait))
            await heard.get()
            slowed = Visit("/", query=(("seconds", "2"),))
            reply = await workers.run(priority, slowed, lambda news: pytest.fail(f"It was told: {news}"))
            priorities = {os.getpriority(os.PRIO_PROCESS, each.process.pid) for each in workers._workers}
            long_job.cancel()
            await asyncio.wait([long_job])
            return {reply.found, *priorities}

    assert finished(visits()) == {os.getpriority(os.PRIO_PROCESS, 0)}


def test_a_long_page_that_had_to_wait_is_made_and_pages_given_up_lose_no_worker():
    async def visits():
        async with pool.Pool(heavy=1) as workers:
            heard = asyncio.Queue()
            first = asyncio.ensure_future(workers.run(endless, CRAPS, heard.put_nowait))
            await heard.get()
            for turns in range(12):  # Some are given up while they wait, and some just as they get a worker.
                given_up = asyncio.ensure_future(workers.run(play, CRAPS, print))
                for _ in range(1 + turns % 4):
                    await asyncio.sleep(0)
                given_up.cancel()
            second = asyncio.ensure_future(workers.run(announcing, CRAPS, lambda _: first.cancel()))
            return await second, workers._schedule

    reply, schedule = finished(visits())
    assert (reply.body, schedule.waiting, schedule.running) == ("made", [], [])


def test_play_goes_ahead_of_thirty_pupils_who_have_each_just_added_a_million_games(monkeypatch):
    begun, send = [], worker.Worker.send

    async def noted(self, message):
        if isinstance(message, worker.Order):
            begun.append(message.page)
        await send(self, message)

    monkeypatch.setattr(worker.Worker, "send", noted)

    async def lesson():
        async with pool.Pool(heavy=1) as workers:
            visits = [Visit("/", {"game": "pig"}, (("n", "1000000"), ("seed", str(seed)))) for seed in range(30)]
            jobs = [asyncio.ensure_future(workers.run(simulate, visit, lambda _: None)) for visit in visits]
            await asyncio.sleep(0)
            reply = await workers.run(play, CRAPS, print)
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            return reply

    assert finished(lesson()).status == 200
    assert begun.index(play) <= 2


def test_a_page_that_was_stopped_goes_back_to_the_worker_that_has_its_work():
    """So "Carry on" finds the cells that a sweep had done."""

    async def visits():
        async with pool.Pool(heavy=1) as workers:
            heard = asyncio.Queue()
            stopped = asyncio.ensure_future(workers.run(endless, CRAPS, heard.put_nowait))
            await heard.get()
            (busy,) = [each for each in workers._workers if each.recent]
            stopped.cancel()
            while busy not in workers._idle or len(workers._idle) < 2:
                await asyncio.sleep(0.01)
            workers._idle.sort(key=lambda each: each is not busy)  # As if others had worked since.
            await workers.run(play, CRAPS, print)
            return workers._idle[-1] is busy

    assert finished(visits())
