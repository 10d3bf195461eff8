"""What moderators control: a server's settings and its own words."""

from dataclasses import replace
from typing import Any

from bot.bee.rules.house import WordStatus, could_score
from bot.bee.rules.model import Server
from bot.bee.rules.reading import read_word
from bot.core.database import Database
from bot.servers import store as servers
from bot.solver import InputError, Lexicon
from bot.solver.bundled import blocked_words

MOST_WORDS = 2000
MOST_SUGGESTIONS = 25


class Servers:
    """Settings, words and notices, by server."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, server_id: int) -> Server:
        """A server's settings."""
        return await servers.get(self._db.reader, server_id)

    async def change(self, server_id: int, **changes: Any) -> None:
        """Change some settings and keep the rest."""
        async with self._db.writing() as sql:
            await servers.save(sql, replace(await servers.get(sql, server_id), **changes))

    async def words(self, server_id: int) -> dict[str, WordStatus]:
        """What a server has changed, and what has been suggested to it."""
        return await servers.words(self._db.reader, server_id)

    async def set_word(self, server_id: int, text: str, status: WordStatus | None) -> str:
        """Allow or block a word, or with None undo either. Returns the word."""
        word = read_word(text)
        if word in blocked_words() and status:
            raise InputError("That word is blocked everywhere, and stays so.")
        if status is WordStatus.ALLOWED and not could_score(word):
            raise InputError(
                f"{word} can't fit a honeycomb: it needs 4 letters or more, of at most 7 kinds."
            )
        async with self._db.writing() as sql:
            if status and len((await servers.words(sql, server_id)).keys() - {word}) >= MOST_WORDS:
                raise InputError(f"A server can change {MOST_WORDS:,} words. Reset some first.")
            await servers.set_word(sql, server_id, word, status)
        return word

    async def suggest(self, server_id: int, text: str) -> str:
        """Put a refused word before the moderators. Returns the word."""
        word = read_word(text)
        async with self._db.writing() as sql:
            words = await servers.words(sql, server_id)
            if words.get(word) is WordStatus.SUGGESTED:
                raise InputError(f"{word} has been suggested already.")
            if words.get(word) is WordStatus.BLOCKED or not could_score(word):
                raise InputError("That word can't be added here.")
            if word in words or word in Lexicon.standard():
                raise InputError(f"{word} is accepted already.")
            if list(words.values()).count(WordStatus.SUGGESTED) >= MOST_SUGGESTIONS:
                raise InputError(
                    "The moderators have a pile of suggestions to read first. Try later."
                )
            await servers.set_word(sql, server_id, word, WordStatus.SUGGESTED)
        return word

    async def decide(self, server_id: int, word: str, *, accept: bool) -> None:
        """Accept or decline a suggestion that is still open."""
        async with self._db.writing() as sql:
            if (await servers.words(sql, server_id)).get(word) is not WordStatus.SUGGESTED:
                raise InputError("That suggestion has been dealt with already.")
            await servers.set_word(sql, server_id, word, WordStatus.ALLOWED if accept else None)

    async def is_news(self, server_id: int, channel_id: int, problem: str) -> bool:
        """True the first time that a problem is reported for a channel."""
        async with self._db.writing() as sql:
            return await servers.add_notice(sql, server_id, channel_id, problem)

    async def notices(self, server_id: int) -> list[tuple[int, str]]:
        """The problems that have been reported, each with its channel."""
        return await servers.notices(self._db.reader, server_id)

    async def drop_notice(self, server_id: int, channel_id: int, problem: str) -> None:
        """Note that a problem is over."""
        async with self._db.writing() as sql:
            await servers.drop_notice(sql, server_id, channel_id, problem)

    async def drop_channel(self, server_id: int, channel_id: int) -> None:
        """Take a deleted channel off the list of those where games may start."""
        channels = (await self.get(server_id)).channels
        if channel_id in channels:
            await self.change(
                server_id, channels=tuple(id_ for id_ in channels if id_ != channel_id)
            )
