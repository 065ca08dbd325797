"""Finds the formula of a Python function by running it."""
