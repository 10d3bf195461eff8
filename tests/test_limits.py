"""The check that every test's messages go through can fail."""

from types import SimpleNamespace

import pytest

from tests.limits import broken_limits

BUTTON = {"type": 2, "custom_id": "next", "label": "Next"}


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"components": [{"components": [BUTTON]}] * 2}, "uses of an id is 2"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "all embeds is 6002"),
    ],
)
def test_a_broken_limit_is_named(body, fault):
    for path, sent in (
        ("/channels/1/messages", body),
        ("/interactions/1/t/callback", {"data": body}),
    ):
        (found,) = broken_limits(SimpleNamespace(method="POST", path=path, json=sent))
        assert fault in found
