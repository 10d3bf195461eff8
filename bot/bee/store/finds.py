"""The SQL for finds, for the players who made them, and for their sums in each game."""

import json
from collections.abc import Mapping

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Player, Puzzle
from bot.bee.rules.progress import GameState, Leader
from bot.bee.store import venues
from bot.core.database import Sql
from bot.core.times import local_day
from bot.solver.hive.honeycomb import is_pangram, word_points

#: The points and the count of answers, the bonus points and the unaided points of some finds.
SUMS = """sum(iif(is_bonus, 0, points)), sum(NOT is_bonus), sum(iif(is_bonus, points, 0)),
          sum(iif(is_bonus OR is_aided, 0, points))"""
_ADD_UP = f"""INSERT OR REPLACE INTO scores SELECT game_id, player_id, {SUMS} FROM finds
              WHERE game_id = ? AND NOT is_dropped"""

# One statement, so that it sees one moment and costs a guess one trip to the database's thread.
_STATE = f"""
SELECT {venues.COLUMNS}, quiet, timezone, answers, bonus,
    (SELECT json_group_array(
        json_array(number, word, finds.player_id, message_id, is_aided, players.name))
     FROM finds LEFT JOIN players
     ON players.server_id = finds.server_id AND players.id = finds.player_id
     WHERE finds.game_id = games.id AND NOT is_dropped
     AND seat = iif(games.mode = 'solo', coalesce(?, venues.player_id), 0)) AS finds,
    (SELECT json_group_object(word, status) FROM house_words WHERE server_id = games.server_id
     AND word NOT GLOB '*[^' || games.honeycomb || ']*') AS house
FROM venues JOIN games ON games.id = game_id JOIN servers ON servers.id = server_id
JOIN puzzles ON puzzles.id = puzzle_id WHERE venues.id = ?
"""

# It steps through the index from each word to the next, however many players have found each.
_WORDS = """
WITH RECURSIVE found (word) AS (
    SELECT '' UNION ALL
    SELECT (SELECT min(word) FROM finds WHERE game_id = ? AND word > found.word)
    FROM found WHERE word IS NOT NULL)
SELECT word FROM found WHERE word != ''
"""


async def state(
    sql: Sql, venue_id: int, player_id: int | None, hosts_words: HouseWords
) -> GameState | None:
    """Read a game's puzzle and found words as a player sees them from one channel (a venue).

    With no `player_id`, it is as that channel shows them. Return None if the venue is deleted.
    """
    row = await sql.one(_STATE, player_id, venue_id)
    if row is None:
        return None
    answers, bonus = frozenset(row["answers"].split()), frozenset(row["bonus"].split())
    dropped = frozenset(row["dropped"].split())
    finds = sorted(json.loads(row["finds"]), key=lambda find: find[0])
    return GameState(
        venues.venue_from(row),
        Puzzle(row["honeycomb"], answers, bonus).without(dropped),
        [Find(word, finder, sent_in, bool(aided)) for _, word, finder, sent_in, aided, _ in finds],
        {finder: name for _, _, finder, _, _, name in finds if name is not None},
        hosts_words.under(json.loads(row["house"])),
        bool(row["quiet"]),
        row["timezone"],
        dropped,
    )


async def words(sql: Sql, game_id: int) -> frozenset[str]:
    """Return the words that anybody has found in a game, even those since blocked."""
    return frozenset(await sql.column(_WORDS, game_id))


async def of_guess(sql: Sql, venue_id: int, guess_id: int) -> list[str]:
    """Return the words that one guess found, in order, in the game of one channel (a venue)."""
    return await sql.column(
        """SELECT word FROM finds JOIN venues USING (game_id)
           WHERE venues.id = ? AND message_id = ? AND NOT is_dropped ORDER BY number""",
        venue_id,
        guess_id,
    )


async def leaders(sql: Sql, game_id: int, most: int) -> tuple[list[Leader], int]:
    """Return the totals of a game's top `most` players, and how many players have scored in it.

    The top players are those with most points scored without clues, and then most bonus points.
    """
    rows = await sql.run(
        """SELECT player_id, name, points, words, bonus, unaided,
                  (SELECT count(*) FROM scores WHERE game_id = ?) AS players
           FROM (SELECT * FROM scores WHERE game_id = ? ORDER BY unaided DESC, bonus DESC LIMIT ?)
           JOIN games ON games.id = game_id
           JOIN players ON players.server_id = games.server_id AND players.id = player_id""",
        game_id,
        game_id,
        most,
    )
    return [Leader(*row[:-1]) for row in rows], rows[0]["players"] if rows else 0


