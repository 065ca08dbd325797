"""Tactics that write a gap as a sum of terms that are plainly not negative."""
