import subprocess
import sys

import pytest

USUAL = "--epsilon 0.1 --delta 0.05"


@pytest.fixture
def report(cli):
    def run(arguments):
        done = cli("pac", *arguments.split(), "--format", "json")
        assert (done.status, done.err) == (0, "")
        return done.json

    return run


@pytest.mark.parametrize(
    ("arguments", "sizes"),
    [
        (f"finite --hypotheses 973 {USUAL}", [99, 94]),
        (f"finite --class conjunctions:3 {USUAL}", [63, 60]),
        ("finite --hypotheses 2^1024 --epsilon 0.01 --delta 0.01", [71439, 71081]),
        (
            "finite --hypotheses 1000 --epsilon 1e-18 --delta 0.05",
            [9903487552536128046, 9903487552536128041],
        ),
        (f"agnostic --hypotheses 1000 {USUAL}", [530]),
        (f"vc --dimension 4 {USUAL}", [931, 877]),
        (f"test-set {USUAL}", [150, 29]),
        ("rectangle --epsilon 0.01 --delta 0.01", [2397, 2394, 1001]),
    ],
)
def test_sample_sizes(report, arguments, sizes):
    assert list(report(arguments)["sample_size"].values()) == sizes


def test_epsilon_and_delta_are_text_so_that_none_underflows(report):
    assert report("finite --hypotheses 4 -n 5 --delta 1/8")["epsilon"]["union"] == "0.5"
    found = report("finite --hypotheses 1 -n 400 --epsilon 0.9")
    assert (found["version"], found["delta"]["union"]) == (1, "1e-400")


def test_a_bound_above_one_says_nothing(cli, report):
    arguments = "rectangle -n 20 --epsilon 0.1"
    assert report(arguments)["says_nothing"] == ["textbook", "union"]
    assert "textbook  says nothing" in cli("pac", *arguments.split()).out


def test_each_bound_is_simulated_at_its_own_sample_size(report):
    runs = report(f"rectangle {USUAL} --simulate --distribution cross")["simulation"]["bounds"]
    assert [run["n"] for run in runs.values()] == [176, 174, 76]
    low, high = runs["optimal"]["interval"]
    assert low < float(runs["optimal"]["bound"]) < high


def test_a_finite_simulation_comes_with_the_exact_probability(cli, report):
    arguments = (
        "finite --hypotheses 3 --concept 01 --sampling 1/4,3/4 -n 2 --epsilon 0.1 --simulate"
    )
    assert report(arguments)["simulation"]["bounds"]["union"]["probability"] == 5 / 8
    assert cli("pac", *arguments.split()).out.rstrip().endswith("0.625")


def test_a_bound_with_no_epsilon_is_not_simulated(report):
    found = report("rectangle -n 10 --delta 0.05 --simulate --trials 10")
    assert list(found["simulation"]["bounds"]) == ["optimal"]


def test_plots_are_written(cli, tmp_path):
    curve, strips = tmp_path / "curve.svg", tmp_path / "strips.png"
    arguments = f"pac rectangle {USUAL} --simulate --trials 50".split()
    assert cli(*arguments, "--plot", curve, "--plot-strips", strips).status == 0
    assert "simulated" in curve.read_text(encoding="utf-8")
    assert strips.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("finite --hypotheses 10 --epsilon 0 --delta 0.05", "epsilon is '0'"),
        ("finite --hypotheses 10 --epsilon 0.1 --delta 1", "delta is '1'"),
        ("finite --hypotheses 10 --epsilon 0.1 -n 0", "n is '0'"),
        (f"finite --hypotheses 9^9^9^9 {USUAL}", "too large"),
        (f"finite {USUAL}", "--hypotheses is missing"),
        ("rectangle --epsilon 0.1", "exactly two"),
        (f"rectangle {USUAL} -n 5", "exactly two"),
        (f"rectangle {USUAL} --dimensions 0", "dimensions is '0'"),
        (f"rectangle {USUAL} --plot curve.gif", "image format"),
        ("rectangle -n 2 --delta 0.05 --plot curve.svg", "no bound says anything"),
        ("rectangle --epsilon 1e-18 --delta 0.05 --simulate", "too many"),
        ("test-set --errors 11 -n 10 --delta 0.05", "no more errors than examples"),
        (f"finite --hypotheses 3^10 {USUAL} --simulate", "--class conjunctions"),
        (f"finite --hypotheses 5 --class thresholds:9 {USUAL}", "has 10 hypotheses"),
        (f"finite --class circles:9 {USUAL}", "--class is 'circles:9'"),
        (f"finite --class conjunctions:40 {USUAL}", "conjunctions(40) is too large"),
        (f"finite --class thresholds:3 --concept 01 {USUAL} --simulate", "give 3 digits"),
        (f"finite --class thresholds:2 --concept 01 {USUAL}", "add --simulate"),
    ],
)
def test_bad_options_are_named(cli, arguments, message):
    run = cli("pac", *arguments.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_plain_numbers_load_no_heavy_library():
    script = (
        "import atexit, sys\n"
        "from theorykit.cli.main import main\n"
        "atexit.register(lambda: print({'sympy', 'scipy', 'matplotlib'} & set(sys.modules)))\n"
        f"main('pac rectangle {USUAL}'.split())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("set()\n")


def test_a_derivation_needs_no_numbers(cli, report):
    assert "Nothing is cited" in cli("pac", "finite", "--derive").out
    found = report(f"rectangle {USUAL} --derive")
    assert (found["sample_size"]["optimal"], found["derivation"]["holds"]) == (76, True)


def test_a_script_ends_at_the_sample_size(cli):
    done = cli("pac", *f"rectangle {USUAL} --derive --format sympy".split())
    assert done.status == 0
    assert "assert least == 176" in done.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("finite", "add --derive"),
        ("finite --derive --n 5", "drop --n"),
        (f"agnostic --derive {USUAL}", "needs --hypotheses"),
        (f"finite --derive --hypotheses 2^2^64 {USUAL}", "closed form alone"),
    ],
)
def test_a_script_that_cannot_be_written_says_why(cli, arguments, words):
    done = cli("pac", *arguments.split(), "--format", "sympy")
    assert done.status == 2
    assert words in done.err
