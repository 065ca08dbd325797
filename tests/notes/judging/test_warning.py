"""A wrong step is reported once, with the edit that mends it, and a right one never."""

import pytest


def chain(*rows):
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"


def flagged(findings):
    return [finding for finding in findings if finding.code]


@pytest.mark.parametrize(
    ("left", "wrong", "right"),
    [
        ("(a + b)^2", "= a^2 + ab + b^2", "= a^2 + 2ab + b^2"),
        ("(x - 1)(x + 1)", "= x^2 + 1", "= x^2 - 1"),
        (r"\sum_{i=1}^n (x_i + c)", r"= \sum_{i=1}^n x_i - nc", r"= \sum_{i=1}^n x_i + nc"),
        (r"\mathrm{Var}(2X)", r"= 3 \mathrm{Var}(X)", r"= 4 \mathrm{Var}(X)"),
        ("(x + y)^2", r"\le 4xy", r"\ge 4xy"),
    ],
)
def test_the_fix_is_in_the_author_s_notation(check, left, wrong, right):
    (finding,) = flagged(check(chain(f"S &= {left}", f"&{wrong}")))
    assert (finding.line, finding.code, finding.fix) == (4, "wrong-step", f"{left} {right}")


def test_a_row_that_breaks_two_links_is_reported_once(check):
    found = check(chain("(a + b)^2 &= a^2 + ab + b^2", "&= b^2 + 2ab + a^2"))
    assert [finding.line for finding in flagged(found)] == [3]


def test_an_inequality_that_points_against_its_chain_is_flagged(check):
    found = check(chain(r"f(x) &\le g(x)", r"&\ge h(x)", r"&\le k(x)"))
    assert [finding.line for finding in flagged(found)] == [4]


def test_a_step_that_needs_a_usual_hypothesis_says_which(check):
    found = check(chain(r"v &= \mathbb{E}[XY]", r"&= \mathbb{E}[X] \mathbb{E}[Y]"))
    assert (found[-1].verdict, found[-1].assumes) == ("conditional", ("X and Y are independent",))


def test_a_value_that_is_only_tried_raises_no_alarm(check):
    assert not flagged(check(r"If we try $N = 1000$, we get $$N \ge 800 \ln 100$$"))


@pytest.mark.parametrize(
    "words",
    ["Some authors use", "Other books have", "The biased version gives", "Others prefer"],
)
def test_another_convention_for_a_name_is_no_slip(check, words):
    assert not flagged(check(f"Here $v = (n-1)s$. {words} $v = (n+1)s$."))


def test_another_convention_does_not_define_the_name(check):
    assert not flagged(check("Some authors write $v = (n+1)s$. We have $v = (n-1)s$."))


def test_a_name_that_is_worked_out_wrongly_is_still_a_slip(check):
    assert flagged(check("Here $v = (n-1)s$. Hence $v = ns + s$."))


def test_a_term_that_a_cited_result_removes_is_no_slip(check):
    slope = r"\frac{d}{dt} \left[ F(u(t)) %s \right]"
    rows = (f"f(t) &= {slope % '+ P(X = u(t))'}", rf"&\overset{{\eqref{{a}}}}{{=}} {slope % ''}")
    assert not flagged(check(chain(*rows)))


def test_a_function_is_not_dropped_as_if_it_were_a_factor(check):
    assert not flagged(check(r"Let $W[k] = \mathrm{Var}[X_k]$. Then we have $W[k] = k \cdot 1$."))


def test_the_opposite_of_an_earlier_event_is_no_slip(check):
    text = r"Suppose that $|f(h) - g(h)| > t$. A good one thus has $|f(h) - g(h)| \le t$."
    assert not flagged(check(text))


def test_a_slip_is_found_on_the_less_likely_reading(check):
    rows = (r"S &= \sum_{i=1}^n a_i \log b_i c_i", r"&= \sum_{i=1}^n a_i c_i \log b_i + 0")
    assert not flagged(check(chain(*rows)))
    assert flagged(check(chain(rows[0], r"&= -\sum_{i=1}^n a_i c_i \log b_i + 0")))
    assert flagged(check(chain(rows[0], r"&= \sum_{i=1}^n a_i (\log b_i - \log c_i)")))


def test_a_slip_is_found_where_a_name_is_added_and_taken_away(check):
    (finding,) = flagged(check(chain("S &= (a - b)^2", "&= ((a - c) + (c + b))^2")))
    assert finding.fix == "(a - b)^2 = ((a - c) + (c - b))^2"


def test_an_event_that_is_turned_round_is_mended(check):
    (finding,) = flagged(check(r"$$P(Z \ge t) \le P(|Z| \le t) \le q$$"))
    assert finding.fix == r"P(Z \ge t) \le P(|Z| \ge t)"


def test_a_true_link_that_breaks_its_chain_is_turned(check):
    (finding,) = flagged(check(chain(r"f(x) &\le 2(a + b)", r"&\ge 2a + 2b", r"&\le g(x)")))
    assert finding.fix == r"2(a + b) \le 2a + 2b"


