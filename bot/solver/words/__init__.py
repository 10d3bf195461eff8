"""Letters, the lexicon, and reading the files that hold word lists."""
