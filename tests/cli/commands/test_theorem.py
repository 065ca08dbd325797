def test_a_theorem_is_shown_saved_and_rechecked(cli, tmp_path):
    report = cli("theorem", "chebyshev", "--save", tmp_path / "p.json", "--format", "json").json
    assert report["statement"] == "Pr[abs(X - E[X]) >= t] <= Var[X]/t^2"
    assert (report["verdict"], report["uses"], report["cited"]) == ("proved", ["markov"], [])
    checked = cli("recheck", tmp_path / "p.json", "--format", "json").json
    assert (checked["claim"], checked["given"]) == (report["statement"], ["t > 0"])


def test_the_list_has_names_and_titles(cli):
    assert cli("theorem", "--list").out.splitlines()[0].split(maxsplit=1) == [
        "markov",
        "Markov's inequality",
    ]


def test_a_misspelt_or_missing_name_is_an_error_with_the_remedy(cli):
    misspelt, missing = cli("theorem", "hoefding"), cli("theorem")
    assert (misspelt.status, missing.status) == (2, 2)
    assert "did you mean hoeffding?" in misspelt.err
    assert "--list" in missing.err
