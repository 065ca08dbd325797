"""One case of a definition neither holds everywhere nor contradicts the others."""

import pytest

ROWS = r"f(x) &= x \quad \text{if } x > 0 \\ f(x) &= 0 \quad \text{if } x \le 0"


@pytest.mark.parametrize(
    "definition",
    [
        rf"$$\begin{{aligned}} {ROWS} \end{{aligned}}$$",
        r"$$f(x) = x, \quad x > 0$$ and $$f(x) = 0, \quad x \le 0.$$",
        "Let $f(x) = x$ if $x > 0$, and $f(x) = 0$ otherwise.",
        "Let $f(x) = x$ for $x > 0$, and zero elsewhere.",
        r"Let $f(x) = x$ for $x > 0$ and $f(x) = 0$ for $x \le 0$.",
        r"Let $f(x) = x$ for $x > 0$. For $x \le 0$, let $f(x) = 0$.",
    ],
)
@pytest.mark.parametrize("wrong", ["f(-2) + f(-3) = -5", "f(2) + f(3) = 0"])
def test_no_case_is_used_outside_its_range(check, definition, wrong):
    *cases, last = check(f"{definition} Hence $${wrong}$$")
    assert last.verdict != "proved"
    assert not any(case.code for case in cases)


def test_a_domain_alone_makes_no_case(check):
    assert check(r"Let $f(x) = \ln x$ for $x > 0$. Hence $$f'(x) = 1/x$$")[-1].verdict == "proved"
