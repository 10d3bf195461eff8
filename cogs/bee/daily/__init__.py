"""The daily puzzle: its post in the server, and its DMs to subscribers."""
