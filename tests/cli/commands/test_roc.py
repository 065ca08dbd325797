from functools import partial

import pytest

from theorykit import metrics
from theorykit.cli.reports.quantity import cells_of, one_cell, quantity

ROWS = zip(
    "NNPNNPPP", range(1, 9), [1, 1, 2, 1, 1, 2, 2, 2], [1, 1, 0.5, 1, 1, 1, 1, 0], strict=True
)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("roc") / "eight.csv"
    path.write_text("y,s,perfect,w\n" + "".join(",".join(map(str, row)) + "\n" for row in ROWS))
    return path


@pytest.fixture
def roc(cli, table):
    return lambda *more: cli("roc", table, "--label", "y", "--score", "s", "--positive", "P", *more)


def best(run):
    return [(p["threshold"], p["tp"], p["fp"]) for p in run.json["scores"][0]["best"]]


def test_the_json_report(roc):
    report = roc("--score", "perfect", "--points", "--format", "json").json
    score, (pair,) = report["scores"][0], report["comparisons"]
    assert (report["version"], report["positives"], report["negatives"]) == (1, 4, 4)
    assert score["auc"] == {"exact": "7/8", "decimal": 0.875}
    assert score["delong"]["variance"]["exact"] == "1/48"
    assert score["average_precision"]["exact"] == "11/12"
    assert [point["threshold"] for point in score["hull"]] == ["8", "5", "2", "-inf"]
    assert len(score["points"]) == 9
    assert (pair["difference"]["exact"], pair["dominant"]) == ("-1/8", "perfect")
    assert pair["p_value"] == pytest.approx(0.386476230771)


def test_the_text_report_has_fractions_and_decimals(roc):
    run = roc("--score", "perfect", "--points")
    rows = [" ".join(line.split()) for line in run.out.splitlines()]
    assert run.status == 0
    assert "s 7/8 0.8750 0.5921 to 1.0000 11/12 (0.9167)" in rows
    assert "s 5 3 1 0 4 3/4 (0.7500) 0" in rows
    assert "s perfect -1/8 (-0.1250) -0.8660 0.3865 perfect" in rows


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], [("5", 3, 0)]),
        (["--inclusive"], [("6", 3, 0)]),
        (["--costs", "1/2", "1"], [("5", 3, 0), ("2", 4, 2)]),
        (["--max-fpr", "0.5"], [("2", 4, 2)]),
        (["--weight", "w"], [("5", 2, 0)]),
    ],
)
def test_choosing_a_threshold(roc, options, expected):
    assert best(roc(*options, "--format", "json")) == expected


def test_weights_are_exact_and_rule_out_delong(roc):
    report = roc("--weight", "w", "--score", "perfect", "--format", "json").json
    assert (report["positives"], report["scores"][0]["auc"]["exact"]) == ("5/2", "9/10")
    assert report["scores"][0]["delong"] is report["comparisons"][0]["z"] is None


def test_a_reversed_score_is_pointed_out_and_not_flipped(roc):
    out = roc("--positive", "N").out
    assert "1/8" in out
    assert "s is below 1/2" in out


def test_many_ties_are_counted_in_text_and_listed_in_json(cli, tmp_path):
    (tmp_path / "t.csv").write_text("y,s\n" + "".join(f"{i % 2},{i}\n" for i in range(30)))
    arguments = "roc", tmp_path / "t.csv", "--label", "y", "--score", "s"
    assert "s has 5 more that tie" in cli(*arguments).out
    assert len(best(cli(*arguments, "--format", "json"))) == 15


def test_the_plot_is_written(roc, tmp_path):
    assert roc("--plot", tmp_path / "roc.svg").status == 0
    assert "score &gt; 5" in (tmp_path / "roc.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--costs", "1", "1", "--max-fpr", "0.1"], "give one of them"),
        (["--max-fpr", "10"], "from 0 to 1"),
        (["--plot", "eight.csv"], "end it in .svg"),
        (["--score", "S"], "given twice"),
        (["--positive", "yes"], "--positive is 'yes', but the labels are 'N' and 'P'"),
    ],
)
def test_bad_usage(roc, options, message):
    run = roc(*options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


FOLDED = (
    "y,a,b,k,w\n0,.1,.1,1,1\n0,.2,.5,2,0.5\n1,.3,.2,1,2\n0,.4,.3,1,1\n"
    "0,.5,.7,2,1\n1,.6,.4,2,1e-3\n1,.7,.6,1,1\n1,.8,.8,2,3\n"
)


@pytest.fixture
def folded(cli, tmp_path):
    (tmp_path / "f.csv").write_text(FOLDED)
    return partial(cli, "roc", tmp_path / "f.csv", "--label", "y", "--score", "a")


def test_recall_floor_brier_level_side_and_folds(folded):
    options = "--score b --min-recall 1 --brier --level 0.5 --alternative greater --fold k"
    report = folded(*options.split(), "--format", "json").json
    first = report["scores"][0]
    assert [(point["threshold"], point["fp"]) for point in first["best"]] == [("0.2", 2)]
    assert first["brier_score"]["exact"] == "31/200"
    assert first["delong"]["interval"][0] == pytest.approx(7 / 8 - 0.6744897 / 48**0.5)
    assert report["comparisons"][0]["p_value"] == pytest.approx(0.0786496)
    values = [[v["exact"] for v in result["values"]] for result in report["folds"]["results"]]
    assert values == [["3/4", "1"], ["3/4", "1/2"]]
    assert "corrected t test, one-sided, a > b" in folded(*options.split()).out


def test_a_fold_of_one_class_and_a_score_that_is_no_probability_are_named(folded):
    assert "in fold '2', AUC is undefined" in folded("--fold", "w").err
    assert ":3: column 'k' has '2'; --brier needs" in folded("--score", "k", "--brier").err


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("rule", [">", ">="])
def test_every_printed_point_is_the_librarys(folded, weighted, rule):
    y, a, _, _, w = zip(*(line.split(",") for line in FOLDED.split()[1:]), strict=True)
    curve = metrics.roc_curve(
        map(int, y), map(float, a), weights=w if weighted else None, rule=rule
    )
    options = ["--points", *["--weight", "w"] * weighted, *["--inclusive"] * (rule == ">=")]
    points = folded(*options, "--format", "json").json["scores"][0]["points"]
    assert points == [
        {"threshold": str(p.threshold), "tpr": quantity(p.tpr), "fpr": quantity(p.fpr)}
        | cells_of(p.matrix)
        for p in curve.operating_points
    ]
    rows = [" ".join(line.split()) for line in folded(*options).out.splitlines()]
    for point in points:
        cells = [point[key] for key in ("threshold", "tp", "fn", "fp", "tn")]
        assert (
            " ".join(map(str, ["a", *cells, *map(one_cell, (point["tpr"], point["fpr"]))])) in rows
        )
