"""The part of /stats that is about tile games and the daily position."""

from bot.play.daily.model import PositionRecord
from bot.play.stats import HeadToHead, TileStats
from cogs.ui.text import count, listed, safe_name

#: With the other lines, the opponents must fit in an embed's field.
_ROOM_FOR_OPPONENTS = 700


def tile_lines(stats: TileStats) -> list[str]:
    """Write a player's wins in tile games, in all and by opponent, with top and average scores."""
    lines = []
    if stats.results:
        won = sum(result.won for result in stats.results)
        played = sum(result.won + result.lost + result.tied for result in stats.results)
        hinted = sum(result.won_with_hints for result in stats.results)
        lines.append(f"Won **{won:,}** of {count(played, 'game')}{_with_hints(hinted)}")
        friends_first = sorted(stats.results, key=lambda result: result.level is not None)
        records = [_record(result) for result in friends_first]
        lines.append(listed(records, _ROOM_FOR_OPPONENTS, "\n"))
    if stats.best_move:
        word, points = stats.best_move
        lines.append(f"Best move: **{word}** for {points}")
    if stats.turns:
        average = stats.points / stats.turns
        lines.append(f"Average turn: **{average:.1f}** in {count(stats.turns, 'turn')}")
    return lines


def position_line(record: PositionRecord) -> str:
    """Write a player's solves and streak in /puzzle, or nothing if they have never tried one."""
    if not record.tried:
        return ""
    streak = f"{count(record.streak, 'day')} (longest {record.longest_streak})"
    return f"Solved **{record.solved:,}** of {record.tried:,}\n🔥 Streak: {streak}"


def _record(result: HeadToHead) -> str:
    """Write a player's tile-game results against one opponent, such as `v Ben: 3 won, 1 lost`."""
    if result.level:
        opponent = f"Wordhive, {result.level.label}"
    else:
        opponent = safe_name(result.name or "former players")
    tied = f", {result.tied:,} tied" if result.tied else ""
    won = f"{result.won:,} won{_with_hints(result.won_with_hints)}"
    return f"v {opponent}: {won}, {result.lost:,} lost{tied}"


def _with_hints(wins: int) -> str:
    """Write the note on how many wins had hints, or nothing if none did."""
    return f" ({wins:,} with hints)" if wins else ""
