"""Look a word up for a player, which /define and a question in a DM both do."""

from dataclasses import dataclass
from functools import partial

from bot.bee.house import House
from bot.bee.rules.acceptance import Acceptance, acceptance
from bot.bee.rules.house import WordStatus
from bot.boards.appwords import PlayersWords
from bot.environment import ListSources
from bot.lookups.facts import WordFacts, word_facts
from bot.words.labels import LISTED_GAMES
from cogs.ui.searches import Searches


@dataclass(frozen=True)
class WordReport:
    """What is known of a word in the tile games, and in one server's Bee."""

    facts: WordFacts
    bee: Acceptance
    #: A player has suggested it for the Bee, and no moderator has decided yet.
    is_suggested: bool


@dataclass
class WordLookup:
    """Answers for a word, with a player's own words and a server's house words counted."""

    house: House
    players_words: PlayersWords
    searches: Searches
    sources: ListSources

    async def report(self, word: str, player_id: int, server_id: int) -> WordReport:
        """Return which tile games accept an upper-case word, whether the Bee does, and its meaning.

        The player's and the server's own changes to the lists count. A slur raises InputError.
        """
        changes = {game: await self.players_words.of(player_id, game) for game in LISTED_GAMES}
        facts = await self.searches.run(player_id, partial(word_facts, self.sources, word, changes))
        bee = acceptance(word, await self.house.words(server_id))
        status = (await self.house.changes(server_id)).get(word)
        return WordReport(facts, bee, is_suggested=status is WordStatus.SUGGESTED)
