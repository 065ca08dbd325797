"""What was supposed ends, or is in doubt, where the words that follow may have ended it."""

import pytest

ADDITIVE = r"$\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)$."
#: A hypothesis in words, the statement that it grants, and a line that needs it.
INDEPENDENT = ("Let $X$ and $Y$ be independent.", "independent(X, Y)", ADDITIVE)
CONVEX = ("Let $f$ be convex.", "convex(f)", r"$f(E[X]) \le E[f(X)]$.")
DISJOINT = ("Let $A$ and $B$ be disjoint events.", "not (A and B)", r"$P(A \cup B) = P(A) + P(B)$.")
COIN = (r"Let $X \sim \mathrm{Bernoulli}(p)$.", "E[X] = p", "$E[2X] = 2p$.")
SIGN = (r"Suppose $x \ge 0$.", "x >= 0", r"$\sqrt{x^2} = x$.")
ORDER = (r"Let $a \le b$.", "a <= b", r"$\max(a, b) = b$.")
TOTAL = ("Let $x + y = 1$.", "x + y = 1", "$3x + 3y = 3$.")


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (CONVEX, "For concave $f$,"),
        (CONVEX, "If $f$ is concave, then"),
        (CONVEX, "For a concave function we have"),
        (DISJOINT, "For any two events $A$ and $B$,"),
        (DISJOINT, "If $A$ and $B$ are independent, then"),
        (INDEPENDENT, "For arbitrary $X$ and $Y$,"),
        (INDEPENDENT, "Without independence,"),
        (INDEPENDENT, "Returning to the general case,"),
        (INDEPENDENT, "Suppose $X$ and $Y$ are uncorrelated. Then"),
        (INDEPENDENT, "In practice they never are. So"),
        (INDEPENDENT, "Real data violate this. So"),
        (INDEPENDENT, "We drop the assumption. Then"),
        (INDEPENDENT, "Im Allgemeinen gilt"),
        (COIN, "Now suppose $X$ is geometric. Then"),
        (COIN, "With twice as many tosses,"),
        (SIGN, "The rest is similar, and in both cases"),
        (SIGN, "Suppose $x > -1$. Then"),
    ],
)
def test_words_that_may_end_a_case_cast_doubt_on_it(sure, case, words):
    hypothesis, statement, line = case
    assert statement in sure(f"{hypothesis}\n\nWe have {line}")
    assert statement not in sure(f"{hypothesis}\n\n{words} {line}")


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (SIGN, "Otherwise,"),
        (SIGN, "In the remaining case,"),
        (SIGN, "Now suppose $y > 0$. Then"),
        (SIGN, "This is a contradiction. So"),
        (SIGN, "For all real $x$,"),
        (SIGN, "Let $x < 0$. Then"),
        (ORDER, "Let $b < a$. Then"),
        (ORDER, r"Sei $a \ge b$. Dann gilt"),
        (TOTAL, "Let $x + y = 2$. Then"),
        (COIN, r"Let $X \sim \mathrm{Poisson}(r)$. Then"),
        (INDEPENDENT, "Let $Y = X^2$. Then"),
    ],
)
def test_what_the_text_rules_out_is_not_even_assumed(given, case, words):
    hypothesis, statement, line = case
    assert statement not in given(f"{hypothesis}\n\n{words} {line}")


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (INDEPENDENT, "For these variables $X$ and $Y$,"),
        (INDEPENDENT, "Suppose $X$ and $Y$ are centred. Then"),
        (INDEPENDENT, "Expanding the square, we get"),
        (INDEPENDENT, "We compute the variance of the sum. It is"),
        (SIGN, "Now suppose also that $y > 0$. Then"),
        (SIGN, "If $x < 1$, then"),
        (ORDER, "If $a > b$, we swap the two. We have"),
        (TOTAL, "Let $x - y = 0$. Then"),
    ],
)
def test_other_words_leave_it_in_force(sure, case, words):
    hypothesis, statement, line = case
    assert statement in sure(f"{hypothesis}\n\n{words} {line}")


def test_a_theorem_s_hypothesis_outlasts_any_words_in_its_proof(sure):
    hypothesis, statement, line = INDEPENDENT
    assert statement in sure(f"**Theorem.** {hypothesis}\n\n**Proof.** On the whole, {line}")


@pytest.mark.parametrize("word", ["else", "and otherwise"])
def test_a_case_ends_within_its_sentence(given, word):
    assert "x >= 0" not in given(rf"If $x \ge 0$ then $|x| = x$, {word} $\sqrt{{x^2}} = x$.")


def test_a_line_under_a_case_is_in_doubt_with_it(given):
    found = given("Let $x > 0$. Then $|x| = x$.\n\nFor negative inputs, $$2|x| = 2x$$")
    assert found == {"x > 0": False, "abs(x) = x": False}


@pytest.mark.parametrize(
    "text",
    [
        "Let $f(z) = z^2$ be a toy model. In general,",
        "For the squared loss, $$f(z) = z^2.$$ For the hinge loss we have",
        "The loss is $$f(z) = z^2.$$ Now consider the hinge loss. We have",
        "Let $f(z) = z^2$. Now $f$ is a neural network. Then",
        "At the boundary we have $$f(z) = z^2.$$ Hence",
        "Up to a constant, $$f(z) = z^2.$$ Hence",
        "Roughly, $$f(z) = z^2.$$ Hence",
    ],
)
def test_a_definition_that_may_be_of_another_setting_is_in_doubt(given, text):
    assert given(f"{text} $$f(-a) = f(a)$$")["forall(f(z) = z^2, z, R)"] is False


def test_a_definition_holds_on_within_its_setting(sure):
    text = "For the squared loss, $$f(z) = z^2.$$ Squares are even, so $$f(-a) = f(a)$$"
    assert "forall(f(z) = z^2, z, R)" in sure(text)


def test_a_formula_s_own_condition_ends_a_bound_that_it_rules_out(links):
    _, step, _ = links(r"Let $x > 0$. We have $$|x| = -x \quad \text{for } x < 0$$")
    assert [entry.origin for entry in step.given()] == ["for x < 0"]
