"""The doctor, the status command and the brake on logins, against the loopback server."""

import json
import time

import discord
import pytest

from bot.cli.trial import ChannelTrial
from bot.hosting.logins import MOST_LOGINS
from tests.loopback import payloads
from tests.loopback.process import bot_process, seed_games, until
from tests.loopback.server import TOKEN


async def command(server, home, line, **settings):
    async with bot_process(server, home, line, ready=False, counts_logins=True, **settings) as run:
        return await run.exit_code(), run.output


async def test_the_doctor_tries_a_channel_and_checks_the_portal(server, home):
    channel = server.channels[0]
    async with bot_process(server, home) as bot:
        await bot.logs("commands are published")
        code, report = await command(server, home, f"doctor --channel {channel}")
    assert (code, report.count("ok   discord"), server.messages[channel]) == (0, 13, [])
    assert "WARNING" not in report
    server.installs = {"0": {"oauth2_install_params": {"scopes": [], "permissions": "0"}}}
    server.published = [found for found in server.published if found["name"] != "bee"]
    server.permissions = 274878024768  # what the invite asked for before games had threads
    server.fail("react", 403, code=50013)
    link = f"https://discord.com/channels/1/{channel}"
    code, report = await command(server, home, f"doctor --channel {link}")
    assert code == 78
    for advice in ("add the bot scope", "tick User Install", "not published: bee.", "code 50013"):
        assert advice in report
    assert "Give the bot its permissions" in report
    assert "it lacks Create Public Threads; invite again" in report


def ignore(route):
    """Discord says yes, and does nothing."""

    def spoil(server):
        async def unchanged(body, channel, *ids):
            return server.by_id[ids[0]] if ids else []

        setattr(server, f"_{route}", unchanged)

    return spoil


def after_the_edit(change):
    def spoil(server):
        def meddle(route, body):
            if route == "message":
                change(server, server.messages[server.channels[0]][0])

        server.meddle = meddle

    return spoil


def forget_nonces(server):
    server.meddle = lambda route, body: server.nonces.clear()


@pytest.mark.parametrize(
    ("spoil", "failed"),
    [
        (lambda server: None, []),
        (lambda server: server.fail("post", 403), ["can be posted"]),
        (lambda server: server.fail("edit", 403), ["can be edited"]),
        (ignore("edit"), ["can be edited"]),
        (after_the_edit(lambda _, message: message["embeds"][0].pop("image", 0)), ["picture"]),
        (
            after_the_edit(lambda s, message: message["attachments"].append(s.attach(b""))),
            ["picture"],
        ),
        (ignore("react"), ["reaction"]),
        (ignore("history"), ["history"]),
        (forget_nonces, ["nonce"]),
        (lambda server: server.fail("delete", 403), ["deleted"]),
    ],
)
async def test_each_step_of_the_trial_can_fail_alone(server, monkeypatch, spoil, failed):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{server.url}/api")
    spoil(server)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        trial = ChannelTrial(client.get_partial_messageable(server.channels[0]))
        faults = [claim async for claim, fault in trial.run() if fault]
    assert len(faults) == len(failed)
    assert all(part in claim for part, claim in zip(failed, faults, strict=True))
    assert len(server.messages[server.channels[0]]) == (failed == ["deleted"])


async def test_status_follows_the_bot(server, home):
    async def status():
        code, printed = await command(server, home, "status --json")
        return code, json.loads(printed)

    assert ((await status())[0], home.exists()) == (1, False)
    await seed_games(server, home, server.channels[:1])
    server.fail("sync", 429)
    missed = await server.say(server.channels[0], "moral")
    async with bot_process(server, home):
        await until(lambda: missed in server.reactions)
        code, found = await status()
        assert (code, found["up"], found["servers"]) == (0, True, len(server.guilds))
        assert (found["players_this_week"], found["running_games"]) == (1, 1)
        assert (found["429s_this_hour"], found["warnings_this_hour"] > 0) == (1, True)
    code, found = await status()
    assert (code, found["up"], found["connected"]) == (1, False, False)


async def test_a_bot_that_keeps_being_restarted_holds_back(server, home):
    (home / "locks").mkdir(parents=True)
    (home / "locks/logins-0.txt").write_text(f"{time.time() - 60} " * (MOST_LOGINS - 1))
    async with bot_process(server, home, counts_logins=True):
        logins = server.requests["me"]
    async with bot_process(server, home, ready=False, counts_logins=True) as bot:
        await bot.logs("keeps being restarted. Waiting 35")
        code, report = await command(server, home, "status")
        assert (code, server.requests["me"]) == (1, logins)
        assert report.split()[2:6] == ["Up", "yes", "Connected", "no"]
        bot.process.terminate()
        assert await bot.exit_code(5) == 0


async def test_the_owner_is_told_once_of_a_lost_intent(server, home):
    server.message_content = False
    for _ in range(2):
        async with bot_process(server, home):
            await until(lambda: server.posts(payloads.dm_of(payloads.OWNER_ID)))
            await until(lambda: (home / "told/intent").exists() and server.seconds_idle() > 0.3)
    (told,) = server.posts(payloads.dm_of(payloads.OWNER_ID))
    assert "Turn on Message Content Intent" in told["content"]
