import pytest


def test_a_proof_is_printed_saved_and_rechecked(cli, tmp_path):
    file = tmp_path / "proof.json"
    run = cli("prove", "-ln(1 - x) >= x", "--given", "0 <= x, x < 1", "--save", file)
    assert (run.status, run.out.splitlines()[0]) == (0, "proved: -ln(1 - x) >= x")
    assert cli("recheck", file, "--format", "json").json == {
        "version": 1,
        "verdict": "proved",
        "claim": "-ln(1 - x) >= x",
        "given": ["0 <= x", "x < 1"],
        "where_defined": False,
        "facts": ["tangent to ln"],
        "assumes": [],
        "may_be_vacuous": False,
    }
    file.write_text(file.read_text().replace(">= x", "> x", 1))
    run = cli("recheck", file)
    assert run.status == 2
    assert "does not prove its claim" in run.err


def test_a_refutation_has_its_point_and_its_repair(cli):
    run = cli("prove", "1 - y < exp(-y)", "--format", "json")
    assert run.status == 1
    assert run.json == {
        "version": 1,
        "verdict": "refuted",
        "claim": "1 - y < exp(-y)",
        "given": [],
        "where_defined": False,
        "counterexample": {"y": "0"},
        "reason": "at y = 0, both sides are 1",
        "proof": None,
        "facts": [],
        "assumes": [],
        "repair": {"claim": "1 - y <= exp(-y)", "given": []},
    }


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["x/x = 1"], 1),
        (["x/x = 1", "--where-defined"], 0),
        (["x > 0", "--given", "x < x"], 1),
        (["1 + x <= exp(x)", "--budget", "0"], 1),
        (["1 + * 2 > 0"], 2),
        (["1 < 2", "--save", "/no/such/folder/proof.json"], 2),
    ],
)
def test_the_exit_status(cli, arguments, status):
    assert cli("prove", *arguments).status == status


def test_solve_reports_each_step(cli):
    run = cli("solve", "1 - 2*x < 5", "--for", "x", "--format", "json")
    assert (run.status, run.json["relation"], run.json["equivalent"]) == (0, "x > -2", True)
    assert any("flips" in step["reason"] for step in run.json["steps"])


def test_solve_names_the_missing_hypothesis(cli):
    run = cli("solve", "a*x < 1", "--for", "x")
    assert run.status == 2
    assert "a > 0" in run.err


@pytest.mark.parametrize(("style", "mark"), [("markdown", "- (1) "), ("latex", r"\noindent")])
def test_a_proof_can_be_pasted(cli, style, mark):
    assert mark in cli("prove", "x^2 + 1 >= 2*x", "--format", style).out
