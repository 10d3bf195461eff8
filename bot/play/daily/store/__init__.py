"""The SQL of the daily position."""
