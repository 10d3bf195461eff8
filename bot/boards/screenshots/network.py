"""The small convolutional network that says what is on one square. `data/squares` trains it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from bot.solver.bundled import DATA

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]

WEIGHTS = DATA / "squares" / "weights.npz"
#: A square is seen at this many pixels a side, with a little of its neighbours.
SIDE = 32
_MARGIN = 1.1
#: Whether each convolution is followed by halving the picture.
HALVES = (True, True, False, True)
#: The network's first answer is a letter, 0 to 25, or this.
NO_LETTER = 26
#: Its second answer is the letter's mark: a printed value, no value, or a disc behind it.
MARKS = ("0", "1", "2", "3", "4", "5", "6", "8", "10", "bare", "disc")
_BATCH = 32


class Spot(NamedTuple):
    """The middle and the size of a square in a picture."""

    x: float
    y: float
    width: float
    height: float


class Seen(NamedTuple):
    """What the network saw: for each square, the chance of each letter and of each mark."""

    letters: Floats
    marks: Floats


def cut(picture: Image.Image, spots: Iterable[Spot]) -> Pixels:
    """Cut each square out of a picture, scaled to the size that the letter-reading network takes.

    Whatever is beyond the picture's edge is black.
    """
    views = []
    for x, y, width, height in spots:
        right, down = width * _MARGIN / 2, height * _MARGIN / 2
        left, top = int(x - right) - 2, int(y - down) - 2
        near = picture.crop((left, top, int(x + right) + 3, int(y + down) + 3))
        box = (x - right - left, y - down - top, x + right - left, y + down - top)
        views.append(near.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box).tobytes())
    return np.frombuffer(bytearray().join(views), np.uint8).reshape(-1, SIDE, SIDE, 3)


def levelled(views: Pixels) -> Floats:
    """Return squares' pictures with mean color and contrast taken out, so all themes look alike."""
    centered = views - views.mean((1, 2), np.float32, keepdims=True)
    scaled: Floats = centered / (centered.std((1, 2, 3), keepdims=True) + 12)
    return scaled


def look(views: Pixels) -> Seen:
    """Run the network on squares' pictures, and return each one's chances of each letter and mark.

    A mark is the tile's printed value, the lack of one, or a disc behind the letter.
    """
    batches = np.array_split(levelled(views), len(views) // _BATCH + 1)
    scores = np.concatenate([_scores(batch) for batch in batches])
    return Seen(_chances(scores[:, : NO_LETTER + 1]), _chances(scores[:, NO_LETTER + 1 :]))


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    """Load each layer of the letter-reading network: weights, a row per input, and biases."""
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _scores(layer: Floats) -> Floats:
    """Pass squares' normalized pictures through the network, and return its raw scores.

    Each square gets a row, with a score for each letter and for none, and then for each of `MARKS`.
    """
    *convolutions, hidden, last = _layers()
    for (weights, biases), halves in zip(convolutions, HALVES, strict=True):
        count, side = layer.shape[:2]
        padded = np.pad(layer, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (3, 3), (1, 2)).transpose(0, 1, 2, 4, 5, 3)
        layer = (windows.reshape(-1, len(weights)) @ weights).reshape(
            count, side, side, len(biases)
        )
        if halves:
            layer = np.maximum(layer[:, ::2], layer[:, 1::2])
            layer = np.maximum(layer[:, :, ::2], layer[:, :, 1::2])
        layer = np.maximum(layer + biases, 0)
    layer = np.maximum(layer.reshape(-1, len(hidden[0])) @ hidden[0] + hidden[1], 0)
    return layer @ last[0] + last[1]


def _chances(scores: Floats) -> Floats:
    """Turn each row of raw scores into chances that add up to 1, by the softmax function."""
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances
