"""All that knows Discord: a folder for each feature, over the shared `channels` and `ui`."""
