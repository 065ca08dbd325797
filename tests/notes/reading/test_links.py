"""What each link is, what reaches it, and the evidence that the words give about it."""

import pytest

from theorykit.notes.reading.entries import spoken
from theorykit.notes.reading.passages import sentence

SQUARE = "$$(a + 1)^2 = a^2 + 2a + 1$$"


@pytest.mark.parametrize(
    ("text", "is_step"),
    [
        (r"The regret of the algorithm with this step size is $$R \le \sqrt{T \ln N}$$", True),
        (rf"For every $a$, {SQUARE}", True),
        (r"We want to show that $$f(x) \le g(x)$$", True),
        ("Also $(v + 2)^2 = v^2 + 4v + 4$ for all $v$.", True),
        ("Hence $ab = ba$.", True),
        (r"$$\Pr[\text{some word}] = \frac{1}{\,}$$", True),
        (r"Suppose that $$f(x) \le g(x)$$", False),
        (r"We need $$n \ge 1/t$$", False),
        ("The loss is $$L = (y - w)^2$$", False),
        ("The update is $$w = w - tg$$", False),
        ("The iterates are $$w_{t+1} = w_t - g_t$$", False),
        ("The outcome $X = x$ is rare.", False),
    ],
)
def test_a_step_is_what_is_neither_a_definition_nor_a_hypothesis(links, text, is_step):
    assert any(link.is_step for link in links(text)) is is_step


@pytest.mark.parametrize(
    ("words", "unread"),
    [
        ("We have", ""),
        ("Expanding the square, we get", ""),
        ("By Jensen's inequality,", ""),
        ("The area of the square is", ""),
        ("By stationarity,", "stationarity"),
        ("For negative inputs,", "negative inputs"),
        ("The kernel is even. Hence", "kernel even"),
        ("Andernfalls gilt", "andernfalls"),
        ("By (3),", "(3)"),
    ],
)
def test_the_words_that_may_give_a_reason_are_kept(links, words, unread):
    assert links(f"{words} {SQUARE}")[-1].unread_words == unread


def test_a_remark_is_evidence_about_its_own_row(links):
    rows = r"x &= a + b \\ &= b + a && \text{by symmetry} \\ &= b + a + 0"
    found = links(rf"$$\begin{{aligned}} {rows} \end{{aligned}}$$")
    assert [link.unread_words for link in found] == ["", "symmetry", ""]


@pytest.mark.parametrize(
    ("words", "is_questioned"),
    [
        ("We have", False),
        ("The example is classified incorrectly. So", False),
        ("True or false:", True),
        ("## Find the error\n\nWe have", True),
        ("Which of the following hold?\n\n1.", True),
        ("A common mistake is to write", True),
        ("## Find the error\n\n## Expanding\n\nWe have", False),
    ],
)
def test_an_exercise_questions_its_lines(links, words, is_questioned):
    assert links(f"{words} {SQUARE}")[-1].is_questioned is is_questioned


def test_the_names_with_unread_descriptions_are_known(links):
    text = "Let $a$ be the margin, and let $b$ be positive. Then $$ab = ba$$"
    assert links(text)[-1].described == {"a"}


def test_a_chain_carries_on_in_the_next_display(links):
    *_, before, _, after = links(
        "$$s = (a + 1)^2$$\n\nWe expand it, as $a > 0$:\n\n$$= a^2 + 2a + 1$$"
    )
    assert (after.previous, spoken(after.claim)) == (before, "(a + 1)^2 = a^2 + 2*a + 1")


@pytest.mark.parametrize(
    "text",
    [
        r"$$P(t = 1) = g(a) = a^2$$ So $$g(2) + 1 = 5$$",
        r"$$a^2 =: g(a)$$ So $$g(2) + 1 = 5$$",
        r"$$y = g(b) \quad \text{where } g(a) = a^2$$ So $$g(2) + 1 = 5$$",
        "We want to minimise $$g(a) = a^2$$ So $$g(2) + 1 = 5$$",
        "目标函数为 $$g(a) = a^2$$ 因此 $$g(2) + 1 = 5$$",
        "## One\n\nLet $g(a) = a^2$.\n\n## Two\n\n$$g(2) + 1 = 5$$",
    ],
)
def test_a_definition_reaches_later_lines(sure, text):
    assert "forall(g(a) = a^2, a, R)" in sure(text)


def test_a_definition_that_goes_unused_for_two_sections_is_in_doubt(given):
    text = "## One\n\nLet $u = 2t$.\n\n## Two\n\n%s\n\n## Three\n\n## Four\n\n$$u + t = 3t$$"
    assert given(text % "$$u - t = t$$")["u = 2*t"] is True
    assert given(text % SQUARE)["u = 2*t"] is False


