"""The one limiter, through which every request that counts against the bot's rate passes.

It sits under discord.py, in aiohttp's trace hooks, so that it sees that library's retries too.
A request holds a permit from its start until a second after its end. However the network delays
it, Discord then never sees more requests in a second than there are permits.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum
from types import SimpleNamespace
from typing import Any, TypeVar

import aiohttp
import discord

from cogs.channels.rate import RequestRate
from cogs.channels.refusals import Code
from cogs.ui.retrying import TIMEOUT_SECONDS

T = TypeVar("T")

#: discord.py sleeps through a rate limit of up to this many seconds, and raises for a longer one.
LONGEST_WAIT = 30
#: The share of the permits that only feedback may take, so that it seldom waits.
_KEPT_FOR_FEEDBACK = 0.1
#: While both wait, this many posts go for each edit.
_POSTS_AN_EDIT = 2
#: How long a permit is kept for a request that has not started.
_SECONDS_RESERVED = 0.5


class Priority(IntEnum):
    """The kinds of request, most urgent first."""

    FEEDBACK = 0
    POST = 1
    EDIT = 2


@dataclass
class _Reservation:
    """One task's claim on the limiter, which covers every request that the task makes meanwhile."""

    priority: Priority
    task: object = field(default_factory=asyncio.current_task)
    has_permit: bool = False
    has_started: bool = False
    timeout: asyncio.Timeout | None = None
    seconds: float = TIMEOUT_SECONDS

    def time_out_in(self, seconds: float | None) -> None:
        """Move a request's timeout to so many seconds from now, or with None suspend it."""
        if self.timeout and not self.timeout.expired():
            self.timeout.reschedule(seconds and asyncio.get_running_loop().time() + seconds)


_reservation: ContextVar[_Reservation | None] = ContextVar("reservation", default=None)


def _own_reservation() -> _Reservation | None:
    """Return the running task's claim on a permit to call Discord, or None if it has none.

    One that it inherited from its parent task does not count.
    """
    reservation = _reservation.get()
    return reservation if reservation and reservation.task is asyncio.current_task() else None


