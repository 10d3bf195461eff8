"""The one way out to Discord: the limiter, permissions, refusals and notices."""
