"""A formula ready to print: as text, LaTeX or Python, and worked out at some values."""