class Limiter:
    """Hands out permits for requests, by priority. Limits for each route are left to discord.py."""

    def __init__(self, per_second: float, share: float) -> None:
        self._rate = RequestRate(per_second * share, share)
        #: When each of the latest 429s came.
        self.refusals: deque[float] = deque(maxlen=10_000)
        self._queues: dict[Priority, deque[asyncio.Future[None]]] = {p: deque() for p in Priority}
        self._in_flight = 0
        self._posts_in_a_row = 0
        #: When the permits of finished requests come free, soonest first.
        self._cooling: deque[float] = deque()
        self._wake: asyncio.TimerHandle | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_end)
        self.trace.on_request_exception.append(self._on_exception)

    @asynccontextmanager
    async def reserve(self, priority: Priority) -> AsyncIterator[_Reservation]:
        """Wait until the rate limit allows a request, and hold that permit for the block.

        The block can then decide what to send at the last moment. Its first request takes the
        permit, and any others wait with the same priority.
        """
        if outer := _own_reservation():
            yield outer
            return
        reservation = _Reservation(priority)
        await self._wait_for_permit(reservation)
        token = _reservation.set(reservation)
        # discord.py may keep the request behind a retry that is itself waiting for a permit.
        loop = asyncio.get_running_loop()
        lapse = loop.call_later(_SECONDS_RESERVED, self._release_if_unused, reservation)
        try:
            yield reservation
        finally:
            lapse.cancel()
            _reservation.reset(token)
            self._release(reservation, used=False)

    async def call(
        self,
        request: Callable[[], Awaitable[T]],
        priority: Priority,
        seconds: float = TIMEOUT_SECONDS,
    ) -> T:
        """Make a request to Discord once the rate limit allows, and time it out after `seconds`.

        Only the time that the request spends with Discord counts.
        """
        async with self.reserve(priority) as reservation:
            reservation.seconds = seconds
            try:
                async with asyncio.timeout(None) as reservation.timeout:
                    return await request()
            finally:
                reservation.timeout = None

    async def _on_start(
        self, _: object, context: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        """Hold an HTTP request that carries the bot's token until the rate limit allows it.

        Interactions, attachments and the gateway carry no token, and are outside the rate.
        """
        context.reservation = None
        if "Authorization" in sent.headers:
            reservation = context.reservation = _own_reservation() or _Reservation(Priority.POST)
            reservation.time_out_in(None)
            reservation.has_started = True
            if not reservation.has_permit:
                await self._wait_for_permit(reservation)
            reservation.time_out_in(reservation.seconds)

    async def _on_end(
        self, _: object, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """Free a finished request's place in the rate limit, and slow down after a 429.

        A 401, 403 or 429 is also counted, since too many of them get the bot banned.
        """
        response, reservation = ended.response, context.reservation
        body = await response.read() if reservation else b""
        if response.status in (401, 403, 429):
            self._rate.bad_reply(time.monotonic())
        if response.status == 429:
            self.refusals.append(time.monotonic())
        if reservation is None:
            return
        # Whatever discord.py now sleeps for must not be cut short: it would stay locked.
        reservation.time_out_in(3 * LONGEST_WAIT)
        if response.status == 429:
            self._slow_down(response, body)
        self._release(reservation, used=True)

    async def _on_exception(self, _: object, context: SimpleNamespace, failed: object) -> None:
        """Free the place in the rate limit that was held by a request that got no response."""
        if reservation := getattr(context, "reservation", None):
            self._release(reservation, used=True)

    def _slow_down(self, response: aiohttp.ClientResponse, body: bytes) -> None:
        """Lower the rate after a 429, and pause every request if the limit is on the whole bot."""
        is_json = response.content_type == "application/json"
        said: dict[str, Any] = json.loads(body) if is_json else {}
        if said.get("code") == Code.TOO_OLD_TO_EDIT:
            raise discord.HTTPException(response, said)  # no rate limit, so no reason to retry
        # Discord's firewall bans an address with a page, or with JSON that the API never saw.
        is_ban = "Via" not in response.headers or "retry_after" not in said
        wait = float(said.get("retry_after") or response.headers.get("Retry-After", LONGEST_WAIT))
        self._rate.limited(time.monotonic(), pause=wait if is_ban or said.get("global") else 0)

    async def _wait_for_permit(self, reservation: _Reservation) -> None:
        """Queue a request by its priority, and return once the rate limit has a place for it."""
        granted = asyncio.get_running_loop().create_future()
        self._queues[reservation.priority].append(granted)
        self._grant_permits()
        try:
            await granted
        except asyncio.CancelledError:
            reservation.has_permit = not granted.cancelled()
            self._release(reservation, used=False)
            raise
        reservation.has_permit = True

    def _release_if_unused(self, reservation: _Reservation) -> None:
        """Take back a reserved place in the rate limit, if its request has not started."""
        if not reservation.has_started:
            self._release(reservation, used=False)

    def _release(self, reservation: _Reservation, *, used: bool) -> None:
        """Free a request's place in the rate limit: in a second if `used`, or else at once."""
        if reservation.has_permit:
            reservation.has_permit = False
            self._in_flight -= 1
            if used:
                self._cooling.append(time.monotonic() + 1)
            self._grant_permits()

    def _grant_permits(self) -> None:
        """Let waiting requests go while the rate limit has room, and schedule the next look."""
        now = time.monotonic()
        while self._cooling and self._cooling[0] <= now:
            self._cooling.popleft()
        while (priority := self._next_priority()) is not None and self._has_room(priority, now):
            granted = self._queues[priority].popleft()
            if not granted.cancelled():
                granted.set_result(None)
                self._in_flight += 1
            if priority is Priority.POST:
                self._posts_in_a_row += 1
            elif priority is Priority.EDIT:
                self._posts_in_a_row = 0
        if self._wake:
            self._wake.cancel()
        if priority is not None:
            next_free = self._cooling[0] if self._cooling else now + 1
            soonest = max(self._rate.paused_until, next_free)
            self._wake = asyncio.get_running_loop().call_later(soonest - now, self._grant_permits)

    def _next_priority(self) -> Priority | None:
        """Return the priority of the request to let through next, or None if none is waiting.

        That is the most urgent, except that an edit gets a turn after every two posts.
        """
        waiting = [priority for priority in Priority if self._queues[priority]]
        if waiting == [Priority.POST, Priority.EDIT] and self._posts_in_a_row >= _POSTS_AN_EDIT:
            return Priority.EDIT
        return waiting[0] if waiting else None

    def _has_room(self, priority: Priority, now: float) -> bool:
        """Say whether the rate limit has room now for a request of this priority."""
        permits = self._rate.permits(now)
        most_in_flight = (permits + 1) // 2
        if priority is not Priority.FEEDBACK:
            kept = int(permits * _KEPT_FOR_FEEDBACK)
            permits -= kept
            most_in_flight -= kept
        return self._in_flight < most_in_flight and self._in_flight + len(self._cooling) < permits
