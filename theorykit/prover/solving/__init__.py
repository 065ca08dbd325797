"""Solves a relation for one unknown, proving each step."""
