# ruff: noqa: E501
"""The tree of blocks that each format gives."""

import json

import pytest

from tests.notes.sources.outline import blocks_of, maths_in, outline
from theorykit.notes.sources.blocks import Group, sections_at

MARKDOWN = [
    (
        "# A $x$\n\nb\n\n## C {#c}\nd\n\nE\n===",
        "section'A $x$'(<b> section#c'C'(<d>)) section'E'()",
    ),
    ("- $a$\n- b\n  1. c\n\nd", "item(<$a$>) item(<b> item(<c>)) <d>"),
    ("> a\n> *b* [c](http://d)\n\ne", "quote(<a b c>) <e>"),
    ("We get\n\n$$a$$\n\nwhere b.\n\n$$c$$\n\nThen", "<We get$$a$$ where b.> <$$c$$> <Then>"),
    (
        "**Theorem:** a\n\nB\n**Proof.** c ∎\n\nd",
        "theorem(<a> <B>) proof(<c ∎>) <d>",
    ),
    ("**Lemma 2.1 (Markov)** Let $x$", "theorem'Markov'(<Let $x$>)"),
    ("Theorem 2 shows it.\n\nExamples abound.", "<Theorem 2 shows it.> <Examples abound.>"),
    ("> **Theorem.** a\n\n*Proof.* b\n# C", "theorem(<a>) proof(<b>) section'C'()"),
    ("## Proof\na", "proof'Proof'(<a>)"),
    (
        "::: {#thm-a}\n## T\nb\n:::\n\n::: {.proof}\nc\n:::\nd",
        "theorem#thm-a(section'T'(<b>)) proof(<c>) <d>",
    ),
    ('::: {.lemma #a name="T $x$"}\nb\n:::', "theorem#a'T $x$'(<b>)"),
    ("```{prf:theorem} T\n:label: a\n\n$b$\n```\nc", "theorem#a'T'(<$b$>) <c>"),
    (":::{prf:example}\n- b\n:::", "example(item(<b>))"),
    ('```{theorem, label="a", name="T"}\nb\n```', "theorem#a'T'(<b>)"),
    ('!!! example "T"\n\n    a\n\nb', "example'T'(<a>) <b>"),
    ("> [!theorem] T\n> a\n\nb", "theorem'T'(<a>) <b>"),
    (
        "| | P | N |\n|-|:-|-|\n| $|a|$ | 1 | $2$ |\nb",
        "table(<> <P> <N> / <$|a|$> <1> <$2$>) <b>",
    ),
    ("a\n\n\tP\tN\nGT P\t4\t0\n\nb", "<a> table(<> <P> <N> / <GT P> <4> <0>) <b>"),
    ("<table><tr><td>a</td><td>$b$</td></tr></table>", "table(<a> <$b$>)"),
    ("a <!-- theorykit: skip --> $b$ <!-- c -->", "<a !theorykit: skip! $b$>"),
    ("%% theorykit: skip %%", "<!theorykit: skip!>"),
    ("```theorykit\ngiven x > 0\n\n prove x >= 0\n```", "fence(2:1 given x > 0; 4:2 prove x >= 0)"),
    (":::{theorykit}\nshow tpr\n:::", "fence(2:1 show tpr)"),
    ("$$a$$ {#eq-a}\n\n```{math}\n:label: b\nc\n```", "<$$a$$#eq-a> <$$c$$#b>"),
    (r"$$a (\#eq:x)$$", "<$$a$$#eq:x>"),
    (r"\eqref{a} $\eqref{b}$ @eq-c \@ref(eq:d) {eq}`e`", "<@a @b @eq-c @eq:d @e>"),
]
LATEX = [
    (
        r"\section{A $x$}\label{a} b \subsection*{C} d \section{E}",
        "section#a'A $x$'(<b> section'C'(<d>)) section'E'()",
    ),
    (
        r"\newtheorem{t}{Main Lemma}[section] \begin{t}[T]\label{a} b \end{t}\begin{proof}c\end{proof}",
        "theorem#a'T'(<b>) proof(<c>)",
    ),
    (r"\declaretheorem[name=Example]{e}\begin{e}a\end{e}", "example(<a>)"),
    (
        r"\begin{frame}[t]{T}\begin{itemize}\item<2-> a \begin{enumerate}\item b\end{enumerate}"
        r"\item c\end{itemize} d\end{frame}",
        "frame'T'(item(<a> item(<b>)) item(<c>) <d>)",
    ),
    (
        r"\begin{frame}\frametitle{T}\begin{block}{Lemma}a\end{block}",
        "frame'T'(theorem'Lemma'(<a>))",
    ),
    ("a\n\\textbf{Proof:} b \\qed\n\nc", "<a> proof(<b ∎>) <c>"),
    (r"\goals{\item a} \begin{frame}b\end{frame}", "item(<a>) frame(<b>)"),
    (r"Theorem~\ref{a} says", "<Theorem @a says>"),
    (r"\def\iid{i.i.d.\xspace} ``a''~\emph{b}\cite[2]{c} \iid, 5\%", "<“a” b@c, 2 i.i.d., 5%>"),
    (r"a\footnote{b $c$} d", "<a (b $c$) d>"),
    (
        r"\begin{tabular}{c|c}\hline & \multicolumn{2}{c}{P} \\ a & $1$ & 2 \\ \hline\end{tabular}",
        "table(<> <P> <> / <a> <$1$> <2>)",
    ),
    ("\\[ a % theorykit: skip\n\\] % b", "<!theorykit: skip!$$a$$>"),
    ("a \\end{document}\n% theorykit: skip", "<a>"),
    (r"M\"uller, Gau\ss ian, \c{c}a", "<Müller, Gaußian, ça>"),
    (
        "\\documentclass{a}\\style{\\section}{b $c$}\\title{D $e$}% theorykit: skip\n\\begin{document}f",
        "<D $e$> <!theorykit: skip!> <f>",
    ),
    (
        r"\newenvironment{proof}{\textbf{Proof.}}{$\square$}\begin{proof}[T]a\end{proof}",
        "proof'T'(<a>)",
    ),
    (
        r"\newenvironment{mine}[1]{\begin{lemma}[#1]}{\end{lemma}}\begin{mine}{T}a\end{mine} b",
        "theorem'T'(<a>) <b>",
    ),
    (r"\renewcommand{\section}{\@startsection{section}{1}}\section{A}", "section'A'()"),
    (r"\def\mark#1{\@bsphack\write\@auxout{#1}}\mark{a} b", "<a b>"),
    (r"\ifxetex a\else b\fi c", "remark(<a>) remark(<b>) <c>"),
    ("\\def\\hide#1{}\\hide{% theorykit: skip\n}\\iffalse % theorykit: skip\n\\fi a", "<a>"),
    ("\\section % theorykit: skip\n{A}", "section'A!theorykit: skip!'()"),
]
RST = [
    (".. math:: a\n   + b\n   :label: c", "<$$a + b$$#c>"),
    (".. default-role:: math\n\n.. prf:lemma::\n\n   `a`", "theorem(<$a$>)"),
    ("A\n=\n\nb :math:`c` ``:math:`c```\n\nD\n-\n", "section'A'(<b $c$ `:math:`c``> section'D'())"),
    ("So\n\n.. math::\n   :label: a\n\n   b\n   = c\n\nby :eq:`a`", "<So$$b = c$$#aby @a>"),
    (".. math:: a\n\n- b\n- :math:`c`", "<$$a$$> item(<b>) item(<$c$>)"),
    (".. prf:theorem:: T\n   :label: a\n\n   :math:`b`\n\nc", "theorem#a'T'(<$b$>) <c>"),
    (".. theorykit: assume x > 0\n\n.. code-block:: tex\n\n   a", "<!theorykit: assume x > 0!>"),
    (".. theorykit::\n\n   prove 1 = 1", "fence(3:4 prove 1 = 1)"),
    ("= =========\na :math:`b`\nc :math:`b`\n= =========", "table(<a> <$b$> / <c> <$b$>)"),
]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (name, *case)
        for name, cases in (("a.md", MARKDOWN), ("a.tex", LATEX), ("a.rst", RST))
        for case in cases
    ],
)
def test_the_tree(name, text, expected):
    assert outline(blocks_of(text, name)) == expected


