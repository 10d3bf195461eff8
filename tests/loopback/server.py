"""The HTTP API, with injected faults and optional rate limits."""

import asyncio
import hashlib
import json
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager
from itertools import islice

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import COMMAND, PRESS, SUBMISSION, Interactions
from tests.loopback.limits import Limits

TOKEN = "loopback.only.token-1234567890"
#: Besides a status, a fault can be one of these. The last two come after the request took effect.
HANG, DROP, HANG_AFTER, DROP_AFTER = "hang", "drop", "hang after", "drop after"
#: The two forms in which Discord's firewall bans an address.
BAN_PAGE, BAN_JSON = "ban page", "ban json"


class ThreadExistsError(Exception):
    """A second thread was to be started from one message."""


def reply(data, status=200, **headers):
    """discord.py wants exactly this content type, and takes a 429 without Via for a ban."""
    headers |= {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data), status=status, headers=headers)


def _ban(form):
    if form == BAN_PAGE:
        return web.Response(text="<html>Blocked</html>", status=429, content_type="text/html")
    return web.json_response({"message": "You are blocked", "code": 0}, status=429)


class FakeDiscord:
    def __init__(self, servers, limited):
        self.guilds = [(1_000_000 + number) << 22 for number in range(servers)]
        self.channels = [guild + 1 for guild in self.guilds]
        self.gateway = Gateway(self)
        self.interactions = Interactions(self)
        self.limits = Limits(limited)
        self.message_content = True
        defaults = {"scopes": ["bot"], "permissions": str(payloads.EVERYTHING)}
        self.installs = {"0": {"oauth2_install_params": defaults}, "1": {}}
        self.permissions = payloads.EVERYTHING
        self.messages, self.by_id = defaultdict(list), {}
        #: By channel, the threads that the bot has started there.
        self.threads = defaultdict(list)
        #: When each message was sent, and each message's first reaction with its time.
        self.sent_at, self.reactions = {}, {}
        #: By token, each interaction's latest response. One that was only deferred has None.
        self.answers = {}
        #: By channel, the time and text of every scoreboard that it has shown.
        self.shown = defaultdict(list)
        self.nonces, self.files, self.published = {}, {}, []
        self.uploads = defaultdict(set)
        self.requests, self.refusals = Counter(), Counter()
        self.last_request_at = 0
        self.faults = defaultdict(deque)
        #: Given each request's route and body, it may return a fault.
        self.meddle = lambda route, body: None
        #: It is given each public message as it is posted or edited, with the request's body.
        self.watch = lambda message, body, is_new: None

    async def say(self, channel, content, author=1):
        return (await self.publish(channel, {"content": content}, author))["id"]

    async def publish(self, channel, body, author=payloads.BOT_ID):
        message = payloads.message(channel, author, body)
        self.messages[channel].append(message)
        self.by_id[message["id"]], self.sent_at[message["id"]] = message, time.perf_counter()
        self._host_pictures(message, body)
        self._note_scoreboard(channel, message)
        self.watch(message, body, is_new=True)
        await self.gateway.emit(payloads.guild_of(channel), "MESSAGE_CREATE", message)
        return message

    def change(self, message_id, body):
        message = self.by_id[message_id]
        message.update(payloads.edited(message, body))
        self._host_pictures(message, body)
        self._note_scoreboard(int(message["channel_id"]), message)
        self.watch(message, body, is_new=False)
        return message

    def remove(self, message_id):
        message = self.by_id.pop(message_id)
        self.messages[int(message["channel_id"])].remove(message)

    async def slash(self, channel, command, author=1, **options):
        """Run a command, and return the key under which `answers` will hold its response."""
        data = payloads.command(command, options)
        return await self.interactions.send(channel, author, COMMAND, data)

    async def press(self, channel, custom_id, author=1, on=None):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.interactions.send(channel, author, PRESS, data, on)

    async def submit(self, channel, form, text, author=1, on=None):
        data = payloads.filled_form(form, text)
        return await self.interactions.send(channel, author, SUBMISSION, data, on)

    def seconds_idle(self):
        return time.perf_counter() - self.last_request_at

    def last_id_in(self, channel):
        return self.messages[channel][-1]["id"] if self.messages.get(channel) else None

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

    def fail(self, route, fault, code=0, times=1):
        self.faults[route].extend([(fault, code)] * times)

    async def handle(self, request):
        line = f"{request.method} {request.path.removeprefix('/api')}"
        found, route = next((f, r) for p, r in ROUTES.items() if (f := p.fullmatch(line)))
        self.requests[route] += 1
        self.last_request_at, body, headers = time.perf_counter(), await _body(request), {}
        if "/interactions/" not in line and "/webhooks/" not in line:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return reply({"message": "401: Unauthorized", "code": 0}, 401)
            too_many, headers = self.limits.admit(route, found.groups()[:1] or (0,))
            if too_many:
                self.refusals[429] += 1
                return reply(too_many, 429)
        fault, code = (
            self.faults[route].popleft() if self.faults[route] else (self.meddle(route, body), 0)
        )
        if fault in (BAN_PAGE, BAN_JSON):
            return _ban(fault)
        if isinstance(fault, int):
            return reply({"message": "injected", "code": code, "retry_after": 0.2}, fault)
        if fault not in (HANG, DROP):
            try:
                result = await getattr(self, f"_{route}")(body, *found.groups())
            except (KeyError, ThreadExistsError) as error:
                status, code = (404, 10008) if isinstance(error, KeyError) else (400, 160004)
                return reply({"message": "Refused", "code": code}, status)
        if fault in (HANG, HANG_AFTER):
            await asyncio.sleep(300)
        if fault:
            request.transport.abort()
            return web.Response()
        return reply(result, **headers)

    async def _me(self, body):
        return payloads.user(payloads.BOT_ID)

    async def _application(self, body):
        return payloads.application(self.message_content, self.installs)

    async def _servers(self, body):
        return [
            {"id": str(guild), "name": "Friends", "permissions": str(self.permissions)}
            for guild in self.guilds
        ]

    async def _sync(self, body):
        self.published = body
        return []

    async def _commands(self, body):
        return self.published

    async def _message(self, body, channel, message_id):
        return self.by_id[message_id]

    async def _dm(self, body):
        return payloads.channel(payloads.dm_of(int(body["recipient_id"])))

    async def _post(self, body, channel):
        key = (channel, body.get("nonce"))
        if key not in self.nonces:
            self.nonces[key] = await self.publish(int(channel), body)
        return self.nonces[key]

    async def _edit(self, body, channel, message_id):
        return self.change(message_id, body)

    async def _thread(self, body, channel, message_id):
        thread = int(self.by_id[message_id]["id"])
        if thread in payloads.PARENTS:
            raise ThreadExistsError
        payloads.PARENTS[thread] = int(channel)
        self.threads[int(channel)].append(thread)
        created = payloads.channel(thread) | {"newly_created": True}
        await self.gateway.emit(payloads.guild_of(thread), "THREAD_CREATE", created)
        return created

    def _host_pictures(self, message, body):
        """An embed's picture gets its address if the message has that file, from now or before."""
        if "attachments" in body:
            self.uploads[message["id"]] = {file["filename"] for file in body["attachments"]}
        for image in (embed["image"] for embed in message["embeds"] if "image" in embed):
            if (name := image["url"].removeprefix("attachment://")) in self.uploads[message["id"]]:
                image["url"] = f"{self.url}/files/{message['id']}/{name}"

    def _note_scoreboard(self, channel, message):
        if message["embeds"] and "description" in message["embeds"][-1]:
            self.shown[channel].append((time.perf_counter(), message["embeds"][-1]["description"]))

    async def _delete(self, body, channel, message_id):
        self.remove(message_id)

    async def _history(self, query, channel):
        after = (m for m in self.messages[int(channel)] if int(m["id"]) > int(query["after"]))
        return list(islice(after, int(query["limit"])))[::-1]

    async def _react(self, body, channel, message_id, emoji):
        await self._unreact(body, channel, message_id, emoji)
        reaction = {"emoji": {"id": None, "name": emoji}, "count": 1, "me": True}
        self.by_id[message_id]["reactions"].append(reaction)
        self.reactions.setdefault(message_id, (emoji, time.perf_counter()))

    async def _unreact(self, body, channel, message_id, emoji):
        message = self.by_id[message_id]
        message["reactions"] = [r for r in message["reactions"] if r["emoji"]["name"] != emoji]

    async def _callback(self, body, interaction_id, token):
        await self.interactions.acknowledge(token, body["type"], body.get("data") or {})
        return {"interaction": {"id": interaction_id, "type": 2}}

    async def _answer(self, body, token):
        return await self.interactions.edit_original(token, body)

    async def _follow_up(self, body, token):
        return await self.interactions.follow_up(token, body)

    async def _withdraw(self, body, token):
        self.interactions.withdraw(token)


ROUTES = {
    re.compile(pattern): route
    for route, pattern in {
        "react": r"PUT /channels/(\d+)/messages/(\d+)/reactions/(.+)/@me",
        "unreact": r"DELETE /channels/(\d+)/messages/(\d+)/reactions/(.+)/@me",
        "edit": r"PATCH /channels/(\d+)/messages/(\d+)",
        "post": r"POST /channels/(\d+)/messages",
        "history": r"GET /channels/(\d+)/messages",
        "message": r"GET /channels/(\d+)/messages/(\d+)",
        "commands": r"GET /applications/\d+/commands",
        "delete": r"DELETE /channels/(\d+)/messages/(\d+)",
        "callback": r"POST /interactions/(\d+)/(.+)/callback",
        "answer": r"PATCH /webhooks/\d+/([^/]+)/messages/@original",
        "follow_up": r"POST /webhooks/\d+/([^/]+)",
        "withdraw": r"DELETE /webhooks/\d+/([^/]+)/messages/@original",
        "thread": r"POST /channels/(\d+)/messages/(\d+)/threads",
        "me": "GET /users/@me",
        "servers": "GET /users/@me/guilds",
        "dm": "POST /users/@me/channels",
        "application": "GET /oauth2/applications/@me",
        "sync": r"PUT /applications/\d+/commands",
    }.items()
}


async def _body(request):
    if request.content_type == "application/json" and request.can_read_body:
        return await request.json()
    if request.content_type == "multipart/form-data":
        parts = await request.post()
        files = (part.file.read() for name, part in parts.items() if name.startswith("files"))
        digests = [hashlib.sha256(file).hexdigest() for file in files]
        return json.loads(parts["payload_json"]) | {"digests": digests}
    return request.query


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