def test_terms_that_are_known_to_vanish_are_not_made_to_cancel(check):
    assert not flagged(
        check(chain("S &= f(x) + g(x) h(x) + h(x) g(x) + g(x)^2 h(x)", "&= f(x) + g(x)^2 h(x)"))
    )
    assert not flagged(check(chain(r"S &= a + \frac{1}{2} f(a)", "&= a")))


@pytest.mark.parametrize("case", ["for a hit (0 otherwise)", "if the coin shows heads"])
def test_one_value_of_an_indicator_is_not_its_definition(check, case):
    start = f"We have $u_i = 1$ {case}, and $v_i = 1$ when it does not. So "
    assert not flagged(check(start + "$$u_i + v_i = 1$$"))
    assert check(start + "$$u_i + v_i = 2$$")[-1].verdict == "skipped"


def test_a_quantity_that_is_zero_may_be_rescaled(check):
    assert not flagged(check(chain("0 &= 2(f(a) - b)", "&= -b + f(a)")))
    assert flagged(check(chain("S &= 2(f(a) - b)", "&= -b + f(a)")))
    assert flagged(check(chain("0 &= 2(f(a) - b)", "&= 2f(a) - b")))


@pytest.mark.parametrize("unit", "ij")
def test_the_imaginary_unit_is_not_taken_for_a_real_number(check, unit):
    assert not flagged(check(chain(f"S &= (3 + {unit})(3 - {unit})", f"&= 9 - {unit}^2", "&= 10")))
    assert flagged(
        check(chain(f"S &= (x_{unit} + {unit})^2", f"&= x_{unit}^2 + {unit}^2 + {unit} x_{unit}"))
    )


def test_the_empty_event_has_no_chance(check):
    assert flagged(check(r"Hence $P(\emptyset) = 1$."))
    assert not flagged(check(r"Hence $P(\emptyset) = 0$."))


def test_an_edit_that_changes_no_value_is_no_evidence(check):
    note = r"Recall that $|U|^2 = 2 - 2V$. Hence $$\Pr(|U| \le 1) = \Pr(V \ge 1/2)$$"
    assert not flagged(check(note))


def test_a_dropped_term_of_which_nothing_is_known_may_be_zero(check):
    assert not flagged(check(chain(r"S &\le |g(z)| + (a - b)^2", r"&\le (a - b)^2")))


@pytest.mark.parametrize(
    ("rows", "is_safe"),
    [
        (("(a + b)^2 &= a^2 + ab + b^2", "&= b^2 + 2ab + a^2"), True),
        (("(a + b)^2 &= (a + b)(a + b)", "&= a^2 - 2ab + b^2"), True),
        (("S &= (a + b)^2", "&= a^2 - 2ab + b^2"), False),  # either side may be the wrong one
    ],
)
def test_a_fix_is_safe_only_if_another_row_shows_the_wrong_side(check, rows, is_safe):
    (finding,) = flagged(check(chain(*rows)))
    assert finding.fix
    assert finding.fix_is_safe is is_safe


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("The constant $C$ may change from line to line.", ("Cx + Cx &= 2Cx", "&= Cx")),
        ("Constants are absorbed as we go.", ("S &= w - 2t(w - y)", "&= w - tw + ty")),
        ("It flips the sign on the way back, so", (r"S &= \frac{d}{dx}(ax)", "&= -a")),
        ("Both $A$ and $B$ are circulant.", (r"(AB)^\top &= A^\top B^\top",)),
    ],
)
def test_a_step_that_words_explain_is_not_flagged(codes, words, rows):
    assert codes(f"{words}\n{chain(*rows)}") == []


def test_a_lost_sum_is_found(codes):
    rows = (r"S &= \sum_{j=1}^n w_j (a_j + b_j)", "&= w_j a_j + w_j b_j")
    assert codes(chain(*rows)) == ["wrong-step"]


def test_a_bound_that_one_change_makes_sharp_is_flagged(codes):
    text = r"For $0 < p \le q$, $$E[|Y|^p]^{1/p} \le E[|Y|^q]^{1/%s}$$"
    assert (codes(text % "p"), codes(text % "q")) == (["wrong-step"], [])


@pytest.mark.parametrize("form", ["$$%s$$", "{%% math %%}\n%s\n{%% endmath %%}"])
def test_a_wrong_value_of_an_integral_is_flagged(codes, form):
    area = r"\int_{-\pi}^{\pi} \cos(t)^2 \, dt = "
    assert codes("We have\n" + form % (area + r"\frac{\pi}{2}")) == ["wrong-step"]
    assert codes("We have\n" + form % (area + r"\pi")) == []


def test_an_old_definition_gives_way_to_a_stated_hypothesis(check):
    start = "# One\n\nLet $t = a^2 + 1$.\n\n# Two\n\n"
    found = check(start + r"For $t < 0$, $$u = P(X \le a) = P(e^{tX} \le e^{ta})$$")
    assert not found[-1].verdict.is_checked


def test_a_side_that_does_not_move_is_not_checked_up_to_a_constant(check):
    step = r"$$L(b) = -(y - b)^2 + c = -3 (y - b)^2 + \text{const}$$"
    assert not check("Let $y = b + z$. Then " + step)[-1].verdict.is_checked
