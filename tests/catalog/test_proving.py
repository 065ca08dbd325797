"""In `prove`, a metric's name means its definition, unless a hypothesis gives it another."""

import pytest

import theorykit as tk


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("FPR = 1 - TNR", ()),
        (r"\mathrm{FPR} = 1 - \mathrm{TNR}", ()),
        ("Sensitivity + FNR = 1", ()),
        ("accuracy = 1 - error_rate", ()),
        ("0 <= Precision <= 1", ()),
        ("recall = tp/(tp + fn)", ()),
        ("BA = (TPR + TNR)/2", ()),
        ("ACC = Prevalence*TPR + (1 - Prevalence)*TNR", ()),
        ("F1 = 2*Precision*Recall/(Precision + Recall)", "TP > 0"),
        ("F_1 = 2*Precision*Recall/(Precision + Recall)", "TP > 0"),
        ("FNR = 0.2", "TPR = 0.8"),
        ("FP = FN", "Precision = Recall, TP > 0"),
        ("FPR = 1 - TNR", "FPR = FP/(TN + FP)"),
    ],
)
def test_a_law_of_the_metrics_is_proved_and_says_how(claim, given, tmp_path):
    result = tk.prove(claim, given)
    assert result
    assert "standard definition" in result.text().splitlines()[1]
    result.proof.save(tmp_path / "proof.json")
    assert tk.recheck(tmp_path / "proof.json").given == result.given


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("FPR = 1 - TPR", ()),
        ("FPR = 1 - TNR", "FPR = FP/(FP + TP), FP > 0, TP > 0"),
        ("FPR = 1 - TNR", "a/2 = FPR"),
        ("F_1 <= 1", "F_2 >= F_1"),
        ("P <= 1", ()),
    ],
)
def test_a_false_law_is_refuted(claim, given):
    assert tk.prove(claim, given).verdict == "refuted"


def test_a_claim_that_needs_no_definition_gets_none():
    assert tk.prove("TPR^2 >= 0").given == ()
    assert len(tk.prove("FPR > 1", "FPR = 2").given) == 1


def test_the_command_names_the_metrics(cli):
    run = cli("prove", "FPR = 1 - TNR", "--format", "json")
    assert (run.status, run.json["standard_definitions"]) == (0, ["FPR", "TNR"])
