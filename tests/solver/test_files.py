"""Word lists, as people save and type them."""

import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from bot.solver import InputError, Lexicon

INPUTS = Path(__file__).parent / "inputs"
PLAIN = "moral\ngram\ncafé\n"
LISTS = {
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16 without a bom": PLAIN.encode("utf-16-be"),
    "windows-1252": PLAIN.encode("cp1252"),
    "crlf": b"moral\r\ngram\r\ncafe",
    "cr": b"moral\rgram\rcafe\r",
    "case, duplicates, empty lines": b"Moral\n\nGRAM\ngram\n\ncafe\n",
    "quotes and spaces": " “moral” \n'gram'\n\"cafe\"\t\n".encode(),
    "comments": b"# my list\nmoral # good\ngram\ncafe\n",
    "header": b"word\nmoral\ngram\ncafe\n",
    "title": b"My favourite words\n=====\nmoral\ngram\ncafe\n",
    "title and header": b"Exported today,\nWord,Count\nmoral,3\ngram,2\ncafe,1\n",
    "unknown header": b"token,n\nmoral,3\ngram,2\ncafe,1\n",
    "second column": b"rank;word;kind\n1;moral;noun\n2;gram;noun\n3;cafe;noun\n",
    "fence, headers, total": b"```csv\nInfo,x\nword,n\nmoral,3\ngram,2\ncafe,1\nTotal,6\n```",
    "title over one line": b"Favourites\nmoral, gram, cafe\n",
    "label before one line": b"Words: moral, gram, cafe",
    "one line with a footer": b"moral, gram, cafe\nSent from my phone",
    "one line with a number": b"moral, gram, cafe, 7",
    "wrapped list": b"moral, gram, moral,\ngram, moral, gram,\ncafe",
    "underlined title": b"Favourites\n====\nmoral\ngram\ncafe\n",
    "other headers": b"id,text\n1,moral\n2,gram\n3,cafe\n",
    "cell over two lines": b'Name,Definition\nmoral,"a lesson,\nlearned"\ngram,unit\ncafe,shop\n',
    "one line": b"moral, gram,cafe",
    "one line of spaces": b"moral gram cafe\n",
    "json": b'[\n  "moral",\n  "gram",\n  "cafe"\n]',
    "counts": b"moral 1,200\ngram\t7\ncafe 3\n",
    "numbered": b"1. moral\n2. gram\n3. cafe\n",
    "definitions": b"moral - a lesson\ngram: unit\ncafe\ta place, for coffee\n",
    "bare definitions": b"MORAL lesson learned\nGRAM metric unit\nCAFE coffee shop\n",
    "unmarked definitions": b"moral a lesson\ngram a unit\ncafe n. shop\n",
    "ragged lines": b"moral, gram, cafe\ngram, moral\n",
    "ragged lines without spaces": b"moral,gram,cafe\ngram,moral\n",
    "short definitions after tabs": b"moral\ta lesson\ngram\tunit\ncafe\tshop\n",
    "row numbers with no heading": b'"","x"\n"1","moral"\n"2","gram"\n"3","cafe"\n',
    "another code page": b"moral\ngram\ncafe\nr\x8esum\x8e\n",
    "assigned array": b"mine = [\n'moral',\n'gram',\n\"caf\\u00e9\",\n]",
    "marks": "moral*\ngram† (n)\ncafe^2\n".encode(),
    "hunspell": b"3\nmoral/ms\ngram/12,13\ncafe/SM po:noun\n",
    "numbers first": b"-3.5 moral\n1e-5 gram\n1,200 cafe\n",
    "spreadsheet errors": b"n,word\n1,moral\n#N/A,gram\n#REF!,cafe\n",
    "sections": b"Level 1\nmoral\ngram\nLevel 2\ncafe\n",
    "two markdown tables": b"|Word|n|\n|-|-|\n|moral|1|\n\n|n|Word|\n|-|-|\n|2|gram|\n|3|cafe|",
}


