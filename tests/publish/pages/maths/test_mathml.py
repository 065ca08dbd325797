"""An author's LaTeX as MathML."""

import re
from html import unescape

import pytest

from theorykit.publish.pages.maths.mathml import formula, typeset, with_changes
from theorykit.publish.pages.maths.rows import display_of
from theorykit.publish.pages.maths.tree import parse, spelled


def shown(markup):
    return re.sub(r"[\s\u2061-\u2064]", "", unescape(re.sub("<[^>]*>", "", markup)))


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        (r"a \not= b \not\!\in c", "a≠b∉c"),
        (r"\text{if $x^2$ or \(y\), a_b \emph{c} \alpha}", "ifx2ory,a_bcα"),
        (r"\mbox{\rm M\"uller}", "Mu\u0308ller"),
        (r"\bm{\mu} \mathds{R} \dotsc", "𝝁ℝ..."),
        (r"\sum_{\substack{i \\ j}}", "∑ij"),
        (r"\mathop{\rm E}\limits_{x} y", "Exy"),
        (r"\small\textcolor[rgb]{1,0,0}{x} \color{mine} y \vspace*{1ex} \nonumber", "xy"),
        (r"(\begin{alignedat}[t]{2} a &= b \\[2pt] &= c \\ \end{alignedat})", "(a=b=c)"),
        (r"\begin{smallmatrix} a \\ [b, c] \end{smallmatrix}", "a[b,c]"),
        (r"\begin{array}{@{}c@{\quad}p{2cm}} a & b \end{array}", "ab"),
        (r"\cancelto{0}{x} \abs{y}", "x0|y|"),
        (r"\unknown{x}", r"\unknownx"),
    ],
)
def test_every_symbol_is_kept_and_layout_is_dropped(latex, symbols):
    markup = typeset(latex)
    assert markup.startswith("<math")
    assert shown(markup) == symbols


@pytest.mark.parametrize("latex", [r"\left( <a", "x^a^b", r"\sqrt" * 1400 + "x", r"\hat" * 9000])
def test_what_cannot_be_converted_is_shown_as_code(latex):
    markup = typeset(latex)
    assert markup.startswith("<code>")
    assert shown(markup) == latex.replace(" ", "")


def test_braces_that_are_nested_too_deep_are_text():
    assert "x" in shown(typeset("{" * 5000 + "x"))


def test_a_long_formula_may_break_after_a_sign_but_not_after_a_minus_that_starts_a_term():
    pieces = re.findall("<math>.*?</math>", typeset("abcdefgh = -ijklmnop + q"))
    assert list(map(shown, pieces)) == ["abcdefgh=", "−ijklmnop+", "q"]


def test_a_mark_stands_above_its_sign_or_is_left_to_the_caller():
    marks = {2: "<u>A</u>", 7: "<u>B</u>"}
    assert "<mo>≤</mo><mtext><u>A</u>" in formula(parse(r"a \le b", marks), marks=marks)
    assert marks == {7: "<u>B</u>"}


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        ("a + 2b = c", "a - 2b = c", [["+"], ["−"]]),
        ("x_2 + 2", "x^2 + 2", [["2"], ["2"]]),
        (r"\frac{a}{b} = c", r"\frac{a}{2b} = c", [[], ["2"]]),
    ],
)
def test_only_the_symbols_that_differ_are_marked(before, after, changed):
    both = with_changes(parse(before), parse(after))
    assert [re.findall('class="changed">([^<]*)', markup) for markup in both] == changed


@pytest.mark.parametrize(
    ("latex", "numbers"),
    [
        ("x", [""]),
        (r"x \label{a}", ["a#"]),
        (r"\begin{equation} x \end{equation}", ["#"]),
        (r"\begin{equation} x \nonumber \end{equation}", [""]),
        (r"\begin{equation*} x \tag{i} \label{a} \end{equation*}", ["ai"]),
        (r"\begin{align} x \label{a} \\ y \notag \\ z \\ \end{align}", ["a#", "", "#"]),
        (r"\begin{equation} \begin{split} x \label{a} \\ y \end{split} \end{equation}", ["", "a#"]),
        (r"\label{a} \begin{aligned} x \tag{i} \\ y \end{aligned}", ["ai", ""]),
        (r"\begin{equation} \begin{cases} x \\ y \end{cases} \end{equation}", ["#"]),
    ],
)
def test_rows_are_numbered_as_in_latex(latex, numbers):
    rows = display_of(parse(latex)).rows
    assert ["".join(x.labels) + spelled(x.tag or ()) + "#" * x.is_numbered for x in rows] == numbers
