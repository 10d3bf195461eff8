"""Discord's limits on a message, among them those that the simulator does not enforce."""

from collections import Counter


def broken_limits(request):
    """What Discord would refuse in a request's message or form."""
    body = request.json if isinstance(request.json, dict) else {}
    body = body.get("data") or body if request.path.endswith("/callback") else body
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    controls = [c for row in rows for c in row.get("components") or [row["component"]]]
    options = [option for control in controls for option in control.get("options", [])]
    fields = [field for embed in embeds for field in embed.get("fields", [])]
    footers = [embed.get("footer", {}) for embed in embeds]

    def lengths(parts, key):
        return [len(part.get(key) or "") for part in parts]

    def repeats(parts, key):
        return list(Counter(part[key] for part in parts if key in part).values())

    embed_text = {
        "a title": (256, lengths(embeds, "title")),
        "a description": (4096, lengths(embeds, "description")),
        "a field's name": (256, lengths(fields, "name")),
        "a field": (1024, lengths(fields, "value")),
        "a footer": (2048, lengths(footers, "text")),
    }
    limits = embed_text | {
        "all embeds": (6000, [sum(sum(sizes) for _, sizes in embed_text.values())]),
        "the content": (2000, lengths([body], "content")),
        "the nonce": (25, [len(str(body.get("nonce") or ""))]),
        "the fields": (25, lengths(embeds, "fields")),
        "the rows": (5, [len(rows)]),
        "a row": (5, lengths(rows, "components")),
        "a control's id": (100, lengths(controls, "custom_id")),
        "uses of an id": (1, repeats(controls, "custom_id")),
        "a label": (80, lengths(controls, "label")),
        "a menu": (25, lengths(controls, "options")),
        "an option": (100, lengths(options, "label") + lengths(options, "value")),
        "uses of a value": (
            1,
            [n for c in controls for n in repeats(c.get("options", []), "value")],
        ),
        "the choices": (25, lengths([body], "choices")),
        "a form's title": (45, lengths([body], "title") + lengths(rows, "label")),
        "alt text": (1024, lengths(body.get("attachments") or [], "description")),
    }
    return [
        f"{request.method} {request.path}: {what} is {max(sizes)}, over {most}"
        for what, (most, sizes) in limits.items()
        if max(sizes, default=0) > most
    ]