@pytest.mark.parametrize("data", LISTS.values(), ids=LISTS)
def test_a_word_list(data):
    assert list(Lexicon.from_bytes(data, "mine")) == ["CAFE", "GRAM", "MORAL"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("marked-words.dic", "BADGER BARGE BREAD GRADE"),
        ("decimal-first.txt", "ATE EAT ETA TEA"),
        ("markdown-table.md", "LEMON MELON"),
    ],
)
def test_a_saved_file(name, words):
    assert list(Lexicon.from_file(INPUTS / name)) == words.split()


@pytest.mark.parametrize(("name", "cause"), [("json.json", "JSON"), ("question-answer.txt", "Q:")])
def test_a_saved_file_whose_labels_are_not_its_words(name, cause):
    with pytest.raises(InputError, match=cause):
        Lexicon.from_file(INPUTS / name)


@pytest.mark.parametrize(
    "text",
    [
        "apple, fruit, red,\npear, fruit, green,\n",
        "Feline (3): CAT\nCanine (3): DOG\n",
        "1. able    3. dare\n2. bake    4. earn\n",
        "cat - dog - fish\n",
    ],
)
def test_lines_that_may_hold_other_words_than_their_first_are_refused(text):
    with pytest.raises(InputError, match="ambiguous"):
        Lexicon.from_bytes(text.encode(), "mine")


SHAPES = [
    ("", "{word}", "\n"),
    ("", "{word}", ", "),
    ("", "{word}", " "),
    ("# mine\n", "{n}. “{word}”", "\n"),
    ("", "{n}.5 {word}/SM", "\n"),
    ("My list:\n", "{word}\t{n}", "\n"),
    ("", "{word} - a thing, of sorts", "\n"),
    ("Rank;Word;Kind\n", '{n};"{word}";noun', "\n"),
    ("| Word | Count |\n|---|---|\n", "| **{word}** | {n} |", "\n"),
]


