"""The files of the demo's page: simcord's own with a few patches, and the demo's in `static`."""

from importlib.resources import files
from typing import ClassVar, NamedTuple

from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer


class Patch(NamedTuple):
    """A change to one of simcord's files: `old` occurs once in it, and becomes `new`."""

    path: str
    old: str
    new: str


PATCHES = (
    Patch(
        "/",
        "<title>SimCord Preview</title>",
        '<title>Wordhive demo</title><link rel="stylesheet" href="/demo.css">',
    ),
    # The demo's script is given the page's state, and told whenever that may have changed.
    Patch(
        "/app.js",
        "\nbootstrap();",
        """
        import { afterAnyPress, extendPage } from "/demo.js";
        const updateDemo = extendPage({ state, ui, actions, composer, dispatch });
        bootstrap();""",
    ),
    Patch(
        "/app.js", "  timeline.admission(blocked);", "timeline.admission(blocked); updateDemo();"
    ),
    # News is not drawn in the middle of a press. `demo.js` says why.
    Patch(
        "/app.js",
        "undefined, state.contextId, signal),",
        "undefined, state.contextId, signal).finally(afterAnyPress),",
    ),
    # Times are shown in the visitor's zone.
    Patch(
        "/presentation.js",
        "timezone: configured.timezone ||",
        "timezone: Intl.DateTimeFormat().resolvedOptions().timeZone ||",
    ),
    # Countdowns are marked, so that the demo's script can keep them running.
    Patch(
        "/text.js",
        "  parent.append(time);",
        'if (style === "R") time.dataset.countsTo = date.getTime(); parent.append(time);',
    ),
    # A mention keeps its id, so that a press on a channel's or a thread's can lead there.
    Patch(
        "/text.js",
        '"command-mention", token.label || ""));',
        '"command-mention", token.label || "")); target.lastChild.dataset.id = token.id;',
    ),
    # A picture's box is given its shape at once. `demo.css` says why.
    Patch(
        "/media.js",
        "    image.height = height;\n  }\n  trigger.append(image);",
        """
          image.height = height;
          trigger.style.aspectRatio = width / height;
        }
        trigger.append(image);""",
    ),
    # A view that is at the newest message stays there until the visitor scrolls away.
    Patch(
        "/timeline.js",
        'if (state.scrollIntent?.policy !== "target") state.scrollIntent = captureScrollIntent();',
        'if (state.scrollIntent?.policy !== "bottom") state.scrollIntent = captureScrollIntent();',
    ),
    Patch(
        "/timeline.js",
        'if (!state.ready && state.scrollIntent?.policy === "target") return;',
        """
        const wentUp = ui.timeline.scrollTop < state.lastTop;
        state.lastTop = ui.timeline.scrollTop;
        if (state.scrollIntent?.policy === "bottom" && !wentUp) return;""",
    ),
    Patch(
        "/timeline.js",
        "ui.timeline.scrollTop = ui.timeline.scrollHeight - ui.timeline.clientHeight;",
        "ui.timeline.scrollTop = ui.timeline.scrollHeight; state.lastTop = ui.timeline.scrollTop;",
    ),
    Patch("/timeline.js", "return pendingMedia;", "reconcileScrollIntent(); return pendingMedia;"),
    # A place opens at its newest message, and the answer to the visitor's own action is brought
    # into view. Anything else that arrives leaves them where they are reading.
    Patch(
        "/timeline.js",
        "admission: (blocked) => {",
        "admission: (blocked) => { state.isActing = blocked;",
    ),
    Patch(
        "/timeline.js",
        "    ui.channelEmpty.hidden = ids.length > 0;",
        """
        ui.channelEmpty.hidden = ids.length > 0;
        if (!previousIds.length || (hasNewTail && state.isActing)) {
          state.scrollIntent = { policy: "bottom" };
        }""",
    ),
)


def show_mentions_in_embeds() -> None:
    """Have simcord draw a mention in an embed by name, as Discord does, and not as its id."""
    for part in "embed_description", "embed_field_value":
        _FIELD_POLICIES[part]["mentions"] = True


class PatchedServer(PreviewServer):
    """simcord's web server, which serves the patched files and the demo's own."""

    _OWN_FILES: ClassVar = {"/demo.js": "application/javascript", "/demo.css": "text/css"}
    _STATIC_FILES: ClassVar = PreviewServer._STATIC_FILES | dict.fromkeys(_OWN_FILES, "")

    async def _static(self, request: web.Request) -> web.Response:
        """Serve a file of the page: the demo's own, or simcord's with its patches applied."""
        if kind := self._OWN_FILES.get(request.path):
            own = files("bot.cli.demo").joinpath("static", request.path.lstrip("/"))
            text = own.read_text(encoding="utf-8")
            return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
        response: web.Response = await super()._static(request)
        for patch in PATCHES:
            if patch.path == request.path and response.text:
                response.text = response.text.replace(patch.old, patch.new)
        return response
