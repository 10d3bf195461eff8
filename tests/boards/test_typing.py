"""What players type about a board: captions, swaps and passes."""

import pytest

from bot.boards.names import Caption, read_caption
from bot.solver.tiles.turntext import read_swap_or_pass


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        ("vs Mom 120-98", Caption("Mom", (120, 98))),
        ("VS. Aunt Jo: 120 – 98", Caption("Aunt Jo", (120, 98))),
        ("120 to 98 against mom", Caption("mom", (120, 98))),
        ("Mom 98-120", Caption("Mom", (98, 120))),
        ("vs Mom, I'm down 120-98", Caption("Mom", (98, 120))),
        ("them 98, me 120", Caption("", (120, 98))),
        ("vs Mom, I have 120 and she has 98", Caption("Mom", (120, 98))),
        ("no hint", Caption()),
        ("score is 120-98", Caption("", (120, 98))),
        ("vs Mom what should I play?", Caption("Mom")),
        ("sam", Caption("sam")),
        ("just a hint please, vs Mom", Caption("Mom", None, True)),
        ("what should I play?", Caption()),
        ("very stuck since 2026-01-02", Caption()),
        ("120-98 or 130-98?", Caption()),
        ("vs " + "x" * 40, Caption()),
    ],
)
def test_captions(text, caption):
    assert read_caption(text, ["Sam"]) == caption


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("-vwk", "KVW"),
        ("– v w k", "KVW"),
        ("Swap uuv", "UUV"),
        ("exchanged U, U, V.", "UUV"),
        ("swap 3 tiles", "___"),
        ("-2", "__"),
        ("Swap two", "__"),
        ("swapped three tiles", "___"),
        ("swap all", "_______"),
        ("exchanged all 7 of their letters", "_______"),
        ("swapped tiles", "_"),
        ("swap t w o", "OTW"),
        ("-two", "OTW"),
        ("swap a", "A"),
        ("swapped", "_"),
        ("Pass", ""),
        ("-", ""),
        ("pass 8F", None),
        ("swap 22", None),
        ("swap H8", None),
        ("exchange", None),
    ],
)
def test_swaps_and_passes_are_told_from_words(text, tiles):
    assert read_swap_or_pass(text) == tiles
