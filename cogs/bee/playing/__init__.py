"""What players do: the Bee's commands, its buttons, and the messages that are guesses."""
