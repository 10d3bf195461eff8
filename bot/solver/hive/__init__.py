"""Solving one Spelling Bee honeycomb, and scoring all that a word list allows."""
