"""Typesets an author's LaTeX as MathML, which browsers draw with no script and no download.

`tree` parses it, `rows` splits a display, `respelling` rewrites what the converter lacks, `mathml`
converts it, `drawing` mends what browsers draw wrongly, and `font` gives the glyphs.
"""