def test_a_definition_after_its_step_reaches_it(links):
    step = links("We have $$u + t = 3t,$$ where $u = 2t$.")[0]
    assert [spoken(entry.statement) for entry in step.given()] == ["u = 2*t"]


@pytest.mark.parametrize(
    ("label", "citing"),
    [
        (r"\label{eq:a}", r"By \eqref{eq:a}, \[ 2x^2 = 2y^3 \]"),
        (r"\label{eq:a}", r"\[ 2x^2 \overset{\eqref{eq:a}}{=} 2y^3 \]"),
        (r"\tag{1.2}", r"From (1.2), \[ 2x^2 = 2y^3 \]"),
    ],
)
def test_a_labelled_line_may_be_assumed_from_far_away(given, label, citing):
    text = rf"\section{{A}} \begin{{equation}} x^2 = y^3 {label} \end{{equation}} \section{{B}} "
    assert "x^2 = y^3" not in given(text + r"\[ 2x^2 = 2y^3 \]", "notes.tex")
    assert given(text + citing, "notes.tex")["x^2 = y^3"] is False


@pytest.mark.parametrize("line", [r"$$p \propto 2q$$", r"$$p = 2q + \text{const}$$"])
def test_a_line_up_to_a_constant_is_no_equation(links, line):
    assert links(line)[0].readings
    assert links(line)[0].entries == []


@pytest.mark.parametrize(
    "words",
    [
        r"Let $A$ and $B$ be $n \times n$.",
        r"Let $A, B \in \mathbb{R}^{n \times n}$.",
        "Let $A$ be the Hessian and $B$ a covariance matrix.",
        r"Recall that $\operatorname{tr}(A) = \det(B)$.",
        "Let $A$ and $B$ be matrices.\n\n<!-- theorykit: claim -->\n",
    ],
)
def test_a_link_is_typed_by_its_scope(links, words):
    link = links(f"{words} $$A B = B A$$")[-1]
    assert spoken(link.typed(link.claim, []).claim) == "A @ B = B @ A"


def test_an_ignore_directive_covers_the_next_formula(read, links):
    text = f"<!-- theorykit: ignore wrong-step, no-such -->\n$a$ {SQUARE} {SQUARE}"
    assert [link.ignored for link in links(text)] == [{"wrong-step", "no-such"}, set()]
    assert [code for code, _ in read(text).codes] == ["no-such", "wrong-step"]
    assert "needs the code" in read("<!-- theorykit: ignore -->").errors[0]


def test_a_shape_from_an_earlier_section_holds_for_a_link_that_fits_it(links):
    text = r"## One" "\n\n" r"Let $X \in \mathbb{R}^{n \times d}$." "\n\n## Two\n\n$$%s$$"
    fitting, other = (links(text % x)[-1] for x in (r"(X^\top)^\top = X", r"\ln X \le X - 1"))
    assert list(map(spoken, fitting.typed(fitting.claim, []).declarations)) == ["matrix(X, n, d)"]
    assert other.typed(other.claim, []).misfit is None


def test_what_a_sentence_concludes_does_not_reach_its_own_reason(given):
    assert "convex(J)" not in given(r"We have $$J''(w) \ge 0,$$ so $J$ is convex.")


def test_a_loss_that_is_defined_at_a_prediction_holds_at_any(sure):
    found = sure("The loss is $$L(y, f(x)) = (y - f(x))^2$$ So $$L(1, 3) + 1 = 5$$")
    assert "forall(forall(L(y, u) = (y - u)^2, y, R), u, R)" in found


@pytest.mark.parametrize(
    "words", ["a cross-covariance matrix", "skew-symmetric", "a log-probability"]
)
def test_a_prefix_makes_another_word(given, words):
    assert given(rf"Let $C$ be {words}. Then $$2C = C + C$$") == {}


@pytest.mark.parametrize("words", ["have positive mean", "be a point with positive label"])
def test_an_adjective_of_an_attribute_is_not_said_of_the_name(given, words):
    assert "x > 0" not in given(f"Let $x$ {words}. Then $$|x| = x$$")


def test_a_fault_in_one_sentence_spoils_only_its_links(links, monkeypatch):
    def role_of(link, conditions):
        if link.is_display:
            raise RuntimeError
        return original(link, conditions)

    original = sentence.role_of
    monkeypatch.setattr(sentence, "role_of", role_of)
    _, spoilt, last = links(f"Let $x > 0$. We have {SQUARE} Hence $|x| = x$.")
    assert "please report" in spoilt.written.trouble
    assert [entry.doubt for entry in last.given()] == ["x > 0 (line 1) still holds"]
