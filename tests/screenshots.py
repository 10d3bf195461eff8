"""Retake the pictures in docs/ from the real bot in the simulator: `make screenshots`."""

import asyncio
import functools
import io
import os
import random
import shutil
import tempfile

from PIL import Image
from playwright.async_api import BrowserType

from bot.play.levels import Level, Sight, choose_turn
from bot.words.library import library_at
from tests.drawn import GAME, saved, screenshot
from tests.loopback.process import ROOT
from tests.play.games import board_of, invite, place_of, table_of, take
from tests.play.positions import moves_now, position_posts, solve, try_move, type_move
from tests.shared import SHARED
from tests.world import open_world

PHONE = 390


async def shoot(world, channel, viewer, message):
    """A message at a phone's width."""
    async with world.env.preview(channel, viewers=[viewer], width=PHONE, height=1300) as page:
        return Image.open(io.BytesIO((await page.screenshot(target=message)).png))


async def save(world, name, *shown):
    """Messages, or pictures that have been taken of them, side by side."""
    shots = [
        one if isinstance(one, Image.Image) else await shoot(world, world.channel, world.ada, one)
        for one in shown
    ]
    size = (PHONE * len(shots), max(shot.height for shot in shots) + 32)
    sheet = Image.new("RGB", size, shots[0].convert("RGB").getpixel((1, 1)))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (PHONE * place, 16))
    sheet.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


async def daily(world, players):
    """Each player finds a share of the words, from Thursday to Sunday."""
    rng = random.Random(0)
    await world.run("settings daily", world.mod, channel=world.channel, time="8am", timezone="UTC")
    for day in range(1, 5):
        await world.wait_until(f"2026-01-0{day} 09:00")
        for player, share in zip(players, (0.6, 0.75), strict=True):
            await player.click(world.scoreboard(), label="Play in DM")
            await world.dm(" ".join(w for w in world.answers_now() if rng.random() < share), player)
    user = players[0].user
    shots = [
        await shoot(world, world.channel, world.ada, world.scoreboard()),
        await shoot(world, user.dm_channel, user, world.scoreboard(user.dm_channel)),
    ]
    await world.wait_until("2026-01-05 08:01")
    await save(world, "daily", *shots, world.posts()[-2])
    return shots[0]


async def board(world):
    """A screenshot in a DM with its answer, and a hint on the same turn."""
    user = world.ada.user
    picture = saved(screenshot(GAME, "SOLD?IG", 7))
    await world.dm_file("game.png", picture, "vs Mom 120-98")
    shots = [await shoot(world, user.dm_channel, user, m) for m in user.dm_channel.history()]
    hint = await world.dm_file("game.png", picture, "just a hint")
    for label in "Where?", "How long?":
        await user.click(hint, label=label)
    await save(world, "board", *shots, await shoot(world, user.dm_channel, user, hint))
    return shots


async def take_hard_turn(world):
    """Play for the mover as the Hard level would, so that the board has everyday words."""
    table = await table_of(world)
    words = library_at(world.bot.settings.list_sources).tiles(table.rules.name)
    return await take(world, choose_turn(words, Sight.of(table.match), Level.HARD, seed=0))


async def tile_game(world, friend):
    """An invitation, the game after a few turns, and its result. Returns the second picture."""
    channel = world.guild.create_text_channel("tiles")
    card = await invite(world, opponent=friend, channel=channel)
    shots = [await shoot(world, channel, friend, card)]
    await friend.click(card, label="Accept")
    thread = await place_of(world)
    for _ in range(6):
        await take_hard_turn(world)
    shots.append(await shoot(world, thread, friend, await board_of(world)))
    while not (await take_hard_turn(world)).is_over:
        pass
    await save(world, "play", *shots, await shoot(world, thread, friend, await board_of(world)))
    return shots[1]


async def position(world):
    """The day's message, a preview, two tries, and the next day's answer."""
    channel = world.guild.create_text_channel("position")
    world.channel = channel
    await solve(world, world.ben)
    moves = moves_now(world)
    shots = [await shoot(world, channel, world.ada, position_posts(world)[-1])]
    shots.append(await shoot(world, channel, world.ada, await type_move(world, moves[1].word)))
    await try_move(world, moves[20])
    shots.append(await shoot(world, channel, world.ada, await try_move(world, moves[1])))
    await try_move(world, moves[0])
    await world.env.advance_time(24 * 3600)
    await save(world, "position", *shots, position_posts(world)[-1])


async def main():
    async with open_world() as world:
        world.env.backend.edit_bot_profile("Wordhive")
        one, two = (world.guild.add_member(world.env.create_user(f"Player {n}")) for n in (1, 2))
        await world.bee(one)
        for player, word in (one, "moral"), (two, "grammar"), (one, "glamour"), (two, "malm gloom"):
            await world.say(word, player)
        world.ada = one
        hint = await world.run("hint", clue=True)
        rack = await world.run("rack", tiles="retinz?", board="s")
        await save(world, "bee", world.scoreboard(), hint.response, rack.response)
        sent, answer = await board(world)
        todays = await daily(world, [one, two])
        await save(world, "front", todays, await tile_game(world, two), sent, answer)
        world.ben = two
        await position(world)


if __name__ == "__main__":
    BrowserType.launch = functools.partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium")
    )
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WORDHIVE_HOME=home, WORDHIVE_OFFLINE="1", WORDHIVE_EDIT_DELAY="0")
        os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".pytest_cache" / "compiled"))
        os.environ.update(WORDHIVE_REQUEST_RATE="100000")
        os.environ.setdefault("WORDHIVE_ENABLE", str(SHARED / "words" / "enable1.txt"))
        asyncio.run(main())
