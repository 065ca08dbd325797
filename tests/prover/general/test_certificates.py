"""Certificates in the whole language: their witnesses, and what a tampered one can do."""

import json
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

import theorykit as tk
from theorykit.terms import BINDERS, OPERATORS

FOLDER = Path(__file__).parents[1] / "certificates"
DOCUMENTS = {path.stem: json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))}
GENERAL = [name for name, x in DOCUMENTS.items() if "cells" in (x.get("witness") or ())]
EXAMPLES = int(os.environ.get("EXAMPLES", 6))  # for each certificate


def saved(claim, given):
    return json.loads(tk.prove(claim, given).proof.to_json())


def recheck(folder, document):
    (folder / "proof.json").write_text(json.dumps(document))
    return tk.recheck(folder / "proof.json")


def test_version_1_is_accepted_but_may_be_vacuous(tmp_path, cli):
    document = saved("x + 1 > 0", "x > 0")
    assert not recheck(tmp_path, document).may_be_vacuous
    del document["witness"]
    assert recheck(tmp_path, document | {"version": 1, "given": ["x > 0", "x < 0"]}).may_be_vacuous
    run = cli("recheck", tmp_path / "proof.json")
    assert run.status == 0 and "this may be vacuous" in run.out


def test_a_point_that_breaks_a_hypothesis_is_refused(tmp_path):
    document = saved("x + 1 > 0", "x > 0") | {"given": ["x > 0", "x < 0"]}
    with pytest.raises(tk.TheorykitError, match="witness does not meet the hypotheses"):
        recheck(tmp_path, document)


@pytest.mark.parametrize(
    "change",
    [
        {"given": ["X > 0", "E[X] < 0"]},
        {"witness": {"cells": [], "definitions": []}},
        {"witness": {"point": {}}},
        {"witness": None},
        {"version": 1},
    ],
)
def test_a_model_that_is_wrong_or_missing_is_refused(tmp_path, change):
    document = saved("E[X] > 0", "X > 0")
    assert not recheck(tmp_path, document).may_be_vacuous
    with pytest.raises(tk.TheorykitError, match="does not prove its claim"):
        recheck(tmp_path, document | change)


def test_a_weight_of_zero_does_not_hide_an_outcome(tmp_path):
    document = saved("E[X] > 0", "X > 0, E[X] <= 9")
    for cell in document["witness"]["cells"]:
        cell[3] = "0" if cell[1] == "%" else cell[3]
    with pytest.raises(tk.TheorykitError, match="not shown to meet"):
        recheck(tmp_path, document)


def test_a_circular_definition_is_no_witness(tmp_path):
    document = saved("E[X] > 0", "X > 0")
    x = len(document["terms"])
    document["terms"] += [
        ["var", "x"],
        ["num", "1"],
        ["call", "+", x, x + 1],
        ["call", "=", x, x + 2],
    ]
    document["given"].append("x = x + 1")
    document["witness"]["definitions"] = [x + 3]
    with pytest.raises(tk.TheorykitError, match="not shown to meet"):
        recheck(tmp_path, document)


def tampered(rng, document):
    """A copy that is still well formed as JSON, with a term, a field or a cell changed."""
    document = json.loads(json.dumps(document))
    terms, witness = document["terms"], document["witness"]
    place = rng.randrange(len(terms))
    term, fields = terms[place], rng.choice(document["steps"])[1]
    match rng.randrange(6):
        case 0 if term[2:]:
            term[rng.randrange(2, len(term))] = rng.randrange(place)
        case 1 if term[0] == "call":
            term[1] = rng.choice([x for x in OPERATORS if OPERATORS[x].accepts(len(term) - 2)])
        case 1 | 2 if term[0].startswith("binder"):
            term[0] = f"binder {rng.choice(list(BINDERS))}"
        case 3 if fields:
            key = rng.choice(list(fields))
            kinds = [k for k, x in enumerate(terms) if x[0].startswith("binder")]
            fields[key] = rng.choice(([place], place, rng.choice(kinds or [place])))
        case 4:
            witness["definitions"].append(place)
        case 5 if witness["cells"]:
            rng.choice(witness["cells"])[rng.choice((2, 3))] = rng.choice(
                (None, [], "-1", "999999")
            )
        case _:
            terms[place] = rng.choice(
                (["var", "#0"], ["const", "oo"], ["call", "reals"], ["var", "ω"])
            )
    return document


@pytest.mark.parametrize("name", GENERAL)
def test_a_tampered_certificate_never_crashes_nor_proves_the_opposite(tmp_path, name):
    rng = random.Random(name)
    for _ in range(EXAMPLES):
        document = tampered(rng, DOCUMENTS[name])
        with suppress(tk.TheorykitError):
            assert recheck(tmp_path, document).text()
        with pytest.raises(tk.TheorykitError):
            recheck(tmp_path, document | {"claim": f"not ({document['claim']})"})


def as_version_2(document):
    return {key: x for key, x in document.items() if key != "declared"} | {"version": 2}


def test_a_certificate_stores_what_was_guessed_of_its_letters(tmp_path):
    document = saved("E[a*X] = a*E[X]", ())
    assert [document["terms"][k][1] for k in document["declared"]] == ["random", "constant"]
    for copy in (document, as_version_2(document)):
        assert recheck(tmp_path, copy).assumes[0] == "a as a constant"


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    "change",
    [
        {"claim": "E[Y*X] = Y*E[X]"},
        {"given": ["random(a)"]},
        {"claim": "diff(y, x) = 0", "given": ["x^2 = y"]},
        {"claim": "E[sum(X[k], k, 1, oo)] = sum(E[X[k]], k, 1, oo)"},
    ],
)
def test_a_certificate_of_any_version_is_refused_for_a_false_claim(tmp_path, version, change):
    document = saved("E[a*X] = a*E[X]", ())
    with pytest.raises(tk.TheorykitError):
        recheck(tmp_path, (as_version_2(document) if version == 2 else document) | change)


def test_a_hypothesis_cannot_hide_among_the_declarations(tmp_path):
    document = saved("E[X] > 0", "X > 0")
    x = len(document["terms"])
    document["terms"] += [["var", "X"], ["num", "0"], ["call", ">", x, x + 1]]
    with pytest.raises(tk.TheorykitError, match="among the declarations"):
        recheck(tmp_path, document | {"given": [], "declared": [*document["declared"], x + 2]})
