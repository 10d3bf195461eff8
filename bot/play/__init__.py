"""Tile games and puzzles that are played in Discord, without any Discord code."""
