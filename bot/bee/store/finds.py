"""Finds, the players who made them, and the help that they have had."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Player
from bot.bee.rules.progress import GameState
from bot.bee.store.games import game_from
from bot.bee.store.puzzles import puzzle_from
from bot.core.database import Sql
from bot.core.times import local_day
from bot.solver.hive.honeycomb import is_pangram

# One statement, so that it sees one moment and costs a guess one trip to the database's thread.
_STATE = """
SELECT games.*, in_dm, quiet, timezone, puzzles.honeycomb AS letters, answers, bonus,
    (SELECT json_group_array(json_array(number, word, seat, player_id, points, message_id))
     FROM finds WHERE game_id = games.id AND NOT is_dropped) AS finds,
    (SELECT json_group_object(CAST(id AS TEXT), name) FROM players WHERE server_id = games.server_id
     AND id IN (SELECT player_id FROM finds WHERE game_id = games.id)) AS names,
    (SELECT json_group_object(word, status) FROM house_words
     WHERE server_id = coalesce(source_server_id, games.server_id)
     AND word NOT GLOB '*[^' || puzzles.honeycomb || ']*') AS house
FROM games JOIN servers ON servers.id = server_id JOIN puzzles ON puzzles.id = puzzle_id
WHERE games.id = ?
"""


class HelpGiven(NamedTuple):
    """Whether a player has been told that typing is no use, and how far their clue has come."""

    redirected: bool = False
    clue_word: str | None = None
    clue_letters: int = 0


async def state(sql: Sql, game_id: int, hosts_words: HouseWords) -> GameState | None:
    """A game with its puzzle, its finds, and the server's words that fit it."""
    row = await sql.one(_STATE, game_id)
    if row is None:
        return None
    return GameState(
        game_from(row),
        puzzle_from(row).without(set(row["dropped"].split())),
        [Find(*find[1:]) for find in sorted(json.loads(row["finds"]), key=lambda find: find[0])],
        {int(player): name for player, name in json.loads(row["names"]).items()},
        hosts_words.under(json.loads(row["house"])),
        bool(row["quiet"]),
        row["timezone"],
        row["version"],
        row["shown_version"],
    )


async def add(sql: Sql, state: GameState, finds: Mapping[Find, int], now: int) -> None:
    """Store finds, given with each word's rarity, in order."""
    game, day = state.game, local_day(now, state.timezone).toordinal()
    await sql.each(
        """INSERT INTO finds (game_id, seat, word, number, server_id, player_id, points, pangram,
                              is_bonus, rarity, message_id, found_at, day)
           VALUES (?, ?, ?, (SELECT coalesce(max(number), 0) + 1 FROM finds WHERE game_id = ?),
                   ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(game.id, find.seat, find.word, game.id, game.server_id, find.player_id),
                *(find.points, is_pangram(find.word), find.word not in state.puzzle.answers),
                *(rarity, find.message_id, now, day),
            )
            for find, rarity in finds.items()
        ],
    )


async def words(sql: Sql, game_ids: Iterable[int]) -> list[tuple[str, int | None]]:
    """Each find of some games, as its word and its finder, oldest first."""
    rows = await sql.run(
        """SELECT word, player_id FROM finds WHERE game_id IN (SELECT value FROM json_each(?))
           ORDER BY found_at, number""",
        json.dumps(list(game_ids)),
    )
    return [(word, player_id) for word, player_id in rows]


async def name_player(sql: Sql, server_id: int, player: Player) -> None:
    """Remember what a player is called in a server."""
    await sql.run(
        "INSERT OR REPLACE INTO players (server_id, id, name) VALUES (?, ?, ?)",
        *(server_id, player.id, player.name),
    )


async def help_given(sql: Sql, game_id: int, player_id: int) -> HelpGiven:
    """The help that a player has had in a game."""
    row = await sql.one(
        "SELECT redirected, clue_word, clue_letters FROM aids WHERE game_id = ? AND player_id = ?",
        *(game_id, player_id),
    )
    return HelpGiven(*row) if row else HelpGiven()


async def set_help_given(sql: Sql, game_id: int, player_id: int, given: HelpGiven) -> None:
    """Replace the record of a player's help."""
    await sql.run("INSERT OR REPLACE INTO aids VALUES (?, ?, ?, ?, ?)", game_id, player_id, *given)
