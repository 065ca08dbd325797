"""LaTeX source files."""