async def placed(sql: Sql, game_id: int, player_id: int) -> tuple[int, Leader] | None:
    """Return a player's place in a game and their totals, or None if they have found nothing."""
    row = await sql.one(
        """SELECT (SELECT count(*) + 1 FROM scores WHERE game_id = mine.game_id
                   AND (unaided, bonus) > (mine.unaided, mine.bonus)),
                  player_id, name, points, words, bonus, unaided
           FROM scores AS mine JOIN games ON games.id = game_id
           JOIN players ON players.server_id = games.server_id AND players.id = player_id
           WHERE game_id = ? AND player_id = ?""",
        game_id,
        player_id,
    )
    return (row[0], Leader(*row[1:])) if row else None


async def lone_finds(sql: Sql, game_id: int) -> list[tuple[str, str]]:
    """Return each answer that just one player found, and with no clue, with that player's name.

    The highest-scoring word comes first.
    """
    rows = await sql.run(
        """SELECT word, name FROM finds
           JOIN players ON players.server_id = finds.server_id AND players.id = player_id
           WHERE game_id = ? AND NOT is_bonus AND NOT is_dropped
           GROUP BY word HAVING count(*) = 1 AND NOT is_aided ORDER BY points DESC, number""",
        game_id,
    )
    return [(word, name) for word, name in rows]


async def add(
    sql: Sql, state: GameState, player_id: int, rarities: Mapping[Find, int], now: int
) -> None:
    """Store a player's newly found words, and update their totals in the game.

    `rarities` maps each new find, in order, to how rare its word is. A find is stored as aided if
    the player had opened its clue by `now`, when the guess was sent. For streaks, a daily's find is
    dated as the daily is, even if it is made on the next morning.
    """
    game = state.game
    day = (game.day or local_day(now, state.timezone)).toordinal()
    (last_number,) = await sql.one(
        """UPDATE games SET finds_made = finds_made + ?, active_at = max(active_at, ?)
           WHERE id = ? RETURNING finds_made""",
        len(rarities),
        now,
        game.id,
    )
    rows = [
        (
            game.id,
            game.seat(player_id),
            find.word,
            number,
            game.server_id,
            player_id,
            word_points(find.word),
            is_pangram(find.word),
            find.word not in state.puzzle.answers,
            rarities[find],
            find.message_id,
            now,
            day,
        )
        for number, find in enumerate(rarities, last_number - len(rarities) + 1)
    ]
    await sql.each(
        """INSERT INTO finds (game_id, seat, word, number, server_id, player_id, points, pangram,
                              is_bonus, rarity, message_id, found_at, day, is_aided)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, EXISTS (
               SELECT 1 FROM opened_clues
               WHERE game_id = ?1 AND player_id = ?6 AND word = ?3 AND opened_at <= ?12))""",
        rows,
    )
    await sql.run(
        f"{_ADD_UP} AND server_id = ? AND player_id = ?", game.id, game.server_id, player_id
    )


async def add_up_again(sql: Sql, game_id: int) -> None:
    """Recompute each player's stored totals in a game, after words were blocked or unblocked."""
    await sql.run("DELETE FROM scores WHERE game_id = ?", game_id)
    await sql.run(f"{_ADD_UP} AND player_id IS NOT NULL GROUP BY player_id", game_id)


async def name_player(sql: Sql, server_id: int, player: Player) -> None:
    """Store what a player is called in a server."""
    await sql.run(
        "INSERT OR REPLACE INTO players VALUES (?, ?, ?)", player.id, server_id, player.name
    )


async def name_in(sql: Sql, server_id: int, player_id: int) -> str | None:
    """Return what a player is called in a server, or None if they have never played there."""
    statement = "SELECT name FROM players WHERE server_id = ? AND id = ?"
    name: str | None = await sql.value(statement, server_id, player_id)
    return name


async def servers_of(sql: Sql, player_id: int) -> list[int]:
    """Return the ids of the servers that a player has played in.

    Games that they started in their DM are filed under their own id, which is then included.
    """
    return await sql.column("SELECT server_id FROM players WHERE id = ?", player_id)
