"""A word list as a trie in three arrays, for the move search.

Nodes are numbered level by level, so a node's children are consecutive: the child for a letter is
`first[node]` plus the number of smaller letters in `branches[node]`.
"""

import copy
from collections.abc import Collection

import numpy as np

from bot.solver.words.letters import ANY_LETTER, code
from bot.solver.words.lexicon import Lexicon

ROOT = 0
#: The bit of `branches` that says a word ends at the node.
WORD_ENDS = 1
_LONGEST = 15


class Trie:
    """The words of two to fifteen letters."""

    def __init__(self, words: Lexicon) -> None:
        rows = np.flatnonzero((words.lengths > 1) & (words.lengths <= _LONGEST))
        parents = np.zeros(len(rows), np.intp)
        branches = [np.zeros(1, np.uint32)]
        while len(rows):
            # Words are sorted, so a new node begins wherever the parent or the letter changes.
            codes = words.letters[rows, len(branches) - 1] & 31
            begins = np.diff(parents * 32 + codes, prepend=-1) != 0
            np.add.at(branches[-1], parents[begins], np.uint32(1) << codes[begins])
            nodes = np.cumsum(begins) - 1
            ends = words.lengths[rows] == len(branches)
            branches.append(np.zeros(nodes[-1] + 1, np.uint32))
            branches[-1][nodes[ends]] = WORD_ENDS
            rows, parents = rows[~ends], nodes[~ends]
        self.branches = np.concatenate(branches)
        children = np.bitwise_count(self.branches & ANY_LETTER)
        self.first = (np.cumsum(children, dtype=np.int32) - children + 1).astype(np.int32)
        #: The branches of all of a node's children together: what can come one letter later.
        self.ahead = np.zeros_like(self.branches)
        inner = np.flatnonzero(children)
        self.ahead[inner] = np.bitwise_or.reduceat(self.branches, self.first[inner])

    def without(self, words: Collection[str]) -> "Trie":
        """A trie in which these words do not end."""
        if not words:
            return self
        trie = copy.copy(self)
        trie.branches = self.branches.copy()
        for word in words:
            if word.isascii() and word.isalpha() and (node := self.follow(ROOT, word)) is not None:
                trie.branches[node] &= ANY_LETTER
        return trie

    def follow(self, node: int, letters: str) -> int | None:
        """The node that the letters lead to, if any word goes that way."""
        branches, first = self.branches.item, self.first.item
        for letter in letters:
            bit, here = 1 << code(letter), branches(node)
            if not here & bit:
                return None
            node = first(node) + (here & bit - 2).bit_count()
        return node

    def fillers(self, before: str, after: str) -> int:
        """The mask of letters that make a word between `before` and `after`."""
        node = self.follow(ROOT, before)
        if node is None:
            return 0
        letters, child, fits = self.branches.item(node) & ANY_LETTER, self.first.item(node), 0
        needed = 1 << code(after[0]) if after else WORD_ENDS
        for branches in self.branches[child : child + letters.bit_count()].tolist():
            bit = letters & -letters
            if branches & needed:
                end = self.follow(child, after)
                if end is not None and self.branches.item(end) & WORD_ENDS:
                    fits |= bit
            letters ^= bit
            child += 1
        return fits
