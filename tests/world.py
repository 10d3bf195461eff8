"""The real bot in simcord, with a server, a channel, two players and a moderator."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime, timedelta

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.results import to_discord_message

from bot.client import create_bot
from bot.solver import Lexicon, solve_honeycomb
from tests.limits import broken_limits

SERVER_ID = 1456074443980800014
LETTERS = "MAGLORU"
#: How many answers and points those letters have, so that a change to the list breaks no test.
WORDS = len(solve_honeycomb(Lexicon.standard(), LETTERS).answers)
POINTS = solve_honeycomb(Lexicon.standard(), LETTERS).points


def answers(letters=LETTERS):
    return list(solve_honeycomb(Lexicon.standard(), letters).answers)


def text(shown):
    """All the text of a message, or of an interaction's response."""
    if isinstance(shown, simcord.InteractionResult):
        assert shown.acknowledged, "the interaction was never answered"
        shown = shown.followups[-1] if shown.followups else shown.response
    parts = [shown.content]
    for embed in shown.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def controls(shown):
    message = getattr(shown, "message", shown)
    return [child for row in message.components for child in row.children]


def labels(shown):
    return [control.label for control in controls(shown) if isinstance(control, discord.Button)]


def menu(shown, prompt=""):
    menus = (control for control in controls(shown) if isinstance(control, discord.SelectMenu))
    return next(found for found in menus if prompt in found.placeholder)


def prefilled(opened):
    """What each box of a form holds when it opens."""
    boxes = (row["component"] for row in opened.modal["components"])
    return {box["custom_id"]: box.get("value", "") for box in boxes}


