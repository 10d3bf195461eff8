"""What one player made of a game: their words, the clues of those they missed, and their card."""

import math
from collections.abc import Set

from bot.bee.clues import clue_text
from bot.bee.pictures import draw_result
from bot.bee.rules.model import Mode, Phase
from bot.bee.rules.progress import GameState, progress
from bot.bee.rules.ranks import GENIUS
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.screens.figures import title, word_list
from cogs.bee.screens.scoreboard import card_button
from cogs.ui.controls import nearest_page, page_note, pager
from cogs.ui.honeycombs import spaced
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import chunks, count, cut, plain, safe_name

_PAGE_LENGTH = 1500
_CLUES_A_PAGE = 12


def found_words(state: GameState, player_id: int, page: int) -> Screen:
    """Draw a page of the finds that a player may see, then the missed words once revealed."""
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
    """Draw a player's result card, which has no letters or words in it."""
    own = {find.word for find in state.finds if find.player_id == player_id}
    if not own:
        raise InputError("You have no words in that game, so there is no result to show.")
    mine, rank = progress(state.puzzle, own), state.progress.rank
    note = "" if state.game.mode is Mode.SOLO or state.venue.in_dm else "together"
    reached = f"{rank.name} {note}".strip()
    summary = f"{reached} · {count(mine.points, 'point')} · {count(mine.answers, 'word')}"
    picture = draw_result(f"Wordhive · {title(state.game)}", rank.level, note, mine)
    return Screen(
        f"🐝 **{safe_name(state.name(player_id))}**: {summary}",
        upload=Upload("result.png", picture, summary),
    )
