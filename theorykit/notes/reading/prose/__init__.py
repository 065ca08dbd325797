"""Reads the words around the formulas: sentences, their stance, and their phrases."""
