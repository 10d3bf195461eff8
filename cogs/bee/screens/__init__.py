"""The wording and layout of the Bee's messages."""
