"""Learning problems on which the bounds can be compared with the truth."""
