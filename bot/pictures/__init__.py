"""Values in, PNG bytes out. Every picture uses the bundled font."""
