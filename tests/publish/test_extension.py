"""The Markdown extension, on single pages."""

import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest
from markdown import Markdown, markdown

from theorykit import TheorykitError
from theorykit.prover.explaining.document import Line
from theorykit.publish.pages.elements import element
from theorykit.publish.pages.fence import Passage

TPR = r'<div class="arithmatex">\[TPR = \frac{TP}{TP + FN}\]</div>'
COMPANIONS = [
    [],
    ["fenced_code", "smarty", "attr_list", "tables"],
    ["pymdownx.superfences", "pymdownx.arithmatex", "md_in_html"],
]


def fence(*lines):
    return "\n".join(["```theorykit", *lines, "```"])


def render(text, others=(), **options):
    return markdown(
        text, extensions=["theorykit", *others], extension_configs={"theorykit": options}
    )


def indented(text, margin):
    return "\n".join(margin + line for line in text.splitlines())


def words(html):
    return "".join(fromstring(f"<body>{html}</body>").itertext())


def test_importing_the_package_does_not_load_the_extension():
    code = "import sys, theorykit; sys.exit(any(m in sys.modules for m in ('markdown', 'numpy')))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("others", COMPANIONS)
@pytest.mark.parametrize(
    ("page", "parent"),
    [
        ("before\n" + fence("show tpr") + "\nafter", "."),
        ("~~~~ {.theorykit}\n# a comment\n\nshow\ttpr\n~~~~  ", "."),
        (fence("show tpr").replace("\n", "\r\n"), "."),
        ("- item\n\n" + indented(fence("show tpr"), "    "), "ul/li"),
        ("1. " + indented(fence("show tpr"), "   ").lstrip(), "ol/li"),
        (indented(fence("", "show tpr"), "> "), "blockquote"),
        ("!!! note\n" + indented(fence("show tpr"), "    "), "div"),
        ("    ``` is never closed\n\n" + fence("show tpr"), "."),
        ("```python\nx\n```\n" + fence("show tpr"), "."),
    ],
)
def test_a_fence_is_found_wherever_a_block_may_stand(page, parent, others):
    html = render(page, [*others, "admonition"])
    assert html.count(TPR) == 1
    path = f"{parent}/div[@class='theorykit theorykit-formula']"
    assert fromstring(f"<body>{html}</body>").find(path) is not None


def test_a_fence_is_found_when_superfences_preserves_tabs():
    options = {"pymdownx.superfences": {"preserve_tabs": True}}
    assert TPR in markdown(
        fence("show tpr"), extensions=["theorykit", *options], extension_configs=options
    )


@pytest.mark.parametrize("others", COMPANIONS[1:])
@pytest.mark.parametrize(
    "wrap", ["````\n{}\n````".format, "~~~\n{}\n~~~".format, lambda x: indented(x, "    ")]
)
def test_a_fence_that_is_quoted_as_code_stays_code(wrap, others):
    source = fence("prove 1 < 0 & <b>")
    assert words(render(wrap(source), others)).strip() == source


def test_a_fence_in_a_comment_is_left_alone():
    assert "prove 1 = 2" in render(f"<!--\n{fence('prove 1 = 2')}\n-->")


def test_a_proof_folds_under_its_statement():
    html = render(fence("given x > 0, y > 0", "given x < y", r"prove \frac{1}{y} < \frac{1}{x}"))
    lead, claim, proof = fromstring(html)
    assert "".join(lead.itertext()) == r"Proved. Given \(x > 0\), \(y > 0\) and \(x < y\):"
    assert claim.text == r"\[\frac{1}{y} < \frac{1}{x}\]"
    assert (proof.tag, proof[0].text) == ("details", "Proof")
    assert proof.findall("ul/li")


def test_solving_shows_its_steps():
    box = fromstring(render(fence("given a > 0", "solve a*n + 1 >= 3 for n")))
    assert box[1].text.startswith(r"\[a n + 1 \ge 3 \quad\iff\quad n \ge")
    assert len(box.findall("ul/li")) >= 2


def test_a_sufficient_answer_is_not_shown_as_an_equivalent_one():
    text = words(render(fence("given n > 0", "solve n >= 10*ln(n) + 5 for n")))
    assert "sufficient condition only" in text
    assert r"\quad\impliedby\quad" in text


def test_a_refutation_has_its_counterexample_and_one_repair():
    alone = words(render(fence("refute x^2 > 0")))
    assert all(part in alone for part in ("False.", r"\(x = 0\)", "Repaired.", r"x^{2} \ge 0"))
    assert "Repaired." not in render(fence("refute x^2 > 0", "prove x^2 + 1 > 0"))
    assert "Not always defined." in render(fence("refute x/x = 1"))


