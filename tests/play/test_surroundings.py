"""Tile games among awkward names, missing permissions and a host's own word list."""

import pytest

from bot.play.levels import Level
from bot.solver.bundled import blocked_words
from tests.play.desks import open_desk, play_top, type_word
from tests.play.games import (
    against_bot,
    between_friends,
    board_of,
    invite,
    resign,
    table_of,
    take,
)
from tests.world import text

SLUR = max(sorted(blocked_words()), key=len)


async def test_a_name_is_only_text_on_every_screen_in_the_threads_name_and_in_the_gcg(world):
    hidden_slur = f"{SLUR[:2]}\u200b{SLUR[2:]}\u202e"
    first, second = (
        world.guild.add_member(world.env.create_user(name))
        for name in ("@everyone **[a](b)**\n#", hidden_slur)
    )
    await first.click(await invite(world, second, first), label="Accept")
    await take(world)
    shown = [await open_desk(world, first), await world.run("games", second)]
    await resign(world, first)
    result = await board_of(world)
    shown += [result, world.posts()[0], await world.mod.click(result, label="Review")]
    shown.append(await world.run("stats", second))
    everything = "\n".join(map(text, shown))
    assert [bad for bad in ("@everyone", "[a]", "\u202e", SLUR[2:]) if bad in everything] == []
    (thread,) = world.bot.get_guild(world.guild.id).threads
    assert thread.name == "@everyone **[a](b)** # v •••"
    record = await (await first.click(result, label="GCG")).response.attachments[0].read()
    assert "#player1 everyone_a_b everyone_a_b\n#player2 player player\n" in record.decode()


@pytest.mark.parametrize("denied", ["attach_files", "embed_links"])
async def test_a_game_is_playable_without_pictures_or_embeds(world, denied):
    await world.deny(denied)
    await between_friends(world)
    desk = await open_desk(world, world.ben)
    assert desk.attachments
    await play_top(world.ben, desk, await table_of(world))
    board = await board_of(world)
    assert "Ben played" in text(board)
    assert (bool(board.attachments), bool(board.embeds)) == (
        denied != "attach_files",
        denied != "embed_links",
    )


@pytest.mark.parametrize("level", Level)
async def test_both_players_keep_to_the_hosts_own_list(world, level):
    home = world.bot.settings.home
    await world.restart(lambda: (home / "wwf-words.txt").write_text(f"SNGA\n{SLUR}\n"))
    await against_bot(world, level=level)
    desk = await open_desk(world, world.ada)
    await type_word(world.ada, desk, "sang")
    assert "SANG is not in the word list" in text(desk)
    await type_word(world.ada, desk, SLUR)
    assert "never playable" in text(desk)
    await type_word(world.ada, desk, "snga")
    await world.ada.click(desk, label="Play it")
    assert [turn.word.upper() for turn in (await table_of(world)).turns] == ["SNGA", ""]
    await world.ada.click(desk, label="Hint")
    await resign(world, world.ada)
    assert text(await world.ada.click(await board_of(world), label="Review"))
