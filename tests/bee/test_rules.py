import pytest

from bot.bee.rules.hints import MASK, grid_text, hints, masked
from bot.bee.rules.ranks import rank_of, thresholds
from bot.bee.rules.reading import read_message
from bot.solver import Lexicon


def read(text, honeycomb="MAGLORU", addressed=False, just_guessed=False):
    """A message's guesses, with a question mark if only its finds are to be answered."""
    words, may_be_chat = read_message(
        text, honeycomb, Lexicon.standard(), addressed=addressed, just_guessed=just_guessed
    )
    return " ".join(words) + "?" * bool(words and may_be_chat)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *(
            (text, "MORAL")
            for text in ("Moral.", "“moral”", "**moral**", "||moral||", "MORAL!", "_moral_")
        ),
        *(
            (text, "MORAL")
            for text in ("móral", "moral ", "mo\u200bral", "moral moral", "moral 🎉")
        ),
        ("moral, mural", "MORAL MURAL"),
        ("moral\nmural", "MORAL MURAL"),
        ("moral mural molars morals murals", "MORAL MURAL MOLARS MORALS MURALS"),
        ("gloom\nloom\nlog\nrum\ngum", "GLOOM LOOM"),
        ("loll", "LOLL"),
        ("moral gamer mural", "MORAL GAMER MURAL"),
        *(
            (text, "")
            for text in ("thanks", "lol", "is anyone else stuck", "", "ma'am", "a moral story")
        ),
        ("https://moral.example/moral/mural", ""),
        ("<:moral:123>", ""),
    ],
)
def test_telling_guesses_from_chat(text, words):
    assert read(text) == words


@pytest.mark.parametrize(
    ("text", "addressed", "just_guessed", "words"),
    [
        ("haha nice", False, True, "HAHA?"),
        ("hahaha", False, True, "HAHAHA?"),
        ("ahhh ahaha", False, True, "AHHH AHAHA?"),
        ("fear lol", False, True, "FEAR?"),
        ("careful", False, True, "CAREFUL"),
        ("careful", False, False, ""),
        ("carefl", False, True, ""),
        ("be careful", False, True, ""),
        ("yeah", False, True, ""),
        ("thanks", False, True, ""),
        ("sure", False, True, ""),
        ("nice one guys this is hard", True, True, "NICE GUYS THIS HARD?"),
        ("thanks", True, False, "THANKS?"),
        ("lol", True, False, ""),
        ("<@1> is fear a word", True, False, "FEAR WORD?"),
        ("<@1> careful, fear", True, False, "CAREFUL FEAR"),
        ("<@1> am", True, False, "AM"),
    ],
)
def test_laughter_slips_and_messages_to_the_bot(text, addressed, just_guessed, words):
    assert read(text, "ACEFHRU", addressed, just_guessed) == words


def test_thresholds_round_half_up():
    assert thresholds(75)["Genius"] == 53
    assert [rank_of(points, 75).name for points in (0, 52, 53, 74, 75)] == [
        "Beginner",
        "Amazing",
        "Genius",
        "Genius",
        "Queen Bee",
    ]
    assert (rank_of(70, 100).name, rank_of(52, 75).points_to_next) == ("Genius", 1)
    assert rank_of(0, 14).name == "Beginner"


def test_hints_count_only_what_is_missing():
    answers = ["MORAL", "AMOUR", "GLAMOUR", "LOOM", "ORMOLU", "ROOM", "UMMA"]
    counted = hints(answers, answers[:3])
    assert (counted.missing, counted.pangrams, counted.perfect, counted.bingo) == (3, 1, 1, True)
    assert counted.pairs == {"AM": 1, "GL": 1, "MO": 1}
    assert [line.split() for line in grid_text(counted.grid).splitlines()] == [
        row.split() for row in ("5 7 Σ", "A 1 · 1", "G · 1 1", "M 1 · 1", "Σ 2 1 3")
    ]
    assert not hints(answers[:6], []).bingo


@pytest.mark.parametrize(
    ("definition", "forms", "clue"),
    [
        ("not moral; lacking morality", ["AMORAL"], f"not {MASK}; lacking morality"),
        ("a Groomer who grooms the room", ["GROOMED", "GROOM"], f"a {MASK} who {MASK} the {MASK}"),
        ("the act of tidying", ["TIDIED", "TIDY"], f"the act of {MASK}"),
    ],
)
def test_a_clue_masks_its_word_and_stem(definition, forms, clue):
    assert masked(definition, forms) == clue
