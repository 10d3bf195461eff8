"""A small Discord on loopback, and the real `wordhive run` process to point at it."""
