"""Finds the formulas in documents, and judges them.

`sources` turns a file into a tree of blocks. `steps` follows it, giving each link the `context`
that the text has built up. `judging` puts each link to the `checks`, which ask the `oracle`.
"""
