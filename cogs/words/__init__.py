"""/define, questions about a word in a DM, suggesting a word, and fetching ENABLE."""

from discord.ext.commands import Cog

from bot.bee.house import House
from bot.boards.appwords import PlayersWords
from cogs.services import Services
from cogs.words.commands import WordCommands
from cogs.words.lists import EnableDownloader
from cogs.words.lookup import WordLookup
from cogs.words.questions import WordQuestions


def build(services: Services) -> list[Cog]:
    """Return the cogs for /define and suggestions, for questions in a DM, and for ENABLE."""
    house = House(services.db, services.hosts_words)
    players_words = PlayersWords(services.db)
    lookup = WordLookup(house, players_words, services.searches, services.settings.list_sources)
    return [
        WordCommands(house, lookup, services.membership),
        WordQuestions(house, lookup, services.sender),
        EnableDownloader(services.settings, services.workers, services.timer),
    ]
