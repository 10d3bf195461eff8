"""Store a guess: its finds, and the note that it is owed feedback, in one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.bee import phases
from bot.bee.games import Games
from bot.bee.phases import Change
from bot.bee.rules.model import Ending, Game, Mode, Player, Venue
from bot.bee.rules.progress import GameState
from bot.bee.rules.scoring import Guess, ScoredGuess, Unanswered, score_guess, words_by_game
from bot.bee.store import aids, finds, unanswered, venues
from bot.bee.store import games as stored_games
from bot.bee.store.following import FollowedDaily
from bot.core.database import Database
from bot.solver import Lexicon


async def play(
    games: Games, venue_id: int, guess: Guess, other_dailies: Sequence[FollowedDaily] = ()
) -> tuple[ScoredGuess, list[Venue]]:
    """Score and store a guess that was made in one channel of a game.

    In a DM, a word that is of no use in that game counts in one of `other_dailies` if it can.
    Return the scored guess, and the venues (each a game in one channel) whose scoreboards may now
    need an edit.
    """
    async with games.changing(venue_id) as change:
        sql, player_id = change.sql, guess.player.id
        here = await games.state(venue_id, player_id, sql)
        others = [await games.state(daily.home.id, player_id, sql) for daily in other_dailies]
        shares = words_by_game([here, *others], guess)
        scored = await _score(change, here, replace(guess, words=shares[here.game.id]), here.venue)
        for daily, there in zip(other_dailies, others, strict=True):
            part = await _score(
                change, there, replace(guess, words=shares[there.game.id]), here.venue
            )
            if part.verdicts:
                elsewhere = [*scored.elsewhere, (daily.server_name, part)]
                scored = replace(scored, elsewhere=elsewhere, owes_feedback=True)
        if not (here.venue.is_home or scored.new_finds or guess.may_be_chat):
            await venues.mark_stale(sql, [venue_id])  # so that even a miss brings news of friends
        if guess.token is None:
            await venues.mark_read(sql, venue_id, guess.id)
        if scored.owes_feedback:
            await unanswered.add(sql, venue_id, guess.record)
        elif guess.was_scored:
            await unanswered.remove(sql, venue_id, [guess.record])
    return scored, change.venues


async def _score(change: Change, before: GameState, guess: Guess, made_in: Venue) -> ScoredGuess:
    """Score a guess in one game, and store its new words under the player's name in that server.

    `before` is the game until this guess, and `made_in` is the channel or DM that it was sent in.
    """
    sql, game, player = change.sql, before.game, guess.player
    if made_in.in_dm and game.server_id != player.id:
        name = await finds.name_in(sql, game.server_id, player.id)
        guess = replace(guess, player=Player(player.id, name or player.name))
    scored = score_guess(before, guess)
    if scored.new_finds:
        return await store_finds(change, before, scored)
    if scored.verdicts:
        await stored_games.mark_active(sql, game.id, guess.sent_at)
    return scored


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
    """Return the guesses that were scored and got no reaction or reply, by their venue's id.

    A venue is one game in one channel.
    """
    return await unanswered.by_venue(db.reader)


async def words_scored(db: Database, venue_id: int, guess_id: int) -> list[str]:
    """Return the words that a stored guess found. Its misses were never stored."""
    return await finds.of_guess(db.reader, venue_id, guess_id)


async def mark_answered(db: Database, venue_id: int, guesses: Iterable[Unanswered]) -> None:
    """Record that guesses have had their reaction or reply, or never can."""
    async with db.writing() as sql:
        await unanswered.remove(sql, venue_id, guesses)


async def claim_redirect(db: Database, game: Game, player_id: int) -> bool:
    """Record that a player is being told why their typed words do not count in a game.

    Return False if they have been told before, so that they are told only once.
    """
    async with db.writing() as sql:
        return await aids.set_redirected(sql, game.id, player_id)
