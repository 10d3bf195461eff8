"""Show the changes that reach a game from outside it: from /settings, and from other processes."""

from discord.ext import commands

from bot.bee.games import Games
from bot.bee.house import SHOW_CHANGES
from bot.bee.rules.model import Ending, Game, Mode
from bot.bee.store import games as stored
from bot.core.timer import Timer
from cogs.bee.endings import Endings
from cogs.bee.names import Job
from cogs.bee.scoreboards import Scoreboards
from cogs.channels.membership import Membership
from cogs.ui.clock import now

#: How often one of several processes looks for what the others have stored.
SYNC_SECONDS = 2


class Outside(commands.Cog):
    """Discord sends all DMs to one process, so a guess may score in another's server."""

    def __init__(
        self,
        games: Games,
        scoreboards: Scoreboards,
        endings: Endings,
        membership: Membership,
        timer: Timer,
        *,
        is_alone: bool,
    ) -> None:
        self._games, self._scoreboards, self._endings = games, scoreboards, endings
        self._membership, self._timer, self._is_alone = membership, timer, is_alone
        self._versions_seen: dict[int, int] = {}
        timer.register(SHOW_CHANGES, self._show_changed_words)
        timer.register(Job.SYNC, self._sync)

    async def cog_load(self) -> None:
        """Begin to look, if there are other processes."""
        if not self._is_alone:
            self._timer.set(Job.SYNC, seconds=SYNC_SECONDS)

    async def _sync(self, _: int) -> None:
        self._timer.set(Job.SYNC, seconds=SYNC_SECONDS)
        for game in filter(self._can_reach, await stored.owed_a_post(self._games.db.reader)):
            copy = self._games.get(game.id)
            if game.in_dm and (copy is None or copy.ending != game.ending):
                self._endings.post_in_dms([game])
        await self._touch_stale()

    async def _show_changed_words(self, server_id: int) -> None:
        for game in await stored.running(self._games.db.reader, server_id):
            state = await self._games.state(game.id)
            if game.mode is Mode.TOGETHER and state.hive.answers == len(state.puzzle.answers):
                await self._endings.end(game, Ending.QUEEN_BEE, now())
        await self._touch_stale()

    async def _touch_stale(self) -> None:
        stale = await stored.stale(self._games.db.reader)
        ours = {game.id: version for game, version in stale.items() if self._can_reach(game)}
        for game_id, _ in ours.items() - self._versions_seen.items():
            self._scoreboards.touch(game_id)
        self._versions_seen = ours

    def _can_reach(self, game: Game) -> bool:
        return self._membership.can_reach(game.server_id, in_dm=game.in_dm)
