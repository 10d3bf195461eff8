"""A server's settings and membership, and forgetting a player or a server."""
