"""What a table learns, and what outranks what."""

import random

from theorykit.formula.plain import to_plain
from theorykit.formula.typing import Kind, SymbolTable
from theorykit.terms import Var, call, number
from theorykit.terms.shapes import Shapes


def test_use_anywhere_shows_a_kind(untyped):
    table = SymbolTable().using(untyped("K = H + G", "H = X^T X", r"\frac{w^T w}{s} > 0"))
    kinds = [table.kind(name) for name in "KGXwsz"]
    assert kinds == [*[Kind.MATRIX] * 3, Kind.VECTOR, Kind.NUMBER, None]


def test_a_name_that_is_a_matrix_elsewhere_does_not_commute(typed, untyped):
    table = SymbolTable().using(untyped("H = X^T X", "K = X X^T"))
    assert to_plain(typed("H K = K H", table).claim) == "H @ K = K @ H"


def test_letters_in_a_row_are_a_product_of_matrices(typed):
    table = SymbolTable().stating("A", Kind.MATRIX).stating("B", Kind.SQUARE)
    assert to_plain(typed("AB = BA", table).claim) == "A @ B = B @ A"


def test_nearby_use_outranks_far_use_and_a_declaration_outranks_both(untyped):
    as_vector, as_number = untyped("x^T x = 1", r"\sqrt{x} < 1")
    table = SymbolTable().using([as_vector], near=True).using([as_number])
    assert table.kind("x") == Kind.VECTOR
    assert table.stating("x", Kind.NUMBER).using([as_vector], near=True).kind("x") == Kind.NUMBER
    assert table.forgetting("x").kind("x") is None


def test_a_conflict_elsewhere_does_not_spoil_a_statement(typed, untyped):
    far = SymbolTable().using(untyped("x^T x = 1"))
    found = typed(r"\frac{x^2}{x} = x", far)
    assert (found.misfit, found.declarations, found.guesses) == (None, (), ())


def test_overruling_nearby_use_is_a_guess(typed, untyped):
    near = SymbolTable().using(untyped("x^T x = 1"), near=True)
    assert typed(r"\frac{x^2}{x} = x", near).guesses == ("$x$ is a number",)


def test_a_table_is_not_changed_by_extending_it():
    table = SymbolTable()
    assert table.declaring(call("vector", Var("w"), 3)).kind("w") == Kind.VECTOR
    assert table.kind("w") is None


def test_any_term_is_well_shaped_or_a_misfit():
    chance = random.Random(0)
    leaves = [*map(Var, ["x", "y", "A", "B", "I", "c", "w_bold", "one_bold"]), number(0), number(2)]
    unary = ["transpose", "trace", "norm", "abs", "exp", "neg", "det", "diag", "Var"]
    binary = [*"**+-/^", "inner", "hstack", "vstack", "hadamard"]

    def term(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(leaves)
        op = chance.choice(unary + binary * 2)
        return call(op, *(term(depth - 1) for _ in range(1 + (op in binary))))

    fitting = 0
    for _ in range(400):
        found = SymbolTable().typed(call("=", term(3), term(2)), [call("=", term(1), term(2))])
        if found.misfit is None:
            fitting += 1
            shapes = Shapes(found.declarations)
            for statement in (found.claim, *found.given):
                shapes.of(statement)
    assert fitting > 50
