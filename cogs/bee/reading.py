"""What a message or an interaction means to the Bee."""

import discord

from bot.bee.games import GAME_OVER, Games
from bot.bee.rules.model import EVERYBODY, Player, Venue
from bot.bee.rules.progress import GameState
from bot.bee.rules.reading import read_message, read_private, read_shortcut
from bot.bee.rules.scoring import Guess
from bot.boards.names import read_lone_score
from bot.core.times import milliseconds
from bot.lookups.questions import asked_word
from bot.solver import InputError, Lexicon
from cogs.ui.controls import STALE
from cogs.ui.pastes import is_newspaper_paste
from cogs.ui.screen import Interaction

_SPEECH = (discord.MessageType.default, discord.MessageType.reply)
_NOT_THIS_DMS_GAME = (
    "This DM isn't playing that game now. If it is set aside, press Play this one on it. For a "
    "server's game, press Play in DM there."
)


def may_hold_guesses(message: discord.Message) -> bool:
    """Say whether a person wrote a message, and it is not one that another feature answers.

    In a DM, `cogs/words` answers "Is qi a word?" and `cogs/board` a score such as "120-98".
    `cogs/hive` answers a newspaper's hints.
    """
    if message.author.bot or message.type not in _SPEECH:
        return False
    if message.guild is None and (asked_word(message.content) or read_lone_score(message.content)):
        return False
    return not is_newspaper_paste(message)


def typed_guess(
    message: discord.Message, venue: Venue, own_id: int, *, just_guessed: bool = False
) -> Guess | None:
    """Return the guess in a message to a game's channel, or None if the message is chat.

    `own_id` is the bot's user id. If the author has `just_guessed`, a lone word with one wrong
    letter is taken as a guess too.
    """
    if not may_hold_guesses(message):
        return None
    # Replying to any of the bot's messages pings it, so only a typed mention counts.
    addressed = replies_to_scoreboard(message, venue) or own_id in message.raw_mentions
    words, may_be_chat = read_message(
        message.content,
        venue.game.honeycomb,
        Lexicon.standard(),
        addressed=addressed or venue.in_dm,
        just_guessed=just_guessed,
    )
    if not words:
        return None
    if venue.in_dm and (
        message.attachments or read_shortcut(message.content, venue.game.honeycomb)
    ):
        may_be_chat = True  # a caption or a shortcut gets no verdict, unless it scores
    sent_at = milliseconds(message.edited_at or message.created_at)
    return Guess(player_of(message.author), words, message.id, sent_at, may_be_chat=may_be_chat)


def private_guess(interaction: Interaction, text: str) -> Guess:
    """Return the guess in the text of a form or of /guess. Raise InputError if it has no word."""
    words = read_private(text)
    if not words:
        raise InputError("I see no word in that. Words are made of letters.")
    sent_at = milliseconds(interaction.created_at)
    return Guess(player_of(interaction.user), words, interaction.id, sent_at, interaction.token)


def replies_to_scoreboard(message: discord.Message, venue: Venue) -> bool:
    """Say whether a message is a reply to a game's scoreboard in its channel."""
    return message.reference is not None and message.reference.message_id == venue.scoreboard_id


def playing_venue(games: Games, interaction: Interaction, game_id: int | None = None) -> Venue:
    """Return the game that an interaction's channel is playing, as a Venue.

    Raise InputError if there is none, or if `game_id` is given and names another game.
    """
    venue = games.playing_in(interaction.channel_id or 0)
    if venue is None and game_id is None:
        raise InputError("No game is running here. Start one with /bee.")
    if venue is None or game_id not in (None, venue.game.id):
        raise InputError(GAME_OVER if interaction.guild_id else _NOT_THIS_DMS_GAME)
    return venue


async def state_for(games: Games, interaction: Interaction, game_id: int) -> GameState:
    """Read the game that a button names, over or not, as its presser sees it from that channel."""
    venue = await games.venue_of_game(
        game_id, EVERYBODY if interaction.guild_id else interaction.user.id
    )
    if venue.channel_id != interaction.channel_id:
        raise InputError(STALE)
    return await games.state(venue.id, interaction.user.id)


def is_moderator(interaction: Interaction) -> bool:
    """Say whether an interaction's sender has Manage Server or Manage Messages."""
    return interaction.permissions.manage_guild or interaction.permissions.manage_messages


def player_of(user: discord.User | discord.Member) -> Player:
    """Return a Discord user as a Player, with the name that they have where they are."""
    return Player(user.id, user.display_name)
