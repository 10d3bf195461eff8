"""The bot gives no advice on a game that two people are playing, and refuses nothing else."""

import json
from itertools import combinations, pairwise

from bot.advising.likeness import AskedBoard
from bot.advising.picture import draw_board
from bot.play.store import lookalikes
from bot.solver import Board, board_moves
from bot.solver.tiles.exporting import write_cgp, write_gcg
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from tests.play.desks import WORDS, moves_of, open_desk, top_move
from tests.play.games import against_bot, between_friends, table_of, take
from tests.world import labels, text

REFUSAL = "two people are playing"


def mirrored(board):
    return Board(board.game, tuple(map("".join, zip(*board.rows, strict=True))))


async def played(world, turns):
    await between_friends(world)
    for _ in range(turns):
        await take(world)
    return await table_of(world)


async def ask(world, board, rack, by=None, **options):
    """Load a board under a new name, and return the answer to /board best."""
    name = f"Game {len(world.env.http_requests)}"
    await world.run("board load", by or world.mod, text=str(board), name=name, **options)
    return text(await world.run("board best", by or world.mod, tiles=rack))


async def test_a_friend_is_refused_however_the_board_is_disguised(world):
    table = await played(world, 4)
    board, rack = table.board, table.match.rack_of(table.mover)
    last = table.turns[-1].tiles
    for disguised in (
        board,
        mirrored(board),
        Board(board.game, tuple(row.upper() for row in board.rows)),
        board.with_tiles(dict.fromkeys(last, ".")),
        board.with_tiles({max(last): "."}),
        board.with_tiles({min(last): "e"}),
        mirrored(board.with_tiles(top_move(table).tiles)),
    ):
        answer = await ask(world, disguised, rack)
        assert REFUSAL in answer or disguised.joined() != disguised.tiles.keys()
        assert "highlighted" not in answer
    assert REFUSAL in await ask(world, board, "retains", game="scrabble")
    desk = await open_desk(world, world.ada)
    await world.ada.click(desk, label="Resign")
    await world.ada.click(desk, label="Resign the game")
    assert REFUSAL not in await ask(world, board, rack)


async def test_every_route_to_advice_is_refused(world):
    table = await played(world, 4)
    seen = table.match.seen_by(table.mover)
    record = write_gcg(table.history, rack=seen.rack)
    picture = draw_board(seen)
    answers = [
        await world.run("board load", text=write_cgp(seen)),
        await world.dm_file("game.png", picture),
        await world.dm_file("game.png", picture, "hint"),
        await world.dm_file("game.cgp", write_cgp(seen).encode()),
    ]
    posted = await world.ben.send(world.channel, "", attachments=[("game.png", picture)])
    answers.append(await world.mod.context_menu(world.channel, "Best move", posted))
    loaded = (await world.run("board load", text=record, name="Record")).response
    answers += [
        await world.ada.click(loaded, label=name) for name in ("Review", "Best move", "Hint")
    ]
    answers += [
        await world.run("board hint", tiles=seen.rack),
        await world.run("board best", tiles=seen.rack, only="H8"),
        await world.run("board grade"),
        await world.run("board grade", word="pass", tiles=seen.rack),
        await world.run("board review"),
    ]
    assert [REFUSAL in text(answer) for answer in answers] == [True] * len(answers)


async def test_moves_entered_one_by_one_are_kept_but_get_no_advice(world):
    table = await played(world, 1)
    first = table.turns[0]
    await world.run("board play", world.mod, word=first.word, at=first.start, by="them")
    advice = (await world.run("board best", world.mod, tiles="retains")).response
    assert "More" in labels(advice)
    for _ in range(2):
        turn = (await take(world)).turns[-1]
        entered = await world.run("board play", world.mod, word=turn.word, at=turn.start, by="them")
    assert REFUSAL in text(entered)
    assert f"**{turn.word}**" in text(entered)


async def test_an_opening_is_refused_only_to_its_players_and_no_rack_can_be_probed(world):
    table = await played(world, 0)
    racks = {side: table.match.rack_of(side) for side in Side}
    assert REFUSAL in await ask(world, table.board, racks[Side.ME], world.ben)
    for asker, rack in (
        (world.ben, racks[Side.THEM]),
        (world.ada, racks[Side.ME]),
        (world.mod, racks[Side.ME]),
    ):
        assert REFUSAL not in await ask(world, table.board, rack, asker)
    table = await take(world)
    assert REFUSAL in await ask(world, mirrored(table.board), "retains", world.ada)
    assert REFUSAL not in await ask(world, table.board, racks[Side.THEM], world.mod)
    assert REFUSAL not in await ask(world, Board.empty().play("8F", "HONEY"), "retains", world.ada)


