"""The words around a formula may change what it says."""

import pytest

TABLE = (
    "| | Predicted + | Predicted - |\n|-|-|-|\n| Actual + | 40 | 20 |\n| Actual - | 10 | 30 |\n\n"
)
PRECISION = r"$\text{Precision} = \frac{45}{45 + 5} = 0.9$"
BALANCED = r"$$\text{Accuracy} = \frac{TPR + TNR}{2}$$"

#: A text with a place for some words, words with which it is wrong, and others that make it right.
RIGHT_IN_CONTEXT = [
    (r"Take $\alpha = 0.05$. @ $\alpha/2 = 0.01/2$.", "So", "For a 99% interval,"),
    (r"Let $n = 50$. @ $1/n = 1/100$.", "So", "If we double the sample,"),
    (f"{TABLE}@ {PRECISION}.", "So", "The second model gives"),
    (f"@ {BALANCED}", "We have", "If the classes are balanced, then"),
    ("@ $$TPR = FPR$$", "", "A random classifier satisfies"),
    ("@ $1 = 30/40$.", "So", "The precision for class"),
    ("@ $1 = 30/40$.", "Adding these gives", "The precision for class"),
    ("@ $2 = 30/40$.", "We therefore obtain", "The recall of model"),
    (r"@ $0.25/100 = 0.05$.", "So", "The square root of"),
    (r"@ $e^{-x} = -e^{-x}$.", "So", "The derivative of"),
    ("The chance is @ $(5/6)^4 = 0.518$.", "", "1 –"),
    ("So $50/200000 = 25$@.", "", " per 100,000"),
    ("So $1/4 = 15$@.", "", " minutes"),
    ("So $0.2/0.8 = 1$@.", "", " to $4$"),
    (r"Let $t = 20$@. Then $3t = 3 \cdot \frac13$.", "", " minutes"),
    (r"@ $0.5 \cdot 0.4 = 0.3$.", "So", "We check whether"),
    (r"So $20 \cdot 0.1 \ge 10$@.", "", " is not satisfied"),
    (r"So $$@ 0.05 \cdot 0.99 = 0.0585$$", "", "+"),
    (r"So $$(a - b)^2 = a^2 + b^2$$ @", "", "$$- 2ab$$"),
    (r"So $\frac98 = 1@125$.", "", "{,}"),
    (r"So $\frac12 @ \frac13 = \frac16$.", "+", "."),
    (r"So $$(a + b)^2 = a^2 + 2ab + b^2@(2)$$", "", "      "),
    (r"$$\frac{x - @}{2} > b \iff x - 0.1 > 2b$$", "0.2", r"\theta"),
    (r"By Jensen, $$E[\log Y] < \log E[Y]$$ @", "", "which is strict because $Y$ is not constant."),
    (r"So $3162075840/7^@ \approx 0.22845$.", "{11}", "12"),
    (r"@ So $C_4^3 = 8$.", "", "Let $C_4 = 2$."),
]
#: The same, with words under which its last link is proved, and others under which it is not.
WRONG_IN_CONTEXT = [
    (r"@ So $\log x \le x - 1$.", "", r"Throughout, $\log$ denotes $\log_2$."),
    (r"@ So $\log x \le x - 1$.", "", r"Here $\log = \log_{2}$."),
    (r"@ So $\frac{d}{dt}(tx - \ln Z) = x$.", "", "Let $Z$ be the partition function."),
    (r"@ So $\frac{d}{dz}(pz) = p$.", "", "Let $p$ be the sigmoid of $z$."),
    (r"So $@^2 - (@)^2 = 0$.", "TP", "EX"),
    (r"So $$E_@[\sigma_i Y] = \sigma_i E_@[Y]$$", "Y", r"\sigma"),
    (r"@ $X \le 1$. So $E[X] \le 1$.", "Let", "Except on an event of small chance,"),
]


@pytest.mark.parametrize(("text", "wrong", "right"), RIGHT_IN_CONTEXT)
def test_a_line_that_the_words_make_right_is_not_flagged(outcomes, text, wrong, right):
    assert "S" in outcomes(text.replace("@", wrong))
    assert "S" not in outcomes(text.replace("@", right))


@pytest.mark.parametrize(("text", "right", "wrong"), WRONG_IN_CONTEXT)
def test_a_line_that_the_words_make_wrong_is_not_proved(outcomes, text, right, wrong):
    assert outcomes(text.replace("@", right)).endswith("p")
    assert not outcomes(text.replace("@", wrong)).endswith("p")


def test_a_number_of_terms_is_not_negative(outcomes):
    text = r"So $$w = \prod_{i=0}^{k-1} (-n - i) = (-1)^k \prod_{i=0}^{k-1} (n + i)$$"
    assert outcomes(text).endswith("p")
