"""One module for each command: its arguments, and the calls that answer it."""
