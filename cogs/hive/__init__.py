"""The hive feature."""
