"""What a class adds to the site: a script in each page, and addresses for pupils and teacher."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Literal, NoReturn, TypeVar

from pydantic import Field
from tornado import routing, web

import gamecore
from gamecore.classroom.journal import Journal
from gamecore.formats import files
from gamecore.formats.schema import Model, validate
from gamecore.site.downloads import Files, files_under
from gamecore.site.live import views
from gamecore.site.live.desk import Desk
from gamecore.site.live.room import Room
from gamecore.words.catalogue import entries
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import language, phrase

T = TypeVar("T")
_STYLE = b'<link rel="stylesheet" href="/live/pupil.css">'
_SCRIPT = b'<script type="module" src="/live/pupil.js"></script>'
_REQUESTS_A_CPU_SECOND = 30
"""What marking costs a pupil's allowance: at 3 requests a second, a tenth of a core at most."""
_threads = ThreadPoolExecutor(16)


def with_scripts(site: Files) -> Files:
    """The site, with the pupil's script in each page that has the site's own."""
    pages = {
        name: page.replace(b"<title>", _STYLE + _SCRIPT + b"<title>", 1)
        for name, page in site.items()
        if name.endswith(".html") and b"data-build=" in page
    }
    added = files_under(Path(__file__).with_name("web"), "live", but=("teacher.html", "parts.html"))
    words = {name: pair for name, pair in entries("live").items() if name.startswith("pupil-")}
    added["live/words.js"] = f"export default {json.dumps(words)};".encode()
    return site | pages | added


def routes(room: Room, addresses: list[str]) -> list[routing.URLSpec]:
    allowances = {
        "requests": defaultdict[str, Allowance](lambda: Allowance(20, 3)),
        "wrong_codes": defaultdict[str, Allowance](lambda: Allowance(20, 0.2)),
        "joins": defaultdict[str, Allowance](lambda: Allowance(80, 0.2)),
    }
    return [
        web.url("/live/(join|work|sync)", _Pupils, {"room": room, **allowances}),
        web.url(r"/teach/?(\w*)", _Teacher, {"room": room, "addresses": addresses}),
    ]


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, most: float, rate: float) -> None:
        self._most, self._rate, self._left, self._at = most, rate, most, time.monotonic()

    def spend(self, amount: float) -> None:
        before, self._at = self._at, time.monotonic()
        self._left = min(self._most, self._left + (self._at - before) * self._rate) - amount

    def is_spent(self) -> bool:
        self.spend(0)
        return self._left < 1


class _Sent(Model):
    """By a pupil's script. Each address reads the fields that it needs."""

    token: str = ""
    lang: Literal["en", "fr"] = "en"
    code: str = ""
    name: str | None = None
    choice: str = ""
    page: str | None = None
    """None if the pupil has left that device to someone else."""
    idle: float = Field(default=0, ge=0, le=1e9)
    slips: int = Field(default=0, ge=0, le=100)
    attempts: list[object] = Field(default_factory=list)
    notes: dict[str, object] = Field(default_factory=dict)


class _Handler(web.RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Frame-Options", "SAMEORIGIN")

    def body(self) -> object:
        """Only as JSON, which another site's form cannot send."""
        if self.request.headers.get("Content-Type") != "application/json":
            raise GameError(phrase("live.bad-request"))
        return files.parse_json(self.request.body.decode(errors="replace"))

    def refuse(self, status: int, why: str = "") -> NoReturn:
        self.set_status(status)
        raise web.Finish({"error": why})


async def _in_a_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, work)


