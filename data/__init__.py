"""Bundled word data, and the scripts that rebuild it."""
