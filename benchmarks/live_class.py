"""`gamecore teach` on loopback, with 30 and then 300 simulated pupils.

Each pupil calls in every second, as their script does, and acts every five: they play a move of a
puzzle or of a guided game, or answer a question. The teacher's page and the projector's each ask
twice a second. The delay runs from a move to the first page on which the grid has changed for it,
the script's wait included. A last run has 30 pupils beside one more, who sends without pause:
50 guided games to a request, and files of 20 MB. Give a number of seconds; the default is 60.
"""

import asyncio
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from multiprocessing import get_context
from pathlib import Path
from threading import Thread

import psutil
from tornado.httpclient import AsyncHTTPClient

import gamecore
from gamecore.classroom.marking import PredictionMarker
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import find_exercise
from gamecore.lessons.guide import find_guide
from gamecore.lessons.guided_game import GuidedGame, Status
from gamecore.site.live.room import Room
from gamecore.site.material import Material
from tests.site.teaching import Class, attempt

ACTS_EVERY, CALLS_EVERY, PAGE_EVERY = 5, 1, 0.5
Activity = list[dict[str, object]]
"""The fields of one attempt, after each action."""


def activities() -> Iterator[Activity]:
    for name in gamecore.exercises("skies"):
        if (exercise := find_exercise(name)).ask:
            yield [{"exercise": name, "answer": "1"}]
        else:
            moves = [str(s.move) for s in Attempt(exercise).script if s.actor == exercise.player]
            yield [{"exercise": name, "moves": moves[: n + 1]} for n in range(len(moves))]
    for name in bundled("questions", "skies"):
        reply = str(PredictionMarker(name).asking.asked.answer)
        yield [{"exercise": name, "activity": "prediction", "answer": reply}]
    game, steps = GuidedGame(find_guide("skies")), []
    while game.stage is not Status.FREE:
        if game.stage is Status.TO_PLAY:
            game.play(game.model_move())
            steps.append(
                {"exercise": "skies/guided-game", "activity": "guide", "moves": game.moves}
            )
        else:
            game.go_on()
    yield steps


async def lesson(live: Class, seats: dict[str, str], seconds: float) -> list[float]:
    """The delay of each action that began an activity, and so had to fill a cell."""
    client, root = AsyncHTTPClient(max_clients=400), f"http://127.0.0.1:{live.port}"
    headers = {"Content-Type": "application/json", "Cookie": f"gamecore-{live.code}={live.token}"}
    plan, delays = list(activities()), []
    awaited: dict[tuple[str, str], float] = {}
    end = time.monotonic() + seconds

    async def pupil(pupil_id: str, token: str) -> None:
        luck = random.Random(list(seats).index(pupil_id))
        actions = (
            begun | fields | {"first": not number}
            for activity in luck.sample(plan, len(plan))
            for begun in [attempt("")]
            for number, fields in enumerate(activity)
        )
        await asyncio.sleep(luck.random() * CALLS_EVERY)
        due, unsent = time.monotonic() + luck.random() * ACTS_EVERY, []
        while (now := time.monotonic()) < end or unsent:
            if due <= now < end:
                unsent.append(action := next(actions))
                if action.pop("first"):
                    awaited[pupil_id, action["exercise"]] = due
                due += ACTS_EVERY
            body = json.dumps({"token": token, "attempts": unsent, "page": ""})
            asked = {"method": "POST", "headers": headers, "body": body, "raise_error": False}
            if (await client.fetch(f"{root}/live/sync", **asked)).code == 200:
                unsent = []
            await asyncio.sleep(now + CALLS_EVERY - time.monotonic())

    async def screen(page: str) -> None:
        while time.monotonic() < end or (awaited and time.monotonic() < end + 30):
            reply = await client.fetch(f"{root}/teach/parts?page={page}", headers=headers)
            grid = json.loads(reply.body).get("grid", "")
            for cell in awaited.keys() & re.findall(r"""data-open='\["(\w+)", "(.+?)\"""", grid):
                delays.append(time.monotonic() - awaited.pop(cell))
            await asyncio.sleep(PAGE_EVERY)

    screens = screen("skies/02_dice_and_descent"), screen("")
    await asyncio.gather(*screens, *(pupil(*seat) for seat in seats.items()))
    assert not awaited, f"{len(awaited)} actions never reached the grid"
    return delays


def flood(live: Class, token: str) -> None:
    """In a process of its own, so that only the server can delay the others."""
    longest = list(activities())[-1][-1]

    def send(body: Callable[[], object]) -> None:
        while True:
            with suppress(OSError, HTTPException):  # a huge file is cut off
                live.request("/live/sync", body())

    def many_moves() -> object:
        return {"token": token, "attempts": [attempt("") | longest for _ in range(50)]}

    Thread(target=send, args=(lambda: "x" * 20_000_000,)).start()
    for _ in range(4):
        Thread(target=send, args=(many_moves,)).start()


def measure(pupils: int, seconds: float, *, flooded: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        room = Room(Path(folder), Material([]))
        for _ in range(pupils):  # one address may not join so often
            room.join("Pupil", "", "namesake")
        seats = {seat.id: seat.token for seat in room.state.seats}
        rude = room.join("Flood", "", "")["token"]
        with Class(Path(folder)) as live:
            flooder = get_context("fork").Process(target=flood, args=(live, rude), daemon=True)
            if flooded:
                flooder.start()
            server = psutil.Process(live.process.pid)
            before, start = sum(server.cpu_times()[:2]), time.monotonic()
            delays = asyncio.run(lesson(live, seats, seconds))
            share = (sum(server.cpu_times()[:2]) - before) / (time.monotonic() - start)
            if flooded:
                flooder.kill()
    print(
        f"{pupils} pupils{' and a flood' * flooded}: {share:.1%} of a core;"
        f" delay over {len(delays)} actions: median {statistics.median(delays):.2f} s,"
        f" most {max(delays):.2f} s"
    )


if __name__ == "__main__":
    for size, flooded in ((30, False), (300, False), (30, True)):
        measure(size, float(sys.argv[1]) if sys.argv[1:] else 60, flooded=flooded)
