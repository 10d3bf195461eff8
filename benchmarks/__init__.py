"""Speed and load, each beside its baseline or target in the same run: `make bench`."""
