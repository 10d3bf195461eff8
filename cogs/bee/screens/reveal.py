"""A game's words: the reveal, the list of finds, and a player's result card."""

from collections.abc import Iterable

import discord

from bot.bee.pictures import draw_result
from bot.bee.rules.model import Ending, Mode
from bot.bee.rules.progress import GameState, progress
from bot.solver import InputError, Lexicon
from cogs.bee.names import Act
from cogs.bee.screens.scoreboard import decorated, progress_text, standings, title
from cogs.ui.controls import MOST_OPTIONS, button, define_menu, page_of, pager
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import chunks, count, listed, name

_HEADLINES = {
    Ending.QUEEN_BEE: "👑 Queen Bee! Every answer found",
    Ending.TIME_UP: "⏰ Time's up",
    Ending.NEW_DAILY: "🌅 Making way for today's puzzle",
}
_PAGE_LENGTH = 1500


def reveal(state: GameState) -> Screen:
    """The end of a game. Long lists are cut, and All words has the rest."""
    game, found = state.game, {find.word for find in state.finds}
    missed, solo = state.puzzle.answers - found, game.mode is Mode.SOLO
    head = spaced(game.honeycomb)
    if not solo:
        head += f"\n\n{progress_text(state, progress(state.puzzle, state.finds))}"
    pangrams = [
        f"**{word}**{'' if word in found else ' (missed)'}"
        for word in filter(state.may_show, state.puzzle.pangrams)
    ]
    fields = {
        "Standings": standings(state),
        "Pangrams": listed(pangrams),
        f"Found{' by somebody' * solo} ({len(found)})": listed(_words(state, found)),
        f"Missed{' by everybody' * solo} ({len(missed)})": listed(_words(state, missed)),
    }
    card = embed(
        _HEADLINES.get(game.ending or Ending.BY_HAND, "Game over"), head, title(game), **fields
    )
    controls = [
        button("My result", Act.CARD, game.id, style=discord.ButtonStyle.primary),
        button("My words" if solo else "All words", Act.FOUND, game.id),
    ]
    return Screen(embed=card, rows=[controls, define_menu(_worth_defining(state, missed))])


def found_words(state: GameState, player_id: int, page: int) -> Screen:
    """A page of the finds that a player may see, then the missed words if the game is over."""
    sections = {"Found": _words(state, (find.word for find in state.seen_by(player_id)))}
    if state.game.ending:
        sections["Missed"] = _words(state, state.missing_for(player_id))
    parts = [
        f"**{heading} ({len(words)})**\n{', '.join(part) or 'Nothing.'}"
        for heading, words in sections.items()
        for part in chunks(words, _PAGE_LENGTH)
    ]
    pages = chunks(parts, _PAGE_LENGTH + 50)
    page = page_of(len(pages), page)
    footer = f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    text = "\n\n".join([spaced(state.game.honeycomb), *pages[page]])
    turn = pager(page, len(pages), Act.FOUND_PAGE, state.game.id, owner=player_id)
    return Screen(embed=embed("Words", text, footer), rows=[turn])


def result_card(state: GameState, player_id: int) -> Screen:
    """A player's result, with no letters or words in it."""
    mine = progress(state.puzzle, [find for find in state.finds if find.player_id == player_id])
    if not mine.score:
        raise InputError("You found no words in that game, so there is no result to show.")
    solo = state.game.mode is Mode.SOLO
    rank = progress(state.puzzle, state.seen_by(player_id)).rank
    note = "" if solo else "together"
    reached = f"{rank.name} {note}".strip()
    summary = f"{reached} · {count(mine.score, 'point')} · {count(mine.answers, 'word')}"
    picture = draw_result(f"Wordhive · {title(state.game)}", rank.level, note, mine)
    return Screen(
        f"🐝 **{name(state.name(player_id))}**: {summary}",
        upload=Upload("result.png", picture, summary),
    )


def _words(state: GameState, words: Iterable[str]) -> list[str]:
    return [decorated(state, word) if state.may_show(word) else "•••" for word in sorted(words)]


def _worth_defining(state: GameState, missed: Iterable[str]) -> list[str]:
    """The missed words, rarest first, then the found ones, as many as a menu holds."""
    unfound, size = set(missed), Lexicon.standard().size
    words = sorted(filter(state.may_show, state.puzzle.answers))
    words.sort(key=lambda word: (word not in unfound, -(size(word) or 0)))
    return sorted(words[:MOST_OPTIONS])
