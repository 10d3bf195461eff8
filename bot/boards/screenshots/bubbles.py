"""Read the tiles that have a score bubble over one corner.

The network can take a bubble's number for the tile's value, and so miss a blank. A tile has only
two colors, its face and its ink, so a corner that is filled with a third color has a bubble on it.
That corner is painted over, and the tile is read again. If the theme prints its values in that
corner, there is no telling whether the tile is a blank, and it is left in doubt.
"""

import numpy as np

from bot.boards.screenshots.network import MARKS, NO_LETTER, Floats, Pixels, Seen, look

#: A pixel is of a third color if it is this many levels from any mix of the face and the ink.
_THIRD_COLOR = 45
#: A corner has a bubble if this share of it is of a third color.
_FILLED = 0.2
#: In a view's pixels: the part of the bottom right corner that is searched, and that is painted.
_SEARCHED, _PAINTED = slice(22, 29), slice(20, None)
#: So many tiles are enough to tell where a theme prints its values.
_SAMPLE = 12


def without_bubbles(views: Pixels, seen: Seen) -> tuple[Seen, list[int]]:
    """Read again whether each tile is a blank, where the app's score bubble covers its corner.

    `views` are the pictures of a board's squares, and `seen` is the network's reading of them.
    Return the mended reading, and the indexes of the tiles whose printed value a bubble hides.
    """
    held = np.flatnonzero(seen.letters[:, NO_LETTER] < 0.5)
    if not len(held):
        return seen, []
    has_bubble = _has_bubble(views[held]) & (seen.marks[held, MARKS.index("disc")] < 0.5)
    under, clear = held[has_bubble], held[~has_bubble][:_SAMPLE]
    if not len(under) or not len(clear):
        return seen, []
    is_bare = look(_painted(views[clear])).marks[:, MARKS.index("bare")] > 0.5
    if is_bare.mean() > 0.5:
        return seen, under.tolist()
    marks = seen.marks.copy()
    marks[under] = look(_painted(views[under])).marks
    return Seen(seen.letters, marks), []


def _has_bubble(tiles: Pixels) -> np.ndarray:
    """Return whether each tile's picture has a score bubble over its bottom right corner.

    It has if much of that corner is neither the color of the tile's face nor that of its ink.
    """
    offsets = tiles - _faces(tiles)
    middles = offsets[:, 8:20, 8:20].reshape(-1, 12 * 12, 3)
    inks = middles[np.arange(len(tiles)), (middles**2).sum(2).argmax(1)]
    toward_ink = (inks / (np.linalg.norm(inks, axis=1, keepdims=True) + 1e-6))[:, None, None]
    corners = offsets[:, _SEARCHED, _SEARCHED]
    inked = np.maximum((corners * toward_ink).sum(3, keepdims=True), 0) * toward_ink
    is_third_color = np.linalg.norm(corners - inked, axis=3) > _THIRD_COLOR
    return np.asarray(is_third_color.mean((1, 2)) > _FILLED)


def _painted(tiles: Pixels) -> Pixels:
    """Return views of tiles with the bottom right corner of each painted in its face's color."""
    painted = tiles.copy()
    painted[:, _PAINTED, _PAINTED] = _faces(tiles)
    return painted


def _faces(tiles: Pixels) -> Floats:
    """Return the color of each tile's face, as an image of one pixel."""
    faces: Floats = np.median(tiles[:, 4:-4, 4:-4], (1, 2), keepdims=True).astype(np.float32)
    return faces
