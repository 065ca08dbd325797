"""Where a link stands, how it is quoted, and what is listed when it cannot be read."""

import pytest


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize("env", ["align", "align*", "eqnarray", "gather", "multline", "equation"])
def test_a_link_is_on_the_line_of_its_sign(check, name, env):
    text = f"text\n\\begin{{{env}}}\n2x\n&= x\n+ x \\\\\n&\\le\n2x + 1\n\\end{{{env}}}"
    found = [(f.line, f.source, f.verdict) for f in check(text, name)]
    assert found == [(4, "2x = x + x", "proved"), (6, r"x + x \le 2x + 1", "proved")]


@pytest.mark.parametrize(
    "text",
    [
        "An open $x = 1 here",
        r"$$x \le (1$$",
        r"$$(x \le 1$$",
        r"$$\begin{cases} x = 1 \\ y = 2 \end{cases}$$",
        r"$x \sim D$",
        r"$x \le \unknown$",
        r"\def\a{\a\a} $\a = 1$",
        "$$" + "(" * 10_000 + "= 1$$",
        "$$1 = " + "x+" * 30_000 + "1$$",
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_is_listed(outcomes, text):
    assert outcomes(text) == "s"


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize(
    ("definition", "formula", "read_as"),
    [
        (r"\newcommand{\eps}{\varepsilon}", r"2\eps \le x^\eps", "2*epsilon <= x^epsilon"),
        (r"\newcommand\half{\frac12}", r"y = x^\half", "y = x^(1/2)"),
        (r"\newcommand{\p}[2][2]{#2^{#1}}", r"\p{x} = \p[3]y", "x^2 = y^3"),
        (r"\def\f#1#2{\frac{#1}{#2}}", r"\f ab = c", "a/b = c"),
        (r"\DeclareMathOperator{\err}{err}", r"\err(h) = \err", "err(h) = err"),
        (r"\DeclareMathOperator*{\E}{\mathbb{E}}", r"\E[X] = 1", "E[X] = 1"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{x} = y", "abs(x) = y"),
        (r"\let\old\epsilon \renewcommand{\epsilon}{2\old}", r"\epsilon = y", "2*epsilon = y"),
        (r"\def\a{x} \providecommand{\a}{z}", r"\a = y", "x = y"),
        (r"\newcommand{\a}{x}", r"\newcommand{\b}{y} \a = \b", "x = y"),
    ],
)
def test_macros(check, name, definition, formula, read_as):
    assert [f.read_as for f in check(f"{definition}\n\n$${formula}$$", name)] == [read_as]


def test_a_macro_may_open_a_display(outcomes):
    text = r"""\newcommand{\be}{\begin{equation}} \def\ee{\end{equation}}
    \newcommand{\eq}[1]{\begin{align}#1\end{align}}
    \be x + x = 2x \ee and \eq{ x^2 &\ge 0 }"""
    assert outcomes(text, "notes.tex") == "pp"


def test_escapes_that_get_latex_past_markdown_are_undone(check):
    (finding,) = check(r"\\( \\frac{x\_1}{2} \\le y \\)")
    assert finding.read_as == "x_1/2 <= y"


@pytest.mark.parametrize(
    ("condition", "read_as"),
    [
        (r"n = 1, 2, 3, \ldots", "n in Z and n >= 1"),
        ("m, n > 0", "m > 0 and n > 0"),
        (r"n \in (0, 1)", "0 < n and n < 1"),
    ],
)
def test_a_trailing_condition_is_listed_once(check, condition, read_as):
    _, *conditions = check(rf"$$n + n = 2n \quad \text{{for all }} {condition}$$")
    assert [(f.source, f.read_as) for f in conditions] == [(condition, read_as)]
