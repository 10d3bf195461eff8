"""Values in, Screens out: the wording and layout of each feature."""
