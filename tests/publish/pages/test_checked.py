"""The page that `check --format html` prints."""

import json
import re
import shutil
import subprocess
from html import unescape
from html.parser import HTMLParser

import pytest

from theorykit.publish.pages.mathml import to_mathml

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


@pytest.fixture
def page(cli, tmp_path):
    def make(text):
        (tmp_path / "notes.md").write_text(text, "utf-8")
        return cli("check", tmp_path / "notes.md", "--format", "html").out

    return make


def tags_of(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_every_link_is_marked_above_its_sign_by_more_than_colour(page, cli, tmp_path):
    html = page(NOTE)
    marks = re.findall(r'<mover>.*?<mtext><button.*?aria-label="(\w+)".*?>(.+?)<', html)
    results = cli("check", tmp_path / "notes.md", "--format", "json").json["results"]
    assert [verdict for verdict, _ in marks] == [result["verdict"] for result in results]
    assert set(marks) >= {("proved", "&#10003;"), ("suspect", "&#10007;")}
    assert "<dt>proof</dt>" in html
    assert "<dt>counterexample</dt>" in html


def test_the_authors_text_never_becomes_markup_and_nothing_is_loaded(page):
    for tag, attributes in tags_of(page(HOSTILE)):
        assert tag not in ("script", "img", "link", "iframe")
        assert not {"src", "onerror", "onclick", "style"} & attributes.keys()
        assert attributes.get("href", "#").startswith("#")


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\begin{equation}\label{a} x \tag{1}\nonumber\end{equation}", "x"),
        (r"\begin{alignat*}{2} a &= b \\[2pt] &= c \\ \end{alignat*}", "a=b=c"),
        (r"\text{if $x^2$}", "ifx2"),
        (r"\bm{\mu} \mathds{R}", "𝝁ℝ"),
    ],
)
def test_what_the_converter_lacks_is_respelled(latex, shown):
    markup, _ = to_mathml(latex, True, {})
    assert "".join(unescape(re.sub("<[^>]*>", "", markup)).split()) == shown


DRIVER = """<body><iframe src="page.html" width=900 height=700></iframe><script>
onload = () => {
  const page = frames[0].document, mark = page.querySelector("button.flagged");
  const open = () => page.querySelector(":popover-open")?.innerText ?? "";
  const before = open(), box = mark.getBoundingClientRect();
  page.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
  const height = page.querySelector(".display math").getBoundingClientRect().height;
  document.body.innerText = "RESULT" + JSON.stringify([before, open(), height]) + "RESULT";
};
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="there is no Chromium")
def test_in_chromium_the_rows_are_stacked_and_a_click_opens_the_counterexample(page, tmp_path):
    (tmp_path / "page.html").write_text(page(NOTE), "utf-8")
    (tmp_path / "driver.html").write_text(DRIVER)
    options = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom"]
    options += ["--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}"]
    command = ["chromium", *options, (tmp_path / "driver.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    before, after, height = json.loads(unescape(shown.split("RESULT")[1]))
    assert before == ""
    assert "counterexample" in after
    assert height > 70
