"""Output that cannot be written is neither a traceback nor a finding."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from theorykit.cli.output import _json_pieces

COMMAND = [sys.executable, "-c", "from theorykit.cli.main import main; main()"]
REPORTS = [
    ["confusion", "--expected-error", "0", "--margin", "1", "--interval", "wilson"],
    ["--help"],
]


def run(arguments, **streams):
    return subprocess.run(
        [*COMMAND, *arguments], text=True, **{"stderr": subprocess.PIPE} | streams
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", REPORTS)
def test_a_full_disk_is_one_line_and_status_2(arguments):
    with open("/dev/full", "w") as full:
        done = run(arguments, stdout=full)
        assert done.stderr == "error: cannot write the output: No space left on device\n"
        assert done.returncode == run(arguments, stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize("arguments", REPORTS)
def test_a_closed_pipe_is_quiet_and_no_finding(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        done = run(arguments, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


def test_saving_no_proof_says_so_and_keeps_the_old_file(cli, tmp_path):
    (path := tmp_path / "proof.json").write_text("old")
    assert "nothing was saved" in cli("prove", "1 = 2", "--save", path).err
    assert path.read_text() == "old"


@given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    )
)
def test_streamed_json_is_the_standard_librarys(value):
    assert "".join(_json_pieces(value, "\n")) == json.dumps(value, indent=2)