@pytest.mark.parametrize(("head", "entry", "between"), SHAPES)
@seed(1)
@given(
    # These letters spell no heading, such as WORD.
    words=st.lists(st.text("abeglmnrst", min_size=2, max_size=12), min_size=3, unique=True),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_words_survive_being_saved(head, entry, between, words, case, end, encoding):
    text = head + between.join(entry.format(n=n, word=case(word)) for n, word in enumerate(words))
    read = Lexicon.from_bytes(text.replace("\n", end).encode(encoding), "mine")
    assert list(read) == sorted(map(str.upper, words))


@pytest.mark.parametrize("width", [2, 3, 4, 12])
@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t"])
def test_a_table_without_a_header_is_refused_at_any_width(width, delimiter):
    rows = ([word, *["fruit", "red", "sweet"] * 4][:width] for word in ("apple", "pear"))
    with pytest.raises(InputError, match="row of a table"):
        Lexicon.from_bytes("\n".join(map(delimiter.join, rows)).encode(), "mine")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("stray", [b"\xff", b"\x81", b"\x92", b"\0"])
def test_a_stray_byte_invents_no_word_and_loses_none_silently(stray, case, encoding):
    whole = ["CAFE", "DOOR", "GRAM", "LAMP", "MORAL", "NAIVE", "ROAM"]
    data = case("naïve\ncafé\ngram™\nmoral\nlamp\ndoor\nroam\n").encode(encoding)
    for place in range(len(data) + 1):
        with suppress(InputError):
            words = Lexicon.from_bytes(data[:place] + stray + data[place:], "mine")
            assert set(words) <= set(whole)
            assert list(words) == whole or words.skipped


@pytest.mark.parametrize("mark", "™✓°²→🐝")
def test_a_symbol_after_a_word_is_ignored(mark):
    words = Lexicon.from_bytes(f"gram{mark}\nmoral{mark}\n".encode(), "mine")
    assert list(words) == ["GRAM", "MORAL"]


@pytest.mark.parametrize("first", ["GIFT", "MZEE"])
def test_a_word_that_starts_like_another_kind_of_file_is_a_word(first):
    assert list(Lexicon.from_bytes(f"{first},3\nZOO,1\n".encode(), "mine")) == [first, "ZOO"]


def test_an_accent_far_into_a_file_decides_its_encoding():
    data = ("gram" + " " * 300_000 + "\ncafé\n").encode("cp1252")
    assert list(Lexicon.from_bytes(data, "mine")) == ["CAFE", "GRAM"]


@pytest.mark.parametrize("piece", [b'"', b'","', b"a,"])
def test_junk_is_refused_within_a_few_times_its_size(piece):
    data = piece * (10_000_000 // len(piece))
    tracemalloc.start()
    try:
        with pytest.raises(InputError):
            Lexicon.from_bytes(data, "mine")
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data)
    finally:
        tracemalloc.stop()


def test_word_is_a_word_in_a_sorted_list():
    assert list(Lexicon.from_bytes(b"word\nworld\n", "mine")) == ["WORD", "WORLD"]
    assert list(Lexicon.from_bytes(b"gram\nword\ncafe\n", "mine")) == ["CAFE", "GRAM", "WORD"]


@pytest.mark.parametrize(
    "data", [b"term\nzoo\nexam", b"exam,a test\nterm,part of a year\nzoo,a place"]
)
def test_a_word_that_could_head_a_column_is_kept(data):
    assert list(Lexicon.from_bytes(data, "mine")) == ["EXAM", "TERM", "ZOO"]


def test_what_was_skipped_is_reported():
    words = Lexicon.from_bytes(b"gram\nice cream\ndon't\ngram\nmoral\n" + b"a" * 46, "mine")
    assert list(words) == ["GRAM", "MORAL"]
    assert list(map(str, words.skipped)) == [
        "not one word of the letters A to Z: 2 (line 2: “ice cream”)",
        f"longer than 45 letters: 1 (line 6: “{'a' * 24}…”)",
        "duplicates: 1",
    ]


@pytest.mark.parametrize("before", range(0, 50, 7))
@pytest.mark.parametrize("after", [0, 60])
def test_an_overlong_word_in_a_plain_list_is_skipped(before, after):
    data = b"\n" * before + b"a" * 46 + b"\nab" + b"\n" * after
    assert list(Lexicon.from_bytes(data, "mine")) == ["AB"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no words"),
        (lambda: b"PK\x03\x04abc", "a .zip file"),
        (lambda: b"%PDF-1.4\ncat\ndog\n", "a .pdf file"),
        (lambda: b"{\\rtf1\\ansi\ncat\ndog\n}", "a .rtf file"),
        (lambda: b"<!DOCTYPE html>\n<html>\n<p>cat</p>\n</html>", "line 1: “<!DOCTYPE html>”"),
        (lambda: "cat\ndog\n".encode("utf-16")[:-1], "damaged"),
        (lambda: bytes(range(256)), "not plain text"),
        (lambda: b"cat,dog\nfish,bird\n", "ambiguous"),
        (lambda: b"cat dog\nfish bird\n", "ambiguous"),
        (lambda: b"ice cream\nthe end\nout of date", "ambiguous"),
        (lambda: b"apple,fruit,red\npear,fruit,green", "ambiguous"),
        (lambda: b'{"word": "cat"}\n{"word": "dog"}', "JSON"),
        (lambda: b"rank,word,definition\n", "header or title"),
        (lambda: b'["cat", 1]', "JSON"),
        (lambda: b"Front: cat\nBack: pet\nFront: dog\nBack: hound", "a label"),
        (lambda: b"Q - tca\nA - cat", "a label"),
        (lambda: b"Pets: cat, dog\nFruit: fig, pear", "a label"),
        (lambda: b"cat\ndon't\nmp3", "2 of 3 entries. The first is line 2: “don't”"),
        (lambda: b"a" * 20_000_001, "over 20 MB"),
        (lambda: b"ab\n" * 2_000_002, "over 2,000,000 words"),
        (lambda: b"ab," * 2_000_002, "over 2,000,000 words"),
    ],
)
def test_an_unusable_list_names_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        Lexicon.from_bytes(make(), "mine")
