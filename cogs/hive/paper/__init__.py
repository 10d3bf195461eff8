"""A newspaper's puzzle in Discord: its screens, its controls, and pastes in a DM."""
