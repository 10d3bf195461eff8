"""Three faults of simcord's page, mended in the files that it serves."""

from importlib.resources import files
from pathlib import Path

from simcord.preview import Preview

#: Each file's name and type, with a text in it and what goes before that.
_MENDS = (
    # A message is drawn again when its menu opens, and its picture has no height until it loads.
    # The channel would then scroll, and the menu, out of view, would close.
    (
        *("preview.css", "text/css", ".embed-media {"),
        ".embed-media:not(.embed-thumbnail) { min-height: min(280px, 40vw); }\n",
    ),
    # Only a poll is drawn again as time passes, so a countdown would stand still.
    (
        *("timeline.js", "application/javascript", "message.poll ? state.profile.presentationTime"),
        """JSON.stringify(message).includes('"style":"R"') || """,
    ),
    # An answer to a button further up would arrive out of sight, as if nothing had happened.
    (
        *(
            "timeline.js",
            "application/javascript",
            "if ((snapshot.history?.hasAfter || hasNewTail)",
        ),
        'if (hasNewTail) state.scrollIntent = { policy: "bottom" };\n',
    ),
)


def mend(page: Preview, folder: Path) -> None:
    """Serve mended copies from a folder, in place of the page's own files."""
    for name, kind, place, added in _MENDS:
        copy = folder / name
        source = copy if copy.exists() else files("simcord.preview").joinpath("static", name)
        text = source.read_text(encoding="utf-8")
        copy.write_text(text.replace(place, added + place, 1), encoding="utf-8")
        page._server._STATIC_FILES[f"/{name}"] = str(copy)
        page._server._STATIC_CONTENT_TYPES[str(copy)] = kind
