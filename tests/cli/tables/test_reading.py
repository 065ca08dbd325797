"""Tables as people save them give the clean file's result, or a message that names the cause."""

import io
import re

import pytest

CLEAN = "id,label,score\na,0,-0.5\nb,1,0.25\nc,0,0.25\nd,1,1.5\né,0,0.125\n"
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def roc(cli, tmp_path):
    def run(content, *options):
        path = tmp_path / "t.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        columns = "--label", "label", "--score", "score"
        return cli("roc", path, *columns, "--points", "--format", "json", *options)

    return run


def thresholds(run):
    return [point["threshold"] for point in run.json["scores"][0]["points"]][:-1]


SAME = {
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": re.sub(r"(-?\d)\.(\d+)", r'"\1,\2"', CLEAN),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "title": 'The label and score, by "model\n\n' + CLEAN,
    "excel's separator line": "sep=;\n" + SEMICOLONS,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0"),
    "letter case": CLEAN.upper(),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "line break in a cell": CLEAN.replace("a,0", '"a\n,b",0'),
    "spelled numbers": CLEAN.replace("-0.5", "−5E-1").replace("1,0.25", "1,25 %"),
    "long cell": CLEAN.replace("a,0", "x" * 200_000 + ",0"),
    "prose over several lines": CLEAN.replace("a,0", '"On May 5, 2020, I\nsaw a, b, c\n",0'),
    "markdown": "# Results\n\n"
    + re.sub(r"(.+)", r"| \1 |", CLEAN.replace(",", " | "))
    .replace("\n", "\n|:--|---|--:|\n", 1)
    .replace("| a", '| "a \\| z')
    .replace("| c", '| c"')
    + "\nThat is all.\n",
    "bare markdown": CLEAN.replace(",", "|").replace("\n", "\n-|-|-\n", 1),
}


@pytest.mark.parametrize("form", SAME)
def test_other_forms_give_the_clean_result(roc, form):
    expected = roc(CLEAN)
    assert expected.json["scores"][0]["auc"]["exact"] == "11/12"
    assert roc(SAME[form]) == expected


def test_labels_match_whatever_their_case_spacing_and_composition(roc):
    run = roc("label,score\nCafé,3\n cafe\u0301 ,1\ntea,2\n", "--positive", "CAFÉ")
    assert (run.json["positive"], run.json["positives"]) == ("Café", 2)
    assert roc("label,score\nTRUE,3\nfalse,1\n1,2\n").json["positives"] == 2


@pytest.mark.parametrize(
    "rising",
    [
        ["9007199254740992", "9007199254740993"],
        ["0.1", "0.10000000000000000001"],
        ["0", "1e-400"],
        ["1e+400", "inf"],
        ["0.05", "0.10000000000000001"],
    ],
)
def test_scores_are_the_decimals_that_are_written(roc, rising):
    run = roc("label,score\n0,{}\n1,{}\n".format(*rising))
    assert run.json["scores"][0]["auc"]["exact"] == "1"
    assert thresholds(run) == rising[::-1]


