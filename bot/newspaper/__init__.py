"""Help with a newspaper's Spelling Bee, from the hints page and the words that a player pastes."""
