"""The markup of the page that `check --format html` prints."""

import re
from html import unescape
from html.parser import HTMLParser

NOTE = r"""# Sums

$\def\two{2}$ $$
\begin{aligned}
T &:= \two(x + 1) \\
&= 2x + 3 \\
&= 2 + 2x = 2 + x + x
\end{aligned}
$$

So $\unknown{u} \le \mathsf{v}$.
"""
HOSTILE = r"""# <img src=x onerror=alert(1)> &lt;script&gt;

$$\text{<script>alert(1)</script>} = \href{javascript:alert(1)}{1} \style{x"onclick="y}{z}$$
$\text{&lt;script&gt;} = \color{"><script>}{x}$ and $\begin{matrix}<script> = $
"""


def tags_of(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def text_of(html):
    main = re.sub("<aside.*?</aside>", "", html.partition("<main>")[2], flags=re.S)
    return " ".join(unescape(re.sub("<[^>]*>", "", main)).split())


def test_every_step_is_marked_above_its_sign_by_more_than_colour(page, cli):
    html = page(a_md=NOTE)
    marks = re.findall(r'<mover>.*?<mtext><a.*?aria-label="(\w+)".*?>(.+?)<', html)
    results = cli("check", "a.md", "--format", "json").json["results"]
    marked = [one for one in results if one["kind"] == "step" or one["line"] < 10]
    assert [verdict for verdict, _ in marks] == [result["verdict"] for result in marked]
    assert set(marks) >= {("proved", "&#10003;"), ("suspect", "&#10007;")}


def test_a_panel_typesets_the_step_its_fix_and_its_proof_without_private_macros(page):
    html = page(a_md=NOTE)
    flagged = re.search('<aside class="panel flagged.*?</aside>', html, re.S)[0]
    assert re.findall('class="changed">([^<]*)', flagged) == ["3", "2"]
    assert "two" not in flagged.partition("read as")[0]
    assert re.search("<dt>proof</dt><dd>(?:(?!</dd>).)*<math", html)


def test_the_authors_text_never_becomes_markup_and_nothing_is_loaded(page):
    html = page(a_md=HOSTILE)
    for tag, attributes in tags_of(html):
        assert tag not in ("script", "img", "link", "iframe")
        assert not {"src", "onerror", "onclick"} & attributes.keys()
        assert attributes.get("href", "#").startswith("#")
    assert re.findall(r"url\((.{5})", html) == ["data:"]


BOOK = r"""\documentclass{book}
\newtheorem{lemma}{Lemma}[chapter]
\begin{document}
\chapter{One} \begin{equation} a \end{equation}
\chapter{Two} By Lemma~\ref{l}, \eqref{b}, (\ref{c}) and \ref{gone}, as M\"uller \cite{m} says.
\begin{lemma}\label{l} \begin{align} b \label{b} \\ c \tag{ii} \label{c} \end{align} \end{lemma}
\begin{enumerate} \item Let $x > 0$.
\item Hence \[ \sqrt{x^2} \overset{\eqref{b}}{=} x \] \end{enumerate}
\end{document}
"""


def test_equations_theorems_and_items_have_their_numbers_and_references_show_them(page):
    text = text_of(page(a_tex=BOOK))
    for expected in ("a(1.1)", "Lemma 2.1, (2.1), (ii) and [gone]", "b(2.1)c(ii)", "Müller [m]"):
        assert expected in text
    assert re.search(r"1\. ?Let.*2\. ?Hence.*=\(2\.1\)", text)


def test_every_link_has_one_target(page):
    tags = [attributes for _, attributes in tags_of(page(a_tex=BOOK, b_md=NOTE, c_md=NOTE))]
    ids = [attributes["id"] for attributes in tags if "id" in attributes]
    links = {attributes["href"][1:] for attributes in tags if "href" in attributes}
    assert len(ids) == len(set(ids))
    assert links <= set(ids)
    assert {"file-1", "file-3", "file-1-label-1", "file-1-line-1"} <= links


def test_the_inputs_of_a_document_are_listed_with_their_counts(page):
    html = page(main_tex=r"$1 < 2$ \par \input{one} \par $2 < 3$", one_tex=r"\[ 2 + 2 = 5 \]")
    rows = re.findall(r">(\w+\.tex)</a></td><td>(\d)</td><td>(\d)</td>", html)
    assert rows == [("main.tex", "2", "0"), ("one.tex", "0", "1")]


def test_a_file_with_a_faulty_directive_is_said_to_be_unchecked(page):
    faulty = "<!-- theorykit: asume x > 0 -->\n$1 < 2$"
    assert "nothing was checked" in page(a_md=faulty)
    both = page(a_md=faulty, b_md="$1 < 2$")
    assert re.search(r"a\.md</a></td><td[^>]*>not checked", both)
    assert "did you mean 'assume'" in text_of(both)
