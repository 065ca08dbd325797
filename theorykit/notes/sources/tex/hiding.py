"""Masks what TeX does not typeset as prose or maths: comments, verbatim text and false branches."""

from __future__ import annotations

import re

from theorykit.notes.sources.scanner import masked

_HIDDEN = re.compile(
    r"""(?P<comment>%.*)
      | \\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|alltt)\}
        (?s:.*?)(?:\\end\{(?P=name)\}|\Z)
      | (?P<kept>\\(?:let|newif)\s*\\if[A-Za-z@]*(?:\s*=?\s*\\if[A-Za-z@]*)?|\\[^A-Za-z])
      | (?P<false>\\iffalse(?![A-Za-z]))
      | \\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{\[]).*?(?P=mark)
      | \\(?:url|href|lstinline|mintinline\{\w+\})\{[^{}\n]*\}""",
    re.VERBOSE,
)
# `\iff` is an arrow, and a test that takes its branches in braces has no `\fi`.
_BRANCHING = re.compile(
    r"""%.*|\\newif\s*\\[A-Za-z@]+|\\[^A-Za-z]
      | \\(?:(?P<opens>if(?!f(?![A-Za-z]))[A-Za-z@]*+(?!\s*\{))|(?P<fi>fi)|(?P<otherwise>else))
        (?![A-Za-z])""",
    re.VERBOSE,
)


def hide(text: str) -> tuple[str, list[tuple[int, str]]]:
    r"""Return the text with those parts masked, and each comment with its offset.

    >>> text, comments = hide(r"a\iffalse b\ifx c\fi d\fi e% f")
    >>> text.replace("\u200b", ""), comments
    ('a e', [(27, ' f')])
    """
    parts, comments, at = [], [], 0
    while match := _HIDDEN.search(text, at):
        end = _end_of_branch(text, match.end()) if match["false"] else match.end()
        parts += [text[at : match.start()], match["kept"] or masked(text[match.start() : end])]
        if match["comment"]:
            comments.append((match.start(), match.group().lstrip("%")))
        at = end
    return "".join([*parts, text[at:]]), comments


def _end_of_branch(text: str, at: int) -> int:
    r"""Return the offset after the `\else` or `\fi` of the conditional that is open at `at`."""
    depth = 0
    for mark in _BRANCHING.finditer(text, at):
        if depth == 0 and (mark["fi"] or mark["otherwise"]):
            return mark.end()
        depth += bool(mark["opens"]) - bool(mark["fi"])
    return len(text)
