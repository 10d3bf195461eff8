"""/board: keep a game's board, and find the best move on it."""
