"""Confusion matrices and their measures."""
