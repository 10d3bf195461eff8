"""`python -m tests.loopback.launch URL SABOTAGE ARGS...`: `wordhive`, talking to URL.

A sabotage breaks the bot on purpose, to show that a check can fail, or kills it at a given point.
Several are separated by commas.
"""

import itertools
import os
import pkgutil
import signal
import sqlite3
import sys
import time

import discord
import yarl

from bot.cli import main


async def nothing(*arguments):
    return None


def never_give_feedback():
    from cogs.bee.delivery.feedback import Feedback

    Feedback._deliver = nothing


def never_look_for_a_post():
    from cogs.channels.posts import Posts

    Posts.find = nothing


def block_while_stopping():
    from bot.core.pool import WorkerPool

    WorkerPool.close = lambda _: time.sleep(600)


def die_in_a_migration(after):
    """kill -9 so many statements into the first migration's transaction."""
    connect, statements = sqlite3.connect, itertools.count()

    def watch(statement):
        watch.has_begun = watch.has_begun or statement.strip() == "BEGIN;"
        if watch.has_begun and next(statements) == int(after):
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(watch)
        return connection

    watch.has_begun, sqlite3.connect = False, watched


url, sabotage = yarl.URL(sys.argv.pop(1)), sys.argv.pop(1)
if url.host != "127.0.0.1":
    sys.exit("Only a loopback server may stand in for Discord.")
for name, *arguments in map(str.split, filter(None, sabotage.split(","))):
    (globals().get(name) or pkgutil.resolve_name(f"tests.loopback.tilesabotage:{name}"))(*arguments)
discord.http.Route.BASE = f"{url}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
main()  # with no guard, as in a careless script: the worker process must not run this again
