"""Signs that do not say what they seem to, remarks between rows, and second readings."""

import pytest

from theorykit.formula.latex import Environment, parse_display, pieces
from theorykit.formula.plain import to_plain


def clause(text):
    (only,) = parse_display(text, pieces(text)).clauses
    return only


def readings(text, **names):
    environment = Environment(**{key: frozenset(value) for key, value in names.items()})
    return [to_plain(x.term) for x in clause(text).sides[0].readings(environment)]


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        (r"a \cancel{=} b", "!="),
        (r"a \overset{c}{=} b", r"\cong"),
        (r"a ∝ b", r"\propto"),
        (r"\begin{aligned} a :&= b \end{aligned}", ":="),
    ],
)
def test_a_dressed_sign_is_what_it_means(text, sign):
    assert [x.text for x in clause(text).signs] == [sign]


def test_a_row_that_is_only_a_remark_does_not_break_a_chain():
    found = clause(r"a &= b \\ & \quad (\text{triangle inequality for $|\cdot|$}) \\ &\le c")
    assert ([side.text for side in found.sides], found.doubt) == (["a", "b", "c"], None)


def test_a_remark_about_constants_doubts_only_the_steps_beside_it():
    found = clause(r"a &= b \\ &= c \quad \text{drop constants} \\ &= d \\ &= f")
    assert [sign.doubt is not None for sign in found.signs] == [False, True, True, False]
    assert found.doubt is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\ln N / T", ["ln(N)/T", "ln(N/T)"]),
        (r"\ln n / \delta", ["ln(n/delta)", "ln(n)/delta"]),
        (r"\ln p(x)q(x)", ["ln(p(x)*q(x))", "ln(p(x))*q(x)"]),
        (r"\Delta t", ["Delta_t", "Delta*t"]),
        (r"\delta_{ij}", ["delta_ij", "1[i = j]"]),
    ],
)
def test_what_is_ambiguous_has_both_readings(text, expected):
    assert readings(text) == expected


def test_two_forms_of_a_letter_are_one_name_unless_they_are_told_apart():
    assert readings(r"\varphi") == readings(r"\phi") == readings(r"\phi", apart=["phi"]) == ["phi"]
    assert readings(r"\varphi", apart=["phi"]) == ["phi_alt"]


def test_capitals_in_a_row_are_a_product_if_each_is_a_name():
    assert readings("AXB", plain="ABX") == ["A*X*B", "AXB"]
    assert readings("AXB") == ["AXB"]
    assert readings("RSS", plain="RS") == ["RSS"]
