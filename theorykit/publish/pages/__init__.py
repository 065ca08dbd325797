"""HTML output: the passages of a fence, and the page of checked documents.

`checked` makes that page: `article` writes each document, with its `numbering`, its `marks` and
their `panels`, and `contents` lists what was found. `maths` typesets for it.
"""
