"""Which DMs are about a newspaper's puzzle, and so are no guesses for the Bee.

The answer depends on the message alone, so it is the same when the message is read from history.
"""

import discord

from bot.lookups.questions import asked_word
from bot.newspaper.rules.reading import has_found_heading, has_hints, is_letters_line

#: The title of each screen about a newspaper's puzzle, by which a reply to one is known.
PAPER_TITLE = "📰 The newspaper's Bee"


def is_newspaper_paste(message: discord.Message) -> bool:
    """Say whether a message is a DM about a newspaper's Spelling Bee, for the bot to read.

    That is part of its hints page, its line of letters, words under its app's heading, a text file,
    or a reply to one of the bot's screens about that puzzle. A question such as "Is qi a word?" is
    left to the feature that answers it.
    """
    if message.guild or message.author.bot or asked_word(message.content):
        return False
    return (
        has_hints(message.content)
        or is_letters_line(message.content)
        or has_found_heading(message.content)
        or bool(text_files(message))
        or _replies_to_newspaper_screen(message)
    )


def text_files(message: discord.Message) -> list[discord.Attachment]:
    """Return a message's .txt files. Discord turns a long paste into one by itself."""
    return [file for file in message.attachments if file.filename.lower().endswith(".txt")]


def _replies_to_newspaper_screen(message: discord.Message) -> bool:
    """Say whether a message is a reply to one of the bot's screens about a newspaper's puzzle."""
    quoted = message.reference.resolved if message.reference else None
    return isinstance(quoted, discord.Message) and any(
        card.title == PAPER_TITLE for card in quoted.embeds
    )
