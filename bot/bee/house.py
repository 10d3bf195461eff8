"""A server's house words: what its moderators change, and what its players suggest."""

from collections.abc import Sequence

from bot.bee.rules.house import HouseWords, WordStatus, could_score
from bot.bee.store import finds, games, venues
from bot.bee.store import settings as store
from bot.core.database import Database
from bot.solver import InputError, Lexicon
from bot.solver.bundled import blocked_words

MOST_WORDS = 2000
MOST_SUGGESTIONS = 25


class House:
    """Reads and changes each server's house words, which lie on top of the host's."""

    def __init__(self, db: Database, hosts_words: HouseWords) -> None:
        self._db, self._hosts = db, hosts_words

    async def changes(self, server_id: int) -> dict[str, WordStatus]:
        """Map each word that a server has allowed, blocked or had suggested to its status."""
        return await store.words(self._db.reader, server_id)

    async def words(self, server_id: int) -> HouseWords:
        """Return the words that are allowed or blocked in a server, by it or by the bot's host."""
        return self._hosts.under(await self.changes(server_id))

    async def server_of_dm(self, player_id: int, channel_id: int) -> int:
        """Return the id of the server whose Bee a DM is playing, or else the id of the player."""
        venue = await venues.playing_in(self._db.reader, channel_id)
        return venue.game.server_id if venue else player_id

    async def change(
        self, server_id: int, words: Sequence[str], status: WordStatus | None
    ) -> list[str]:
        """Allow or block words in a server's Bee, running games too. A None status resets them.

        Return those that needed no change, because they are answers without it. Allowing such a
        word only undoes whatever the server had said about it.
        """
        accepting = status in (WordStatus.ALLOWED, WordStatus.ANSWER)
        if accepting and blocked_words().intersection(words):
            raise InputError("A slur is blocked everywhere, and stays so. Nothing was changed.")
        if accepting and (unfit := [word for word in words if not could_score(word)]):
            raise InputError(
                f"{unfit[0]} can't fit a honeycomb: it needs 4 letters or more, of at most 7 "
                "kinds. Nothing was changed."
            )
        words = [word for word in words if word not in blocked_words()]
        answers = [w for w in words if accepting and self._hosts.is_answer(w, Lexicon.standard())]
        async with self._db.writing() as sql:
            before = await store.words(sql, server_id)
            if status and len(before.keys() | set(words)) > MOST_WORDS:
                raise InputError(f"A server can change {MOST_WORDS:,} words. Reset some first.")
            await store.set_words(sql, server_id, words, status)
            await store.set_words(sql, server_id, answers, None)
            were_blocked = [word for word in words if before.get(word) is WordStatus.BLOCKED]
            for game in await games.running(sql, server_id):
                if were_blocked:  # a puzzle that was dealt meanwhile has never had them
                    puzzle = await games.puzzle_of(sql, game.id)
                    whole = self._hosts.restoring(were_blocked, puzzle, Lexicon.standard())
                    await games.set_puzzle(sql, game.id, whole)
                await games.drop_blocked_words(sql, game.id)
                await finds.add_up_again(sql, game.id)
                await venues.mark_stale(sql, await venues.unclosed_ids(sql, game.id))
        return answers

    async def suggest(self, server_id: int, word: str) -> None:
        """Store a player's suggestion of a refused word, for the server's moderators to decide."""
        async with self._db.writing() as sql:
            changes = await store.words(sql, server_id)
            house = self._hosts.under(changes)
            if changes.get(word) is WordStatus.SUGGESTED:
                raise InputError(f"{word} has been suggested already.")
            if word in house.blocked or not could_score(word):
                raise InputError("That word can't be added here.")
            if word in house.accepted or word in Lexicon.standard():
                raise InputError(f"{word} is accepted already.")
            if list(changes.values()).count(WordStatus.SUGGESTED) >= MOST_SUGGESTIONS:
                raise InputError(
                    "The moderators have a pile of suggestions to read first. Try later."
                )
            await store.set_words(sql, server_id, [word], WordStatus.SUGGESTED)

    async def decide(self, server_id: int, word: str, *, accept: bool) -> None:
        """Make a suggested word a bonus word in a server, or delete the suggestion."""
        async with self._db.writing() as sql:
            if (await store.words(sql, server_id)).get(word) is not WordStatus.SUGGESTED:
                raise InputError("That suggestion has been dealt with already.")
            await store.set_words(sql, server_id, [word], WordStatus.ALLOWED if accept else None)