def test_a_formula_in_rst_is_not_confused_with_its_copy_in_code():
    text = "::\n\n   :math:`a = b`\n\nSo :math:`a = b`."
    [maths] = maths_in(blocks_of(text, "a.rst"))
    assert (maths.place.line, maths.place.column) == (5, 11)


def test_a_role_stays_in_its_file():
    assert outline(blocks_of(".. role:: m(math)\n\n:m:`a`", "a.rst")) == "<$a$>"
    assert maths_in(blocks_of(":m:`a`", "b.rst")) == []


def test_groups_are_numbered_as_latex_numbers_them():
    def numbers(blocks):
        groups = [block for block in blocks if isinstance(block, Group)]
        return [number for x in groups for number in (x.number, *numbers(x.blocks))]

    text = r"""\newtheorem{thm}{Theorem}[section] \newtheorem{lem}[thm]{Lemma} \newtheorem*{rem}{Remark}
    \section{A} \begin{thm}\end{thm} \begin{lem}\end{lem} \begin{rem}\end{rem} \section*{B}
    \section{C} \begin{lem}\end{lem} \appendix \section{D} \subsection{E}
    \begin{enumerate} \item \begin{enumerate} \item \end{enumerate} \item[(x)] \item \end{enumerate}"""
    expected = ["1", "1.1", "1.2", "", "", "2", "2.1", "A", "A.1", "1.", "(a)", "(x)", "2."]
    assert numbers(blocks_of(text, "a.tex")) == expected
    assert numbers(blocks_of("3. a\n4. b\n\n- c", "a.md")) == ["3.", "4.", ""]


def test_the_sections_at_a_line_are_those_around_it():
    blocks = blocks_of("a\n# B\n# C\nc\n## D\n## E\ne\n## F\n# G", "a.md")
    kept = sections_at(blocks, "a.md", range(7, 8))
    assert outline(kept) == "<a> section'C'(<c> section'E'(<e>))"


def test_a_notebook_is_one_tree_whose_places_name_the_cell():
    cells = [("markdown", "# A"), ("code", "$no$"), ("markdown", "- b\n- $c$")]
    text = json.dumps({"cells": [{"cell_type": kind, "source": s} for kind, s in cells]})
    blocks = blocks_of(text, "a.ipynb")
    assert outline(blocks) == "section'A'(item(<b>) item(<$c$>))"
    assert str(maths_in(blocks)[0].place) == "a.ipynb:cell 3:2"


@pytest.mark.parametrize(
    ("name", "text"), [("a.tex", r"\begin{proof}"), ("a.md", "> "), ("a.md", "::: proof\n")]
)
def test_nesting_of_any_depth_is_read(name, text):
    assert len(maths_in(blocks_of(text * 3000 + "$x$", name))) == 1
