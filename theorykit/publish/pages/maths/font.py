"""The style sheet for typeset formulas, with the glyphs of a maths font in it.

Without such a font a browser stretches no root and no bracket, and most computers have none.
"""

from __future__ import annotations

import io
import unicodedata
from base64 import b64encode
from importlib.metadata import distribution
from importlib.resources import files

from fontTools import subset

_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"  # under the SIL Open Font License
#: The letters that a browser puts in place of upright ones.
_ITALICS = [chr(x) for x in (*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C))]
_FEATURES = ["ssty", "dtls", "flac", "ss04", "ccmp"]
_NAMES = [0, 1, 2, 13, 14]  # the copyright, the font's name and its licence


def style_for(markup: str) -> str:
    """Return the CSS that draws the formulas in some markup."""
    used = set(markup) | {"√"}
    plain = {unicodedata.normalize("NFKC", character) for character in used}
    used |= {letter for letter in _ITALICS if unicodedata.normalize("NFKC", letter) in plain}
    source = f"url(data:font/woff;base64,{b64encode(_font_with(used)).decode()})"
    rules = files(__package__).joinpath("maths.css").read_text("utf-8")
    return f'@font-face {{ font-family: "theorykit math"; src: {source}; }}\n{rules}'


def _font_with(characters: set[str]) -> bytes:
    options = subset.Options(flavor="woff", hinting=False)
    options.layout_features, options.name_IDs = _FEATURES, _NAMES
    subsetter, saved = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(unicodes=map(ord, characters))
    with subset.load_font(str(distribution("ziamath").locate_file(_FONT)), options) as font:
        subsetter.subset(font)
        subset.save_font(font, saved, options)
    return saved.getvalue()
