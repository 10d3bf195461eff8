"""What every feature stands on: the database, the timer, the worker and drawing."""
