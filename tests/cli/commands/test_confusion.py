import pytest

TWO = "y,guess,s,w\nyes,Yes,0.10000000000000000001,2\nyes,no,0.1,0.5\nno,yes,0.7,1\nno,no,0,3\n"
MANY = "y,guess\n2,2\n10,2\n10,10\n1,1\n1,10\n"
BY_LABEL = "--label", "y", "--predicted", "guess"


@pytest.fixture
def confusion(cli, tmp_path):
    def run(content, *options):
        (tmp_path / "t.csv").write_text(content)
        return cli("confusion", tmp_path / "t.csv", *options)

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--predicted", "guess"], [1, 1, 1, 1]),
        (["--predicted", "guess", "--weight", "w"], [2, "1/2", 1, 3]),
        (["--score", "s", "--threshold", "0.1"], [1, 1, 1, 1]),
        (["--score", "s", "--threshold", "0.1", "--inclusive"], [2, 0, 1, 1]),
        (["--score", "s", "--threshold", "-inf"], [2, 0, 2, 0]),
    ],
)
def test_counting(confusion, options, expected):
    report = confusion(TWO, "--label", "y", "--positive", "yes", *options, "--format", "json").json
    assert [report[cell] for cell in ("tp", "fn", "fp", "tn")] == expected


def test_four_counts_with_an_undefined_measure(cli):
    counts = "confusion", "--tp", 3, "--fn", 1, "--fp", 0, "--tn", 2, "--beta", 2
    measures = cli(*counts, "--format", "json").json["measures"]
    assert (measures["f_beta"]["exact"], measures["mcc"]["exact"]) == ("15/19", "sqrt(1/2)")
    assert "FP = 0" in measures["positive_likelihood_ratio"]["undefined"]
    rows = [" ".join(line.split()) for line in cli(*counts).out.splitlines()]
    assert {"Accuracy 5/6 0.8333", "Positive likelihood ratio undefined"} <= set(rows)


def test_huge_counts_are_reported(cli):
    counts = "confusion", "--tp", "1e900", "--fn", "1e-900", "--fp", "3e-900", "--tn", "7e900"
    assert cli(*counts).status == 0
    assert cli(*counts, "--format", "json").json["measures"]["accuracy"]["decimal"] == 1


def test_many_classes(confusion):
    report = confusion(MANY, *BY_LABEL, "--format", "json").json
    assert report["classes"] == ["1", "2", "10"]
    assert report["counts"] == [[1, 0, 1], [0, 1, 0], [0, 1, 1]]
    assert (report["macro"]["tpr"]["exact"], report["micro"]["tpr"]["exact"]) == ("2/3", "3/5")
    assert "macro mean" in confusion(MANY, *BY_LABEL).out


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TWO, ["--label", "y"], "either --predicted"),
        (TWO, ["--label", "y", "--score", "s"], "either --predicted"),
        (TWO, [*BY_LABEL, "--threshold", "1"], "either --predicted"),
        (TWO, [*BY_LABEL, "--tp", "0"], "with no file"),
        (TWO, BY_LABEL, "--positive"),
        (TWO, ["--label", "y", "--predicted", "s"], "for scores, give --score"),
        (TWO, ["--label", "y", "--score", "s", "--positive", "no", "--threshold", "x"], "decimal"),
        (TWO.replace("0.5", "-1"), [*BY_LABEL, "--weight", "w"], ":3: column 'w' has '-1'"),
        (MANY + "1.,2\n", BY_LABEL, ":7: column 'y' has '1.'; '1' also occurs"),
        (MANY, [*BY_LABEL, "--positive", "2"], "third label"),
    ],
)
def test_bad_usage(confusion, content, options, message):
    run = confusion(content, *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
