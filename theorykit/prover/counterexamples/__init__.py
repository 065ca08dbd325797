"""Looks for points and finite models in which a claim fails."""
