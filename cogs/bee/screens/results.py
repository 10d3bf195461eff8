"""What one player made of a game: their words, the clues of those they missed, and their card."""

import math
from collections.abc import Set
from dataclasses import replace

from bot.bee.clues import clue_text
from bot.bee.pictures import draw_result
from bot.bee.rules.model import Mode, Phase
from bot.bee.rules.progress import GameState, progress, unaided_honor
from bot.bee.rules.ranks import GENIUS, QUEEN_BEE
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.screens.figures import word_list
from cogs.bee.screens.scoreboard import card_button
from cogs.ui.controls import nearest_page, page_note, pager
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.standings import AIDED, UNAIDED
from cogs.ui.text import chunks, count, cut, plain, safe_name

_PAGE_LENGTH = 1500
_CLUES_A_PAGE = 12


def found_words(state: GameState, player_id: int, page: int) -> Screen:
    """Draw a page of the found words that a player may see, and the missed once results are out."""
    game, found, answers = state.game, state.found, state.puzzle.answers
    sections = {"Found": word_list(state, found & answers)}
    if found - answers:
        sections["Bonus words"] = word_list(state, found - answers)
    if game.phase is Phase.REVEALED:
        sections["Missed"] = word_list(state, answers - found)
    parts = [
        f"**{heading} ({len(words)})**\n{', '.join(part) or 'Nothing.'}"
        for heading, words in sections.items()
        for part in chunks(words, _PAGE_LENGTH)
    ]
    pages = chunks(parts, _PAGE_LENGTH + 50)
    page = nearest_page(len(pages), page)
    text = "\n\n".join([spaced(state.venue.letters), *pages[page]])
    page_buttons = pager(page, len(pages), BeeControl.FOUND_PAGE, game.id, owner=player_id)
    has_card = game.phase is Phase.RUNNING and state.progress.rank.level >= GENIUS
    return Screen(
        embed=embed("Words", text, page_note(page, len(pages))),
        rows=[page_buttons, [card_button(game)] if has_card else []],
    )


def missed_clues(state: GameState, found: Set[str], player_id: int, page: int) -> Screen:
    """Draw a page of a player's missed words with their clues, first those that nobody `found`."""
    missed = filter(state.may_show, state.missing)
    words = sorted(missed, key=lambda word: (word in found, word))
    pages = math.ceil(len(words) / _CLUES_A_PAGE)
    page, sections = nearest_page(pages, page), dict[str, list[str]]()
    for word in words[page * _CLUES_A_PAGE :][:_CLUES_A_PAGE]:
        clue = plain(cut(clue_text(word)[1], 120)) or "I have no clue for this one"
        heading = "Found by others" if word in found else "Missed by everybody"
        sections.setdefault(heading, []).append(f"**{word.lower()}**: {clue}")
    text = "\n\n".join("\n".join([f"__{head}__", *lines]) for head, lines in sections.items())
    return Screen(
        embed=embed("The words you missed", text or "None at all.", page_note(page, pages)),
        rows=[pager(page, pages, BeeControl.MISSED_PAGE, state.game.id, owner=player_id)],
    )


def result_card(state: GameState, player_id: int) -> Screen:
    """Draw a player's result card, with a few lines of plain text that can be pasted anywhere.

    Neither has a letter or a word of the puzzle in it.
    """
    own = [find for find in state.finds if find.player_id == player_id]
    if not own:
        raise InputError("You have no words in that game, so there is no result to show.")
    mine, rank = progress(state.puzzle, {find.word for find in own}), state.progress.rank
    note = "" if state.game.mode is Mode.SOLO or state.venue.in_dm else "together"
    heading, honor = _dated_title(state), _honor_text(state)
    reached = " ".join(filter(None, [rank.name, note, honor and f"{UNAIDED} {honor}"]))
    figures = [count(mine.points, "point"), count(mine.answers, "word")]
    if mine.pangrams:
        figures.append(count(mine.pangrams, "pangram"))
    lines = [
        f"🐝 {heading}",
        "🟨" * rank.level + "⬜" * (QUEEN_BEE - rank.level),
        reached,
        " · ".join(figures),
    ]
    if aided := sum(find.is_aided for find in own):
        lines.append(f"{AIDED} {count(aided, 'word')} after a clue")
    picture = draw_result(heading, rank.level, note, mine, honor)
    return Screen("\n".join(lines), upload=Upload("result.png", picture, ". ".join(lines[2:])))


def signed(card: Screen, name: str) -> Screen:
    """Put a player's name above their result card, for sharing it in a channel."""
    return replace(card, text=f"**{safe_name(name)}**\n{card.text}")


def _dated_title(state: GameState) -> str:
    """Name a game with its full date, as in `Wordhive Daily Bee · Jan 2, 2026`."""
    kind = "Daily Bee" if state.game.day else "Bee"
    heading = f"Wordhive {kind} · {state.day:%b} {state.day.day}, {state.day.year}"
    return f"{heading} · Replay" if state.game.is_replay else heading


def _honor_text(state: GameState) -> str:
    """Say that a rank of Genius or better was reached without clues, or nothing if none was.

    A replay earns no such mark, since its answers are out.
    """
    honor = unaided_honor(state.unaided_points, state.puzzle.total)
    if honor is None or state.game.is_replay:
        return ""
    return "unaided" if honor.level == state.progress.rank.level else f"{honor.name} unaided"
