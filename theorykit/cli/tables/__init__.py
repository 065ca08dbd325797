"""Reading labels, scores and weights from delimited text."""
