# ruff: noqa: E501
"""Which text is mathematics, what its macros stand for, and where it was written."""

import random

import pytest

from tests.notes.sources.outline import blocks_of, formulas, maths_in, outline


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a$ $$b$$ \(c\) \[d\] \\(e\\) \\[f\\] $`g`$ {math}`h` $ i $", "a b c d e f g h i"),
        ("```math\na\n```\n\n~~~{math}\n:label: x\nb\n~~~\n\n:::{math}\nc\n:::", "a b c"),
        ("- item\n\n  $$\n  a\n  $$\n\n1. $b$\n\n    $c$", "a b c"),
        ("> $$\n> a\n> $$\n>\n> > ```math\n> > b\n> > ```", "a b"),
        ("!!! note\n\n    $a$\n\n    ```\n    $no$\n    ```\n\n    $$b$$", "a b"),
        ("````{prf:theorem}\n$a$\n```python\n$no$\n```\n````\n```{r}\n$no$\n```", "a"),
        ("::: {.callout-note}\n$$a$$ {#eq-a}\n:::", "a"),
        ("<details>\n<summary>$a$</summary>\n    $$b$$\n</details>", "a b"),
        ("$$\n\na\n\n$$\n\n$b$", "a b"),
        ("| $a$ | $b$ |\n|---|---|\n| $5 | $c$ |", "a b c"),
        ("# On $a$\n\nOn $b$\n---", "a b"),
        ("`$no$` ``a ` $no$`` <code>$no$</code>\n\n    $no$\n\n<pre>\n$no$\n</pre>", ""),
        ("<!-- $no$\n\n$no$ -->\n{% highlight sh %}\n$no$\n{% endhighlight %}", ""),
        ("---\ntitle: $no$\n---\n$a$", "a"),
        ("---\n\n$a$\n\n---", "a"),
        (r"From $5 to $10, US$20 or \$30; $5-$8; [x](http://a.b/$c=$d)", ""),
        ("It costs $5 if $a$, and 3$ or 4$ more", "a"),
        ("An open $x + 1 here\n\nthen $a$", "a"),
        ("An open $x and then $a$", "a"),
        ("$$ open\n\nand some more prose\n\n$$a$$\n\n$$\nb\n$$", "a b"),
        ("$$\nopen\n\n$$\na\n$$", "a"),
        ("%% $no$ %% $a$\n\n%%\n$no$\n\n$no$\n%%\n\n%%time $b$\n\n5%% $c$", "a b c"),
        ("$$\na (\\#eq:first)\n$$", "a"),
        ("so\n$$\na\n~~~b\n$$\n\n# C\n\n$c$\n\n~~~\n$no$\n~~~", "a~~~b c"),
        ("```{math}\na\n\nb\n```\n\n```math\nc\n\nd\n```", "a b cd"),
        ("```{only} html\n$a$\n```\n\n```{code-cell}\n$no$\n```\n\n:::{code}\n$no$\n:::", "a"),
        ("```{=latex}\n\\[a\\]\n```\n\n```{=typst}\n$no$\n```", "a"),
        ("Term\n\n:   $a$\n\n    $$b$$\n\n[^1]: $c$\n\n    $d$", "a b c d"),
        ('=== "Tab"\n\n    $a$\n\n!!! note\n\n    $b$\n\n\n    $c$', "a b c"),
        ("::: a\n::: b\n$a$\n:::\n$b$\n:::\n\n+++\n$c$", "a b c"),
        ("+++\nt = '$no$'\n+++\n$a$", "a"),
        ("$a\n~~~b$\n\n$c$", "a~~~b c"),
        ("(@) one\n\n    $$a$$\n\nb. two\nmore\n\n    $b$\n\nSo\n\n    $no$", "a b"),
        (
            r"\newenvironment{e}{\begin{align}}{\end{align}} \begin{e}a\end{e} \begin{f}",
            r"\begin{align}a\end{align}",
        ),
        ("a ` tick\n\n$a$ `", "a"),
    ],
)
def test_markdown(text, expected):
    assert [formula.replace(" ", "") for formula in formulas(text, "a.md")] == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a$$b$ $$c$$ \(d\) \[e\] \\[2pt] \$ 50\% $f$ % $no$", "a b c d e f"),
        ("\\begin{verbatim}\n$no$\n\\end{verbatim} \\verb|$no$| \\url{a$b%} $a$", "a"),
        ("\\iffalse $no$ \\fi \\begin{comment}$no$\\end{comment} $a$ \\end{document} $no$", "a"),
        (r"\iffalse \ifx\a\b $no$ \else $no$ \fi $x \iff y$ \else $a$ \fi $b$", "a b"),
        (r"\newif\ifdraft \let\ifdraft\iffalse $a$", "a"),
        ("\\newcommand{\\x}{$no$} \\[\n% a remark\na\n\\]", "a"),
    ],
)
def test_latex(text, expected):
    assert formulas(text, "a.tex") == expected.split()


