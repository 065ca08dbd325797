"""Rewrites a formula in the LaTeX that math-core knows. Layout is dropped; content never is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from theorykit.publish.pages.maths.tree import PIN, Cursor, Group, Node, spelled

#: Gives the number that a label stands for.
Resolver: TypeAlias = Callable[[str], str]

#: Commands that math-core lacks, as its macros.
MACROS = {
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb{#1}"),
    **dict.fromkeys(["pmb", "mathbold"], r"\boldsymbol{#1}"),
    **dict.fromkeys(["dotsc", "dotso"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    "abs": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "cancelto": r"\cancel{#2}^{#1}",
    "nicefrac": r"{#1}/{#2}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "textcircled": r"\boxed{#1}",
}
#: Commands that only lay a formula out, with the number of arguments that go with them.
_LAYOUT = {
    **dict.fromkeys(["nonumber", "notag", "qedhere", "allowbreak", "hfill", "displaybreak"], 0),
    **dict.fromkeys(["smash", "mathclap", "mathllap", "mathrlap", "lefteqn", "ensuremath"], 0),
    **dict.fromkeys(["tiny", "scriptsize", "footnotesize", "small", "normalsize", "large"], 0),
    **dict.fromkeys(["Large", "LARGE", "huge", "Huge", "protect", "nobreak", "xspace"], 0),
    **dict.fromkeys(["label", "vspace", "colorbox", "raisebox", "scalebox", "cline"], 1),
    **dict.fromkeys(["color", "textcolor"], 1),  # a colour may not show on the page's own
}
_ENVIRONMENTS = {
    **dict.fromkeys(["split", "align", "alignat", "alignedat", "flalign"], "aligned"),
    **dict.fromkeys(["gather", "multline", "multlined", "equation"], "gathered"),
    "smallmatrix": "matrix",
    "psmallmatrix": "pmatrix",
    "bsmallmatrix": "bmatrix",
}
_TEXT = re.compile(r"\\(?:text(?:rm|bf|it|tt|sf|sc|up|normal)?|[mh]box|emph|(?:short)?intertext)")
_TEXT_FONTS = (r"\textbf", r"\textit", r"\texttt", r"\textsf", r"\textsc")
_FONT_SWITCHES = (r"\rm", r"\bf", r"\it", r"\em", r"\sf", r"\tt", r"\normalfont")
_ESCAPED_IN_TEXT = {"_": r"\_", "^": "ˆ", "&": r"\&", "#": r"\#", "%": r"\%", "\\": "∖", r"\\": " "}
#: A pattern for the space after a row, as in `\\[2pt]`.
LENGTH = r"\s*-?[0-9.]*\s*(?:[a-z]{2}|\\[a-z]+)\s*"


def respelled(nodes: list[Node], resolve: Resolver) -> str:
    r"""Return a formula as LaTeX for math-core. Each pin becomes a text of its own.

    >>> from theorykit.publish.pages.maths.tree import parse
    >>> print(respelled(parse(r"\text{if$x$}\eqref{a}\nonumber"), lambda label: "3"))
    {\text{if}{x}}\text{(3)}
    """
    cursor = Cursor(nodes)
    return "".join(_in_maths(node, cursor, resolve) for node in cursor)


def _in_maths(node: Node, cursor: Cursor, resolve: Resolver) -> str:
    """Return one node, with the arguments that it takes from the cursor."""
    if isinstance(node, Group):
        return _environment(node, resolve) if node.name else _braced(node.nodes, resolve)
    if node.startswith(PIN):
        return rf"\text{{{node}}}"
    if _TEXT.fullmatch(node):
        command = node if node in _TEXT_FONTS else r"\text"
        return "{" + "".join(_in_text(cursor.argument(), command, resolve)) + "}"
    if node[1:] in _LAYOUT:
        cursor.takes("*")
        if _LAYOUT[node[1:]]:
            cursor.option()
            cursor.argument()
        return ""
    match node:
        case r"\ref" | r"\eqref" | r"\cref" | r"\autoref":
            number = resolve(spelled(cursor.argument()))
            shown = number if node == r"\ref" else f"({number})"
            return "".join(_in_text([*shown], r"\text", resolve))
        case r"\hspace":
            cursor.takes("*")
            cursor.argument()
            return r"\quad "
        case r"\mathop":  # math-core would refuse `\limits` after it
            operator = _braced(cursor.argument(), resolve)
            if cursor.takes(r"\limits") and cursor.takes("_"):
                operator = rf"{{\underset{_braced(cursor.argument(), resolve)}{operator}}}"
            return rf"\mathop{operator}"
        case r"\not":
            while cursor.takes(r"\!") or cursor.takes(" "):
                pass
        case r"\\":
            cursor.takes("*")
            cursor.option(LENGTH)
        case "√":
            return r"\surd "
        case r"\operatorname" if cursor.takes("*"):
            return r"\operatorname*"
    return node + " " * node[1:].isalpha()


def _braced(nodes: list[Node], resolve: Resolver) -> str:
    return f"{{{respelled(nodes, resolve)}}}"


def _environment(group: Group, resolve: Resolver) -> str:
    cursor, name, columns = Cursor(group.nodes), group.name.rstrip("*"), ""
    cursor.option("[tbclr]")
    if name in ("array", "subarray", "tabular"):
        kinds = (x for x in cursor.argument() if x in ("l", "c", "r", "p", "|"))
        name, columns = name.replace("tabular", "array"), f"{{{spelled(kinds).replace('p', 'l')}}}"
    elif name in ("alignat", "alignedat"):
        cursor.argument()
    elif name == "eqnarray":
        name, columns = "array", "{rcl}"
    name = _ENVIRONMENTS.get(name, name)
    body = respelled(list(cursor), resolve).strip().removesuffix(r"\\")
    return rf"\begin{{{name}}}{columns}{body} \end{{{name}}}"


def _in_text(nodes: list[Node], command: str, resolve: Resolver) -> Iterator[str]:
    """Yield the runs of words in a text, and apart from them its formulas and commands."""
    cursor, words = Cursor(nodes), ""
    for node in cursor:
        if node in _FONT_SWITCHES:
            cursor.takes(" ")
            continue
        if isinstance(node, Group):
            other = "".join(_in_text(node.nodes, command, resolve))
        elif node in ("$", r"\("):
            other = _braced(cursor.until("$" if node == "$" else r"\)"), resolve)
        elif node.startswith(PIN) or node[1:].isalpha():
            other = _in_maths(node, cursor, resolve)
        elif node[1:] in tuple("\"'`^~=."):  # an accent
            words += f"{node}{{{spelled(cursor.argument())}}}"
            continue
        else:
            words += _ESCAPED_IN_TEXT.get(node, node)
            continue
        yield (words and f"{command}{{{words}}}") + other
        words = ""
    yield words and f"{command}{{{words}}}"
