"""Writing a position as CGP and a game as GCG, in forms that cgp.py and gcg.py read back."""

import re
from dataclasses import replace

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board
from bot.solver.tiles.games import in_order
from bot.solver.tiles.history import History
from bot.solver.tiles.position import EndCause, Position, Side
from bot.solver.tiles.recordfields import board_name
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn


def write_cgp(position: Position) -> str:
    """Write a position as one line of CGP that names its game.

    CGP cannot say that the score is unknown, so that is written as 0/0.
    """
    game = position.board.game
    rows = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(position.board.rows))
    options = f"bb {game.all_tiles_bonus}; bdn {board_name(game)};"
    if position.turn is Side.THEM:
        position, options = position.flipped(), f"{options} me 2;"
    scores = position.scores
    if position.is_over:
        scores, options = position.final_scores, f"{options} over yes;"
    first, second = scores or (0, 0)
    racks = f"{position.rack}/{position.their_rack}"
    return f"{rows} {racks} {first}/{second} {position.scoreless} {options}"


def can_write_gcg(history: History) -> bool:
    """Return whether a history has every turn since the board was empty, as GCG needs."""
    return not history.start.board.tiles and not any(turn.is_gap for turn in history.turns)


def write_gcg(history: History, players: tuple[str, str] = ("me", "them"), rack: str = "") -> str:
    """Write a game as GCG, or raise InputError if some of its turns are not known.

    `players` are the names of the user and the opponent, and `rack` is what the user holds now.
    """
    if not can_write_gcg(history):
        raise InputError(
            "GCG needs every turn from the start, and I don't know all of this game's."
        )
    history = _with_players_and_scores(history)
    record = _Record(players, first=history.named_turns[0].by if history.turns else None)
    record.lines.append(f"#board-layout {board_name(history.start.board.game)}")
    record.adjust_to(history.start.scores)
    steps = zip(history.positions, history.named_turns, history.positions[1:], strict=False)
    for before, turn, after in steps:
        if turn.withdrawn:
            record.add_withdrawn(before.board, turn)
        else:
            record.add(before.board, turn)
        record.adjust_to(after.scores)
    if history.position.final_scores:
        record.finish(history.position)
    elif rack:
        record.lines.append(f"#rack{record.numbers[Side.ME]} {rack}")
    return "\n".join(record.lines) + "\n"


class _Record:
    """The lines of a GCG record that is being written, and each player's total so far."""

    def __init__(self, players: tuple[str, str], first: Side | None) -> None:
        """Start a record with its players. `first` is the side that took the first turn."""
        order = [Side.THEM, Side.ME] if first is Side.THEM else [Side.ME, Side.THEM]
        mine, theirs = (re.sub(r"\W+", "_", name)[:30].strip("_") or "player" for name in players)
        self._names = {Side.ME: mine, Side.THEM: f"{theirs}2" if theirs == mine else theirs}
        self._totals = dict.fromkeys(Side, 0)
        self._last: Side | None = None
        self.numbers = {side: number for number, side in enumerate(order, 1)}
        self.lines = ["#character-encoding UTF-8"]
        for side in order:
            name = self._names[side]
            self.lines.append(f"#player{self.numbers[side]} {name} {name}")
        self.lines.append(f"#me {mine}")

    def add(self, board: Board, turn: Turn) -> None:
        """Write a turn's line of GCG, given the board before it.

        If its player took the last turn too, a pass is first written for the other.
        """
        side = turn.by or Side.ME
        if side is self._last:
            self._add_line(side.other, "-", 0)
        self._add_line(side, _action(board, turn), turn.points_on(board))
        self._last = side

    def add_withdrawn(self, board: Board, turn: Turn) -> None:
        """Add a turn whose play was challenged off: the play, and the line that takes it back."""
        self.add(board, Turn(turn.by, turn.withdrawn, rack=turn.rack))
        self._add_line(turn.by or Side.ME, f"{turn.rack} --".strip(), -board.points(turn.withdrawn))

    def adjust_to(self, scores: tuple[int, int] | None) -> None:
        """Add a line to the GCG record for each player whose total differs from these scores.

        GCG calls any bonus a challenge, and any penalty time.
        """
        for side, score in zip(Side, scores or (), strict=False):
            if change := score - self._totals[side]:
                self._add_line(side, "(challenge)" if change > 0 else "(time)", change)

    def finish(self, end: Position) -> None:
        """Add the lines for the tiles that were left over, which lead to the final scores."""
        racks = dict(zip(Side, end.racks, strict=True))
        if end.end_cause in (EndCause.WENT_OUT, EndCause.SCORELESS):
            for side, score in zip(Side, end.final_scores or (), strict=True):
                own, change = racks[side], score - self._totals[side]
                if change < 0 and own:
                    self._add_line(side, f"{own} ({own})", change)
                elif change > 0 and racks[side.other]:
                    self._add_line(side, f"({racks[side.other]})", change)
        self.adjust_to(end.final_scores)
        self.lines.append("#over")

    def _add_line(self, side: Side, action: str, points: int) -> None:
        """Add one line with a player's action, its points and their new total."""
        self._totals[side] += points
        self.lines.append(f">{self._names[side]}: {action} {points:+} {self._totals[side]}")


def _with_players_and_scores(history: History) -> History:
    """Return a history that starts with a score, and in which every turn has a player.

    If nobody was ever named, the user is taken to be next, so the last turn is the opponent's.
    """
    turns = history.named_turns
    if turns and turns[-1].by is None:
        turns = (*turns[:-1], replace(turns[-1], by=Side.THEM))
    start = replace(history.start, scores=history.start.scores or (0, 0))
    return History(start, turns, history.final_scores)


def _action(board: Board, turn: Turn) -> str:
    """Return a turn's rack and what it did, like `AEHNOSY 8F HON.Y`, with a dot for an old tile.

    The rack has whatever is known of it, which is at least the tiles that the turn used.
    """
    rack = turn.used.replace(UNKNOWN_TILE, "") if turn.lacking_from(turn.rack) else turn.rack
    if turn.tiles:
        start, word = board.word_of(turn.tiles)
        dotted = "".join(turn.tiles.get(square, ".") for square in start.squares(len(word)))
        done = f"{start} {dotted}"
    else:
        done = f"-{len(turn.swap)}" if UNKNOWN_TILE in turn.swap else f"-{turn.swap}"
    return f"{in_order(rack)} {done}".strip()
