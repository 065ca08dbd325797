"""Text to terms and back: the plain syntax, LaTeX and SymPy."""
