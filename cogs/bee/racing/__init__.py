"""Races: the lobby of a timed round, its countdown, and the rematch."""
