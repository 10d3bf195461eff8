"""The Spelling Bee without Discord: a game's life, guesses, dailies, standing and pictures."""
