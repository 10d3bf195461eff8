"""People play tile games through the real buttons and forms, with the bot coming and going.

They know only what they are shown. They tap twice, confirm on two devices at once, press a
confirmation from an earlier turn, and press again whenever the bot does not answer.
"""

import asyncio
import itertools
import json
import math
import time
from functools import cache

from bot.play.levels.vocabulary import everyday_words
from bot.solver import board_moves
from bot.solver.tiles.entries import bracketed
from bot.words.tiles import build_tile_list
from tests.loopback import payloads
from tests.loopback.process import until
from tests.loopback.tilejudge import TileRecord, is_board
from tests.loopback.tilereplay import Deed

FRIENDS, IN_THREAD, IN_DM = "between friends", "against the bot", "against the bot in a DM"
#: What a player does at each of their turns, in this order and then again.
HABITS = ("keeps a pass for later", "presses that pass", "two devices", "taps twice", "swaps")
_PATIENCE = 12


class UnansweredError(Exception):
    """The bot did not show what the player was waiting for."""


@cache
def known_words(enable):
    return everyday_words(build_tile_list("wwf", enable))


def button_id(message, label):
    buttons = (button for row in message["components"] for button in row["components"])
    return next((button["custom_id"] for button in buttons if button.get("label") == label), None)


async def _wait_for(condition):
    await until(condition, seconds=math.inf)


class TilePlay:
    """All of the tile games in a run. Each has a server or a DM, and players, of its own."""

    def __init__(self, server, channels, rng, tally, enable=None):
        """`enable` is the ENABLE list, if the bot has it."""
        self.enable = enable
        self.server, self.channels, self.rng, self.tally = server, channels, rng, tally
        self.records, self.tasks, self._long = {}, [], {}
        self._people = itertools.count(20_000)
        server.watch = self._watch

    def _watch(self, message, body, is_new):
        channel = int(message["channel_id"])
        if record := self.records.get(payloads.PARENTS.get(channel, channel)):
            record.see(message, body, is_new)

    def keep_playing(self):
        """Start a long game of each kind, unless one is under way."""
        for kind in FRIENDS, IN_THREAD, IN_DM:
            game = self._long.get(kind)
            if game is None or game.replay.is_over or not game.posts(self.server):
                self._long[kind] = self.start(kind, self.rng.choice([8, 100, 100]))

    def start(self, kind, most_turns, level=None, pause=0):
        """Start a game, which its players give up by resigning or passing after so many turns.

        They think for `pause` seconds before each turn.
        """
        first = next(self._people)
        channel = payloads.dm_of(first) if kind == IN_DM else next(self.channels)
        record = TileRecord(channel, [first, next(self._people) if kind == FRIENDS else None])
        self.records[channel] = record
        level = level or ("expert" if kind == IN_THREAD else self.rng.choice(["easy", "hard"]))
        players = Players(self.server, record, self.rng, self.tally, known_words(self.enable))
        self.tasks.append(asyncio.create_task(players.play(level, most_turns, pause)))
        self.tally["tile games"] += 1
        return record

    def stop(self):
        while self.tasks:
            if not (task := self.tasks.pop()).cancel():
                task.result()


