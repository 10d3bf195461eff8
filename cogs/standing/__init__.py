"""The standing feature."""
