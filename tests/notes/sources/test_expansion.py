# ruff: noqa: E501
"""TeX is expanded as TeX expands it."""

import random
from pathlib import Path

import pytest

from tests.notes.sources.outline import blocks_of, formulas, maths_in
from theorykit.errors import LimitError
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings


def squeezed(text, name="a.tex"):
    return " ".join(formula.replace(" ", "") for formula in formulas(text, name))


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
@pytest.mark.parametrize(
    ("definitions", "formula", "expanded"),
    [
        (r"\def\a{n+1}", r"\frac1\a + \frac\a\a", r"\frac1{n+1}+\frac{n+1}{n+1}"),
        (r"\def\a{25}", r"\sqrt\a + \sqrt[3]\a + \hat\a", r"\sqrt{25}+\sqrt[3]{25}+\hat{25}"),
        (r"\def\a{n+1}\def\b{\a}\newcommand\c[1][2]{n+#1}", r"\frac\b\c", r"\frac{n+1}{n+2}"),
        (r"\def\b{\mathbf}\def\v#1{\vec#1}", r"\hat\b x+\hat\v y", r"\hat\mathbfx+\hat\vecy"),
        ("", r"\scalebox{2}{\(a\)} = \fbox{\ensuremath{b}}", "a=b"),
        ("", r"a\pause\alert<2>{+b}\uncover<3->{=c}", "a+b=c"),
        ("", r"\begin{empheq}{alignat=2}a\end{empheq}", r"\begin{alignat}{1}a\end{alignat}"),
        (r"\def\a{n+1}", r"x^\a", "x^n+1"),
        (r"\def\a{n+1}\def\f#1{\frac1#1}", r"\f\a + \f{ab}", r"\frac1{n+1}+\frac1ab"),
        (r"\def\p(#1,#2){#2-#1}", r"\p(ab,{c,d})", "c,d-ab"),
        (r"\def\a#1{\def\b##1{#1+##1}}", r"\a x\b y", "x+y"),
        (r"\def\a{x}\edef\b{\a\noexpand\a}\def\a{y}", r"\b", "xy"),
        (r"\def\a{bc}\def\f#1#2{#2-#1}", r"\expandafter\f\a", "c-b"),
        (r"\providecommand\ln{\log_2}\providecommand\R{r}", r"\ln\R", r"\ln" + "r"),
        (r"\newcommand\f[1][]{f\ifx&#1&\else_#1\fi}", r"\f+\f[i]", "f+f_i"),
        (r"\newcommand\f[1]{\if\relax\detokenize{#1}\relax0\else#1\fi}", r"\f{}\f\nu", r"0\nu"),
        (r"\newcommand\f[1]{\ifx\relax#1\relax0\else#1\fi}", r"\f{}\f\odot", r"0\odot"),
        (r"\newcommand\f[1][]{\ifthenelse{\equal{#1}{}}{a}{b}}", r"\f\f[i]", "ab"),
        (r"\def\f{\@ifstar{a}{b}}", r"\f*+\f", "a+b"),
        (r"\def\f#1{\ifcase#1 a\or b\else c\fi}", r"\f0\f1\f7", "abc"),
        (r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1,#2}", r"\ip*{a}{b}", "(a,b)"),
        (r"\def\x{\ensuremath{a+b}}", r"2\x", "2a+b"),
        (r"\def\x{\mbox{\boldmath $x$}}", r"\x", r"\boldsymbol{x}"),
        (r"\def\tr{\qopname\relax n{tr}}", r"\tr", r"\operatorname{tr}"),
        (r"\newenvironment{p}[1]{#1(}{)}", r"\begin{p}{f}x\end{p}", "f(x)"),
        ("", r"\MoveEqLeft[3] a \Aboxed{b &= c} \IEEEnonumber*", r"ab&=c\nonumber"),
        ("", r"\resizebox{.9\hsize}{!}{$a = b$}", "a=b"),
        ("", r"\begin{empheq}[box=\fbox]{align*}a\end{empheq}", r"\begin{align*}a\end{align*}"),
    ],
)
def test_a_formula_is_expanded(name, definitions, formula, expanded):
    assert squeezed(f"{definitions}\n\n\\[{formula}\\]", name) == expanded


@pytest.mark.parametrize(
    "text",
    [
        r"\if0 $no$ \fi $a$",
        r"\def\blind{1}\if1\blind $a$\else $no$\fi",
        r"\def\draft{10}\ifnum\draft>9 $a$\else $no$\fi",
        r"\newif\ifold \ifold $no$ \iftrue\else\fi \else $a$\fi",
        r"\newif\ifnew {\global\newtrue} \unless\ifnew $no$\else $a$\fi",
        r"\newif\ifnew\newtrue \ifnew\def\x{a}\else\def\x{no}\fi $\x$",
        r"\newtoggle{t}\toggletrue{t}\iftoggle{t}{$a$}{$no$}",
        r"\newboolean{b}\setboolean{b}{false}\ifthenelse{\not\boolean{b}}{$a$}{$no$}",
        r"\ifdefined\full $no$\else $a$\fi",
        r"\expandafter\ifx\csname full\endcsname\relax $a$\else $no$\fi",
        r"\ifx\loaded\undefined\else\expandafter\endinput\fi" + "\n$a$",
        r"\newif\ifshort \ifshort\end{document}\fi $a$",
        r"\ifxetex\endinput\fi" + "\n$a$",
        r"\let\show\iffalse $a$ \show $no$ \fi",
        r"\expandafter\let\csname ifdraft\endcsname\iffalse $a$ \ifdraft $no$\fi",
        r"\iffalse $a$",
        "\\endinput $a$\n$no$",
        r"\newcommand\ignore[1]{}\ignore{$no$}$a$",
        r"\long\def\cut#1\endcut{}\cut $no$ \endcut $a$",
        r"\excludecomment{answer}\begin{answer}{$no$\end{answer}$a$",
        r"\newenvironment{solution}{\comment}{\endcomment}\begin{solution}$no$\end{solution}$a$",
        r"\NewEnviron{proof}{}\begin{proof}$no$\end{proof}$a$",
        r"\NewEnviron{m}{\[\BODY\]}\begin{m}a\end{m}",
        r"\NewDocumentEnvironment{m}{+b}{\[#1}{\]}\begin{m}a\end{m}",
        r"\def\x{a}\newenvironment{e}{\def\x{no}}{}\begin{e}\end{e}$\x$",
        r"\def\x{no}\newenvironment{example}{\def\x{a}}{}\begin{example}$\x$\end{example}",
        r"\def\x{a}$\def\x{no}$ $\x$",
        r"\def\x{\ensuremath a}\x",
        r"\def\m{\[}\def\endm{\]}\begin{m}a\end{m}",
        r"\foreach\x in {a,b}{\expandafter\xdef\csname v\x\endcsname{\x}}$\va$",
        r"\def\make#1{\csdef{v#1}{#1}}\forcsvlist\make{b, a}$\va$",
        r"\replaced{$a$}{$no$}",
        r"\def\m#1\endm{\[#1\]}\m a\endm",
        r"\def\each#1{\ifx\each#1\else\@namedef{v#1}{#1}\expandafter\each\fi}\each abc\each $\va$",
        "\\begin{verbatim}5% $no$\\end{verbatim}\n$a$",
    ],
)
def test_only_what_is_typeset_is_read(text):
    assert squeezed(text) == "a"


def test_an_environment_may_stand_for_a_display():
    text = r"\newenvironment{al}{\align}{\endalign}\begin{al}a\end{al}"
    assert squeezed(text) == r"\begin{align}a\end{align}"


def test_what_depends_on_an_undecided_test_is_not_guessed():
    text = r"\ifxetex\def\x{1}\else\def\x{2}\fi $\x$ $\ifdim\hsize>1pt a\else b\fi$"
    macro, formula = maths_in(blocks_of(text, "a.tex"))
    assert macro.latex == r"\unreadablemacro"
    assert r"depends on \ifdim" in formula.trouble


def test_a_value_that_is_not_followed_is_unreadable():
    text = r"\def\x{1}\foreach\x in {2,3}{$\x$} $\x$ \pgfmathsetmacro\x{4} $\x$"
    assert squeezed(text) == r"\unreadablemacro 1 \unreadablemacro"


def test_siunitx_has_its_own_qty_unless_physics_is_loaded():
    assert squeezed(r"\usepackage{siunitx}$\qty$") == r"\SI"
    assert squeezed(r"\usepackage{physics,siunitx}$\qty$") == r"\qty"


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("$x\n\n$a$", 1),
        ("\\[x\n\nand then some words\n\n\\[a\\]", 1),
        ("\\begin{align}x\n\n\\section{S}$a$", 1),
        (r"\def\f#1{#1}$\f{x$ $a$", 1),
        (r"\def\f#1{\f{#1#1}}$\f x$ $a$", 1),
        (r"\def\f{\csname\f}$\f$ $a$", 1),
    ],
)
def test_a_broken_formula_spoils_no_other(text, unread):
    *broken, last = maths_in(blocks_of(text, "a.tex"))
    assert [bool(maths.trouble) for maths in broken] == [True] * unread
    assert (last.latex, last.trouble) == ("a", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [(r"\def\a{\a\a}\a", "past the limit"), (r"\begin{comment} $x$", "never closed")],
)
def test_text_that_cannot_be_read_is_a_warning(text, said):
    [warning] = load(text, Path("a.tex"), Settings(Path.cwd())).warnings
    assert said in warning


