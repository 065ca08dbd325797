"""LaTeX source files: `reader` reads one, and `project` all those of a document."""