def test_two_spellings_of_a_number_tie(roc):
    assert thresholds(roc("label,score\n0,0.50\n1,.5\n0,-0\n1,0.0\n")) == ["0.5", "0"]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "7"], ["--decimal", "comma"], ["7", "1.234"]),
        (["1,234", "7"], ["--decimal", "point"], ["1234", "7"]),
        (["1,234", "0,7"], [], ["1.234", "0.7"]),
        (["1,234", "0.7"], [], ["1234", "0.7"]),
        (["1.234,5", "7"], [], ["1234.5", "7"]),
        (["1\u202f234,5", "1'000"], [], ["1234.5", "1000"]),
        (["1.234.567", "1.234"], [], ["1234567", "1234"]),
    ],
)
def test_marks_between_thousands(roc, cells, options, expected):
    assert thresholds(roc("label;score\n0;{}\n1;{}\n".format(*cells), *options)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("label;score\n0;7\n1;1,234\n", ":3: column 'score' has '1,234'; the mark may part"),
        ("label;score\n0;7\n1;1.234\n", "give --decimal point or --decimal comma"),
        ("label;score\n0;0.5\n1;0,7\n", ":3: column 'score' has '0,7'; the decimal mark is '.'"),
        ("label,score\n0,0,5\n1,0,7\n", ":2: the header has 2 cells but this row has 3"),
        ("label,score,\n0,0,5\n1,0,7\n", ":2: the header has 2 cells but this row has 3"),
        ("label,score,note\n0,0,5,\n1,0,7,\n", ":2: the header has 3 cells but this row has 4"),
        ('label,score,text\n0,1,"a\n1,2,b"\n1,0,c\n0,3,d\n', ":2: a quote opens here"),
        ("id,label,score\na,0,0,5\nb,1,0,7\n", ":2: the header has 3 cells but this row has 4"),
        (CLEAN + CLEAN, ":7: the header is repeated"),
        (CLEAN + "1,0.5\n", ":7: the header has 3 cells but this row has 2"),
        (CLEAN.replace("b,1", '"b,1'), ":3: cannot read the row"),
        ('title\nid,label,score\n"a\nb",0,1\n\nc,1,\n', ":6: column 'score' is empty"),
        (CLEAN + "f,0,1\n" * 600 + "g,1,NaN\n", ":607: column 'score' has 'NaN'; the number is"),
        (CLEAN + "f,1,1_0\n", ":7: column 'score' has '1_0'; give a number"),
        (CLEAN + "f,1,1e99999999999999999999\n", "at most 9 digits"),
        (CLEAN + "f,NA,1\n", ":7: column 'label' has 'NA'; the label is missing"),
        (CLEAN + "f,2,1\n", ":7: column 'label' has '2'; that is a third label"),
        ("label,score\nham,1\nspam,2\n", "with --positive (the labels are 'ham' and 'spam')"),
        ("label,score\n0,1\n0,2\n", "there are no positives"),
        ("label,scores\n0,1\n", "no column 'score'; did you mean 'scores'?"),
        ("0,0.5\n1,0.7\n", "no column 'label'; a header must name it"),
        ("label,score,score\n0,1,2\n", "2 columns are called 'score'"),
        ("label,score\n", "no rows below its header"),
        ("\n", "is empty"),
        (b"PK\x03\x04...", "is a workbook"),
        (CLEAN + "f\0,1,1\n", "is not plain"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_doubtful_table_is_refused_with_its_cause(roc, content, message):
    run = roc(content)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_standard_input_and_a_missing_file(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert "11/12" in cli("roc", "-", "--label", "label", "--score", "score").out
    assert "cannot read" in cli("roc", tmp_path / "none.csv", "--label", "a", "--score", "b").err


JOINED = [["1", "0.9", '"Hi'], ["0", "0.95", "b"], ["1", "0.3", 'bye"'], ["0", "0.1", "d"]]


@pytest.mark.parametrize("delimiter", "\t,;| ")
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (0, 2, 1)])
@pytest.mark.parametrize("before", [0, 255, 600])
def test_rows_between_unpaired_quotes_never_vanish(roc, delimiter, order, before):
    rows = [["label", "score", "text"], *[["0", "0", "x"]] * before, *JOINED]
    table = "".join(delimiter.join(row[i] for i in order) + "\n" for row in rows)
    refused = roc(table)
    assert (refused.status, refused.out) == (2, "")
    assert f":{before + 2}: a quote opens here" in refused.err
    assert roc(table, "--quotes", "none").json["rows"] == before + 4
    assert roc(table, "--quotes", "csv").json["rows"] == before + 2


@pytest.mark.parametrize("delimiter", " \t,;")
@pytest.mark.parametrize("quote", ['"', ""])
def test_rows_may_have_names_as_r_writes_them(roc, delimiter, quote):
    table = '"label" "score"\n"r1" 0 -0.5\n"r2" 1 0.25\n"r3" 0 0.25\n"r4" 1 1.5\n"r5" 0 0.125\n'
    run = roc(table.replace(" ", delimiter).replace('"', quote))
    assert "the first is taken as its name" in run.err
    assert run.out == roc(CLEAN).out


def test_a_second_markdown_table_is_not_passed_over_in_silence(roc):
    run = roc("label|score\n-|-\n0|1\n1|2\n\n0|3\n")
    assert run.json["rows"] == 2
    assert ":5: the table ends here" in run.err


def test_merged_labels_are_named_and_can_be_kept_apart(roc):
    table = "label,score\nAnt,3\nant,1\nbee,2\n"
    assert "merged: 'Ant' = 'ant'; give --exact-labels" in roc(table, "--positive", "ant").err
    assert "third label" in roc(table, "--positive", "ant", "--exact-labels").err
    run = roc("label,score\n01,3\n1,1\n", "--positive", "01", "--exact-labels")
    assert (run.json["scores"][0]["auc"]["exact"], run.err) == ("1", "")
    assert "--positive" in roc("label,score\n01,3\n1,1\n", "--exact-labels").err


def test_a_class_may_be_called_na(roc):
    table = "label,score\nNA,0.9\nEU,0.2\nNA,0.4\nEU,0.5\n"
    assert roc(table, "--positive", "NA").json["scores"][0]["auc"]["exact"] == "3/4"
    assert "give --exact-labels" in roc(table, "--positive", "EU").err
    assert roc(table, "--positive", "EU", "--exact-labels").json["positives"] == 2
    assert "missing" in roc(table + ",1\n", "--positive", "NA").err
