"""GCG, the record of a whole game that Quackle, Macondo and Woogles write.

Each turn is a line with the player, their rack, the move, its points and their total. Lines that
start with `#` name the players and give other facts:

    #player1 Ann Ann Lee
    >Ann: AEHNOSY 8F HONEY +22 22
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.board import Board, Start, Tiles, square_name
from bot.solver.tiles.cgp import check_variant
from bot.solver.tiles.games import FULL_RACK, TileGame, read_rack, tile_game, tile_games, tiles_used
from bot.solver.tiles.position import Position, Side

_EVENT = re.compile(r">([^:]{1,60}):(.{0,80}?) ([+-]{0,2}[0-9]{1,4}) (-?[0-9]{1,5})(?: [^0-9].*)?")
_PLAY = re.compile(r"(?:(\S+) )?([0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}) (\S+)")
_NO_PLAY = re.compile(r"(?:([^\s(-]+) )?(--|-[A-Za-z?_]*|-[1-7]|\(\S*\))")
_MOST_EVENTS = 200


@dataclass(frozen=True)
class RecordedTurn:
    """One turn of a record: the position that its player faced, and what they did.

    If no tiles were laid it was a swap, or if `swap` is empty too, a pass.
    """

    player: str
    before: Position
    tiles: Tiles
    swap: str
    #: As the record has it.
    points: int


@dataclass(frozen=True)
class GameRecord:
    """A game's turns, and the position after them as seen by `player`, who is next to move."""

    position: Position
    player: str
    turns: tuple[RecordedTurn, ...]

    @property
    def misscored(self) -> int:
        """The number of plays whose recorded points differ from what this game's rules give."""
        plays = (turn for turn in self.turns if turn.tiles)
        return sum(turn.before.board.points(turn.tiles) != turn.points for turn in plays)


def is_gcg(text: str) -> bool:
    """Return whether text looks like a GCG record: some line names a player or gives a turn."""
    return any(re.match(r"#player[12]\b|>[^:]{1,60}:", line.strip()) for line in text.splitlines())


def read_gcg(text: str, game: str | None) -> GameRecord:
    """Parse a GCG record into its turns and its final position, or raise InputError.

    A record does not name its game. So if `game` is None, each game is tried, and the one in which
    the fewest scores come out wrong is chosen.
    """
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if sum(line.startswith(">") for line in lines) > _MOST_EVENTS:
        raise InputError(f"That record has over {_MOST_EVENTS} turns. Give me one game.")
    pragmas = dict(line.partition(" ")[::2] for line in lines if line.startswith("#"))
    check_variant(
        tiles=pragmas.get("#tile-distribution"),
        lexicon=pragmas.get("#lexicon"),
        variant=pragmas.get("#game-type"),
    )
    games = dict.fromkeys([tile_game("scrabble"), *tile_games().values()])
    records, errors = [], []
    for rules in [tile_game(game)] if game else games:
        try:
            records.append(_Replay(rules).read(lines))
        except InputError as error:
            errors.append(error)
    if not records:
        raise errors[0]
    return min(records, key=lambda record: record.misscored)