def test_signs_that_look_like_markdown_stay_in_their_formula():
    text = "$$\na\n=\nb\n- c\n> d\n# e\n$$\nso"
    assert outline(blocks_of(text, "a.md")) == "<$$a = b - c > d # e$$ so>"


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
@pytest.mark.parametrize(
    ("definition", "formula", "expanded"),
    [
        (r"\newcommand{\eps}{\varepsilon}", r"2\eps", r"2\varepsilon"),
        (r"\newcommand{\twice}[1]{\pi#1}", r"\twice{r}", r"\pi r"),
        (r"\newcommand\half{\frac12}", r"x^\half", r"x^\frac12"),
        (r"\newcommand{\p}[2][2]{#2^{#1}}", r"\p{x} = \p[3]y", "x^{2} = y^{3}"),
        (r"\def\f#1#2{\frac{#1}{#2}}", r"\f ab", r"\frac{a}{b}"),
        (r"\DeclareMathOperator*{\err}{err}", r"\err", r"\operatorname{err}"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}\abs[\big]y", "| x || y |"),
        (r"\let\old\pi \renewcommand{\pi}{2\old}", r"\pi", r"2\pi"),
        (r"\def\a{x} \providecommand{\a}{z}", r"\a", "x"),
        ("", r"\newcommand{\b}{y} x = \b", "x = y"),
        (r"\NewDocumentCommand{\p}{O{2} m}{#2^#1}", r"\p{x}+\p[3]{y}", "x^2+y^3"),
        (
            r"\NewDocumentCommand\p{s o}{\IfBooleanT{#1}{-}x\IfValueT{#2}{_#2}}",
            r"\p*\p[i]",
            "-xx_i",
        ),
        (r"\NewDocumentCommand\p{o}{\IfNoValueTF{#1}{a}{b}}", r"\p+\p[]", "a+b"),
        (r"\NewDocumentCommand\p{r()}{#1}", r"\p(f(x))", "f(x)"),
        (r"\NewDocumentCommand\p{e{^}}{#1}", r"\p(x)", r"\unreadablemacro(x)"),
    ],
)
def test_macros(name, definition, formula, expanded):
    assert formulas(f"{definition}\n\n$${formula}$$", name) == [expanded]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"so. {\renewcommand{\a}{y} $\a$} $\a$", "y x"),
        (r"\begin{proof}\def\a{y} $\a$\end{proof} $\a$", "y x"),
        (r"\begingroup\def\a{y} $\a$\endgroup $\a$", "y x"),
        (r"so. {\gdef\a{y}} $\a$ {\global\def\a{z}} $\a$", "y z"),
        (r"\AtBeginDocument{\renewcommand{\a}{y}} $\a$", "y"),
        ("\n{\\renewcommand{\\a}{y} $\\a$} $\\a$", "y x"),
    ],
)
def test_a_definition_ends_with_its_group(text, expected):
    assert formulas(r"\newcommand{\a}{x}" + text, "a.tex") == expected.split()


