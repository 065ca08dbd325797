import pytest


def note(text):
    """Markdown in which `@ ... @` is a directive."""
    parts = text.split("@")
    return "".join(f"\n<!-- theorykit: {p} -->\n" if k % 2 else p for k, p in enumerate(parts))


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("ps", r"@claim given x > 0@ For $x$, $\ln x \le x$ and $x \le y$"),
        ("sp", r"@claim@ For $h \in H$, $$\frac{4}{2} \in \mathbb{Z}$$"),
        ("U", r"@claim@ $\ln x \le x$"),
        ("r", r"@claim@ $\epsilon^2 \le \epsilon$"),
        ("pr", r"@claim given x >= 0@ $0 \le x \le x^2$"),
        ("?", r"@claim@ $x \le 1 + \dots$"),
        ("?", r"@claim@ $x^2 < \infty$"),
        ("ssr", r"@claim all@ $x > 1$ @skip it is a condition@ $$x > 1$$ $$x > 1$$"),
        ("p", r"@assume x, y > 0@ $\sqrt{xy} = \sqrt{x}\sqrt{y}$"),
        ("p", r"@assume $x \in (0, 1)$ and n \in \mathbb{N}@ @claim@ $nx > 0$"),
        ("p", r"@assume a > 0@ @claim@ $a(x + y) - \frac{x + y}{1/a} = 0$"),
        ("s", r"@assume epsilon > 0@ $\epsilon^2 < \epsilon$"),
        ("p", r"@let p = TP/(TP + FP), r = TP/(TP + FN)@ $F_1 = \frac{2pr}{p + r}$"),
        ("p", r"@let y = 2*x@ @let x = 3*z@ @claim@ $y = 6z$"),
        ("p", r"@let Recall = 2*x@ $Recall = x + x$"),
        ("ps", r"@names ab@ $ab + ab = 2 ab$ $ab = a \cdot b$"),
        ("sp", r"@claim@ $x > 1 \implies x^2 > 1$"),
        ("sr", r"@claim@ $x > 1 \iff x^2 > 1$"),
        ("ps", r"@claim@ $\ln x \le x \quad \text{for } x > 0$"),
        ("?", r"@claim@ $x^2 \le e^x \quad \text{for large } x$"),
        ("p", r"@claim@ $\Pr[A] \le 1 + x^2$"),
        ("r", r"@claim@ $\Pr[A] \le 1/2$"),
        ("r", r"@claim@ $\Pr[A] + x^2 > \Pr[A]$"),
        ("p", r"@assume R(h) <= 1@ @claim@ $R(h) \le 2$"),
        ("r", r"@assume x <= f(y)@ @claim@ $x \le 1$"),
        ("p", r"@claim given TP + FN > 0@ $TPR = 1 - FNR$"),
        ("p", r"@claim given TP > 0, FP >= 0, FN >= 0, TN >= 0@ $ACC = \frac{TP + TN}{n}$"),
        ("p", r"@let f(x) = x^2 + 1@ @claim@ $f(2y) = 4y^2 + 1$"),
        ("p", r"@let g(t) = exp(2*t)@ @claim@ $g'(u) = 2 g(u)$"),
        ("r", r"@let f(x) = x^2@ @let f(x) = x^3@ @claim@ $f(2) = 4$"),
        ("p", r"@let TP = 45@ @assume FN >= 0@ @claim@ $Recall = \frac{TP}{TP + FN}$"),
        ("sr", r"Let $x > 0$. @claim@ $|x| = x$"),
        ("r", r"@claim@ $\frac18 \cdot \frac19 = \frac{1}{100}$"),
        ("p", r"@claim@ $2/3 = 0.67$"),
        ("r", r"@claim@ $2/3 \approx 0.76$"),
    ],
)
def test_directives(outcomes, expected, text):
    assert outcomes(note(text)) == expected


def test_a_section_of_latex_ends_a_scope(links):
    text = r"""
    \section{A}
    % theorykit: assume x >= 0
    % theorykit: claim all
    \subsection{B} \[ |x| = x \]
    \section{C} \[ |x| = x \]
    """
    assert [link.context.directives.hypotheses != () for link in links(text, "notes.tex")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("comment", "said"),
    [
        ("theorykit: asume x > 0", "did you mean 'assume'?"),
        ("theorykit: claim al", "did you mean 'all'?"),
        ("theorykit: claim givn x > 0", "did you mean 'given'?"),
        ("theorykit assume x > 0", "starts with 'theorykit:'"),
        ("theorkit: claim", "starts with 'theorykit:'"),
        ("theorykit:", "write one of assume"),
        ("theorykit: assume", "needs a formula"),
        ("theorykit: assume x", "not a relation"),
        ("theorykit: assume x >", "expected a term"),
        (r"theorykit: assume x > \dots", r"\dots"),
        ("theorykit: let x > 0", "not a definition"),
        ("theorykit: let x = x + 1", "in terms of itself"),
        ("theorykit: names 2x", "cannot be a name"),
        ("theorykit: claim", "no formula with a relation follows"),
        ("theorykit: let " + ", ".join(f"a{k + 1} = a{k}*a{k}" for k in range(30)), "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_directive_is_an_error_and_its_file_is_not_judged(judged, comment, said):
    found = judged(f"$1 < 2$\n<!-- {comment} -->\n")
    (error,) = found.errors
    assert error.startswith("notes.md:2: ")
    assert said in error
    assert found.findings == []


def test_a_refuted_equivalence_names_the_formula_that_fails(check):
    _, finding = check(note(r"@claim@ $x > 1 \iff x^2 > 1$"))
    assert finding.reason.startswith("it does not give back x > 1")


def test_a_fence_is_checked(check):
    lines = "given x > 0\nprove ln(x) <= x\nrefute x < 1\nprove x > 1\nrefute x >= 0\nprove x >"
    found = check(f"```theorykit\n{lines}\n```")
    assert [(f.line, f.verdict) for f in found] == [
        (3, "proved"),
        (4, "proved"),
        (5, "refuted"),
        (6, "refuted"),
        (7, "unknown"),
    ]


def test_other_comments_are_not_directives(outcomes):
    assert outcomes("<!-- theorykit is handy --> <!-- theorem: let x be --> $x^2 \\ge 0$") == "p"
