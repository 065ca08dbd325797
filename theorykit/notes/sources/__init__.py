"""Turns a document, in any format, into one tree of blocks.

`documents` finds and loads files. `markdown`, `tex` and `rst` each walk through a text and tell a
`builder` what they meet, and it makes the `blocks`. Each formula is a `maths.Maths`, with its
`macros` expanded and a map back to its `places`.
"""