def test_escapes_that_get_latex_past_markdown_are_undone():
    assert formulas(r"\\( \\frac{x\_1}{2} \\le y \\)", "a.md") == [r"\frac{x_1}{2} \le y"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"2\\,x = 90\\%", r"2 \,x = 90 \%"),
        (r"\\{x\\} \cup \\|y\\|", r"\{x \} \cup \|y \|"),
        (r"a &= b \\|c| &= d \\{e}", r"a &= b \\|c| &= d \\{e}"),
    ],
)
def test_a_doubled_backslash_is_single_where_no_row_can_start(text, expected):
    assert formulas(f"$${text}$$", "a.md") == [expected]


def test_for_jekyll_double_dollars_among_words_are_inline():
    text = "Let $$a$$ be.\n\n$$b$$\n\n$$c$$ is."
    for front, displays in (("---\nlayout: post\n---\n", [0, 1, 0]), ("", [1, 1, 1])):
        assert [maths.display for maths in maths_in(blocks_of(front + text, "a.md"))] == displays


def test_a_macro_may_open_a_display():
    text = r"\def\be{\begin{equation}} \def\ee{\end{equation}} \def\eq#1{\[#1\]} \be a\ee \eq{b}"
    assert formulas(text, "a.tex") == [r"\begin{equation} a\end{equation}", "b"]


@pytest.mark.parametrize(
    "text", ["$x = 1 here", r"\def\a{\a\a} $\a = 1$", "$$" + "x+" * 15_000 + "1$$"], ids=len
)
def test_a_formula_that_cannot_be_expanded_says_why(text):
    [maths] = maths_in(blocks_of(text, "a.md"))
    assert maths.trouble
    assert maths.latex == maths.text


def test_an_offset_is_mapped_back_through_macros_and_quotation_marks():
    text = "$\\def\\sq#1{#1^2 + #1}$\n\n> $$\n> a = \\sq{b}\n> + c\n> $$"
    [maths] = maths_in(blocks_of(text, "a.md"))

    def position(part):
        at = maths.latex.index(part)
        span = maths.span(at, at + len(part))
        replaceable = maths.is_replaceable(at, at + len(part))
        return span.start.line, span.start.column, span.end.column, replaceable

    assert position("c") == (5, 5, 6, True)
    assert position("b^2 + b") == (4, 7, 13, True)
    assert position("2") == (4, 7, 13, False)
    assert position("b") == (4, 11, 12, False)


NOISE = r"""$ $ $$ $$ \( \) \[ \] ` ``` ```math ```{note} ```theorykit :::{math} ::: :::{.proof} > - #
--- === !!! <!-- --> <pre> % %% \begin{align} \end{align} \newcommand \def\a \let\b #1 \a { } & \\
\newcommand{\a}[1]{ \section \verb theorykit: | |---| x = y **Proof.** \begin{tabular} \item [ ]
\end{tabular} \begin{proof} \end{proof} \iffalse \fi \footnote <table> <td> </td> <h2> [!note] ..
math:: :math:`x` \multicolumn \begin{frame} \label \newtheorem{a} \NewDocumentCommand :label:"""


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.rst"])
def test_in_noise_every_formula_is_where_it_says(name):
    rng, words, found = random.Random(3), NOISE.split(), 0
    gaps = ["", " ", " ", "\n", "\n\n", "\n    ", "\t"]
    for _ in range(200 if name == "a.rst" else 1500):
        text = "".join(rng.choice(words) + rng.choice(gaps) for _ in range(rng.randint(1, 40)))
        for maths in maths_in(blocks_of(text, name)):
            found += 1
            written = (text + "\n")[maths.start :]
            assert all(a in (b, " ") for a, b in zip(maths.text, written, strict=False)), text
    assert found > 10
