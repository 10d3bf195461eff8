"""Each tile game's rules, its board, and reading boards and played words."""
