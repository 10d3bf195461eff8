"""The words that each player's app takes or refuses, where that is not what the list says.

A player names some of them. The rest are learned: each change to a board notes the words that it
showed and that the list lacked, and those count for as long as their tiles are on that board.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.advising.differences import AppWords
from bot.boards.saved import SavedBoard
from bot.boards.store import boards as board_store
from bot.boards.store import words as store
from bot.core.database import Database, Sql
from bot.solver import Board, InputError, Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.tiles.board import Square, Start
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.games import tile_games
from bot.words.labels import listed_game

MOST_WORDS = 1000


def words_to_learn(
    words: Lexicon, board: Board, runs: Iterable[tuple[Square, ...]]
) -> tuple[PlayedWord, ...]:
    """Return the words on these runs of squares that the word list lacks, less any slur.

    They have been played, so the player's app evidently accepts them.
    """
    found = []
    for run in runs:
        word = "".join(board.tiles[square] for square in run).upper()
        if word not in words and word not in blocked_words():
            (row, column), (next_row, _) = run[:2]
            found.append(PlayedWord(word, Start(row, column, across=row == next_row)))
    return tuple(found)


def with_learned(saved: SavedBoard, learned: Iterable[PlayedWord]) -> SavedBoard:
    """Return an unsaved copy of a board whose last change records these words as learned.

    A learned word is one that the word list lacks, but that the player's app has allowed.
    """
    last = saved.changes[-1]
    return saved.with_last(replace(last, learned=tuple(dict.fromkeys([*last.learned, *learned]))))


async def keep_learned(sql: Sql, saved: SavedBoard) -> None:
    """Store the unlisted words played on a board as accepted by its player's app.

    They then outlive the board. Any that would take the player past `MOST_WORDS` are left out.
    """
    game = saved.board.game.name
    named = await store.of_player(sql, saved.player_id, _games_sharing(game))
    new = sorted(saved.learned.difference(named.refused, named.accepted))
    for word in new[: max(0, MOST_WORDS - len(named.accepted))]:
        await store.accept(sql, saved.player_id, game, word)


class PlayersWords:
    """Reads and changes players' words. Games that share a word list share these too."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, player_id: int, game: str, draft: SavedBoard | None = None) -> AppWords:
        """Return the words that a player's app refuses in a game, and those that it accepts.

        The accepted ones include the unlisted words that have been played on the player's boards.
        `draft` is a board with unsaved changes, which counts in place of its stored copy.
        """
        games = _games_sharing(game)
        named = await store.of_player(self._db.reader, player_id, games)
        boards = await board_store.with_learned_words(self._db.reader, player_id, games)
        if draft:
            boards = [draft, *(saved for saved in boards if saved.id != draft.id)]
        learned = {word for saved in boards for word in saved.learned}
        accepted = learned.union(named.accepted).difference(named.refused)
        return AppWords(named.refused, tuple(sorted(accepted)))

    async def on_board(self, draft: SavedBoard) -> AppWords:
        """Return the words that a board's player has seen their app refuse and accept in its game.

        Words that were played in the board's unsaved changes count too.
        """
        return await self.of(draft.player_id, draft.board.game.name, draft)

    async def mark(
        self,
        player_id: int,
        game: str,
        refused: Collection[str] = (),
        accepted: Collection[str] = (),
    ) -> None:
        """Record the words that a player says their app refused, and those that it accepted."""
        if not blocked_words().isdisjoint(accepted):
            raise InputError("I never suggest that word, though you can enter it as their move.")
        games = _games_sharing(game)
        async with self._db.writing() as sql:
            await store.reset(sql, player_id, games, [*refused, *accepted])
            for word in refused:
                await store.refuse(sql, player_id, game, word)
            for word in accepted:
                await store.accept(sql, player_id, game, word)
            named = await store.of_player(sql, player_id, games)
            if max(len(named.refused), len(named.accepted)) > MOST_WORDS:
                raise InputError(f"I keep at most {MOST_WORDS:,} such words for each game.")

    async def reset(self, player_id: int, game: str, words: Collection[str]) -> None:
        """Forget that a player's app refuses or accepts these words, so the word list decides.

        That covers both what the player has said and what was learned from their boards.
        """
        games = _games_sharing(game)
        async with self._db.writing() as sql:
            await store.reset(sql, player_id, games, words)
            for saved in await board_store.with_learned_words(sql, player_id, games):
                changes = tuple(
                    replace(c, learned=tuple(w for w in c.learned if w.written not in words))
                    for c in saved.changes
                )
                await board_store.write_changes(sql, replace(saved, changes=changes))


def _games_sharing(game: str) -> list[str]:
    """Return the names of the games that use the same word list as this one, with its own."""
    return [name for name in tile_games() if listed_game(name) == listed_game(game)]
