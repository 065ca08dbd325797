import numpy as np
import pytest
from scipy import stats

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
        (MANY, [*BY_LABEL, "--order", "1,2"], "--order lacks the class '10'"),
        (MANY, [*BY_LABEL, "--order", "1,2,10,1"], "twice"),
        (TWO, [*BY_LABEL, "--weight", "w", "--interval", "exact"], "leave out --weight"),
        (MANY, [*BY_LABEL, "--level", "95"], "level is '95'"),
        (MANY, [*BY_LABEL, "--expected-error", "0.1"], "needs --margin"),
        (MANY, [*BY_LABEL, "--positive", "2"], "third label"),
    ],
)
def test_bad_usage(confusion, content, options, message):
    run = confusion(content, *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


PAIRED = "y,a,b,k\n" + "1,1,0,x\n" * 2 + "1,0,1,x\n" * 3 + "1,0,1,z\n" * 5 + "0,0,0,z\n" * 2
BOTH = "--label", "y", "--predicted", "a", "--predicted", "b"
JSON = "--format", "json"


def test_two_columns_are_compared_by_mcnemars_test(confusion):
    report = confusion(PAIRED, *BOTH, *JSON).json
    (pair,) = report["comparisons"]
    assert (pair["only_a"], pair["only_b"], pair["p_value"]["exact"]) == (2, 8, "7/64")
    assert pair["difference"]["exact"] == "-1/2"
    less = confusion(PAIRED, *BOTH, "--alternative", "less", *JSON).json
    assert less["comparisons"][0]["p_value"]["exact"] == "7/128"
    cut = "--label", "y", "--score", "a", "--score", "b", "--threshold", "0.5"
    assert confusion(PAIRED, *cut, *JSON).json == report
    assert "7/64 (0.1094)" in confusion(PAIRED, *BOTH).out


def test_a_columns_report_does_not_depend_on_its_rival(confusion):
    table = "y,a,b\n1,1,4\n2,2,2\n3,3,1\n"
    first, _ = confusion(table, *BOTH, *JSON).json["classifiers"]
    assert first | {"version": 1} == confusion(table, *BOTH[:4], *JSON).json | {"name": "a"}


def test_weighted_rows_have_no_mcnemar_test(confusion):
    run = confusion("y,a,b,w\n1,1,0,3\n0,1,0,1\n", *BOTH, "--weight", "w")
    assert "1/2 (0.5000)" in run.out.splitlines()[-2]
    assert run.out.endswith("McNemar's test needs unweighted rows.\n")


def test_folds_are_compared_by_the_corrected_t_test(confusion):
    folds = confusion(PAIRED, *BOTH, "--fold", "k", *JSON).json["folds"]
    values = [[value["exact"] for value in result["values"]] for result in folds["results"]]
    assert (folds["names"], values) == (["x", "z"], [["2/5", "2/7"], ["3/5", "1"]])
    gaps = np.array([-1 / 5, -5 / 7])
    t = gaps.mean() / np.sqrt((1 / 2 + 1) * gaps.var(ddof=1))
    assert folds["comparisons"][0]["p_value"] == pytest.approx(2 * stats.t.cdf(t, 1))


def test_intervals_and_the_test_set_size(cli):
    counts = "confusion", "--tp", 0, "--fn", 10, "--fp", 0, "--tn", 10
    report = cli(*counts, "--level", "0.9", "--margin", "0.05", *JSON).json
    assert report["intervals"]["tpr"] == pytest.approx([0, 1 - 0.05**0.1])
    assert report["intervals"]["precision"] is None
    size = "confusion", "--expected-error", "1/2", "--margin", "0.05"
    assert cli(*size, "--level", "0.9", *JSON).json["holdout"] == report["holdout"]
    assert "a test set of 381" in cli(*size, "--interval", "wilson").out


def test_ordered_classes_have_weighted_kappas(confusion):
    table = "y,guess\nlow,mid\nmid,mid\nhigh,high\n"
    report = confusion(table, *BY_LABEL, "--order", "low, mid, high", *JSON).json
    assert report["measures"]["linear_kappa"]["exact"] == "4/7"
    assert report["measures"]["balanced_accuracy"]["exact"] == "2/3"
    assert report["weighted"]["f1"]["exact"] == "5/9"
    gap = confusion(table, *BY_LABEL, "--order", "low,mid,upper,high", *JSON).json
    assert gap["measures"]["linear_kappa"]["exact"] == "8/11"
    assert "95% interval  Precision" in confusion(table, *BY_LABEL, "--interval", "exact").out


def test_exact_labels_are_classes_of_their_own(confusion):
    table = "y,guess\n01,1\n1,01\n2,2\nNA,NA\n"
    report = confusion(table, *BY_LABEL, "--exact-labels", *JSON).json
    assert (len(report["classes"]), report["measures"]["accuracy"]["exact"]) == (4, "1/2")


def guesses(labels):
    """Return a table in which only the first label is predicted wrongly, as the second."""
    rows = zip(labels, [labels[1], *labels[1:]], strict=True)
    return "y;guess\n" + "".join(f"{y};{guess}\n" for y, guess in rows)


@pytest.mark.parametrize(
    "labels",
    [
        "A a B C",
        "A a space other",
        "01 1 2 3",
        "007 7 2 3",
        "1 1,000 2 3",
        "1 true 2 3",
        "AA Aa Bb cc",
        "AaBb aabb wild type",
        "CO Co Fe Ni",
        "B1 b1 c2 d3",
        "Σ σ x y",
        "x² x2 y z",
        "Maße Masse Zeit Ort",
    ],
)
def test_labels_that_may_be_two_classes_need_a_choice(confusion, labels):
    first, second, *_ = labels.split()
    table = guesses(labels.split())
    run = confusion(table, *BY_LABEL)
    assert run.status == 2
    assert all(
        x in run.err for x in (repr(first), repr(second), "--exact-labels", "--merge-labels")
    )
    for option, accuracy in (("--exact-labels", "3/4"), ("--merge-labels", "1")):
        report = confusion(table, *BY_LABEL, option, *JSON).json
        assert report["measures"]["accuracy"]["exact"] == accuracy


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (guesses(["Spam", "spam", "ham", "ｈａｍ", "eggs"]), ()),
        (guesses(["No", "NO", "yes", "maybe"]), ()),
        (guesses(["1", "1.0", "+2", "2", "3"]), ()),
        (guesses(["TRUE", "1", "0"]), ()),
        (guesses(["A ", "A", "B", "C"]), ()),
        (guesses(["Y", "y", "N", "n"]), ("--positive", "y")),
        ("y,guess\nA,a\nB,b\n01,1\n", ()),
    ],
)
def test_labels_that_can_only_be_one_class_are_merged(confusion, table, options):
    report = confusion(table, *BY_LABEL, *options, *JSON).json
    assert report["measures"]["accuracy"]["exact"] == "1"
