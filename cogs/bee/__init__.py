"""The bee feature."""