class _Pupils(_Handler):
    def initialize(self, room: Room, **allowances: dict[str, Allowance]) -> None:
        self.room, self.allowances = room, allowances

    async def post(self, action: str) -> None:
        sent = _Sent()
        try:
            sent = validate(_Sent, self.body(), GameError)
            if action == "join":
                self.write(self._join(sent))
            elif action == "work":
                desk = self._desk(sent)
                self.write(await self._in_their_own_time(desk, partial(_given_back, desk)))
            else:
                self.write(await self._sync(self._desk(sent), sent))
        except GameError as error:
            # A file's error names the teacher's folder.
            why = phrase("live.pupil-not-kept") if isinstance(error, BadFile) else error.text
            self.refuse(400, why.say(sent.lang))

    def _join(self, sent: _Sent) -> files.Json:
        device = self.request.remote_ip or ""
        wrong, joins = self.allowances["wrong_codes"][device], self.allowances["joins"][device]
        if wrong.is_spent() or joins.is_spent():
            self.refuse(429, phrase("live.pupil-slow-down").say(sent.lang))
        if "".join(sent.code.split()).upper() != self.room.state.code:
            wrong.spend(1)
            self.refuse(403, phrase("live.pupil-wrong-code").say(sent.lang))
        if sent.name is None:
            return {"names": self.room.state.roster}
        joins.spend(1)
        return self.room.join(sent.name, sent.token, sent.choice)

    def _desk(self, sent: _Sent) -> Desk:
        desk = self.room.desk_of(sent.token)
        if desk is None or desk.seat.released:
            for seat in self.room.state.seats:
                if seat.asking and seat.asking[0] == sent.token:
                    raise web.Finish({"waiting": seat.asking[1]})
            self.refuse(401)
        allowance = self.allowances["requests"][desk.seat.id]
        if allowance.is_spent() or desk.is_busy:
            self.refuse(429)
        allowance.spend(1)
        return desk

    async def _sync(self, desk: Desk, sent: _Sent) -> files.Json:
        if sent.page is not None:
            desk.page, desk.idle, desk.seen = sent.page, sent.idle, time.time()
        desk.misses += sent.slips
        refused: list[str] = []
        if sent.attempts or sent.notes:
            take = partial(desk.take, sent.attempts, sent.notes, self.room.held)
            refused = await self._in_their_own_time(desk, take)
        return {**views.for_pupil(self.room, desk, sent.lang), "refused": refused}

    async def _in_their_own_time(self, desk: Desk, work: Callable[[], T]) -> T:
        """A pupil has one thread at most, and pays for it, so nobody else waits for them."""

        def charged() -> T:
            start = time.thread_time()
            try:
                return work()
            finally:
                spent = (time.thread_time() - start) * _REQUESTS_A_CPU_SECOND
                self.allowances["requests"][desk.seat.id].spend(spent)
                desk.is_busy = False

        desk.is_busy = True
        return await _in_a_thread(charged)


def _given_back(desk: Desk) -> files.Json:
    """What a browser must store, to go on as this pupil."""
    journal = Journal()
    journal.adopt(desk.work())
    stored = {entry.key: entry.text for entry in journal.store.entries("work/")}
    return {"id": desk.seat.id, "name": desk.seat.name, "stored": stored}


class _Teacher(_Handler):
    def initialize(self, room: Room, addresses: list[str]) -> None:
        self.room, self.addresses = room, addresses

    def prepare(self) -> None:
        """The token leaves the address bar at once, for a cookie that no script can read."""
        state, given = self.room.state, self.get_query_argument("token", None)
        cookie = f"gamecore-{state.code}"
        token = given or self.get_cookie(cookie) or ""
        if not secrets.compare_digest(token.encode(), state.token.encode()):
            self.set_status(403)
            raise web.Finish(str(phrase("live.needs-token")))
        if given:
            self.set_cookie(cookie, given, path="/teach", httponly=True, samesite="Lax")
            self.redirect("/teach")

    async def get(self, part: str) -> None:
        try:
            self.write(await self._show(part, self.get_query_argument))
        except (LookupError, ValueError, GameError) as error:
            self.set_status(404)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.write(str(error if isinstance(error, GameError) else phrase("live.bad-request")))

    async def _show(self, part: str, asked: Callable[[str], str]) -> str | bytes | dict[str, str]:
        room, markers = self.room, self.room.menu.shelf.markers
        match part:
            case "" | "projector":
                return views.View(room, self.addresses, projected=bool(part)).page()
            case "parts":
                view = views.View(room, self.addresses, projected=not asked("page"))
                return view.parts(asked("page"))
            case "attempt":
                attempts = room.desks[asked("pupil")].by_column[asked("name")]
                board = partial(views.on_a_board, markers[asked("name")], attempts, int(asked("n")))
                return await _in_a_thread(board)
            case "picture" if (asking := markers[asked("name")].asking) and asking.timeline:
                self.set_header("Content-Type", "image/svg+xml")
                self.set_header("Cache-Control", "private, max-age=600")
                return views.picture(asking, with_working=asked("stage") == "working")
            case "marks":
                self.set_header("Content-Type", "text/csv")
                return await _in_a_thread(lambda: gamecore.results(room.folder).to_csv())
        raise LookupError(part)

    def post(self, _: str) -> None:
        try:
            self.room.obey(self.body())
        except GameError as error:
            self.refuse(400, error.text.say(language()))
