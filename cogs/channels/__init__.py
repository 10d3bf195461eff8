"""The one way out to Discord's channels: pacing, permissions, refusals and notices."""
