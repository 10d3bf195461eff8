"""The word lists by name, the download of ENABLE, and definitions."""
