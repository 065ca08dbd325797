import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import theorykit as tk
from theorykit.prover.certificate import RULES

#: Saved under format version 1. They are never regenerated: every later release must accept them.
STORED = sorted((Path(__file__).parent / "certificates").glob("*.json"))


@pytest.fixture(scope="module")
def saved():
    return tk.prove("(1 - eps)^n <= exp(-eps*n)", ["0 <= eps <= 1", "n >= 1"]).proof.to_json()


def recheck(folder, text):
    (folder / "proof.json").write_text(text)
    return tk.recheck(folder / "proof.json")


def test_a_saved_proof_comes_back_whole(tmp_path, saved):
    assert recheck(tmp_path, saved).to_json() == saved


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_certificates_still_verify(path):
    assert str(tk.recheck(path).claim) == json.loads(path.read_text())["claim"]


def test_the_stored_certificates_use_every_rule():
    assert {step[0] for path in STORED for step in json.loads(path.read_text())["steps"]} == set(
        RULES
    )


def test_rechecking_loads_neither_the_search_nor_sympy():
    script = f"import sys, theorykit; theorykit.recheck({str(STORED[0])!r}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "theorykit.kernel.verdict" in modules
    assert not {"sympy", "theorykit.prover.search.engine"} & set(modules)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"claim": "(1 - eps)^n < exp(-eps*n)"}, "does not prove its claim"),
        ({"given": ["0 <= eps <= 3", "n >= 1"]}, "does not prove its claim"),
        ({"given": []}, "does not prove its claim"),
        ({"proof": []}, "does not prove its claim"),
        ({"proof": [10**6]}, "damaged"),
        ({"steps": [["Trust", {}, []]]}, "damaged"),
        ({"terms": [["call", "+", 0, 0]]}, "damaged"),
        ({"terms": [["var", "x"]] + [["call", "+", k, k] for k in range(40)]}, "too large"),
        ({"claim": "__import__('os')"}, "damaged"),
        ({"version": 4}, "version 4.*upgrade"),
        ({"version": "1"}, "damaged .there is no format version '1'"),
        ({"format": "other"}, "not a proof certificate"),
    ],
)
def test_a_tampered_certificate_is_refused(tmp_path, saved, change, words):
    with pytest.raises(tk.TheorykitError, match=words):
        recheck(tmp_path, json.dumps(json.loads(saved) | change))


def test_a_truncated_or_missing_file_is_refused(tmp_path, saved):
    with pytest.raises(tk.TheorykitError, match="truncated"):
        recheck(tmp_path, saved[: len(saved) // 2])
    with pytest.raises(tk.TheorykitError, match="cannot read"):
        tk.recheck(tmp_path / "absent.json")


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 30)
    | st.sampled_from(["x", "oo", "<", "1/0", "Cite"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=3,
)


@given(st.data())
def test_no_change_to_its_tables_makes_it_prove_a_false_claim(tmp_path_factory, saved, data):
    document = json.loads(saved) | {"claim": "(1 - eps)^n < exp(-eps*n)"}
    holder = document[data.draw(st.sampled_from(["terms", "steps"]))]
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], list | dict) and holder[key]):
            break
        holder = holder[key]
    holder[key] = data.draw(JUNK)
    with pytest.raises(tk.TheorykitError):
        recheck(tmp_path_factory.mktemp("changed"), json.dumps(document))
