"""What every feature shares: screens, buttons, paging, safe text and the one error path."""
