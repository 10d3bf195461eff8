"""Save a populated database of the current format: `python -m tests.core.make_fixture`.

Run it once for each new migration. The simulator's ids are the same on every run, so a test's
world finds its own server and players in the file.
"""

import asyncio
import os
import tempfile
from pathlib import Path

from bot.core.dbfile import back_up, migrations
from bot.play.tables import Tables
from bot.solver.tiles.turns import Turn
from tests.play.games import against_bot, between_friends, table_of, take
from tests.play.positions import solve
from tests.world import open_world


async def main():
    target = Path(__file__).with_name("formats") / f"{len(migrations())}.db"
    if target.exists():
        raise SystemExit(f"{target} exists, and a released fixture is never rewritten.")
    async with open_world() as world:
        daily = world.guild.create_text_channel("daily")
        await world.run(
            "settings daily", world.mod, channel=daily, time="0:01", timezone="utc", mode="solo"
        )
        await world.env.advance_time(61)
        await world.ben.click(world.scoreboard(daily), label="Play in DM")
        in_dm = world.scoreboard(world.ben.user.dm_channel)
        await world.ben.user.click(in_dm, label="Send me each daily")
        await world.ben.user.click(in_dm, label="Remind me")
        await world.bee(
            channel=world.guild.create_text_channel("races"), letters="bdeinoz", minutes=5
        )
        await world.run("settings word", world.mod, action="allow", word="morl")
        await world.bee(letters="cahirtu")
        await world.say("chat", world.ben)
        await world.end()
        await world.bee()
        await world.deny("add_reactions")
        await world.say("moral")
        await world.say("glamour")
        await world.run("hint", clue=True)
        await world.run("board play", word="honey", at="8F")
        best = await world.run("board best", tiles="s", only="honeys")
        await world.ada.click(best.response, label="More")
        await world.ada.click(best.response, label="The app refused this word")
        await world.run("board play", word="hosue", at="F8")
        await world.run("board hint", world.ben, always=True)
        mine = await world.run("board new", world.ben, name="Ada")
        await world.ben.click(mine.response, label="More")
        words = await world.ben.click(mine.response, label="My words")
        form = await world.ben.click(words.response, label="Add words")
        await world.ben.submit_modal(form, {"accepted": "grrl", "refused": ""})
        await world.run("hive solve", grid="GL-2 MO-1", found="gloom")
        await world.ben.click(await between_friends(world, daily), label="Mute")
        await take(world, Turn(None))
        await against_bot(world, channel=daily)
        await Tables(world.bot.db).count_hint((await table_of(world)).id, world.ada.id, 0)
        await take(world)
        await solve(world, world.ben)
        leaver = world.guild.add_member(world.env.create_user("Cy"))
        await leaver.click((await world.run("forgetme", leaver)).response, label="Delete my data")
        await world.run("settings word", world.mod, action="answer", word="malm")
        world.env.inject_error("*", "/webhooks/*", status=503, times=None)
        await world.run("guess", word="morm")  # which stays unanswered
        back_up(world.bot.settings.database, target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WORDHIVE_HOME=home, WORDHIVE_OFFLINE="1", WORDHIVE_EDIT_DELAY="0")
        asyncio.run(main())
