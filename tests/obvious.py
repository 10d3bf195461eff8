"""The obvious way to do what the solver does fast. None of it shares code with the solver."""

import fnmatch
from collections import Counter
from functools import cache
from itertools import combinations


def bee_points(word, four=1):
    return four if len(word) == 4 else len(word) + 7 * (len(set(word)) == 7)


def bee_words(words, letters, center):
    return sorted(w for w in words if len(w) >= 4 and center in w and set(w) <= set(letters))


def all_honeycombs(words, allow_s, four):
    sets = {
        "".join(sorted(set(w))) for w in words if len(set(w)) == 7 and (allow_s or "S" not in w)
    }
    rows = []
    for letters in sets:
        for center in letters:
            found = bee_words(words, letters, center)
            points = sum(bee_points(word, four) for word in found)
            rows.append((letters, center, points, len(found), sum(len(set(w)) == 7 for w in found)))
    return rows


def rack_points(word, rack, game, loose="", pattern="", exact=False):
    """The best score for a word, or None if it can't be made."""
    if len(word) < 2 or not fnmatch.fnmatchcase(word, pattern.replace(".", "?") or "*"):
        return None
    scores = []
    for extra in loose or [""]:
        given = Counter(filter(str.isalpha, pattern + extra))
        needed = Counter(word) - given
        blanks = needed - Counter(rack)
        if given - Counter(word) or not needed or blanks.total() > rack.count("?"):
            continue
        if not exact or needed.total() == len(rack):
            bonus = game.all_tiles_bonus if needed.total() == len(rack) == 7 else 0
            scores.append(bonus + sum(game.values[c] for c in (Counter(word) - blanks).elements()))
    return max(scores, default=None)


def all_moves(words, board, rack):
    """Try every word at every square. Returns {frozenset of (square, tile): points}."""
    size, tiles, moves = board.game.size, board.tiles, {}
    sides = ((0, 1), (1, 0), (0, -1), (-1, 0))
    beside_a_tile = {(r + dr, c + dc) for r, c in tiles for dr, dc in sides} - tiles.keys()
    anchors = beside_a_tile if tiles else {board.center}
    for step in (0, 1), (1, 0):
        for word in (word for word in words if len(word) > 1):
            for lane in range(size):
                for offset in range(size - len(word) + 1):
                    start = (lane, offset) if step == (0, 1) else (offset, lane)
                    squares = [
                        (start[0] + step[0] * i, start[1] + step[1] * i) for i in range(len(word))
                    ]
                    if anchors.isdisjoint(squares):
                        continue
                    new = {at: c for at, c in zip(squares, word, strict=True) if at not in tiles}
                    if _is_legal(words, board, new, squares[0], step, word):
                        for laid in _ways_to_lay(new, rack):
                            moves[frozenset(laid.items())] = move_points(board, laid)
    return moves


def _line(tiles, square, step):
    row, column = square
    while (row - step[0], column - step[1]) in tiles:
        row, column = row - step[0], column - step[1]
    squares = []
    while (row, column) in tiles:
        squares.append((row, column))
        row, column = row + step[0], column + step[1]
    return tuple(squares)


def _lines(board, new):
    tiles = board.tiles | new
    lines = {_line(tiles, square, step) for square in new for step in ((0, 1), (1, 0))}
    return tiles, [line for line in lines if len(line) > 1]


def _is_legal(words, board, new, first, step, word):
    tiles = board.tiles | new
    if "".join(tiles[at] for at in _line(tiles, first, step)).upper() != word:
        return False
    _, lines = _lines(board, new)
    return all("".join(tiles[at] for at in line).upper() in words for line in lines)


def _ways_to_lay(new, rack):
    for blanks in range(rack.count("?") + 1):
        for chosen in combinations(new, blanks):
            if not Counter(c for at, c in new.items() if at not in chosen) - Counter(rack):
                yield {at: c.lower() if at in chosen else c for at, c in new.items()}


def move_points(board, new):
    tiles, lines = _lines(board, new)
    total = board.game.all_tiles_bonus * (len(new) == 7)
    for line in lines:
        points, times = 0, 1
        for row, column in line:
            premium = board.game.premiums[row][column] if (row, column) in new else ""
            points += board.game.values.get(tiles[row, column], 0) * {"2L": 2, "3L": 3}.get(
                premium, 1
            )
            times *= {"2W": 2, "3W": 3}.get(premium, 1)
        total += points * times
    return total


def ending_gain(game, ours, theirs, scoreless, turns_with_no_bag):
    """What the tiles left give the player who has just moved, or None if the game goes on."""
    ours_worth, theirs_worth = (sum(game.values.get(t, 0) for t in rack) for rack in (ours, theirs))
    if game.name == "crossplay":
        return 0 if turns_with_no_bag == 2 or scoreless == 6 else None
    if not ours:
        return 2 * theirs_worth
    if game.name == "scrabble":
        return theirs_worth - ours_worth if scoreless == 6 else None
    return 0 if scoreless == 3 else None


def endgame_gains(moves_of, board, ours, theirs, turns=0, scoreless=0):
    """Each move's gain to the end with best play, by minimax over every line. None is the pass."""

    @cache
    def gains(board, ours, theirs, scoreless, turns):
        found = {}
        for move in [None, *moves_of(board, ours)]:
            points, kept = (move.points, move.leave) if move else (0, ours)
            count = 0 if points else scoreless + 1
            rest = ending_gain(board.game, kept, theirs, count, turns + 1)
            if rest is None:
                after = board.with_tiles(move.tiles) if move else board
                next_turns = turns + (board.game.name == "crossplay")
                rest = -max(gains(after, theirs, kept, count, next_turns).values())
            found[move] = points + rest
        return found

    return gains(board, ours, theirs, scoreless, turns)
