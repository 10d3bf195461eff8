"""The servers feature."""
