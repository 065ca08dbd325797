"""What LaTeX's commands and ligatures put in the prose."""

from __future__ import annotations

import re
import unicodedata

#: Commands whose first arguments, of this number, are no part of the prose.
SILENT = {
    f"\\{name}": count
    for count, names in {
        1: """color textcolor includegraphics index cline vspace hspace cmidrule cellcolor rowcolor
            rotatebox parbox pagestyle thispagestyle bibliography bibliographystyle linespread
            stepcounter refstepcounter hypersetup graphicspath nocite hyperlink hypertarget
            phantom includepdf tikzset pgfplotsset captionsetup lstset""",
        2: "setlength addtolength setcounter addtocounter multirow rule fontsize",
        3: "definecolor addcontentsline",
    }.items()
    for name in names.split()
}
#: Commands that stand for some characters.
SYMBOLS = {
    **{f"\\{mark}": mark for mark in "$%&#_*{}|"},
    **{f"\\{name}": " " for name in (*" ,;:>", "quad", "qquad", "newline", "hfill")},
    r"\ss": "ß",
    r"\o": "ø",
    r"\O": "Ø",
    r"\l": "ł",
    r"\L": "Ł",
    r"\ae": "æ",
    r"\AE": "Æ",
    r"\oe": "œ",
    r"\aa": "å",
    r"\AA": "Å",
    r"\i": "i",
    r"\S": "§",
    r"\qed": "∎",
    r"\ldots": "…",
    r"\dots": "…",
    r"\TeX": "TeX",
    r"\LaTeX": "LaTeX",
}
#: The combining mark of each accent.
ACCENTS = {
    r"\`": "\u0300",
    r"\'": "\u0301",
    r"\^": "\u0302",
    r"\~": "\u0303",
    r"\=": "\u0304",
    r"\u": "\u0306",
    r"\.": "\u0307",
    r"\"": "\u0308",
    r"\r": "\u030a",
    r"\H": "\u030b",
    r"\v": "\u030c",
    r"\c": "\u0327",
    r"\k": "\u0328",
}
_LIGATURES = {"``": "“", "''": "”", "---": "—", "--": "–", "~": " "}
_LIGATURE = re.compile("|".join(_LIGATURES))


def typeset(text: str) -> str:
    """Return prose with its quotation marks and dashes as they are printed."""
    return _LIGATURE.sub(lambda mark: _LIGATURES[mark.group()], text)


def accented(accent: str, letters: str) -> str:
    r"""Return letters with an accent on the first.

    >>> accented(r"\"", "u"), accented(r"\'", r"\i")
    ('ü', 'í')
    """
    letters = SYMBOLS.get(letters, letters)
    return letters and unicodedata.normalize("NFC", letters[0] + ACCENTS[accent] + letters[1:])
