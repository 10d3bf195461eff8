"""The rack feature."""
