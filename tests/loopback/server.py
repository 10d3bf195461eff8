"""The HTTP API, with injected faults and optional rate limits."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway

TOKEN = "loopback.only.token-1234567890"
#: (requests, seconds) by route. Discord documents the global limit; the rest are reported.
LIMITS = {"global": (50, 1), "react": (4, 1), "post": (5, 5), "edit": (1, 1)}


def reply(data, status=200, **headers):
    """discord.py wants exactly this content type, and takes a 429 without Via for a ban."""
    headers |= {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data), status=status, headers=headers)


class FakeDiscord:
    def __init__(self, servers, limited):
        self.guilds = [(1_000_000 + number) << 22 for number in range(servers)]
        self.channels = [guild + 1 for guild in self.guilds]
        self.gateway = Gateway(self)
        self.limited = limited
        self.message_content = True
        self.permissions = payloads.EVERYTHING
        #: Channels whose nonces have always expired, as after a long outage.
        self.forgetful = set()
        #: How long a post takes to return after it has appeared.
        self.post_seconds = 0
        self.messages = defaultdict(list)
        self.sent_at, self.reactions, self.answers, self.posted_at, self.files = {}, {}, {}, {}, {}
        self.requests, self.refusals = Counter(), Counter()
        self.faults = defaultdict(deque)
        self._nonces, self._windows = {}, defaultdict(deque)

    async def say(self, channel, content, author=1):
        message = payloads.message(channel, author, {"content": content})
        self.messages[channel].append(message)
        self.sent_at[message["id"]] = time.perf_counter()
        await self.gateway.emit(channel - 1, "MESSAGE_CREATE", message)
        return message["id"]

    async def slash(self, channel, command, author=1, **options):
        """Run a command, and return the key under which `answers` will hold its response."""
        interaction = payloads.interaction(channel, author, command, options)
        await self.gateway.emit(channel - 1, "INTERACTION_CREATE", interaction)
        return interaction["token"]

    def attach(self, data):
        file_id = str(payloads.snowflake())
        self.files[file_id] = data
        url = f"{self.url}/files/{file_id}"
        return {
            "id": file_id,
            "filename": "words.txt",
            "size": len(data),
            "url": url,
            "proxy_url": url,
        }

    def posts(self, channel, containing=""):
        mine = (m for m in self.messages[channel] if m["author"]["bot"])
        return [m for m in mine if containing in json.dumps(m, ensure_ascii=False)]

    def fail(self, route, status, code=0, times=1):
        self.faults[route].extend([(status, code)] * times)

    async def handle(self, request):
        line = f"{request.method} {request.path.removeprefix('/api')}"
        for pattern, route in ROUTES.items():
            if found := pattern.fullmatch(line):
                self.requests[route] += 1
                if "/interactions/" not in line and "/webhooks/" not in line:
                    if request.headers.get("Authorization") != f"Bot {TOKEN}":
                        return reply({"message": "401: Unauthorized", "code": 0}, 401)
                    refusal, headers = self._admit(route, found.groups()[:1])
                    if refusal is not None:
                        self.refusals[refusal.status] += 1
                        return refusal
                else:
                    headers = {}
                return reply(await getattr(self, f"_{route}")(request, *found.groups()), **headers)
        raise AssertionError(f"unexpected request: {line}")

    def _admit(self, route, channel):
        if self.faults[route]:
            status, code = self.faults[route].popleft()
            return reply({"message": "injected", "code": code, "retry_after": 0.2}, status), {}
        if not self.limited:
            return None, {
                "X-RateLimit-Limit": "1000",
                "X-RateLimit-Remaining": "999",
                "X-RateLimit-Reset-After": "1",
            }
        now, headers = time.perf_counter(), {}
        for bucket, key in (("global", ()), (route, channel)):
            if bucket in LIMITS:
                (most, seconds), window = LIMITS[bucket], self._windows[bucket, key]
                while window and window[0] <= now - seconds:
                    window.popleft()
                if len(window) >= most:
                    wait = window[0] + seconds - now
                    return reply({"retry_after": wait, "global": bucket == "global"}, 429), {}
                window.append(now)
                if bucket != "global":
                    headers = {
                        "X-RateLimit-Limit": str(most),
                        "X-RateLimit-Remaining": str(most - len(window)),
                        "X-RateLimit-Reset-After": str(seconds),
                    }
        return None, headers

    async def _me(self, request):
        return payloads.user(payloads.BOT_ID)

    async def _application(self, request):
        return payloads.application(self.message_content)

    async def _servers(self, request):
        return [
            {"id": str(guild), "name": "Friends", "permissions": str(self.permissions)}
            for guild in self.guilds
        ]

    async def _sync(self, request):
        return []

    async def _dm(self, request):
        return {"id": "7", "type": 1, "recipients": [payloads.user(payloads.OWNER_ID)]}

    async def _post(self, request, channel):
        body, channel = await _body(request), int(channel)
        key = (channel, body.get("nonce"))
        if key not in self._nonces or channel in self.forgetful:
            self._nonces[key] = await self._publish(channel, body)
        await asyncio.sleep(self.post_seconds)
        return self._nonces[key]

    async def _publish(self, channel, body):
        message = payloads.message(channel, payloads.BOT_ID, body)
        self.messages[channel].append(message)
        self.posted_at[message["id"]] = time.perf_counter()
        await self.gateway.emit(channel - 1, "MESSAGE_CREATE", message)
        return message

    async def _edit(self, request, channel, message_id):
        edited = payloads.message(int(channel), payloads.BOT_ID, await _body(request)) | {
            "id": message_id
        }
        for message in self.messages[int(channel)]:
            if message["id"] == message_id:
                message.update(edited)
        return edited

    async def _delete(self, request, channel, message_id):
        self.messages[int(channel)] = [
            m for m in self.messages[int(channel)] if m["id"] != message_id
        ]

    async def _history(self, request, channel):
        limit, messages = int(request.query["limit"]), self.messages[int(channel)]
        if "after" in request.query:
            return [m for m in messages if int(m["id"]) > int(request.query["after"])][:limit][::-1]
        return messages[::-1][:limit]

    async def _react(self, request, channel, message_id, emoji):
        self.reactions.setdefault(message_id, (emoji, time.perf_counter()))

    async def _callback(self, request, interaction_id, token):
        body = await _body(request)
        if body["type"] == 4:
            self.answers[token] = body["data"]
        return {"interaction": {"id": interaction_id, "type": 2}}

    async def _answer(self, request, token):
        body, channel = await _body(request), int(token.partition("-")[0])
        self.answers[token] = body
        if "Shuffle" in json.dumps(body):
            return await self._publish(channel, body)
        return payloads.message(channel, payloads.BOT_ID, body)

    async def _withdraw(self, request):
        return None


ROUTES = {
    re.compile(pattern): route
    for route, pattern in {
        "react": r"PUT /channels/(\d+)/messages/(\d+)/reactions/(.+)/@me",
        "edit": r"PATCH /channels/(\d+)/messages/(\d+)",
        "post": r"POST /channels/(\d+)/messages",
        "history": r"GET /channels/(\d+)/messages",
        "delete": r"DELETE /channels/(\d+)/messages/(\d+)",
        "callback": r"POST /interactions/(\d+)/(.+)/callback",
        "answer": r"(?:PATCH|POST) /webhooks/\d+/([^/]+)(?:/messages/@original)?",
        "withdraw": r"DELETE /webhooks/.+",
        "me": "GET /users/@me",
        "servers": "GET /users/@me/guilds",
        "dm": "POST /users/@me/channels",
        "application": "GET /oauth2/applications/@me",
        "sync": r"PUT /applications/\d+/commands",
    }.items()
}


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])


@asynccontextmanager
async def fake_discord(servers=1, *, limited=False):
    server, app = FakeDiscord(servers, limited), web.Application(client_max_size=2**24)

    async def file(request):
        return web.Response(body=server.files[request.match_info["id"]])

    app.router.add_get("/gateway{rest:.*}", server.gateway.handle)
    app.router.add_get("/files/{id}", file)
    app.router.add_route("*", "/api/{rest:.*}", server.handle)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    server.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield server
    finally:
        await runner.cleanup()
