"""The Bee's SQL."""
