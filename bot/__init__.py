"""Wordhive: word games for Discord."""