class World:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild("Friends")
        self.channel = self.guild.create_text_channel("bee")
        manager = self.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
        self.ada = self.guild.add_member(env.create_user("Ada"))
        self.ben = self.guild.add_member(env.create_user("Ben"))
        self.mod = self.guild.add_member(env.create_user("Mod"), roles=[manager])

    @property
    def bot(self):
        return self.env.bot

    async def run(self, command, by=None, channel=None, /, **options):
        return await (by or self.ada).slash(channel or self.channel, command, **options)

    async def bee(self, by=None, channel=None, **options):
        return (await self.run("bee", by, channel, **{"letters": LETTERS} | options)).response

    async def race(self, minutes, channel=None, **options):
        """Start a timed round alone, which takes no countdown, and return its scoreboard."""
        lobby = await self.bee(channel=channel, minutes=minutes, **options)
        await self.ada.click(lobby, label="Start")
        return self.scoreboard(channel)

    async def say(self, content, by=None, channel=None, **options):
        """Send a message, and return the reactions that it got."""
        message = await (by or self.ada).send(channel or self.channel, content, **options)
        return self.reactions(message, channel)

    def say_unseen(self, *contents, by=None, channel=None):
        """Put messages in a channel without waiting for the bot, which may be off."""
        channel, author = channel or self.channel, by or self.ada
        return [self.env.backend.create_message(channel.id, author.id, text) for text in contents]

    @contextmanager
    def gateway_down(self):
        """The bot gets no events for what happens in the block."""
        subscribers = self.env.backend.subscribers
        listeners, subscribers[:] = subscribers[:], []
        yield
        subscribers[:] = listeners

    def reactions(self, message, channel=None):
        return "".join(str(reaction.emoji) for reaction in self.fresh(message, channel).reactions)

    def fresh(self, message, channel=None):
        stored = self.env.backend.get_message((channel or self.channel).id, message.id)
        return to_discord_message(self.env, stored)

    def posts(self, channel=None):
        """The bot's public messages."""
        return [
            m for m in (channel or self.channel).history() if m.author.bot and not m.flags.ephemeral
        ]

    def scoreboard(self, channel=None):
        return [message for message in self.posts(channel) if "Shuffle" in labels(message)][-1]

    async def pick(self, shown, value, by=None, prompt=""):
        values = value if isinstance(value, list) else [value]
        return await (by or self.ada).select(shown, values, custom_id=menu(shown, prompt).custom_id)

    async def fill(self, shown, label, **boxes):
        """Press a button, and submit its form with these boxes changed."""
        opened = await self.ada.click(shown, label=label)
        return await self.ada.submit_modal(opened, prefilled(opened) | boxes)

    async def old_menu(self, custom_id, value):
        """A message from the bot with a control that it no longer makes."""
        view = discord.ui.View()
        options = [discord.SelectOption(label=value or "-")]
        view.add_item(discord.ui.Select(custom_id=custom_id, options=options, placeholder="Old"))
        view.stop()
        sent = await self.bot.get_channel(self.channel.id).send(view=view)
        return simcord.ResponseMessage(
            self.env, self.env.backend.get_message(self.channel.id, sent.id)
        )

    async def end(self, by=None, channel=None):
        """End the game with its button, and return the reveal."""
        player = by or self.ada
        asked = await player.click(self.scoreboard(channel), label="End")
        await player.click(asked.response, label="End the game")
        return self.posts(channel)[-1]

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.bot.settings.database)) as db, db:
            return db.execute(statement, values).fetchall()

    def finds(self):
        return [word for (word,) in self.query("SELECT word FROM finds ORDER BY game_id, number")]

    def answers_now(self, channel=None):
        """The answers of the game that is running in a channel, in alphabetical order."""
        ((words,),) = self.query(
            """SELECT answers FROM venues JOIN games ON games.id = game_id
               JOIN puzzles ON puzzles.id = puzzle_id
               WHERE venues.channel_id = ? AND stage = 'open'""",
            (channel or self.channel).id,
        )
        return words.split()

    async def dm(self, content, by=None):
        """Send the bot a DM, and return the reactions that it got."""
        user = (by or self.ada).user
        return self.reactions(await user.send_dm(content), user.dm_channel)

    async def dm_file(self, name, data, caption=""):
        """Send the bot a file in a DM, and return the DM's last message."""
        user = self.ada.user
        files = self.env.backend.store_attachments(user.dm_channel.id, [(name, data)])
        await user.send_dm(caption, attachments=files)
        return user.dm_channel.last_message

    def requests(self, method, ending=""):
        return [r for r in self.env.http_requests if r.method == method and ending in r.path]

    async def restart(self, meanwhile=None):
        """Stop the bot, let `meanwhile` happen unseen, and start another on the same database."""
        await stop(self.bot)
        if meanwhile:
            with self.gateway_down():
                meanwhile()
        await self.env.restart_bot(create_bot())

    async def skip_to(self, moment):
        """Jump the clock, as if the bot had been off until then."""
        seconds = (at(moment) - self.env.now()).total_seconds()
        await self.restart(lambda: self.env.backend.advance_clock(seconds))

    async def wait_until(self, moment):
        """Let time pass, a day at a time, since the simulator's timeout is for each whole step."""
        day = timedelta(days=1)
        while at(moment) - self.env.now() > day:
            await self.env.advance_time(day.total_seconds())
        await self.env.advance_time((at(moment) - self.env.now()).total_seconds())

    async def deny(self, *permissions, channel=None):
        """Take permissions from the bot in a channel. With none, give them all back."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True))
        overwrite = Overwrite(self.bot.user.id, 1, 0, denied.value)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()


async def stop(bot):
    """What `bot.close` does besides leaving Discord. The simulator never calls it."""
    await bot.timer.stop(0)
    bot.workers.close()
    await bot.db.close()


def at(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC)


def number_as_the_fixtures_do(backend):
    """Each command takes an id, so a new one would move the server that `formats/` refer to."""
    milliseconds, sequence = divmod(SERVER_ID, 1 << 22)
    backend._sequences[milliseconds] = sequence
    backend._reserved_ids = {taken for taken in backend._reserved_ids if taken < SERVER_ID}


@asynccontextmanager
async def open_world():
    # Not `simcord.run`, which must end in the task that began it, as a fixture does not.
    # It sits through any timer that is due within its timeout, so keep that below RETRY_SECONDS.
    env = simcord.Env(create_bot(), settle_timeout=10)
    await env.start()
    try:
        number_as_the_fixtures_do(env.backend)
        made = World(env)
        await env.settle()
        yield made
    finally:
        await stop(env.bot)
        await env.shutdown()
    env.raise_errors()
    assert [fault for request in env.http_requests for fault in broken_limits(request)] == []