class Players:
    """The one or two people of a game."""

    def __init__(self, server, record, rng, tally, words):
        self.server, self.record, self.rng, self.tally = server, record, rng, tally
        self.replay, self.words = record.replay, words
        #: By player, the confirmation of a pass that they did not press at its own turn.
        self.kept = {}

    @property
    def mover(self):
        return self.record.players[self.replay.mover]

    async def play(self, level, most_turns, pause):
        await self._begin(level)
        resigns = most_turns < 2 or self.rng.random() < 0.5
        while not self.replay.is_over:
            await asyncio.sleep(pause)
            number = len(self.replay.deeds)
            try:
                if number >= most_turns and resigns:
                    await self._resign()
                else:
                    await self._take_turn(number, gives_up=number >= most_turns)
            except UnansweredError:
                await asyncio.sleep(0.2)
        self.tally["tile games finished"] += 1
        self.tally["tile games played out"] += "" in self.replay.leftovers

    async def _begin(self, level):
        first, second = self.record.players
        options = {"opponent": payloads.user(first)} if second else {"level": level}
        token = await self.server.slash(self.record.channel, "play", second or first, **options)
        self.record.was_promised = await self._answer(token) is not None
        await _wait_for(lambda: self.server.messages[self.record.channel])
        while not self._board():
            card = self.record.posts(self.server)[0]
            if accept := button_id(card, "Accept"):
                for _ in range(2):
                    await self.server.press(self.record.channel, accept, first, card)
            await asyncio.sleep(0.5)

    def _board(self):
        return next(filter(is_board, reversed(self.record.posts(self.server))), None)

    async def _take_turn(self, number, gives_up):
        player, habit = self.mover, HABITS[number // 2 % len(HABITS)]
        if habit == "presses that pass" and player in self.kept:
            await self._press(self.kept[player], "Pass my turn", player)
            del self.kept[player]
            self.tally["stale confirmations"] += 1
        desk = await self._press(self._board(), "Play", player)
        form = await self._press(desk, "Type a word", player)
        rack = form["components"][0]["label"].removeprefix("Your tiles:").replace(" ", "")
        if len(self.replay.deeds) != number:
            return
        self.record.racks[number] = rack
        self.replay.check_tiles_exist(rack)
        choices = [self._choice(number, rack, habit, gives_up)]
        if habit == "keeps a pass for later":
            self.kept[player] = await self._type(desk, form, "pass", player)
        elif habit == "two devices" and choices[0][2] != Deed():
            choices.append(("pass", "Pass my turn", Deed()))
            self.rng.shuffle(choices)
        taps = [(await self._type(desk, form, text, player), *rest) for text, *rest in choices]
        await self._confirm(number, taps * 2 if habit == "taps twice" else taps)

    def _choice(self, number, rack, habit, gives_up):
        """What to type, the button that confirms it, and what everybody should then see."""
        if habit == "swaps" and len(self.replay.board.tiles) < 80 and not gives_up:
            self.record.swaps[number] = tiles = "".join(sorted(rack.replace("?", "")))[:3]
            return f"swap {tiles}", "Swap them", Deed(swapped=len(tiles))
        moves = board_moves(self.words, self.replay.board, rack)
        if gives_up or not moves:
            return "pass", "Pass my turn", Deed()
        best = moves[0]
        return (
            f"{bracketed(best.written)} {best.at}",
            "Play it",
            Deed(frozenset(best.tiles.items())),
        )

    async def _confirm(self, number, taps):
        """Press these (screen, label, deed) at once, until one counts or the board has moved on."""
        record, player = self.record, self.mover
        if not all(button_id(screen, label) for screen, label, _ in taps):
            raise UnansweredError
        record.confirmed[number].update(deed for _, _, deed in taps)
        record.confirmed_at[number] = time.perf_counter()
        self.tally["turns confirmed"] += 1
        self.tally["double taps"] += len(taps) > 1
        while len(self.replay.deeds) == number and number not in dict(record.acknowledged):
            presses = (self._press(screen, label, player) for screen, label, _ in taps)
            answers = await asyncio.gather(*presses, return_exceptions=True)
            for (_, _, deed), answer in zip(taps, answers, strict=True):
                if isinstance(answer, dict) and _says_it_counted(answer):
                    record.acknowledged.add((number, deed))
            await asyncio.sleep(0.1)
        await _wait_for(
            lambda: self.replay.is_over or (len(self.replay.deeds) > number and self.mover)
        )

    async def _resign(self):
        player = self.mover
        desk = await self._press(self._board(), "Play", player)
        question = await self._press(desk, "Resign", player)
        if _says_it_counted(await self._press(question, "Resign the game", player)):
            self.record.has_resigned = True
            await _wait_for(lambda: self.replay.is_over)

    async def _press(self, message, label, player):
        """Press a button, and return the message or the form that answers it."""
        await _wait_for(lambda: self.server.gateway.is_connected)
        if not (message and (pressed := button_id(message, label))):
            raise UnansweredError
        token = await self.server.press(int(message["channel_id"]), pressed, player, message)
        return _required(await self._answer(token))

    async def _type(self, desk, form, text, player):
        token = await self.server.submit(int(desk["channel_id"]), form, text, player, desk)
        answer = _required(await self._answer(token))
        if button_id(answer, "Try again"):
            self.replay.faults.append(f"{text} was refused: {answer['embeds']}")
            raise UnansweredError
        return answer

    async def _answer(self, token):
        """Wait for what an interaction shows. None if the bot goes away or takes too long."""
        gateway, exchange = self.server.gateway, self.server.interactions.exchanges[token]
        logins, deadline = len(gateway.identified), time.monotonic() + _PATIENCE
        await _wait_for(
            lambda: (
                exchange.shown or len(gateway.identified) > logins or time.monotonic() > deadline
            )
        )
        return exchange.shown


def _required(answer):
    if answer is None:
        raise UnansweredError
    return answer


def _says_it_counted(answer):
    """Whether the answer to a confirmation is a receipt, or the player's board with no warning."""
    text = json.dumps([answer["content"], answer["embeds"]], ensure_ascii=False)
    signs = ("Your tiles:", "The game is over.", "in the bag")
    return "⚠" not in text and any(sign in text for sign in signs)