async def test_a_rack_alone_is_never_refused_and_is_no_hint(world):
    await against_bot(world)
    table = await table_of(world)
    await world.run("rack", tiles=table.match.rack_of(Side.ME))
    assert (await table_of(world)).hinted == set()
    table = await played(world, 0)
    assert REFUSAL not in text(
        await world.run("rack", world.ben, tiles=table.match.rack_of(Side.ME))
    )
    for _ in range(3):
        table = await take(world)
    elsewhere = Board.empty().play("H4", "JUMPY")
    assert REFUSAL not in await ask(world, elsewhere, table.match.rack_of(Side.ME), world.ben)


async def test_a_game_is_refused_however_many_others_opened_as_it_did(world):
    """Twelve games on either side of it have all of its moves, and many more."""
    table = await played(world, 0)
    for _ in range(2):
        short = next(move for move in moves_of(table) if len(move.tiles) == 4)
        table = await take(world, Turn(None, short.tiles))
    match, later = table.match, []
    for number in range(2, 8):
        turn = greedy(match.seen_by(match.mover))
        later.append((number, json.dumps([[*at, tile] for at, tile in turn.tiles.items()])))
        match = match.take(turn)
    assert not AskedBoard(table.board).is_surely(match.position.board.tiles)
    for other in [*range(-12, 0), *range(2, 14)]:
        world.query(
            """INSERT INTO tile_games (id, server_id, rules, seed, phase, created_at, changed_at,
                                       deadline)
               SELECT ?, server_id, rules, seed, phase, created_at, changed_at, deadline
               FROM tile_games WHERE id = 1""",
            other,
        )
        world.query(
            """INSERT INTO tile_turns SELECT ?, number, tiles, swap, start, word, points, taken_at
               FROM tile_turns WHERE game_id = 1""",
            other,
        )
        for number, tiles in later:
            insert = "INSERT INTO tile_turns VALUES (?, ?, ?, '', '', '', 0, 0)"
            world.query(insert, other, number, tiles)
    assert REFUSAL in await ask(world, table.board, "retains")


async def test_advice_on_ones_own_game_against_the_bot_counts_as_a_hint(world):
    await against_bot(world)
    table = await take(world)
    rack = table.match.rack_of(Side.ME)
    assert REFUSAL not in await ask(world, table.board, rack, world.mod)
    assert (await table_of(world)).hinted == set()
    assert REFUSAL not in await ask(world, table.board, rack, world.ada)
    assert (await table_of(world)).hinted == {2}


async def test_games_are_found_by_an_index_and_not_by_reading_them_all(world):
    plan = []

    class Explaining:
        async def column(self, statement, *values):
            plan.extend(row[3] for row in world.query(f"EXPLAIN QUERY PLAN {statement}", *values))
            return []

    await lookalikes.boards_with_moves(Explaining(), [("HONEY", "8F")])
    assert any("tile_turns_by_word" in step for step in plan)
    assert not any(step.startswith("SCAN tile_") for step in plan)


def greedy(position):
    moves = board_moves(WORDS, position.board, position.rack)[:1]
    return Turn(None, moves[0].tiles) if moves else Turn(None)


def test_games_that_open_alike_are_told_apart_and_each_is_known_a_turn_later():
    opened, games = Board.empty().play("8F", "HONEY"), []
    for seed in range(8):
        match = Match.deal(tile_game("wwf"), seed)
        boards = [opened]
        for first in range(0, 70, 7):
            rack = match.bag[first : first + 7]
            boards.append(boards[-1].with_tiles(greedy(Position(boards[-1], rack)).tiles))
        games.append(boards)
    for ours, theirs in combinations(games, 2):
        assert not any(AskedBoard(a).is_surely(b.tiles) for a in ours for b in theirs)
    for boards in games:
        for earlier, later in pairwise(boards[2:]):
            assert AskedBoard(mirrored(earlier)).is_surely(later.tiles)
            assert AskedBoard(later).is_surely(earlier.tiles)
