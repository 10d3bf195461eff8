"""Play a tile game again from the boards that its channel showed, by the obvious rules.

A board names the last two turns, so each one overlaps the one before it. Nothing here reads the
database or uses the product's scoring.
"""

import hashlib
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from bot.advising.picture import draw_board
from bot.solver import Board
from bot.solver.tiles.board import Start
from bot.solver.tiles.position import Position
from tests import obvious

_TURN = re.compile(
    r"^(\w+) (?:played \*\*([A-Z()]+)\*\* at (\w+) for (\d+)|swapped (\d) tiles?|passed)$",
    re.MULTILINE,
)


class Deed(NamedTuple):
    """A turn as everybody sees it: (square, tile) pairs, or a swap's size. With neither, a pass."""

    laid: frozenset = frozenset()
    swapped: int = 0

    @property
    def used(self):
        return as_held(tile for _, tile in self.laid)


def as_held(tiles):
    """Count tiles of the board as they were on a rack, where a blank has no letter."""
    return Counter("?" if tile.islower() else tile for tile in tiles)


@cache
def _picture_digest(board, lit):
    return hashlib.sha256(draw_board(Position(board), dict(sorted(lit)))).hexdigest()


class Replay:
    def __init__(self, names):
        """`names` are the players', with the first mover's first."""
        self.names = names
        self.board = Board.empty("wwf")
        self.deeds, self.scores, self.words = [], [0, 0], set()
        self.is_over = False
        #: Each player's leftover tiles, once the game is over.
        self.leftovers = []
        self.faults = []
        self._lines, self._pictures = [], []

    @property
    def mover(self):
        return len(self.deeds) % 2

    def read(self, embed, digests):
        """Take in one showing of the board, and check what it says against the replay."""
        text = embed["description"]
        lines = list(_TURN.finditer(text))
        named = [line[0] for line in lines]
        for known in range(len(lines), -1, -1):
            if (self._lines + named[known:])[-2:] == named:
                break
        else:
            self.faults.append(f"the board went back to {named} after {self._lines[-2:]}")
            return
        for line in lines[known:]:
            self._take(line)
        self.is_over = "🏆" in text or "🤝" in text
        if self.is_over:
            self._check_result(text)
        else:
            self._check_scores(text, self.scores)
            self._check_bag(embed["footer"]["text"])
        lit = next((deed.laid for deed in reversed(self.deeds) if deed.laid), frozenset())
        self._pictures.append((len(self.deeds), self.board, lit, digests))

    def picture_faults(self):
        """Each picture is of the board as it then was, with its last move lit and with no rack."""
        for turns, board, lit, digests in self._pictures:
            if digests != [_picture_digest(board, lit)]:
                yield f"the picture after turn {turns} is not of the bare board"

    def _take(self, line):
        name, word, at, points, swapped = line.groups()
        if name != self.names[self.mover]:
            self.faults.append(f"out of turn: {line[0]}")
        laid = {}
        if word:
            self.words.update(re.findall("[A-Z]+", word))
            word = re.sub(r"\((\w)\)", lambda blank: blank[1].lower(), word)
            spelled = dict(zip(Start.parse(at).squares(len(word)), word, strict=True))
            laid = {at: tile for at, tile in spelled.items() if at not in self.board.tiles}
            right = obvious.move_points(self.board, laid)
            if int(points) != right:
                self.faults.append(f"wrong score: {line[0]}, not {right}")
            self.scores[self.mover] += right
            self.board = self.board.with_tiles(laid)
        self.deeds.append(Deed(frozenset(laid.items()), int(swapped or 0)))
        self._lines.append(line[0])

    def _check_scores(self, text, right):
        shown = [int(re.search(rf"{name} \*\*(-?\d+)\*\*", text)[1]) for name in self.names]
        if shown != right:
            self.faults.append(f"wrong score after turn {len(self.deeds)}: {shown}, not {right}")

    def _check_bag(self, footer):
        self.check_tiles_exist("")
        right = max(0, self.board.game.tile_count - len(self.board.tiles) - 14)
        if (shown := int(re.match(r"\d+", footer)[0])) != right:
            self.faults.append(f"tiles not conserved: {shown} tiles in the bag, not {right}")

    def _check_result(self, text):
        """The leftover tiles are all that the board and the bag lack, and are counted rightly."""
        lefts = (re.search(rf"^{name} .*left with `(.*)`", text, re.M) for name in self.names)
        self.leftovers = [left[1] if left else "" for left in lefts]
        held, game = "".join(self.leftovers), self.board.game
        self.check_tiles_exist(held)
        if len(held) != min(14, game.tile_count - len(self.board.tiles)):
            self.faults.append(f"tiles not conserved: the game ends with {self.leftovers}")
        final = self.scores.copy()
        if "resigned" not in text:
            last, other = 1 - self.mover, self.mover
            scoreless = sum(not deed.laid for deed in self.deeds[-3:])
            racks = self.leftovers
            gain = obvious.ending_gain(game, racks[last], racks[other], scoreless, 0)
            if gain is None:
                self.faults.append("the game ended before its time")
                return
            final[last] += gain // 2
            final[other] -= gain // 2
        self._check_scores(text, final)

    def check_tiles_exist(self, held):
        """The game's set has all of the board's tiles, and these as well."""
        seen = as_held(self.board.tiles.values()) + Counter(held)
        if excess := seen - Counter(self.board.game.counts):
            self.faults.append(f"tiles not conserved: too many of {dict(excess)}")
