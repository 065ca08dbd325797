"""Turns a document, in any format, into one tree of blocks.

`documents` loads a file, with its `inputs` and what its `site` configures. `markdown`, `tex` and
`rst` each walk through a text and tell a `builder` what they meet, and it makes the `blocks`. Each
formula is a `maths.Maths`, with its `macros` put in by `expansion` and a map back to its `places`.
"""
