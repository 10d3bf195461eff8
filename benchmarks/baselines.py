"""Good plain-Python solutions, for the solver to be measured against."""

from collections import Counter
from itertools import combinations
from string import ascii_uppercase

END = "$"
MULTIPLIERS = {"": (1, 1), "2L": (2, 1), "3L": (3, 1), "2W": (1, 2), "3W": (1, 3)}


def best_honeycomb(path):
    """A points table per letter set, with branch and bound: no center beats its whole set."""
    table = Counter()
    for word in path.read_text().upper().split():
        if len(word) >= 4 and "S" not in word and len(letters := set(word)) <= 7:
            table["".join(sorted(letters))] += (
                1 if len(word) == 4 else len(word) + 7 * (len(letters) == 7)
            )
    best = (0, "", "")
    for letters in [letters for letters in table if len(letters) == 7]:
        subsets = ["".join(subset) for n in range(1, 8) for subset in combinations(letters, n)]
        if sum(table.get(subset, 0) for subset in subsets) > best[0]:
            for center in letters:
                points = sum(table.get(subset, 0) for subset in subsets if center in subset)
                best = max(best, (points, letters, center))
    return best


def make_trie(words):
    """A trie of nested dicts."""
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[END] = word
    return root


def rack_words(trie, rack, game):
    """Walk the trie, spending a real tile where there is one. Best first."""
    tiles, found = {tile: rack.count(tile) for tile in ascii_uppercase + "?"}, []

    def walk(node, points):
        for letter, child in node.items():
            if letter == END:
                found.append((points + game.all_tiles_bonus * (len(child) == 7), child))
            elif tiles[tile := letter if tiles[letter] else "?"]:
                tiles[tile] -= 1
                walk(child, points + game.values.get(tile, 0))
                tiles[tile] += 1

    walk(trie, 0)
    return sorted(found, reverse=True)


def board_moves(trie, text, rack, game):
    """Appel and Jacobson's search: left parts, then extensions under cross-checks. Best first."""
    rows, moves = text.split(), {}
    for flipped, grid in enumerate((rows, ["".join(line) for line in zip(*rows, strict=True)])):
        columns = ["".join(line) for line in zip(*grid, strict=True)]
        for row, line in enumerate(grid):
            for laid, points in _Lane(trie, game, rack, line, row, columns).search():
                squares = (
                    ((column, row) if flipped else (row, column), tile) for column, tile in laid
                )
                moves[frozenset(squares)] = points
    return sorted(moves.values(), reverse=True)


def _follow(node, letters):
    for letter in letters.upper():
        node = node.get(letter, {})
    return node


class _Lane:
    def __init__(self, trie, game, rack, line, row, columns):
        self.trie, self.game, self.line, self.row = trie, game, line, row
        self.tiles, self.found, self.checks, self.cross = Counter(rack), [], {}, {}
        for at, column in enumerate(columns):
            above, below = column[:row].split(".")[-1], column[row + 1 :].split(".")[0]
            if line[at] == "." and (above or below):
                self.checks[at] = {
                    c for c in ascii_uppercase if END in _follow(trie, above + c + below)
                }
                self.cross[at] = sum(map(game.value, above + below))

    def search(self):
        line, last = self.line, -1
        for at, square in enumerate(line):
            if square != ".":
                last = at
            elif at in self.checks or line[max(0, at - 1) : at + 2].strip("."):
                if before := line[:at].split(".")[-1]:
                    self.extend(_follow(self.trie, before), before, at, at)
                else:
                    self.left(self.trie, "", at, at - last - 1)
                last = at
        return self.found

    def options(self, node, allowed=None):
        for letter, child in node.items():
            if letter != END and (allowed is None or letter in allowed):
                for tile, written in (letter, letter), ("?", letter.lower()):
                    if self.tiles.get(tile):
                        self.tiles[tile] -= 1
                        yield written, child
                        self.tiles[tile] += 1

    def left(self, node, word, anchor, room):
        self.extend(node, word, anchor, anchor)
        if room:
            for tile, child in self.options(node):
                self.left(child, word + tile, anchor, room - 1)

    def extend(self, node, word, at, anchor):
        if at < len(self.line) and self.line[at] != ".":
            if child := node.get(self.line[at].upper()):
                self.extend(child, word + self.line[at], at + 1, anchor)
            return
        if at > anchor and END in node:
            self.record(word, at - len(word))
        if at < len(self.line):
            for tile, child in self.options(node, self.checks.get(at)):
                self.extend(child, word + tile, at + 1, anchor)

    def record(self, word, start):
        laid, main, times, crossing = [], 0, 1, 0
        for at, tile in enumerate(word, start):
            value = self.game.values.get(tile, 0)
            if self.line[at] == ".":
                letter_times, word_times = MULTIPLIERS[self.game.premiums[self.row][at]]
                value, times = value * letter_times, times * word_times
                crossing += (self.cross[at] + value) * word_times if at in self.cross else 0
                laid.append((at, tile))
            main += value
        self.found.append(
            (laid, main * times + crossing + self.game.all_tiles_bonus * (len(laid) == 7))
        )
