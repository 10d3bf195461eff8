"""Telling a question about a word from any other message."""

import pytest

from bot.lookups.questions import asked_word


@pytest.mark.parametrize(
    "text",
    [
        "Is qi a word?",
        "is QI a word",
        "IS “QI” A WORD??",
        "is 'qi' a real word",
        "Is **qi** really a word?",
        "hey, is qi a valid Scrabble word?",
        "Is qi a word in Words With Friends?",
        "is qi a word in scrabble or wwf",
        "<@123> is the word qi allowed in the Bee?",
        "is qi valid",
        "Is qi OK in Crossplay?",
        "is qi in the scrabble dictionary",
        "Isn’t qi a word?",
        "is qi word",
        "Qi, is that a word?",
        "is this a word: qi",
        "qi a word?",
        "Does qi count in WWF?",
        "Can I play qi in Scrabble?",
        "What does qi mean?",
        "is qi a word or not",
        "Is qi a word? 🤔",
        "is qi a word <:think:123>",
        "what’s qi mean",
        "What is the meaning of qi?",
        "definition of qi",
        "define qi",
    ],
)
def test_a_question_gives_its_word(text):
    assert asked_word(text) == "qi"


@pytest.mark.parametrize(
    "text",
    [
        "qi",
        "moral?",
        "valid word",
        "define fiend",
        "does donut count",
        "is that a word?",
        "is this allowed",
        "is it ok",
        "can I play again",
        "I think qi is a word",
        "is qi a word " * 200,
    ],
)
def test_guesses_and_chat_are_no_question(text):
    assert asked_word(text) is None
