"""Markdown in its many dialects, in a file or in the cells of a notebook."""
