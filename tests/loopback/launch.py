"""`python -m tests.loopback.launch URL ARGS...`: the `wordhive` command, talking to URL."""

import sys

import discord
import yarl

from bot.cli import main

url = yarl.URL(sys.argv.pop(1))
if url.host != "127.0.0.1":
    sys.exit("Only a loopback server may stand in for Discord.")
discord.http.Route.BASE = f"{url}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
main()
