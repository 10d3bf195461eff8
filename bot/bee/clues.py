"""A clue for one missing word, which gives away a letter more each time."""

from collections.abc import Set
from random import Random

from bot.bee.rules.hints import MASK, Clue, masked
from bot.bee.rules.progress import GameState
from bot.bee.store import finds
from bot.core.database import Database
from bot.core.limits import Workers
from bot.solver import InputError
from bot.solver.hive.honeycomb import is_pangram
from bot.words.definitions import define


async def next_clue(db: Database, workers: Workers, state: GameState, player_id: int) -> Clue:
    """Carry on with the player's clue, or begin another if its word has been found."""
    missing = set(filter(state.may_show, state.missing_for(player_id)))
    if not missing:
        raise InputError("There is nothing left to give a clue for.")
    aid = await finds.aid(db.reader, state.game.id, player_id)
    if aid.clue_word in missing:
        word, letters = aid.clue_word, min(aid.clue_letters + 1, len(aid.clue_word) - 1)
    else:
        word, letters = await workers.quick(lambda: _choose(missing, state.game.id)), 0
    part, text = await workers.quick(lambda: clue_text(word))
    letters = letters if text else max(letters, 1)
    async with db.writing() as sql:
        aid = aid._replace(clue_word=word, clue_letters=letters)
        await finds.set_aid(sql, state.game.id, player_id, aid)
    return Clue(part, text, word[:letters], len(word))


def clue_text(word: str) -> tuple[str, str]:
    """A word's part of speech and written clue.

    An answer that a server added may have none. It gets its least masked early sense, or blanks.
    """
    found = define(word)
    if found.clue:
        return found.clue
    for headword, senses in found.senses.items():
        hidden = [(part, masked(text, [word, *found.senses])) for part, text in senses[:3]]
        part, text = min(hidden, key=lambda sense: MASK in sense[1])
        return part if headword == word else f"a form of this {part}", text
    return "", ""


def _choose(missing: Set[str], game_id: int) -> str:
    """Everybody in a game is offered words in the same order. Pangrams are left for last."""
    order = sorted(
        missing, key=lambda word: (is_pangram(word), Random(f"{game_id}{word}").random())
    )
    return next((word for word in order if clue_text(word)[1]), order[0])
