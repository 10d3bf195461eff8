"""The bot as an opponent: what its levels may see, know and do."""

import pickle
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from bot.play.levels import DEFAULT_LEVEL, Level, Sight, choose_turn
from bot.play.levels.choosing import PEOPLE
from bot.play.levels.vocabulary import everyday_words
from bot.solver import Board, Lexicon, advise, board_moves
from bot.solver.tiles.games import in_order, tile_game, tile_games
from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Position, Side

WORDS = Lexicon.standard()
LOWER = list(PEOPLE)
DEALT_GAMES = [name for name, game in tile_games().items() if game.counts]


@cache
def whole_game(level, game, seed=1):
    """Every stage of a match in which a level plays both sides."""
    stages = [Match.deal(tile_game(game), seed)]
    while not (match := stages[-1]).is_over:
        stages.append(match.take(choose_turn(WORDS, Sight.of(match), level, 5, seconds=0)))
    return stages


def words_made(stages):
    history = stages[-1].history
    laid = zip(history.turns, history.positions, strict=False)
    return [word for turn, before in laid for word in before.board.words_made(turn.tiles)]


def sight_of(board, rack, scoreless=0):
    position = Position(board, rack, (0, 0), Side.ME, scoreless=scoreless)
    return Sight(position, History(position))


def with_secrets_changed(match, luck):
    """The same match as the mover sees it, but with other tiles in the bag and the other rack."""
    other = match.mover.other
    hidden = list(match.bag + match.rack_of(other))
    luck.shuffle(hidden)
    rack, field = in_order(hidden[:7]), "rack" if other is Side.ME else "their_rack"
    turns = tuple(
        replace(turn, rack=rack, swap=rack[: len(turn.swap)]) if turn.by is other else turn
        for turn in match.history.turns
    )
    return Match(
        seed=match.seed + 1,
        bag="".join(hidden[7:]),
        position=replace(match.position, **{field: rack}),
        history=History(replace(match.history.start, **{field: rack}), turns),
    )


def test_the_default_level_is_the_easiest():
    assert list(Level).index(DEFAULT_LEVEL) == 0


@pytest.mark.parametrize("turns", [0, 1, 6, 7])
def test_no_level_sees_the_players_rack_their_swaps_or_the_bag(turns):
    match = whole_game(Level.HARD, "wwf")[turns]
    for _ in Side:
        match = match.swap(match.rack_of(match.mover)[:3])
    other = with_secrets_changed(match, Random(turns))
    assert other.rack_of(match.mover.other) != match.rack_of(match.mover.other)
    sent, sent_otherwise = (pickle.loads(pickle.dumps(Sight.of(m))) for m in (match, other))
    assert sent == sent_otherwise
    assert sent.position.rack == match.rack_of(match.mover)
    assert sent.history.position.board == match.position.board
    assert sent.history.turns[-1].swap == "___"


@pytest.mark.parametrize("game", DEALT_GAMES)
@pytest.mark.parametrize("level", Level)
def test_every_level_plays_every_game_to_its_end(level, game):
    stages = whole_game(level, game)
    assert stages[-1].bag == ""
    assert all(word in WORDS for word in words_made(stages))


@pytest.mark.parametrize("level", LOWER)
def test_a_lower_level_makes_only_everyday_words(level):
    made = [word for game in DEALT_GAMES for word in words_made(whole_game(level, game))]
    assert len(made) > 60
    assert [word for word in made if WORDS.size(word) > 35] == []


@pytest.mark.parametrize("level", LOWER)
def test_a_lower_level_keeps_to_the_games_own_list(level):
    words = Lexicon.from_words(["CAT", "TAE"])
    turn = choose_turn(words, sight_of(Board.empty(), "ACDEOST"), level, 0)
    assert "".join(turn.tiles.values()) == "CAT"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("board", "rack"),
    [(Board.empty(), "HISTEER"), (Board.empty().play("8H", "HIT"), "SEEROAT")],
    ids=["as the main word", "as a cross-word"],
)
def test_no_level_makes_a_crude_word(level, board, rack):
    words = Lexicon.from_words(["SHIT", "SO", "HIT"] if board.tiles else ["SHIT", "IT"])
    assert any("SHIT" in choice.move.words for choice in advise(words, board, rack) if choice.move)
    # A swap would end the game and lose it, so the bot has every reason to make a word.
    sight = sight_of(board, rack, scoreless=2)
    sight = replace(sight, position=replace(sight.position, scores=(0, 50)))
    turn = choose_turn(words, sight, level, 0, seconds=0)
    assert "SHIT" not in board.words_made(turn.tiles)


def test_a_higher_level_notices_more_long_words_and_parallel_plays():
    known = everyday_words(WORDS)
    moves = board_moves(known, Board.empty().play("8F", "HONEY"), "AEIMRST")
    long, parallel = [], []
    for person in PEOPLE.values():
        looks = [person.noticed(known, moves, Random(seed)) for seed in range(20)]
        long.append(sum(len(move.word) >= 6 for look in looks for move in look))
        parallel.append(sum(len(move.words) >= 3 for look in looks for move in look))
    for noticed in (long, parallel):
        assert noticed[0] < noticed[1] < noticed[2]
    assert long[2] < 20 * sum(len(move.word) >= 6 for move in moves)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_a_lower_level_repeats_its_turn_for_a_seed_and_varies_with_it(level):
    sight = Sight.of(whole_game(Level.HARD, "wwf")[6])
    turns = [choose_turn(WORDS, sight, level, seed).tiles for seed in range(12)]
    assert turns[0] == choose_turn(WORDS, sight, level, 0).tiles
    assert any(turn != turns[0] for turn in turns)


@pytest.mark.parametrize("level", LOWER)
def test_a_hopeless_rack_is_swapped_unless_that_could_end_the_game(level):
    board = Board.empty().play("8H", "AT")
    swapped = choose_turn(WORDS, sight_of(board, "IIIUUUS"), level, 0).swap
    assert len(swapped) >= 4
    assert "S" not in swapped
    assert choose_turn(WORDS, sight_of(board, "IIIUUUS", scoreless=1), level, 0).tiles


@pytest.mark.parametrize("level", LOWER)
def test_a_lower_level_goes_out_when_it_can_and_never_passes_up_a_word(level):
    known, chances = everyday_words(WORDS), 0
    for game in ("wwf", "scrabble"):
        for match in whole_game(level, game)[:-1]:
            sight = Sight.of(match)
            if match.bag:
                continue
            moves = board_moves(known, sight.position.board, sight.position.rack)
            turn = choose_turn(WORDS, sight, level, 9)
            assert bool(turn.tiles) == bool(moves)
            if len(sight.position.rack) <= 3 and any(not move.leave for move in moves):
                chances += 1
                assert match.take(turn).is_over
    assert chances
