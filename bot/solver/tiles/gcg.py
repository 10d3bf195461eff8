"""GCG, the record of a whole game that Quackle, Macondo and Woogles write.

Each turn is a line with the player, their rack, the move, its points and their total. Lines that
start with `#` are pragmas, which name the players and give other facts:

    #player1 Ann Ann Lee
    >Ann: AEHNOSY 8F HONEY +22 22

Two pragmas are our own. `#me Ann` names the user, and `#over` says that the totals are final.
"""

import re
from dataclasses import dataclass, replace

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.board import SQUARE_PATTERN, Board, Start
from bot.solver.tiles.games import TileGame, tile_game, tile_games
from bot.solver.tiles.gcglines import (
    EVENT,
    read_pragmas,
    read_recorded_rack,
    read_swap,
    record_lines,
    side_numbered,
    tiles_laid,
    unused_parts,
)
from bot.solver.tiles.history import History
from bot.solver.tiles.position import EndCause, Position, Side
from bot.solver.tiles.recordfields import agreed_game, check_variant, game_of_board, unused_notes
from bot.solver.tiles.turns import Turn

_PLAY = re.compile(rf"(?:(?P<rack>\S+) )?(?P<at>{SQUARE_PATTERN}) (?P<word>\S+)")
_NO_PLAY = re.compile(r"(?:(?P<rack>[^\s(-]+) )?(?P<what>--|-[A-Za-z?_]*|-[1-7]|\(\S*\))")
_LEFTOVER_TILES = re.compile(r"[A-Z?_]*")
_MOST_EVENTS = 200
_MOST_DOUBTS = 3


@dataclass(frozen=True)
class GameRecord:
    """A game that was read from GCG.

    The user is whoever is next to move, or the first player if the game is over.
    """

    history: History
    #: The position after the last turn, with any racks that the record gives for it.
    position: Position
    #: The nicknames of the user and the opponent. One who is never named has "".
    players: tuple[str, str]
    #: Sentences that tell the user what was not used.
    notes: tuple[str, ...] = ()

    @property
    def player(self) -> str:
        """The user's nickname."""
        return self.players[0]

    @property
    def misscored(self) -> int:
        """The number of plays whose recorded points differ from what this game's rules give."""
        plays = zip(self.history.positions, self.history.turns, strict=False)
        return sum(bool(t.tiles) and at.board.points(t.tiles) != t.points for at, t in plays)


def is_gcg(text: str) -> bool:
    """Return whether text looks like a GCG record: some line names a player or gives a turn."""
    if ">" not in text and "#" not in text:
        return False  # a typed grid, which should not wait for its lines to be tidied
    return any(re.match(r"#player[12]\b|>[^:]{1,60}:", line) for line in record_lines(text))


def read_gcg(text: str, game: str | None) -> GameRecord:
    """Parse a GCG record into its turns and its final position, or raise InputError.

    Few records name their game. If this one does not and `game` is None, each game is tried, and
    the one in which the fewest scores come out wrong is chosen.
    """
    lines = record_lines(text)
    if sum(line.startswith(">") for line in lines) > _MOST_EVENTS:
        raise InputError(f"That record has over {_MOST_EVENTS} turns. Give me one game.")
    pragmas = read_pragmas(lines)
    check_variant(
        tiles=pragmas.get("#tile-distribution"),
        lexicon=pragmas.get("#lexicon"),
        variant=pragmas.get("#game-type"),
    )
    layout = pragmas.get("#board-layout")
    named = agreed_game(game, game_of_board(layout) if layout else None)
    games = dict.fromkeys([tile_game("scrabble"), *tile_games().values()])
    records, errors = [], []
    for rules in [named] if named else games:
        try:
            records.append(_Replay(rules).read(lines, pragmas))
        except InputError as error:
            errors.append(error)
    if not records:
        raise errors[0]
    record = min(records, key=lambda record: record.misscored)
    notes = [*unused_notes(pragmas.get("#lexicon"), unused_parts(lines)), *record.notes]
    if record.misscored:
        title = record.position.board.game.title
        notes.append(f"In {title}, {record.misscored} of its plays would not score as recorded.")
    return replace(record, notes=tuple(notes))


