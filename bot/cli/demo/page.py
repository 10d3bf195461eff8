"""simcord's page, made to follow the bot, to move between places, and to send files.

simcord calls the server's side of its page a preview, and each browser tab a page. A preview shows
one channel, and is drawn only when asked. Here each tab has a place of its own, which is one of
the server's channels, a thread or its player's DM, and every tab is drawn again whenever anything
happens.
"""

import asyncio
import math
from collections.abc import Mapping
from contextvars import ContextVar
from io import BytesIO
from typing import Any

import simcord
from PIL.PngImagePlugin import PngImageFile
from simcord.backend.errors import SetupError
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page

from bot.cli.demo.clock import RealTimeEnv
from bot.cli.demo.patches import PatchedServer, show_mentions_in_embeds
from bot.cli.demo.scene import SAMPLE_NAME, DemoScene

_TICK_SECONDS = 0.2
#: The name of a player's DM among the places. A channel goes by its name, a thread by its id.
_DM = "dm"
#: The channel of the tab whose action is being carried out.
_acting_in: ContextVar[simcord.ChannelHandle] = ContextVar("acting_in")


class DemoPreview(Preview):
    """Serves the demo's tabs. Their actions and the clock's ticks take turns."""

    env: RealTimeEnv
    #: A tab is kept however long it is silent, since a sleeping computer's tabs all are.
    _PAGE_LEASE_SECONDS = math.inf

    def __init__(self, env: RealTimeEnv, scene: DemoScene, port: int) -> None:
        """Prepare to serve the scene's channels on a port, or on any free one if that is 0."""
        super().__init__(
            env,
            scene.channels[0],
            scene.players,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = PatchedServer(self, port)
        show_mentions_in_embeds()
        self._scene = scene
        self._lock = asyncio.Lock()
        self._events_drawn = 0

    @property
    def channel(self) -> simcord.ChannelHandle:
        """The channel in which simcord acts: that of the acting tab, or else the first."""
        return _acting_in.get(self._first_channel)

    @channel.setter
    def channel(self, first: simcord.ChannelHandle) -> None:
        """Set the channel in which simcord acts while no browser tab is acting."""
        self._first_channel = first

    async def follow_the_clock(self) -> None:
        """Keep the simulated clock at the real time and redraw the demo, until it is closed."""
        while not self._closed:
            # The clock waits for an action, or a pause could use up the bot's time to answer it.
            if not self._lock.locked():
                async with self._lock:
                    await self.env.tick()
            self._redraw_if_changed()
            await asyncio.sleep(_TICK_SECONDS)

    def _redraw_if_changed(self) -> None:
        """Draw every tab again if anything has happened in Discord since the last drawing."""
        events = len(self.env.backend.transcript)
        if events > self._events_drawn:
            self._events_drawn = events
            self._advance_presentation_time()
            self._publish_message_pages()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Carry out a browser tab's request, such as a message or a press, and return the result.

        The simulated clock is first moved to now, and the action happens in that tab's channel.
        """
        async with self._lock:
            await self.env.tick()
            tab = self._get_page(context_id)
            # simcord refuses a press on anything but its latest drawing, which a tick may just
            # have replaced. Discord does not, and the bot copes with a press on an old message.
            if "published_revision" in body:
                body = {**body, "published_revision": tab.revision}
            token = _acting_in.set(self._places(tab.viewer.id)[self._place_name(tab)])
            newest = self._newest_message_id(tab)
            try:
                result = await super()._action(context_id, body)
            finally:
                _acting_in.reset(token)
            # A tab that has gone back to earlier messages returns to see what its action posted.
            if tab.window_end_id and self._newest_message_id(tab) > newest:
                tab.window_end_id = None
                self._publish(tab)
            return result

    def _newest_message_id(self, tab: _Page) -> int:
        """Return the id of the newest message in a browser tab's channel, or 0 if it has none."""
        return max(self.env.backend.messages.get(tab.channel_id, {}), default=0)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Return an async function that carries out a browser tab's request when simcord calls it.

        Changing the tab's player or place, and sending files, are handled here. Any other kind of
        request is left to simcord.
        """
        if kind == "viewer":
            return self._prepare_switch(page, body)
        if kind == "send_message" and "values" in body:
            return self._prepare_upload(page, body)
        return super()._prepare_action(page, kind, body)

    def _prepare_switch(self, tab: _Page, body: Mapping[str, Any]) -> Any:
        """Return an async function that switches a browser tab to another player or place.

        `body` names the player, and may name a channel, a thread or their DM. An unknown one raises
        SetupError at once, but nothing changes until simcord calls the function, which returns the
        action's result.
        """
        player = self._viewer(body.get("viewer_id"))
        place = self._places(player.id).get(body.get("place") or self._place_name(tab))
        if place is None:
            raise SetupError("The demo has no such place")

        async def switch(action: _Action, cursor: int) -> dict[str, Any]:
            """Give the tab its new player and place, and draw it from the newest message."""
            self._clear_page_assets(tab)
            self._reset_queries(tab)
            # In a DM, simcord acts for a user and not for a member of the server.
            tab.viewer = player if place.guild else player.user
            tab.channel_id = place.id
            tab.window_end_id = tab.modal = tab.modal_handle = None
            tab.generation += 1
            result = self._finish_action(tab, action, "settled", cursor)
            self._publish(tab, reason="navigation")
            return result

        return switch

    def _prepare_upload(self, tab: _Page, body: Mapping[str, Any]) -> Any:
        """Return an async function that posts files in a browser tab's channel, as its player.

        They are the files in `body`, or else the sample screenshot. Nothing is posted until simcord
        calls the function, which returns the action's result.
        """
        files = body["values"].get("files") or [(SAMPLE_NAME, self._scene.sample)]
        caption = body.get("content", "")

        async def upload(action: _Action, cursor: int) -> dict[str, Any]:
            """Post the files as one message with their caption, and draw every tab again."""
            backend = self.env.backend
            attachments = backend.store_attachments(tab.channel_id, files)
            backend.create_message(tab.channel_id, tab.viewer.id, caption, attachments=attachments)
            result = self._finish_action(tab, action, "settled", cursor)
            self._redraw_if_changed()
            return result

        return upload

    def _places(self, player_id: int) -> dict[str, simcord.ChannelHandle]:
        """Return the channels, threads and DM that a demo player can view, by their names."""
        places = {str(channel.name): channel for channel in self._scene.channels}
        places[_DM] = self._viewer(player_id).user.dm_channel
        for channel in self._scene.channels:
            places |= {str(thread.id): thread for thread in channel.threads}
        return places

    def _place_name(self, tab: _Page) -> str:
        """Return the name of the channel, thread or DM that a browser tab is showing."""
        places = self._places(tab.viewer.id)
        return next(name for name, place in places.items() if place.id == tab.channel_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Return None where simcord would pick a message, so that a tab opens on the newest."""

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """Register a new browser tab. If there are too many, drop the one silent longest."""
        tabs = [tab for tab in self._pages.values() if tab is not self._python]
        if len(tabs) >= self._MAX_PAGES:
            self._close_page(min(tabs, key=lambda tab: tab.last_activity).id)
        return super()._open_page(viewer_id, target_id)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        """Return the JSON data from which a browser tab is drawn.

        It is simcord's, plus the places that the tab can switch to and its pictures' sizes.
        """
        payload = super()._page_payload(page)
        places = self._places(page.viewer.id)
        payload["places"] = [
            {"name": name, "id": str(place.id), "thread": place.name if place.is_thread else None}
            for name, place in places.items()
        ]
        for asset_id, asset in payload["assets"].items():
            blob = self._blobs.get(page.assets[asset_id].digest or "")
            if blob and (size := _png_size(blob.data)):
                asset["displayWidth"], asset["displayHeight"] = size
        return payload


def _png_size(data: bytes) -> tuple[int, int] | None:
    """Return a picture's width and height from its header, or None if it is not a PNG."""
    try:
        return PngImageFile(BytesIO(data)).size
    except (SyntaxError, OSError, ValueError):
        return None
