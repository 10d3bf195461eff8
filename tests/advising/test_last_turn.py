"""The opponent's last turn reaches the look-ahead, from wherever a game is known."""

import time
from dataclasses import replace

import pytest

from bot.advising.advice import Allowance, View, moves_page
from bot.advising.differences import AppWords
from bot.play.levels import Level, Sight, choose_turn
from bot.solver import Lexicon, board_moves
from bot.solver.engine import sampling
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import SeenTurn, Side
from cogs.ui.searches import Searches
from tests.cli.conftest import wordhive  # noqa: F401
from tests.play.desks import open_desk, play_top
from tests.play.games import against_bot, table_of

WORDS = Lexicon.standard()
HONEY = SeenTurn(Side.THEM, frozenset((7, column) for column in range(5, 10)))


@pytest.fixture
def weighed(monkeypatch):
    """The turns by which a search in this process has weighed racks."""
    turns, real = [], sampling.TheirTurn

    def noted(situation, turn):
        if turn.squares:  # loading the engine tries a pass
            turns.append(turn)
        return real(situation, turn)

    monkeypatch.setattr(sampling, "TheirTurn", noted)
    return turns


@pytest.fixture
def sent(monkeypatch):
    """The last turn of each position that the bot has sent to be searched."""
    turns, real = [], Searches.in_tiles

    async def noted(self, person, game, job, **options):
        if "allowance" in job.keywords:
            turns.append(job.keywords["position"].last_turn)
        return await real(self, person, game, job, **options)

    monkeypatch.setattr(Searches, "in_tiles", noted)
    return turns


def after_one_move():
    match = Match.deal(tile_game("wwf"), 0)
    moves = board_moves(WORDS, match.position.board, match.rack_of(Side.ME))
    return match.play(next(move.tiles for move in moves if len(move.tiles) == 3))


def test_the_top_level_weighs_the_players_move(weighed):
    match = after_one_move()
    choose_turn(WORDS, Sight.of(match), Level.EXPERT, 0, 0.02)
    assert weighed == [SeenTurn(Side.THEM, frozenset(match.position.board.tiles))]


def test_a_look_ahead_is_reused_only_after_the_same_last_turn(weighed):
    position = after_one_move().seen_by(Side.THEM)
    for each in (replace(position, last_turn=None), position, position):
        moves_page(WORDS, each, View(each.rack), AppWords(), Allowance(0.02, time.time()))
    assert weighed == [position.last_turn]


def test_the_command_line_weighs_the_last_move_of_a_record(wordhive, weighed):  # noqa: F811
    record = b"#player1 Ivo Ivo\n#player2 Mara Mara\n>Ivo: 8F HONEY +22 22\n#rack2 EIIMOSV\n"
    wordhive("board", "-", "--seconds", "0.02", stdin=record)
    assert weighed == [HONEY]


async def test_advice_hints_and_grades_on_a_board_get_their_move(world, sent):
    await world.run("board play", word="honey", at="8F", by="them")
    await world.run("board best", tiles="eiimosv")
    await world.run("board hint")
    await world.run("board grade", word="movies K3")
    assert sent == [HONEY] * 3


async def test_a_hint_against_the_bot_gets_its_move(world, sent):
    await against_bot(world)
    desk = await open_desk(world, world.ada)
    await play_top(world.ada, desk, await table_of(world))
    await world.ada.click(desk, label="Hint")
    reply = (await table_of(world)).match.history.turns[1]
    assert sent == [SeenTurn(Side.THEM, frozenset(reply.tiles), len(reply.swap))]
