"""Store a guess: its finds, and the note that it is owed feedback, in one transaction."""

from collections.abc import Iterable
from dataclasses import replace

from bot.bee import phases
from bot.bee.games import Games
from bot.bee.phases import Change
from bot.bee.rules.model import Ending, Game, Mode, Player, Venue
from bot.bee.rules.progress import GameState
from bot.bee.rules.scoring import Guess, ScoredGuess, Unanswered, score_guess
from bot.bee.store import aids, finds, unanswered, venues
from bot.bee.store import games as stored_games
from bot.core.database import Database, Sql
from bot.solver import Lexicon


async def play(games: Games, venue_id: int, guess: Guess) -> tuple[ScoredGuess, list[Venue]]:
    """Score and store a guess that was made in a venue. Return it with the venues that changed."""
    async with games.changing(venue_id) as change:
        sql = change.sql
        before = await games.state(venue_id, guess.player.id, sql)
        scored = score_guess(before, await _with_servers_name(sql, before, guess))
        if scored.new_finds:
            scored = await store_finds(change, before, scored)
        else:
            await stored_games.mark_active(sql, before.game.id, guess.sent_at)
        if guess.token is None:
            await venues.mark_read(sql, venue_id, guess.id)
        if scored.owes_feedback:
            await unanswered.add(sql, venue_id, guess.record)
        elif guess.was_scored:
            await unanswered.remove(sql, venue_id, [guess.record])
    return scored, change.venues


async def _with_servers_name(sql: Sql, state: GameState, guess: Guess) -> Guess:
    """Give a guess from a DM the name that its player has in the game's server."""
    if state.venue.is_home:
        return guess
    name = await finds.name_in(sql, state.game.server_id, guess.player.id)
    return replace(guess, player=Player(guess.player.id, name or guess.player.name))


async def store_finds(change: Change, before: GameState, scored: ScoredGuess) -> ScoredGuess:
    """Store a guess's new finds, and end a game played together if they complete it.

    Return the guess with `completes_hive` worked out. That flag says that, in a solo game, the
    guess found the last answer that no player had.
    """
    sql, game, player = change.sql, before.game, scored.guess.player
    if game.mode is Mode.SOLO:
        unfound = before.puzzle.answers - await finds.words(sql, game.id)
        scored = replace(scored, completes_hive=bool(unfound) and unfound <= scored.state.found)
    elif before.missing and not scored.state.missing:
        await phases.end_game(change, game, Ending.QUEEN_BEE, scored.guess.sent_at)
    rarities = {find: Lexicon.standard().size(find.word) or 0 for find in scored.new_finds}
    await finds.add(sql, before, player.id, rarities, scored.guess.sent_at)
    if before.names.get(player.id) != player.name:
        await finds.name_player(sql, game.server_id, player)
    change.venue_ids.update(await venues.mark_stale_for_find(sql, game.id, player.id))
    return scored


async def unanswered_by_venue(db: Database) -> dict[int, list[Unanswered]]:
    """Map each venue's id to the guesses that were scored there and got no reaction or reply."""
    return await unanswered.by_venue(db.reader)


async def words_scored(db: Database, venue_id: int, guess_id: int) -> list[str]:
    """Return the words that a stored guess found. Its misses were never stored."""
    return await finds.of_guess(db.reader, venue_id, guess_id)


async def mark_answered(db: Database, venue_id: int, guesses: Iterable[Unanswered]) -> None:
    """Record that guesses have had their feedback, or never can."""
    async with db.writing() as sql:
        await unanswered.remove(sql, venue_id, guesses)


async def claim_redirect(db: Database, game: Game, player_id: int) -> bool:
    """Record that a player is being told why their typed words do not count in a game.

    Return False if they have been told before, so that they are told only once.
    """
    async with db.writing() as sql:
        return await aids.set_redirected(sql, game.id, player_id)
