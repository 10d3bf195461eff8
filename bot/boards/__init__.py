"""Each player's saved boards, with their SQL and their picture."""
