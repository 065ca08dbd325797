"""Expands TeX by tokens, as TeX does, for a LaTeX file and for a formula of any other format.

`tokens` cuts the text, and a `stream` hands the tokens out. The `expander` replaces macros, with
`definers`, `conditionals` and `loops` for its primitives and a `prelude` for what packages define.
What is left of a formula goes through `formulas`. Nothing is typeset, and no file is opened.
"""
