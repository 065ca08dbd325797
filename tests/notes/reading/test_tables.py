# ruff: noqa: E501
"""Confusion matrices, however they are laid out. In each, recall is 30/40."""

import pytest

TABLES = {
    "truth down": "| | Predicted + | Predicted - |\n|-|-|-|\n| Actual + | 30 | 10 |\n| Actual - | 5 | 55 |",
    "truth across": "| | Actual spam | Actual ham |\n|-|-|-|\n| Predicted spam | 30 | 5 |\n| Predicted ham | 10 | 55 |",
    "negative first": "| | Pred no | Pred yes |\n|-|-|-|\n| True no | 55 | 5 |\n| True yes | 10 | 30 |",
    "totals": "| | Pred P | Pred N | Total |\n|-|-|-|-|\n| GT P | 30 | 10 | 40 |\n| GT N | 5 | 55 | 60 |\n| Total | 35 | 65 | 100 |",
    "named cells": "| | a | b |\n|-|-|-|\n| c | TN = 55 | FN = 10 |\n| d | FP = 5 | TP = 30 |",
    "tabs": "\tPred P\tPred N\nGT P\t30\t10\nGT N\t5\t55",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_rate_is_compared_with_its_table(outcomes, table):
    assert outcomes(f"{table}\n\n$$Recall = 0.75$$\n\n$$Recall = 0.857$$") == "pS"


def test_a_tabular_is_read(outcomes):
    table = r"""\begin{tabular}{c|cc} & Predicted + & Predicted - \\ \hline
    Actual + & 30 & 10 \\ Actual - & 5 & 55 \end{tabular}"""
    assert outcomes(table + r"\[ FPR = \frac{5}{60} \]", "notes.tex") == "p"


def test_a_table_that_does_not_say_which_way_it_lies_is_not_used(outcomes):
    table = "| | A | B |\n|-|-|-|\n| A | 30 | 10 |\n| B | 5 | 55 |"
    assert outcomes(f"{table}\n\n$$Recall = 0.75$$") == "s"


def test_the_other_class_is_a_fair_reading(outcomes):
    assert outcomes(TABLES["tabs"] + "\n\n$$Recall = 55/60$$") == "s"