def test_a_function_is_shown_and_worked_out(tmp_path):
    (tmp_path / "m.py").write_text("def odds(p):\n    return p / (1 - p)\n")
    html = render(fence(f"show {tmp_path}/m.py:odds as omega at p = 0.75"))
    assert r"\omega = \frac{p}{1 - p} = \frac{0.75}{1 - 0.75} = 3" in html


def test_a_bound_is_shown_with_its_hypotheses():
    assert r"\(0 < \varepsilon < 1\)" in words(render(fence("show finite_bound")))


@pytest.mark.parametrize("others", COMPANIONS[::2])
@pytest.mark.parametrize(
    ("page", "message"),
    [
        (fence("prove x^2 > 0"), r"(?s)`prove x\^2 > 0`: the claim is not proved.*x = 0"),
        (fence("prove x/x = 1"), "undefined"),
        (fence("given x < 0, x > 0", "prove x = 1"), "vacuous"),
        (fence("refute x^2 >= 0"), "is not refuted"),
        (fence("given x > 0", "prove x >= 0") + "\n" + fence("prove x >= 0"), "not proved"),
        (fence("prove 1 < 2", "given x > 0"), "no claim follows"),
        (fence("show recal"), "did you mean tpr"),
        (fence("show TPR = 1"), "use `prove`"),
        (fence("show tpr at TP = 0, FN = 0"), "undefined"),
        (fence("solve x > 1"), "name the unknown"),
        (fence("solve a*x > 1 for x"), "`solve a"),
        (fence("proof 1 < 2"), "a line is one of"),
        (fence("prove"), "a line is one of"),
        (fence("prove 1 <"), "`prove 1 <`"),
        (fence(), "empty"),
        ("```theorykit\nshow tpr", "never closed"),
        ("```theorykit\nshow tpr\n\n```python\nx\n```", "never closed"),
        ('```theorykit title="x"\nshow tpr\n```', "takes no options"),
        (f"<div>\n{fence('prove 1 = 2')}\n</div>", "would go unchecked"),
        (f"<div>\n{fence()}\n</div>", "would go unchecked"),
    ],
)
def test_a_fault_raises(page, message, others):
    with pytest.raises(TheorykitError, match=message):
        render(page, others)


def test_text_stays_text():
    text = "<script>x</script> &amp; *a* [b](c) $d$ `e`"
    passage = Passage("proved", ("L", text), "a < b", (Line((text,), (text,), 0),))
    md = Markdown(extensions=["pymdownx.arithmatex"])
    root = fromstring("<div/>")
    root.append(element(passage))
    md.treeprocessors["inline"].run(root)
    assert words(md.serializer(root)) == rf"L{text}\[a < b\]{text} [{text}]"


def test_one_converter_serves_many_pages():
    md = Markdown(extensions=["theorykit"])
    pages = [md.reset().convert(fence(f"show {name}")) for name in ("tpr", "tnr")]
    assert [r"\[TPR" in pages[0], r"\[TNR" in pages[1]] == [True, True]


@pytest.mark.parametrize("generic", [True, False])
def test_typesetting_draws_all_the_mathematics(generic):
    page = "$a < b$\n\n$$\\binom{n}{k_{1}} > 0$$\n\n" + fence("show tpr")
    options = {"theorykit": {"typeset": True}, "pymdownx.arithmatex": {"generic": generic}}
    body = fromstring(f"<p>{markdown(page, extensions=[*options], extension_configs=options)}</p>")
    drawn = body.findall(".//{*}svg")
    labels = ["a < b", r"\binom{n}{k_{1}} > 0", r"TPR = \frac{TP}{TP + FN}"]
    assert [svg.get("aria-label") for svg in drawn] == labels
    assert all(svg.find(".//{*}path") is not None for svg in drawn)
    assert not "".join(body.itertext()).strip()


@pytest.mark.parametrize("latex", [r"\nosuchcommand x", r"\frac{1}", r"\text{<b>}"])
def test_what_cannot_be_typeset_is_an_error(latex):
    with pytest.raises(TheorykitError, match="cannot typeset"):
        render(f"${latex}$", ["pymdownx.arithmatex"], typeset=True)


def test_an_unknown_option_is_an_error():
    with pytest.raises(TheorykitError, match="no option 'typset'"):
        render("", typset=True)


def test_a_fence_states_a_named_theorem_with_its_proof_folded():
    page = render(fence("theorem markov"))
    assert "Markov's inequality." in page
    assert "take expectations" in page.partition("<summary>Proof")[2]
    with pytest.raises(TheorykitError, match="did you mean markov"):
        render(fence("theorem markoff"))


def test_a_refuted_claim_about_expectations_shows_its_table():
    assert 'pre">probability' in render(fence("refute E[X^2] = E[X]^2"))
