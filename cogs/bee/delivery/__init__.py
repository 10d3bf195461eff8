"""What a channel is owed: scoreboards, feedback and reveals. Start reading at `runner.py`."""
