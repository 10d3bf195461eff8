"""What a message or an interaction means to the Bee."""

import re

import discord

from bot.bee.games import GAME_OVER, Games
from bot.bee.guessing import Guess
from bot.bee.rules.model import Game, Player
from bot.bee.rules.progress import GameState
from bot.bee.rules.reading import read_message, read_private
from bot.core.times import milliseconds
from bot.solver import InputError, Lexicon
from cogs.bee.names import Act
from cogs.ui.controls import STALE, custom_id
from cogs.ui.screen import Interaction

_SPEECH = (discord.MessageType.default, discord.MessageType.reply)


def typed_guess(
    message: discord.Message, game: Game, own_id: int, *, just_guessed: bool = False
) -> Guess | None:
    """The guess in a message, unless it is chat."""
    if message.author.bot or message.type not in _SPEECH:
        return None
    # Replying to any of the bot's messages pings it, so only a typed mention counts.
    addressed = replies_to_scoreboard(message, game) or own_id in message.raw_mentions
    words, may_be_chat = read_message(
        message.content,
        game.honeycomb,
        Lexicon.standard(),
        addressed=addressed or game.in_dm,
        just_guessed=just_guessed,
    )
    sent_at = milliseconds(message.edited_at or message.created_at)
    guess = Guess(player_of(message.author), words, message.id, sent_at, may_be_chat=may_be_chat)
    return guess if words else None


def private_guess(interaction: Interaction, game: Game, text: str) -> Guess:
    """The guess in a form or in /guess."""
    if not (words := read_private(text)):
        raise InputError("I see no word in that. Words are made of letters.")
    sent_at = milliseconds(interaction.created_at)
    return Guess(player_of(interaction.user), words, interaction.id, sent_at, interaction.token)


def replies_to_scoreboard(message: discord.Message, game: Game) -> bool:
    """Whether a message is a reply to a game's scoreboard."""
    return message.reference is not None and message.reference.message_id == game.scoreboard_id


def game_named(message: discord.Message, act: Act) -> int:
    """The game of a message that begins with this button, or 0. It marks a scoreboard or reveal."""
    row = message.components[0] if message.components else None
    first = row.children[0].custom_id if isinstance(row, discord.ActionRow) else None
    found = re.fullmatch(f"{custom_id(act)}:([0-9]+)", first or "")
    return int(found[1]) if found else 0


def running_game(games: Games, interaction: Interaction, game_id: int | None = None) -> Game:
    """The game in an interaction's channel, which must be the one that a button names."""
    game = games.running_in(interaction.channel_id or 0)
    if game is None or game_id not in (None, game.id):
        raise InputError(GAME_OVER if game_id else "No game is running here. Start one with /bee.")
    return game


async def game_here(games: Games, interaction: Interaction, game_id: int) -> GameState:
    """The game that a button names, over or not, which must be of the button's channel."""
    state = await games.state(game_id)
    if state.game.channel_id != interaction.channel_id:
        raise InputError(STALE)
    return state


def player_of(user: discord.User | discord.Member) -> Player:
    """A person, by the name that they have where they are."""
    return Player(user.id, user.display_name)
