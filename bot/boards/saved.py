"""A player's boards: keeping them, adding words, and taking them back."""

from bot.boards import store as boards
from bot.boards.store import SavedBoard
from bot.core.database import Database, Sql
from bot.solver import Board, InputError
from bot.solver.bundled import blocked_words
from bot.solver.errors import quoted
from bot.solver.tiles.board import Tiles

MOST_BOARDS = 25
MOST_REFUSED = 1000
LONGEST_NAME = 30
FIRST_NAME = "My game"


def read_name(text: str) -> str:
    """A board's name, tidied."""
    name = " ".join("".join(filter(str.isprintable, " ".join(text.split()))).split()).strip(
        "\"'“” "
    )
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"A board's name has 1 to {LONGEST_NAME} characters.")
    return name


class Boards:
    """Every method is given the player, and sees only that player's boards."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self, player_id: int) -> list[SavedBoard]:
        """A player's boards, the current one first."""
        return await boards.of_player(self._db.reader, player_id)

    async def find(self, player_id: int, name: str | None) -> SavedBoard | None:
        """The board with a name, in any case, or else the current one."""
        return _named(await self.all(player_id), name)

    async def open(self, player_id: int, name: str | None) -> SavedBoard:
        """Make a board current. A player who has none is given one."""
        async with self._db.writing() as sql:
            mine = await boards.of_player(sql, player_id)
            if not mine:
                return await boards.create(
                    sql, player_id, read_name(name or FIRST_NAME), Board.empty()
                )
            saved = _named(mine, name)
            if saved is None:
                raise InputError(
                    f"You have no board called {quoted(name or '')}. Start one with /board new."
                )
            await boards.use(sql, saved)
        return saved

    async def get(self, player_id: int, board_id: int, revision: int | None = None) -> SavedBoard:
        """The board that a button is for, provided that it is still at the button's revision."""
        return await _get(self._db.reader, player_id, board_id, revision)

    async def create(self, player_id: int, name: str, board: Board) -> SavedBoard:
        """Start another board."""
        async with self._db.writing() as sql:
            mine = await boards.of_player(sql, player_id)
            if _named(mine, name):
                raise InputError(
                    f"You already have a board called {quoted(name)}. Pick another name."
                )
            if len(mine) >= MOST_BOARDS:
                raise InputError(
                    f"You have {MOST_BOARDS} boards. Delete one from /board show first."
                )
            return await boards.create(sql, player_id, read_name(name), board)

    async def change(self, saved: SavedBoard, board: Board) -> SavedBoard:
        """Replace a board's tiles, unless it has changed since it was read."""
        async with self._db.writing() as sql:
            await _get(sql, saved.player_id, saved.id, saved.revision)
            await boards.change(sql, saved, board)
            return await _get(sql, saved.player_id, saved.id)

    async def load(
        self, player_id: int, name: str | None, game: str | None, text: str
    ) -> SavedBoard:
        """Fill a board from text, as a change that can be undone. A new name starts a new board."""
        saved = await self.find(player_id, name)
        if saved is None:
            return await self.create(
                player_id, name or FIRST_NAME, Board.parse(text, game or "wwf")
            )
        if game and game != saved.board.game.name:
            raise InputError(
                f"{quoted(saved.name)} is a {saved.board.game.title} board. Give a new name."
            )
        return await self.change(saved, Board.parse(text, saved.board.game.name))

    async def play(self, saved: SavedBoard, tiles: Tiles) -> SavedBoard:
        """Add legally placed tiles. The list need not know their words: the app knows more."""
        for word in saved.board.words_made(tiles):
            check_word(word)
        return await self.change(saved, saved.board.with_tiles(tiles))

    async def undo(self, saved: SavedBoard) -> SavedBoard:
        """Take the last change back."""
        async with self._db.writing() as sql:
            await _get(sql, saved.player_id, saved.id, saved.revision)
            if not await boards.undo(sql, saved):
                raise InputError("There is nothing to undo on this board.")
            return await _get(sql, saved.player_id, saved.id)

    async def delete(self, saved: SavedBoard) -> None:
        """Delete a board."""
        async with self._db.writing() as sql:
            await boards.delete(sql, saved.id)

    async def refused(self, player_id: int) -> list[str]:
        """The words that a player's app does not take."""
        return await boards.refused(self._db.reader, player_id)

    async def set_refused(self, player_id: int, word: str, is_refused: bool) -> None:
        """Drop a word from a player's results, or bring it back."""
        async with self._db.writing() as sql:
            if is_refused and len(await boards.refused(sql, player_id)) >= MOST_REFUSED:
                raise InputError(
                    f"You have dropped {MOST_REFUSED:,} words, which is the most I keep."
                )
            await boards.set_refused(sql, player_id, word, is_refused)


def check_word(written: str) -> None:
    """Refuse to play a slur."""
    if written.upper() in blocked_words():
        raise InputError("I don't play that word.")


def _named(mine: list[SavedBoard], name: str | None) -> SavedBoard | None:
    wanted = read_name(name).casefold() if name else None
    return next((saved for saved in mine if wanted in (None, saved.name.casefold())), None)


async def _get(sql: Sql, player_id: int, board_id: int, revision: int | None = None) -> SavedBoard:
    saved = next((b for b in await boards.of_player(sql, player_id) if b.id == board_id), None)
    if saved is None:
        raise InputError("That board is gone. See yours with /board show.")
    if revision not in (None, saved.revision):
        raise InputError("That board has changed since this message. Run the command again.")
    return saved
