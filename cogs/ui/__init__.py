"""What every feature shares: screens, controls, searches, safe text and the one error path."""