@dataclass
class _Replay:
    """The state of a record that is being replayed, line by line, under one game's rules."""

    game: TileGame
    turns: list[RecordedTurn] = field(default_factory=list)
    #: Both by player, in the order in which they were named.
    totals: dict[str, int] = field(default_factory=dict)
    racks: dict[str, str] = field(default_factory=dict)

    def read(self, lines: list[str]) -> GameRecord:
        """Replay all of a record's lines and return the result. An InputError names its line."""
        for number, line in enumerate(lines, 1):
            try:
                self._read_line(line)
            except InputError as error:
                raise InputError(f"Line {number} of the record: {error}") from None
        player = self._next_player()
        return GameRecord(
            self._position_for(player, self.racks.get(player, "")), player, tuple(self.turns)
        )

    def _next_player(self) -> str:
        """Return the name of the player who is to move, or "" if they have not been named yet."""
        last = self.turns[-1].player if self.turns else None
        return next((name for name in self.totals if name != last), "")

    def _read_line(self, line: str) -> None:
        """Apply one line of the record: a player's name, a rack or a turn. Notes are ignored."""
        if named := re.match(r"#player[12] (\S+)", line):
            self._add_player(named[1])
        elif held := re.fullmatch(r"#rack([12]) (\S+)", line):
            players, number = list(self.totals), int(held[1])
            if number <= len(players):
                self.racks[players[number - 1]] = _read_recorded_rack(held[2])
        elif held := re.fullmatch(r"#incomplete (\S+)", line):
            self.racks[self._next_player()] = _read_recorded_rack(held[1])
        elif event := _EVENT.fullmatch(line):
            self._add_player(event[1])
            self._apply_event(event[1], event[2].strip(), int(event[3].replace("+", "")))
            self.totals[event[1]] = int(event[4])
        elif re.match(r">\S+:", line):  # any other line is a note, or part of one
            raise InputError("A turn is written like >Ann: AEHNOSY 8F HONEY +22 22.")

    def _add_player(self, player: str) -> None:
        """Register a player if they are new. A third player raises InputError."""
        self.totals.setdefault(player, 0)
        if len(self.totals) > 2:
            raise InputError(f"{quoted(player)} is a third player, and I follow games of two.")

    def _apply_event(self, player: str, action: str, points: int) -> None:
        """Apply a play, swap, pass, withdrawn play or penalty to the turns and the racks."""
        play, other = _PLAY.fullmatch(action), _NO_PLAY.fullmatch(action)
        found = play or other
        if found is None:
            raise InputError(f"I can't read the move {quoted(action)}.")
        if other and other[2].startswith("("):  # points for a challenge, the clock or tiles left
            self.racks[player] = _read_recorded_rack(other[1]) or self.racks.get(player, "")
            return
        if other and other[2] == "--":  # the last play was challenged off
            if not (self.turns and self.turns[-1].tiles and self.turns[-1].player == player):
                raise InputError("There is no play to take back.")
            self.racks[player] = self.turns[-1].before.rack
            self.turns[-1] = RecordedTurn(player, self.turns[-1].before, {}, "", 0)
            return
        before = self._position_for(player, _read_recorded_rack(found[1]))
        tiles = _tiles_laid(before.board, Start.parse(play[2]), play[3]) if play else {}
        swap = other[2][1:].upper().replace("_", "?") if other else ""
        self.turns.append(RecordedTurn(player, before, tiles, swap, points))
        kept = Counter(before.rack) - tiles_used(tiles.values()) - Counter(swap)
        self.racks[player] = "" if swap.isdecimal() else "".join(kept.elements())

    def _position_for(self, player: str, rack: str) -> Position:
        """Return the current board and score as a player with this rack sees them on their turn."""
        board = Board.empty(self.game.name)
        if self.turns:
            board = self.turns[-1].before.board.with_tiles(self.turns[-1].tiles)
        mine = self.totals.get(player, 0)
        return Position(board, rack, (mine, sum(self.totals.values()) - mine), Side.ME)


def _read_recorded_rack(text: str | None) -> str:
    """Parse a record's rack, or return "" if it is missing or is Quackle's `_` for unknown."""
    return read_rack(text, FULL_RACK) if text and text != "_" else ""


def _tiles_laid(board: Board, start: Start, word: str) -> Tiles:
    """Return the tiles that a recorded play adds to the board, or raise InputError.

    The record may write a tile that was already there as a dot, in brackets, or as itself.
    """
    word = re.sub("[()]", "", word)
    letters = []
    for square, letter in zip(start.squares(len(word)), word, strict=True):
        if letter == "." and square not in board.tiles:
            raise InputError(f"{quoted(word)} at {start} needs a tile at {square_name(square)}.")
        letters.append(board.tiles[square] if letter == "." else letter)
    return board.new_tiles(start, "".join(letters))
