"""The SQL for tile games."""
