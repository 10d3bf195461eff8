"""What goes on in channels between commands: typed guesses, scoreboards and the clock."""