def test_the_work_on_a_file_is_limited():
    [error] = load(r"\label{" * 3000, Path("a.tex"), Settings(Path.cwd())).errors
    assert "a.tex:1: its macros expand past the limit" in error


def test_an_argument_keeps_its_place_and_a_body_has_that_of_the_call():
    text = "\\newcommand\\step[1]{\\[#1 = 2\\]}\nSo \\step{one + y}."
    [maths] = maths_in(blocks_of(text, "a.tex"))
    assert (maths.latex, maths.written(6, 7), maths.span(6, 7).start.column) == (
        "one + y = 2",
        "y",
        16,
    )
    assert maths.is_replaceable(6, 7) and not maths.is_replaceable(10, 11)


NOISE = r"""\def \edef \let \newcommand \newenvironment \NewEnviron \NewDocumentCommand \newif \global
\DeclarePairedDelimiterX \DeclarePairedDelimiterXPP \a \a \b \ifa \atrue { { } } [ ] #1 ## 1 2 = < * o m
\if \ifx \ifnum \ifcase \iffalse \unless \else \or \fi \ifthenelse \equal \@ifstar \@ifnextchar \csname
\endcsname \expandafter \noexpand \unexpanded \begin \end \begin{a} \end{a} \begin{comment} $ $ \[ \]
\frac \sqrt \mbox \ensuremath \input \usepackage \newtheorem \item \cite \" \section words \\ % \par"""


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_noise_is_read_or_refused(name, tmp_path):
    rng, words, found = random.Random(5), NOISE.split(), 0
    for _ in range(1500):
        text = "".join(rng.choice(words) + rng.choice(["", "", " ", "\n"]) for _ in range(25))
        try:
            document = load(text, tmp_path / name, Settings(tmp_path))
        except LimitError:
            continue
        for maths in maths_in(document.blocks):
            found += 1
            assert all(0 <= piece.start <= piece.stop <= len(maths.text) for piece in maths.pieces)
    assert found > 100
