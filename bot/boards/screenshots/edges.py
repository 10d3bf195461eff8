"""Find the straight edges in a picture."""

import numpy as np
from PIL import Image

from bot.boards.screenshots.network import Floats

#: A step of this many levels counts in full, so that a faint grid line weighs as much as a letter.
_FULL_STEP = 10


def edges(picture: Image.Image, length: float) -> tuple[Floats, Floats]:
    """Return how surely, from 0 to 1, an upright and a level edge lie before each pixel.

    An edge must run for about `length` pixels. The first array is indexed by row and column, and
    the second by column and row, so that each has its edges upright.
    """
    channels = np.asarray(picture, np.float32).transpose(2, 0, 1)
    return _upright(channels, length), _upright(channels.transpose(0, 2, 1), length)


def averaged(values: Floats, length: float, axis: int) -> Floats:
    """Return the mean of about `length` values around each one, along an axis."""
    reach = round(length / 2)
    padding = [(0, 0)] * values.ndim
    padding[axis] = (reach + 1, reach)
    sums = np.moveaxis(np.pad(values, padding).cumsum(axis), axis, 0)
    span = 2 * reach + 1
    means: Floats = np.moveaxis((sums[span:] - sums[:-span]) / np.float32(span), 0, axis)
    return means


def _upright(channels: Floats, length: float) -> Floats:
    """Return how surely, from 0 to 1, an upright edge lies to the left of each pixel.

    `channels` is a picture with its color channel first. An edge must run for about `length`
    pixels.
    """
    steps = averaged(np.diff(channels, axis=2, prepend=channels[:, :, :1]), length, 1)
    sure: Floats = np.minimum(np.abs(steps).max(0) / _FULL_STEP, 1)
    return sure
