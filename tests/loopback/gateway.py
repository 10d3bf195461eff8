"""The gateway: sessions that identify, resume, and are closed with a code."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import WSMsgType, web

from tests.loopback import payloads

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: int
    shards: int
    events: list = field(default_factory=list)

    async def send(self, event, data):
        self.events.append(json.dumps({"op": 0, "t": event, "s": len(self.events) + 1, "d": data}))
        try:
            await self.socket.send_str(self.events[-1])
        except ConnectionError:
            return  # it stays in `events` for a RESUME


class Gateway:
    def __init__(self, server):
        self.server = server
        self.sessions = {}
        self.identified = []
        self.resumes = 0

    @property
    def is_connected(self):
        return any(not session.socket.closed for session in self.sessions.values())

    async def emit(self, guild_id, event, data):
        for session in list(self.sessions.values()):
            if (guild_id >> 22) % session.shards == session.shard:
                await session.send(event, data)

    async def drop(self, code=4000):
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def invalidate(self):
        """End the sessions so that they cannot be resumed. What happens meanwhile is missed."""
        sessions, self.sessions = self.sessions, {}
        for session in sessions.values():
            with suppress(ConnectionError):
                await session.socket.send_json({"op": INVALID_SESSION, "d": False})

    async def handle(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                packet = frame.json()
                if packet["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif packet["op"] == IDENTIFY:
                    await self._identify(socket, packet["d"])
                elif packet["op"] == RESUME:
                    await self._resume(socket, packet["d"])
        return socket

    async def _identify(self, socket, data):
        wants_content = discord.Intents._from_value(data["intents"]).message_content
        self.identified.append(wants_content)
        if wants_content and not self.server.message_content:
            await socket.close(code=4014)
            return
        shard, shards = data["shard"]
        session = self.sessions[shard] = Session(socket, shard, shards)
        mine = [guild for guild in self.server.guilds if (guild >> 22) % shards == shard]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in mine],
            "session_id": str(shard),
            "resume_gateway_url": self.server.url.replace("http", "ws") + "/gateway",
            "shard": data["shard"],
        }
        await session.send("READY", ready)
        for number, guild in enumerate(mine):
            threads = self.server.threads.get(guild + 1, [])
            created = payloads.guild(guild, self.server.last_id_in, threads)
            await session.send("GUILD_CREATE", created)
            if number % 100 == 99:
                await asyncio.sleep(0)

    async def _resume(self, socket, data):
        """Replay what was missed, and a few events that were not."""
        if (session := self.sessions.get(int(data["session_id"]))) is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session.socket = socket
        self.resumes += 1
        for event in session.events[max(0, data["seq"] - 3) :]:
            if '"t": "MESSAGE_CREATE"' in event:
                await socket.send_str(event)
        await session.send("RESUMED", {})
