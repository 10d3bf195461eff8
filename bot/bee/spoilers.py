"""The one guard that keeps commands from listing the answers of a game that is still being played.

It protects the ranked games and the solo games of every server that the asker is in. Letters that
differ from a honeycomb by one are refused too, since they give away most of its answers.
"""

from collections.abc import Awaitable, Callable, Sequence

from bot.bee.store import games
from bot.core.database import Database
from bot.solver import InputError
from bot.solver.tiles.games import FULL_RACK

#: The most servers in which Discord is asked about one person. Past that, they count as a member.
_MOST_LOOK_UPS = 20


def is_near(letters: str, honeycomb: str) -> bool:
    """Say whether some letters include all of a honeycomb's, or all but one."""
    return len(set(honeycomb) - set(letters)) <= 1


def is_built_from(tiles: str, honeycomb: str) -> bool:
    """Say whether a rack looks made up to list the answers of a Spelling Bee honeycomb.

    It does if more than seven of its tiles are blanks or in the honeycomb, and it either has no
    other tiles or has all but at most one of the honeycomb's letters.
    """
    fitting = [tile for tile in tiles if tile == "?" or tile in honeycomb]
    return len(fitting) > FULL_RACK and (len(fitting) == len(tiles) or is_near(tiles, honeycomb))


class SpoilerGuard:
    """Refuses a request that would spoil a game which its asker can play.

    `has_left` asks Discord whether a person is outside a server, given the two ids in that order.
    """

    def __init__(self, db: Database, has_left: Callable[[int, int], Awaitable[bool]]) -> None:
        self._db = db
        self._has_left = has_left

    async def check_new_game(self, server_id: int, player_id: int, letters: str) -> None:
        """Raise InputError if a new game's chosen letters would give away another's answers."""
        if await self._spoils_secret(server_id, player_id, lambda comb: is_near(letters, comb)):
            raise InputError(
                "A daily or another game has those letters, or nearly. This would spoil it."
            )

    async def check_solving(self, server_id: int, player_id: int, letters: str) -> None:
        """Raise InputError if listing the words of some letters would give away a Bee's answers."""
        await self._check_listing(server_id, player_id, lambda comb: is_near(letters, comb))

    async def check_rack(self, server_id: int, player_id: int, pools: Sequence[str]) -> None:
        """Raise InputError if listing the words of a rack would give away a Bee's answers.

        Each of the `pools` is the rack's tiles with board letters that one word may add to them.
        """
        if any(len(pool) > FULL_RACK for pool in pools):
            await self._check_listing(
                server_id, player_id, lambda comb: any(is_built_from(pool, comb) for pool in pools)
            )

    async def guarded_near(self, server_id: int, player_id: int, letters: str) -> list[str]:
        """Return the honeycombs of the games whose answers a list of words would give away.

        They are the games open to this player that have these `letters`, or all but one. This is
        for a caller that holds back those games' words, and answers the rest.
        """
        here = {game.honeycomb for game in await games.running(self._db.reader, server_id)}
        secrets = {comb for comb, _ in await games.secret_honeycombs(self._db.reader, player_id)}
        near = {comb for comb in here | secrets if is_near(letters, comb)}
        return [
            comb
            for comb in near
            if comb in here or await self._is_secret_from(server_id, player_id, comb)
        ]

    async def _is_secret_from(self, server_id: int, player_id: int, honeycomb: str) -> bool:
        """Say whether a honeycomb is that of a game whose answers a player must not be shown."""
        return await self._spoils_secret(server_id, player_id, lambda comb: comb == honeycomb)

    async def _check_listing(
        self, server_id: int, player_id: int, spoils: Callable[[str], bool]
    ) -> None:
        """Raise InputError if listing some words would give away a game's answers.

        `spoils` says whether it would for a honeycomb. It is asked about this server's running
        games, and about the ranked or solo games that the player can join and whose results are not
        out.
        """
        here = await games.running(self._db.reader, server_id)
        if any(spoils(game.honeycomb) for game in here) or await self._spoils_secret(
            server_id, player_id, spoils
        ):
            raise InputError(
                "Those letters, or nearly, are in play in a daily or another Bee that you can "
                "join. Try /hint there."
            )

    async def _spoils_secret(
        self, server_id: int, player_id: int, spoils: Callable[[str], bool]
    ) -> bool:
        """Say whether `spoils` is true of the honeycomb of a game that must stay secret.

        Those are the ranked or solo games whose results are not yet posted, whether the player's
        own or of any server that they are in.
        """
        secrets = await games.secret_honeycombs(self._db.reader, player_id)
        owners = {owner for honeycomb, owner in secrets if spoils(honeycomb)}
        if owners & {server_id, player_id} or len(owners) > _MOST_LOOK_UPS:
            return True
        for owner in owners:
            if not await self._has_left(owner, player_id):
                return True
        return False