class _Replay:
    """A record that is being read under one game's rules. Its first player is `Side.ME` so far."""

    def __init__(self, game: TileGame) -> None:
        """Start with an empty board and no players."""
        self._board = self._board_before = Board.empty(game.name)
        self._start = Position(self._board, scores=(0, 0), turn=Side.ME)
        self._turns: list[Turn] = []
        self._names: dict[Side, str] = {}
        self._totals = dict.fromkeys(Side, 0)
        #: The racks that were given since each player's last turn.
        self._racks: dict[Side, str] = {}
        #: The players who have had a line for the tiles left at the end.
        self._settled: set[Side] = set()
        #: A sentence for each line that is at odds with itself or with the lines before it.
        self._doubts: list[str] = []

    def read(self, lines: list[str], pragmas: dict[str, str]) -> GameRecord:
        """Replay a GCG record's lines, and return its turns and its final position.

        `pragmas` has the values of its `#` lines by name. An InputError names the line at fault.
        """
        for number, line in enumerate(lines, 1):
            try:
                self._read_line(line, number)
            except InputError as error:
                raise InputError(f"Line {number} of the record: {error}") from None
        history = self._history(is_final="#over" in pragmas)
        last = history.position
        position = replace(
            last,
            rack=self._racks.get(Side.ME, last.rack),
            their_rack=self._racks.get(Side.THEM, last.their_rack),
        )
        names = self._names.get(Side.ME, ""), self._names.get(Side.THEM, "")
        if user := pragmas.get("#me"):
            is_second = self._side_of(user) is Side.THEM
        else:
            is_second = position.turn is Side.THEM and not position.is_over
        notes = tuple(self._doubts[:_MOST_DOUBTS])
        if is_second:
            return GameRecord(history.flipped(), position.flipped(), (names[1], names[0]), notes)
        return GameRecord(history, position, names, notes)

    def _history(self, *, is_final: bool) -> History:
        """Return the turns so far, with the totals as final scores if the record ends the game."""
        first = self._turns[0].by if self._turns else Side.ME
        history = History(replace(self._start, turn=first), tuple(self._turns))
        # After scoreless turns each player has a line. With one missing, the rules have to do.
        needed = 2 if history.position.end_cause is EndCause.SCORELESS else 1
        if is_final or len(self._settled) >= needed:
            return replace(history, final_scores=self._scores())
        return history

    def _scores(self) -> tuple[int, int]:
        """Return the first and the second player's latest totals."""
        return self._totals[Side.ME], self._totals[Side.THEM]

    def _read_line(self, line: str, number: int) -> None:
        """Apply one line of the record: a player's name, a rack or a turn."""
        if named := re.match(r"#player([0-9]) (\S+)", line):
            self._name_player(side_numbered(named[1]), named[2])
        elif held := re.fullmatch(r"#rack([0-9]) (.+)", line):
            self._racks[side_numbered(held[1])] = read_recorded_rack(held[2])
        elif held := re.fullmatch(r"#incomplete (.+)", line):
            last = self._turns[-1].by if self._turns else None
            self._racks[last.other if last else Side.ME] = read_recorded_rack(held[1])
        elif event := EVENT.fullmatch(line):
            side, points = (
                self._side_of(event["player"].strip()),
                int(event["points"].replace("+", "")),
            )
            total, added_up = int(event["total"]), self._totals[side] + points
            if total != added_up:
                self._doubts.append(
                    f"Line {number} has a total of {total}, but the points add up to {added_up}."
                )
            self._totals[side] = total
            self._apply_event(side, event["action"].strip(), points)
        elif self._is_faulty_turn(line):
            raise InputError("A turn is written like >Ann: AEHNOSY 8F HONEY +22 22.")

    def _is_faulty_turn(self, line: str) -> bool:
        """Return whether a line that is no GCG turn was meant as one, and lacks a `>` or a part."""
        found = re.match(r"> ?(?P<player>[^\s:]+)", line) or EVENT.fullmatch(f">{line}")
        names_a_player = found is not None and found["player"] in self._names.values()
        return names_a_player or bool(re.match(r">\S+:", line))

    def _name_player(self, side: Side, name: str) -> None:
        """Give a side its nickname, or raise InputError if the other side has the same one."""
        if self._names.get(side.other) == name:
            raise InputError(f"Both players are called {quoted(name)}. Give one another nickname.")
        self._names[side] = name

    def _side_of(self, name: str) -> Side:
        """Return the side with a nickname, or give it to a side that has none yet."""
        for side in Side:
            if self._names.get(side) == name:
                return side
        for side in Side:
            if side not in self._names:
                self._names[side] = name
                return side
        raise InputError(f"{quoted(name)} is a third player, and I follow games of two.")

    def _apply_event(self, side: Side, action: str, points: int) -> None:
        """Apply a play, swap, pass, withdrawn play or penalty to the turns and the racks."""
        if play := _PLAY.fullmatch(action):
            tiles = tiles_laid(self._board, Start.parse(play["at"]), play["word"])
            self._add_turn(Turn(side, tiles, "", read_recorded_rack(play["rack"]), points))
            return
        other = _NO_PLAY.fullmatch(action)
        if other is None:
            raise InputError(f"I can't read the move {quoted(action)}.")
        rack, what = read_recorded_rack(other["rack"]), other["what"]
        if what == "--":
            self._withdraw(side)
        elif what.startswith("("):
            self._adjust(side, rack, what.strip("()"), points)
        else:
            self._add_turn(Turn(side, {}, read_swap(what[1:]), rack, points))

    def _add_turn(self, turn: Turn) -> None:
        """Add a turn, with the totals after it, or raise InputError if it is out of order."""
        assert turn.by is not None
        if self._settled:
            raise InputError("That turn comes after the end of the game.")
        if self._turns and len(self._names) == 1:
            raise InputError(
                f"{quoted(self._names[turn.by])} has every turn, so both players seem to have that "
                "nickname. Give one another."
            )
        rack = self._racks.pop(turn.by, "")
        turn = replace(turn, rack=turn.rack or rack, scores=self._scores())
        self._turns.append(turn)
        if turn.rack and (lacking := turn.lacking_from(turn.rack)):
            self._doubts.append(
                f"Turn {len(self._turns)} takes {lacking}, which its rack {turn.rack} lacks."
            )
        self._board_before, self._board = self._board, self._board.with_tiles(turn.tiles)

    def _withdraw(self, side: Side) -> None:
        """Turn a player's last play, which was challenged off, into a pass."""
        if not (self._turns and self._turns[-1].tiles and self._turns[-1].by is side):
            raise InputError("There is no play to take back.")
        play = self._turns[-1]
        self._turns[-1] = replace(
            play, tiles={}, points=0, scores=self._scores(), withdrawn=play.tiles
        )
        self._board = self._board_before

    def _adjust(self, side: Side, rack: str, cause: str, points: int) -> None:
        """Apply a GCG line that changes a side's total without being a turn.

        `cause` is what the line has in brackets: `challenge`, `time`, or the tiles left at the end.
        Anything else raises InputError.
        """
        if rack:
            self._racks[side] = rack
        if cause.lower() not in ("challenge", "time"):
            # Small letters are a word such as "penalty", unless the points are those of the tiles.
            value = sum(map(self._board.game.value, cause.upper()))
            if not _LEFTOVER_TILES.fullmatch(cause) and abs(points) not in (value, 2 * value):
                raise InputError(
                    f"I can't read {quoted(f'({cause})')}. Brackets hold challenge, time, or the "
                    "tiles left at the end."
                )
            self._settled.add(side)
        elif self._settled:
            return
        elif self._turns:
            self._turns[-1] = replace(self._turns[-1], scores=self._scores())
        else:
            self._start = replace(self._start, scores=self._scores())
