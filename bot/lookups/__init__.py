"""The searches behind /rack, /hive and /define. Each is a job for the worker process."""
