"""Recognize a message that asks about one word, such as "Is qi a word?"."""

import re

_LONGEST_QUESTION = 150
#: Mentions and custom emoji, the punctuation and markdown around words, and any symbols at the end.
_DECORATION = re.compile(r"<(?:@!?|a?:\w+:)\d+>|[?!.,:*_`\"“”«»]|(?<!\w)['‘’]|['‘’](?!\w)|\W+\Z")

_WORD = r"(?:the word )?(?!this |that )(\S+)"
_GAME = r"(?:the )?(?:scrabble|wwf|words with friends|(?:nyt )?crossplay|(?:spelling )?bee)"
_IN_GAME = rf" (?:in|on|for) {_GAME}(?: (?:or|and) {_GAME})?"
_VALID = r"(?:valid|legal|legit|playable|allowed|accepted|acceptable)"
_REALLY = r"(?:really|even|actually|still|not)"
_A_WORD = rf"(?:an? )?(?:(?:{_VALID}|real|actual|english) )?(?:{_GAME} )?word"
_QUESTIONS = [
    re.compile(rf"(?:(?:hey|hi|so|ok|wait|but|and) )?{question}(?: please| or not| though)?")
    for question in (
        rf"(?:is|isn['’]?t) {_WORD} (?:{_REALLY} )?{_A_WORD}(?:{_IN_GAME})?",
        rf"is {_WORD} {_VALID}(?:{_IN_GAME})?",
        rf"is {_WORD} (?:ok|okay|good){_IN_GAME}",
        rf"is {_WORD} in the (?:{_GAME} )?(?:dictionary|word list)",
        rf"{_WORD} is (?:it|that|this) {_A_WORD}(?:{_IN_GAME})?",
        rf"{_WORD} a word(?:{_IN_GAME})?",
        rf"is (?:it|this) {_A_WORD} (?!in |on |for )(\S+)",
        rf"does {_WORD} (?:count|work)(?:{_IN_GAME}| as a word)",
        rf"can (?:i|you) (?:play|use) {_WORD}{_IN_GAME}",
        rf"what(?: does|['’]?s) {_WORD} mean",
        rf"(?:what(?: is|['’]?s) the )?(?:meaning|definition) of {_WORD}",
        # With a longer word, as in "define fiend", both words could be guesses.
        r"define ([a-z]{2,3})",
    )
]


def asked_word(text: str) -> str | None:
    """Return the word that a message asks about, in lower case, or None for any other message.

    Every form of the question has a short word such as IS or A, or a longer phrase, so that a list
    of Spelling Bee guesses is never taken for one.
    """
    if len(text) > _LONGEST_QUESTION:
        return None
    plain = " ".join(_DECORATION.sub(" ", text.lower()).split())
    for question in _QUESTIONS:
        if found := question.fullmatch(plain):
            return found[1]
    return None
