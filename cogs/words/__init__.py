"""The words feature."""
