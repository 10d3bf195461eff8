"""Read a channel's history for the guesses that were missed, or scored and never answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.bee.guessing import Guess
from bot.bee.rules.model import Game
from bot.bee.store.unanswered import Unanswered
from bot.core.times import milliseconds
from cogs.bee.names import Act
from cogs.bee.reading import game_named, typed_guess
from cogs.channels.limiter import Priority
from cogs.channels.sender import Sender


@dataclass(frozen=True)
class Backlog:
    """What a game's history holds."""

    #: To be scored or answered, oldest first, each with the bot's reactions to it so far.
    guesses: list[tuple[Guess, list[str]]]
    #: Those on record as unanswered that have had a reply after all, or are gone.
    answered: list[Unanswered]
    #: The messages since the last that was read.
    new_ids: list[int]


async def read_backlog(
    sender: Sender,
    game: Game,
    unanswered: Sequence[Unanswered],
    until: int | None,
    priority: Priority,
) -> Backlog:
    """Read to the end of the channel, or to the game's reveal, or `until` the next game's start."""
    owed = {record.id for record in unanswered}
    found, replies, new_ids = [], [], []
    after = min([game.read_id, *(id_ - 1 for id_ in owed)])
    async for message in sender.history(game, after, priority):
        if until and message.id >= until:
            break
        if message.author.id == sender.own_id:
            # After a restore, the history has later games that the database knows nothing of.
            if game_named(message, Act.CARD) == game.id or game_named(message, Act.GUESS) > game.id:
                break
            if message.reference and message.reference.message_id:
                replies.append((message.reference.message_id, milliseconds(message.created_at)))
        if is_new := message.id > game.read_id:
            new_ids.append(message.id)
        guess = typed_guess(message, game, sender.own_id, just_guessed=message.id in owed)
        if guess and (is_new or message.id in owed):
            reactions = [str(reaction.emoji) for reaction in message.reactions if reaction.me]
            found.append((replace(guess, replayed=not is_new), reactions))

    def has_reply(guess: Guess) -> bool:
        """Feedback goes out in order, so a reply stands for every guess up to the one it quotes."""
        return any(quoted >= guess.id and at >= guess.sent_at for quoted, at in replies)

    guesses = [entry for entry in found if not (entry[0].replayed and has_reply(entry[0]))]
    still_owed = {guess.id for guess, _ in guesses}
    return Backlog(
        guesses, [record for record in unanswered if record.id not in still_owed], new_ids
    )
