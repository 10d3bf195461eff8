"""Every legal move on a board."""
