"""Judge the bot by what its channels saw. Nothing here reads the database."""

import json
import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.solver.hive.honeycomb import word_points
from tests.loopback import payloads

FINDS = "✅🐝"
_MARKS = re.compile(r"([✅🐝⭐🔁🎯❓⌛]|⚠️) ([a-z]+(?:, [a-z]+)*)")


@dataclass
class Round:
    """One game as its players know it."""

    channel: int
    #: What its scoreboard's title starts with.
    title: str
    answers: list[str]
    solo: bool = False
    #: Typed guesses as (message id, player, word), and private ones with a token for the id.
    guesses: list = field(default_factory=list)
    #: Whether it has to be over by the end. None if an End may or may not have got through.
    over: bool | None = False
    #: When its players stop, after how many guesses one presses End, and that press's token.
    stop_at: float = math.inf
    end_after: int | None = None
    end_token: str | None = None
    #: For a DM that plays a server's game, the channel of the solo game that it counts in.
    counts_in: int | None = None


def titled(server, channel, title):
    posts = (post for post in server.posts(channel) if post["embeds"])
    return [post for post in posts if post["embeds"][0]["title"].startswith(title)]


def reveals(server, game):
    posts = server.posts(game.channel, "My result")
    return [p for p in posts if f"🐝 {p['embeds'][0]['footer']['text']}".startswith(game.title)]


def faults(server, rounds):
    """Everything that a player could complain of."""
    found, by_channel = [], defaultdict(list)
    for game in rounds:
        by_channel[game.channel] += [] if game.solo else [game]
        found += [f"{game.title} in {game.channel}: {fault}" for fault in _posts(server, game)]
    for channel, games in by_channel.items():
        found += [f"in {channel}: {fault}" for fault in _feedback(server, channel, games)]
    return found


def _posts(server, game):
    boards, shown = titled(server, game.channel, game.title), reveals(server, game)
    if len(boards) != 1:
        yield f"{len(boards)} scoreboards"
    if len(shown) not in {None: (0, 1), True: (1,), False: (0,)}[game.over]:
        yield f"{len(shown)} reveals"
    for board in boards[:1]:
        if bool(shown) != ("This game is over" in board["embeds"][-1]["description"]):
            yield "the scoreboard and the reveal disagree on whether it is over"
    # Yesterday's daily takes guesses until its reveal is up, so that may lack the very last.
    for post in (
        boards[:1] + shown[: "Daily" not in game.title] + server.posts(game.counts_in, "Shuffle")
    ):
        text = json.dumps(post["embeds"]).replace(",", "")  # a long run's scores pass 1,000
        scores = Counter({int(p): int(s) for p, s in re.findall(r"user(\d+): \*\*(\d+)", text)})
        if not payloads.guild_of(int(post["channel_id"])):  # a DM has one player, and no standings
            points = int(re.search(r"(\d+) of \d+ points", text)[1])
            scores = +Counter({game.channel - payloads.DM_OFFSET: points})
        least, most = _solo_scores(server, game) if game.solo else [_scores(game)] * 2
        if not least <= scores <= most:
            yield f"“{post['embeds'][0]['title']}” shows {dict(scores)}, not {dict(least)}"


def _first_senders(game):
    first = {}
    for message_id, player, word in game.guesses:
        if word in game.answers:
            first.setdefault(word, (message_id, player))
    return first


def _scores(game):
    scores = Counter()
    for word, (_, player) in _first_senders(game).items():
        scores[player] += word_points(word)
    return scores


def _solo_scores(server, game):
    """What each player was told that they scored, and that plus their guesses that got no answer.

    Only an interaction that was never acknowledged may have counted without a word: Discord then
    tells its sender that it failed, and the bot has no way to answer.
    """
    told, unacknowledged = Counter(), Counter()
    for token, player, word in game.guesses:
        if token not in server.answers:
            unacknowledged[player] += word_points(word)
        elif re.search(r"[Ss]core[sd] \d", str(server.answers[token])):
            told[player] += word_points(word)
    return told, told + unacknowledged


def _feedback(server, channel, games):
    """Each guess has one verdict, and it is a find for the word's first sender alone."""
    wanted, given = Counter(), Counter()
    for game in games:
        first = _first_senders(game)
        for message_id, player, word in game.guesses:
            is_find = first.get(word, (None,))[0] == message_id
            wanted[player, word, "find" if is_find else "🔁" if word in first else "❓"] += 1
            for reaction in server.by_id[message_id]["reactions"]:
                given[player, word, _kind(reaction["emoji"]["name"])] += 1
    for post in server.posts(channel, "message_reference"):
        quoted = server.by_id[str(post["message_reference"]["message_id"])]["author"]["id"]
        for line in post["content"].splitlines():
            player = int(named[1] if (named := re.match(r"user(\d+): ", line)) else quoted)
            for emoji, words in _MARKS.findall(line):
                given.update((player, word.upper(), _kind(emoji)) for word in words.split(", "))
    yield from (f"unanswered: {guess}" for guess in wanted - given)
    yield from (f"answered wrongly or twice: {guess}" for guess in given - wanted)


def _kind(emoji):
    return "find" if emoji in FINDS else emoji
