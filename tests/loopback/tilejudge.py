"""Judge tile games by what their channels and their players saw. Nothing reads the database."""

import json
import re
import time
from collections import Counter, defaultdict

from tests.loopback import payloads
from tests.loopback.tilereplay import Replay

#: What could be a rack: capitals and blanks, written together or spaced out.
_TILES = re.compile(r"(?<![\w?])(?:[A-Z?]{4,7}|[A-Z?](?: [A-Z?]){3,6})(?![\w?])")


class TileRecord:
    """One game as its players know it. It is the only game in its server or its DM."""

    def __init__(self, channel, players):
        """`players` has the first mover's id, and then their opponent's or None for the bot."""
        self.channel, self.players = channel, players
        self.replay = Replay([f"user{player}" if player else "Wordhive" for player in players])
        #: By a turn's number: the rack that its player was shown, what they confirmed, and the
        #: tiles if that was a swap.
        self.racks, self.confirmed, self.swaps = {}, defaultdict(set), {}
        #: (a turn's number, its deed), for each confirmation that the bot said had counted.
        self.acknowledged = set()
        self.was_promised = self.has_resigned = False
        #: How often a player was notified, by (whom, of what, after how many turns).
        self.mentions = Counter()
        #: All that was public before the end.
        self.public = []
        #: By a turn's number, when it was first confirmed and when a board first showed it.
        self.confirmed_at, self.shown_at = {}, {}

    def see(self, message, body, is_new):
        """Take in a public message of the bot's, as it is posted or edited."""
        if is_board(message):
            self.replay.read(message["embeds"][0], body.get("digests"))
            self.shown_at.setdefault(len(self.replay.deeds) - 1, time.perf_counter())
        if not self.replay.is_over:
            self.public.append(json.dumps([message["content"], message["embeds"]]))
            self.public.append(json.dumps([message["components"], body.get("attachments")]))
        if is_new:
            allowed = body.get("allowed_mentions", {}).get("users", [])
            for player in set(re.findall(r"<@(\d+)>", message["content"])) & set(map(str, allowed)):
                about = "the end" if self.replay.is_over else "a turn"
                about = about if is_board(message) else "the game"
                self.mentions[player, about, len(self.replay.deeds)] += 1

    def posts(self, server):
        """The bot's messages that are up now, in the game's channel and in its threads."""
        channels = [self.channel, *server.threads[self.channel]]
        return [post for channel in channels for post in server.posts(channel)]


def is_board(message):
    return any(embed.get("title", "").startswith("Wordhive Tiles") for embed in message["embeds"])


def tile_faults(server, records, log):
    """Everything that a player of these games could complain of."""
    in_log = _possible_racks(log)
    return [
        f"tile game in {game.channel}: {fault}"
        for game in records
        for faults in (
            game.replay.faults,
            game.replay.picture_faults(),
            _messages(server, game),
            _turns(game),
            _racks(game),
            _leaks(game, in_log),
        )
        for fault in faults
    ]


def _messages(server, game):
    """A game has one board. In a server, that is in one thread, under one card."""
    posts, threads = game.posts(server), server.threads[game.channel]
    boards = [post for post in posts if is_board(post)]
    is_invited = len(posts) == 1 and "invites you" in posts[0]["content"]
    if is_invited or not (posts or game.was_promised):
        return
    in_server = int(bool(payloads.guild_of(game.channel)))
    if len(boards) != 1:
        yield f"{len(boards)} boards"
    if len(posts) - len(boards) != in_server:
        yield f"{len(posts) - len(boards)} public messages beside the board"
    if len(threads) != in_server:
        yield f"{len(threads)} threads"
    for (player, about, turns), times in game.mentions.items():
        if times > 1:
            yield f"user{player} was mentioned {times} times about {about}, after {turns} turns"


def _turns(game):
    """Each turn is one that its player confirmed for that turn, and none is owed."""
    replay = game.replay
    for number, deed in game.acknowledged:
        if replay.deeds[number : number + 1] != [deed]:
            yield f"turn {number} was acknowledged, and is lost"
    for number, deed in enumerate(replay.deeds):
        if game.players[number % 2] and deed not in game.confirmed[number]:
            yield f"turn {number} is doubled or stale: nobody confirmed it for that turn"
    if game.has_resigned and not replay.is_over:
        yield "a resignation was acknowledged, and is lost"
    if not replay.is_over and game.players[replay.mover] is None:
        yield "the bot's reply is lost"


def _racks(game):
    """A player lays only tiles that they hold, and still holds the rest at their next turn."""
    deeds, leftovers = game.replay.deeds, game.replay.leftovers
    for number, deed in enumerate(deeds):
        if rack := Counter(game.racks.get(number)):
            used = Counter(game.swaps.get(number)) if deed.swapped else deed.used
            is_last = leftovers and number + 2 >= len(deeds)
            later = leftovers[number % 2] if is_last else game.racks.get(number + 2)
            if used - rack or (later is not None and rack - used - Counter(later)):
                yield f"tiles not conserved: {game.racks[number]} at turn {number}, then {later}"


def _possible_racks(text):
    return {found.replace(" ", "") for found in _TILES.findall(text)}


def _leaks(game, in_log):
    """No public text has tiles that are not a played word, and the log has no rack of this game."""
    for tiles in _possible_racks(" | ".join(game.public)) - game.replay.words:
        yield f"a rack was public: {tiles}"
    racks = [sorted(rack) for rack in [*game.racks.values(), *game.replay.leftovers]]
    for tiles in in_log:
        if sorted(tiles) in racks:
            yield f"a rack was logged: {tiles}"
