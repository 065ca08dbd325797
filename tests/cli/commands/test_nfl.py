import pytest


def test_the_table_has_a_row_for_each_concept_and_equal_means(cli):
    run = cli("nfl", "--instances", 2, "--learner", "majority", "--learner", "anti-majority")
    rows = [line.split() for line in run.out.splitlines()]
    assert run.status == 0
    assert rows[2:8] == [
        ["concept", "majority", "anti-majority"],
        ["00", "0", "1/2"],
        ["01", "1/2", "0"],
        ["10", "1/2", "0"],
        ["11", "0", "1/2"],
        ["mean", "1/4", "1/4"],
    ]
    assert [row[-1] for row in rows[-4:]] == ["yes"] * 4


def test_json_holds_exact_values(cli):
    options = "--sampling 1/2,1/3,1/6 --train 0,1 --labels 0,1 -n 1 --prior 000=1/2,111=1/2"
    report = cli("nfl", *options.split(), "--format", "json").json
    majority = report["learners"]["majority"]
    assert report["version"] == 1
    assert (majority["errors"]["001"], majority["mean"]) == ("1/6", "1/12")
    assert majority["prior_mean"] == "0"
    assert majority["averages"]["priors_given_n"] == "11/36"
    assert all(report["ties"].values())


@pytest.mark.parametrize("edge", [["--count-training"], ["--costs", "1,5"]])
def test_past_the_theorems_edges_learners_do_not_tie(cli, edge):
    assert not any(cli("nfl", *edge, "--format", "json").json["ties"].values())


def test_derive_proves_that_the_prior_cancels(cli):
    report = cli("nfl", "--learner", "majority", "--derive", "--format", "json").json
    assert report["learners"]["majority"]["derivation"]["verdict"] == "proved"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--instances 99", "99 instances"),
        ("--instances 2 --sampling 1", "drop --instances"),
        ("--sampling 0.5,0.4", "add up to 9/10"),
        ("--sampling a,b", "is 'a'"),
        ("--train 3", "train holds 3"),
        ("--train x", "--train is 'x'"),
        ("--labels 1,0", "give 1 of the labels"),
        ("--n 30", "n = 30"),
        ("--costs 1", "two numbers"),
        ("--prior 020=1", "--prior holds"),
        ("--prior 000=1/2,000=1", "twice"),
        ("--prior 00=1", "give 3 of the labels"),
    ],
)
def test_bad_options_are_named(cli, options, message):
    run = cli("nfl", *options.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err
