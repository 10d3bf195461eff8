"""The scoreboard in a player's DM, and the morning message and the reminder that go there."""

from collections.abc import Sequence

import discord

from bot.bee.dmdetails import DmDetails, ServerDetails, Yesterday
from bot.bee.rules.model import Game, Venue
from bot.bee.rules.progress import GameState, progress
from bot.bee.rules.ranks import GENIUS
from cogs.bee.controls import BeeControl
from cogs.bee.screens import figures
from cogs.bee.screens.scoreboard import (
    card_button,
    game_buttons,
    honeycomb_upload,
    scoreboard_embed,
    typing_advice,
)
from cogs.ui.controls import button, menu
from cogs.ui.screen import Control, Screen
from cogs.ui.standings import marked_rank
from cogs.ui.text import count, cut, listed, moment, ordinal, safe_name, spoiler

_PRIMARY = discord.ButtonStyle.primary
#: So many characters of missed words fill about five lines on a phone.
_MISSED_LENGTH = 240


def dm_scoreboard(state: GameState, dm: DmDetails, picture: bytes | None) -> Screen:
    """Draw the scoreboard of a player's DM. With no picture, an edit keeps the one it has."""
    venue, game, server = state.venue, state.game, dm.server
    lines = [_whose_game(venue, server), "", figures.progress_text(state)]
    rows = _playing_rows(state) if venue.is_playing else [_closed_buttons(venue)]
    friends, closes_at = "", None
    if server:
        hive = progress(state.puzzle, server.hive.words)
        lines.append(f"Hive rank: **{hive.rank.name}** · {count(hive.answers, 'word')}")
        if any(leader.player_id != venue.player_id for _, leader in server.hive.leaders):
            friends = figures.standings(state, server.hive)
        rows.append(_daily_buttons(game, server))
        closes_at = server.closes_at
    if venue.is_playing:
        rows.append(switch_menu(dm.other_games))
    advice = f"{typing_advice(game)} You can also type hint, shuffle or score."
    card = scoreboard_embed(state, lines, closes_at, advice, Friends=friends)
    return Screen(None, card, honeycomb_upload(state, picture), rows)


def switch_menu(games: Sequence[tuple[Game, str | None]]) -> list[Control]:
    """Make a menu of the games that a DM can switch to, given with their servers' names."""
    options = [
        (f"{cut(server_name or game.honeycomb, 40)} · {figures.title(game)}", str(game.id))
        for game, server_name in games
    ]
    return menu("Switch to another game…", options, BeeControl.SWITCH)


def morning_dm(yesterday: Yesterday) -> Screen:
    """Draw a player's result and place in the last daily, its winner, and what they missed.

    The message is known in history by its first button.
    """
    state, hive = yesterday.state, yesterday.hive
    result = "you didn't play"
    if place := hive.place_of(state.venue.player_id):
        points = state.progress.points
        rank = marked_rank(points, state.unaided_points, state.puzzle.total)
        scored = count(points, "point")
        if state.unaided_points < points:
            scored += f" ({state.unaided_points} unaided)"
        result = f"**{rank}**, {scored}, {ordinal(place)} of {hive.players}"
    server = safe_name(yesterday.server_name or "your server")
    lines = [f"🌅 **{state.day:%A} in {server}**: {result}.", figures.winner_line(state, hive)]
    if state.missing:
        pangrams = state.missing.intersection(state.puzzle.pangrams)
        words = figures.word_list(state, pangrams)
        words += figures.word_list(state, state.missing - pangrams)
        lines.append(f"You missed {len(words)}: {spoiler(listed(words, _MISSED_LENGTH))}")
    game_id = state.game.id
    buttons = [button("Definitions", BeeControl.MISSED_CLUES, game_id, disabled=not state.missing)]
    if state.finds:
        buttons.append(card_button(state.game))
    return Screen("\n".join(filter(None, lines)), rows=[buttons])


def reminder(game_id: int, server_name: str, streak: int, closes_at: int) -> Screen:
    """Draw the DM that tells a player that their streak ends unless they find a word."""
    text = (
        f"🔥 Your streak of **{count(streak, 'day')}** in **{safe_name(server_name)}** ends when "
        f"the daily closes, {moment(closes_at, 'R')}. One word keeps it going."
    )
    play = button("Play now", BeeControl.PLAY_NOW, game_id, style=_PRIMARY)
    return Screen(text, rows=[[play, button("Stop reminders", BeeControl.REMIND, game_id, 0)]])


def _whose_game(venue: Venue, server: ServerDetails | None) -> str:
    """Write the line that says which server a DM's game counts in, or that it is the player's."""
    if server is None:
        return "A replay, just for you and unranked" if venue.game.day else "Your own game"
    verb = "Playing" if venue.is_playing else "Played"
    return f"{verb} for **{safe_name(server.name or 'another server')}**"


def _playing_rows(state: GameState) -> list[list[Control]]:
    """Make the rows of buttons for the game that a DM is playing."""
    guess, shuffle, hints, found, end = game_buttons(state.game, _PRIMARY)
    second = [found]
    if state.progress.rank.level >= GENIUS:
        second.append(card_button(state.game))
    if state.venue.is_home:
        second.append(end)
    return [[guess, shuffle, hints], second]


def _closed_buttons(venue: Venue) -> list[Control]:
    """Make the scoreboard's buttons for a game that a DM has switched away from or finished."""
    game = venue.game
    if venue.is_set_aside:
        return [button("Play this one", BeeControl.SWITCH_TO, game.id)]
    if venue.is_home:  # a game of the player's own has a reveal with these buttons
        return []
    buttons = [card_button(game), button("My words", BeeControl.FOUND, game.id)]
    if game.day:
        buttons.append(button("Clues", BeeControl.MISSED_CLUES, game.id))
        buttons.append(button("Finish it", BeeControl.REPLAY, game.id))
    return buttons


def _daily_buttons(game: Game, server: ServerDetails) -> list[Control]:
    """Make the buttons that start and stop daily DMs and reminders, if the game is a daily."""
    if not game.day:
        return []
    buttons = []
    if game.server_id not in server.subscribed_to:
        buttons.append(button("Send me each daily", BeeControl.SUBSCRIBE, game.id, 1))
    if server.subscribed_to:
        buttons.append(button("Stop daily DMs", BeeControl.SUBSCRIBE, game.id, 0))
    label = "Stop reminders" if server.has_reminder else "Remind me"
    return [*buttons, button(label, BeeControl.REMIND, game.id, int(not server.has_reminder))]
