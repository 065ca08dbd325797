"""What was said of a name ends when the text describes it anew."""

import pytest

ADDITIVE = r"$\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)$."
UNION = r"$P(A \cup B) = P(A) + P(B)$."
JENSEN = r"$f(E[X]) \le E[f(X)]$."
COIN = r"Let $X \sim \mathrm{Bernoulli}(p)$."
INDEPENDENT = "Let $X$ and $Y$ be independent."
DISJOINT = "Let $A$ and $B$ be disjoint events."

#: A hypothesis, words that end it, and a line that needs it.
ENDINGS = [
    ("Let $f$ be convex.", "For concave $f$,", JENSEN),
    ("Let $f$ be convex.", "If $f$ is concave, then", JENSEN),
    ("Let $f$ be convex.", "For a concave function we have", JENSEN),
    (DISJOINT, "For any two events $A$ and $B$,", UNION),
    (DISJOINT, "If $A$ and $B$ are independent, then", UNION),
    (INDEPENDENT, "For arbitrary $X$ and $Y$,", ADDITIVE),
    (INDEPENDENT, "Without independence,", ADDITIVE),
    (INDEPENDENT, "Returning to the general case,", ADDITIVE),
    (INDEPENDENT, "Suppose $X$ and $Y$ are uncorrelated. Then", "$E[X^2 Y] = E[X^2]E[Y]$."),
    (COIN, "Now suppose $X$ is geometric. Then", r"$\mathrm{Var}(X) = p(1 - p)$."),
    (f"**Q1.** {COIN}", "**Q2.** A die shows $X$. We have", "$E[X^2] = E[X]$."),
    (r"Suppose $x \ge 0$.", "In the remaining case,", r"$\sqrt{x^2} = x$."),
]


@pytest.mark.parametrize(("hypothesis", "ending", "line"), ENDINGS)
def test_a_line_is_not_proved_from_a_hypothesis_that_has_ended(check, hypothesis, ending, line):
    assert check(f"{hypothesis}\n\nWe have {line}")[-1].verdict == "proved"
    assert check(f"{hypothesis}\n\n{ending} {line}")[-1].verdict != "proved"


@pytest.mark.parametrize(
    "words",
    ["For these variables $X$ and $Y$,", "For large $n$,", "Suppose $X$ and $Y$ are centred. Then"],
)
def test_other_words_leave_it_in_force(check, words):
    assert check(f"{INDEPENDENT}\n\n{words} {ADDITIVE}")[-1].verdict == "proved"


@pytest.mark.parametrize("word", ["else", "and otherwise"])
def test_a_case_ends_within_its_sentence(check, word):
    found = check(rf"If $x \ge 0$ then $|x| = x$, {word} $\sqrt{{x^2}} = x$.")
    assert [x.verdict == "proved" for x in found[1:]] == [True, False]
